"""Versioned JSON documents, read as people save them."""

from __future__ import annotations

import json
from typing import Any

from ._checks import shorten


def read_document(data: str | bytes, kind: str, newest: int) -> dict[str, Any]:
    """The top-level object of a document of this format. Bytes may be UTF-8, -16 or -32."""
    try:
        text = data if isinstance(data, str) else data.decode(json.detect_encoding(data))
        document = json.loads(text.lstrip("\ufeff"), object_pairs_hook=_without_repeats)
    except RecursionError:
        raise ValueError(f"not a {kind} document: it nests too deeply") from None
    except ValueError as error:
        raise ValueError(f"not a {kind} document: {error}") from None
    if isinstance(document, dict):
        document = _without_repeats([(k.strip().lower(), v) for k, v in document.items()])
    if not isinstance(document, dict) or str(document.pop("format", "")).strip().lower() != kind:
        raise ValueError(f'not a {kind} document: it needs "format": "{kind}"')
    version = str(document.pop("version", "missing")).strip()
    if version not in map(str, range(1, newest + 1)):
        raise ValueError(
            f"the {kind} version is {shorten(version)}; this release reads up to {newest}"
        )
    return document


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    result: dict[str, Any] = {}
    for key, value in pairs:
        if key in result:
            raise ValueError(f"the key {shorten(key)!r} appears twice")
        result[key] = value
    return result
