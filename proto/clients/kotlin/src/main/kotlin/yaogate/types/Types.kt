// Code generated from proto/processes.json by make generate. DO NOT EDIT.

package yaogate.types

import kotlinx.serialization.*
import kotlinx.serialization.json.*
import kotlinx.serialization.descriptors.*
import kotlinx.serialization.encoding.*

@Serializable
data class AgentCallInput (
    /**
     * which created agent to run; an assistant's own process needs none
     */
    @SerialName("agent_id")
    val agentId: String? = null,

    /**
     * another name for agent_id
     */
    @SerialName("assistant_id")
    val assistantId: String? = null,

    /**
     * options.chat_id
     */
    @SerialName("chat_id")
    val chatId: String? = null,

    /**
     * options.locale
     */
    val locale: String? = null,

    /**
     * OpenAI chat messages
     */
    val messages: JsonArray? = null,

    /**
     * options.metadata
     */
    val metadata: JsonElement? = null,

    /**
     * options.connector
     */
    val model: String? = null,

    /**
     * chat_id, connector, locale, theme, route, mode, referer, metadata, skip and accept
     */
    val options: JsonElement? = null,

    /**
     * options.route
     */
    val route: String? = null,

    /**
     * options.skip
     */
    val skip: JsonElement? = null,

    /**
     * one user message, instead of messages
     */
    val text: String? = null,

    /**
     * in seconds
     */
    val timeout: Double? = null
)

@Serializable
data class AgentCallOutput (
    @SerialName("agent_id")
    val agentId: String,

    /**
     * the outputs, as one text
     */
    val content: String? = null,

    /**
     * why the run failed
     */
    val error: String? = null,

    val response: AgentCallOutputResponse? = null
)

@Serializable
data class AgentCallOutputResponse (
    @SerialName("chat_id")
    val chatId: String,

    val next: JsonElement? = null,
    val outputs: List<String>? = null,

    @SerialName("run_id")
    val runId: String,

    @SerialName("session_id")
    val sessionId: String,

    @SerialName("tool_calls")
    val toolCalls: Long,

    val turns: Long,
    val usage: AgentCallOutputResponseUsage
)

@Serializable
data class AgentCallOutputResponseUsage (
    @SerialName("completion_tokens")
    val completionTokens: Long,

    /**
     * the provider did not report all of it, as after an abort, so it is a high guess
     */
    val estimated: Boolean? = null,

    @SerialName("prompt_tokens")
    val promptTokens: Long,

    @SerialName("total_tokens")
    val totalTokens: Long,

    val usd: Double? = null
)

@Serializable
data class AgentRunCreatedInput (
    /**
     * which created agent to run; an assistant's own process needs none
     */
    @SerialName("agent_id")
    val agentId: String? = null,

    /**
     * OpenAI chat messages
     */
    val messages: JsonArray? = null,

    /**
     * chat_id, connector, locale, theme, route, mode, referer, metadata, skip and accept
     */
    val options: JsonElement? = null,

    /**
     * one user message, instead of messages
     */
    val text: String? = null
)

@Serializable
data class AgentRunCreatedOutput (
    @SerialName("chat_id")
    val chatId: String,

    val next: JsonElement? = null,
    val outputs: List<String>? = null,

    @SerialName("run_id")
    val runId: String,

    @SerialName("session_id")
    val sessionId: String,

    @SerialName("tool_calls")
    val toolCalls: Long,

    val turns: Long,
    val usage: AgentRunCreatedOutputUsage
)

@Serializable
data class AgentRunCreatedOutputUsage (
    @SerialName("completion_tokens")
    val completionTokens: Long,

    /**
     * the provider did not report all of it, as after an abort, so it is a high guess
     */
    val estimated: Boolean? = null,

    @SerialName("prompt_tokens")
    val promptTokens: Long,

    @SerialName("total_tokens")
    val totalTokens: Long,

    val usd: Double? = null
)

@Serializable
data class ApprovalsDecideInput (
    @SerialName("approval_id")
    val approvalId: String,

    /**
     * deny also withdraws an approval that was allowed and could still be used
     */
    val decision: ApprovalsDecideInputDecision,

    /**
     * once (the default) allows this very call; session and timeboxed allow its token to call
     * the process with any arguments
     */
    @SerialName("decision_scope")
    val decisionScope: ApprovalsDecideInputDecisionScope? = null,

    /**
     * kept in the record, and told to a caller who is denied
     */
    val reason: String? = null,

    /**
     * how long a timeboxed decision lasts, up to 30 days
     */
    @SerialName("ttl_ms")
    val ttlMs: Long? = null
)

/**
 * deny also withdraws an approval that was allowed and could still be used
 */
@Serializable
enum class ApprovalsDecideInputDecision(val value: String) {
    @SerialName("allow") Allow("allow"),
    @SerialName("deny") Deny("deny");
}

/**
 * once (the default) allows this very call; session and timeboxed allow its token to call
 * the process with any arguments
 */
@Serializable
enum class ApprovalsDecideInputDecisionScope(val value: String) {
    @SerialName("once") Once("once"),
    @SerialName("session") Session("session"),
    @SerialName("timeboxed") Timeboxed("timeboxed");
}

@Serializable
data class ApprovalsDecideOutput (
    @SerialName("approval_id")
    val approvalId: String,

    /**
     * the list of arguments, with secrets redacted
     */
    val args: JsonElement?,

    /**
     * the size of the arguments as they were sent
     */
    @SerialName("args_bytes")
    val argsBytes: Long,

    /**
     * args shows only a part of what would run
     */
    @SerialName("args_truncated")
    val argsTruncated: Boolean? = null,

    @SerialName("console_url")
    val consoleUrl: String? = null,

    @SerialName("created_unix_ms")
    val createdUnixMs: Long,

    @SerialName("decided_by")
    val decidedBy: String? = null,

    @SerialName("decided_unix_ms")
    val decidedUnixMs: Long? = null,

    /**
     * error means that it was cancelled, and reason says why
     */
    val decision: String,

    @SerialName("decision_scope")
    val decisionScope: String? = null,

    /**
     * how the outermost call came in
     */
    val door: String,

    /**
     * when it times out, or its decision stops applying; absent if that lasts as long as the
     * token
     */
    @SerialName("expires_unix_ms")
    val expiresUnixMs: Long? = null,

    /**
     * the process that made the call, if it is nested
     */
    val inside: String? = null,

    /**
     * the caller's subject
     */
    val principal: String,

    val process: String,
    val reason: String? = null,
    val risk: String,

    /**
     * the pattern of the rule that matched
     */
    val rule: String,

    @SerialName("subject_type")
    val subjectType: String,

    @SerialName("token_id")
    val tokenId: String? = null,

    /**
     * when a call first ran on it
     */
    @SerialName("used_unix_ms")
    val usedUnixMs: Long? = null,

    /**
     * who denied it after it had been allowed
     */
    @SerialName("withdrawn_by")
    val withdrawnBy: String? = null
)

@Serializable
data class ApprovalsExportApprovalsInput (
    val decision: ApprovalsExportApprovalsInputDecision? = null,

    /**
     * ndjson (the default) has an entry on each line, and json an array of them
     */
    val format: ApprovalsExportApprovalsInputFormat? = null,

    /**
     * only those of this subject
     */
    val principal: String? = null,

    /**
     * only those asked for at or after this time
     */
    @SerialName("since_unix_ms")
    val sinceUnixMs: Long? = null,

    @SerialName("subject_type")
    val subjectType: ApprovalsExportApprovalsInputSubjectType? = null,

    /**
     * only those asked for before this time
     */
    @SerialName("until_unix_ms")
    val untilUnixMs: Long? = null
)

@Serializable
enum class ApprovalsExportApprovalsInputDecision(val value: String) {
    @SerialName("allow") Allow("allow"),
    @SerialName("deny") Deny("deny"),
    @SerialName("error") Error("error"),
    @SerialName("pending") Pending("pending"),
    @SerialName("timeout") Timeout("timeout");
}

/**
 * ndjson (the default) has an entry on each line, and json an array of them
 */
@Serializable
enum class ApprovalsExportApprovalsInputFormat(val value: String) {
    @SerialName("json") JSON("json"),
    @SerialName("ndjson") Ndjson("ndjson");
}

@Serializable
enum class ApprovalsExportApprovalsInputSubjectType(val value: String) {
    @SerialName("browser_action") BrowserAction("browser_action"),
    @SerialName("channel_send") ChannelSend("channel_send"),
    @SerialName("secret_access") SecretAccess("secret_access"),
    @SerialName("tool") Tool("tool");
}

@Serializable
data class ApprovalsExportApprovalsOutput (
    /**
     * how many records the export has
     */
    val count: Long,

    /**
     * the last hash of the chain: keep it apart from the file, to show later that the file is
     * this one
     */
    val hash: String,

    /**
     * the whole export, unless it was streamed, when it is the text of the chunks joined
     */
    val text: String? = null
)

@Serializable
data class ApprovalsGetApprovalInput (
    @SerialName("approval_id")
    val approvalId: String
)

@Serializable
data class ApprovalsGetApprovalOutput (
    @SerialName("approval_id")
    val approvalId: String,

    /**
     * the list of arguments, with secrets redacted
     */
    val args: JsonElement?,

    /**
     * the size of the arguments as they were sent
     */
    @SerialName("args_bytes")
    val argsBytes: Long,

    /**
     * args shows only a part of what would run
     */
    @SerialName("args_truncated")
    val argsTruncated: Boolean? = null,

    @SerialName("console_url")
    val consoleUrl: String? = null,

    @SerialName("created_unix_ms")
    val createdUnixMs: Long,

    @SerialName("decided_by")
    val decidedBy: String? = null,

    @SerialName("decided_unix_ms")
    val decidedUnixMs: Long? = null,

    /**
     * error means that it was cancelled, and reason says why
     */
    val decision: String,

    @SerialName("decision_scope")
    val decisionScope: String? = null,

    /**
     * how the outermost call came in
     */
    val door: String,

    /**
     * when it times out, or its decision stops applying; absent if that lasts as long as the
     * token
     */
    @SerialName("expires_unix_ms")
    val expiresUnixMs: Long? = null,

    /**
     * the process that made the call, if it is nested
     */
    val inside: String? = null,

    /**
     * the caller's subject
     */
    val principal: String,

    val process: String,
    val reason: String? = null,
    val risk: String,

    /**
     * the pattern of the rule that matched
     */
    val rule: String,

    @SerialName("subject_type")
    val subjectType: String,

    @SerialName("token_id")
    val tokenId: String? = null,

    /**
     * when a call first ran on it
     */
    @SerialName("used_unix_ms")
    val usedUnixMs: Long? = null,

    /**
     * who denied it after it had been allowed
     */
    @SerialName("withdrawn_by")
    val withdrawnBy: String? = null
)

@Serializable
data class ApprovalsListApprovalsInput (
    /**
     * next_after of the previous page
     */
    val after: String? = null,

    val decision: ApprovalsExportApprovalsInputDecision? = null,

    /**
     * most items to return: 100 by default, 1000 at most
     */
    val limit: Long? = null,

    /**
     * only those of this subject
     */
    val principal: String? = null,

    /**
     * only those asked for at or after this time
     */
    @SerialName("since_unix_ms")
    val sinceUnixMs: Long? = null,

    @SerialName("subject_type")
    val subjectType: ApprovalsExportApprovalsInputSubjectType? = null,

    /**
     * only those asked for before this time
     */
    @SerialName("until_unix_ms")
    val untilUnixMs: Long? = null
)

@Serializable
data class ApprovalsListApprovalsOutput (
    val approvals: List<ApprovalsListApprovalsOutputApprovalsItem>? = null,

    /**
     * pass as after to get the next page; absent on the last one
     */
    @SerialName("next_after")
    val nextAfter: String? = null
)

@Serializable
data class ApprovalsListApprovalsOutputApprovalsItem (
    @SerialName("approval_id")
    val approvalId: String,

    /**
     * the list of arguments, with secrets redacted
     */
    val args: JsonElement?,

    /**
     * the size of the arguments as they were sent
     */
    @SerialName("args_bytes")
    val argsBytes: Long,

    /**
     * args shows only a part of what would run
     */
    @SerialName("args_truncated")
    val argsTruncated: Boolean? = null,

    @SerialName("console_url")
    val consoleUrl: String? = null,

    @SerialName("created_unix_ms")
    val createdUnixMs: Long,

    @SerialName("decided_by")
    val decidedBy: String? = null,

    @SerialName("decided_unix_ms")
    val decidedUnixMs: Long? = null,

    /**
     * error means that it was cancelled, and reason says why
     */
    val decision: String,

    @SerialName("decision_scope")
    val decisionScope: String? = null,

    /**
     * how the outermost call came in
     */
    val door: String,

    /**
     * when it times out, or its decision stops applying; absent if that lasts as long as the
     * token
     */
    @SerialName("expires_unix_ms")
    val expiresUnixMs: Long? = null,

    /**
     * the process that made the call, if it is nested
     */
    val inside: String? = null,

    /**
     * the caller's subject
     */
    val principal: String,

    val process: String,
    val reason: String? = null,
    val risk: String,

    /**
     * the pattern of the rule that matched
     */
    val rule: String,

    @SerialName("subject_type")
    val subjectType: String,

    @SerialName("token_id")
    val tokenId: String? = null,

    /**
     * when a call first ran on it
     */
    @SerialName("used_unix_ms")
    val usedUnixMs: Long? = null,

    /**
     * who denied it after it had been allowed
     */
    @SerialName("withdrawn_by")
    val withdrawnBy: String? = null
)

@Serializable
data class AuditExportInput (
    /**
     * ndjson (the default) has an entry on each line, and json an array of them
     */
    val format: ApprovalsExportApprovalsInputFormat? = null,

    val outcome: AuditExportInputOutcome? = null,

    /**
     * only processes whose own name matches this pattern, such as vault.*; letter case does not
     * count
     */
    val process: String? = null,

    /**
     * only calls that ended at this time or later
     */
    @SerialName("since_unix_ms")
    val sinceUnixMs: Long? = null,

    /**
     * only this subject and those beneath it, such as its sandboxes
     */
    val subject: String? = null,

    /**
     * only calls that ended before this time
     */
    @SerialName("until_unix_ms")
    val untilUnixMs: Long? = null
)

@Serializable
enum class AuditExportInputOutcome(val value: String) {
    @SerialName("denied") Denied("denied"),
    @SerialName("error") Error("error"),
    @SerialName("ok") Ok("ok");
}

@Serializable
data class AuditExportOutput (
    /**
     * how many records the export has
     */
    val count: Long,

    /**
     * the last hash of the chain: keep it apart from the file, to show later that the file is
     * this one
     */
    val hash: String,

    /**
     * the whole export, unless it was streamed, when it is the text of the chunks joined
     */
    val text: String? = null
)

@Serializable
data class AuditListInput (
    /**
     * next_after of the previous page
     */
    val after: String? = null,

    /**
     * most items to return: 100 by default, 1000 at most
     */
    val limit: Long? = null,

    val outcome: AuditExportInputOutcome? = null,

    /**
     * only processes whose own name matches this pattern, such as vault.*; letter case does not
     * count
     */
    val process: String? = null,

    /**
     * list the last 1024 calls of any kind, which this gateway keeps in memory, instead of
     * those on disk
     */
    val recent: Boolean? = null,

    /**
     * only calls that ended at this time or later
     */
    @SerialName("since_unix_ms")
    val sinceUnixMs: Long? = null,

    /**
     * only this subject and those beneath it, such as its sandboxes
     */
    val subject: String? = null,

    /**
     * only calls that ended before this time
     */
    @SerialName("until_unix_ms")
    val untilUnixMs: Long? = null
)

@Serializable
data class AuditListOutput (
    /**
     * pass as after to get the next page; absent on the last one
     */
    @SerialName("next_after")
    val nextAfter: String? = null,

    /**
     * newest first
     */
    val records: List<AuditListOutputRecordsItem>? = null
)

@Serializable
data class AuditListOutputRecordsItem (
    /**
     * whether it ran with the app's authority
     */
    val app: Boolean? = null,

    @SerialName("approval_id")
    val approvalId: String? = null,

    @SerialName("call_id")
    val callId: String? = null,

    /**
     * of the error, such as NotFound
     */
    val code: String? = null,

    /**
     * the way in of the outermost call, such as grpc, http, mcp, cli, job, schedule or guard
     */
    val door: String,

    /**
     * in microseconds, with any wait for an approval
     */
    @SerialName("duration_us")
    val durationUs: Long,

    /**
     * orders the records
     */
    val id: String,

    /**
     * if present, this record is no call: it counts calls that were not written
     */
    @SerialName("left_out")
    val leftOut: Long? = null,

    /**
     * of the error, redacted
     */
    val message: String? = null,

    /**
     * what it touched
     */
    val notes: List<AuditListOutputRecordsItemNotesItem>? = null,

    /**
     * call_id of the call that started the job that this one is, or is part of
     */
    @SerialName("origin_id")
    val originId: String? = null,

    @SerialName("origin_process")
    val originProcess: String? = null,

    val outcome: String,

    /**
     * call_id of the call that made this one
     */
    @SerialName("parent_id")
    val parentId: String? = null,

    @SerialName("parent_process")
    val parentProcess: String? = null,

    /**
     * its own name, or the name asked for if there is no such process
     */
    val process: String,

    /**
     * empty if the caller was not identified
     */
    val subject: String,

    /**
     * when the call ended
     */
    @SerialName("time_unix_ms")
    val timeUnixMs: Long,

    @SerialName("token_id")
    val tokenId: String? = null
)

@Serializable
data class AuditListOutputRecordsItemNotesItem (
    /**
     * such as secret, command or token_id
     */
    val kind: String,

    val text: String
)

@Serializable
data class AuthDeleteProfileInput (
    /**
     * up to 128 letters, digits and . _ -
     */
    @SerialName("profile_id")
    val profileId: String,

    /**
     * global, agent:<id> or principal:<subject>; global by default for an admin, and otherwise
     * the caller's own
     */
    val scope: String? = null
)

@Serializable
data class AuthDeleteProfileOutput (
    /**
     * false if there was no such profile
     */
    val deleted: Boolean
)

@Serializable
data class AuthGetHealthInput (
    /**
     * next_after of the previous page
     */
    val after: String? = null,

    /**
     * most items to return: 100 by default, 1000 at most
     */
    val limit: Long? = null,

    /**
     * only profiles with this id
     */
    @SerialName("profile_id")
    val profileId: String? = null,

    /**
     * only this scope
     */
    val scope: String? = null
)

@Serializable
data class AuthGetHealthOutput (
    /**
     * pass as after to get the next page; absent on the last one
     */
    @SerialName("next_after")
    val nextAfter: String? = null,

    val profiles: List<AuthGetHealthOutputProfilesItem>? = null
)

@Serializable
data class AuthGetHealthOutputProfilesItem (
    /**
     * what is missing, or why the last refresh failed
     */
    val error: String? = null,

    /**
     * of the access token
     */
    @SerialName("expires_unix_ms")
    val expiresUnixMs: Long? = null,

    @SerialName("profile_id")
    val profileId: String,

    @SerialName("refresh_failures")
    val refreshFailures: Long,

    /**
     * that succeeded, since the profile was set
     */
    val refreshes: Long,

    /**
     * after a failure, the earliest time of the next try
     */
    @SerialName("retry_unix_ms")
    val retryUnixMs: Long? = null,

    val scope: String,
    val state: String
)

@Serializable
data class AuthGetProfileInput (
    /**
     * up to 128 letters, digits and . _ -
     */
    @SerialName("profile_id")
    val profileId: String,

    /**
     * global, agent:<id> or principal:<subject>; global by default for an admin, and otherwise
     * the caller's own
     */
    val scope: String? = null
)

@Serializable
data class AuthGetProfileOutput (
    /**
     * the vault name of an API key, such as global/openai
     */
    @SerialName("api_key")
    val apiKey: String? = null,

    /**
     * instead of api_key
     */
    val oauth: AuthGetProfileOutputOauth? = null,

    /**
     * up to 128 letters, digits and . _ -
     */
    @SerialName("profile_id")
    val profileId: String,

    /**
     * global, agent:<id> or principal:<subject>; global by default for an admin, and otherwise
     * the caller's own
     */
    val scope: String? = null
)

@Serializable
data class AuthGetProfileOutputOauth (
    /**
     * the vault name to keep the access token under, for use in placeholders; a private one by
     * default
     */
    @SerialName("access_token")
    val accessToken: String? = null,

    /**
     * how the client's id and secret are sent; by default basic, then post if that fails
     */
    @SerialName("client_auth")
    val clientAuth: String? = null,

    @SerialName("client_id")
    val clientId: String,

    /**
     * a vault name
     */
    @SerialName("client_secret")
    val clientSecret: String? = null,

    /**
     * when the token that is already under access_token expires
     */
    @SerialName("expires_unix_ms")
    val expiresUnixMs: Long? = null,

    /**
     * further fields of the token request, such as audience
     */
    val params: Map<String, String>? = null,

    /**
     * a vault name, rewritten when the provider rotates the token; without it, the grant is
     * client credentials
     */
    @SerialName("refresh_token")
    val refreshToken: String? = null,

    /**
     * OAuth scopes to ask for
     */
    val scopes: List<String>? = null,

    /**
     * the provider's token endpoint
     */
    @SerialName("token_url")
    val tokenUrl: String
)

@Serializable
data class AuthListProfilesInput (
    /**
     * next_after of the previous page
     */
    val after: String? = null,

    /**
     * most items to return: 100 by default, 1000 at most
     */
    val limit: Long? = null,

    /**
     * only profiles with this id
     */
    @SerialName("profile_id")
    val profileId: String? = null,

    /**
     * only this scope
     */
    val scope: String? = null
)

@Serializable
data class AuthListProfilesOutput (
    /**
     * pass as after to get the next page; absent on the last one
     */
    @SerialName("next_after")
    val nextAfter: String? = null,

    val profiles: List<AuthListProfilesOutputProfilesItem>? = null
)

