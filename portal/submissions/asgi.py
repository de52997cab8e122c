import asyncio

from portal.core.request_limits import Application, Message, Receive, Send


def ignore_disconnect_after_post(application: Application) -> Application:
    """ASGI middleware that hides a client's disconnect once the whole of its POST has arrived.

    On a double click the browser drops the first request. Django would cancel it while its view
    went on to commit, and the second request would find no stored response.
    """

    async def middleware(scope: dict[str, object], receive: Receive, send: Send) -> None:
        has_body = False

        async def receive_body() -> Message:
            nonlocal has_body
            if has_body:
                await asyncio.Event().wait()  # Django cancels this once it has responded.
            message = await receive()
            has_body = not message.get("more_body")
            return message

        await application(scope, receive_body if scope["method"] == "POST" else receive, send)

    return middleware
