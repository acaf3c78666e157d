"""What is compared: the offline language, or a model with its skills."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from velahome.bridge import ModelOptions
from velahome.bridge.endpoint import resolve
from velahome.skills import Skill
from velahome.values import one_line

Mode = Literal["offline", "say", "ask"]


@dataclass(frozen=True)
class Candidate:
    """A mode, a model and skills to evaluate. Its name must be unique: it names its files."""

    mode: Mode  # one of "offline", "say" and "ask"
    model: ModelOptions = field(default_factory=ModelOptions)
    skills: tuple[Skill, ...] = ()
    label: str = ""  # a name to use instead of the generated one
    task_ids: frozenset[str] | None = None  # the only tasks to run, or None for all
    recording: Path | None = None  # the results of the live run that `model.replay` comes from

    @property
    def is_live(self) -> bool:
        """Whether it asks a live model."""
        return self.mode != "offline" and self.model.replay is None

    @property
    def name(self) -> str:
        """Its name in the report."""
        if self.label or self.mode == "offline":
            name = self.label or "offline"
        else:
            name = usual_name(self.mode, model_name(self.model), self.skills)
        return one_line(name)

    @property
    def file_stem(self) -> str:
        """The name of its files, without the extension."""
        stem = re.sub(r"[^\w.-]+", "-", self.name.lower()).strip(".-")[:80] or "candidate"
        return stem + ("-replayed" if self.model.replay else "")


OFFLINE = Candidate("offline")  # the candidate that uses only the offline language


def model_name(model: ModelOptions) -> str:
    return model.replay.stem if model.replay else resolve(model).source.model.rpartition("/")[2]


def usual_name(mode: Mode, model: str, skills: tuple[Skill, ...]) -> str:
    """Such as "say + granite + night-mode"."""
    return " + ".join([*(["say"] if mode == "say" else []), model, *(s.name for s in skills)])
