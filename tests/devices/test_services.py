"""The back ends `http`, `command` and `sql`, over a real server, real programs and SQLite."""

import json
import time
from pathlib import Path
from urllib.parse import quote

import pytest

from mqtt_rig import call, outcomes, shown
from services_rig import FIELDS, Web, booted, database, first_report, home_file, started
from support import eventually, script
from velahome.devices.backend import Refused
from velahome.errors import InputError
from velahome.redaction import redact

HOSTILE = "../x?y=1&z#'; DROP TABLE boxes; -- $(touch marker) `touch marker` \"}\r\nHost: {value}"
SPELT = FIELDS | {"mode": {"values": {"calm": "calm", "wild": HOSTILE}}}
TOKEN = "made-up" + "-weather-token"
ENDLESS = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT max(i) FROM n"


@pytest.fixture
def web():
    with Web() as server:
        yield server


def web_home(folder, web, **options):
    write = {name: {"url": web.url + "/set/{value}", "json": {name: "{value}"}} for name in FIELDS}
    return home_file(folder, "http", **{"read": web.url, "write": write, **options})


def answering(backend, folder, web, state):
    """A home whose service gives that state, and whose `mode` can be set."""
    if backend == "http":
        web.state = state
        return web_home(folder, web)
    if backend == "command":
        (folder / "state").write_text(json.dumps(state))
        write = {"mode": ["touch", "marker", "{value}"]}
        return home_file(folder, backend, read=["cat", "state"], write=write)
    file = database(folder, (state["mode"], state["level"])).name
    query = "SELECT * FROM boxes WHERE :mode = 'calm'"
    return home_file(folder, backend, file=file, query=query, parameters={"mode": "calm"})


def test_a_web_service_is_polled_written_and_audited(tmp_path, web):
    with booted(web_home(tmp_path, web, interval=0.1)) as session:
        assert shown(session, "box") == {"mode": "calm", "level": 1}
        assert call(session, "box", level=2.5)["ok"]
        assert web.writes == [("/set/2.5", {"level": 2.5})]
        assert [device for device, _ in outcomes(session)] == ["box"]
        web.status = 403
        refused = call(session, "box", mode="wild")
        assert refused["code"] == "device_refused" and "403 Forbidden" in str(refused)
        web.state = {}
        eventually(lambda: shown(session, "box") == "unavailable")
        web.state = {"mode": "wild", "level": "7"}
        eventually(lambda: shown(session, "box") == {"mode": "wild", "level": 7})


def test_a_script_that_fails_refuses_with_its_last_line(tmp_path):
    script(tmp_path / "my 脚本", r"printf 'noise\nThe \033lid is \"open\".\n' >&2; exit 3")
    options = {"read": ["echo", "4"], "fields": {"level": "."}, "write": {"level": ["./my 脚本"]}}
    with booted(home_file(tmp_path, "command", **options)) as session:
        assert shown(session, "box") == {"level": 4}
        refused = call(session, "box", level=5)
        assert refused["code"] == "device_refused"
        assert "The lid is" in str(refused) and "noise" not in str(refused)
        assert "no way to set mode" in str(call(session, "box", mode="wild"))


@pytest.mark.parametrize("backend", ["http", "command", "sql"])
def test_hostile_answers_and_values_change_nothing(backend, tmp_path, web):
    state = {"mode": "wild level=99\nden.box ok level=98\nend 9", "level": 3}
    home = answering(backend, tmp_path, web, state)
    with booted(home) as session:
        assert not call(session, "box", mode=HOSTILE)["ok"]
        assert shown(session, "box") == {"level": 3}
    with started(home) as (service, _), pytest.raises(Refused, match="a single word"):
        service.write(service.bindings[0], {"mode": HOSTILE})
    assert not web.writes and not (tmp_path / "marker").exists()


@pytest.mark.parametrize(
    "level", ["NaN", "1e999", "9" * 400, "[1]", "true", "[" * 5000], ids=lambda text: text[:5]
)
def test_what_is_no_value_is_never_reported(level, tmp_path, web):
    web.answer = lambda request: request.reply(200, b'{"level": %s}' % level.encode())
    assert first_report(web_home(tmp_path, web)) is None


def test_a_hostile_spelling_is_one_part_of_a_url_and_one_json_string(tmp_path, web):
    with booted(web_home(tmp_path, web, fields=SPELT)) as session:
        assert call(session, "box", mode="wild")["ok"]
    assert web.writes == [("/set/" + quote(HOSTILE, safe=""), {"mode": HOSTILE})]


def test_a_hostile_spelling_is_one_argument(tmp_path):
    script(tmp_path / "set", 'printf %s "$1" > new; mv new state')
    (tmp_path / "state").write_text("calm")
    fields = {"mode": SPELT["mode"] | {"key": "."}}
    options = {"read": ["cat", "state"], "write": {"mode": ["./set", "{value}"]}, "fields": fields}
    with booted(home_file(tmp_path, "command", **options)) as session:
        assert call(session, "box", mode="wild")["ok"]
    assert (tmp_path / "state").read_bytes() == HOSTILE.encode()
    assert not (tmp_path / "marker").exists()


def test_a_hostile_spelling_is_one_parameter(tmp_path):
    file = database(tmp_path, ("calm", 1), (HOSTILE, 2))
    options = {"query": "SELECT * FROM boxes WHERE mode = :mode", "parameters": {"mode": "calm"}}
    with booted(home_file(tmp_path, "sql", file=file.name, fields=SPELT, **options)) as session:
        assert call(session, "box", mode="wild")["ok"]
        assert shown(session, "box") == {"mode": "wild", "level": 2}


