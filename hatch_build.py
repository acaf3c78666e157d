"""Compiles the firmware while the package is built, and puts it and its sources in the wheel."""

import platform
import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from packaging.tags import platform_tags

SHIPPED = (
    "firmware",
    "patches",
    "demo/scenarios",
    "demo/cassettes",
    "demo/homes",
    "demo/skills",
    "demo/eval",
)


class FirmwareHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        sys.path.insert(0, str(root / "host"))
        from velahome import resources
        from velahome.firmware import compiler

        binaries = root / "host/velahome/_bin"
        compiler.build(root / "firmware", binaries)
        if version == "editable":
            return
        system = next(platform_tags())
        if platform.libc_ver()[0] == "glibc":
            system = f"manylinux_{compiler.GLIBC.replace('.', '_')}_{platform.machine()}"
        build_data.update(pure_python=False, tag=f"py3-none-{system}")
        include = build_data["force_include"]
        for name in (resources.NATIVE, resources.IMAGE):
            include[str(binaries / name)] = f"velahome/_bin/{name}"
        for folder in SHIPPED:
            include[str(root / folder)] = f"velahome/_data/{folder}"
