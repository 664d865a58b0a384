import Foundation
import XCTest
import Yaogate
import YaogateTypes

final class ClientTests: XCTestCase {
  override func setUpWithError() throws { _ = try connectAsAdmin() }

  func testTheExampleInTheDocs() async throws {
    let client = try Client()
    let info = try await client.run("system.Info", as: SystemInfoOutput.self)
    XCTAssertEqual(info.protocolMajorVersion, PROTOCOL_MAJOR_VERSION)

    let count = try client.stream("scripts.vectors.Count", 1)
    for try await chunk in count { XCTAssertEqual(chunk, ["i": 1]) }
    XCTAssertEqual(try count.result(), "counted")
  }

  func testTokensStayHidden() async throws {
    let made = try await Client().run("tokens.Create", TokensCreateInput(scopes: ["grpc:run"]), as: TokensCreateOutput.self)
    let client = try connect(as: ["token": .string(made.token)])
    var shown = "\(client) \(client.tokens) \(String(reflecting: client.tokens))"
    dump((client, client.tokens), to: &shown)
    XCTAssertEqual(client.tokens.access, made.token)
    XCTAssertFalse(shown.contains(made.token))
  }

  func testASlowReaderGetsEverything() async throws {
    var count = 0
    for try await _ in try Client().stream("scripts.vectors.Count", 5000) {
      if count == 0 { try await Task.sleep(for: .milliseconds(200)) }
      count += 1
    }
    XCTAssertEqual(count, 5000)
  }

  func testLeavingCancelsTheCall() async throws {
    let client = try Client()
    let stream = try client.stream("scripts.vectors.Count", 1_000_000_000)
    for try await _ in stream { break }
    XCTAssertThrowsError(try stream.result() as JSON)
    for _ in 0..<600 {
      let query = AuditListInput(process: "scripts.vectors.Count", recent: true)
      let log = try await client.run("audit.List", query, as: AuditListOutput.self)
      if log.records?.contains(where: { $0.code == "Canceled" }) == true { return }
      try await Task.sleep(for: .milliseconds(50))
    }
    XCTFail("the gateway still runs the call")
  }

  func testTimeout() async throws {
    let client = try Client()
    let silent = try await client.run("sandbox.Register")["sandbox_id"]
    let late = await Task { try await client.run("scripts.vectors.StopOnceHeard", silent, timeout: 1) as JSON }.result
    XCTAssertThrowsError(try late.get()) { XCTAssertEqual(($0 as? YaoError)?.code, .deadlineExceeded) }
  }

  func testAHeartbeatOutlastsAnOutage() async throws {
    // The gateway speaks no TLS, so it cannot be reached this way.
    let url = try XCTUnwrap(ProcessInfo.processInfo.environment["YAO_HTTP_URL"])
    let client = try Client(url: url.replacingOccurrences(of: "http:", with: "https:"), token: "")
    let (beats, sink) = AsyncStream<Void>.makeStream()
    let loop = Task {
      defer { sink.finish() }
      try await client.heartbeat(every: .milliseconds(10)) {
        sink.yield()
        return .init()
      }
    }
    for await _ in beats.prefix(3) {}
    loop.cancel()
    let ended = await loop.result
    XCTAssertThrowsError(try ended.get()) { XCTAssert($0 is CancellationError) }
  }

  func testRefusals() async throws {
    XCTAssertThrowsError(try Client(url: "127.0.0.1:5099", token: ""))
    let stranger = try connect(as: ["token": "wrong"])
    let refused = await Task { try await stranger.heartbeat() }.result
    XCTAssertThrowsError(try refused.get()) { XCTAssertEqual(($0 as? YaoError)?.code, .unauthenticated) }
  }
}
