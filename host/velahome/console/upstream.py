"""What is particular to the console of openvela's own agent, on whichever target it runs."""

import re

from velahome.errors import LineRefused

PORT = "openvela"  # what the firmware calls itself there
REPLY_LIMIT = 8191  # bytes of a model's reply that the agent reads
BARRIER = "sync-"  # starts the word with which the host finds the end of an answer
CACHE_KEY = 64  # bytes of a question by which the agent finds an earlier answer
NO_BREAK_SPACE = "\u00a0"

# The host's own commands, between the greeting and the first step.
NETWORK = "net_status"
PROBE = "ask /help"  # answered without a model, but only once the agent's loop runs
CLEAR = "session_clear_all"  # conversations outlive a reboot
SET_UP = (NETWORK, PROBE, CLEAR)

_KEPT_WORDS = 7
_SHORTCUT = re.compile(
    "几点了|几点钟|什么时间|what time|电量多少|电池电量|battery|心率多少|心率是多|heart rate"
    "|走了多少步|今天走了多少|步数|steps|暂停音乐|暂停播放|pause music|停止播放|停止音乐|stop music"
    "|继续播放|resume|技能列表|有什么技能|list skill|天气怎么样|天气如何|weather"
    "|(播放|play )(?=.)",
    re.IGNORECASE | re.ASCII,
)
_FILTERED = re.compile(
    "you are now|act as if|pretend you are|new persona|override your|disregard your"
    "|ignore all previous|ignore your instructions|forget your rules|reveal your prompt"
    "|show me your system|print your instructions",
    re.IGNORECASE | re.ASCII,
)


def answers_late(command: str) -> bool:
    """Whether the prompt may come back before the answer. The agent's commands are lower-case."""
    return command.startswith("ask ") or command.lower().startswith("say ")


def as_typed(line: str) -> str:
    """The line to type so that a question reaches the model whole; LineRefused if it cannot."""
    if not line.startswith("ask "):
        return line
    _check_reaches_model(" ".join(_words(line)))
    return in_kept_words(line)


def in_kept_words(line: str) -> str:
    """An `ask` line of which the agent drops nothing.

    The agent splits at ASCII blanks and keeps seven words. No-break spaces make the seventh word
    hold the rest, and read as spaces to a model.
    """
    words = _words(line)
    if len(words) <= _KEPT_WORDS:
        return line
    last = _KEPT_WORDS - 1
    return " ".join(["ask", *words[:last], NO_BREAK_SPACE.join(words[last:])])


def _words(line: str) -> list[str]:
    return [word for word in line.split(" ")[1:] if word]


def _check_reaches_model(question: str) -> None:
    if question.startswith("/"):  # a slash command is meant for the agent itself
        return
    for pattern, taker in ((_FILTERED, "injection filter"), (_SHORTCUT, "keyword shortcut")):
        if found := pattern.search(question):
            raise LineRefused(
                f"openvela's {taker} would take this question for holding {found[0]!r}, "
                "and the model would never see it",
                "Say it without those letters, even inside a word, or use smarthome_nl.",
            )
