// Code generated from proto/yao.proto by make generate. DO NOT EDIT.

import Foundation

/// Yao dispatches every call to one registry of named processes.
public enum Yao {
  public struct Stub: Sendable {
    let transport: Transport

    /// Run calls a process and returns its result.
    public func run(_ request: RunRequest, timeout: TimeInterval? = nil) async throws -> RunResponse {
      try await transport.unary("yao.Yao/Run", request, timeout)
    }

    /// Stream calls a process and sends each JSON value that it yields. The done
    /// chunk holds the result.
    public func stream(_ request: RunRequest, timeout: TimeInterval? = nil) -> ServerStream<Chunk> {
      transport.stream("yao.Yao/Stream", request, timeout)
    }

    /// Shell runs a program, with no shell in between, and returns its output.
    public func shell(_ request: ShellRequest, timeout: TimeInterval? = nil) async throws -> ShellResponse {
      try await transport.unary("yao.Yao/Shell", request, timeout)
    }

    /// ShellStream sends a program's stdout and stderr as raw bytes. The done
    /// chunk is {"exit_code":N}.
    public func shellStream(_ request: ShellRequest, timeout: TimeInterval? = nil) -> ServerStream<Chunk> {
      transport.stream("yao.Yao/ShellStream", request, timeout)
    }

    /// API sends a request through the HTTP router, in memory.
    public func api(_ request: APIRequest, timeout: TimeInterval? = nil) async throws -> APIResponse {
      try await transport.unary("yao.Yao/API", request, timeout)
    }

    /// MCPListTools lists the MCP tools that the caller may use.
    public func mcpListTools(_ request: MCPListRequest, timeout: TimeInterval? = nil) async throws -> MCPListResponse {
      try await transport.unary("yao.Yao/MCPListTools", request, timeout)
    }

    /// MCPCallTool calls an MCP tool.
    public func mcpCallTool(_ request: MCPCallRequest, timeout: TimeInterval? = nil) async throws -> MCPCallResponse {
      try await transport.unary("yao.Yao/MCPCallTool", request, timeout)
    }

    /// MCPListResources lists the MCP resources that the caller may read.
    public func mcpListResources(_ request: MCPListRequest, timeout: TimeInterval? = nil) async throws -> MCPResourcesResponse {
      try await transport.unary("yao.Yao/MCPListResources", request, timeout)
    }

    /// MCPReadResource reads an MCP resource.
    public func mcpReadResource(_ request: MCPResourceRequest, timeout: TimeInterval? = nil) async throws -> MCPResourceResponse {
      try await transport.unary("yao.Yao/MCPReadResource", request, timeout)
    }

    /// ChatCompletions asks a model for a whole answer.
    public func chatCompletions(_ request: ChatRequest, timeout: TimeInterval? = nil) async throws -> ChatResponse {
      try await transport.unary("yao.Yao/ChatCompletions", request, timeout)
    }

    /// ChatCompletionsStream asks a model and sends its answer as it comes.
    public func chatCompletionsStream(_ request: ChatRequest, timeout: TimeInterval? = nil) -> ServerStream<ChatChunk> {
      transport.stream("yao.Yao/ChatCompletionsStream", request, timeout)
    }

    /// AgentStream runs one turn of an assistant.
    public func agentStream(_ request: AgentRequest, timeout: TimeInterval? = nil) -> ServerStream<AgentChunk> {
      transport.stream("yao.Yao/AgentStream", request, timeout)
    }

    /// Healthz answers "ok". It needs no token.
    public func healthz(_ request: Empty, timeout: TimeInterval? = nil) async throws -> HealthzResponse {
      try await transport.unary("yao.Yao/Healthz", request, timeout)
    }

    /// Heartbeat reports a sandbox's figures and learns whether it may go on.
    public func heartbeat(_ request: HeartbeatRequest, timeout: TimeInterval? = nil) async throws -> HeartbeatResponse {
      try await transport.unary("yao.Yao/Heartbeat", request, timeout)
    }
  }

  public struct RunRequest: Codable, Equatable, Sendable {
    /// A process name, such as scripts.hello.Greet.
    public var process: String
    /// A JSON array. Empty means [], and a bare object means [object].
    public var args: Data
    /// Seconds; 0 is the process's own deadline.
    public var timeout: Int32

    private enum CodingKeys: String, CodingKey { case process = "process", args = "args", timeout = "timeout" }

