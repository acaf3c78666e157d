"""What verification derives from a folder of evidence. Every text in it is untrusted."""

from dataclasses import dataclass, field
from enum import Enum
from pathlib import Path
from typing import Literal

from velahome.bridge import Exchange, Source
from velahome.records import Description, Layout
from velahome.scenario.loader import Scenario
from velahome.scenario.runner import StepResult
from velahome.skills import Skill


@dataclass(frozen=True)
class Finding:
    file: Path
    line: int
    message: str
    level: Literal["error", "warning"] = "error"
    # A step that failed its check and a run that stopped are no fault of the evidence.
    kind: Literal["evidence", "check", "stop"] = "evidence"

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.level}: {self.message}"


@dataclass(frozen=True)
class Facts:
    """What a bundle says ran."""

    target: str
    description: str
    stand_in: bool
    port: str  # as the firmware named it in the transcript
    firmware_sha256: str | None
    commits: dict[str, str | None]  # of the openvela workspace, by path
    source: Source | None
    started: str  # ISO 8601, UTC
    velahome: str  # its version
    real_devices: tuple[str, ...] = ()  # as "room.device"
    audited: bool = True  # False for a program that has none of our commands


@dataclass(frozen=True)
class CheckedStep:
    result: StepResult
    exchanges: list[Exchange]
    seconds: float
    number: int = 0  # in its scenario, from 1; with 0, its place in the list of steps counts


@dataclass(frozen=True)
class EarlyStop:
    """Why a run did not reach the end of its scenario."""

    reason: str  # as in the end event
    cause: str
    step: int | None  # the number of the step that did not end, if one had begun
    skipped: int  # how many steps never began


@dataclass
class CheckedBundle:
    path: Path
    findings: list[Finding] = field(default_factory=list)
    facts: Facts | None = None  # None, as is the scenario, if the bundle is too damaged to tell
    scenario: Scenario | None = None
    step_count: int = 0  # derived again from the transcript, whether they held or not
    steps: list[CheckedStep] = field(default_factory=list)  # only as many as were asked to be kept
    failed_count: int = 0  # of all its steps
    refusal_count: int = 0  # the steps that passed with a request that was not carried out
    stop: EarlyStop | None = None
    is_earlier: bool = False  # a later run of its scenario was begun, and not completed
    version: int | None = None  # of its format
    signer: str | None = None  # the id of the key whose signature holds
    trusted: bool = False  # whether that is the key that the user gave
    description: Description | None = None  # None, as is the layout, for release 0.1.0's firmware
    layout: Layout | None = None  # of the home as it was before the first step
    skills: tuple[Skill, ...] = ()  # what the console shows the built-in agent being given

    @property
    def passed(self) -> bool:
        return not any(finding.level == "error" for finding in self.findings)

    @property
    def never_ran(self) -> bool:
        """Whether the run stopped in a scenario before this one."""
        return self.stop is not None and self.stop.reason == "skipped"

    @property
    def intact(self) -> bool:
        """Whether it is a true record of its run, whether that run passed or not."""
        return _are_intact(self.findings)


class Signature(Enum):
    """What the signatures of a folder come to, from the weakest to the strongest."""

    BROKEN = "not valid"
    NONE = "unsigned"
    PARTIAL = "partly signed"
    UNCHECKED = "not checked"
    UNKNOWN_KEY = "signed, but by whom is unknown"
    ONE_BUNDLE = "your key, on one bundle only"
    BUNDLES_ONLY = "bundles signed with your key"
    YOUR_KEY = "signed with your key"


@dataclass
class Verification:
    folder: Path
    bundles: list[CheckedBundle] = field(default_factory=list)
    unbound: list[Path] = field(default_factory=list)  # plain logs that no bundle vouches for
    findings: list[Finding] = field(default_factory=list)  # those that are of no one bundle
    signature: Signature = Signature.NONE
    notes: list[str] = field(default_factory=list)  # what was not checked, and the like
    unmet: list[Finding] = field(default_factory=list)  # of --scenario, --require and --rerun

    @property
    def all_findings(self) -> list[Finding]:
        of_bundles = (each for bundle in self.bundles for each in bundle.findings)
        return [*of_bundles, *self.findings, *self.unmet]

    @property
    def passed(self) -> bool:
        return not any(finding.level == "error" for finding in self.all_findings)

    @property
    def intact(self) -> bool:
        """Evidence that does not meet a judge's requirement can still be a true record."""
        return _are_intact(self.findings) and all(bundle.intact for bundle in self.bundles)


def _are_intact(findings: list[Finding]) -> bool:
    return not any(each.level == "error" and each.kind == "evidence" for each in findings)
