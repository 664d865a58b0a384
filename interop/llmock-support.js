// The model of agents_test.go: it looks an order up, refunds it, and repeats what it was told.
import { LLMock } from "@copilotkit/aimock"

const mock = new LLMock({ host: "127.0.0.1", port: 0, chunkSize: 5, auth: { apiKeys: [process.env.PROVIDER_KEY] } })
const usage = { prompt_tokens: 30, completion_tokens: 12, total_tokens: 42 }

mock.onMessage("Refund", ({ messages, tools }) => {
  const results = messages.filter(({ role }) => role === "tool").map(({ content }) => content)
  const next = ["Lookup", "Refund"][results.length]
  if (!next) return { content: `Done: ${results.join(" | ")}`, usage }
  const { name } = tools.find((tool) => tool.function.name.endsWith(next)).function
  return { toolCalls: [{ name, arguments: `{"order":${messages.find(({ role }) => role === "user").content.match(/\d+/)}}` }], usage }
})
mock.onMessage("Echo", ({ messages }) => ({ content: messages.map(({ role }) => role).join(), usage }))
console.log(await mock.start())
