// A provider of both dialects for models.test.js. It builds each answer from the
// tool results that reached it, so the last one shows what survived the trip.
import { LLMock } from "@copilotkit/aimock"

const mock = new LLMock({ host: "127.0.0.1", port: 0, chunkSize: 5, auth: { apiKeys: [process.env.PROVIDER_KEY] } })
const usage = { prompt_tokens: 30, completion_tokens: 12, total_tokens: 42, input_tokens: 30, output_tokens: 12 }
const call = (name, args) => ({ name, arguments: JSON.stringify(args) })

mock.onEmbedding("lamp", { embedding: [0.5, -0.25, 1] })
mock.onMessage("Hello", { content: "Hi.", usage })
mock.on({ systemMessage: "Be brief.", userMessage: "warmer", toolName: "weather" }, ({ messages }) => {
  const calls = messages.flatMap((message) => message.tool_calls ?? [])
  const results = messages.filter((message) => message.role === "tool").map((result) => {
    const asked = calls.find(({ id }) => id === result.tool_call_id).function
    return `${asked.name}(${Object.values(JSON.parse(asked.arguments)).join()}) = ${result.content}`
  })
  if (results.length === 0) {
    return { content: "Let me look.", toolCalls: [call("weather", { city: "Zürich" }), call("weather", { city: "東京" })], usage }
  }
  if (results.length === 2) return { toolCalls: [call("subtract", { a: 21, b: 9 })], usage }
  return { content: results.join("\n"), usage }
})
console.log(await mock.start())
