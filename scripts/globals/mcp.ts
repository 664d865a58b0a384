/** Text, an image, audio, a resource or a link to one, as MCP defines them. Bytes become base64. */
export interface MCPContent {
  type: "text" | "image" | "audio" | "resource" | "resource_link"
  text?: string
  data?: string | Uint8Array
  mimeType?: string
  resource?: MCPResourceContents
  uri?: string
  name?: string
  [more: string]: unknown
}
export interface MCPResourceContents {
  uri: string
  mimeType?: string
  text?: string
  blob?: string | Uint8Array
}
export interface MCPMessage {
  role: "user" | "assistant"
  content: MCPContent
}
export interface MCPToolResult {
  content: MCPContent[]
  structuredContent?: unknown
  isError?: boolean
}
export interface MCPListed {
  name: string
  description?: string
  [more: string]: unknown
}
export interface MCPRequest {
  method: "sampling/createMessage" | "elicitation/create" | "roots/list"
  params?: object
}

/** An MCP server of the app, of any kind. The static members talk to the MCP client of this call. */
export class MCP {
  /** Without an id: all servers, with names such as `github__search`. */
  constructor(readonly id: string = "") {}

  ListTools(): { tools: MCPListed[] } {
    return Process("mcp.ListTools", { server: this.id })
  }
  /** A tool that fails gives `isError`; an unknown one throws. */
  CallTool(name: string, args?: object): MCPToolResult {
    return Process("mcp.CallTool", { server: this.id, name, arguments: args ?? {} })
  }
  ListResources(): { resources: (MCPListed & { uri: string })[] } {
    return Process("mcp.ListResources", { server: this.id })
  }
  ReadResource(uri: string): { contents: MCPResourceContents[] } {
    return Process("mcp.ReadResource", { server: this.id, uri })
  }
  ListPrompts(): { prompts: MCPListed[] } {
    return Process("mcp.ListPrompts", { server: this.id })
  }
  GetPrompt(name: string, args?: object): { description?: string; messages: MCPMessage[] } {
    return Process("mcp.GetPrompt", { server: this.id, name, arguments: args ?? {} })
  }
  /** Tells the clients that subscribed to one of this server's resources. */
  ResourceUpdated(uri: string): void {
    Process("client.ResourceUpdated", { server: this.id, uri })
  }
  /** Does nothing: the gateway owns the connections. */
  Release(): void {}

  /** Return this from a tool, a resource or a prompt to give its MCP result yourself. */
  static result(result: MCPToolResult | { contents: MCPResourceContents[] } | { description?: string; messages: MCPMessage[] }): { $mcp: object } {
    return { $mcp: JSON.parse(JSON.stringify(result, (_, value) => (value instanceof Uint8Array ? __toText(value, "base64") : value))) }
  }
  /** Does nothing unless the client asked for progress. */
  static progress(progress: number, total?: number, message?: string): void {
    Process("client.Progress", { progress, total, message })
  }
  /** Does nothing unless the client wants this level. */
  static log(level: "debug" | "info" | "notice" | "warning" | "error" | "critical" | "alert" | "emergency", data: unknown, logger?: string): void {
    Process("client.Log", { level, data: data ?? null, logger })
  }
  /** What the client can be asked. Empty if the call did not come from an MCP client. */
  static capabilities(): { sampling?: object; elicitation?: object; roots?: object } {
    return Process("client.Capabilities")
  }
  /** Asks the client's model, and waits. */
  static sample(params: { messages: MCPMessage[]; maxTokens: number; [more: string]: unknown }): MCPMessage & { model: string } {
    return askOne("sampling/createMessage", params)
  }
  /** Asks the client's user, and waits. */
  static elicit<T = Record<string, unknown>>(params: { message: string; [more: string]: unknown }): { action: "accept" | "decline" | "cancel"; content?: T } {
    return askOne("elicitation/create", params)
  }
  /** Asks several things in one round trip, and returns the results under the same names. */
  static ask<Name extends string>(requests: Record<Name, MCPRequest>): Record<Name, Record<string, unknown>> {
    return Process("client.Ask", { requests })
  }
}

// Nobody can answer in advance under a name that they have not seen.
function askOne<T>(method: MCPRequest["method"], params: object): T {
  const name = Math.random().toString(36).slice(2)
  return MCP.ask({ [name]: { method, params } })[name] as T
}
