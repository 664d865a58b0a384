/// Code generated from proto/processes.json by make generate. DO NOT EDIT.

use serde::{Serialize, Deserialize};
use std::collections::HashMap;

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct AgentCallInput {
    /// which created agent to run; an assistant's own process needs none
    #[serde(skip_serializing_if = "Option::is_none")]
    pub agent_id: Option<String>,
    /// another name for agent_id
    #[serde(skip_serializing_if = "Option::is_none")]
    pub assistant_id: Option<String>,
    /// options.chat_id
    #[serde(skip_serializing_if = "Option::is_none")]
    pub chat_id: Option<String>,
    /// options.locale
    #[serde(skip_serializing_if = "Option::is_none")]
    pub locale: Option<String>,
    /// OpenAI chat messages
    #[serde(skip_serializing_if = "Option::is_none")]
    pub messages: Option<Vec<Option<serde_json::Value>>>,
    /// options.metadata
    pub metadata: Option<serde_json::Value>,
    /// options.connector
    #[serde(skip_serializing_if = "Option::is_none")]
    pub model: Option<String>,
    /// chat_id, connector, locale, theme, route, mode, referer, metadata, skip and accept
    pub options: Option<serde_json::Value>,
    /// options.route
    #[serde(skip_serializing_if = "Option::is_none")]
    pub route: Option<String>,
    /// options.skip
    pub skip: Option<serde_json::Value>,
    /// one user message, instead of messages
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    /// in seconds
    #[serde(skip_serializing_if = "Option::is_none")]
    pub timeout: Option<f64>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct AgentCallOutput {
    pub agent_id: String,
    /// the outputs, as one text
    #[serde(skip_serializing_if = "Option::is_none")]
    pub content: Option<String>,
    /// why the run failed
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub response: Option<AgentCallOutputResponse>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct AgentCallOutputResponse {
    pub chat_id: String,
    pub next: Option<serde_json::Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outputs: Option<Vec<String>>,
    pub run_id: String,
    pub session_id: String,
    pub tool_calls: i64,
    pub turns: i64,
    pub usage: AgentCallOutputResponseUsage,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct AgentCallOutputResponseUsage {
    pub completion_tokens: i64,
    /// the provider did not report all of it, as after an abort, so it is a high guess
    #[serde(skip_serializing_if = "Option::is_none")]
    pub estimated: Option<bool>,
    pub prompt_tokens: i64,
    pub total_tokens: i64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub usd: Option<f64>,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct AgentRunCreatedInput {
    /// which created agent to run; an assistant's own process needs none
    #[serde(skip_serializing_if = "Option::is_none")]
    pub agent_id: Option<String>,
    /// OpenAI chat messages
    #[serde(skip_serializing_if = "Option::is_none")]
    pub messages: Option<Vec<Option<serde_json::Value>>>,
    /// chat_id, connector, locale, theme, route, mode, referer, metadata, skip and accept
    pub options: Option<serde_json::Value>,
    /// one user message, instead of messages
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct AgentRunCreatedOutput {
    pub chat_id: String,
    pub next: Option<serde_json::Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outputs: Option<Vec<String>>,
    pub run_id: String,
    pub session_id: String,
    pub tool_calls: i64,
    pub turns: i64,
    pub usage: AgentRunCreatedOutputUsage,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct AgentRunCreatedOutputUsage {
    pub completion_tokens: i64,
    /// the provider did not report all of it, as after an abort, so it is a high guess
    #[serde(skip_serializing_if = "Option::is_none")]
    pub estimated: Option<bool>,
    pub prompt_tokens: i64,
    pub total_tokens: i64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub usd: Option<f64>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct ApprovalsDecideInput {
    pub approval_id: String,
    /// deny also withdraws an approval that was allowed and could still be used
    pub decision: ApprovalsDecideInputDecision,
    /// once (the default) allows this very call; session and timeboxed allow its token to call
    /// the process with any arguments
    #[serde(skip_serializing_if = "Option::is_none")]
    pub decision_scope: Option<ApprovalsDecideInputDecisionScope>,
    /// kept in the record, and told to a caller who is denied
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// how long a timeboxed decision lasts, up to 30 days
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ttl_ms: Option<i64>,
}

/// deny also withdraws an approval that was allowed and could still be used
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ApprovalsDecideInputDecision {
    Allow,
    Deny,
}

/// once (the default) allows this very call; session and timeboxed allow its token to call
/// the process with any arguments
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ApprovalsDecideInputDecisionScope {
    Once,
    Session,
    Timeboxed,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct ApprovalsDecideOutput {
    pub approval_id: String,
    /// the list of arguments, with secrets redacted
    pub args: Option<serde_json::Value>,
    /// the size of the arguments as they were sent
    pub args_bytes: i64,
    /// args shows only a part of what would run
    #[serde(skip_serializing_if = "Option::is_none")]
    pub args_truncated: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub console_url: Option<String>,
    pub created_unix_ms: i64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub decided_by: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub decided_unix_ms: Option<i64>,
    /// error means that it was cancelled, and reason says why
    pub decision: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub decision_scope: Option<String>,
    /// how the outermost call came in
    pub door: String,
    /// when it times out, or its decision stops applying; absent if that lasts as long as the
    /// token
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expires_unix_ms: Option<i64>,
    /// the process that made the call, if it is nested
    #[serde(skip_serializing_if = "Option::is_none")]
    pub inside: Option<String>,
    /// the caller's subject
    pub principal: String,
    pub process: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    pub risk: String,
    /// the pattern of the rule that matched
    pub rule: String,
    pub subject_type: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub token_id: Option<String>,
    /// when a call first ran on it
    #[serde(skip_serializing_if = "Option::is_none")]
    pub used_unix_ms: Option<i64>,
    /// who denied it after it had been allowed
    #[serde(skip_serializing_if = "Option::is_none")]
    pub withdrawn_by: Option<String>,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct ApprovalsExportApprovalsInput {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub decision: Option<ApprovalsExportApprovalsInputDecision>,
    /// ndjson (the default) has an entry on each line, and json an array of them
    #[serde(skip_serializing_if = "Option::is_none")]
    pub format: Option<ApprovalsExportApprovalsInputFormat>,
    /// only those of this subject
    #[serde(skip_serializing_if = "Option::is_none")]
    pub principal: Option<String>,
    /// only those asked for at or after this time
    #[serde(skip_serializing_if = "Option::is_none")]
    pub since_unix_ms: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub subject_type: Option<ApprovalsExportApprovalsInputSubjectType>,
    /// only those asked for before this time
    #[serde(skip_serializing_if = "Option::is_none")]
    pub until_unix_ms: Option<i64>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ApprovalsExportApprovalsInputDecision {
    Allow,
    Deny,
    Error,
    Pending,
    Timeout,
}

/// ndjson (the default) has an entry on each line, and json an array of them
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ApprovalsExportApprovalsInputFormat {
    Json,
    Ndjson,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ApprovalsExportApprovalsInputSubjectType {
    #[serde(rename = "browser_action")]
    BrowserAction,
    #[serde(rename = "channel_send")]
    ChannelSend,
    #[serde(rename = "secret_access")]
    SecretAccess,
    Tool,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct ApprovalsExportApprovalsOutput {
    /// how many records the export has
    pub count: i64,
    /// the last hash of the chain: keep it apart from the file, to show later that the file is
    /// this one
    pub hash: String,
    /// the whole export, unless it was streamed, when it is the text of the chunks joined
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct ApprovalsGetApprovalInput {
    pub approval_id: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct ApprovalsGetApprovalOutput {
    pub approval_id: String,
    /// the list of arguments, with secrets redacted
    pub args: Option<serde_json::Value>,
    /// the size of the arguments as they were sent
    pub args_bytes: i64,
    /// args shows only a part of what would run
    #[serde(skip_serializing_if = "Option::is_none")]
    pub args_truncated: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub console_url: Option<String>,
    pub created_unix_ms: i64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub decided_by: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub decided_unix_ms: Option<i64>,
    /// error means that it was cancelled, and reason says why
    pub decision: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub decision_scope: Option<String>,
    /// how the outermost call came in
    pub door: String,
    /// when it times out, or its decision stops applying; absent if that lasts as long as the
    /// token
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expires_unix_ms: Option<i64>,
    /// the process that made the call, if it is nested
    #[serde(skip_serializing_if = "Option::is_none")]
    pub inside: Option<String>,
    /// the caller's subject
    pub principal: String,
    pub process: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    pub risk: String,
    /// the pattern of the rule that matched
    pub rule: String,
    pub subject_type: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub token_id: Option<String>,
    /// when a call first ran on it
    #[serde(skip_serializing_if = "Option::is_none")]
    pub used_unix_ms: Option<i64>,
    /// who denied it after it had been allowed
    #[serde(skip_serializing_if = "Option::is_none")]
    pub withdrawn_by: Option<String>,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct ApprovalsListApprovalsInput {
    /// next_after of the previous page
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub decision: Option<ApprovalsExportApprovalsInputDecision>,
    /// most items to return: 100 by default, 1000 at most
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<i64>,
    /// only those of this subject
    #[serde(skip_serializing_if = "Option::is_none")]
    pub principal: Option<String>,
    /// only those asked for at or after this time
    #[serde(skip_serializing_if = "Option::is_none")]
    pub since_unix_ms: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub subject_type: Option<ApprovalsExportApprovalsInputSubjectType>,
    /// only those asked for before this time
    #[serde(skip_serializing_if = "Option::is_none")]
    pub until_unix_ms: Option<i64>,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct ApprovalsListApprovalsOutput {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub approvals: Option<Vec<ApprovalsListApprovalsOutputApprovalsItem>>,
    /// pass as after to get the next page; absent on the last one
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next_after: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct ApprovalsListApprovalsOutputApprovalsItem {
    pub approval_id: String,
    /// the list of arguments, with secrets redacted
    pub args: Option<serde_json::Value>,
    /// the size of the arguments as they were sent
    pub args_bytes: i64,
    /// args shows only a part of what would run
    #[serde(skip_serializing_if = "Option::is_none")]
    pub args_truncated: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub console_url: Option<String>,
    pub created_unix_ms: i64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub decided_by: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub decided_unix_ms: Option<i64>,
    /// error means that it was cancelled, and reason says why
    pub decision: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub decision_scope: Option<String>,
    /// how the outermost call came in
    pub door: String,
    /// when it times out, or its decision stops applying; absent if that lasts as long as the
    /// token
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expires_unix_ms: Option<i64>,
    /// the process that made the call, if it is nested
    #[serde(skip_serializing_if = "Option::is_none")]
    pub inside: Option<String>,
    /// the caller's subject
    pub principal: String,
    pub process: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    pub risk: String,
    /// the pattern of the rule that matched
    pub rule: String,
    pub subject_type: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub token_id: Option<String>,
    /// when a call first ran on it
    #[serde(skip_serializing_if = "Option::is_none")]
    pub used_unix_ms: Option<i64>,
    /// who denied it after it had been allowed
    #[serde(skip_serializing_if = "Option::is_none")]
    pub withdrawn_by: Option<String>,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct AuditExportInput {
    /// ndjson (the default) has an entry on each line, and json an array of them
    #[serde(skip_serializing_if = "Option::is_none")]
    pub format: Option<ApprovalsExportApprovalsInputFormat>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outcome: Option<AuditExportInputOutcome>,
    /// only processes whose own name matches this pattern, such as vault.*; letter case does not
    /// count
    #[serde(skip_serializing_if = "Option::is_none")]
    pub process: Option<String>,
    /// only calls that ended at this time or later
    #[serde(skip_serializing_if = "Option::is_none")]
    pub since_unix_ms: Option<i64>,
    /// only this subject and those beneath it, such as its sandboxes
    #[serde(skip_serializing_if = "Option::is_none")]
    pub subject: Option<String>,
    /// only calls that ended before this time
    #[serde(skip_serializing_if = "Option::is_none")]
    pub until_unix_ms: Option<i64>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum AuditExportInputOutcome {
    #[serde(rename = "ok")]
    AuditExportInputOutcomeOk,
    Denied,
    Error,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct AuditExportOutput {
    /// how many records the export has
    pub count: i64,
    /// the last hash of the chain: keep it apart from the file, to show later that the file is
    /// this one
    pub hash: String,
    /// the whole export, unless it was streamed, when it is the text of the chunks joined
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct AuditListInput {
    /// next_after of the previous page
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after: Option<String>,
    /// most items to return: 100 by default, 1000 at most
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outcome: Option<AuditExportInputOutcome>,
    /// only processes whose own name matches this pattern, such as vault.*; letter case does not
    /// count
    #[serde(skip_serializing_if = "Option::is_none")]
    pub process: Option<String>,
    /// list the last 1024 calls of any kind, which this gateway keeps in memory, instead of
    /// those on disk
    #[serde(skip_serializing_if = "Option::is_none")]
    pub recent: Option<bool>,
    /// only calls that ended at this time or later
    #[serde(skip_serializing_if = "Option::is_none")]
    pub since_unix_ms: Option<i64>,
    /// only this subject and those beneath it, such as its sandboxes
    #[serde(skip_serializing_if = "Option::is_none")]
    pub subject: Option<String>,
    /// only calls that ended before this time
    #[serde(skip_serializing_if = "Option::is_none")]
    pub until_unix_ms: Option<i64>,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct AuditListOutput {
    /// pass as after to get the next page; absent on the last one
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next_after: Option<String>,
    /// newest first
    #[serde(skip_serializing_if = "Option::is_none")]
    pub records: Option<Vec<AuditListOutputRecordsItem>>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct AuditListOutputRecordsItem {
    /// whether it ran with the app's authority
    #[serde(skip_serializing_if = "Option::is_none")]
    pub app: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub approval_id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub call_id: Option<String>,
    /// of the error, such as NotFound
    #[serde(skip_serializing_if = "Option::is_none")]
    pub code: Option<String>,
    /// the way in of the outermost call, such as grpc, http, mcp, cli, job, schedule or guard
    pub door: String,
    /// in microseconds, with any wait for an approval
    pub duration_us: i64,
    /// orders the records
    pub id: String,
    /// if present, this record is no call: it counts calls that were not written
    #[serde(skip_serializing_if = "Option::is_none")]
    pub left_out: Option<i64>,
    /// of the error, redacted
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    /// what it touched
    #[serde(skip_serializing_if = "Option::is_none")]
    pub notes: Option<Vec<AuditListOutputRecordsItemNotesItem>>,
    /// call_id of the call that started the job that this one is, or is part of
    #[serde(skip_serializing_if = "Option::is_none")]
    pub origin_id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub origin_process: Option<String>,
    pub outcome: String,
    /// call_id of the call that made this one
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parent_id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parent_process: Option<String>,
    /// its own name, or the name asked for if there is no such process
    pub process: String,
    /// empty if the caller was not identified
    pub subject: String,
    /// when the call ended
    pub time_unix_ms: i64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub token_id: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct AuditListOutputRecordsItemNotesItem {
    /// such as secret, command or token_id
    pub kind: String,
    pub text: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct AuthDeleteProfileInput {
    /// up to 128 letters, digits and . _ -
    pub profile_id: String,
    /// global, agent:<id> or principal:<subject>; global by default for an admin, and otherwise
    /// the caller's own
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scope: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct AuthDeleteProfileOutput {
    /// false if there was no such profile
    pub deleted: bool,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct AuthGetHealthInput {
    /// next_after of the previous page
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after: Option<String>,
    /// most items to return: 100 by default, 1000 at most
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<i64>,
    /// only profiles with this id
    #[serde(skip_serializing_if = "Option::is_none")]
    pub profile_id: Option<String>,
    /// only this scope
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scope: Option<String>,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct AuthGetHealthOutput {
    /// pass as after to get the next page; absent on the last one
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next_after: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub profiles: Option<Vec<AuthGetHealthOutputProfilesItem>>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct AuthGetHealthOutputProfilesItem {
    /// what is missing, or why the last refresh failed
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    /// of the access token
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expires_unix_ms: Option<i64>,
    pub profile_id: String,
    pub refresh_failures: i64,
    /// that succeeded, since the profile was set
    pub refreshes: i64,
    /// after a failure, the earliest time of the next try
    #[serde(skip_serializing_if = "Option::is_none")]
    pub retry_unix_ms: Option<i64>,
    pub scope: String,
    pub state: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct AuthGetProfileInput {
    /// up to 128 letters, digits and . _ -
    pub profile_id: String,
    /// global, agent:<id> or principal:<subject>; global by default for an admin, and otherwise
    /// the caller's own
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scope: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct AuthGetProfileOutput {
    /// the vault name of an API key, such as global/openai
    #[serde(skip_serializing_if = "Option::is_none")]
    pub api_key: Option<String>,
    /// instead of api_key
    #[serde(skip_serializing_if = "Option::is_none")]
    pub oauth: Option<AuthGetProfileOutputOauth>,
    /// up to 128 letters, digits and . _ -
    pub profile_id: String,
    /// global, agent:<id> or principal:<subject>; global by default for an admin, and otherwise
    /// the caller's own
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scope: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct AuthGetProfileOutputOauth {
    /// the vault name to keep the access token under, for use in placeholders; a private one by
    /// default
    #[serde(skip_serializing_if = "Option::is_none")]
    pub access_token: Option<String>,
    /// how the client's id and secret are sent; by default basic, then post if that fails
    #[serde(skip_serializing_if = "Option::is_none")]
    pub client_auth: Option<String>,
    pub client_id: String,
    /// a vault name
    #[serde(skip_serializing_if = "Option::is_none")]
    pub client_secret: Option<String>,
    /// when the token that is already under access_token expires
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expires_unix_ms: Option<i64>,
    /// further fields of the token request, such as audience
    #[serde(skip_serializing_if = "Option::is_none")]
    pub params: Option<HashMap<String, String>>,
    /// a vault name, rewritten when the provider rotates the token; without it, the grant is
    /// client credentials
    #[serde(skip_serializing_if = "Option::is_none")]
    pub refresh_token: Option<String>,
    /// OAuth scopes to ask for
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scopes: Option<Vec<String>>,
    /// the provider's token endpoint
    pub token_url: String,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct AuthListProfilesInput {
    /// next_after of the previous page
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after: Option<String>,
    /// most items to return: 100 by default, 1000 at most
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<i64>,
    /// only profiles with this id
    #[serde(skip_serializing_if = "Option::is_none")]
    pub profile_id: Option<String>,
    /// only this scope
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scope: Option<String>,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct AuthListProfilesOutput {
    /// pass as after to get the next page; absent on the last one
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next_after: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub profiles: Option<Vec<AuthListProfilesOutputProfilesItem>>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct AuthListProfilesOutputProfilesItem {
    /// the vault name of an API key, such as global/openai
    #[serde(skip_serializing_if = "Option::is_none")]
    pub api_key: Option<String>,
    /// instead of api_key
    #[serde(skip_serializing_if = "Option::is_none")]
    pub oauth: Option<AuthListProfilesOutputProfilesItemOauth>,
    /// up to 128 letters, digits and . _ -
    pub profile_id: String,
    /// global, agent:<id> or principal:<subject>; global by default for an admin, and otherwise
    /// the caller's own
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scope: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct AuthListProfilesOutputProfilesItemOauth {
    /// the vault name to keep the access token under, for use in placeholders; a private one by
    /// default
    #[serde(skip_serializing_if = "Option::is_none")]
    pub access_token: Option<String>,
    /// how the client's id and secret are sent; by default basic, then post if that fails
    #[serde(skip_serializing_if = "Option::is_none")]
    pub client_auth: Option<String>,
    pub client_id: String,
    /// a vault name
    #[serde(skip_serializing_if = "Option::is_none")]
    pub client_secret: Option<String>,
    /// when the token that is already under access_token expires
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expires_unix_ms: Option<i64>,
    /// further fields of the token request, such as audience
    #[serde(skip_serializing_if = "Option::is_none")]
    pub params: Option<HashMap<String, String>>,
    /// a vault name, rewritten when the provider rotates the token; without it, the grant is
    /// client credentials
    #[serde(skip_serializing_if = "Option::is_none")]
    pub refresh_token: Option<String>,
    /// OAuth scopes to ask for
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scopes: Option<Vec<String>>,
    /// the provider's token endpoint
    pub token_url: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct AuthSetProfileInput {
    /// the vault name of an API key, such as global/openai
    #[serde(skip_serializing_if = "Option::is_none")]
    pub api_key: Option<String>,
    /// instead of api_key
    #[serde(skip_serializing_if = "Option::is_none")]
    pub oauth: Option<AuthSetProfileInputOauth>,
    /// up to 128 letters, digits and . _ -
    pub profile_id: String,
    /// global, agent:<id> or principal:<subject>; global by default for an admin, and otherwise
    /// the caller's own
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scope: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct AuthSetProfileInputOauth {
    /// the vault name to keep the access token under, for use in placeholders; a private one by
    /// default
    #[serde(skip_serializing_if = "Option::is_none")]
    pub access_token: Option<String>,
    /// how the client's id and secret are sent; by default basic, then post if that fails
    #[serde(skip_serializing_if = "Option::is_none")]
    pub client_auth: Option<AuthSetProfileInputOauthClientAuth>,
    pub client_id: String,
    /// a vault name
    #[serde(skip_serializing_if = "Option::is_none")]
    pub client_secret: Option<String>,
    /// when the token that is already under access_token expires
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expires_unix_ms: Option<i64>,
    /// further fields of the token request, such as audience
    #[serde(skip_serializing_if = "Option::is_none")]
    pub params: Option<HashMap<String, String>>,
    /// a vault name, rewritten when the provider rotates the token; without it, the grant is
    /// client credentials
    #[serde(skip_serializing_if = "Option::is_none")]
    pub refresh_token: Option<String>,
    /// OAuth scopes to ask for
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scopes: Option<Vec<String>>,
    /// the provider's token endpoint
    pub token_url: String,
}

/// how the client's id and secret are sent; by default basic, then post if that fails
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum AuthSetProfileInputOauthClientAuth {
    Basic,
    Post,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct AuthSetProfileOutput {
    /// the vault name of an API key, such as global/openai
    #[serde(skip_serializing_if = "Option::is_none")]
    pub api_key: Option<String>,
    /// instead of api_key
    #[serde(skip_serializing_if = "Option::is_none")]
    pub oauth: Option<AuthSetProfileOutputOauth>,
    /// up to 128 letters, digits and . _ -
    pub profile_id: String,
    /// global, agent:<id> or principal:<subject>; global by default for an admin, and otherwise
    /// the caller's own
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scope: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct AuthSetProfileOutputOauth {
    /// the vault name to keep the access token under, for use in placeholders; a private one by
    /// default
    #[serde(skip_serializing_if = "Option::is_none")]
    pub access_token: Option<String>,
    /// how the client's id and secret are sent; by default basic, then post if that fails
    #[serde(skip_serializing_if = "Option::is_none")]
    pub client_auth: Option<String>,
    pub client_id: String,
    /// a vault name
    #[serde(skip_serializing_if = "Option::is_none")]
    pub client_secret: Option<String>,
    /// when the token that is already under access_token expires
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expires_unix_ms: Option<i64>,
    /// further fields of the token request, such as audience
    #[serde(skip_serializing_if = "Option::is_none")]
    pub params: Option<HashMap<String, String>>,
    /// a vault name, rewritten when the provider rotates the token; without it, the grant is
    /// client credentials
    #[serde(skip_serializing_if = "Option::is_none")]
    pub refresh_token: Option<String>,
    /// OAuth scopes to ask for
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scopes: Option<Vec<String>>,
    /// the provider's token endpoint
    pub token_url: String,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct BrowserClickInput {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub button: Option<BrowserClickInputButton>,
    /// 2 for a double click
    #[serde(skip_serializing_if = "Option::is_none")]
    pub click_count: Option<i64>,
    /// from the snapshot, such as e12
    #[serde(rename = "ref")]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub browser_click_input_ref: Option<String>,
    /// if the element cannot be used, keep a picture for Screenshot's last_failure
    #[serde(skip_serializing_if = "Option::is_none")]
    pub screenshot_on_failure: Option<bool>,
    /// CSS, instead of ref
    #[serde(skip_serializing_if = "Option::is_none")]
    pub selector: Option<String>,
    /// your default session if left out
    #[serde(skip_serializing_if = "Option::is_none")]
    pub session_id: Option<String>,
    /// false leaves out the tree
    #[serde(skip_serializing_if = "Option::is_none")]
    pub snapshot: Option<bool>,
    /// at most the budget's, which is the default
    #[serde(skip_serializing_if = "Option::is_none")]
    pub timeout_ms: Option<i64>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum BrowserClickInputButton {
    Left,
    Right,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct BrowserClickOutput {
    /// a line for each element; [e12] is its ref
    #[serde(skip_serializing_if = "Option::is_none")]
    pub accessibility_tree: Option<String>,
    /// the page waits for HandleDialog
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dialog: Option<BrowserClickOutputDialog>,
    /// the tabs that the page opened, for SwitchTab
    #[serde(skip_serializing_if = "Option::is_none")]
    pub new_tabs: Option<Vec<String>>,
    /// pass to Observe as offset for the rest of the tree
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next_offset: Option<i64>,
    /// what else happened, or why there is no tree
    #[serde(skip_serializing_if = "Option::is_none")]
    pub notice: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scroll_x: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scroll_y: Option<i64>,
    /// of Select: the values of the chosen options
    #[serde(skip_serializing_if = "Option::is_none")]
    pub selected: Option<Vec<String>>,
    pub success: bool,
    pub title: String,
    /// the fields that were cut at the budget
    #[serde(skip_serializing_if = "Option::is_none")]
    pub truncated: Option<Vec<String>>,
    pub url: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct BrowserClickOutputDialog {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub default_prompt: Option<String>,
    pub message: String,
    /// alert, confirm or prompt
    #[serde(rename = "type")]
    pub browser_click_output_dialog_type: String,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct BrowserCloseSessionInput {
    /// your default session if left out
    #[serde(skip_serializing_if = "Option::is_none")]
    pub session_id: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct BrowserCloseSessionOutput {
    pub closed: bool,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct BrowserCloseTabInput {
    /// your default session if left out
    #[serde(skip_serializing_if = "Option::is_none")]
    pub session_id: Option<String>,
    /// from ListTabs; the active tab if left out
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tab_id: Option<String>,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct BrowserCloseTabOutput {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tabs: Option<Vec<BrowserCloseTabOutputTabsItem>>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct BrowserCloseTabOutputTabsItem {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub active: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dialog: Option<BrowserCloseTabOutputTabsItemDialog>,
    pub tab_id: String,
    pub title: String,
    pub url: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct BrowserCloseTabOutputTabsItemDialog {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub default_prompt: Option<String>,
    pub message: String,
    /// alert, confirm or prompt
    #[serde(rename = "type")]
    pub browser_close_tab_output_tabs_item_dialog_type: String,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct BrowserConsoleLogInput {
    /// most entries to return, the newest
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<i64>,
    /// leave out what is less severe
    #[serde(skip_serializing_if = "Option::is_none")]
    pub min_level: Option<BrowserConsoleLogInputMinLevel>,
    /// your default session if left out
    #[serde(skip_serializing_if = "Option::is_none")]
    pub session_id: Option<String>,
    /// only entries after this seq
    #[serde(skip_serializing_if = "Option::is_none")]
    pub since: Option<i64>,
}

/// leave out what is less severe
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum BrowserConsoleLogInputMinLevel {
    Debug,
    Error,
    Info,
    Warning,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct BrowserConsoleLogOutput {
    /// how many older entries were cut
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dropped: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub entries: Option<Vec<BrowserConsoleLogOutputEntriesItem>>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct BrowserConsoleLogOutputEntriesItem {
    pub level: String,
    pub seq: i64,
    /// the script's URL and line
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tab_id: Option<String>,
    pub text: String,
    pub time_unix_ms: i64,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct BrowserCreateProfileInput {
    /// up to 100 characters, and unlike the names of the caller's other profiles
    pub name: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct BrowserCreateProfileOutput {
    /// whether new sessions that name no profile get this one
    pub active: bool,
    pub created_unix_ms: i64,
    /// evaluate or placeholders, once it has used one and so refuses the other
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mode: Option<String>,
    pub name: String,
    pub profile_id: String,
    pub updated_unix_ms: i64,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct BrowserCreateSessionInput {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub allow_downloads: Option<bool>,
    /// reach private addresses: for admin and the app's code
    #[serde(skip_serializing_if = "Option::is_none")]
    pub allow_private_targets: Option<bool>,
    /// the only hosts that its pages may reach, such as example.com or *.example.com
    #[serde(skip_serializing_if = "Option::is_none")]
    pub allowed_domains: Option<Vec<String>>,
    /// values to lower
    #[serde(skip_serializing_if = "Option::is_none")]
    pub budget: Option<BrowserCreateSessionInputBudget>,
    /// make it the session of your calls that name none
    #[serde(rename = "default")]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub browser_create_session_input_default: Option<bool>,
    /// how long it lasts without a call: 10 minutes by default
    #[serde(skip_serializing_if = "Option::is_none")]
    pub idle_ttl_ms: Option<i64>,
    /// the profile whose cookies and storage it uses and keeps
    #[serde(skip_serializing_if = "Option::is_none")]
    pub profile_id: Option<String>,
}

/// values to lower
#[derive(Default, Clone, Serialize, Deserialize)]
pub struct BrowserCreateSessionInputBudget {
    /// may only be made longer
    #[serde(skip_serializing_if = "Option::is_none")]
    pub action_rate_window_ms: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_action_log_entries: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_action_timeout_ms: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_actions_per_session: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_actions_per_window: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_navigation_timeout_ms: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_network_log_bytes: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_network_log_entries: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_observe_snapshot_bytes: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_response_bytes: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_screenshot_bytes: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_session_lifetime_ms: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_tabs: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_type_input_bytes: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_visible_text_bytes: Option<i64>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct BrowserCreateSessionOutput {
    /// how many it has been charged
    pub actions: i64,
    pub allow_downloads: bool,
    pub allow_private_targets: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub allowed_domains: Option<Vec<String>>,
    pub created_unix_ms: i64,
    #[serde(rename = "default")]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub browser_create_session_output_default: Option<bool>,
    pub effective_budget: BrowserCreateSessionOutputEffectiveBudget,
    pub idle_ttl_ms: i64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub profile_id: Option<String>,
    pub session_id: String,
    pub subject: String,
    pub tabs: i64,
    /// when its latest call ended
    pub used_unix_ms: i64,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct BrowserCreateSessionOutputEffectiveBudget {
    /// may only be made longer
    #[serde(skip_serializing_if = "Option::is_none")]
    pub action_rate_window_ms: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_action_log_entries: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_action_timeout_ms: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_actions_per_session: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_actions_per_window: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_navigation_timeout_ms: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_network_log_bytes: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_network_log_entries: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_observe_snapshot_bytes: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_response_bytes: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_screenshot_bytes: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_session_lifetime_ms: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_tabs: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_type_input_bytes: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_visible_text_bytes: Option<i64>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct BrowserDeleteProfileInput {
    pub profile_id: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct BrowserDeleteProfileOutput {
    /// false if there was no such profile
    pub deleted: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct BrowserEvaluateInput {
    /// JavaScript; a promise is awaited
    pub expression: String,
    /// your default session if left out
    #[serde(skip_serializing_if = "Option::is_none")]
    pub session_id: Option<String>,
    /// at most the budget's, which is the default
    #[serde(skip_serializing_if = "Option::is_none")]
    pub timeout_ms: Option<i64>,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct BrowserEvaluateOutput {
    /// null for undefined; text for NaN, Infinity and a BigInt
    pub value: Option<serde_json::Value>,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct BrowserExportPdfInput {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub landscape: Option<bool>,
    /// such as 1-5, 8; all by default
    #[serde(skip_serializing_if = "Option::is_none")]
    pub page_ranges: Option<String>,
    /// your default session if left out
    #[serde(skip_serializing_if = "Option::is_none")]
    pub session_id: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct BrowserExportPdfOutput {
    pub mime_type: String,
    pub pdf_base64: String,
    pub size_bytes: i64,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct BrowserGetPermissionsInput {
    /// your default session if left out
    #[serde(skip_serializing_if = "Option::is_none")]
    pub session_id: Option<String>,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct BrowserGetPermissionsOutput {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub camera: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clipboard: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub location: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub microphone: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub notifications: Option<String>,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct BrowserGetSessionInput {
    /// your default session if left out
    #[serde(skip_serializing_if = "Option::is_none")]
    pub session_id: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct BrowserGetSessionOutput {
    /// how many it has been charged
    pub actions: i64,
    pub allow_downloads: bool,
    pub allow_private_targets: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub allowed_domains: Option<Vec<String>>,
    pub created_unix_ms: i64,
    #[serde(rename = "default")]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub browser_get_session_output_default: Option<bool>,
    pub effective_budget: BrowserGetSessionOutputEffectiveBudget,
    pub idle_ttl_ms: i64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub profile_id: Option<String>,
    pub session_id: String,
    pub subject: String,
    pub tabs: i64,
    /// when its latest call ended
    pub used_unix_ms: i64,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct BrowserGetSessionOutputEffectiveBudget {
    /// may only be made longer
    #[serde(skip_serializing_if = "Option::is_none")]
    pub action_rate_window_ms: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_action_log_entries: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_action_timeout_ms: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_actions_per_session: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_actions_per_window: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_navigation_timeout_ms: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_network_log_bytes: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_network_log_entries: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_observe_snapshot_bytes: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_response_bytes: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_screenshot_bytes: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_session_lifetime_ms: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_tabs: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_type_input_bytes: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_visible_text_bytes: Option<i64>,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct BrowserGetTitleInput {
    /// your default session if left out
    #[serde(skip_serializing_if = "Option::is_none")]
    pub session_id: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct BrowserGetTitleOutput {
    pub title: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct BrowserHandleDialogInput {
    /// true for OK, false for Cancel
    pub accept: bool,
    /// the answer to a prompt; its default if left out
    #[serde(skip_serializing_if = "Option::is_none")]
    pub prompt_text: Option<String>,
    /// your default session if left out
    #[serde(skip_serializing_if = "Option::is_none")]
    pub session_id: Option<String>,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct BrowserHandleDialogOutput {
    /// a line for each element; [e12] is its ref
    #[serde(skip_serializing_if = "Option::is_none")]
    pub accessibility_tree: Option<String>,
    /// the page waits for HandleDialog
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dialog: Option<BrowserHandleDialogOutputDialog>,
    /// pass to Observe as offset for the rest of the tree
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next_offset: Option<i64>,
    /// what else happened, or why there is no tree
    #[serde(skip_serializing_if = "Option::is_none")]
    pub notice: Option<String>,
    /// the fields that were cut at the budget
    #[serde(skip_serializing_if = "Option::is_none")]
    pub truncated: Option<Vec<String>>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct BrowserHandleDialogOutputDialog {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub default_prompt: Option<String>,
    pub message: String,
    /// alert, confirm or prompt
    #[serde(rename = "type")]
    pub browser_handle_dialog_output_dialog_type: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct BrowserHealthOutput {
    pub active_sessions: i64,
    /// what to install, if it is missing
    #[serde(skip_serializing_if = "Option::is_none")]
    pub problem: Option<String>,
    /// whether the running Chromium uses its own sandbox
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sandboxed: Option<bool>,
    /// running, idle (the next session starts it) or missing
    pub status: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub version: Option<String>,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct BrowserHighlightInput {
    /// 3000 by default
    #[serde(skip_serializing_if = "Option::is_none")]
    pub duration_ms: Option<i64>,
    /// from the snapshot, such as e12
    #[serde(rename = "ref")]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub browser_highlight_input_ref: Option<String>,
    /// if the element cannot be used, keep a picture for Screenshot's last_failure
    #[serde(skip_serializing_if = "Option::is_none")]
    pub screenshot_on_failure: Option<bool>,
    /// CSS, instead of ref
    #[serde(skip_serializing_if = "Option::is_none")]
    pub selector: Option<String>,
    /// your default session if left out
    #[serde(skip_serializing_if = "Option::is_none")]
    pub session_id: Option<String>,
    /// false leaves out the tree
    #[serde(skip_serializing_if = "Option::is_none")]
    pub snapshot: Option<bool>,
    /// at most the budget's, which is the default
    #[serde(skip_serializing_if = "Option::is_none")]
    pub timeout_ms: Option<i64>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct BrowserHighlightOutput {
    /// a line for each element; [e12] is its ref
    #[serde(skip_serializing_if = "Option::is_none")]
    pub accessibility_tree: Option<String>,
    /// the page waits for HandleDialog
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dialog: Option<BrowserHighlightOutputDialog>,
    /// the tabs that the page opened, for SwitchTab
    #[serde(skip_serializing_if = "Option::is_none")]
    pub new_tabs: Option<Vec<String>>,
    /// pass to Observe as offset for the rest of the tree
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next_offset: Option<i64>,
    /// what else happened, or why there is no tree
    #[serde(skip_serializing_if = "Option::is_none")]
    pub notice: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scroll_x: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scroll_y: Option<i64>,
    /// of Select: the values of the chosen options
    #[serde(skip_serializing_if = "Option::is_none")]
    pub selected: Option<Vec<String>>,
    pub success: bool,
    pub title: String,
    /// the fields that were cut at the budget
    #[serde(skip_serializing_if = "Option::is_none")]
    pub truncated: Option<Vec<String>>,
    pub url: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct BrowserHighlightOutputDialog {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub default_prompt: Option<String>,
    pub message: String,
    /// alert, confirm or prompt
    #[serde(rename = "type")]
    pub browser_highlight_output_dialog_type: String,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct BrowserInspectSessionInput {
    /// your default session if left out
    #[serde(skip_serializing_if = "Option::is_none")]
    pub session_id: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct BrowserInspectSessionOutput {
    /// oldest first
    #[serde(skip_serializing_if = "Option::is_none")]
    pub action_log: Option<Vec<BrowserInspectSessionOutputActionLogItem>>,
    /// how many earlier ones there were
    #[serde(skip_serializing_if = "Option::is_none")]
    pub action_log_cut: Option<i64>,
    /// how many it has been charged
    pub actions: i64,
    pub allow_downloads: bool,
    pub allow_private_targets: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub allowed_domains: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cookies: Option<Vec<BrowserInspectSessionOutputCookiesItem>>,
    /// how many more there are
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cookies_cut: Option<i64>,
    pub created_unix_ms: i64,
    #[serde(rename = "default")]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub browser_inspect_session_output_default: Option<bool>,
    pub effective_budget: BrowserInspectSessionOutputEffectiveBudget,
    pub idle_ttl_ms: i64,
    /// evaluate or placeholders, once it has used one and so refuses the other
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mode: Option<String>,
    /// why its profile is not up to date
    #[serde(skip_serializing_if = "Option::is_none")]
    pub profile_error: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub profile_id: Option<String>,
    pub session_id: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub storage: Option<Vec<BrowserInspectSessionOutputStorageItem>>,
    /// how many more there are
    #[serde(skip_serializing_if = "Option::is_none")]
    pub storage_cut: Option<i64>,
    pub subject: String,
    pub tabs: i64,
    /// when its latest call ended
    pub used_unix_ms: i64,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct BrowserInspectSessionOutputActionLogItem {
    pub duration_ms: i64,
    /// OK, or the code of the error
    pub outcome: String,
    pub process: String,
    pub time_unix_ms: i64,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct BrowserInspectSessionOutputCookiesItem {
    pub domain: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expires_unix_ms: Option<i64>,
    pub http_only: bool,
    pub name: String,
    pub path: String,
    pub secure: bool,
    pub value_bytes: i64,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct BrowserInspectSessionOutputEffectiveBudget {
    /// may only be made longer
    #[serde(skip_serializing_if = "Option::is_none")]
    pub action_rate_window_ms: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_action_log_entries: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_action_timeout_ms: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_actions_per_session: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_actions_per_window: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_navigation_timeout_ms: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_network_log_bytes: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_network_log_entries: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_observe_snapshot_bytes: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_response_bytes: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_screenshot_bytes: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_session_lifetime_ms: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_tabs: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_type_input_bytes: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_visible_text_bytes: Option<i64>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct BrowserInspectSessionOutputStorageItem {
    pub key: String,
    pub origin: String,
    pub value_bytes: i64,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct BrowserListDownloadArtifactsInput {
    /// your default session if left out
    #[serde(skip_serializing_if = "Option::is_none")]
    pub session_id: Option<String>,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct BrowserListDownloadArtifactsOutput {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub artifacts: Option<Vec<BrowserListDownloadArtifactsOutputArtifactsItem>>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct BrowserListDownloadArtifactsOutputArtifactsItem {
    pub artifact_id: String,
    pub created_unix_ms: i64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    pub file_name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mime_type: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub quarantine_reason: Option<String>,
    pub quarantined: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sha256: Option<String>,
    pub size_bytes: i64,
    pub source_url: String,
    /// in_progress, complete or failed
    pub state: String,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct BrowserListProfilesInput {
    /// next_after of the previous page
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after: Option<String>,
    /// most items to return: 100 by default, 1000 at most
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<i64>,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct BrowserListProfilesOutput {
    /// pass as after to get the next page; absent on the last one
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next_after: Option<String>,
    /// oldest first
    #[serde(skip_serializing_if = "Option::is_none")]
    pub profiles: Option<Vec<BrowserListProfilesOutputProfilesItem>>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct BrowserListProfilesOutputProfilesItem {
    /// whether new sessions that name no profile get this one
    pub active: bool,
    pub created_unix_ms: i64,
    /// evaluate or placeholders, once it has used one and so refuses the other
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mode: Option<String>,
    pub name: String,
    pub profile_id: String,
    pub updated_unix_ms: i64,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct BrowserListSessionsInput {
    /// next_after of the previous page
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after: Option<String>,
    /// most items to return: 100 by default, 1000 at most
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<i64>,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct BrowserListSessionsOutput {
    /// pass as after to get the next page; absent on the last one
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next_after: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sessions: Option<Vec<BrowserListSessionsOutputSessionsItem>>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct BrowserListSessionsOutputSessionsItem {
    /// how many it has been charged
    pub actions: i64,
    pub allow_downloads: bool,
    pub allow_private_targets: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub allowed_domains: Option<Vec<String>>,
    pub created_unix_ms: i64,
    #[serde(rename = "default")]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub browser_list_sessions_output_sessions_item_default: Option<bool>,
    pub effective_budget: BrowserListSessionsOutputSessionsItemEffectiveBudget,
    pub idle_ttl_ms: i64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub profile_id: Option<String>,
    pub session_id: String,
    pub subject: String,
    pub tabs: i64,
    /// when its latest call ended
    pub used_unix_ms: i64,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct BrowserListSessionsOutputSessionsItemEffectiveBudget {
    /// may only be made longer
    #[serde(skip_serializing_if = "Option::is_none")]
    pub action_rate_window_ms: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_action_log_entries: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_action_timeout_ms: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_actions_per_session: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_actions_per_window: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_navigation_timeout_ms: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_network_log_bytes: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_network_log_entries: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_observe_snapshot_bytes: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_response_bytes: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_screenshot_bytes: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_session_lifetime_ms: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_tabs: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_type_input_bytes: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_visible_text_bytes: Option<i64>,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct BrowserListTabsInput {
    /// your default session if left out
    #[serde(skip_serializing_if = "Option::is_none")]
    pub session_id: Option<String>,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct BrowserListTabsOutput {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tabs: Option<Vec<BrowserListTabsOutputTabsItem>>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct BrowserListTabsOutputTabsItem {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub active: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dialog: Option<BrowserListTabsOutputTabsItemDialog>,
    pub tab_id: String,
    pub title: String,
    pub url: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct BrowserListTabsOutputTabsItemDialog {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub default_prompt: Option<String>,
    pub message: String,
    /// alert, confirm or prompt
    #[serde(rename = "type")]
    pub browser_list_tabs_output_tabs_item_dialog_type: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct BrowserNavigateInput {
    /// your default session if left out
    #[serde(skip_serializing_if = "Option::is_none")]
    pub session_id: Option<String>,
    /// false leaves out the tree
    #[serde(skip_serializing_if = "Option::is_none")]
    pub snapshot: Option<bool>,
    /// at most the budget's, which is the default
    #[serde(skip_serializing_if = "Option::is_none")]
    pub timeout_ms: Option<i64>,
    /// an http or https URL
    pub url: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct BrowserNavigateOutput {
    /// a line for each element; [e12] is its ref
    #[serde(skip_serializing_if = "Option::is_none")]
    pub accessibility_tree: Option<String>,
    /// the page waits for HandleDialog
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dialog: Option<BrowserNavigateOutputDialog>,
    /// if the URL was a download, which leaves the page as it was
    #[serde(skip_serializing_if = "Option::is_none")]
    pub download: Option<BrowserNavigateOutputDownload>,
    pub final_url: String,
    /// pass to Observe as offset for the rest of the tree
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next_offset: Option<i64>,
    /// what else happened, or why there is no tree
    #[serde(skip_serializing_if = "Option::is_none")]
    pub notice: Option<String>,
    pub status_code: i64,
    pub title: String,
    /// the fields that were cut at the budget
    #[serde(skip_serializing_if = "Option::is_none")]
    pub truncated: Option<Vec<String>>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct BrowserNavigateOutputDialog {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub default_prompt: Option<String>,
    pub message: String,
    /// alert, confirm or prompt
    #[serde(rename = "type")]
    pub browser_navigate_output_dialog_type: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct BrowserNavigateOutputDownload {
    pub artifact_id: String,
    pub created_unix_ms: i64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    pub file_name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mime_type: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub quarantine_reason: Option<String>,
    pub quarantined: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sha256: Option<String>,
    pub size_bytes: i64,
    pub source_url: String,
    /// in_progress, complete or failed
    pub state: String,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct BrowserNetworkLogInput {
    /// most entries to return, the newest
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<i64>,
    /// your default session if left out
    #[serde(skip_serializing_if = "Option::is_none")]
    pub session_id: Option<String>,
    /// only entries after this seq
    #[serde(skip_serializing_if = "Option::is_none")]
    pub since: Option<i64>,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct BrowserNetworkLogOutput {
    /// how many older entries were cut
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dropped: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub entries: Option<Vec<BrowserNetworkLogOutputEntriesItem>>,
    /// the latest addresses that the session was kept from
    #[serde(skip_serializing_if = "Option::is_none")]
    pub refused: Option<Vec<BrowserNetworkLogOutputRefusedItem>>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct BrowserNetworkLogOutputEntriesItem {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bytes: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub duration_ms: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    pub method: String,
    pub seq: i64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub status_code: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tab_id: Option<String>,
    pub time_unix_ms: i64,
    #[serde(rename = "type")]
    pub browser_network_log_output_entries_item_type: String,
    pub url: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct BrowserNetworkLogOutputRefusedItem {
    pub address: String,
    pub reason: String,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct BrowserObserveInput {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub include_dom: Option<bool>,
    /// true if left out, except with an offset
    #[serde(skip_serializing_if = "Option::is_none")]
    pub include_visible_text: Option<bool>,
    /// of the tree and of the DOM; at most the budget's, which is the default
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_bytes: Option<i64>,
    /// next_offset of the previous part
    #[serde(skip_serializing_if = "Option::is_none")]
    pub offset: Option<i64>,
    /// from the snapshot, such as e12
    #[serde(rename = "ref")]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub browser_observe_input_ref: Option<String>,
    /// CSS, instead of ref
    #[serde(skip_serializing_if = "Option::is_none")]
    pub selector: Option<String>,
    /// your default session if left out
    #[serde(skip_serializing_if = "Option::is_none")]
    pub session_id: Option<String>,
    /// at most the budget's, which is the default
    #[serde(skip_serializing_if = "Option::is_none")]
    pub timeout_ms: Option<i64>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct BrowserObserveOutput {
    /// a line for each element; [e12] is its ref
    #[serde(skip_serializing_if = "Option::is_none")]
    pub accessibility_tree: Option<String>,
    /// the page waits for HandleDialog
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dialog: Option<BrowserObserveOutputDialog>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dom: Option<String>,
    /// pass to Observe as offset for the rest of the tree
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next_offset: Option<i64>,
    /// what else happened, or why there is no tree
    #[serde(skip_serializing_if = "Option::is_none")]
    pub notice: Option<String>,
    pub title: String,
    /// the fields that were cut at the budget
    #[serde(skip_serializing_if = "Option::is_none")]
    pub truncated: Option<Vec<String>>,
    pub url: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub visible_text: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct BrowserObserveOutputDialog {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub default_prompt: Option<String>,
    pub message: String,
    /// alert, confirm or prompt
    #[serde(rename = "type")]
    pub browser_observe_output_dialog_type: String,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct BrowserOpenTabInput {
    /// your default session if left out
    #[serde(skip_serializing_if = "Option::is_none")]
    pub session_id: Option<String>,
    /// false leaves out the tree
    #[serde(skip_serializing_if = "Option::is_none")]
    pub snapshot: Option<bool>,
    /// at most the budget's, which is the default
    #[serde(skip_serializing_if = "Option::is_none")]
    pub timeout_ms: Option<i64>,
    /// an http or https URL; a blank tab if left out
    #[serde(skip_serializing_if = "Option::is_none")]
    pub url: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct BrowserOpenTabOutput {
    /// a line for each element; [e12] is its ref
    #[serde(skip_serializing_if = "Option::is_none")]
    pub accessibility_tree: Option<String>,
    /// the page waits for HandleDialog
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dialog: Option<BrowserOpenTabOutputDialog>,
    /// if the URL was a download, which leaves the page as it was
    #[serde(skip_serializing_if = "Option::is_none")]
    pub download: Option<BrowserOpenTabOutputDownload>,
    pub final_url: String,
    /// pass to Observe as offset for the rest of the tree
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next_offset: Option<i64>,
    /// what else happened, or why there is no tree
    #[serde(skip_serializing_if = "Option::is_none")]
    pub notice: Option<String>,
    pub status_code: i64,
    pub tab_id: String,
    pub title: String,
    /// the fields that were cut at the budget
    #[serde(skip_serializing_if = "Option::is_none")]
    pub truncated: Option<Vec<String>>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct BrowserOpenTabOutputDialog {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub default_prompt: Option<String>,
    pub message: String,
    /// alert, confirm or prompt
    #[serde(rename = "type")]
    pub browser_open_tab_output_dialog_type: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct BrowserOpenTabOutputDownload {
    pub artifact_id: String,
    pub created_unix_ms: i64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    pub file_name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mime_type: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub quarantine_reason: Option<String>,
    pub quarantined: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sha256: Option<String>,
    pub size_bytes: i64,
    pub source_url: String,
    /// in_progress, complete or failed
    pub state: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct BrowserPressInput {
    /// such as Enter, Escape, ArrowDown or Control+a
    pub key: String,
    /// from the snapshot, such as e12
    #[serde(rename = "ref")]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub browser_press_input_ref: Option<String>,
    /// if the element cannot be used, keep a picture for Screenshot's last_failure
    #[serde(skip_serializing_if = "Option::is_none")]
    pub screenshot_on_failure: Option<bool>,
    /// CSS, instead of ref
    #[serde(skip_serializing_if = "Option::is_none")]
    pub selector: Option<String>,
    /// your default session if left out
    #[serde(skip_serializing_if = "Option::is_none")]
    pub session_id: Option<String>,
    /// false leaves out the tree
    #[serde(skip_serializing_if = "Option::is_none")]
    pub snapshot: Option<bool>,
    /// at most the budget's, which is the default
    #[serde(skip_serializing_if = "Option::is_none")]
    pub timeout_ms: Option<i64>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct BrowserPressOutput {
    /// a line for each element; [e12] is its ref
    #[serde(skip_serializing_if = "Option::is_none")]
    pub accessibility_tree: Option<String>,
    /// the page waits for HandleDialog
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dialog: Option<BrowserPressOutputDialog>,
    /// the tabs that the page opened, for SwitchTab
    #[serde(skip_serializing_if = "Option::is_none")]
    pub new_tabs: Option<Vec<String>>,
    /// pass to Observe as offset for the rest of the tree
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next_offset: Option<i64>,
    /// what else happened, or why there is no tree
    #[serde(skip_serializing_if = "Option::is_none")]
    pub notice: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scroll_x: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scroll_y: Option<i64>,
    /// of Select: the values of the chosen options
    #[serde(skip_serializing_if = "Option::is_none")]
    pub selected: Option<Vec<String>>,
    pub success: bool,
    pub title: String,
    /// the fields that were cut at the budget
    #[serde(skip_serializing_if = "Option::is_none")]
    pub truncated: Option<Vec<String>>,
    pub url: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct BrowserPressOutputDialog {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub default_prompt: Option<String>,
    pub message: String,
    /// alert, confirm or prompt
    #[serde(rename = "type")]
    pub browser_press_output_dialog_type: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct BrowserReadDownloadArtifactInput {
    pub artifact_id: String,
    /// 4 MiB by default, and at most
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_bytes: Option<i64>,
    /// next_offset of the previous part
    #[serde(skip_serializing_if = "Option::is_none")]
    pub offset: Option<i64>,
    /// your default session if left out
    #[serde(skip_serializing_if = "Option::is_none")]
    pub session_id: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct BrowserReadDownloadArtifactOutput {
    pub artifact_id: String,
    pub content_base64: String,
    pub created_unix_ms: i64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    pub file_name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mime_type: Option<String>,
    /// absent on the last part
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next_offset: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub quarantine_reason: Option<String>,
    pub quarantined: bool,
    /// a secret was taken out, so the size and hash are not the content's
    #[serde(skip_serializing_if = "Option::is_none")]
    pub redacted: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sha256: Option<String>,
    pub size_bytes: i64,
    pub source_url: String,
    /// in_progress, complete or failed
    pub state: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct BrowserRelayActionInput {
    pub action: BrowserRelayActionInputAction,
    /// from the snapshot, such as e12
    #[serde(rename = "ref")]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub browser_relay_action_input_ref: Option<String>,
    /// CSS, instead of ref
    #[serde(skip_serializing_if = "Option::is_none")]
    pub selector: Option<String>,
    /// your default session if left out
    #[serde(skip_serializing_if = "Option::is_none")]
    pub session_id: Option<String>,
    /// for open_tab
    #[serde(skip_serializing_if = "Option::is_none")]
    pub url: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum BrowserRelayActionInputAction {
    #[serde(rename = "capture_selection")]
    CaptureSelection,
    #[serde(rename = "open_tab")]
    OpenTab,
    #[serde(rename = "send_page_snapshot")]
    SendPageSnapshot,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct BrowserRelayActionOutput {
    /// a line for each element; [e12] is its ref
    #[serde(skip_serializing_if = "Option::is_none")]
    pub accessibility_tree: Option<String>,
    /// the page waits for HandleDialog
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dialog: Option<BrowserRelayActionOutputDialog>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dom: Option<String>,
    /// pass to Observe as offset for the rest of the tree
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next_offset: Option<i64>,
    /// what else happened, or why there is no tree
    #[serde(skip_serializing_if = "Option::is_none")]
    pub notice: Option<String>,
    /// what is selected in the page, or the text of the element
    #[serde(skip_serializing_if = "Option::is_none")]
    pub selected_text: Option<String>,
    pub tab_id: String,
    pub title: String,
    /// the fields that were cut at the budget
    #[serde(skip_serializing_if = "Option::is_none")]
    pub truncated: Option<Vec<String>>,
    pub url: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub visible_text: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct BrowserRelayActionOutputDialog {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub default_prompt: Option<String>,
    pub message: String,
    /// alert, confirm or prompt
    #[serde(rename = "type")]
    pub browser_relay_action_output_dialog_type: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct BrowserRenameProfileInput {
    /// up to 100 characters, and unlike the names of the caller's other profiles
    pub name: String,
    pub profile_id: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct BrowserRenameProfileOutput {
    /// up to 100 characters, and unlike the names of the caller's other profiles
    pub name: String,
    pub profile_id: String,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct BrowserResetStateInput {
    /// your default session if left out
    #[serde(skip_serializing_if = "Option::is_none")]
    pub session_id: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct BrowserResetStateOutput {
    pub cookies_cleared: i64,
    /// the one blank tab
    pub tab_id: String,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct BrowserScreenshotInput {
    /// png by default, or jpeg if that is too large
    #[serde(skip_serializing_if = "Option::is_none")]
    pub format: Option<BrowserScreenshotInputFormat>,
    /// the whole page, not only the window
    #[serde(skip_serializing_if = "Option::is_none")]
    pub full_page: Option<bool>,
    /// instead, the picture that screenshot_on_failure kept
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last_failure: Option<bool>,
    /// your default session if left out
    #[serde(skip_serializing_if = "Option::is_none")]
    pub session_id: Option<String>,
}

/// png by default, or jpeg if that is too large
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum BrowserScreenshotInputFormat {
    Jpeg,
    Png,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct BrowserScreenshotOutput {
    pub image_base64: String,
    pub mime_type: String,
    /// the page is larger than 4096 by 8192 pixels
    #[serde(skip_serializing_if = "Option::is_none")]
    pub truncated: Option<bool>,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct BrowserScrollInput {
    /// pixels to the right
    #[serde(skip_serializing_if = "Option::is_none")]
    pub delta_x: Option<i64>,
    /// pixels down; negative for up
    #[serde(skip_serializing_if = "Option::is_none")]
    pub delta_y: Option<i64>,
    /// from the snapshot, such as e12
    #[serde(rename = "ref")]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub browser_scroll_input_ref: Option<String>,
    /// if the element cannot be used, keep a picture for Screenshot's last_failure
    #[serde(skip_serializing_if = "Option::is_none")]
    pub screenshot_on_failure: Option<bool>,
    /// CSS, instead of ref
    #[serde(skip_serializing_if = "Option::is_none")]
    pub selector: Option<String>,
    /// your default session if left out
    #[serde(skip_serializing_if = "Option::is_none")]
    pub session_id: Option<String>,
    /// false leaves out the tree
    #[serde(skip_serializing_if = "Option::is_none")]
    pub snapshot: Option<bool>,
    /// at most the budget's, which is the default
    #[serde(skip_serializing_if = "Option::is_none")]
    pub timeout_ms: Option<i64>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct BrowserScrollOutput {
    /// a line for each element; [e12] is its ref
    #[serde(skip_serializing_if = "Option::is_none")]
    pub accessibility_tree: Option<String>,
    /// the page waits for HandleDialog
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dialog: Option<BrowserScrollOutputDialog>,
    /// the tabs that the page opened, for SwitchTab
    #[serde(skip_serializing_if = "Option::is_none")]
    pub new_tabs: Option<Vec<String>>,
    /// pass to Observe as offset for the rest of the tree
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next_offset: Option<i64>,
    /// what else happened, or why there is no tree
    #[serde(skip_serializing_if = "Option::is_none")]
    pub notice: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scroll_x: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scroll_y: Option<i64>,
    /// of Select: the values of the chosen options
    #[serde(skip_serializing_if = "Option::is_none")]
    pub selected: Option<Vec<String>>,
    pub success: bool,
    pub title: String,
    /// the fields that were cut at the budget
    #[serde(skip_serializing_if = "Option::is_none")]
    pub truncated: Option<Vec<String>>,
    pub url: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct BrowserScrollOutputDialog {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub default_prompt: Option<String>,
    pub message: String,
    /// alert, confirm or prompt
    #[serde(rename = "type")]
    pub browser_scroll_output_dialog_type: String,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct BrowserSelectInput {
    /// from the snapshot, such as e12
    #[serde(rename = "ref")]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub browser_select_input_ref: Option<String>,
    /// if the element cannot be used, keep a picture for Screenshot's last_failure
    #[serde(skip_serializing_if = "Option::is_none")]
    pub screenshot_on_failure: Option<bool>,
    /// CSS, instead of ref
    #[serde(skip_serializing_if = "Option::is_none")]
    pub selector: Option<String>,
    /// your default session if left out
    #[serde(skip_serializing_if = "Option::is_none")]
    pub session_id: Option<String>,
    /// false leaves out the tree
    #[serde(skip_serializing_if = "Option::is_none")]
    pub snapshot: Option<bool>,
    /// at most the budget's, which is the default
    #[serde(skip_serializing_if = "Option::is_none")]
    pub timeout_ms: Option<i64>,
    /// an option's value or label
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<String>,
    /// instead of value, where several can be chosen
    #[serde(skip_serializing_if = "Option::is_none")]
    pub values: Option<Vec<String>>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct BrowserSelectOutput {
    /// a line for each element; [e12] is its ref
    #[serde(skip_serializing_if = "Option::is_none")]
    pub accessibility_tree: Option<String>,
    /// the page waits for HandleDialog
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dialog: Option<BrowserSelectOutputDialog>,
    /// the tabs that the page opened, for SwitchTab
    #[serde(skip_serializing_if = "Option::is_none")]
    pub new_tabs: Option<Vec<String>>,
    /// pass to Observe as offset for the rest of the tree
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next_offset: Option<i64>,
    /// what else happened, or why there is no tree
    #[serde(skip_serializing_if = "Option::is_none")]
    pub notice: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scroll_x: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scroll_y: Option<i64>,
    /// of Select: the values of the chosen options
    #[serde(skip_serializing_if = "Option::is_none")]
    pub selected: Option<Vec<String>>,
    pub success: bool,
    pub title: String,
    /// the fields that were cut at the budget
    #[serde(skip_serializing_if = "Option::is_none")]
    pub truncated: Option<Vec<String>>,
    pub url: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct BrowserSelectOutputDialog {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub default_prompt: Option<String>,
    pub message: String,
    /// alert, confirm or prompt
    #[serde(rename = "type")]
    pub browser_select_output_dialog_type: String,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct BrowserSetActiveProfileInput {
    /// left out for none
    #[serde(skip_serializing_if = "Option::is_none")]
    pub profile_id: Option<String>,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct BrowserSetActiveProfileOutput {
    /// left out for none
    #[serde(skip_serializing_if = "Option::is_none")]
    pub profile_id: Option<String>,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct BrowserSetPermissionsInput {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub camera: Option<ApprovalsDecideInputDecision>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clipboard: Option<ApprovalsDecideInputDecision>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub location: Option<ApprovalsDecideInputDecision>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub microphone: Option<ApprovalsDecideInputDecision>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub notifications: Option<ApprovalsDecideInputDecision>,
    /// first deny everything
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reset_to_default: Option<bool>,
    /// your default session if left out
    #[serde(skip_serializing_if = "Option::is_none")]
    pub session_id: Option<String>,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct BrowserSetPermissionsOutput {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub camera: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clipboard: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub location: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub microphone: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub notifications: Option<String>,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct BrowserSwitchTabInput {
    /// your default session if left out
    #[serde(skip_serializing_if = "Option::is_none")]
    pub session_id: Option<String>,
    /// from ListTabs; the active tab if left out
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tab_id: Option<String>,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct BrowserSwitchTabOutput {
    /// a line for each element; [e12] is its ref
    #[serde(skip_serializing_if = "Option::is_none")]
    pub accessibility_tree: Option<String>,
    /// the page waits for HandleDialog
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dialog: Option<BrowserSwitchTabOutputDialog>,
    /// pass to Observe as offset for the rest of the tree
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next_offset: Option<i64>,
    /// what else happened, or why there is no tree
    #[serde(skip_serializing_if = "Option::is_none")]
    pub notice: Option<String>,
    /// the fields that were cut at the budget
    #[serde(skip_serializing_if = "Option::is_none")]
    pub truncated: Option<Vec<String>>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct BrowserSwitchTabOutputDialog {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub default_prompt: Option<String>,
    pub message: String,
    /// alert, confirm or prompt
    #[serde(rename = "type")]
    pub browser_switch_tab_output_dialog_type: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct BrowserTypeInput {
    /// keep what the field holds
    #[serde(skip_serializing_if = "Option::is_none")]
    pub append: Option<bool>,
    /// from the snapshot, such as e12
    #[serde(rename = "ref")]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub browser_type_input_ref: Option<String>,
    /// if the element cannot be used, keep a picture for Screenshot's last_failure
    #[serde(skip_serializing_if = "Option::is_none")]
    pub screenshot_on_failure: Option<bool>,
    /// CSS, instead of ref
    #[serde(skip_serializing_if = "Option::is_none")]
    pub selector: Option<String>,
    /// your default session if left out
    #[serde(skip_serializing_if = "Option::is_none")]
    pub session_id: Option<String>,
    /// false leaves out the tree
    #[serde(skip_serializing_if = "Option::is_none")]
    pub snapshot: Option<bool>,
    /// press Enter afterwards
    #[serde(skip_serializing_if = "Option::is_none")]
    pub submit: Option<bool>,
    /// replaces the field's text; may be {{vault:scope/key}}
    pub text: String,
    /// at most the budget's, which is the default
    #[serde(skip_serializing_if = "Option::is_none")]
    pub timeout_ms: Option<i64>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct BrowserTypeOutput {
    /// a line for each element; [e12] is its ref
    #[serde(skip_serializing_if = "Option::is_none")]
    pub accessibility_tree: Option<String>,
    /// the page waits for HandleDialog
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dialog: Option<BrowserTypeOutputDialog>,
    /// the tabs that the page opened, for SwitchTab
    #[serde(skip_serializing_if = "Option::is_none")]
    pub new_tabs: Option<Vec<String>>,
    /// pass to Observe as offset for the rest of the tree
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next_offset: Option<i64>,
    /// what else happened, or why there is no tree
    #[serde(skip_serializing_if = "Option::is_none")]
    pub notice: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scroll_x: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scroll_y: Option<i64>,
    /// of Select: the values of the chosen options
    #[serde(skip_serializing_if = "Option::is_none")]
    pub selected: Option<Vec<String>>,
    pub success: bool,
    pub title: String,
    /// the fields that were cut at the budget
    #[serde(skip_serializing_if = "Option::is_none")]
    pub truncated: Option<Vec<String>>,
    pub url: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct BrowserTypeOutputDialog {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub default_prompt: Option<String>,
    pub message: String,
    /// alert, confirm or prompt
    #[serde(rename = "type")]
    pub browser_type_output_dialog_type: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct BrowserUploadFileInput {
    pub content_base64: String,
    /// such as report.csv; its extension gives its type
    pub file_name: String,
    /// from the snapshot, such as e12
    #[serde(rename = "ref")]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub browser_upload_file_input_ref: Option<String>,
    /// if the element cannot be used, keep a picture for Screenshot's last_failure
    #[serde(skip_serializing_if = "Option::is_none")]
    pub screenshot_on_failure: Option<bool>,
    /// CSS, instead of ref
    #[serde(skip_serializing_if = "Option::is_none")]
    pub selector: Option<String>,
    /// your default session if left out
    #[serde(skip_serializing_if = "Option::is_none")]
    pub session_id: Option<String>,
    /// false leaves out the tree
    #[serde(skip_serializing_if = "Option::is_none")]
    pub snapshot: Option<bool>,
    /// at most the budget's, which is the default
    #[serde(skip_serializing_if = "Option::is_none")]
    pub timeout_ms: Option<i64>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct BrowserUploadFileOutput {
    /// a line for each element; [e12] is its ref
    #[serde(skip_serializing_if = "Option::is_none")]
    pub accessibility_tree: Option<String>,
    /// the page waits for HandleDialog
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dialog: Option<BrowserUploadFileOutputDialog>,
    /// the tabs that the page opened, for SwitchTab
    #[serde(skip_serializing_if = "Option::is_none")]
    pub new_tabs: Option<Vec<String>>,
    /// pass to Observe as offset for the rest of the tree
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next_offset: Option<i64>,
    /// what else happened, or why there is no tree
    #[serde(skip_serializing_if = "Option::is_none")]
    pub notice: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scroll_x: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scroll_y: Option<i64>,
    /// of Select: the values of the chosen options
    #[serde(skip_serializing_if = "Option::is_none")]
    pub selected: Option<Vec<String>>,
    pub success: bool,
    pub title: String,
    /// the fields that were cut at the budget
    #[serde(skip_serializing_if = "Option::is_none")]
    pub truncated: Option<Vec<String>>,
    pub url: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct BrowserUploadFileOutputDialog {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub default_prompt: Option<String>,
    pub message: String,
    /// alert, confirm or prompt
    #[serde(rename = "type")]
    pub browser_upload_file_output_dialog_type: String,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct BrowserWaitForInput {
    /// wait until it is no longer shown
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gone: Option<bool>,
    /// from the snapshot, such as e12
    #[serde(rename = "ref")]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub browser_wait_for_input_ref: Option<String>,
    /// if the element cannot be used, keep a picture for Screenshot's last_failure
    #[serde(skip_serializing_if = "Option::is_none")]
    pub screenshot_on_failure: Option<bool>,
    /// CSS, instead of ref
    #[serde(skip_serializing_if = "Option::is_none")]
    pub selector: Option<String>,
    /// your default session if left out
    #[serde(skip_serializing_if = "Option::is_none")]
    pub session_id: Option<String>,
    /// false leaves out the tree
    #[serde(skip_serializing_if = "Option::is_none")]
    pub snapshot: Option<bool>,
    /// instead of an element
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    /// at most the budget's, which is the default
    #[serde(skip_serializing_if = "Option::is_none")]
    pub timeout_ms: Option<i64>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct BrowserWaitForOutput {
    /// a line for each element; [e12] is its ref
    #[serde(skip_serializing_if = "Option::is_none")]
    pub accessibility_tree: Option<String>,
    /// the page waits for HandleDialog
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dialog: Option<BrowserWaitForOutputDialog>,
    /// the tabs that the page opened, for SwitchTab
    #[serde(skip_serializing_if = "Option::is_none")]
    pub new_tabs: Option<Vec<String>>,
    /// pass to Observe as offset for the rest of the tree
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next_offset: Option<i64>,
    /// what else happened, or why there is no tree
    #[serde(skip_serializing_if = "Option::is_none")]
    pub notice: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scroll_x: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scroll_y: Option<i64>,
    /// of Select: the values of the chosen options
    #[serde(skip_serializing_if = "Option::is_none")]
    pub selected: Option<Vec<String>>,
    pub success: bool,
    pub title: String,
    /// the fields that were cut at the budget
    #[serde(skip_serializing_if = "Option::is_none")]
    pub truncated: Option<Vec<String>>,
    pub url: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct BrowserWaitForOutputDialog {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub default_prompt: Option<String>,
    pub message: String,
    /// alert, confirm or prompt
    #[serde(rename = "type")]
    pub browser_wait_for_output_dialog_type: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct CanvasCloseCanvasInput {
    /// as canvas.CreateCanvas returned it
    pub canvas_id: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct CanvasCloseCanvasOutput {
    pub canvas_id: String,
    pub closed: bool,
    pub state_version: i64,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct CanvasCreateCanvasInput {
    /// your own page, instead of the components
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bundle: Option<CanvasCreateCanvasInputBundle>,
    /// how long frame_url works: a day by default, a week at most
    #[serde(skip_serializing_if = "Option::is_none")]
    pub frame_ttl_seconds: Option<f64>,
    /// a label to list it by; in a run, the run's session by default
    #[serde(skip_serializing_if = "Option::is_none")]
    pub session_id: Option<String>,
    /// an object. Without a bundle it is {components: [{id, type, props}]}, with these types and
    /// props: text {value, tone}, markdown {value}, list {items, ordered}, table {columns,
    /// rows}, chart {title, series: [{label, value}]}, form {title, submitLabel, buttons,
    /// fields: [{id, label, type: text|email|number|select|checkbox, required, default,
    /// options}]}
    pub state: Option<serde_json::Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct CanvasCreateCanvasInputBundle {
    /// files that the page names by relative URLs
    #[serde(skip_serializing_if = "Option::is_none")]
    pub assets: Option<Vec<CanvasCreateCanvasInputBundleAssetsItem>>,
    /// the page, in which yaogate.onState(fn) and yaogate.send(id, values) work
    pub html: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct CanvasCreateCanvasInputBundleAssetsItem {
    /// instead of text
    #[serde(skip_serializing_if = "Option::is_none")]
    pub content_base64: Option<String>,
    /// such as app.js or img/logo.png; its extension gives the type
    pub path: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct CanvasCreateCanvasOutput {
    pub canvas_id: String,
    pub closed: bool,
    pub frame_expires_unix_ms: i64,
    /// shows the canvas, and takes input, from anyone who has it
    pub frame_url: String,
    pub state_version: i64,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct CanvasGetCanvasInput {
    /// as canvas.CreateCanvas returned it
    pub canvas_id: String,
    /// how long frame_url works: a day by default, a week at most
    #[serde(skip_serializing_if = "Option::is_none")]
    pub frame_ttl_seconds: Option<f64>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct CanvasGetCanvasOutput {
    pub canvas_id: String,
    pub closed: bool,
    pub created_unix_ms: i64,
    pub frame_expires_unix_ms: i64,
    /// shows the canvas, and takes input, from anyone who has it
    pub frame_url: String,
    pub has_bundle: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub session_id: Option<String>,
    /// not in lists
    pub state: Option<serde_json::Value>,
    pub state_version: i64,
    /// who created it
    pub subject: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    pub updated_unix_ms: i64,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct CanvasListCanvasesInput {
    /// next_after of the previous page
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after: Option<String>,
    /// most items to return: 100 by default, 1000 at most
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<i64>,
    /// only canvases of this session
    #[serde(skip_serializing_if = "Option::is_none")]
    pub session_id: Option<String>,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct CanvasListCanvasesOutput {
    /// newest first
    #[serde(skip_serializing_if = "Option::is_none")]
    pub canvases: Option<Vec<CanvasListCanvasesOutputCanvasesItem>>,
    /// pass as after to get the next page; absent on the last one
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next_after: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct CanvasListCanvasesOutputCanvasesItem {
    pub canvas_id: String,
    pub closed: bool,
    pub created_unix_ms: i64,
    pub frame_expires_unix_ms: i64,
    /// shows the canvas, and takes input, from anyone who has it
    pub frame_url: String,
    pub has_bundle: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub session_id: Option<String>,
    /// not in lists
    pub state: Option<serde_json::Value>,
    pub state_version: i64,
    /// who created it
    pub subject: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    pub updated_unix_ms: i64,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct CanvasSubscribeCanvasUpdatesInput {
    /// the last version that you have; without it, the current one comes first
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after_state_version: Option<i64>,
    /// as canvas.CreateCanvas returned it
    pub canvas_id: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct CanvasSubscribeCanvasUpdatesOutput {
    pub canvas_id: String,
    pub closed: bool,
    pub state_version: i64,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct CanvasUpdateCanvasInput {
    /// as canvas.CreateCanvas returned it
    pub canvas_id: String,
    /// fail with Aborted unless this is the current version
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expected_state_version: Option<i64>,
    /// a list of RFC 6902 operations, instead of state
    pub patch: Option<serde_json::Value>,
    /// the whole new state
    pub state: Option<serde_json::Value>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct CanvasUpdateCanvasOutput {
    pub canvas_id: String,
    pub closed: bool,
    pub state_version: i64,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct CanvasWaitForEventInput {
    /// return the event after this one, even if a call has taken it already
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after_seq: Option<i64>,
    /// as canvas.CreateCanvas returned it
    pub canvas_id: String,
    /// 10 minutes by default, an hour at most
    #[serde(skip_serializing_if = "Option::is_none")]
    pub timeout_ms: Option<i64>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct CanvasWaitForEventOutput {
    /// which of the form's buttons was pressed
    #[serde(skip_serializing_if = "Option::is_none")]
    pub button: Option<String>,
    /// the form's id, or what a bundle passed to yaogate.send
    pub component_id: String,
    pub created_unix_ms: i64,
    /// submit or press
    pub kind: String,
    pub seq: i64,
    /// of the canvas when the event arrived
    pub state_version: i64,
    /// what was submitted, by field
    pub values: Option<serde_json::Value>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct ClientAskInput {
    /// by names of your choice, which the results have too
    pub requests: HashMap<String, ClientAskInputRequestsItem>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct ClientAskInputRequestsItem {
    /// sampling/createMessage, elicitation/create or roots/list
    pub method: String,
    pub params: Option<serde_json::Value>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct ClientLogInput {
    pub data: Option<serde_json::Value>,
    pub level: ClientLogInputLevel,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub logger: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ClientLogInputLevel {
    Alert,
    Critical,
    Debug,
    Emergency,
    Error,
    Info,
    Notice,
    Warning,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct ClientProgressInput {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    pub progress: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub total: Option<f64>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct ClientResourceUpdatedInput {
    pub server: String,
    pub uri: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct CodeRunInput {
    /// the body of an async function, in JavaScript or TypeScript
    pub source: String,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct CodeRunOutput {
    /// set if the result was too large, and is only the start of its JSON
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cut: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub logs: Option<Vec<String>>,
    pub result: Option<serde_json::Value>,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct CodeSearchInput {
    /// how many matches to return: 8 by default, at most 50
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<i64>,
    /// how many to skip
    #[serde(skip_serializing_if = "Option::is_none")]
    pub offset: Option<i64>,
    /// keywords, or a tool's name
    #[serde(skip_serializing_if = "Option::is_none")]
    pub query: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct CodeSearchOutput {
    /// the number of tools under each prefix, if there is no query or no match
    #[serde(skip_serializing_if = "Option::is_none")]
    pub groups: Option<HashMap<String, i64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub matches: Option<Vec<CodeSearchOutputMatchesItem>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    pub total: i64,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct CodeSearchOutputMatchesItem {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub description: Option<String>,
    pub name: String,
    pub signature: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct CryptoVerifyHmacInput {
    /// one of crypto.Hash's, in any letter case; SHA256 by default
    #[serde(skip_serializing_if = "Option::is_none")]
    pub algo: Option<String>,
    /// the text that was signed
    #[serde(skip_serializing_if = "Option::is_none")]
    pub data: Option<String>,
    /// the bytes that were signed, instead of data
    #[serde(skip_serializing_if = "Option::is_none")]
    pub data_base64: Option<String>,
    /// the key's name in the vault, such as global/webhook
    pub secret: String,
    /// in hex or base64, and perhaps after a label such as sha256=
    pub signature: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct CryptoVerifyHmacOutput {
    /// false also for a signature that is malformed
    pub valid: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct GatewayAbortRunInput {
    /// goes into the run's error
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    pub run_id: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct GatewayAbortRunOutput {
    pub agent_id: String,
    pub created_at_unix_ms: i64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<GatewayAbortRunOutputError>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub finished_at_unix_ms: Option<i64>,
    pub next: Option<serde_json::Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outputs: Option<Vec<String>>,
    pub run_id: String,
    pub session_id: String,
    /// when its turn came
    #[serde(skip_serializing_if = "Option::is_none")]
    pub started_at_unix_ms: Option<i64>,
    pub state: String,
    /// who started it
    pub subject: String,
    pub tool_calls: i64,
    pub turns: i64,
    pub usage: GatewayAbortRunOutputUsage,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct GatewayAbortRunOutputError {
    /// the HTTP status, such as 404
    pub code: i64,
    pub message: String,
    /// the gRPC code, such as NotFound
    pub name: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct GatewayAbortRunOutputUsage {
    pub completion_tokens: i64,
    /// the provider did not report all of it, as after an abort, so it is a high guess
    #[serde(skip_serializing_if = "Option::is_none")]
    pub estimated: Option<bool>,
    pub prompt_tokens: i64,
    pub total_tokens: i64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub usd: Option<f64>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct GatewayAppendEventInput {
    /// a repeat of this id in the session is ignored
    #[serde(skip_serializing_if = "Option::is_none")]
    pub event_id: Option<String>,
    /// a word of your choice, such as note
    pub kind: String,
    /// any JSON, at most 256 KiB
    pub payload: Option<serde_json::Value>,
    /// the session, by its id
    #[serde(skip_serializing_if = "Option::is_none")]
    pub session_id: Option<String>,
    /// or by the key that the caller's subject gave it
    #[serde(skip_serializing_if = "Option::is_none")]
    pub session_key: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct GatewayAppendEventOutput {
    /// the event was there already
    pub duplicate: bool,
    pub event_id: String,
    pub hash: String,
    pub seq: i64,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct GatewayBindAgentForContextInput {
    pub agent_id: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub channel: Option<String>,
    /// a subject; by default the caller's, and another only for admin
    #[serde(skip_serializing_if = "Option::is_none")]
    pub principal: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub session_id: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct GatewayBindAgentForContextOutput {
    pub agent_id: String,
    pub binding_id: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub channel: Option<String>,
    /// a subject; by default the caller's, and another only for admin
    #[serde(skip_serializing_if = "Option::is_none")]
    pub principal: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub session_id: Option<String>,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct GatewayCleanupSessionInput {
    /// the session, by its id
    #[serde(skip_serializing_if = "Option::is_none")]
    pub session_id: Option<String>,
    /// or by the key that the caller's subject gave it
    #[serde(skip_serializing_if = "Option::is_none")]
    pub session_key: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct GatewayCleanupSessionOutput {
    pub aborted_runs: i64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub archived_at_unix_ms: Option<i64>,
    pub created_at_unix_ms: i64,
    /// how many events its journal has
    pub last_seq: i64,
    pub session_id: String,
    pub session_key: String,
    pub subject: String,
    pub updated_at_unix_ms: i64,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct GatewayCreateAgentInput {
    pub agent_id: String,
    /// a model connector's id; else the default one
    #[serde(skip_serializing_if = "Option::is_none")]
    pub connector: Option<String>,
    /// for people; by default the id
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// the system prompt, in which nothing is expanded
    #[serde(skip_serializing_if = "Option::is_none")]
    pub prompt: Option<String>,
    /// patterns of the processes to offer the model, such as mcp.github.get_*
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tools: Option<Vec<String>>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct GatewayCreateAgentOutput {
    pub agent_id: String,
    /// a model connector's id; else the default one
    #[serde(skip_serializing_if = "Option::is_none")]
    pub connector: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub created_at_unix_ms: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub description: Option<String>,
    /// assistant or created
    pub kind: String,
    /// for people; by default the id
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// the system prompt, in which nothing is expanded
    #[serde(skip_serializing_if = "Option::is_none")]
    pub prompt: Option<String>,
    /// its creator's, which cap it
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scopes: Option<Vec<String>>,
    /// who created it
    #[serde(skip_serializing_if = "Option::is_none")]
    pub subject: Option<String>,
    /// patterns of the processes to offer the model, such as mcp.github.get_*
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tools: Option<Vec<String>>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct GatewayDeleteAgentInput {
    pub agent_id: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct GatewayDeleteAgentOutput {
    pub deleted: bool,
    /// the default counts as one
    pub removed_bindings: i64,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct GatewayGetAgentInput {
    pub agent_id: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct GatewayGetAgentOutput {
    pub agent_id: String,
    /// a model connector's id; else the default one
    #[serde(skip_serializing_if = "Option::is_none")]
    pub connector: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub created_at_unix_ms: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub description: Option<String>,
    /// assistant or created
    pub kind: String,
    /// for people; by default the id
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// the system prompt, in which nothing is expanded
    #[serde(skip_serializing_if = "Option::is_none")]
    pub prompt: Option<String>,
    /// its creator's, which cap it
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scopes: Option<Vec<String>>,
    /// who created it
    #[serde(skip_serializing_if = "Option::is_none")]
    pub subject: Option<String>,
    /// patterns of the processes to offer the model, such as mcp.github.get_*
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tools: Option<Vec<String>>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct GatewayGetHealthOutput {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub oldest_open_run_unix_ms: Option<i64>,
    pub queued_runs: i64,
    pub running_runs: i64,
    /// ok, or stopping
    pub status: String,
    pub waiting_approval_runs: i64,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct GatewayGetRunInput {
    pub run_id: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct GatewayGetRunOutput {
    pub agent_id: String,
    pub created_at_unix_ms: i64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<GatewayGetRunOutputError>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub finished_at_unix_ms: Option<i64>,
    pub next: Option<serde_json::Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outputs: Option<Vec<String>>,
    pub run_id: String,
    pub session_id: String,
    /// when its turn came
    #[serde(skip_serializing_if = "Option::is_none")]
    pub started_at_unix_ms: Option<i64>,
    pub state: String,
    /// who started it
    pub subject: String,
    pub tool_calls: i64,
    pub turns: i64,
    pub usage: GatewayGetRunOutputUsage,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct GatewayGetRunOutputError {
    /// the HTTP status, such as 404
    pub code: i64,
    pub message: String,
    /// the gRPC code, such as NotFound
    pub name: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct GatewayGetRunOutputUsage {
    pub completion_tokens: i64,
    /// the provider did not report all of it, as after an abort, so it is a high guess
    #[serde(skip_serializing_if = "Option::is_none")]
    pub estimated: Option<bool>,
    pub prompt_tokens: i64,
    pub total_tokens: i64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub usd: Option<f64>,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct GatewayListAgentBindingsInput {
    /// next_after of the previous page
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub agent_id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub channel: Option<String>,
    /// most items to return: 100 by default, 1000 at most
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<i64>,
    /// a subject; by default the caller's, and another only for admin
    #[serde(skip_serializing_if = "Option::is_none")]
    pub principal: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub session_id: Option<String>,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct GatewayListAgentBindingsOutput {
    /// newest first
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bindings: Option<Vec<GatewayListAgentBindingsOutputBindingsItem>>,
    /// pass as after to get the next page; absent on the last one
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next_after: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct GatewayListAgentBindingsOutputBindingsItem {
    pub agent_id: String,
    pub binding_id: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub channel: Option<String>,
    /// a subject; by default the caller's, and another only for admin
    #[serde(skip_serializing_if = "Option::is_none")]
    pub principal: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub session_id: Option<String>,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct GatewayListAgentsInput {
    /// next_after of the previous page
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after: Option<String>,
    /// most items to return: 100 by default, 1000 at most
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<i64>,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct GatewayListAgentsOutput {
    /// by id, without their prompts
    #[serde(skip_serializing_if = "Option::is_none")]
    pub agents: Option<Vec<GatewayListAgentsOutputAgentsItem>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub default_agent_id: Option<String>,
    /// pass as after to get the next page; absent on the last one
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next_after: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct GatewayListAgentsOutputAgentsItem {
    pub agent_id: String,
    /// a model connector's id; else the default one
    #[serde(skip_serializing_if = "Option::is_none")]
    pub connector: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub created_at_unix_ms: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub description: Option<String>,
    /// assistant or created
    pub kind: String,
    /// for people; by default the id
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// the system prompt, in which nothing is expanded
    #[serde(skip_serializing_if = "Option::is_none")]
    pub prompt: Option<String>,
    /// its creator's, which cap it
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scopes: Option<Vec<String>>,
    /// who created it
    #[serde(skip_serializing_if = "Option::is_none")]
    pub subject: Option<String>,
    /// patterns of the processes to offer the model, such as mcp.github.get_*
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tools: Option<Vec<String>>,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct GatewayListEventsInput {
    /// next_after of the previous page
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after: Option<String>,
    /// only events with a higher seq
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after_seq: Option<i64>,
    /// only events of this kind
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<String>,
    /// most items to return: 100 by default, 1000 at most
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<i64>,
    /// only this run's events
    #[serde(skip_serializing_if = "Option::is_none")]
    pub run_id: Option<String>,
    /// the session, by its id
    #[serde(skip_serializing_if = "Option::is_none")]
    pub session_id: Option<String>,
    /// or by the key that the caller's subject gave it
    #[serde(skip_serializing_if = "Option::is_none")]
    pub session_key: Option<String>,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct GatewayListEventsOutput {
    /// oldest first
    #[serde(skip_serializing_if = "Option::is_none")]
    pub events: Option<Vec<GatewayListEventsOutputEventsItem>>,
    /// pass as after to get the next page; absent on the last one
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next_after: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct GatewayListEventsOutputEventsItem {
    pub created_at_unix_ms: i64,
    pub event_id: String,
    pub hash: String,
    pub kind: String,
    pub payload: Option<serde_json::Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub run_id: Option<String>,
    /// its place in the session, from 1
    pub seq: i64,
    pub session_id: String,
    /// agent, gateway, or caller for one from gateway.AppendEvent
    pub source: String,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct GatewayListRunsInput {
    /// next_after of the previous page
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after: Option<String>,
    /// only this agent's runs
    #[serde(skip_serializing_if = "Option::is_none")]
    pub agent_id: Option<String>,
    /// most items to return: 100 by default, 1000 at most
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<i64>,
    /// the session, by its id
    #[serde(skip_serializing_if = "Option::is_none")]
    pub session_id: Option<String>,
    /// or by the key that the caller's subject gave it
    #[serde(skip_serializing_if = "Option::is_none")]
    pub session_key: Option<String>,
    /// only runs in this state
    #[serde(skip_serializing_if = "Option::is_none")]
    pub state: Option<GatewayListRunsInputState>,
}

/// only runs in this state
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum GatewayListRunsInputState {
    Cancelled,
    Failed,
    Queued,
    Running,
    Succeeded,
    #[serde(rename = "waiting_approval")]
    WaitingApproval,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct GatewayListRunsOutput {
    /// pass as after to get the next page; absent on the last one
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next_after: Option<String>,
    /// newest first, without their outputs
    #[serde(skip_serializing_if = "Option::is_none")]
    pub runs: Option<Vec<GatewayListRunsOutputRunsItem>>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct GatewayListRunsOutputRunsItem {
    pub agent_id: String,
    pub created_at_unix_ms: i64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<GatewayListRunsOutputRunsItemError>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub finished_at_unix_ms: Option<i64>,
    pub next: Option<serde_json::Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outputs: Option<Vec<String>>,
    pub run_id: String,
    pub session_id: String,
    /// when its turn came
    #[serde(skip_serializing_if = "Option::is_none")]
    pub started_at_unix_ms: Option<i64>,
    pub state: String,
    /// who started it
    pub subject: String,
    pub tool_calls: i64,
    pub turns: i64,
    pub usage: GatewayListRunsOutputRunsItemUsage,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct GatewayListRunsOutputRunsItemError {
    /// the HTTP status, such as 404
    pub code: i64,
    pub message: String,
    /// the gRPC code, such as NotFound
    pub name: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct GatewayListRunsOutputRunsItemUsage {
    pub completion_tokens: i64,
    /// the provider did not report all of it, as after an abort, so it is a high guess
    #[serde(skip_serializing_if = "Option::is_none")]
    pub estimated: Option<bool>,
    pub prompt_tokens: i64,
    pub total_tokens: i64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub usd: Option<f64>,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct GatewayListSessionsInput {
    /// next_after of the previous page
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub include_archived: Option<bool>,
    /// most items to return: 100 by default, 1000 at most
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<i64>,
    /// text in the key or in a message
    #[serde(skip_serializing_if = "Option::is_none")]
    pub query: Option<String>,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct GatewayListSessionsOutput {
    /// pass as after to get the next page; absent on the last one
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next_after: Option<String>,
    /// newest first
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sessions: Option<Vec<GatewayListSessionsOutputSessionsItem>>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct GatewayListSessionsOutputSessionsItem {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub archived_at_unix_ms: Option<i64>,
    pub created_at_unix_ms: i64,
    /// how many events its journal has
    pub last_seq: i64,
    pub session_id: String,
    pub session_key: String,
    pub subject: String,
    pub updated_at_unix_ms: i64,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct GatewayResolveAgentForContextInput {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub channel: Option<String>,
    /// a subject; by default the caller's, and another only for admin
    #[serde(skip_serializing_if = "Option::is_none")]
    pub principal: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub session_id: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct GatewayResolveAgentForContextOutput {
    pub agent_id: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub binding_id: Option<String>,
    /// session_binding, channel_binding, principal_binding, channel, default or only_assistant
    pub source: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct GatewayResolveSessionInput {
    /// fail with NotFound rather than create it
    #[serde(skip_serializing_if = "Option::is_none")]
    pub require_existing: Option<bool>,
    /// archive the key's session and start an empty one
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reset_session: Option<bool>,
    /// any name; each subject has its own
    pub session_key: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct GatewayResolveSessionOutput {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub archived_at_unix_ms: Option<i64>,
    pub created: bool,
    pub created_at_unix_ms: i64,
    /// how many events its journal has
    pub last_seq: i64,
    pub reset_applied: bool,
    pub session_id: String,
    pub session_key: String,
    pub subject: String,
    pub updated_at_unix_ms: i64,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct GatewayRouteMessageInput {
    /// where it comes from, such as slack
    pub channel: String,
    pub conversation_id: String,
    /// it needs no mention
    #[serde(skip_serializing_if = "Option::is_none")]
    pub is_direct_message: Option<bool>,
    /// unique within the conversation
    pub message_id: String,
    pub sender: String,
    /// at most 256 KiB
    pub text: String,
    /// return after this long even if the run has not ended; 0 only queues it
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wait_seconds: Option<f64>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct GatewayRouteMessageOutput {
    pub accepted: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub agent_id: Option<String>,
    /// routed, unknown_channel, sender_not_allowed, mention_required or queue_full
    pub decision_reason: String,
    /// the agent's replies, once the run has succeeded
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outputs: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub run_id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub session_id: Option<String>,
    /// the run's
    #[serde(skip_serializing_if = "Option::is_none")]
    pub state: Option<String>,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct GatewayRunStreamInput {
    /// by default the agent that is bound to the caller or the session, or else the default one
    #[serde(skip_serializing_if = "Option::is_none")]
    pub agent_id: Option<String>,
    /// OpenAI chat messages, which follow the session's history
    #[serde(skip_serializing_if = "Option::is_none")]
    pub messages: Option<Vec<Option<serde_json::Value>>>,
    /// as for agent.Call, but for chat_id
    pub options: Option<serde_json::Value>,
    /// the session, by its id
    #[serde(skip_serializing_if = "Option::is_none")]
    pub session_id: Option<String>,
    /// or by the key that the caller's subject gave it
    #[serde(skip_serializing_if = "Option::is_none")]
    pub session_key: Option<String>,
    /// one user message, instead of messages
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct GatewayRunStreamOutput {
    pub agent_id: String,
    pub created_at_unix_ms: i64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<GatewayRunStreamOutputError>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub finished_at_unix_ms: Option<i64>,
    pub next: Option<serde_json::Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outputs: Option<Vec<String>>,
    pub run_id: String,
    pub session_id: String,
    /// when its turn came
    #[serde(skip_serializing_if = "Option::is_none")]
    pub started_at_unix_ms: Option<i64>,
    pub state: String,
    /// who started it
    pub subject: String,
    pub tool_calls: i64,
    pub turns: i64,
    pub usage: GatewayRunStreamOutputUsage,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct GatewayRunStreamOutputError {
    /// the HTTP status, such as 404
    pub code: i64,
    pub message: String,
    /// the gRPC code, such as NotFound
    pub name: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct GatewayRunStreamOutputUsage {
    pub completion_tokens: i64,
    /// the provider did not report all of it, as after an abort, so it is a high guess
    #[serde(skip_serializing_if = "Option::is_none")]
    pub estimated: Option<bool>,
    pub prompt_tokens: i64,
    pub total_tokens: i64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub usd: Option<f64>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct GatewaySendInputInput {
    pub run_id: String,
    /// a further user message, at most 256 KiB
    pub text: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct GatewaySendInputOutput {
    /// of the event that holds it
    pub seq: i64,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct GatewaySetDefaultAgentInput {
    pub agent_id: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct GatewaySetDefaultAgentOutput {
    pub agent_id: String,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct GatewayUnbindAgentForContextInput {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub channel: Option<String>,
    /// a subject; by default the caller's, and another only for admin
    #[serde(skip_serializing_if = "Option::is_none")]
    pub principal: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub session_id: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct GatewayUnbindAgentForContextOutput {
    pub removed: bool,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct GatewayVerifyJournalInput {
    /// the session, by its id
    #[serde(skip_serializing_if = "Option::is_none")]
    pub session_id: Option<String>,
    /// or by the key that the caller's subject gave it
    #[serde(skip_serializing_if = "Option::is_none")]
    pub session_key: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct GatewayVerifyJournalOutput {
    /// how many, from the first, are intact
    pub events: i64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub first_broken: Option<GatewayVerifyJournalOutputFirstBroken>,
    /// of the last intact event
    pub hash: String,
    pub ok: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct GatewayVerifyJournalOutputFirstBroken {
    /// absent if the event is missing
    #[serde(skip_serializing_if = "Option::is_none")]
    pub event_id: Option<String>,
    pub reason: String,
    pub seq: i64,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct GatewayWatchRunInput {
    /// only events with a higher seq
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after_seq: Option<i64>,
    pub run_id: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct GatewayWatchRunOutput {
    pub agent_id: String,
    pub created_at_unix_ms: i64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<GatewayWatchRunOutputError>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub finished_at_unix_ms: Option<i64>,
    pub next: Option<serde_json::Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outputs: Option<Vec<String>>,
    pub run_id: String,
    pub session_id: String,
    /// when its turn came
    #[serde(skip_serializing_if = "Option::is_none")]
    pub started_at_unix_ms: Option<i64>,
    pub state: String,
    /// who started it
    pub subject: String,
    pub tool_calls: i64,
    pub turns: i64,
    pub usage: GatewayWatchRunOutputUsage,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct GatewayWatchRunOutputError {
    /// the HTTP status, such as 404
    pub code: i64,
    pub message: String,
    /// the gRPC code, such as NotFound
    pub name: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct GatewayWatchRunOutputUsage {
    pub completion_tokens: i64,
    /// the provider did not report all of it, as after an abort, so it is a high guess
    #[serde(skip_serializing_if = "Option::is_none")]
    pub estimated: Option<bool>,
    pub prompt_tokens: i64,
    pub total_tokens: i64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub usd: Option<f64>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct HooksOutputInput {
    pub action: HooksOutputInputAction,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub block: Option<String>,
    /// of the message or the block
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// text or a Message; for merge and set, the data
    pub message: Option<serde_json::Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub path: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum HooksOutputInputAction {
    Append,
    #[serde(rename = "block_id")]
    BlockId,
    End,
    #[serde(rename = "end_block")]
    EndBlock,
    Merge,
    #[serde(rename = "message_id")]
    MessageId,
    Open,
    Replace,
    Send,
    Set,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct HttpDeleteOutput {
    /// the same as status
    pub code: i64,
    /// the body: parsed if it is application/json, otherwise base64, and null if empty
    pub data: Option<serde_json::Value>,
    /// lists of values by name
    pub headers: HashMap<String, Option<Vec<String>>>,
    /// why the request failed, or the message in a JSON body
    pub message: String,
    /// the HTTP status, or 0 if the request failed
    pub status: i64,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct HttpFetchInput {
    /// text to send
    #[serde(skip_serializing_if = "Option::is_none")]
    pub body: Option<String>,
    /// bytes to send instead of body
    #[serde(skip_serializing_if = "Option::is_none")]
    pub body_base64: Option<String>,
    /// values by name
    #[serde(skip_serializing_if = "Option::is_none")]
    pub headers: Option<HashMap<String, String>>,
    /// GET by default
    #[serde(skip_serializing_if = "Option::is_none")]
    pub method: Option<String>,
    /// what to do with a redirect: follow it (the default), return it, or fail
    #[serde(skip_serializing_if = "Option::is_none")]
    pub redirect: Option<HttpFetchInputRedirect>,
    /// an http or https URL
    pub url: String,
}

/// what to do with a redirect: follow it (the default), return it, or fail
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum HttpFetchInputRedirect {
    Error,
    Follow,
    Manual,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct HttpFetchOutput {
    /// the body, if it is UTF-8 text
    #[serde(skip_serializing_if = "Option::is_none")]
    pub body: Option<String>,
    /// the body otherwise
    #[serde(skip_serializing_if = "Option::is_none")]
    pub body_base64: Option<String>,
    /// values by lower-case name, repeated ones joined with commas
    pub headers: HashMap<String, String>,
    /// whether a redirect was followed
    pub redirected: bool,
    /// the Set-Cookie headers, which cannot be joined
    #[serde(skip_serializing_if = "Option::is_none")]
    pub set_cookie: Option<Vec<String>>,
    /// the HTTP status; 404 or 500 is a result, not an error
    pub status: i64,
    /// the words after the status
    pub status_text: String,
    /// the URL that answered
    pub url: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct HttpGetOutput {
    /// the same as status
    pub code: i64,
    /// the body: parsed if it is application/json, otherwise base64, and null if empty
    pub data: Option<serde_json::Value>,
    /// lists of values by name
    pub headers: HashMap<String, Option<Vec<String>>>,
    /// why the request failed, or the message in a JSON body
    pub message: String,
    /// the HTTP status, or 0 if the request failed
    pub status: i64,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct HttpPatchOutput {
    /// the same as status
    pub code: i64,
    /// the body: parsed if it is application/json, otherwise base64, and null if empty
    pub data: Option<serde_json::Value>,
    /// lists of values by name
    pub headers: HashMap<String, Option<Vec<String>>>,
    /// why the request failed, or the message in a JSON body
    pub message: String,
    /// the HTTP status, or 0 if the request failed
    pub status: i64,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct HttpPostOutput {
    /// the same as status
    pub code: i64,
    /// the body: parsed if it is application/json, otherwise base64, and null if empty
    pub data: Option<serde_json::Value>,
    /// lists of values by name
    pub headers: HashMap<String, Option<Vec<String>>>,
    /// why the request failed, or the message in a JSON body
    pub message: String,
    /// the HTTP status, or 0 if the request failed
    pub status: i64,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct HttpPutOutput {
    /// the same as status
    pub code: i64,
    /// the body: parsed if it is application/json, otherwise base64, and null if empty
    pub data: Option<serde_json::Value>,
    /// lists of values by name
    pub headers: HashMap<String, Option<Vec<String>>>,
    /// why the request failed, or the message in a JSON body
    pub message: String,
    /// the HTTP status, or 0 if the request failed
    pub status: i64,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct HttpSendOutput {
    /// the same as status
    pub code: i64,
    /// the body: parsed if it is application/json, otherwise base64, and null if empty
    pub data: Option<serde_json::Value>,
    /// lists of values by name
    pub headers: HashMap<String, Option<Vec<String>>>,
    /// why the request failed, or the message in a JSON body
    pub message: String,
    /// the HTTP status, or 0 if the request failed
    pub status: i64,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct HttpStreamOutput {
    /// the same as status
    pub code: i64,
    /// the body: parsed if it is application/json, otherwise base64, and null if empty
    pub data: Option<serde_json::Value>,
    /// lists of values by name
    pub headers: HashMap<String, Option<Vec<String>>>,
    /// why the request failed, or the message in a JSON body
    pub message: String,
    /// the HTTP status, or 0 if the request failed
    pub status: i64,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct JobsCancelInput {
    /// as jobs.Start returned it
    pub job_id: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct JobsCancelOutput {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<JobsCancelOutputError>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub finished_unix_ms: Option<i64>,
    pub job_id: String,
    pub process: String,
    /// what the process returned; not in lists
    pub result: Option<serde_json::Value>,
    pub started_unix_ms: i64,
    pub state: String,
    /// who started it
    pub subject: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct JobsCancelOutputError {
    /// the HTTP status, such as 404
    pub code: i64,
    pub message: String,
    /// the gRPC code, such as NotFound
    pub name: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct JobsGetInput {
    /// as jobs.Start returned it
    pub job_id: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct JobsGetOutput {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<JobsGetOutputError>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub finished_unix_ms: Option<i64>,
    pub job_id: String,
    pub process: String,
    /// what the process returned; not in lists
    pub result: Option<serde_json::Value>,
    pub started_unix_ms: i64,
    pub state: String,
    /// who started it
    pub subject: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct JobsGetOutputError {
    /// the HTTP status, such as 404
    pub code: i64,
    pub message: String,
    /// the gRPC code, such as NotFound
    pub name: String,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct JobsListInput {
    /// next_after of the previous page
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after: Option<String>,
    /// most items to return: 100 by default, 1000 at most
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<i64>,
    /// only jobs in this state
    #[serde(skip_serializing_if = "Option::is_none")]
    pub state: Option<JobsListInputState>,
}

/// only jobs in this state
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum JobsListInputState {
    Cancelled,
    Failed,
    Interrupted,
    Running,
    Succeeded,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct JobsListOutput {
    /// newest first
    #[serde(skip_serializing_if = "Option::is_none")]
    pub jobs: Option<Vec<JobsListOutputJobsItem>>,
    /// pass as after to get the next page; absent on the last one
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next_after: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct JobsListOutputJobsItem {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<JobsListOutputJobsItemError>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub finished_unix_ms: Option<i64>,
    pub job_id: String,
    pub process: String,
    /// what the process returned; not in lists
    pub result: Option<serde_json::Value>,
    pub started_unix_ms: i64,
    pub state: String,
    /// who started it
    pub subject: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct JobsListOutputJobsItemError {
    /// the HTTP status, such as 404
    pub code: i64,
    pub message: String,
    /// the gRPC code, such as NotFound
    pub name: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct JobsStartInput {
    /// its arguments: a list, or one object
    pub args: Option<serde_json::Value>,
    /// name of the process to run
    pub process: String,
    /// false runs a streaming process for its whole result, with no chunks
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stream: Option<bool>,
    /// shortens the deadline, which is the process's own or else an hour
    #[serde(skip_serializing_if = "Option::is_none")]
    pub timeout_seconds: Option<f64>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct JobsStartOutput {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<JobsStartOutputError>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub finished_unix_ms: Option<i64>,
    pub job_id: String,
    pub process: String,
    /// what the process returned; not in lists
    pub result: Option<serde_json::Value>,
    pub started_unix_ms: i64,
    pub state: String,
    /// who started it
    pub subject: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct JobsStartOutputError {
    /// the HTTP status, such as 404
    pub code: i64,
    pub message: String,
    /// the gRPC code, such as NotFound
    pub name: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct JobsWatchInput {
    /// only chunks with a higher seq
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after_seq: Option<i64>,
    /// as jobs.Start returned it
    pub job_id: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct JobsWatchOutput {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<JobsWatchOutputError>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub finished_unix_ms: Option<i64>,
    pub job_id: String,
    pub process: String,
    /// what the process returned; not in lists
    pub result: Option<serde_json::Value>,
    pub started_unix_ms: i64,
    pub state: String,
    /// who started it
    pub subject: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct JobsWatchOutputError {
    /// the HTTP status, such as 404
    pub code: i64,
    pub message: String,
    /// the gRPC code, such as NotFound
    pub name: String,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct LlmUsageInput {
    /// next_after of the previous page
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub connector: Option<String>,
    /// subject and connector by default; an empty list gives one total
    #[serde(skip_serializing_if = "Option::is_none")]
    pub group_by: Option<Vec<LlmUsageInputGroupByItem>>,
    /// most items to return: 100 by default, 1000 at most
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<i64>,
    /// from the start of this day, in UTC
    #[serde(skip_serializing_if = "Option::is_none")]
    pub since_unix_ms: Option<i64>,
    /// only this subject and those under it
    #[serde(skip_serializing_if = "Option::is_none")]
    pub subject: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub token_id: Option<String>,
    /// to the end of this day, in UTC
    #[serde(skip_serializing_if = "Option::is_none")]
    pub until_unix_ms: Option<i64>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LlmUsageInputGroupByItem {
    Connector,
    Day,
    Model,
    Subject,
    #[serde(rename = "token_id")]
    TokenId,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct LlmUsageOutput {
    /// those that the caller's token is under, nearest first
    #[serde(skip_serializing_if = "Option::is_none")]
    pub budgets: Option<Vec<LlmUsageOutputBudgetsItem>>,
    /// pass as after to get the next page; absent on the last one
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next_after: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub usage: Option<Vec<LlmUsageOutputUsageItem>>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct LlmUsageOutputBudgetsItem {
    pub limit: LlmUsageOutputBudgetsItemLimit,
    pub spent: LlmUsageOutputBudgetsItemSpent,
    pub token_id: String,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct LlmUsageOutputBudgetsItemLimit {
    /// model tokens, input and output together
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tokens: Option<i64>,
    /// dollars, at the connectors' prices
    #[serde(skip_serializing_if = "Option::is_none")]
    pub usd: Option<f64>,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct LlmUsageOutputBudgetsItemSpent {
    /// model tokens, input and output together
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tokens: Option<i64>,
    /// dollars, at the connectors' prices
    #[serde(skip_serializing_if = "Option::is_none")]
    pub usd: Option<f64>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct LlmUsageOutputUsageItem {
    pub cache_read_tokens: i64,
    pub cache_write_tokens: i64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub connector: Option<String>,
    pub cost_usd: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub day: Option<String>,
    /// requests whose usage the provider did not report in full
    pub estimated: i64,
    pub failed: i64,
    /// those of the cache included
    pub input_tokens: i64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub model: Option<String>,
    pub output_tokens: i64,
    /// to providers, retries included
    pub requests: i64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub subject: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub token_id: Option<String>,
    /// requests that are missing from cost_usd
    pub unpriced: i64,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct McpCallToolInput {
    pub arguments: Option<serde_json::Value>,
    pub name: String,
    /// a server's id; by default all, with names such as github__search
    #[serde(skip_serializing_if = "Option::is_none")]
    pub server: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct McpGetPromptInput {
    pub arguments: Option<serde_json::Value>,
    pub name: String,
    /// a server's id; by default all, with names such as github__search
    #[serde(skip_serializing_if = "Option::is_none")]
    pub server: Option<String>,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct McpListPromptsInput {
    /// a server's id; by default all, with names such as github__search
    #[serde(skip_serializing_if = "Option::is_none")]
    pub server: Option<String>,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct McpListResourcesInput {
    /// a server's id; by default all, with names such as github__search
    #[serde(skip_serializing_if = "Option::is_none")]
    pub server: Option<String>,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct McpListToolsInput {
    /// a server's id; by default all, with names such as github__search
    #[serde(skip_serializing_if = "Option::is_none")]
    pub server: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct McpReadResourceInput {
    /// a server's id; by default all, with names such as github__search
    #[serde(skip_serializing_if = "Option::is_none")]
    pub server: Option<String>,
    pub uri: String,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct McpStatusInput {
    /// one server's id; all by default
    #[serde(skip_serializing_if = "Option::is_none")]
    pub server: Option<String>,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct McpStatusOutput {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub servers: Option<Vec<McpStatusOutputServersItem>>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct McpStatusOutputServersItem {
    pub file: String,
    pub id: String,
    /// kept after it has recovered
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last_error: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last_error_at_unix_ms: Option<i64>,
    /// how often it has been connected again
    pub restarts: i64,
    /// the revision of MCP that is spoken with it
    #[serde(skip_serializing_if = "Option::is_none")]
    pub revision: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub since_unix_ms: Option<i64>,
    /// the name and version that it reports
    #[serde(skip_serializing_if = "Option::is_none")]
    pub software: Option<String>,
    /// starting, ready, down (and being tried again), disabled, or broken (its file did not load)
    pub state: String,
    /// how many the caller may call
    pub tools: i64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub transport: Option<String>,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct SandboxCreateInput {
    /// the most that it may have of the models
    #[serde(skip_serializing_if = "Option::is_none")]
    pub budget: Option<SandboxCreateInputBudget>,
    /// hosts that it may reach through the proxy, such as pypi.org or *.github.com:443
    #[serde(skip_serializing_if = "Option::is_none")]
    pub egress: Option<Vec<String>>,
    /// more variables for every command
    #[serde(skip_serializing_if = "Option::is_none")]
    pub env: Option<HashMap<String, String>>,
    /// longest time without a call, such as 30m; heartbeats do not count
    #[serde(skip_serializing_if = "Option::is_none")]
    pub idle_timeout: Option<String>,
    /// oneshot by default
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lifecycle: Option<SandboxCreateInputLifecycle>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limits: Option<SandboxCreateInputLimits>,
    /// greatest age, such as 8h
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_lifetime: Option<String>,
    /// folders or files of the gateway's machine to show inside; admin only
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mounts: Option<Vec<SandboxCreateInputMountsItem>>,
    /// within the caller's own; by default grpc:mcp and grpc:llm, if the caller has them
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scopes: Option<Vec<String>>,
    /// longest wait for the first beat; 18 heartbeat intervals by default
    #[serde(skip_serializing_if = "Option::is_none")]
    pub startup_timeout: Option<String>,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct SandboxCreateInputBudget {
    /// model tokens, input and output together
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tokens: Option<i64>,
    /// dollars, at the connectors' prices
    #[serde(skip_serializing_if = "Option::is_none")]
    pub usd: Option<f64>,
}

/// oneshot by default
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SandboxCreateInputLifecycle {
    Longrunning,
    Oneshot,
    Persistent,
    Session,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct SandboxCreateInputLimits {
    /// greatest size of one file; only for sandbox.Create
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file_bytes: Option<i64>,
    /// most memory, for all its processes together
    #[serde(skip_serializing_if = "Option::is_none")]
    pub memory_bytes: Option<i64>,
    /// most processes at once
    #[serde(skip_serializing_if = "Option::is_none")]
    pub processes: Option<i64>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct SandboxCreateInputMountsItem {
    /// absolute path on the gateway's machine; it has the same path inside
    pub path: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub read_only: Option<bool>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct SandboxCreateOutput {
    /// what holds it to its limits: cgroup or watchdog
    pub enforced_by: String,
    /// longest time without a call, such as 30m; heartbeats do not count
    #[serde(skip_serializing_if = "Option::is_none")]
    pub idle_timeout: Option<String>,
    /// oneshot by default
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lifecycle: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limits: Option<SandboxCreateOutputLimits>,
    /// greatest age, such as 8h
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_lifetime: Option<String>,
    pub sandbox_id: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scopes: Option<Vec<String>>,
    /// longest wait for the first beat; 18 heartbeat intervals by default
    #[serde(skip_serializing_if = "Option::is_none")]
    pub startup_timeout: Option<String>,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct SandboxCreateOutputLimits {
    /// greatest size of one file; only for sandbox.Create
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file_bytes: Option<i64>,
    /// most memory, for all its processes together
    #[serde(skip_serializing_if = "Option::is_none")]
    pub memory_bytes: Option<i64>,
    /// most processes at once
    #[serde(skip_serializing_if = "Option::is_none")]
    pub processes: Option<i64>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct SandboxExecInput {
    /// its arguments, passed exactly as given
    #[serde(skip_serializing_if = "Option::is_none")]
    pub args: Option<Vec<String>>,
    /// program to run: a name on PATH, or a path. No shell reads it
    pub command: String,
    /// working directory, absolute or relative to the workspace
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cwd: Option<String>,
    /// variables to add to its environment
    #[serde(skip_serializing_if = "Option::is_none")]
    pub env: Option<HashMap<String, String>>,
    /// keep standard input open for sandbox.SendInput; the first chunk is {exec_id}
    #[serde(skip_serializing_if = "Option::is_none")]
    pub interactive: Option<bool>,
    /// remove the sandbox when this call ends, however it ends
    #[serde(skip_serializing_if = "Option::is_none")]
    pub remove: Option<bool>,
    pub sandbox_id: String,
    /// text for its standard input
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stdin: Option<String>,
    /// 30 by default, or none if interactive
    #[serde(skip_serializing_if = "Option::is_none")]
    pub timeout_seconds: Option<f64>,
    /// run it on a terminal of this size; implies interactive
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tty: Option<SandboxExecInputTty>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct SandboxExecInputTty {
    pub cols: i32,
    pub rows: i32,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct SandboxExecOutput {
    /// 128+N if signal N ended the program
    pub exit_code: i64,
    /// standard error as text; empty when it was streamed
    pub stderr: String,
    /// the exact bytes, present only if they are not UTF-8
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stderr_base64: Option<String>,
    /// standard output as text; empty when it was streamed
    pub stdout: String,
    /// the exact bytes, present only if they are not UTF-8
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stdout_base64: Option<String>,
    /// whether output was cut to fit the message limit
    pub truncated: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct SandboxGetInput {
    pub sandbox_id: String,
    /// whose sandbox, if several subjects beat under this id
    #[serde(skip_serializing_if = "Option::is_none")]
    pub subject: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct SandboxGetOutput {
    /// known only from its beats, with no token of its own
    pub adopted: bool,
    pub cpu_percent: f64,
    pub created_unix_ms: i64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ended_unix_ms: Option<i64>,
    /// the last 30 beats, oldest first; only from sandbox.Get
    #[serde(skip_serializing_if = "Option::is_none")]
    pub history: Option<Vec<SandboxGetOutputHistoryItem>>,
    /// longest time without a call, such as 30m; heartbeats do not count
    #[serde(skip_serializing_if = "Option::is_none")]
    pub idle_timeout: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last_beat_unix_ms: Option<i64>,
    /// oneshot by default
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lifecycle: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limits: Option<SandboxGetOutputLimits>,
    /// made by sandbox.Create, and run by the gateway
    pub local: bool,
    /// greatest age, such as 8h
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_lifetime: Option<String>,
    pub mem_bytes: i64,
    /// why it is not running
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    pub running_procs: i64,
    pub sandbox_id: String,
    /// longest wait for the first beat; 18 heartbeat intervals by default
    #[serde(skip_serializing_if = "Option::is_none")]
    pub startup_timeout: Option<String>,
    pub state: String,
    /// who it belongs to
    pub subject: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub token_id: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct SandboxGetOutputHistoryItem {
    pub at_unix_ms: i64,
    pub cpu_percent: f64,
    pub mem_bytes: i64,
    pub running_procs: i64,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct SandboxGetOutputLimits {
    /// greatest size of one file; only for sandbox.Create
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file_bytes: Option<i64>,
    /// most memory, for all its processes together
    #[serde(skip_serializing_if = "Option::is_none")]
    pub memory_bytes: Option<i64>,
    /// most processes at once
    #[serde(skip_serializing_if = "Option::is_none")]
    pub processes: Option<i64>,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct SandboxHeartbeatInput {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cpu_percent: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mem_bytes: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub running_procs: Option<i64>,
    /// a sandbox's own token may leave it out
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sandbox_id: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct SandboxHeartbeatOutput {
    pub action: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct SandboxListFilesInput {
    /// next_after of the previous page
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after: Option<String>,
    /// most items to return: 100 by default, 1000 at most
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<i64>,
    /// a folder; the workspace by default
    #[serde(skip_serializing_if = "Option::is_none")]
    pub path: Option<String>,
    pub sandbox_id: String,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct SandboxListFilesOutput {
    /// ordered by name
    #[serde(skip_serializing_if = "Option::is_none")]
    pub files: Option<Vec<SandboxListFilesOutputFilesItem>>,
    /// pass as after to get the next page; absent on the last one
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next_after: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct SandboxListFilesOutputFilesItem {
    pub modified_unix_ms: i64,
    pub name: String,
    pub size: i64,
    /// file, folder, link or other
    #[serde(rename = "type")]
    pub sandbox_list_files_output_files_item_type: String,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct SandboxListInput {
    /// next_after of the previous page
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after: Option<String>,
    /// most items to return: 100 by default, 1000 at most
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<i64>,
    /// only sandboxes in this state
    #[serde(skip_serializing_if = "Option::is_none")]
    pub state: Option<SandboxListInputState>,
}

/// only sandboxes in this state
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SandboxListInputState {
    Lost,
    Running,
    Stopped,
    Stopping,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct SandboxListOutput {
    /// pass as after to get the next page; absent on the last one
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next_after: Option<String>,
    /// ordered by id
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sandboxes: Option<Vec<SandboxListOutputSandboxesItem>>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct SandboxListOutputSandboxesItem {
    /// known only from its beats, with no token of its own
    pub adopted: bool,
    pub cpu_percent: f64,
    pub created_unix_ms: i64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ended_unix_ms: Option<i64>,
    /// the last 30 beats, oldest first; only from sandbox.Get
    #[serde(skip_serializing_if = "Option::is_none")]
    pub history: Option<Vec<SandboxListOutputSandboxesItemHistoryItem>>,
    /// longest time without a call, such as 30m; heartbeats do not count
    #[serde(skip_serializing_if = "Option::is_none")]
    pub idle_timeout: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last_beat_unix_ms: Option<i64>,
    /// oneshot by default
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lifecycle: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limits: Option<SandboxListOutputSandboxesItemLimits>,
    /// made by sandbox.Create, and run by the gateway
    pub local: bool,
    /// greatest age, such as 8h
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_lifetime: Option<String>,
    pub mem_bytes: i64,
    /// why it is not running
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    pub running_procs: i64,
    pub sandbox_id: String,
    /// longest wait for the first beat; 18 heartbeat intervals by default
    #[serde(skip_serializing_if = "Option::is_none")]
    pub startup_timeout: Option<String>,
    pub state: String,
    /// who it belongs to
    pub subject: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub token_id: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct SandboxListOutputSandboxesItemHistoryItem {
    pub at_unix_ms: i64,
    pub cpu_percent: f64,
    pub mem_bytes: i64,
    pub running_procs: i64,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct SandboxListOutputSandboxesItemLimits {
    /// greatest size of one file; only for sandbox.Create
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file_bytes: Option<i64>,
    /// most memory, for all its processes together
    #[serde(skip_serializing_if = "Option::is_none")]
    pub memory_bytes: Option<i64>,
    /// most processes at once
    #[serde(skip_serializing_if = "Option::is_none")]
    pub processes: Option<i64>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct SandboxReadFileInput {
    /// most bytes to read
    #[serde(skip_serializing_if = "Option::is_none")]
    pub length: Option<i64>,
    /// the byte to start at
    #[serde(skip_serializing_if = "Option::is_none")]
    pub offset: Option<i64>,
    /// relative to the workspace, or starting with /workspace
    pub path: String,
    pub sandbox_id: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct SandboxReadFileOutput {
    /// if it is UTF-8
    #[serde(skip_serializing_if = "Option::is_none")]
    pub content: Option<String>,
    /// if it is not
    #[serde(skip_serializing_if = "Option::is_none")]
    pub content_base64: Option<String>,
    /// pass as offset to read on; absent at the end
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next_offset: Option<i64>,
    /// of the whole file
    pub size: i64,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct SandboxRegisterInput {
    /// the most that it may have of the models
    #[serde(skip_serializing_if = "Option::is_none")]
    pub budget: Option<SandboxRegisterInputBudget>,
    /// refused here, as the gateway does not control a registered sandbox's network
    #[serde(skip_serializing_if = "Option::is_none")]
    pub egress: Option<Vec<String>>,
    /// more variables for the env of the answer; not stored
    #[serde(skip_serializing_if = "Option::is_none")]
    pub env: Option<HashMap<String, String>>,
    /// longest time without a call, such as 30m; heartbeats do not count
    #[serde(skip_serializing_if = "Option::is_none")]
    pub idle_timeout: Option<String>,
    /// oneshot by default
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lifecycle: Option<SandboxCreateInputLifecycle>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limits: Option<SandboxRegisterInputLimits>,
    /// greatest age, such as 8h
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_lifetime: Option<String>,
    /// within the caller's own; by default grpc:mcp and grpc:llm, if the caller has them
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scopes: Option<Vec<String>>,
    /// longest wait for the first beat; 18 heartbeat intervals by default
    #[serde(skip_serializing_if = "Option::is_none")]
    pub startup_timeout: Option<String>,
    /// time until the token needs a refresh; 2h by default
    #[serde(skip_serializing_if = "Option::is_none")]
    pub token_ttl: Option<String>,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct SandboxRegisterInputBudget {
    /// model tokens, input and output together
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tokens: Option<i64>,
    /// dollars, at the connectors' prices
    #[serde(skip_serializing_if = "Option::is_none")]
    pub usd: Option<f64>,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct SandboxRegisterInputLimits {
    /// greatest size of one file; only for sandbox.Create
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file_bytes: Option<i64>,
    /// most memory, for all its processes together
    #[serde(skip_serializing_if = "Option::is_none")]
    pub memory_bytes: Option<i64>,
    /// most processes at once
    #[serde(skip_serializing_if = "Option::is_none")]
    pub processes: Option<i64>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct SandboxRegisterOutput {
    /// the environment to start the sandbox with
    pub env: HashMap<String, String>,
    /// longest time without a call, such as 30m; heartbeats do not count
    #[serde(skip_serializing_if = "Option::is_none")]
    pub idle_timeout: Option<String>,
    /// oneshot by default
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lifecycle: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limits: Option<SandboxRegisterOutputLimits>,
    /// greatest age, such as 8h
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_lifetime: Option<String>,
    pub refresh_token: String,
    pub sandbox_id: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scopes: Option<Vec<String>>,
    /// longest wait for the first beat; 18 heartbeat intervals by default
    #[serde(skip_serializing_if = "Option::is_none")]
    pub startup_timeout: Option<String>,
    /// shown only this once
    pub token: String,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct SandboxRegisterOutputLimits {
    /// greatest size of one file; only for sandbox.Create
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file_bytes: Option<i64>,
    /// most memory, for all its processes together
    #[serde(skip_serializing_if = "Option::is_none")]
    pub memory_bytes: Option<i64>,
    /// most processes at once
    #[serde(skip_serializing_if = "Option::is_none")]
    pub processes: Option<i64>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct SandboxRemoveInput {
    pub sandbox_id: String,
    /// whose sandbox, if several subjects beat under this id
    #[serde(skip_serializing_if = "Option::is_none")]
    pub subject: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct SandboxRemoveOutput {
    pub removed: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct SandboxSendInputInput {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cols: Option<i32>,
    /// bytes for standard input; the call waits until the command has room for them
    #[serde(skip_serializing_if = "Option::is_none")]
    pub data_base64: Option<String>,
    /// close standard input, after the data
    #[serde(skip_serializing_if = "Option::is_none")]
    pub eof: Option<bool>,
    pub exec_id: String,
    /// with cols, the terminal's new size
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rows: Option<i32>,
    pub sandbox_id: String,
    /// a signal to send, such as SIGINT
    #[serde(skip_serializing_if = "Option::is_none")]
    pub signal: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct SandboxStopInput {
    pub sandbox_id: String,
    /// whose sandbox, if several subjects beat under this id
    #[serde(skip_serializing_if = "Option::is_none")]
    pub subject: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct SandboxStopOutput {
    /// known only from its beats, with no token of its own
    pub adopted: bool,
    pub cpu_percent: f64,
    pub created_unix_ms: i64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ended_unix_ms: Option<i64>,
    /// the last 30 beats, oldest first; only from sandbox.Get
    #[serde(skip_serializing_if = "Option::is_none")]
    pub history: Option<Vec<SandboxStopOutputHistoryItem>>,
    /// longest time without a call, such as 30m; heartbeats do not count
    #[serde(skip_serializing_if = "Option::is_none")]
    pub idle_timeout: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last_beat_unix_ms: Option<i64>,
    /// oneshot by default
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lifecycle: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limits: Option<SandboxStopOutputLimits>,
    /// made by sandbox.Create, and run by the gateway
    pub local: bool,
    /// greatest age, such as 8h
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_lifetime: Option<String>,
    pub mem_bytes: i64,
    /// why it is not running
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    pub running_procs: i64,
    pub sandbox_id: String,
    /// longest wait for the first beat; 18 heartbeat intervals by default
    #[serde(skip_serializing_if = "Option::is_none")]
    pub startup_timeout: Option<String>,
    pub state: String,
    /// who it belongs to
    pub subject: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub token_id: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct SandboxStopOutputHistoryItem {
    pub at_unix_ms: i64,
    pub cpu_percent: f64,
    pub mem_bytes: i64,
    pub running_procs: i64,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct SandboxStopOutputLimits {
    /// greatest size of one file; only for sandbox.Create
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file_bytes: Option<i64>,
    /// most memory, for all its processes together
    #[serde(skip_serializing_if = "Option::is_none")]
    pub memory_bytes: Option<i64>,
    /// most processes at once
    #[serde(skip_serializing_if = "Option::is_none")]
    pub processes: Option<i64>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct SandboxWriteFileInput {
    /// add to its end
    #[serde(skip_serializing_if = "Option::is_none")]
    pub append: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub content: Option<String>,
    /// instead of content
    #[serde(skip_serializing_if = "Option::is_none")]
    pub content_base64: Option<String>,
    /// let it be run
    #[serde(skip_serializing_if = "Option::is_none")]
    pub executable: Option<bool>,
    /// relative to the workspace, or starting with /workspace
    pub path: String,
    pub sandbox_id: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct SandboxWriteFileOutput {
    /// of the whole file
    pub size: i64,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct SchedulesListInput {
    /// next_after of the previous page
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after: Option<String>,
    /// most items to return: 100 by default, 1000 at most
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<i64>,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct SchedulesListOutput {
    /// pass as after to get the next page; absent on the last one
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next_after: Option<String>,
    /// ordered by id
    #[serde(skip_serializing_if = "Option::is_none")]
    pub schedules: Option<Vec<SchedulesListOutputSchedulesItem>>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct SchedulesListOutputSchedulesItem {
    /// false after Stop, even while a run goes on
    pub enabled: bool,
    /// the last run that has ended
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last_run: Option<SchedulesListOutputSchedulesItemLastRun>,
    /// absent if it is stopped or no gateway is serving
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next_unix_ms: Option<i64>,
    /// why its file did not load
    #[serde(skip_serializing_if = "Option::is_none")]
    pub problem: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub process: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub schedule: Option<String>,
    pub schedule_id: String,
    /// turns that came during a run, since the gateway started
    pub skipped: i64,
    pub state: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct SchedulesListOutputSchedulesItemLastRun {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<SchedulesListOutputSchedulesItemLastRunError>,
    /// absent if the gateway was killed
    #[serde(skip_serializing_if = "Option::is_none")]
    pub finished_unix_ms: Option<i64>,
    pub started_unix_ms: i64,
    pub state: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct SchedulesListOutputSchedulesItemLastRunError {
    /// the HTTP status, such as 404
    pub code: i64,
    pub message: String,
    /// the gRPC code, such as NotFound
    pub name: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct SchedulesNameStartOutput {
    pub enabled: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct SchedulesNameStopOutput {
    pub enabled: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct ShellRunInput {
    /// its arguments, passed exactly as given
    #[serde(skip_serializing_if = "Option::is_none")]
    pub args: Option<Vec<String>>,
    /// program to run: a name on PATH, or a path. No shell reads it
    pub command: String,
    /// working directory, absolute or relative to the app's folder
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cwd: Option<String>,
    /// variables to add to its environment
    #[serde(skip_serializing_if = "Option::is_none")]
    pub env: Option<HashMap<String, String>>,
    /// text for its standard input
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stdin: Option<String>,
    /// 30 by default; above 300 means 300
    #[serde(skip_serializing_if = "Option::is_none")]
    pub timeout_seconds: Option<f64>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct ShellRunOutput {
    /// 128+N if signal N ended the program
    pub exit_code: i64,
    /// standard error as text; empty when it was streamed
    pub stderr: String,
    /// the exact bytes, present only if they are not UTF-8
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stderr_base64: Option<String>,
    /// standard output as text; empty when it was streamed
    pub stdout: String,
    /// the exact bytes, present only if they are not UTF-8
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stdout_base64: Option<String>,
    /// whether output was cut to fit the message limit
    pub truncated: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct SqlDatabaseExecInput {
    /// the parameters' values; bytes are an object with the one key $base64
    #[serde(skip_serializing_if = "Option::is_none")]
    pub params: Option<Vec<Option<serde_json::Value>>>,
    /// the statement, with $1, $2 and so on for its parameters
    pub sql: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct SqlDatabaseExecOutput {
    /// how many rows were inserted, updated or deleted
    pub rows_affected: i64,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct SqlDatabaseQueryInput {
    /// the parameters' values; bytes are an object with the one key $base64
    #[serde(skip_serializing_if = "Option::is_none")]
    pub params: Option<Vec<Option<serde_json::Value>>>,
    /// the statement, with $1, $2 and so on for its parameters
    pub sql: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct SqlDatabaseQueryOutput {
    /// an object for each row, with its columns in order
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rows: Option<Vec<HashMap<String, Option<serde_json::Value>>>>,
    /// whether rows were left out, past 10,000 or the message limit
    pub truncated: bool,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct SqlDatabaseTransactionInput {
    /// what to run, in order
    #[serde(skip_serializing_if = "Option::is_none")]
    pub statements: Option<Vec<SqlDatabaseTransactionInputStatementsItem>>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct SqlDatabaseTransactionInputStatementsItem {
    /// the parameters' values; bytes are an object with the one key $base64
    #[serde(skip_serializing_if = "Option::is_none")]
    pub params: Option<Vec<Option<serde_json::Value>>>,
    /// the statement, with $1, $2 and so on for its parameters
    pub sql: String,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct SqlDatabaseTransactionOutput {
    /// one for each statement
    #[serde(skip_serializing_if = "Option::is_none")]
    pub results: Option<Vec<SqlDatabaseTransactionOutputResultsItem>>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct SqlDatabaseTransactionOutputResultsItem {
    /// an object for each row, with its columns in order
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rows: Option<Vec<HashMap<String, Option<serde_json::Value>>>>,
    /// how many rows were inserted, updated or deleted
    pub rows_affected: i64,
    /// whether rows were left out, past 10,000 or the message limit
    pub truncated: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct SystemGetTrafficOutput {
    pub step_ms: i64,
    /// oldest first; the last is still being counted
    #[serde(skip_serializing_if = "Option::is_none")]
    pub steps: Option<Vec<SystemGetTrafficOutputStepsItem>>,
    pub total: SystemGetTrafficOutputTotal,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct SystemGetTrafficOutputStepsItem {
    pub calls: i64,
    /// calls that failed or were refused
    pub errors: i64,
    /// median latency to within 10%, without streams and approved calls
    #[serde(skip_serializing_if = "Option::is_none")]
    pub p50_us: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub p95_us: Option<i64>,
    pub start_unix_ms: i64,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct SystemGetTrafficOutputTotal {
    pub calls: i64,
    /// calls that failed or were refused
    pub errors: i64,
    /// median latency to within 10%, without streams and approved calls
    #[serde(skip_serializing_if = "Option::is_none")]
    pub p50_us: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub p95_us: Option<i64>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct SystemInfoOutput {
    /// what a route's guard returned as __global
    pub global: Option<serde_json::Value>,
    pub protocol_major_version: i64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scopes: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub session_id: Option<String>,
    pub subject: String,
    pub token_id: String,
    pub uptime_ms: i64,
    pub version: String,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct SystemListProblemsOutput {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub problems: Option<Vec<SystemListProblemsOutputProblemsItem>>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct SystemListProblemsOutputProblemsItem {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub column: Option<i64>,
    pub file: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<i64>,
    pub message: String,
    /// error, warning or unsupported
    pub severity: String,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct SystemListProcessesInput {
    /// next_after of the previous page
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after: Option<String>,
    /// most items to return: 100 by default, 1000 at most
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<i64>,
    /// names to list, in which * is any run of characters
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pattern: Option<String>,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct SystemListProcessesOutput {
    /// pass as after to get the next page; absent on the last one
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next_after: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub processes: Option<Vec<SystemListProcessesOutputProcessesItem>>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct SystemListProcessesOutputProcessesItem {
    pub description: String,
    /// of the first argument, or of the list of arguments if positional
    pub input_schema: Option<serde_json::Value>,
    pub name: String,
    pub output_schema: Option<serde_json::Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub positional: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub read_only: Option<bool>,
    pub streams: bool,
    /// its name as an MCP tool's process
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tool: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct SystemMetricsOutput {
    /// in Prometheus' text format
    pub text: String,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct TokensCreateClientInput {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub client_name: Option<String>,
    /// the most that its tokens may have
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scopes: Option<Vec<String>>,
    /// whom its tokens stand for: client:<client_id> by default
    #[serde(skip_serializing_if = "Option::is_none")]
    pub subject: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct TokensCreateClientOutput {
    pub client_id: String,
    /// unverified, if the client registered by itself
    #[serde(skip_serializing_if = "Option::is_none")]
    pub client_name: Option<String>,
    /// shown only this once
    pub client_secret: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub created_unix_ms: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grant_types: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub redirect_uris: Option<Vec<String>>,
    /// the most that client credentials are granted
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scopes: Option<Vec<String>>,
    /// whom client credentials stand for
    #[serde(skip_serializing_if = "Option::is_none")]
    pub subject: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct TokensCreateConsoleLinkOutput {
    pub expires_unix_ms: i64,
    /// works once
    pub url: String,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct TokensCreateInput {
    /// the most that it and its descendants may have of the models
    #[serde(skip_serializing_if = "Option::is_none")]
    pub budget: Option<TokensCreateInputBudget>,
    /// most calls at once after a pause; calls_per_minute by default
    #[serde(skip_serializing_if = "Option::is_none")]
    pub burst: Option<i64>,
    /// rate limit, which calls by the token's descendants count against too; none by default
    #[serde(skip_serializing_if = "Option::is_none")]
    pub calls_per_minute: Option<i64>,
    /// also issue a refresh token
    #[serde(skip_serializing_if = "Option::is_none")]
    pub refresh: Option<bool>,
    /// such as grpc:run or process:scripts.shop.*, within the caller's own
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scopes: Option<Vec<String>>,
    /// who the token stands for; only an admin may choose
    #[serde(skip_serializing_if = "Option::is_none")]
    pub subject: Option<String>,
    /// time until it expires: never by default, or an hour with refresh
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ttl_seconds: Option<i64>,
    /// the workspace to bind it to; only an admin may choose
    #[serde(skip_serializing_if = "Option::is_none")]
    pub workspace_id: Option<String>,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct TokensCreateInputBudget {
    /// model tokens, input and output together
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tokens: Option<i64>,
    /// dollars, at the connectors' prices
    #[serde(skip_serializing_if = "Option::is_none")]
    pub usd: Option<f64>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct TokensCreateOutput {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub budget: Option<TokensCreateOutputBudget>,
    /// most calls at once after a pause; calls_per_minute by default
    #[serde(skip_serializing_if = "Option::is_none")]
    pub burst: Option<i64>,
    /// rate limit, which calls by the token's descendants count against too; none by default
    #[serde(skip_serializing_if = "Option::is_none")]
    pub calls_per_minute: Option<i64>,
    /// the OAuth client that it was issued to
    #[serde(skip_serializing_if = "Option::is_none")]
    pub client_id: Option<String>,
    pub created_unix_ms: i64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub end_reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ended_unix_ms: Option<i64>,
    /// absent if it never expires
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expires_unix_ms: Option<i64>,
    /// the token that this one ends with
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parent_id: Option<String>,
    /// whether the token can be refreshed
    pub refresh: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub refresh_token: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sandbox_id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scopes: Option<Vec<String>>,
    pub subject: String,
    /// shown only this once
    pub token: String,
    pub token_id: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub workspace_id: Option<String>,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct TokensCreateOutputBudget {
    /// model tokens, input and output together
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tokens: Option<i64>,
    /// dollars, at the connectors' prices
    #[serde(skip_serializing_if = "Option::is_none")]
    pub usd: Option<f64>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct TokensDecideConsentInput {
    pub allow: bool,
    /// what to grant: by default, what was asked for
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scopes: Option<Vec<String>>,
    /// whom the token stands for: client:<client_id> by default
    #[serde(skip_serializing_if = "Option::is_none")]
    pub subject: Option<String>,
    /// the link to /oauth/authorize that the app made, with its query
    pub url: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct TokensDecideConsentOutput {
    pub client_id: String,
    /// as the client gave it, unverified
    #[serde(skip_serializing_if = "Option::is_none")]
    pub client_name: Option<String>,
    /// where to send the browser, with the code or the denial
    pub location: String,
    /// who gets the code
    pub redirect_uri: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scopes: Option<Vec<String>>,
    /// the MCP servers that the token is confined to, if any
    #[serde(skip_serializing_if = "Option::is_none")]
    pub servers: Option<Vec<String>>,
    /// whom the token stands for, unless the decision names another
    pub subject: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct TokensDecideDeviceInput {
    pub allow: bool,
    /// what to grant: by default, what was asked for
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scopes: Option<Vec<String>>,
    /// whom the token stands for: client:<client_id> by default
    #[serde(skip_serializing_if = "Option::is_none")]
    pub subject: Option<String>,
    /// the code that the device shows
    pub user_code: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct TokensDecideDeviceOutput {
    /// where the request came from, which may be a proxy
    pub address: String,
    pub client_id: String,
    /// as the client gave it, unverified
    #[serde(skip_serializing_if = "Option::is_none")]
    pub client_name: Option<String>,
    pub expires_unix_ms: i64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scopes: Option<Vec<String>>,
    /// whom the token stands for, unless the decision names another
    pub subject: String,
    pub user_code: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct TokensDeleteClientInput {
    pub client_id: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct TokensDeleteClientOutput {
    /// how many tokens this ended
    pub revoked: i64,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct TokensGetConsentInput {
    /// the link to /oauth/authorize that the app made, with its query
    pub url: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct TokensGetConsentOutput {
    pub client_id: String,
    /// as the client gave it, unverified
    #[serde(skip_serializing_if = "Option::is_none")]
    pub client_name: Option<String>,
    /// who gets the code
    pub redirect_uri: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scopes: Option<Vec<String>>,
    /// the MCP servers that the token is confined to, if any
    #[serde(skip_serializing_if = "Option::is_none")]
    pub servers: Option<Vec<String>>,
    /// whom the token stands for, unless the decision names another
    pub subject: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct TokensGetDeviceInput {
    /// the code that the device shows
    pub user_code: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct TokensGetDeviceOutput {
    /// where the request came from, which may be a proxy
    pub address: String,
    pub client_id: String,
    /// as the client gave it, unverified
    #[serde(skip_serializing_if = "Option::is_none")]
    pub client_name: Option<String>,
    pub expires_unix_ms: i64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scopes: Option<Vec<String>>,
    /// whom the token stands for, unless the decision names another
    pub subject: String,
    pub user_code: String,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct TokensListClientsInput {
    /// next_after of the previous page
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after: Option<String>,
    /// most items to return: 100 by default, 1000 at most
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<i64>,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct TokensListClientsOutput {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clients: Option<Vec<TokensListClientsOutputClientsItem>>,
    /// pass as after to get the next page; absent on the last one
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next_after: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct TokensListClientsOutputClientsItem {
    pub client_id: String,
    /// unverified, if the client registered by itself
    #[serde(skip_serializing_if = "Option::is_none")]
    pub client_name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub created_unix_ms: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grant_types: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub redirect_uris: Option<Vec<String>>,
    /// the most that client credentials are granted
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scopes: Option<Vec<String>>,
    /// whom client credentials stand for
    #[serde(skip_serializing_if = "Option::is_none")]
    pub subject: Option<String>,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct TokensListInput {
    /// next_after of the previous page
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after: Option<String>,
    /// also those that have ended and are still remembered
    #[serde(skip_serializing_if = "Option::is_none")]
    pub include_ended: Option<bool>,
    /// most items to return: 100 by default, 1000 at most
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<i64>,
    /// only this subject's tokens
    #[serde(skip_serializing_if = "Option::is_none")]
    pub subject: Option<String>,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct TokensListOutput {
    /// pass as after to get the next page; absent on the last one
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next_after: Option<String>,
    /// oldest first
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tokens: Option<Vec<TokensListOutputTokensItem>>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct TokensListOutputTokensItem {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub budget: Option<TokensListOutputTokensItemBudget>,
    /// most calls at once after a pause; calls_per_minute by default
    #[serde(skip_serializing_if = "Option::is_none")]
    pub burst: Option<i64>,
    /// rate limit, which calls by the token's descendants count against too; none by default
    #[serde(skip_serializing_if = "Option::is_none")]
    pub calls_per_minute: Option<i64>,
    /// the OAuth client that it was issued to
    #[serde(skip_serializing_if = "Option::is_none")]
    pub client_id: Option<String>,
    pub created_unix_ms: i64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub end_reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ended_unix_ms: Option<i64>,
    /// absent if it never expires
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expires_unix_ms: Option<i64>,
    /// the token that this one ends with
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parent_id: Option<String>,
    /// whether the token can be refreshed
    pub refresh: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sandbox_id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scopes: Option<Vec<String>>,
    pub subject: String,
    pub token_id: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub workspace_id: Option<String>,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct TokensListOutputTokensItemBudget {
    /// model tokens, input and output together
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tokens: Option<i64>,
    /// dollars, at the connectors' prices
    #[serde(skip_serializing_if = "Option::is_none")]
    pub usd: Option<f64>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct TokensRevokeInput {
    /// from tokens.Create or tokens.List
    pub token_id: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct TokensRevokeOutput {
    /// how many tokens this ended, descendants included; 0 if it had already ended
    pub revoked: i64,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct UtilsAppPingOutput {
    pub engine: String,
    /// the app's folder, for its own code and for admin; / for anyone else
    pub root: String,
    pub version: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct UtilsJwtMakeOutput {
    /// Unix seconds
    pub expires_at: i64,
    pub token: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct UtilsJwtVerifyOutput {
    pub aud: Option<serde_json::Value>,
    pub data: Option<serde_json::Value>,
    /// Unix seconds
    pub exp: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub iat: Option<f64>,
    pub id: Option<serde_json::Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub iss: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub jti: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nbf: Option<f64>,
    pub sid: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sub: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct VaultDeleteSecretInput {
    /// up to 128 letters, digits and . _ -
    pub key: String,
    /// global, workspace:<id>, agent:<id> or principal:<subject>
    pub scope: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct VaultDeleteSecretOutput {
    /// false if there was no such secret
    pub deleted: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct VaultGetSecretInput {
    /// up to 128 letters, digits and . _ -
    pub key: String,
    /// global, workspace:<id>, agent:<id> or principal:<subject>
    pub scope: String,
    /// one of the last 10; the newest by default
    #[serde(skip_serializing_if = "Option::is_none")]
    pub version: Option<i32>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct VaultGetSecretOutput {
    /// the value, if it is UTF-8 text
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<String>,
    /// the value otherwise
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value_base64: Option<String>,
    pub version: i64,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct VaultListSecretsInput {
    /// next_after of the previous page
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after: Option<String>,
    /// most items to return: 100 by default, 1000 at most
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<i64>,
    /// only this scope; by default, all that the caller reaches
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scope: Option<String>,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct VaultListSecretsOutput {
    /// pass as after to get the next page; absent on the last one
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next_after: Option<String>,
    /// the newest version of each, ordered by name
    #[serde(skip_serializing_if = "Option::is_none")]
    pub secrets: Option<Vec<VaultListSecretsOutputSecretsItem>>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct VaultListSecretsOutputSecretsItem {
    /// whether the browser may type it into a field that is not for a password
    #[serde(skip_serializing_if = "Option::is_none")]
    pub any_field: Option<bool>,
    pub key: String,
    /// where a placeholder may send it
    #[serde(skip_serializing_if = "Option::is_none")]
    pub origins: Option<Vec<String>>,
    pub scope: String,
    pub updated_unix_ms: i64,
    /// subjects that may use it without reaching its scope
    #[serde(skip_serializing_if = "Option::is_none")]
    pub users: Option<Vec<String>>,
    /// counted from 1
    pub version: i64,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct VaultPutSecretInput {
    /// let browser.Type put it into fields that are not for a password; as in the last version
    /// by default
    #[serde(skip_serializing_if = "Option::is_none")]
    pub any_field: Option<bool>,
    /// up to 128 letters, digits and . _ -
    pub key: String,
    /// where a placeholder may send it, such as https://api.github.com; those of the last
    /// version by default
    #[serde(skip_serializing_if = "Option::is_none")]
    pub origins: Option<Vec<String>>,
    /// global, workspace:<id>, agent:<id> or principal:<subject>
    pub scope: String,
    /// subjects that may use it, but not read or change it; those of the last version by default
    #[serde(skip_serializing_if = "Option::is_none")]
    pub users: Option<Vec<String>>,
    /// text, up to 64 KiB
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<String>,
    /// bytes in base64, instead of value
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value_base64: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct VaultPutSecretOutput {
    /// whether the browser may type it into a field that is not for a password
    #[serde(skip_serializing_if = "Option::is_none")]
    pub any_field: Option<bool>,
    pub key: String,
    /// where a placeholder may send it
    #[serde(skip_serializing_if = "Option::is_none")]
    pub origins: Option<Vec<String>>,
    pub scope: String,
    pub updated_unix_ms: i64,
    /// subjects that may use it without reaching its scope
    #[serde(skip_serializing_if = "Option::is_none")]
    pub users: Option<Vec<String>>,
    /// counted from 1
    pub version: i64,
    /// present if the value is too short to be redacted reliably
    #[serde(skip_serializing_if = "Option::is_none")]
    pub warning: Option<String>,
}
