"""Zigbee2MQTT: its convention for reports and commands, and the import of its device list."""

from velahome.devices.mqtt.zigbee.binding import SCHEMA, dialect_of, is_zigbee
from velahome.devices.mqtt.zigbee.climate import Climate
from velahome.devices.mqtt.zigbee.convention import Zigbee

__all__ = ["SCHEMA", "Climate", "Zigbee", "dialect_of", "is_zigbee"]
