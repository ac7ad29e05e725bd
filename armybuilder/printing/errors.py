class PrintError(Exception):
    """A print that cannot be made, in words for the person who asked for it."""


class NotCachedError(PrintError):
    """The print needs WeasyPrint, and the caller did not allow it to run."""
