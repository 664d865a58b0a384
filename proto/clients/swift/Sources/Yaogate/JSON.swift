/// Any JSON value. Write one as a literal: `["n": 1, "tags": ["a", .null]] as JSON`.
public enum JSON: Codable, Equatable, Sendable {
  case null
  case bool(Bool)
  case integer(Int64)
  case double(Double)
  case string(String)
  case array([JSON])
  case object([String: JSON])

  public subscript(key: String) -> JSON? {
    if case .object(let fields) = self { fields[key] } else { nil }
  }

  public init(from decoder: any Decoder) throws {
    let value = try decoder.singleValueContainer()
    if value.decodeNil() {
      self = .null
      return
    }
    let scalar =
      (try? JSON.string(value.decode(String.self))) ?? (try? JSON.bool(value.decode(Bool.self)))
      ?? (try? JSON.integer(value.decode(Int64.self))) ?? (try? JSON.double(value.decode(Double.self)))
    self = try scalar ?? (try? JSON.array(value.decode([JSON].self))) ?? JSON.object(value.decode([String: JSON].self))
  }

  public func encode(to encoder: any Encoder) throws {
    var out = encoder.singleValueContainer()
    switch self {
    case .null: try out.encodeNil()
    case .bool(let value): try out.encode(value)
    case .integer(let value): try out.encode(value)
    case .double(let value): try out.encode(value)
    case .string(let value): try out.encode(value)
    case .array(let value): try out.encode(value)
    case .object(let value): try out.encode(value)
    }
  }
}

extension JSON: ExpressibleByBooleanLiteral, ExpressibleByIntegerLiteral, ExpressibleByFloatLiteral,
  ExpressibleByStringLiteral, ExpressibleByArrayLiteral, ExpressibleByDictionaryLiteral
{
  public init(booleanLiteral value: Bool) { self = .bool(value) }
  public init(integerLiteral value: Int64) { self = .integer(value) }
  public init(floatLiteral value: Double) { self = .double(value) }
  public init(stringLiteral value: String) { self = .string(value) }
  public init(arrayLiteral items: JSON...) { self = .array(items) }
  public init(dictionaryLiteral fields: (String, JSON)...) { self = .object(Dictionary(fields) { $1 }) }
}

extension KeyedDecodingContainer {
  /// Protobuf's JSON has an int64 as a string or a number.
  func decodeInt64(forKey key: Key) throws -> Int64? {
    try (try? decode(String.self, forKey: key)).flatMap { Int64($0) } ?? decodeIfPresent(Int64.self, forKey: key)
  }
}