    public init(process: String = "", args: Data = Data(), timeout: Int32 = 0) {
      self.process = process
      self.args = args
      self.timeout = timeout
    }

    public init(from decoder: any Decoder) throws {
      let fields = try decoder.container(keyedBy: CodingKeys.self)
      self.process = try fields.decodeIfPresent(String.self, forKey: .process) ?? ""
      self.args = try fields.decodeIfPresent(Data.self, forKey: .args) ?? Data()
      self.timeout = try fields.decodeIfPresent(Int32.self, forKey: .timeout) ?? 0
    }

    public func encode(to encoder: any Encoder) throws {
      var fields = encoder.container(keyedBy: CodingKeys.self)
      if self.process != "" { try fields.encode(self.process, forKey: .process) }
      if self.args != Data() { try fields.encode(self.args, forKey: .args) }
      if self.timeout != 0 { try fields.encode(self.timeout, forKey: .timeout) }
    }
  }

  public struct RunResponse: Codable, Equatable, Sendable {
    /// The result, as JSON.
    public var data: Data

    private enum CodingKeys: String, CodingKey { case data = "data" }

    public init(data: Data = Data()) {
      self.data = data
    }

    public init(from decoder: any Decoder) throws {
      let fields = try decoder.container(keyedBy: CodingKeys.self)
      self.data = try fields.decodeIfPresent(Data.self, forKey: .data) ?? Data()
    }

    public func encode(to encoder: any Encoder) throws {
      var fields = encoder.container(keyedBy: CodingKeys.self)
      if self.data != Data() { try fields.encode(self.data, forKey: .data) }
    }
  }

  public struct Chunk: Codable, Equatable, Sendable {
    public var data: Data
    public var done: Bool

    private enum CodingKeys: String, CodingKey { case data = "data", done = "done" }

    public init(data: Data = Data(), done: Bool = false) {
      self.data = data
      self.done = done
    }

    public init(from decoder: any Decoder) throws {
      let fields = try decoder.container(keyedBy: CodingKeys.self)
      self.data = try fields.decodeIfPresent(Data.self, forKey: .data) ?? Data()
      self.done = try fields.decodeIfPresent(Bool.self, forKey: .done) ?? false
    }

    public func encode(to encoder: any Encoder) throws {
      var fields = encoder.container(keyedBy: CodingKeys.self)
      if self.data != Data() { try fields.encode(self.data, forKey: .data) }
      if self.done != false { try fields.encode(self.done, forKey: .done) }
    }
  }

  public struct ShellRequest: Codable, Equatable, Sendable {
    public var command: String
    public var args: [String]
    /// Added to a short allow-list of the gateway's environment.
    public var env: [String: String]
    /// Seconds; 0 is 30, and anything above 300 is 300.
    public var timeout: Int32

    private enum CodingKeys: String, CodingKey { case command = "command", args = "args", env = "env", timeout = "timeout" }

    public init(command: String = "", args: [String] = [], env: [String: String] = [:], timeout: Int32 = 0) {
      self.command = command
      self.args = args
      self.env = env
      self.timeout = timeout
    }

    public init(from decoder: any Decoder) throws {
      let fields = try decoder.container(keyedBy: CodingKeys.self)
      self.command = try fields.decodeIfPresent(String.self, forKey: .command) ?? ""
      self.args = try fields.decodeIfPresent([String].self, forKey: .args) ?? []
      self.env = try fields.decodeIfPresent([String: String].self, forKey: .env) ?? [:]
      self.timeout = try fields.decodeIfPresent(Int32.self, forKey: .timeout) ?? 0
    }

    public func encode(to encoder: any Encoder) throws {
      var fields = encoder.container(keyedBy: CodingKeys.self)
      if self.command != "" { try fields.encode(self.command, forKey: .command) }
      if self.args != [] { try fields.encode(self.args, forKey: .args) }
      if self.env != [:] { try fields.encode(self.env, forKey: .env) }
      if self.timeout != 0 { try fields.encode(self.timeout, forKey: .timeout) }
    }
  }

  public struct ShellResponse: Codable, Equatable, Sendable {
    public var stdout: Data
    public var stderr: Data
    public var exitCode: Int32

    private enum CodingKeys: String, CodingKey { case stdout = "stdout", stderr = "stderr", exitCode = "exitCode" }

    public init(stdout: Data = Data(), stderr: Data = Data(), exitCode: Int32 = 0) {
      self.stdout = stdout
      self.stderr = stderr
      self.exitCode = exitCode
    }

