"""Imports a home from the retained messages of Home Assistant's MQTT discovery."""
