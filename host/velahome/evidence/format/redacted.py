"""A scenario or a home as a bundle stores it."""

import yaml

from velahome.redaction import redact
from velahome.values import compact


def redacted_yaml(text: str) -> str:
    """A value that loses a secret is quoted, since YAML would read the mark as a list."""
    if redact(text) == text:
        return text
    pieces, done = [], 0
    for token in yaml.scan(text, yaml.SafeLoader):
        if isinstance(token, yaml.ScalarToken) and (clean := redact(token.value)) != token.value:
            start, end = token.start_mark.index, token.end_mark.index
            pieces += [text[done:start], compact(clean)]
            done = start + len(text[start:end].rstrip())
    return redact("".join([*pieces, text[done:]]))
