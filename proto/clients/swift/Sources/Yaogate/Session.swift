import Foundation

#if canImport(FoundationNetworking)
  import FoundationNetworking
#endif

/// A value that tasks share. `dump` does not show it.
final class Locked<Value>: CustomReflectable, @unchecked Sendable {
  private let lock = NSLock()
  private var value: Value

  init(_ value: Value) { self.value = value }
  func with<Result>(_ body: (inout Value) -> Result) -> Result { lock.withLock { body(&value) } }
  var customMirror: Mirror { Mirror(self, children: []) }
}

/// A response as it arrives. Releasing it cancels the request.
final class Response {
  private let task: URLSessionDataTask
  private let session: Session  // which must outlive the request
  private var pieces: AsyncThrowingStream<Data, any Error>.Iterator
  private let unread: Locked<Int>
  private var buffer = Data()

  var status: Int { (task.response as? HTTPURLResponse)?.statusCode ?? 0 }

  init(_ request: URLRequest, in session: Session, onHeaders: @escaping @Sendable (HTTPURLResponse) -> Void) {
    let (stream, sink) = AsyncThrowingStream<Data, any Error>.makeStream()
    (task, self.session, pieces, unread) = (session.urls.dataTask(with: request), session, stream.makeAsyncIterator(), Locked(0))
    let call = Delegate.Call(onHeaders: onHeaders, sink: sink, unread: unread)
    session.delegate.calls.with { $0[task.taskIdentifier] = call }
    task.resume()
  }

  deinit { task.cancel() }

  /// Returns `count` bytes, or fewer at the body's end.
  func read(_ count: Int = .max) async throws -> Data {
    while buffer.count < count, let piece = try await pieces.next() {
      buffer.append(piece)
      unread.with { $0 -= piece.count }
    }
    try Task.checkCancellation()
    defer { buffer = Data(buffer.dropFirst(min(count, buffer.count))) }
    return buffer.prefix(count)
  }
}

/// How many bytes may wait for a slow reader. The download cannot pause: on Linux, resuming sends the request again.
private let maxUnread = 128 << 20

/// A URLSession that closes with its last user.
final class Session: Sendable {
  fileprivate let urls: URLSession
  fileprivate let delegate = Delegate()

  init() {
    let configuration = URLSessionConfiguration.ephemeral
    configuration.httpMaximumConnectionsPerHost = 100  // on HTTP/1.1 each call holds one
    configuration.urlCache = nil
    urls = URLSession(configuration: configuration, delegate: delegate, delegateQueue: nil)
  }

  deinit { urls.finishTasksAndInvalidate() }
}

/// Linux has no `URLSession.bytes`, so a delegate passes the pieces on.
private final class Delegate: NSObject, URLSessionDataDelegate, Sendable {
  struct Call {
    let onHeaders: @Sendable (HTTPURLResponse) -> Void
    let sink: AsyncThrowingStream<Data, any Error>.Continuation
    let unread: Locked<Int>
  }

  let calls = Locked([Int: Call]())

  func urlSession(
    _: URLSession, dataTask: URLSessionDataTask, didReceive response: URLResponse,
    completionHandler: @escaping @Sendable (URLSession.ResponseDisposition) -> Void
  ) {
    if let response = response as? HTTPURLResponse { calls.with { $0[dataTask.taskIdentifier] }?.onHeaders(response) }
    completionHandler(.allow)
  }

  func urlSession(_: URLSession, dataTask: URLSessionDataTask, didReceive data: Data) {
    guard let call = calls.with({ $0[dataTask.taskIdentifier] }) else { return }
    call.unread.with { $0 += data.count }
    call.sink.yield(data)
    if call.unread.with({ $0 > maxUnread }) {
      call.sink.finish(throwing: YaoError(code: .resourceExhausted, message: "over \(maxUnread) bytes are unread: read faster"))
      dataTask.cancel()
    }
  }

  func urlSession(_: URLSession, task: URLSessionTask, didCompleteWithError error: (any Error)?) {
    let code: YaoError.Code = (error as? URLError)?.code == .timedOut ? .deadlineExceeded : .unavailable
    calls.with { $0.removeValue(forKey: task.taskIdentifier) }?.sink
      .finish(throwing: error.map { YaoError(code: code, message: "no answer from the gateway: \($0.localizedDescription)") })
  }

  // A redirect would take the tokens elsewhere.
  func urlSession(
    _: URLSession, task _: URLSessionTask, willPerformHTTPRedirection _: HTTPURLResponse, newRequest _: URLRequest,
    completionHandler: @escaping @Sendable (URLRequest?) -> Void
  ) { completionHandler(nil) }
}
