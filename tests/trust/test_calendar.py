"""The wall clock, timers at a time of day, and the sun."""

import random
from datetime import datetime, timedelta, timezone
from zoneinfo import ZoneInfo

import pytest

from house import EVERY_KIND, proposed
from velahome.homes.location import posix_rule

LIGHT = "kitchen.light power=on"
NEW_YORK = ("America/New_York", 40.7, -74.0)
TROMSO = ("Europe/Oslo", 69.65, 18.96)


def move(house, zone, latitude="", longitude=""):
    house.define(f"location home;;;{posix_rule(zone)};{latitude};{longitude}{EVERY_KIND}")


def events(house, kind="timer"):
    return [event["id"] for event in house.events if event["event"] == kind]


def fired_by(house, line):
    """The timers that fire during a line, or in the second after it."""
    house.do(line)
    during = events(house)
    house.idle(1)
    return during + events(house)


def firing_times(house, duration):
    _, entries = house.audited(f"clock_advance {duration}")
    return [entry["time"] for entry in entries if entry["origin"] == "timer"]


@pytest.fixture
def home(default_house):
    """A home in New York, with storage, whose clock is not set."""
    default_house.boot(storage=True)
    move(default_house, *NEW_YORK)
    return default_house


def test_clock_is_set_in_local_time_or_with_an_offset(home):
    assert home.do("clock") == {"ok": True, "set": False}
    assert home.do("clock_set 2027-03-13T22:00:00")["time"] == "2027-03-13T22:00:00-05:00"
    assert home.do("clock_advance 5h", "clock")["time"] == "2027-03-14T04:00:00-04:00"
    assert home.do("clock_set 2027-07-01T12:00:00Z")["time"] == "2027-07-01T08:00:00-04:00"
    assert home.do("clock_set 2027-07-01t12:00+08:00")["time"] == "2027-07-01T00:00:00-04:00"


def test_home_with_no_location_keeps_the_offset_that_it_was_given(house):
    house.do("clock_set 2027-07-01T06:00:00+08:00")
    assert house.do(f"timer at 7:00 {LIGHT}")["next_time"] == "2027-07-01T07:00:00+08:00"
    assert "latitude" in house.refused(f"timer at sunset {LIGHT}")["detail"]


@pytest.mark.parametrize(
    "time",
    ["", "1970-01-01T00:00:00", "2100-01-02T00:00:00", "2027-02-29T10:00", "2027-01-01T24:00"],
)
def test_absurd_time_is_refused(home, time):
    assert home.refused(f"clock_set {time}")["code"] == "invalid_time"
    assert not home.do("clock")["set"]


@pytest.mark.parametrize("when", ["7", "25:00", "07:0", "noon", "sunset +13h", "sunrise30m"])
def test_invalid_schedule_is_refused(home, when):
    assert home.refused(f"timer at {when} {LIGHT}")["code"] == "invalid_time"


@pytest.mark.parametrize(
    "name",
    [
        *("America/New_York", "America/Nuuk", "America/Santiago", "Asia/Kathmandu"),
        *("Asia/Shanghai", "Australia/Lord_Howe", "Europe/Dublin", "Pacific/Chatham"),
    ],
)
def test_local_time_agrees_with_zoneinfo(home, name):
    move(home, name)
    chance, start = random.Random(1), datetime(2028, 1, 1, tzinfo=timezone.utc)
    for day in [*range(60, 120), *range(240, 315), *chance.sample(range(25_000), 20)]:
        moment = start + timedelta(days=day, seconds=chance.randrange(86400))
        expected = moment.astimezone(ZoneInfo(name)).isoformat()
        assert home.do(f"clock_set {moment.isoformat()}")["time"] == expected


