"""Says what is served, in the refusals that connectrpc sends with no body."""

from __future__ import annotations

from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tienlen_service.dispatch import Method
from tienlen_service.transports.http.connect import PATH

_UNARY_TYPES = "application/json, application/proto"
_STREAM_TYPES = "application/connect+json, application/connect+proto"
_GRPC_WEB_TYPES = "application/grpc-web+proto, application/grpc-web+json"


class ExplainedRefusals:
    def __init__(self, calls: ASGIApp, methods: list[Method]) -> None:
        self._calls = calls
        self._methods = {PATH + method.name: method for method in methods}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        refusal: Response | None = None

        async def send_unless_refused(message: Message) -> None:
            nonlocal refusal
            if message["type"] == "http.response.start":
                refusal = self._refusal(message["status"], self._methods.get(scope["path"]))
            if refusal is None:
                await send(message)

        await self._calls(scope, receive, send_unless_refused)
        if refusal is not None:
            await refusal(scope, receive, send)

    def _refusal(self, status: int, method: Method | None) -> Response | None:
        if method is None:
            names = ", ".join(sorted(one.name for one in self._methods.values()))
            return PlainTextResponse(f"There is no such call. The calls are {names}.\n", 404)
        if status == 405:
            text = "A call is a POST. A page of another site also needs --allow-origin.\n"
            return PlainTextResponse(text, status, {"allow": "POST"})
        if status == 415:
            types = f"{_STREAM_TYPES if method.streams else _UNARY_TYPES}, {_GRPC_WEB_TYPES}"
            text = (
                f"{method.name} takes these content types: {types}. gRPC-Web's text form is not"
                " served, so generate its client with mode=grpcweb, not mode=grpcwebtext.\n"
            )
            return PlainTextResponse(text, status, {"accept-post": types})
        return None