    public init(from decoder: any Decoder) throws {
      let fields = try decoder.container(keyedBy: CodingKeys.self)
      self.stdout = try fields.decodeIfPresent(Data.self, forKey: .stdout) ?? Data()
      self.stderr = try fields.decodeIfPresent(Data.self, forKey: .stderr) ?? Data()
      self.exitCode = try fields.decodeIfPresent(Int32.self, forKey: .exitCode) ?? 0
    }

    public func encode(to encoder: any Encoder) throws {
      var fields = encoder.container(keyedBy: CodingKeys.self)
      if self.stdout != Data() { try fields.encode(self.stdout, forKey: .stdout) }
      if self.stderr != Data() { try fields.encode(self.stderr, forKey: .stderr) }
      if self.exitCode != 0 { try fields.encode(self.exitCode, forKey: .exitCode) }
    }
  }

  public struct APIRequest: Codable, Equatable, Sendable {
    public var method: String
    public var path: String
    public var headers: [String: String]
    public var body: Data

    private enum CodingKeys: String, CodingKey { case method = "method", path = "path", headers = "headers", body = "body" }

    public init(method: String = "", path: String = "", headers: [String: String] = [:], body: Data = Data()) {
      self.method = method
      self.path = path
      self.headers = headers
      self.body = body
    }

    public init(from decoder: any Decoder) throws {
      let fields = try decoder.container(keyedBy: CodingKeys.self)
      self.method = try fields.decodeIfPresent(String.self, forKey: .method) ?? ""
      self.path = try fields.decodeIfPresent(String.self, forKey: .path) ?? ""
      self.headers = try fields.decodeIfPresent([String: String].self, forKey: .headers) ?? [:]
      self.body = try fields.decodeIfPresent(Data.self, forKey: .body) ?? Data()
    }

    public func encode(to encoder: any Encoder) throws {
      var fields = encoder.container(keyedBy: CodingKeys.self)
      if self.method != "" { try fields.encode(self.method, forKey: .method) }
      if self.path != "" { try fields.encode(self.path, forKey: .path) }
      if self.headers != [:] { try fields.encode(self.headers, forKey: .headers) }
      if self.body != Data() { try fields.encode(self.body, forKey: .body) }
    }
  }

  public struct APIResponse: Codable, Equatable, Sendable {
    public var status: Int32
    public var headers: [String: String]
    public var body: Data

    private enum CodingKeys: String, CodingKey { case status = "status", headers = "headers", body = "body" }

    public init(status: Int32 = 0, headers: [String: String] = [:], body: Data = Data()) {
      self.status = status
      self.headers = headers
      self.body = body
    }

    public init(from decoder: any Decoder) throws {
      let fields = try decoder.container(keyedBy: CodingKeys.self)
      self.status = try fields.decodeIfPresent(Int32.self, forKey: .status) ?? 0
      self.headers = try fields.decodeIfPresent([String: String].self, forKey: .headers) ?? [:]
      self.body = try fields.decodeIfPresent(Data.self, forKey: .body) ?? Data()
    }

    public func encode(to encoder: any Encoder) throws {
      var fields = encoder.container(keyedBy: CodingKeys.self)
      if self.status != 0 { try fields.encode(self.status, forKey: .status) }
      if self.headers != [:] { try fields.encode(self.headers, forKey: .headers) }
      if self.body != Data() { try fields.encode(self.body, forKey: .body) }
    }
  }

  public struct MCPListRequest: Codable, Equatable, Sendable {
    /// An MCP server's id. Empty means all servers, with each tool named
    /// <server>__<tool>.
    public var sessionId: String

    private enum CodingKeys: String, CodingKey { case sessionId = "sessionId" }

    public init(sessionId: String = "") {
      self.sessionId = sessionId
    }

    public init(from decoder: any Decoder) throws {
      let fields = try decoder.container(keyedBy: CodingKeys.self)
      self.sessionId = try fields.decodeIfPresent(String.self, forKey: .sessionId) ?? ""
    }

    public func encode(to encoder: any Encoder) throws {
      var fields = encoder.container(keyedBy: CodingKeys.self)
      if self.sessionId != "" { try fields.encode(self.sessionId, forKey: .sessionId) }
    }
  }

  public struct MCPListResponse: Codable, Equatable, Sendable {
    /// A JSON array of MCP tools.
    public var tools: Data

    private enum CodingKeys: String, CodingKey { case tools = "tools" }

