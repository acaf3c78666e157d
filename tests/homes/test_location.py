"""`location` in a home file, and the clock that a host sets."""

from datetime import datetime, timedelta, timezone

import pytest

from velahome import Session, homes
from velahome.errors import InputError
from velahome.targets import TargetOptions, choose


def write_home(folder, location):
    path = folder / "home.yaml"
    path.write_text(f"version: 1\nlocation: {location}\nrooms: {{hall: {{devices: {{light: }}}}}}")
    return path


def test_host_sets_the_clock_of_a_home_in_another_zone(tmp_path):
    home = write_home(tmp_path, "{timezone: asia/shanghai, latitude: 31.23, longitude: 121.47}")
    with Session(choose(TargetOptions("native", home=home))) as session:
        assert session.send("clock").results == [{"ok": True, "set": False}]
        assert session.set_clock()
        shown = datetime.fromisoformat(session.send("clock").results[0]["time"])
        assert "next_time" in session.send("timer at sunset hall.light power=on").results[0]
    assert shown.utcoffset() == timedelta(hours=8)
    assert abs(datetime.now(timezone.utc) - shown) < timedelta(minutes=5)


@pytest.mark.parametrize(
    ("location", "message"),
    [
        ("{timezone: Mars/Olympus}", "no time zone 'Mars/Olympus'"),
        ("{timezone: Berlin}", "Did you mean 'Europe/Berlin'"),
        ("{timezone: Asia/Shangai}", "Did you mean 'Asia/Shanghai'"),
        ("{timezone: Asia/Beijing}", r"Beijing'\W+Give its IANA name"),
        ("{timezone: GMT+8}", r"8'\W+Give its IANA name"),
        ("{timezone: UTC, latitude: 40}", "longitude"),
        ("{timezone: UTC, latitude: 91, longitude: 0}", "90"),
    ],
)
def test_wrong_location_is_explained(tmp_path, location, message):
    with pytest.raises(InputError, match=message):
        homes.lines(homes.load(write_home(tmp_path, location)))
