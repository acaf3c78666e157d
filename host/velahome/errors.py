"""Every failure that a user can meet. The command line turns each into its exit status."""


class VelahomeError(Exception):
    """The base class of velahome's errors.

    `cause` says what went wrong, and `remedy` says what to do about it, if that is known.
    """

    exit_status = 3  # the exit status of a command that fails with this error

    def __init__(self, cause: str, remedy: str = "") -> None:
        super().__init__(f"{cause}\n{remedy}".strip())
        self.cause = cause
        self.remedy = remedy


class InputError(VelahomeError):
    """Wrong usage, or a file or line that cannot be accepted."""

    exit_status = 2  # the exit status for wrong input


class LineRefused(InputError):
    """A console line that was not sent, because it would not have arrived as written."""


class EnvironmentFailure(VelahomeError):
    """Something outside the user's input failed: a program, a port, a target."""


class TargetTimeout(EnvironmentFailure):
    """The guest is running but did not answer in time."""


class TargetCrashed(EnvironmentFailure):
    """The guest printed a crash banner."""


class TargetExited(EnvironmentFailure):
    """The program or connection behind the console is gone."""


class WrongPrompt(EnvironmentFailure):
    """The console belongs to another program than the expected one."""


class ConsoleCorrupt(EnvironmentFailure):
    """Bytes were lost or mixed on the console."""
