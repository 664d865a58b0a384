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

    let output = try client.stream("shell.Run", ["command": "echo", "args": ["hi"]] as JSON)
    for try await chunk in output { XCTAssertEqual(chunk, ["stdout": "hi\n"]) }
    XCTAssertEqual(try output.result()["exit_code"], 0)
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
    let request = Yao.ShellRequest(command: "head", args: ["-c", "20000000", "/dev/zero"])
    for try await chunk in try Client().raw.shellStream(request) where !chunk.done {
      if count == 0 { try await Task.sleep(for: .milliseconds(500)) }
      count += chunk.data.count
    }
    XCTAssertEqual(count, 20_000_000)
  }

  func testLeavingCancelsTheCall() async throws {
    let client = try Client()
    var pid = ""
    // The flood has paused the download by the time that the reader leaves.
    for try await chunk in client.raw.shellStream(.init(command: "sh", args: ["-c", "echo $$; exec yes"], timeout: 300)) {
      pid = String(decoding: chunk.data.prefix { $0 != 10 }, as: UTF8.self)
      try await Task.sleep(for: .milliseconds(500))
      break
    }
    let wait = Yao.ShellRequest(command: "sh", args: ["-c", "while kill -0 \(pid); do sleep 0.05; done"])
    let ended = try await client.raw.shell(wait)
    XCTAssertNotNil(Int(pid))
    XCTAssertEqual(ended.exitCode, 0)
  }

  func testTimeoutAndCancellation() async throws {
    let (client, sleep) = (try Client(), Yao.ShellRequest(command: "sleep", args: ["60"]))
    let late = await Task { try await client.raw.shell(sleep, timeout: 0.1) }.result
    XCTAssertThrowsError(try late.get()) { XCTAssertEqual(($0 as? YaoError)?.code, .deadlineExceeded) }
    let call = Task { try await client.raw.shell(sleep) }
    try await Task.sleep(for: .milliseconds(100))
    call.cancel()
    let cancelled = await call.result
    XCTAssertThrowsError(try cancelled.get()) { XCTAssert($0 is CancellationError) }
  }

  func testRefusals() async throws {
    XCTAssertThrowsError(try Client(url: "127.0.0.1:5099", token: ""))
    let stranger = try connect(as: ["token": "wrong"])
    let refused = await Task { try await stranger.heartbeat() }.result
    XCTAssertThrowsError(try refused.get()) { XCTAssertEqual(($0 as? YaoError)?.code, .unauthenticated) }
  }
}
