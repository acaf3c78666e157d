"""A lock's `state` says UNLOCK for all that is not locked, even for "undefined" (255)."""

from velahome.devices.mqtt.zigbee.convention import Found, Zigbee
from velahome.devices.mqtt.zigbee.spelling import with_endpoint
from velahome.values import Json

DETAIL = "lock_state"  # a report has no value for it while the state is undefined


class Lock(Zigbee):
    _has_given_detail = False

    def _read(self, report: Json) -> Found:
        found = super()._read(report)
        key = with_endpoint(DETAIL, self._options)
        has_detail = self._has_given_detail or self._options.get(DETAIL)
        if key in report:
            self._has_given_detail = True
            if report[key] not in ("locked", "unlocked"):
                found["state"] = None
        elif found.get("state") == "unlocked" and has_detail:
            found["state"] = None
        return found
