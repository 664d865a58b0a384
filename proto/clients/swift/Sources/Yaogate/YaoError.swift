import Foundation

/// A failed call. A call whose task is cancelled throws `CancellationError` instead.
public struct YaoError: LocalizedError, Equatable {
  /// gRPC's codes, with their numbers.
  public enum Code: Int, CaseIterable, Sendable {
    case canceled = 1
    case unknown, invalidArgument, deadlineExceeded, notFound, alreadyExists, permissionDenied, resourceExhausted
    case failedPrecondition, aborted, outOfRange, unimplemented, `internal`, unavailable, dataLoss, unauthenticated
  }

  public let code: Code
  public let message: String
  public var errorDescription: String? { message }
}

extension YaoError {
  /// Reads Connect's error, or goes by the status of an answer that has none, such as a proxy's.
  init(_ error: JSON?, status: Int) {
    if case .string(let name) = error?["code"], case .string(let message) = error?["message"] ?? "" {
      let name = name.replacingOccurrences(of: "_", with: "")
      self.init(code: Code.allCases.first { "\($0)".lowercased() == name } ?? .unknown, message: message)
    } else {
      let codes: [Int: Code] = [400: .internal, 401: .unauthenticated, 403: .permissionDenied, 404: .unimplemented]
      let code = codes[status] ?? ([429, 502, 503, 504].contains(status) ? .unavailable : .unknown)
      self.init(code: code, message: "HTTP status \(status): check that the URL is the gateway's HTTP port")
    }
  }
}
