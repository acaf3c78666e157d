"""The controls of a device. Each field's role chooses its widget."""

from dataclasses import dataclass, replace
from typing import Any, Literal

from velahome.records import Device, Field
from velahome.values import Json

Widget = Literal["toggle", "play", "skip", "swatches", "choices", "slider", "number"]

_MOST_SLIDER_STEPS = 10_000
_KELVIN_STEP = 100


@dataclass(frozen=True)
class Control:
    field: Field
    now: Any  # the field's value
    choices: list[str]  # those that can be set; a device may report others

    @property
    def widget(self) -> Widget:
        role, scale = self.field.role, self.field.range
        if scale is not None:
            if role == "track" and self.field.delta:
                return "skip"
            return (
                "slider" if scale.max - scale.min <= scale.step * _MOST_SLIDER_STEPS else "number"
            )
        if role in ("power", "mute"):
            return "toggle"
        if role == "playback":
            return "play"
        return "swatches" if role == "color" else "choices"

    @property
    def argument(self) -> str:
        """The argument of the tool that this control sends."""
        return self.field.delta if self.widget == "skip" else self.field.id

    @property
    def settable_field(self) -> Field:
        """The field with only the choices that can be set."""
        names = {
            language: tuple(self.field.choice_name(choice, language) for choice in self.choices)
            for language in self.field.choice_names
        }
        return replace(self.field, choices=tuple(self.choices), choice_names=names)

    @property
    def slider_step(self) -> float:
        """The device's own step. Single kelvins are too fine for the arrow keys."""
        assert self.field.range is not None
        step = self.field.range.step
        is_kelvin = self.field.role == "color_temp" and step == 1
        is_on_grid = (self.now - self.field.range.min) % _KELVIN_STEP == 0
        return _KELVIN_STEP if is_kelvin and is_on_grid else step


@dataclass(frozen=True)
class Panel:
    tool: str
    address: Json  # the arguments that choose the device
    controls: list[Control]


def panel(device: Device, values: Json, tool: Json) -> Panel:
    """`values` are the fields that the device has reported, and `tool` is as `tools` gives it."""
    properties = tool["input_schema"]["properties"]
    address = {"room": device.room} | ({"device": device.id} if "device" in properties else {})
    controls = []
    for name, value in values.items():
        field = device.fields[name]
        if not field.read_only and name in properties:
            offered = properties[name].get("enum", field.choices)
            choices = [choice for choice in field.choices if choice in offered]
            controls.append(Control(field, value, choices))
    return Panel(tool["name"], address, controls)
