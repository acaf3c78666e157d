"""Tells the owner what needs attention, through Apprise. See docs/notifications.md."""

from velahome.serve.notifications.addresses import recipients
from velahome.serve.notifications.notifier import sending

__all__ = ["recipients", "sending"]
