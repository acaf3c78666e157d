"""Finds the devices that the file has already: imported, perhaps renamed, or bound by hand."""

from collections.abc import Iterator

from velahome.devices.importing.draft import Draft, DraftDevice
from velahome.homes import Home


class PreviousImport:
    """Without a home, nothing was imported before."""

    def __init__(self, home: Home | None, draft: Draft) -> None:
        self._draft = draft
        imported = (home.document.data.get("imported") or {}) if home else {}
        record = imported.get(draft.importer) or {}
        self.record = {str(source): path for source, path in record.items()}
        bound = home.bound_devices if home else {}
        self._binds = {p: d.options for p, d in bound.items() if d.backend == draft.backend}
        declared = {kind.id for kind in home.kinds} if home else set()
        self._sorts = {p: _sort(each.kind, each.kind in declared) for p, each in bound.items()}
        self._mentions: dict[str, list[str]] = {}  # the paths whose binding holds a text
        for path, bind in self._binds.items():
            for text in _texts(bind):
                self._mentions.setdefault(text, []).append(path)
        self._readers: dict[str, list[str]] = {}  # the paths whose binding reads an address
        for path, bind in self._binds.items():
            for address in draft.addresses(bound[path].kind, bound[path].lacks, bind):
                self._readers.setdefault(address, []).append(path)

    def path(self, device: DraftDevice) -> str | None:
        """Its "room.device" in the file."""
        same = [path for path, bind in self._binds.items() if bind == device.bind]
        sort = _sort(device.kind, device.declares is not None)
        paths = [*same, *self._paths(device.source)]
        for address in self._draft.addresses(device.kind, device.lacks, device.bind):
            paths += self._readers.get(address, [])
        return next((path for path in paths if self._sorts[path] == sort), None)

    def has_seen(self, device: DraftDevice) -> bool:
        return device.source in self.record or self.path(device) is not None

    def gone(self) -> list[str]:
        """The file's devices whose source no longer exists."""
        draft = self._draft
        present = {source for device in draft.devices for source in device.sources}
        present.update(draft.unchosen, *draft.skipped.values())
        known = [*self.record]
        if draft.importer == draft.backend:  # it then knows all that the back end can reach
            known += [bind for bind in self._binds.values() if isinstance(bind, str)]
        missing = [source for source in known if source not in present]
        sources = {path: source for source in missing for path in self._paths(source)}
        return [f"{path} ({source})" for path, source in sources.items()]

    def _paths(self, source: str) -> list[str]:
        recorded = self.record.get(source)
        return self._mentions.get(source) or ([recorded] if recorded in self._binds else [])


def _sort(kind: str, is_declared: bool) -> str:
    """One source may have a device of each sort: a thermostat, its modes and its reading."""
    if is_declared:
        return "declared"
    return "reading" if kind in ("sensor", "sensors") else "built in"


def _texts(bind: object) -> Iterator[str]:
    if isinstance(bind, str):
        yield bind
    elif isinstance(bind, dict):
        for value in bind.values():
            yield from _texts(value)
