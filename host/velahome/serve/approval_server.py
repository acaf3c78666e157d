"""The web server behind `velahome mcp`, on which the user approves a held call.

The client starts this process, so it can read the arguments, the environment and all output.
No secret may pass through those. Only a login opens the pages, and only its hash is stored.
"""

import threading

import uvicorn
from starlette.applications import Starlette

from velahome import serving
from velahome.serve import dashboard, sign_in
from velahome.serve.access import MAX_BODY, Access, AccessCheck, Token, Tokens
from velahome.serve.logins import Logins
from velahome.serve.shared_session import SharedSession
from velahome.serve.site import LOOPBACK


class ApprovalServer:
    """It listens from the first time that it is needed until the process ends."""

    def __init__(self, shared: SharedSession) -> None:
        self._shared = shared
        never_shown = Token("a login", serving.token("", "a login"), made=True)
        logins = Logins(shared.session.target.options.storage)
        self._access = Access(Tokens(user=never_shown, mcp=never_shown), logins=logins)
        self._address: str | None = None

    def address(self) -> str | None:
        """None while the user has no login. Call it from one thread at a time."""
        if not self._access.valid_logins():
            return None
        self._address = self._address or self._start()
        return self._address

    def _start(self) -> str:
        routes = [*sign_in.routes(self._access), *dashboard.routes(self._shared, None)]
        app = AccessCheck(Starlette(routes=routes, max_body_size=MAX_BODY), self._access)
        listener = serving.listen(LOOPBACK, 0, "Use `velahome serve` to approve calls.")
        server = uvicorn.Server(uvicorn.Config(app, **serving.UVICORN))
        threading.Thread(target=server.run, args=[[listener]], daemon=True).start()
        return f"http://{LOOPBACK}:{listener.getsockname()[1]}"
