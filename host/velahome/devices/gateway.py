"""Connects a home's back ends to the TCP server that the firmware sends its requests to."""

from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from velahome.console.reply import Reply
from velahome.devices import registry
from velahome.devices.changes import Changes
from velahome.devices.device_proxy import DeviceProxy
from velahome.devices.fields import fields_of
from velahome.devices.gateway_server import GatewayServer
from velahome.errors import EnvironmentFailure
from velahome.homes import Home


class Gateway:
    """Connects at once, and listens on `address` until it is closed."""

    def __init__(self, home: Home, address: str, storage: Path | None = None) -> None:
        changes = Changes(home.bound_devices)
        proxies = {
            path: DeviceProxy(path, changes.add, fields_of(home, device))
            for path, device in home.bound_devices.items()
        }
        # The whole file is checked before anything connects.
        backends = list(registry.backends(home, lambda path, fields: proxies[path].report(fields)))
        self.longest_wait = 2 * home.wait * len(proxies)  # for a write to each, and its undoing
        with ExitStack() as parts:
            for backend in backends:
                parts.callback(backend.close)
                if backend.storage is None:  # a subclass may use this name for its own data
                    backend.storage = storage
                backend.start()
                for binding in backend.bindings:
                    parts.callback(proxies[binding.path].close)
                    proxies[binding.path].start(partial(backend.write, binding))
            self.port = GatewayServer(address, proxies, changes, home.wait)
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
