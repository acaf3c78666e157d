"""Imports a part of velahome whose libraries are not in the core install."""

from collections.abc import Iterator
from contextlib import contextmanager

from velahome.errors import EnvironmentFailure


@contextmanager
def needing(extra: str) -> Iterator[None]:
    """Put the import inside it."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise EnvironmentFailure(
            f"this needs the `{extra}` extra, and {error.name} is not installed",
            f"In the environment that has velahome, run: pip install 'velahome[{extra}]'",
        ) from None
