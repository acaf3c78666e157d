import re

import pytest

import cbuild
import house as rig


@pytest.fixture(scope="module")
def running_house():
    with rig.started() as house:
        yield house


@pytest.fixture
def default_house(running_house):
    """The default home, just booted, with no storage attached and empty slots."""
    for line in ("!slot 0", "!slot 1", "!disk ok", "!boot"):
        running_house.lines(line)
    return running_house


@pytest.fixture
def house(default_house):
    """A home with every kind of device."""
    default_house.define(rig.EVERY_KIND)
    return default_house


@pytest.fixture(scope="session")
def table_with_a_newcomer(tmp_path_factory):
    """A copy of home/origins.c whose table ends with the origin "newcomer", which has no flags."""
    source = (cbuild.FIRMWARE / "home" / "origins.c").read_text("utf-8")
    table = r"(\[VH_FROM_CHANNEL\] =.*?\n)\};"
    changed, count = re.subn(table, r'\1    {.name = "newcomer"},\n};', source, flags=re.S)
    assert count == 1
    copy = tmp_path_factory.mktemp("newcomer") / "origins.c"
    copy.write_text(changed, "utf-8")
    return copy
