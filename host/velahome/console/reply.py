"""What the guest printed for one command."""

from dataclasses import dataclass, field

from velahome.records import Refusal
from velahome.values import Json

_UNKNOWN_COMMAND = "Unknown command: "  # upstream's words, which come with no code
_REFUSALS = ("Error: ", _UNKNOWN_COMMAND, "Invalid URL: ")


@dataclass
class Reply:
    """What the guest printed for one console line."""

    command: str  # the line that was sent
    # The lines that are JSON objects, including notices.
    json: list[Json] = field(default_factory=list)
    text: list[str] = field(default_factory=list)  # all other lines
    # The model's final text after `ask`, which does not prove what happened.
    answer: str | None = None
    line: int = 0  # the command's line number in the console log

    @property
    def results(self) -> list[Json]:
        """The JSON objects, without the notices."""
        return [item for item in self.json if next(iter(item), None) != "event"]

    @property
    def stayed_offline(self) -> bool:
        """Whether `say` used the offline language, and did not ask a model."""
        return {"stage": "route", "to": "offline"} in self.json

    @property
    def warnings(self) -> list[str]:
        """The firmware's warnings about a failed save, or about a save that it replaced."""
        told = (item.get(key) for item in self.results for key in ("warning", "replaced"))
        noticed = (item.get("error") for item in self.json if item.get("event") == "storage")
        return list(dict.fromkeys(str(text) for text in (*told, *noticed) if text))

    @property
    def refusal(self) -> str | None:
        """Why the firmware refused the command, or None if it did not."""
        for item in self.results:
            if item.get("ok") is False:
                return str(item.get("error", "refused"))
        if self.answer is None:
            return next((line for line in self.text if line.startswith(_REFUSALS)), None)
        return None

    @property
    def is_unknown_command(self) -> bool:
        """Whether the firmware lacks the command."""
        return str(self.refusal).startswith(_UNKNOWN_COMMAND)

    @property
    def error(self) -> Refusal | None:
        """The first refusal that was printed as JSON, with its code."""
        refused = (item for item in self.results if item.get("ok") is False)
        return next(map(Refusal.from_json, refused), None)

    def as_json(self) -> Json:
        """Returns the object that `velahome exec --json` prints."""
        return {"command": self.command, "json": self.json, "text": self.text}
