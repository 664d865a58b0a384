import Foundation
import XCTest
import Yaogate

func connect(as holder: JSON) throws -> Client {
  var env = ProcessInfo.processInfo.environment
  for name in ["token", "refresh_token", "sandbox_id"] {
    if case .string(let value) = holder[name] { env["YAO_" + name.uppercased()] = value }
  }
  return try Client(environment: env)
}

func connectAsAdmin() throws -> Client {
  for name in ["YAO_HTTP_URL", "YAO_TOKEN"] {
    _ = try XCTUnwrap(ProcessInfo.processInfo.environment[name], "\(name) is not set: run make check-swift")
  }
  return try Client()
}

struct Vector: Decodable {
  struct Call: Decodable { let process: String, args: [JSON] }
  struct Failure: Decodable { let code: Int, message: String }
  enum Kind: String, Decodable { case run, stream, mcp, heartbeat }

  let name: String, call: Kind
  let process: String?, server: String?, tool: String?
  let args: [JSON]?, chunks: [JSON]?, result: JSON?
  let `as`: Call?, expired: Bool?, times: Int?, error: Failure?
  // swift-format-ignore: AlwaysUseLowerCamelCase
  let result_length: Int?

  func check(admin: Client) async throws {
    var made = JSON.null
    if let call = self.as { made = try await admin.run(call.process, args: call.args) }
    let (holder, client) = (made, try connect(as: made))
    let before = client.tokens
    if expired == true { try await Task.sleep(for: .milliseconds(1100)) }
    try await withThrowingTaskGroup(of: Void.self) { calls in
      for _ in 0..<(times ?? 1) { calls.addTask { try await once(client, admin, holder) } }
      try await calls.waitForAll()
    }
    if expired == true { XCTAssert(client.tokens.access != before.access && client.tokens.refresh != before.refresh, name) }
  }

  func once(_ client: Client, _ admin: Client, _ holder: JSON) async throws {
    var (seen, got, failure) = ([JSON](), JSON?.none, YaoError?.none)
    do {
      switch call {
      case .run:
        got = try await client.run(XCTUnwrap(process), args: args ?? []) as JSON
      case .stream:
        let stream = try client.stream(XCTUnwrap(process), args: args ?? [])
        for try await chunk in stream { seen.append(chunk) }
        got = try stream.result() as JSON
      case .mcp:
        let arguments = try JSONEncoder().encode(args?.first)
        let response = try await client.raw.mcpCallTool(.init(sessionId: server ?? "", tool: tool ?? "", arguments: arguments))
        got = try JSONDecoder().decode(JSON.self, from: response.result)
      case .heartbeat:
        let figures = JSONDecoder()
        figures.keyDecodingStrategy = .convertFromSnakeCase
        let usage = try figures.decode(Yao.HeartbeatRequest.self, from: JSONEncoder().encode(result))
        async let loop: Void = client.heartbeat(every: .milliseconds(50)) { usage }
        got = try await admin.run(XCTUnwrap(process), holder["sandbox_id"]) as JSON
        try await loop
      }
    } catch let thrown as YaoError {
      failure = thrown
    }
    XCTAssertEqual(failure?.code.rawValue, error?.code, "\(name): \(failure?.message ?? "")")
    if let error { XCTAssert(failure?.message.contains(error.message) == true, name) }
    XCTAssertEqual(seen, chunks ?? [], name)
    if let length = result_length, case .string(let text) = got {
      XCTAssertEqual(text.utf8.count, length, name)
    } else {
      XCTAssertEqual(got, result, name)
    }
  }
}

final class VectorTests: XCTestCase {
  func testVectors() async throws {
    let admin = try connectAsAdmin()
    let file = URL(fileURLWithPath: #filePath).deletingLastPathComponent().appendingPathComponent("../../../vectors.json")
    let vectors = try JSONDecoder().decode([Vector].self, from: Data(contentsOf: file))
    XCTAssertFalse(vectors.isEmpty)
    try await withThrowingTaskGroup(of: Void.self) { group in
      for vector in vectors { group.addTask { try await vector.check(admin: admin) } }
      try await group.waitForAll()
    }
  }
}
