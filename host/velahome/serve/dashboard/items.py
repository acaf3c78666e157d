"""What the page can do with approvals, scenes, timers, rules, memory and suggestions."""

import hashlib
import time
from dataclasses import dataclass, field, replace

from velahome.records import Item

# The console commands that the page offers for each type.
VERBS = {
    "pending": ("confirm", "reject"),
    "scene": ("scene", "cancel"),
    "timer": ("cancel",),
    "rule": ("cancel",),
    "preference": ("forget",),
    "suggestion": ("accept", "cancel"),
}


@dataclass(frozen=True)
class ShownItem:
    """The fingerprint names this very item. Its id may mean another after a change or a restart."""

    item: Item = field(compare=False)  # the page counts down by itself
    fingerprint: str
    read_at: float = field(compare=False, default_factory=time.time)

    @classmethod
    def of(cls, item: Item, boot: str) -> "ShownItem":
        lasting = replace(item, in_s=None, expires_s=None, steps=())  # `text` has the steps too
        return cls(item, hashlib.sha256(repr((boot, lasting)).encode()).hexdigest()[:16])

    @property
    def verbs(self) -> tuple[str, ...]:
        return VERBS.get(self.item.type, ())