@Serializable
data class AuthListProfilesOutputProfilesItem (
    /**
     * the vault name of an API key, such as global/openai
     */
    @SerialName("api_key")
    val apiKey: String? = null,

    /**
     * instead of api_key
     */
    val oauth: AuthListProfilesOutputProfilesItemOauth? = null,

    /**
     * up to 128 letters, digits and . _ -
     */
    @SerialName("profile_id")
    val profileId: String,

    /**
     * global, agent:<id> or principal:<subject>; global by default for an admin, and otherwise
     * the caller's own
     */
    val scope: String? = null
)

@Serializable
data class AuthListProfilesOutputProfilesItemOauth (
    /**
     * the vault name to keep the access token under, for use in placeholders; a private one by
     * default
     */
    @SerialName("access_token")
    val accessToken: String? = null,

    /**
     * how the client's id and secret are sent; by default basic, then post if that fails
     */
    @SerialName("client_auth")
    val clientAuth: String? = null,

    @SerialName("client_id")
    val clientId: String,

    /**
     * a vault name
     */
    @SerialName("client_secret")
    val clientSecret: String? = null,

    /**
     * when the token that is already under access_token expires
     */
    @SerialName("expires_unix_ms")
    val expiresUnixMs: Long? = null,

    /**
     * further fields of the token request, such as audience
     */
    val params: Map<String, String>? = null,

    /**
     * a vault name, rewritten when the provider rotates the token; without it, the grant is
     * client credentials
     */
    @SerialName("refresh_token")
    val refreshToken: String? = null,

    /**
     * OAuth scopes to ask for
     */
    val scopes: List<String>? = null,

    /**
     * the provider's token endpoint
     */
    @SerialName("token_url")
    val tokenUrl: String
)

@Serializable
data class AuthSetProfileInput (
    /**
     * the vault name of an API key, such as global/openai
     */
    @SerialName("api_key")
    val apiKey: String? = null,

    /**
     * instead of api_key
     */
    val oauth: AuthSetProfileInputOauth? = null,

    /**
     * up to 128 letters, digits and . _ -
     */
    @SerialName("profile_id")
    val profileId: String,

    /**
     * global, agent:<id> or principal:<subject>; global by default for an admin, and otherwise
     * the caller's own
     */
    val scope: String? = null
)

@Serializable
data class AuthSetProfileInputOauth (
    /**
     * the vault name to keep the access token under, for use in placeholders; a private one by
     * default
     */
    @SerialName("access_token")
    val accessToken: String? = null,

    /**
     * how the client's id and secret are sent; by default basic, then post if that fails
     */
    @SerialName("client_auth")
    val clientAuth: AuthSetProfileInputOauthClientAuth? = null,

    @SerialName("client_id")
    val clientId: String,

    /**
     * a vault name
     */
    @SerialName("client_secret")
    val clientSecret: String? = null,

    /**
     * when the token that is already under access_token expires
     */
    @SerialName("expires_unix_ms")
    val expiresUnixMs: Long? = null,

    /**
     * further fields of the token request, such as audience
     */
    val params: Map<String, String>? = null,

    /**
     * a vault name, rewritten when the provider rotates the token; without it, the grant is
     * client credentials
     */
    @SerialName("refresh_token")
    val refreshToken: String? = null,

    /**
     * OAuth scopes to ask for
     */
    val scopes: List<String>? = null,

    /**
     * the provider's token endpoint
     */
    @SerialName("token_url")
    val tokenUrl: String
)

/**
 * how the client's id and secret are sent; by default basic, then post if that fails
 */
@Serializable
enum class AuthSetProfileInputOauthClientAuth(val value: String) {
    @SerialName("basic") Basic("basic"),
    @SerialName("post") Post("post");
}

@Serializable
data class AuthSetProfileOutput (
    /**
     * the vault name of an API key, such as global/openai
     */
    @SerialName("api_key")
    val apiKey: String? = null,

    /**
     * instead of api_key
     */
    val oauth: AuthSetProfileOutputOauth? = null,

    /**
     * up to 128 letters, digits and . _ -
     */
    @SerialName("profile_id")
    val profileId: String,

    /**
     * global, agent:<id> or principal:<subject>; global by default for an admin, and otherwise
     * the caller's own
     */
    val scope: String? = null
)

@Serializable
data class AuthSetProfileOutputOauth (
    /**
     * the vault name to keep the access token under, for use in placeholders; a private one by
     * default
     */
    @SerialName("access_token")
    val accessToken: String? = null,

    /**
     * how the client's id and secret are sent; by default basic, then post if that fails
     */
    @SerialName("client_auth")
    val clientAuth: String? = null,

    @SerialName("client_id")
    val clientId: String,

    /**
     * a vault name
     */
    @SerialName("client_secret")
    val clientSecret: String? = null,

    /**
     * when the token that is already under access_token expires
     */
    @SerialName("expires_unix_ms")
    val expiresUnixMs: Long? = null,

    /**
     * further fields of the token request, such as audience
     */
    val params: Map<String, String>? = null,

    /**
     * a vault name, rewritten when the provider rotates the token; without it, the grant is
     * client credentials
     */
    @SerialName("refresh_token")
    val refreshToken: String? = null,

    /**
     * OAuth scopes to ask for
     */
    val scopes: List<String>? = null,

    /**
     * the provider's token endpoint
     */
    @SerialName("token_url")
    val tokenUrl: String
)

@Serializable
data class BrowserClickInput (
    val button: BrowserClickInputButton? = null,

    /**
     * 2 for a double click
     */
    @SerialName("click_count")
    val clickCount: Long? = null,

    /**
     * from the snapshot, such as e12
     */
    val ref: String? = null,

    /**
     * if the element cannot be used, keep a picture for Screenshot's last_failure
     */
    @SerialName("screenshot_on_failure")
    val screenshotOnFailure: Boolean? = null,

    /**
     * CSS, instead of ref
     */
    val selector: String? = null,

    /**
     * your default session if left out
     */
    @SerialName("session_id")
    val sessionId: String? = null,

    /**
     * false leaves out the tree
     */
    val snapshot: Boolean? = null,

    /**
     * at most the budget's, which is the default
     */
    @SerialName("timeout_ms")
    val timeoutMs: Long? = null
)

@Serializable
enum class BrowserClickInputButton(val value: String) {
    @SerialName("left") Left("left"),
    @SerialName("right") Right("right");
}

@Serializable
data class BrowserClickOutput (
    /**
     * a line for each element; [e12] is its ref
     */
    @SerialName("accessibility_tree")
    val accessibilityTree: String? = null,

    /**
     * the page waits for HandleDialog
     */
    val dialog: BrowserClickOutputDialog? = null,

    /**
     * the tabs that the page opened, for SwitchTab
     */
    @SerialName("new_tabs")
    val newTabs: List<String>? = null,

    /**
     * pass to Observe as offset for the rest of the tree
     */
    @SerialName("next_offset")
    val nextOffset: Long? = null,

    /**
     * what else happened, or why there is no tree
     */
    val notice: String? = null,

    @SerialName("scroll_x")
    val scrollX: Long? = null,

    @SerialName("scroll_y")
    val scrollY: Long? = null,

    /**
     * of Select: the values of the chosen options
     */
    val selected: List<String>? = null,

    val success: Boolean,
    val title: String,

    /**
     * the fields that were cut at the budget
     */
    val truncated: List<String>? = null,

    val url: String
)

@Serializable
data class BrowserClickOutputDialog (
    @SerialName("default_prompt")
    val defaultPrompt: String? = null,

    val message: String,

    /**
     * alert, confirm or prompt
     */
    val type: String
)

@Serializable
data class BrowserCloseSessionInput (
    /**
     * your default session if left out
     */
    @SerialName("session_id")
    val sessionId: String? = null
)

@Serializable
data class BrowserCloseSessionOutput (
    val closed: Boolean
)

@Serializable
data class BrowserCloseTabInput (
    /**
     * your default session if left out
     */
    @SerialName("session_id")
    val sessionId: String? = null,

    /**
     * from ListTabs; the active tab if left out
     */
    @SerialName("tab_id")
    val tabId: String? = null
)

@Serializable
data class BrowserCloseTabOutput (
    val tabs: List<BrowserCloseTabOutputTabsItem>? = null
)

@Serializable
data class BrowserCloseTabOutputTabsItem (
    val active: Boolean? = null,
    val dialog: BrowserCloseTabOutputTabsItemDialog? = null,

    @SerialName("tab_id")
    val tabId: String,

    val title: String,
    val url: String
)

@Serializable
data class BrowserCloseTabOutputTabsItemDialog (
    @SerialName("default_prompt")
    val defaultPrompt: String? = null,

    val message: String,

    /**
     * alert, confirm or prompt
     */
    val type: String
)

@Serializable
data class BrowserConsoleLogInput (
    /**
     * most entries to return, the newest
     */
    val limit: Long? = null,

    /**
     * leave out what is less severe
     */
    @SerialName("min_level")
    val minLevel: BrowserConsoleLogInputMinLevel? = null,

    /**
     * your default session if left out
     */
    @SerialName("session_id")
    val sessionId: String? = null,

    /**
     * only entries after this seq
     */
    val since: Long? = null
)

/**
 * leave out what is less severe
 */
@Serializable
enum class BrowserConsoleLogInputMinLevel(val value: String) {
    @SerialName("debug") Debug("debug"),
    @SerialName("error") Error("error"),
    @SerialName("info") Info("info"),
    @SerialName("warning") Warning("warning");
}

@Serializable
data class BrowserConsoleLogOutput (
    /**
     * how many older entries were cut
     */
    val dropped: Long? = null,

    val entries: List<BrowserConsoleLogOutputEntriesItem>? = null
)

@Serializable
data class BrowserConsoleLogOutputEntriesItem (
    val level: String,
    val seq: Long,

    /**
     * the script's URL and line
     */
    val source: String? = null,

    @SerialName("tab_id")
    val tabId: String? = null,

    val text: String,

    @SerialName("time_unix_ms")
    val timeUnixMs: Long
)

@Serializable
data class BrowserCreateProfileInput (
    /**
     * up to 100 characters, and unlike the names of the caller's other profiles
     */
    val name: String
)

@Serializable
data class BrowserCreateProfileOutput (
    /**
     * whether new sessions that name no profile get this one
     */
    val active: Boolean,

    @SerialName("created_unix_ms")
    val createdUnixMs: Long,

    /**
     * evaluate or placeholders, once it has used one and so refuses the other
     */
    val mode: String? = null,

    val name: String,

    @SerialName("profile_id")
    val profileId: String,

    @SerialName("updated_unix_ms")
    val updatedUnixMs: Long
)

@Serializable
data class BrowserCreateSessionInput (
    @SerialName("allow_downloads")
    val allowDownloads: Boolean? = null,

    /**
     * reach private addresses: for admin and the app's code
     */
    @SerialName("allow_private_targets")
    val allowPrivateTargets: Boolean? = null,

    /**
     * the only hosts that its pages may reach, such as example.com or *.example.com
     */
    @SerialName("allowed_domains")
    val allowedDomains: List<String>? = null,

    /**
     * values to lower
     */
    val budget: BrowserCreateSessionInputBudget? = null,

    /**
     * make it the session of your calls that name none
     */
    val default: Boolean? = null,

    /**
     * how long it lasts without a call: 10 minutes by default
     */
    @SerialName("idle_ttl_ms")
    val idleTtlMs: Long? = null,

    /**
     * the profile whose cookies and storage it uses and keeps
     */
    @SerialName("profile_id")
    val profileId: String? = null
)

/**
 * values to lower
 */
@Serializable
data class BrowserCreateSessionInputBudget (
    /**
     * may only be made longer
     */
    @SerialName("action_rate_window_ms")
    val actionRateWindowMs: Long? = null,

    @SerialName("max_action_log_entries")
    val maxActionLogEntries: Long? = null,

    @SerialName("max_action_timeout_ms")
    val maxActionTimeoutMs: Long? = null,

    @SerialName("max_actions_per_session")
    val maxActionsPerSession: Long? = null,

    @SerialName("max_actions_per_window")
    val maxActionsPerWindow: Long? = null,

    @SerialName("max_navigation_timeout_ms")
    val maxNavigationTimeoutMs: Long? = null,

    @SerialName("max_network_log_bytes")
    val maxNetworkLogBytes: Long? = null,

    @SerialName("max_network_log_entries")
    val maxNetworkLogEntries: Long? = null,

    @SerialName("max_observe_snapshot_bytes")
    val maxObserveSnapshotBytes: Long? = null,

    @SerialName("max_response_bytes")
    val maxResponseBytes: Long? = null,

    @SerialName("max_screenshot_bytes")
    val maxScreenshotBytes: Long? = null,

    @SerialName("max_session_lifetime_ms")
    val maxSessionLifetimeMs: Long? = null,

    @SerialName("max_tabs")
    val maxTabs: Long? = null,

    @SerialName("max_type_input_bytes")
    val maxTypeInputBytes: Long? = null,

    @SerialName("max_visible_text_bytes")
    val maxVisibleTextBytes: Long? = null
)

@Serializable
data class BrowserCreateSessionOutput (
    /**
     * how many it has been charged
     */
    val actions: Long,

    @SerialName("allow_downloads")
    val allowDownloads: Boolean,

    @SerialName("allow_private_targets")
    val allowPrivateTargets: Boolean,

    @SerialName("allowed_domains")
    val allowedDomains: List<String>? = null,

    @SerialName("created_unix_ms")
    val createdUnixMs: Long,

    val default: Boolean? = null,

    @SerialName("effective_budget")
    val effectiveBudget: BrowserCreateSessionOutputEffectiveBudget,

    @SerialName("idle_ttl_ms")
    val idleTtlMs: Long,

    @SerialName("profile_id")
    val profileId: String? = null,

    @SerialName("session_id")
    val sessionId: String,

    val subject: String,
    val tabs: Long,

    /**
     * when its latest call ended
     */
    @SerialName("used_unix_ms")
    val usedUnixMs: Long
)

@Serializable
data class BrowserCreateSessionOutputEffectiveBudget (
    /**
     * may only be made longer
     */
    @SerialName("action_rate_window_ms")
    val actionRateWindowMs: Long? = null,

    @SerialName("max_action_log_entries")
    val maxActionLogEntries: Long? = null,

    @SerialName("max_action_timeout_ms")
    val maxActionTimeoutMs: Long? = null,

    @SerialName("max_actions_per_session")
    val maxActionsPerSession: Long? = null,

    @SerialName("max_actions_per_window")
    val maxActionsPerWindow: Long? = null,

    @SerialName("max_navigation_timeout_ms")
    val maxNavigationTimeoutMs: Long? = null,

    @SerialName("max_network_log_bytes")
    val maxNetworkLogBytes: Long? = null,

    @SerialName("max_network_log_entries")
    val maxNetworkLogEntries: Long? = null,

    @SerialName("max_observe_snapshot_bytes")
    val maxObserveSnapshotBytes: Long? = null,

    @SerialName("max_response_bytes")
    val maxResponseBytes: Long? = null,

    @SerialName("max_screenshot_bytes")
    val maxScreenshotBytes: Long? = null,

    @SerialName("max_session_lifetime_ms")
    val maxSessionLifetimeMs: Long? = null,

    @SerialName("max_tabs")
    val maxTabs: Long? = null,

    @SerialName("max_type_input_bytes")
    val maxTypeInputBytes: Long? = null,

    @SerialName("max_visible_text_bytes")
    val maxVisibleTextBytes: Long? = null
)

@Serializable
data class BrowserDeleteProfileInput (
    @SerialName("profile_id")
    val profileId: String
)

@Serializable
data class BrowserDeleteProfileOutput (
    /**
     * false if there was no such profile
     */
    val deleted: Boolean
)

@Serializable
data class BrowserEvaluateInput (
    /**
     * JavaScript; a promise is awaited
     */
    val expression: String,

    /**
     * your default session if left out
     */
    @SerialName("session_id")
    val sessionId: String? = null,

    /**
     * at most the budget's, which is the default
     */
    @SerialName("timeout_ms")
    val timeoutMs: Long? = null
)

@Serializable
data class BrowserEvaluateOutput (
    /**
     * null for undefined; text for NaN, Infinity and a BigInt
     */
    val value: JsonElement?
)

@Serializable
data class BrowserExportPdfInput (
    val landscape: Boolean? = null,

    /**
     * such as 1-5, 8; all by default
     */
    @SerialName("page_ranges")
    val pageRanges: String? = null,

    /**
     * your default session if left out
     */
    @SerialName("session_id")
    val sessionId: String? = null
)

@Serializable
data class BrowserExportPdfOutput (
    @SerialName("mime_type")
    val mimeType: String,

    @SerialName("pdf_base64")
    val pdfBase64: String,

    @SerialName("size_bytes")
    val sizeBytes: Long
)

@Serializable
data class BrowserGetPermissionsInput (
    /**
     * your default session if left out
     */
    @SerialName("session_id")
    val sessionId: String? = null
)

@Serializable
data class BrowserGetPermissionsOutput (
    val camera: String? = null,
    val clipboard: String? = null,
    val location: String? = null,
    val microphone: String? = null,
    val notifications: String? = null
)

@Serializable
data class BrowserGetSessionInput (
    /**
     * your default session if left out
     */
    @SerialName("session_id")
    val sessionId: String? = null
)

@Serializable
data class BrowserGetSessionOutput (
    /**
     * how many it has been charged
     */
    val actions: Long,

    @SerialName("allow_downloads")
    val allowDownloads: Boolean,

    @SerialName("allow_private_targets")
    val allowPrivateTargets: Boolean,

    @SerialName("allowed_domains")
    val allowedDomains: List<String>? = null,

    @SerialName("created_unix_ms")
    val createdUnixMs: Long,

    val default: Boolean? = null,

    @SerialName("effective_budget")
    val effectiveBudget: BrowserGetSessionOutputEffectiveBudget,

    @SerialName("idle_ttl_ms")
    val idleTtlMs: Long,

    @SerialName("profile_id")
    val profileId: String? = null,

    @SerialName("session_id")
    val sessionId: String,

    val subject: String,
    val tabs: Long,

    /**
     * when its latest call ended
     */
    @SerialName("used_unix_ms")
    val usedUnixMs: Long
)

@Serializable
data class BrowserGetSessionOutputEffectiveBudget (
    /**
     * may only be made longer
     */
    @SerialName("action_rate_window_ms")
    val actionRateWindowMs: Long? = null,

    @SerialName("max_action_log_entries")
    val maxActionLogEntries: Long? = null,

    @SerialName("max_action_timeout_ms")
    val maxActionTimeoutMs: Long? = null,

    @SerialName("max_actions_per_session")
    val maxActionsPerSession: Long? = null,

    @SerialName("max_actions_per_window")
    val maxActionsPerWindow: Long? = null,

    @SerialName("max_navigation_timeout_ms")
    val maxNavigationTimeoutMs: Long? = null,

    @SerialName("max_network_log_bytes")
    val maxNetworkLogBytes: Long? = null,

    @SerialName("max_network_log_entries")
    val maxNetworkLogEntries: Long? = null,

    @SerialName("max_observe_snapshot_bytes")
    val maxObserveSnapshotBytes: Long? = null,

    @SerialName("max_response_bytes")
    val maxResponseBytes: Long? = null,

    @SerialName("max_screenshot_bytes")
    val maxScreenshotBytes: Long? = null,

    @SerialName("max_session_lifetime_ms")
    val maxSessionLifetimeMs: Long? = null,

    @SerialName("max_tabs")
    val maxTabs: Long? = null,

    @SerialName("max_type_input_bytes")
    val maxTypeInputBytes: Long? = null,

    @SerialName("max_visible_text_bytes")
    val maxVisibleTextBytes: Long? = null
)

@Serializable
data class BrowserGetTitleInput (
    /**
     * your default session if left out
     */
    @SerialName("session_id")
    val sessionId: String? = null
)

@Serializable
data class BrowserGetTitleOutput (
    val title: String
)

@Serializable
data class BrowserHandleDialogInput (
    /**
     * true for OK, false for Cancel
     */
    val accept: Boolean,

    /**
     * the answer to a prompt; its default if left out
     */
    @SerialName("prompt_text")
    val promptText: String? = null,

    /**
     * your default session if left out
     */
    @SerialName("session_id")
    val sessionId: String? = null
)

@Serializable
data class BrowserHandleDialogOutput (
    /**
     * a line for each element; [e12] is its ref
     */
    @SerialName("accessibility_tree")
    val accessibilityTree: String? = null,

    /**
     * the page waits for HandleDialog
     */
    val dialog: BrowserHandleDialogOutputDialog? = null,

    /**
     * pass to Observe as offset for the rest of the tree
     */
    @SerialName("next_offset")
    val nextOffset: Long? = null,

    /**
     * what else happened, or why there is no tree
     */
    val notice: String? = null,

    /**
     * the fields that were cut at the budget
     */
    val truncated: List<String>? = null
)

@Serializable
data class BrowserHandleDialogOutputDialog (
    @SerialName("default_prompt")
    val defaultPrompt: String? = null,

    val message: String,

    /**
     * alert, confirm or prompt
     */
    val type: String
)

@Serializable
data class BrowserHealthOutput (
    @SerialName("active_sessions")
    val activeSessions: Long,

    /**
     * what to install, if it is missing
     */
    val problem: String? = null,

    /**
     * whether the running Chromium uses its own sandbox
     */
    val sandboxed: Boolean? = null,

    /**
     * running, idle (the next session starts it) or missing
     */
    val status: String,

    val version: String? = null
)

@Serializable
data class BrowserHighlightInput (
    /**
     * 3000 by default
     */
    @SerialName("duration_ms")
    val durationMs: Long? = null,

    /**
     * from the snapshot, such as e12
     */
    val ref: String? = null,

    /**
     * if the element cannot be used, keep a picture for Screenshot's last_failure
     */
    @SerialName("screenshot_on_failure")
    val screenshotOnFailure: Boolean? = null,

    /**
     * CSS, instead of ref
     */
    val selector: String? = null,

    /**
     * your default session if left out
     */
    @SerialName("session_id")
    val sessionId: String? = null,

    /**
     * false leaves out the tree
     */
    val snapshot: Boolean? = null,

    /**
     * at most the budget's, which is the default
     */
    @SerialName("timeout_ms")
    val timeoutMs: Long? = null
)

