"""The cffi binding of the C headers. setup.py runs this file; pbctool never imports it."""

from __future__ import annotations

import re
from pathlib import Path

from cffi import FFI

MODULE = "pbctool._native._lib"


def write_binding(headers: list[Path], target: Path) -> None:
    """Write the C source of the extension module, in cffi's API mode."""
    builder = FFI()
    for header in headers:
        builder.cdef(re.sub(r"(?m)^#.*", "", header.read_text(encoding="utf-8")))
    builder.set_source(MODULE, "".join(f'#include "{path.as_posix()}"\n' for path in headers))
    builder.emit_c_code(str(target))
