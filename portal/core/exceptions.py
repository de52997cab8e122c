"""The errors that services raise to refuse a request.

Pages, the API, sockets and commands each catch `Refusal`, and show it in their own way.
"""


class Refusal(Exception):
    """The request is invalid. `detail` is a sentence for the user, and `code` is for programs."""

    status = 400
    code = "refused"

    def __init__(self, detail: str, code: str | None = None) -> None:
        super().__init__(detail)
        self.detail = detail
        self.code = code or self.code


class Forbidden(Refusal):
    """The user is not allowed to do this."""

    status = 403
    code = "forbidden"


class Conflict(Refusal):
    """The request does not fit the current state, often because it came from a stale page."""

    status = 409
    code = "conflict"


class TooSoon(Refusal):
    """A rate limit was reached. `retry_after` is in seconds."""

    status = 429
    code = "too_soon"

    def __init__(self, detail: str, retry_after: int) -> None:
        super().__init__(detail)
        self.retry_after = retry_after
