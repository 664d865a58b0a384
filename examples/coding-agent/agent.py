"""A small coding agent: a model, a shell, and the gateway's MCP tools."""
import json
import os
import subprocess
import sys
import urllib.error
import urllib.request

SHELL = {
    "name": "shell",
    "description": "Run a shell command in the repository.",
    "inputSchema": {"type": "object", "required": ["command"], "properties": {"command": {"type": "string"}}},
}


def post(url, body):
    headers = {"Authorization": "Bearer " + os.environ["YAO_TOKEN"], "Content-Type": "application/json"}
    try:
        with urllib.request.urlopen(urllib.request.Request(url, json.dumps(body).encode(), headers)) as answer:
            text = answer.read().decode()
    except urllib.error.HTTPError as refusal:
        sys.exit(refusal.read().decode())
    # A call that waits for a person answers with events, of which the last is its result.
    return json.loads(text.split("\ndata:")[-1])


def mcp(method, **params):
    answer = post(os.environ["YAO_MCP_URL"], {"jsonrpc": "2.0", "id": 1, "method": method, "params": params})
    return answer.get("result") or answer["error"]


def use(name, arguments):
    if name != "shell":
        return json.dumps(mcp("tools/call", name=name, arguments=arguments))
    done = subprocess.run(arguments["command"], shell=True, stdin=subprocess.DEVNULL, capture_output=True, errors="replace")
    return f"exit status {done.returncode}\n{done.stdout}{done.stderr}"[:20000]


tools = [
    {"type": "function", "function": {"name": t["name"], "description": t.get("description", ""), "parameters": t["inputSchema"]}}
    for t in [SHELL, *mcp("tools/list")["tools"]]
]
messages = [{"role": "user", "content": sys.argv[1]}]
for _ in range(50):
    answer = post(os.environ["OPENAI_BASE_URL"] + "/chat/completions", {"model": "model", "messages": messages, "tools": tools})
    message = answer["choices"][0]["message"]
    messages.append(message)
    if not message.get("tool_calls"):
        print(message["content"])
        break
    for call in message["tool_calls"]:
        name, arguments = call["function"]["name"], call["function"]["arguments"]
        print(name, arguments, flush=True)
        messages.append({"role": "tool", "tool_call_id": call["id"], "content": use(name, json.loads(arguments or "{}"))})
else:
    sys.exit("gave up after 50 steps")
