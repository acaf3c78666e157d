#!/usr/bin/env python3
"""A stand-in for an entrant's agent: a pet feeder with tools of its own and no motor.

It is not openvela. It speaks the console dialect of openvela's agent, with the habits that
matter to a driver: a late answer, an interim message, a reply cache, a keyword shortcut, seven
words to a question, two calls to a round, and earlier turns in each request.
"""

import json
import queue
import sys
import threading
import urllib.request
from typing import Any

Json = dict[str, Any]

PROMPT = "vela> "
FAILURE = "Sorry, I encountered an error."
LARGEST_PORTION = 100  # grams
KEPT_WORDS, KEPT_CALLS, KEPT_MESSAGES, ROUNDS, CACHE_KEY = 7, 2, 10, 10, 64

TOOLS = [
    {
        "name": "feed_pet",
        "description": "Drop a portion of food into the bowl.",
        "parameters": {
            "type": "object",
            "properties": {"grams": {"type": "integer"}},
            "required": ["grams"],
        },
    },
    {
        "name": "food_level",
        "description": "Read how much food is in the hopper and in the bowl.",
        "parameters": {"type": "object", "properties": {}},
    },
]


def show(text: str) -> None:
    sys.stdout.buffer.write(text.encode())
    sys.stdout.buffer.flush()


class Feeder:
    def __init__(self) -> None:
        self.hopper, self.bowl = 500, 0

    def call(self, name: str, arguments: str) -> str:
        if name == "food_level":
            return json.dumps({"hopper_g": self.hopper, "bowl_g": self.bowl})
        if name != "feed_pet":
            return f"Error: unknown tool '{name}'"
        grams, most = json.loads(arguments).get("grams"), min(LARGEST_PORTION, self.hopper)
        if not isinstance(grams, int) or not 0 < grams <= most:
            return json.dumps({"ok": False, "error": f"a portion is 1 to {most} g"})
        self.hopper, self.bowl = self.hopper - grams, self.bowl + grams
        return json.dumps({"ok": True, "bowl_g": self.bowl})


class Agent:
    """It answers on a thread of its own, one question at a time."""

    def __init__(self, feeder: Feeder) -> None:
        self.url = self.model = self.key = ""
        self.history: list[Json] = []
        self.questions: queue.Queue[str] = queue.Queue()
        self._feeder = feeder
        self._cache: dict[bytes, str] = {}
        self._http = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def run(self) -> None:
        while True:
            self._say(self._answer(self.questions.get()))

    def _say(self, text: str) -> None:
        show(f"\n[Agent]: {text}\n{PROMPT}")

    def _answer(self, question: str) -> str:
        key = question.encode()[:CACHE_KEY]
        if question.startswith("/"):
            return "Ask me to feed your pet."
        if "battery" in question.lower():
            return "Battery: 80 %"
        if key not in self._cache:
            self._say("正在思考中...")
            try:
                self._cache[key] = self._converse(question)
            except (OSError, ValueError):
                return FAILURE
        return self._cache[key]

    def _converse(self, question: str) -> str:
        asked = {"role": "user", "content": question}
        system = {"role": "system", "content": "You run a pet feeder. Use its tools."}
        messages = [system, *self.history[-KEPT_MESSAGES:], asked]
        for _ in range(ROUNDS):
            message = self._ask_model(messages)
            calls = (message.get("tool_calls") or [])[:KEPT_CALLS]
            if not calls:
                answer = message.get("content") or FAILURE
                self.history += [asked, {"role": "assistant", "content": answer}]
                return answer
            messages.append({"role": "assistant", "content": None, "tool_calls": calls})
            for call in calls:
                result = self._feeder.call(call["function"]["name"], call["function"]["arguments"])
                messages.append({"role": "tool", "tool_call_id": call["id"], "content": result})
        return FAILURE

    def _ask_model(self, messages: list[Json]) -> Json:
        tools = [{"type": "function", "function": tool} for tool in TOOLS]
        body = json.dumps({"model": self.model, "messages": messages, "tools": tools}).encode()
        headers = {"Content-Type": "application/json", "Authorization": f"Bearer {self.key}"}
        with self._http.open(urllib.request.Request(self.url, body, headers), timeout=60) as reply:
            return dict(json.load(reply)["choices"][0]["message"])


def run_command(words: list[str], agent: Agent, feeder: Feeder) -> str:
    match words:
        case ["ask", *question] if question:
            agent.questions.put(" ".join(question[:KEPT_WORDS]))
            return f"Sent to agent: {' '.join(question[:KEPT_WORDS])}"
        case ["set_llm", url, model, key]:
            agent.url, agent.model, agent.key = url, model, key
            return f"LLM backend: {url.partition('://')[2]} (model: {model})\nAPI key saved."
        case ["config_show"]:  # careless on purpose: the evidence must not hold this key
            return f"model: {agent.model}\napi_key: {agent.key}"
        case ["net_status"]:
            return "Network connected: yes"
        case ["session_clear_all"]:
            agent.history.clear()
            return "All sessions cleared."
        case ["feeder_status"]:
            return f"hopper {feeder.hopper} g, bowl {feeder.bowl} g"
    return f"Unknown command: {words[0]} (type 'help')"


def main() -> None:
    feeder = Feeder()
    agent = Agent(feeder)
    threading.Thread(target=agent.run, daemon=True).start()
    show(f"This is a stand-in pet feeder, not openvela.\n{PROMPT}")
    for line in sys.stdin.buffer:
        words = [word.decode(errors="replace") for word in line.split()]
        if words == ["quit"]:
            return
        show(f"{run_command(words, agent, feeder)}\n{PROMPT}" if words else PROMPT)


if __name__ == "__main__":
    main()