@Serializable
data class BrowserHighlightOutput (
    /**
     * a line for each element; [e12] is its ref
     */
    @SerialName("accessibility_tree")
    val accessibilityTree: String? = null,

    /**
     * the page waits for HandleDialog
     */
    val dialog: BrowserHighlightOutputDialog? = null,

    /**
     * the tabs that the page opened, for SwitchTab
     */
    @SerialName("new_tabs")
    val newTabs: List<String>? = null,

    /**
     * pass to Observe as offset for the rest of the tree
     */
    @SerialName("next_offset")
    val nextOffset: Long? = null,

    /**
     * what else happened, or why there is no tree
     */
    val notice: String? = null,

    @SerialName("scroll_x")
    val scrollX: Long? = null,

    @SerialName("scroll_y")
    val scrollY: Long? = null,

    /**
     * of Select: the values of the chosen options
     */
    val selected: List<String>? = null,

    val success: Boolean,
    val title: String,

    /**
     * the fields that were cut at the budget
     */
    val truncated: List<String>? = null,

    val url: String
)

@Serializable
data class BrowserHighlightOutputDialog (
    @SerialName("default_prompt")
    val defaultPrompt: String? = null,

    val message: String,

    /**
     * alert, confirm or prompt
     */
    val type: String
)

@Serializable
data class BrowserInspectSessionInput (
    /**
     * your default session if left out
     */
    @SerialName("session_id")
    val sessionId: String? = null
)

@Serializable
data class BrowserInspectSessionOutput (
    /**
     * oldest first
     */
    @SerialName("action_log")
    val actionLog: List<BrowserInspectSessionOutputActionLogItem>? = null,

    /**
     * how many earlier ones there were
     */
    @SerialName("action_log_cut")
    val actionLogCut: Long? = null,

    /**
     * how many it has been charged
     */
    val actions: Long,

    @SerialName("allow_downloads")
    val allowDownloads: Boolean,

    @SerialName("allow_private_targets")
    val allowPrivateTargets: Boolean,

    @SerialName("allowed_domains")
    val allowedDomains: List<String>? = null,

    val cookies: List<BrowserInspectSessionOutputCookiesItem>? = null,

    /**
     * how many more there are
     */
    @SerialName("cookies_cut")
    val cookiesCut: Long? = null,

    @SerialName("created_unix_ms")
    val createdUnixMs: Long,

    val default: Boolean? = null,

    @SerialName("effective_budget")
    val effectiveBudget: BrowserInspectSessionOutputEffectiveBudget,

    @SerialName("idle_ttl_ms")
    val idleTtlMs: Long,

    /**
     * evaluate or placeholders, once it has used one and so refuses the other
     */
    val mode: String? = null,

    /**
     * why its profile is not up to date
     */
    @SerialName("profile_error")
    val profileError: String? = null,

    @SerialName("profile_id")
    val profileId: String? = null,

    @SerialName("session_id")
    val sessionId: String,

    val storage: List<BrowserInspectSessionOutputStorageItem>? = null,

    /**
     * how many more there are
     */
    @SerialName("storage_cut")
    val storageCut: Long? = null,

    val subject: String,
    val tabs: Long,

    /**
     * when its latest call ended
     */
    @SerialName("used_unix_ms")
    val usedUnixMs: Long
)

@Serializable
data class BrowserInspectSessionOutputActionLogItem (
    @SerialName("duration_ms")
    val durationMs: Long,

    /**
     * OK, or the code of the error
     */
    val outcome: String,

    val process: String,

    @SerialName("time_unix_ms")
    val timeUnixMs: Long
)

@Serializable
data class BrowserInspectSessionOutputCookiesItem (
    val domain: String,

    @SerialName("expires_unix_ms")
    val expiresUnixMs: Long? = null,

    @SerialName("http_only")
    val httpOnly: Boolean,

    val name: String,
    val path: String,
    val secure: Boolean,

    @SerialName("value_bytes")
    val valueBytes: Long
)

@Serializable
data class BrowserInspectSessionOutputEffectiveBudget (
    /**
     * may only be made longer
     */
    @SerialName("action_rate_window_ms")
    val actionRateWindowMs: Long? = null,

    @SerialName("max_action_log_entries")
    val maxActionLogEntries: Long? = null,

    @SerialName("max_action_timeout_ms")
    val maxActionTimeoutMs: Long? = null,

    @SerialName("max_actions_per_session")
    val maxActionsPerSession: Long? = null,

    @SerialName("max_actions_per_window")
    val maxActionsPerWindow: Long? = null,

    @SerialName("max_navigation_timeout_ms")
    val maxNavigationTimeoutMs: Long? = null,

    @SerialName("max_network_log_bytes")
    val maxNetworkLogBytes: Long? = null,

    @SerialName("max_network_log_entries")
    val maxNetworkLogEntries: Long? = null,

    @SerialName("max_observe_snapshot_bytes")
    val maxObserveSnapshotBytes: Long? = null,

    @SerialName("max_response_bytes")
    val maxResponseBytes: Long? = null,

    @SerialName("max_screenshot_bytes")
    val maxScreenshotBytes: Long? = null,

    @SerialName("max_session_lifetime_ms")
    val maxSessionLifetimeMs: Long? = null,

    @SerialName("max_tabs")
    val maxTabs: Long? = null,

    @SerialName("max_type_input_bytes")
    val maxTypeInputBytes: Long? = null,

    @SerialName("max_visible_text_bytes")
    val maxVisibleTextBytes: Long? = null
)

@Serializable
data class BrowserInspectSessionOutputStorageItem (
    val key: String,
    val origin: String,

    @SerialName("value_bytes")
    val valueBytes: Long
)

@Serializable
data class BrowserListDownloadArtifactsInput (
    /**
     * your default session if left out
     */
    @SerialName("session_id")
    val sessionId: String? = null
)

@Serializable
data class BrowserListDownloadArtifactsOutput (
    val artifacts: List<BrowserListDownloadArtifactsOutputArtifactsItem>? = null
)

@Serializable
data class BrowserListDownloadArtifactsOutputArtifactsItem (
    @SerialName("artifact_id")
    val artifactId: String,

    @SerialName("created_unix_ms")
    val createdUnixMs: Long,

    val error: String? = null,

    @SerialName("file_name")
    val fileName: String,

    @SerialName("mime_type")
    val mimeType: String? = null,

    @SerialName("quarantine_reason")
    val quarantineReason: String? = null,

    val quarantined: Boolean,
    val sha256: String? = null,

    @SerialName("size_bytes")
    val sizeBytes: Long,

    @SerialName("source_url")
    val sourceUrl: String,

    /**
     * in_progress, complete or failed
     */
    val state: String
)

@Serializable
data class BrowserListProfilesInput (
    /**
     * next_after of the previous page
     */
    val after: String? = null,

    /**
     * most items to return: 100 by default, 1000 at most
     */
    val limit: Long? = null
)

@Serializable
data class BrowserListProfilesOutput (
    /**
     * pass as after to get the next page; absent on the last one
     */
    @SerialName("next_after")
    val nextAfter: String? = null,

    /**
     * oldest first
     */
    val profiles: List<BrowserListProfilesOutputProfilesItem>? = null
)

@Serializable
data class BrowserListProfilesOutputProfilesItem (
    /**
     * whether new sessions that name no profile get this one
     */
    val active: Boolean,

    @SerialName("created_unix_ms")
    val createdUnixMs: Long,

    /**
     * evaluate or placeholders, once it has used one and so refuses the other
     */
    val mode: String? = null,

    val name: String,

    @SerialName("profile_id")
    val profileId: String,

    @SerialName("updated_unix_ms")
    val updatedUnixMs: Long
)

@Serializable
data class BrowserListSessionsInput (
    /**
     * next_after of the previous page
     */
    val after: String? = null,

    /**
     * most items to return: 100 by default, 1000 at most
     */
    val limit: Long? = null
)

@Serializable
data class BrowserListSessionsOutput (
    /**
     * pass as after to get the next page; absent on the last one
     */
    @SerialName("next_after")
    val nextAfter: String? = null,

    val sessions: List<BrowserListSessionsOutputSessionsItem>? = null
)

@Serializable
data class BrowserListSessionsOutputSessionsItem (
    /**
     * how many it has been charged
     */
    val actions: Long,

    @SerialName("allow_downloads")
    val allowDownloads: Boolean,

    @SerialName("allow_private_targets")
    val allowPrivateTargets: Boolean,

    @SerialName("allowed_domains")
    val allowedDomains: List<String>? = null,

    @SerialName("created_unix_ms")
    val createdUnixMs: Long,

    val default: Boolean? = null,

    @SerialName("effective_budget")
    val effectiveBudget: BrowserListSessionsOutputSessionsItemEffectiveBudget,

    @SerialName("idle_ttl_ms")
    val idleTtlMs: Long,

    @SerialName("profile_id")
    val profileId: String? = null,

    @SerialName("session_id")
    val sessionId: String,

    val subject: String,
    val tabs: Long,

    /**
     * when its latest call ended
     */
    @SerialName("used_unix_ms")
    val usedUnixMs: Long
)

@Serializable
data class BrowserListSessionsOutputSessionsItemEffectiveBudget (
    /**
     * may only be made longer
     */
    @SerialName("action_rate_window_ms")
    val actionRateWindowMs: Long? = null,

    @SerialName("max_action_log_entries")
    val maxActionLogEntries: Long? = null,

    @SerialName("max_action_timeout_ms")
    val maxActionTimeoutMs: Long? = null,

    @SerialName("max_actions_per_session")
    val maxActionsPerSession: Long? = null,

    @SerialName("max_actions_per_window")
    val maxActionsPerWindow: Long? = null,

    @SerialName("max_navigation_timeout_ms")
    val maxNavigationTimeoutMs: Long? = null,

    @SerialName("max_network_log_bytes")
    val maxNetworkLogBytes: Long? = null,

    @SerialName("max_network_log_entries")
    val maxNetworkLogEntries: Long? = null,

    @SerialName("max_observe_snapshot_bytes")
    val maxObserveSnapshotBytes: Long? = null,

    @SerialName("max_response_bytes")
    val maxResponseBytes: Long? = null,

    @SerialName("max_screenshot_bytes")
    val maxScreenshotBytes: Long? = null,

    @SerialName("max_session_lifetime_ms")
    val maxSessionLifetimeMs: Long? = null,

    @SerialName("max_tabs")
    val maxTabs: Long? = null,

    @SerialName("max_type_input_bytes")
    val maxTypeInputBytes: Long? = null,

    @SerialName("max_visible_text_bytes")
    val maxVisibleTextBytes: Long? = null
)

@Serializable
data class BrowserListTabsInput (
    /**
     * your default session if left out
     */
    @SerialName("session_id")
    val sessionId: String? = null
)

@Serializable
data class BrowserListTabsOutput (
    val tabs: List<BrowserListTabsOutputTabsItem>? = null
)

@Serializable
data class BrowserListTabsOutputTabsItem (
    val active: Boolean? = null,
    val dialog: BrowserListTabsOutputTabsItemDialog? = null,

    @SerialName("tab_id")
    val tabId: String,

    val title: String,
    val url: String
)

@Serializable
data class BrowserListTabsOutputTabsItemDialog (
    @SerialName("default_prompt")
    val defaultPrompt: String? = null,

    val message: String,

    /**
     * alert, confirm or prompt
     */
    val type: String
)

@Serializable
data class BrowserNavigateInput (
    /**
     * your default session if left out
     */
    @SerialName("session_id")
    val sessionId: String? = null,

    /**
     * false leaves out the tree
     */
    val snapshot: Boolean? = null,

    /**
     * at most the budget's, which is the default
     */
    @SerialName("timeout_ms")
    val timeoutMs: Long? = null,

    /**
     * an http or https URL
     */
    val url: String
)

@Serializable
data class BrowserNavigateOutput (
    /**
     * a line for each element; [e12] is its ref
     */
    @SerialName("accessibility_tree")
    val accessibilityTree: String? = null,

    /**
     * the page waits for HandleDialog
     */
    val dialog: BrowserNavigateOutputDialog? = null,

    /**
     * if the URL was a download, which leaves the page as it was
     */
    val download: BrowserNavigateOutputDownload? = null,

    @SerialName("final_url")
    val finalUrl: String,

    /**
     * pass to Observe as offset for the rest of the tree
     */
    @SerialName("next_offset")
    val nextOffset: Long? = null,

    /**
     * what else happened, or why there is no tree
     */
    val notice: String? = null,

    @SerialName("status_code")
    val statusCode: Long,

    val title: String,

    /**
     * the fields that were cut at the budget
     */
    val truncated: List<String>? = null
)

@Serializable
data class BrowserNavigateOutputDialog (
    @SerialName("default_prompt")
    val defaultPrompt: String? = null,

    val message: String,

    /**
     * alert, confirm or prompt
     */
    val type: String
)

@Serializable
data class BrowserNavigateOutputDownload (
    @SerialName("artifact_id")
    val artifactId: String,

    @SerialName("created_unix_ms")
    val createdUnixMs: Long,

    val error: String? = null,

    @SerialName("file_name")
    val fileName: String,

    @SerialName("mime_type")
    val mimeType: String? = null,

    @SerialName("quarantine_reason")
    val quarantineReason: String? = null,

    val quarantined: Boolean,
    val sha256: String? = null,

    @SerialName("size_bytes")
    val sizeBytes: Long,

    @SerialName("source_url")
    val sourceUrl: String,

    /**
     * in_progress, complete or failed
     */
    val state: String
)

@Serializable
data class BrowserNetworkLogInput (
    /**
     * most entries to return, the newest
     */
    val limit: Long? = null,

    /**
     * your default session if left out
     */
    @SerialName("session_id")
    val sessionId: String? = null,

    /**
     * only entries after this seq
     */
    val since: Long? = null
)

@Serializable
data class BrowserNetworkLogOutput (
    /**
     * how many older entries were cut
     */
    val dropped: Long? = null,

    val entries: List<BrowserNetworkLogOutputEntriesItem>? = null,

    /**
     * the latest addresses that the session was kept from
     */
    val refused: List<BrowserNetworkLogOutputRefusedItem>? = null
)

@Serializable
data class BrowserNetworkLogOutputEntriesItem (
    val bytes: Long? = null,

    @SerialName("duration_ms")
    val durationMs: Long? = null,

    val error: String? = null,
    val method: String,
    val seq: Long,

    @SerialName("status_code")
    val statusCode: Long? = null,

    @SerialName("tab_id")
    val tabId: String? = null,

    @SerialName("time_unix_ms")
    val timeUnixMs: Long,

    val type: String,
    val url: String
)

@Serializable
data class BrowserNetworkLogOutputRefusedItem (
    val address: String,
    val reason: String
)

@Serializable
data class BrowserObserveInput (
    @SerialName("include_dom")
    val includeDom: Boolean? = null,

    /**
     * true if left out, except with an offset
     */
    @SerialName("include_visible_text")
    val includeVisibleText: Boolean? = null,

    /**
     * of the tree and of the DOM; at most the budget's, which is the default
     */
    @SerialName("max_bytes")
    val maxBytes: Long? = null,

    /**
     * next_offset of the previous part
     */
    val offset: Long? = null,

    /**
     * from the snapshot, such as e12
     */
    val ref: String? = null,

    /**
     * CSS, instead of ref
     */
    val selector: String? = null,

    /**
     * your default session if left out
     */
    @SerialName("session_id")
    val sessionId: String? = null,

    /**
     * at most the budget's, which is the default
     */
    @SerialName("timeout_ms")
    val timeoutMs: Long? = null
)

@Serializable
data class BrowserObserveOutput (
    /**
     * a line for each element; [e12] is its ref
     */
    @SerialName("accessibility_tree")
    val accessibilityTree: String? = null,

    /**
     * the page waits for HandleDialog
     */
    val dialog: BrowserObserveOutputDialog? = null,

    val dom: String? = null,

    /**
     * pass to Observe as offset for the rest of the tree
     */
    @SerialName("next_offset")
    val nextOffset: Long? = null,

    /**
     * what else happened, or why there is no tree
     */
    val notice: String? = null,

    val title: String,

    /**
     * the fields that were cut at the budget
     */
    val truncated: List<String>? = null,

    val url: String,

    @SerialName("visible_text")
    val visibleText: String? = null
)

@Serializable
data class BrowserObserveOutputDialog (
    @SerialName("default_prompt")
    val defaultPrompt: String? = null,

    val message: String,

    /**
     * alert, confirm or prompt
     */
    val type: String
)

@Serializable
data class BrowserOpenTabInput (
    /**
     * your default session if left out
     */
    @SerialName("session_id")
    val sessionId: String? = null,

    /**
     * false leaves out the tree
     */
    val snapshot: Boolean? = null,

    /**
     * at most the budget's, which is the default
     */
    @SerialName("timeout_ms")
    val timeoutMs: Long? = null,

    /**
     * an http or https URL; a blank tab if left out
     */
    val url: String? = null
)

@Serializable
data class BrowserOpenTabOutput (
    /**
     * a line for each element; [e12] is its ref
     */
    @SerialName("accessibility_tree")
    val accessibilityTree: String? = null,

    /**
     * the page waits for HandleDialog
     */
    val dialog: BrowserOpenTabOutputDialog? = null,

    /**
     * if the URL was a download, which leaves the page as it was
     */
    val download: BrowserOpenTabOutputDownload? = null,

    @SerialName("final_url")
    val finalUrl: String,

    /**
     * pass to Observe as offset for the rest of the tree
     */
    @SerialName("next_offset")
    val nextOffset: Long? = null,

    /**
     * what else happened, or why there is no tree
     */
    val notice: String? = null,

    @SerialName("status_code")
    val statusCode: Long,

    @SerialName("tab_id")
    val tabId: String,

    val title: String,

    /**
     * the fields that were cut at the budget
     */
    val truncated: List<String>? = null
)

@Serializable
data class BrowserOpenTabOutputDialog (
    @SerialName("default_prompt")
    val defaultPrompt: String? = null,

    val message: String,

    /**
     * alert, confirm or prompt
     */
    val type: String
)

@Serializable
data class BrowserOpenTabOutputDownload (
    @SerialName("artifact_id")
    val artifactId: String,

    @SerialName("created_unix_ms")
    val createdUnixMs: Long,

    val error: String? = null,

    @SerialName("file_name")
    val fileName: String,

    @SerialName("mime_type")
    val mimeType: String? = null,

    @SerialName("quarantine_reason")
    val quarantineReason: String? = null,

    val quarantined: Boolean,
    val sha256: String? = null,

    @SerialName("size_bytes")
    val sizeBytes: Long,

    @SerialName("source_url")
    val sourceUrl: String,

    /**
     * in_progress, complete or failed
     */
    val state: String
)

@Serializable
data class BrowserPressInput (
    /**
     * such as Enter, Escape, ArrowDown or Control+a
     */
    val key: String,

    /**
     * from the snapshot, such as e12
     */
    val ref: String? = null,

    /**
     * if the element cannot be used, keep a picture for Screenshot's last_failure
     */
    @SerialName("screenshot_on_failure")
    val screenshotOnFailure: Boolean? = null,

    /**
     * CSS, instead of ref
     */
    val selector: String? = null,

    /**
     * your default session if left out
     */
    @SerialName("session_id")
    val sessionId: String? = null,

    /**
     * false leaves out the tree
     */
    val snapshot: Boolean? = null,

    /**
     * at most the budget's, which is the default
     */
    @SerialName("timeout_ms")
    val timeoutMs: Long? = null
)

@Serializable
data class BrowserPressOutput (
    /**
     * a line for each element; [e12] is its ref
     */
    @SerialName("accessibility_tree")
    val accessibilityTree: String? = null,

    /**
     * the page waits for HandleDialog
     */
    val dialog: BrowserPressOutputDialog? = null,

    /**
     * the tabs that the page opened, for SwitchTab
     */
    @SerialName("new_tabs")
    val newTabs: List<String>? = null,

    /**
     * pass to Observe as offset for the rest of the tree
     */
    @SerialName("next_offset")
    val nextOffset: Long? = null,

    /**
     * what else happened, or why there is no tree
     */
    val notice: String? = null,

    @SerialName("scroll_x")
    val scrollX: Long? = null,

    @SerialName("scroll_y")
    val scrollY: Long? = null,

    /**
     * of Select: the values of the chosen options
     */
    val selected: List<String>? = null,

    val success: Boolean,
    val title: String,

    /**
     * the fields that were cut at the budget
     */
    val truncated: List<String>? = null,

    val url: String
)

@Serializable
data class BrowserPressOutputDialog (
    @SerialName("default_prompt")
    val defaultPrompt: String? = null,

    val message: String,

    /**
     * alert, confirm or prompt
     */
    val type: String
)

@Serializable
data class BrowserReadDownloadArtifactInput (
    @SerialName("artifact_id")
    val artifactId: String,

    /**
     * 4 MiB by default, and at most
     */
    @SerialName("max_bytes")
    val maxBytes: Long? = null,

    /**
     * next_offset of the previous part
     */
    val offset: Long? = null,

    /**
     * your default session if left out
     */
    @SerialName("session_id")
    val sessionId: String? = null
)

@Serializable
data class BrowserReadDownloadArtifactOutput (
    @SerialName("artifact_id")
    val artifactId: String,

    @SerialName("content_base64")
    val contentBase64: String,

    @SerialName("created_unix_ms")
    val createdUnixMs: Long,

    val error: String? = null,

    @SerialName("file_name")
    val fileName: String,

    @SerialName("mime_type")
    val mimeType: String? = null,

    /**
     * absent on the last part
     */
    @SerialName("next_offset")
    val nextOffset: Long? = null,

    @SerialName("quarantine_reason")
    val quarantineReason: String? = null,

    val quarantined: Boolean,

    /**
     * a secret was taken out, so the size and hash are not the content's
     */
    val redacted: Boolean? = null,

    val sha256: String? = null,

    @SerialName("size_bytes")
    val sizeBytes: Long,

    @SerialName("source_url")
    val sourceUrl: String,

    /**
     * in_progress, complete or failed
     */
    val state: String
)

@Serializable
data class BrowserRelayActionInput (
    val action: BrowserRelayActionInputAction,

    /**
     * from the snapshot, such as e12
     */
    val ref: String? = null,

    /**
     * CSS, instead of ref
     */
    val selector: String? = null,

    /**
     * your default session if left out
     */
    @SerialName("session_id")
    val sessionId: String? = null,

    /**
     * for open_tab
     */
    val url: String? = null
)

