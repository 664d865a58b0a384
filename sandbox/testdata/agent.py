"""Uses a sandbox from inside, as an agent would, and prints what came of each step."""

import http.client
import json
import os
import sys
import urllib.error
import urllib.parse
import urllib.request

other, listed, unlisted, guarded, *markers = sys.argv[1:]
env = os.environ
gateway = env["ANTHROPIC_BASE_URL"]


def call(url, body=None, headers={"Authorization": "Bearer " + env["YAO_TOKEN"]}):
    headers = {"Content-Type": "application/json", "Accept": "application/json, text/event-stream", **headers}
    try:
        res = urllib.request.urlopen(urllib.request.Request(url, body and json.dumps(body).encode(), headers))
    except urllib.error.HTTPError as refusal:
        res = refusal
    return f"{res.status} {res.read().decode()}"


def get(address, url, tunnel=None):
    conn = http.client.HTTPConnection(address)
    if tunnel:
        conn.set_tunnel(tunnel)
    conn.request("GET", url)
    res = conn.getresponse()
    return f"{res.status} {res.read().decode()}"


def attempt(step):
    try:
        return step()
    except OSError as e:
        return str(e) if type(e) is OSError else type(e).__name__


chat = {"model": "fast", "max_tokens": 9, "messages": [{"role": "user", "content": "Hello"}]}
seen = {
    "tool": call(env["YAO_MCP_URL"] + "/sums", {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "Add", "arguments": {"a": 2, "b": 3}}}),
    "openai": call(env["OPENAI_BASE_URL"] + "/chat/completions", chat, {"Authorization": "Bearer " + env["OPENAI_API_KEY"]}),
    "anthropic": call(gateway + "/v1/messages", chat, {"x-api-key": env["ANTHROPIC_API_KEY"]}),
    "health": call(gateway + "/healthz"),
    "own beat": call(gateway + "/v1/run/sandbox.Heartbeat", {"sandbox_id": env["YAO_SANDBOX_ID"]}),
    "other beat": call(gateway + "/v1/run/sandbox.Heartbeat", {"sandbox_id": other}),
    "route": call(gateway + "/api/site/open"),
    "route under v1": call(gateway + "/v1/api/site/open"),
    "escaped route": call(gateway + "/v1/%61pi/site/open"),
    "markers": " ".join(attempt(lambda: open(path).read()) for path in markers),
    "environment": " ".join(f"{name}={value}" for name, value in env.items()),
}
plain, secure = (urllib.parse.urlsplit(env[name]).netloc for name in ("HTTP_PROXY", "HTTPS_PROXY"))
for name, address in {"listed": listed, "unlisted": unlisted, "guarded": guarded}.items():
    seen[name] = attempt(lambda: get(plain, f"http://{address}/"))
    seen[name + " tunnel"] = attempt(lambda: get(secure, "/", address))
    seen[name + " direct"] = attempt(lambda: get(address, "/"))
print(json.dumps(seen))
