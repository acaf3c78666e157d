"""Low, medium and high among a device's own names for its fan speeds."""

import re
from collections.abc import Sequence

# What integrations call each speed, the closest first.
_NAMES = {
    "low": ("low", "on_low", "低", "低速", "低风", "低档", "低挡", "低檔"),
    "medium": ("medium", "middle", "mid", "中", "中速", "中风", "中档", "中挡", "中檔"),
    "high": ("high", "on_high", "高", "高速", "高风", "高档", "高挡", "高檔"),
    "auto": ("auto", "auto_low", "auto_high", "自动", "自動", "自动风", "自动档"),
}
_NUMERALS = str.maketrans("一二三四五六七八九", "123456789")
_LEVEL = re.compile(r"(?:level|speed|fan|gear|风速)?[ _]?([1-9][0-9]?) ?[档挡檔级級]?风?")


def offered(modes: Sequence[str]) -> dict[str, str]:
    """The device's mode for each speed that it has: by name, or else by position."""
    speeds = {}
    if levels := _levels(modes):
        speeds = {"low": levels[0], "high": levels[-1]}
    if len(levels) > 2:
        speeds["medium"] = levels[len(levels) // 2]
    by_name = {mode.lower(): mode for mode in modes}
    for speed, names in _NAMES.items():
        if found := [by_name[name] for name in names if name in by_name]:
            speeds[speed] = found[0]
    return speeds


def speed_of(mode: object, modes: Sequence[str]) -> str | None:
    """A numbered level counts as the nearest speed."""
    for speed, names in _NAMES.items():
        if str(mode).lower() in names:
            return speed
    levels = _levels(modes)
    if mode not in levels:
        return None
    places = {speed: levels.index(own) for speed, own in offered(levels).items()}
    return min(places, key=lambda speed: abs(places[speed] - levels.index(str(mode))))


def _levels(modes: Sequence[str]) -> list[str]:
    """Modes such as `level1` or 二档, the slowest first. One alone makes no scale."""
    matches = {mode: _LEVEL.fullmatch(mode.lower().translate(_NUMERALS)) for mode in modes}
    numbers = {mode: int(match[1]) for mode, match in matches.items() if match}
    return sorted(numbers, key=lambda mode: numbers[mode]) if len(numbers) > 1 else []