@Serializable
enum class BrowserRelayActionInputAction(val value: String) {
    @SerialName("capture_selection") CaptureSelection("capture_selection"),
    @SerialName("open_tab") OpenTab("open_tab"),
    @SerialName("send_page_snapshot") SendPageSnapshot("send_page_snapshot");
}

@Serializable
data class BrowserRelayActionOutput (
    /**
     * a line for each element; [e12] is its ref
     */
    @SerialName("accessibility_tree")
    val accessibilityTree: String? = null,

    /**
     * the page waits for HandleDialog
     */
    val dialog: BrowserRelayActionOutputDialog? = null,

    val dom: String? = null,

    /**
     * pass to Observe as offset for the rest of the tree
     */
    @SerialName("next_offset")
    val nextOffset: Long? = null,

    /**
     * what else happened, or why there is no tree
     */
    val notice: String? = null,

    /**
     * what is selected in the page, or the text of the element
     */
    @SerialName("selected_text")
    val selectedText: String? = null,

    @SerialName("tab_id")
    val tabId: String,

    val title: String,

    /**
     * the fields that were cut at the budget
     */
    val truncated: List<String>? = null,

    val url: String,

    @SerialName("visible_text")
    val visibleText: String? = null
)

@Serializable
data class BrowserRelayActionOutputDialog (
    @SerialName("default_prompt")
    val defaultPrompt: String? = null,

    val message: String,

    /**
     * alert, confirm or prompt
     */
    val type: String
)

@Serializable
data class BrowserRenameProfileInput (
    /**
     * up to 100 characters, and unlike the names of the caller's other profiles
     */
    val name: String,

    @SerialName("profile_id")
    val profileId: String
)

@Serializable
data class BrowserRenameProfileOutput (
    /**
     * up to 100 characters, and unlike the names of the caller's other profiles
     */
    val name: String,

    @SerialName("profile_id")
    val profileId: String
)

@Serializable
data class BrowserResetStateInput (
    /**
     * your default session if left out
     */
    @SerialName("session_id")
    val sessionId: String? = null
)

@Serializable
data class BrowserResetStateOutput (
    @SerialName("cookies_cleared")
    val cookiesCleared: Long,

    /**
     * the one blank tab
     */
    @SerialName("tab_id")
    val tabId: String
)

@Serializable
data class BrowserScreenshotInput (
    /**
     * png by default, or jpeg if that is too large
     */
    val format: BrowserScreenshotInputFormat? = null,

    /**
     * the whole page, not only the window
     */
    @SerialName("full_page")
    val fullPage: Boolean? = null,

    /**
     * instead, the picture that screenshot_on_failure kept
     */
    @SerialName("last_failure")
    val lastFailure: Boolean? = null,

    /**
     * your default session if left out
     */
    @SerialName("session_id")
    val sessionId: String? = null
)

/**
 * png by default, or jpeg if that is too large
 */
@Serializable
enum class BrowserScreenshotInputFormat(val value: String) {
    @SerialName("jpeg") JPEG("jpeg"),
    @SerialName("png") PNG("png");
}

@Serializable
data class BrowserScreenshotOutput (
    @SerialName("image_base64")
    val imageBase64: String,

    @SerialName("mime_type")
    val mimeType: String,

    /**
     * the page is larger than 4096 by 8192 pixels
     */
    val truncated: Boolean? = null
)

@Serializable
data class BrowserScrollInput (
    /**
     * pixels to the right
     */
    @SerialName("delta_x")
    val deltaX: Long? = null,

    /**
     * pixels down; negative for up
     */
    @SerialName("delta_y")
    val deltaY: Long? = null,

    /**
     * from the snapshot, such as e12
     */
    val ref: String? = null,

    /**
     * if the element cannot be used, keep a picture for Screenshot's last_failure
     */
    @SerialName("screenshot_on_failure")
    val screenshotOnFailure: Boolean? = null,

    /**
     * CSS, instead of ref
     */
    val selector: String? = null,

    /**
     * your default session if left out
     */
    @SerialName("session_id")
    val sessionId: String? = null,

    /**
     * false leaves out the tree
     */
    val snapshot: Boolean? = null,

    /**
     * at most the budget's, which is the default
     */
    @SerialName("timeout_ms")
    val timeoutMs: Long? = null
)

@Serializable
data class BrowserScrollOutput (
    /**
     * a line for each element; [e12] is its ref
     */
    @SerialName("accessibility_tree")
    val accessibilityTree: String? = null,

    /**
     * the page waits for HandleDialog
     */
    val dialog: BrowserScrollOutputDialog? = null,

    /**
     * the tabs that the page opened, for SwitchTab
     */
    @SerialName("new_tabs")
    val newTabs: List<String>? = null,

    /**
     * pass to Observe as offset for the rest of the tree
     */
    @SerialName("next_offset")
    val nextOffset: Long? = null,

    /**
     * what else happened, or why there is no tree
     */
    val notice: String? = null,

    @SerialName("scroll_x")
    val scrollX: Long? = null,

    @SerialName("scroll_y")
    val scrollY: Long? = null,

    /**
     * of Select: the values of the chosen options
     */
    val selected: List<String>? = null,

    val success: Boolean,
    val title: String,

    /**
     * the fields that were cut at the budget
     */
    val truncated: List<String>? = null,

    val url: String
)

@Serializable
data class BrowserScrollOutputDialog (
    @SerialName("default_prompt")
    val defaultPrompt: String? = null,

    val message: String,

    /**
     * alert, confirm or prompt
     */
    val type: String
)

@Serializable
data class BrowserSelectInput (
    /**
     * from the snapshot, such as e12
     */
    val ref: String? = null,

    /**
     * if the element cannot be used, keep a picture for Screenshot's last_failure
     */
    @SerialName("screenshot_on_failure")
    val screenshotOnFailure: Boolean? = null,

    /**
     * CSS, instead of ref
     */
    val selector: String? = null,

    /**
     * your default session if left out
     */
    @SerialName("session_id")
    val sessionId: String? = null,

    /**
     * false leaves out the tree
     */
    val snapshot: Boolean? = null,

    /**
     * at most the budget's, which is the default
     */
    @SerialName("timeout_ms")
    val timeoutMs: Long? = null,

    /**
     * an option's value or label
     */
    val value: String? = null,

    /**
     * instead of value, where several can be chosen
     */
    val values: List<String>? = null
)

@Serializable
data class BrowserSelectOutput (
    /**
     * a line for each element; [e12] is its ref
     */
    @SerialName("accessibility_tree")
    val accessibilityTree: String? = null,

    /**
     * the page waits for HandleDialog
     */
    val dialog: BrowserSelectOutputDialog? = null,

    /**
     * the tabs that the page opened, for SwitchTab
     */
    @SerialName("new_tabs")
    val newTabs: List<String>? = null,

    /**
     * pass to Observe as offset for the rest of the tree
     */
    @SerialName("next_offset")
    val nextOffset: Long? = null,

    /**
     * what else happened, or why there is no tree
     */
    val notice: String? = null,

    @SerialName("scroll_x")
    val scrollX: Long? = null,

    @SerialName("scroll_y")
    val scrollY: Long? = null,

    /**
     * of Select: the values of the chosen options
     */
    val selected: List<String>? = null,

    val success: Boolean,
    val title: String,

    /**
     * the fields that were cut at the budget
     */
    val truncated: List<String>? = null,

    val url: String
)

@Serializable
data class BrowserSelectOutputDialog (
    @SerialName("default_prompt")
    val defaultPrompt: String? = null,

    val message: String,

    /**
     * alert, confirm or prompt
     */
    val type: String
)

@Serializable
data class BrowserSetActiveProfileInput (
    /**
     * left out for none
     */
    @SerialName("profile_id")
    val profileId: String? = null
)

@Serializable
data class BrowserSetActiveProfileOutput (
    /**
     * left out for none
     */
    @SerialName("profile_id")
    val profileId: String? = null
)

@Serializable
data class BrowserSetPermissionsInput (
    val camera: ApprovalsDecideInputDecision? = null,
    val clipboard: ApprovalsDecideInputDecision? = null,
    val location: ApprovalsDecideInputDecision? = null,
    val microphone: ApprovalsDecideInputDecision? = null,
    val notifications: ApprovalsDecideInputDecision? = null,

    /**
     * first deny everything
     */
    @SerialName("reset_to_default")
    val resetToDefault: Boolean? = null,

    /**
     * your default session if left out
     */
    @SerialName("session_id")
    val sessionId: String? = null
)

@Serializable
data class BrowserSetPermissionsOutput (
    val camera: String? = null,
    val clipboard: String? = null,
    val location: String? = null,
    val microphone: String? = null,
    val notifications: String? = null
)

@Serializable
data class BrowserSwitchTabInput (
    /**
     * your default session if left out
     */
    @SerialName("session_id")
    val sessionId: String? = null,

    /**
     * from ListTabs; the active tab if left out
     */
    @SerialName("tab_id")
    val tabId: String? = null
)

@Serializable
data class BrowserSwitchTabOutput (
    /**
     * a line for each element; [e12] is its ref
     */
    @SerialName("accessibility_tree")
    val accessibilityTree: String? = null,

    /**
     * the page waits for HandleDialog
     */
    val dialog: BrowserSwitchTabOutputDialog? = null,

    /**
     * pass to Observe as offset for the rest of the tree
     */
    @SerialName("next_offset")
    val nextOffset: Long? = null,

    /**
     * what else happened, or why there is no tree
     */
    val notice: String? = null,

    /**
     * the fields that were cut at the budget
     */
    val truncated: List<String>? = null
)

@Serializable
data class BrowserSwitchTabOutputDialog (
    @SerialName("default_prompt")
    val defaultPrompt: String? = null,

    val message: String,

    /**
     * alert, confirm or prompt
     */
    val type: String
)

@Serializable
data class BrowserTypeInput (
    /**
     * keep what the field holds
     */
    val append: Boolean? = null,

    /**
     * from the snapshot, such as e12
     */
    val ref: String? = null,

    /**
     * if the element cannot be used, keep a picture for Screenshot's last_failure
     */
    @SerialName("screenshot_on_failure")
    val screenshotOnFailure: Boolean? = null,

    /**
     * CSS, instead of ref
     */
    val selector: String? = null,

    /**
     * your default session if left out
     */
    @SerialName("session_id")
    val sessionId: String? = null,

    /**
     * false leaves out the tree
     */
    val snapshot: Boolean? = null,

    /**
     * press Enter afterwards
     */
    val submit: Boolean? = null,

    /**
     * replaces the field's text; may be {{vault:scope/key}}
     */
    val text: String,

    /**
     * at most the budget's, which is the default
     */
    @SerialName("timeout_ms")
    val timeoutMs: Long? = null
)

@Serializable
data class BrowserTypeOutput (
    /**
     * a line for each element; [e12] is its ref
     */
    @SerialName("accessibility_tree")
    val accessibilityTree: String? = null,

    /**
     * the page waits for HandleDialog
     */
    val dialog: BrowserTypeOutputDialog? = null,

    /**
     * the tabs that the page opened, for SwitchTab
     */
    @SerialName("new_tabs")
    val newTabs: List<String>? = null,

    /**
     * pass to Observe as offset for the rest of the tree
     */
    @SerialName("next_offset")
    val nextOffset: Long? = null,

    /**
     * what else happened, or why there is no tree
     */
    val notice: String? = null,

    @SerialName("scroll_x")
    val scrollX: Long? = null,

    @SerialName("scroll_y")
    val scrollY: Long? = null,

    /**
     * of Select: the values of the chosen options
     */
    val selected: List<String>? = null,

    val success: Boolean,
    val title: String,

    /**
     * the fields that were cut at the budget
     */
    val truncated: List<String>? = null,

    val url: String
)

@Serializable
data class BrowserTypeOutputDialog (
    @SerialName("default_prompt")
    val defaultPrompt: String? = null,

    val message: String,

    /**
     * alert, confirm or prompt
     */
    val type: String
)

@Serializable
data class BrowserUploadFileInput (
    @SerialName("content_base64")
    val contentBase64: String,

    /**
     * such as report.csv; its extension gives its type
     */
    @SerialName("file_name")
    val fileName: String,

    /**
     * from the snapshot, such as e12
     */
    val ref: String? = null,

    /**
     * if the element cannot be used, keep a picture for Screenshot's last_failure
     */
    @SerialName("screenshot_on_failure")
    val screenshotOnFailure: Boolean? = null,

    /**
     * CSS, instead of ref
     */
    val selector: String? = null,

    /**
     * your default session if left out
     */
    @SerialName("session_id")
    val sessionId: String? = null,

    /**
     * false leaves out the tree
     */
    val snapshot: Boolean? = null,

    /**
     * at most the budget's, which is the default
     */
    @SerialName("timeout_ms")
    val timeoutMs: Long? = null
)

@Serializable
data class BrowserUploadFileOutput (
    /**
     * a line for each element; [e12] is its ref
     */
    @SerialName("accessibility_tree")
    val accessibilityTree: String? = null,

    /**
     * the page waits for HandleDialog
     */
    val dialog: BrowserUploadFileOutputDialog? = null,

    /**
     * the tabs that the page opened, for SwitchTab
     */
    @SerialName("new_tabs")
    val newTabs: List<String>? = null,

    /**
     * pass to Observe as offset for the rest of the tree
     */
    @SerialName("next_offset")
    val nextOffset: Long? = null,

    /**
     * what else happened, or why there is no tree
     */
    val notice: String? = null,

    @SerialName("scroll_x")
    val scrollX: Long? = null,

    @SerialName("scroll_y")
    val scrollY: Long? = null,

    /**
     * of Select: the values of the chosen options
     */
    val selected: List<String>? = null,

    val success: Boolean,
    val title: String,

    /**
     * the fields that were cut at the budget
     */
    val truncated: List<String>? = null,

    val url: String
)

@Serializable
data class BrowserUploadFileOutputDialog (
    @SerialName("default_prompt")
    val defaultPrompt: String? = null,

    val message: String,

    /**
     * alert, confirm or prompt
     */
    val type: String
)

@Serializable
data class BrowserWaitForInput (
    /**
     * wait until it is no longer shown
     */
    val gone: Boolean? = null,

    /**
     * from the snapshot, such as e12
     */
    val ref: String? = null,

    /**
     * if the element cannot be used, keep a picture for Screenshot's last_failure
     */
    @SerialName("screenshot_on_failure")
    val screenshotOnFailure: Boolean? = null,

    /**
     * CSS, instead of ref
     */
    val selector: String? = null,

    /**
     * your default session if left out
     */
    @SerialName("session_id")
    val sessionId: String? = null,

    /**
     * false leaves out the tree
     */
    val snapshot: Boolean? = null,

    /**
     * instead of an element
     */
    val text: String? = null,

    /**
     * at most the budget's, which is the default
     */
    @SerialName("timeout_ms")
    val timeoutMs: Long? = null
)

@Serializable
data class BrowserWaitForOutput (
    /**
     * a line for each element; [e12] is its ref
     */
    @SerialName("accessibility_tree")
    val accessibilityTree: String? = null,

    /**
     * the page waits for HandleDialog
     */
    val dialog: BrowserWaitForOutputDialog? = null,

    /**
     * the tabs that the page opened, for SwitchTab
     */
    @SerialName("new_tabs")
    val newTabs: List<String>? = null,

    /**
     * pass to Observe as offset for the rest of the tree
     */
    @SerialName("next_offset")
    val nextOffset: Long? = null,

    /**
     * what else happened, or why there is no tree
     */
    val notice: String? = null,

    @SerialName("scroll_x")
    val scrollX: Long? = null,

    @SerialName("scroll_y")
    val scrollY: Long? = null,

    /**
     * of Select: the values of the chosen options
     */
    val selected: List<String>? = null,

    val success: Boolean,
    val title: String,

    /**
     * the fields that were cut at the budget
     */
    val truncated: List<String>? = null,

    val url: String
)

@Serializable
data class BrowserWaitForOutputDialog (
    @SerialName("default_prompt")
    val defaultPrompt: String? = null,

    val message: String,

    /**
     * alert, confirm or prompt
     */
    val type: String
)

@Serializable
data class CanvasCloseCanvasInput (
    /**
     * as canvas.CreateCanvas returned it
     */
    @SerialName("canvas_id")
    val canvasId: String
)

@Serializable
data class CanvasCloseCanvasOutput (
    @SerialName("canvas_id")
    val canvasId: String,

    val closed: Boolean,

    @SerialName("state_version")
    val stateVersion: Long
)

@Serializable
data class CanvasCreateCanvasInput (
    /**
     * your own page, instead of the components
     */
    val bundle: CanvasCreateCanvasInputBundle? = null,

    /**
     * how long frame_url works: a day by default, a week at most
     */
    @SerialName("frame_ttl_seconds")
    val frameTtlSeconds: Double? = null,

    /**
     * a label to list it by; in a run, the run's session by default
     */
    @SerialName("session_id")
    val sessionId: String? = null,

    /**
     * an object. Without a bundle it is {components: [{id, type, props}]}, with these types and
     * props: text {value, tone}, markdown {value}, list {items, ordered}, table {columns,
     * rows}, chart {title, series: [{label, value}]}, form {title, submitLabel, buttons,
     * fields: [{id, label, type: text|email|number|select|checkbox, required, default,
     * options}]}
     */
    val state: JsonElement?,

    val title: String? = null
)

@Serializable
data class CanvasCreateCanvasInputBundle (
    /**
     * files that the page names by relative URLs
     */
    val assets: List<CanvasCreateCanvasInputBundleAssetsItem>? = null,

    /**
     * the page, in which yaogate.onState(fn) and yaogate.send(id, values) work
     */
    val html: String
)

@Serializable
data class CanvasCreateCanvasInputBundleAssetsItem (
    /**
     * instead of text
     */
    @SerialName("content_base64")
    val contentBase64: String? = null,

    /**
     * such as app.js or img/logo.png; its extension gives the type
     */
    val path: String,

    val text: String? = null
)

@Serializable
data class CanvasCreateCanvasOutput (
    @SerialName("canvas_id")
    val canvasId: String,

    val closed: Boolean,

    @SerialName("frame_expires_unix_ms")
    val frameExpiresUnixMs: Long,

    /**
     * shows the canvas, and takes input, from anyone who has it
     */
    @SerialName("frame_url")
    val frameUrl: String,

    @SerialName("state_version")
    val stateVersion: Long
)

@Serializable
data class CanvasGetCanvasInput (
    /**
     * as canvas.CreateCanvas returned it
     */
    @SerialName("canvas_id")
    val canvasId: String,

    /**
     * how long frame_url works: a day by default, a week at most
     */
    @SerialName("frame_ttl_seconds")
    val frameTtlSeconds: Double? = null
)

@Serializable
data class CanvasGetCanvasOutput (
    @SerialName("canvas_id")
    val canvasId: String,

    val closed: Boolean,

    @SerialName("created_unix_ms")
    val createdUnixMs: Long,

    @SerialName("frame_expires_unix_ms")
    val frameExpiresUnixMs: Long,

    /**
     * shows the canvas, and takes input, from anyone who has it
     */
    @SerialName("frame_url")
    val frameUrl: String,

    @SerialName("has_bundle")
    val hasBundle: Boolean,

    @SerialName("session_id")
    val sessionId: String? = null,

    /**
     * not in lists
     */
    val state: JsonElement? = null,

    @SerialName("state_version")
    val stateVersion: Long,

    /**
     * who created it
     */
    val subject: String,

    val title: String? = null,

    @SerialName("updated_unix_ms")
    val updatedUnixMs: Long
)

@Serializable
data class CanvasListCanvasesInput (
    /**
     * next_after of the previous page
     */
    val after: String? = null,

    /**
     * most items to return: 100 by default, 1000 at most
     */
    val limit: Long? = null,

    /**
     * only canvases of this session
     */
    @SerialName("session_id")
    val sessionId: String? = null
)

@Serializable
data class CanvasListCanvasesOutput (
    /**
     * newest first
     */
    val canvases: List<CanvasListCanvasesOutputCanvasesItem>? = null,

    /**
     * pass as after to get the next page; absent on the last one
     */
    @SerialName("next_after")
    val nextAfter: String? = null
)

@Serializable
data class CanvasListCanvasesOutputCanvasesItem (
    @SerialName("canvas_id")
    val canvasId: String,

    val closed: Boolean,

    @SerialName("created_unix_ms")
    val createdUnixMs: Long,

    @SerialName("frame_expires_unix_ms")
    val frameExpiresUnixMs: Long,

    /**
     * shows the canvas, and takes input, from anyone who has it
     */
    @SerialName("frame_url")
    val frameUrl: String,

    @SerialName("has_bundle")
    val hasBundle: Boolean,

    @SerialName("session_id")
    val sessionId: String? = null,

    /**
     * not in lists
     */
    val state: JsonElement? = null,

    @SerialName("state_version")
    val stateVersion: Long,

    /**
     * who created it
     */
    val subject: String,

    val title: String? = null,

    @SerialName("updated_unix_ms")
    val updatedUnixMs: Long
)

@Serializable
data class CanvasSubscribeCanvasUpdatesInput (
    /**
     * the last version that you have; without it, the current one comes first
     */
    @SerialName("after_state_version")
    val afterStateVersion: Long? = null,

    /**
     * as canvas.CreateCanvas returned it
     */
    @SerialName("canvas_id")
    val canvasId: String
)

@Serializable
data class CanvasSubscribeCanvasUpdatesOutput (
    @SerialName("canvas_id")
    val canvasId: String,

    val closed: Boolean,

    @SerialName("state_version")
    val stateVersion: Long
)

@Serializable
data class CanvasUpdateCanvasInput (
    /**
     * as canvas.CreateCanvas returned it
     */
    @SerialName("canvas_id")
    val canvasId: String,

    /**
     * fail with Aborted unless this is the current version
     */
    @SerialName("expected_state_version")
    val expectedStateVersion: Long? = null,

    /**
     * a list of RFC 6902 operations, instead of state
     */
    val patch: JsonElement? = null,

    /**
     * the whole new state
     */
    val state: JsonElement? = null
)

