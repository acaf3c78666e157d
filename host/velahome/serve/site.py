"""Where the server listens, and the names by which browsers may reach it."""

import ipaddress
import re
import ssl
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from velahome.errors import InputError

if TYPE_CHECKING:  # `velahome --help` imports this module, and must not load a web framework
    from starlette.types import Scope

LOOPBACK = "127.0.0.1"

_LOCAL_NAMES = (LOOPBACK, "localhost", "[::1]")
_ALL_ADDRESSES = ("0.0.0.0", "[::]")
_DEFAULT_PORTS = {"http": "80", "https": "443"}
_HOST = re.compile(r"(?P<name>[a-z0-9._-]+|\[[0-9a-f:.]+\])(:(?P<port>\d{1,5}))?", re.ASCII)


@dataclass(frozen=True)
class Certificate:
    chain: Path
    key: Path

    def check(self) -> None:
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        try:
            context.load_cert_chain(self.chain, self.key, password="")
        except OSError as error:
            raise InputError(
                f"cannot use {self.chain} and {self.key} for TLS: {error.strerror}",
                "Give a certificate and its own key, as PEM files with no password.",
            ) from None


@dataclass(frozen=True)
class Site:
    host: str = LOOPBACK
    certificate: Certificate | None = None
    public_url: str | None = None  # spelt as a browser spells an origin
    proxy: str | None = None  # the only address whose X-Forwarded-For is believed
    port: int = 0

    @classmethod
    def from_options(
        cls,
        host: str,
        tls_cert: Path | None,
        tls_key: Path | None,
        public_url: str | None,
        proxy: str | None,
    ) -> "Site":
        if bool(tls_cert) != bool(tls_key):
            raise InputError("--tls-cert and --tls-key belong together", "Give both.")
        if proxy and not public_url:
            raise InputError("--proxy needs --public-url", "Give the URL that the proxy serves.")
        site = cls(
            host.lower().strip("[]"),
            Certificate(tls_cert, tls_key) if tls_cert and tls_key else None,
            _origin(public_url) if public_url else None,
            _proxy_address(proxy) if proxy else None,
        )
        if not _HOST.fullmatch(site._name):
            raise InputError(
                f"--host {host!r} is not an address",
                "Give an IP address or a name of this machine, with no port.",
            )
        if site.certificate:
            site.certificate.check()
        return site

    def on_port(self, port: int) -> "Site":
        return replace(self, port=port)

    @property
    def is_shared(self) -> bool:
        """Whether it is meant to be reached from other machines."""
        return self._name not in _LOCAL_NAMES or self.public_url is not None

    @property
    def address(self) -> str:
        """The URL of the listening socket, for a client on this machine."""
        name = "localhost" if self._name in _ALL_ADDRESSES else self._name
        return f"{self._scheme}://{name}:{self.port}"

    @property
    def phone_address(self) -> str | None:
        """The URL for another machine, if the options tell it."""
        is_named = self._name not in (*_LOCAL_NAMES, *_ALL_ADDRESSES)
        return self.public_url or (self.address if is_named else None)

    def warning(self) -> str | None:
        """Says so if tokens may cross a network unencrypted."""
        if self.public_url and self.public_url.startswith("http:"):
            exposed, remedy = self.public_url, "Use an https:// URL."
        elif self._name not in _LOCAL_NAMES and not self.certificate:
            exposed = f"{self._name}:{self.port}"
            remedy = "Give --tls-cert and --tls-key, or put a reverse proxy on this machine."
        else:
            return None
        return (
            f"{exposed} has no TLS, so tokens cross the network in clear text, "
            f"and whoever reads one can control the home. {remedy}"
        )

    def accepts_host(self, host: str, scope: "Scope") -> bool:
        """Any port will do, for a tunnel's sake: a rebinding page cannot choose the name."""
        names = [*_LOCAL_NAMES, self._name]
        if self._name in _ALL_ADDRESSES:
            names.append(_bracketed(scope["server"][0]))  # the address that the client dialled
        if self.public_url:
            names.append(_name_in(self.public_url.partition("://")[2]) or LOOPBACK)
        return _name_in(host) in names

    def accepts_origin(self, origin: str, host: str) -> bool:
        """Under the public name, only the public URL's own scheme and port will do."""
        if self.public_url and _name_in(host) == _name_in(self.public_url.partition("://")[2]):
            return origin == self.public_url
        return origin in (self.public_url, f"{self._scheme}://{host}")

    def client(self, scope: "Scope") -> str:
        """Who asks. A proxy adds that to the end of X-Forwarded-For; the rest may be forged."""
        peer: str = scope["client"][0]
        values = [value for name, value in scope["headers"] if name == b"x-forwarded-for"]
        forwarded = b",".join(values).decode("latin-1")
        if peer == self.proxy and forwarded:
            return forwarded.rpartition(",")[2].strip()
        return peer

    @property
    def _name(self) -> str:
        return _bracketed(self.host)

    @property
    def _scheme(self) -> str:
        return "https" if self.certificate else "http"


def is_local(url: str) -> bool:
    """Whether the URL leads only to the machine on which it is opened."""
    return _name_in(url.partition("://")[2]) in _LOCAL_NAMES


def _bracketed(address: str) -> str:
    return f"[{address}]" if ":" in address else address


def _name_in(host: str) -> str | None:
    found = _HOST.fullmatch(host)
    return found["name"] if found else None


def _origin(url: str) -> str:
    scheme, _, host = url.lower().removesuffix("/").partition("://")
    found = _HOST.fullmatch(host)
    if scheme not in _DEFAULT_PORTS or not found:
        raise InputError(
            "--public-url is not the URL of a whole site",
            "Give one such as https://home.example.org, in ASCII and with no path.",
        )
    return f"{scheme}://{found['name'] if found['port'] == _DEFAULT_PORTS[scheme] else host}"


def _proxy_address(given: str) -> str:
    try:
        return str(ipaddress.ip_address(given))
    except ValueError:
        raise InputError(
            f"--proxy {given!r} is not an IP address",
            "Give the address that the proxy connects from, such as 127.0.0.1.",
        ) from None
