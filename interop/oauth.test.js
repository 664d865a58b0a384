// The official TypeScript SDK signs in by itself. oauth_test.go is the person at the browser.
import assert from "node:assert/strict"
import { once } from "node:events"
import { createServer } from "node:http"
import { UnauthorizedError } from "@modelcontextprotocol/sdk/client/auth.js"
import { Client } from "@modelcontextprotocol/sdk/client/index.js"
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js"

const { GATEWAY_URL } = process.env

const callback = createServer((_, response) => response.writeHead(200, { connection: "close" }).end("Back in the app")).listen(0, "127.0.0.1")
await once(callback, "listening")
const redirectUrl = `http://127.0.0.1:${callback.address().port}/callback`

const kept = {}
const authProvider = {
  redirectUrl,
  clientMetadata: { client_name: "<b>Editor</b>", redirect_uris: [redirectUrl], grant_types: ["authorization_code", "refresh_token"] },
  state: () => "unguessable",
  clientInformation: () => kept.client,
  saveClientInformation: (client) => (kept.client = client),
  tokens: () => kept.tokens,
  saveTokens: (tokens) => (kept.tokens = tokens),
  codeVerifier: () => kept.verifier,
  saveCodeVerifier: (verifier) => (kept.verifier = verifier),
  redirectToAuthorization: (url) => console.log(url.href),
}
const transport = () => new StreamableHTTPClientTransport(new URL("/mcp", GATEWAY_URL), { authProvider })

const arrival = once(callback, "request")
const first = transport()
await assert.rejects(new Client({ name: "interop", version: "1" }).connect(first), UnauthorizedError)
const answer = new URL((await arrival)[0].url, redirectUrl).searchParams
callback.close()
assert.equal(answer.get("state"), "unguessable")
await first.finishAuth(answer.get("code"))

const client = new Client({ name: "interop", version: "1" })
await client.connect(transport())
const total = async () => (await client.callTool({ name: "shop_cart__Total", arguments: { items: [{ price: 2 }] } })).structuredContent
assert.deepEqual(await total(), { total: 2 })

// A 401 has the SDK refresh.
const { refresh_token } = kept.tokens
kept.tokens.access_token = "ygt_lost"
assert.deepEqual(await total(), { total: 2 })
assert.notEqual(kept.tokens.refresh_token, refresh_token)
await client.close()
process.exit() // the browser may hold a spare connection open
