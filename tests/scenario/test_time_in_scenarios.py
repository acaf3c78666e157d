"""Steps that wait and steps that move the calendar: run, verified and run again."""

import pytest

from bundle_rig import Forgery, complaints, contents, record, write
from support import cli
from velahome.errors import InputError
from velahome.scenario import loader, runner, watching

NEW_YORK = "start: 2027-03-13 22:00\ntimezone: America/New_York\n"
CASSETTE = """\
version: 1
source: {kind: scripted}
exchanges:
  - user: light the bedroom
    reply:
      calls: [{name: smart_light_control, arguments: {room: bedroom, power: "on"}}]
  - user: light the bedroom
    rounds:
      - calls: [{name: smart_light_control, arguments: {room: bedroom, power: "on"}}]
    reply: {content: It is lit.}
"""
# The clocks go forward in the first night, and back in November.
STEPS = """\
  - send: timer at 07:00 weekdays kitchen.light power=on
  - at: 07:00
    expect: {json: {time: "2027-03-14T07:00:00-04:00"}, only: []}
  - at: monday 06:59
    expect: {only: []}
  - at: 7:00
    expect:
      calls: {origin: timer, time: "2027-03-15T07:00:00-04:00"}
      transition: {kitchen.light.power: off -> on}
  - send: cancel t1
  - at: 2027-11-08 07:00
    expect: {json: {time: "2027-11-08T07:00:00-05:00"}}
  - send: timer 1s ask light the bedroom
    wait: 30
    expect:
      transition: {bedroom.light.power: off -> on}
      only: [bedroom.light]
  - wait: 30
    expect: {state: {bedroom.light.power: on}}
"""


def scenario_file(folder, steps, head=""):
    path = folder / "case.yaml"
    path.write_text(f"version: 1\n{head}steps:\n{steps}")
    return path


@pytest.fixture(scope="module")
def bundle(tmp_path_factory):
    folder = tmp_path_factory.mktemp("time")
    (folder / "model.yaml").write_text(CASSETTE)
    return record(folder / "out", scenario_file(folder, STEPS, f"{NEW_YORK}cassette: model.yaml\n"))


def test_it_passes_verifies_and_reruns(bundle):
    assert not complaints(bundle)
    cli("verify", bundle, "--rerun", "--target", "native")


def test_a_wait_reads_the_state_only_when_something_has_happened(bundle):
    assert len(Forgery(contents(bundle)).lines("vela> home_state", step=7)) <= 4


def test_a_move_to_another_time_than_the_step_names_is_found(bundle, tmp_path):
    run = Forgery(contents(bundle))
    run.scenario = run.scenario.replace("monday 06:59", "monday 06:30")
    assert "expected the command 'clock_advance" in complaints(write(tmp_path / "b", run.sealed()))


def test_a_wait_that_runs_out_is_one_failed_step_with_a_fixed_number_of_looks(tmp_path):
    steps = "  - wait: 0.3\n    expect: {state: {kitchen.light.power: on}}\n  - send: clock\n"
    bundle = record(tmp_path / "out", scenario_file(tmp_path, steps))
    run = Forgery(contents(bundle))
    failed, passed = run.of("step")
    assert "within 0.3 s" in failed["failure"] and failed["seconds"] >= 0.3
    assert passed["failure"] is None
    assert len(run.lines("vela> audit", step=1)) == 1 + watching.LOOKS
    assert "the wait ran out" in complaints(bundle)
    assert "expected the command" not in complaints(bundle)


def test_the_home_gives_the_zone_and_a_scenario_cannot_contradict_it(velahome_scenario, tmp_path):
    home = "version: 1\nlocation: {timezone: asia/shanghai}\nrooms: {den: {devices: {light: {}}}}"
    (tmp_path / "home.yaml").write_text(home)
    steps = '  - at: Sat 22:00\n    expect: {json: {time: "2027-03-20T22:00:00+08:00"}}\n'
    velahome_scenario(scenario_file(tmp_path, steps, "home: home.yaml\nstart: 2027-03-13T22:00\n"))
    with pytest.raises(InputError, match=r"home\.yaml:2: this home is in Asia/Shanghai"):
        loader.load(scenario_file(tmp_path, steps, f"home: home.yaml\n{NEW_YORK}"))


@pytest.mark.parametrize("time", ["2027-03-13 21:00", "2029-01-01 00:00"])
def test_a_time_that_cannot_be_reached_fails_its_step(velahome, tmp_path, time):
    scenario = loader.load(scenario_file(tmp_path, f"  - at: {time}\n", NEW_YORK))
    (result,) = runner.play(scenario, velahome)
    assert "only ahead, and by at most 366 days" in result.failures[0].what


@pytest.mark.parametrize(
    ("head", "step", "cause", "remedy"),
    [
        ("", "at: 07:00", ":3: `at` needs a clock", "start: 2027"),
        (NEW_YORK, "at: 24:00", ":5: '24:00' is not a time: hour", "Monday 07:00"),
        (NEW_YORK, "at: Mondy 07:00", "'mondy' is no day of the week", "Monday 07:00"),
        (NEW_YORK, "at: 7", ":5: at: 7 is not of type", "Monday 07:00"),
        (NEW_YORK, "{at: '07:00', send: help}", ":5: a step cannot have both", "two steps"),
        ("start: 07:00\n", "send: help", ":2: `start` has no date", "2027-03-13 22:00"),
        ("start: 2027-02-30 07:00\n", "send: help", ":2: '2027-02-30 07:00' is not", "start:"),
        ("start: 1999-01-01 07:00\n", "send: help", "from 2020 to 2099", "start:"),
        ("timezone: ../Mars\n", "send: help", ":2: there is no time zone", "IANA"),
        ("", "{wait: 5, expect: {only: []}}", ":3: this step has nothing to wait", "calls, state"),
        ("", "{wait: 5s, send: help}", ":3: wait: '5s' is not of type", "in seconds"),
        ("", "expect: {only: []}", ":3: ", "`send`, `at` or `wait`"),
    ],
)
def test_a_mistake_is_named_with_its_line(tmp_path, head, step, cause, remedy):
    with pytest.raises(InputError) as raised:
        loader.load(scenario_file(tmp_path, f"  - {step}\n", head))
    assert cause in raised.value.cause and remedy in raised.value.remedy
