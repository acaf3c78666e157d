"""What responds to a sentence in the firmware: its parser, a model, or both in that order."""

from velahome.bench.intents.cases import Case
from velahome.bench.intents.trial import POWERS, Response
from velahome.bridge import Bridge, Limits, ModelOptions
from velahome.console import upstream
from velahome.errors import LineRefused
from velahome.models import connect
from velahome.scenario import asking
from velahome.session import Session
from velahome.targets import Target

_REQUESTS_AN_ASK = 10  # more than either agent makes


def offline(session: Session, case: Case) -> Response:
    reply = session.send(f"smarthome_nl {case.text}")
    last = reply.results[-1] if reply.results else {}
    return Response(str(last.get("detail") or last.get("message") or reply.refusal))


def bridge_for(sentences: int, options: ModelOptions, target: Target) -> Bridge:
    """Its cap on requests grows with the file."""
    host, port = target.options.bridge_bind
    limits = Limits(requests=sentences * len(POWERS) * _REQUESTS_AN_ASK)
    return Bridge(options, host=host, port=port, reply_limit=target.reply_limit, limits=limits)


def through_agent(command: str, bridge: Bridge, session: Session, case: Case) -> Response:
    """Every sentence opens a new conversation. The offline fallback earns the model nothing."""
    session.send(upstream.CLEAR if session.is_upstream else "config_reset")
    connect(session, bridge)
    try:
        reply = session.send(f"{command} {case.text}")
    except LineRefused as error:
        return Response(error.cause, answered=False)
    if not reply.stayed_offline and (problem := asking.problem({}, reply, [])):
        return Response(problem[2], answered=False)
    return Response(str(reply.answer))
