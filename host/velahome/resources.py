"""Where the files that ship with velahome are: inside the wheel, or in the checkout."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
_DATA = PACKAGE / "_data" if (PACKAGE / "_data").is_dir() else PACKAGE.parents[1]

BINARIES = PACKAGE / "_bin"
FIRMWARE = _DATA / "firmware"
DEMO = _DATA / "demo"
PATCHES = _DATA / "patches"

DEMO_SCENARIOS = ("smarthome", "errors", "granite", "guarded")  # the headline one comes first

NATIVE = "velahome-native"
IMAGE = "velahome-virt.elf"
