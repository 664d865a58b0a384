declare const Exception: typeof import("./exception").Exception
declare const MCP: typeof import("./mcp").MCP

/** An OpenAI chat message. */
export interface ChatMessage {
  role: string
  content?: string | object[] | null
  [more: string]: unknown
}
/** What an assistant shows. A string is a message of type `text`. */
export type AgentMessage = string | { type?: string; props?: object; block_id?: string; thread_id?: string; message_id?: string }
/** The second argument of the hook `Next`. */
export interface AgentReply {
  messages: ChatMessage[]
  completion?: { content: string; tool_calls?: object[]; finish_reason: string; usage: Record<string, number> }
  tools: { toolcall_id: string; server: string; tool: string; arguments: any; result?: any; error?: string }[]
  error?: string
}
export interface AgentCallOptions {
  connector?: string
  metadata?: object
  locale?: string
  chat_id?: string
  skip?: object
  /** In seconds. */
  timeout?: number
}
export interface AgentTask {
  agent: string
  messages: ChatMessage[]
  options?: AgentCallOptions
}
export interface AgentResult {
  agent_id: string
  content?: string
  error?: string
  response?: Record<string, any>
}

/** The `ctx` of an assistant's hooks and of its own MCP tools. */
export interface AgentContext {
  assistant_id: string
  chat_id: string
  locale: string
  theme: string
  route: string
  referer: string
  accept: string
  metadata: Record<string, any>
  client: { type: string }
  authorized: { sub: string; user_id: string; client_id: string; scope: string }
  /** Shows a whole message, and returns its id. */
  Send(message: AgentMessage, blockId?: string): string
  /** Opens a message, and returns its id. */
  SendStream(message: AgentMessage, blockId?: string): string
  Append(id: string, message: AgentMessage, path?: string): string
  Replace(id: string, message: AgentMessage): string
  Merge(id: string, data: object, path?: string): string
  Set(id: string, data: unknown, path: string): string
  /** Closes a message, after appending `text`. */
  End(id: string, text?: string): string
  MessageID(): string
  BlockID(): string
  EndBlock(id: string): void
  mcp: {
    /** The tool's result, parsed if it is JSON. A tool that fails throws. */
    CallTool<T = any>(server: string, tool: string, args?: object): T
    ListTools(server: string): { tools: { name: string; description?: string; inputSchema?: object }[] }
  }
  /** Other assistants. One that fails gives `error`. */
  agent: {
    Call(agent: string, messages: ChatMessage[], options?: AgentCallOptions): AgentResult
    All(tasks: AgentTask[]): AgentResult[]
    /** As All, but results that come after the first success are null. */
    Any(tasks: AgentTask[]): (AgentResult | null)[]
    /** As All, but results that come after the first are null. */
    Race(tasks: AgentTask[]): (AgentResult | null)[]
  }
}

export function __agentContext(fields: any): AgentContext {
  const output = (action: string, more?: object): string => Process("hooks.Output", { action, ...more })
  return {
    ...fields,
    Send: (message, block) => output("send", { message, block }),
    SendStream: (message, block) => output("open", { message, block }),
    Append: (id, message, path) => output("append", { id, message, path }),
    Replace: (id, message) => output("replace", { id, message }),
    Merge: (id, message, path) => output("merge", { id, message, path }),
    Set: (id, message, path) => output("set", { id, message, path }),
    End: (id, message) => output("end", { id, message }),
    MessageID: () => output("message_id"),
    BlockID: () => output("block_id"),
    EndBlock: (id) => void output("end_block", { id }),
    mcp: { CallTool: callTool, ListTools: (server) => new MCP(server).ListTools() },
    agent: {
      Call: (agent, messages, options) => callAgents([{ agent, messages, options }], () => false)[0],
      All: (tasks) => callAgents(tasks, () => false),
      Any: (tasks) => callAgents(tasks, (result) => !result.error),
      Race: (tasks) => callAgents(tasks, () => true),
    },
  } satisfies AgentContext
}

function callTool(server: string, tool: string, args?: object): any {
  const result = new MCP(server).CallTool(tool, args)
  const parts = result.content ?? []
  if (result.isError) throw new Exception(parts.map((part) => part.text ?? "").join("\n"), 500)
  const values = parts.map((part) => {
    try {
      return part.type === "text" ? JSON.parse(part.text!) : part
    } catch {
      return part.text
    }
  })
  return result.structuredContent ?? (values.length > 1 ? values : (values[0] ?? null))
}

function callAgents(tasks: AgentTask[], decides: (result: AgentResult) => boolean): (AgentResult | null)[] {
  if (!Array.isArray(tasks)) throw new TypeError("expected a list of { agent, messages, options }")
  const results: (AgentResult | null)[] = tasks.map(() => null)
  let decided = false
  __parallel(
    tasks.map(({ agent, messages, options }) => {
      const { connector, metadata, locale, chat_id, skip, timeout } = options ?? {}
      return [0, "agent.Call", { assistant_id: agent, messages, model: connector, metadata, locale, chat_id, skip, timeout }]
    }),
    (index, result, error) => {
      if (decided) return
      const outcome: AgentResult = error ? { agent_id: tasks[index].agent, error: error.message } : (result as AgentResult)
      results[index] = outcome
      decided = decides(outcome)
    },
  )
  return results
}
