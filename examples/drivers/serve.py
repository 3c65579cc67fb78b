"""The driver's side of pbctool's live protocol, which the Python drivers here share."""

import json
import sys


class Rejected(Exception):
    """The library refused the inputs."""


def _from_json(value):
    if isinstance(value, list):
        return [int(n, 16) for n in value]
    return int(value, 16) if value.startswith("0x") else bytes.fromhex(value)


def _to_json(value):
    if isinstance(value, (list, tuple)):
        return [hex(n) for n in value]
    if isinstance(value, bytes):
        return value.hex()
    return value if isinstance(value, bool) else hex(value)


def serve(greet):
    """`greet(request)` returns the reply to the greeting, and a dict of functions by operation.

    A function takes the inputs in order: ints, bytes, and elements as lists of ints. It may raise
    Rejected, or NotImplementedError for inputs that the library has no way to take.
    """
    operations = {}
    for line in sys.stdin:
        request = json.loads(line)
        try:
            if request["op"] == "hello":
                reply, operations = greet(request)
            elif request["op"] in operations:
                inputs = map(_from_json, request["in"].values())
                reply = {"out": _to_json(operations[request["op"]](*inputs))}
            else:
                reply = {"unsupported": True}
        except Rejected:
            reply = {"out": "rejected"}
        except NotImplementedError:
            reply = {"unsupported": True}
        except Exception as error:
            reply = {"error": f"{type(error).__name__}: {error}"}
        print(json.dumps({"id": request["id"], **reply}), flush=True)