@Serializable
data class CanvasUpdateCanvasOutput (
    @SerialName("canvas_id")
    val canvasId: String,

    val closed: Boolean,

    @SerialName("state_version")
    val stateVersion: Long
)

@Serializable
data class CanvasWaitForEventInput (
    /**
     * return the event after this one, even if a call has taken it already
     */
    @SerialName("after_seq")
    val afterSeq: Long? = null,

    /**
     * as canvas.CreateCanvas returned it
     */
    @SerialName("canvas_id")
    val canvasId: String,

    /**
     * 10 minutes by default, an hour at most
     */
    @SerialName("timeout_ms")
    val timeoutMs: Long? = null
)

@Serializable
data class CanvasWaitForEventOutput (
    /**
     * which of the form's buttons was pressed
     */
    val button: String? = null,

    /**
     * the form's id, or what a bundle passed to yaogate.send
     */
    @SerialName("component_id")
    val componentId: String,

    @SerialName("created_unix_ms")
    val createdUnixMs: Long,

    /**
     * submit or press
     */
    val kind: String,

    val seq: Long,

    /**
     * of the canvas when the event arrived
     */
    @SerialName("state_version")
    val stateVersion: Long,

    /**
     * what was submitted, by field
     */
    val values: JsonElement? = null
)

@Serializable
data class ClientAskInput (
    /**
     * by names of your choice, which the results have too
     */
    val requests: Map<String, ClientAskInputRequestsItem>
)

@Serializable
data class ClientAskInputRequestsItem (
    /**
     * sampling/createMessage, elicitation/create or roots/list
     */
    val method: String,

    val params: JsonElement? = null
)

@Serializable
data class ClientLogInput (
    val data: JsonElement?,
    val level: ClientLogInputLevel,
    val logger: String? = null
)

@Serializable
enum class ClientLogInputLevel(val value: String) {
    @SerialName("alert") Alert("alert"),
    @SerialName("critical") Critical("critical"),
    @SerialName("debug") Debug("debug"),
    @SerialName("emergency") Emergency("emergency"),
    @SerialName("error") Error("error"),
    @SerialName("info") Info("info"),
    @SerialName("notice") Notice("notice"),
    @SerialName("warning") Warning("warning");
}

@Serializable
data class ClientProgressInput (
    val message: String? = null,
    val progress: Double,
    val total: Double? = null
)

@Serializable
data class ClientResourceUpdatedInput (
    val server: String,
    val uri: String
)

@Serializable
data class CodeRunInput (
    /**
     * the body of an async function, in JavaScript or TypeScript
     */
    val source: String
)

@Serializable
data class CodeRunOutput (
    /**
     * set if the result was too large, and is only the start of its JSON
     */
    val cut: String? = null,

    val logs: List<String>? = null,
    val result: JsonElement?
)

@Serializable
data class CodeSearchInput (
    /**
     * how many matches to return: 8 by default, at most 50
     */
    val limit: Long? = null,

    /**
     * how many to skip
     */
    val offset: Long? = null,

    /**
     * keywords, or a tool's name
     */
    val query: String? = null
)

@Serializable
data class CodeSearchOutput (
    /**
     * the number of tools under each prefix, if there is no query or no match
     */
    val groups: Map<String, Long>? = null,

    val matches: List<CodeSearchOutputMatchesItem>? = null,
    val note: String? = null,
    val total: Long
)

@Serializable
data class CodeSearchOutputMatchesItem (
    val description: String? = null,
    val name: String,
    val signature: String
)

@Serializable
data class CryptoVerifyHmacInput (
    /**
     * one of crypto.Hash's, in any letter case; SHA256 by default
     */
    val algo: String? = null,

    /**
     * the text that was signed
     */
    val data: String? = null,

    /**
     * the bytes that were signed, instead of data
     */
    @SerialName("data_base64")
    val dataBase64: String? = null,

    /**
     * the key's name in the vault, such as global/webhook
     */
    val secret: String,

    /**
     * in hex or base64, and perhaps after a label such as sha256=
     */
    val signature: String
)

@Serializable
data class CryptoVerifyHmacOutput (
    /**
     * false also for a signature that is malformed
     */
    val valid: Boolean
)

@Serializable
data class GatewayAbortRunInput (
    /**
     * goes into the run's error
     */
    val reason: String? = null,

    @SerialName("run_id")
    val runId: String
)

@Serializable
data class GatewayAbortRunOutput (
    @SerialName("agent_id")
    val agentId: String,

    @SerialName("created_at_unix_ms")
    val createdAtUnixMs: Long,

    val error: GatewayAbortRunOutputError? = null,

    @SerialName("finished_at_unix_ms")
    val finishedAtUnixMs: Long? = null,

    val next: JsonElement? = null,
    val outputs: List<String>? = null,

    @SerialName("run_id")
    val runId: String,

    @SerialName("session_id")
    val sessionId: String,

    /**
     * when its turn came
     */
    @SerialName("started_at_unix_ms")
    val startedAtUnixMs: Long? = null,

    val state: String,

    /**
     * who started it
     */
    val subject: String,

    @SerialName("tool_calls")
    val toolCalls: Long,

    val turns: Long,
    val usage: GatewayAbortRunOutputUsage
)

@Serializable
data class GatewayAbortRunOutputError (
    /**
     * the HTTP status, such as 404
     */
    val code: Long,

    val message: String,

    /**
     * the gRPC code, such as NotFound
     */
    val name: String
)

@Serializable
data class GatewayAbortRunOutputUsage (
    @SerialName("completion_tokens")
    val completionTokens: Long,

    /**
     * the provider did not report all of it, as after an abort, so it is a high guess
     */
    val estimated: Boolean? = null,

    @SerialName("prompt_tokens")
    val promptTokens: Long,

    @SerialName("total_tokens")
    val totalTokens: Long,

    val usd: Double? = null
)

@Serializable
data class GatewayAppendEventInput (
    /**
     * a repeat of this id in the session is ignored
     */
    @SerialName("event_id")
    val eventId: String? = null,

    /**
     * a word of your choice, such as note
     */
    val kind: String,

    /**
     * any JSON, at most 256 KiB
     */
    val payload: JsonElement?,

    /**
     * the session, by its id
     */
    @SerialName("session_id")
    val sessionId: String? = null,

    /**
     * or by the key that the caller's subject gave it
     */
    @SerialName("session_key")
    val sessionKey: String? = null
)

@Serializable
data class GatewayAppendEventOutput (
    /**
     * the event was there already
     */
    val duplicate: Boolean,

    @SerialName("event_id")
    val eventId: String,

    val hash: String,
    val seq: Long
)

@Serializable
data class GatewayBindAgentForContextInput (
    @SerialName("agent_id")
    val agentId: String,

    val channel: String? = null,

    /**
     * a subject; by default the caller's, and another only for admin
     */
    val principal: String? = null,

    @SerialName("session_id")
    val sessionId: String? = null
)

@Serializable
data class GatewayBindAgentForContextOutput (
    @SerialName("agent_id")
    val agentId: String,

    @SerialName("binding_id")
    val bindingId: String,

    val channel: String? = null,

    /**
     * a subject; by default the caller's, and another only for admin
     */
    val principal: String? = null,

    @SerialName("session_id")
    val sessionId: String? = null
)

@Serializable
data class GatewayCleanupSessionInput (
    /**
     * the session, by its id
     */
    @SerialName("session_id")
    val sessionId: String? = null,

    /**
     * or by the key that the caller's subject gave it
     */
    @SerialName("session_key")
    val sessionKey: String? = null
)

@Serializable
data class GatewayCleanupSessionOutput (
    @SerialName("aborted_runs")
    val abortedRuns: Long,

    @SerialName("archived_at_unix_ms")
    val archivedAtUnixMs: Long? = null,

    @SerialName("created_at_unix_ms")
    val createdAtUnixMs: Long,

    /**
     * how many events its journal has
     */
    @SerialName("last_seq")
    val lastSeq: Long,

    @SerialName("session_id")
    val sessionId: String,

    @SerialName("session_key")
    val sessionKey: String,

    val subject: String,

    @SerialName("updated_at_unix_ms")
    val updatedAtUnixMs: Long
)

@Serializable
data class GatewayCreateAgentInput (
    @SerialName("agent_id")
    val agentId: String,

    /**
     * a model connector's id; else the default one
     */
    val connector: String? = null,

    /**
     * for people; by default the id
     */
    val name: String? = null,

    /**
     * the system prompt, in which nothing is expanded
     */
    val prompt: String? = null,

    /**
     * patterns of the processes to offer the model, such as mcp.github.get_*
     */
    val tools: List<String>? = null
)

@Serializable
data class GatewayCreateAgentOutput (
    @SerialName("agent_id")
    val agentId: String,

    /**
     * a model connector's id; else the default one
     */
    val connector: String? = null,

    @SerialName("created_at_unix_ms")
    val createdAtUnixMs: Long? = null,

    val description: String? = null,

    /**
     * assistant or created
     */
    val kind: String,

    /**
     * for people; by default the id
     */
    val name: String? = null,

    /**
     * the system prompt, in which nothing is expanded
     */
    val prompt: String? = null,

    /**
     * its creator's, which cap it
     */
    val scopes: List<String>? = null,

    /**
     * who created it
     */
    val subject: String? = null,

    /**
     * patterns of the processes to offer the model, such as mcp.github.get_*
     */
    val tools: List<String>? = null
)

@Serializable
data class GatewayDeleteAgentInput (
    @SerialName("agent_id")
    val agentId: String
)

@Serializable
data class GatewayDeleteAgentOutput (
    val deleted: Boolean,

    /**
     * the default counts as one
     */
    @SerialName("removed_bindings")
    val removedBindings: Long
)

@Serializable
data class GatewayGetAgentInput (
    @SerialName("agent_id")
    val agentId: String
)

@Serializable
data class GatewayGetAgentOutput (
    @SerialName("agent_id")
    val agentId: String,

    /**
     * a model connector's id; else the default one
     */
    val connector: String? = null,

    @SerialName("created_at_unix_ms")
    val createdAtUnixMs: Long? = null,

    val description: String? = null,

    /**
     * assistant or created
     */
    val kind: String,

    /**
     * for people; by default the id
     */
    val name: String? = null,

    /**
     * the system prompt, in which nothing is expanded
     */
    val prompt: String? = null,

    /**
     * its creator's, which cap it
     */
    val scopes: List<String>? = null,

    /**
     * who created it
     */
    val subject: String? = null,

    /**
     * patterns of the processes to offer the model, such as mcp.github.get_*
     */
    val tools: List<String>? = null
)

@Serializable
data class GatewayGetHealthOutput (
    @SerialName("oldest_open_run_unix_ms")
    val oldestOpenRunUnixMs: Long? = null,

    @SerialName("queued_runs")
    val queuedRuns: Long,

    @SerialName("running_runs")
    val runningRuns: Long,

    /**
     * ok, or stopping
     */
    val status: String,

    @SerialName("waiting_approval_runs")
    val waitingApprovalRuns: Long
)

@Serializable
data class GatewayGetRunInput (
    @SerialName("run_id")
    val runId: String
)

@Serializable
data class GatewayGetRunOutput (
    @SerialName("agent_id")
    val agentId: String,

    @SerialName("created_at_unix_ms")
    val createdAtUnixMs: Long,

    val error: GatewayGetRunOutputError? = null,

    @SerialName("finished_at_unix_ms")
    val finishedAtUnixMs: Long? = null,

    val next: JsonElement? = null,
    val outputs: List<String>? = null,

    @SerialName("run_id")
    val runId: String,

    @SerialName("session_id")
    val sessionId: String,

    /**
     * when its turn came
     */
    @SerialName("started_at_unix_ms")
    val startedAtUnixMs: Long? = null,

    val state: String,

    /**
     * who started it
     */
    val subject: String,

    @SerialName("tool_calls")
    val toolCalls: Long,

    val turns: Long,
    val usage: GatewayGetRunOutputUsage
)

@Serializable
data class GatewayGetRunOutputError (
    /**
     * the HTTP status, such as 404
     */
    val code: Long,

    val message: String,

    /**
     * the gRPC code, such as NotFound
     */
    val name: String
)

@Serializable
data class GatewayGetRunOutputUsage (
    @SerialName("completion_tokens")
    val completionTokens: Long,

    /**
     * the provider did not report all of it, as after an abort, so it is a high guess
     */
    val estimated: Boolean? = null,

    @SerialName("prompt_tokens")
    val promptTokens: Long,

    @SerialName("total_tokens")
    val totalTokens: Long,

    val usd: Double? = null
)

@Serializable
data class GatewayListAgentBindingsInput (
    /**
     * next_after of the previous page
     */
    val after: String? = null,

    @SerialName("agent_id")
    val agentId: String? = null,

    val channel: String? = null,

    /**
     * most items to return: 100 by default, 1000 at most
     */
    val limit: Long? = null,

    /**
     * a subject; by default the caller's, and another only for admin
     */
    val principal: String? = null,

    @SerialName("session_id")
    val sessionId: String? = null
)

@Serializable
data class GatewayListAgentBindingsOutput (
    /**
     * newest first
     */
    val bindings: List<GatewayListAgentBindingsOutputBindingsItem>? = null,

    /**
     * pass as after to get the next page; absent on the last one
     */
    @SerialName("next_after")
    val nextAfter: String? = null
)

@Serializable
data class GatewayListAgentBindingsOutputBindingsItem (
    @SerialName("agent_id")
    val agentId: String,

    @SerialName("binding_id")
    val bindingId: String,

    val channel: String? = null,

    /**
     * a subject; by default the caller's, and another only for admin
     */
    val principal: String? = null,

    @SerialName("session_id")
    val sessionId: String? = null
)

@Serializable
data class GatewayListAgentsInput (
    /**
     * next_after of the previous page
     */
    val after: String? = null,

    /**
     * most items to return: 100 by default, 1000 at most
     */
    val limit: Long? = null
)

@Serializable
data class GatewayListAgentsOutput (
    /**
     * by id, without their prompts
     */
    val agents: List<GatewayListAgentsOutputAgentsItem>? = null,

    @SerialName("default_agent_id")
    val defaultAgentId: String? = null,

    /**
     * pass as after to get the next page; absent on the last one
     */
    @SerialName("next_after")
    val nextAfter: String? = null
)

@Serializable
data class GatewayListAgentsOutputAgentsItem (
    @SerialName("agent_id")
    val agentId: String,

    /**
     * a model connector's id; else the default one
     */
    val connector: String? = null,

    @SerialName("created_at_unix_ms")
    val createdAtUnixMs: Long? = null,

    val description: String? = null,

    /**
     * assistant or created
     */
    val kind: String,

    /**
     * for people; by default the id
     */
    val name: String? = null,

    /**
     * the system prompt, in which nothing is expanded
     */
    val prompt: String? = null,

    /**
     * its creator's, which cap it
     */
    val scopes: List<String>? = null,

    /**
     * who created it
     */
    val subject: String? = null,

    /**
     * patterns of the processes to offer the model, such as mcp.github.get_*
     */
    val tools: List<String>? = null
)

@Serializable
data class GatewayListEventsInput (
    /**
     * next_after of the previous page
     */
    val after: String? = null,

    /**
     * only events with a higher seq
     */
    @SerialName("after_seq")
    val afterSeq: Long? = null,

    /**
     * only events of this kind
     */
    val kind: String? = null,

    /**
     * most items to return: 100 by default, 1000 at most
     */
    val limit: Long? = null,

    /**
     * only this run's events
     */
    @SerialName("run_id")
    val runId: String? = null,

    /**
     * the session, by its id
     */
    @SerialName("session_id")
    val sessionId: String? = null,

    /**
     * or by the key that the caller's subject gave it
     */
    @SerialName("session_key")
    val sessionKey: String? = null
)

@Serializable
data class GatewayListEventsOutput (
    /**
     * oldest first
     */
    val events: List<GatewayListEventsOutputEventsItem>? = null,

    /**
     * pass as after to get the next page; absent on the last one
     */
    @SerialName("next_after")
    val nextAfter: String? = null
)

@Serializable
data class GatewayListEventsOutputEventsItem (
    @SerialName("created_at_unix_ms")
    val createdAtUnixMs: Long,

    @SerialName("event_id")
    val eventId: String,

    val hash: String,
    val kind: String,
    val payload: JsonElement?,

    @SerialName("run_id")
    val runId: String? = null,

    /**
     * its place in the session, from 1
     */
    val seq: Long,

    @SerialName("session_id")
    val sessionId: String,

    /**
     * agent, gateway, or caller for one from gateway.AppendEvent
     */
    val source: String
)

@Serializable
data class GatewayListRunsInput (
    /**
     * next_after of the previous page
     */
    val after: String? = null,

    /**
     * only this agent's runs
     */
    @SerialName("agent_id")
    val agentId: String? = null,

    /**
     * most items to return: 100 by default, 1000 at most
     */
    val limit: Long? = null,

    /**
     * the session, by its id
     */
    @SerialName("session_id")
    val sessionId: String? = null,

    /**
     * or by the key that the caller's subject gave it
     */
    @SerialName("session_key")
    val sessionKey: String? = null,

    /**
     * only runs in this state
     */
    val state: GatewayListRunsInputState? = null
)

/**
 * only runs in this state
 */
@Serializable
enum class GatewayListRunsInputState(val value: String) {
    @SerialName("cancelled") Cancelled("cancelled"),
    @SerialName("failed") Failed("failed"),
    @SerialName("queued") Queued("queued"),
    @SerialName("running") Running("running"),
    @SerialName("succeeded") Succeeded("succeeded"),
    @SerialName("waiting_approval") WaitingApproval("waiting_approval");
}

@Serializable
data class GatewayListRunsOutput (
    /**
     * pass as after to get the next page; absent on the last one
     */
    @SerialName("next_after")
    val nextAfter: String? = null,

    /**
     * newest first, without their outputs
     */
    val runs: List<GatewayListRunsOutputRunsItem>? = null
)

@Serializable
data class GatewayListRunsOutputRunsItem (
    @SerialName("agent_id")
    val agentId: String,

    @SerialName("created_at_unix_ms")
    val createdAtUnixMs: Long,

    val error: GatewayListRunsOutputRunsItemError? = null,

    @SerialName("finished_at_unix_ms")
    val finishedAtUnixMs: Long? = null,

    val next: JsonElement? = null,
    val outputs: List<String>? = null,

    @SerialName("run_id")
    val runId: String,

    @SerialName("session_id")
    val sessionId: String,

    /**
     * when its turn came
     */
    @SerialName("started_at_unix_ms")
    val startedAtUnixMs: Long? = null,

    val state: String,

    /**
     * who started it
     */
    val subject: String,

    @SerialName("tool_calls")
    val toolCalls: Long,

    val turns: Long,
    val usage: GatewayListRunsOutputRunsItemUsage
)

@Serializable
data class GatewayListRunsOutputRunsItemError (
    /**
     * the HTTP status, such as 404
     */
    val code: Long,

    val message: String,

    /**
     * the gRPC code, such as NotFound
     */
    val name: String
)

@Serializable
data class GatewayListRunsOutputRunsItemUsage (
    @SerialName("completion_tokens")
    val completionTokens: Long,

    /**
     * the provider did not report all of it, as after an abort, so it is a high guess
     */
    val estimated: Boolean? = null,

    @SerialName("prompt_tokens")
    val promptTokens: Long,

    @SerialName("total_tokens")
    val totalTokens: Long,

    val usd: Double? = null
)

@Serializable
data class GatewayListSessionsInput (
    /**
     * next_after of the previous page
     */
    val after: String? = null,

    @SerialName("include_archived")
    val includeArchived: Boolean? = null,

    /**
     * most items to return: 100 by default, 1000 at most
     */
    val limit: Long? = null,

    /**
     * text in the key or in a message
     */
    val query: String? = null
)

@Serializable
data class GatewayListSessionsOutput (
    /**
     * pass as after to get the next page; absent on the last one
     */
    @SerialName("next_after")
    val nextAfter: String? = null,

    /**
     * newest first
     */
    val sessions: List<GatewayListSessionsOutputSessionsItem>? = null
)

@Serializable
data class GatewayListSessionsOutputSessionsItem (
    @SerialName("archived_at_unix_ms")
    val archivedAtUnixMs: Long? = null,

    @SerialName("created_at_unix_ms")
    val createdAtUnixMs: Long,

    /**
     * how many events its journal has
     */
    @SerialName("last_seq")
    val lastSeq: Long,

    @SerialName("session_id")
    val sessionId: String,

    @SerialName("session_key")
    val sessionKey: String,

    val subject: String,

    @SerialName("updated_at_unix_ms")
    val updatedAtUnixMs: Long
)

@Serializable
data class GatewayResolveAgentForContextInput (
    val channel: String? = null,

    /**
     * a subject; by default the caller's, and another only for admin
     */
    val principal: String? = null,

    @SerialName("session_id")
    val sessionId: String? = null
)

@Serializable
data class GatewayResolveAgentForContextOutput (
    @SerialName("agent_id")
    val agentId: String,

    @SerialName("binding_id")
    val bindingId: String? = null,

    /**
     * session_binding, channel_binding, principal_binding, channel, default or only_assistant
     */
    val source: String
)

@Serializable
data class GatewayResolveSessionInput (
    /**
     * fail with NotFound rather than create it
     */
    @SerialName("require_existing")
    val requireExisting: Boolean? = null,

    /**
     * archive the key's session and start an empty one
     */
    @SerialName("reset_session")
    val resetSession: Boolean? = null,

    /**
     * any name; each subject has its own
     */
    @SerialName("session_key")
    val sessionKey: String
)

@Serializable
data class GatewayResolveSessionOutput (
    @SerialName("archived_at_unix_ms")
    val archivedAtUnixMs: Long? = null,

    val created: Boolean,

    @SerialName("created_at_unix_ms")
    val createdAtUnixMs: Long,

    /**
     * how many events its journal has
     */
    @SerialName("last_seq")
    val lastSeq: Long,

    @SerialName("reset_applied")
    val resetApplied: Boolean,

    @SerialName("session_id")
    val sessionId: String,

    @SerialName("session_key")
    val sessionKey: String,

    val subject: String,

    @SerialName("updated_at_unix_ms")
    val updatedAtUnixMs: Long
)

