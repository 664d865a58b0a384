// The official TypeScript client gets the same answers from the stock servers
// through the gateway as directly. stock_test.go starts the gateway.
import assert from "node:assert/strict"
import { readFileSync } from "node:fs"
import { test } from "node:test"
import { Client } from "@modelcontextprotocol/sdk/client/index.js"
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js"
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js"
import { CreateMessageRequestSchema, ElicitRequestSchema } from "@modelcontextprotocol/sdk/types.js"

const { GATEWAY_URL, GATEWAY_TOKEN, GATEWAY_APP } = process.env
const { mcpServers } = JSON.parse(readFileSync(`${GATEWAY_APP}/mcp.json`, "utf8"))
const cases = JSON.parse(readFileSync("stock-servers.json", "utf8").replaceAll("$FILES", `${GATEWAY_APP}/files`))

// answers returns all that a client sees of a server, whose names start with prefix.
async function answers(transport, prefix, { calls, prompts = [], reads = [], completions = [] }) {
  const client = new Client({ name: "interop", version: "1" }, { capabilities: { sampling: {}, elicitation: {} } })
  const seen = { asked: [], progress: [], results: [] }
  client.setRequestHandler(CreateMessageRequestSchema, ({ params }) => {
    seen.asked.push(params)
    return { model: "m", role: "assistant", content: { type: "text", text: "sampled" } }
  })
  client.setRequestHandler(ElicitRequestSchema, ({ params }) => {
    seen.asked.push(params)
    return { action: "accept", content: { name: "Ada" } }
  })
  await client.connect(transport)
  try {
    const byName = (items) => Object.fromEntries(items.filter((item) => item.name.startsWith(prefix))
      .map(({ name, ...rest }) => [name.slice(prefix.length), rest]))
    seen.tools = byName((await client.listTools()).tools)
    // The client drops a notice that arrives together with its result, as the last may.
    const onprogress = (notice) => notice.progress === 1 && seen.progress.push(notice)
    for (const [name, args] of calls) seen.results.push(await client.callTool({ name: prefix + name, arguments: args }, undefined, { onprogress }))
    for (const [name, args] of prompts) seen.results.push(await client.getPrompt({ name: prefix + name, arguments: args }))
    for (const uri of reads) seen.results.push(await client.readResource({ uri }))
    for (const [name, argument] of completions) seen.results.push(await client.complete({ ref: { type: "ref/prompt", name: prefix + name }, argument }))
    if (reads.length) {
      seen.prompts = byName((await client.listPrompts()).prompts)
      seen.resources = (await client.listResources()).resources
      seen.templates = (await client.listResourceTemplates()).resourceTemplates
    }
    return seen
  } finally {
    await client.close()
  }
}

function gateway(path) {
  return new StreamableHTTPClientTransport(new URL(path, GATEWAY_URL), { requestInit: { headers: { Authorization: `Bearer ${GATEWAY_TOKEN}` } } })
}

for (const [server, script] of Object.entries(cases)) {
  test(server, async () => {
    const direct = await answers(new StdioClientTransport({ ...mcpServers[server], stderr: "ignore" }), "", script)
    assert.equal(direct.results.filter((result) => result.isError).length, script.errors)
    assert.equal(direct.asked.length, script.asked)
    assert.deepEqual(await answers(gateway(`/mcp/${server}`), "", script), direct)
    assert.deepEqual(await answers(gateway("/mcp"), `${server}__`, script), direct)
  })
}
