class InputError(ValueError):
    """A setting or an input is wrong. The message says which, why, and how to mend it."""


class FormatError(InputError):
    """A file is missing, damaged, of another kind, or from a newer doline. The message names it."""


class Error(OSError):
    """The work failed through no fault of the request, such as on a full disk."""


class OutOfTime(Exception):
    """The `time` is up, and the job is saved. `resume` continues it."""
