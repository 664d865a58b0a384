// The official TypeScript SDK's stdio client, started as `yaogate mcp config` says.
import assert from "node:assert/strict"
import { execFileSync, spawn } from "node:child_process"
import { once } from "node:events"
import { mkdirSync, writeFileSync } from "node:fs"
import { test } from "node:test"
import { Client } from "@modelcontextprotocol/sdk/client/index.js"
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js"
import { ElicitRequestSchema, LoggingMessageNotificationSchema, ToolListChangedNotificationSchema } from "@modelcontextprotocol/sdk/types.js"

const { GATEWAY_BINARY, GATEWAY_APP } = process.env
mkdirSync(`${GATEWAY_APP}/scripts`)
writeFileSync(`${GATEWAY_APP}/scripts/desk.ts`, `
export function Double({ n }) { MCP.log("debug", "quiet"); MCP.log("error", "loud"); return n * 2 }
export function Ask() { MCP.progress(1); return MCP.elicit({ message: "Who?", requestedSchema: { type: "object", properties: {} } }).content.name }
Double.tool = { description: "Twice a number.", input: { type: "object" } }
Ask.tool = { description: "Ask for a name.", input: { type: "object" } }
`)

async function connect(t, ...flags) {
  const config = execFileSync(GATEWAY_BINARY, ["mcp", "config", "claude-desktop", ...flags], { cwd: GATEWAY_APP })
  const client = new Client({ name: "interop", version: "1" }, { capabilities: { elicitation: {} } })
  const errors = []
  client.onerror = (error) => errors.push(error)
  t.after(async () => {
    await client.close()
    assert.deepEqual(errors, [])
  })
  await client.connect(new StdioClientTransport({ ...JSON.parse(config).mcpServers.yaogate, cwd: "/" }))
  return client
}

const text = async (client, name, args, options) => (await client.callTool({ name, arguments: args }, undefined, options)).content[0].text

async function serve(t) {
  const child = spawn(GATEWAY_BINARY, ["serve", GATEWAY_APP, "--grpc-addr", "127.0.0.1:0", "--http-addr", "127.0.0.1:0"])
  t.after(() => child.kill())
  await once(child.stdout, "data")
  return child
}

test("code mode, with no gateway running", async (t) => {
  const client = await connect(t, "--mode", "code")
  assert.deepEqual((await client.listTools()).tools.map((tool) => tool.name), ["code__Run", "code__Search"])
  const [{ name }] = JSON.parse(await text(client, "code__Search", { query: "twice" })).matches
  const source = `return [1, 2].map((n) => Process("${name}", { n }))`
  assert.deepEqual(JSON.parse(await text(client, "code__Run", { source })), { result: [2, 4], logs: [] })
})

test("the gateway's requests and notifications, across a restart", async (t) => {
  const gateway = await serve(t)
  const client = await connect(t, "--server", "desk")
  // Its answer needs another call, so the two must be in flight together.
  client.setRequestHandler(ElicitRequestSchema, async () => ({ action: "accept", content: { name: "Ada " + (await text(client, "Double", { n: 4 })) } }))
  const progress = []
  assert.equal(await text(client, "Ask", {}, { onprogress: (p) => progress.push(p.progress) }), "Ada 8")
  assert.deepEqual(progress, [1])

  await client.setLoggingLevel("error")
  const changed = new Promise((resolve) => client.setNotificationHandler(ToolListChangedNotificationSchema, resolve))
  gateway.kill()
  await once(gateway, "exit")
  await serve(t)
  await changed
  const logs = []
  client.setNotificationHandler(LoggingMessageNotificationSchema, ({ params }) => logs.push(params.data))
  assert.equal(await text(client, "Ask", {}), "Ada 8")
  assert.deepEqual(logs, ["loud"])
})
