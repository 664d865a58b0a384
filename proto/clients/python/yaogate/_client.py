import json
import math
import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, Self, TypedDict, cast

import grpc

from ._auth import AuthChannel, Tokens
from .yao_pb2 import HeartbeatRequest, RunRequest
from .yao_pb2_grpc import YaoStub

_CHANNEL_OPTIONS = [
    ("grpc.max_receive_message_length", -1),  # the gateway enforces its own limit
    ("grpc.max_reconnect_backoff_ms", 5000),  # the default, two minutes, is too long for a sandbox to be silent
]
_OUTAGE = {"UNAVAILABLE", "DEADLINE_EXCEEDED", "RESOURCE_EXHAUSTED", "INTERNAL"}


class Error(Exception):
    """A failed call. Programs branch on the code; the message says what to do."""

    def __init__(self, code: grpc.StatusCode, message: str) -> None:
        super().__init__(code, message)
        self.code, self.message = code, message

    def __str__(self) -> str:
        return f"{self.code.name}: {self.message}"


class Usage(TypedDict, total=False):
    cpu_percent: int
    mem_bytes: int
    running_procs: int


class Stream:
    """A call's chunks, to read once. The loop starts the call, and leaving it early cancels the call."""

    result: Any
    """Set once the loop has run to its end."""

    def __init__(self, auth: AuthChannel, stub: YaoStub, request: RunRequest, timeout: float | None) -> None:
        self._auth, self._start, self._read = auth, partial(stub.Stream, request, timeout), False

    def __iter__(self) -> Iterator[Any]:
        if self._read:
            raise RuntimeError("this stream was read already: call stream again")
        self._read = True
        sent, call = self._auth.tokens, self._start()
        try:
            with _coded():
                self._auth.renew(sent, call)
                for chunk in call:
                    if chunk.done:
                        self.result = json.loads(chunk.data)
                    else:
                        yield json.loads(chunk.data)
        finally:
            call.cancel()
        if not hasattr(self, "result"):
            raise Error(grpc.StatusCode.INTERNAL, "the stream ended without a result")


class Client:
    """A connection to a gateway, which threads may share. It connects at the first call.

    What is not given comes from YAO_GRPC_ADDR (default 127.0.0.1:9099), YAO_TOKEN, YAO_REFRESH_TOKEN,
    YAO_SANDBOX_ID and YAO_GRPC_TLS. A given token is never paired with the environment's refresh token.
    """

    stub: YaoStub
    """For the other RPCs. Its calls carry the tokens and renew them, and raise grpc.RpcError."""

    def __init__(
        self,
        addr: str | None = None,
        *,
        token: str | None = None,
        refresh_token: str | None = None,
        sandbox_id: str | None = None,
        tls: bool | grpc.ChannelCredentials | None = None,
    ) -> None:
        addr = addr or _env("YAO_GRPC_ADDR") or "127.0.0.1:9099"
        if token is None:
            token, refresh_token = _env("YAO_TOKEN"), refresh_token or _env("YAO_REFRESH_TOKEN")
        if tls is None:
            setting = _env("YAO_GRPC_TLS").lower()
            tls = setting in ("true", "t", "1")
            if not tls and setting not in ("false", "f", "0", ""):
                raise ValueError(f"YAO_GRPC_TLS is {setting!r}: set it to true or false")
        # gRPC would send even a loopback address to a sandbox's proxy.
        local = addr.startswith(("127.", "localhost:", "[::1]:"))
        options = [*_CHANNEL_OPTIONS, ("grpc.enable_http_proxy", int(not local))]
        if tls is False:
            channel = grpc.insecure_channel(addr, options)
        else:
            credentials = grpc.ssl_channel_credentials() if tls is True else tls
            channel = grpc.secure_channel(addr, credentials, options)
        tokens = Tokens(token.strip(), (refresh_token or "").strip())
        self._auth = AuthChannel(channel, tokens, _env("YAO_SANDBOX_ID") if sandbox_id is None else sandbox_id)
        self.stub = YaoStub(cast(grpc.Channel, self._auth))

    @property
    def tokens(self) -> Tokens:
        """The current pair. A refresh token works once, so a program that keeps its tokens must save these."""
        return self._auth.tokens

    def run(self, name: str, *args: object, timeout: float | None = None) -> Any:
        """Calls a process and returns its result. A timeout, in seconds, replaces the gateway's own."""
        with _coded():
            return json.loads(self.stub.Run(_request(name, args, timeout), timeout).data)

    def stream(self, name: str, *args: object, timeout: float | None = None) -> Stream:
        """Like run, with each chunk as it arrives."""
        return Stream(self._auth, self.stub, _request(name, args, timeout), timeout)

    def heartbeat(
        self, interval: float = 10, usage: Callable[[], Usage] = Usage, stop: threading.Event | None = None
    ) -> bool:
        """Beats until the gateway says to shut down (True) or stop is set (False). It outlasts an outage."""
        stop = stop or threading.Event()
        while not stop.is_set():
            beat = HeartbeatRequest(sandbox_id=self._auth.sandbox_id, **usage())
            try:
                with _coded():
                    if self.stub.Heartbeat(beat, timeout=10).action == "shutdown":
                        return True
            except Error as error:
                if error.code.name not in _OUTAGE:
                    raise
            stop.wait(interval if interval > 0 else 10)
        return False

    def close(self) -> None:
        """Ends the connection and the calls on it."""
        self._auth.channel.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _env(name: str) -> str:
    return os.environ.get(name, "")


def _request(name: str, args: object, timeout: float | None) -> RunRequest:
    encoded = json.dumps(args, ensure_ascii=False, allow_nan=False, separators=(",", ":")).encode()
    return RunRequest(process=name, args=encoded, timeout=math.ceil(timeout or 0))


@contextmanager
def _coded() -> Iterator[None]:
    try:
        yield
    except grpc.RpcError as error:
        raise Error(error.code(), error.details() or "") from None
