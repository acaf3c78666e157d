"""The pages for signing in and for the list of logins. See docs/phone.md."""

from velahome.serve.sign_in.api import routes

__all__ = ["routes"]
