"""Finds the back ends that a home file names, and has each check its own part of the file."""

import os
from collections.abc import Iterator
from importlib.metadata import EntryPoint, entry_points
from typing import Any

from jsonschema import Draft202012Validator

from velahome import extras
from velahome.devices.backend import ENTRY_POINTS, Backend, Binding, Report
from velahome.devices.fields import fields_of
from velahome.errors import EnvironmentFailure, InputError
from velahome.homes import Home
from velahome.homes.loader import Keys
from velahome.values import Json

SIMULATED_ONLY = "VELAHOME_SIMULATED_ONLY"  # in a process that has this variable, none starts

# Named here, and not in the package's metadata, which a checkout can outrun. One that needs a
# library has an extra of its own name.
_BUILT_IN = {
    "command": "velahome.devices.services.command:Command",
    "http": "velahome.devices.services.http:Http",
    "sql": "velahome.devices.services.sql:Sql",
    "homeassistant": "velahome.devices.homeassistant:HomeAssistant",
    "mqtt": "velahome.devices.mqtt:Mqtt",
}


def backends(home: Home, report: Report) -> Iterator[Backend]:
    """One for each that has a device. None is started."""
    if os.environ.get(SIMULATED_ONLY):
        home.refuse_real_devices("a command of an MCP client")
    folder = home.document.path.absolute().parent
    for name, settings in home.backends.items():
        bound = {path: each for path, each in home.bound_devices.items() if each.backend == name}
        if not bound:
            continue
        place = ("backends", name)
        chosen = _load(home, name)
        _check(home, place, settings, chosen.settings_schema)
        for device in bound.values():
            _check(home, (*device.keys, "bind", name), device.options, chosen.binding_schema)
        bindings = [
            Binding(path, device.kind, device.options, fields_of(home, device), folder)
            for path, device in bound.items()
        ]
        try:
            yield chosen(settings, bindings, report)
        except InputError as error:
            raise home.document.error(place, error.cause, error.remedy) from None


def _check(home: Home, keys: Keys, value: Any, schema: Json) -> None:
    home.document.check(keys, value, Draft202012Validator(schema))


def _load(home: Home, name: str) -> type[Backend]:
    if name in _BUILT_IN:
        with extras.needing(name):
            built_in: type[Backend] = EntryPoint(name, _BUILT_IN[name], ENTRY_POINTS).load()
        return built_in
    installed = entry_points(group=ENTRY_POINTS)
    if name not in installed.names:
        known = ", ".join(sorted({*_BUILT_IN, *installed.names}))
        remedy = f"Install the package that provides it. Known here: {known}."
        raise home.document.error(("backends", name), f"unknown back end {name!r}", remedy)
    try:
        other: type[Backend] = installed[name].load()
    except (ImportError, AttributeError) as error:
        cause = f"the back end {name!r} ({installed[name].value}) cannot be loaded: {error}"
        raise EnvironmentFailure(cause, "Install its package again.") from None
    return other