    public init(tools: Data = Data()) {
      self.tools = tools
    }

    public init(from decoder: any Decoder) throws {
      let fields = try decoder.container(keyedBy: CodingKeys.self)
      self.tools = try fields.decodeIfPresent(Data.self, forKey: .tools) ?? Data()
    }

    public func encode(to encoder: any Encoder) throws {
      var fields = encoder.container(keyedBy: CodingKeys.self)
      if self.tools != Data() { try fields.encode(self.tools, forKey: .tools) }
    }
  }

  public struct MCPCallRequest: Codable, Equatable, Sendable {
    /// As in MCPListRequest.
    public var sessionId: String
    public var tool: String
    /// A JSON object; empty means {}.
    public var arguments: Data

    private enum CodingKeys: String, CodingKey { case sessionId = "sessionId", tool = "tool", arguments = "arguments" }

    public init(sessionId: String = "", tool: String = "", arguments: Data = Data()) {
      self.sessionId = sessionId
      self.tool = tool
      self.arguments = arguments
    }

    public init(from decoder: any Decoder) throws {
      let fields = try decoder.container(keyedBy: CodingKeys.self)
      self.sessionId = try fields.decodeIfPresent(String.self, forKey: .sessionId) ?? ""
      self.tool = try fields.decodeIfPresent(String.self, forKey: .tool) ?? ""
      self.arguments = try fields.decodeIfPresent(Data.self, forKey: .arguments) ?? Data()
    }

    public func encode(to encoder: any Encoder) throws {
      var fields = encoder.container(keyedBy: CodingKeys.self)
      if self.sessionId != "" { try fields.encode(self.sessionId, forKey: .sessionId) }
      if self.tool != "" { try fields.encode(self.tool, forKey: .tool) }
      if self.arguments != Data() { try fields.encode(self.arguments, forKey: .arguments) }
    }
  }

  public struct MCPCallResponse: Codable, Equatable, Sendable {
    /// An MCP tool result, as JSON.
    public var result: Data

    private enum CodingKeys: String, CodingKey { case result = "result" }

    public init(result: Data = Data()) {
      self.result = result
    }

    public init(from decoder: any Decoder) throws {
      let fields = try decoder.container(keyedBy: CodingKeys.self)
      self.result = try fields.decodeIfPresent(Data.self, forKey: .result) ?? Data()
    }

    public func encode(to encoder: any Encoder) throws {
      var fields = encoder.container(keyedBy: CodingKeys.self)
      if self.result != Data() { try fields.encode(self.result, forKey: .result) }
    }
  }

  public struct MCPResourcesResponse: Codable, Equatable, Sendable {
    /// A JSON array of MCP resources.
    public var resources: Data

    private enum CodingKeys: String, CodingKey { case resources = "resources" }

    public init(resources: Data = Data()) {
      self.resources = resources
    }

    public init(from decoder: any Decoder) throws {
      let fields = try decoder.container(keyedBy: CodingKeys.self)
      self.resources = try fields.decodeIfPresent(Data.self, forKey: .resources) ?? Data()
    }

    public func encode(to encoder: any Encoder) throws {
      var fields = encoder.container(keyedBy: CodingKeys.self)
      if self.resources != Data() { try fields.encode(self.resources, forKey: .resources) }
    }
  }

  public struct MCPResourceRequest: Codable, Equatable, Sendable {
    /// As in MCPListRequest.
    public var sessionId: String
    public var uri: String

    private enum CodingKeys: String, CodingKey { case sessionId = "sessionId", uri = "uri" }

    public init(sessionId: String = "", uri: String = "") {
      self.sessionId = sessionId
      self.uri = uri
    }

    public init(from decoder: any Decoder) throws {
      let fields = try decoder.container(keyedBy: CodingKeys.self)
      self.sessionId = try fields.decodeIfPresent(String.self, forKey: .sessionId) ?? ""
      self.uri = try fields.decodeIfPresent(String.self, forKey: .uri) ?? ""
    }

    public func encode(to encoder: any Encoder) throws {
      var fields = encoder.container(keyedBy: CodingKeys.self)
      if self.sessionId != "" { try fields.encode(self.sessionId, forKey: .sessionId) }
      if self.uri != "" { try fields.encode(self.uri, forKey: .uri) }
    }
  }

  public struct MCPResourceResponse: Codable, Equatable, Sendable {
    /// A JSON array of MCP resource contents.
    public var contents: Data

