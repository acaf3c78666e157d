"""A home's real devices, from their back ends to the port at which the firmware asks."""

from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from velahome.console.reply import Reply
from velahome.devices import registry
from velahome.devices.changes import Changes
from velahome.devices.fields import fields_of
from velahome.devices.mirror import Mirror
from velahome.devices.port import Port
from velahome.errors import EnvironmentFailure
from velahome.homes import Home


class Gateway:
    """Connects at once, and listens on `address` until it is closed."""

    def __init__(self, home: Home, address: str, storage: Path | None = None) -> None:
        changes = Changes(home.bound_devices)
        mirrors = {
            path: Mirror(path, changes.add, fields_of(home, device))
            for path, device in home.bound_devices.items()
        }
        # The whole file is checked before anything connects.
        backends = list(registry.backends(home, lambda path, fields: mirrors[path].hear(fields)))
        self.longest_wait = 2 * home.wait * len(mirrors)  # for a write to each, and its undoing
        with ExitStack() as parts:
            for backend in backends:
                parts.callback(backend.close)
                if backend.storage is None:  # a subclass may use this name for its own data
                    backend.storage = storage
                backend.start()
                for binding in backend.bindings:
                    parts.callback(mirrors[binding.path].close)
                    mirrors[binding.path].start(partial(backend.write, binding))
            self.port = Port(address, mirrors, changes, home.wait)
            parts.callback(self.port.close)
            self._parts = parts.pop_all()

    def introduce(self, host: str, send: Callable[[str], Reply]) -> None:
        """Tells a guest that has just booted where to ask. It knows this machine as `host`."""
        address = f"{host} {self.port.number} {self.port.token}"
        reply = send(f"home_gateway {address}")
        if str(reply.refusal).startswith("Unknown command"):  # firmware of version 0.1
            reply = send(f"set_gateway {address}")
        if reply.refusal:
            raise EnvironmentFailure(
                f"the guest did not take the address of its real devices: {reply.refusal}",
                "Build its firmware with VH_WITH_REMOTE.",
            )

    def close(self) -> None:
        self._parts.close()
