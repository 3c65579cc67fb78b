"""The published form of a vector file."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any


def schema() -> dict[str, Any]:
    """The JSON Schema (draft 2020-12) of the files that pbctool writes. It reads looser ones."""
    return dict(json.loads(Path(__file__).with_name("schema.json").read_bytes()))
