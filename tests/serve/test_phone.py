"""Reaching `serve` from elsewhere. 127.0.0.2 stands for an address on the home network."""

import ipaddress
import json
import re
import ssl
from datetime import datetime, timedelta, timezone

import anyio
import httpx
import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from playwright.sync_api import expect
from starlette.responses import StreamingResponse

from browser import PHONE
from dashboard_rig import dashboard
from mcp_rig import serving
from support import cli
from velahome.errors import InputError
from velahome.serve.access import Access, AccessCheck, Tokens
from velahome.serve.attempts import (
    CODE_MINUTES,
    FAILURE_WINDOW,
    MOST_FAILURES,
    Codes,
    FailedAttempts,
)
from velahome.serve.logins import Logins
from velahome.serve.site import Site

TOKEN = "made-up-user"
OWN_TOKEN = {"VELAHOME_SERVE_TOKEN": TOKEN}
NATIVE = ("--target", "native")
PUBLIC = "https://home.example.test"


@pytest.fixture
def certificate(tmp_path):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(timezone.utc)
    name = x509.Name.from_rfc4514_string("CN=made-up")
    address = x509.IPAddress(ipaddress.ip_address("127.0.0.2"))
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now, now + timedelta(1))
    builder = builder.add_extension(x509.SubjectAlternativeName([address]), critical=False)
    pem, chain_file, key_file = serialization.Encoding.PEM, tmp_path / "证书 1", tmp_path / "key"
    chain_file.write_bytes(builder.sign(key, hashes.SHA256()).public_bytes(pem))
    key_format = serialization.PrivateFormat.PKCS8
    key_file.write_bytes(key.private_bytes(pem, key_format, serialization.NoEncryption()))
    return chain_file, key_file


def sign_in(http, secret, **headers):
    return http.post("/sign-in", json={"secret": secret, "name": "手机\x1b"}, headers=headers)


def status(http, token, path="/api/view", **headers):
    return http.get(path, headers={"authorization": f"Bearer {token}", **headers}).status_code


def test_over_tls_a_code_gives_a_login_that_lasts_until_it_is_revoked(certificate, tmp_path):
    chain, key = certificate
    storage, trust = tmp_path / "home", ssl.create_default_context(cafile=chain)
    options = [*NATIVE, "--host", "127.0.0.2", "--storage", storage]
    options += ["--tls-cert", chain, "--tls-key", key]
    with serving(*options) as server, httpx.Client(base_url=server.address, verify=trust) as http:
        assert server.address.startswith("https://127.0.0.2:")
        assert "█" in server.log() and "clear text" not in server.log()
        code = re.search(r"/sign-in#code=(\w+)", server.log())[1]
        assert status(http, code) == sign_in(http, server.mcp_token).status_code == 401
        login = sign_in(http, code, origin=server.address).json()["token"]
        assert sign_in(http, code).status_code == 401
        assert status(http, login) == status(http, server.user_token) == 200
        assert status(http, login, "/mcp") == status(http, server.mcp_token, "/api/logins") == 401
        for body in (b"", b"[]", b'{"secret":1,"name":""}', b"[" * 9999):
            assert http.post("/sign-in", content=body).status_code == 400
        stored = (storage / "logins.json").read_text()
        assert json.loads(stored)["version"] == 1 and login not in stored + server.log()

    with serving(*options) as server, httpx.Client(base_url=server.address, verify=trust) as http:
        assert status(http, login) == 200
        listed = json.loads(cli("logins", "--storage", storage, "--json").stdout)
        assert listed["name"] == "手机"
        assert cli("logins", "--storage", storage, "--revoke", listed["id"]).stdout == ""
        assert status(http, login) == 401


def test_behind_a_proxy_its_url_counts_and_only_it_names_the_client():
    options = [*NATIVE, "--public-url", "HTTPS://Home.example.test:443/", "--proxy", "127.0.0.2"]
    with serving(*options, env=OWN_TOKEN) as server:
        address = re.search(r"listening on (\S+),", server.log())[1]
        assert server.address == PUBLIC and "clear text" not in server.log()
        from_proxy = httpx.HTTPTransport(local_address="127.0.0.2")
        public = {"host": "home.example.test", "origin": PUBLIC}
        with (
            httpx.Client(base_url=address, transport=from_proxy, headers=public) as proxy,
            httpx.Client(base_url=address) as direct,
        ):
            login = sign_in(proxy, TOKEN).json()["token"]
            assert status(proxy, login, origin="http://home.example.test") == 403
            assert status(proxy, login, host="other.example.test") == 421
            for guess in range(MOST_FAILURES):
                forwarded = {"x-forwarded-for": f"forged-{guess}, guesser"}
                assert sign_in(proxy, "wrong", **forwarded).status_code == 401
                assert status(direct, "wrong", **{"x-forwarded-for": f"forged-{guess}"}) == 401
            assert sign_in(proxy, TOKEN, **forwarded).status_code == 429
            assert status(direct, TOKEN, **{"x-forwarded-for": "owner"}) == 429
            assert status(proxy, login, **forwarded) == 200
            assert status(proxy, TOKEN, **{"x-forwarded-for": "owner"}) == 200


