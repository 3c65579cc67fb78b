"""Prints the requirements of the named extras, to install them without building pbctool again."""

import sys
from importlib.metadata import requires

from packaging.requirements import Requirement

for requirement in map(Requirement, requires("pbctool")):
    marker = requirement.marker
    if marker and any(marker.evaluate({"extra": extra}) for extra in sys.argv[1:]):
        print(f"{requirement.name}{requirement.specifier}")
