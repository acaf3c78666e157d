"""A device behind a fixed URL."""

import asyncio
import os
import ssl
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, ClassVar
from urllib.parse import quote

import httpx

from velahome.devices.backend import Refused, Value
from velahome.devices.services.fields import PLACE, as_text, parse, read_writes
from velahome.devices.services.polling import Polling, Service, ServiceLimits, binding_schema
from velahome.errors import EnvironmentFailure, InputError
from velahome.redaction import protect
from velahome.values import Json

_URL_FORM = (
    f"Write http://HOST/PATH or https://HOST/PATH. {PLACE} may stand only in the path or query "
    "of a write. A credential comes from the variable that `token` names."
)
_URL: Json = {"type": "string", "description": _URL_FORM}
_KEYS: Json = {
    "read": _URL,
    "write": {
        "type": "object",
        "description": "Give each field that can be set a `url`, and perhaps `method` and `json`.",
        "additionalProperties": {
            "type": "object",
            "required": ["url"],
            "additionalProperties": False,
            "properties": {
                "url": _URL,
                "method": {"enum": ["GET", "POST", "PUT", "PATCH"]},
                "json": {},
            },
        },
    },
    # No other variable can be named, so a home file cannot send a model's key to its own server.
    "token": {
        "type": "string",
        "pattern": "^VELAHOME_HTTP_([A-Z0-9]+_)*TOKEN$",
        "description": "Name an environment variable such as VELAHOME_HTTP_WEATHER_TOKEN.",
    },
    "token_header": {
        "type": "string",
        "pattern": "^[A-Za-z0-9-]+$",
        "description": "Name a header, such as X-Api-Key.",
    },
}


@dataclass(frozen=True)
class _Request:
    method: str
    url: str
    json: Any = None


class _WebService(Service):
    def __init__(self, options: Json, folder: Path, limits: ServiceLimits) -> None:
        super().__init__(options, folder, limits)
        self.writes = read_writes(options, "write")
        self._url = options["read"]
        if PLACE in self._url:
            raise InputError(f"a reading has no value for {PLACE}", _URL_FORM)
        for url in (self._url, *(write["url"] for write in self.writes.values())):
            _check_url(url)
        # With no compression, the size on the wire is the size in memory.
        self._headers = {"Accept-Encoding": "identity", **_credential(options)}
        self._tls = _tls_context(os.environ.get("SSL_CERT_FILE"))

    def read(self) -> Any:
        return parse(self._send(_Request("GET", self._url)))

    def write(self, name: str, value: Value) -> None:
        given = self.writes[name]
        url = given["url"].replace(PLACE, quote(as_text(value), safe=""))
        self._send(_Request(given.get("method", "POST"), url, _filled(given.get("json"), value)))

    def _send(self, request: _Request) -> bytes:
        """The time limit is for the whole exchange. Those of httpx start anew with each byte."""
        loop = asyncio.new_event_loop()  # asyncio.run() would wait for a slow look-up of the host
        try:
            exchange = asyncio.wait_for(self._exchange(request), self.limits.timeout)
            return loop.run_until_complete(exchange)
        except asyncio.TimeoutError:
            raise self.limits.too_slow() from None
        except httpx.HTTPError as error:
            reason = str(error)[:200] or type(error).__name__
            raise EnvironmentFailure(f"the request failed: {reason}") from None
        finally:
            loop.run_until_complete(loop.shutdown_asyncgens())
            loop.close()

    async def _exchange(self, request: _Request) -> bytes:
        client = httpx.AsyncClient(
            headers=self._headers,
            verify=self._tls,
            follow_redirects=False,
            trust_env=False,  # no proxy
            timeout=None,
        )
        async with client, client.stream(request.method, request.url, json=request.json) as answer:
            status = f"{answer.status_code} {httpx.codes.get_reason_phrase(answer.status_code)}"
            if answer.is_redirect:
                raise Refused(f"the service answered {status}, and no redirect is followed")
            if not answer.is_success:
                raise Refused(f"the service answered {status}")
            body = bytearray()
            async for chunk in answer.aiter_raw():
                body += chunk
                if len(body) > self.limits.max_bytes:
                    raise self.limits.too_large()
            return bytes(body)


class Http(Polling):
    service = _WebService
    binding_schema: ClassVar[Json] = binding_schema(["read"], _KEYS)


@cache
def _tls_context(authorities: str | None) -> ssl.SSLContext:
    """Devices share one, because loading the certificates is slow."""
    try:
        return ssl.create_default_context(cafile=authorities)
    except OSError as error:
        cause = f"SSL_CERT_FILE cannot be read: {error}"
        raise InputError(cause, "Name a file of certificates in PEM format.") from None


def _check_url(template: str) -> None:
    """A message never shows the URL, which may hold a password."""
    try:
        one, other = (httpx.URL(template.replace(PLACE, digit)) for digit in "12")
    except (httpx.InvalidURL, ValueError):
        raise InputError("a URL cannot be understood", _URL_FORM) from None
    if one.scheme not in ("http", "https") or not one.host:
        raise InputError("a URL must start with http:// or https:// and a host", _URL_FORM)
    if one.userinfo:
        raise InputError("a URL cannot hold a login", _URL_FORM)
    if one.netloc != other.netloc:
        raise InputError("a value cannot choose a URL's host or port", _URL_FORM)


def _credential(options: Json) -> dict[str, str]:
    """The header that carries it, if there is one."""
    if "token" not in options:
        return {}
    variable = options["token"]
    token = os.environ.get(variable, "").strip()
    if not (token.isascii() and token.isprintable() and protect(token)):
        cause = f"{variable} is not set to a token"
        raise InputError(cause, "Set it to one line of at least 4 ASCII characters.")
    if "token_header" in options:
        return {options["token_header"]: token}
    return {"Authorization": f"Bearer {token}"}


def _filled(template: Any, value: Value) -> Any:
    """The body as data. A string that is only the place takes the value's own type."""
    if isinstance(template, dict):
        return {key: _filled(item, value) for key, item in template.items()}
    if isinstance(template, list):
        return [_filled(item, value) for item in template]
    if isinstance(template, str):
        return value if template == PLACE else template.replace(PLACE, as_text(value))
    return template