@pytest.mark.parametrize(
    ("site", "warns"),
    [
        (Site(), False),
        (Site("::1"), False),
        (Site("0.0.0.0"), True),
        (Site(public_url="http://home.example.test"), True),
        (Site("127.0.0.2", public_url=PUBLIC), True),
    ],
)
def test_every_unencrypted_hop_has_a_warning(site, warns):
    assert bool(site.warning()) == warns


def test_on_all_addresses_only_the_dialled_one_is_a_host():
    site, scope = Site("0.0.0.0"), {"server": ("127.0.0.2", 80)}
    assert site.accepts_host("127.0.0.2:80", scope)
    assert not site.accepts_host("rebound.example.test", scope)


def test_wrong_options_are_named(certificate):
    chain, key = certificate
    for options, cause in [
        (("127.0.0.1", chain, None, None, None), "belong together"),
        (("127.0.0.1", key, chain, None, None), "cannot use"),
        (("", None, None, None, None), "not an address"),
        (("127.0.0.1", None, None, f"{PUBLIC}/home", None), "whole site"),
        (("127.0.0.1", None, None, None, "127.0.0.1"), "needs --public-url"),
        (("127.0.0.1", None, None, PUBLIC, "nginx"), "not an IP address"),
    ]:
        with pytest.raises(InputError, match=cause):
            Site.from_options(*options)


def test_codes_and_blocks_end_with_time_and_a_code_with_its_issuer():
    now, logins = 0, Logins()
    codes, failures = Codes(lambda: now), FailedAttempts(lambda: now)
    logins.add("lost phone")
    early, late, orphan = codes.issue(), codes.issue(), codes.issue(logins.all()[0])
    assert not codes.redeem(orphan, [])
    for _ in range(MOST_FAILURES):
        failures.add("guesser")
    assert failures.blocks("guesser")
    now = FAILURE_WINDOW
    assert codes.redeem(early, []) and not failures.blocks("guesser")
    now = CODE_MINUTES * 60
    assert not codes.redeem(late, [])


@pytest.mark.parametrize("text", ["{", "[]", '{"version":2}', '{"version":1,"logins":[{}]}'])
def test_an_unreadable_file_admits_nobody_and_is_kept(tmp_path, text):
    (tmp_path / "logins.json").write_text(text)
    access = Access(Tokens.from_environment(), logins=Logins(tmp_path))
    with pytest.raises(InputError, match=r"logins\.json"):
        access.logins.add("phone")
    assert access.valid_logins() == [] and (tmp_path / "logins.json").read_text() == text


def test_a_stream_ends_when_its_login_is_revoked():
    access = Access(Tokens.from_environment())
    headers = {"authorization": f"Bearer {access.logins.add('phone')}"}

    async def pushes():
        yield "before"
        access.logins.revoke_all()
        yield "after"

    async def read():
        transport = httpx.ASGITransport(AccessCheck(StreamingResponse(pushes()), access))
        async with httpx.AsyncClient(transport=transport) as http:
            return (await http.get("http://localhost/api/stream", headers=headers)).text

    assert anyio.run(read) == "before"


def test_in_a_browser_a_typed_token_signs_in_and_a_phone_is_added_and_revoked(visit):
    with serving(*NATIVE, "--host", "127.0.0.2", env=OWN_TOKEN) as server:
        assert "clear text" in server.log()
        owner = visit(f"{server.address}/#token={server.user_token}")  # as it was printed
        owner.get_by_role("link", name="Sign in").click()
        for typed in ("wrong", TOKEN):
            owner.get_by_label("Token").fill(typed)
            owner.keyboard.press("Enter")
            if typed != TOKEN:
                expect(owner.get_by_role("alert")).to_contain_text("That token is wrong")
        expect(owner.locator(".room")).to_have_count(3)
        owner.get_by_role("link", name="Logins").click()
        owner.get_by_role("button", name="Sign in another device").click()
        expect(owner.locator("#code svg")).to_be_visible()

        phone = visit(owner.inner_text("#code code"), viewport=PHONE, locale="zh-CN")
        phone.get_by_label("本设备的名称").fill("<i>手机</i>")
        assert phone.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
        phone.get_by_role("button", name="登录").click()
        expect(phone.locator(".room")).to_have_count(3)
        assert phone.complaints == []
        new_tab = phone.context.new_page()
        new_tab.goto(server.address)
        expect(new_tab.locator(".room")).to_have_count(3)

        owner.reload()
        owner.locator(".login", has_text="<i>手机</i>").get_by_role("button").click()
        expect(owner.locator(".login")).to_have_count(1)
        expect(new_tab.get_by_role("link", name="登录", exact=True)).to_be_visible(timeout=20_000)


def test_a_link_that_no_phone_can_open_says_so():
    with dashboard() as site:
        assert "this machine only" in site.api.post("logins/code").text
