"""128 each of scenes, timers and rules, of 64 steps each, run and are saved on each target."""

import shutil

import pytest

from port_checks import do
from velahome.session import Session
from velahome.targets import TargetOptions, choose


def steps(room, brightness):
    return "; ".join([*["all.ac mode=dry"] * 63, f"{room}.light brightness={brightness}"])


def boot(target_name, folder):
    return Session(choose(TargetOptions(target_name, storage=folder)))


def kept(session):
    items = session.send("automations").results[-1]["automations"]
    return {item["id"]: item["steps"] for item in items}


@pytest.fixture(scope="module")
def full(tmp_path_factory):
    """A folder with a save of full tables, and the steps of each item."""
    folder = tmp_path_factory.mktemp("full")
    with boot("native", folder) as session:
        for n in range(1, 129):
            do(session, f"scene name{n} {steps('kitchen', n % 100)}")
            do(session, f"timer {129 - n}h {steps('bedroom', n % 100)}")
            do(session, f"rule kitchen.illuminance_lux>{9999 - n} {steps('living_room', n % 100)}")
        return folder, kept(session)


def test_the_last_of_each_runs_and_all_are_saved_again(target_name, full, tmp_path):
    original, items = full
    folder = shutil.copytree(original, tmp_path / "copy")
    assert len(items) == 384
    with boot(target_name, folder) as session:
        refusal = session.send(f"scene extra {steps('kitchen', 1)}").results[-1]
        assert refusal["code"] == "table_full"
        do(session, "scene name128")
        do(session, "clock_advance 1h")
        do(session, "sim_set kitchen illuminance_lux=9872")
        states = session.send("home_state").results[-1]["states"]
        assert [state["light"]["brightness"] for state in states] == [28, 28, 28]
        do(session, f"timer 1d {steps('bedroom', 1)}")
    with boot("native", folder) as session:
        unfired = {id_: text for id_, text in items.items() if id_ != "t128"}
        assert kept(session) == {**unfired, "t129": steps("bedroom", 1)}
