"""statement.json: an in-toto statement, with the test-result predicate, that binds a bundle."""

import json
from collections.abc import Iterator
from pathlib import Path

from jsonschema.exceptions import best_match

from velahome import documents
from velahome.bridge import wire
from velahome.bridge.messages import mapping
from velahome.evidence.format import files, layout
from velahome.evidence.format.files import BadEvidence
from velahome.programs import NO_AUDIT
from velahome.values import Json

MAX_BYTES = 64 << 10
FIRMWARE = "firmware"  # the one subject that is no file of the bundle


def render(start: Json, target: Json | None, end: Json | None, digests: dict[str, str]) -> str:
    """It says nothing that the events do not. Without `end`, the run is still going."""
    scenario = start["scenario"]
    home = scenario.get("home_sha256")
    totals: Json = {"complete": False, "steps": 0, "failed": 0}
    totals = {key: end[key] for key in totals} if end else totals
    if end and "stopped" in end:
        totals["stopped"] = end["stopped"]["reason"]
    passed = totals["complete"] and not totals["failed"]
    subjects = [_resource(name, sha256=digest) for name, digest in digests.items()]
    if start["version"] > layout.FIRST_VERSION and target and target["firmware_sha256"]:
        subjects.append(_resource(FIRMWARE, sha256=target["firmware_sha256"]))
    statement = {
        "_type": "https://in-toto.io/Statement/v1",
        "subject": subjects,
        "predicateType": "https://in-toto.io/attestation/test-result/v0.1",
        "predicate": {
            "result": "PASSED" if passed else "FAILED",
            "configuration": [
                _resource(layout.SCENARIO, sha256=scenario["sha256"]),
                *([_resource(layout.HOME, sha256=home)] if home else ()),
                *(_software(target) if target else ()),
            ],
            "passedTests" if passed else "failedTests": [scenario["name"]],
            "velahome": {
                "version": start["version"],
                "release": start["release"],
                "started": start["started"],
                **totals,
                "target": target,
                "model": start["model"],
                **({"audited": False, "caveat": NO_AUDIT} if "audited" in scenario else {}),
            },
        },
    }
    return json.dumps(statement, indent=2) + "\n"


def _software(target: Json) -> Iterator[Json]:
    if target["firmware_sha256"]:
        yield _resource(FIRMWARE, sha256=target["firmware_sha256"])
    for driver in target.get("drivers", ()):
        yield _resource(driver["name"], sha256=driver["sha256"])
    for path, commit in target["commits"].items():
        if commit:
            yield _resource(path, gitCommit=commit)


def _resource(name: str, **digest: str) -> Json:
    return {"name": name, "digest": digest}


def load(path: Path) -> Json:
    """Raises BadEvidence unless it has this format, and its run recorded its end."""
    text = files.text(path, MAX_BYTES)
    try:
        statement = wire.parse(text)
    except ValueError as error:
        raise BadEvidence(path, getattr(error, "lineno", 1), f"not valid JSON: {error}") from None
    own = mapping(mapping(mapping(statement).get("predicate")).get("velahome"))
    layout.check_version(own.get("version"), path)
    if problem := best_match(documents.validator("statement").iter_errors(statement)):
        keys = [key for key in problem.absolute_path if isinstance(key, str)]
        raise BadEvidence(
            path, _line(text, keys), f"not a valid statement: {problem.message[:200]}"
        )
    if not own["complete"] and "stopped" not in own:
        cause = "the bundle is incomplete: its run did not come to an end"
        raise BadEvidence(path, _line(text, ["complete"]), f"{cause}; run it again, or delete it")
    return dict(statement)


def stopped_after(statement: Json) -> int | None:
    """How many steps had ended when the run stopped; None if it did not stop early."""
    own = statement["predicate"]["velahome"]
    return None if own["complete"] else int(own["steps"])


def _line(text: str, keys: list[str]) -> int:
    at = 0
    for key in keys:
        at = max(at, text.find(f'"{key}"', at))
    return text.count("\n", 0, at) + 1
