"""The one exception that reaches users."""

from sour_schema.limits import MAX_MESSAGE_BYTES
from sour_schema.messages import ErrorCode


class SourError(Exception):
    """A failure with a stable code, and one line that names the cause and the fix."""

    def __init__(self, code: ErrorCode, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message

    @classmethod
    def too_large(cls) -> "SourError":
        return cls("too_large", f"A message may hold {MAX_MESSAGE_BYTES >> 20} MiB. Send less.")
