// The official SDKs, with their default retries, behind one shape. Each ask()
// appends the answer to messages as its SDK's guide does.
import Anthropic from "@anthropic-ai/sdk"
import OpenAI from "openai"

const { GATEWAY_URL, GATEWAY_TOKEN } = process.env

export async function run(name, args, token = GATEWAY_TOKEN) {
  const response = await fetch(`${GATEWAY_URL}/v1/run/${name}`, {
    method: "POST",
    headers: { Authorization: `Bearer ${token}`, "Content-Type": "application/json" },
    body: JSON.stringify(args),
  })
  if (!response.ok) throw new Error(await response.text())
  return response.json()
}

/** Returns a new token with a subject of its own. */
export async function mint(options = {}) {
  return (await run("tokens.Create", { subject: crypto.randomUUID(), scopes: ["grpc:llm"], ...options })).token
}

export async function recordedUsage(token) {
  const [{ requests, estimated, input_tokens, output_tokens }] = (await run("llm.Usage", { group_by: [] }, token)).usage
  return { requests, estimated, input: input_tokens, output: output_tokens }
}

function openai(apiKey, options) {
  const sdk = new OpenAI({ baseURL: `${GATEWAY_URL}/v1`, apiKey, ...options })
  return {
    sdk,
    finishes: { stop: "stop", tools: "tool_calls", length: "length" },
    results: (results) => results.map(({ id, content }) => ({ role: "tool", tool_call_id: id, content })),
    async ask(messages, { stream, system, tools, schema, limit = 100, ...rest }) {
      const request = {
        ...rest,
        messages: system ? [{ role: "system", content: system }, ...messages] : messages,
        max_completion_tokens: limit,
        tools: tools?.map(({ name, input }) => ({ type: "function", function: { name, parameters: input } })),
        response_format: schema && { type: "json_schema", json_schema: { name: "answer", schema } },
      }
      const deltas = []
      const { choices: [{ message, finish_reason }], usage } = await (stream
        ? sdk.chat.completions.stream({ ...request, stream_options: { include_usage: true } })
          .on("content", (delta) => deltas.push(delta)).finalChatCompletion()
        : sdk.chat.completions.create(request))
      messages.push(message)
      return {
        text: message.content ?? "",
        deltas,
        calls: (message.tool_calls ?? []).map(({ id, function: f }) => ({ id, name: f.name, input: JSON.parse(f.arguments) })),
        finish: finish_reason,
        input: usage.prompt_tokens,
        output: usage.completion_tokens,
      }
    },
  }
}

function anthropic(apiKey, options) {
  const sdk = new Anthropic({ baseURL: GATEWAY_URL, apiKey, authToken: null, ...options })
  return {
    sdk,
    finishes: { stop: "end_turn", tools: "tool_use", length: "max_tokens" },
    results: (results) => [{ role: "user", content: results.map(({ id, content }) => ({ type: "tool_result", tool_use_id: id, content })) }],
    async ask(messages, { stream, tools, schema, limit = 100, ...rest }) {
      const request = {
        ...rest,
        messages,
        max_tokens: limit,
        tools: tools?.map(({ name, input }) => ({ name, input_schema: input })),
        output_config: schema && { format: { type: "json_schema", schema } },
      }
      const deltas = []
      const { content, stop_reason, usage } = await (stream
        ? sdk.messages.stream(request).on("text", (delta) => deltas.push(delta)).finalMessage()
        : sdk.messages.create(request))
      messages.push({ role: "assistant", content })
      return {
        text: content.map((block) => block.text ?? "").join(""),
        deltas,
        calls: content.filter((block) => block.type === "tool_use"),
        finish: stop_reason,
        input: usage.input_tokens + (usage.cache_read_input_tokens ?? 0) + (usage.cache_creation_input_tokens ?? 0),
        output: usage.output_tokens,
      }
    },
  }
}

export const clients = { openai, anthropic }

/** Each SDK with each type of connector, plain and streamed. */
export const pairings = Object.keys(clients).flatMap((caller) =>
  Object.keys(clients).flatMap((connector) =>
    [false, true].map((stream) => ({
      title: `${caller} SDK, ${connector} connector, ${stream ? "streamed" : "plain"}`,
      connect: clients[caller],
      connector,
      stream,
      model: `${connector}/small`,
    }))))
