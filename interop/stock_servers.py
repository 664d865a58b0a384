"""The official Python client gets the same answers from the stock servers through
the gateway, in both eras, as directly. stock_test.go starts the gateway."""

import asyncio
import json
import os
import unittest
from pathlib import Path

import httpx2
from mcp import Client, StdioServerParameters, types
from mcp.client.streamable_http import streamable_http_client

URL, TOKEN, APP = (os.environ[f"GATEWAY_{name}"] for name in ("URL", "TOKEN", "APP"))
SERVERS = json.loads(Path(APP, "mcp.json").read_text())["mcpServers"]
CASES = json.loads(Path("stock-servers.json").read_text().replace("$FILES", f"{APP}/files"))


def plain(model):
    """Returns a model as JSON, without what only the newer era's envelope has."""
    value = model.model_dump(mode="json", by_alias=True, exclude_none=True)
    meta = value.pop("_meta", {})
    meta.pop("io.modelcontextprotocol/serverInfo", None)
    return {k: v for k, v in value.items() if k not in ("resultType", "ttlMs", "cacheScope")} | {"_meta": meta}


async def answers(server, mode, prefix, script):
    """Returns all that a client sees of a server, whose names start with prefix."""
    seen = {"asked": [], "progress": [], "results": []}

    async def sample(_, params):
        seen["asked"].append(plain(params))
        return types.CreateMessageResult(model="m", role="assistant", content=types.TextContent(type="text", text="sampled"))

    async def elicit(_, params):
        seen["asked"].append(plain(params))
        return types.ElicitResult(action="accept", content={"name": "Ada"})

    async def progress(done, total, message):
        if done == 1:  # the last may arrive together with the result
            seen["progress"].append((done, total, message))

    def by_name(items):
        return {i.name.removeprefix(prefix): plain(i) | {"name": ""} for i in items if i.name.startswith(prefix)}

    async with Client(server, mode=mode, sampling_callback=sample, elicitation_callback=elicit) as client:
        seen["tools"] = by_name((await client.list_tools()).tools)
        # This client also declares elicitation by URL, for which the server has one more tool.
        seen["tools"].pop("trigger-url-elicitation", None)
        results = [await client.call_tool(prefix + name, args, progress_callback=progress) for name, args in script["calls"]]
        results += [await client.get_prompt(prefix + name, args) for name, args in script.get("prompts", [])]
        results += [await client.read_resource(uri) for uri in script.get("reads", [])]
        for name, argument in script.get("completions", []):
            results.append(await client.complete(types.PromptReference(type="ref/prompt", name=prefix + name), argument))
        if "reads" in script:
            seen["prompts"] = by_name((await client.list_prompts()).prompts)
            results += [await client.list_resources(), await client.list_resource_templates()]
        seen["results"] = [plain(result) for result in results]
        return seen, client.protocol_version


async def through_gateway(path, mode, prefix, script):
    async with httpx2.AsyncClient(headers={"Authorization": f"Bearer {TOKEN}"}, timeout=60, trust_env=False) as http:
        return await answers(streamable_http_client(URL + path, http_client=http), mode, prefix, script)


class StockServers(unittest.TestCase):
    maxDiff = None

    def test_same_answers(self):
        for name, script in CASES.items():
            direct, _ = asyncio.run(answers(StdioServerParameters(**SERVERS[name]), "legacy", "", script))
            self.assertEqual(sum(bool(r.get("isError")) for r in direct["results"]), script["errors"])
            self.assertEqual(len(direct["asked"]), script["asked"])
            for mode, revision in (("legacy", "2025-11-25"), ("auto", "2026-07-28")):
                for path, prefix in ((f"/mcp/{name}", ""), ("/mcp", f"{name}__")):
                    with self.subTest(server=name, mode=mode, path=path):
                        self.assertEqual(asyncio.run(through_gateway(path, mode, prefix, script)), (direct, revision))


if __name__ == "__main__":
    unittest.main()
