"""Where notifications go. An address holds secrets, so it is named only by where it was given."""

import logging
import os
from pathlib import Path

from velahome import extras
from velahome.errors import InputError
from velahome.redaction import protect
from velahome.serve.notifications.outbox import Message, Recipient

VARIABLE = "VELAHOME_NOTIFY_URLS"

_MOST_ADDRESSES = 16
_LIBRARY_LOGS = ("apprise", "urllib3")  # both print addresses


def recipients(file: Path | None) -> list[Recipient]:
    """Those of the environment, and those of `file`."""
    urls = os.environ.get(VARIABLE, "").split()
    given = {f"address {number} of {VARIABLE}": url for number, url in enumerate(urls, 1)}
    if file:
        given |= _read(file)
    if len(given) > _MOST_ADDRESSES:
        raise InputError(
            f"there are {len(given)} addresses for notifications",
            f"Give at most {_MOST_ADDRESSES}.",
        )
    return [_recipient(name, url) for name, url in given.items()]


def _read(file: Path) -> dict[str, str]:
    remedy = "Write one Apprise URL on each line, in UTF-8."
    try:
        lines = [line.strip() for line in file.read_text("utf-8-sig").splitlines()]
    except UnicodeDecodeError:
        raise InputError(f"{file} is not UTF-8 text", remedy) from None
    urls = {
        f"line {number} of {file}": line
        for number, line in enumerate(lines, 1)
        if line and not line.startswith("#")
    }
    if not urls:
        raise InputError(f"{file} holds no address", remedy)
    return urls


def _recipient(name: str, url: str) -> Recipient:
    protect(url)
    with extras.needing("notify"):
        from apprise import Apprise, AppriseAsset, NotifyFormat, NotifyType
    for library in _LIBRARY_LOGS:
        logging.getLogger(library).propagate = False
    service = Apprise(asset=AppriseAsset(async_mode=False, interpret_emojis=False))
    if not service.add(url):
        raise InputError(
            f"{name} is not a URL that Apprise can use",
            "Compare it with the form that Apprise's manual gives for that service.",
        )

    def send(message: Message) -> bool:
        level = NotifyType.FAILURE if message.is_alarm else NotifyType.INFO
        return bool(service.notify(message.body, message.title, level, NotifyFormat.TEXT))

    return Recipient(name, send)