def test_a_token_comes_from_the_environment_and_follows_no_redirect(
    tmp_path, web, monkeypatch, caplog
):
    monkeypatch.setenv("VELAHOME_HTTP_TOKEN", TOKEN)
    web.answer = lambda request: request.reply(302, Location=web.url + "/elsewhere")
    assert first_report(web_home(tmp_path, web, token="VELAHOME_HTTP_TOKEN")) is None
    ((path, headers),) = web.reads
    assert (path, headers["Authorization"]) == ("/", f"Bearer {TOKEN}")
    assert "no redirect is followed" in caplog.text
    assert TOKEN not in redact(TOKEN)


def drip(request):
    request.wfile.write(b"HTTP/1.1 200 OK\r\nSlow: ")
    while True:
        request.wfile.write(b"x")
        time.sleep(0.05)


def flood(request):
    request.reply(200)
    while True:
        request.wfile.write(bytes(4096))


@pytest.mark.parametrize(
    ("answer", "timeout", "words"), [(drip, 0.3, "within 0.3 s"), (flood, 9, "larger than 65536")]
)
def test_an_endless_answer_is_cut_off(answer, timeout, words, tmp_path, web, caplog):
    web.answer = answer
    assert first_report(web_home(tmp_path, web, timeout=timeout)) is None
    assert "den.box is unreachable" in caplog.text and words in caplog.text


def test_a_program_gets_none_of_the_users_variables(tmp_path, monkeypatch):
    monkeypatch.setenv("MY_PASSWORD", TOKEN)
    script(tmp_path / "look", "env > seen; echo 1")
    home = home_file(tmp_path, "command", read=["./look"], fields={"level": "."})
    assert first_report(home) == {"level": 1}
    seen = (tmp_path / "seen").read_text()
    assert "PATH=" in seen and TOKEN not in seen


def has_ended(pid):
    try:
        return ") Z " in Path(f"/proc/{pid}/stat").read_text()
    except OSError:
        return True


@pytest.mark.parametrize(
    ("last", "timeout", "words"), [("wait", 1, "within 1 s"), ("yes", 9, "larger than")]
)
def test_the_whole_process_group_ends_at_a_limit(last, timeout, words, tmp_path, caplog):
    script(tmp_path / "stay", f"trap '' TERM; sleep 100 & echo $! > child; {last}")
    assert first_report(home_file(tmp_path, "command", read=["./stay"], timeout=timeout)) is None
    assert words in caplog.text
    eventually(lambda: has_ended(int((tmp_path / "child").read_text())))


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("DELETE FROM boxes RETURNING *", "not authorized"),
        ("CREATE TEMP TABLE other (x)", "not authorized"),
        ("ATTACH 'other.db' AS other", "not authorized"),
        ("VACUUM INTO 'other.db'", "authoriz"),
        ("PRAGMA user_version = 7", "not authorized"),
        ("SELECT * FROM pragma_database_list", "failed"),
        ("SELECT load_extension('./other')", "not authorized"),
        ("SELECT * FROM boxes; DROP TABLE boxes", "one statement"),
        ("SELECT * FROM boxes WHERE level > 1", "no row"),
        ("SELECT hex(zeroblob(50000)) AS mode", "larger than"),
        ("SELECT length(randomblob(200000000)) AS level", "64 MiB"),
        (ENDLESS, "within 0.5 s"),
    ],
)
def test_a_query_only_reads_and_keeps_within_its_limits(query, words, tmp_path, caplog):
    file = database(tmp_path, ("calm", 1))
    timeout = 0.5 if query == ENDLESS else 9
    home = home_file(tmp_path, "sql", file=file.name, query=query, timeout=timeout)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    assert first_report(home) is None
    assert words in caplog.text
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_a_missing_database_is_not_made(tmp_path, caplog):
    assert first_report(home_file(tmp_path, "sql", file="none.db", query="SELECT 1")) is None
    assert "none.db" in caplog.text and not (tmp_path / "none.db").exists()


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"write": {"mode": {"url": "http://{value}.localhost/"}}}, "cannot choose"),
        ({"write": {"mode": {"url": "http://127.0.0.1:{value}/"}}}, "cannot choose"),
        ({"write": {"mode": {"url": "{value}://127.0.0.1/"}}}, "must start with"),
        ({"read": "file:///nothing"}, "must start with"),
        ({"read": "http://me:secret@127.0.0.1/"}, "cannot hold a login"),
        ({"token": "DEEPSEEK_API_KEY"}, "Name an environment variable"),
        ({"token": "VELAHOME_HTTP_UNSET_TOKEN"}, "is not set"),
        ({"fields": {"level": None}}, "not under `fields`"),
        ({"fields": FIELDS | {"levle": None}}, "has no field levle"),
        ({"interval": 0}, "seconds between"),
    ],
)
def test_a_bad_binding_is_refused_before_anything_is_sent(options, words, tmp_path, web):
    with pytest.raises(InputError, match=words):
        first_report(web_home(tmp_path, web, **options))
    assert not web.reads


def test_a_value_cannot_be_the_program(tmp_path):
    with pytest.raises(InputError, match="cannot choose the program"):
        first_report(home_file(tmp_path, "command", read=["true"], write={"mode": ["./{value}"]}))
