"""A media player entity."""

from velahome.devices.backend import Reported, State
from velahome.devices.homeassistant.entity import Call, Entity
from velahome.devices.homeassistant.shape import Shape

# Features.
_PAUSE, _VOLUME, _MUTE, _PREVIOUS, _NEXT = 1, 4, 8, 16, 32
_TURN_ON, _TURN_OFF, _STOP, _PLAY = 128, 256, 4096, 16384

_MOST_SKIPS = 20  # each is a call of its own
_OFF = ("off", "standby")
_PLAYBACK = {
    "playing": "playing",
    "buffering": "playing",
    "paused": "paused",
    "idle": "paused",
    "on": "paused",
}


def shape(entity: Entity) -> Shape:
    """Every player has `playback`, which can at least be read."""
    features = {
        "power": _TURN_ON | _TURN_OFF,
        "volume": _VOLUME,
        "muted": _MUTE,
        "track": _PREVIOUS | _NEXT,
    }
    lacks = [name for name, feature in features.items() if not entity.supports(feature)]
    return Shape("media", lacks=lacks)


def read(entity: Entity) -> Reported:
    volume, muted = entity.number("volume_level"), entity.attributes.get("is_volume_muted")
    return {
        "power": "off" if entity.state in _OFF else "on" if entity.state in _PLAYBACK else None,
        "playback": "paused" if entity.state in _OFF else _PLAYBACK.get(entity.state),
        "volume": None if volume is None else round(volume * 100),
        "muted": None if muted is None else "yes" if muted else "no",
        "track": entity.number("media_track"),
    }


def write(entity: Entity, fields: State) -> list[Call]:
    if fields.get("power") == "off":
        return [("turn_off", {})]
    calls: list[Call] = []
    is_wanted_on = "power" in fields or fields.get("playback") == "playing"
    if is_wanted_on and entity.state not in _PLAYBACK:
        calls += [("turn_on", {})] if "power" in fields or entity.supports(_TURN_ON) else []
    if "volume" in fields:
        calls.append(("volume_set", {"volume_level": float(fields["volume"]) / 100}))
    if "muted" in fields:
        calls.append(("volume_mute", {"is_volume_muted": fields["muted"] == "yes"}))
    if "track" in fields:
        calls += _skips(entity, int(fields["track"]))
    if "playback" in fields:
        calls.append((_playback_service(entity, fields["playback"]), {}))
    return calls


def _playback_service(entity: Entity, playback: object) -> str:
    if not entity.supports(_PLAY | _PAUSE | _STOP):
        raise entity.cannot("cannot be started or paused")
    if playback == "playing":
        return "media_play"
    return "media_pause" if entity.supports(_PAUSE) else "media_stop"


def _skips(entity: Entity, track: int) -> list[Call]:
    if (current := entity.number("media_track")) is None:
        raise entity.cannot("does not say which track it plays")
    distance = track - int(current)
    if abs(distance) > _MOST_SKIPS:
        raise entity.cannot(f"skips at most {_MOST_SKIPS} tracks at a time")
    return [("media_next_track" if distance > 0 else "media_previous_track", {})] * abs(distance)
