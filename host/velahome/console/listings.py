"""A long listing, such as `automations`, comes in pages. Callers get it as one reply."""

from collections.abc import Callable

from velahome.console.reply import Reply
from velahome.errors import ConsoleCorrupt
from velahome.values import Json


def join_pages(reply: Reply, send: Callable[[str], Reply]) -> Reply:
    """Adds the pages that follow `reply`, if any. Whoever types `from N` gets that page alone."""
    name = reply.command.lower()
    listing = _page(reply, name)
    start = 0
    while listing and "next" in listing:
        previous, start = start, listing.pop("next")
        if not isinstance(start, int) or start <= previous:
            raise ConsoleCorrupt(f"the pages of {name!r} do not follow each other")
        following = send(f"{name} from {start}")
        page = _page(following, name)
        if page is None:
            raise ConsoleCorrupt(f"{following.command!r} was not answered with a page")
        listing[name] += page[name]
        if "next" in page:
            listing["next"] = page["next"]
        reply.json += [notice for notice in following.json if notice is not page]
        reply.text += following.text
    return reply


def _page(reply: Reply, name: str) -> Json | None:
    """A listing holds its items under the name of its command."""
    return next((item for item in reply.json if isinstance(item.get(name), list)), None)
