import Foundation

// swift-format-ignore: AlwaysUseLowerCamelCase
/// The version of yao.proto that this client speaks.
public let PROTOCOL_MAJOR_VERSION = 1

/// An access token, and the token that renews it. Printing it shows neither.
public struct Tokens: Equatable, Sendable, CustomStringConvertible, CustomReflectable {
  public let access: String
  public let refresh: String
  public var description: String { "Tokens(hidden)" }
  public var customMirror: Mirror { Mirror(self, children: []) }
}

/// A connection to a gateway. Tasks may share it, and it renews its token by itself.
public struct Client: Sendable {
  /// The generated stub, authenticated, for the other RPCs.
  public let raw: Yao.Stub
  /// The current pair, to save after a refresh.
  public var tokens: Tokens { raw.transport.tokens.with { $0 } }

  /// `url` is the gateway's HTTP port, such as http://127.0.0.1:5099.
  public init(url: String, token: String, refreshToken: String = "", sandboxID: String = "") throws {
    guard let base = URL(string: url), ["http", "https"].contains(base.scheme), base.host != nil else {
      throw YaoError(code: .invalidArgument, message: "the gateway's URL must be like http://127.0.0.1:5099")
    }
    let tokens = Locked(Tokens(access: token, refresh: refreshToken))
    raw = Yao.Stub(transport: Transport(url: base, sandboxID: sandboxID, tokens: tokens))
  }

  /// Reads YAO_HTTP_URL, YAO_TOKEN, YAO_REFRESH_TOKEN and YAO_SANDBOX_ID.
  public init(environment: [String: String] = ProcessInfo.processInfo.environment) throws {
    let env = environment.filter { !$0.value.isEmpty }
    try self.init(
      url: env["YAO_HTTP_URL"] ?? "http://127.0.0.1:5099", token: env["YAO_TOKEN"] ?? "",
      refreshToken: env["YAO_REFRESH_TOKEN"] ?? "", sandboxID: env["YAO_SANDBOX_ID"] ?? "")
  }

  /// Calls a process. `timeout` is in seconds, and 0 is the process's own.
  public func run<Result: Decodable>(
    _ process: String, _ args: any Encodable..., as type: Result.Type = JSON.self, timeout: Int32 = 0
  ) async throws -> Result {
    try await run(process, args: args, as: type, timeout: timeout)
  }

  public func run<Result: Decodable>(
    _ process: String, args: [any Encodable], as _: Result.Type = JSON.self, timeout: Int32 = 0
  ) async throws -> Result {
    try decode(await raw.run(request(process, args, timeout)).data)
  }

  /// Calls a process, for the chunks that it yields.
  public func stream<Chunk>(
    _ process: String, _ args: any Encodable..., of type: Chunk.Type = JSON.self, timeout: Int32 = 0
  ) throws -> ProcessStream<Chunk> {
    try stream(process, args: args, of: type, timeout: timeout)
  }

  public func stream<Chunk>(
    _ process: String, args: [any Encodable], of _: Chunk.Type = JSON.self, timeout: Int32 = 0
  ) throws -> ProcessStream<Chunk> {
    ProcessStream(chunks: raw.stream(try request(process, args, timeout)))
  }

  /// Beats until the gateway says to shut down, and outlasts an outage. It throws a refusal that no beat would cure.
  public func heartbeat(
    every interval: Duration = .seconds(10), usage: @Sendable () -> Yao.HeartbeatRequest = { .init() }
  ) async throws {
    while true {
      do {
        if try await raw.heartbeat(usage(), timeout: 10).action == "shutdown" { return }
      } catch let error as YaoError where [.unavailable, .deadlineExceeded, .resourceExhausted, .internal].contains(error.code) {
        // The next beat may be heard.
      }
      try await Task.sleep(for: interval > .zero ? interval : .seconds(10))
    }
  }

  private func request(_ process: String, _ args: [any Encodable], _ timeout: Int32) throws -> Yao.RunRequest {
    let items = try Data(args.map { try JSONEncoder().encode($0) }.joined(separator: ",".utf8))
    return Yao.RunRequest(process: process, args: Data("[".utf8) + items + Data("]".utf8), timeout: timeout)
  }
}

/// A process's chunks. Each loop over it makes the call, and leaving the loop cancels it.
public struct ProcessStream<Element: Decodable>: AsyncSequence, Sendable {
  let chunks: ServerStream<Yao.Chunk>
  let done = Locked(Data?.none)

  /// What the process returned, once a loop has reached the end.
  public func result<Result: Decodable>(as _: Result.Type = JSON.self) throws -> Result {
    guard let data = done.with({ $0 }) else {
      throw YaoError(code: .failedPrecondition, message: "the stream has no result yet: read it to its end")
    }
    return try decode(data)
  }

  public func makeAsyncIterator() -> AsyncIterator { AsyncIterator(chunks: chunks.makeAsyncIterator(), done: done) }

  public struct AsyncIterator: AsyncIteratorProtocol {
    var chunks: ServerStream<Yao.Chunk>.AsyncIterator
    let done: Locked<Data?>

    public mutating func next() async throws -> Element? {
      while let chunk = try await chunks.next() {
        guard chunk.done else { return try decode(chunk.data) as Element }
        done.with { $0 = chunk.data }
      }
      return nil
    }
  }
}
