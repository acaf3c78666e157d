"""The fields of declared kinds: how each is declared, read from an entity, and written to it."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from velahome.devices.backend import Value
from velahome.devices.homeassistant.entity import Call, Entity, number, to_celsius
from velahome.devices.homeassistant.shape import tidy
from velahome.values import Json
