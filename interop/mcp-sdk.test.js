// The official TypeScript SDK against a gateway that mcp_test.go starts.
import assert from "node:assert/strict"
import { writeFile } from "node:fs/promises"
import { test } from "node:test"
import { Client } from "@modelcontextprotocol/sdk/client/index.js"
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js"
import { ToolListChangedNotificationSchema } from "@modelcontextprotocol/sdk/types.js"

const { GATEWAY_URL, GATEWAY_TOKEN, GATEWAY_APP } = process.env

async function connect(t, path, options = {}) {
  const client = new Client({ name: "interop", version: "1" })
  const transport = new StreamableHTTPClientTransport(new URL(path, GATEWAY_URL), {
    requestInit: { headers: { Authorization: `Bearer ${GATEWAY_TOKEN}` } },
    ...options,
  })
  t.after(() => client.close())
  await client.connect(transport)
  return client
}

for (const [path, prefix] of [["/mcp", "shop_cart__"], ["/mcp/shop.cart", ""]]) {
  test(`lists and calls at ${path}`, async (t) => {
    const client = await connect(t, path)
    const call = (name, args, options) => client.callTool({ name: prefix + name, arguments: args }, undefined, options)

    const { tools } = await client.listTools()
    assert.deepEqual(tools.map((tool) => tool.name), ["Clear", "Hang", "Total"].map((name) => prefix + name))
    assert.deepEqual(tools[2].inputSchema.required, ["items"])
    assert.equal(tools[2].annotations.readOnlyHint, true)

    assert.deepEqual(await call("Total", { items: [{ price: 2 }, { price: 3 }] }), {
      content: [{ type: "text", text: '{"total":5}' }],
      structuredContent: { total: 5 },
    })
    assert.deepEqual(await call("Clear"), { content: [{ type: "text", text: "null" }] })

    const refused = await call("Total", {})
    assert.equal(refused.isError, true)
    assert.match(refused.content[0].text, /items/)
    await assert.rejects(call("Totl", {}), { code: -32602, message: /did you mean/ })

    await assert.rejects(call("Hang", {}, { timeout: 100 }), { code: -32001 })
    await client.ping()
    await client.transport.terminateSession()
  })
}

test("says why it cannot connect", async (t) => {
  await assert.rejects(connect(t, "/mcp/nowhere"), /no MCP server named/)
  await assert.rejects(connect(t, "/mcp", { requestInit: {} }), { code: 401 })
})

test("hears of a new tool", async (t) => {
  let opened
  const listening = new Promise((resolve) => (opened = resolve))
  const client = await connect(t, "/mcp", {
    async fetch(url, init) {
      const response = await fetch(url, init)
      if (init.method === "GET") opened()
      return response
    },
  })
  const changed = new Promise((resolve) => client.setNotificationHandler(ToolListChangedNotificationSchema, resolve))
  await listening
  await writeFile(`${GATEWAY_APP}/scripts/late.ts`, `export function Hi() { return "hi" }
Hi.tool = { description: "Greet.", input: { type: "object" } }`)
  await changed
  assert.equal((await client.callTool({ name: "late__Hi" })).content[0].text, "hi")
})
