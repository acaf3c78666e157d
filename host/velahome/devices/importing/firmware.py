"""Uses the built-in firmware to check what an import writes."""

from pathlib import Path

from velahome import homes
from velahome.console.guest import Guest
from velahome.devices.importing import yaml_text
from velahome.devices.importing.guard_words import GuardWords
from velahome.errors import InputError
from velahome.values import Json


class Firmware:
    """It is given definitions alone. No back end is started, so no real device is reached."""

    def __init__(self, guest: Guest, folder: Path) -> None:
        self._guest = guest
        self._trial = folder / "home.yaml"
        self._objections: dict[str, str | None] = {}
        self.description = guest.describe()
        self.guard_words = GuardWords(self.description.guard_words)

    def objection(self, text: str) -> str | None:
        """Why a home file with that text would not load."""
        if text not in self._objections:
            self._objections[text] = self._try(text)
        return self._objections[text]

    def objection_to_device(self, device: Json, kind: Json | None) -> str | None:
        """Why no home could have that device, whose kind is declared so."""
        kinds = {"declared": kind} if kind else {}
        device = device | ({"kind": "declared"} if kind else {})
        name = "sensors" if device["kind"] == "sensors" else "trial"
        home = {"version": 1, "kinds": kinds, "rooms": {"trial": {"devices": {name: device}}}}
        objection = self.objection(yaml_text.block(home))
        return objection and objection.removeprefix("trial: ").rstrip(".")

    def _try(self, text: str) -> str | None:
        self._trial.write_bytes(text.encode())
        try:
            homes.define(homes.load(self._trial), self._guest.send)
        except InputError as error:
            return error.cause.removeprefix(str(self._trial)).lstrip(":0123456789 ")
        return None
