"""The limit on requests to a live model, which starts again each day."""

from datetime import date

from velahome.bridge.wire import ApiError


class DailyQuota:
    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._day = date.min
        self._used = 0

    def spend(self, today: date) -> None:
        """Counts one request, or raises an ApiError."""
        if today != self._day:
            self._day, self._used = today, 0
        if self._used >= self._limit:
            cause = f"velahome has used its {self._limit} requests to the model for today"
            raise ApiError(403, "request_limit", f"{cause}; wait, or raise --max-requests")
        self._used += 1