@Serializable
data class GatewayRouteMessageInput (
    /**
     * where it comes from, such as slack
     */
    val channel: String,

    @SerialName("conversation_id")
    val conversationId: String,

    /**
     * it needs no mention
     */
    @SerialName("is_direct_message")
    val isDirectMessage: Boolean? = null,

    /**
     * unique within the conversation
     */
    @SerialName("message_id")
    val messageId: String,

    val sender: String,

    /**
     * at most 256 KiB
     */
    val text: String,

    /**
     * return after this long even if the run has not ended; 0 only queues it
     */
    @SerialName("wait_seconds")
    val waitSeconds: Double? = null
)

@Serializable
data class GatewayRouteMessageOutput (
    val accepted: Boolean,

    @SerialName("agent_id")
    val agentId: String? = null,

    /**
     * routed, unknown_channel, sender_not_allowed, mention_required or queue_full
     */
    @SerialName("decision_reason")
    val decisionReason: String,

    /**
     * the agent's replies, once the run has succeeded
     */
    val outputs: List<String>? = null,

    @SerialName("run_id")
    val runId: String? = null,

    @SerialName("session_id")
    val sessionId: String? = null,

    /**
     * the run's
     */
    val state: String? = null
)

@Serializable
data class GatewayRunStreamInput (
    /**
     * by default the agent that is bound to the caller or the session, or else the default one
     */
    @SerialName("agent_id")
    val agentId: String? = null,

    /**
     * OpenAI chat messages, which follow the session's history
     */
    val messages: JsonArray? = null,

    /**
     * as for agent.Call, but for chat_id
     */
    val options: JsonElement? = null,

    /**
     * the session, by its id
     */
    @SerialName("session_id")
    val sessionId: String? = null,

    /**
     * or by the key that the caller's subject gave it
     */
    @SerialName("session_key")
    val sessionKey: String? = null,

    /**
     * one user message, instead of messages
     */
    val text: String? = null
)

@Serializable
data class GatewayRunStreamOutput (
    @SerialName("agent_id")
    val agentId: String,

    @SerialName("created_at_unix_ms")
    val createdAtUnixMs: Long,

    val error: GatewayRunStreamOutputError? = null,

    @SerialName("finished_at_unix_ms")
    val finishedAtUnixMs: Long? = null,

    val next: JsonElement? = null,
    val outputs: List<String>? = null,

    @SerialName("run_id")
    val runId: String,

    @SerialName("session_id")
    val sessionId: String,

    /**
     * when its turn came
     */
    @SerialName("started_at_unix_ms")
    val startedAtUnixMs: Long? = null,

    val state: String,

    /**
     * who started it
     */
    val subject: String,

    @SerialName("tool_calls")
    val toolCalls: Long,

    val turns: Long,
    val usage: GatewayRunStreamOutputUsage
)

@Serializable
data class GatewayRunStreamOutputError (
    /**
     * the HTTP status, such as 404
     */
    val code: Long,

    val message: String,

    /**
     * the gRPC code, such as NotFound
     */
    val name: String
)

@Serializable
data class GatewayRunStreamOutputUsage (
    @SerialName("completion_tokens")
    val completionTokens: Long,

    /**
     * the provider did not report all of it, as after an abort, so it is a high guess
     */
    val estimated: Boolean? = null,

    @SerialName("prompt_tokens")
    val promptTokens: Long,

    @SerialName("total_tokens")
    val totalTokens: Long,

    val usd: Double? = null
)

@Serializable
data class GatewaySendInputInput (
    @SerialName("run_id")
    val runId: String,

    /**
     * a further user message, at most 256 KiB
     */
    val text: String
)

@Serializable
data class GatewaySendInputOutput (
    /**
     * of the event that holds it
     */
    val seq: Long
)

@Serializable
data class GatewaySetDefaultAgentInput (
    @SerialName("agent_id")
    val agentId: String
)

@Serializable
data class GatewaySetDefaultAgentOutput (
    @SerialName("agent_id")
    val agentId: String
)

@Serializable
data class GatewayUnbindAgentForContextInput (
    val channel: String? = null,

    /**
     * a subject; by default the caller's, and another only for admin
     */
    val principal: String? = null,

    @SerialName("session_id")
    val sessionId: String? = null
)

@Serializable
data class GatewayUnbindAgentForContextOutput (
    val removed: Boolean
)

@Serializable
data class GatewayVerifyJournalInput (
    /**
     * the session, by its id
     */
    @SerialName("session_id")
    val sessionId: String? = null,

    /**
     * or by the key that the caller's subject gave it
     */
    @SerialName("session_key")
    val sessionKey: String? = null
)

@Serializable
data class GatewayVerifyJournalOutput (
    /**
     * how many, from the first, are intact
     */
    val events: Long,

    @SerialName("first_broken")
    val firstBroken: GatewayVerifyJournalOutputFirstBroken? = null,

    /**
     * of the last intact event
     */
    val hash: String,

    val ok: Boolean
)

@Serializable
data class GatewayVerifyJournalOutputFirstBroken (
    /**
     * absent if the event is missing
     */
    @SerialName("event_id")
    val eventId: String? = null,

    val reason: String,
    val seq: Long
)

@Serializable
data class GatewayWatchRunInput (
    /**
     * only events with a higher seq
     */
    @SerialName("after_seq")
    val afterSeq: Long? = null,

    @SerialName("run_id")
    val runId: String
)

@Serializable
data class GatewayWatchRunOutput (
    @SerialName("agent_id")
    val agentId: String,

    @SerialName("created_at_unix_ms")
    val createdAtUnixMs: Long,

    val error: GatewayWatchRunOutputError? = null,

    @SerialName("finished_at_unix_ms")
    val finishedAtUnixMs: Long? = null,

    val next: JsonElement? = null,
    val outputs: List<String>? = null,

    @SerialName("run_id")
    val runId: String,

    @SerialName("session_id")
    val sessionId: String,

    /**
     * when its turn came
     */
    @SerialName("started_at_unix_ms")
    val startedAtUnixMs: Long? = null,

    val state: String,

    /**
     * who started it
     */
    val subject: String,

    @SerialName("tool_calls")
    val toolCalls: Long,

    val turns: Long,
    val usage: GatewayWatchRunOutputUsage
)

@Serializable
data class GatewayWatchRunOutputError (
    /**
     * the HTTP status, such as 404
     */
    val code: Long,

    val message: String,

    /**
     * the gRPC code, such as NotFound
     */
    val name: String
)

@Serializable
data class GatewayWatchRunOutputUsage (
    @SerialName("completion_tokens")
    val completionTokens: Long,

    /**
     * the provider did not report all of it, as after an abort, so it is a high guess
     */
    val estimated: Boolean? = null,

    @SerialName("prompt_tokens")
    val promptTokens: Long,

    @SerialName("total_tokens")
    val totalTokens: Long,

    val usd: Double? = null
)

@Serializable
data class HooksOutputInput (
    val action: HooksOutputInputAction,
    val block: String? = null,

    /**
     * of the message or the block
     */
    val id: String? = null,

    /**
     * text or a Message; for merge and set, the data
     */
    val message: JsonElement? = null,

    val path: String? = null
)

@Serializable
enum class HooksOutputInputAction(val value: String) {
    @SerialName("append") Append("append"),
    @SerialName("block_id") BlockId("block_id"),
    @SerialName("end") End("end"),
    @SerialName("end_block") EndBlock("end_block"),
    @SerialName("merge") Merge("merge"),
    @SerialName("message_id") MessageId("message_id"),
    @SerialName("open") Open("open"),
    @SerialName("replace") Replace("replace"),
    @SerialName("send") Send("send"),
    @SerialName("set") Set("set");
}

@Serializable
data class HTTPDeleteOutput (
    /**
     * the same as status
     */
    val code: Long,

    /**
     * the body: parsed if it is application/json, otherwise base64, and null if empty
     */
    val data: JsonElement?,

    /**
     * lists of values by name
     */
    val headers: Map<String, List<String>?>,

    /**
     * why the request failed, or the message in a JSON body
     */
    val message: String,

    /**
     * the HTTP status, or 0 if the request failed
     */
    val status: Long
)

@Serializable
data class HTTPFetchInput (
    /**
     * text to send
     */
    val body: String? = null,

    /**
     * bytes to send instead of body
     */
    @SerialName("body_base64")
    val bodyBase64: String? = null,

    /**
     * values by name
     */
    val headers: Map<String, String>? = null,

    /**
     * GET by default
     */
    val method: String? = null,

    /**
     * what to do with a redirect: follow it (the default), return it, or fail
     */
    val redirect: HTTPFetchInputRedirect? = null,

    /**
     * an http or https URL
     */
    val url: String
)

/**
 * what to do with a redirect: follow it (the default), return it, or fail
 */
@Serializable
enum class HTTPFetchInputRedirect(val value: String) {
    @SerialName("error") Error("error"),
    @SerialName("follow") Follow("follow"),
    @SerialName("manual") Manual("manual");
}

@Serializable
data class HTTPFetchOutput (
    /**
     * the body, if it is UTF-8 text
     */
    val body: String? = null,

    /**
     * the body otherwise
     */
    @SerialName("body_base64")
    val bodyBase64: String? = null,

    /**
     * values by lower-case name, repeated ones joined with commas
     */
    val headers: Map<String, String>,

    /**
     * whether a redirect was followed
     */
    val redirected: Boolean,

    /**
     * the Set-Cookie headers, which cannot be joined
     */
    @SerialName("set_cookie")
    val setCookie: List<String>? = null,

    /**
     * the HTTP status; 404 or 500 is a result, not an error
     */
    val status: Long,

    /**
     * the words after the status
     */
    @SerialName("status_text")
    val statusText: String,

    /**
     * the URL that answered
     */
    val url: String
)

@Serializable
data class HTTPGetOutput (
    /**
     * the same as status
     */
    val code: Long,

    /**
     * the body: parsed if it is application/json, otherwise base64, and null if empty
     */
    val data: JsonElement?,

    /**
     * lists of values by name
     */
    val headers: Map<String, List<String>?>,

    /**
     * why the request failed, or the message in a JSON body
     */
    val message: String,

    /**
     * the HTTP status, or 0 if the request failed
     */
    val status: Long
)

@Serializable
data class HTTPPatchOutput (
    /**
     * the same as status
     */
    val code: Long,

    /**
     * the body: parsed if it is application/json, otherwise base64, and null if empty
     */
    val data: JsonElement?,

    /**
     * lists of values by name
     */
    val headers: Map<String, List<String>?>,

    /**
     * why the request failed, or the message in a JSON body
     */
    val message: String,

    /**
     * the HTTP status, or 0 if the request failed
     */
    val status: Long
)

@Serializable
data class HTTPPostOutput (
    /**
     * the same as status
     */
    val code: Long,

    /**
     * the body: parsed if it is application/json, otherwise base64, and null if empty
     */
    val data: JsonElement?,

    /**
     * lists of values by name
     */
    val headers: Map<String, List<String>?>,

    /**
     * why the request failed, or the message in a JSON body
     */
    val message: String,

    /**
     * the HTTP status, or 0 if the request failed
     */
    val status: Long
)

@Serializable
data class HTTPPutOutput (
    /**
     * the same as status
     */
    val code: Long,

    /**
     * the body: parsed if it is application/json, otherwise base64, and null if empty
     */
    val data: JsonElement?,

    /**
     * lists of values by name
     */
    val headers: Map<String, List<String>?>,

    /**
     * why the request failed, or the message in a JSON body
     */
    val message: String,

    /**
     * the HTTP status, or 0 if the request failed
     */
    val status: Long
)

@Serializable
data class HTTPSendOutput (
    /**
     * the same as status
     */
    val code: Long,

    /**
     * the body: parsed if it is application/json, otherwise base64, and null if empty
     */
    val data: JsonElement?,

    /**
     * lists of values by name
     */
    val headers: Map<String, List<String>?>,

    /**
     * why the request failed, or the message in a JSON body
     */
    val message: String,

    /**
     * the HTTP status, or 0 if the request failed
     */
    val status: Long
)

@Serializable
data class HTTPStreamOutput (
    /**
     * the same as status
     */
    val code: Long,

    /**
     * the body: parsed if it is application/json, otherwise base64, and null if empty
     */
    val data: JsonElement?,

    /**
     * lists of values by name
     */
    val headers: Map<String, List<String>?>,

    /**
     * why the request failed, or the message in a JSON body
     */
    val message: String,

    /**
     * the HTTP status, or 0 if the request failed
     */
    val status: Long
)

@Serializable
data class JobsCancelInput (
    /**
     * as jobs.Start returned it
     */
    @SerialName("job_id")
    val jobId: String
)

@Serializable
data class JobsCancelOutput (
    val error: JobsCancelOutputError? = null,

    @SerialName("finished_unix_ms")
    val finishedUnixMs: Long? = null,

    @SerialName("job_id")
    val jobId: String,

    val process: String,

    /**
     * what the process returned; not in lists
     */
    val result: JsonElement? = null,

    @SerialName("started_unix_ms")
    val startedUnixMs: Long,

    val state: String,

    /**
     * who started it
     */
    val subject: String
)

@Serializable
data class JobsCancelOutputError (
    /**
     * the HTTP status, such as 404
     */
    val code: Long,

    val message: String,

    /**
     * the gRPC code, such as NotFound
     */
    val name: String
)

@Serializable
data class JobsGetInput (
    /**
     * as jobs.Start returned it
     */
    @SerialName("job_id")
    val jobId: String
)

@Serializable
data class JobsGetOutput (
    val error: JobsGetOutputError? = null,

    @SerialName("finished_unix_ms")
    val finishedUnixMs: Long? = null,

    @SerialName("job_id")
    val jobId: String,

    val process: String,

    /**
     * what the process returned; not in lists
     */
    val result: JsonElement? = null,

    @SerialName("started_unix_ms")
    val startedUnixMs: Long,

    val state: String,

    /**
     * who started it
     */
    val subject: String
)

@Serializable
data class JobsGetOutputError (
    /**
     * the HTTP status, such as 404
     */
    val code: Long,

    val message: String,

    /**
     * the gRPC code, such as NotFound
     */
    val name: String
)

@Serializable
data class JobsListInput (
    /**
     * next_after of the previous page
     */
    val after: String? = null,

    /**
     * most items to return: 100 by default, 1000 at most
     */
    val limit: Long? = null,

    /**
     * only jobs in this state
     */
    val state: JobsListInputState? = null
)

/**
 * only jobs in this state
 */
@Serializable
enum class JobsListInputState(val value: String) {
    @SerialName("cancelled") Cancelled("cancelled"),
    @SerialName("failed") Failed("failed"),
    @SerialName("interrupted") Interrupted("interrupted"),
    @SerialName("running") Running("running"),
    @SerialName("succeeded") Succeeded("succeeded");
}

@Serializable
data class JobsListOutput (
    /**
     * newest first
     */
    val jobs: List<JobsListOutputJobsItem>? = null,

    /**
     * pass as after to get the next page; absent on the last one
     */
    @SerialName("next_after")
    val nextAfter: String? = null
)

@Serializable
data class JobsListOutputJobsItem (
    val error: JobsListOutputJobsItemError? = null,

    @SerialName("finished_unix_ms")
    val finishedUnixMs: Long? = null,

    @SerialName("job_id")
    val jobId: String,

    val process: String,

    /**
     * what the process returned; not in lists
     */
    val result: JsonElement? = null,

    @SerialName("started_unix_ms")
    val startedUnixMs: Long,

    val state: String,

    /**
     * who started it
     */
    val subject: String
)

@Serializable
data class JobsListOutputJobsItemError (
    /**
     * the HTTP status, such as 404
     */
    val code: Long,

    val message: String,

    /**
     * the gRPC code, such as NotFound
     */
    val name: String
)

@Serializable
data class JobsStartInput (
    /**
     * its arguments: a list, or one object
     */
    val args: JsonElement? = null,

    /**
     * name of the process to run
     */
    val process: String,

    /**
     * false runs a streaming process for its whole result, with no chunks
     */
    val stream: Boolean? = null,

    /**
     * shortens the deadline, which is the process's own or else an hour
     */
    @SerialName("timeout_seconds")
    val timeoutSeconds: Double? = null
)

@Serializable
data class JobsStartOutput (
    val error: JobsStartOutputError? = null,

    @SerialName("finished_unix_ms")
    val finishedUnixMs: Long? = null,

    @SerialName("job_id")
    val jobId: String,

    val process: String,

    /**
     * what the process returned; not in lists
     */
    val result: JsonElement? = null,

    @SerialName("started_unix_ms")
    val startedUnixMs: Long,

    val state: String,

    /**
     * who started it
     */
    val subject: String
)

@Serializable
data class JobsStartOutputError (
    /**
     * the HTTP status, such as 404
     */
    val code: Long,

    val message: String,

    /**
     * the gRPC code, such as NotFound
     */
    val name: String
)

@Serializable
data class JobsWatchInput (
    /**
     * only chunks with a higher seq
     */
    @SerialName("after_seq")
    val afterSeq: Long? = null,

    /**
     * as jobs.Start returned it
     */
    @SerialName("job_id")
    val jobId: String
)

@Serializable
data class JobsWatchOutput (
    val error: JobsWatchOutputError? = null,

    @SerialName("finished_unix_ms")
    val finishedUnixMs: Long? = null,

    @SerialName("job_id")
    val jobId: String,

    val process: String,

    /**
     * what the process returned; not in lists
     */
    val result: JsonElement? = null,

    @SerialName("started_unix_ms")
    val startedUnixMs: Long,

    val state: String,

    /**
     * who started it
     */
    val subject: String
)

@Serializable
data class JobsWatchOutputError (
    /**
     * the HTTP status, such as 404
     */
    val code: Long,

    val message: String,

    /**
     * the gRPC code, such as NotFound
     */
    val name: String
)

@Serializable
data class LlmUsageInput (
    /**
     * next_after of the previous page
     */
    val after: String? = null,

    val connector: String? = null,

    /**
     * subject and connector by default; an empty list gives one total
     */
    @SerialName("group_by")
    val groupBy: List<LlmUsageInputGroupByItem>? = null,

    /**
     * most items to return: 100 by default, 1000 at most
     */
    val limit: Long? = null,

    /**
     * from the start of this day, in UTC
     */
    @SerialName("since_unix_ms")
    val sinceUnixMs: Long? = null,

    /**
     * only this subject and those under it
     */
    val subject: String? = null,

    @SerialName("token_id")
    val tokenId: String? = null,

    /**
     * to the end of this day, in UTC
     */
    @SerialName("until_unix_ms")
    val untilUnixMs: Long? = null
)

@Serializable
enum class LlmUsageInputGroupByItem(val value: String) {
    @SerialName("connector") Connector("connector"),
    @SerialName("day") Day("day"),
    @SerialName("model") Model("model"),
    @SerialName("subject") Subject("subject"),
    @SerialName("token_id") TokenId("token_id");
}

@Serializable
data class LlmUsageOutput (
    /**
     * those that the caller's token is under, nearest first
     */
    val budgets: List<LlmUsageOutputBudgetsItem>? = null,

    /**
     * pass as after to get the next page; absent on the last one
     */
    @SerialName("next_after")
    val nextAfter: String? = null,

    val usage: List<LlmUsageOutputUsageItem>? = null
)

@Serializable
data class LlmUsageOutputBudgetsItem (
    val limit: LlmUsageOutputBudgetsItemLimit,
    val spent: LlmUsageOutputBudgetsItemSpent,

    @SerialName("token_id")
    val tokenId: String
)

@Serializable
data class LlmUsageOutputBudgetsItemLimit (
    /**
     * model tokens, input and output together
     */
    val tokens: Long? = null,

    /**
     * dollars, at the connectors' prices
     */
    val usd: Double? = null
)

@Serializable
data class LlmUsageOutputBudgetsItemSpent (
    /**
     * model tokens, input and output together
     */
    val tokens: Long? = null,

    /**
     * dollars, at the connectors' prices
     */
    val usd: Double? = null
)

@Serializable
data class LlmUsageOutputUsageItem (
    @SerialName("cache_read_tokens")
    val cacheReadTokens: Long,

    @SerialName("cache_write_tokens")
    val cacheWriteTokens: Long,

    val connector: String? = null,

    @SerialName("cost_usd")
    val costUsd: Double,

    val day: String? = null,

    /**
     * requests whose usage the provider did not report in full
     */
    val estimated: Long,

    val failed: Long,

    /**
     * those of the cache included
     */
    @SerialName("input_tokens")
    val inputTokens: Long,

    val model: String? = null,

    @SerialName("output_tokens")
    val outputTokens: Long,

    /**
     * to providers, retries included
     */
    val requests: Long,

    val subject: String? = null,

    @SerialName("token_id")
    val tokenId: String? = null,

    /**
     * requests that are missing from cost_usd
     */
    val unpriced: Long
)

@Serializable
data class MCPCallToolInput (
    val arguments: JsonElement? = null,
    val name: String,

    /**
     * a server's id; by default all, with names such as github__search
     */
    val server: String? = null
)

@Serializable
data class MCPGetPromptInput (
    val arguments: JsonElement? = null,
    val name: String,

    /**
     * a server's id; by default all, with names such as github__search
     */
    val server: String? = null
)

@Serializable
data class MCPListPromptsInput (
    /**
     * a server's id; by default all, with names such as github__search
     */
    val server: String? = null
)

@Serializable
data class MCPListResourcesInput (
    /**
     * a server's id; by default all, with names such as github__search
     */
    val server: String? = null
)

@Serializable
data class MCPListToolsInput (
    /**
     * a server's id; by default all, with names such as github__search
     */
    val server: String? = null
)

@Serializable
data class MCPReadResourceInput (
    /**
     * a server's id; by default all, with names such as github__search
     */
    val server: String? = null,

    val uri: String
)

@Serializable
data class MCPStatusInput (
    /**
     * one server's id; all by default
     */
    val server: String? = null
)

@Serializable
data class MCPStatusOutput (
    val servers: List<MCPStatusOutputServersItem>? = null
)

