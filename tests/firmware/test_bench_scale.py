"""`bench scale` measures real work. Its times are not judged here."""

import re

from velahome.bench import scale


def test_each_way_to_ask_is_timed_in_a_full_home_that_is_idle_in_between(monkeypatch):
    monkeypatch.setattr(scale, "ROUNDS", 1)
    assert sum(line.startswith("home_define device") for line in scale.large_home()) == 512
    *ratios, idle_tick, calls = scale.measure()
    assert len(ratios) == 9 and all(re.search(r"[\d.]+ over [\d.]+ µs", r.name) for r in ratios)
    assert idle_tick.value > 0 and calls.value == 0
