import Foundation

#if canImport(FoundationNetworking)
  import FoundationNetworking
#endif

/// Connect's JSON protocol, with the gateway's headers.
struct Transport: Sendable {
  let url: URL
  let sandboxID: String
  let tokens: Locked<Tokens>
  let session = Session()

  func unary<Output: Decodable>(_ method: String, _ input: some Encodable, _ timeout: TimeInterval?) async throws -> Output {
    let response = try post(method, "application/json", JSONEncoder().encode(input), timeout)
    let body = try await response.read()
    guard response.status == 200 else { throw YaoError(try? decode(body), status: response.status) }
    return try decode(body)
  }

  func stream<Output>(_ method: String, _ input: some Encodable & Sendable, _ timeout: TimeInterval?) -> ServerStream<Output> {
    ServerStream {
      let message = try JSONEncoder().encode(input)
      let length = withUnsafeBytes(of: UInt32(clamping: message.count).bigEndian) { Data($0) }
      return try post(method, "application/connect+json", Data([0]) + length + message, timeout)
    }
  }

  private func post(_ method: String, _ type: String, _ body: Data, _ timeout: TimeInterval?) throws -> Response {
    try Task.checkCancellation()
    // URLSession's own limit is a minute of silence, and a call may be silent for an hour.
    let seconds = timeout.map { min(max(0.001, $0), 86400) }
    var request = URLRequest(url: url.appendingPathComponent(method))
    request.timeoutInterval = (seconds ?? 3600) + 5
    (request.httpMethod, request.httpBody) = ("POST", body)
    let sent = tokens.with { $0 }
    for (name, value) in [
      "Content-Type": type, "Connect-Protocol-Version": "1", "Connect-Timeout-Ms": seconds.map { String(Int($0 * 1000)) } ?? "",
      "X-Protocol-Version": String(PROTOCOL_MAJOR_VERSION), "X-Sandbox-Id": sandboxID, "X-Refresh-Token": sent.refresh,
      "Authorization": sent.access.isEmpty || sent.access.hasPrefix("Bearer ") ? sent.access : "Bearer " + sent.access,
    ] where !value.isEmpty {
      request.setValue(value.trimmingCharacters(in: .whitespacesAndNewlines), forHTTPHeaderField: name)
    }
    return Response(request, in: session) { [tokens] response in
      guard let access = response.value(forHTTPHeaderField: "X-Access-Token"),
        let refresh = response.value(forHTTPHeaderField: "X-Refresh-Token")
      else { return }
      // A late answer to an older pair must not replace a newer one.
      tokens.with { if $0 == sent { $0 = Tokens(access: access, refresh: refresh) } }
    }
  }
}

func decode<Value: Decodable>(_ data: Data) throws -> Value { try JSONDecoder().decode(Value.self, from: data) }

/// The messages of a streaming RPC. Each loop over it makes the call, and leaving the loop cancels it.
public struct ServerStream<Element: Decodable>: AsyncSequence, Sendable {
  let start: @Sendable () throws -> Response

  public func makeAsyncIterator() -> AsyncIterator { AsyncIterator(start: start) }

  public struct AsyncIterator: AsyncIteratorProtocol {
    var start: (() throws -> Response)?
    var response: Response?

    public mutating func next() async throws -> Element? {
      guard let current = try response ?? start?() else { return nil }
      (start, response) = (nil, nil)  // so that an error is final
      let prefix = [UInt8](try await current.read(5))
      guard current.status == 200 else { throw YaoError(nil, status: current.status) }
      let length = prefix.dropFirst().reduce(0) { $0 << 8 | Int($1) }
      let message = try await current.read(length)
      guard prefix.count == 5, message.count == length else {
        throw YaoError(code: .unavailable, message: "the stream was cut before its end")
      }
      if prefix[0] & 2 != 0 {
        _ = try? await current.read()  // a connection is kept only if its response is read to the end
        if let error = (try decode(message) as JSON)["error"] { throw YaoError(error, status: 200) }
        return nil
      }
      let element: Element = try decode(message)
      response = current
      return element
    }
  }
}