@Serializable
data class MCPStatusOutputServersItem (
    val file: String,
    val id: String,

    /**
     * kept after it has recovered
     */
    @SerialName("last_error")
    val lastError: String? = null,

    @SerialName("last_error_at_unix_ms")
    val lastErrorAtUnixMs: Long? = null,

    /**
     * how often it has been connected again
     */
    val restarts: Long,

    /**
     * the revision of MCP that is spoken with it
     */
    val revision: String? = null,

    @SerialName("since_unix_ms")
    val sinceUnixMs: Long? = null,

    /**
     * the name and version that it reports
     */
    val software: String? = null,

    /**
     * starting, ready, down (and being tried again), disabled, or broken (its file did not load)
     */
    val state: String,

    /**
     * how many the caller may call
     */
    val tools: Long,

    val transport: String? = null
)

@Serializable
data class SandboxCreateInput (
    /**
     * the most that it may have of the models
     */
    val budget: SandboxCreateInputBudget? = null,

    /**
     * hosts that it may reach through the proxy, such as pypi.org or *.github.com:443
     */
    val egress: List<String>? = null,

    /**
     * more variables for every command
     */
    val env: Map<String, String>? = null,

    /**
     * longest time without a call, such as 30m; heartbeats do not count
     */
    @SerialName("idle_timeout")
    val idleTimeout: String? = null,

    /**
     * oneshot by default
     */
    val lifecycle: SandboxCreateInputLifecycle? = null,

    val limits: SandboxCreateInputLimits? = null,

    /**
     * greatest age, such as 8h
     */
    @SerialName("max_lifetime")
    val maxLifetime: String? = null,

    /**
     * folders or files of the gateway's machine to show inside; admin only
     */
    val mounts: List<SandboxCreateInputMountsItem>? = null,

    /**
     * within the caller's own; by default grpc:mcp and grpc:llm, if the caller has them
     */
    val scopes: List<String>? = null,

    /**
     * longest wait for the first beat; 18 heartbeat intervals by default
     */
    @SerialName("startup_timeout")
    val startupTimeout: String? = null
)

@Serializable
data class SandboxCreateInputBudget (
    /**
     * model tokens, input and output together
     */
    val tokens: Long? = null,

    /**
     * dollars, at the connectors' prices
     */
    val usd: Double? = null
)

/**
 * oneshot by default
 */
@Serializable
enum class SandboxCreateInputLifecycle(val value: String) {
    @SerialName("longrunning") Longrunning("longrunning"),
    @SerialName("oneshot") Oneshot("oneshot"),
    @SerialName("persistent") Persistent("persistent"),
    @SerialName("session") Session("session");
}

@Serializable
data class SandboxCreateInputLimits (
    /**
     * greatest size of one file; only for sandbox.Create
     */
    @SerialName("file_bytes")
    val fileBytes: Long? = null,

    /**
     * most memory, for all its processes together
     */
    @SerialName("memory_bytes")
    val memoryBytes: Long? = null,

    /**
     * most processes at once
     */
    val processes: Long? = null
)

@Serializable
data class SandboxCreateInputMountsItem (
    /**
     * absolute path on the gateway's machine; it has the same path inside
     */
    val path: String,

    @SerialName("read_only")
    val readOnly: Boolean? = null
)

@Serializable
data class SandboxCreateOutput (
    /**
     * what holds it to its limits: cgroup or watchdog
     */
    @SerialName("enforced_by")
    val enforcedBy: String,

    /**
     * longest time without a call, such as 30m; heartbeats do not count
     */
    @SerialName("idle_timeout")
    val idleTimeout: String? = null,

    /**
     * oneshot by default
     */
    val lifecycle: String? = null,

    val limits: SandboxCreateOutputLimits? = null,

    /**
     * greatest age, such as 8h
     */
    @SerialName("max_lifetime")
    val maxLifetime: String? = null,

    @SerialName("sandbox_id")
    val sandboxId: String,

    val scopes: List<String>? = null,

    /**
     * longest wait for the first beat; 18 heartbeat intervals by default
     */
    @SerialName("startup_timeout")
    val startupTimeout: String? = null
)

@Serializable
data class SandboxCreateOutputLimits (
    /**
     * greatest size of one file; only for sandbox.Create
     */
    @SerialName("file_bytes")
    val fileBytes: Long? = null,

    /**
     * most memory, for all its processes together
     */
    @SerialName("memory_bytes")
    val memoryBytes: Long? = null,

    /**
     * most processes at once
     */
    val processes: Long? = null
)

@Serializable
data class SandboxExecInput (
    /**
     * its arguments, passed exactly as given
     */
    val args: List<String>? = null,

    /**
     * program to run: a name on PATH, or a path. No shell reads it
     */
    val command: String,

    /**
     * working directory, absolute or relative to the workspace
     */
    val cwd: String? = null,

    /**
     * variables to add to its environment
     */
    val env: Map<String, String>? = null,

    /**
     * keep standard input open for sandbox.SendInput; the first chunk is {exec_id}
     */
    val interactive: Boolean? = null,

    /**
     * remove the sandbox when this call ends, however it ends
     */
    val remove: Boolean? = null,

    @SerialName("sandbox_id")
    val sandboxId: String,

    /**
     * text for its standard input
     */
    val stdin: String? = null,

    /**
     * 30 by default, or none if interactive
     */
    @SerialName("timeout_seconds")
    val timeoutSeconds: Double? = null,

    /**
     * run it on a terminal of this size; implies interactive
     */
    val tty: SandboxExecInputTty? = null
)

@Serializable
data class SandboxExecInputTty (
    val cols: Long,
    val rows: Long
)

@Serializable
data class SandboxExecOutput (
    /**
     * 128+N if signal N ended the program
     */
    @SerialName("exit_code")
    val exitCode: Long,

    /**
     * standard error as text; empty when it was streamed
     */
    val stderr: String,

    /**
     * the exact bytes, present only if they are not UTF-8
     */
    @SerialName("stderr_base64")
    val stderrBase64: String? = null,

    /**
     * standard output as text; empty when it was streamed
     */
    val stdout: String,

    /**
     * the exact bytes, present only if they are not UTF-8
     */
    @SerialName("stdout_base64")
    val stdoutBase64: String? = null,

    /**
     * whether output was cut to fit the message limit
     */
    val truncated: Boolean
)

@Serializable
data class SandboxGetInput (
    @SerialName("sandbox_id")
    val sandboxId: String,

    /**
     * whose sandbox, if several subjects beat under this id
     */
    val subject: String? = null
)

@Serializable
data class SandboxGetOutput (
    /**
     * known only from its beats, with no token of its own
     */
    val adopted: Boolean,

    @SerialName("cpu_percent")
    val cpuPercent: Double,

    @SerialName("created_unix_ms")
    val createdUnixMs: Long,

    @SerialName("ended_unix_ms")
    val endedUnixMs: Long? = null,

    /**
     * the last 30 beats, oldest first; only from sandbox.Get
     */
    val history: List<SandboxGetOutputHistoryItem>? = null,

    /**
     * longest time without a call, such as 30m; heartbeats do not count
     */
    @SerialName("idle_timeout")
    val idleTimeout: String? = null,

    @SerialName("last_beat_unix_ms")
    val lastBeatUnixMs: Long? = null,

    /**
     * oneshot by default
     */
    val lifecycle: String? = null,

    val limits: SandboxGetOutputLimits? = null,

    /**
     * made by sandbox.Create, and run by the gateway
     */
    val local: Boolean,

    /**
     * greatest age, such as 8h
     */
    @SerialName("max_lifetime")
    val maxLifetime: String? = null,

    @SerialName("mem_bytes")
    val memBytes: Long,

    /**
     * why it is not running
     */
    val reason: String? = null,

    @SerialName("running_procs")
    val runningProcs: Long,

    @SerialName("sandbox_id")
    val sandboxId: String,

    /**
     * longest wait for the first beat; 18 heartbeat intervals by default
     */
    @SerialName("startup_timeout")
    val startupTimeout: String? = null,

    val state: String,

    /**
     * who it belongs to
     */
    val subject: String,

    @SerialName("token_id")
    val tokenId: String? = null
)

@Serializable
data class SandboxGetOutputHistoryItem (
    @SerialName("at_unix_ms")
    val atUnixMs: Long,

    @SerialName("cpu_percent")
    val cpuPercent: Double,

    @SerialName("mem_bytes")
    val memBytes: Long,

    @SerialName("running_procs")
    val runningProcs: Long
)

@Serializable
data class SandboxGetOutputLimits (
    /**
     * greatest size of one file; only for sandbox.Create
     */
    @SerialName("file_bytes")
    val fileBytes: Long? = null,

    /**
     * most memory, for all its processes together
     */
    @SerialName("memory_bytes")
    val memoryBytes: Long? = null,

    /**
     * most processes at once
     */
    val processes: Long? = null
)

@Serializable
data class SandboxHeartbeatInput (
    @SerialName("cpu_percent")
    val cpuPercent: Double? = null,

    @SerialName("mem_bytes")
    val memBytes: Long? = null,

    @SerialName("running_procs")
    val runningProcs: Long? = null,

    /**
     * a sandbox's own token may leave it out
     */
    @SerialName("sandbox_id")
    val sandboxId: String? = null
)

@Serializable
data class SandboxHeartbeatOutput (
    val action: String
)

@Serializable
data class SandboxListFilesInput (
    /**
     * next_after of the previous page
     */
    val after: String? = null,

    /**
     * most items to return: 100 by default, 1000 at most
     */
    val limit: Long? = null,

    /**
     * a folder; the workspace by default
     */
    val path: String? = null,

    @SerialName("sandbox_id")
    val sandboxId: String
)

@Serializable
data class SandboxListFilesOutput (
    /**
     * ordered by name
     */
    val files: List<SandboxListFilesOutputFilesItem>? = null,

    /**
     * pass as after to get the next page; absent on the last one
     */
    @SerialName("next_after")
    val nextAfter: String? = null
)

@Serializable
data class SandboxListFilesOutputFilesItem (
    @SerialName("modified_unix_ms")
    val modifiedUnixMs: Long,

    val name: String,
    val size: Long,

    /**
     * file, folder, link or other
     */
    val type: String
)

@Serializable
data class SandboxListInput (
    /**
     * next_after of the previous page
     */
    val after: String? = null,

    /**
     * most items to return: 100 by default, 1000 at most
     */
    val limit: Long? = null,

    /**
     * only sandboxes in this state
     */
    val state: SandboxListInputState? = null
)

/**
 * only sandboxes in this state
 */
@Serializable
enum class SandboxListInputState(val value: String) {
    @SerialName("lost") Lost("lost"),
    @SerialName("running") Running("running"),
    @SerialName("stopped") Stopped("stopped"),
    @SerialName("stopping") Stopping("stopping");
}

@Serializable
data class SandboxListOutput (
    /**
     * pass as after to get the next page; absent on the last one
     */
    @SerialName("next_after")
    val nextAfter: String? = null,

    /**
     * ordered by id
     */
    val sandboxes: List<SandboxListOutputSandboxesItem>? = null
)

@Serializable
data class SandboxListOutputSandboxesItem (
    /**
     * known only from its beats, with no token of its own
     */
    val adopted: Boolean,

    @SerialName("cpu_percent")
    val cpuPercent: Double,

    @SerialName("created_unix_ms")
    val createdUnixMs: Long,

    @SerialName("ended_unix_ms")
    val endedUnixMs: Long? = null,

    /**
     * the last 30 beats, oldest first; only from sandbox.Get
     */
    val history: List<SandboxListOutputSandboxesItemHistoryItem>? = null,

    /**
     * longest time without a call, such as 30m; heartbeats do not count
     */
    @SerialName("idle_timeout")
    val idleTimeout: String? = null,

    @SerialName("last_beat_unix_ms")
    val lastBeatUnixMs: Long? = null,

    /**
     * oneshot by default
     */
    val lifecycle: String? = null,

    val limits: SandboxListOutputSandboxesItemLimits? = null,

    /**
     * made by sandbox.Create, and run by the gateway
     */
    val local: Boolean,

    /**
     * greatest age, such as 8h
     */
    @SerialName("max_lifetime")
    val maxLifetime: String? = null,

    @SerialName("mem_bytes")
    val memBytes: Long,

    /**
     * why it is not running
     */
    val reason: String? = null,

    @SerialName("running_procs")
    val runningProcs: Long,

    @SerialName("sandbox_id")
    val sandboxId: String,

    /**
     * longest wait for the first beat; 18 heartbeat intervals by default
     */
    @SerialName("startup_timeout")
    val startupTimeout: String? = null,

    val state: String,

    /**
     * who it belongs to
     */
    val subject: String,

    @SerialName("token_id")
    val tokenId: String? = null
)

@Serializable
data class SandboxListOutputSandboxesItemHistoryItem (
    @SerialName("at_unix_ms")
    val atUnixMs: Long,

    @SerialName("cpu_percent")
    val cpuPercent: Double,

    @SerialName("mem_bytes")
    val memBytes: Long,

    @SerialName("running_procs")
    val runningProcs: Long
)

@Serializable
data class SandboxListOutputSandboxesItemLimits (
    /**
     * greatest size of one file; only for sandbox.Create
     */
    @SerialName("file_bytes")
    val fileBytes: Long? = null,

    /**
     * most memory, for all its processes together
     */
    @SerialName("memory_bytes")
    val memoryBytes: Long? = null,

    /**
     * most processes at once
     */
    val processes: Long? = null
)

@Serializable
data class SandboxReadFileInput (
    /**
     * most bytes to read
     */
    val length: Long? = null,

    /**
     * the byte to start at
     */
    val offset: Long? = null,

    /**
     * relative to the workspace, or starting with /workspace
     */
    val path: String,

    @SerialName("sandbox_id")
    val sandboxId: String
)

@Serializable
data class SandboxReadFileOutput (
    /**
     * if it is UTF-8
     */
    val content: String? = null,

    /**
     * if it is not
     */
    @SerialName("content_base64")
    val contentBase64: String? = null,

    /**
     * pass as offset to read on; absent at the end
     */
    @SerialName("next_offset")
    val nextOffset: Long? = null,

    /**
     * of the whole file
     */
    val size: Long
)

@Serializable
data class SandboxRegisterInput (
    /**
     * the most that it may have of the models
     */
    val budget: SandboxRegisterInputBudget? = null,

    /**
     * refused here, as the gateway does not control a registered sandbox's network
     */
    val egress: List<String>? = null,

    /**
     * more variables for the env of the answer; not stored
     */
    val env: Map<String, String>? = null,

    /**
     * longest time without a call, such as 30m; heartbeats do not count
     */
    @SerialName("idle_timeout")
    val idleTimeout: String? = null,

    /**
     * oneshot by default
     */
    val lifecycle: SandboxCreateInputLifecycle? = null,

    val limits: SandboxRegisterInputLimits? = null,

    /**
     * greatest age, such as 8h
     */
    @SerialName("max_lifetime")
    val maxLifetime: String? = null,

    /**
     * within the caller's own; by default grpc:mcp and grpc:llm, if the caller has them
     */
    val scopes: List<String>? = null,

    /**
     * longest wait for the first beat; 18 heartbeat intervals by default
     */
    @SerialName("startup_timeout")
    val startupTimeout: String? = null,

    /**
     * time until the token needs a refresh; 2h by default
     */
    @SerialName("token_ttl")
    val tokenTtl: String? = null
)

@Serializable
data class SandboxRegisterInputBudget (
    /**
     * model tokens, input and output together
     */
    val tokens: Long? = null,

    /**
     * dollars, at the connectors' prices
     */
    val usd: Double? = null
)

@Serializable
data class SandboxRegisterInputLimits (
    /**
     * greatest size of one file; only for sandbox.Create
     */
    @SerialName("file_bytes")
    val fileBytes: Long? = null,

    /**
     * most memory, for all its processes together
     */
    @SerialName("memory_bytes")
    val memoryBytes: Long? = null,

    /**
     * most processes at once
     */
    val processes: Long? = null
)

@Serializable
data class SandboxRegisterOutput (
    /**
     * the environment to start the sandbox with
     */
    val env: Map<String, String>,

    /**
     * longest time without a call, such as 30m; heartbeats do not count
     */
    @SerialName("idle_timeout")
    val idleTimeout: String? = null,

    /**
     * oneshot by default
     */
    val lifecycle: String? = null,

    val limits: SandboxRegisterOutputLimits? = null,

    /**
     * greatest age, such as 8h
     */
    @SerialName("max_lifetime")
    val maxLifetime: String? = null,

    @SerialName("refresh_token")
    val refreshToken: String,

    @SerialName("sandbox_id")
    val sandboxId: String,

    val scopes: List<String>? = null,

    /**
     * longest wait for the first beat; 18 heartbeat intervals by default
     */
    @SerialName("startup_timeout")
    val startupTimeout: String? = null,

    /**
     * shown only this once
     */
    val token: String
)

@Serializable
data class SandboxRegisterOutputLimits (
    /**
     * greatest size of one file; only for sandbox.Create
     */
    @SerialName("file_bytes")
    val fileBytes: Long? = null,

    /**
     * most memory, for all its processes together
     */
    @SerialName("memory_bytes")
    val memoryBytes: Long? = null,

    /**
     * most processes at once
     */
    val processes: Long? = null
)

@Serializable
data class SandboxRemoveInput (
    @SerialName("sandbox_id")
    val sandboxId: String,

    /**
     * whose sandbox, if several subjects beat under this id
     */
    val subject: String? = null
)

@Serializable
data class SandboxRemoveOutput (
    val removed: Boolean
)

@Serializable
data class SandboxSendInputInput (
    val cols: Long? = null,

    /**
     * bytes for standard input; the call waits until the command has room for them
     */
    @SerialName("data_base64")
    val dataBase64: String? = null,

    /**
     * close standard input, after the data
     */
    val eof: Boolean? = null,

    @SerialName("exec_id")
    val execId: String,

    /**
     * with cols, the terminal's new size
     */
    val rows: Long? = null,

    @SerialName("sandbox_id")
    val sandboxId: String,

    /**
     * a signal to send, such as SIGINT
     */
    val signal: String? = null
)

@Serializable
data class SandboxStopInput (
    @SerialName("sandbox_id")
    val sandboxId: String,

    /**
     * whose sandbox, if several subjects beat under this id
     */
    val subject: String? = null
)

@Serializable
data class SandboxStopOutput (
    /**
     * known only from its beats, with no token of its own
     */
    val adopted: Boolean,

    @SerialName("cpu_percent")
    val cpuPercent: Double,

    @SerialName("created_unix_ms")
    val createdUnixMs: Long,

    @SerialName("ended_unix_ms")
    val endedUnixMs: Long? = null,

    /**
     * the last 30 beats, oldest first; only from sandbox.Get
     */
    val history: List<SandboxStopOutputHistoryItem>? = null,

    /**
     * longest time without a call, such as 30m; heartbeats do not count
     */
    @SerialName("idle_timeout")
    val idleTimeout: String? = null,

    @SerialName("last_beat_unix_ms")
    val lastBeatUnixMs: Long? = null,

    /**
     * oneshot by default
     */
    val lifecycle: String? = null,

    val limits: SandboxStopOutputLimits? = null,

    /**
     * made by sandbox.Create, and run by the gateway
     */
    val local: Boolean,

    /**
     * greatest age, such as 8h
     */
    @SerialName("max_lifetime")
    val maxLifetime: String? = null,

    @SerialName("mem_bytes")
    val memBytes: Long,

    /**
     * why it is not running
     */
    val reason: String? = null,

    @SerialName("running_procs")
    val runningProcs: Long,

    @SerialName("sandbox_id")
    val sandboxId: String,

    /**
     * longest wait for the first beat; 18 heartbeat intervals by default
     */
    @SerialName("startup_timeout")
    val startupTimeout: String? = null,

    val state: String,

    /**
     * who it belongs to
     */
    val subject: String,

    @SerialName("token_id")
    val tokenId: String? = null
)

@Serializable
data class SandboxStopOutputHistoryItem (
    @SerialName("at_unix_ms")
    val atUnixMs: Long,

    @SerialName("cpu_percent")
    val cpuPercent: Double,

    @SerialName("mem_bytes")
    val memBytes: Long,

    @SerialName("running_procs")
    val runningProcs: Long
)

@Serializable
data class SandboxStopOutputLimits (
    /**
     * greatest size of one file; only for sandbox.Create
     */
    @SerialName("file_bytes")
    val fileBytes: Long? = null,

    /**
     * most memory, for all its processes together
     */
    @SerialName("memory_bytes")
    val memoryBytes: Long? = null,

    /**
     * most processes at once
     */
    val processes: Long? = null
)

@Serializable
data class SandboxWriteFileInput (
    /**
     * add to its end
     */
    val append: Boolean? = null,

    val content: String? = null,

    /**
     * instead of content
     */
    @SerialName("content_base64")
    val contentBase64: String? = null,

    /**
     * let it be run
     */
    val executable: Boolean? = null,

    /**
     * relative to the workspace, or starting with /workspace
     */
    val path: String,

    @SerialName("sandbox_id")
    val sandboxId: String
)

@Serializable
data class SandboxWriteFileOutput (
    /**
     * of the whole file
     */
    val size: Long
)

@Serializable
data class SchedulesListInput (
    /**
     * next_after of the previous page
     */
    val after: String? = null,

    /**
     * most items to return: 100 by default, 1000 at most
     */
    val limit: Long? = null
)

@Serializable
data class SchedulesListOutput (
    /**
     * pass as after to get the next page; absent on the last one
     */
    @SerialName("next_after")
    val nextAfter: String? = null,

    /**
     * ordered by id
     */
    val schedules: List<SchedulesListOutputSchedulesItem>? = null
)

@Serializable
data class SchedulesListOutputSchedulesItem (
    /**
     * false after Stop, even while a run goes on
     */
    val enabled: Boolean,

    /**
     * the last run that has ended
     */
    @SerialName("last_run")
    val lastRun: SchedulesListOutputSchedulesItemLastRun? = null,

    /**
     * absent if it is stopped or no gateway is serving
     */
    @SerialName("next_unix_ms")
    val nextUnixMs: Long? = null,

    /**
     * why its file did not load
     */
    val problem: String? = null,

    val process: String? = null,
    val schedule: String? = null,

    @SerialName("schedule_id")
    val scheduleId: String,

    /**
     * turns that came during a run, since the gateway started
     */
    val skipped: Long,

    val state: String
)

