"""Checks a home against the firmware's limits, before any line of it is sent."""

from collections.abc import Sequence
from typing import Protocol

from velahome.homes.loader import Home
from velahome.homes.names import Keys
from velahome.records import Limits


class _Placed(Protocol):
    @property
    def keys(self) -> Keys: ...


def check(home: Home, limits: Limits) -> None:
    """InputError at the first thing that is one too many, or at an id that is too long."""
    fields = [field for kind in home.kinds for field in kind.fields]
    _check_count(home, home.floors, limits.floors, "a home", "floors")
    _check_count(home, home.kinds, limits.kinds, "a home", "declared kinds")
    for kind in home.kinds:
        _check_count(home, kind.fields, limits.fields, "a kind", "fields")
    _check_count(home, home.rooms, limits.rooms, "a home", "rooms")
    _check_count(home, home.devices, limits.devices, "a home", "devices")
    _check_count(home, home.rules, limits.policy_rules, "a home", "policy rules")
    for group in (home.floors, home.kinds, fields, home.rooms, home.devices):
        for each in group:
            if len(each.id) > limits.id:
                cause = f"an id has at most {limits.id} characters, and this one has {len(each.id)}"
                raise home.document.error(each.keys, cause, "Shorten it. Names go under `en`.")


def _check_count(home: Home, items: Sequence[_Placed], limit: int, whole: str, what: str) -> None:
    if len(items) > limit:
        raise home.document.error(
            items[limit].keys,
            f"{whole} has at most {limit} {what}, and this one has {len(items)}",
            "Remove some, or build the firmware with larger limits. See docs/homes.md.",
        )
