"""How an action says no. Pages, the API, sockets and commands each show these in their own way."""


class Refusal(Exception):
    """The request cannot be met. Its message is a sentence for the person who made it."""

    status = 400
    code = "refused"

    def __init__(self, detail: str, code: str | None = None) -> None:
        super().__init__(detail)
        self.detail = detail
        self.code = code or self.code


class Forbidden(Refusal):
    status = 403
    code = "forbidden"


class Conflict(Refusal):
    status = 409
    code = "conflict"


class TooSoon(Refusal):
    status = 429
    code = "too_soon"

    def __init__(self, detail: str, retry_after: int) -> None:
        super().__init__(detail)
        self.retry_after = retry_after
