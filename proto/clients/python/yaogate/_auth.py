"""Puts the tokens on each call, and takes up renewed ones.

This wraps the channel because an interceptor sees a unary call's headers only when
the call ends, and the old pair may be dead by then.
"""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import grpc

PROTOCOL_MAJOR_VERSION = 1


@dataclass(frozen=True, repr=False)
class Tokens:
    token: str
    refresh_token: str


class AuthChannel:
    """As much of a channel as the generated stub uses."""

    def __init__(self, channel: grpc.Channel, tokens: Tokens, sandbox_id: str) -> None:
        self.channel, self.tokens, self.sandbox_id = channel, tokens, sandbox_id
        self._lock = threading.Lock()

    def start(self, method: Any, request: object, timeout: float | None, metadata: Any, **options: Any) -> Any:
        """Starts a call, and returns it with the pair that it carries."""
        sent = self.tokens
        ours = {
            "authorization": sent.token,
            "x-refresh-token": sent.refresh_token,
            "x-sandbox-id": self.sandbox_id,
            "x-protocol-version": str(PROTOCOL_MAJOR_VERSION),
        }
        metadata = (*(metadata or ()), *((key, value) for key, value in ours.items() if value))
        return sent, method(request, timeout, metadata, **options)

    def renew(self, sent: Tokens, call: grpc.Call) -> None:
        """Waits for the call's headers. A late answer to an older pair never replaces a newer one."""
        headers: dict[str, Any] = dict(call.initial_metadata() or ())
        with self._lock:
            if self.tokens is sent and "x-access-token" in headers and "x-refresh-token" in headers:
                self.tokens = Tokens(headers["x-access-token"], headers["x-refresh-token"])

    def unary_stream(self, path: str, **codec: Any) -> Callable[..., Any]:
        method = self.channel.unary_stream(path, **codec)

        def invoke(request: object, timeout: float | None = None, metadata: Any = None, **options: Any) -> Any:
            sent, call = self.start(method, request, timeout, metadata, **options)
            if sent.refresh_token:  # in a thread, as a quiet stream may send no headers for long
                threading.Thread(target=self.renew, args=(sent, call), daemon=True).start()
            return call

        return invoke

    def unary_unary(self, path: str, **codec: Any) -> "_Unary":
        return _Unary(self, self.channel.unary_stream(path, **codec), self.channel.unary_unary(path, **codec))


@dataclass
class _Unary:
    """Makes a unary call as a stream of one: the same on the wire, but grpcio shows its headers early."""

    auth: AuthChannel
    as_stream: Any
    as_unary: Any

    def __call__(self, request: object, *args: Any, **options: Any) -> Any:
        return self.with_call(request, *args, **options)[0]

    def with_call(self, request: object, timeout: float | None = None, metadata: Any = None, **options: Any) -> Any:
        sent, call = self.auth.start(self.as_stream, request, timeout, metadata, **options)
        try:
            self.auth.renew(sent, call)
            (response,) = call
            return response, call
        finally:
            call.cancel()

    def future(self, request: object, timeout: float | None = None, metadata: Any = None, **options: Any) -> Any:
        """A future has its headers, and so a new pair, only once it is done."""
        sent, call = self.auth.start(self.as_unary.future, request, timeout, metadata, **options)
        call.add_done_callback(lambda done: self.auth.renew(sent, done))
        return call
