"""The options of `serve` for phones: where it listens, and where notifications go."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click

from velahome.homes import LANGUAGES
from velahome.serve.site import LOOPBACK, Site

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_SITE_OPTIONS = {
    "host": click.option(
        "--host",
        default=LOOPBACK,
        show_default=True,
        metavar="ADDRESS",
        help="The address of this machine to listen on.",
    ),
    "tls_cert": click.option("--tls-cert", type=_FILE, help="Serve HTTPS with this certificate."),
    "tls_key": click.option("--tls-key", type=_FILE, help="The certificate's private key."),
    "public_url": click.option(
        "--public-url",
        metavar="URL",
        help="The URL that phones open: that of a reverse proxy, or one with the certificate's "
        "name.",
    ),
    "proxy": click.option(
        "--proxy",
        metavar="ADDRESS",
        help="The reverse proxy's IP address. Only its X-Forwarded-For is trusted.",
    ),
}

notify_file_option = click.option(
    "--notify-file",
    type=_FILE,
    help="Send notifications to the Apprise URLs in this file, and in VELAHOME_NOTIFY_URLS.",
)
notify_language_option = click.option(
    "--notify-language",
    type=click.Choice(LANGUAGES, case_sensitive=False),
    default=LANGUAGES[0],
    show_default=True,
    help="The language of notifications.",
)


def site_options(command: Callable[..., None]) -> Callable[..., None]:
    """Gives the command a `site`."""

    @wraps(command)
    def with_site(**arguments: Any) -> None:
        site = Site.from_options(**{name: arguments.pop(name) for name in _SITE_OPTIONS})
        command(site=site, **arguments)

    decorated: Callable[..., None] = with_site
    for option in reversed(_SITE_OPTIONS.values()):
        decorated = option(decorated)
    return decorated
