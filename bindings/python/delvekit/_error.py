"""The one error, and the check on text that goes to C."""


class Error(ValueError):
    """A plan, a size or a query that delvekit refuses. The message gives the cure."""

    __module__ = "delvekit"


def c_text(name: str, text: str) -> str:
    """C would stop at a zero, and so read less than it was given."""
    if "\0" in text:
        raise Error(f"{name} has a zero character; if it comes from a file, save that as UTF-8")
    return text
