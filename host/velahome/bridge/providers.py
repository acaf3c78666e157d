"""Provider profiles, read from providers.yaml, and the changes that they make to a request."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache

import yaml

from velahome.resources import PACKAGE
from velahome.values import Json, compact

DEFAULT = "deepseek"
CUSTOM = "custom"


@dataclass(frozen=True)
class RequestRule:
    """See the head of providers.yaml."""

    models: str = ""
    when: str = "messages"
    default: Json = field(default_factory=dict)
    unless: list[str] = field(default_factory=list)
    remove: list[str] = field(default_factory=list)
    rename: dict[str, str] = field(default_factory=dict)
    fill: list[str] = field(default_factory=list)

    def apply(self, request: Json) -> Iterator[str]:
        """Alters the top level of `request`, never what it shares, and tells each change."""
        if not request.get(self.when) or not re.match(self.models, str(request.get("model", ""))):
            return
        for name, value in self.default.items():
            if not any(key in request for key in (name, *self.unless)):
                request[name] = value
                yield f"set {name} to {compact(value)}"
        for name in self.remove:
            if name in request:
                del request[name]
                yield f"removed {name}"
        for old, new in self.rename.items():
            if old in request:
                request.setdefault(new, request.pop(old))
                yield f"renamed {old} to {new}"
        for name in self.fill:
            given = request["messages"]
            if count := sum(_lacks(message, name) for message in given):
                request["messages"] = [{**m, name: ""} if _lacks(m, name) else m for m in given]
                yield f'set {name} to "" in {count} assistant message{"s" * (count > 1)}'


def _lacks(message: Json, name: str) -> bool:
    return message.get("role") == "assistant" and message.get(name) is None


@dataclass(frozen=True)
class Profile:
    """See the head of providers.yaml."""

    name: str
    checked: str
    rules: list[RequestRule]
    url: str = ""
    model: str = ""
    key_variables: list[str] = field(default_factory=list)
    current: list[str] = field(default_factory=list)
    retired: list[str] = field(default_factory=list)
    no_balance: list[tuple[int, str]] = field(default_factory=list)
    statuses: dict[int, str] = field(default_factory=dict)

    def retirement(self, model: str) -> str:
        """What to tell of a retired model; empty for any other."""
        if model.lower() not in self.retired:
            return ""
        current = ", ".join(self.current)
        return f"{self.name} has retired {model}; as of {self.checked} it offers {current}"

    def adapt(self, request: Json, model: str) -> tuple[Json, list[str]]:
        """The request to send for `model`, and what was changed."""
        adapted, changes = dict(request), []
        if request.get("model") != model:
            adapted["model"] = model
            changes.append(f"set model to {model}")
        for rule in self.rules:
            changes += rule.apply(adapted)
        return adapted, changes


@cache
def profiles() -> dict[str, Profile]:
    data = yaml.load((PACKAGE / "bridge" / "providers.yaml").read_bytes(), yaml.CSafeLoader)
    found = {}
    for name, entry in data["providers"].items():
        rules = [RequestRule(**rule) for rule in entry.pop("rules", ())]
        found[name] = Profile(name, data["checked"], rules, **entry)
    return found
