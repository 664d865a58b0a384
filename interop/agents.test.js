// The official model SDKs use an assistant as a model.
import assert from "node:assert/strict"
import { test } from "node:test"
import { clients, mint, run } from "./model-clients.js"

const model = "agent/support"

for (const [title, connect] of Object.entries(clients)) {
  for (const stream of [false, true]) {
    test(`${title}, stream ${stream}: the tools run in the gateway`, async () => {
      const client = connect(await mint({ scopes: ["process:agent.support.Run"] }))
      const answer = await client.ask([{ role: "user", content: "Refund order 7" }], { model, stream })
      assert.match(answer.text, /^Done: .*found 7.* \| .*refunded 7/)
      assert.deepEqual(
        [answer.deltas.length > 1, answer.calls, answer.finish, answer.input, answer.output],
        [stream, [], client.finishes.stop, 90, 36],
      )
      assert.deepEqual((await client.sdk.models.list()).data.map(({ id }) => id), [model])
    })
  }
}

for (const metadata of [undefined, { chat_id: "kept" }]) {
  test(`history is not doubled, with metadata ${JSON.stringify(metadata)}`, async () => {
    const client = clients.openai(await mint({ scopes: ["grpc:agent"] }))
    const messages = [{ role: "user", content: "Echo" }]
    await client.ask(messages, { model, metadata })
    messages.push({ role: "user", content: "Echo" })
    assert.equal((await client.ask(messages, { model, metadata })).text, "system,user,assistant,user")
    const alone = await client.ask([{ role: "user", content: "Echo" }], { model, metadata })
    assert.equal(alone.text, metadata ? "system,user,assistant,user,assistant,user" : "system,user")
  })
}

test("a stream names the approval that a tool waits for", async () => {
  const { sdk } = clients.openai(await mint({ scopes: ["grpc:agent"] }))
  let text = ""
  for await (const { choices: [{ delta }] } of await sdk.chat.completions.create({ model, stream: true, messages: [{ role: "user", content: "Refund order 900" }] })) {
    const [approval_id] = delta.reasoning_content?.match(/[0-9A-Z]{26}/) ?? []
    if (approval_id) await run("approvals.Decide", { approval_id, decision: "deny", reason: "too much" })
    text += delta.content ?? ""
  }
  assert.match(text, /too much/)
})

test("a run that fails is not started again", async () => {
  let sent = 0
  const client = clients.openai(await mint({ scopes: ["grpc:agent"] }), { fetch: (...args) => (sent++, fetch(...args)) })
  await assert.rejects(client.ask([{ role: "user", content: "Hello" }], { model: "agent/broken" }), { status: 500, message: /out of order/ })
  assert.equal(sent, 1)
  await assert.rejects(client.ask([{ role: "user", content: "Hello" }], { model: "agent/nobody" }), { status: 404 })
  await assert.rejects(client.sdk.embeddings.create({ model, input: "a" }), { status: 400 })
})

test("the right to models is not the right to agents", async () => {
  const client = clients.openai(await mint())
  await assert.rejects(client.ask([{ role: "user", content: "Echo" }], { model, stream: true }), { status: 403 })
  assert.deepEqual((await client.sdk.models.list()).data.map(({ id }) => id), ["mock"])
})
