"""Asks an MCP client to send the user to the page where a held call is approved.

Nothing here approves. The client's answer only tells whether it is worth waiting for the user,
and the outcome is read from the firmware's audit.
"""

import secrets
from contextlib import suppress
from dataclasses import dataclass

import anyio
from mcp import MCPError, types
from mcp.server import ServerRequestContext
from mcp.types.version import MODERN_PROTOCOL_VERSIONS

from velahome.redaction import redact
from velahome.serve.shared_session import SharedSession
from velahome.values import Json

WAIT_SECONDS = 50.0  # many clients give a request up after a minute

_POLL_SECONDS = 0.5
_MOST_WAITING = 64
_INPUT_NAME = "approval"
_FAILED_OUTCOMES = {"refused", "failed", "rejected", "unconfirmed", "undone", "denied"}


@dataclass(frozen=True)
class _HeldCall:
    result: Json  # the firmware's answer when it held the call
    restarts: int  # after another restart, the same id may mean another call

    @property
    def id(self) -> str:
        return str(self.result["pending"])


class Elicitations:
    def __init__(self, shared: SharedSession) -> None:
        self._shared = shared
        self._waiting: dict[str, _HeldCall] = {}  # by request state, the oldest first
        self._limiter = anyio.CapacityLimiter(1)

    async def ask(
        self, context: ServerRequestContext, result: Json, url: str
    ) -> Json | types.InputRequiredResult:
        """Gives `result` back if the client cannot open a URL, or will not."""
        session = context.session
        capabilities = session.client_capabilities
        if not (capabilities and capabilities.elicitation and capabilities.elicitation.url):
            return result
        held, key = _HeldCall(result, self._shared.status.restarts), secrets.token_hex(16)
        message = redact(f"Open this page to approve or reject: {result.get('steps', held.id)}")
        if session.protocol_version in MODERN_PROTOCOL_VERSIONS:
            self._waiting = dict([*self._waiting.items(), (key, held)][-_MOST_WAITING:])
            params = types.ElicitRequestURLParams(message=message, url=url)
            requests: types.InputRequests = {_INPUT_NAME: types.ElicitRequest(params=params)}
            return types.InputRequiredResult(input_requests=requests, request_state=key)
        with suppress(MCPError):  # the call stays held if the client fails to show the URL
            answer = await session.elicit_url(message, url, key, context.request_id)
            result = await self._outcome(held, answer)
            if answer.action == "accept" and "approval" in result:
                await session.send_elicit_complete(key, context.request_id)
        return result

    async def resume(self, request_state: str, responses: types.InputResponses | None) -> Json:
        """Answers the repeated call that follows an InputRequiredResult. It sends no new call."""
        if request_state not in self._waiting:
            raise MCPError(types.INVALID_PARAMS, "Unknown requestState. Call again without it.")
        return await self._outcome(self._waiting[request_state], (responses or {}).get(_INPUT_NAME))

    async def _outcome(self, held: _HeldCall, answer: object) -> Json:
        is_accepted = isinstance(answer, types.ElicitResult) and answer.action == "accept"
        deadline = anyio.current_time() + (WAIT_SECONDS if is_accepted else 0)
        while True:
            settled = await anyio.to_thread.run_sync(self._settled, held, limiter=self._limiter)
            if settled or anyio.current_time() >= deadline:
                return settled or held.result
            await anyio.sleep(_POLL_SECONDS)

    def _settled(self, held: _HeldCall) -> Json | None:
        """The call's final result, or None while it waits."""
        with self._shared.reading() as guest:
            if self._shared.status.restarts != held.restarts:
                return _final_result(held.id, [])
            waiting = guest.send("pending").results[0]["pending"]
            if any(item["id"] == held.id for item in waiting):
                return None
            return _final_result(held.id, guest.audit().entries)


def _final_result(held_id: str, audit: list[Json]) -> Json:
    decisions = {
        entry["tool"]: entry
        for entry in audit
        if entry.get("tool") in ("confirm", "reject") and entry.get("input") == held_id
    }
    steps = [entry for entry in audit if entry.get("via") == held_id]
    if "confirm" in decisions:
        outcome = "approved"
        has_failed = any(e["outcome"] in _FAILED_OUTCOMES for e in [*steps, decisions["confirm"]])
        error = "the user approved it, but not every step succeeded" if has_failed else None
    elif "reject" in decisions:
        outcome, error = "rejected", "the user rejected it"
    else:
        outcome, error = "lapsed", "it was dropped without an approval"
    approval = {"id": held_id, "outcome": outcome, "audit": steps}
    if error:
        return {"ok": False, "error": error, "approval": approval}
    return {"ok": True, "approval": approval}
