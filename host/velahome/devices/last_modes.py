"""The mode in which each thermostat last ran, which it does not report while it is off."""

import json
import logging
from pathlib import Path

_log = logging.getLogger(__name__)


class LastModes:
    """They are kept in `folder`, or else only for this run. A file's failure stops no device."""

    def __init__(self, folder: Path | None, backend: str) -> None:
        self._path = folder / f"{backend}-modes.json" if folder else None
        self._modes: dict[str, str] = {}
        if self._path and self._path.exists():
            try:
                self._modes = dict(json.loads(self._path.read_bytes()))
            except (OSError, TypeError, ValueError) as error:
                _log.warning("%s cannot be read, and will be replaced: %s", self._path, error)

    def of(self, device: str) -> str:
        return self._modes.get(device, "")

    def note(self, device: str, mode: str) -> None:
        if self.of(device) == mode:
            return
        self._modes[device] = mode
        if self._path:
            draft = self._path.with_suffix(".new")
            try:
                draft.parent.mkdir(parents=True, exist_ok=True)
                draft.write_text(json.dumps(self._modes), encoding="utf-8")
                draft.replace(self._path)
            except OSError as error:
                _log.warning("%s cannot be written: %s", self._path, error.strerror)
