// The official model SDKs against a gateway that models_test.go puts in front of a real model.
import assert from "node:assert/strict"
import { test } from "node:test"
import { mint, pairings, recordedUsage } from "./model-clients.js"

const schema = {
  type: "object",
  properties: { city: { type: "string", maxLength: 20 }, is_capital: { type: "boolean" } },
  required: ["city", "is_capital"],
  additionalProperties: false,
}

for (const { title, connect, connector, model, stream } of pairings) {
  test(title, async (t) => {
    const token = await mint()
    const client = connect(token)
    const used = { requests: 0, estimated: 0, input: 0, output: 0 }
    async function say(messages, content, finish, options) {
      messages.push({ role: "user", content })
      const answer = await client.ask(messages, { model, stream, temperature: 0, ...options })
      t.diagnostic(`${content} -> ${JSON.stringify(answer.text)} (${answer.finish}, ${answer.input} in, ${answer.output} out)`)
      assert.equal(answer.finish, client.finishes[finish])
      assert.ok(answer.input > 0 && answer.output > 0)
      if (stream) assert.ok(answer.deltas.length > 1 && answer.deltas.join("") === answer.text)
      used.requests++
      used.input += answer.input
      used.output += answer.output
      return answer
    }

    const conversation = []
    assert.match((await say(conversation, "What is the capital of France?", "stop")).text, /Paris/)
    assert.match((await say(conversation, "And of Italy?", "stop")).text, /Rome/)
    assert.equal((await say([], "Tell me a long story.", "length", { limit: 8 })).output, 8)
    // llama-server's own /v1/messages takes no schema.
    if (connector === "openai") {
      const { text } = await say([], "Name the capital of France, as JSON.", "stop", { schema })
      assert.deepEqual(JSON.parse(text), { city: "Paris", is_capital: true })
    }
    assert.deepEqual(await recordedUsage(token), used)
  })
}
