"""What a home file already holds of a draft, wherever the user has moved or renamed it."""

from collections.abc import Iterator

from velahome.devices.importing.draft import Device, Draft
from velahome.homes import Home


class Earlier:
    """Without a home, nothing was imported before."""

    def __init__(self, home: Home | None, draft: Draft) -> None:
        self._draft = draft
        imported = (home.document.data.get("imported") or {}) if home else {}
        record = imported.get(draft.importer) or {}
        self.record = {str(source): path for source, path in record.items()}
        bound = home.bound_devices if home else {}
        self._binds = {p: d.options for p, d in bound.items() if d.backend == draft.backend}
        self._paths = {text: path for path, bind in self._binds.items() for text in _texts(bind)}

    def path(self, device: Device) -> str | None:
        """Its "room.device" in the file."""
        same = (path for path, bind in self._binds.items() if bind == device.bind)
        return next(same, None) or self._path_of(device.source)

    def has_seen(self, device: Device) -> bool:
        return device.source in self.record or self.path(device) is not None

    def gone(self) -> list[str]:
        """The file's devices whose source no longer exists."""
        draft = self._draft
        present = {source for device in draft.devices for source in device.sources}
        present.update(draft.unchosen, *draft.skipped.values())
        known = [*self.record]
        if draft.importer == draft.backend:  # it then knows all that the back end can reach
            known += [bind for bind in self._binds.values() if isinstance(bind, str)]
        places = {source: self._path_of(source) for source in known if source not in present}
        return [f"{path} ({source})" for source, path in places.items() if path]

    def _path_of(self, source: str) -> str | None:
        recorded = self.record.get(source)
        return self._paths.get(source) or (recorded if recorded in self._binds else None)


def _texts(bind: object) -> Iterator[str]:
    if isinstance(bind, str):
        yield bind
    elif isinstance(bind, dict):
        for value in bind.values():
            yield from _texts(value)