    private enum CodingKeys: String, CodingKey { case contents = "contents" }

    public init(contents: Data = Data()) {
      self.contents = contents
    }

    public init(from decoder: any Decoder) throws {
      let fields = try decoder.container(keyedBy: CodingKeys.self)
      self.contents = try fields.decodeIfPresent(Data.self, forKey: .contents) ?? Data()
    }

    public func encode(to encoder: any Encoder) throws {
      var fields = encoder.container(keyedBy: CodingKeys.self)
      if self.contents != Data() { try fields.encode(self.contents, forKey: .contents) }
    }
  }

  public struct ChatRequest: Codable, Equatable, Sendable {
    public var connector: String
    /// A JSON array of chat messages.
    public var messages: Data
    /// A JSON object.
    public var options: Data

    private enum CodingKeys: String, CodingKey { case connector = "connector", messages = "messages", options = "options" }

    public init(connector: String = "", messages: Data = Data(), options: Data = Data()) {
      self.connector = connector
      self.messages = messages
      self.options = options
    }

    public init(from decoder: any Decoder) throws {
      let fields = try decoder.container(keyedBy: CodingKeys.self)
      self.connector = try fields.decodeIfPresent(String.self, forKey: .connector) ?? ""
      self.messages = try fields.decodeIfPresent(Data.self, forKey: .messages) ?? Data()
      self.options = try fields.decodeIfPresent(Data.self, forKey: .options) ?? Data()
    }

    public func encode(to encoder: any Encoder) throws {
      var fields = encoder.container(keyedBy: CodingKeys.self)
      if self.connector != "" { try fields.encode(self.connector, forKey: .connector) }
      if self.messages != Data() { try fields.encode(self.messages, forKey: .messages) }
      if self.options != Data() { try fields.encode(self.options, forKey: .options) }
    }
  }

  public struct ChatResponse: Codable, Equatable, Sendable {
    /// A chat completion, as JSON.
    public var data: Data

    private enum CodingKeys: String, CodingKey { case data = "data" }

    public init(data: Data = Data()) {
      self.data = data
    }

    public init(from decoder: any Decoder) throws {
      let fields = try decoder.container(keyedBy: CodingKeys.self)
      self.data = try fields.decodeIfPresent(Data.self, forKey: .data) ?? Data()
    }

    public func encode(to encoder: any Encoder) throws {
      var fields = encoder.container(keyedBy: CodingKeys.self)
      if self.data != Data() { try fields.encode(self.data, forKey: .data) }
    }
  }

  public struct ChatChunk: Codable, Equatable, Sendable {
    /// A chat completion chunk, as JSON.
    public var data: Data
    public var done: Bool

    private enum CodingKeys: String, CodingKey { case data = "data", done = "done" }

    public init(data: Data = Data(), done: Bool = false) {
      self.data = data
      self.done = done
    }

    public init(from decoder: any Decoder) throws {
      let fields = try decoder.container(keyedBy: CodingKeys.self)
      self.data = try fields.decodeIfPresent(Data.self, forKey: .data) ?? Data()
      self.done = try fields.decodeIfPresent(Bool.self, forKey: .done) ?? false
    }

    public func encode(to encoder: any Encoder) throws {
      var fields = encoder.container(keyedBy: CodingKeys.self)
      if self.data != Data() { try fields.encode(self.data, forKey: .data) }
      if self.done != false { try fields.encode(self.done, forKey: .done) }
    }
  }

  public struct AgentRequest: Codable, Equatable, Sendable {
    public var assistantId: String
    /// A JSON array of chat messages.
    public var messages: Data
    /// A JSON object.
    public var options: Data

    private enum CodingKeys: String, CodingKey { case assistantId = "assistantId", messages = "messages", options = "options" }

    public init(assistantId: String = "", messages: Data = Data(), options: Data = Data()) {
      self.assistantId = assistantId
      self.messages = messages
      self.options = options
    }

    public init(from decoder: any Decoder) throws {
      let fields = try decoder.container(keyedBy: CodingKeys.self)
      self.assistantId = try fields.decodeIfPresent(String.self, forKey: .assistantId) ?? ""
      self.messages = try fields.decodeIfPresent(Data.self, forKey: .messages) ?? Data()
      self.options = try fields.decodeIfPresent(Data.self, forKey: .options) ?? Data()
    }