@Serializable
data class SchedulesListOutputSchedulesItemLastRun (
    val error: SchedulesListOutputSchedulesItemLastRunError? = null,

    /**
     * absent if the gateway was killed
     */
    @SerialName("finished_unix_ms")
    val finishedUnixMs: Long? = null,

    @SerialName("started_unix_ms")
    val startedUnixMs: Long,

    val state: String
)

@Serializable
data class SchedulesListOutputSchedulesItemLastRunError (
    /**
     * the HTTP status, such as 404
     */
    val code: Long,

    val message: String,

    /**
     * the gRPC code, such as NotFound
     */
    val name: String
)

@Serializable
data class SchedulesNameStartOutput (
    val enabled: Boolean
)

@Serializable
data class SchedulesNameStopOutput (
    val enabled: Boolean
)

@Serializable
data class ShellRunInput (
    /**
     * its arguments, passed exactly as given
     */
    val args: List<String>? = null,

    /**
     * program to run: a name on PATH, or a path. No shell reads it
     */
    val command: String,

    /**
     * working directory, absolute or relative to the app's folder
     */
    val cwd: String? = null,

    /**
     * variables to add to its environment
     */
    val env: Map<String, String>? = null,

    /**
     * text for its standard input
     */
    val stdin: String? = null,

    /**
     * 30 by default; above 300 means 300
     */
    @SerialName("timeout_seconds")
    val timeoutSeconds: Double? = null
)

@Serializable
data class ShellRunOutput (
    /**
     * 128+N if signal N ended the program
     */
    @SerialName("exit_code")
    val exitCode: Long,

    /**
     * standard error as text; empty when it was streamed
     */
    val stderr: String,

    /**
     * the exact bytes, present only if they are not UTF-8
     */
    @SerialName("stderr_base64")
    val stderrBase64: String? = null,

    /**
     * standard output as text; empty when it was streamed
     */
    val stdout: String,

    /**
     * the exact bytes, present only if they are not UTF-8
     */
    @SerialName("stdout_base64")
    val stdoutBase64: String? = null,

    /**
     * whether output was cut to fit the message limit
     */
    val truncated: Boolean
)

@Serializable
data class SQLDatabaseExecInput (
    /**
     * the parameters' values; bytes are an object with the one key $base64
     */
    val params: JsonArray? = null,

    /**
     * the statement, with $1, $2 and so on for its parameters
     */
    val sql: String
)

@Serializable
data class SQLDatabaseExecOutput (
    /**
     * how many rows were inserted, updated or deleted
     */
    @SerialName("rows_affected")
    val rowsAffected: Long
)

@Serializable
data class SQLDatabaseQueryInput (
    /**
     * the parameters' values; bytes are an object with the one key $base64
     */
    val params: JsonArray? = null,

    /**
     * the statement, with $1, $2 and so on for its parameters
     */
    val sql: String
)

@Serializable
data class SQLDatabaseQueryOutput (
    /**
     * an object for each row, with its columns in order
     */
    val rows: JsonArray? = null,

    /**
     * whether rows were left out, past 10,000 or the message limit
     */
    val truncated: Boolean
)

@Serializable
data class SQLDatabaseTransactionInput (
    /**
     * what to run, in order
     */
    val statements: List<SQLDatabaseTransactionInputStatementsItem>? = null
)

@Serializable
data class SQLDatabaseTransactionInputStatementsItem (
    /**
     * the parameters' values; bytes are an object with the one key $base64
     */
    val params: JsonArray? = null,

    /**
     * the statement, with $1, $2 and so on for its parameters
     */
    val sql: String
)

@Serializable
data class SQLDatabaseTransactionOutput (
    /**
     * one for each statement
     */
    val results: List<SQLDatabaseTransactionOutputResultsItem>? = null
)

@Serializable
data class SQLDatabaseTransactionOutputResultsItem (
    /**
     * an object for each row, with its columns in order
     */
    val rows: JsonArray? = null,

    /**
     * how many rows were inserted, updated or deleted
     */
    @SerialName("rows_affected")
    val rowsAffected: Long,

    /**
     * whether rows were left out, past 10,000 or the message limit
     */
    val truncated: Boolean
)

@Serializable
data class SystemGetTrafficOutput (
    @SerialName("step_ms")
    val stepMs: Long,

    /**
     * oldest first; the last is still being counted
     */
    val steps: List<SystemGetTrafficOutputStepsItem>? = null,

    val total: SystemGetTrafficOutputTotal
)

@Serializable
data class SystemGetTrafficOutputStepsItem (
    val calls: Long,

    /**
     * calls that failed or were refused
     */
    val errors: Long,

    /**
     * median latency to within 10%, without streams and approved calls
     */
    @SerialName("p50_us")
    val p50Us: Long? = null,

    @SerialName("p95_us")
    val p95Us: Long? = null,

    @SerialName("start_unix_ms")
    val startUnixMs: Long
)

@Serializable
data class SystemGetTrafficOutputTotal (
    val calls: Long,

    /**
     * calls that failed or were refused
     */
    val errors: Long,

    /**
     * median latency to within 10%, without streams and approved calls
     */
    @SerialName("p50_us")
    val p50Us: Long? = null,

    @SerialName("p95_us")
    val p95Us: Long? = null
)

@Serializable
data class SystemInfoOutput (
    /**
     * what a route's guard returned as __global
     */
    val global: JsonElement? = null,

    @SerialName("protocol_major_version")
    val protocolMajorVersion: Long,

    val scopes: List<String>? = null,

    @SerialName("session_id")
    val sessionId: String? = null,

    val subject: String,

    @SerialName("token_id")
    val tokenId: String,

    @SerialName("uptime_ms")
    val uptimeMs: Long,

    val version: String
)

@Serializable
data class SystemListProblemsOutput (
    val problems: List<SystemListProblemsOutputProblemsItem>? = null
)

@Serializable
data class SystemListProblemsOutputProblemsItem (
    val column: Long? = null,
    val file: String,
    val line: Long? = null,
    val message: String,

    /**
     * error, warning or unsupported
     */
    val severity: String
)

@Serializable
data class SystemListProcessesInput (
    /**
     * next_after of the previous page
     */
    val after: String? = null,

    /**
     * most items to return: 100 by default, 1000 at most
     */
    val limit: Long? = null,

    /**
     * names to list, in which * is any run of characters
     */
    val pattern: String? = null
)

@Serializable
data class SystemListProcessesOutput (
    /**
     * pass as after to get the next page; absent on the last one
     */
    @SerialName("next_after")
    val nextAfter: String? = null,

    val processes: List<SystemListProcessesOutputProcessesItem>? = null
)

@Serializable
data class SystemListProcessesOutputProcessesItem (
    val description: String,

    /**
     * of the first argument, or of the list of arguments if positional
     */
    @SerialName("input_schema")
    val inputSchema: JsonElement? = null,

    val name: String,

    @SerialName("output_schema")
    val outputSchema: JsonElement? = null,

    val positional: Boolean? = null,

    @SerialName("read_only")
    val readOnly: Boolean? = null,

    val streams: Boolean,

    /**
     * its name as an MCP tool's process
     */
    val tool: String? = null
)

@Serializable
data class SystemMetricsOutput (
    /**
     * in Prometheus' text format
     */
    val text: String
)

@Serializable
data class TokensCreateClientInput (
    @SerialName("client_name")
    val clientName: String? = null,

    /**
     * the most that its tokens may have
     */
    val scopes: List<String>? = null,

    /**
     * whom its tokens stand for: client:<client_id> by default
     */
    val subject: String? = null
)

@Serializable
data class TokensCreateClientOutput (
    @SerialName("client_id")
    val clientId: String,

    /**
     * unverified, if the client registered by itself
     */
    @SerialName("client_name")
    val clientName: String? = null,

    /**
     * shown only this once
     */
    @SerialName("client_secret")
    val clientSecret: String,

    @SerialName("created_unix_ms")
    val createdUnixMs: Long? = null,

    @SerialName("grant_types")
    val grantTypes: List<String>? = null,

    @SerialName("redirect_uris")
    val redirectUris: List<String>? = null,

    /**
     * the most that client credentials are granted
     */
    val scopes: List<String>? = null,

    /**
     * whom client credentials stand for
     */
    val subject: String? = null
)

@Serializable
data class TokensCreateConsoleLinkOutput (
    @SerialName("expires_unix_ms")
    val expiresUnixMs: Long,

    /**
     * works once
     */
    val url: String
)

@Serializable
data class TokensCreateInput (
    /**
     * the most that it and its descendants may have of the models
     */
    val budget: TokensCreateInputBudget? = null,

    /**
     * most calls at once after a pause; calls_per_minute by default
     */
    val burst: Long? = null,

    /**
     * rate limit, which calls by the token's descendants count against too; none by default
     */
    @SerialName("calls_per_minute")
    val callsPerMinute: Long? = null,

    /**
     * also issue a refresh token
     */
    val refresh: Boolean? = null,

    /**
     * such as grpc:run or process:scripts.shop.*, within the caller's own
     */
    val scopes: List<String>? = null,

    /**
     * who the token stands for; only an admin may choose
     */
    val subject: String? = null,

    /**
     * time until it expires: never by default, or an hour with refresh
     */
    @SerialName("ttl_seconds")
    val ttlSeconds: Long? = null,

    /**
     * the workspace to bind it to; only an admin may choose
     */
    @SerialName("workspace_id")
    val workspaceId: String? = null
)

@Serializable
data class TokensCreateInputBudget (
    /**
     * model tokens, input and output together
     */
    val tokens: Long? = null,

    /**
     * dollars, at the connectors' prices
     */
    val usd: Double? = null
)

@Serializable
data class TokensCreateOutput (
    val budget: TokensCreateOutputBudget? = null,

    /**
     * most calls at once after a pause; calls_per_minute by default
     */
    val burst: Long? = null,

    /**
     * rate limit, which calls by the token's descendants count against too; none by default
     */
    @SerialName("calls_per_minute")
    val callsPerMinute: Long? = null,

    /**
     * the OAuth client that it was issued to
     */
    @SerialName("client_id")
    val clientId: String? = null,

    @SerialName("created_unix_ms")
    val createdUnixMs: Long,

    @SerialName("end_reason")
    val endReason: String? = null,

    @SerialName("ended_unix_ms")
    val endedUnixMs: Long? = null,

    /**
     * absent if it never expires
     */
    @SerialName("expires_unix_ms")
    val expiresUnixMs: Long? = null,

    /**
     * the token that this one ends with
     */
    @SerialName("parent_id")
    val parentId: String? = null,

    /**
     * whether the token can be refreshed
     */
    val refresh: Boolean,

    @SerialName("refresh_token")
    val refreshToken: String? = null,

    @SerialName("sandbox_id")
    val sandboxId: String? = null,

    val scopes: List<String>? = null,
    val subject: String,

    /**
     * shown only this once
     */
    val token: String,

    @SerialName("token_id")
    val tokenId: String,

    @SerialName("workspace_id")
    val workspaceId: String? = null
)

@Serializable
data class TokensCreateOutputBudget (
    /**
     * model tokens, input and output together
     */
    val tokens: Long? = null,

    /**
     * dollars, at the connectors' prices
     */
    val usd: Double? = null
)

@Serializable
data class TokensDecideConsentInput (
    val allow: Boolean,

    /**
     * what to grant: by default, what was asked for
     */
    val scopes: List<String>? = null,

    /**
     * whom the token stands for: client:<client_id> by default
     */
    val subject: String? = null,

    /**
     * the link to /oauth/authorize that the app made, with its query
     */
    val url: String
)

@Serializable
data class TokensDecideConsentOutput (
    @SerialName("client_id")
    val clientId: String,

    /**
     * as the client gave it, unverified
     */
    @SerialName("client_name")
    val clientName: String? = null,

    /**
     * where to send the browser, with the code or the denial
     */
    val location: String,

    /**
     * who gets the code
     */
    @SerialName("redirect_uri")
    val redirectUri: String,

    val scopes: List<String>? = null,

    /**
     * the MCP servers that the token is confined to, if any
     */
    val servers: List<String>? = null,

    /**
     * whom the token stands for, unless the decision names another
     */
    val subject: String
)

@Serializable
data class TokensDecideDeviceInput (
    val allow: Boolean,

    /**
     * what to grant: by default, what was asked for
     */
    val scopes: List<String>? = null,

    /**
     * whom the token stands for: client:<client_id> by default
     */
    val subject: String? = null,

    /**
     * the code that the device shows
     */
    @SerialName("user_code")
    val userCode: String
)

@Serializable
data class TokensDecideDeviceOutput (
    /**
     * where the request came from, which may be a proxy
     */
    val address: String,

    @SerialName("client_id")
    val clientId: String,

    /**
     * as the client gave it, unverified
     */
    @SerialName("client_name")
    val clientName: String? = null,

    @SerialName("expires_unix_ms")
    val expiresUnixMs: Long,

    val scopes: List<String>? = null,

    /**
     * whom the token stands for, unless the decision names another
     */
    val subject: String,

    @SerialName("user_code")
    val userCode: String
)

@Serializable
data class TokensDeleteClientInput (
    @SerialName("client_id")
    val clientId: String
)

@Serializable
data class TokensDeleteClientOutput (
    /**
     * how many tokens this ended
     */
    val revoked: Long
)

@Serializable
data class TokensGetConsentInput (
    /**
     * the link to /oauth/authorize that the app made, with its query
     */
    val url: String
)

@Serializable
data class TokensGetConsentOutput (
    @SerialName("client_id")
    val clientId: String,

    /**
     * as the client gave it, unverified
     */
    @SerialName("client_name")
    val clientName: String? = null,

    /**
     * who gets the code
     */
    @SerialName("redirect_uri")
    val redirectUri: String,

    val scopes: List<String>? = null,

    /**
     * the MCP servers that the token is confined to, if any
     */
    val servers: List<String>? = null,

    /**
     * whom the token stands for, unless the decision names another
     */
    val subject: String
)

@Serializable
data class TokensGetDeviceInput (
    /**
     * the code that the device shows
     */
    @SerialName("user_code")
    val userCode: String
)

@Serializable
data class TokensGetDeviceOutput (
    /**
     * where the request came from, which may be a proxy
     */
    val address: String,

    @SerialName("client_id")
    val clientId: String,

    /**
     * as the client gave it, unverified
     */
    @SerialName("client_name")
    val clientName: String? = null,

    @SerialName("expires_unix_ms")
    val expiresUnixMs: Long,

    val scopes: List<String>? = null,

    /**
     * whom the token stands for, unless the decision names another
     */
    val subject: String,

    @SerialName("user_code")
    val userCode: String
)

@Serializable
data class TokensListClientsInput (
    /**
     * next_after of the previous page
     */
    val after: String? = null,

    /**
     * most items to return: 100 by default, 1000 at most
     */
    val limit: Long? = null
)

@Serializable
data class TokensListClientsOutput (
    val clients: List<TokensListClientsOutputClientsItem>? = null,

    /**
     * pass as after to get the next page; absent on the last one
     */
    @SerialName("next_after")
    val nextAfter: String? = null
)

@Serializable
data class TokensListClientsOutputClientsItem (
    @SerialName("client_id")
    val clientId: String,

    /**
     * unverified, if the client registered by itself
     */
    @SerialName("client_name")
    val clientName: String? = null,

    @SerialName("created_unix_ms")
    val createdUnixMs: Long? = null,

    @SerialName("grant_types")
    val grantTypes: List<String>? = null,

    @SerialName("redirect_uris")
    val redirectUris: List<String>? = null,

    /**
     * the most that client credentials are granted
     */
    val scopes: List<String>? = null,

    /**
     * whom client credentials stand for
     */
    val subject: String? = null
)

@Serializable
data class TokensListInput (
    /**
     * next_after of the previous page
     */
    val after: String? = null,

    /**
     * also those that have ended and are still remembered
     */
    @SerialName("include_ended")
    val includeEnded: Boolean? = null,

    /**
     * most items to return: 100 by default, 1000 at most
     */
    val limit: Long? = null,

    /**
     * only this subject's tokens
     */
    val subject: String? = null
)

@Serializable
data class TokensListOutput (
    /**
     * pass as after to get the next page; absent on the last one
     */
    @SerialName("next_after")
    val nextAfter: String? = null,

    /**
     * oldest first
     */
    val tokens: List<TokensListOutputTokensItem>? = null
)

@Serializable
data class TokensListOutputTokensItem (
    val budget: TokensListOutputTokensItemBudget? = null,

    /**
     * most calls at once after a pause; calls_per_minute by default
     */
    val burst: Long? = null,

    /**
     * rate limit, which calls by the token's descendants count against too; none by default
     */
    @SerialName("calls_per_minute")
    val callsPerMinute: Long? = null,

    /**
     * the OAuth client that it was issued to
     */
    @SerialName("client_id")
    val clientId: String? = null,

    @SerialName("created_unix_ms")
    val createdUnixMs: Long,

    @SerialName("end_reason")
    val endReason: String? = null,

    @SerialName("ended_unix_ms")
    val endedUnixMs: Long? = null,

    /**
     * absent if it never expires
     */
    @SerialName("expires_unix_ms")
    val expiresUnixMs: Long? = null,

    /**
     * the token that this one ends with
     */
    @SerialName("parent_id")
    val parentId: String? = null,

    /**
     * whether the token can be refreshed
     */
    val refresh: Boolean,

    @SerialName("sandbox_id")
    val sandboxId: String? = null,

    val scopes: List<String>? = null,
    val subject: String,

    @SerialName("token_id")
    val tokenId: String,

    @SerialName("workspace_id")
    val workspaceId: String? = null
)

@Serializable
data class TokensListOutputTokensItemBudget (
    /**
     * model tokens, input and output together
     */
    val tokens: Long? = null,

    /**
     * dollars, at the connectors' prices
     */
    val usd: Double? = null
)

@Serializable
data class TokensRevokeInput (
    /**
     * from tokens.Create or tokens.List
     */
    @SerialName("token_id")
    val tokenId: String
)

@Serializable
data class TokensRevokeOutput (
    /**
     * how many tokens this ended, descendants included; 0 if it had already ended
     */
    val revoked: Long
)

@Serializable
data class UtilsAppPingOutput (
    val engine: String,

    /**
     * the app's folder, for its own code and for admin; / for anyone else
     */
    val root: String,

    val version: String
)

@Serializable
data class UtilsJwtMakeOutput (
    /**
     * Unix seconds
     */
    @SerialName("expires_at")
    val expiresAt: Long,

    val token: String
)

@Serializable
data class UtilsJwtVerifyOutput (
    val aud: JsonElement? = null,
    val data: JsonElement? = null,

    /**
     * Unix seconds
     */
    val exp: Double,

    val iat: Double? = null,
    val id: JsonElement? = null,
    val iss: String? = null,
    val jti: String? = null,
    val nbf: Double? = null,
    val sid: String,
    val sub: String? = null
)

@Serializable
data class VaultDeleteSecretInput (
    /**
     * up to 128 letters, digits and . _ -
     */
    val key: String,

    /**
     * global, workspace:<id>, agent:<id> or principal:<subject>
     */
    val scope: String
)

@Serializable
data class VaultDeleteSecretOutput (
    /**
     * false if there was no such secret
     */
    val deleted: Boolean
)

@Serializable
data class VaultGetSecretInput (
    /**
     * up to 128 letters, digits and . _ -
     */
    val key: String,

    /**
     * global, workspace:<id>, agent:<id> or principal:<subject>
     */
    val scope: String,

    /**
     * one of the last 10; the newest by default
     */
    val version: Long? = null
)

@Serializable
data class VaultGetSecretOutput (
    /**
     * the value, if it is UTF-8 text
     */
    val value: String? = null,

    /**
     * the value otherwise
     */
    @SerialName("value_base64")
    val valueBase64: String? = null,

    val version: Long
)

@Serializable
data class VaultListSecretsInput (
    /**
     * next_after of the previous page
     */
    val after: String? = null,

    /**
     * most items to return: 100 by default, 1000 at most
     */
    val limit: Long? = null,

    /**
     * only this scope; by default, all that the caller reaches
     */
    val scope: String? = null
)

@Serializable
data class VaultListSecretsOutput (
    /**
     * pass as after to get the next page; absent on the last one
     */
    @SerialName("next_after")
    val nextAfter: String? = null,

    /**
     * the newest version of each, ordered by name
     */
    val secrets: List<VaultListSecretsOutputSecretsItem>? = null
)

@Serializable
data class VaultListSecretsOutputSecretsItem (
    /**
     * whether the browser may type it into a field that is not for a password
     */
    @SerialName("any_field")
    val anyField: Boolean? = null,

    val key: String,

    /**
     * where a placeholder may send it
     */
    val origins: List<String>? = null,

    val scope: String,

    @SerialName("updated_unix_ms")
    val updatedUnixMs: Long,

    /**
     * subjects that may use it without reaching its scope
     */
    val users: List<String>? = null,

    /**
     * counted from 1
     */
    val version: Long
)

@Serializable
data class VaultPutSecretInput (
    /**
     * let browser.Type put it into fields that are not for a password; as in the last version
     * by default
     */
    @SerialName("any_field")
    val anyField: Boolean? = null,

    /**
     * up to 128 letters, digits and . _ -
     */
    val key: String,

    /**
     * where a placeholder may send it, such as https://api.github.com; those of the last
     * version by default
     */
    val origins: List<String>? = null,

    /**
     * global, workspace:<id>, agent:<id> or principal:<subject>
     */
    val scope: String,

    /**
     * subjects that may use it, but not read or change it; those of the last version by default
     */
    val users: List<String>? = null,

    /**
     * text, up to 64 KiB
     */
    val value: String? = null,

    /**
     * bytes in base64, instead of value
     */
    @SerialName("value_base64")
    val valueBase64: String? = null
)

@Serializable
data class VaultPutSecretOutput (
    /**
     * whether the browser may type it into a field that is not for a password
     */
    @SerialName("any_field")
    val anyField: Boolean? = null,

    val key: String,

    /**
     * where a placeholder may send it
     */
    val origins: List<String>? = null,

    val scope: String,

    @SerialName("updated_unix_ms")
    val updatedUnixMs: Long,

    /**
     * subjects that may use it without reaching its scope
     */
    val users: List<String>? = null,

    /**
     * counted from 1
     */
    val version: Long,

    /**
     * present if the value is too short to be redacted reliably
     */
    val warning: String? = null
)
