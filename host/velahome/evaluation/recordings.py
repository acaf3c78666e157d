"""Finds the candidates that a folder of results can replay."""

from pathlib import Path

from velahome.bridge import ModelOptions
from velahome.errors import InputError
from velahome.evaluation import store
from velahome.evaluation.candidates import Candidate
from velahome.skills import Skill


def recorded_candidates(folder: Path) -> list[Candidate]:
    """Returns candidates that replay the live runs in the folder of an evaluation."""
    found = []
    for path in filter(store.is_results_file, folder.glob("*.jsonl")):
        stored = store.read(path)
        if stored and stored.runs and (stored.header["source"] or {}).get("kind") == "live":
            header = stored.header
            skills = tuple(Skill(skill["name"], skill["text"]) for skill in header["skills"])
            model = ModelOptions(replay=path.with_suffix(".yaml"))
            found.append(Candidate(header["mode"], model, skills, header["name"], recording=path))
    if not found:
        raise InputError(
            f"{folder} holds no recording of a live model",
            "Give --replay a cassette, or the --out folder of an evaluation.",
        )
    return sorted(found, key=lambda candidate: (candidate.mode, candidate.name))
