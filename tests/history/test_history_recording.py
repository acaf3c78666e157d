"""From the firmware to the file, and back to a person, a model and an MCP client."""

import json

import pytest

from support import cli
from velahome import Session, targets
from velahome.history import FILE_NAME, History
from velahome.serve.shared_session import SharedSession

HOME = """
version: 1
location: {timezone: America/New_York, latitude: 40.7, longitude: -74.0}
policy: {rules: [confirm: {kind: lock}]}
rooms:
  hall:
    devices:
      light:
      presence:
      lock:
      meter: {kind: sensor, measures: energy, unit: kWh}
"""
EVENING = [
    "clock_set 2027-03-13T22:00:00",
    "rule hall.presence.occupied=yes hall.light power=on",
    "sim_set hall.presence occupied=yes",
]


@pytest.fixture
def storage(tmp_path):
    (tmp_path / "home.yaml").write_text(HOME)
    return tmp_path / "my 家"


def run(storage, *lines):
    home = storage.parent / "home.yaml"
    return cli("exec", "--target", "native", "--home", home, "--storage", storage, *lines)


def recorded(storage, *filters):
    shown = cli("history", "--storage", storage, "--json", *filters).stdout
    return [json.loads(line) for line in shown.splitlines()]


def session_in(storage, target_name="native"):
    options = targets.TargetOptions(target_name, home=storage.parent / "home.yaml", storage=storage)
    return Session(targets.choose(options), history=History.in_storage(storage))


def changes_of(session, name):
    reply = session.send(f'tool_call smart_history_query {{"name":"{name}"}}')
    return reply.results[0]["changes"]


def test_a_change_and_the_firing_that_it_causes_are_recorded_in_order(storage):
    assert '"event":"audit"' not in run(storage, *EVENING).stdout
    seen, lit = recorded(storage, "--changes")
    assert (seen["device"], seen["origin"]) == ("presence", "outside")
    assert (lit["device"], lit["origin"], lit["via"]) == ("light", "rule", "r1")
    assert lit["time"].startswith("2027-03-13T22:00:") and lit["time"].endswith("-05:00")
    (line,) = cli("history", "--storage", storage, "--device", "Hall.Light").stdout.splitlines()
    assert line.endswith("hall.light: power off → on  (by rule r1)")


def test_a_restart_doubles_nothing_is_a_gap_and_keeps_the_answers(storage, target_name):
    with session_in(storage, target_name) as session:
        for line in EVENING:
            assert not session.send(line).refusal
        session.reset()
        session.send("clock_set 2027-03-14T09:00:00")
        (lit,) = changes_of(session, "light")
        entries = session.history.query(limit=1000)
    assert (lit["origin"], lit["via"], lit["after"]) == ("rule", "r1", {"power": "on"})
    assert lit["time"].startswith("2027-03-13T22:00:") and round(lit["ago_s"] / 3600) == 10
    assert [entry["event"] for entry in entries].count("gap") == 1
    assert [entry.get("tool") for entry in entries].count("sim_set") == 1


def test_many_changes_of_level_do_not_push_out_the_latest_switching(storage):
    with session_in(storage) as session:
        for line in (*EVENING, *(f"sim_set hall.light brightness={n}" for n in range(10, 30))):
            session.send(line)
        for _ in range(2):
            changes = changes_of(session, "light")
            assert changes[0]["after"] == {"brightness": 29}
            assert changes[-1]["after"] == {"power": "on"}
            session.reset()


def test_a_lock_that_a_restart_puts_back_was_not_unlocked_again(storage):
    with session_in(storage) as session:
        shared = SharedSession(session, lambda _: None)
        shared.send("sim_set hall.lock state=unlocked")
        shared.restart()
        assert session.state()["hall"]["lock"]["state"] == "unlocked"
        assert len(changes_of(session, "lock")) == 1
        assert len(shared.history.query(changes_only=True)) == 1
    shared.close()


def test_an_approval_and_a_lapse_are_recorded(storage):
    unlock = "mcp_call smart_automation " + json.dumps({"command": "plan hall.lock state=unlocked"})
    with session_in(storage) as session:
        session.send(unlock)
        session.send("clock_advance 3600")
        session.send(f"confirm {session.send(unlock).results[0]['pending']}")
        entries = session.history.query()
    assert [entry.get("outcome") for entry in entries].count("held") == 2
    assert [entry.get("outcome") for entry in entries].count("lapsed") == 1
    (opened,) = [entry for entry in entries if entry.get("after")]
    assert (opened["after"]["state"], opened["cause"]) == ("unlocked", "mcp")


def test_secrets_and_control_characters_are_kept_out(storage):
    key = "made-up-secret-0123456789"
    line = f'tool_call smart_env_query {{"room":"{key}\\u001b[2J"}}'
    cli("exec", "--target", "native", "--storage", storage, line, env={"LLM_API_KEY": key})
    assert not any(key.encode() in file.read_bytes() for file in storage.iterdir())
    shown = cli("history", "--storage", storage).stdout
    assert "smart_env_query" in shown and "\x1b" not in shown


def test_a_damaged_file_is_named_and_never_stops_the_home(storage):
    storage.mkdir()
    (storage / FILE_NAME).write_text("not a database " * 100)
    done = run(storage, *EVENING)
    assert '"event":"rule"' in done.stdout and done.stderr.count("is damaged") == 1
    assert "Move the files" in cli("history", "--storage", storage, status=3).stderr


def test_wrong_input_is_explained_and_retention_can_be_set(storage):
    assert "holds no history" in cli("history", "--storage", storage.parent, status=2).stderr
    run(storage, *EVENING)
    assert "not a time" in cli("history", "--storage", storage, "--since", "x", status=2).stderr
    cli("history", "--storage", storage, "--keep-entries", 2)
    assert len(recorded(storage)) == 2


def test_starts_and_stops_are_recorded_in_the_time_zone_of_the_home(storage):
    (storage.parent / "home.yaml").write_text(HOME.replace("America/New_York", "Asia/Kathmandu"))
    run(storage, *EVENING)
    run(storage, *EVENING)
    entries = recorded(storage)
    assert {"gap", "stop", "audit"} <= {entry["event"] for entry in entries}
    assert {entry["time"][-6:] for entry in entries} == {"+05:45"}
