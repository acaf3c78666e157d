"""Why the page's request was not carried out."""


class Declined(Exception):
    """Nothing was sent to the guest. `why` is a key of the words' group `declined`."""

    def __init__(self, why: str) -> None:
        super().__init__(why)
        self.why = why