@pytest.mark.parametrize(
    ("days", "dates"),
    [("", [2]), ("weekdays", [4, 5, 6, 7, 8]), ("weekends", [2, 3]), ("Mon,thu", [4, 7])],
)
def test_timer_fires_on_its_days(home, days, dates):
    home.do("clock_set 2027-01-01T12:00:00", f"timer at 07:00 {days} {LIGHT}")
    assert firing_times(home, "7d") == [f"2027-01-{date:02}T07:00:00-05:00" for date in dates]


def test_time_that_the_clocks_skip_fires_an_hour_later(home):
    home.do("clock_set 2027-03-13T22:00:00", f"timer at 02:30 daily {LIGHT}")
    assert firing_times(home, "2d") == ["2027-03-14T03:30:00-04:00", "2027-03-15T02:30:00-04:00"]


def test_time_that_comes_twice_fires_the_first_time(home):
    home.do("clock_set 2027-11-06T22:00:00", f"timer at 01:30 daily {LIGHT}")
    assert firing_times(home, "2d") == ["2027-11-07T01:30:00-04:00", "2027-11-08T01:30:00-05:00"]


@pytest.mark.parametrize(
    ("place", "date", "sunrise", "sunset"),
    [
        (NEW_YORK, "2027-06-21", "05:25", "20:31"),
        (NEW_YORK, "2027-12-21", "07:16", "16:32"),
        (("Europe/London", 51.507, -0.128), "2027-06-21", "04:43", "21:21"),
        (("Asia/Shanghai", 39.904, 116.407), "2027-06-21", "04:46", "19:46"),
        (("Australia/Sydney", -33.868, 151.209), "2027-12-21", "05:41", "20:05"),
    ],
)
def test_sun_agrees_with_the_almanac(home, place, date, sunrise, sunset):
    move(home, *place)
    home.do(f"clock_set {date}T00:00:00")
    cases = [("sunrise", sunrise, 0), ("sunset +30m", sunset, 30), ("sunrise-1h", sunrise, -60)]
    for when, time, minutes in cases:
        planned = datetime.fromisoformat(home.do(f"timer at {when} {LIGHT}")["next_time"][:19])
        expected = datetime.fromisoformat(f"{date}T{time}") + timedelta(minutes=minutes)
        assert abs(planned - expected) <= timedelta(seconds=75), when


def test_polar_night_and_day_have_no_turns(home):
    move(home, *TROMSO)
    home.do("clock_set 2026-12-10T00:00:00")
    assert home.do(f"timer at sunrise {LIGHT}")["next_time"].startswith("2027-01-15")
    home.do("cancel t1", "clock_set 2027-06-01T00:00:00")
    assert home.do(f"timer at sunset {LIGHT}")["next_time"][:10] in ("2027-07-26", "2027-07-27")


def test_timer_waits_while_the_clock_is_unset(home):
    assert "clock is not set" in home.do(f"timer at 07:00 daily {LIGHT}")["waiting"]
    assert home.do("clock_advance 2d")["fired"] == 0
    assert fired_by(home, "clock_set 2027-01-01T07:30:00") == []
    (timer,) = home.listed("timers")
    assert (timer["at"], timer["next_time"]) == ("07:00 daily", "2027-01-02T07:00:00-05:00")


def test_clock_that_jumps_ahead_catches_up_for_an_hour(home):
    home.do("clock_set 2027-01-01T06:00:00")
    home.do(*(f"timer at {when} {LIGHT}" for when in ("07:00 daily", "06:10 daily", "06:20")))
    _, entries = home.audited("clock_set 2027-01-09T07:45:00")
    assert [entry["via"] for entry in entries if entry.get("device")] == ["t1"]
    skipped = [entry["via"] for entry in entries if entry["tool"] == "timer skipped"]
    assert sorted(skipped) == ["t1", "t2", "t3"]
    assert [timer["next_time"][:10] for timer in home.listed("timers")] == ["2027-01-10"] * 2


def test_clock_that_jumps_back_fires_no_turn_twice(home):
    home.do("clock_set 2027-01-01T06:59:00", f"timer at 07:00 daily {LIGHT}", f"timer 3h {LIGHT}")
    assert len(firing_times(home, "2m")) == 1
    home.do("clock_set 2027-01-01T06:00:00")
    assert firing_times(home, "2h") == []
    assert home.listed("timers")[1]["in_s"] == 58 * 60


