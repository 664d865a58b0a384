// Code generated from proto/processes.json by make generate. DO NOT EDIT.
import Yaogate
public struct AgentCallInput: Codable, Sendable {
    /// which created agent to run; an assistant's own process needs none
    public let agentID: String?
    /// another name for agent_id
    public let assistantID: String?
    /// options.chat_id
    public let chatID: String?
    /// options.locale
    public let locale: String?
    /// OpenAI chat messages
    public let messages: [JSON]?
    /// options.metadata
    public let metadata: JSON?
    /// options.connector
    public let model: String?
    /// chat_id, connector, locale, theme, route, mode, referer, metadata, skip and accept
    public let options: JSON?
    /// options.route
    public let route: String?
    /// options.skip
    public let skip: JSON?
    /// one user message, instead of messages
    public let text: String?
    /// in seconds
    public let timeout: Double?
    public enum CodingKeys: String, CodingKey {
        case agentID = "agent_id"
        case assistantID = "assistant_id"
        case chatID = "chat_id"
        case locale = "locale"
        case messages = "messages"
        case metadata = "metadata"
        case model = "model"
        case options = "options"
        case route = "route"
        case skip = "skip"
        case text = "text"
        case timeout = "timeout"
    }
    public init(agentID: String? = nil, assistantID: String? = nil, chatID: String? = nil, locale: String? = nil, messages: [JSON]? = nil, metadata: JSON? = nil, model: String? = nil, options: JSON? = nil, route: String? = nil, skip: JSON? = nil, text: String? = nil, timeout: Double? = nil) {
        self.agentID = agentID
        self.assistantID = assistantID
        self.chatID = chatID
        self.locale = locale
        self.messages = messages
        self.metadata = metadata
        self.model = model
        self.options = options
        self.route = route
        self.skip = skip
        self.text = text
        self.timeout = timeout
    }
}
public struct AgentCallOutput: Codable, Sendable {
    public let agentID: String
    /// the outputs, as one text
    public let content: String?
    /// why the run failed
    public let error: String?
    public let response: AgentCallOutputResponse?
    public enum CodingKeys: String, CodingKey {
        case agentID = "agent_id"
        case content = "content"
        case error = "error"
        case response = "response"
    }
    public init(agentID: String, content: String? = nil, error: String? = nil, response: AgentCallOutputResponse? = nil) {
        self.agentID = agentID
        self.content = content
        self.error = error
        self.response = response
    }
}
public struct AgentCallOutputResponse: Codable, Sendable {
    public let chatID: String
    public let next: JSON?
    public let outputs: [String]?
    public let runID: String
    public let sessionID: String
    public let toolCalls: Int
    public let turns: Int
    public let usage: AgentCallOutputResponseUsage
    public enum CodingKeys: String, CodingKey {
        case chatID = "chat_id"
        case next = "next"
        case outputs = "outputs"
        case runID = "run_id"
        case sessionID = "session_id"
        case toolCalls = "tool_calls"
        case turns = "turns"
        case usage = "usage"
    }
    public init(chatID: String, next: JSON? = nil, outputs: [String]? = nil, runID: String, sessionID: String, toolCalls: Int, turns: Int, usage: AgentCallOutputResponseUsage) {
        self.chatID = chatID
        self.next = next
        self.outputs = outputs
        self.runID = runID
        self.sessionID = sessionID
        self.toolCalls = toolCalls
        self.turns = turns
        self.usage = usage
    }
}
public struct AgentCallOutputResponseUsage: Codable, Sendable {
    public let completionTokens: Int
    /// the provider did not report all of it, as after an abort, so it is a high guess
    public let estimated: Bool?
    public let promptTokens: Int
    public let totalTokens: Int
    public let usd: Double?
    public enum CodingKeys: String, CodingKey {
        case completionTokens = "completion_tokens"
        case estimated = "estimated"
        case promptTokens = "prompt_tokens"
        case totalTokens = "total_tokens"
        case usd = "usd"
    }
    public init(completionTokens: Int, estimated: Bool? = nil, promptTokens: Int, totalTokens: Int, usd: Double? = nil) {
        self.completionTokens = completionTokens
        self.estimated = estimated
        self.promptTokens = promptTokens
        self.totalTokens = totalTokens
        self.usd = usd
    }
}
public struct AgentRunCreatedInput: Codable, Sendable {
    /// which created agent to run; an assistant's own process needs none
    public let agentID: String?
    /// OpenAI chat messages
    public let messages: [JSON]?
    /// chat_id, connector, locale, theme, route, mode, referer, metadata, skip and accept
    public let options: JSON?
    /// one user message, instead of messages
    public let text: String?
    public enum CodingKeys: String, CodingKey {
        case agentID = "agent_id"
        case messages = "messages"
        case options = "options"
        case text = "text"
    }
    public init(agentID: String? = nil, messages: [JSON]? = nil, options: JSON? = nil, text: String? = nil) {
        self.agentID = agentID
        self.messages = messages
        self.options = options
        self.text = text
    }
}
public struct AgentRunCreatedOutput: Codable, Sendable {
    public let chatID: String
    public let next: JSON?
    public let outputs: [String]?
    public let runID: String
    public let sessionID: String
    public let toolCalls: Int
    public let turns: Int
    public let usage: AgentRunCreatedOutputUsage
    public enum CodingKeys: String, CodingKey {
        case chatID = "chat_id"
        case next = "next"
        case outputs = "outputs"
        case runID = "run_id"
        case sessionID = "session_id"
        case toolCalls = "tool_calls"
        case turns = "turns"
        case usage = "usage"
    }
    public init(chatID: String, next: JSON? = nil, outputs: [String]? = nil, runID: String, sessionID: String, toolCalls: Int, turns: Int, usage: AgentRunCreatedOutputUsage) {
        self.chatID = chatID
        self.next = next
        self.outputs = outputs
        self.runID = runID
        self.sessionID = sessionID
        self.toolCalls = toolCalls
        self.turns = turns
        self.usage = usage
    }
}
public struct AgentRunCreatedOutputUsage: Codable, Sendable {
    public let completionTokens: Int
    /// the provider did not report all of it, as after an abort, so it is a high guess
    public let estimated: Bool?
    public let promptTokens: Int
    public let totalTokens: Int
    public let usd: Double?
    public enum CodingKeys: String, CodingKey {
        case completionTokens = "completion_tokens"
        case estimated = "estimated"
        case promptTokens = "prompt_tokens"
        case totalTokens = "total_tokens"
        case usd = "usd"
    }
    public init(completionTokens: Int, estimated: Bool? = nil, promptTokens: Int, totalTokens: Int, usd: Double? = nil) {
        self.completionTokens = completionTokens
        self.estimated = estimated
        self.promptTokens = promptTokens
        self.totalTokens = totalTokens
        self.usd = usd
    }
}
public struct ApprovalsDecideInput: Codable, Sendable {
    public let approvalID: String
    /// deny also withdraws an approval that was allowed and could still be used
    public let decision: ApprovalsDecideInputDecision
    /// once (the default) allows this very call; session and timeboxed allow its token to call
    /// the process with any arguments
    public let decisionScope: ApprovalsDecideInputDecisionScope?
    /// kept in the record, and told to a caller who is denied
    public let reason: String?
    /// how long a timeboxed decision lasts, up to 30 days
    public let ttlMS: Int?
    public enum CodingKeys: String, CodingKey {
        case approvalID = "approval_id"
        case decision = "decision"
        case decisionScope = "decision_scope"
        case reason = "reason"
        case ttlMS = "ttl_ms"
    }
    public init(approvalID: String, decision: ApprovalsDecideInputDecision, decisionScope: ApprovalsDecideInputDecisionScope? = nil, reason: String? = nil, ttlMS: Int? = nil) {
        self.approvalID = approvalID
        self.decision = decision
        self.decisionScope = decisionScope
        self.reason = reason
        self.ttlMS = ttlMS
    }
}
/// deny also withdraws an approval that was allowed and could still be used
public enum ApprovalsDecideInputDecision: String, Codable, Sendable {
    case allow = "allow"
    case deny = "deny"
}
/// once (the default) allows this very call; session and timeboxed allow its token to call
/// the process with any arguments
public enum ApprovalsDecideInputDecisionScope: String, Codable, Sendable {
    case once = "once"
    case session = "session"
    case timeboxed = "timeboxed"
}
public struct ApprovalsDecideOutput: Codable, Sendable {
    public let approvalID: String
    /// the list of arguments, with secrets redacted
    public let args: JSON
    /// the size of the arguments as they were sent
    public let argsBytes: Int
    /// args shows only a part of what would run
    public let argsTruncated: Bool?
    public let consoleURL: String?
    public let createdUnixMS: Int
    public let decidedBy: String?
    public let decidedUnixMS: Int?
    /// error means that it was cancelled, and reason says why
    public let decision: String
    public let decisionScope: String?
    /// how the outermost call came in
    public let door: String
    /// when it times out, or its decision stops applying; absent if that lasts as long as the
    /// token
    public let expiresUnixMS: Int?
    /// the process that made the call, if it is nested
    public let inside: String?
    /// the caller's subject
    public let principal: String
    public let process: String
    public let reason: String?
    public let risk: String
    /// the pattern of the rule that matched
    public let rule: String
    public let subjectType: String
    public let tokenID: String?
    /// when a call first ran on it
    public let usedUnixMS: Int?
    /// who denied it after it had been allowed
    public let withdrawnBy: String?
    public enum CodingKeys: String, CodingKey {
        case approvalID = "approval_id"
        case args = "args"
        case argsBytes = "args_bytes"
        case argsTruncated = "args_truncated"
        case consoleURL = "console_url"
        case createdUnixMS = "created_unix_ms"
        case decidedBy = "decided_by"
        case decidedUnixMS = "decided_unix_ms"
        case decision = "decision"
        case decisionScope = "decision_scope"
        case door = "door"
        case expiresUnixMS = "expires_unix_ms"
        case inside = "inside"
        case principal = "principal"
        case process = "process"
        case reason = "reason"
        case risk = "risk"
        case rule = "rule"
        case subjectType = "subject_type"
        case tokenID = "token_id"
        case usedUnixMS = "used_unix_ms"
        case withdrawnBy = "withdrawn_by"
    }
    public init(approvalID: String, args: JSON, argsBytes: Int, argsTruncated: Bool? = nil, consoleURL: String? = nil, createdUnixMS: Int, decidedBy: String? = nil, decidedUnixMS: Int? = nil, decision: String, decisionScope: String? = nil, door: String, expiresUnixMS: Int? = nil, inside: String? = nil, principal: String, process: String, reason: String? = nil, risk: String, rule: String, subjectType: String, tokenID: String? = nil, usedUnixMS: Int? = nil, withdrawnBy: String? = nil) {
        self.approvalID = approvalID
        self.args = args
        self.argsBytes = argsBytes
        self.argsTruncated = argsTruncated
        self.consoleURL = consoleURL
        self.createdUnixMS = createdUnixMS
        self.decidedBy = decidedBy
        self.decidedUnixMS = decidedUnixMS
        self.decision = decision
        self.decisionScope = decisionScope
        self.door = door
        self.expiresUnixMS = expiresUnixMS
        self.inside = inside
        self.principal = principal
        self.process = process
        self.reason = reason
        self.risk = risk
        self.rule = rule
        self.subjectType = subjectType
        self.tokenID = tokenID
        self.usedUnixMS = usedUnixMS
        self.withdrawnBy = withdrawnBy
    }
}
public struct ApprovalsExportApprovalsInput: Codable, Sendable {
    public let decision: ApprovalsExportApprovalsInputDecision?
    /// ndjson (the default) has an entry on each line, and json an array of them
    public let format: ApprovalsExportApprovalsInputFormat?
    /// only those of this subject
    public let principal: String?
    /// only those asked for at or after this time
    public let sinceUnixMS: Int?
    public let subjectType: ApprovalsExportApprovalsInputSubjectType?
    /// only those asked for before this time
    public let untilUnixMS: Int?
    public enum CodingKeys: String, CodingKey {
        case decision = "decision"
        case format = "format"
        case principal = "principal"
        case sinceUnixMS = "since_unix_ms"
        case subjectType = "subject_type"
        case untilUnixMS = "until_unix_ms"
    }
    public init(decision: ApprovalsExportApprovalsInputDecision? = nil, format: ApprovalsExportApprovalsInputFormat? = nil, principal: String? = nil, sinceUnixMS: Int? = nil, subjectType: ApprovalsExportApprovalsInputSubjectType? = nil, untilUnixMS: Int? = nil) {
        self.decision = decision
        self.format = format
        self.principal = principal
        self.sinceUnixMS = sinceUnixMS
        self.subjectType = subjectType
        self.untilUnixMS = untilUnixMS
    }
}
public enum ApprovalsExportApprovalsInputDecision: String, Codable, Sendable {
    case allow = "allow"
    case deny = "deny"
    case error = "error"
    case pending = "pending"
    case timeout = "timeout"
}
/// ndjson (the default) has an entry on each line, and json an array of them
public enum ApprovalsExportApprovalsInputFormat: String, Codable, Sendable {
    case json = "json"
    case ndjson = "ndjson"
}
public enum ApprovalsExportApprovalsInputSubjectType: String, Codable, Sendable {
    case browserAction = "browser_action"
    case channelSend = "channel_send"
    case secretAccess = "secret_access"
    case tool = "tool"
}
public struct ApprovalsExportApprovalsOutput: Codable, Sendable {
    /// how many records the export has
    public let count: Int
    /// the last hash of the chain: keep it apart from the file, to show later that the file is
    /// this one
    public let hash: String
    /// the whole export, unless it was streamed, when it is the text of the chunks joined
    public let text: String?
    public enum CodingKeys: String, CodingKey {
        case count = "count"
        case hash = "hash"
        case text = "text"
    }
    public init(count: Int, hash: String, text: String? = nil) {
        self.count = count
        self.hash = hash
        self.text = text
    }
}
public struct ApprovalsGetApprovalInput: Codable, Sendable {
    public let approvalID: String
    public enum CodingKeys: String, CodingKey {
        case approvalID = "approval_id"
    }
    public init(approvalID: String) {
        self.approvalID = approvalID
    }
}
public struct ApprovalsGetApprovalOutput: Codable, Sendable {
    public let approvalID: String
    /// the list of arguments, with secrets redacted
    public let args: JSON
    /// the size of the arguments as they were sent
    public let argsBytes: Int
    /// args shows only a part of what would run
    public let argsTruncated: Bool?
    public let consoleURL: String?
    public let createdUnixMS: Int
    public let decidedBy: String?
    public let decidedUnixMS: Int?
    /// error means that it was cancelled, and reason says why
    public let decision: String
    public let decisionScope: String?
    /// how the outermost call came in
    public let door: String
    /// when it times out, or its decision stops applying; absent if that lasts as long as the
    /// token
    public let expiresUnixMS: Int?
    /// the process that made the call, if it is nested
    public let inside: String?
    /// the caller's subject
    public let principal: String
    public let process: String
    public let reason: String?
    public let risk: String
    /// the pattern of the rule that matched
    public let rule: String
    public let subjectType: String
    public let tokenID: String?
    /// when a call first ran on it
    public let usedUnixMS: Int?
    /// who denied it after it had been allowed
    public let withdrawnBy: String?
    public enum CodingKeys: String, CodingKey {
        case approvalID = "approval_id"
        case args = "args"
        case argsBytes = "args_bytes"
        case argsTruncated = "args_truncated"
        case consoleURL = "console_url"
        case createdUnixMS = "created_unix_ms"
        case decidedBy = "decided_by"
        case decidedUnixMS = "decided_unix_ms"
        case decision = "decision"
        case decisionScope = "decision_scope"
        case door = "door"
        case expiresUnixMS = "expires_unix_ms"
        case inside = "inside"
        case principal = "principal"
        case process = "process"
        case reason = "reason"
        case risk = "risk"
        case rule = "rule"
        case subjectType = "subject_type"
        case tokenID = "token_id"
        case usedUnixMS = "used_unix_ms"
        case withdrawnBy = "withdrawn_by"
    }
    public init(approvalID: String, args: JSON, argsBytes: Int, argsTruncated: Bool? = nil, consoleURL: String? = nil, createdUnixMS: Int, decidedBy: String? = nil, decidedUnixMS: Int? = nil, decision: String, decisionScope: String? = nil, door: String, expiresUnixMS: Int? = nil, inside: String? = nil, principal: String, process: String, reason: String? = nil, risk: String, rule: String, subjectType: String, tokenID: String? = nil, usedUnixMS: Int? = nil, withdrawnBy: String? = nil) {
        self.approvalID = approvalID
        self.args = args
        self.argsBytes = argsBytes
        self.argsTruncated = argsTruncated
        self.consoleURL = consoleURL
        self.createdUnixMS = createdUnixMS
        self.decidedBy = decidedBy
        self.decidedUnixMS = decidedUnixMS
        self.decision = decision
        self.decisionScope = decisionScope
        self.door = door
        self.expiresUnixMS = expiresUnixMS
        self.inside = inside
        self.principal = principal
        self.process = process
        self.reason = reason
        self.risk = risk
        self.rule = rule
        self.subjectType = subjectType
        self.tokenID = tokenID
        self.usedUnixMS = usedUnixMS
        self.withdrawnBy = withdrawnBy
    }
}
public struct ApprovalsListApprovalsInput: Codable, Sendable {
    /// next_after of the previous page
    public let after: String?
    public let decision: ApprovalsExportApprovalsInputDecision?
    /// most items to return: 100 by default, 1000 at most
    public let limit: Int?
    /// only those of this subject
    public let principal: String?
    /// only those asked for at or after this time
    public let sinceUnixMS: Int?
    public let subjectType: ApprovalsExportApprovalsInputSubjectType?
    /// only those asked for before this time
    public let untilUnixMS: Int?
    public enum CodingKeys: String, CodingKey {
        case after = "after"
        case decision = "decision"
        case limit = "limit"
        case principal = "principal"
        case sinceUnixMS = "since_unix_ms"
        case subjectType = "subject_type"
        case untilUnixMS = "until_unix_ms"
    }
    public init(after: String? = nil, decision: ApprovalsExportApprovalsInputDecision? = nil, limit: Int? = nil, principal: String? = nil, sinceUnixMS: Int? = nil, subjectType: ApprovalsExportApprovalsInputSubjectType? = nil, untilUnixMS: Int? = nil) {
        self.after = after
        self.decision = decision
        self.limit = limit
        self.principal = principal
        self.sinceUnixMS = sinceUnixMS
        self.subjectType = subjectType
        self.untilUnixMS = untilUnixMS
    }
}
public struct ApprovalsListApprovalsOutput: Codable, Sendable {
    public let approvals: [ApprovalsListApprovalsOutputApprovalsItem]?
    /// pass as after to get the next page; absent on the last one
    public let nextAfter: String?
    public enum CodingKeys: String, CodingKey {
        case approvals = "approvals"
        case nextAfter = "next_after"
    }
    public init(approvals: [ApprovalsListApprovalsOutputApprovalsItem]? = nil, nextAfter: String? = nil) {
        self.approvals = approvals
        self.nextAfter = nextAfter
    }
}
public struct ApprovalsListApprovalsOutputApprovalsItem: Codable, Sendable {
    public let approvalID: String
    /// the list of arguments, with secrets redacted
    public let args: JSON
    /// the size of the arguments as they were sent
    public let argsBytes: Int
    /// args shows only a part of what would run
    public let argsTruncated: Bool?
    public let consoleURL: String?
    public let createdUnixMS: Int
    public let decidedBy: String?
    public let decidedUnixMS: Int?
    /// error means that it was cancelled, and reason says why
    public let decision: String
    public let decisionScope: String?
    /// how the outermost call came in
    public let door: String
    /// when it times out, or its decision stops applying; absent if that lasts as long as the
    /// token
    public let expiresUnixMS: Int?
    /// the process that made the call, if it is nested
    public let inside: String?
    /// the caller's subject
    public let principal: String
    public let process: String
    public let reason: String?
    public let risk: String
    /// the pattern of the rule that matched
    public let rule: String
    public let subjectType: String
    public let tokenID: String?
    /// when a call first ran on it
    public let usedUnixMS: Int?
    /// who denied it after it had been allowed
    public let withdrawnBy: String?
    public enum CodingKeys: String, CodingKey {
        case approvalID = "approval_id"
        case args = "args"
        case argsBytes = "args_bytes"
        case argsTruncated = "args_truncated"
        case consoleURL = "console_url"
        case createdUnixMS = "created_unix_ms"
        case decidedBy = "decided_by"
        case decidedUnixMS = "decided_unix_ms"
        case decision = "decision"
        case decisionScope = "decision_scope"
        case door = "door"
        case expiresUnixMS = "expires_unix_ms"
        case inside = "inside"
        case principal = "principal"
        case process = "process"
        case reason = "reason"
        case risk = "risk"
        case rule = "rule"
        case subjectType = "subject_type"
        case tokenID = "token_id"
        case usedUnixMS = "used_unix_ms"
        case withdrawnBy = "withdrawn_by"
    }
    public init(approvalID: String, args: JSON, argsBytes: Int, argsTruncated: Bool? = nil, consoleURL: String? = nil, createdUnixMS: Int, decidedBy: String? = nil, decidedUnixMS: Int? = nil, decision: String, decisionScope: String? = nil, door: String, expiresUnixMS: Int? = nil, inside: String? = nil, principal: String, process: String, reason: String? = nil, risk: String, rule: String, subjectType: String, tokenID: String? = nil, usedUnixMS: Int? = nil, withdrawnBy: String? = nil) {
        self.approvalID = approvalID
        self.args = args
        self.argsBytes = argsBytes
        self.argsTruncated = argsTruncated
        self.consoleURL = consoleURL
        self.createdUnixMS = createdUnixMS
        self.decidedBy = decidedBy
        self.decidedUnixMS = decidedUnixMS
        self.decision = decision
        self.decisionScope = decisionScope
        self.door = door
        self.expiresUnixMS = expiresUnixMS
        self.inside = inside
        self.principal = principal
        self.process = process
        self.reason = reason
        self.risk = risk
        self.rule = rule
        self.subjectType = subjectType
        self.tokenID = tokenID
        self.usedUnixMS = usedUnixMS
        self.withdrawnBy = withdrawnBy
    }
}
public struct AuditExportInput: Codable, Sendable {
    /// ndjson (the default) has an entry on each line, and json an array of them
    public let format: ApprovalsExportApprovalsInputFormat?
    public let outcome: AuditExportInputOutcome?
    /// only processes whose own name matches this pattern, such as vault.*; letter case does not
    /// count
    public let process: String?
    /// only calls that ended at this time or later
    public let sinceUnixMS: Int?
    /// only this subject and those beneath it, such as its sandboxes
    public let subject: String?
    /// only calls that ended before this time
    public let untilUnixMS: Int?
    public enum CodingKeys: String, CodingKey {
        case format = "format"
        case outcome = "outcome"
        case process = "process"
        case sinceUnixMS = "since_unix_ms"
        case subject = "subject"
        case untilUnixMS = "until_unix_ms"
    }
    public init(format: ApprovalsExportApprovalsInputFormat? = nil, outcome: AuditExportInputOutcome? = nil, process: String? = nil, sinceUnixMS: Int? = nil, subject: String? = nil, untilUnixMS: Int? = nil) {
        self.format = format
        self.outcome = outcome
        self.process = process
        self.sinceUnixMS = sinceUnixMS
        self.subject = subject
        self.untilUnixMS = untilUnixMS
    }
}
public enum AuditExportInputOutcome: String, Codable, Sendable {
    case denied = "denied"
    case error = "error"
    case ok = "ok"
}
public struct AuditExportOutput: Codable, Sendable {
    /// how many records the export has
    public let count: Int
    /// the last hash of the chain: keep it apart from the file, to show later that the file is
    /// this one
    public let hash: String
    /// the whole export, unless it was streamed, when it is the text of the chunks joined
    public let text: String?
    public enum CodingKeys: String, CodingKey {
        case count = "count"
        case hash = "hash"
        case text = "text"
    }
    public init(count: Int, hash: String, text: String? = nil) {
        self.count = count
        self.hash = hash
        self.text = text
    }
}
public struct AuditListInput: Codable, Sendable {
    /// next_after of the previous page
    public let after: String?
    /// most items to return: 100 by default, 1000 at most
    public let limit: Int?
    public let outcome: AuditExportInputOutcome?
    /// only processes whose own name matches this pattern, such as vault.*; letter case does not
    /// count
    public let process: String?
    /// list the last 1024 calls of any kind, which this gateway keeps in memory, instead of
    /// those on disk
    public let recent: Bool?
    /// only calls that ended at this time or later
    public let sinceUnixMS: Int?
    /// only this subject and those beneath it, such as its sandboxes
    public let subject: String?
    /// only calls that ended before this time
    public let untilUnixMS: Int?
    public enum CodingKeys: String, CodingKey {
        case after = "after"
        case limit = "limit"
        case outcome = "outcome"
        case process = "process"
        case recent = "recent"
        case sinceUnixMS = "since_unix_ms"
        case subject = "subject"
        case untilUnixMS = "until_unix_ms"
    }
    public init(after: String? = nil, limit: Int? = nil, outcome: AuditExportInputOutcome? = nil, process: String? = nil, recent: Bool? = nil, sinceUnixMS: Int? = nil, subject: String? = nil, untilUnixMS: Int? = nil) {
        self.after = after
        self.limit = limit
        self.outcome = outcome
        self.process = process
        self.recent = recent
        self.sinceUnixMS = sinceUnixMS
        self.subject = subject
        self.untilUnixMS = untilUnixMS
    }
}
public struct AuditListOutput: Codable, Sendable {
    /// pass as after to get the next page; absent on the last one
    public let nextAfter: String?
    /// newest first
    public let records: [AuditListOutputRecordsItem]?
    public enum CodingKeys: String, CodingKey {
        case nextAfter = "next_after"
        case records = "records"
    }
    public init(nextAfter: String? = nil, records: [AuditListOutputRecordsItem]? = nil) {
        self.nextAfter = nextAfter
        self.records = records
    }
}
public struct AuditListOutputRecordsItem: Codable, Sendable {
    /// whether it ran with the app's authority
    public let app: Bool?
    public let approvalID: String?
    public let callID: String?
    /// of the error, such as NotFound
    public let code: String?
    /// the way in of the outermost call, such as grpc, http, mcp, cli, job, schedule or guard
    public let door: String
    /// in microseconds, with any wait for an approval
    public let durationUs: Int
    /// orders the records
    public let id: String
    /// if present, this record is no call: it counts calls that were not written
    public let leftOut: Int?
    /// of the error, redacted
    public let message: String?
    /// what it touched
    public let notes: [AuditListOutputRecordsItemNotesItem]?
    /// call_id of the call that started the job that this one is, or is part of
    public let originID: String?
    public let originProcess: String?
    public let outcome: String
    /// call_id of the call that made this one
    public let parentID: String?
    public let parentProcess: String?
    /// its own name, or the name asked for if there is no such process
    public let process: String
    /// empty if the caller was not identified
    public let subject: String
    /// when the call ended
    public let timeUnixMS: Int
    public let tokenID: String?
    public enum CodingKeys: String, CodingKey {
        case app = "app"
        case approvalID = "approval_id"
        case callID = "call_id"
        case code = "code"
        case door = "door"
        case durationUs = "duration_us"
        case id = "id"
        case leftOut = "left_out"
        case message = "message"
        case notes = "notes"
        case originID = "origin_id"
        case originProcess = "origin_process"
        case outcome = "outcome"
        case parentID = "parent_id"
        case parentProcess = "parent_process"
        case process = "process"
        case subject = "subject"
        case timeUnixMS = "time_unix_ms"
        case tokenID = "token_id"
    }
    public init(app: Bool? = nil, approvalID: String? = nil, callID: String? = nil, code: String? = nil, door: String, durationUs: Int, id: String, leftOut: Int? = nil, message: String? = nil, notes: [AuditListOutputRecordsItemNotesItem]? = nil, originID: String? = nil, originProcess: String? = nil, outcome: String, parentID: String? = nil, parentProcess: String? = nil, process: String, subject: String, timeUnixMS: Int, tokenID: String? = nil) {
        self.app = app
        self.approvalID = approvalID
        self.callID = callID
        self.code = code
        self.door = door
        self.durationUs = durationUs
        self.id = id
        self.leftOut = leftOut
        self.message = message
        self.notes = notes
        self.originID = originID
        self.originProcess = originProcess
        self.outcome = outcome
        self.parentID = parentID
        self.parentProcess = parentProcess
        self.process = process
        self.subject = subject
        self.timeUnixMS = timeUnixMS
        self.tokenID = tokenID
    }
}
public struct AuditListOutputRecordsItemNotesItem: Codable, Sendable {
    /// such as secret, command or token_id
    public let kind: String
    public let text: String
    public enum CodingKeys: String, CodingKey {
        case kind = "kind"
        case text = "text"
    }
    public init(kind: String, text: String) {
        self.kind = kind
        self.text = text
    }
}
public struct AuthDeleteProfileInput: Codable, Sendable {
    /// up to 128 letters, digits and . _ -
    public let profileID: String
    /// global, agent:<id> or principal:<subject>; global by default for an admin, and otherwise
    /// the caller's own
    public let scope: String?
    public enum CodingKeys: String, CodingKey {
        case profileID = "profile_id"
        case scope = "scope"
    }
    public init(profileID: String, scope: String? = nil) {
        self.profileID = profileID
        self.scope = scope
    }
}
public struct AuthDeleteProfileOutput: Codable, Sendable {
    /// false if there was no such profile
    public let deleted: Bool
    public enum CodingKeys: String, CodingKey {
        case deleted = "deleted"
    }
    public init(deleted: Bool) {
        self.deleted = deleted
    }
}
public struct AuthGetHealthInput: Codable, Sendable {
    /// next_after of the previous page
    public let after: String?
    /// most items to return: 100 by default, 1000 at most
    public let limit: Int?
    /// only profiles with this id
    public let profileID: String?
    /// only this scope
    public let scope: String?
    public enum CodingKeys: String, CodingKey {
        case after = "after"
        case limit = "limit"
        case profileID = "profile_id"
        case scope = "scope"
    }
    public init(after: String? = nil, limit: Int? = nil, profileID: String? = nil, scope: String? = nil) {
        self.after = after
        self.limit = limit
        self.profileID = profileID
        self.scope = scope
    }
}
public struct AuthGetHealthOutput: Codable, Sendable {
    /// pass as after to get the next page; absent on the last one
    public let nextAfter: String?
    public let profiles: [AuthGetHealthOutputProfilesItem]?
    public enum CodingKeys: String, CodingKey {
        case nextAfter = "next_after"
        case profiles = "profiles"
    }
    public init(nextAfter: String? = nil, profiles: [AuthGetHealthOutputProfilesItem]? = nil) {
        self.nextAfter = nextAfter
        self.profiles = profiles
    }
}
public struct AuthGetHealthOutputProfilesItem: Codable, Sendable {
    /// what is missing, or why the last refresh failed
    public let error: String?
    /// of the access token
    public let expiresUnixMS: Int?
    public let profileID: String
    public let refreshFailures: Int
    /// that succeeded, since the profile was set
    public let refreshes: Int
    /// after a failure, the earliest time of the next try
    public let retryUnixMS: Int?
    public let scope: String
    public let state: String
    public enum CodingKeys: String, CodingKey {
        case error = "error"
        case expiresUnixMS = "expires_unix_ms"
        case profileID = "profile_id"
        case refreshFailures = "refresh_failures"
        case refreshes = "refreshes"
        case retryUnixMS = "retry_unix_ms"
        case scope = "scope"
        case state = "state"
    }
    public init(error: String? = nil, expiresUnixMS: Int? = nil, profileID: String, refreshFailures: Int, refreshes: Int, retryUnixMS: Int? = nil, scope: String, state: String) {
        self.error = error
        self.expiresUnixMS = expiresUnixMS
        self.profileID = profileID
        self.refreshFailures = refreshFailures
        self.refreshes = refreshes
        self.retryUnixMS = retryUnixMS
        self.scope = scope
        self.state = state
    }
}
public struct AuthGetProfileInput: Codable, Sendable {
    /// up to 128 letters, digits and . _ -
    public let profileID: String
    /// global, agent:<id> or principal:<subject>; global by default for an admin, and otherwise
    /// the caller's own
    public let scope: String?
    public enum CodingKeys: String, CodingKey {
        case profileID = "profile_id"
        case scope = "scope"
    }
    public init(profileID: String, scope: String? = nil) {
        self.profileID = profileID
        self.scope = scope
    }
}
public struct AuthGetProfileOutput: Codable, Sendable {
    /// the vault name of an API key, such as global/openai
    public let apiKey: String?
    /// instead of api_key
    public let oauth: AuthGetProfileOutputOauth?
    /// up to 128 letters, digits and . _ -
    public let profileID: String
    /// global, agent:<id> or principal:<subject>; global by default for an admin, and otherwise
    /// the caller's own
    public let scope: String?
    public enum CodingKeys: String, CodingKey {
        case apiKey = "api_key"
        case oauth = "oauth"
        case profileID = "profile_id"
        case scope = "scope"
    }
    public init(apiKey: String? = nil, oauth: AuthGetProfileOutputOauth? = nil, profileID: String, scope: String? = nil) {
        self.apiKey = apiKey
        self.oauth = oauth
        self.profileID = profileID
        self.scope = scope
    }
}
public struct AuthGetProfileOutputOauth: Codable, Sendable {
    /// the vault name to keep the access token under, for use in placeholders; a private one by
    /// default
    public let accessToken: String?
    /// how the client's id and secret are sent; by default basic, then post if that fails
    public let clientAuth: String?
    public let clientID: String
    /// a vault name
    public let clientSecret: String?
    /// when the token that is already under access_token expires
    public let expiresUnixMS: Int?
    /// further fields of the token request, such as audience
    public let params: [String: String]?
    /// a vault name, rewritten when the provider rotates the token; without it, the grant is
    /// client credentials
    public let refreshToken: String?
    /// OAuth scopes to ask for
    public let scopes: [String]?
    /// the provider's token endpoint
    public let tokenURL: String
    public enum CodingKeys: String, CodingKey {
        case accessToken = "access_token"
        case clientAuth = "client_auth"
        case clientID = "client_id"
        case clientSecret = "client_secret"
        case expiresUnixMS = "expires_unix_ms"
        case params = "params"
        case refreshToken = "refresh_token"
        case scopes = "scopes"
        case tokenURL = "token_url"
    }
    public init(accessToken: String? = nil, clientAuth: String? = nil, clientID: String, clientSecret: String? = nil, expiresUnixMS: Int? = nil, params: [String: String]? = nil, refreshToken: String? = nil, scopes: [String]? = nil, tokenURL: String) {
        self.accessToken = accessToken
        self.clientAuth = clientAuth
        self.clientID = clientID
        self.clientSecret = clientSecret
        self.expiresUnixMS = expiresUnixMS
        self.params = params
        self.refreshToken = refreshToken
        self.scopes = scopes
        self.tokenURL = tokenURL
    }
}
public struct AuthListProfilesInput: Codable, Sendable {
    /// next_after of the previous page
    public let after: String?
    /// most items to return: 100 by default, 1000 at most
    public let limit: Int?
    /// only profiles with this id
    public let profileID: String?
    /// only this scope
    public let scope: String?
    public enum CodingKeys: String, CodingKey {
        case after = "after"
        case limit = "limit"
        case profileID = "profile_id"
        case scope = "scope"
    }
    public init(after: String? = nil, limit: Int? = nil, profileID: String? = nil, scope: String? = nil) {
        self.after = after
        self.limit = limit
        self.profileID = profileID
        self.scope = scope
    }
}
public struct AuthListProfilesOutput: Codable, Sendable {
    /// pass as after to get the next page; absent on the last one
    public let nextAfter: String?
    public let profiles: [AuthListProfilesOutputProfilesItem]?
    public enum CodingKeys: String, CodingKey {
        case nextAfter = "next_after"
        case profiles = "profiles"
    }
    public init(nextAfter: String? = nil, profiles: [AuthListProfilesOutputProfilesItem]? = nil) {
        self.nextAfter = nextAfter
        self.profiles = profiles
    }
}
public struct AuthListProfilesOutputProfilesItem: Codable, Sendable {
    /// the vault name of an API key, such as global/openai
    public let apiKey: String?
    /// instead of api_key
    public let oauth: AuthListProfilesOutputProfilesItemOauth?
    /// up to 128 letters, digits and . _ -
    public let profileID: String
    /// global, agent:<id> or principal:<subject>; global by default for an admin, and otherwise
    /// the caller's own
    public let scope: String?
    public enum CodingKeys: String, CodingKey {
        case apiKey = "api_key"
        case oauth = "oauth"
        case profileID = "profile_id"
        case scope = "scope"
    }
    public init(apiKey: String? = nil, oauth: AuthListProfilesOutputProfilesItemOauth? = nil, profileID: String, scope: String? = nil) {
        self.apiKey = apiKey
        self.oauth = oauth
        self.profileID = profileID
        self.scope = scope
    }
}
public struct AuthListProfilesOutputProfilesItemOauth: Codable, Sendable {
    /// the vault name to keep the access token under, for use in placeholders; a private one by
    /// default
    public let accessToken: String?
    /// how the client's id and secret are sent; by default basic, then post if that fails
    public let clientAuth: String?
    public let clientID: String
    /// a vault name
    public let clientSecret: String?
    /// when the token that is already under access_token expires
    public let expiresUnixMS: Int?
    /// further fields of the token request, such as audience
    public let params: [String: String]?
    /// a vault name, rewritten when the provider rotates the token; without it, the grant is
    /// client credentials
    public let refreshToken: String?
    /// OAuth scopes to ask for
    public let scopes: [String]?
    /// the provider's token endpoint
    public let tokenURL: String
    public enum CodingKeys: String, CodingKey {
        case accessToken = "access_token"
        case clientAuth = "client_auth"
        case clientID = "client_id"
        case clientSecret = "client_secret"
        case expiresUnixMS = "expires_unix_ms"
        case params = "params"
        case refreshToken = "refresh_token"
        case scopes = "scopes"
        case tokenURL = "token_url"
    }
    public init(accessToken: String? = nil, clientAuth: String? = nil, clientID: String, clientSecret: String? = nil, expiresUnixMS: Int? = nil, params: [String: String]? = nil, refreshToken: String? = nil, scopes: [String]? = nil, tokenURL: String) {
        self.accessToken = accessToken
        self.clientAuth = clientAuth
        self.clientID = clientID
        self.clientSecret = clientSecret
        self.expiresUnixMS = expiresUnixMS
        self.params = params
        self.refreshToken = refreshToken
        self.scopes = scopes
        self.tokenURL = tokenURL
    }
}
public struct AuthSetProfileInput: Codable, Sendable {
    /// the vault name of an API key, such as global/openai
    public let apiKey: String?
    /// instead of api_key
    public let oauth: AuthSetProfileInputOauth?
    /// up to 128 letters, digits and . _ -
    public let profileID: String
    /// global, agent:<id> or principal:<subject>; global by default for an admin, and otherwise
    /// the caller's own
    public let scope: String?
    public enum CodingKeys: String, CodingKey {
        case apiKey = "api_key"
        case oauth = "oauth"
        case profileID = "profile_id"
        case scope = "scope"
    }
    public init(apiKey: String? = nil, oauth: AuthSetProfileInputOauth? = nil, profileID: String, scope: String? = nil) {
        self.apiKey = apiKey
        self.oauth = oauth
        self.profileID = profileID
        self.scope = scope
    }
}
public struct AuthSetProfileInputOauth: Codable, Sendable {
    /// the vault name to keep the access token under, for use in placeholders; a private one by
    /// default
    public let accessToken: String?
    /// how the client's id and secret are sent; by default basic, then post if that fails
    public let clientAuth: AuthSetProfileInputOauthClientAuth?
    public let clientID: String
    /// a vault name
    public let clientSecret: String?
    /// when the token that is already under access_token expires
    public let expiresUnixMS: Int?
    /// further fields of the token request, such as audience
    public let params: [String: String]?
    /// a vault name, rewritten when the provider rotates the token; without it, the grant is
    /// client credentials
    public let refreshToken: String?
    /// OAuth scopes to ask for
    public let scopes: [String]?
    /// the provider's token endpoint
    public let tokenURL: String
    public enum CodingKeys: String, CodingKey {
        case accessToken = "access_token"
        case clientAuth = "client_auth"
        case clientID = "client_id"
        case clientSecret = "client_secret"
        case expiresUnixMS = "expires_unix_ms"
        case params = "params"
        case refreshToken = "refresh_token"
        case scopes = "scopes"
        case tokenURL = "token_url"
    }
    public init(accessToken: String? = nil, clientAuth: AuthSetProfileInputOauthClientAuth? = nil, clientID: String, clientSecret: String? = nil, expiresUnixMS: Int? = nil, params: [String: String]? = nil, refreshToken: String? = nil, scopes: [String]? = nil, tokenURL: String) {
        self.accessToken = accessToken
        self.clientAuth = clientAuth
        self.clientID = clientID
        self.clientSecret = clientSecret
        self.expiresUnixMS = expiresUnixMS
        self.params = params
        self.refreshToken = refreshToken
        self.scopes = scopes
        self.tokenURL = tokenURL
    }
}
/// how the client's id and secret are sent; by default basic, then post if that fails
public enum AuthSetProfileInputOauthClientAuth: String, Codable, Sendable {
    case basic = "basic"
    case post = "post"
}
public struct AuthSetProfileOutput: Codable, Sendable {
    /// the vault name of an API key, such as global/openai
    public let apiKey: String?
    /// instead of api_key
    public let oauth: AuthSetProfileOutputOauth?
    /// up to 128 letters, digits and . _ -
    public let profileID: String
    /// global, agent:<id> or principal:<subject>; global by default for an admin, and otherwise
    /// the caller's own
    public let scope: String?
    public enum CodingKeys: String, CodingKey {
        case apiKey = "api_key"
        case oauth = "oauth"
        case profileID = "profile_id"
        case scope = "scope"
    }
    public init(apiKey: String? = nil, oauth: AuthSetProfileOutputOauth? = nil, profileID: String, scope: String? = nil) {
        self.apiKey = apiKey
        self.oauth = oauth
        self.profileID = profileID
        self.scope = scope
    }
}
public struct AuthSetProfileOutputOauth: Codable, Sendable {
    /// the vault name to keep the access token under, for use in placeholders; a private one by
    /// default
    public let accessToken: String?
    /// how the client's id and secret are sent; by default basic, then post if that fails
    public let clientAuth: String?
    public let clientID: String
    /// a vault name
    public let clientSecret: String?
    /// when the token that is already under access_token expires
    public let expiresUnixMS: Int?
    /// further fields of the token request, such as audience
    public let params: [String: String]?
    /// a vault name, rewritten when the provider rotates the token; without it, the grant is
    /// client credentials
    public let refreshToken: String?
    /// OAuth scopes to ask for
    public let scopes: [String]?
    /// the provider's token endpoint
    public let tokenURL: String
    public enum CodingKeys: String, CodingKey {
        case accessToken = "access_token"
        case clientAuth = "client_auth"
        case clientID = "client_id"
        case clientSecret = "client_secret"
        case expiresUnixMS = "expires_unix_ms"
        case params = "params"
        case refreshToken = "refresh_token"
        case scopes = "scopes"
        case tokenURL = "token_url"
    }
    public init(accessToken: String? = nil, clientAuth: String? = nil, clientID: String, clientSecret: String? = nil, expiresUnixMS: Int? = nil, params: [String: String]? = nil, refreshToken: String? = nil, scopes: [String]? = nil, tokenURL: String) {
        self.accessToken = accessToken
        self.clientAuth = clientAuth
        self.clientID = clientID
        self.clientSecret = clientSecret
        self.expiresUnixMS = expiresUnixMS
        self.params = params
        self.refreshToken = refreshToken
        self.scopes = scopes
        self.tokenURL = tokenURL
    }
}
public struct BrowserClickInput: Codable, Sendable {
    public let button: BrowserClickInputButton?
    /// 2 for a double click
    public let clickCount: Int?
    /// from the snapshot, such as e12
    public let ref: String?
    /// if the element cannot be used, keep a picture for Screenshot's last_failure
    public let screenshotOnFailure: Bool?
    /// CSS, instead of ref
    public let selector: String?
    /// your default session if left out
    public let sessionID: String?
    /// false leaves out the tree
    public let snapshot: Bool?
    /// at most the budget's, which is the default
    public let timeoutMS: Int?
    public enum CodingKeys: String, CodingKey {
        case button = "button"
        case clickCount = "click_count"
        case ref = "ref"
        case screenshotOnFailure = "screenshot_on_failure"
        case selector = "selector"
        case sessionID = "session_id"
        case snapshot = "snapshot"
        case timeoutMS = "timeout_ms"
    }
    public init(button: BrowserClickInputButton? = nil, clickCount: Int? = nil, ref: String? = nil, screenshotOnFailure: Bool? = nil, selector: String? = nil, sessionID: String? = nil, snapshot: Bool? = nil, timeoutMS: Int? = nil) {
        self.button = button
        self.clickCount = clickCount
        self.ref = ref
        self.screenshotOnFailure = screenshotOnFailure
        self.selector = selector
        self.sessionID = sessionID
        self.snapshot = snapshot
        self.timeoutMS = timeoutMS
    }
}
public enum BrowserClickInputButton: String, Codable, Sendable {
    case browserClickInputButtonLeft = "left"
    case browserClickInputButtonRight = "right"
}
public struct BrowserClickOutput: Codable, Sendable {
    /// a line for each element; [e12] is its ref
    public let accessibilityTree: String?
    /// the page waits for HandleDialog
    public let dialog: BrowserClickOutputDialog?
    /// the tabs that the page opened, for SwitchTab
    public let newTabs: [String]?
    /// pass to Observe as offset for the rest of the tree
    public let nextOffset: Int?
    /// what else happened, or why there is no tree
    public let notice: String?
    public let scrollX: Int?
    public let scrollY: Int?
    /// of Select: the values of the chosen options
    public let selected: [String]?
    public let success: Bool
    public let title: String
    /// the fields that were cut at the budget
    public let truncated: [String]?
    public let url: String
    public enum CodingKeys: String, CodingKey {
        case accessibilityTree = "accessibility_tree"
        case dialog = "dialog"
        case newTabs = "new_tabs"
        case nextOffset = "next_offset"
        case notice = "notice"
        case scrollX = "scroll_x"
        case scrollY = "scroll_y"
        case selected = "selected"
        case success = "success"
        case title = "title"
        case truncated = "truncated"
        case url = "url"
    }
    public init(accessibilityTree: String? = nil, dialog: BrowserClickOutputDialog? = nil, newTabs: [String]? = nil, nextOffset: Int? = nil, notice: String? = nil, scrollX: Int? = nil, scrollY: Int? = nil, selected: [String]? = nil, success: Bool, title: String, truncated: [String]? = nil, url: String) {
        self.accessibilityTree = accessibilityTree
        self.dialog = dialog
        self.newTabs = newTabs
        self.nextOffset = nextOffset
        self.notice = notice
        self.scrollX = scrollX
        self.scrollY = scrollY
        self.selected = selected
        self.success = success
        self.title = title
        self.truncated = truncated
        self.url = url
    }
}
public struct BrowserClickOutputDialog: Codable, Sendable {
    public let defaultPrompt: String?
    public let message: String
    /// alert, confirm or prompt
    public let type: String
    public enum CodingKeys: String, CodingKey {
        case defaultPrompt = "default_prompt"
        case message = "message"
        case type = "type"
    }
    public init(defaultPrompt: String? = nil, message: String, type: String) {
        self.defaultPrompt = defaultPrompt
        self.message = message
        self.type = type
    }
}
public struct BrowserCloseSessionInput: Codable, Sendable {
    /// your default session if left out
    public let sessionID: String?
    public enum CodingKeys: String, CodingKey {
        case sessionID = "session_id"
    }
    public init(sessionID: String? = nil) {
        self.sessionID = sessionID
    }
}
public struct BrowserCloseSessionOutput: Codable, Sendable {
    public let closed: Bool
    public enum CodingKeys: String, CodingKey {
        case closed = "closed"
    }
    public init(closed: Bool) {
        self.closed = closed
    }
}
public struct BrowserCloseTabInput: Codable, Sendable {
    /// your default session if left out
    public let sessionID: String?
    /// from ListTabs; the active tab if left out
    public let tabID: String?
    public enum CodingKeys: String, CodingKey {
        case sessionID = "session_id"
        case tabID = "tab_id"
    }
    public init(sessionID: String? = nil, tabID: String? = nil) {
        self.sessionID = sessionID
        self.tabID = tabID
    }
}
public struct BrowserCloseTabOutput: Codable, Sendable {
    public let tabs: [BrowserCloseTabOutputTabsItem]?
    public enum CodingKeys: String, CodingKey {
        case tabs = "tabs"
    }
    public init(tabs: [BrowserCloseTabOutputTabsItem]? = nil) {
        self.tabs = tabs
    }
}
public struct BrowserCloseTabOutputTabsItem: Codable, Sendable {
    public let active: Bool?
    public let dialog: BrowserCloseTabOutputTabsItemDialog?
    public let tabID: String
    public let title: String
    public let url: String
    public enum CodingKeys: String, CodingKey {
        case active = "active"
        case dialog = "dialog"
        case tabID = "tab_id"
        case title = "title"
        case url = "url"
    }
    public init(active: Bool? = nil, dialog: BrowserCloseTabOutputTabsItemDialog? = nil, tabID: String, title: String, url: String) {
        self.active = active
        self.dialog = dialog
        self.tabID = tabID
        self.title = title
        self.url = url
    }
}
public struct BrowserCloseTabOutputTabsItemDialog: Codable, Sendable {
    public let defaultPrompt: String?
    public let message: String
    /// alert, confirm or prompt
    public let type: String
    public enum CodingKeys: String, CodingKey {
        case defaultPrompt = "default_prompt"
        case message = "message"
        case type = "type"
    }
    public init(defaultPrompt: String? = nil, message: String, type: String) {
        self.defaultPrompt = defaultPrompt
        self.message = message
        self.type = type
    }
}
public struct BrowserConsoleLogInput: Codable, Sendable {
    /// most entries to return, the newest
    public let limit: Int?
    /// leave out what is less severe
    public let minLevel: BrowserConsoleLogInputMinLevel?
    /// your default session if left out
    public let sessionID: String?
    /// only entries after this seq
    public let since: Int?
    public enum CodingKeys: String, CodingKey {
        case limit = "limit"
        case minLevel = "min_level"
        case sessionID = "session_id"
        case since = "since"
    }
    public init(limit: Int? = nil, minLevel: BrowserConsoleLogInputMinLevel? = nil, sessionID: String? = nil, since: Int? = nil) {
        self.limit = limit
        self.minLevel = minLevel
        self.sessionID = sessionID
        self.since = since
    }
}
/// leave out what is less severe
public enum BrowserConsoleLogInputMinLevel: String, Codable, Sendable {
    case debug = "debug"
    case error = "error"
    case info = "info"
    case warning = "warning"
}
public struct BrowserConsoleLogOutput: Codable, Sendable {
    /// how many older entries were cut
    public let dropped: Int?
    public let entries: [BrowserConsoleLogOutputEntriesItem]?
    public enum CodingKeys: String, CodingKey {
        case dropped = "dropped"
        case entries = "entries"
    }
    public init(dropped: Int? = nil, entries: [BrowserConsoleLogOutputEntriesItem]? = nil) {
        self.dropped = dropped
        self.entries = entries
    }
}
public struct BrowserConsoleLogOutputEntriesItem: Codable, Sendable {
    public let level: String
    public let seq: Int
    /// the script's URL and line
    public let source: String?
    public let tabID: String?
    public let text: String
    public let timeUnixMS: Int
    public enum CodingKeys: String, CodingKey {
        case level = "level"
        case seq = "seq"
        case source = "source"
        case tabID = "tab_id"
        case text = "text"
        case timeUnixMS = "time_unix_ms"
    }
    public init(level: String, seq: Int, source: String? = nil, tabID: String? = nil, text: String, timeUnixMS: Int) {
        self.level = level
        self.seq = seq
        self.source = source
        self.tabID = tabID
        self.text = text
        self.timeUnixMS = timeUnixMS
    }
}
public struct BrowserCreateProfileInput: Codable, Sendable {
    /// up to 100 characters, and unlike the names of the caller's other profiles
    public let name: String
    public enum CodingKeys: String, CodingKey {
        case name = "name"
    }
    public init(name: String) {
        self.name = name
    }
}
public struct BrowserCreateProfileOutput: Codable, Sendable {
    /// whether new sessions that name no profile get this one
    public let active: Bool
    public let createdUnixMS: Int
    /// evaluate or placeholders, once it has used one and so refuses the other
    public let mode: String?
    public let name: String
    public let profileID: String
    public let updatedUnixMS: Int
    public enum CodingKeys: String, CodingKey {
        case active = "active"
        case createdUnixMS = "created_unix_ms"
        case mode = "mode"
        case name = "name"
        case profileID = "profile_id"
        case updatedUnixMS = "updated_unix_ms"
    }
    public init(active: Bool, createdUnixMS: Int, mode: String? = nil, name: String, profileID: String, updatedUnixMS: Int) {
        self.active = active
        self.createdUnixMS = createdUnixMS
        self.mode = mode
        self.name = name
        self.profileID = profileID
        self.updatedUnixMS = updatedUnixMS
    }
}
public struct BrowserCreateSessionInput: Codable, Sendable {
    public let allowDownloads: Bool?
    /// reach private addresses: for admin and the app's code
    public let allowPrivateTargets: Bool?
    /// the only hosts that its pages may reach, such as example.com or *.example.com
    public let allowedDomains: [String]?
    /// values to lower
    public let budget: BrowserCreateSessionInputBudget?
    /// make it the session of your calls that name none
    public let browserCreateSessionInputDefault: Bool?
    /// how long it lasts without a call: 10 minutes by default
    public let idleTTLMS: Int?
    /// the profile whose cookies and storage it uses and keeps
    public let profileID: String?
    public enum CodingKeys: String, CodingKey {
        case allowDownloads = "allow_downloads"
        case allowPrivateTargets = "allow_private_targets"
        case allowedDomains = "allowed_domains"
        case budget = "budget"
        case browserCreateSessionInputDefault = "default"
        case idleTTLMS = "idle_ttl_ms"
        case profileID = "profile_id"
    }
    public init(allowDownloads: Bool? = nil, allowPrivateTargets: Bool? = nil, allowedDomains: [String]? = nil, budget: BrowserCreateSessionInputBudget? = nil, browserCreateSessionInputDefault: Bool? = nil, idleTTLMS: Int? = nil, profileID: String? = nil) {
        self.allowDownloads = allowDownloads
        self.allowPrivateTargets = allowPrivateTargets
        self.allowedDomains = allowedDomains
        self.budget = budget
        self.browserCreateSessionInputDefault = browserCreateSessionInputDefault
        self.idleTTLMS = idleTTLMS
        self.profileID = profileID
    }
}
/// values to lower
public struct BrowserCreateSessionInputBudget: Codable, Sendable {
    /// may only be made longer
    public let actionRateWindowMS: Int?
    public let maxActionLogEntries: Int?
    public let maxActionTimeoutMS: Int?
    public let maxActionsPerSession: Int?
    public let maxActionsPerWindow: Int?
    public let maxNavigationTimeoutMS: Int?
    public let maxNetworkLogBytes: Int?
    public let maxNetworkLogEntries: Int?
    public let maxObserveSnapshotBytes: Int?
    public let maxResponseBytes: Int?
    public let maxScreenshotBytes: Int?
    public let maxSessionLifetimeMS: Int?
    public let maxTabs: Int?
    public let maxTypeInputBytes: Int?
    public let maxVisibleTextBytes: Int?
    public enum CodingKeys: String, CodingKey {
        case actionRateWindowMS = "action_rate_window_ms"
        case maxActionLogEntries = "max_action_log_entries"
        case maxActionTimeoutMS = "max_action_timeout_ms"
        case maxActionsPerSession = "max_actions_per_session"
        case maxActionsPerWindow = "max_actions_per_window"
        case maxNavigationTimeoutMS = "max_navigation_timeout_ms"
        case maxNetworkLogBytes = "max_network_log_bytes"
        case maxNetworkLogEntries = "max_network_log_entries"
        case maxObserveSnapshotBytes = "max_observe_snapshot_bytes"
        case maxResponseBytes = "max_response_bytes"
        case maxScreenshotBytes = "max_screenshot_bytes"
        case maxSessionLifetimeMS = "max_session_lifetime_ms"
        case maxTabs = "max_tabs"
        case maxTypeInputBytes = "max_type_input_bytes"
        case maxVisibleTextBytes = "max_visible_text_bytes"
    }
    public init(actionRateWindowMS: Int? = nil, maxActionLogEntries: Int? = nil, maxActionTimeoutMS: Int? = nil, maxActionsPerSession: Int? = nil, maxActionsPerWindow: Int? = nil, maxNavigationTimeoutMS: Int? = nil, maxNetworkLogBytes: Int? = nil, maxNetworkLogEntries: Int? = nil, maxObserveSnapshotBytes: Int? = nil, maxResponseBytes: Int? = nil, maxScreenshotBytes: Int? = nil, maxSessionLifetimeMS: Int? = nil, maxTabs: Int? = nil, maxTypeInputBytes: Int? = nil, maxVisibleTextBytes: Int? = nil) {
        self.actionRateWindowMS = actionRateWindowMS
        self.maxActionLogEntries = maxActionLogEntries
        self.maxActionTimeoutMS = maxActionTimeoutMS
        self.maxActionsPerSession = maxActionsPerSession
        self.maxActionsPerWindow = maxActionsPerWindow
        self.maxNavigationTimeoutMS = maxNavigationTimeoutMS
        self.maxNetworkLogBytes = maxNetworkLogBytes
        self.maxNetworkLogEntries = maxNetworkLogEntries
        self.maxObserveSnapshotBytes = maxObserveSnapshotBytes
        self.maxResponseBytes = maxResponseBytes
        self.maxScreenshotBytes = maxScreenshotBytes
        self.maxSessionLifetimeMS = maxSessionLifetimeMS
        self.maxTabs = maxTabs
        self.maxTypeInputBytes = maxTypeInputBytes
        self.maxVisibleTextBytes = maxVisibleTextBytes
    }
}
public struct BrowserCreateSessionOutput: Codable, Sendable {
    /// how many it has been charged
    public let actions: Int
    public let allowDownloads: Bool
    public let allowPrivateTargets: Bool
    public let allowedDomains: [String]?
    public let createdUnixMS: Int
    public let browserCreateSessionOutputDefault: Bool?
    public let effectiveBudget: BrowserCreateSessionOutputEffectiveBudget
    public let idleTTLMS: Int
    public let profileID: String?
    public let sessionID: String
    public let subject: String
    public let tabs: Int
    /// when its latest call ended
    public let usedUnixMS: Int
    public enum CodingKeys: String, CodingKey {
        case actions = "actions"
        case allowDownloads = "allow_downloads"
        case allowPrivateTargets = "allow_private_targets"
        case allowedDomains = "allowed_domains"
        case createdUnixMS = "created_unix_ms"
        case browserCreateSessionOutputDefault = "default"
        case effectiveBudget = "effective_budget"
        case idleTTLMS = "idle_ttl_ms"
        case profileID = "profile_id"
        case sessionID = "session_id"
        case subject = "subject"
        case tabs = "tabs"
        case usedUnixMS = "used_unix_ms"
    }
    public init(actions: Int, allowDownloads: Bool, allowPrivateTargets: Bool, allowedDomains: [String]? = nil, createdUnixMS: Int, browserCreateSessionOutputDefault: Bool? = nil, effectiveBudget: BrowserCreateSessionOutputEffectiveBudget, idleTTLMS: Int, profileID: String? = nil, sessionID: String, subject: String, tabs: Int, usedUnixMS: Int) {
        self.actions = actions
        self.allowDownloads = allowDownloads
        self.allowPrivateTargets = allowPrivateTargets
        self.allowedDomains = allowedDomains
        self.createdUnixMS = createdUnixMS
        self.browserCreateSessionOutputDefault = browserCreateSessionOutputDefault
        self.effectiveBudget = effectiveBudget
        self.idleTTLMS = idleTTLMS
        self.profileID = profileID
        self.sessionID = sessionID
        self.subject = subject
        self.tabs = tabs
        self.usedUnixMS = usedUnixMS
    }
}
public struct BrowserCreateSessionOutputEffectiveBudget: Codable, Sendable {
    /// may only be made longer
    public let actionRateWindowMS: Int?
    public let maxActionLogEntries: Int?
    public let maxActionTimeoutMS: Int?
    public let maxActionsPerSession: Int?
    public let maxActionsPerWindow: Int?
    public let maxNavigationTimeoutMS: Int?
    public let maxNetworkLogBytes: Int?
    public let maxNetworkLogEntries: Int?
    public let maxObserveSnapshotBytes: Int?
    public let maxResponseBytes: Int?
    public let maxScreenshotBytes: Int?
    public let maxSessionLifetimeMS: Int?
    public let maxTabs: Int?
    public let maxTypeInputBytes: Int?
    public let maxVisibleTextBytes: Int?
    public enum CodingKeys: String, CodingKey {
        case actionRateWindowMS = "action_rate_window_ms"
        case maxActionLogEntries = "max_action_log_entries"
        case maxActionTimeoutMS = "max_action_timeout_ms"
        case maxActionsPerSession = "max_actions_per_session"
        case maxActionsPerWindow = "max_actions_per_window"
        case maxNavigationTimeoutMS = "max_navigation_timeout_ms"
        case maxNetworkLogBytes = "max_network_log_bytes"
        case maxNetworkLogEntries = "max_network_log_entries"
        case maxObserveSnapshotBytes = "max_observe_snapshot_bytes"
        case maxResponseBytes = "max_response_bytes"
        case maxScreenshotBytes = "max_screenshot_bytes"
        case maxSessionLifetimeMS = "max_session_lifetime_ms"
        case maxTabs = "max_tabs"
        case maxTypeInputBytes = "max_type_input_bytes"
        case maxVisibleTextBytes = "max_visible_text_bytes"
    }
    public init(actionRateWindowMS: Int? = nil, maxActionLogEntries: Int? = nil, maxActionTimeoutMS: Int? = nil, maxActionsPerSession: Int? = nil, maxActionsPerWindow: Int? = nil, maxNavigationTimeoutMS: Int? = nil, maxNetworkLogBytes: Int? = nil, maxNetworkLogEntries: Int? = nil, maxObserveSnapshotBytes: Int? = nil, maxResponseBytes: Int? = nil, maxScreenshotBytes: Int? = nil, maxSessionLifetimeMS: Int? = nil, maxTabs: Int? = nil, maxTypeInputBytes: Int? = nil, maxVisibleTextBytes: Int? = nil) {
        self.actionRateWindowMS = actionRateWindowMS
        self.maxActionLogEntries = maxActionLogEntries
        self.maxActionTimeoutMS = maxActionTimeoutMS
        self.maxActionsPerSession = maxActionsPerSession
        self.maxActionsPerWindow = maxActionsPerWindow
        self.maxNavigationTimeoutMS = maxNavigationTimeoutMS
        self.maxNetworkLogBytes = maxNetworkLogBytes
        self.maxNetworkLogEntries = maxNetworkLogEntries
        self.maxObserveSnapshotBytes = maxObserveSnapshotBytes
        self.maxResponseBytes = maxResponseBytes
        self.maxScreenshotBytes = maxScreenshotBytes
        self.maxSessionLifetimeMS = maxSessionLifetimeMS
        self.maxTabs = maxTabs
        self.maxTypeInputBytes = maxTypeInputBytes
        self.maxVisibleTextBytes = maxVisibleTextBytes
    }
}
public struct BrowserDeleteProfileInput: Codable, Sendable {
    public let profileID: String
    public enum CodingKeys: String, CodingKey {
        case profileID = "profile_id"
    }
    public init(profileID: String) {
        self.profileID = profileID
    }
}
public struct BrowserDeleteProfileOutput: Codable, Sendable {
    /// false if there was no such profile
    public let deleted: Bool
    public enum CodingKeys: String, CodingKey {
        case deleted = "deleted"
    }
    public init(deleted: Bool) {
        self.deleted = deleted
    }
}
public struct BrowserEvaluateInput: Codable, Sendable {
    /// JavaScript; a promise is awaited
    public let expression: String
    /// your default session if left out
    public let sessionID: String?
    /// at most the budget's, which is the default
    public let timeoutMS: Int?
    public enum CodingKeys: String, CodingKey {
        case expression = "expression"
        case sessionID = "session_id"
        case timeoutMS = "timeout_ms"
    }
    public init(expression: String, sessionID: String? = nil, timeoutMS: Int? = nil) {
        self.expression = expression
        self.sessionID = sessionID
        self.timeoutMS = timeoutMS
    }
}
public struct BrowserEvaluateOutput: Codable, Sendable {
    /// null for undefined; text for NaN, Infinity and a BigInt
    public let value: JSON
    public enum CodingKeys: String, CodingKey {
        case value = "value"
    }
    public init(value: JSON) {
        self.value = value
    }
}
public struct BrowserExportPDFInput: Codable, Sendable {
    public let landscape: Bool?
    /// such as 1-5, 8; all by default
    public let pageRanges: String?
    /// your default session if left out
    public let sessionID: String?
    public enum CodingKeys: String, CodingKey {
        case landscape = "landscape"
        case pageRanges = "page_ranges"
        case sessionID = "session_id"
    }
    public init(landscape: Bool? = nil, pageRanges: String? = nil, sessionID: String? = nil) {
        self.landscape = landscape
        self.pageRanges = pageRanges
        self.sessionID = sessionID
    }
}
public struct BrowserExportPDFOutput: Codable, Sendable {
    public let mimeType: String
    public let pdfBase64: String
    public let sizeBytes: Int
    public enum CodingKeys: String, CodingKey {
        case mimeType = "mime_type"
        case pdfBase64 = "pdf_base64"
        case sizeBytes = "size_bytes"
    }
    public init(mimeType: String, pdfBase64: String, sizeBytes: Int) {
        self.mimeType = mimeType
        self.pdfBase64 = pdfBase64
        self.sizeBytes = sizeBytes
    }
}
public struct BrowserGetPermissionsInput: Codable, Sendable {
    /// your default session if left out
    public let sessionID: String?
    public enum CodingKeys: String, CodingKey {
        case sessionID = "session_id"
    }
    public init(sessionID: String? = nil) {
        self.sessionID = sessionID
    }
}
public struct BrowserGetPermissionsOutput: Codable, Sendable {
    public let camera: String?
    public let clipboard: String?
    public let location: String?
    public let microphone: String?
    public let notifications: String?
    public enum CodingKeys: String, CodingKey {
        case camera = "camera"
        case clipboard = "clipboard"
        case location = "location"
        case microphone = "microphone"
        case notifications = "notifications"
    }
    public init(camera: String? = nil, clipboard: String? = nil, location: String? = nil, microphone: String? = nil, notifications: String? = nil) {
        self.camera = camera
        self.clipboard = clipboard
        self.location = location
        self.microphone = microphone
        self.notifications = notifications
    }
}
public struct BrowserGetSessionInput: Codable, Sendable {
    /// your default session if left out
    public let sessionID: String?
    public enum CodingKeys: String, CodingKey {
        case sessionID = "session_id"
    }
    public init(sessionID: String? = nil) {
        self.sessionID = sessionID
    }
}
public struct BrowserGetSessionOutput: Codable, Sendable {
    /// how many it has been charged
    public let actions: Int
    public let allowDownloads: Bool
    public let allowPrivateTargets: Bool
    public let allowedDomains: [String]?
    public let createdUnixMS: Int
    public let browserGetSessionOutputDefault: Bool?
    public let effectiveBudget: BrowserGetSessionOutputEffectiveBudget
    public let idleTTLMS: Int
    public let profileID: String?
    public let sessionID: String
    public let subject: String
    public let tabs: Int
    /// when its latest call ended
    public let usedUnixMS: Int
    public enum CodingKeys: String, CodingKey {
        case actions = "actions"
        case allowDownloads = "allow_downloads"
        case allowPrivateTargets = "allow_private_targets"
        case allowedDomains = "allowed_domains"
        case createdUnixMS = "created_unix_ms"
        case browserGetSessionOutputDefault = "default"
        case effectiveBudget = "effective_budget"
        case idleTTLMS = "idle_ttl_ms"
        case profileID = "profile_id"
        case sessionID = "session_id"
        case subject = "subject"
        case tabs = "tabs"
        case usedUnixMS = "used_unix_ms"
    }
    public init(actions: Int, allowDownloads: Bool, allowPrivateTargets: Bool, allowedDomains: [String]? = nil, createdUnixMS: Int, browserGetSessionOutputDefault: Bool? = nil, effectiveBudget: BrowserGetSessionOutputEffectiveBudget, idleTTLMS: Int, profileID: String? = nil, sessionID: String, subject: String, tabs: Int, usedUnixMS: Int) {
        self.actions = actions
        self.allowDownloads = allowDownloads
        self.allowPrivateTargets = allowPrivateTargets
        self.allowedDomains = allowedDomains
        self.createdUnixMS = createdUnixMS
        self.browserGetSessionOutputDefault = browserGetSessionOutputDefault
        self.effectiveBudget = effectiveBudget
        self.idleTTLMS = idleTTLMS
        self.profileID = profileID
        self.sessionID = sessionID
        self.subject = subject
        self.tabs = tabs
        self.usedUnixMS = usedUnixMS
    }
}
public struct BrowserGetSessionOutputEffectiveBudget: Codable, Sendable {
    /// may only be made longer
    public let actionRateWindowMS: Int?
    public let maxActionLogEntries: Int?
    public let maxActionTimeoutMS: Int?
    public let maxActionsPerSession: Int?
    public let maxActionsPerWindow: Int?
    public let maxNavigationTimeoutMS: Int?
    public let maxNetworkLogBytes: Int?
    public let maxNetworkLogEntries: Int?
    public let maxObserveSnapshotBytes: Int?
    public let maxResponseBytes: Int?
    public let maxScreenshotBytes: Int?
    public let maxSessionLifetimeMS: Int?
    public let maxTabs: Int?
    public let maxTypeInputBytes: Int?
    public let maxVisibleTextBytes: Int?
    public enum CodingKeys: String, CodingKey {
        case actionRateWindowMS = "action_rate_window_ms"
        case maxActionLogEntries = "max_action_log_entries"
        case maxActionTimeoutMS = "max_action_timeout_ms"
        case maxActionsPerSession = "max_actions_per_session"
        case maxActionsPerWindow = "max_actions_per_window"
        case maxNavigationTimeoutMS = "max_navigation_timeout_ms"
        case maxNetworkLogBytes = "max_network_log_bytes"
        case maxNetworkLogEntries = "max_network_log_entries"
        case maxObserveSnapshotBytes = "max_observe_snapshot_bytes"
        case maxResponseBytes = "max_response_bytes"
        case maxScreenshotBytes = "max_screenshot_bytes"
        case maxSessionLifetimeMS = "max_session_lifetime_ms"
        case maxTabs = "max_tabs"
        case maxTypeInputBytes = "max_type_input_bytes"
        case maxVisibleTextBytes = "max_visible_text_bytes"
    }
    public init(actionRateWindowMS: Int? = nil, maxActionLogEntries: Int? = nil, maxActionTimeoutMS: Int? = nil, maxActionsPerSession: Int? = nil, maxActionsPerWindow: Int? = nil, maxNavigationTimeoutMS: Int? = nil, maxNetworkLogBytes: Int? = nil, maxNetworkLogEntries: Int? = nil, maxObserveSnapshotBytes: Int? = nil, maxResponseBytes: Int? = nil, maxScreenshotBytes: Int? = nil, maxSessionLifetimeMS: Int? = nil, maxTabs: Int? = nil, maxTypeInputBytes: Int? = nil, maxVisibleTextBytes: Int? = nil) {
        self.actionRateWindowMS = actionRateWindowMS
        self.maxActionLogEntries = maxActionLogEntries
        self.maxActionTimeoutMS = maxActionTimeoutMS
        self.maxActionsPerSession = maxActionsPerSession
        self.maxActionsPerWindow = maxActionsPerWindow
        self.maxNavigationTimeoutMS = maxNavigationTimeoutMS
        self.maxNetworkLogBytes = maxNetworkLogBytes
        self.maxNetworkLogEntries = maxNetworkLogEntries
        self.maxObserveSnapshotBytes = maxObserveSnapshotBytes
        self.maxResponseBytes = maxResponseBytes
        self.maxScreenshotBytes = maxScreenshotBytes
        self.maxSessionLifetimeMS = maxSessionLifetimeMS
        self.maxTabs = maxTabs
        self.maxTypeInputBytes = maxTypeInputBytes
        self.maxVisibleTextBytes = maxVisibleTextBytes
    }
}
public struct BrowserGetTitleInput: Codable, Sendable {
    /// your default session if left out
    public let sessionID: String?
    public enum CodingKeys: String, CodingKey {
        case sessionID = "session_id"
    }
    public init(sessionID: String? = nil) {
        self.sessionID = sessionID
    }
}
public struct BrowserGetTitleOutput: Codable, Sendable {
    public let title: String
    public enum CodingKeys: String, CodingKey {
        case title = "title"
    }
    public init(title: String) {
        self.title = title
    }
}
public struct BrowserHandleDialogInput: Codable, Sendable {
    /// true for OK, false for Cancel
    public let accept: Bool
    /// the answer to a prompt; its default if left out
    public let promptText: String?
    /// your default session if left out
    public let sessionID: String?
    public enum CodingKeys: String, CodingKey {
        case accept = "accept"
        case promptText = "prompt_text"
        case sessionID = "session_id"
    }
    public init(accept: Bool, promptText: String? = nil, sessionID: String? = nil) {
        self.accept = accept
        self.promptText = promptText
        self.sessionID = sessionID
    }
}
public struct BrowserHandleDialogOutput: Codable, Sendable {
    /// a line for each element; [e12] is its ref
    public let accessibilityTree: String?
    /// the page waits for HandleDialog
    public let dialog: BrowserHandleDialogOutputDialog?
    /// pass to Observe as offset for the rest of the tree
    public let nextOffset: Int?
    /// what else happened, or why there is no tree
    public let notice: String?
    /// the fields that were cut at the budget
    public let truncated: [String]?
    public enum CodingKeys: String, CodingKey {
        case accessibilityTree = "accessibility_tree"
        case dialog = "dialog"
        case nextOffset = "next_offset"
        case notice = "notice"
        case truncated = "truncated"
    }
    public init(accessibilityTree: String? = nil, dialog: BrowserHandleDialogOutputDialog? = nil, nextOffset: Int? = nil, notice: String? = nil, truncated: [String]? = nil) {
        self.accessibilityTree = accessibilityTree
        self.dialog = dialog
        self.nextOffset = nextOffset
        self.notice = notice
        self.truncated = truncated
    }
}
public struct BrowserHandleDialogOutputDialog: Codable, Sendable {
    public let defaultPrompt: String?
    public let message: String
    /// alert, confirm or prompt
    public let type: String
    public enum CodingKeys: String, CodingKey {
        case defaultPrompt = "default_prompt"
        case message = "message"
        case type = "type"
    }
    public init(defaultPrompt: String? = nil, message: String, type: String) {
        self.defaultPrompt = defaultPrompt
        self.message = message
        self.type = type
    }
}
public struct BrowserHealthOutput: Codable, Sendable {
    public let activeSessions: Int
    /// what to install, if it is missing
    public let problem: String?
    /// whether the running Chromium uses its own sandbox
    public let sandboxed: Bool?
    /// running, idle (the next session starts it) or missing
    public let status: String
    public let version: String?
    public enum CodingKeys: String, CodingKey {
        case activeSessions = "active_sessions"
        case problem = "problem"
        case sandboxed = "sandboxed"
        case status = "status"
        case version = "version"
    }
    public init(activeSessions: Int, problem: String? = nil, sandboxed: Bool? = nil, status: String, version: String? = nil) {
        self.activeSessions = activeSessions
        self.problem = problem
        self.sandboxed = sandboxed
        self.status = status
        self.version = version
    }
}
public struct BrowserHighlightInput: Codable, Sendable {
    /// 3000 by default
    public let durationMS: Int?
    /// from the snapshot, such as e12
    public let ref: String?
    /// if the element cannot be used, keep a picture for Screenshot's last_failure
    public let screenshotOnFailure: Bool?
    /// CSS, instead of ref
    public let selector: String?
    /// your default session if left out
    public let sessionID: String?
    /// false leaves out the tree
    public let snapshot: Bool?
    /// at most the budget's, which is the default
    public let timeoutMS: Int?
    public enum CodingKeys: String, CodingKey {
        case durationMS = "duration_ms"
        case ref = "ref"
        case screenshotOnFailure = "screenshot_on_failure"
        case selector = "selector"
        case sessionID = "session_id"
        case snapshot = "snapshot"
        case timeoutMS = "timeout_ms"
    }
    public init(durationMS: Int? = nil, ref: String? = nil, screenshotOnFailure: Bool? = nil, selector: String? = nil, sessionID: String? = nil, snapshot: Bool? = nil, timeoutMS: Int? = nil) {
        self.durationMS = durationMS
        self.ref = ref
        self.screenshotOnFailure = screenshotOnFailure
        self.selector = selector
        self.sessionID = sessionID
        self.snapshot = snapshot
        self.timeoutMS = timeoutMS
    }
}
public struct BrowserHighlightOutput: Codable, Sendable {
    /// a line for each element; [e12] is its ref
    public let accessibilityTree: String?
    /// the page waits for HandleDialog
    public let dialog: BrowserHighlightOutputDialog?
    /// the tabs that the page opened, for SwitchTab
    public let newTabs: [String]?
    /// pass to Observe as offset for the rest of the tree
    public let nextOffset: Int?
    /// what else happened, or why there is no tree
    public let notice: String?
    public let scrollX: Int?
    public let scrollY: Int?
    /// of Select: the values of the chosen options
    public let selected: [String]?
    public let success: Bool
    public let title: String
    /// the fields that were cut at the budget
    public let truncated: [String]?
    public let url: String
    public enum CodingKeys: String, CodingKey {
        case accessibilityTree = "accessibility_tree"
        case dialog = "dialog"
        case newTabs = "new_tabs"
        case nextOffset = "next_offset"
        case notice = "notice"
        case scrollX = "scroll_x"
        case scrollY = "scroll_y"
        case selected = "selected"
        case success = "success"
        case title = "title"
        case truncated = "truncated"
        case url = "url"
    }
    public init(accessibilityTree: String? = nil, dialog: BrowserHighlightOutputDialog? = nil, newTabs: [String]? = nil, nextOffset: Int? = nil, notice: String? = nil, scrollX: Int? = nil, scrollY: Int? = nil, selected: [String]? = nil, success: Bool, title: String, truncated: [String]? = nil, url: String) {
        self.accessibilityTree = accessibilityTree
        self.dialog = dialog
        self.newTabs = newTabs
        self.nextOffset = nextOffset
        self.notice = notice
        self.scrollX = scrollX
        self.scrollY = scrollY
        self.selected = selected
        self.success = success
        self.title = title
        self.truncated = truncated
        self.url = url
    }
}
public struct BrowserHighlightOutputDialog: Codable, Sendable {
    public let defaultPrompt: String?
    public let message: String
    /// alert, confirm or prompt
    public let type: String
    public enum CodingKeys: String, CodingKey {
        case defaultPrompt = "default_prompt"
        case message = "message"
        case type = "type"
    }
    public init(defaultPrompt: String? = nil, message: String, type: String) {
        self.defaultPrompt = defaultPrompt
        self.message = message
        self.type = type
    }
}
public struct BrowserInspectSessionInput: Codable, Sendable {
    /// your default session if left out
    public let sessionID: String?
    public enum CodingKeys: String, CodingKey {
        case sessionID = "session_id"
    }
    public init(sessionID: String? = nil) {
        self.sessionID = sessionID
    }
}
public struct BrowserInspectSessionOutput: Codable, Sendable {
    /// oldest first
    public let actionLog: [BrowserInspectSessionOutputActionLogItem]?
    /// how many earlier ones there were
    public let actionLogCut: Int?
    /// how many it has been charged
    public let actions: Int
    public let allowDownloads: Bool
    public let allowPrivateTargets: Bool
    public let allowedDomains: [String]?
    public let cookies: [BrowserInspectSessionOutputCookiesItem]?
    /// how many more there are
    public let cookiesCut: Int?
    public let createdUnixMS: Int
    public let browserInspectSessionOutputDefault: Bool?
    public let effectiveBudget: BrowserInspectSessionOutputEffectiveBudget
    public let idleTTLMS: Int
    /// evaluate or placeholders, once it has used one and so refuses the other
    public let mode: String?
    /// why its profile is not up to date
    public let profileError: String?
    public let profileID: String?
    public let sessionID: String
    public let storage: [BrowserInspectSessionOutputStorageItem]?
    /// how many more there are
    public let storageCut: Int?
    public let subject: String
    public let tabs: Int
    /// when its latest call ended
    public let usedUnixMS: Int
    public enum CodingKeys: String, CodingKey {
        case actionLog = "action_log"
        case actionLogCut = "action_log_cut"
        case actions = "actions"
        case allowDownloads = "allow_downloads"
        case allowPrivateTargets = "allow_private_targets"
        case allowedDomains = "allowed_domains"
        case cookies = "cookies"
        case cookiesCut = "cookies_cut"
        case createdUnixMS = "created_unix_ms"
        case browserInspectSessionOutputDefault = "default"
        case effectiveBudget = "effective_budget"
        case idleTTLMS = "idle_ttl_ms"
        case mode = "mode"
        case profileError = "profile_error"
        case profileID = "profile_id"
        case sessionID = "session_id"
        case storage = "storage"
        case storageCut = "storage_cut"
        case subject = "subject"
        case tabs = "tabs"
        case usedUnixMS = "used_unix_ms"
    }
    public init(actionLog: [BrowserInspectSessionOutputActionLogItem]? = nil, actionLogCut: Int? = nil, actions: Int, allowDownloads: Bool, allowPrivateTargets: Bool, allowedDomains: [String]? = nil, cookies: [BrowserInspectSessionOutputCookiesItem]? = nil, cookiesCut: Int? = nil, createdUnixMS: Int, browserInspectSessionOutputDefault: Bool? = nil, effectiveBudget: BrowserInspectSessionOutputEffectiveBudget, idleTTLMS: Int, mode: String? = nil, profileError: String? = nil, profileID: String? = nil, sessionID: String, storage: [BrowserInspectSessionOutputStorageItem]? = nil, storageCut: Int? = nil, subject: String, tabs: Int, usedUnixMS: Int) {
        self.actionLog = actionLog
        self.actionLogCut = actionLogCut
        self.actions = actions
        self.allowDownloads = allowDownloads
        self.allowPrivateTargets = allowPrivateTargets
        self.allowedDomains = allowedDomains
        self.cookies = cookies
        self.cookiesCut = cookiesCut
        self.createdUnixMS = createdUnixMS
        self.browserInspectSessionOutputDefault = browserInspectSessionOutputDefault
        self.effectiveBudget = effectiveBudget
        self.idleTTLMS = idleTTLMS
        self.mode = mode
        self.profileError = profileError
        self.profileID = profileID
        self.sessionID = sessionID
        self.storage = storage
        self.storageCut = storageCut
        self.subject = subject
        self.tabs = tabs
        self.usedUnixMS = usedUnixMS
    }
}
public struct BrowserInspectSessionOutputActionLogItem: Codable, Sendable {
    public let durationMS: Int
    /// OK, or the code of the error
    public let outcome: String
    public let process: String
    public let timeUnixMS: Int
    public enum CodingKeys: String, CodingKey {
        case durationMS = "duration_ms"
        case outcome = "outcome"
        case process = "process"
        case timeUnixMS = "time_unix_ms"
    }
    public init(durationMS: Int, outcome: String, process: String, timeUnixMS: Int) {
        self.durationMS = durationMS
        self.outcome = outcome
        self.process = process
        self.timeUnixMS = timeUnixMS
    }
}
public struct BrowserInspectSessionOutputCookiesItem: Codable, Sendable {
    public let domain: String
    public let expiresUnixMS: Int?
    public let httpOnly: Bool
    public let name: String
    public let path: String
    public let secure: Bool
    public let valueBytes: Int
    public enum CodingKeys: String, CodingKey {
        case domain = "domain"
        case expiresUnixMS = "expires_unix_ms"
        case httpOnly = "http_only"
        case name = "name"
        case path = "path"
        case secure = "secure"
        case valueBytes = "value_bytes"
    }
    public init(domain: String, expiresUnixMS: Int? = nil, httpOnly: Bool, name: String, path: String, secure: Bool, valueBytes: Int) {
        self.domain = domain
        self.expiresUnixMS = expiresUnixMS
        self.httpOnly = httpOnly
        self.name = name
        self.path = path
        self.secure = secure
        self.valueBytes = valueBytes
    }
}
public struct BrowserInspectSessionOutputEffectiveBudget: Codable, Sendable {
    /// may only be made longer
    public let actionRateWindowMS: Int?
    public let maxActionLogEntries: Int?
    public let maxActionTimeoutMS: Int?
    public let maxActionsPerSession: Int?
    public let maxActionsPerWindow: Int?
    public let maxNavigationTimeoutMS: Int?
    public let maxNetworkLogBytes: Int?
    public let maxNetworkLogEntries: Int?
    public let maxObserveSnapshotBytes: Int?
    public let maxResponseBytes: Int?
    public let maxScreenshotBytes: Int?
    public let maxSessionLifetimeMS: Int?
    public let maxTabs: Int?
    public let maxTypeInputBytes: Int?
    public let maxVisibleTextBytes: Int?
    public enum CodingKeys: String, CodingKey {
        case actionRateWindowMS = "action_rate_window_ms"
        case maxActionLogEntries = "max_action_log_entries"
        case maxActionTimeoutMS = "max_action_timeout_ms"
        case maxActionsPerSession = "max_actions_per_session"
        case maxActionsPerWindow = "max_actions_per_window"
        case maxNavigationTimeoutMS = "max_navigation_timeout_ms"
        case maxNetworkLogBytes = "max_network_log_bytes"
        case maxNetworkLogEntries = "max_network_log_entries"
        case maxObserveSnapshotBytes = "max_observe_snapshot_bytes"
        case maxResponseBytes = "max_response_bytes"
        case maxScreenshotBytes = "max_screenshot_bytes"
        case maxSessionLifetimeMS = "max_session_lifetime_ms"
        case maxTabs = "max_tabs"
        case maxTypeInputBytes = "max_type_input_bytes"
        case maxVisibleTextBytes = "max_visible_text_bytes"
    }
    public init(actionRateWindowMS: Int? = nil, maxActionLogEntries: Int? = nil, maxActionTimeoutMS: Int? = nil, maxActionsPerSession: Int? = nil, maxActionsPerWindow: Int? = nil, maxNavigationTimeoutMS: Int? = nil, maxNetworkLogBytes: Int? = nil, maxNetworkLogEntries: Int? = nil, maxObserveSnapshotBytes: Int? = nil, maxResponseBytes: Int? = nil, maxScreenshotBytes: Int? = nil, maxSessionLifetimeMS: Int? = nil, maxTabs: Int? = nil, maxTypeInputBytes: Int? = nil, maxVisibleTextBytes: Int? = nil) {
        self.actionRateWindowMS = actionRateWindowMS
        self.maxActionLogEntries = maxActionLogEntries
        self.maxActionTimeoutMS = maxActionTimeoutMS
        self.maxActionsPerSession = maxActionsPerSession
        self.maxActionsPerWindow = maxActionsPerWindow
        self.maxNavigationTimeoutMS = maxNavigationTimeoutMS
        self.maxNetworkLogBytes = maxNetworkLogBytes
        self.maxNetworkLogEntries = maxNetworkLogEntries
        self.maxObserveSnapshotBytes = maxObserveSnapshotBytes
        self.maxResponseBytes = maxResponseBytes
        self.maxScreenshotBytes = maxScreenshotBytes
        self.maxSessionLifetimeMS = maxSessionLifetimeMS
        self.maxTabs = maxTabs
        self.maxTypeInputBytes = maxTypeInputBytes
        self.maxVisibleTextBytes = maxVisibleTextBytes
    }
}
public struct BrowserInspectSessionOutputStorageItem: Codable, Sendable {
    public let key: String
    public let origin: String
    public let valueBytes: Int
    public enum CodingKeys: String, CodingKey {
        case key = "key"
        case origin = "origin"
        case valueBytes = "value_bytes"
    }
    public init(key: String, origin: String, valueBytes: Int) {
        self.key = key
        self.origin = origin
        self.valueBytes = valueBytes
    }
}
public struct BrowserListDownloadArtifactsInput: Codable, Sendable {
    /// your default session if left out
    public let sessionID: String?
    public enum CodingKeys: String, CodingKey {
        case sessionID = "session_id"
    }
    public init(sessionID: String? = nil) {
        self.sessionID = sessionID
    }
}
public struct BrowserListDownloadArtifactsOutput: Codable, Sendable {
    public let artifacts: [BrowserListDownloadArtifactsOutputArtifactsItem]?
    public enum CodingKeys: String, CodingKey {
        case artifacts = "artifacts"
    }
    public init(artifacts: [BrowserListDownloadArtifactsOutputArtifactsItem]? = nil) {
        self.artifacts = artifacts
    }
}
public struct BrowserListDownloadArtifactsOutputArtifactsItem: Codable, Sendable {
    public let artifactID: String
    public let createdUnixMS: Int
    public let error: String?
    public let fileName: String
    public let mimeType: String?
    public let quarantineReason: String?
    public let quarantined: Bool
    public let sha256: String?
    public let sizeBytes: Int
    public let sourceURL: String
    /// in_progress, complete or failed
    public let state: String
    public enum CodingKeys: String, CodingKey {
        case artifactID = "artifact_id"
        case createdUnixMS = "created_unix_ms"
        case error = "error"
        case fileName = "file_name"
        case mimeType = "mime_type"
        case quarantineReason = "quarantine_reason"
        case quarantined = "quarantined"
        case sha256 = "sha256"
        case sizeBytes = "size_bytes"
        case sourceURL = "source_url"
        case state = "state"
    }
    public init(artifactID: String, createdUnixMS: Int, error: String? = nil, fileName: String, mimeType: String? = nil, quarantineReason: String? = nil, quarantined: Bool, sha256: String? = nil, sizeBytes: Int, sourceURL: String, state: String) {
        self.artifactID = artifactID
        self.createdUnixMS = createdUnixMS
        self.error = error
        self.fileName = fileName
        self.mimeType = mimeType
        self.quarantineReason = quarantineReason
        self.quarantined = quarantined
        self.sha256 = sha256
        self.sizeBytes = sizeBytes
        self.sourceURL = sourceURL
        self.state = state
    }
}
public struct BrowserListProfilesInput: Codable, Sendable {
    /// next_after of the previous page
    public let after: String?
    /// most items to return: 100 by default, 1000 at most
    public let limit: Int?
    public enum CodingKeys: String, CodingKey {
        case after = "after"
        case limit = "limit"
    }
    public init(after: String? = nil, limit: Int? = nil) {
        self.after = after
        self.limit = limit
    }
}
public struct BrowserListProfilesOutput: Codable, Sendable {
    /// pass as after to get the next page; absent on the last one
    public let nextAfter: String?
    /// oldest first
    public let profiles: [BrowserListProfilesOutputProfilesItem]?
    public enum CodingKeys: String, CodingKey {
        case nextAfter = "next_after"
        case profiles = "profiles"
    }
    public init(nextAfter: String? = nil, profiles: [BrowserListProfilesOutputProfilesItem]? = nil) {
        self.nextAfter = nextAfter
        self.profiles = profiles
    }
}
public struct BrowserListProfilesOutputProfilesItem: Codable, Sendable {
    /// whether new sessions that name no profile get this one
    public let active: Bool
    public let createdUnixMS: Int
    /// evaluate or placeholders, once it has used one and so refuses the other
    public let mode: String?
    public let name: String
    public let profileID: String
    public let updatedUnixMS: Int
    public enum CodingKeys: String, CodingKey {
        case active = "active"
        case createdUnixMS = "created_unix_ms"
        case mode = "mode"
        case name = "name"
        case profileID = "profile_id"
        case updatedUnixMS = "updated_unix_ms"
    }
    public init(active: Bool, createdUnixMS: Int, mode: String? = nil, name: String, profileID: String, updatedUnixMS: Int) {
        self.active = active
        self.createdUnixMS = createdUnixMS
        self.mode = mode
        self.name = name
        self.profileID = profileID
        self.updatedUnixMS = updatedUnixMS
    }
}
public struct BrowserListSessionsInput: Codable, Sendable {
    /// next_after of the previous page
    public let after: String?
    /// most items to return: 100 by default, 1000 at most
    public let limit: Int?
    public enum CodingKeys: String, CodingKey {
        case after = "after"
        case limit = "limit"
    }
    public init(after: String? = nil, limit: Int? = nil) {
        self.after = after
        self.limit = limit
    }
}
public struct BrowserListSessionsOutput: Codable, Sendable {
    /// pass as after to get the next page; absent on the last one
    public let nextAfter: String?
    public let sessions: [BrowserListSessionsOutputSessionsItem]?
    public enum CodingKeys: String, CodingKey {
        case nextAfter = "next_after"
        case sessions = "sessions"
    }
    public init(nextAfter: String? = nil, sessions: [BrowserListSessionsOutputSessionsItem]? = nil) {
        self.nextAfter = nextAfter
        self.sessions = sessions
    }
}
public struct BrowserListSessionsOutputSessionsItem: Codable, Sendable {
    /// how many it has been charged
    public let actions: Int
    public let allowDownloads: Bool
    public let allowPrivateTargets: Bool
    public let allowedDomains: [String]?
    public let createdUnixMS: Int
    public let browserListSessionsOutputSessionsItemDefault: Bool?
    public let effectiveBudget: BrowserListSessionsOutputSessionsItemEffectiveBudget
    public let idleTTLMS: Int
    public let profileID: String?
    public let sessionID: String
    public let subject: String
    public let tabs: Int
    /// when its latest call ended
    public let usedUnixMS: Int
    public enum CodingKeys: String, CodingKey {
        case actions = "actions"
        case allowDownloads = "allow_downloads"
        case allowPrivateTargets = "allow_private_targets"
        case allowedDomains = "allowed_domains"
        case createdUnixMS = "created_unix_ms"
        case browserListSessionsOutputSessionsItemDefault = "default"
        case effectiveBudget = "effective_budget"
        case idleTTLMS = "idle_ttl_ms"
        case profileID = "profile_id"
        case sessionID = "session_id"
        case subject = "subject"
        case tabs = "tabs"
        case usedUnixMS = "used_unix_ms"
    }
    public init(actions: Int, allowDownloads: Bool, allowPrivateTargets: Bool, allowedDomains: [String]? = nil, createdUnixMS: Int, browserListSessionsOutputSessionsItemDefault: Bool? = nil, effectiveBudget: BrowserListSessionsOutputSessionsItemEffectiveBudget, idleTTLMS: Int, profileID: String? = nil, sessionID: String, subject: String, tabs: Int, usedUnixMS: Int) {
        self.actions = actions
        self.allowDownloads = allowDownloads
        self.allowPrivateTargets = allowPrivateTargets
        self.allowedDomains = allowedDomains
        self.createdUnixMS = createdUnixMS
        self.browserListSessionsOutputSessionsItemDefault = browserListSessionsOutputSessionsItemDefault
        self.effectiveBudget = effectiveBudget
        self.idleTTLMS = idleTTLMS
        self.profileID = profileID
        self.sessionID = sessionID
        self.subject = subject
        self.tabs = tabs
        self.usedUnixMS = usedUnixMS
    }
}
public struct BrowserListSessionsOutputSessionsItemEffectiveBudget: Codable, Sendable {
    /// may only be made longer
    public let actionRateWindowMS: Int?
    public let maxActionLogEntries: Int?
    public let maxActionTimeoutMS: Int?
    public let maxActionsPerSession: Int?
    public let maxActionsPerWindow: Int?
    public let maxNavigationTimeoutMS: Int?
    public let maxNetworkLogBytes: Int?
    public let maxNetworkLogEntries: Int?
    public let maxObserveSnapshotBytes: Int?
    public let maxResponseBytes: Int?
    public let maxScreenshotBytes: Int?
    public let maxSessionLifetimeMS: Int?
    public let maxTabs: Int?
    public let maxTypeInputBytes: Int?
    public let maxVisibleTextBytes: Int?
    public enum CodingKeys: String, CodingKey {
        case actionRateWindowMS = "action_rate_window_ms"
        case maxActionLogEntries = "max_action_log_entries"
        case maxActionTimeoutMS = "max_action_timeout_ms"
        case maxActionsPerSession = "max_actions_per_session"
        case maxActionsPerWindow = "max_actions_per_window"
        case maxNavigationTimeoutMS = "max_navigation_timeout_ms"
        case maxNetworkLogBytes = "max_network_log_bytes"
        case maxNetworkLogEntries = "max_network_log_entries"
        case maxObserveSnapshotBytes = "max_observe_snapshot_bytes"
        case maxResponseBytes = "max_response_bytes"
        case maxScreenshotBytes = "max_screenshot_bytes"
        case maxSessionLifetimeMS = "max_session_lifetime_ms"
        case maxTabs = "max_tabs"
        case maxTypeInputBytes = "max_type_input_bytes"
        case maxVisibleTextBytes = "max_visible_text_bytes"
    }
    public init(actionRateWindowMS: Int? = nil, maxActionLogEntries: Int? = nil, maxActionTimeoutMS: Int? = nil, maxActionsPerSession: Int? = nil, maxActionsPerWindow: Int? = nil, maxNavigationTimeoutMS: Int? = nil, maxNetworkLogBytes: Int? = nil, maxNetworkLogEntries: Int? = nil, maxObserveSnapshotBytes: Int? = nil, maxResponseBytes: Int? = nil, maxScreenshotBytes: Int? = nil, maxSessionLifetimeMS: Int? = nil, maxTabs: Int? = nil, maxTypeInputBytes: Int? = nil, maxVisibleTextBytes: Int? = nil) {
        self.actionRateWindowMS = actionRateWindowMS
        self.maxActionLogEntries = maxActionLogEntries
        self.maxActionTimeoutMS = maxActionTimeoutMS
        self.maxActionsPerSession = maxActionsPerSession
        self.maxActionsPerWindow = maxActionsPerWindow
        self.maxNavigationTimeoutMS = maxNavigationTimeoutMS
        self.maxNetworkLogBytes = maxNetworkLogBytes
        self.maxNetworkLogEntries = maxNetworkLogEntries
        self.maxObserveSnapshotBytes = maxObserveSnapshotBytes
        self.maxResponseBytes = maxResponseBytes
        self.maxScreenshotBytes = maxScreenshotBytes
        self.maxSessionLifetimeMS = maxSessionLifetimeMS
        self.maxTabs = maxTabs
        self.maxTypeInputBytes = maxTypeInputBytes
        self.maxVisibleTextBytes = maxVisibleTextBytes
    }
}
public struct BrowserListTabsInput: Codable, Sendable {
    /// your default session if left out
    public let sessionID: String?
    public enum CodingKeys: String, CodingKey {
        case sessionID = "session_id"
    }
    public init(sessionID: String? = nil) {
        self.sessionID = sessionID
    }
}
public struct BrowserListTabsOutput: Codable, Sendable {
    public let tabs: [BrowserListTabsOutputTabsItem]?
    public enum CodingKeys: String, CodingKey {
        case tabs = "tabs"
    }
    public init(tabs: [BrowserListTabsOutputTabsItem]? = nil) {
        self.tabs = tabs
    }
}
public struct BrowserListTabsOutputTabsItem: Codable, Sendable {
    public let active: Bool?
    public let dialog: BrowserListTabsOutputTabsItemDialog?
    public let tabID: String
    public let title: String
    public let url: String
    public enum CodingKeys: String, CodingKey {
        case active = "active"
        case dialog = "dialog"
        case tabID = "tab_id"
        case title = "title"
        case url = "url"
    }
    public init(active: Bool? = nil, dialog: BrowserListTabsOutputTabsItemDialog? = nil, tabID: String, title: String, url: String) {
        self.active = active
        self.dialog = dialog
        self.tabID = tabID
        self.title = title
        self.url = url
    }
}
public struct BrowserListTabsOutputTabsItemDialog: Codable, Sendable {
    public let defaultPrompt: String?
    public let message: String
    /// alert, confirm or prompt
    public let type: String
    public enum CodingKeys: String, CodingKey {
        case defaultPrompt = "default_prompt"
        case message = "message"
        case type = "type"
    }
    public init(defaultPrompt: String? = nil, message: String, type: String) {
        self.defaultPrompt = defaultPrompt
        self.message = message
        self.type = type
    }
}
public struct BrowserNavigateInput: Codable, Sendable {
    /// your default session if left out
    public let sessionID: String?
    /// false leaves out the tree
    public let snapshot: Bool?
    /// at most the budget's, which is the default
    public let timeoutMS: Int?
    /// an http or https URL
    public let url: String
    public enum CodingKeys: String, CodingKey {
        case sessionID = "session_id"
        case snapshot = "snapshot"
        case timeoutMS = "timeout_ms"
        case url = "url"
    }
    public init(sessionID: String? = nil, snapshot: Bool? = nil, timeoutMS: Int? = nil, url: String) {
        self.sessionID = sessionID
        self.snapshot = snapshot
        self.timeoutMS = timeoutMS
        self.url = url
    }
}
public struct BrowserNavigateOutput: Codable, Sendable {
    /// a line for each element; [e12] is its ref
    public let accessibilityTree: String?
    /// the page waits for HandleDialog
    public let dialog: BrowserNavigateOutputDialog?
    /// if the URL was a download, which leaves the page as it was
    public let download: BrowserNavigateOutputDownload?
    public let finalURL: String
    /// pass to Observe as offset for the rest of the tree
    public let nextOffset: Int?
    /// what else happened, or why there is no tree
    public let notice: String?
    public let statusCode: Int
    public let title: String
    /// the fields that were cut at the budget
    public let truncated: [String]?
    public enum CodingKeys: String, CodingKey {
        case accessibilityTree = "accessibility_tree"
        case dialog = "dialog"
        case download = "download"
        case finalURL = "final_url"
        case nextOffset = "next_offset"
        case notice = "notice"
        case statusCode = "status_code"
        case title = "title"
        case truncated = "truncated"
    }
    public init(accessibilityTree: String? = nil, dialog: BrowserNavigateOutputDialog? = nil, download: BrowserNavigateOutputDownload? = nil, finalURL: String, nextOffset: Int? = nil, notice: String? = nil, statusCode: Int, title: String, truncated: [String]? = nil) {
        self.accessibilityTree = accessibilityTree
        self.dialog = dialog
        self.download = download
        self.finalURL = finalURL
        self.nextOffset = nextOffset
        self.notice = notice
        self.statusCode = statusCode
        self.title = title
        self.truncated = truncated
    }
}
public struct BrowserNavigateOutputDialog: Codable, Sendable {
    public let defaultPrompt: String?
    public let message: String
    /// alert, confirm or prompt
    public let type: String
    public enum CodingKeys: String, CodingKey {
        case defaultPrompt = "default_prompt"
        case message = "message"
        case type = "type"
    }
    public init(defaultPrompt: String? = nil, message: String, type: String) {
        self.defaultPrompt = defaultPrompt
        self.message = message
        self.type = type
    }
}
public struct BrowserNavigateOutputDownload: Codable, Sendable {
    public let artifactID: String
    public let createdUnixMS: Int
    public let error: String?
    public let fileName: String
    public let mimeType: String?
    public let quarantineReason: String?
    public let quarantined: Bool
    public let sha256: String?
    public let sizeBytes: Int
    public let sourceURL: String
    /// in_progress, complete or failed
    public let state: String
    public enum CodingKeys: String, CodingKey {
        case artifactID = "artifact_id"
        case createdUnixMS = "created_unix_ms"
        case error = "error"
        case fileName = "file_name"
        case mimeType = "mime_type"
        case quarantineReason = "quarantine_reason"
        case quarantined = "quarantined"
        case sha256 = "sha256"
        case sizeBytes = "size_bytes"
        case sourceURL = "source_url"
        case state = "state"
    }
    public init(artifactID: String, createdUnixMS: Int, error: String? = nil, fileName: String, mimeType: String? = nil, quarantineReason: String? = nil, quarantined: Bool, sha256: String? = nil, sizeBytes: Int, sourceURL: String, state: String) {
        self.artifactID = artifactID
        self.createdUnixMS = createdUnixMS
        self.error = error
        self.fileName = fileName
        self.mimeType = mimeType
        self.quarantineReason = quarantineReason
        self.quarantined = quarantined
        self.sha256 = sha256
        self.sizeBytes = sizeBytes
        self.sourceURL = sourceURL
        self.state = state
    }
}
public struct BrowserNetworkLogInput: Codable, Sendable {
    /// most entries to return, the newest
    public let limit: Int?
    /// your default session if left out
    public let sessionID: String?
    /// only entries after this seq
    public let since: Int?
    public enum CodingKeys: String, CodingKey {
        case limit = "limit"
        case sessionID = "session_id"
        case since = "since"
    }
    public init(limit: Int? = nil, sessionID: String? = nil, since: Int? = nil) {
        self.limit = limit
        self.sessionID = sessionID
        self.since = since
    }
}
public struct BrowserNetworkLogOutput: Codable, Sendable {
    /// how many older entries were cut
    public let dropped: Int?
    public let entries: [BrowserNetworkLogOutputEntriesItem]?
    /// the latest addresses that the session was kept from
    public let refused: [BrowserNetworkLogOutputRefusedItem]?
    public enum CodingKeys: String, CodingKey {
        case dropped = "dropped"
        case entries = "entries"
        case refused = "refused"
    }
    public init(dropped: Int? = nil, entries: [BrowserNetworkLogOutputEntriesItem]? = nil, refused: [BrowserNetworkLogOutputRefusedItem]? = nil) {
        self.dropped = dropped
        self.entries = entries
        self.refused = refused
    }
}
public struct BrowserNetworkLogOutputEntriesItem: Codable, Sendable {
    public let bytes: Int?
    public let durationMS: Int?
    public let error: String?
    public let method: String
    public let seq: Int
    public let statusCode: Int?
    public let tabID: String?
    public let timeUnixMS: Int
    public let type: String
    public let url: String
    public enum CodingKeys: String, CodingKey {
        case bytes = "bytes"
        case durationMS = "duration_ms"
        case error = "error"
        case method = "method"
        case seq = "seq"
        case statusCode = "status_code"
        case tabID = "tab_id"
        case timeUnixMS = "time_unix_ms"
        case type = "type"
        case url = "url"
    }
    public init(bytes: Int? = nil, durationMS: Int? = nil, error: String? = nil, method: String, seq: Int, statusCode: Int? = nil, tabID: String? = nil, timeUnixMS: Int, type: String, url: String) {
        self.bytes = bytes
        self.durationMS = durationMS
        self.error = error
        self.method = method
        self.seq = seq
        self.statusCode = statusCode
        self.tabID = tabID
        self.timeUnixMS = timeUnixMS
        self.type = type
        self.url = url
    }
}
public struct BrowserNetworkLogOutputRefusedItem: Codable, Sendable {
    public let address: String
    public let reason: String
    public enum CodingKeys: String, CodingKey {
        case address = "address"
        case reason = "reason"
    }
    public init(address: String, reason: String) {
        self.address = address
        self.reason = reason
    }
}
public struct BrowserObserveInput: Codable, Sendable {
    public let includeDOM: Bool?
    /// true if left out, except with an offset
    public let includeVisibleText: Bool?
    /// of the tree and of the DOM; at most the budget's, which is the default
    public let maxBytes: Int?
    /// next_offset of the previous part
    public let offset: Int?
    /// from the snapshot, such as e12
    public let ref: String?
    /// CSS, instead of ref
    public let selector: String?
    /// your default session if left out
    public let sessionID: String?
    /// at most the budget's, which is the default
    public let timeoutMS: Int?
    public enum CodingKeys: String, CodingKey {
        case includeDOM = "include_dom"
        case includeVisibleText = "include_visible_text"
        case maxBytes = "max_bytes"
        case offset = "offset"
        case ref = "ref"
        case selector = "selector"
        case sessionID = "session_id"
        case timeoutMS = "timeout_ms"
    }
    public init(includeDOM: Bool? = nil, includeVisibleText: Bool? = nil, maxBytes: Int? = nil, offset: Int? = nil, ref: String? = nil, selector: String? = nil, sessionID: String? = nil, timeoutMS: Int? = nil) {
        self.includeDOM = includeDOM
        self.includeVisibleText = includeVisibleText
        self.maxBytes = maxBytes
        self.offset = offset
        self.ref = ref
        self.selector = selector
        self.sessionID = sessionID
        self.timeoutMS = timeoutMS
    }
}
public struct BrowserObserveOutput: Codable, Sendable {
    /// a line for each element; [e12] is its ref
    public let accessibilityTree: String?
    /// the page waits for HandleDialog
    public let dialog: BrowserObserveOutputDialog?
    public let dom: String?
    /// pass to Observe as offset for the rest of the tree
    public let nextOffset: Int?
    /// what else happened, or why there is no tree
    public let notice: String?
    public let title: String
    /// the fields that were cut at the budget
    public let truncated: [String]?
    public let url: String
    public let visibleText: String?
    public enum CodingKeys: String, CodingKey {
        case accessibilityTree = "accessibility_tree"
        case dialog = "dialog"
        case dom = "dom"
        case nextOffset = "next_offset"
        case notice = "notice"
        case title = "title"
        case truncated = "truncated"
        case url = "url"
        case visibleText = "visible_text"
    }
    public init(accessibilityTree: String? = nil, dialog: BrowserObserveOutputDialog? = nil, dom: String? = nil, nextOffset: Int? = nil, notice: String? = nil, title: String, truncated: [String]? = nil, url: String, visibleText: String? = nil) {
        self.accessibilityTree = accessibilityTree
        self.dialog = dialog
        self.dom = dom
        self.nextOffset = nextOffset
        self.notice = notice
        self.title = title
        self.truncated = truncated
        self.url = url
        self.visibleText = visibleText
    }
}
public struct BrowserObserveOutputDialog: Codable, Sendable {
    public let defaultPrompt: String?
    public let message: String
    /// alert, confirm or prompt
    public let type: String
    public enum CodingKeys: String, CodingKey {
        case defaultPrompt = "default_prompt"
        case message = "message"
        case type = "type"
    }
    public init(defaultPrompt: String? = nil, message: String, type: String) {
        self.defaultPrompt = defaultPrompt
        self.message = message
        self.type = type
    }
}
public struct BrowserOpenTabInput: Codable, Sendable {
    /// your default session if left out
    public let sessionID: String?
    /// false leaves out the tree
    public let snapshot: Bool?
    /// at most the budget's, which is the default
    public let timeoutMS: Int?
    /// an http or https URL; a blank tab if left out
    public let url: String?
    public enum CodingKeys: String, CodingKey {
        case sessionID = "session_id"
        case snapshot = "snapshot"
        case timeoutMS = "timeout_ms"
        case url = "url"
    }
    public init(sessionID: String? = nil, snapshot: Bool? = nil, timeoutMS: Int? = nil, url: String? = nil) {
        self.sessionID = sessionID
        self.snapshot = snapshot
        self.timeoutMS = timeoutMS
        self.url = url
    }
}
public struct BrowserOpenTabOutput: Codable, Sendable {
    /// a line for each element; [e12] is its ref
    public let accessibilityTree: String?
    /// the page waits for HandleDialog
    public let dialog: BrowserOpenTabOutputDialog?
    /// if the URL was a download, which leaves the page as it was
    public let download: BrowserOpenTabOutputDownload?
    public let finalURL: String
    /// pass to Observe as offset for the rest of the tree
    public let nextOffset: Int?
    /// what else happened, or why there is no tree
    public let notice: String?
    public let statusCode: Int
    public let tabID: String
    public let title: String
    /// the fields that were cut at the budget
    public let truncated: [String]?
    public enum CodingKeys: String, CodingKey {
        case accessibilityTree = "accessibility_tree"
        case dialog = "dialog"
        case download = "download"
        case finalURL = "final_url"
        case nextOffset = "next_offset"
        case notice = "notice"
        case statusCode = "status_code"
        case tabID = "tab_id"
        case title = "title"
        case truncated = "truncated"
    }
    public init(accessibilityTree: String? = nil, dialog: BrowserOpenTabOutputDialog? = nil, download: BrowserOpenTabOutputDownload? = nil, finalURL: String, nextOffset: Int? = nil, notice: String? = nil, statusCode: Int, tabID: String, title: String, truncated: [String]? = nil) {
        self.accessibilityTree = accessibilityTree
        self.dialog = dialog
        self.download = download
        self.finalURL = finalURL
        self.nextOffset = nextOffset
        self.notice = notice
        self.statusCode = statusCode
        self.tabID = tabID
        self.title = title
        self.truncated = truncated
    }
}
public struct BrowserOpenTabOutputDialog: Codable, Sendable {
    public let defaultPrompt: String?
    public let message: String
    /// alert, confirm or prompt
    public let type: String
    public enum CodingKeys: String, CodingKey {
        case defaultPrompt = "default_prompt"
        case message = "message"
        case type = "type"
    }
    public init(defaultPrompt: String? = nil, message: String, type: String) {
        self.defaultPrompt = defaultPrompt
        self.message = message
        self.type = type
    }
}
public struct BrowserOpenTabOutputDownload: Codable, Sendable {
    public let artifactID: String
    public let createdUnixMS: Int
    public let error: String?
    public let fileName: String
    public let mimeType: String?
    public let quarantineReason: String?
    public let quarantined: Bool
    public let sha256: String?
    public let sizeBytes: Int
    public let sourceURL: String
    /// in_progress, complete or failed
    public let state: String
    public enum CodingKeys: String, CodingKey {
        case artifactID = "artifact_id"
        case createdUnixMS = "created_unix_ms"
        case error = "error"
        case fileName = "file_name"
        case mimeType = "mime_type"
        case quarantineReason = "quarantine_reason"
        case quarantined = "quarantined"
        case sha256 = "sha256"
        case sizeBytes = "size_bytes"
        case sourceURL = "source_url"
        case state = "state"
    }
    public init(artifactID: String, createdUnixMS: Int, error: String? = nil, fileName: String, mimeType: String? = nil, quarantineReason: String? = nil, quarantined: Bool, sha256: String? = nil, sizeBytes: Int, sourceURL: String, state: String) {
        self.artifactID = artifactID
        self.createdUnixMS = createdUnixMS
        self.error = error
        self.fileName = fileName
        self.mimeType = mimeType
        self.quarantineReason = quarantineReason
        self.quarantined = quarantined
        self.sha256 = sha256
        self.sizeBytes = sizeBytes
        self.sourceURL = sourceURL
        self.state = state
    }
}
public struct BrowserPressInput: Codable, Sendable {
    /// such as Enter, Escape, ArrowDown or Control+a
    public let key: String
    /// from the snapshot, such as e12
    public let ref: String?
    /// if the element cannot be used, keep a picture for Screenshot's last_failure
    public let screenshotOnFailure: Bool?
    /// CSS, instead of ref
    public let selector: String?
    /// your default session if left out
    public let sessionID: String?
    /// false leaves out the tree
    public let snapshot: Bool?
    /// at most the budget's, which is the default
    public let timeoutMS: Int?
    public enum CodingKeys: String, CodingKey {
        case key = "key"
        case ref = "ref"
        case screenshotOnFailure = "screenshot_on_failure"
        case selector = "selector"
        case sessionID = "session_id"
        case snapshot = "snapshot"
        case timeoutMS = "timeout_ms"
    }
    public init(key: String, ref: String? = nil, screenshotOnFailure: Bool? = nil, selector: String? = nil, sessionID: String? = nil, snapshot: Bool? = nil, timeoutMS: Int? = nil) {
        self.key = key
        self.ref = ref
        self.screenshotOnFailure = screenshotOnFailure
        self.selector = selector
        self.sessionID = sessionID
        self.snapshot = snapshot
        self.timeoutMS = timeoutMS
    }
}
public struct BrowserPressOutput: Codable, Sendable {
    /// a line for each element; [e12] is its ref
    public let accessibilityTree: String?
    /// the page waits for HandleDialog
    public let dialog: BrowserPressOutputDialog?
    /// the tabs that the page opened, for SwitchTab
    public let newTabs: [String]?
    /// pass to Observe as offset for the rest of the tree
    public let nextOffset: Int?
    /// what else happened, or why there is no tree
    public let notice: String?
    public let scrollX: Int?
    public let scrollY: Int?
    /// of Select: the values of the chosen options
    public let selected: [String]?
    public let success: Bool
    public let title: String
    /// the fields that were cut at the budget
    public let truncated: [String]?
    public let url: String
    public enum CodingKeys: String, CodingKey {
        case accessibilityTree = "accessibility_tree"
        case dialog = "dialog"
        case newTabs = "new_tabs"
        case nextOffset = "next_offset"
        case notice = "notice"
        case scrollX = "scroll_x"
        case scrollY = "scroll_y"
        case selected = "selected"
        case success = "success"
        case title = "title"
        case truncated = "truncated"
        case url = "url"
    }
    public init(accessibilityTree: String? = nil, dialog: BrowserPressOutputDialog? = nil, newTabs: [String]? = nil, nextOffset: Int? = nil, notice: String? = nil, scrollX: Int? = nil, scrollY: Int? = nil, selected: [String]? = nil, success: Bool, title: String, truncated: [String]? = nil, url: String) {
        self.accessibilityTree = accessibilityTree
        self.dialog = dialog
        self.newTabs = newTabs
        self.nextOffset = nextOffset
        self.notice = notice
        self.scrollX = scrollX
        self.scrollY = scrollY
        self.selected = selected
        self.success = success
        self.title = title
        self.truncated = truncated
        self.url = url
    }
}
public struct BrowserPressOutputDialog: Codable, Sendable {
    public let defaultPrompt: String?
    public let message: String
    /// alert, confirm or prompt
    public let type: String
    public enum CodingKeys: String, CodingKey {
        case defaultPrompt = "default_prompt"
        case message = "message"
        case type = "type"
    }
    public init(defaultPrompt: String? = nil, message: String, type: String) {
        self.defaultPrompt = defaultPrompt
        self.message = message
        self.type = type
    }
}
public struct BrowserReadDownloadArtifactInput: Codable, Sendable {
    public let artifactID: String
    /// 4 MiB by default, and at most
    public let maxBytes: Int?
    /// next_offset of the previous part
    public let offset: Int?
    /// your default session if left out
    public let sessionID: String?
    public enum CodingKeys: String, CodingKey {
        case artifactID = "artifact_id"
        case maxBytes = "max_bytes"
        case offset = "offset"
        case sessionID = "session_id"
    }
    public init(artifactID: String, maxBytes: Int? = nil, offset: Int? = nil, sessionID: String? = nil) {
        self.artifactID = artifactID
        self.maxBytes = maxBytes
        self.offset = offset
        self.sessionID = sessionID
    }
}
public struct BrowserReadDownloadArtifactOutput: Codable, Sendable {
    public let artifactID: String
    public let contentBase64: String
    public let createdUnixMS: Int
    public let error: String?
    public let fileName: String
    public let mimeType: String?
    /// absent on the last part
    public let nextOffset: Int?
    public let quarantineReason: String?
    public let quarantined: Bool
    /// a secret was taken out, so the size and hash are not the content's
    public let redacted: Bool?
    public let sha256: String?
    public let sizeBytes: Int
    public let sourceURL: String
    /// in_progress, complete or failed
    public let state: String
    public enum CodingKeys: String, CodingKey {
        case artifactID = "artifact_id"
        case contentBase64 = "content_base64"
        case createdUnixMS = "created_unix_ms"
        case error = "error"
        case fileName = "file_name"
        case mimeType = "mime_type"
        case nextOffset = "next_offset"
        case quarantineReason = "quarantine_reason"
        case quarantined = "quarantined"
        case redacted = "redacted"
        case sha256 = "sha256"
        case sizeBytes = "size_bytes"
        case sourceURL = "source_url"
        case state = "state"
    }
    public init(artifactID: String, contentBase64: String, createdUnixMS: Int, error: String? = nil, fileName: String, mimeType: String? = nil, nextOffset: Int? = nil, quarantineReason: String? = nil, quarantined: Bool, redacted: Bool? = nil, sha256: String? = nil, sizeBytes: Int, sourceURL: String, state: String) {
        self.artifactID = artifactID
        self.contentBase64 = contentBase64
        self.createdUnixMS = createdUnixMS
        self.error = error
        self.fileName = fileName
        self.mimeType = mimeType
        self.nextOffset = nextOffset
        self.quarantineReason = quarantineReason
        self.quarantined = quarantined
        self.redacted = redacted
        self.sha256 = sha256
        self.sizeBytes = sizeBytes
        self.sourceURL = sourceURL
        self.state = state
    }
}
public struct BrowserRelayActionInput: Codable, Sendable {
    public let action: BrowserRelayActionInputAction
    /// from the snapshot, such as e12
    public let ref: String?
    /// CSS, instead of ref
    public let selector: String?
    /// your default session if left out
    public let sessionID: String?
    /// for open_tab
    public let url: String?
    public enum CodingKeys: String, CodingKey {
        case action = "action"
        case ref = "ref"
        case selector = "selector"
        case sessionID = "session_id"
        case url = "url"
    }
    public init(action: BrowserRelayActionInputAction, ref: String? = nil, selector: String? = nil, sessionID: String? = nil, url: String? = nil) {
        self.action = action
        self.ref = ref
        self.selector = selector
        self.sessionID = sessionID
        self.url = url
    }
}
public enum BrowserRelayActionInputAction: String, Codable, Sendable {
    case captureSelection = "capture_selection"
    case openTab = "open_tab"
    case sendPageSnapshot = "send_page_snapshot"
}
public struct BrowserRelayActionOutput: Codable, Sendable {
    /// a line for each element; [e12] is its ref
    public let accessibilityTree: String?
    /// the page waits for HandleDialog
    public let dialog: BrowserRelayActionOutputDialog?
    public let dom: String?
    /// pass to Observe as offset for the rest of the tree
    public let nextOffset: Int?
    /// what else happened, or why there is no tree
    public let notice: String?
    /// what is selected in the page, or the text of the element
    public let selectedText: String?
    public let tabID: String
    public let title: String
    /// the fields that were cut at the budget
    public let truncated: [String]?
    public let url: String
    public let visibleText: String?
    public enum CodingKeys: String, CodingKey {
        case accessibilityTree = "accessibility_tree"
        case dialog = "dialog"
        case dom = "dom"
        case nextOffset = "next_offset"
        case notice = "notice"
        case selectedText = "selected_text"
        case tabID = "tab_id"
        case title = "title"
        case truncated = "truncated"
        case url = "url"
        case visibleText = "visible_text"
    }
    public init(accessibilityTree: String? = nil, dialog: BrowserRelayActionOutputDialog? = nil, dom: String? = nil, nextOffset: Int? = nil, notice: String? = nil, selectedText: String? = nil, tabID: String, title: String, truncated: [String]? = nil, url: String, visibleText: String? = nil) {
        self.accessibilityTree = accessibilityTree
        self.dialog = dialog
        self.dom = dom
        self.nextOffset = nextOffset
        self.notice = notice
        self.selectedText = selectedText
        self.tabID = tabID
        self.title = title
        self.truncated = truncated
        self.url = url
        self.visibleText = visibleText
    }
}
public struct BrowserRelayActionOutputDialog: Codable, Sendable {
    public let defaultPrompt: String?
    public let message: String
    /// alert, confirm or prompt
    public let type: String
    public enum CodingKeys: String, CodingKey {
        case defaultPrompt = "default_prompt"
        case message = "message"
        case type = "type"
    }
    public init(defaultPrompt: String? = nil, message: String, type: String) {
        self.defaultPrompt = defaultPrompt
        self.message = message
        self.type = type
    }
}
public struct BrowserRenameProfileInput: Codable, Sendable {
    /// up to 100 characters, and unlike the names of the caller's other profiles
    public let name: String
    public let profileID: String
    public enum CodingKeys: String, CodingKey {
        case name = "name"
        case profileID = "profile_id"
    }
    public init(name: String, profileID: String) {
        self.name = name
        self.profileID = profileID
    }
}
public struct BrowserRenameProfileOutput: Codable, Sendable {
    /// up to 100 characters, and unlike the names of the caller's other profiles
    public let name: String
    public let profileID: String
    public enum CodingKeys: String, CodingKey {
        case name = "name"
        case profileID = "profile_id"
    }
    public init(name: String, profileID: String) {
        self.name = name
        self.profileID = profileID
    }
}
public struct BrowserResetStateInput: Codable, Sendable {
    /// your default session if left out
    public let sessionID: String?
    public enum CodingKeys: String, CodingKey {
        case sessionID = "session_id"
    }
    public init(sessionID: String? = nil) {
        self.sessionID = sessionID
    }
}
public struct BrowserResetStateOutput: Codable, Sendable {
    public let cookiesCleared: Int
    /// the one blank tab
    public let tabID: String
    public enum CodingKeys: String, CodingKey {
        case cookiesCleared = "cookies_cleared"
        case tabID = "tab_id"
    }
    public init(cookiesCleared: Int, tabID: String) {
        self.cookiesCleared = cookiesCleared
        self.tabID = tabID
    }
}
public struct BrowserScreenshotInput: Codable, Sendable {
    /// png by default, or jpeg if that is too large
    public let format: BrowserScreenshotInputFormat?
    /// the whole page, not only the window
    public let fullPage: Bool?
    /// instead, the picture that screenshot_on_failure kept
    public let lastFailure: Bool?
    /// your default session if left out
    public let sessionID: String?
    public enum CodingKeys: String, CodingKey {
        case format = "format"
        case fullPage = "full_page"
        case lastFailure = "last_failure"
        case sessionID = "session_id"
    }
    public init(format: BrowserScreenshotInputFormat? = nil, fullPage: Bool? = nil, lastFailure: Bool? = nil, sessionID: String? = nil) {
        self.format = format
        self.fullPage = fullPage
        self.lastFailure = lastFailure
        self.sessionID = sessionID
    }
}
/// png by default, or jpeg if that is too large
public enum BrowserScreenshotInputFormat: String, Codable, Sendable {
    case jpeg = "jpeg"
    case png = "png"
}
public struct BrowserScreenshotOutput: Codable, Sendable {
    public let imageBase64: String
    public let mimeType: String
    /// the page is larger than 4096 by 8192 pixels
    public let truncated: Bool?
    public enum CodingKeys: String, CodingKey {
        case imageBase64 = "image_base64"
        case mimeType = "mime_type"
        case truncated = "truncated"
    }
    public init(imageBase64: String, mimeType: String, truncated: Bool? = nil) {
        self.imageBase64 = imageBase64
        self.mimeType = mimeType
        self.truncated = truncated
    }
}
public struct BrowserScrollInput: Codable, Sendable {
    /// pixels to the right
    public let deltaX: Int?
    /// pixels down; negative for up
    public let deltaY: Int?
    /// from the snapshot, such as e12
    public let ref: String?
    /// if the element cannot be used, keep a picture for Screenshot's last_failure
    public let screenshotOnFailure: Bool?
    /// CSS, instead of ref
    public let selector: String?
    /// your default session if left out
    public let sessionID: String?
    /// false leaves out the tree
    public let snapshot: Bool?
    /// at most the budget's, which is the default
    public let timeoutMS: Int?
    public enum CodingKeys: String, CodingKey {
        case deltaX = "delta_x"
        case deltaY = "delta_y"
        case ref = "ref"
        case screenshotOnFailure = "screenshot_on_failure"
        case selector = "selector"
        case sessionID = "session_id"
        case snapshot = "snapshot"
        case timeoutMS = "timeout_ms"
    }
    public init(deltaX: Int? = nil, deltaY: Int? = nil, ref: String? = nil, screenshotOnFailure: Bool? = nil, selector: String? = nil, sessionID: String? = nil, snapshot: Bool? = nil, timeoutMS: Int? = nil) {
        self.deltaX = deltaX
        self.deltaY = deltaY
        self.ref = ref
        self.screenshotOnFailure = screenshotOnFailure
        self.selector = selector
        self.sessionID = sessionID
        self.snapshot = snapshot
        self.timeoutMS = timeoutMS
    }
}
public struct BrowserScrollOutput: Codable, Sendable {
    /// a line for each element; [e12] is its ref
    public let accessibilityTree: String?
    /// the page waits for HandleDialog
    public let dialog: BrowserScrollOutputDialog?
    /// the tabs that the page opened, for SwitchTab
    public let newTabs: [String]?
    /// pass to Observe as offset for the rest of the tree
    public let nextOffset: Int?
    /// what else happened, or why there is no tree
    public let notice: String?
    public let scrollX: Int?
    public let scrollY: Int?
    /// of Select: the values of the chosen options
    public let selected: [String]?
    public let success: Bool
    public let title: String
    /// the fields that were cut at the budget
    public let truncated: [String]?
    public let url: String
    public enum CodingKeys: String, CodingKey {
        case accessibilityTree = "accessibility_tree"
        case dialog = "dialog"
        case newTabs = "new_tabs"
        case nextOffset = "next_offset"
        case notice = "notice"
        case scrollX = "scroll_x"
        case scrollY = "scroll_y"
        case selected = "selected"
        case success = "success"
        case title = "title"
        case truncated = "truncated"
        case url = "url"
    }
    public init(accessibilityTree: String? = nil, dialog: BrowserScrollOutputDialog? = nil, newTabs: [String]? = nil, nextOffset: Int? = nil, notice: String? = nil, scrollX: Int? = nil, scrollY: Int? = nil, selected: [String]? = nil, success: Bool, title: String, truncated: [String]? = nil, url: String) {
        self.accessibilityTree = accessibilityTree
        self.dialog = dialog
        self.newTabs = newTabs
        self.nextOffset = nextOffset
        self.notice = notice
        self.scrollX = scrollX
        self.scrollY = scrollY
        self.selected = selected
        self.success = success
        self.title = title
        self.truncated = truncated
        self.url = url
    }
}
public struct BrowserScrollOutputDialog: Codable, Sendable {
    public let defaultPrompt: String?
    public let message: String
    /// alert, confirm or prompt
    public let type: String
    public enum CodingKeys: String, CodingKey {
        case defaultPrompt = "default_prompt"
        case message = "message"
        case type = "type"
    }
    public init(defaultPrompt: String? = nil, message: String, type: String) {
        self.defaultPrompt = defaultPrompt
        self.message = message
        self.type = type
    }
}
public struct BrowserSelectInput: Codable, Sendable {
    /// from the snapshot, such as e12
    public let ref: String?
    /// if the element cannot be used, keep a picture for Screenshot's last_failure
    public let screenshotOnFailure: Bool?
    /// CSS, instead of ref
    public let selector: String?
    /// your default session if left out
    public let sessionID: String?
    /// false leaves out the tree
    public let snapshot: Bool?
    /// at most the budget's, which is the default
    public let timeoutMS: Int?
    /// an option's value or label
    public let value: String?
    /// instead of value, where several can be chosen
    public let values: [String]?
    public enum CodingKeys: String, CodingKey {
        case ref = "ref"
        case screenshotOnFailure = "screenshot_on_failure"
        case selector = "selector"
        case sessionID = "session_id"
        case snapshot = "snapshot"
        case timeoutMS = "timeout_ms"
        case value = "value"
        case values = "values"
    }
    public init(ref: String? = nil, screenshotOnFailure: Bool? = nil, selector: String? = nil, sessionID: String? = nil, snapshot: Bool? = nil, timeoutMS: Int? = nil, value: String? = nil, values: [String]? = nil) {
        self.ref = ref
        self.screenshotOnFailure = screenshotOnFailure
        self.selector = selector
        self.sessionID = sessionID
        self.snapshot = snapshot
        self.timeoutMS = timeoutMS
        self.value = value
        self.values = values
    }
}
public struct BrowserSelectOutput: Codable, Sendable {
    /// a line for each element; [e12] is its ref
    public let accessibilityTree: String?
    /// the page waits for HandleDialog
    public let dialog: BrowserSelectOutputDialog?
    /// the tabs that the page opened, for SwitchTab
    public let newTabs: [String]?
    /// pass to Observe as offset for the rest of the tree
    public let nextOffset: Int?
    /// what else happened, or why there is no tree
    public let notice: String?
    public let scrollX: Int?
    public let scrollY: Int?
    /// of Select: the values of the chosen options
    public let selected: [String]?
    public let success: Bool
    public let title: String
    /// the fields that were cut at the budget
    public let truncated: [String]?
    public let url: String
    public enum CodingKeys: String, CodingKey {
        case accessibilityTree = "accessibility_tree"
        case dialog = "dialog"
        case newTabs = "new_tabs"
        case nextOffset = "next_offset"
        case notice = "notice"
        case scrollX = "scroll_x"
        case scrollY = "scroll_y"
        case selected = "selected"
        case success = "success"
        case title = "title"
        case truncated = "truncated"
        case url = "url"
    }
    public init(accessibilityTree: String? = nil, dialog: BrowserSelectOutputDialog? = nil, newTabs: [String]? = nil, nextOffset: Int? = nil, notice: String? = nil, scrollX: Int? = nil, scrollY: Int? = nil, selected: [String]? = nil, success: Bool, title: String, truncated: [String]? = nil, url: String) {
        self.accessibilityTree = accessibilityTree
        self.dialog = dialog
        self.newTabs = newTabs
        self.nextOffset = nextOffset
        self.notice = notice
        self.scrollX = scrollX
        self.scrollY = scrollY
        self.selected = selected
        self.success = success
        self.title = title
        self.truncated = truncated
        self.url = url
    }
}
public struct BrowserSelectOutputDialog: Codable, Sendable {
    public let defaultPrompt: String?
    public let message: String
    /// alert, confirm or prompt
    public let type: String
    public enum CodingKeys: String, CodingKey {
        case defaultPrompt = "default_prompt"
        case message = "message"
        case type = "type"
    }
    public init(defaultPrompt: String? = nil, message: String, type: String) {
        self.defaultPrompt = defaultPrompt
        self.message = message
        self.type = type
    }
}
public struct BrowserSetActiveProfileInput: Codable, Sendable {
    /// left out for none
    public let profileID: String?
    public enum CodingKeys: String, CodingKey {
        case profileID = "profile_id"
    }
    public init(profileID: String? = nil) {
        self.profileID = profileID
    }
}
public struct BrowserSetActiveProfileOutput: Codable, Sendable {
    /// left out for none
    public let profileID: String?
    public enum CodingKeys: String, CodingKey {
        case profileID = "profile_id"
    }
    public init(profileID: String? = nil) {
        self.profileID = profileID
    }
}
public struct BrowserSetPermissionsInput: Codable, Sendable {
    public let camera: ApprovalsDecideInputDecision?
    public let clipboard: ApprovalsDecideInputDecision?
    public let location: ApprovalsDecideInputDecision?
    public let microphone: ApprovalsDecideInputDecision?
    public let notifications: ApprovalsDecideInputDecision?
    /// first deny everything
    public let resetToDefault: Bool?
    /// your default session if left out
    public let sessionID: String?
    public enum CodingKeys: String, CodingKey {
        case camera = "camera"
        case clipboard = "clipboard"
        case location = "location"
        case microphone = "microphone"
        case notifications = "notifications"
        case resetToDefault = "reset_to_default"
        case sessionID = "session_id"
    }
    public init(camera: ApprovalsDecideInputDecision? = nil, clipboard: ApprovalsDecideInputDecision? = nil, location: ApprovalsDecideInputDecision? = nil, microphone: ApprovalsDecideInputDecision? = nil, notifications: ApprovalsDecideInputDecision? = nil, resetToDefault: Bool? = nil, sessionID: String? = nil) {
        self.camera = camera
        self.clipboard = clipboard
        self.location = location
        self.microphone = microphone
        self.notifications = notifications
        self.resetToDefault = resetToDefault
        self.sessionID = sessionID
    }
}
public struct BrowserSetPermissionsOutput: Codable, Sendable {
    public let camera: String?
    public let clipboard: String?
    public let location: String?
    public let microphone: String?
    public let notifications: String?
    public enum CodingKeys: String, CodingKey {
        case camera = "camera"
        case clipboard = "clipboard"
        case location = "location"
        case microphone = "microphone"
        case notifications = "notifications"
    }
    public init(camera: String? = nil, clipboard: String? = nil, location: String? = nil, microphone: String? = nil, notifications: String? = nil) {
        self.camera = camera
        self.clipboard = clipboard
        self.location = location
        self.microphone = microphone
        self.notifications = notifications
    }
}
public struct BrowserSwitchTabInput: Codable, Sendable {
    /// your default session if left out
    public let sessionID: String?
    /// from ListTabs; the active tab if left out
    public let tabID: String?
    public enum CodingKeys: String, CodingKey {
        case sessionID = "session_id"
        case tabID = "tab_id"
    }
    public init(sessionID: String? = nil, tabID: String? = nil) {
        self.sessionID = sessionID
        self.tabID = tabID
    }
}
public struct BrowserSwitchTabOutput: Codable, Sendable {
    /// a line for each element; [e12] is its ref
    public let accessibilityTree: String?
    /// the page waits for HandleDialog
    public let dialog: BrowserSwitchTabOutputDialog?
    /// pass to Observe as offset for the rest of the tree
    public let nextOffset: Int?
    /// what else happened, or why there is no tree
    public let notice: String?
    /// the fields that were cut at the budget
    public let truncated: [String]?
    public enum CodingKeys: String, CodingKey {
        case accessibilityTree = "accessibility_tree"
        case dialog = "dialog"
        case nextOffset = "next_offset"
        case notice = "notice"
        case truncated = "truncated"
    }
    public init(accessibilityTree: String? = nil, dialog: BrowserSwitchTabOutputDialog? = nil, nextOffset: Int? = nil, notice: String? = nil, truncated: [String]? = nil) {
        self.accessibilityTree = accessibilityTree
        self.dialog = dialog
        self.nextOffset = nextOffset
        self.notice = notice
        self.truncated = truncated
    }
}
public struct BrowserSwitchTabOutputDialog: Codable, Sendable {
    public let defaultPrompt: String?
    public let message: String
    /// alert, confirm or prompt
    public let type: String
    public enum CodingKeys: String, CodingKey {
        case defaultPrompt = "default_prompt"
        case message = "message"
        case type = "type"
    }
    public init(defaultPrompt: String? = nil, message: String, type: String) {
        self.defaultPrompt = defaultPrompt
        self.message = message
        self.type = type
    }
}
public struct BrowserTypeInput: Codable, Sendable {
    /// keep what the field holds
    public let append: Bool?
    /// from the snapshot, such as e12
    public let ref: String?
    /// if the element cannot be used, keep a picture for Screenshot's last_failure
    public let screenshotOnFailure: Bool?
    /// CSS, instead of ref
    public let selector: String?
    /// your default session if left out
    public let sessionID: String?
    /// false leaves out the tree
    public let snapshot: Bool?
    /// press Enter afterwards
    public let submit: Bool?
    /// replaces the field's text; may be {{vault:scope/key}}
    public let text: String
    /// at most the budget's, which is the default
    public let timeoutMS: Int?
    public enum CodingKeys: String, CodingKey {
        case append = "append"
        case ref = "ref"
        case screenshotOnFailure = "screenshot_on_failure"
        case selector = "selector"
        case sessionID = "session_id"
        case snapshot = "snapshot"
        case submit = "submit"
        case text = "text"
        case timeoutMS = "timeout_ms"
    }
    public init(append: Bool? = nil, ref: String? = nil, screenshotOnFailure: Bool? = nil, selector: String? = nil, sessionID: String? = nil, snapshot: Bool? = nil, submit: Bool? = nil, text: String, timeoutMS: Int? = nil) {
        self.append = append
        self.ref = ref
        self.screenshotOnFailure = screenshotOnFailure
        self.selector = selector
        self.sessionID = sessionID
        self.snapshot = snapshot
        self.submit = submit
        self.text = text
        self.timeoutMS = timeoutMS
    }
}
public struct BrowserTypeOutput: Codable, Sendable {
    /// a line for each element; [e12] is its ref
    public let accessibilityTree: String?
    /// the page waits for HandleDialog
    public let dialog: BrowserTypeOutputDialog?
    /// the tabs that the page opened, for SwitchTab
    public let newTabs: [String]?
    /// pass to Observe as offset for the rest of the tree
    public let nextOffset: Int?
    /// what else happened, or why there is no tree
    public let notice: String?
    public let scrollX: Int?
    public let scrollY: Int?
    /// of Select: the values of the chosen options
    public let selected: [String]?
    public let success: Bool
    public let title: String
    /// the fields that were cut at the budget
    public let truncated: [String]?
    public let url: String
    public enum CodingKeys: String, CodingKey {
        case accessibilityTree = "accessibility_tree"
        case dialog = "dialog"
        case newTabs = "new_tabs"
        case nextOffset = "next_offset"
        case notice = "notice"
        case scrollX = "scroll_x"
        case scrollY = "scroll_y"
        case selected = "selected"
        case success = "success"
        case title = "title"
        case truncated = "truncated"
        case url = "url"
    }
    public init(accessibilityTree: String? = nil, dialog: BrowserTypeOutputDialog? = nil, newTabs: [String]? = nil, nextOffset: Int? = nil, notice: String? = nil, scrollX: Int? = nil, scrollY: Int? = nil, selected: [String]? = nil, success: Bool, title: String, truncated: [String]? = nil, url: String) {
        self.accessibilityTree = accessibilityTree
        self.dialog = dialog
        self.newTabs = newTabs
        self.nextOffset = nextOffset
        self.notice = notice
        self.scrollX = scrollX
        self.scrollY = scrollY
        self.selected = selected
        self.success = success
        self.title = title
        self.truncated = truncated
        self.url = url
    }
}
public struct BrowserTypeOutputDialog: Codable, Sendable {
    public let defaultPrompt: String?
    public let message: String
    /// alert, confirm or prompt
    public let type: String
    public enum CodingKeys: String, CodingKey {
        case defaultPrompt = "default_prompt"
        case message = "message"
        case type = "type"
    }
    public init(defaultPrompt: String? = nil, message: String, type: String) {
        self.defaultPrompt = defaultPrompt
        self.message = message
        self.type = type
    }
}
public struct BrowserUploadFileInput: Codable, Sendable {
    public let contentBase64: String
    /// such as report.csv; its extension gives its type
    public let fileName: String
    /// from the snapshot, such as e12
    public let ref: String?
    /// if the element cannot be used, keep a picture for Screenshot's last_failure
    public let screenshotOnFailure: Bool?
    /// CSS, instead of ref
    public let selector: String?
    /// your default session if left out
    public let sessionID: String?
    /// false leaves out the tree
    public let snapshot: Bool?
    /// at most the budget's, which is the default
    public let timeoutMS: Int?
    public enum CodingKeys: String, CodingKey {
        case contentBase64 = "content_base64"
        case fileName = "file_name"
        case ref = "ref"
        case screenshotOnFailure = "screenshot_on_failure"
        case selector = "selector"
        case sessionID = "session_id"
        case snapshot = "snapshot"
        case timeoutMS = "timeout_ms"
    }
    public init(contentBase64: String, fileName: String, ref: String? = nil, screenshotOnFailure: Bool? = nil, selector: String? = nil, sessionID: String? = nil, snapshot: Bool? = nil, timeoutMS: Int? = nil) {
        self.contentBase64 = contentBase64
        self.fileName = fileName
        self.ref = ref
        self.screenshotOnFailure = screenshotOnFailure
        self.selector = selector
        self.sessionID = sessionID
        self.snapshot = snapshot
        self.timeoutMS = timeoutMS
    }
}
public struct BrowserUploadFileOutput: Codable, Sendable {
    /// a line for each element; [e12] is its ref
    public let accessibilityTree: String?
    /// the page waits for HandleDialog
    public let dialog: BrowserUploadFileOutputDialog?
    /// the tabs that the page opened, for SwitchTab
    public let newTabs: [String]?
    /// pass to Observe as offset for the rest of the tree
    public let nextOffset: Int?
    /// what else happened, or why there is no tree
    public let notice: String?
    public let scrollX: Int?
    public let scrollY: Int?
    /// of Select: the values of the chosen options
    public let selected: [String]?
    public let success: Bool
    public let title: String
    /// the fields that were cut at the budget
    public let truncated: [String]?
    public let url: String
    public enum CodingKeys: String, CodingKey {
        case accessibilityTree = "accessibility_tree"
        case dialog = "dialog"
        case newTabs = "new_tabs"
        case nextOffset = "next_offset"
        case notice = "notice"
        case scrollX = "scroll_x"
        case scrollY = "scroll_y"
        case selected = "selected"
        case success = "success"
        case title = "title"
        case truncated = "truncated"
        case url = "url"
    }
    public init(accessibilityTree: String? = nil, dialog: BrowserUploadFileOutputDialog? = nil, newTabs: [String]? = nil, nextOffset: Int? = nil, notice: String? = nil, scrollX: Int? = nil, scrollY: Int? = nil, selected: [String]? = nil, success: Bool, title: String, truncated: [String]? = nil, url: String) {
        self.accessibilityTree = accessibilityTree
        self.dialog = dialog
        self.newTabs = newTabs
        self.nextOffset = nextOffset
        self.notice = notice
        self.scrollX = scrollX
        self.scrollY = scrollY
        self.selected = selected
        self.success = success
        self.title = title
        self.truncated = truncated
        self.url = url
    }
}
public struct BrowserUploadFileOutputDialog: Codable, Sendable {
    public let defaultPrompt: String?
    public let message: String
    /// alert, confirm or prompt
    public let type: String
    public enum CodingKeys: String, CodingKey {
        case defaultPrompt = "default_prompt"
        case message = "message"
        case type = "type"
    }
    public init(defaultPrompt: String? = nil, message: String, type: String) {
        self.defaultPrompt = defaultPrompt
        self.message = message
        self.type = type
    }
}
public struct BrowserWaitForInput: Codable, Sendable {
    /// wait until it is no longer shown
    public let gone: Bool?
    /// from the snapshot, such as e12
    public let ref: String?
    /// if the element cannot be used, keep a picture for Screenshot's last_failure
    public let screenshotOnFailure: Bool?
    /// CSS, instead of ref
    public let selector: String?
    /// your default session if left out
    public let sessionID: String?
    /// false leaves out the tree
    public let snapshot: Bool?
    /// instead of an element
    public let text: String?
    /// at most the budget's, which is the default
    public let timeoutMS: Int?
    public enum CodingKeys: String, CodingKey {
        case gone = "gone"
        case ref = "ref"
        case screenshotOnFailure = "screenshot_on_failure"
        case selector = "selector"
        case sessionID = "session_id"
        case snapshot = "snapshot"
        case text = "text"
        case timeoutMS = "timeout_ms"
    }
    public init(gone: Bool? = nil, ref: String? = nil, screenshotOnFailure: Bool? = nil, selector: String? = nil, sessionID: String? = nil, snapshot: Bool? = nil, text: String? = nil, timeoutMS: Int? = nil) {
        self.gone = gone
        self.ref = ref
        self.screenshotOnFailure = screenshotOnFailure
        self.selector = selector
        self.sessionID = sessionID
        self.snapshot = snapshot
        self.text = text
        self.timeoutMS = timeoutMS
    }
}
public struct BrowserWaitForOutput: Codable, Sendable {
    /// a line for each element; [e12] is its ref
    public let accessibilityTree: String?
    /// the page waits for HandleDialog
    public let dialog: BrowserWaitForOutputDialog?
    /// the tabs that the page opened, for SwitchTab
    public let newTabs: [String]?
    /// pass to Observe as offset for the rest of the tree
    public let nextOffset: Int?
    /// what else happened, or why there is no tree
    public let notice: String?
    public let scrollX: Int?
    public let scrollY: Int?
    /// of Select: the values of the chosen options
    public let selected: [String]?
    public let success: Bool
    public let title: String
    /// the fields that were cut at the budget
    public let truncated: [String]?
    public let url: String
    public enum CodingKeys: String, CodingKey {
        case accessibilityTree = "accessibility_tree"
        case dialog = "dialog"
        case newTabs = "new_tabs"
        case nextOffset = "next_offset"
        case notice = "notice"
        case scrollX = "scroll_x"
        case scrollY = "scroll_y"
        case selected = "selected"
        case success = "success"
        case title = "title"
        case truncated = "truncated"
        case url = "url"
    }
    public init(accessibilityTree: String? = nil, dialog: BrowserWaitForOutputDialog? = nil, newTabs: [String]? = nil, nextOffset: Int? = nil, notice: String? = nil, scrollX: Int? = nil, scrollY: Int? = nil, selected: [String]? = nil, success: Bool, title: String, truncated: [String]? = nil, url: String) {
        self.accessibilityTree = accessibilityTree
        self.dialog = dialog
        self.newTabs = newTabs
        self.nextOffset = nextOffset
        self.notice = notice
        self.scrollX = scrollX
        self.scrollY = scrollY
        self.selected = selected
        self.success = success
        self.title = title
        self.truncated = truncated
        self.url = url
    }
}
public struct BrowserWaitForOutputDialog: Codable, Sendable {
    public let defaultPrompt: String?
    public let message: String
    /// alert, confirm or prompt
    public let type: String
    public enum CodingKeys: String, CodingKey {
        case defaultPrompt = "default_prompt"
        case message = "message"
        case type = "type"
    }
    public init(defaultPrompt: String? = nil, message: String, type: String) {
        self.defaultPrompt = defaultPrompt
        self.message = message
        self.type = type
    }
}
public struct CanvasCloseCanvasInput: Codable, Sendable {
    /// as canvas.CreateCanvas returned it
    public let canvasID: String
    public enum CodingKeys: String, CodingKey {
        case canvasID = "canvas_id"
    }
    public init(canvasID: String) {
        self.canvasID = canvasID
    }
}
public struct CanvasCloseCanvasOutput: Codable, Sendable {
    public let canvasID: String
    public let closed: Bool
    public let stateVersion: Int
    public enum CodingKeys: String, CodingKey {
        case canvasID = "canvas_id"
        case closed = "closed"
        case stateVersion = "state_version"
    }
    public init(canvasID: String, closed: Bool, stateVersion: Int) {
        self.canvasID = canvasID
        self.closed = closed
        self.stateVersion = stateVersion
    }
}
public struct CanvasCreateCanvasInput: Codable, Sendable {
    /// your own page, instead of the components
    public let bundle: CanvasCreateCanvasInputBundle?
    /// how long frame_url works: a day by default, a week at most
    public let frameTTLSeconds: Double?
    /// a label to list it by; in a run, the run's session by default
    public let sessionID: String?
    /// an object. Without a bundle it is {components: [{id, type, props}]}, with these types and
    /// props: text {value, tone}, markdown {value}, list {items, ordered}, table {columns,
    /// rows}, chart {title, series: [{label, value}]}, form {title, submitLabel, buttons,
    /// fields: [{id, label, type: text|email|number|select|checkbox, required, default,
    /// options}]}
    public let state: JSON
    public let title: String?
    public enum CodingKeys: String, CodingKey {
        case bundle = "bundle"
        case frameTTLSeconds = "frame_ttl_seconds"
        case sessionID = "session_id"
        case state = "state"
        case title = "title"
    }
    public init(bundle: CanvasCreateCanvasInputBundle? = nil, frameTTLSeconds: Double? = nil, sessionID: String? = nil, state: JSON, title: String? = nil) {
        self.bundle = bundle
        self.frameTTLSeconds = frameTTLSeconds
        self.sessionID = sessionID
        self.state = state
        self.title = title
    }
}
public struct CanvasCreateCanvasInputBundle: Codable, Sendable {
    /// files that the page names by relative URLs
    public let assets: [CanvasCreateCanvasInputBundleAssetsItem]?
    /// the page, in which yaogate.onState(fn) and yaogate.send(id, values) work
    public let html: String
    public enum CodingKeys: String, CodingKey {
        case assets = "assets"
        case html = "html"
    }
    public init(assets: [CanvasCreateCanvasInputBundleAssetsItem]? = nil, html: String) {
        self.assets = assets
        self.html = html
    }
}
public struct CanvasCreateCanvasInputBundleAssetsItem: Codable, Sendable {
    /// instead of text
    public let contentBase64: String?
    /// such as app.js or img/logo.png; its extension gives the type
    public let path: String
    public let text: String?
    public enum CodingKeys: String, CodingKey {
        case contentBase64 = "content_base64"
        case path = "path"
        case text = "text"
    }
    public init(contentBase64: String? = nil, path: String, text: String? = nil) {
        self.contentBase64 = contentBase64
        self.path = path
        self.text = text
    }
}
public struct CanvasCreateCanvasOutput: Codable, Sendable {
    public let canvasID: String
    public let closed: Bool
    public let frameExpiresUnixMS: Int
    /// shows the canvas, and takes input, from anyone who has it
    public let frameURL: String
    public let stateVersion: Int
    public enum CodingKeys: String, CodingKey {
        case canvasID = "canvas_id"
        case closed = "closed"
        case frameExpiresUnixMS = "frame_expires_unix_ms"
        case frameURL = "frame_url"
        case stateVersion = "state_version"
    }
    public init(canvasID: String, closed: Bool, frameExpiresUnixMS: Int, frameURL: String, stateVersion: Int) {
        self.canvasID = canvasID
        self.closed = closed
        self.frameExpiresUnixMS = frameExpiresUnixMS
        self.frameURL = frameURL
        self.stateVersion = stateVersion
    }
}
public struct CanvasGetCanvasInput: Codable, Sendable {
    /// as canvas.CreateCanvas returned it
    public let canvasID: String
    /// how long frame_url works: a day by default, a week at most
    public let frameTTLSeconds: Double?
    public enum CodingKeys: String, CodingKey {
        case canvasID = "canvas_id"
        case frameTTLSeconds = "frame_ttl_seconds"
    }
    public init(canvasID: String, frameTTLSeconds: Double? = nil) {
        self.canvasID = canvasID
        self.frameTTLSeconds = frameTTLSeconds
    }
}
public struct CanvasGetCanvasOutput: Codable, Sendable {
    public let canvasID: String
    public let closed: Bool
    public let createdUnixMS: Int
    public let frameExpiresUnixMS: Int
    /// shows the canvas, and takes input, from anyone who has it
    public let frameURL: String
    public let hasBundle: Bool
    public let sessionID: String?
    /// not in lists
    public let state: JSON?
    public let stateVersion: Int
    /// who created it
    public let subject: String
    public let title: String?
    public let updatedUnixMS: Int
    public enum CodingKeys: String, CodingKey {
        case canvasID = "canvas_id"
        case closed = "closed"
        case createdUnixMS = "created_unix_ms"
        case frameExpiresUnixMS = "frame_expires_unix_ms"
        case frameURL = "frame_url"
        case hasBundle = "has_bundle"
        case sessionID = "session_id"
        case state = "state"
        case stateVersion = "state_version"
        case subject = "subject"
        case title = "title"
        case updatedUnixMS = "updated_unix_ms"
    }
    public init(canvasID: String, closed: Bool, createdUnixMS: Int, frameExpiresUnixMS: Int, frameURL: String, hasBundle: Bool, sessionID: String? = nil, state: JSON? = nil, stateVersion: Int, subject: String, title: String? = nil, updatedUnixMS: Int) {
        self.canvasID = canvasID
        self.closed = closed
        self.createdUnixMS = createdUnixMS
        self.frameExpiresUnixMS = frameExpiresUnixMS
        self.frameURL = frameURL
        self.hasBundle = hasBundle
        self.sessionID = sessionID
        self.state = state
        self.stateVersion = stateVersion
        self.subject = subject
        self.title = title
        self.updatedUnixMS = updatedUnixMS
    }
}
public struct CanvasListCanvasesInput: Codable, Sendable {
    /// next_after of the previous page
    public let after: String?
    /// most items to return: 100 by default, 1000 at most
    public let limit: Int?
    /// only canvases of this session
    public let sessionID: String?
    public enum CodingKeys: String, CodingKey {
        case after = "after"
        case limit = "limit"
        case sessionID = "session_id"
    }
    public init(after: String? = nil, limit: Int? = nil, sessionID: String? = nil) {
        self.after = after
        self.limit = limit
        self.sessionID = sessionID
    }
}
public struct CanvasListCanvasesOutput: Codable, Sendable {
    /// newest first
    public let canvases: [CanvasListCanvasesOutputCanvasesItem]?
    /// pass as after to get the next page; absent on the last one
    public let nextAfter: String?
    public enum CodingKeys: String, CodingKey {
        case canvases = "canvases"
        case nextAfter = "next_after"
    }
    public init(canvases: [CanvasListCanvasesOutputCanvasesItem]? = nil, nextAfter: String? = nil) {
        self.canvases = canvases
        self.nextAfter = nextAfter
    }
}
public struct CanvasListCanvasesOutputCanvasesItem: Codable, Sendable {
    public let canvasID: String
    public let closed: Bool
    public let createdUnixMS: Int
    public let frameExpiresUnixMS: Int
    /// shows the canvas, and takes input, from anyone who has it
    public let frameURL: String
    public let hasBundle: Bool
    public let sessionID: String?
    /// not in lists
    public let state: JSON?
    public let stateVersion: Int
    /// who created it
    public let subject: String
    public let title: String?
    public let updatedUnixMS: Int
    public enum CodingKeys: String, CodingKey {
        case canvasID = "canvas_id"
        case closed = "closed"
        case createdUnixMS = "created_unix_ms"
        case frameExpiresUnixMS = "frame_expires_unix_ms"
        case frameURL = "frame_url"
        case hasBundle = "has_bundle"
        case sessionID = "session_id"
        case state = "state"
        case stateVersion = "state_version"
        case subject = "subject"
        case title = "title"
        case updatedUnixMS = "updated_unix_ms"
    }
    public init(canvasID: String, closed: Bool, createdUnixMS: Int, frameExpiresUnixMS: Int, frameURL: String, hasBundle: Bool, sessionID: String? = nil, state: JSON? = nil, stateVersion: Int, subject: String, title: String? = nil, updatedUnixMS: Int) {
        self.canvasID = canvasID
        self.closed = closed
        self.createdUnixMS = createdUnixMS
        self.frameExpiresUnixMS = frameExpiresUnixMS
        self.frameURL = frameURL
        self.hasBundle = hasBundle
        self.sessionID = sessionID
        self.state = state
        self.stateVersion = stateVersion
        self.subject = subject
        self.title = title
        self.updatedUnixMS = updatedUnixMS
    }
}
public struct CanvasSubscribeCanvasUpdatesInput: Codable, Sendable {
    /// the last version that you have; without it, the current one comes first
    public let afterStateVersion: Int?
    /// as canvas.CreateCanvas returned it
    public let canvasID: String
    public enum CodingKeys: String, CodingKey {
        case afterStateVersion = "after_state_version"
        case canvasID = "canvas_id"
    }
    public init(afterStateVersion: Int? = nil, canvasID: String) {
        self.afterStateVersion = afterStateVersion
        self.canvasID = canvasID
    }
}
public struct CanvasSubscribeCanvasUpdatesOutput: Codable, Sendable {
    public let canvasID: String
    public let closed: Bool
    public let stateVersion: Int
    public enum CodingKeys: String, CodingKey {
        case canvasID = "canvas_id"
        case closed = "closed"
        case stateVersion = "state_version"
    }
    public init(canvasID: String, closed: Bool, stateVersion: Int) {
        self.canvasID = canvasID
        self.closed = closed
        self.stateVersion = stateVersion
    }
}
public struct CanvasUpdateCanvasInput: Codable, Sendable {
    /// as canvas.CreateCanvas returned it
    public let canvasID: String
    /// fail with Aborted unless this is the current version
    public let expectedStateVersion: Int?
    /// a list of RFC 6902 operations, instead of state
    public let patch: JSON?
    /// the whole new state
    public let state: JSON?
    public enum CodingKeys: String, CodingKey {
        case canvasID = "canvas_id"
        case expectedStateVersion = "expected_state_version"
        case patch = "patch"
        case state = "state"
    }
    public init(canvasID: String, expectedStateVersion: Int? = nil, patch: JSON? = nil, state: JSON? = nil) {
        self.canvasID = canvasID
        self.expectedStateVersion = expectedStateVersion
        self.patch = patch
        self.state = state
    }
}
public struct CanvasUpdateCanvasOutput: Codable, Sendable {
    public let canvasID: String
    public let closed: Bool
    public let stateVersion: Int
    public enum CodingKeys: String, CodingKey {
        case canvasID = "canvas_id"
        case closed = "closed"
        case stateVersion = "state_version"
    }
    public init(canvasID: String, closed: Bool, stateVersion: Int) {
        self.canvasID = canvasID
        self.closed = closed
        self.stateVersion = stateVersion
    }
}
public struct CanvasWaitForEventInput: Codable, Sendable {
    /// return the event after this one, even if a call has taken it already
    public let afterSeq: Int?
    /// as canvas.CreateCanvas returned it
    public let canvasID: String
    /// 10 minutes by default, an hour at most
    public let timeoutMS: Int?
    public enum CodingKeys: String, CodingKey {
        case afterSeq = "after_seq"
        case canvasID = "canvas_id"
        case timeoutMS = "timeout_ms"
    }
    public init(afterSeq: Int? = nil, canvasID: String, timeoutMS: Int? = nil) {
        self.afterSeq = afterSeq
        self.canvasID = canvasID
        self.timeoutMS = timeoutMS
    }
}
public struct CanvasWaitForEventOutput: Codable, Sendable {
    /// which of the form's buttons was pressed
    public let button: String?
    /// the form's id, or what a bundle passed to yaogate.send
    public let componentID: String
    public let createdUnixMS: Int
    /// submit or press
    public let kind: String
    public let seq: Int
    /// of the canvas when the event arrived
    public let stateVersion: Int
    /// what was submitted, by field
    public let values: JSON?
    public enum CodingKeys: String, CodingKey {
        case button = "button"
        case componentID = "component_id"
        case createdUnixMS = "created_unix_ms"
        case kind = "kind"
        case seq = "seq"
        case stateVersion = "state_version"
        case values = "values"
    }
    public init(button: String? = nil, componentID: String, createdUnixMS: Int, kind: String, seq: Int, stateVersion: Int, values: JSON? = nil) {
        self.button = button
        self.componentID = componentID
        self.createdUnixMS = createdUnixMS
        self.kind = kind
        self.seq = seq
        self.stateVersion = stateVersion
        self.values = values
    }
}
public struct ClientAskInput: Codable, Sendable {
    /// by names of your choice, which the results have too
    public let requests: [String: ClientAskInputRequestsItem]
    public enum CodingKeys: String, CodingKey {
        case requests = "requests"
    }
    public init(requests: [String: ClientAskInputRequestsItem]) {
        self.requests = requests
    }
}
public struct ClientAskInputRequestsItem: Codable, Sendable {
    /// sampling/createMessage, elicitation/create or roots/list
    public let method: String
    public let params: JSON?
    public enum CodingKeys: String, CodingKey {
        case method = "method"
        case params = "params"
    }
    public init(method: String, params: JSON? = nil) {
        self.method = method
        self.params = params
    }
}
public struct ClientLogInput: Codable, Sendable {
    public let data: JSON
    public let level: ClientLogInputLevel
    public let logger: String?
    public enum CodingKeys: String, CodingKey {
        case data = "data"
        case level = "level"
        case logger = "logger"
    }
    public init(data: JSON, level: ClientLogInputLevel, logger: String? = nil) {
        self.data = data
        self.level = level
        self.logger = logger
    }
}
public enum ClientLogInputLevel: String, Codable, Sendable {
    case alert = "alert"
    case critical = "critical"
    case debug = "debug"
    case emergency = "emergency"
    case error = "error"
    case info = "info"
    case notice = "notice"
    case warning = "warning"
}
public struct ClientProgressInput: Codable, Sendable {
    public let message: String?
    public let progress: Double
    public let total: Double?
    public enum CodingKeys: String, CodingKey {
        case message = "message"
        case progress = "progress"
        case total = "total"
    }
    public init(message: String? = nil, progress: Double, total: Double? = nil) {
        self.message = message
        self.progress = progress
        self.total = total
    }
}
public struct ClientResourceUpdatedInput: Codable, Sendable {
    public let server: String
    public let uri: String
    public enum CodingKeys: String, CodingKey {
        case server = "server"
        case uri = "uri"
    }
    public init(server: String, uri: String) {
        self.server = server
        self.uri = uri
    }
}
public struct CodeRunInput: Codable, Sendable {
    /// the body of an async function, in JavaScript or TypeScript
    public let source: String
    public enum CodingKeys: String, CodingKey {
        case source = "source"
    }
    public init(source: String) {
        self.source = source
    }
}
public struct CodeRunOutput: Codable, Sendable {
    /// set if the result was too large, and is only the start of its JSON
    public let cut: String?
    public let logs: [String]?
    public let result: JSON
    public enum CodingKeys: String, CodingKey {
        case cut = "cut"
        case logs = "logs"
        case result = "result"
    }
    public init(cut: String? = nil, logs: [String]? = nil, result: JSON) {
        self.cut = cut
        self.logs = logs
        self.result = result
    }
}
public struct CodeSearchInput: Codable, Sendable {
    /// how many matches to return: 8 by default, at most 50
    public let limit: Int?
    /// how many to skip
    public let offset: Int?
    /// keywords, or a tool's name
    public let query: String?
    public enum CodingKeys: String, CodingKey {
        case limit = "limit"
        case offset = "offset"
        case query = "query"
    }
    public init(limit: Int? = nil, offset: Int? = nil, query: String? = nil) {
        self.limit = limit
        self.offset = offset
        self.query = query
    }
}
public struct CodeSearchOutput: Codable, Sendable {
    /// the number of tools under each prefix, if there is no query or no match
    public let groups: [String: Int]?
    public let matches: [CodeSearchOutputMatchesItem]?
    public let note: String?
    public let total: Int
    public enum CodingKeys: String, CodingKey {
        case groups = "groups"
        case matches = "matches"
        case note = "note"
        case total = "total"
    }
    public init(groups: [String: Int]? = nil, matches: [CodeSearchOutputMatchesItem]? = nil, note: String? = nil, total: Int) {
        self.groups = groups
        self.matches = matches
        self.note = note
        self.total = total
    }
}
public struct CodeSearchOutputMatchesItem: Codable, Sendable {
    public let description: String?
    public let name: String
    public let signature: String
    public enum CodingKeys: String, CodingKey {
        case description = "description"
        case name = "name"
        case signature = "signature"
    }
    public init(description: String? = nil, name: String, signature: String) {
        self.description = description
        self.name = name
        self.signature = signature
    }
}
public struct CryptoVerifyHmacInput: Codable, Sendable {
    /// one of crypto.Hash's, in any letter case; SHA256 by default
    public let algo: String?
    /// the text that was signed
    public let data: String?
    /// the bytes that were signed, instead of data
    public let dataBase64: String?
    /// the key's name in the vault, such as global/webhook
    public let secret: String
    /// in hex or base64, and perhaps after a label such as sha256=
    public let signature: String
    public enum CodingKeys: String, CodingKey {
        case algo = "algo"
        case data = "data"
        case dataBase64 = "data_base64"
        case secret = "secret"
        case signature = "signature"
    }
    public init(algo: String? = nil, data: String? = nil, dataBase64: String? = nil, secret: String, signature: String) {
        self.algo = algo
        self.data = data
        self.dataBase64 = dataBase64
        self.secret = secret
        self.signature = signature
    }
}
public struct CryptoVerifyHmacOutput: Codable, Sendable {
    /// false also for a signature that is malformed
    public let valid: Bool
    public enum CodingKeys: String, CodingKey {
        case valid = "valid"
    }
    public init(valid: Bool) {
        self.valid = valid
    }
}
public struct GatewayAbortRunInput: Codable, Sendable {
    /// goes into the run's error
    public let reason: String?
    public let runID: String
    public enum CodingKeys: String, CodingKey {
        case reason = "reason"
        case runID = "run_id"
    }
    public init(reason: String? = nil, runID: String) {
        self.reason = reason
        self.runID = runID
    }
}
public struct GatewayAbortRunOutput: Codable, Sendable {
    public let agentID: String
    public let createdAtUnixMS: Int
    public let error: GatewayAbortRunOutputError?
    public let finishedAtUnixMS: Int?
    public let next: JSON?
    public let outputs: [String]?
    public let runID: String
    public let sessionID: String
    /// when its turn came
    public let startedAtUnixMS: Int?
    public let state: String
    /// who started it
    public let subject: String
    public let toolCalls: Int
    public let turns: Int
    public let usage: GatewayAbortRunOutputUsage
    public enum CodingKeys: String, CodingKey {
        case agentID = "agent_id"
        case createdAtUnixMS = "created_at_unix_ms"
        case error = "error"
        case finishedAtUnixMS = "finished_at_unix_ms"
        case next = "next"
        case outputs = "outputs"
        case runID = "run_id"
        case sessionID = "session_id"
        case startedAtUnixMS = "started_at_unix_ms"
        case state = "state"
        case subject = "subject"
        case toolCalls = "tool_calls"
        case turns = "turns"
        case usage = "usage"
    }
    public init(agentID: String, createdAtUnixMS: Int, error: GatewayAbortRunOutputError? = nil, finishedAtUnixMS: Int? = nil, next: JSON? = nil, outputs: [String]? = nil, runID: String, sessionID: String, startedAtUnixMS: Int? = nil, state: String, subject: String, toolCalls: Int, turns: Int, usage: GatewayAbortRunOutputUsage) {
        self.agentID = agentID
        self.createdAtUnixMS = createdAtUnixMS
        self.error = error
        self.finishedAtUnixMS = finishedAtUnixMS
        self.next = next
        self.outputs = outputs
        self.runID = runID
        self.sessionID = sessionID
        self.startedAtUnixMS = startedAtUnixMS
        self.state = state
        self.subject = subject
        self.toolCalls = toolCalls
        self.turns = turns
        self.usage = usage
    }
}
public struct GatewayAbortRunOutputError: Codable, Sendable {
    /// the HTTP status, such as 404
    public let code: Int
    public let message: String
    /// the gRPC code, such as NotFound
    public let name: String
    public enum CodingKeys: String, CodingKey {
        case code = "code"
        case message = "message"
        case name = "name"
    }
    public init(code: Int, message: String, name: String) {
        self.code = code
        self.message = message
        self.name = name
    }
}
public struct GatewayAbortRunOutputUsage: Codable, Sendable {
    public let completionTokens: Int
    /// the provider did not report all of it, as after an abort, so it is a high guess
    public let estimated: Bool?
    public let promptTokens: Int
    public let totalTokens: Int
    public let usd: Double?
    public enum CodingKeys: String, CodingKey {
        case completionTokens = "completion_tokens"
        case estimated = "estimated"
        case promptTokens = "prompt_tokens"
        case totalTokens = "total_tokens"
        case usd = "usd"
    }
    public init(completionTokens: Int, estimated: Bool? = nil, promptTokens: Int, totalTokens: Int, usd: Double? = nil) {
        self.completionTokens = completionTokens
        self.estimated = estimated
        self.promptTokens = promptTokens
        self.totalTokens = totalTokens
        self.usd = usd
    }
}
public struct GatewayAppendEventInput: Codable, Sendable {
    /// a repeat of this id in the session is ignored
    public let eventID: String?
    /// a word of your choice, such as note
    public let kind: String
    /// any JSON, at most 256 KiB
    public let payload: JSON
    /// the session, by its id
    public let sessionID: String?
    /// or by the key that the caller's subject gave it
    public let sessionKey: String?
    public enum CodingKeys: String, CodingKey {
        case eventID = "event_id"
        case kind = "kind"
        case payload = "payload"
        case sessionID = "session_id"
        case sessionKey = "session_key"
    }
    public init(eventID: String? = nil, kind: String, payload: JSON, sessionID: String? = nil, sessionKey: String? = nil) {
        self.eventID = eventID
        self.kind = kind
        self.payload = payload
        self.sessionID = sessionID
        self.sessionKey = sessionKey
    }
}
public struct GatewayAppendEventOutput: Codable, Sendable {
    /// the event was there already
    public let duplicate: Bool
    public let eventID: String
    public let hash: String
    public let seq: Int
    public enum CodingKeys: String, CodingKey {
        case duplicate = "duplicate"
        case eventID = "event_id"
        case hash = "hash"
        case seq = "seq"
    }
    public init(duplicate: Bool, eventID: String, hash: String, seq: Int) {
        self.duplicate = duplicate
        self.eventID = eventID
        self.hash = hash
        self.seq = seq
    }
}
public struct GatewayBindAgentForContextInput: Codable, Sendable {
    public let agentID: String
    public let channel: String?
    /// a subject; by default the caller's, and another only for admin
    public let principal: String?
    public let sessionID: String?
    public enum CodingKeys: String, CodingKey {
        case agentID = "agent_id"
        case channel = "channel"
        case principal = "principal"
        case sessionID = "session_id"
    }
    public init(agentID: String, channel: String? = nil, principal: String? = nil, sessionID: String? = nil) {
        self.agentID = agentID
        self.channel = channel
        self.principal = principal
        self.sessionID = sessionID
    }
}
public struct GatewayBindAgentForContextOutput: Codable, Sendable {
    public let agentID: String
    public let bindingID: String
    public let channel: String?
    /// a subject; by default the caller's, and another only for admin
    public let principal: String?
    public let sessionID: String?
    public enum CodingKeys: String, CodingKey {
        case agentID = "agent_id"
        case bindingID = "binding_id"
        case channel = "channel"
        case principal = "principal"
        case sessionID = "session_id"
    }
    public init(agentID: String, bindingID: String, channel: String? = nil, principal: String? = nil, sessionID: String? = nil) {
        self.agentID = agentID
        self.bindingID = bindingID
        self.channel = channel
        self.principal = principal
        self.sessionID = sessionID
    }
}
public struct GatewayCleanupSessionInput: Codable, Sendable {
    /// the session, by its id
    public let sessionID: String?
    /// or by the key that the caller's subject gave it
    public let sessionKey: String?
    public enum CodingKeys: String, CodingKey {
        case sessionID = "session_id"
        case sessionKey = "session_key"
    }
    public init(sessionID: String? = nil, sessionKey: String? = nil) {
        self.sessionID = sessionID
        self.sessionKey = sessionKey
    }
}
public struct GatewayCleanupSessionOutput: Codable, Sendable {
    public let abortedRuns: Int
    public let archivedAtUnixMS: Int?
    public let createdAtUnixMS: Int
    /// how many events its journal has
    public let lastSeq: Int
    public let sessionID: String
    public let sessionKey: String
    public let subject: String
    public let updatedAtUnixMS: Int
    public enum CodingKeys: String, CodingKey {
        case abortedRuns = "aborted_runs"
        case archivedAtUnixMS = "archived_at_unix_ms"
        case createdAtUnixMS = "created_at_unix_ms"
        case lastSeq = "last_seq"
        case sessionID = "session_id"
        case sessionKey = "session_key"
        case subject = "subject"
        case updatedAtUnixMS = "updated_at_unix_ms"
    }
    public init(abortedRuns: Int, archivedAtUnixMS: Int? = nil, createdAtUnixMS: Int, lastSeq: Int, sessionID: String, sessionKey: String, subject: String, updatedAtUnixMS: Int) {
        self.abortedRuns = abortedRuns
        self.archivedAtUnixMS = archivedAtUnixMS
        self.createdAtUnixMS = createdAtUnixMS
        self.lastSeq = lastSeq
        self.sessionID = sessionID
        self.sessionKey = sessionKey
        self.subject = subject
        self.updatedAtUnixMS = updatedAtUnixMS
    }
}
public struct GatewayCreateAgentInput: Codable, Sendable {
    public let agentID: String
    /// a model connector's id; else the default one
    public let connector: String?
    /// for people; by default the id
    public let name: String?
    /// the system prompt, in which nothing is expanded
    public let prompt: String?
    /// patterns of the processes to offer the model, such as mcp.github.get_*
    public let tools: [String]?
    public enum CodingKeys: String, CodingKey {
        case agentID = "agent_id"
        case connector = "connector"
        case name = "name"
        case prompt = "prompt"
        case tools = "tools"
    }
    public init(agentID: String, connector: String? = nil, name: String? = nil, prompt: String? = nil, tools: [String]? = nil) {
        self.agentID = agentID
        self.connector = connector
        self.name = name
        self.prompt = prompt
        self.tools = tools
    }
}
public struct GatewayCreateAgentOutput: Codable, Sendable {
    public let agentID: String
    /// a model connector's id; else the default one
    public let connector: String?
    public let createdAtUnixMS: Int?
    public let description: String?
    /// assistant or created
    public let kind: String
    /// for people; by default the id
    public let name: String?
    /// the system prompt, in which nothing is expanded
    public let prompt: String?
    /// its creator's, which cap it
    public let scopes: [String]?
    /// who created it
    public let subject: String?
    /// patterns of the processes to offer the model, such as mcp.github.get_*
    public let tools: [String]?
    public enum CodingKeys: String, CodingKey {
        case agentID = "agent_id"
        case connector = "connector"
        case createdAtUnixMS = "created_at_unix_ms"
        case description = "description"
        case kind = "kind"
        case name = "name"
        case prompt = "prompt"
        case scopes = "scopes"
        case subject = "subject"
        case tools = "tools"
    }
    public init(agentID: String, connector: String? = nil, createdAtUnixMS: Int? = nil, description: String? = nil, kind: String, name: String? = nil, prompt: String? = nil, scopes: [String]? = nil, subject: String? = nil, tools: [String]? = nil) {
        self.agentID = agentID
        self.connector = connector
        self.createdAtUnixMS = createdAtUnixMS
        self.description = description
        self.kind = kind
        self.name = name
        self.prompt = prompt
        self.scopes = scopes
        self.subject = subject
        self.tools = tools
    }
}
public struct GatewayDeleteAgentInput: Codable, Sendable {
    public let agentID: String
    public enum CodingKeys: String, CodingKey {
        case agentID = "agent_id"
    }
    public init(agentID: String) {
        self.agentID = agentID
    }
}
public struct GatewayDeleteAgentOutput: Codable, Sendable {
    public let deleted: Bool
    /// the default counts as one
    public let removedBindings: Int
    public enum CodingKeys: String, CodingKey {
        case deleted = "deleted"
        case removedBindings = "removed_bindings"
    }
    public init(deleted: Bool, removedBindings: Int) {
        self.deleted = deleted
        self.removedBindings = removedBindings
    }
}
public struct GatewayGetAgentInput: Codable, Sendable {
    public let agentID: String
    public enum CodingKeys: String, CodingKey {
        case agentID = "agent_id"
    }
    public init(agentID: String) {
        self.agentID = agentID
    }
}
public struct GatewayGetAgentOutput: Codable, Sendable {
    public let agentID: String
    /// a model connector's id; else the default one
    public let connector: String?
    public let createdAtUnixMS: Int?
    public let description: String?
    /// assistant or created
    public let kind: String
    /// for people; by default the id
    public let name: String?
    /// the system prompt, in which nothing is expanded
    public let prompt: String?
    /// its creator's, which cap it
    public let scopes: [String]?
    /// who created it
    public let subject: String?
    /// patterns of the processes to offer the model, such as mcp.github.get_*
    public let tools: [String]?
    public enum CodingKeys: String, CodingKey {
        case agentID = "agent_id"
        case connector = "connector"
        case createdAtUnixMS = "created_at_unix_ms"
        case description = "description"
        case kind = "kind"
        case name = "name"
        case prompt = "prompt"
        case scopes = "scopes"
        case subject = "subject"
        case tools = "tools"
    }
    public init(agentID: String, connector: String? = nil, createdAtUnixMS: Int? = nil, description: String? = nil, kind: String, name: String? = nil, prompt: String? = nil, scopes: [String]? = nil, subject: String? = nil, tools: [String]? = nil) {
        self.agentID = agentID
        self.connector = connector
        self.createdAtUnixMS = createdAtUnixMS
        self.description = description
        self.kind = kind
        self.name = name
        self.prompt = prompt
        self.scopes = scopes
        self.subject = subject
        self.tools = tools
    }
}
public struct GatewayGetHealthOutput: Codable, Sendable {
    public let oldestOpenRunUnixMS: Int?
    public let queuedRuns: Int
    public let runningRuns: Int
    /// ok, or stopping
    public let status: String
    public let waitingApprovalRuns: Int
    public enum CodingKeys: String, CodingKey {
        case oldestOpenRunUnixMS = "oldest_open_run_unix_ms"
        case queuedRuns = "queued_runs"
        case runningRuns = "running_runs"
        case status = "status"
        case waitingApprovalRuns = "waiting_approval_runs"
    }
    public init(oldestOpenRunUnixMS: Int? = nil, queuedRuns: Int, runningRuns: Int, status: String, waitingApprovalRuns: Int) {
        self.oldestOpenRunUnixMS = oldestOpenRunUnixMS
        self.queuedRuns = queuedRuns
        self.runningRuns = runningRuns
        self.status = status
        self.waitingApprovalRuns = waitingApprovalRuns
    }
}
public struct GatewayGetRunInput: Codable, Sendable {
    public let runID: String
    public enum CodingKeys: String, CodingKey {
        case runID = "run_id"
    }
    public init(runID: String) {
        self.runID = runID
    }
}
public struct GatewayGetRunOutput: Codable, Sendable {
    public let agentID: String
    public let createdAtUnixMS: Int
    public let error: GatewayGetRunOutputError?
    public let finishedAtUnixMS: Int?
    public let next: JSON?
    public let outputs: [String]?
    public let runID: String
    public let sessionID: String
    /// when its turn came
    public let startedAtUnixMS: Int?
    public let state: String
    /// who started it
    public let subject: String
    public let toolCalls: Int
    public let turns: Int
    public let usage: GatewayGetRunOutputUsage
    public enum CodingKeys: String, CodingKey {
        case agentID = "agent_id"
        case createdAtUnixMS = "created_at_unix_ms"
        case error = "error"
        case finishedAtUnixMS = "finished_at_unix_ms"
        case next = "next"
        case outputs = "outputs"
        case runID = "run_id"
        case sessionID = "session_id"
        case startedAtUnixMS = "started_at_unix_ms"
        case state = "state"
        case subject = "subject"
        case toolCalls = "tool_calls"
        case turns = "turns"
        case usage = "usage"
    }
    public init(agentID: String, createdAtUnixMS: Int, error: GatewayGetRunOutputError? = nil, finishedAtUnixMS: Int? = nil, next: JSON? = nil, outputs: [String]? = nil, runID: String, sessionID: String, startedAtUnixMS: Int? = nil, state: String, subject: String, toolCalls: Int, turns: Int, usage: GatewayGetRunOutputUsage) {
        self.agentID = agentID
        self.createdAtUnixMS = createdAtUnixMS
        self.error = error
        self.finishedAtUnixMS = finishedAtUnixMS
        self.next = next
        self.outputs = outputs
        self.runID = runID
        self.sessionID = sessionID
        self.startedAtUnixMS = startedAtUnixMS
        self.state = state
        self.subject = subject
        self.toolCalls = toolCalls
        self.turns = turns
        self.usage = usage
    }
}
public struct GatewayGetRunOutputError: Codable, Sendable {
    /// the HTTP status, such as 404
    public let code: Int
    public let message: String
    /// the gRPC code, such as NotFound
    public let name: String
    public enum CodingKeys: String, CodingKey {
        case code = "code"
        case message = "message"
        case name = "name"
    }
    public init(code: Int, message: String, name: String) {
        self.code = code
        self.message = message
        self.name = name
    }
}
public struct GatewayGetRunOutputUsage: Codable, Sendable {
    public let completionTokens: Int
    /// the provider did not report all of it, as after an abort, so it is a high guess
    public let estimated: Bool?
    public let promptTokens: Int
    public let totalTokens: Int
    public let usd: Double?
    public enum CodingKeys: String, CodingKey {
        case completionTokens = "completion_tokens"
        case estimated = "estimated"
        case promptTokens = "prompt_tokens"
        case totalTokens = "total_tokens"
        case usd = "usd"
    }
    public init(completionTokens: Int, estimated: Bool? = nil, promptTokens: Int, totalTokens: Int, usd: Double? = nil) {
        self.completionTokens = completionTokens
        self.estimated = estimated
        self.promptTokens = promptTokens
        self.totalTokens = totalTokens
        self.usd = usd
    }
}
public struct GatewayListAgentBindingsInput: Codable, Sendable {
    /// next_after of the previous page
    public let after: String?
    public let agentID: String?
    public let channel: String?
    /// most items to return: 100 by default, 1000 at most
    public let limit: Int?
    /// a subject; by default the caller's, and another only for admin
    public let principal: String?
    public let sessionID: String?
    public enum CodingKeys: String, CodingKey {
        case after = "after"
        case agentID = "agent_id"
        case channel = "channel"
        case limit = "limit"
        case principal = "principal"
        case sessionID = "session_id"
    }
    public init(after: String? = nil, agentID: String? = nil, channel: String? = nil, limit: Int? = nil, principal: String? = nil, sessionID: String? = nil) {
        self.after = after
        self.agentID = agentID
        self.channel = channel
        self.limit = limit
        self.principal = principal
        self.sessionID = sessionID
    }
}
public struct GatewayListAgentBindingsOutput: Codable, Sendable {
    /// newest first
    public let bindings: [GatewayListAgentBindingsOutputBindingsItem]?
    /// pass as after to get the next page; absent on the last one
    public let nextAfter: String?
    public enum CodingKeys: String, CodingKey {
        case bindings = "bindings"
        case nextAfter = "next_after"
    }
    public init(bindings: [GatewayListAgentBindingsOutputBindingsItem]? = nil, nextAfter: String? = nil) {
        self.bindings = bindings
        self.nextAfter = nextAfter
    }
}
public struct GatewayListAgentBindingsOutputBindingsItem: Codable, Sendable {
    public let agentID: String
    public let bindingID: String
    public let channel: String?
    /// a subject; by default the caller's, and another only for admin
    public let principal: String?
    public let sessionID: String?
    public enum CodingKeys: String, CodingKey {
        case agentID = "agent_id"
        case bindingID = "binding_id"
        case channel = "channel"
        case principal = "principal"
        case sessionID = "session_id"
    }
    public init(agentID: String, bindingID: String, channel: String? = nil, principal: String? = nil, sessionID: String? = nil) {
        self.agentID = agentID
        self.bindingID = bindingID
        self.channel = channel
        self.principal = principal
        self.sessionID = sessionID
    }
}
public struct GatewayListAgentsInput: Codable, Sendable {
    /// next_after of the previous page
    public let after: String?
    /// most items to return: 100 by default, 1000 at most
    public let limit: Int?
    public enum CodingKeys: String, CodingKey {
        case after = "after"
        case limit = "limit"
    }
    public init(after: String? = nil, limit: Int? = nil) {
        self.after = after
        self.limit = limit
    }
}
public struct GatewayListAgentsOutput: Codable, Sendable {
    /// by id, without their prompts
    public let agents: [GatewayListAgentsOutputAgentsItem]?
    public let defaultAgentID: String?
    /// pass as after to get the next page; absent on the last one
    public let nextAfter: String?
    public enum CodingKeys: String, CodingKey {
        case agents = "agents"
        case defaultAgentID = "default_agent_id"
        case nextAfter = "next_after"
    }
    public init(agents: [GatewayListAgentsOutputAgentsItem]? = nil, defaultAgentID: String? = nil, nextAfter: String? = nil) {
        self.agents = agents
        self.defaultAgentID = defaultAgentID
        self.nextAfter = nextAfter
    }
}
public struct GatewayListAgentsOutputAgentsItem: Codable, Sendable {
    public let agentID: String
    /// a model connector's id; else the default one
    public let connector: String?
    public let createdAtUnixMS: Int?
    public let description: String?
    /// assistant or created
    public let kind: String
    /// for people; by default the id
    public let name: String?
    /// the system prompt, in which nothing is expanded
    public let prompt: String?
    /// its creator's, which cap it
    public let scopes: [String]?
    /// who created it
    public let subject: String?
    /// patterns of the processes to offer the model, such as mcp.github.get_*
    public let tools: [String]?
    public enum CodingKeys: String, CodingKey {
        case agentID = "agent_id"
        case connector = "connector"
        case createdAtUnixMS = "created_at_unix_ms"
        case description = "description"
        case kind = "kind"
        case name = "name"
        case prompt = "prompt"
        case scopes = "scopes"
        case subject = "subject"
        case tools = "tools"
    }
    public init(agentID: String, connector: String? = nil, createdAtUnixMS: Int? = nil, description: String? = nil, kind: String, name: String? = nil, prompt: String? = nil, scopes: [String]? = nil, subject: String? = nil, tools: [String]? = nil) {
        self.agentID = agentID
        self.connector = connector
        self.createdAtUnixMS = createdAtUnixMS
        self.description = description
        self.kind = kind
        self.name = name
        self.prompt = prompt
        self.scopes = scopes
        self.subject = subject
        self.tools = tools
    }
}
public struct GatewayListEventsInput: Codable, Sendable {
    /// next_after of the previous page
    public let after: String?
    /// only events with a higher seq
    public let afterSeq: Int?
    /// only events of this kind
    public let kind: String?
    /// most items to return: 100 by default, 1000 at most
    public let limit: Int?
    /// only this run's events
    public let runID: String?
    /// the session, by its id
    public let sessionID: String?
    /// or by the key that the caller's subject gave it
    public let sessionKey: String?
    public enum CodingKeys: String, CodingKey {
        case after = "after"
        case afterSeq = "after_seq"
        case kind = "kind"
        case limit = "limit"
        case runID = "run_id"
        case sessionID = "session_id"
        case sessionKey = "session_key"
    }
    public init(after: String? = nil, afterSeq: Int? = nil, kind: String? = nil, limit: Int? = nil, runID: String? = nil, sessionID: String? = nil, sessionKey: String? = nil) {
        self.after = after
        self.afterSeq = afterSeq
        self.kind = kind
        self.limit = limit
        self.runID = runID
        self.sessionID = sessionID
        self.sessionKey = sessionKey
    }
}
public struct GatewayListEventsOutput: Codable, Sendable {
    /// oldest first
    public let events: [GatewayListEventsOutputEventsItem]?
    /// pass as after to get the next page; absent on the last one
    public let nextAfter: String?
    public enum CodingKeys: String, CodingKey {
        case events = "events"
        case nextAfter = "next_after"
    }
    public init(events: [GatewayListEventsOutputEventsItem]? = nil, nextAfter: String? = nil) {
        self.events = events
        self.nextAfter = nextAfter
    }
}
public struct GatewayListEventsOutputEventsItem: Codable, Sendable {
    public let createdAtUnixMS: Int
    public let eventID: String
    public let hash: String
    public let kind: String
    public let payload: JSON
    public let runID: String?
    /// its place in the session, from 1
    public let seq: Int
    public let sessionID: String
    /// agent, gateway, or caller for one from gateway.AppendEvent
    public let source: String
    public enum CodingKeys: String, CodingKey {
        case createdAtUnixMS = "created_at_unix_ms"
        case eventID = "event_id"
        case hash = "hash"
        case kind = "kind"
        case payload = "payload"
        case runID = "run_id"
        case seq = "seq"
        case sessionID = "session_id"
        case source = "source"
    }
    public init(createdAtUnixMS: Int, eventID: String, hash: String, kind: String, payload: JSON, runID: String? = nil, seq: Int, sessionID: String, source: String) {
        self.createdAtUnixMS = createdAtUnixMS
        self.eventID = eventID
        self.hash = hash
        self.kind = kind
        self.payload = payload
        self.runID = runID
        self.seq = seq
        self.sessionID = sessionID
        self.source = source
    }
}
public struct GatewayListRunsInput: Codable, Sendable {
    /// next_after of the previous page
    public let after: String?
    /// only this agent's runs
    public let agentID: String?
    /// most items to return: 100 by default, 1000 at most
    public let limit: Int?
    /// the session, by its id
    public let sessionID: String?
    /// or by the key that the caller's subject gave it
    public let sessionKey: String?
    /// only runs in this state
    public let state: GatewayListRunsInputState?
    public enum CodingKeys: String, CodingKey {
        case after = "after"
        case agentID = "agent_id"
        case limit = "limit"
        case sessionID = "session_id"
        case sessionKey = "session_key"
        case state = "state"
    }
    public init(after: String? = nil, agentID: String? = nil, limit: Int? = nil, sessionID: String? = nil, sessionKey: String? = nil, state: GatewayListRunsInputState? = nil) {
        self.after = after
        self.agentID = agentID
        self.limit = limit
        self.sessionID = sessionID
        self.sessionKey = sessionKey
        self.state = state
    }
}
/// only runs in this state
public enum GatewayListRunsInputState: String, Codable, Sendable {
    case cancelled = "cancelled"
    case failed = "failed"
    case queued = "queued"
    case running = "running"
    case succeeded = "succeeded"
    case waitingApproval = "waiting_approval"
}
public struct GatewayListRunsOutput: Codable, Sendable {
    /// pass as after to get the next page; absent on the last one
    public let nextAfter: String?
    /// newest first, without their outputs
    public let runs: [GatewayListRunsOutputRunsItem]?
    public enum CodingKeys: String, CodingKey {
        case nextAfter = "next_after"
        case runs = "runs"
    }
    public init(nextAfter: String? = nil, runs: [GatewayListRunsOutputRunsItem]? = nil) {
        self.nextAfter = nextAfter
        self.runs = runs
    }
}
public struct GatewayListRunsOutputRunsItem: Codable, Sendable {
    public let agentID: String
    public let createdAtUnixMS: Int
    public let error: GatewayListRunsOutputRunsItemError?
    public let finishedAtUnixMS: Int?
    public let next: JSON?
    public let outputs: [String]?
    public let runID: String
    public let sessionID: String
    /// when its turn came
    public let startedAtUnixMS: Int?
    public let state: String
    /// who started it
    public let subject: String
    public let toolCalls: Int
    public let turns: Int
    public let usage: GatewayListRunsOutputRunsItemUsage
    public enum CodingKeys: String, CodingKey {
        case agentID = "agent_id"
        case createdAtUnixMS = "created_at_unix_ms"
        case error = "error"
        case finishedAtUnixMS = "finished_at_unix_ms"
        case next = "next"
        case outputs = "outputs"
        case runID = "run_id"
        case sessionID = "session_id"
        case startedAtUnixMS = "started_at_unix_ms"
        case state = "state"
        case subject = "subject"
        case toolCalls = "tool_calls"
        case turns = "turns"
        case usage = "usage"
    }
    public init(agentID: String, createdAtUnixMS: Int, error: GatewayListRunsOutputRunsItemError? = nil, finishedAtUnixMS: Int? = nil, next: JSON? = nil, outputs: [String]? = nil, runID: String, sessionID: String, startedAtUnixMS: Int? = nil, state: String, subject: String, toolCalls: Int, turns: Int, usage: GatewayListRunsOutputRunsItemUsage) {
        self.agentID = agentID
        self.createdAtUnixMS = createdAtUnixMS
        self.error = error
        self.finishedAtUnixMS = finishedAtUnixMS
        self.next = next
        self.outputs = outputs
        self.runID = runID
        self.sessionID = sessionID
        self.startedAtUnixMS = startedAtUnixMS
        self.state = state
        self.subject = subject
        self.toolCalls = toolCalls
        self.turns = turns
        self.usage = usage
    }
}
public struct GatewayListRunsOutputRunsItemError: Codable, Sendable {
    /// the HTTP status, such as 404
    public let code: Int
    public let message: String
    /// the gRPC code, such as NotFound
    public let name: String
    public enum CodingKeys: String, CodingKey {
        case code = "code"
        case message = "message"
        case name = "name"
    }
    public init(code: Int, message: String, name: String) {
        self.code = code
        self.message = message
        self.name = name
    }
}
public struct GatewayListRunsOutputRunsItemUsage: Codable, Sendable {
    public let completionTokens: Int
    /// the provider did not report all of it, as after an abort, so it is a high guess
    public let estimated: Bool?
    public let promptTokens: Int
    public let totalTokens: Int
    public let usd: Double?
    public enum CodingKeys: String, CodingKey {
        case completionTokens = "completion_tokens"
        case estimated = "estimated"
        case promptTokens = "prompt_tokens"
        case totalTokens = "total_tokens"
        case usd = "usd"
    }
    public init(completionTokens: Int, estimated: Bool? = nil, promptTokens: Int, totalTokens: Int, usd: Double? = nil) {
        self.completionTokens = completionTokens
        self.estimated = estimated
        self.promptTokens = promptTokens
        self.totalTokens = totalTokens
        self.usd = usd
    }
}
public struct GatewayListSessionsInput: Codable, Sendable {
    /// next_after of the previous page
    public let after: String?
    public let includeArchived: Bool?
    /// most items to return: 100 by default, 1000 at most
    public let limit: Int?
    /// text in the key or in a message
    public let query: String?
    public enum CodingKeys: String, CodingKey {
        case after = "after"
        case includeArchived = "include_archived"
        case limit = "limit"
        case query = "query"
    }
    public init(after: String? = nil, includeArchived: Bool? = nil, limit: Int? = nil, query: String? = nil) {
        self.after = after
        self.includeArchived = includeArchived
        self.limit = limit
        self.query = query
    }
}
public struct GatewayListSessionsOutput: Codable, Sendable {
    /// pass as after to get the next page; absent on the last one
    public let nextAfter: String?
    /// newest first
    public let sessions: [GatewayListSessionsOutputSessionsItem]?
    public enum CodingKeys: String, CodingKey {
        case nextAfter = "next_after"
        case sessions = "sessions"
    }
    public init(nextAfter: String? = nil, sessions: [GatewayListSessionsOutputSessionsItem]? = nil) {
        self.nextAfter = nextAfter
        self.sessions = sessions
    }
}
public struct GatewayListSessionsOutputSessionsItem: Codable, Sendable {
    public let archivedAtUnixMS: Int?
    public let createdAtUnixMS: Int
    /// how many events its journal has
    public let lastSeq: Int
    public let sessionID: String
    public let sessionKey: String
    public let subject: String
    public let updatedAtUnixMS: Int
    public enum CodingKeys: String, CodingKey {
        case archivedAtUnixMS = "archived_at_unix_ms"
        case createdAtUnixMS = "created_at_unix_ms"
        case lastSeq = "last_seq"
        case sessionID = "session_id"
        case sessionKey = "session_key"
        case subject = "subject"
        case updatedAtUnixMS = "updated_at_unix_ms"
    }
    public init(archivedAtUnixMS: Int? = nil, createdAtUnixMS: Int, lastSeq: Int, sessionID: String, sessionKey: String, subject: String, updatedAtUnixMS: Int) {
        self.archivedAtUnixMS = archivedAtUnixMS
        self.createdAtUnixMS = createdAtUnixMS
        self.lastSeq = lastSeq
        self.sessionID = sessionID
        self.sessionKey = sessionKey
        self.subject = subject
        self.updatedAtUnixMS = updatedAtUnixMS
    }
}
public struct GatewayResolveAgentForContextInput: Codable, Sendable {
    public let channel: String?
    /// a subject; by default the caller's, and another only for admin
    public let principal: String?
    public let sessionID: String?
    public enum CodingKeys: String, CodingKey {
        case channel = "channel"
        case principal = "principal"
        case sessionID = "session_id"
    }
    public init(channel: String? = nil, principal: String? = nil, sessionID: String? = nil) {
        self.channel = channel
        self.principal = principal
        self.sessionID = sessionID
    }
}
public struct GatewayResolveAgentForContextOutput: Codable, Sendable {
    public let agentID: String
    public let bindingID: String?
    /// session_binding, channel_binding, principal_binding, channel, default or only_assistant
    public let source: String
    public enum CodingKeys: String, CodingKey {
        case agentID = "agent_id"
        case bindingID = "binding_id"
        case source = "source"
    }
    public init(agentID: String, bindingID: String? = nil, source: String) {
        self.agentID = agentID
        self.bindingID = bindingID
        self.source = source
    }
}
public struct GatewayResolveSessionInput: Codable, Sendable {
    /// fail with NotFound rather than create it
    public let requireExisting: Bool?
    /// archive the key's session and start an empty one
    public let resetSession: Bool?
    /// any name; each subject has its own
    public let sessionKey: String
    public enum CodingKeys: String, CodingKey {
        case requireExisting = "require_existing"
        case resetSession = "reset_session"
        case sessionKey = "session_key"
    }
    public init(requireExisting: Bool? = nil, resetSession: Bool? = nil, sessionKey: String) {
        self.requireExisting = requireExisting
        self.resetSession = resetSession
        self.sessionKey = sessionKey
    }
}
public struct GatewayResolveSessionOutput: Codable, Sendable {
    public let archivedAtUnixMS: Int?
    public let created: Bool
    public let createdAtUnixMS: Int
    /// how many events its journal has
    public let lastSeq: Int
    public let resetApplied: Bool
    public let sessionID: String
    public let sessionKey: String
    public let subject: String
    public let updatedAtUnixMS: Int
    public enum CodingKeys: String, CodingKey {
        case archivedAtUnixMS = "archived_at_unix_ms"
        case created = "created"
        case createdAtUnixMS = "created_at_unix_ms"
        case lastSeq = "last_seq"
        case resetApplied = "reset_applied"
        case sessionID = "session_id"
        case sessionKey = "session_key"
        case subject = "subject"
        case updatedAtUnixMS = "updated_at_unix_ms"
    }
    public init(archivedAtUnixMS: Int? = nil, created: Bool, createdAtUnixMS: Int, lastSeq: Int, resetApplied: Bool, sessionID: String, sessionKey: String, subject: String, updatedAtUnixMS: Int) {
        self.archivedAtUnixMS = archivedAtUnixMS
        self.created = created
        self.createdAtUnixMS = createdAtUnixMS
        self.lastSeq = lastSeq
        self.resetApplied = resetApplied
        self.sessionID = sessionID
        self.sessionKey = sessionKey
        self.subject = subject
        self.updatedAtUnixMS = updatedAtUnixMS
    }
}
public struct GatewayRouteMessageInput: Codable, Sendable {
    /// where it comes from, such as slack
    public let channel: String
    public let conversationID: String
    /// it needs no mention
    public let isDirectMessage: Bool?
    /// unique within the conversation
    public let messageID: String
    public let sender: String
    /// at most 256 KiB
    public let text: String
    /// return after this long even if the run has not ended; 0 only queues it
    public let waitSeconds: Double?
    public enum CodingKeys: String, CodingKey {
        case channel = "channel"
        case conversationID = "conversation_id"
        case isDirectMessage = "is_direct_message"
        case messageID = "message_id"
        case sender = "sender"
        case text = "text"
        case waitSeconds = "wait_seconds"
    }
    public init(channel: String, conversationID: String, isDirectMessage: Bool? = nil, messageID: String, sender: String, text: String, waitSeconds: Double? = nil) {
        self.channel = channel
        self.conversationID = conversationID
        self.isDirectMessage = isDirectMessage
        self.messageID = messageID
        self.sender = sender
        self.text = text
        self.waitSeconds = waitSeconds
    }
}
public struct GatewayRouteMessageOutput: Codable, Sendable {
    public let accepted: Bool
    public let agentID: String?
    /// routed, unknown_channel, sender_not_allowed, mention_required or queue_full
    public let decisionReason: String
    /// the agent's replies, once the run has succeeded
    public let outputs: [String]?
    public let runID: String?
    public let sessionID: String?
    /// the run's
    public let state: String?
    public enum CodingKeys: String, CodingKey {
        case accepted = "accepted"
        case agentID = "agent_id"
        case decisionReason = "decision_reason"
        case outputs = "outputs"
        case runID = "run_id"
        case sessionID = "session_id"
        case state = "state"
    }
    public init(accepted: Bool, agentID: String? = nil, decisionReason: String, outputs: [String]? = nil, runID: String? = nil, sessionID: String? = nil, state: String? = nil) {
        self.accepted = accepted
        self.agentID = agentID
        self.decisionReason = decisionReason
        self.outputs = outputs
        self.runID = runID
        self.sessionID = sessionID
        self.state = state
    }
}
public struct GatewayRunStreamInput: Codable, Sendable {
    /// by default the agent that is bound to the caller or the session, or else the default one
    public let agentID: String?
    /// OpenAI chat messages, which follow the session's history
    public let messages: [JSON]?
    /// as for agent.Call, but for chat_id
    public let options: JSON?
    /// the session, by its id
    public let sessionID: String?
    /// or by the key that the caller's subject gave it
    public let sessionKey: String?
    /// one user message, instead of messages
    public let text: String?
    public enum CodingKeys: String, CodingKey {
        case agentID = "agent_id"
        case messages = "messages"
        case options = "options"
        case sessionID = "session_id"
        case sessionKey = "session_key"
        case text = "text"
    }
    public init(agentID: String? = nil, messages: [JSON]? = nil, options: JSON? = nil, sessionID: String? = nil, sessionKey: String? = nil, text: String? = nil) {
        self.agentID = agentID
        self.messages = messages
        self.options = options
        self.sessionID = sessionID
        self.sessionKey = sessionKey
        self.text = text
    }
}
public struct GatewayRunStreamOutput: Codable, Sendable {
    public let agentID: String
    public let createdAtUnixMS: Int
    public let error: GatewayRunStreamOutputError?
    public let finishedAtUnixMS: Int?
    public let next: JSON?
    public let outputs: [String]?
    public let runID: String
    public let sessionID: String
    /// when its turn came
    public let startedAtUnixMS: Int?
    public let state: String
    /// who started it
    public let subject: String
    public let toolCalls: Int
    public let turns: Int
    public let usage: GatewayRunStreamOutputUsage
    public enum CodingKeys: String, CodingKey {
        case agentID = "agent_id"
        case createdAtUnixMS = "created_at_unix_ms"
        case error = "error"
        case finishedAtUnixMS = "finished_at_unix_ms"
        case next = "next"
        case outputs = "outputs"
        case runID = "run_id"
        case sessionID = "session_id"
        case startedAtUnixMS = "started_at_unix_ms"
        case state = "state"
        case subject = "subject"
        case toolCalls = "tool_calls"
        case turns = "turns"
        case usage = "usage"
    }
    public init(agentID: String, createdAtUnixMS: Int, error: GatewayRunStreamOutputError? = nil, finishedAtUnixMS: Int? = nil, next: JSON? = nil, outputs: [String]? = nil, runID: String, sessionID: String, startedAtUnixMS: Int? = nil, state: String, subject: String, toolCalls: Int, turns: Int, usage: GatewayRunStreamOutputUsage) {
        self.agentID = agentID
        self.createdAtUnixMS = createdAtUnixMS
        self.error = error
        self.finishedAtUnixMS = finishedAtUnixMS
        self.next = next
        self.outputs = outputs
        self.runID = runID
        self.sessionID = sessionID
        self.startedAtUnixMS = startedAtUnixMS
        self.state = state
        self.subject = subject
        self.toolCalls = toolCalls
        self.turns = turns
        self.usage = usage
    }
}
public struct GatewayRunStreamOutputError: Codable, Sendable {
    /// the HTTP status, such as 404
    public let code: Int
    public let message: String
    /// the gRPC code, such as NotFound
    public let name: String
    public enum CodingKeys: String, CodingKey {
        case code = "code"
        case message = "message"
        case name = "name"
    }
    public init(code: Int, message: String, name: String) {
        self.code = code
        self.message = message
        self.name = name
    }
}
public struct GatewayRunStreamOutputUsage: Codable, Sendable {
    public let completionTokens: Int
    /// the provider did not report all of it, as after an abort, so it is a high guess
    public let estimated: Bool?
    public let promptTokens: Int
    public let totalTokens: Int
    public let usd: Double?
    public enum CodingKeys: String, CodingKey {
        case completionTokens = "completion_tokens"
        case estimated = "estimated"
        case promptTokens = "prompt_tokens"
        case totalTokens = "total_tokens"
        case usd = "usd"
    }
    public init(completionTokens: Int, estimated: Bool? = nil, promptTokens: Int, totalTokens: Int, usd: Double? = nil) {
        self.completionTokens = completionTokens
        self.estimated = estimated
        self.promptTokens = promptTokens
        self.totalTokens = totalTokens
        self.usd = usd
    }
}
public struct GatewaySendInputInput: Codable, Sendable {
    public let runID: String
    /// a further user message, at most 256 KiB
    public let text: String
    public enum CodingKeys: String, CodingKey {
        case runID = "run_id"
        case text = "text"
    }
    public init(runID: String, text: String) {
        self.runID = runID
        self.text = text
    }
}
public struct GatewaySendInputOutput: Codable, Sendable {
    /// of the event that holds it
    public let seq: Int
    public enum CodingKeys: String, CodingKey {
        case seq = "seq"
    }
    public init(seq: Int) {
        self.seq = seq
    }
}
public struct GatewaySetDefaultAgentInput: Codable, Sendable {
    public let agentID: String
    public enum CodingKeys: String, CodingKey {
        case agentID = "agent_id"
    }
    public init(agentID: String) {
        self.agentID = agentID
    }
}
public struct GatewaySetDefaultAgentOutput: Codable, Sendable {
    public let agentID: String
    public enum CodingKeys: String, CodingKey {
        case agentID = "agent_id"
    }
    public init(agentID: String) {
        self.agentID = agentID
    }
}
public struct GatewayUnbindAgentForContextInput: Codable, Sendable {
    public let channel: String?
    /// a subject; by default the caller's, and another only for admin
    public let principal: String?
    public let sessionID: String?
    public enum CodingKeys: String, CodingKey {
        case channel = "channel"
        case principal = "principal"
        case sessionID = "session_id"
    }
    public init(channel: String? = nil, principal: String? = nil, sessionID: String? = nil) {
        self.channel = channel
        self.principal = principal
        self.sessionID = sessionID
    }
}
public struct GatewayUnbindAgentForContextOutput: Codable, Sendable {
    public let removed: Bool
    public enum CodingKeys: String, CodingKey {
        case removed = "removed"
    }
    public init(removed: Bool) {
        self.removed = removed
    }
}
public struct GatewayVerifyJournalInput: Codable, Sendable {
    /// the session, by its id
    public let sessionID: String?
    /// or by the key that the caller's subject gave it
    public let sessionKey: String?
    public enum CodingKeys: String, CodingKey {
        case sessionID = "session_id"
        case sessionKey = "session_key"
    }
    public init(sessionID: String? = nil, sessionKey: String? = nil) {
        self.sessionID = sessionID
        self.sessionKey = sessionKey
    }
}
public struct GatewayVerifyJournalOutput: Codable, Sendable {
    /// how many, from the first, are intact
    public let events: Int
    public let firstBroken: GatewayVerifyJournalOutputFirstBroken?
    /// of the last intact event
    public let hash: String
    public let ok: Bool
    public enum CodingKeys: String, CodingKey {
        case events = "events"
        case firstBroken = "first_broken"
        case hash = "hash"
        case ok = "ok"
    }
    public init(events: Int, firstBroken: GatewayVerifyJournalOutputFirstBroken? = nil, hash: String, ok: Bool) {
        self.events = events
        self.firstBroken = firstBroken
        self.hash = hash
        self.ok = ok
    }
}
public struct GatewayVerifyJournalOutputFirstBroken: Codable, Sendable {
    /// absent if the event is missing
    public let eventID: String?
    public let reason: String
    public let seq: Int
    public enum CodingKeys: String, CodingKey {
        case eventID = "event_id"
        case reason = "reason"
        case seq = "seq"
    }
    public init(eventID: String? = nil, reason: String, seq: Int) {
        self.eventID = eventID
        self.reason = reason
        self.seq = seq
    }
}
public struct GatewayWatchRunInput: Codable, Sendable {
    /// only events with a higher seq
    public let afterSeq: Int?
    public let runID: String
    public enum CodingKeys: String, CodingKey {
        case afterSeq = "after_seq"
        case runID = "run_id"
    }
    public init(afterSeq: Int? = nil, runID: String) {
        self.afterSeq = afterSeq
        self.runID = runID
    }
}
public struct GatewayWatchRunOutput: Codable, Sendable {
    public let agentID: String
    public let createdAtUnixMS: Int
    public let error: GatewayWatchRunOutputError?
    public let finishedAtUnixMS: Int?
    public let next: JSON?
    public let outputs: [String]?
    public let runID: String
    public let sessionID: String
    /// when its turn came
    public let startedAtUnixMS: Int?
    public let state: String
    /// who started it
    public let subject: String
    public let toolCalls: Int
    public let turns: Int
    public let usage: GatewayWatchRunOutputUsage
    public enum CodingKeys: String, CodingKey {
        case agentID = "agent_id"
        case createdAtUnixMS = "created_at_unix_ms"
        case error = "error"
        case finishedAtUnixMS = "finished_at_unix_ms"
        case next = "next"
        case outputs = "outputs"
        case runID = "run_id"
        case sessionID = "session_id"
        case startedAtUnixMS = "started_at_unix_ms"
        case state = "state"
        case subject = "subject"
        case toolCalls = "tool_calls"
        case turns = "turns"
        case usage = "usage"
    }
    public init(agentID: String, createdAtUnixMS: Int, error: GatewayWatchRunOutputError? = nil, finishedAtUnixMS: Int? = nil, next: JSON? = nil, outputs: [String]? = nil, runID: String, sessionID: String, startedAtUnixMS: Int? = nil, state: String, subject: String, toolCalls: Int, turns: Int, usage: GatewayWatchRunOutputUsage) {
        self.agentID = agentID
        self.createdAtUnixMS = createdAtUnixMS
        self.error = error
        self.finishedAtUnixMS = finishedAtUnixMS
        self.next = next
        self.outputs = outputs
        self.runID = runID
        self.sessionID = sessionID
        self.startedAtUnixMS = startedAtUnixMS
        self.state = state
        self.subject = subject
        self.toolCalls = toolCalls
        self.turns = turns
        self.usage = usage
    }
}
public struct GatewayWatchRunOutputError: Codable, Sendable {
    /// the HTTP status, such as 404
    public let code: Int
    public let message: String
    /// the gRPC code, such as NotFound
    public let name: String
    public enum CodingKeys: String, CodingKey {
        case code = "code"
        case message = "message"
        case name = "name"
    }
    public init(code: Int, message: String, name: String) {
        self.code = code
        self.message = message
        self.name = name
    }
}
public struct GatewayWatchRunOutputUsage: Codable, Sendable {
    public let completionTokens: Int
    /// the provider did not report all of it, as after an abort, so it is a high guess
    public let estimated: Bool?
    public let promptTokens: Int
    public let totalTokens: Int
    public let usd: Double?
    public enum CodingKeys: String, CodingKey {
        case completionTokens = "completion_tokens"
        case estimated = "estimated"
        case promptTokens = "prompt_tokens"
        case totalTokens = "total_tokens"
        case usd = "usd"
    }
    public init(completionTokens: Int, estimated: Bool? = nil, promptTokens: Int, totalTokens: Int, usd: Double? = nil) {
        self.completionTokens = completionTokens
        self.estimated = estimated
        self.promptTokens = promptTokens
        self.totalTokens = totalTokens
        self.usd = usd
    }
}
public struct HooksOutputInput: Codable, Sendable {
    public let action: HooksOutputInputAction
    public let block: String?
    /// of the message or the block
    public let id: String?
    /// text or a Message; for merge and set, the data
    public let message: JSON?
    public let path: String?
    public enum CodingKeys: String, CodingKey {
        case action = "action"
        case block = "block"
        case id = "id"
        case message = "message"
        case path = "path"
    }
    public init(action: HooksOutputInputAction, block: String? = nil, id: String? = nil, message: JSON? = nil, path: String? = nil) {
        self.action = action
        self.block = block
        self.id = id
        self.message = message
        self.path = path
    }
}
public enum HooksOutputInputAction: String, Codable, Sendable {
    case append = "append"
    case blockID = "block_id"
    case end = "end"
    case endBlock = "end_block"
    case hooksOutputInputActionOpen = "open"
    case hooksOutputInputActionSet = "set"
    case merge = "merge"
    case messageID = "message_id"
    case replace = "replace"
    case send = "send"
}
public struct HTTPDeleteOutput: Codable, Sendable {
    /// the same as status
    public let code: Int
    /// the body: parsed if it is application/json, otherwise base64, and null if empty
    public let data: JSON
    /// lists of values by name
    public let headers: [String: [String]?]
    /// why the request failed, or the message in a JSON body
    public let message: String
    /// the HTTP status, or 0 if the request failed
    public let status: Int
    public enum CodingKeys: String, CodingKey {
        case code = "code"
        case data = "data"
        case headers = "headers"
        case message = "message"
        case status = "status"
    }
    public init(code: Int, data: JSON, headers: [String: [String]?], message: String, status: Int) {
        self.code = code
        self.data = data
        self.headers = headers
        self.message = message
        self.status = status
    }
}
public struct HTTPFetchInput: Codable, Sendable {
    /// text to send
    public let body: String?
    /// bytes to send instead of body
    public let bodyBase64: String?
    /// values by name
    public let headers: [String: String]?
    /// GET by default
    public let method: String?
    /// what to do with a redirect: follow it (the default), return it, or fail
    public let redirect: HTTPFetchInputRedirect?
    /// an http or https URL
    public let url: String
    public enum CodingKeys: String, CodingKey {
        case body = "body"
        case bodyBase64 = "body_base64"
        case headers = "headers"
        case method = "method"
        case redirect = "redirect"
        case url = "url"
    }
    public init(body: String? = nil, bodyBase64: String? = nil, headers: [String: String]? = nil, method: String? = nil, redirect: HTTPFetchInputRedirect? = nil, url: String) {
        self.body = body
        self.bodyBase64 = bodyBase64
        self.headers = headers
        self.method = method
        self.redirect = redirect
        self.url = url
    }
}
/// what to do with a redirect: follow it (the default), return it, or fail
public enum HTTPFetchInputRedirect: String, Codable, Sendable {
    case error = "error"
    case follow = "follow"
    case manual = "manual"
}
public struct HTTPFetchOutput: Codable, Sendable {
    /// the body, if it is UTF-8 text
    public let body: String?
    /// the body otherwise
    public let bodyBase64: String?
    /// values by lower-case name, repeated ones joined with commas
    public let headers: [String: String]
    /// whether a redirect was followed
    public let redirected: Bool
    /// the Set-Cookie headers, which cannot be joined
    public let setCookie: [String]?
    /// the HTTP status; 404 or 500 is a result, not an error
    public let status: Int
    /// the words after the status
    public let statusText: String
    /// the URL that answered
    public let url: String
    public enum CodingKeys: String, CodingKey {
        case body = "body"
        case bodyBase64 = "body_base64"
        case headers = "headers"
        case redirected = "redirected"
        case setCookie = "set_cookie"
        case status = "status"
        case statusText = "status_text"
        case url = "url"
    }
    public init(body: String? = nil, bodyBase64: String? = nil, headers: [String: String], redirected: Bool, setCookie: [String]? = nil, status: Int, statusText: String, url: String) {
        self.body = body
        self.bodyBase64 = bodyBase64
        self.headers = headers
        self.redirected = redirected
        self.setCookie = setCookie
        self.status = status
        self.statusText = statusText
        self.url = url
    }
}
public struct HTTPGetOutput: Codable, Sendable {
    /// the same as status
    public let code: Int
    /// the body: parsed if it is application/json, otherwise base64, and null if empty
    public let data: JSON
    /// lists of values by name
    public let headers: [String: [String]?]
    /// why the request failed, or the message in a JSON body
    public let message: String
    /// the HTTP status, or 0 if the request failed
    public let status: Int
    public enum CodingKeys: String, CodingKey {
        case code = "code"
        case data = "data"
        case headers = "headers"
        case message = "message"
        case status = "status"
    }
    public init(code: Int, data: JSON, headers: [String: [String]?], message: String, status: Int) {
        self.code = code
        self.data = data
        self.headers = headers
        self.message = message
        self.status = status
    }
}
public struct HTTPPatchOutput: Codable, Sendable {
    /// the same as status
    public let code: Int
    /// the body: parsed if it is application/json, otherwise base64, and null if empty
    public let data: JSON
    /// lists of values by name
    public let headers: [String: [String]?]
    /// why the request failed, or the message in a JSON body
    public let message: String
    /// the HTTP status, or 0 if the request failed
    public let status: Int
    public enum CodingKeys: String, CodingKey {
        case code = "code"
        case data = "data"
        case headers = "headers"
        case message = "message"
        case status = "status"
    }
    public init(code: Int, data: JSON, headers: [String: [String]?], message: String, status: Int) {
        self.code = code
        self.data = data
        self.headers = headers
        self.message = message
        self.status = status
    }
}
public struct HTTPPostOutput: Codable, Sendable {
    /// the same as status
    public let code: Int
    /// the body: parsed if it is application/json, otherwise base64, and null if empty
    public let data: JSON
    /// lists of values by name
    public let headers: [String: [String]?]
    /// why the request failed, or the message in a JSON body
    public let message: String
    /// the HTTP status, or 0 if the request failed
    public let status: Int
    public enum CodingKeys: String, CodingKey {
        case code = "code"
        case data = "data"
        case headers = "headers"
        case message = "message"
        case status = "status"
    }
    public init(code: Int, data: JSON, headers: [String: [String]?], message: String, status: Int) {
        self.code = code
        self.data = data
        self.headers = headers
        self.message = message
        self.status = status
    }
}
public struct HTTPPutOutput: Codable, Sendable {
    /// the same as status
    public let code: Int
    /// the body: parsed if it is application/json, otherwise base64, and null if empty
    public let data: JSON
    /// lists of values by name
    public let headers: [String: [String]?]
    /// why the request failed, or the message in a JSON body
    public let message: String
    /// the HTTP status, or 0 if the request failed
    public let status: Int
    public enum CodingKeys: String, CodingKey {
        case code = "code"
        case data = "data"
        case headers = "headers"
        case message = "message"
        case status = "status"
    }
    public init(code: Int, data: JSON, headers: [String: [String]?], message: String, status: Int) {
        self.code = code
        self.data = data
        self.headers = headers
        self.message = message
        self.status = status
    }
}
public struct HTTPSendOutput: Codable, Sendable {
    /// the same as status
    public let code: Int
    /// the body: parsed if it is application/json, otherwise base64, and null if empty
    public let data: JSON
    /// lists of values by name
    public let headers: [String: [String]?]
    /// why the request failed, or the message in a JSON body
    public let message: String
    /// the HTTP status, or 0 if the request failed
    public let status: Int
    public enum CodingKeys: String, CodingKey {
        case code = "code"
        case data = "data"
        case headers = "headers"
        case message = "message"
        case status = "status"
    }
    public init(code: Int, data: JSON, headers: [String: [String]?], message: String, status: Int) {
        self.code = code
        self.data = data
        self.headers = headers
        self.message = message
        self.status = status
    }
}
public struct HTTPStreamOutput: Codable, Sendable {
    /// the same as status
    public let code: Int
    /// the body: parsed if it is application/json, otherwise base64, and null if empty
    public let data: JSON
    /// lists of values by name
    public let headers: [String: [String]?]
    /// why the request failed, or the message in a JSON body
    public let message: String
    /// the HTTP status, or 0 if the request failed
    public let status: Int
    public enum CodingKeys: String, CodingKey {
        case code = "code"
        case data = "data"
        case headers = "headers"
        case message = "message"
        case status = "status"
    }
    public init(code: Int, data: JSON, headers: [String: [String]?], message: String, status: Int) {
        self.code = code
        self.data = data
        self.headers = headers
        self.message = message
        self.status = status
    }
}
public struct JobsCancelInput: Codable, Sendable {
    /// as jobs.Start returned it
    public let jobID: String
    public enum CodingKeys: String, CodingKey {
        case jobID = "job_id"
    }
    public init(jobID: String) {
        self.jobID = jobID
    }
}
public struct JobsCancelOutput: Codable, Sendable {
    public let error: JobsCancelOutputError?
    public let finishedUnixMS: Int?
    public let jobID: String
    public let process: String
    /// what the process returned; not in lists
    public let result: JSON?
    public let startedUnixMS: Int
    public let state: String
    /// who started it
    public let subject: String
    public enum CodingKeys: String, CodingKey {
        case error = "error"
        case finishedUnixMS = "finished_unix_ms"
        case jobID = "job_id"
        case process = "process"
        case result = "result"
        case startedUnixMS = "started_unix_ms"
        case state = "state"
        case subject = "subject"
    }
    public init(error: JobsCancelOutputError? = nil, finishedUnixMS: Int? = nil, jobID: String, process: String, result: JSON? = nil, startedUnixMS: Int, state: String, subject: String) {
        self.error = error
        self.finishedUnixMS = finishedUnixMS
        self.jobID = jobID
        self.process = process
        self.result = result
        self.startedUnixMS = startedUnixMS
        self.state = state
        self.subject = subject
    }
}
public struct JobsCancelOutputError: Codable, Sendable {
    /// the HTTP status, such as 404
    public let code: Int
    public let message: String
    /// the gRPC code, such as NotFound
    public let name: String
    public enum CodingKeys: String, CodingKey {
        case code = "code"
        case message = "message"
        case name = "name"
    }
    public init(code: Int, message: String, name: String) {
        self.code = code
        self.message = message
        self.name = name
    }
}
public struct JobsGetInput: Codable, Sendable {
    /// as jobs.Start returned it
    public let jobID: String
    public enum CodingKeys: String, CodingKey {
        case jobID = "job_id"
    }
    public init(jobID: String) {
        self.jobID = jobID
    }
}
public struct JobsGetOutput: Codable, Sendable {
    public let error: JobsGetOutputError?
    public let finishedUnixMS: Int?
    public let jobID: String
    public let process: String
    /// what the process returned; not in lists
    public let result: JSON?
    public let startedUnixMS: Int
    public let state: String
    /// who started it
    public let subject: String
    public enum CodingKeys: String, CodingKey {
        case error = "error"
        case finishedUnixMS = "finished_unix_ms"
        case jobID = "job_id"
        case process = "process"
        case result = "result"
        case startedUnixMS = "started_unix_ms"
        case state = "state"
        case subject = "subject"
    }
    public init(error: JobsGetOutputError? = nil, finishedUnixMS: Int? = nil, jobID: String, process: String, result: JSON? = nil, startedUnixMS: Int, state: String, subject: String) {
        self.error = error
        self.finishedUnixMS = finishedUnixMS
        self.jobID = jobID
        self.process = process
        self.result = result
        self.startedUnixMS = startedUnixMS
        self.state = state
        self.subject = subject
    }
}
public struct JobsGetOutputError: Codable, Sendable {
    /// the HTTP status, such as 404
    public let code: Int
    public let message: String
    /// the gRPC code, such as NotFound
    public let name: String
    public enum CodingKeys: String, CodingKey {
        case code = "code"
        case message = "message"
        case name = "name"
    }
    public init(code: Int, message: String, name: String) {
        self.code = code
        self.message = message
        self.name = name
    }
}
public struct JobsListInput: Codable, Sendable {
    /// next_after of the previous page
    public let after: String?
    /// most items to return: 100 by default, 1000 at most
    public let limit: Int?
    /// only jobs in this state
    public let state: JobsListInputState?
    public enum CodingKeys: String, CodingKey {
        case after = "after"
        case limit = "limit"
        case state = "state"
    }
    public init(after: String? = nil, limit: Int? = nil, state: JobsListInputState? = nil) {
        self.after = after
        self.limit = limit
        self.state = state
    }
}
/// only jobs in this state
public enum JobsListInputState: String, Codable, Sendable {
    case cancelled = "cancelled"
    case failed = "failed"
    case interrupted = "interrupted"
    case running = "running"
    case succeeded = "succeeded"
}
public struct JobsListOutput: Codable, Sendable {
    /// newest first
    public let jobs: [JobsListOutputJobsItem]?
    /// pass as after to get the next page; absent on the last one
    public let nextAfter: String?
    public enum CodingKeys: String, CodingKey {
        case jobs = "jobs"
        case nextAfter = "next_after"
    }
    public init(jobs: [JobsListOutputJobsItem]? = nil, nextAfter: String? = nil) {
        self.jobs = jobs
        self.nextAfter = nextAfter
    }
}
public struct JobsListOutputJobsItem: Codable, Sendable {
    public let error: JobsListOutputJobsItemError?
    public let finishedUnixMS: Int?
    public let jobID: String
    public let process: String
    /// what the process returned; not in lists
    public let result: JSON?
    public let startedUnixMS: Int
    public let state: String
    /// who started it
    public let subject: String
    public enum CodingKeys: String, CodingKey {
        case error = "error"
        case finishedUnixMS = "finished_unix_ms"
        case jobID = "job_id"
        case process = "process"
        case result = "result"
        case startedUnixMS = "started_unix_ms"
        case state = "state"
        case subject = "subject"
    }
    public init(error: JobsListOutputJobsItemError? = nil, finishedUnixMS: Int? = nil, jobID: String, process: String, result: JSON? = nil, startedUnixMS: Int, state: String, subject: String) {
        self.error = error
        self.finishedUnixMS = finishedUnixMS
        self.jobID = jobID
        self.process = process
        self.result = result
        self.startedUnixMS = startedUnixMS
        self.state = state
        self.subject = subject
    }
}
public struct JobsListOutputJobsItemError: Codable, Sendable {
    /// the HTTP status, such as 404
    public let code: Int
    public let message: String
    /// the gRPC code, such as NotFound
    public let name: String
    public enum CodingKeys: String, CodingKey {
        case code = "code"
        case message = "message"
        case name = "name"
    }
    public init(code: Int, message: String, name: String) {
        self.code = code
        self.message = message
        self.name = name
    }
}
public struct JobsStartInput: Codable, Sendable {
    /// its arguments: a list, or one object
    public let args: JSON?
    /// name of the process to run
    public let process: String
    /// false runs a streaming process for its whole result, with no chunks
    public let stream: Bool?
    /// shortens the deadline, which is the process's own or else an hour
    public let timeoutSeconds: Double?
    public enum CodingKeys: String, CodingKey {
        case args = "args"
        case process = "process"
        case stream = "stream"
        case timeoutSeconds = "timeout_seconds"
    }
    public init(args: JSON? = nil, process: String, stream: Bool? = nil, timeoutSeconds: Double? = nil) {
        self.args = args
        self.process = process
        self.stream = stream
        self.timeoutSeconds = timeoutSeconds
    }
}
public struct JobsStartOutput: Codable, Sendable {
    public let error: JobsStartOutputError?
    public let finishedUnixMS: Int?
    public let jobID: String
    public let process: String
    /// what the process returned; not in lists
    public let result: JSON?
    public let startedUnixMS: Int
    public let state: String
    /// who started it
    public let subject: String
    public enum CodingKeys: String, CodingKey {
        case error = "error"
        case finishedUnixMS = "finished_unix_ms"
        case jobID = "job_id"
        case process = "process"
        case result = "result"
        case startedUnixMS = "started_unix_ms"
        case state = "state"
        case subject = "subject"
    }
    public init(error: JobsStartOutputError? = nil, finishedUnixMS: Int? = nil, jobID: String, process: String, result: JSON? = nil, startedUnixMS: Int, state: String, subject: String) {
        self.error = error
        self.finishedUnixMS = finishedUnixMS
        self.jobID = jobID
        self.process = process
        self.result = result
        self.startedUnixMS = startedUnixMS
        self.state = state
        self.subject = subject
    }
}
public struct JobsStartOutputError: Codable, Sendable {
    /// the HTTP status, such as 404
    public let code: Int
    public let message: String
    /// the gRPC code, such as NotFound
    public let name: String
    public enum CodingKeys: String, CodingKey {
        case code = "code"
        case message = "message"
        case name = "name"
    }
    public init(code: Int, message: String, name: String) {
        self.code = code
        self.message = message
        self.name = name
    }
}
public struct JobsWatchInput: Codable, Sendable {
    /// only chunks with a higher seq
    public let afterSeq: Int?
    /// as jobs.Start returned it
    public let jobID: String
    public enum CodingKeys: String, CodingKey {
        case afterSeq = "after_seq"
        case jobID = "job_id"
    }
    public init(afterSeq: Int? = nil, jobID: String) {
        self.afterSeq = afterSeq
        self.jobID = jobID
    }
}
public struct JobsWatchOutput: Codable, Sendable {
    public let error: JobsWatchOutputError?
    public let finishedUnixMS: Int?
    public let jobID: String
    public let process: String
    /// what the process returned; not in lists
    public let result: JSON?
    public let startedUnixMS: Int
    public let state: String
    /// who started it
    public let subject: String
    public enum CodingKeys: String, CodingKey {
        case error = "error"
        case finishedUnixMS = "finished_unix_ms"
        case jobID = "job_id"
        case process = "process"
        case result = "result"
        case startedUnixMS = "started_unix_ms"
        case state = "state"
        case subject = "subject"
    }
    public init(error: JobsWatchOutputError? = nil, finishedUnixMS: Int? = nil, jobID: String, process: String, result: JSON? = nil, startedUnixMS: Int, state: String, subject: String) {
        self.error = error
        self.finishedUnixMS = finishedUnixMS
        self.jobID = jobID
        self.process = process
        self.result = result
        self.startedUnixMS = startedUnixMS
        self.state = state
        self.subject = subject
    }
}
public struct JobsWatchOutputError: Codable, Sendable {
    /// the HTTP status, such as 404
    public let code: Int
    public let message: String
    /// the gRPC code, such as NotFound
    public let name: String
    public enum CodingKeys: String, CodingKey {
        case code = "code"
        case message = "message"
        case name = "name"
    }
    public init(code: Int, message: String, name: String) {
        self.code = code
        self.message = message
        self.name = name
    }
}
public struct LlmUsageInput: Codable, Sendable {
    /// next_after of the previous page
    public let after: String?
    public let connector: String?
    /// subject and connector by default; an empty list gives one total
    public let groupBy: [LlmUsageInputGroupByItem]?
    /// most items to return: 100 by default, 1000 at most
    public let limit: Int?
    /// from the start of this day, in UTC
    public let sinceUnixMS: Int?
    /// only this subject and those under it
    public let subject: String?
    public let tokenID: String?
    /// to the end of this day, in UTC
    public let untilUnixMS: Int?
    public enum CodingKeys: String, CodingKey {
        case after = "after"
        case connector = "connector"
        case groupBy = "group_by"
        case limit = "limit"
        case sinceUnixMS = "since_unix_ms"
        case subject = "subject"
        case tokenID = "token_id"
        case untilUnixMS = "until_unix_ms"
    }
    public init(after: String? = nil, connector: String? = nil, groupBy: [LlmUsageInputGroupByItem]? = nil, limit: Int? = nil, sinceUnixMS: Int? = nil, subject: String? = nil, tokenID: String? = nil, untilUnixMS: Int? = nil) {
        self.after = after
        self.connector = connector
        self.groupBy = groupBy
        self.limit = limit
        self.sinceUnixMS = sinceUnixMS
        self.subject = subject
        self.tokenID = tokenID
        self.untilUnixMS = untilUnixMS
    }
}
public enum LlmUsageInputGroupByItem: String, Codable, Sendable {
    case connector = "connector"
    case day = "day"
    case model = "model"
    case subject = "subject"
    case tokenID = "token_id"
}
public struct LlmUsageOutput: Codable, Sendable {
    /// those that the caller's token is under, nearest first
    public let budgets: [LlmUsageOutputBudgetsItem]?
    /// pass as after to get the next page; absent on the last one
    public let nextAfter: String?
    public let usage: [LlmUsageOutputUsageItem]?
    public enum CodingKeys: String, CodingKey {
        case budgets = "budgets"
        case nextAfter = "next_after"
        case usage = "usage"
    }
    public init(budgets: [LlmUsageOutputBudgetsItem]? = nil, nextAfter: String? = nil, usage: [LlmUsageOutputUsageItem]? = nil) {
        self.budgets = budgets
        self.nextAfter = nextAfter
        self.usage = usage
    }
}
public struct LlmUsageOutputBudgetsItem: Codable, Sendable {
    public let limit: LlmUsageOutputBudgetsItemLimit
    public let spent: LlmUsageOutputBudgetsItemSpent
    public let tokenID: String
    public enum CodingKeys: String, CodingKey {
        case limit = "limit"
        case spent = "spent"
        case tokenID = "token_id"
    }
    public init(limit: LlmUsageOutputBudgetsItemLimit, spent: LlmUsageOutputBudgetsItemSpent, tokenID: String) {
        self.limit = limit
        self.spent = spent
        self.tokenID = tokenID
    }
}
public struct LlmUsageOutputBudgetsItemLimit: Codable, Sendable {
    /// model tokens, input and output together
    public let tokens: Int?
    /// dollars, at the connectors' prices
    public let usd: Double?
    public enum CodingKeys: String, CodingKey {
        case tokens = "tokens"
        case usd = "usd"
    }
    public init(tokens: Int? = nil, usd: Double? = nil) {
        self.tokens = tokens
        self.usd = usd
    }
}
public struct LlmUsageOutputBudgetsItemSpent: Codable, Sendable {
    /// model tokens, input and output together
    public let tokens: Int?
    /// dollars, at the connectors' prices
    public let usd: Double?
    public enum CodingKeys: String, CodingKey {
        case tokens = "tokens"
        case usd = "usd"
    }
    public init(tokens: Int? = nil, usd: Double? = nil) {
        self.tokens = tokens
        self.usd = usd
    }
}
public struct LlmUsageOutputUsageItem: Codable, Sendable {
    public let cacheReadTokens: Int
    public let cacheWriteTokens: Int
    public let connector: String?
    public let costUsd: Double
    public let day: String?
    /// requests whose usage the provider did not report in full
    public let estimated: Int
    public let failed: Int
    /// those of the cache included
    public let inputTokens: Int
    public let model: String?
    public let outputTokens: Int
    /// to providers, retries included
    public let requests: Int
    public let subject: String?
    public let tokenID: String?
    /// requests that are missing from cost_usd
    public let unpriced: Int
    public enum CodingKeys: String, CodingKey {
        case cacheReadTokens = "cache_read_tokens"
        case cacheWriteTokens = "cache_write_tokens"
        case connector = "connector"
        case costUsd = "cost_usd"
        case day = "day"
        case estimated = "estimated"
        case failed = "failed"
        case inputTokens = "input_tokens"
        case model = "model"
        case outputTokens = "output_tokens"
        case requests = "requests"
        case subject = "subject"
        case tokenID = "token_id"
        case unpriced = "unpriced"
    }
    public init(cacheReadTokens: Int, cacheWriteTokens: Int, connector: String? = nil, costUsd: Double, day: String? = nil, estimated: Int, failed: Int, inputTokens: Int, model: String? = nil, outputTokens: Int, requests: Int, subject: String? = nil, tokenID: String? = nil, unpriced: Int) {
        self.cacheReadTokens = cacheReadTokens
        self.cacheWriteTokens = cacheWriteTokens
        self.connector = connector
        self.costUsd = costUsd
        self.day = day
        self.estimated = estimated
        self.failed = failed
        self.inputTokens = inputTokens
        self.model = model
        self.outputTokens = outputTokens
        self.requests = requests
        self.subject = subject
        self.tokenID = tokenID
        self.unpriced = unpriced
    }
}
public struct MCPCallToolInput: Codable, Sendable {
    public let arguments: JSON?
    public let name: String
    /// a server's id; by default all, with names such as github__search
    public let server: String?
    public enum CodingKeys: String, CodingKey {
        case arguments = "arguments"
        case name = "name"
        case server = "server"
    }
    public init(arguments: JSON? = nil, name: String, server: String? = nil) {
        self.arguments = arguments
        self.name = name
        self.server = server
    }
}
public struct MCPGetPromptInput: Codable, Sendable {
    public let arguments: JSON?
    public let name: String
    /// a server's id; by default all, with names such as github__search
    public let server: String?
    public enum CodingKeys: String, CodingKey {
        case arguments = "arguments"
        case name = "name"
        case server = "server"
    }
    public init(arguments: JSON? = nil, name: String, server: String? = nil) {
        self.arguments = arguments
        self.name = name
        self.server = server
    }
}
public struct MCPListPromptsInput: Codable, Sendable {
    /// a server's id; by default all, with names such as github__search
    public let server: String?
    public enum CodingKeys: String, CodingKey {
        case server = "server"
    }
    public init(server: String? = nil) {
        self.server = server
    }
}
public struct MCPListResourcesInput: Codable, Sendable {
    /// a server's id; by default all, with names such as github__search
    public let server: String?
    public enum CodingKeys: String, CodingKey {
        case server = "server"
    }
    public init(server: String? = nil) {
        self.server = server
    }
}
public struct MCPListToolsInput: Codable, Sendable {
    /// a server's id; by default all, with names such as github__search
    public let server: String?
    public enum CodingKeys: String, CodingKey {
        case server = "server"
    }
    public init(server: String? = nil) {
        self.server = server
    }
}
public struct MCPReadResourceInput: Codable, Sendable {
    /// a server's id; by default all, with names such as github__search
    public let server: String?
    public let uri: String
    public enum CodingKeys: String, CodingKey {
        case server = "server"
        case uri = "uri"
    }
    public init(server: String? = nil, uri: String) {
        self.server = server
        self.uri = uri
    }
}
public struct MCPStatusInput: Codable, Sendable {
    /// one server's id; all by default
    public let server: String?
    public enum CodingKeys: String, CodingKey {
        case server = "server"
    }
    public init(server: String? = nil) {
        self.server = server
    }
}
public struct MCPStatusOutput: Codable, Sendable {
    public let servers: [MCPStatusOutputServersItem]?
    public enum CodingKeys: String, CodingKey {
        case servers = "servers"
    }
    public init(servers: [MCPStatusOutputServersItem]? = nil) {
        self.servers = servers
    }
}
public struct MCPStatusOutputServersItem: Codable, Sendable {
    public let file: String
    public let id: String
    /// kept after it has recovered
    public let lastError: String?
    public let lastErrorAtUnixMS: Int?
    /// how often it has been connected again
    public let restarts: Int
    /// the revision of MCP that is spoken with it
    public let revision: String?
    public let sinceUnixMS: Int?
    /// the name and version that it reports
    public let software: String?
    /// starting, ready, down (and being tried again), disabled, or broken (its file did not load)
    public let state: String
    /// how many the caller may call
    public let tools: Int
    public let transport: String?
    public enum CodingKeys: String, CodingKey {
        case file = "file"
        case id = "id"
        case lastError = "last_error"
        case lastErrorAtUnixMS = "last_error_at_unix_ms"
        case restarts = "restarts"
        case revision = "revision"
        case sinceUnixMS = "since_unix_ms"
        case software = "software"
        case state = "state"
        case tools = "tools"
        case transport = "transport"
    }
    public init(file: String, id: String, lastError: String? = nil, lastErrorAtUnixMS: Int? = nil, restarts: Int, revision: String? = nil, sinceUnixMS: Int? = nil, software: String? = nil, state: String, tools: Int, transport: String? = nil) {
        self.file = file
        self.id = id
        self.lastError = lastError
        self.lastErrorAtUnixMS = lastErrorAtUnixMS
        self.restarts = restarts
        self.revision = revision
        self.sinceUnixMS = sinceUnixMS
        self.software = software
        self.state = state
        self.tools = tools
        self.transport = transport
    }
}
public struct SandboxCreateInput: Codable, Sendable {
    /// the most that it may have of the models
    public let budget: SandboxCreateInputBudget?
    /// hosts that it may reach through the proxy, such as pypi.org or *.github.com:443
    public let egress: [String]?
    /// more variables for every command
    public let env: [String: String]?
    /// longest time without a call, such as 30m; heartbeats do not count
    public let idleTimeout: String?
    /// oneshot by default
    public let lifecycle: SandboxCreateInputLifecycle?
    public let limits: SandboxCreateInputLimits?
    /// greatest age, such as 8h
    public let maxLifetime: String?
    /// folders or files of the gateway's machine to show inside; admin only
    public let mounts: [SandboxCreateInputMountsItem]?
    /// within the caller's own; by default grpc:mcp and grpc:llm, if the caller has them
    public let scopes: [String]?
    /// longest wait for the first beat; 18 heartbeat intervals by default
    public let startupTimeout: String?
    public enum CodingKeys: String, CodingKey {
        case budget = "budget"
        case egress = "egress"
        case env = "env"
        case idleTimeout = "idle_timeout"
        case lifecycle = "lifecycle"
        case limits = "limits"
        case maxLifetime = "max_lifetime"
        case mounts = "mounts"
        case scopes = "scopes"
        case startupTimeout = "startup_timeout"
    }
    public init(budget: SandboxCreateInputBudget? = nil, egress: [String]? = nil, env: [String: String]? = nil, idleTimeout: String? = nil, lifecycle: SandboxCreateInputLifecycle? = nil, limits: SandboxCreateInputLimits? = nil, maxLifetime: String? = nil, mounts: [SandboxCreateInputMountsItem]? = nil, scopes: [String]? = nil, startupTimeout: String? = nil) {
        self.budget = budget
        self.egress = egress
        self.env = env
        self.idleTimeout = idleTimeout
        self.lifecycle = lifecycle
        self.limits = limits
        self.maxLifetime = maxLifetime
        self.mounts = mounts
        self.scopes = scopes
        self.startupTimeout = startupTimeout
    }
}
public struct SandboxCreateInputBudget: Codable, Sendable {
    /// model tokens, input and output together
    public let tokens: Int?
    /// dollars, at the connectors' prices
    public let usd: Double?
    public enum CodingKeys: String, CodingKey {
        case tokens = "tokens"
        case usd = "usd"
    }
    public init(tokens: Int? = nil, usd: Double? = nil) {
        self.tokens = tokens
        self.usd = usd
    }
}
/// oneshot by default
public enum SandboxCreateInputLifecycle: String, Codable, Sendable {
    case longrunning = "longrunning"
    case oneshot = "oneshot"
    case persistent = "persistent"
    case session = "session"
}
public struct SandboxCreateInputLimits: Codable, Sendable {
    /// greatest size of one file; only for sandbox.Create
    public let fileBytes: Int?
    /// most memory, for all its processes together
    public let memoryBytes: Int?
    /// most processes at once
    public let processes: Int?
    public enum CodingKeys: String, CodingKey {
        case fileBytes = "file_bytes"
        case memoryBytes = "memory_bytes"
        case processes = "processes"
    }
    public init(fileBytes: Int? = nil, memoryBytes: Int? = nil, processes: Int? = nil) {
        self.fileBytes = fileBytes
        self.memoryBytes = memoryBytes
        self.processes = processes
    }
}
public struct SandboxCreateInputMountsItem: Codable, Sendable {
    /// absolute path on the gateway's machine; it has the same path inside
    public let path: String
    public let readOnly: Bool?
    public enum CodingKeys: String, CodingKey {
        case path = "path"
        case readOnly = "read_only"
    }
    public init(path: String, readOnly: Bool? = nil) {
        self.path = path
        self.readOnly = readOnly
    }
}
public struct SandboxCreateOutput: Codable, Sendable {
    /// what holds it to its limits: cgroup or watchdog
    public let enforcedBy: String
    /// longest time without a call, such as 30m; heartbeats do not count
    public let idleTimeout: String?
    /// oneshot by default
    public let lifecycle: String?
    public let limits: SandboxCreateOutputLimits?
    /// greatest age, such as 8h
    public let maxLifetime: String?
    public let sandboxID: String
    public let scopes: [String]?
    /// longest wait for the first beat; 18 heartbeat intervals by default
    public let startupTimeout: String?
    public enum CodingKeys: String, CodingKey {
        case enforcedBy = "enforced_by"
        case idleTimeout = "idle_timeout"
        case lifecycle = "lifecycle"
        case limits = "limits"
        case maxLifetime = "max_lifetime"
        case sandboxID = "sandbox_id"
        case scopes = "scopes"
        case startupTimeout = "startup_timeout"
    }
    public init(enforcedBy: String, idleTimeout: String? = nil, lifecycle: String? = nil, limits: SandboxCreateOutputLimits? = nil, maxLifetime: String? = nil, sandboxID: String, scopes: [String]? = nil, startupTimeout: String? = nil) {
        self.enforcedBy = enforcedBy
        self.idleTimeout = idleTimeout
        self.lifecycle = lifecycle
        self.limits = limits
        self.maxLifetime = maxLifetime
        self.sandboxID = sandboxID
        self.scopes = scopes
        self.startupTimeout = startupTimeout
    }
}
public struct SandboxCreateOutputLimits: Codable, Sendable {
    /// greatest size of one file; only for sandbox.Create
    public let fileBytes: Int?
    /// most memory, for all its processes together
    public let memoryBytes: Int?
    /// most processes at once
    public let processes: Int?
    public enum CodingKeys: String, CodingKey {
        case fileBytes = "file_bytes"
        case memoryBytes = "memory_bytes"
        case processes = "processes"
    }
    public init(fileBytes: Int? = nil, memoryBytes: Int? = nil, processes: Int? = nil) {
        self.fileBytes = fileBytes
        self.memoryBytes = memoryBytes
        self.processes = processes
    }
}
public struct SandboxExecInput: Codable, Sendable {
    /// its arguments, passed exactly as given
    public let args: [String]?
    /// program to run: a name on PATH, or a path. No shell reads it
    public let command: String
    /// working directory, absolute or relative to the workspace
    public let cwd: String?
    /// variables to add to its environment
    public let env: [String: String]?
    /// keep standard input open for sandbox.SendInput; the first chunk is {exec_id}
    public let interactive: Bool?
    /// remove the sandbox when this call ends, however it ends
    public let remove: Bool?
    public let sandboxID: String
    /// text for its standard input
    public let stdin: String?
    /// 30 by default, or none if interactive
    public let timeoutSeconds: Double?
    /// run it on a terminal of this size; implies interactive
    public let tty: SandboxExecInputTTY?
    public enum CodingKeys: String, CodingKey {
        case args = "args"
        case command = "command"
        case cwd = "cwd"
        case env = "env"
        case interactive = "interactive"
        case remove = "remove"
        case sandboxID = "sandbox_id"
        case stdin = "stdin"
        case timeoutSeconds = "timeout_seconds"
        case tty = "tty"
    }
    public init(args: [String]? = nil, command: String, cwd: String? = nil, env: [String: String]? = nil, interactive: Bool? = nil, remove: Bool? = nil, sandboxID: String, stdin: String? = nil, timeoutSeconds: Double? = nil, tty: SandboxExecInputTTY? = nil) {
        self.args = args
        self.command = command
        self.cwd = cwd
        self.env = env
        self.interactive = interactive
        self.remove = remove
        self.sandboxID = sandboxID
        self.stdin = stdin
        self.timeoutSeconds = timeoutSeconds
        self.tty = tty
    }
}
public struct SandboxExecInputTTY: Codable, Sendable {
    public let cols: Int
    public let rows: Int
    public enum CodingKeys: String, CodingKey {
        case cols = "cols"
        case rows = "rows"
    }
    public init(cols: Int, rows: Int) {
        self.cols = cols
        self.rows = rows
    }
}
public struct SandboxExecOutput: Codable, Sendable {
    /// 128+N if signal N ended the program
    public let exitCode: Int
    /// standard error as text; empty when it was streamed
    public let stderr: String
    /// the exact bytes, present only if they are not UTF-8
    public let stderrBase64: String?
    /// standard output as text; empty when it was streamed
    public let stdout: String
    /// the exact bytes, present only if they are not UTF-8
    public let stdoutBase64: String?
    /// whether output was cut to fit the message limit
    public let truncated: Bool
    public enum CodingKeys: String, CodingKey {
        case exitCode = "exit_code"
        case stderr = "stderr"
        case stderrBase64 = "stderr_base64"
        case stdout = "stdout"
        case stdoutBase64 = "stdout_base64"
        case truncated = "truncated"
    }
    public init(exitCode: Int, stderr: String, stderrBase64: String? = nil, stdout: String, stdoutBase64: String? = nil, truncated: Bool) {
        self.exitCode = exitCode
        self.stderr = stderr
        self.stderrBase64 = stderrBase64
        self.stdout = stdout
        self.stdoutBase64 = stdoutBase64
        self.truncated = truncated
    }
}
public struct SandboxGetInput: Codable, Sendable {
    public let sandboxID: String
    /// whose sandbox, if several subjects beat under this id
    public let subject: String?
    public enum CodingKeys: String, CodingKey {
        case sandboxID = "sandbox_id"
        case subject = "subject"
    }
    public init(sandboxID: String, subject: String? = nil) {
        self.sandboxID = sandboxID
        self.subject = subject
    }
}
public struct SandboxGetOutput: Codable, Sendable {
    /// known only from its beats, with no token of its own
    public let adopted: Bool
    public let cpuPercent: Double
    public let createdUnixMS: Int
    public let endedUnixMS: Int?
    /// the last 30 beats, oldest first; only from sandbox.Get
    public let history: [SandboxGetOutputHistoryItem]?
    /// longest time without a call, such as 30m; heartbeats do not count
    public let idleTimeout: String?
    public let lastBeatUnixMS: Int?
    /// oneshot by default
    public let lifecycle: String?
    public let limits: SandboxGetOutputLimits?
    /// made by sandbox.Create, and run by the gateway
    public let local: Bool
    /// greatest age, such as 8h
    public let maxLifetime: String?
    public let memBytes: Int
    /// why it is not running
    public let reason: String?
    public let runningProcs: Int
    public let sandboxID: String
    /// longest wait for the first beat; 18 heartbeat intervals by default
    public let startupTimeout: String?
    public let state: String
    /// who it belongs to
    public let subject: String
    public let tokenID: String?
    public enum CodingKeys: String, CodingKey {
        case adopted = "adopted"
        case cpuPercent = "cpu_percent"
        case createdUnixMS = "created_unix_ms"
        case endedUnixMS = "ended_unix_ms"
        case history = "history"
        case idleTimeout = "idle_timeout"
        case lastBeatUnixMS = "last_beat_unix_ms"
        case lifecycle = "lifecycle"
        case limits = "limits"
        case local = "local"
        case maxLifetime = "max_lifetime"
        case memBytes = "mem_bytes"
        case reason = "reason"
        case runningProcs = "running_procs"
        case sandboxID = "sandbox_id"
        case startupTimeout = "startup_timeout"
        case state = "state"
        case subject = "subject"
        case tokenID = "token_id"
    }
    public init(adopted: Bool, cpuPercent: Double, createdUnixMS: Int, endedUnixMS: Int? = nil, history: [SandboxGetOutputHistoryItem]? = nil, idleTimeout: String? = nil, lastBeatUnixMS: Int? = nil, lifecycle: String? = nil, limits: SandboxGetOutputLimits? = nil, local: Bool, maxLifetime: String? = nil, memBytes: Int, reason: String? = nil, runningProcs: Int, sandboxID: String, startupTimeout: String? = nil, state: String, subject: String, tokenID: String? = nil) {
        self.adopted = adopted
        self.cpuPercent = cpuPercent
        self.createdUnixMS = createdUnixMS
        self.endedUnixMS = endedUnixMS
        self.history = history
        self.idleTimeout = idleTimeout
        self.lastBeatUnixMS = lastBeatUnixMS
        self.lifecycle = lifecycle
        self.limits = limits
        self.local = local
        self.maxLifetime = maxLifetime
        self.memBytes = memBytes
        self.reason = reason
        self.runningProcs = runningProcs
        self.sandboxID = sandboxID
        self.startupTimeout = startupTimeout
        self.state = state
        self.subject = subject
        self.tokenID = tokenID
    }
}
public struct SandboxGetOutputHistoryItem: Codable, Sendable {
    public let atUnixMS: Int
    public let cpuPercent: Double
    public let memBytes: Int
    public let runningProcs: Int
    public enum CodingKeys: String, CodingKey {
        case atUnixMS = "at_unix_ms"
        case cpuPercent = "cpu_percent"
        case memBytes = "mem_bytes"
        case runningProcs = "running_procs"
    }
    public init(atUnixMS: Int, cpuPercent: Double, memBytes: Int, runningProcs: Int) {
        self.atUnixMS = atUnixMS
        self.cpuPercent = cpuPercent
        self.memBytes = memBytes
        self.runningProcs = runningProcs
    }
}
public struct SandboxGetOutputLimits: Codable, Sendable {
    /// greatest size of one file; only for sandbox.Create
    public let fileBytes: Int?
    /// most memory, for all its processes together
    public let memoryBytes: Int?
    /// most processes at once
    public let processes: Int?
    public enum CodingKeys: String, CodingKey {
        case fileBytes = "file_bytes"
        case memoryBytes = "memory_bytes"
        case processes = "processes"
    }
    public init(fileBytes: Int? = nil, memoryBytes: Int? = nil, processes: Int? = nil) {
        self.fileBytes = fileBytes
        self.memoryBytes = memoryBytes
        self.processes = processes
    }
}
public struct SandboxHeartbeatInput: Codable, Sendable {
    public let cpuPercent: Double?
    public let memBytes: Int?
    public let runningProcs: Int?
    /// a sandbox's own token may leave it out
    public let sandboxID: String?
    public enum CodingKeys: String, CodingKey {
        case cpuPercent = "cpu_percent"
        case memBytes = "mem_bytes"
        case runningProcs = "running_procs"
        case sandboxID = "sandbox_id"
    }
    public init(cpuPercent: Double? = nil, memBytes: Int? = nil, runningProcs: Int? = nil, sandboxID: String? = nil) {
        self.cpuPercent = cpuPercent
        self.memBytes = memBytes
        self.runningProcs = runningProcs
        self.sandboxID = sandboxID
    }
}
public struct SandboxHeartbeatOutput: Codable, Sendable {
    public let action: String
    public enum CodingKeys: String, CodingKey {
        case action = "action"
    }
    public init(action: String) {
        self.action = action
    }
}
public struct SandboxListFilesInput: Codable, Sendable {
    /// next_after of the previous page
    public let after: String?
    /// most items to return: 100 by default, 1000 at most
    public let limit: Int?
    /// a folder; the workspace by default
    public let path: String?
    public let sandboxID: String
    public enum CodingKeys: String, CodingKey {
        case after = "after"
        case limit = "limit"
        case path = "path"
        case sandboxID = "sandbox_id"
    }
    public init(after: String? = nil, limit: Int? = nil, path: String? = nil, sandboxID: String) {
        self.after = after
        self.limit = limit
        self.path = path
        self.sandboxID = sandboxID
    }
}
public struct SandboxListFilesOutput: Codable, Sendable {
    /// ordered by name
    public let files: [SandboxListFilesOutputFilesItem]?
    /// pass as after to get the next page; absent on the last one
    public let nextAfter: String?
    public enum CodingKeys: String, CodingKey {
        case files = "files"
        case nextAfter = "next_after"
    }
    public init(files: [SandboxListFilesOutputFilesItem]? = nil, nextAfter: String? = nil) {
        self.files = files
        self.nextAfter = nextAfter
    }
}
public struct SandboxListFilesOutputFilesItem: Codable, Sendable {
    public let modifiedUnixMS: Int
    public let name: String
    public let size: Int
    /// file, folder, link or other
    public let type: String
    public enum CodingKeys: String, CodingKey {
        case modifiedUnixMS = "modified_unix_ms"
        case name = "name"
        case size = "size"
        case type = "type"
    }
    public init(modifiedUnixMS: Int, name: String, size: Int, type: String) {
        self.modifiedUnixMS = modifiedUnixMS
        self.name = name
        self.size = size
        self.type = type
    }
}
public struct SandboxListInput: Codable, Sendable {
    /// next_after of the previous page
    public let after: String?
    /// most items to return: 100 by default, 1000 at most
    public let limit: Int?
    /// only sandboxes in this state
    public let state: SandboxListInputState?
    public enum CodingKeys: String, CodingKey {
        case after = "after"
        case limit = "limit"
        case state = "state"
    }
    public init(after: String? = nil, limit: Int? = nil, state: SandboxListInputState? = nil) {
        self.after = after
        self.limit = limit
        self.state = state
    }
}
/// only sandboxes in this state
public enum SandboxListInputState: String, Codable, Sendable {
    case lost = "lost"
    case running = "running"
    case stopped = "stopped"
    case stopping = "stopping"
}
public struct SandboxListOutput: Codable, Sendable {
    /// pass as after to get the next page; absent on the last one
    public let nextAfter: String?
    /// ordered by id
    public let sandboxes: [SandboxListOutputSandboxesItem]?
    public enum CodingKeys: String, CodingKey {
        case nextAfter = "next_after"
        case sandboxes = "sandboxes"
    }
    public init(nextAfter: String? = nil, sandboxes: [SandboxListOutputSandboxesItem]? = nil) {
        self.nextAfter = nextAfter
        self.sandboxes = sandboxes
    }
}
public struct SandboxListOutputSandboxesItem: Codable, Sendable {
    /// known only from its beats, with no token of its own
    public let adopted: Bool
    public let cpuPercent: Double
    public let createdUnixMS: Int
    public let endedUnixMS: Int?
    /// the last 30 beats, oldest first; only from sandbox.Get
    public let history: [SandboxListOutputSandboxesItemHistoryItem]?
    /// longest time without a call, such as 30m; heartbeats do not count
    public let idleTimeout: String?
    public let lastBeatUnixMS: Int?
    /// oneshot by default
    public let lifecycle: String?
    public let limits: SandboxListOutputSandboxesItemLimits?
    /// made by sandbox.Create, and run by the gateway
    public let local: Bool
    /// greatest age, such as 8h
    public let maxLifetime: String?
    public let memBytes: Int
    /// why it is not running
    public let reason: String?
    public let runningProcs: Int
    public let sandboxID: String
    /// longest wait for the first beat; 18 heartbeat intervals by default
    public let startupTimeout: String?
    public let state: String
    /// who it belongs to
    public let subject: String
    public let tokenID: String?
    public enum CodingKeys: String, CodingKey {
        case adopted = "adopted"
        case cpuPercent = "cpu_percent"
        case createdUnixMS = "created_unix_ms"
        case endedUnixMS = "ended_unix_ms"
        case history = "history"
        case idleTimeout = "idle_timeout"
        case lastBeatUnixMS = "last_beat_unix_ms"
        case lifecycle = "lifecycle"
        case limits = "limits"
        case local = "local"
        case maxLifetime = "max_lifetime"
        case memBytes = "mem_bytes"
        case reason = "reason"
        case runningProcs = "running_procs"
        case sandboxID = "sandbox_id"
        case startupTimeout = "startup_timeout"
        case state = "state"
        case subject = "subject"
        case tokenID = "token_id"
    }
    public init(adopted: Bool, cpuPercent: Double, createdUnixMS: Int, endedUnixMS: Int? = nil, history: [SandboxListOutputSandboxesItemHistoryItem]? = nil, idleTimeout: String? = nil, lastBeatUnixMS: Int? = nil, lifecycle: String? = nil, limits: SandboxListOutputSandboxesItemLimits? = nil, local: Bool, maxLifetime: String? = nil, memBytes: Int, reason: String? = nil, runningProcs: Int, sandboxID: String, startupTimeout: String? = nil, state: String, subject: String, tokenID: String? = nil) {
        self.adopted = adopted
        self.cpuPercent = cpuPercent
        self.createdUnixMS = createdUnixMS
        self.endedUnixMS = endedUnixMS
        self.history = history
        self.idleTimeout = idleTimeout
        self.lastBeatUnixMS = lastBeatUnixMS
        self.lifecycle = lifecycle
        self.limits = limits
        self.local = local
        self.maxLifetime = maxLifetime
        self.memBytes = memBytes
        self.reason = reason
        self.runningProcs = runningProcs
        self.sandboxID = sandboxID
        self.startupTimeout = startupTimeout
        self.state = state
        self.subject = subject
        self.tokenID = tokenID
    }
}
public struct SandboxListOutputSandboxesItemHistoryItem: Codable, Sendable {
    public let atUnixMS: Int
    public let cpuPercent: Double
    public let memBytes: Int
    public let runningProcs: Int
    public enum CodingKeys: String, CodingKey {
        case atUnixMS = "at_unix_ms"
        case cpuPercent = "cpu_percent"
        case memBytes = "mem_bytes"
        case runningProcs = "running_procs"
    }
    public init(atUnixMS: Int, cpuPercent: Double, memBytes: Int, runningProcs: Int) {
        self.atUnixMS = atUnixMS
        self.cpuPercent = cpuPercent
        self.memBytes = memBytes
        self.runningProcs = runningProcs
    }
}
public struct SandboxListOutputSandboxesItemLimits: Codable, Sendable {
    /// greatest size of one file; only for sandbox.Create
    public let fileBytes: Int?
    /// most memory, for all its processes together
    public let memoryBytes: Int?
    /// most processes at once
    public let processes: Int?
    public enum CodingKeys: String, CodingKey {
        case fileBytes = "file_bytes"
        case memoryBytes = "memory_bytes"
        case processes = "processes"
    }
    public init(fileBytes: Int? = nil, memoryBytes: Int? = nil, processes: Int? = nil) {
        self.fileBytes = fileBytes
        self.memoryBytes = memoryBytes
        self.processes = processes
    }
}
public struct SandboxReadFileInput: Codable, Sendable {
    /// most bytes to read
    public let length: Int?
    /// the byte to start at
    public let offset: Int?
    /// relative to the workspace, or starting with /workspace
    public let path: String
    public let sandboxID: String
    public enum CodingKeys: String, CodingKey {
        case length = "length"
        case offset = "offset"
        case path = "path"
        case sandboxID = "sandbox_id"
    }
    public init(length: Int? = nil, offset: Int? = nil, path: String, sandboxID: String) {
        self.length = length
        self.offset = offset
        self.path = path
        self.sandboxID = sandboxID
    }
}
public struct SandboxReadFileOutput: Codable, Sendable {
    /// if it is UTF-8
    public let content: String?
    /// if it is not
    public let contentBase64: String?
    /// pass as offset to read on; absent at the end
    public let nextOffset: Int?
    /// of the whole file
    public let size: Int
    public enum CodingKeys: String, CodingKey {
        case content = "content"
        case contentBase64 = "content_base64"
        case nextOffset = "next_offset"
        case size = "size"
    }
    public init(content: String? = nil, contentBase64: String? = nil, nextOffset: Int? = nil, size: Int) {
        self.content = content
        self.contentBase64 = contentBase64
        self.nextOffset = nextOffset
        self.size = size
    }
}
public struct SandboxRegisterInput: Codable, Sendable {
    /// the most that it may have of the models
    public let budget: SandboxRegisterInputBudget?
    /// refused here, as the gateway does not control a registered sandbox's network
    public let egress: [String]?
    /// more variables for the env of the answer; not stored
    public let env: [String: String]?
    /// longest time without a call, such as 30m; heartbeats do not count
    public let idleTimeout: String?
    /// oneshot by default
    public let lifecycle: SandboxCreateInputLifecycle?
    public let limits: SandboxRegisterInputLimits?
    /// greatest age, such as 8h
    public let maxLifetime: String?
    /// within the caller's own; by default grpc:mcp and grpc:llm, if the caller has them
    public let scopes: [String]?
    /// longest wait for the first beat; 18 heartbeat intervals by default
    public let startupTimeout: String?
    /// time until the token needs a refresh; 2h by default
    public let tokenTTL: String?
    public enum CodingKeys: String, CodingKey {
        case budget = "budget"
        case egress = "egress"
        case env = "env"
        case idleTimeout = "idle_timeout"
        case lifecycle = "lifecycle"
        case limits = "limits"
        case maxLifetime = "max_lifetime"
        case scopes = "scopes"
        case startupTimeout = "startup_timeout"
        case tokenTTL = "token_ttl"
    }
    public init(budget: SandboxRegisterInputBudget? = nil, egress: [String]? = nil, env: [String: String]? = nil, idleTimeout: String? = nil, lifecycle: SandboxCreateInputLifecycle? = nil, limits: SandboxRegisterInputLimits? = nil, maxLifetime: String? = nil, scopes: [String]? = nil, startupTimeout: String? = nil, tokenTTL: String? = nil) {
        self.budget = budget
        self.egress = egress
        self.env = env
        self.idleTimeout = idleTimeout
        self.lifecycle = lifecycle
        self.limits = limits
        self.maxLifetime = maxLifetime
        self.scopes = scopes
        self.startupTimeout = startupTimeout
        self.tokenTTL = tokenTTL
    }
}
public struct SandboxRegisterInputBudget: Codable, Sendable {
    /// model tokens, input and output together
    public let tokens: Int?
    /// dollars, at the connectors' prices
    public let usd: Double?
    public enum CodingKeys: String, CodingKey {
        case tokens = "tokens"
        case usd = "usd"
    }
    public init(tokens: Int? = nil, usd: Double? = nil) {
        self.tokens = tokens
        self.usd = usd
    }
}
public struct SandboxRegisterInputLimits: Codable, Sendable {
    /// greatest size of one file; only for sandbox.Create
    public let fileBytes: Int?
    /// most memory, for all its processes together
    public let memoryBytes: Int?
    /// most processes at once
    public let processes: Int?
    public enum CodingKeys: String, CodingKey {
        case fileBytes = "file_bytes"
        case memoryBytes = "memory_bytes"
        case processes = "processes"
    }
    public init(fileBytes: Int? = nil, memoryBytes: Int? = nil, processes: Int? = nil) {
        self.fileBytes = fileBytes
        self.memoryBytes = memoryBytes
        self.processes = processes
    }
}
public struct SandboxRegisterOutput: Codable, Sendable {
    /// the environment to start the sandbox with
    public let env: [String: String]
    /// longest time without a call, such as 30m; heartbeats do not count
    public let idleTimeout: String?
    /// oneshot by default
    public let lifecycle: String?
    public let limits: SandboxRegisterOutputLimits?
    /// greatest age, such as 8h
    public let maxLifetime: String?
    public let refreshToken: String
    public let sandboxID: String
    public let scopes: [String]?
    /// longest wait for the first beat; 18 heartbeat intervals by default
    public let startupTimeout: String?
    /// shown only this once
    public let token: String
    public enum CodingKeys: String, CodingKey {
        case env = "env"
        case idleTimeout = "idle_timeout"
        case lifecycle = "lifecycle"
        case limits = "limits"
        case maxLifetime = "max_lifetime"
        case refreshToken = "refresh_token"
        case sandboxID = "sandbox_id"
        case scopes = "scopes"
        case startupTimeout = "startup_timeout"
        case token = "token"
    }
    public init(env: [String: String], idleTimeout: String? = nil, lifecycle: String? = nil, limits: SandboxRegisterOutputLimits? = nil, maxLifetime: String? = nil, refreshToken: String, sandboxID: String, scopes: [String]? = nil, startupTimeout: String? = nil, token: String) {
        self.env = env
        self.idleTimeout = idleTimeout
        self.lifecycle = lifecycle
        self.limits = limits
        self.maxLifetime = maxLifetime
        self.refreshToken = refreshToken
        self.sandboxID = sandboxID
        self.scopes = scopes
        self.startupTimeout = startupTimeout
        self.token = token
    }
}
public struct SandboxRegisterOutputLimits: Codable, Sendable {
    /// greatest size of one file; only for sandbox.Create
    public let fileBytes: Int?
    /// most memory, for all its processes together
    public let memoryBytes: Int?
    /// most processes at once
    public let processes: Int?
    public enum CodingKeys: String, CodingKey {
        case fileBytes = "file_bytes"
        case memoryBytes = "memory_bytes"
        case processes = "processes"
    }
    public init(fileBytes: Int? = nil, memoryBytes: Int? = nil, processes: Int? = nil) {
        self.fileBytes = fileBytes
        self.memoryBytes = memoryBytes
        self.processes = processes
    }
}
public struct SandboxRemoveInput: Codable, Sendable {
    public let sandboxID: String
    /// whose sandbox, if several subjects beat under this id
    public let subject: String?
    public enum CodingKeys: String, CodingKey {
        case sandboxID = "sandbox_id"
        case subject = "subject"
    }
    public init(sandboxID: String, subject: String? = nil) {
        self.sandboxID = sandboxID
        self.subject = subject
    }
}
public struct SandboxRemoveOutput: Codable, Sendable {
    public let removed: Bool
    public enum CodingKeys: String, CodingKey {
        case removed = "removed"
    }
    public init(removed: Bool) {
        self.removed = removed
    }
}
public struct SandboxSendInputInput: Codable, Sendable {
    public let cols: Int?
    /// bytes for standard input; the call waits until the command has room for them
    public let dataBase64: String?
    /// close standard input, after the data
    public let eof: Bool?
    public let execID: String
    /// with cols, the terminal's new size
    public let rows: Int?
    public let sandboxID: String
    /// a signal to send, such as SIGINT
    public let signal: String?
    public enum CodingKeys: String, CodingKey {
        case cols = "cols"
        case dataBase64 = "data_base64"
        case eof = "eof"
        case execID = "exec_id"
        case rows = "rows"
        case sandboxID = "sandbox_id"
        case signal = "signal"
    }
    public init(cols: Int? = nil, dataBase64: String? = nil, eof: Bool? = nil, execID: String, rows: Int? = nil, sandboxID: String, signal: String? = nil) {
        self.cols = cols
        self.dataBase64 = dataBase64
        self.eof = eof
        self.execID = execID
        self.rows = rows
        self.sandboxID = sandboxID
        self.signal = signal
    }
}
public struct SandboxStopInput: Codable, Sendable {
    public let sandboxID: String
    /// whose sandbox, if several subjects beat under this id
    public let subject: String?
    public enum CodingKeys: String, CodingKey {
        case sandboxID = "sandbox_id"
        case subject = "subject"
    }
    public init(sandboxID: String, subject: String? = nil) {
        self.sandboxID = sandboxID
        self.subject = subject
    }
}
public struct SandboxStopOutput: Codable, Sendable {
    /// known only from its beats, with no token of its own
    public let adopted: Bool
    public let cpuPercent: Double
    public let createdUnixMS: Int
    public let endedUnixMS: Int?
    /// the last 30 beats, oldest first; only from sandbox.Get
    public let history: [SandboxStopOutputHistoryItem]?
    /// longest time without a call, such as 30m; heartbeats do not count
    public let idleTimeout: String?
    public let lastBeatUnixMS: Int?
    /// oneshot by default
    public let lifecycle: String?
    public let limits: SandboxStopOutputLimits?
    /// made by sandbox.Create, and run by the gateway
    public let local: Bool
    /// greatest age, such as 8h
    public let maxLifetime: String?
    public let memBytes: Int
    /// why it is not running
    public let reason: String?
    public let runningProcs: Int
    public let sandboxID: String
    /// longest wait for the first beat; 18 heartbeat intervals by default
    public let startupTimeout: String?
    public let state: String
    /// who it belongs to
    public let subject: String
    public let tokenID: String?
    public enum CodingKeys: String, CodingKey {
        case adopted = "adopted"
        case cpuPercent = "cpu_percent"
        case createdUnixMS = "created_unix_ms"
        case endedUnixMS = "ended_unix_ms"
        case history = "history"
        case idleTimeout = "idle_timeout"
        case lastBeatUnixMS = "last_beat_unix_ms"
        case lifecycle = "lifecycle"
        case limits = "limits"
        case local = "local"
        case maxLifetime = "max_lifetime"
        case memBytes = "mem_bytes"
        case reason = "reason"
        case runningProcs = "running_procs"
        case sandboxID = "sandbox_id"
        case startupTimeout = "startup_timeout"
        case state = "state"
        case subject = "subject"
        case tokenID = "token_id"
    }
    public init(adopted: Bool, cpuPercent: Double, createdUnixMS: Int, endedUnixMS: Int? = nil, history: [SandboxStopOutputHistoryItem]? = nil, idleTimeout: String? = nil, lastBeatUnixMS: Int? = nil, lifecycle: String? = nil, limits: SandboxStopOutputLimits? = nil, local: Bool, maxLifetime: String? = nil, memBytes: Int, reason: String? = nil, runningProcs: Int, sandboxID: String, startupTimeout: String? = nil, state: String, subject: String, tokenID: String? = nil) {
        self.adopted = adopted
        self.cpuPercent = cpuPercent
        self.createdUnixMS = createdUnixMS
        self.endedUnixMS = endedUnixMS
        self.history = history
        self.idleTimeout = idleTimeout
        self.lastBeatUnixMS = lastBeatUnixMS
        self.lifecycle = lifecycle
        self.limits = limits
        self.local = local
        self.maxLifetime = maxLifetime
        self.memBytes = memBytes
        self.reason = reason
        self.runningProcs = runningProcs
        self.sandboxID = sandboxID
        self.startupTimeout = startupTimeout
        self.state = state
        self.subject = subject
        self.tokenID = tokenID
    }
}
public struct SandboxStopOutputHistoryItem: Codable, Sendable {
    public let atUnixMS: Int
    public let cpuPercent: Double
    public let memBytes: Int
    public let runningProcs: Int
    public enum CodingKeys: String, CodingKey {
        case atUnixMS = "at_unix_ms"
        case cpuPercent = "cpu_percent"
        case memBytes = "mem_bytes"
        case runningProcs = "running_procs"
    }
    public init(atUnixMS: Int, cpuPercent: Double, memBytes: Int, runningProcs: Int) {
        self.atUnixMS = atUnixMS
        self.cpuPercent = cpuPercent
        self.memBytes = memBytes
        self.runningProcs = runningProcs
    }
}
public struct SandboxStopOutputLimits: Codable, Sendable {
    /// greatest size of one file; only for sandbox.Create
    public let fileBytes: Int?
    /// most memory, for all its processes together
    public let memoryBytes: Int?
    /// most processes at once
    public let processes: Int?
    public enum CodingKeys: String, CodingKey {
        case fileBytes = "file_bytes"
        case memoryBytes = "memory_bytes"
        case processes = "processes"
    }
    public init(fileBytes: Int? = nil, memoryBytes: Int? = nil, processes: Int? = nil) {
        self.fileBytes = fileBytes
        self.memoryBytes = memoryBytes
        self.processes = processes
    }
}
public struct SandboxWriteFileInput: Codable, Sendable {
    /// add to its end
    public let append: Bool?
    public let content: String?
    /// instead of content
    public let contentBase64: String?
    /// let it be run
    public let executable: Bool?
    /// relative to the workspace, or starting with /workspace
    public let path: String
    public let sandboxID: String
    public enum CodingKeys: String, CodingKey {
        case append = "append"
        case content = "content"
        case contentBase64 = "content_base64"
        case executable = "executable"
        case path = "path"
        case sandboxID = "sandbox_id"
    }
    public init(append: Bool? = nil, content: String? = nil, contentBase64: String? = nil, executable: Bool? = nil, path: String, sandboxID: String) {
        self.append = append
        self.content = content
        self.contentBase64 = contentBase64
        self.executable = executable
        self.path = path
        self.sandboxID = sandboxID
    }
}
public struct SandboxWriteFileOutput: Codable, Sendable {
    /// of the whole file
    public let size: Int
    public enum CodingKeys: String, CodingKey {
        case size = "size"
    }
    public init(size: Int) {
        self.size = size
    }
}
public struct SchedulesListInput: Codable, Sendable {
    /// next_after of the previous page
    public let after: String?
    /// most items to return: 100 by default, 1000 at most
    public let limit: Int?
    public enum CodingKeys: String, CodingKey {
        case after = "after"
        case limit = "limit"
    }
    public init(after: String? = nil, limit: Int? = nil) {
        self.after = after
        self.limit = limit
    }
}
public struct SchedulesListOutput: Codable, Sendable {
    /// pass as after to get the next page; absent on the last one
    public let nextAfter: String?
    /// ordered by id
    public let schedules: [SchedulesListOutputSchedulesItem]?
    public enum CodingKeys: String, CodingKey {
        case nextAfter = "next_after"
        case schedules = "schedules"
    }
    public init(nextAfter: String? = nil, schedules: [SchedulesListOutputSchedulesItem]? = nil) {
        self.nextAfter = nextAfter
        self.schedules = schedules
    }
}
public struct SchedulesListOutputSchedulesItem: Codable, Sendable {
    /// false after Stop, even while a run goes on
    public let enabled: Bool
    /// the last run that has ended
    public let lastRun: SchedulesListOutputSchedulesItemLastRun?
    /// absent if it is stopped or no gateway is serving
    public let nextUnixMS: Int?
    /// why its file did not load
    public let problem: String?
    public let process: String?
    public let schedule: String?
    public let scheduleID: String
    /// turns that came during a run, since the gateway started
    public let skipped: Int
    public let state: String
    public enum CodingKeys: String, CodingKey {
        case enabled = "enabled"
        case lastRun = "last_run"
        case nextUnixMS = "next_unix_ms"
        case problem = "problem"
        case process = "process"
        case schedule = "schedule"
        case scheduleID = "schedule_id"
        case skipped = "skipped"
        case state = "state"
    }
    public init(enabled: Bool, lastRun: SchedulesListOutputSchedulesItemLastRun? = nil, nextUnixMS: Int? = nil, problem: String? = nil, process: String? = nil, schedule: String? = nil, scheduleID: String, skipped: Int, state: String) {
        self.enabled = enabled
        self.lastRun = lastRun
        self.nextUnixMS = nextUnixMS
        self.problem = problem
        self.process = process
        self.schedule = schedule
        self.scheduleID = scheduleID
        self.skipped = skipped
        self.state = state
    }
}
public struct SchedulesListOutputSchedulesItemLastRun: Codable, Sendable {
    public let error: SchedulesListOutputSchedulesItemLastRunError?
    /// absent if the gateway was killed
    public let finishedUnixMS: Int?
    public let startedUnixMS: Int
    public let state: String
    public enum CodingKeys: String, CodingKey {
        case error = "error"
        case finishedUnixMS = "finished_unix_ms"
        case startedUnixMS = "started_unix_ms"
        case state = "state"
    }
    public init(error: SchedulesListOutputSchedulesItemLastRunError? = nil, finishedUnixMS: Int? = nil, startedUnixMS: Int, state: String) {
        self.error = error
        self.finishedUnixMS = finishedUnixMS
        self.startedUnixMS = startedUnixMS
        self.state = state
    }
}
public struct SchedulesListOutputSchedulesItemLastRunError: Codable, Sendable {
    /// the HTTP status, such as 404
    public let code: Int
    public let message: String
    /// the gRPC code, such as NotFound
    public let name: String
    public enum CodingKeys: String, CodingKey {
        case code = "code"
        case message = "message"
        case name = "name"
    }
    public init(code: Int, message: String, name: String) {
        self.code = code
        self.message = message
        self.name = name
    }
}
public struct SchedulesNameStartOutput: Codable, Sendable {
    public let enabled: Bool
    public enum CodingKeys: String, CodingKey {
        case enabled = "enabled"
    }
    public init(enabled: Bool) {
        self.enabled = enabled
    }
}
public struct SchedulesNameStopOutput: Codable, Sendable {
    public let enabled: Bool
    public enum CodingKeys: String, CodingKey {
        case enabled = "enabled"
    }
    public init(enabled: Bool) {
        self.enabled = enabled
    }
}
public struct ShellRunInput: Codable, Sendable {
    /// its arguments, passed exactly as given
    public let args: [String]?
    /// program to run: a name on PATH, or a path. No shell reads it
    public let command: String
    /// working directory, absolute or relative to the app's folder
    public let cwd: String?
    /// variables to add to its environment
    public let env: [String: String]?
    /// text for its standard input
    public let stdin: String?
    /// 30 by default; above 300 means 300
    public let timeoutSeconds: Double?
    public enum CodingKeys: String, CodingKey {
        case args = "args"
        case command = "command"
        case cwd = "cwd"
        case env = "env"
        case stdin = "stdin"
        case timeoutSeconds = "timeout_seconds"
    }
    public init(args: [String]? = nil, command: String, cwd: String? = nil, env: [String: String]? = nil, stdin: String? = nil, timeoutSeconds: Double? = nil) {
        self.args = args
        self.command = command
        self.cwd = cwd
        self.env = env
        self.stdin = stdin
        self.timeoutSeconds = timeoutSeconds
    }
}
public struct ShellRunOutput: Codable, Sendable {
    /// 128+N if signal N ended the program
    public let exitCode: Int
    /// standard error as text; empty when it was streamed
    public let stderr: String
    /// the exact bytes, present only if they are not UTF-8
    public let stderrBase64: String?
    /// standard output as text; empty when it was streamed
    public let stdout: String
    /// the exact bytes, present only if they are not UTF-8
    public let stdoutBase64: String?
    /// whether output was cut to fit the message limit
    public let truncated: Bool
    public enum CodingKeys: String, CodingKey {
        case exitCode = "exit_code"
        case stderr = "stderr"
        case stderrBase64 = "stderr_base64"
        case stdout = "stdout"
        case stdoutBase64 = "stdout_base64"
        case truncated = "truncated"
    }
    public init(exitCode: Int, stderr: String, stderrBase64: String? = nil, stdout: String, stdoutBase64: String? = nil, truncated: Bool) {
        self.exitCode = exitCode
        self.stderr = stderr
        self.stderrBase64 = stderrBase64
        self.stdout = stdout
        self.stdoutBase64 = stdoutBase64
        self.truncated = truncated
    }
}
public struct SQLDatabaseExecInput: Codable, Sendable {
    /// the parameters' values; bytes are an object with the one key $base64
    public let params: [JSON]?
    /// the statement, with $1, $2 and so on for its parameters
    public let sql: String
    public enum CodingKeys: String, CodingKey {
        case params = "params"
        case sql = "sql"
    }
    public init(params: [JSON]? = nil, sql: String) {
        self.params = params
        self.sql = sql
    }
}
public struct SQLDatabaseExecOutput: Codable, Sendable {
    /// how many rows were inserted, updated or deleted
    public let rowsAffected: Int
    public enum CodingKeys: String, CodingKey {
        case rowsAffected = "rows_affected"
    }
    public init(rowsAffected: Int) {
        self.rowsAffected = rowsAffected
    }
}
public struct SQLDatabaseQueryInput: Codable, Sendable {
    /// the parameters' values; bytes are an object with the one key $base64
    public let params: [JSON]?
    /// the statement, with $1, $2 and so on for its parameters
    public let sql: String
    public enum CodingKeys: String, CodingKey {
        case params = "params"
        case sql = "sql"
    }
    public init(params: [JSON]? = nil, sql: String) {
        self.params = params
        self.sql = sql
    }
}
public struct SQLDatabaseQueryOutput: Codable, Sendable {
    /// an object for each row, with its columns in order
    public let rows: [[String: JSON]]?
    /// whether rows were left out, past 10,000 or the message limit
    public let truncated: Bool
    public enum CodingKeys: String, CodingKey {
        case rows = "rows"
        case truncated = "truncated"
    }
    public init(rows: [[String: JSON]]? = nil, truncated: Bool) {
        self.rows = rows
        self.truncated = truncated
    }
}
public struct SQLDatabaseTransactionInput: Codable, Sendable {
    /// what to run, in order
    public let statements: [SQLDatabaseTransactionInputStatementsItem]?
    public enum CodingKeys: String, CodingKey {
        case statements = "statements"
    }
    public init(statements: [SQLDatabaseTransactionInputStatementsItem]? = nil) {
        self.statements = statements
    }
}
public struct SQLDatabaseTransactionInputStatementsItem: Codable, Sendable {
    /// the parameters' values; bytes are an object with the one key $base64
    public let params: [JSON]?
    /// the statement, with $1, $2 and so on for its parameters
    public let sql: String
    public enum CodingKeys: String, CodingKey {
        case params = "params"
        case sql = "sql"
    }
    public init(params: [JSON]? = nil, sql: String) {
        self.params = params
        self.sql = sql
    }
}
public struct SQLDatabaseTransactionOutput: Codable, Sendable {
    /// one for each statement
    public let results: [SQLDatabaseTransactionOutputResultsItem]?
    public enum CodingKeys: String, CodingKey {
        case results = "results"
    }
    public init(results: [SQLDatabaseTransactionOutputResultsItem]? = nil) {
        self.results = results
    }
}
public struct SQLDatabaseTransactionOutputResultsItem: Codable, Sendable {
    /// an object for each row, with its columns in order
    public let rows: [[String: JSON]]?
    /// how many rows were inserted, updated or deleted
    public let rowsAffected: Int
    /// whether rows were left out, past 10,000 or the message limit
    public let truncated: Bool
    public enum CodingKeys: String, CodingKey {
        case rows = "rows"
        case rowsAffected = "rows_affected"
        case truncated = "truncated"
    }
    public init(rows: [[String: JSON]]? = nil, rowsAffected: Int, truncated: Bool) {
        self.rows = rows
        self.rowsAffected = rowsAffected
        self.truncated = truncated
    }
}
public struct SystemGetTrafficOutput: Codable, Sendable {
    public let stepMS: Int
    /// oldest first; the last is still being counted
    public let steps: [SystemGetTrafficOutputStepsItem]?
    public let total: SystemGetTrafficOutputTotal
    public enum CodingKeys: String, CodingKey {
        case stepMS = "step_ms"
        case steps = "steps"
        case total = "total"
    }
    public init(stepMS: Int, steps: [SystemGetTrafficOutputStepsItem]? = nil, total: SystemGetTrafficOutputTotal) {
        self.stepMS = stepMS
        self.steps = steps
        self.total = total
    }
}
public struct SystemGetTrafficOutputStepsItem: Codable, Sendable {
    public let calls: Int
    /// calls that failed or were refused
    public let errors: Int
    /// median latency to within 10%, without streams and approved calls
    public let p50Us: Int?
    public let p95Us: Int?
    public let startUnixMS: Int
    public enum CodingKeys: String, CodingKey {
        case calls = "calls"
        case errors = "errors"
        case p50Us = "p50_us"
        case p95Us = "p95_us"
        case startUnixMS = "start_unix_ms"
    }
    public init(calls: Int, errors: Int, p50Us: Int? = nil, p95Us: Int? = nil, startUnixMS: Int) {
        self.calls = calls
        self.errors = errors
        self.p50Us = p50Us
        self.p95Us = p95Us
        self.startUnixMS = startUnixMS
    }
}
public struct SystemGetTrafficOutputTotal: Codable, Sendable {
    public let calls: Int
    /// calls that failed or were refused
    public let errors: Int
    /// median latency to within 10%, without streams and approved calls
    public let p50Us: Int?
    public let p95Us: Int?
    public enum CodingKeys: String, CodingKey {
        case calls = "calls"
        case errors = "errors"
        case p50Us = "p50_us"
        case p95Us = "p95_us"
    }
    public init(calls: Int, errors: Int, p50Us: Int? = nil, p95Us: Int? = nil) {
        self.calls = calls
        self.errors = errors
        self.p50Us = p50Us
        self.p95Us = p95Us
    }
}
public struct SystemInfoOutput: Codable, Sendable {
    /// what a route's guard returned as __global
    public let global: JSON?
    public let protocolMajorVersion: Int
    public let scopes: [String]?
    public let sessionID: String?
    public let subject: String
    public let tokenID: String
    public let uptimeMS: Int
    public let version: String
    public enum CodingKeys: String, CodingKey {
        case global = "global"
        case protocolMajorVersion = "protocol_major_version"
        case scopes = "scopes"
        case sessionID = "session_id"
        case subject = "subject"
        case tokenID = "token_id"
        case uptimeMS = "uptime_ms"
        case version = "version"
    }
    public init(global: JSON? = nil, protocolMajorVersion: Int, scopes: [String]? = nil, sessionID: String? = nil, subject: String, tokenID: String, uptimeMS: Int, version: String) {
        self.global = global
        self.protocolMajorVersion = protocolMajorVersion
        self.scopes = scopes
        self.sessionID = sessionID
        self.subject = subject
        self.tokenID = tokenID
        self.uptimeMS = uptimeMS
        self.version = version
    }
}
public struct SystemListProblemsOutput: Codable, Sendable {
    public let problems: [SystemListProblemsOutputProblemsItem]?
    public enum CodingKeys: String, CodingKey {
        case problems = "problems"
    }
    public init(problems: [SystemListProblemsOutputProblemsItem]? = nil) {
        self.problems = problems
    }
}
public struct SystemListProblemsOutputProblemsItem: Codable, Sendable {
    public let column: Int?
    public let file: String
    public let line: Int?
    public let message: String
    /// error, warning or unsupported
    public let severity: String
    public enum CodingKeys: String, CodingKey {
        case column = "column"
        case file = "file"
        case line = "line"
        case message = "message"
        case severity = "severity"
    }
    public init(column: Int? = nil, file: String, line: Int? = nil, message: String, severity: String) {
        self.column = column
        self.file = file
        self.line = line
        self.message = message
        self.severity = severity
    }
}
public struct SystemListProcessesInput: Codable, Sendable {
    /// next_after of the previous page
    public let after: String?
    /// most items to return: 100 by default, 1000 at most
    public let limit: Int?
    /// names to list, in which * is any run of characters
    public let pattern: String?
    public enum CodingKeys: String, CodingKey {
        case after = "after"
        case limit = "limit"
        case pattern = "pattern"
    }
    public init(after: String? = nil, limit: Int? = nil, pattern: String? = nil) {
        self.after = after
        self.limit = limit
        self.pattern = pattern
    }
}
public struct SystemListProcessesOutput: Codable, Sendable {
    /// pass as after to get the next page; absent on the last one
    public let nextAfter: String?
    public let processes: [SystemListProcessesOutputProcessesItem]?
    public enum CodingKeys: String, CodingKey {
        case nextAfter = "next_after"
        case processes = "processes"
    }
    public init(nextAfter: String? = nil, processes: [SystemListProcessesOutputProcessesItem]? = nil) {
        self.nextAfter = nextAfter
        self.processes = processes
    }
}
public struct SystemListProcessesOutputProcessesItem: Codable, Sendable {
    public let description: String
    /// of the first argument, or of the list of arguments if positional
    public let inputSchema: JSON?
    public let name: String
    public let outputSchema: JSON?
    public let positional: Bool?
    public let readOnly: Bool?
    public let streams: Bool
    /// its name as an MCP tool's process
    public let tool: String?
    public enum CodingKeys: String, CodingKey {
        case description = "description"
        case inputSchema = "input_schema"
        case name = "name"
        case outputSchema = "output_schema"
        case positional = "positional"
        case readOnly = "read_only"
        case streams = "streams"
        case tool = "tool"
    }
    public init(description: String, inputSchema: JSON? = nil, name: String, outputSchema: JSON? = nil, positional: Bool? = nil, readOnly: Bool? = nil, streams: Bool, tool: String? = nil) {
        self.description = description
        self.inputSchema = inputSchema
        self.name = name
        self.outputSchema = outputSchema
        self.positional = positional
        self.readOnly = readOnly
        self.streams = streams
        self.tool = tool
    }
}
public struct SystemMetricsOutput: Codable, Sendable {
    /// in Prometheus' text format
    public let text: String
    public enum CodingKeys: String, CodingKey {
        case text = "text"
    }
    public init(text: String) {
        self.text = text
    }
}
public struct TokensCreateClientInput: Codable, Sendable {
    public let clientName: String?
    /// the most that its tokens may have
    public let scopes: [String]?
    /// whom its tokens stand for: client:<client_id> by default
    public let subject: String?
    public enum CodingKeys: String, CodingKey {
        case clientName = "client_name"
        case scopes = "scopes"
        case subject = "subject"
    }
    public init(clientName: String? = nil, scopes: [String]? = nil, subject: String? = nil) {
        self.clientName = clientName
        self.scopes = scopes
        self.subject = subject
    }
}
public struct TokensCreateClientOutput: Codable, Sendable {
    public let clientID: String
    /// unverified, if the client registered by itself
    public let clientName: String?
    /// shown only this once
    public let clientSecret: String
    public let createdUnixMS: Int?
    public let grantTypes: [String]?
    public let redirectUris: [String]?
    /// the most that client credentials are granted
    public let scopes: [String]?
    /// whom client credentials stand for
    public let subject: String?
    public enum CodingKeys: String, CodingKey {
        case clientID = "client_id"
        case clientName = "client_name"
        case clientSecret = "client_secret"
        case createdUnixMS = "created_unix_ms"
        case grantTypes = "grant_types"
        case redirectUris = "redirect_uris"
        case scopes = "scopes"
        case subject = "subject"
    }
    public init(clientID: String, clientName: String? = nil, clientSecret: String, createdUnixMS: Int? = nil, grantTypes: [String]? = nil, redirectUris: [String]? = nil, scopes: [String]? = nil, subject: String? = nil) {
        self.clientID = clientID
        self.clientName = clientName
        self.clientSecret = clientSecret
        self.createdUnixMS = createdUnixMS
        self.grantTypes = grantTypes
        self.redirectUris = redirectUris
        self.scopes = scopes
        self.subject = subject
    }
}
public struct TokensCreateConsoleLinkOutput: Codable, Sendable {
    public let expiresUnixMS: Int
    /// works once
    public let url: String
    public enum CodingKeys: String, CodingKey {
        case expiresUnixMS = "expires_unix_ms"
        case url = "url"
    }
    public init(expiresUnixMS: Int, url: String) {
        self.expiresUnixMS = expiresUnixMS
        self.url = url
    }
}
public struct TokensCreateInput: Codable, Sendable {
    /// the most that it and its descendants may have of the models
    public let budget: TokensCreateInputBudget?
    /// most calls at once after a pause; calls_per_minute by default
    public let burst: Int?
    /// rate limit, which calls by the token's descendants count against too; none by default
    public let callsPerMinute: Int?
    /// also issue a refresh token
    public let refresh: Bool?
    /// such as grpc:run or process:scripts.shop.*, within the caller's own
    public let scopes: [String]?
    /// who the token stands for; only an admin may choose
    public let subject: String?
    /// time until it expires: never by default, or an hour with refresh
    public let ttlSeconds: Int?
    /// the workspace to bind it to; only an admin may choose
    public let workspaceID: String?
    public enum CodingKeys: String, CodingKey {
        case budget = "budget"
        case burst = "burst"
        case callsPerMinute = "calls_per_minute"
        case refresh = "refresh"
        case scopes = "scopes"
        case subject = "subject"
        case ttlSeconds = "ttl_seconds"
        case workspaceID = "workspace_id"
    }
    public init(budget: TokensCreateInputBudget? = nil, burst: Int? = nil, callsPerMinute: Int? = nil, refresh: Bool? = nil, scopes: [String]? = nil, subject: String? = nil, ttlSeconds: Int? = nil, workspaceID: String? = nil) {
        self.budget = budget
        self.burst = burst
        self.callsPerMinute = callsPerMinute
        self.refresh = refresh
        self.scopes = scopes
        self.subject = subject
        self.ttlSeconds = ttlSeconds
        self.workspaceID = workspaceID
    }
}
public struct TokensCreateInputBudget: Codable, Sendable {
    /// model tokens, input and output together
    public let tokens: Int?
    /// dollars, at the connectors' prices
    public let usd: Double?
    public enum CodingKeys: String, CodingKey {
        case tokens = "tokens"
        case usd = "usd"
    }
    public init(tokens: Int? = nil, usd: Double? = nil) {
        self.tokens = tokens
        self.usd = usd
    }
}
public struct TokensCreateOutput: Codable, Sendable {
    public let budget: TokensCreateOutputBudget?
    /// most calls at once after a pause; calls_per_minute by default
    public let burst: Int?
    /// rate limit, which calls by the token's descendants count against too; none by default
    public let callsPerMinute: Int?
    /// the OAuth client that it was issued to
    public let clientID: String?
    public let createdUnixMS: Int
    public let endReason: String?
    public let endedUnixMS: Int?
    /// absent if it never expires
    public let expiresUnixMS: Int?
    /// the token that this one ends with
    public let parentID: String?
    /// whether the token can be refreshed
    public let refresh: Bool
    public let refreshToken: String?
    public let sandboxID: String?
    public let scopes: [String]?
    public let subject: String
    /// shown only this once
    public let token: String
    public let tokenID: String
    public let workspaceID: String?
    public enum CodingKeys: String, CodingKey {
        case budget = "budget"
        case burst = "burst"
        case callsPerMinute = "calls_per_minute"
        case clientID = "client_id"
        case createdUnixMS = "created_unix_ms"
        case endReason = "end_reason"
        case endedUnixMS = "ended_unix_ms"
        case expiresUnixMS = "expires_unix_ms"
        case parentID = "parent_id"
        case refresh = "refresh"
        case refreshToken = "refresh_token"
        case sandboxID = "sandbox_id"
        case scopes = "scopes"
        case subject = "subject"
        case token = "token"
        case tokenID = "token_id"
        case workspaceID = "workspace_id"
    }
    public init(budget: TokensCreateOutputBudget? = nil, burst: Int? = nil, callsPerMinute: Int? = nil, clientID: String? = nil, createdUnixMS: Int, endReason: String? = nil, endedUnixMS: Int? = nil, expiresUnixMS: Int? = nil, parentID: String? = nil, refresh: Bool, refreshToken: String? = nil, sandboxID: String? = nil, scopes: [String]? = nil, subject: String, token: String, tokenID: String, workspaceID: String? = nil) {
        self.budget = budget
        self.burst = burst
        self.callsPerMinute = callsPerMinute
        self.clientID = clientID
        self.createdUnixMS = createdUnixMS
        self.endReason = endReason
        self.endedUnixMS = endedUnixMS
        self.expiresUnixMS = expiresUnixMS
        self.parentID = parentID
        self.refresh = refresh
        self.refreshToken = refreshToken
        self.sandboxID = sandboxID
        self.scopes = scopes
        self.subject = subject
        self.token = token
        self.tokenID = tokenID
        self.workspaceID = workspaceID
    }
}
public struct TokensCreateOutputBudget: Codable, Sendable {
    /// model tokens, input and output together
    public let tokens: Int?
    /// dollars, at the connectors' prices
    public let usd: Double?
    public enum CodingKeys: String, CodingKey {
        case tokens = "tokens"
        case usd = "usd"
    }
    public init(tokens: Int? = nil, usd: Double? = nil) {
        self.tokens = tokens
        self.usd = usd
    }
}
public struct TokensDecideConsentInput: Codable, Sendable {
    public let allow: Bool
    /// what to grant: by default, what was asked for
    public let scopes: [String]?
    /// whom the token stands for: client:<client_id> by default
    public let subject: String?
    /// the link to /oauth/authorize that the app made, with its query
    public let url: String
    public enum CodingKeys: String, CodingKey {
        case allow = "allow"
        case scopes = "scopes"
        case subject = "subject"
        case url = "url"
    }
    public init(allow: Bool, scopes: [String]? = nil, subject: String? = nil, url: String) {
        self.allow = allow
        self.scopes = scopes
        self.subject = subject
        self.url = url
    }
}
public struct TokensDecideConsentOutput: Codable, Sendable {
    public let clientID: String
    /// as the client gave it, unverified
    public let clientName: String?
    /// where to send the browser, with the code or the denial
    public let location: String
    /// who gets the code
    public let redirectURI: String
    public let scopes: [String]?
    /// the MCP servers that the token is confined to, if any
    public let servers: [String]?
    /// whom the token stands for, unless the decision names another
    public let subject: String
    public enum CodingKeys: String, CodingKey {
        case clientID = "client_id"
        case clientName = "client_name"
        case location = "location"
        case redirectURI = "redirect_uri"
        case scopes = "scopes"
        case servers = "servers"
        case subject = "subject"
    }
    public init(clientID: String, clientName: String? = nil, location: String, redirectURI: String, scopes: [String]? = nil, servers: [String]? = nil, subject: String) {
        self.clientID = clientID
        self.clientName = clientName
        self.location = location
        self.redirectURI = redirectURI
        self.scopes = scopes
        self.servers = servers
        self.subject = subject
    }
}
public struct TokensDecideDeviceInput: Codable, Sendable {
    public let allow: Bool
    /// what to grant: by default, what was asked for
    public let scopes: [String]?
    /// whom the token stands for: client:<client_id> by default
    public let subject: String?
    /// the code that the device shows
    public let userCode: String
    public enum CodingKeys: String, CodingKey {
        case allow = "allow"
        case scopes = "scopes"
        case subject = "subject"
        case userCode = "user_code"
    }
    public init(allow: Bool, scopes: [String]? = nil, subject: String? = nil, userCode: String) {
        self.allow = allow
        self.scopes = scopes
        self.subject = subject
        self.userCode = userCode
    }
}
public struct TokensDecideDeviceOutput: Codable, Sendable {
    /// where the request came from, which may be a proxy
    public let address: String
    public let clientID: String
    /// as the client gave it, unverified
    public let clientName: String?
    public let expiresUnixMS: Int
    public let scopes: [String]?
    /// whom the token stands for, unless the decision names another
    public let subject: String
    public let userCode: String
    public enum CodingKeys: String, CodingKey {
        case address = "address"
        case clientID = "client_id"
        case clientName = "client_name"
        case expiresUnixMS = "expires_unix_ms"
        case scopes = "scopes"
        case subject = "subject"
        case userCode = "user_code"
    }
    public init(address: String, clientID: String, clientName: String? = nil, expiresUnixMS: Int, scopes: [String]? = nil, subject: String, userCode: String) {
        self.address = address
        self.clientID = clientID
        self.clientName = clientName
        self.expiresUnixMS = expiresUnixMS
        self.scopes = scopes
        self.subject = subject
        self.userCode = userCode
    }
}
public struct TokensDeleteClientInput: Codable, Sendable {
    public let clientID: String
    public enum CodingKeys: String, CodingKey {
        case clientID = "client_id"
    }
    public init(clientID: String) {
        self.clientID = clientID
    }
}
public struct TokensDeleteClientOutput: Codable, Sendable {
    /// how many tokens this ended
    public let revoked: Int
    public enum CodingKeys: String, CodingKey {
        case revoked = "revoked"
    }
    public init(revoked: Int) {
        self.revoked = revoked
    }
}
public struct TokensGetConsentInput: Codable, Sendable {
    /// the link to /oauth/authorize that the app made, with its query
    public let url: String
    public enum CodingKeys: String, CodingKey {
        case url = "url"
    }
    public init(url: String) {
        self.url = url
    }
}
public struct TokensGetConsentOutput: Codable, Sendable {
    public let clientID: String
    /// as the client gave it, unverified
    public let clientName: String?
    /// who gets the code
    public let redirectURI: String
    public let scopes: [String]?
    /// the MCP servers that the token is confined to, if any
    public let servers: [String]?
    /// whom the token stands for, unless the decision names another
    public let subject: String
    public enum CodingKeys: String, CodingKey {
        case clientID = "client_id"
        case clientName = "client_name"
        case redirectURI = "redirect_uri"
        case scopes = "scopes"
        case servers = "servers"
        case subject = "subject"
    }
    public init(clientID: String, clientName: String? = nil, redirectURI: String, scopes: [String]? = nil, servers: [String]? = nil, subject: String) {
        self.clientID = clientID
        self.clientName = clientName
        self.redirectURI = redirectURI
        self.scopes = scopes
        self.servers = servers
        self.subject = subject
    }
}
public struct TokensGetDeviceInput: Codable, Sendable {
    /// the code that the device shows
    public let userCode: String
    public enum CodingKeys: String, CodingKey {
        case userCode = "user_code"
    }
    public init(userCode: String) {
        self.userCode = userCode
    }
}
public struct TokensGetDeviceOutput: Codable, Sendable {
    /// where the request came from, which may be a proxy
    public let address: String
    public let clientID: String
    /// as the client gave it, unverified
    public let clientName: String?
    public let expiresUnixMS: Int
    public let scopes: [String]?
    /// whom the token stands for, unless the decision names another
    public let subject: String
    public let userCode: String
    public enum CodingKeys: String, CodingKey {
        case address = "address"
        case clientID = "client_id"
        case clientName = "client_name"
        case expiresUnixMS = "expires_unix_ms"
        case scopes = "scopes"
        case subject = "subject"
        case userCode = "user_code"
    }
    public init(address: String, clientID: String, clientName: String? = nil, expiresUnixMS: Int, scopes: [String]? = nil, subject: String, userCode: String) {
        self.address = address
        self.clientID = clientID
        self.clientName = clientName
        self.expiresUnixMS = expiresUnixMS
        self.scopes = scopes
        self.subject = subject
        self.userCode = userCode
    }
}
public struct TokensListClientsInput: Codable, Sendable {
    /// next_after of the previous page
    public let after: String?
    /// most items to return: 100 by default, 1000 at most
    public let limit: Int?
    public enum CodingKeys: String, CodingKey {
        case after = "after"
        case limit = "limit"
    }
    public init(after: String? = nil, limit: Int? = nil) {
        self.after = after
        self.limit = limit
    }
}
public struct TokensListClientsOutput: Codable, Sendable {
    public let clients: [TokensListClientsOutputClientsItem]?
    /// pass as after to get the next page; absent on the last one
    public let nextAfter: String?
    public enum CodingKeys: String, CodingKey {
        case clients = "clients"
        case nextAfter = "next_after"
    }
    public init(clients: [TokensListClientsOutputClientsItem]? = nil, nextAfter: String? = nil) {
        self.clients = clients
        self.nextAfter = nextAfter
    }
}
public struct TokensListClientsOutputClientsItem: Codable, Sendable {
    public let clientID: String
    /// unverified, if the client registered by itself
    public let clientName: String?
    public let createdUnixMS: Int?
    public let grantTypes: [String]?
    public let redirectUris: [String]?
    /// the most that client credentials are granted
    public let scopes: [String]?
    /// whom client credentials stand for
    public let subject: String?
    public enum CodingKeys: String, CodingKey {
        case clientID = "client_id"
        case clientName = "client_name"
        case createdUnixMS = "created_unix_ms"
        case grantTypes = "grant_types"
        case redirectUris = "redirect_uris"
        case scopes = "scopes"
        case subject = "subject"
    }
    public init(clientID: String, clientName: String? = nil, createdUnixMS: Int? = nil, grantTypes: [String]? = nil, redirectUris: [String]? = nil, scopes: [String]? = nil, subject: String? = nil) {
        self.clientID = clientID
        self.clientName = clientName
        self.createdUnixMS = createdUnixMS
        self.grantTypes = grantTypes
        self.redirectUris = redirectUris
        self.scopes = scopes
        self.subject = subject
    }
}
public struct TokensListInput: Codable, Sendable {
    /// next_after of the previous page
    public let after: String?
    /// also those that have ended and are still remembered
    public let includeEnded: Bool?
    /// most items to return: 100 by default, 1000 at most
    public let limit: Int?
    /// only this subject's tokens
    public let subject: String?
    public enum CodingKeys: String, CodingKey {
        case after = "after"
        case includeEnded = "include_ended"
        case limit = "limit"
        case subject = "subject"
    }
    public init(after: String? = nil, includeEnded: Bool? = nil, limit: Int? = nil, subject: String? = nil) {
        self.after = after
        self.includeEnded = includeEnded
        self.limit = limit
        self.subject = subject
    }
}
public struct TokensListOutput: Codable, Sendable {
    /// pass as after to get the next page; absent on the last one
    public let nextAfter: String?
    /// oldest first
    public let tokens: [TokensListOutputTokensItem]?
    public enum CodingKeys: String, CodingKey {
        case nextAfter = "next_after"
        case tokens = "tokens"
    }
    public init(nextAfter: String? = nil, tokens: [TokensListOutputTokensItem]? = nil) {
        self.nextAfter = nextAfter
        self.tokens = tokens
    }
}
public struct TokensListOutputTokensItem: Codable, Sendable {
    public let budget: TokensListOutputTokensItemBudget?
    /// most calls at once after a pause; calls_per_minute by default
    public let burst: Int?
    /// rate limit, which calls by the token's descendants count against too; none by default
    public let callsPerMinute: Int?
    /// the OAuth client that it was issued to
    public let clientID: String?
    public let createdUnixMS: Int
    public let endReason: String?
    public let endedUnixMS: Int?
    /// absent if it never expires
    public let expiresUnixMS: Int?
    /// the token that this one ends with
    public let parentID: String?
    /// whether the token can be refreshed
    public let refresh: Bool
    public let sandboxID: String?
    public let scopes: [String]?
    public let subject: String
    public let tokenID: String
    public let workspaceID: String?
    public enum CodingKeys: String, CodingKey {
        case budget = "budget"
        case burst = "burst"
        case callsPerMinute = "calls_per_minute"
        case clientID = "client_id"
        case createdUnixMS = "created_unix_ms"
        case endReason = "end_reason"
        case endedUnixMS = "ended_unix_ms"
        case expiresUnixMS = "expires_unix_ms"
        case parentID = "parent_id"
        case refresh = "refresh"
        case sandboxID = "sandbox_id"
        case scopes = "scopes"
        case subject = "subject"
        case tokenID = "token_id"
        case workspaceID = "workspace_id"
    }
    public init(budget: TokensListOutputTokensItemBudget? = nil, burst: Int? = nil, callsPerMinute: Int? = nil, clientID: String? = nil, createdUnixMS: Int, endReason: String? = nil, endedUnixMS: Int? = nil, expiresUnixMS: Int? = nil, parentID: String? = nil, refresh: Bool, sandboxID: String? = nil, scopes: [String]? = nil, subject: String, tokenID: String, workspaceID: String? = nil) {
        self.budget = budget
        self.burst = burst
        self.callsPerMinute = callsPerMinute
        self.clientID = clientID
        self.createdUnixMS = createdUnixMS
        self.endReason = endReason
        self.endedUnixMS = endedUnixMS
        self.expiresUnixMS = expiresUnixMS
        self.parentID = parentID
        self.refresh = refresh
        self.sandboxID = sandboxID
        self.scopes = scopes
        self.subject = subject
        self.tokenID = tokenID
        self.workspaceID = workspaceID
    }
}
public struct TokensListOutputTokensItemBudget: Codable, Sendable {
    /// model tokens, input and output together
    public let tokens: Int?
    /// dollars, at the connectors' prices
    public let usd: Double?
    public enum CodingKeys: String, CodingKey {
        case tokens = "tokens"
        case usd = "usd"
    }
    public init(tokens: Int? = nil, usd: Double? = nil) {
        self.tokens = tokens
        self.usd = usd
    }
}
public struct TokensRevokeInput: Codable, Sendable {
    /// from tokens.Create or tokens.List
    public let tokenID: String
    public enum CodingKeys: String, CodingKey {
        case tokenID = "token_id"
    }
    public init(tokenID: String) {
        self.tokenID = tokenID
    }
}
public struct TokensRevokeOutput: Codable, Sendable {
    /// how many tokens this ended, descendants included; 0 if it had already ended
    public let revoked: Int
    public enum CodingKeys: String, CodingKey {
        case revoked = "revoked"
    }
    public init(revoked: Int) {
        self.revoked = revoked
    }
}
public struct UtilsAppPingOutput: Codable, Sendable {
    public let engine: String
    /// the app's folder, for its own code and for admin; / for anyone else
    public let root: String
    public let version: String
    public enum CodingKeys: String, CodingKey {
        case engine = "engine"
        case root = "root"
        case version = "version"
    }
    public init(engine: String, root: String, version: String) {
        self.engine = engine
        self.root = root
        self.version = version
    }
}
public struct UtilsJwtMakeOutput: Codable, Sendable {
    /// Unix seconds
    public let expiresAt: Int
    public let token: String
    public enum CodingKeys: String, CodingKey {
        case expiresAt = "expires_at"
        case token = "token"
    }
    public init(expiresAt: Int, token: String) {
        self.expiresAt = expiresAt
        self.token = token
    }
}
public struct UtilsJwtVerifyOutput: Codable, Sendable {
    public let aud: JSON?
    public let data: JSON?
    /// Unix seconds
    public let exp: Double
    public let iat: Double?
    public let id: JSON?
    public let iss: String?
    public let jti: String?
    public let nbf: Double?
    public let sid: String
    public let sub: String?
    public enum CodingKeys: String, CodingKey {
        case aud = "aud"
        case data = "data"
        case exp = "exp"
        case iat = "iat"
        case id = "id"
        case iss = "iss"
        case jti = "jti"
        case nbf = "nbf"
        case sid = "sid"
        case sub = "sub"
    }
    public init(aud: JSON? = nil, data: JSON? = nil, exp: Double, iat: Double? = nil, id: JSON? = nil, iss: String? = nil, jti: String? = nil, nbf: Double? = nil, sid: String, sub: String? = nil) {
        self.aud = aud
        self.data = data
        self.exp = exp
        self.iat = iat
        self.id = id
        self.iss = iss
        self.jti = jti
        self.nbf = nbf
        self.sid = sid
        self.sub = sub
    }
}
public struct VaultDeleteSecretInput: Codable, Sendable {
    /// up to 128 letters, digits and . _ -
    public let key: String
    /// global, workspace:<id>, agent:<id> or principal:<subject>
    public let scope: String
    public enum CodingKeys: String, CodingKey {
        case key = "key"
        case scope = "scope"
    }
    public init(key: String, scope: String) {
        self.key = key
        self.scope = scope
    }
}
public struct VaultDeleteSecretOutput: Codable, Sendable {
    /// false if there was no such secret
    public let deleted: Bool
    public enum CodingKeys: String, CodingKey {
        case deleted = "deleted"
    }
    public init(deleted: Bool) {
        self.deleted = deleted
    }
}
public struct VaultGetSecretInput: Codable, Sendable {
    /// up to 128 letters, digits and . _ -
    public let key: String
    /// global, workspace:<id>, agent:<id> or principal:<subject>
    public let scope: String
    /// one of the last 10; the newest by default
    public let version: Int?
    public enum CodingKeys: String, CodingKey {
        case key = "key"
        case scope = "scope"
        case version = "version"
    }
    public init(key: String, scope: String, version: Int? = nil) {
        self.key = key
        self.scope = scope
        self.version = version
    }
}
public struct VaultGetSecretOutput: Codable, Sendable {
    /// the value, if it is UTF-8 text
    public let value: String?
    /// the value otherwise
    public let valueBase64: String?
    public let version: Int
    public enum CodingKeys: String, CodingKey {
        case value = "value"
        case valueBase64 = "value_base64"
        case version = "version"
    }
    public init(value: String? = nil, valueBase64: String? = nil, version: Int) {
        self.value = value
        self.valueBase64 = valueBase64
        self.version = version
    }
}
public struct VaultListSecretsInput: Codable, Sendable {
    /// next_after of the previous page
    public let after: String?
    /// most items to return: 100 by default, 1000 at most
    public let limit: Int?
    /// only this scope; by default, all that the caller reaches
    public let scope: String?
    public enum CodingKeys: String, CodingKey {
        case after = "after"
        case limit = "limit"
        case scope = "scope"
    }
    public init(after: String? = nil, limit: Int? = nil, scope: String? = nil) {
        self.after = after
        self.limit = limit
        self.scope = scope
    }
}
public struct VaultListSecretsOutput: Codable, Sendable {
    /// pass as after to get the next page; absent on the last one
    public let nextAfter: String?
    /// the newest version of each, ordered by name
    public let secrets: [VaultListSecretsOutputSecretsItem]?
    public enum CodingKeys: String, CodingKey {
        case nextAfter = "next_after"
        case secrets = "secrets"
    }
    public init(nextAfter: String? = nil, secrets: [VaultListSecretsOutputSecretsItem]? = nil) {
        self.nextAfter = nextAfter
        self.secrets = secrets
    }
}
public struct VaultListSecretsOutputSecretsItem: Codable, Sendable {
    /// whether the browser may type it into a field that is not for a password
    public let anyField: Bool?
    public let key: String
    /// where a placeholder may send it
    public let origins: [String]?
    public let scope: String
    public let updatedUnixMS: Int
    /// subjects that may use it without reaching its scope
    public let users: [String]?
    /// counted from 1
    public let version: Int
    public enum CodingKeys: String, CodingKey {
        case anyField = "any_field"
        case key = "key"
        case origins = "origins"
        case scope = "scope"
        case updatedUnixMS = "updated_unix_ms"
        case users = "users"
        case version = "version"
    }
    public init(anyField: Bool? = nil, key: String, origins: [String]? = nil, scope: String, updatedUnixMS: Int, users: [String]? = nil, version: Int) {
        self.anyField = anyField
        self.key = key
        self.origins = origins
        self.scope = scope
        self.updatedUnixMS = updatedUnixMS
        self.users = users
        self.version = version
    }
}
public struct VaultPutSecretInput: Codable, Sendable {
    /// let browser.Type put it into fields that are not for a password; as in the last version
    /// by default
    public let anyField: Bool?
    /// up to 128 letters, digits and . _ -
    public let key: String
    /// where a placeholder may send it, such as https://api.github.com; those of the last
    /// version by default
    public let origins: [String]?
    /// global, workspace:<id>, agent:<id> or principal:<subject>
    public let scope: String
    /// subjects that may use it, but not read or change it; those of the last version by default
    public let users: [String]?
    /// text, up to 64 KiB
    public let value: String?
    /// bytes in base64, instead of value
    public let valueBase64: String?
    public enum CodingKeys: String, CodingKey {
        case anyField = "any_field"
        case key = "key"
        case origins = "origins"
        case scope = "scope"
        case users = "users"
        case value = "value"
        case valueBase64 = "value_base64"
    }
    public init(anyField: Bool? = nil, key: String, origins: [String]? = nil, scope: String, users: [String]? = nil, value: String? = nil, valueBase64: String? = nil) {
        self.anyField = anyField
        self.key = key
        self.origins = origins
        self.scope = scope
        self.users = users
        self.value = value
        self.valueBase64 = valueBase64
    }
}
public struct VaultPutSecretOutput: Codable, Sendable {
    /// whether the browser may type it into a field that is not for a password
    public let anyField: Bool?
    public let key: String
    /// where a placeholder may send it
    public let origins: [String]?
    public let scope: String
    public let updatedUnixMS: Int
    /// subjects that may use it without reaching its scope
    public let users: [String]?
    /// counted from 1
    public let version: Int
    /// present if the value is too short to be redacted reliably
    public let warning: String?
    public enum CodingKeys: String, CodingKey {
        case anyField = "any_field"
        case key = "key"
        case origins = "origins"
        case scope = "scope"
        case updatedUnixMS = "updated_unix_ms"
        case users = "users"
        case version = "version"
        case warning = "warning"
    }
    public init(anyField: Bool? = nil, key: String, origins: [String]? = nil, scope: String, updatedUnixMS: Int, users: [String]? = nil, version: Int, warning: String? = nil) {
        self.anyField = anyField
        self.key = key
        self.origins = origins
        self.scope = scope
        self.updatedUnixMS = updatedUnixMS
        self.users = users
        self.version = version
        self.warning = warning
    }
}
