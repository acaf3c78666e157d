"""Has a model write a skill from the train tasks that an agent failed."""

import re
from collections.abc import Sequence
from pathlib import Path

import httpx

from velahome import skills
from velahome.bridge import Bridge, Limits, ModelOptions, messages
from velahome.errors import EnvironmentFailure, InputError
from velahome.evaluation import Result, Task, store
from velahome.evaluation.selection import sample_evenly
from velahome.gate import splits
from velahome.redaction import redact
from velahome.skills import Skill
from velahome.values import Json, compact, one_line

MAX_FAILURES = 10
MAX_SUCCESSES = 3
MAX_TOKENS = 1024
SECONDS = 900  # for the answer, since a local model may write only a few words a second

_LINE_CHARACTERS = 200
_FENCED = re.compile(r"\A```\w*\n(.*)\n```\Z", re.DOTALL)

_INTRODUCTION = """\
A small assistant controls a smart home by calling tools. Below are some requests, the device
states that each should have led to, and the calls that the assistant made."""

_REQUEST = """\
Write instructions that would help the assistant with requests like those that it got wrong.
Give at most eight short, general rules as a numbered list. Start with the line "# Home rules".
Answer with the Markdown alone."""


def prompt(results_file: Path, tasks: Sequence[Task]) -> str:
    """What the drafting model is asked. Nothing of a held-out task is in it."""
    stored = store.read(results_file)
    if stored is None:
        raise InputError(
            f"{results_file} holds no results", "Give a .jsonl file that `velahome eval` wrote."
        )
    train = {(task.id, task.digest): task for task in splits.train(tasks)}
    right: dict[str, str] = {}
    wrong: dict[str, str] = {}
    for run in stored.runs.values():
        task = train.get((run.result.task, run.digest))
        if task and not run.result.server_failed:
            (right if run.result.success else wrong)[task.id] = _example(task, run.result)
    if not wrong:
        raise InputError(
            f"{results_file} holds no failure at a train task",
            f'Evaluate sentences with "split": "{splits.TRAIN}", and give their file as --tasks.',
        )
    sections = {
        "Its instructions so far": [skill["text"].strip() for skill in stored.header["skills"]],
        "It got these right": sample_evenly(list(right.values()), MAX_SUCCESSES),
        "It got these wrong": sample_evenly(list(wrong.values()), MAX_FAILURES),
    }
    parts = ("\n\n".join([f"{title}:", *items]) for title, items in sections.items() if items)
    return "\n\n".join([_INTRODUCTION, *parts, _REQUEST])


def _example(task: Task, result: Result) -> str:
    calls = "; ".join(
        f"{call['name']} {compact(messages.parsed(call['arguments']))}" for call in result.calls
    )
    expected = "no change" if task.expected == "{}" else task.expected
    lines = (f"Request: {task.text}", f"Expected: {expected}", f"Calls: {calls or 'none'}")
    return "\n".join(" ".join(line.split())[:_LINE_CHARACTERS] for line in lines)


def draft(name: str, question: str, model: ModelOptions) -> Skill:
    """The model's answer as a skill. It is untrusted text until it has passed the gate."""
    completion = _ask(question, model)
    if messages.first_choice(completion).get("finish_reason") == "length":
        raise EnvironmentFailure(
            f"the draft was cut off at {MAX_TOKENS} tokens", "Try again, or try another model."
        )
    content = messages.text(messages.answer(completion).get("content"))
    text = _FENCED.sub(r"\1", messages.without_thinking(content).strip())
    try:
        skill = skills.parse(name, redact(text), "the draft")
        if skill.text.startswith("# "):
            return skill
        return skills.parse(name, f"# {name}\n\n{skill.text}", "the draft")
    except InputError as error:
        raise EnvironmentFailure(error.cause, "Try again, or try another model.") from None


def _ask(question: str, model: ModelOptions) -> Json:
    """Through a bridge, which knows the providers, and records and replays."""
    with Bridge(model, limits=Limits(seconds=SECONDS)) as bridge:
        response = httpx.post(
            f"http://{bridge.host}:{bridge.port}/v1/chat/completions",
            json={
                "model": bridge.source.model,
                "max_tokens": MAX_TOKENS,
                "messages": [{"role": "user", "content": question}],
            },
            headers={"Authorization": f"Bearer {bridge.token}"},
            timeout=None,  # the bridge has the deadline
            trust_env=False,
        )
    answer: Json = response.json()
    if response.status_code != 200:
        cause = str(answer["error"]["message"])
        raise EnvironmentFailure(f"the model wrote no draft: {one_line(cause)}")
    return answer
