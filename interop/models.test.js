// The official model SDKs against a gateway that models_test.go puts in front of llmock.js.
import assert from "node:assert/strict"
import { test } from "node:test"
import { clients, mint, pairings, recordedUsage } from "./model-clients.js"

const tools = [
  { name: "weather", input: { type: "object", properties: { city: { type: "string" } } }, run: ({ city }) => ({ Zürich: "9 °C", 東京: "21 °C" })[city] },
  { name: "subtract", input: { type: "object", properties: { a: { type: "number" }, b: { type: "number" } } }, run: ({ a, b }) => `"${a - b}"` },
]

for (const { title, connect, model, stream } of pairings) {
  test(`two steps of tools: ${title}`, async () => {
    const token = await mint()
    const client = connect(token)
    const messages = [{ role: "user", content: "How much warmer is Tokyo than Zürich?" }]
    for (const [text, finish, calls] of [
      ["Let me look.", "tools", 2],
      ["", "tools", 1],
      ['weather(Zürich) = 9 °C\nweather(東京) = 21 °C\nsubtract(21,9) = "12"', "stop", 0],
    ]) {
      const answer = await client.ask(messages, { model, stream, tools, system: "Be brief." })
      assert.deepEqual(
        [answer.text, answer.deltas.join(""), answer.finish, answer.calls.length, answer.input, answer.output],
        [text, stream ? text : "", client.finishes[finish], calls, 30, 12],
      )
      const results = answer.calls.map(({ id, name, input }) => ({ id, content: tools.find((tool) => tool.name === name).run(input) }))
      messages.push(...client.results(results))
    }
    assert.deepEqual(await recordedUsage(token), { requests: 3, estimated: 0, input: 90, output: 36 })
  })

  test(`an exhausted budget is not retried: ${title}`, async () => {
    let sent = 0
    const token = await mint({ budget: { tokens: 40 } })
    const client = connect(token, { maxRetries: 2, fetch: (...args) => (sent++, fetch(...args)) })
    const hello = () => client.ask([{ role: "user", content: "Hello" }], { model, stream })
    assert.equal((await hello()).text, "Hi.")
    await assert.rejects(hello(), { status: 402, message: /budget .* is used up/ })
    assert.equal(sent, 2)
    assert.equal((await recordedUsage(token)).requests, 1)
  })
}

// Anthropic's SDK has no embeddings, and llmock cannot write base64, which is OpenAI's default.
test("embeddings", async () => {
  const { sdk } = clients.openai(await mint())
  const { data } = await sdk.embeddings.create({ model: "openai/small", input: "a lamp", encoding_format: "float" })
  assert.deepEqual(data[0].embedding, [0.5, -0.25, 1])
})

for (const [name, connect] of Object.entries(clients)) {
  test(`the ${name} SDK lists the models that its token may use`, async () => {
    const list = async (scope) => {
      const ids = []
      for await (const { id } of connect(await mint({ scopes: [scope] })).sdk.models.list()) ids.push(id)
      return ids
    }
    assert.deepEqual(await list("process:llm.fast.*"), ["fast"])
    assert.ok((await list("grpc:llm")).includes("smart"))
  })
}