def test_clock_that_was_years_ahead_does_not_silence_a_timer(home):
    home.do("clock_set 2031-01-01T06:59:00", f"timer at 07:00 daily {LIGHT}", "clock_advance 2m")
    home.do("clock_set 2027-01-01T06:00:00")
    assert firing_times(home, "2h") == ["2027-01-01T07:00:00-05:00"]


def test_power_cut_counts_for_countdowns_and_skips_repeats(home):
    home.do("clock_set 2027-01-01T06:00:00")
    home.do(f"timer 10m {LIGHT}", f"timer 5h {LIGHT}", f"timer every 50m {LIGHT}")
    home.boot(storage=True)
    assert fired_by(home, "clock_set 2027-01-01T09:00:00") == ["t1"]
    assert [timer["next_time"][11:16] for timer in home.listed("timers")] == ["11:00", "09:20"]


def test_year_with_power_cuts_fires_each_turn_once(home):
    chance, zone = random.Random(14), ZoneInfo(NEW_YORK[0])
    now = datetime(2027, 1, 1, tzinfo=zone).astimezone(timezone.utc)
    end, times = now + timedelta(days=365), []
    home.do(f"clock_set {now.isoformat()}")
    home.do(*(f"timer at {time} daily {LIGHT}" for time in ("01:30", "02:30", "19:00")))
    while now < end:
        running = min(timedelta(minutes=chance.randrange(1, 10_000)), end - now)
        times += firing_times(home, int(running.total_seconds()))
        home.boot(storage=True)
        now += running + timedelta(minutes=chance.randrange(60))
        home.do(f"clock_set {now.isoformat()}")
        times += [entry["time"] for entry in home.objects("audit")[:-1] if "via" in entry]
    days = [time[:10] for time in times]
    assert (len(set(days)), {days.count(day) for day in days}) == (365, {3})


def test_one_advance_gets_through_a_year(home):
    home.do("clock_set 2027-01-01T00:00:00", f"timer at sunset daily {LIGHT}")
    assert home.do("clock_advance 365d")["fired"] == 365
    home.boot(storage=True)
    assert home.listed("timers")[0]["next_time"].startswith("2028-01-01")


def test_repeating_timer_makes_up_for_a_few_seconds_only(house):
    house.do(f"timer every 1s {LIGHT}")
    assert len(house.idle(5)) == 5  # the firmware gets no turn until the time is over
    assert len(house.idle(60)) == 1


def test_model_sets_timers_but_not_the_clock(home):
    home.do("clock_set 2027-01-01T06:00:00", "policy deny origin=model kind=fan")
    assert home.do(proposed(f"timer at 07:00 weekdays {LIGHT}"))["by"] == "model"
    assert home.refused(proposed("timer at 07:00 kitchen.fan power=on"))["code"] == "denied"
    assert home.refused(proposed("clock_set 2027-01-01T07:00:00"))["code"] == "unknown_command"


@pytest.mark.parametrize(
    ("year", "is_believed"), [(1970, False), (2019, False), (2027, True), (2036, False)]
)
def test_boards_own_clock_is_used_if_it_can_be_believed(home, year, is_believed):
    home.lines(f"!board {int(datetime(year, 2, 7, tzinfo=timezone.utc).timestamp())}")
    assert home.do("clock")["set"] is is_believed


def test_board_is_believed_in_2036_if_its_save_leads_there(home):
    home.do("clock_set 2036-02-01T00:00:00", f"timer at 07:00 daily {LIGHT}")
    home.boot(storage=True)
    home.lines(f"!board {int(datetime(2036, 2, 7, tzinfo=timezone.utc).timestamp())}")
    assert home.do("clock")["time"] == "2036-02-06T19:00:00-05:00"
