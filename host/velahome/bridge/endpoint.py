"""The provider's address, key and proxy, taken from the options and the environment."""

import base64
import ipaddress
import os
import re
import urllib.request
from dataclasses import dataclass, field
from urllib.parse import SplitResult, unquote, urlsplit

from velahome.bridge.providers import CUSTOM, DEFAULT, Profile, profiles
from velahome.bridge.types import ModelOptions, Source
from velahome.errors import InputError
from velahome.redaction import protect

KEY_VARIABLE = "VELAHOME_API_KEY"

_HOST = re.compile(r"[a-z0-9_.:-]+")


@dataclass(frozen=True)
class Endpoint:
    profile: Profile
    source: Source
    query: str = field(repr=False)
    key: str = field(repr=False)
    authorization: str = field(repr=False)
    proxy: str | None = field(repr=False)

    def url(self, path: str) -> str:
        return f"{self.source.upstream}/{path}" + (f"?{self.query}" if self.query else "")


def resolve(options: ModelOptions) -> Endpoint:
    """Raises InputError for what cannot work. Every secret that it meets is protected."""
    typed = None if options.upstream is None else _split(options.upstream, "--upstream")
    profile = _profile(options.provider, typed)
    if not (typed or profile.url):
        raise InputError(f"the provider {profile.name} has no address", "Give --upstream URL.")
    url = typed or urlsplit(profile.url)
    model = (options.model or "").strip() or profile.model
    if not model:
        raise InputError(f"{profile.name} has no default model", "Give --model NAME.")
    if notice := profile.retirement(model):
        raise InputError(notice, "Give one of them with --model.")
    key, authorization = _credentials(profile, url)
    source = Source("live", profile.name, model, _base(url, profile))
    return Endpoint(profile, source, url.query, key, authorization, _proxy(url))


def _split(text: str, name: str) -> SplitResult:
    """The text is never shown, since it may hold a password."""
    try:
        url = urlsplit(text.strip())
        sound = url.port != 0 and _HOST.fullmatch(url.hostname or "")
    except ValueError:
        sound = None
    if not sound or not re.fullmatch(r"\S+", text.strip()) or not text.strip().isprintable():
        raise InputError(f"{name} is not a URL", "Write it like http://127.0.0.1:8080/v1.")
    if url.scheme not in ("http", "https"):
        raise InputError(f"{name} has the scheme {url.scheme}://; only http and https work")
    protect(unquote(url.password or ""))
    return url


def _profile(name: str | None, url: SplitResult | None) -> Profile:
    """A bare URL gets a provider's rules, and its key, only if the URL is that provider's."""
    known = profiles()
    if name is None and url:
        return next((p for p in known.values() if urlsplit(p.url)[:2] == url[:2]), known[CUSTOM])
    if profile := known.get((name or DEFAULT).lower()):
        return profile
    raise InputError(f"unknown provider {name!r}", f"Known providers: {', '.join(known)}.")


def _base(url: SplitResult, profile: Profile) -> str:
    path = url.path.rstrip("/").removesuffix("/chat/completions")
    if not url.path.strip("/"):
        path = urlsplit(profile.url).path or "/v1"
    return f"{url.scheme}://{url.netloc.rpartition('@')[2]}{path}"


def _credentials(profile: Profile, url: SplitResult) -> tuple[str, str]:
    """The secret, and the Authorization header that carries it."""
    if url.username:
        password = unquote(url.password or "")
        pair = base64.b64encode(f"{unquote(url.username)}:{password}".encode()).decode()
        protect(pair)
        return password, f"Basic {pair}"
    for variable in (KEY_VARIABLE, *profile.key_variables):
        if key := os.environ.get(variable, "").strip():
            protect(key)
            if not re.fullmatch(r"[A-Za-z0-9_.~+/=:|@!#$%^&*-]+", key):
                raise InputError(
                    f"{variable} holds a space, a quote or another character that no key has",
                    "Copy the key again, and nothing around it.",
                )
            return key, f"Bearer {key}"
    if profile.key_variables:
        raise InputError(
            f"no key for {profile.name}",
            f"Set {profile.key_variables[0]} or {KEY_VARIABLE}, or use --replay CASSETTE.",
        )
    return "", ""


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


def _proxy(url: SplitResult) -> str | None:
    host = url.hostname or ""
    if _is_loopback(host) or urllib.request.proxy_bypass(url.netloc.rpartition("@")[2]):
        return None
    proxies = urllib.request.getproxies()
    for scheme in (url.scheme, "all"):
        if proxy := proxies.get(scheme):
            whole = proxy if "://" in proxy else f"http://{proxy}"
            return _split(whole, f"{scheme.upper()}_PROXY").geturl()
    return None
