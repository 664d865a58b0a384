"""Runs against the gateway that go test ./proto/clients -clients python starts."""

import json
import os
import socket
import threading
import time
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import grpc

import yaogate
from yaogate.processes import TokensCreateInput
from yaogate.yao_pb2 import MCPCallRequest, RunRequest

if not (os.environ.get("YAO_GRPC_ADDR") and os.environ.get("YAO_TOKEN")):
    raise SystemExit("YAO_GRPC_ADDR and YAO_TOKEN are not set: run go test ./proto/clients -clients python")

VECTORS = json.loads((Path(__file__).parents[2] / "vectors.json").read_bytes())
admin = yaogate.Client()


def connect(held):
    return yaogate.Client(**{key: held.get(key) for key in ("token", "refresh_token", "sandbox_id")})


def call(vector, client, held, chunks):
    match vector["call"]:
        case "run":
            return client.run(vector["process"], *vector["args"])
        case "stream":
            stream = client.stream(vector["process"], *vector["args"])
            chunks.extend(stream)
            return stream.result
        case "mcp":
            arguments = json.dumps(vector["args"][0]).encode()
            request = MCPCallRequest(session_id=vector["server"], tool=vector["tool"], arguments=arguments)
            return json.loads(client.stub.MCPCallTool(request).result)
        case "heartbeat":
            with ThreadPoolExecutor() as pool:
                heard = pool.submit(admin.run, vector["process"], held["sandbox_id"])
                assert client.heartbeat(0.05, lambda: vector["result"])
                return heard.result()
    raise AssertionError(f"unknown call {vector['call']}")


class ClientTest(unittest.TestCase):
    def attempt(self, vector, client, held):
        chunks = []
        if "error" in vector:
            with self.assertRaises(yaogate.Error) as raised:
                call(vector, client, held, chunks)
            self.assertEqual(raised.exception.code.value[0], vector["error"]["code"])
            self.assertIn(vector["error"]["message"], raised.exception.message)
        elif "result_length" in vector:
            self.assertEqual(len(call(vector, client, held, chunks)), vector["result_length"])
        else:
            self.assertEqual(call(vector, client, held, chunks), vector["result"])
        self.assertEqual(chunks, vector.get("chunks", []))

    def check(self, vector):
        held = admin.run(vector["as"]["process"], *vector["as"]["args"]) if "as" in vector else {}
        times = vector.get("times", 1)
        with connect(held) as client, ThreadPoolExecutor(times) as pool:
            if vector.get("expired"):
                time.sleep(1.1)
            list(pool.map(lambda _: self.attempt(vector, client, held), range(times)))
            if vector.get("expired"):
                self.assertNotEqual(client.tokens.token, held["token"])
                self.assertNotEqual(client.tokens.refresh_token, held["refresh_token"])

    def test_vectors(self):
        with ThreadPoolExecutor(len(VECTORS)) as pool:
            for name, outcome in [(vector["name"], pool.submit(self.check, vector)) for vector in VECTORS]:
                with self.subTest(name):
                    outcome.result()

    def test_the_stub_renews_tokens_which_are_never_shown(self):
        scopes = ["grpc:run"]
        held = admin.run("tokens.Create", TokensCreateInput(scopes=scopes, refresh=True, ttl_seconds=1))
        with connect(held) as client:
            self.assertNotIn(held["token"], repr(client.tokens) + repr(vars(client)))
            time.sleep(1.1)
            request = RunRequest(process="scripts.vectors.Echo")
            self.assertEqual(client.stub.Run.with_call(request)[0].data, b"[]")
            self.assertNotEqual(client.tokens.token, held["token"])
            self.assertEqual(client.stub.Run.future(request).result().data, b"[]")

    def test_leaving_a_stream_cancels_it(self):
        calls, start = [], admin.stub.Stream
        with yaogate.Client() as client:
            client.stub.Stream = lambda *args: calls.append(start(*args)) or calls[0]
            stream = client.stream("scripts.vectors.Count", 1e9)
            for _ in stream:
                break
            self.assertEqual(calls[0].code(), grpc.StatusCode.CANCELLED)
            self.assertRaises(RuntimeError, list, stream)

    def test_heartbeat_outlasts_an_outage_but_not_a_refusal(self):
        stop, beats = threading.Event(), []

        def usage():
            beats.append(1)
            if len(beats) == 3:
                stop.set()
            return {}

        with socket.socket() as deaf:
            deaf.bind(("127.0.0.1", 0))
            with yaogate.Client(f"127.0.0.1:{deaf.getsockname()[1]}") as client:
                self.assertFalse(client.heartbeat(0.01, usage, stop))
        with yaogate.Client(token="wrong") as client:
            self.assertRaisesRegex(yaogate.Error, "UNAUTHENTICATED", client.heartbeat)


if __name__ == "__main__":
    unittest.main()
