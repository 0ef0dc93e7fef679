"""The errors that users can act on."""


class InputError(ValueError):
    """Input that cannot be used. The message is one sentence that names the cause and what to do."""


class NotFoundError(InputError):
    """The meeting, interval or run that was asked for does not exist."""


class UnauthorizedError(InputError):
    """The token is missing, wrong, expired or revoked."""


class ForbiddenError(InputError):
    """The caller's role does not allow it."""


class ConflictError(InputError):
    """It would replace or hide something that is stored."""


class UnavailableError(InputError):
    """The stack cannot answer yet; the same request will work later."""


class StackError(InputError):
    """The stack refuses every request, so there is no use in trying the next one."""


class UnreachableError(StackError):
    """The connection to the stack failed."""
