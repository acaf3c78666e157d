"""The limit on requests to a model is one for each day."""

from datetime import date

import pytest

from velahome.bridge.quota import DailyQuota
from velahome.bridge.wire import ApiError


def test_the_limit_starts_again_on_the_next_day():
    quota = DailyQuota(500)
    for day in (date(2027, 3, 13), date(2027, 3, 14)):
        for _ in range(500):
            quota.spend(day)
        with pytest.raises(ApiError) as refused:
            quota.spend(day)
        assert "500 requests to the model for today" in str(refused.value.body)