    public func encode(to encoder: any Encoder) throws {
      var fields = encoder.container(keyedBy: CodingKeys.self)
      if self.assistantId != "" { try fields.encode(self.assistantId, forKey: .assistantId) }
      if self.messages != Data() { try fields.encode(self.messages, forKey: .messages) }
      if self.options != Data() { try fields.encode(self.options, forKey: .options) }
    }
  }

  public struct AgentChunk: Codable, Equatable, Sendable {
    /// One message, as JSON.
    public var data: Data
    public var done: Bool

    private enum CodingKeys: String, CodingKey { case data = "data", done = "done" }

    public init(data: Data = Data(), done: Bool = false) {
      self.data = data
      self.done = done
    }

    public init(from decoder: any Decoder) throws {
      let fields = try decoder.container(keyedBy: CodingKeys.self)
      self.data = try fields.decodeIfPresent(Data.self, forKey: .data) ?? Data()
      self.done = try fields.decodeIfPresent(Bool.self, forKey: .done) ?? false
    }

    public func encode(to encoder: any Encoder) throws {
      var fields = encoder.container(keyedBy: CodingKeys.self)
      if self.data != Data() { try fields.encode(self.data, forKey: .data) }
      if self.done != false { try fields.encode(self.done, forKey: .done) }
    }
  }

  public struct Empty: Codable, Equatable, Sendable {
    public init() {}
  }

  public struct HealthzResponse: Codable, Equatable, Sendable {
    public var status: String

    private enum CodingKeys: String, CodingKey { case status = "status" }

    public init(status: String = "") {
      self.status = status
    }

    public init(from decoder: any Decoder) throws {
      let fields = try decoder.container(keyedBy: CodingKeys.self)
      self.status = try fields.decodeIfPresent(String.self, forKey: .status) ?? ""
    }

    public func encode(to encoder: any Encoder) throws {
      var fields = encoder.container(keyedBy: CodingKeys.self)
      if self.status != "" { try fields.encode(self.status, forKey: .status) }
    }
  }

  public struct HeartbeatRequest: Codable, Equatable, Sendable {
    public var sandboxId: String
    public var cpuPercent: Int32
    public var memBytes: Int64
    public var runningProcs: Int32

    private enum CodingKeys: String, CodingKey { case sandboxId = "sandboxId", cpuPercent = "cpuPercent", memBytes = "memBytes", runningProcs = "runningProcs" }

    public init(sandboxId: String = "", cpuPercent: Int32 = 0, memBytes: Int64 = 0, runningProcs: Int32 = 0) {
      self.sandboxId = sandboxId
      self.cpuPercent = cpuPercent
      self.memBytes = memBytes
      self.runningProcs = runningProcs
    }

    public init(from decoder: any Decoder) throws {
      let fields = try decoder.container(keyedBy: CodingKeys.self)
      self.sandboxId = try fields.decodeIfPresent(String.self, forKey: .sandboxId) ?? ""
      self.cpuPercent = try fields.decodeIfPresent(Int32.self, forKey: .cpuPercent) ?? 0
      self.memBytes = try fields.decodeInt64(forKey: .memBytes) ?? 0
      self.runningProcs = try fields.decodeIfPresent(Int32.self, forKey: .runningProcs) ?? 0
    }

    public func encode(to encoder: any Encoder) throws {
      var fields = encoder.container(keyedBy: CodingKeys.self)
      if self.sandboxId != "" { try fields.encode(self.sandboxId, forKey: .sandboxId) }
      if self.cpuPercent != 0 { try fields.encode(self.cpuPercent, forKey: .cpuPercent) }
      if self.memBytes != 0 { try fields.encode(String(self.memBytes), forKey: .memBytes) }
      if self.runningProcs != 0 { try fields.encode(self.runningProcs, forKey: .runningProcs) }
    }
  }

  public struct HeartbeatResponse: Codable, Equatable, Sendable {
    /// "ok" or "shutdown".
    public var action: String

    private enum CodingKeys: String, CodingKey { case action = "action" }

    public init(action: String = "") {
      self.action = action
    }

    public init(from decoder: any Decoder) throws {
      let fields = try decoder.container(keyedBy: CodingKeys.self)
      self.action = try fields.decodeIfPresent(String.self, forKey: .action) ?? ""
    }

    public func encode(to encoder: any Encoder) throws {
      var fields = encoder.container(keyedBy: CodingKeys.self)
      if self.action != "" { try fields.encode(self.action, forKey: .action) }
    }
  }
}
