// Code generated from proto/processes.json by make generate. DO NOT EDIT.

export interface AgentCallInput {
    /**
     * which created agent to run; an assistant's own process needs none
     */
    agent_id?: string;
    /**
     * another name for agent_id
     */
    assistant_id?: string;
    /**
     * options.chat_id
     */
    chat_id?: string;
    /**
     * options.locale
     */
    locale?: string;
    /**
     * OpenAI chat messages
     */
    messages?: unknown[] | null;
    /**
     * options.metadata
     */
    metadata?: unknown;
    /**
     * options.connector
     */
    model?: string;
    /**
     * chat_id, connector, locale, theme, route, mode, referer, metadata, skip and accept
     */
    options?: unknown;
    /**
     * options.route
     */
    route?: string;
    /**
     * options.skip
     */
    skip?: unknown;
    /**
     * one user message, instead of messages
     */
    text?: string;
    /**
     * in seconds
     */
    timeout?: number;
}

export interface AgentCallOutput {
    agent_id: string;
    /**
     * the outputs, as one text
     */
    content?: string;
    /**
     * why the run failed
     */
    error?:    string;
    response?: AgentCallOutputResponse | null;
}

export interface AgentCallOutputResponse {
    chat_id:    string;
    next?:      unknown;
    outputs:    string[] | null;
    run_id:     string;
    session_id: string;
    tool_calls: number;
    turns:      number;
    usage:      AgentCallOutputResponseUsage;
}

export interface AgentCallOutputResponseUsage {
    completion_tokens: number;
    /**
     * the provider did not report all of it, as after an abort, so it is a high guess
     */
    estimated?:    boolean;
    prompt_tokens: number;
    total_tokens:  number;
    usd?:          number;
}

export interface AgentRunCreatedInput {
    /**
     * which created agent to run; an assistant's own process needs none
     */
    agent_id?: string;
    /**
     * OpenAI chat messages
     */
    messages?: unknown[] | null;
    /**
     * chat_id, connector, locale, theme, route, mode, referer, metadata, skip and accept
     */
    options?: unknown;
    /**
     * one user message, instead of messages
     */
    text?: string;
}

export interface AgentRunCreatedOutput {
    chat_id:    string;
    next?:      unknown;
    outputs:    string[] | null;
    run_id:     string;
    session_id: string;
    tool_calls: number;
    turns:      number;
    usage:      AgentRunCreatedOutputUsage;
}

export interface AgentRunCreatedOutputUsage {
    completion_tokens: number;
    /**
     * the provider did not report all of it, as after an abort, so it is a high guess
     */
    estimated?:    boolean;
    prompt_tokens: number;
    total_tokens:  number;
    usd?:          number;
}

export interface ApprovalsDecideInput {
    approval_id: string;
    /**
     * deny also withdraws an approval that was allowed and could still be used
     */
    decision: ApprovalsDecideInputDecision;
    /**
     * once (the default) allows this very call; session and timeboxed allow its token to call
     * the process with any arguments
     */
    decision_scope?: ApprovalsDecideInputDecisionScope;
    /**
     * kept in the record, and told to a caller who is denied
     */
    reason?: string;
    /**
     * how long a timeboxed decision lasts, up to 30 days
     */
    ttl_ms?: number;
}

/**
 * deny also withdraws an approval that was allowed and could still be used
 */
export type ApprovalsDecideInputDecision = "allow" | "deny";

/**
 * once (the default) allows this very call; session and timeboxed allow its token to call
 * the process with any arguments
 */
export type ApprovalsDecideInputDecisionScope = "once" | "session" | "timeboxed";

export interface ApprovalsDecideOutput {
    approval_id: string;
    /**
     * the list of arguments, with secrets redacted
     */
    args: unknown;
    /**
     * the size of the arguments as they were sent
     */
    args_bytes: number;
    /**
     * args shows only a part of what would run
     */
    args_truncated?:  boolean;
    console_url?:     string;
    created_unix_ms:  number;
    decided_by?:      string;
    decided_unix_ms?: number;
    /**
     * error means that it was cancelled, and reason says why
     */
    decision:        ApprovalsDecideOutputDecision;
    decision_scope?: ApprovalsDecideInputDecisionScope;
    /**
     * how the outermost call came in
     */
    door: string;
    /**
     * when it times out, or its decision stops applying; absent if that lasts as long as the
     * token
     */
    expires_unix_ms?: number;
    /**
     * the process that made the call, if it is nested
     */
    inside?: string;
    /**
     * the caller's subject
     */
    principal: string;
    process:   string;
    reason?:   string;
    risk:      ApprovalsDecideOutputRisk;
    /**
     * the pattern of the rule that matched
     */
    rule:         string;
    subject_type: ApprovalsDecideOutputSubjectType;
    token_id?:    string;
    /**
     * when a call first ran on it
     */
    used_unix_ms?: number;
    /**
     * who denied it after it had been allowed
     */
    withdrawn_by?: string;
}

/**
 * error means that it was cancelled, and reason says why
 */
export type ApprovalsDecideOutputDecision = "pending" | "allow" | "deny" | "timeout" | "error";

export type ApprovalsDecideOutputRisk = "low" | "medium" | "high" | "critical";

export type ApprovalsDecideOutputSubjectType = "tool" | "channel_send" | "secret_access" | "browser_action";

export interface ApprovalsExportApprovalsInput {
    decision?: ApprovalsDecideOutputDecision;
    /**
     * ndjson (the default) has an entry on each line, and json an array of them
     */
    format?: ApprovalsExportApprovalsInputFormat;
    /**
     * only those of this subject
     */
    principal?: string;
    /**
     * only those asked for at or after this time
     */
    since_unix_ms?: number;
    subject_type?:  ApprovalsDecideOutputSubjectType;
    /**
     * only those asked for before this time
     */
    until_unix_ms?: number;
}

/**
 * ndjson (the default) has an entry on each line, and json an array of them
 */
export type ApprovalsExportApprovalsInputFormat = "ndjson" | "json";

export interface ApprovalsExportApprovalsOutput {
    /**
     * how many records the export has
     */
    count: number;
    /**
     * the last hash of the chain: keep it apart from the file, to show later that the file is
     * this one
     */
    hash: string;
    /**
     * the whole export, unless it was streamed, when it is the text of the chunks joined
     */
    text?: string;
}

export interface ApprovalsGetApprovalInput {
    approval_id: string;
}

export interface ApprovalsGetApprovalOutput {
    approval_id: string;
    /**
     * the list of arguments, with secrets redacted
     */
    args: unknown;
    /**
     * the size of the arguments as they were sent
     */
    args_bytes: number;
    /**
     * args shows only a part of what would run
     */
    args_truncated?:  boolean;
    console_url?:     string;
    created_unix_ms:  number;
    decided_by?:      string;
    decided_unix_ms?: number;
    /**
     * error means that it was cancelled, and reason says why
     */
    decision:        ApprovalsDecideOutputDecision;
    decision_scope?: ApprovalsDecideInputDecisionScope;
    /**
     * how the outermost call came in
     */
    door: string;
    /**
     * when it times out, or its decision stops applying; absent if that lasts as long as the
     * token
     */
    expires_unix_ms?: number;
    /**
     * the process that made the call, if it is nested
     */
    inside?: string;
    /**
     * the caller's subject
     */
    principal: string;
    process:   string;
    reason?:   string;
    risk:      ApprovalsDecideOutputRisk;
    /**
     * the pattern of the rule that matched
     */
    rule:         string;
    subject_type: ApprovalsDecideOutputSubjectType;
    token_id?:    string;
    /**
     * when a call first ran on it
     */
    used_unix_ms?: number;
    /**
     * who denied it after it had been allowed
     */
    withdrawn_by?: string;
}

export interface ApprovalsListApprovalsInput {
    /**
     * next_after of the previous page
     */
    after?:    string;
    decision?: ApprovalsDecideOutputDecision;
    /**
     * most items to return: 100 by default, 1000 at most
     */
    limit?: number;
    /**
     * only those of this subject
     */
    principal?: string;
    /**
     * only those asked for at or after this time
     */
    since_unix_ms?: number;
    subject_type?:  ApprovalsDecideOutputSubjectType;
    /**
     * only those asked for before this time
     */
    until_unix_ms?: number;
}

export interface ApprovalsListApprovalsOutput {
    approvals: ApprovalsListApprovalsOutputApprovalsItem[] | null;
    /**
     * pass as after to get the next page; absent on the last one
     */
    next_after?: string;
}

export interface ApprovalsListApprovalsOutputApprovalsItem {
    approval_id: string;
    /**
     * the list of arguments, with secrets redacted
     */
    args: unknown;
    /**
     * the size of the arguments as they were sent
     */
    args_bytes: number;
    /**
     * args shows only a part of what would run
     */
    args_truncated?:  boolean;
    console_url?:     string;
    created_unix_ms:  number;
    decided_by?:      string;
    decided_unix_ms?: number;
    /**
     * error means that it was cancelled, and reason says why
     */
    decision:        ApprovalsDecideOutputDecision;
    decision_scope?: ApprovalsDecideInputDecisionScope;
    /**
     * how the outermost call came in
     */
    door: string;
    /**
     * when it times out, or its decision stops applying; absent if that lasts as long as the
     * token
     */
    expires_unix_ms?: number;
    /**
     * the process that made the call, if it is nested
     */
    inside?: string;
    /**
     * the caller's subject
     */
    principal: string;
    process:   string;
    reason?:   string;
    risk:      ApprovalsDecideOutputRisk;
    /**
     * the pattern of the rule that matched
     */
    rule:         string;
    subject_type: ApprovalsDecideOutputSubjectType;
    token_id?:    string;
    /**
     * when a call first ran on it
     */
    used_unix_ms?: number;
    /**
     * who denied it after it had been allowed
     */
    withdrawn_by?: string;
}

export interface AuditExportInput {
    /**
     * ndjson (the default) has an entry on each line, and json an array of them
     */
    format?:  ApprovalsExportApprovalsInputFormat;
    outcome?: AuditExportInputOutcome;
    /**
     * only processes whose own name matches this pattern, such as vault.*; letter case does not
     * count
     */
    process?: string;
    /**
     * only calls that ended at this time or later
     */
    since_unix_ms?: number;
    /**
     * only this subject and those beneath it, such as its sandboxes
     */
    subject?: string;
    /**
     * only calls that ended before this time
     */
    until_unix_ms?: number;
}

export type AuditExportInputOutcome = "ok" | "denied" | "error";

export interface AuditExportOutput {
    /**
     * how many records the export has
     */
    count: number;
    /**
     * the last hash of the chain: keep it apart from the file, to show later that the file is
     * this one
     */
    hash: string;
    /**
     * the whole export, unless it was streamed, when it is the text of the chunks joined
     */
    text?: string;
}

export interface AuditListInput {
    /**
     * next_after of the previous page
     */
    after?: string;
    /**
     * most items to return: 100 by default, 1000 at most
     */
    limit?:   number;
    outcome?: AuditExportInputOutcome;
    /**
     * only processes whose own name matches this pattern, such as vault.*; letter case does not
     * count
     */
    process?: string;
    /**
     * list the last 1024 calls of any kind, which this gateway keeps in memory, instead of
     * those on disk
     */
    recent?: boolean;
    /**
     * only calls that ended at this time or later
     */
    since_unix_ms?: number;
    /**
     * only this subject and those beneath it, such as its sandboxes
     */
    subject?: string;
    /**
     * only calls that ended before this time
     */
    until_unix_ms?: number;
}

export interface AuditListOutput {
    /**
     * pass as after to get the next page; absent on the last one
     */
    next_after?: string;
    /**
     * newest first
     */
    records: AuditListOutputRecordsItem[] | null;
}

export interface AuditListOutputRecordsItem {
    /**
     * whether it ran with the app's authority
     */
    app?:         boolean;
    approval_id?: string;
    call_id?:     string;
    /**
     * of the error, such as NotFound
     */
    code?: string;
    /**
     * the way in of the outermost call, such as grpc, http, mcp, cli, job, schedule or guard
     */
    door: string;
    /**
     * in microseconds, with any wait for an approval
     */
    duration_us: number;
    /**
     * orders the records
     */
    id: string;
    /**
     * if present, this record is no call: it counts calls that were not written
     */
    left_out?: number;
    /**
     * of the error, redacted
     */
    message?: string;
    /**
     * what it touched
     */
    notes?: AuditListOutputRecordsItemNotesItem[] | null;
    /**
     * call_id of the call that started the job that this one is, or is part of
     */
    origin_id?:      string;
    origin_process?: string;
    outcome:         AuditExportInputOutcome;
    /**
     * call_id of the call that made this one
     */
    parent_id?:      string;
    parent_process?: string;
    /**
     * its own name, or the name asked for if there is no such process
     */
    process: string;
    /**
     * empty if the caller was not identified
     */
    subject: string;
    /**
     * when the call ended
     */
    time_unix_ms: number;
    token_id?:    string;
}

export interface AuditListOutputRecordsItemNotesItem {
    /**
     * such as secret, command or token_id
     */
    kind: string;
    text: string;
}

export interface AuthDeleteProfileInput {
    /**
     * up to 128 letters, digits and . _ -
     */
    profile_id: string;
    /**
     * global, agent:<id> or principal:<subject>; global by default for an admin, and otherwise
     * the caller's own
     */
    scope?: string;
}

export interface AuthDeleteProfileOutput {
    /**
     * false if there was no such profile
     */
    deleted: boolean;
}

export interface AuthGetHealthInput {
    /**
     * next_after of the previous page
     */
    after?: string;
    /**
     * most items to return: 100 by default, 1000 at most
     */
    limit?: number;
    /**
     * only profiles with this id
     */
    profile_id?: string;
    /**
     * only this scope
     */
    scope?: string;
}

export interface AuthGetHealthOutput {
    /**
     * pass as after to get the next page; absent on the last one
     */
    next_after?: string;
    profiles:    AuthGetHealthOutputProfilesItem[] | null;
}

export interface AuthGetHealthOutputProfilesItem {
    /**
     * what is missing, or why the last refresh failed
     */
    error?: string;
    /**
     * of the access token
     */
    expires_unix_ms?: number;
    profile_id:       string;
    refresh_failures: number;
    /**
     * that succeeded, since the profile was set
     */
    refreshes: number;
    /**
     * after a failure, the earliest time of the next try
     */
    retry_unix_ms?: number;
    scope:          string;
    state:          AuthGetHealthOutputProfilesItemState;
}

export type AuthGetHealthOutputProfilesItemState = "ok" | "expiring" | "expired" | "missing" | "static";

export interface AuthGetProfileInput {
    /**
     * up to 128 letters, digits and . _ -
     */
    profile_id: string;
    /**
     * global, agent:<id> or principal:<subject>; global by default for an admin, and otherwise
     * the caller's own
     */
    scope?: string;
}

export interface AuthGetProfileOutput {
    /**
     * the vault name of an API key, such as global/openai
     */
    api_key?: string;
    /**
     * instead of api_key
     */
    oauth?: AuthGetProfileOutputOauth | null;
    /**
     * up to 128 letters, digits and . _ -
     */
    profile_id: string;
    /**
     * global, agent:<id> or principal:<subject>; global by default for an admin, and otherwise
     * the caller's own
     */
    scope?: string;
}

export interface AuthGetProfileOutputOauth {
    /**
     * the vault name to keep the access token under, for use in placeholders; a private one by
     * default
     */
    access_token?: string;
    /**
     * how the client's id and secret are sent; by default basic, then post if that fails
     */
    client_auth?: AuthGetProfileOutputOauthClientAuth;
    client_id:    string;
    /**
     * a vault name
     */
    client_secret?: string;
    /**
     * when the token that is already under access_token expires
     */
    expires_unix_ms?: number;
    /**
     * further fields of the token request, such as audience
     */
    params?: { [key: string]: string };
    /**
     * a vault name, rewritten when the provider rotates the token; without it, the grant is
     * client credentials
     */
    refresh_token?: string;
    /**
     * OAuth scopes to ask for
     */
    scopes?: string[] | null;
    /**
     * the provider's token endpoint
     */
    token_url: string;
}

/**
 * how the client's id and secret are sent; by default basic, then post if that fails
 */
export type AuthGetProfileOutputOauthClientAuth = "basic" | "post";

export interface AuthListProfilesInput {
    /**
     * next_after of the previous page
     */
    after?: string;
    /**
     * most items to return: 100 by default, 1000 at most
     */
    limit?: number;
    /**
     * only profiles with this id
     */
    profile_id?: string;
    /**
     * only this scope
     */
    scope?: string;
}

export interface AuthListProfilesOutput {
    /**
     * pass as after to get the next page; absent on the last one
     */
    next_after?: string;
    profiles:    AuthListProfilesOutputProfilesItem[] | null;
}

export interface AuthListProfilesOutputProfilesItem {
    /**
     * the vault name of an API key, such as global/openai
     */
    api_key?: string;
    /**
     * instead of api_key
     */
    oauth?: AuthListProfilesOutputProfilesItemOauth | null;
    /**
     * up to 128 letters, digits and . _ -
     */
    profile_id: string;
    /**
     * global, agent:<id> or principal:<subject>; global by default for an admin, and otherwise
     * the caller's own
     */
    scope?: string;
}

export interface AuthListProfilesOutputProfilesItemOauth {
    /**
     * the vault name to keep the access token under, for use in placeholders; a private one by
     * default
     */
    access_token?: string;
    /**
     * how the client's id and secret are sent; by default basic, then post if that fails
     */
    client_auth?: AuthGetProfileOutputOauthClientAuth;
    client_id:    string;
    /**
     * a vault name
     */
    client_secret?: string;
    /**
     * when the token that is already under access_token expires
     */
    expires_unix_ms?: number;
    /**
     * further fields of the token request, such as audience
     */
    params?: { [key: string]: string };
    /**
     * a vault name, rewritten when the provider rotates the token; without it, the grant is
     * client credentials
     */
    refresh_token?: string;
    /**
     * OAuth scopes to ask for
     */
    scopes?: string[] | null;
    /**
     * the provider's token endpoint
     */
    token_url: string;
}

export interface AuthSetProfileInput {
    /**
     * the vault name of an API key, such as global/openai
     */
    api_key?: string;
    /**
     * instead of api_key
     */
    oauth?: AuthSetProfileInputOauth | null;
    /**
     * up to 128 letters, digits and . _ -
     */
    profile_id: string;
    /**
     * global, agent:<id> or principal:<subject>; global by default for an admin, and otherwise
     * the caller's own
     */
    scope?: string;
}

export interface AuthSetProfileInputOauth {
    /**
     * the vault name to keep the access token under, for use in placeholders; a private one by
     * default
     */
    access_token?: string;
    /**
     * how the client's id and secret are sent; by default basic, then post if that fails
     */
    client_auth?: AuthGetProfileOutputOauthClientAuth;
    client_id:    string;
    /**
     * a vault name
     */
    client_secret?: string;
    /**
     * when the token that is already under access_token expires
     */
    expires_unix_ms?: number;
    /**
     * further fields of the token request, such as audience
     */
    params?: { [key: string]: string };
    /**
     * a vault name, rewritten when the provider rotates the token; without it, the grant is
     * client credentials
     */
    refresh_token?: string;
    /**
     * OAuth scopes to ask for
     */
    scopes?: string[] | null;
    /**
     * the provider's token endpoint
     */
    token_url: string;
}

export interface AuthSetProfileOutput {
    /**
     * the vault name of an API key, such as global/openai
     */
    api_key?: string;
    /**
     * instead of api_key
     */
    oauth?: AuthSetProfileOutputOauth | null;
    /**
     * up to 128 letters, digits and . _ -
     */
    profile_id: string;
    /**
     * global, agent:<id> or principal:<subject>; global by default for an admin, and otherwise
     * the caller's own
     */
    scope?: string;
}

export interface AuthSetProfileOutputOauth {
    /**
     * the vault name to keep the access token under, for use in placeholders; a private one by
     * default
     */
    access_token?: string;
    /**
     * how the client's id and secret are sent; by default basic, then post if that fails
     */
    client_auth?: AuthGetProfileOutputOauthClientAuth;
    client_id:    string;
    /**
     * a vault name
     */
    client_secret?: string;
    /**
     * when the token that is already under access_token expires
     */
    expires_unix_ms?: number;
    /**
     * further fields of the token request, such as audience
     */
    params?: { [key: string]: string };
    /**
     * a vault name, rewritten when the provider rotates the token; without it, the grant is
     * client credentials
     */
    refresh_token?: string;
    /**
     * OAuth scopes to ask for
     */
    scopes?: string[] | null;
    /**
     * the provider's token endpoint
     */
    token_url: string;
}

export interface BrowserClickInput {
    button?: BrowserClickInputButton;
    /**
     * 2 for a double click
     */
    click_count?: number;
    /**
     * from the snapshot, such as e12
     */
    ref?: string;
    /**
     * if the element cannot be used, keep a picture for Screenshot's last_failure
     */
    screenshot_on_failure?: boolean;
    /**
     * CSS, instead of ref
     */
    selector?: string;
    /**
     * your default session if left out
     */
    session_id?: string;
    /**
     * false leaves out the tree
     */
    snapshot?: boolean | null;
    /**
     * at most the budget's, which is the default
     */
    timeout_ms?: number;
}

export type BrowserClickInputButton = "left" | "right";

export interface BrowserClickOutput {
    /**
     * a line for each element; [e12] is its ref
     */
    accessibility_tree?: string;
    /**
     * the page waits for HandleDialog
     */
    dialog?: BrowserClickOutputDialog | null;
    /**
     * the tabs that the page opened, for SwitchTab
     */
    new_tabs?: string[] | null;
    /**
     * pass to Observe as offset for the rest of the tree
     */
    next_offset?: number;
    /**
     * what else happened, or why there is no tree
     */
    notice?:   string;
    scroll_x?: number | null;
    scroll_y?: number | null;
    /**
     * of Select: the values of the chosen options
     */
    selected?: string[] | null;
    success:   boolean;
    title:     string;
    /**
     * the fields that were cut at the budget
     */
    truncated?: string[] | null;
    url:        string;
}

export interface BrowserClickOutputDialog {
    default_prompt?: string;
    message:         string;
    /**
     * alert, confirm or prompt
     */
    type: string;
}

export interface BrowserCloseSessionInput {
    /**
     * your default session if left out
     */
    session_id?: string;
}

export interface BrowserCloseSessionOutput {
    closed: boolean;
}

export interface BrowserCloseTabInput {
    /**
     * your default session if left out
     */
    session_id?: string;
    /**
     * from ListTabs; the active tab if left out
     */
    tab_id?: string;
}

export interface BrowserCloseTabOutput {
    tabs: BrowserCloseTabOutputTabsItem[] | null;
}

export interface BrowserCloseTabOutputTabsItem {
    active?: boolean;
    dialog?: BrowserCloseTabOutputTabsItemDialog | null;
    tab_id:  string;
    title:   string;
    url:     string;
}

export interface BrowserCloseTabOutputTabsItemDialog {
    default_prompt?: string;
    message:         string;
    /**
     * alert, confirm or prompt
     */
    type: string;
}

export interface BrowserConsoleLogInput {
    /**
     * most entries to return, the newest
     */
    limit?: number;
    /**
     * leave out what is less severe
     */
    min_level?: BrowserConsoleLogInputMinLevel;
    /**
     * your default session if left out
     */
    session_id?: string;
    /**
     * only entries after this seq
     */
    since?: number;
}

/**
 * leave out what is less severe
 */
export type BrowserConsoleLogInputMinLevel = "debug" | "info" | "warning" | "error";

export interface BrowserConsoleLogOutput {
    /**
     * how many older entries were cut
     */
    dropped?: number;
    entries:  BrowserConsoleLogOutputEntriesItem[] | null;
}

export interface BrowserConsoleLogOutputEntriesItem {
    level: BrowserConsoleLogInputMinLevel;
    seq:   number;
    /**
     * the script's URL and line
     */
    source?:      string;
    tab_id?:      string;
    text:         string;
    time_unix_ms: number;
}

export interface BrowserCreateProfileInput {
    /**
     * up to 100 characters, and unlike the names of the caller's other profiles
     */
    name: string;
}

export interface BrowserCreateProfileOutput {
    /**
     * whether new sessions that name no profile get this one
     */
    active:          boolean;
    created_unix_ms: number;
    /**
     * evaluate or placeholders, once it has used one and so refuses the other
     */
    mode?:           string;
    name:            string;
    profile_id:      string;
    updated_unix_ms: number;
}

export interface BrowserCreateSessionInput {
    allow_downloads?: boolean;
    /**
     * reach private addresses: for admin and the app's code
     */
    allow_private_targets?: boolean;
    /**
     * the only hosts that its pages may reach, such as example.com or *.example.com
     */
    allowed_domains?: string[] | null;
    /**
     * values to lower
     */
    budget?: BrowserCreateSessionInputBudget;
    /**
     * make it the session of your calls that name none
     */
    default?: boolean;
    /**
     * how long it lasts without a call: 10 minutes by default
     */
    idle_ttl_ms?: number;
    /**
     * the profile whose cookies and storage it uses and keeps
     */
    profile_id?: string;
}

/**
 * values to lower
 */
export interface BrowserCreateSessionInputBudget {
    /**
     * may only be made longer
     */
    action_rate_window_ms?:      number;
    max_action_log_entries?:     number;
    max_action_timeout_ms?:      number;
    max_actions_per_session?:    number;
    max_actions_per_window?:     number;
    max_navigation_timeout_ms?:  number;
    max_network_log_bytes?:      number;
    max_network_log_entries?:    number;
    max_observe_snapshot_bytes?: number;
    max_response_bytes?:         number;
    max_screenshot_bytes?:       number;
    max_session_lifetime_ms?:    number;
    max_tabs?:                   number;
    max_type_input_bytes?:       number;
    max_visible_text_bytes?:     number;
}

export interface BrowserCreateSessionOutput {
    /**
     * how many it has been charged
     */
    actions:               number;
    allow_downloads:       boolean;
    allow_private_targets: boolean;
    allowed_domains?:      string[] | null;
    created_unix_ms:       number;
    default?:              boolean;
    effective_budget:      BrowserCreateSessionOutputEffectiveBudget;
    idle_ttl_ms:           number;
    profile_id?:           string;
    session_id:            string;
    subject:               string;
    tabs:                  number;
    /**
     * when its latest call ended
     */
    used_unix_ms: number;
}

export interface BrowserCreateSessionOutputEffectiveBudget {
    /**
     * may only be made longer
     */
    action_rate_window_ms?:      number;
    max_action_log_entries?:     number;
    max_action_timeout_ms?:      number;
    max_actions_per_session?:    number;
    max_actions_per_window?:     number;
    max_navigation_timeout_ms?:  number;
    max_network_log_bytes?:      number;
    max_network_log_entries?:    number;
    max_observe_snapshot_bytes?: number;
    max_response_bytes?:         number;
    max_screenshot_bytes?:       number;
    max_session_lifetime_ms?:    number;
    max_tabs?:                   number;
    max_type_input_bytes?:       number;
    max_visible_text_bytes?:     number;
}

export interface BrowserDeleteProfileInput {
    profile_id: string;
}

export interface BrowserDeleteProfileOutput {
    /**
     * false if there was no such profile
     */
    deleted: boolean;
}

export interface BrowserEvaluateInput {
    /**
     * JavaScript; a promise is awaited
     */
    expression: string;
    /**
     * your default session if left out
     */
    session_id?: string;
    /**
     * at most the budget's, which is the default
     */
    timeout_ms?: number;
}

export interface BrowserEvaluateOutput {
    /**
     * null for undefined; text for NaN, Infinity and a BigInt
     */
    value: unknown;
}

export interface BrowserExportPdfInput {
    landscape?: boolean;
    /**
     * such as 1-5, 8; all by default
     */
    page_ranges?: string;
    /**
     * your default session if left out
     */
    session_id?: string;
}

export interface BrowserExportPdfOutput {
    mime_type:  string;
    pdf_base64: string;
    size_bytes: number;
}

export interface BrowserGetPermissionsInput {
    /**
     * your default session if left out
     */
    session_id?: string;
}

export interface BrowserGetPermissionsOutput {
    camera?:        ApprovalsDecideInputDecision;
    clipboard?:     ApprovalsDecideInputDecision;
    location?:      ApprovalsDecideInputDecision;
    microphone?:    ApprovalsDecideInputDecision;
    notifications?: ApprovalsDecideInputDecision;
}

export interface BrowserGetSessionInput {
    /**
     * your default session if left out
     */
    session_id?: string;
}

export interface BrowserGetSessionOutput {
    /**
     * how many it has been charged
     */
    actions:               number;
    allow_downloads:       boolean;
    allow_private_targets: boolean;
    allowed_domains?:      string[] | null;
    created_unix_ms:       number;
    default?:              boolean;
    effective_budget:      BrowserGetSessionOutputEffectiveBudget;
    idle_ttl_ms:           number;
    profile_id?:           string;
    session_id:            string;
    subject:               string;
    tabs:                  number;
    /**
     * when its latest call ended
     */
    used_unix_ms: number;
}

export interface BrowserGetSessionOutputEffectiveBudget {
    /**
     * may only be made longer
     */
    action_rate_window_ms?:      number;
    max_action_log_entries?:     number;
    max_action_timeout_ms?:      number;
    max_actions_per_session?:    number;
    max_actions_per_window?:     number;
    max_navigation_timeout_ms?:  number;
    max_network_log_bytes?:      number;
    max_network_log_entries?:    number;
    max_observe_snapshot_bytes?: number;
    max_response_bytes?:         number;
    max_screenshot_bytes?:       number;
    max_session_lifetime_ms?:    number;
    max_tabs?:                   number;
    max_type_input_bytes?:       number;
    max_visible_text_bytes?:     number;
}

export interface BrowserGetTitleInput {
    /**
     * your default session if left out
     */
    session_id?: string;
}

export interface BrowserGetTitleOutput {
    title: string;
}

export interface BrowserHandleDialogInput {
    /**
     * true for OK, false for Cancel
     */
    accept: boolean;
    /**
     * the answer to a prompt; its default if left out
     */
    prompt_text?: null | string;
    /**
     * your default session if left out
     */
    session_id?: string;
}

export interface BrowserHandleDialogOutput {
    /**
     * a line for each element; [e12] is its ref
     */
    accessibility_tree?: string;
    /**
     * the page waits for HandleDialog
     */
    dialog?: BrowserHandleDialogOutputDialog | null;
    /**
     * pass to Observe as offset for the rest of the tree
     */
    next_offset?: number;
    /**
     * what else happened, or why there is no tree
     */
    notice?: string;
    /**
     * the fields that were cut at the budget
     */
    truncated?: string[] | null;
}

export interface BrowserHandleDialogOutputDialog {
    default_prompt?: string;
    message:         string;
    /**
     * alert, confirm or prompt
     */
    type: string;
}

export interface BrowserHealthOutput {
    active_sessions: number;
    /**
     * what to install, if it is missing
     */
    problem?: string;
    /**
     * whether the running Chromium uses its own sandbox
     */
    sandboxed?: boolean | null;
    /**
     * running, idle (the next session starts it) or missing
     */
    status:   string;
    version?: string;
}

export interface BrowserHighlightInput {
    /**
     * 3000 by default
     */
    duration_ms?: number;
    /**
     * from the snapshot, such as e12
     */
    ref?: string;
    /**
     * if the element cannot be used, keep a picture for Screenshot's last_failure
     */
    screenshot_on_failure?: boolean;
    /**
     * CSS, instead of ref
     */
    selector?: string;
    /**
     * your default session if left out
     */
    session_id?: string;
    /**
     * false leaves out the tree
     */
    snapshot?: boolean | null;
    /**
     * at most the budget's, which is the default
     */
    timeout_ms?: number;
}

export interface BrowserHighlightOutput {
    /**
     * a line for each element; [e12] is its ref
     */
    accessibility_tree?: string;
    /**
     * the page waits for HandleDialog
     */
    dialog?: BrowserHighlightOutputDialog | null;
    /**
     * the tabs that the page opened, for SwitchTab
     */
    new_tabs?: string[] | null;
    /**
     * pass to Observe as offset for the rest of the tree
     */
    next_offset?: number;
    /**
     * what else happened, or why there is no tree
     */
    notice?:   string;
    scroll_x?: number | null;
    scroll_y?: number | null;
    /**
     * of Select: the values of the chosen options
     */
    selected?: string[] | null;
    success:   boolean;
    title:     string;
    /**
     * the fields that were cut at the budget
     */
    truncated?: string[] | null;
    url:        string;
}

export interface BrowserHighlightOutputDialog {
    default_prompt?: string;
    message:         string;
    /**
     * alert, confirm or prompt
     */
    type: string;
}

export interface BrowserInspectSessionInput {
    /**
     * your default session if left out
     */
    session_id?: string;
}

export interface BrowserInspectSessionOutput {
    /**
     * oldest first
     */
    action_log: BrowserInspectSessionOutputActionLogItem[] | null;
    /**
     * how many earlier ones there were
     */
    action_log_cut?: number;
    /**
     * how many it has been charged
     */
    actions:               number;
    allow_downloads:       boolean;
    allow_private_targets: boolean;
    allowed_domains?:      string[] | null;
    cookies:               BrowserInspectSessionOutputCookiesItem[] | null;
    /**
     * how many more there are
     */
    cookies_cut?:     number;
    created_unix_ms:  number;
    default?:         boolean;
    effective_budget: BrowserInspectSessionOutputEffectiveBudget;
    idle_ttl_ms:      number;
    /**
     * evaluate or placeholders, once it has used one and so refuses the other
     */
    mode?: string;
    /**
     * why its profile is not up to date
     */
    profile_error?: string;
    profile_id?:    string;
    session_id:     string;
    storage:        BrowserInspectSessionOutputStorageItem[] | null;
    /**
     * how many more there are
     */
    storage_cut?: number;
    subject:      string;
    tabs:         number;
    /**
     * when its latest call ended
     */
    used_unix_ms: number;
}

export interface BrowserInspectSessionOutputActionLogItem {
    duration_ms: number;
    /**
     * OK, or the code of the error
     */
    outcome:      string;
    process:      string;
    time_unix_ms: number;
}

export interface BrowserInspectSessionOutputCookiesItem {
    domain:           string;
    expires_unix_ms?: number;
    http_only:        boolean;
    name:             string;
    path:             string;
    secure:           boolean;
    value_bytes:      number;
}

export interface BrowserInspectSessionOutputEffectiveBudget {
    /**
     * may only be made longer
     */
    action_rate_window_ms?:      number;
    max_action_log_entries?:     number;
    max_action_timeout_ms?:      number;
    max_actions_per_session?:    number;
    max_actions_per_window?:     number;
    max_navigation_timeout_ms?:  number;
    max_network_log_bytes?:      number;
    max_network_log_entries?:    number;
    max_observe_snapshot_bytes?: number;
    max_response_bytes?:         number;
    max_screenshot_bytes?:       number;
    max_session_lifetime_ms?:    number;
    max_tabs?:                   number;
    max_type_input_bytes?:       number;
    max_visible_text_bytes?:     number;
}

export interface BrowserInspectSessionOutputStorageItem {
    key:         string;
    origin:      string;
    value_bytes: number;
}

export interface BrowserListDownloadArtifactsInput {
    /**
     * your default session if left out
     */
    session_id?: string;
}

export interface BrowserListDownloadArtifactsOutput {
    artifacts: BrowserListDownloadArtifactsOutputArtifactsItem[] | null;
}

export interface BrowserListDownloadArtifactsOutputArtifactsItem {
    artifact_id:        string;
    created_unix_ms:    number;
    error?:             string;
    file_name:          string;
    mime_type?:         string;
    quarantine_reason?: string;
    quarantined:        boolean;
    sha256?:            string;
    size_bytes:         number;
    source_url:         string;
    /**
     * in_progress, complete or failed
     */
    state: string;
}

export interface BrowserListProfilesInput {
    /**
     * next_after of the previous page
     */
    after?: string;
    /**
     * most items to return: 100 by default, 1000 at most
     */
    limit?: number;
}

export interface BrowserListProfilesOutput {
    /**
     * pass as after to get the next page; absent on the last one
     */
    next_after?: string;
    /**
     * oldest first
     */
    profiles: BrowserListProfilesOutputProfilesItem[] | null;
}

export interface BrowserListProfilesOutputProfilesItem {
    /**
     * whether new sessions that name no profile get this one
     */
    active:          boolean;
    created_unix_ms: number;
    /**
     * evaluate or placeholders, once it has used one and so refuses the other
     */
    mode?:           string;
    name:            string;
    profile_id:      string;
    updated_unix_ms: number;
}

export interface BrowserListSessionsInput {
    /**
     * next_after of the previous page
     */
    after?: string;
    /**
     * most items to return: 100 by default, 1000 at most
     */
    limit?: number;
}

export interface BrowserListSessionsOutput {
    /**
     * pass as after to get the next page; absent on the last one
     */
    next_after?: string;
    sessions:    BrowserListSessionsOutputSessionsItem[] | null;
}

export interface BrowserListSessionsOutputSessionsItem {
    /**
     * how many it has been charged
     */
    actions:               number;
    allow_downloads:       boolean;
    allow_private_targets: boolean;
    allowed_domains?:      string[] | null;
    created_unix_ms:       number;
    default?:              boolean;
    effective_budget:      BrowserListSessionsOutputSessionsItemEffectiveBudget;
    idle_ttl_ms:           number;
    profile_id?:           string;
    session_id:            string;
    subject:               string;
    tabs:                  number;
    /**
     * when its latest call ended
     */
    used_unix_ms: number;
}

export interface BrowserListSessionsOutputSessionsItemEffectiveBudget {
    /**
     * may only be made longer
     */
    action_rate_window_ms?:      number;
    max_action_log_entries?:     number;
    max_action_timeout_ms?:      number;
    max_actions_per_session?:    number;
    max_actions_per_window?:     number;
    max_navigation_timeout_ms?:  number;
    max_network_log_bytes?:      number;
    max_network_log_entries?:    number;
    max_observe_snapshot_bytes?: number;
    max_response_bytes?:         number;
    max_screenshot_bytes?:       number;
    max_session_lifetime_ms?:    number;
    max_tabs?:                   number;
    max_type_input_bytes?:       number;
    max_visible_text_bytes?:     number;
}

export interface BrowserListTabsInput {
    /**
     * your default session if left out
     */
    session_id?: string;
}

export interface BrowserListTabsOutput {
    tabs: BrowserListTabsOutputTabsItem[] | null;
}

export interface BrowserListTabsOutputTabsItem {
    active?: boolean;
    dialog?: BrowserListTabsOutputTabsItemDialog | null;
    tab_id:  string;
    title:   string;
    url:     string;
}

export interface BrowserListTabsOutputTabsItemDialog {
    default_prompt?: string;
    message:         string;
    /**
     * alert, confirm or prompt
     */
    type: string;
}

export interface BrowserNavigateInput {
    /**
     * your default session if left out
     */
    session_id?: string;
    /**
     * false leaves out the tree
     */
    snapshot?: boolean | null;
    /**
     * at most the budget's, which is the default
     */
    timeout_ms?: number;
    /**
     * an http or https URL
     */
    url: string;
}

export interface BrowserNavigateOutput {
    /**
     * a line for each element; [e12] is its ref
     */
    accessibility_tree?: string;
    /**
     * the page waits for HandleDialog
     */
    dialog?: BrowserNavigateOutputDialog | null;
    /**
     * if the URL was a download, which leaves the page as it was
     */
    download?: BrowserNavigateOutputDownload | null;
    final_url: string;
    /**
     * pass to Observe as offset for the rest of the tree
     */
    next_offset?: number;
    /**
     * what else happened, or why there is no tree
     */
    notice?:     string;
    status_code: number;
    title:       string;
    /**
     * the fields that were cut at the budget
     */
    truncated?: string[] | null;
}

export interface BrowserNavigateOutputDialog {
    default_prompt?: string;
    message:         string;
    /**
     * alert, confirm or prompt
     */
    type: string;
}

export interface BrowserNavigateOutputDownload {
    artifact_id:        string;
    created_unix_ms:    number;
    error?:             string;
    file_name:          string;
    mime_type?:         string;
    quarantine_reason?: string;
    quarantined:        boolean;
    sha256?:            string;
    size_bytes:         number;
    source_url:         string;
    /**
     * in_progress, complete or failed
     */
    state: string;
}

export interface BrowserNetworkLogInput {
    /**
     * most entries to return, the newest
     */
    limit?: number;
    /**
     * your default session if left out
     */
    session_id?: string;
    /**
     * only entries after this seq
     */
    since?: number;
}

export interface BrowserNetworkLogOutput {
    /**
     * how many older entries were cut
     */
    dropped?: number;
    entries:  BrowserNetworkLogOutputEntriesItem[] | null;
    /**
     * the latest addresses that the session was kept from
     */
    refused?: BrowserNetworkLogOutputRefusedItem[] | null;
}

export interface BrowserNetworkLogOutputEntriesItem {
    bytes?:       number;
    duration_ms?: number;
    error?:       string;
    method:       string;
    seq:          number;
    status_code?: number;
    tab_id?:      string;
    time_unix_ms: number;
    type:         string;
    url:          string;
}

export interface BrowserNetworkLogOutputRefusedItem {
    address: string;
    reason:  string;
}

export interface BrowserObserveInput {
    include_dom?: boolean;
    /**
     * true if left out, except with an offset
     */
    include_visible_text?: boolean | null;
    /**
     * of the tree and of the DOM; at most the budget's, which is the default
     */
    max_bytes?: number;
    /**
     * next_offset of the previous part
     */
    offset?: number;
    /**
     * from the snapshot, such as e12
     */
    ref?: string;
    /**
     * CSS, instead of ref
     */
    selector?: string;
    /**
     * your default session if left out
     */
    session_id?: string;
    /**
     * at most the budget's, which is the default
     */
    timeout_ms?: number;
}

export interface BrowserObserveOutput {
    /**
     * a line for each element; [e12] is its ref
     */
    accessibility_tree?: string;
    /**
     * the page waits for HandleDialog
     */
    dialog?: BrowserObserveOutputDialog | null;
    dom?:    string;
    /**
     * pass to Observe as offset for the rest of the tree
     */
    next_offset?: number;
    /**
     * what else happened, or why there is no tree
     */
    notice?: string;
    title:   string;
    /**
     * the fields that were cut at the budget
     */
    truncated?:    string[] | null;
    url:           string;
    visible_text?: string;
}

export interface BrowserObserveOutputDialog {
    default_prompt?: string;
    message:         string;
    /**
     * alert, confirm or prompt
     */
    type: string;
}

export interface BrowserOpenTabInput {
    /**
     * your default session if left out
     */
    session_id?: string;
    /**
     * false leaves out the tree
     */
    snapshot?: boolean | null;
    /**
     * at most the budget's, which is the default
     */
    timeout_ms?: number;
    /**
     * an http or https URL; a blank tab if left out
     */
    url?: string;
}

export interface BrowserOpenTabOutput {
    /**
     * a line for each element; [e12] is its ref
     */
    accessibility_tree?: string;
    /**
     * the page waits for HandleDialog
     */
    dialog?: BrowserOpenTabOutputDialog | null;
    /**
     * if the URL was a download, which leaves the page as it was
     */
    download?: BrowserOpenTabOutputDownload | null;
    final_url: string;
    /**
     * pass to Observe as offset for the rest of the tree
     */
    next_offset?: number;
    /**
     * what else happened, or why there is no tree
     */
    notice?:     string;
    status_code: number;
    tab_id:      string;
    title:       string;
    /**
     * the fields that were cut at the budget
     */
    truncated?: string[] | null;
}

export interface BrowserOpenTabOutputDialog {
    default_prompt?: string;
    message:         string;
    /**
     * alert, confirm or prompt
     */
    type: string;
}

export interface BrowserOpenTabOutputDownload {
    artifact_id:        string;
    created_unix_ms:    number;
    error?:             string;
    file_name:          string;
    mime_type?:         string;
    quarantine_reason?: string;
    quarantined:        boolean;
    sha256?:            string;
    size_bytes:         number;
    source_url:         string;
    /**
     * in_progress, complete or failed
     */
    state: string;
}

export interface BrowserPressInput {
    /**
     * such as Enter, Escape, ArrowDown or Control+a
     */
    key: string;
    /**
     * from the snapshot, such as e12
     */
    ref?: string;
    /**
     * if the element cannot be used, keep a picture for Screenshot's last_failure
     */
    screenshot_on_failure?: boolean;
    /**
     * CSS, instead of ref
     */
    selector?: string;
    /**
     * your default session if left out
     */
    session_id?: string;
    /**
     * false leaves out the tree
     */
    snapshot?: boolean | null;
    /**
     * at most the budget's, which is the default
     */
    timeout_ms?: number;
}

export interface BrowserPressOutput {
    /**
     * a line for each element; [e12] is its ref
     */
    accessibility_tree?: string;
    /**
     * the page waits for HandleDialog
     */
    dialog?: BrowserPressOutputDialog | null;
    /**
     * the tabs that the page opened, for SwitchTab
     */
    new_tabs?: string[] | null;
    /**
     * pass to Observe as offset for the rest of the tree
     */
    next_offset?: number;
    /**
     * what else happened, or why there is no tree
     */
    notice?:   string;
    scroll_x?: number | null;
    scroll_y?: number | null;
    /**
     * of Select: the values of the chosen options
     */
    selected?: string[] | null;
    success:   boolean;
    title:     string;
    /**
     * the fields that were cut at the budget
     */
    truncated?: string[] | null;
    url:        string;
}

export interface BrowserPressOutputDialog {
    default_prompt?: string;
    message:         string;
    /**
     * alert, confirm or prompt
     */
    type: string;
}

export interface BrowserReadDownloadArtifactInput {
    artifact_id: string;
    /**
     * 4 MiB by default, and at most
     */
    max_bytes?: number;
    /**
     * next_offset of the previous part
     */
    offset?: number;
    /**
     * your default session if left out
     */
    session_id?: string;
}

export interface BrowserReadDownloadArtifactOutput {
    artifact_id:     string;
    content_base64:  string;
    created_unix_ms: number;
    error?:          string;
    file_name:       string;
    mime_type?:      string;
    /**
     * absent on the last part
     */
    next_offset?:       number;
    quarantine_reason?: string;
    quarantined:        boolean;
    /**
     * a secret was taken out, so the size and hash are not the content's
     */
    redacted?:  boolean;
    sha256?:    string;
    size_bytes: number;
    source_url: string;
    /**
     * in_progress, complete or failed
     */
    state: string;
}

export interface BrowserRelayActionInput {
    action: BrowserRelayActionInputAction;
    /**
     * from the snapshot, such as e12
     */
    ref?: string;
    /**
     * CSS, instead of ref
     */
    selector?: string;
    /**
     * your default session if left out
     */
    session_id?: string;
    /**
     * for open_tab
     */
    url?: string;
}

export type BrowserRelayActionInputAction = "open_tab" | "capture_selection" | "send_page_snapshot";

export interface BrowserRelayActionOutput {
    /**
     * a line for each element; [e12] is its ref
     */
    accessibility_tree?: string;
    /**
     * the page waits for HandleDialog
     */
    dialog?: BrowserRelayActionOutputDialog | null;
    dom?:    string;
    /**
     * pass to Observe as offset for the rest of the tree
     */
    next_offset?: number;
    /**
     * what else happened, or why there is no tree
     */
    notice?: string;
    /**
     * what is selected in the page, or the text of the element
     */
    selected_text?: string;
    tab_id:         string;
    title:          string;
    /**
     * the fields that were cut at the budget
     */
    truncated?:    string[] | null;
    url:           string;
    visible_text?: string;
}

export interface BrowserRelayActionOutputDialog {
    default_prompt?: string;
    message:         string;
    /**
     * alert, confirm or prompt
     */
    type: string;
}

export interface BrowserRenameProfileInput {
    /**
     * up to 100 characters, and unlike the names of the caller's other profiles
     */
    name:       string;
    profile_id: string;
}

export interface BrowserRenameProfileOutput {
    /**
     * up to 100 characters, and unlike the names of the caller's other profiles
     */
    name:       string;
    profile_id: string;
}

export interface BrowserResetStateInput {
    /**
     * your default session if left out
     */
    session_id?: string;
}

export interface BrowserResetStateOutput {
    cookies_cleared: number;
    /**
     * the one blank tab
     */
    tab_id: string;
}

export interface BrowserScreenshotInput {
    /**
     * png by default, or jpeg if that is too large
     */
    format?: BrowserScreenshotInputFormat;
    /**
     * the whole page, not only the window
     */
    full_page?: boolean;
    /**
     * instead, the picture that screenshot_on_failure kept
     */
    last_failure?: boolean;
    /**
     * your default session if left out
     */
    session_id?: string;
}

/**
 * png by default, or jpeg if that is too large
 */
export type BrowserScreenshotInputFormat = "png" | "jpeg";

export interface BrowserScreenshotOutput {
    image_base64: string;
    mime_type:    string;
    /**
     * the page is larger than 4096 by 8192 pixels
     */
    truncated?: boolean;
}

export interface BrowserScrollInput {
    /**
     * pixels to the right
     */
    delta_x?: number;
    /**
     * pixels down; negative for up
     */
    delta_y?: number;
    /**
     * from the snapshot, such as e12
     */
    ref?: string;
    /**
     * if the element cannot be used, keep a picture for Screenshot's last_failure
     */
    screenshot_on_failure?: boolean;
    /**
     * CSS, instead of ref
     */
    selector?: string;
    /**
     * your default session if left out
     */
    session_id?: string;
    /**
     * false leaves out the tree
     */
    snapshot?: boolean | null;
    /**
     * at most the budget's, which is the default
     */
    timeout_ms?: number;
}

export interface BrowserScrollOutput {
    /**
     * a line for each element; [e12] is its ref
     */
    accessibility_tree?: string;
    /**
     * the page waits for HandleDialog
     */
    dialog?: BrowserScrollOutputDialog | null;
    /**
     * the tabs that the page opened, for SwitchTab
     */
    new_tabs?: string[] | null;
    /**
     * pass to Observe as offset for the rest of the tree
     */
    next_offset?: number;
    /**
     * what else happened, or why there is no tree
     */
    notice?:   string;
    scroll_x?: number | null;
    scroll_y?: number | null;
    /**
     * of Select: the values of the chosen options
     */
    selected?: string[] | null;
    success:   boolean;
    title:     string;
    /**
     * the fields that were cut at the budget
     */
    truncated?: string[] | null;
    url:        string;
}

export interface BrowserScrollOutputDialog {
    default_prompt?: string;
    message:         string;
    /**
     * alert, confirm or prompt
     */
    type: string;
}

export interface BrowserSelectInput {
    /**
     * from the snapshot, such as e12
     */
    ref?: string;
    /**
     * if the element cannot be used, keep a picture for Screenshot's last_failure
     */
    screenshot_on_failure?: boolean;
    /**
     * CSS, instead of ref
     */
    selector?: string;
    /**
     * your default session if left out
     */
    session_id?: string;
    /**
     * false leaves out the tree
     */
    snapshot?: boolean | null;
    /**
     * at most the budget's, which is the default
     */
    timeout_ms?: number;
    /**
     * an option's value or label
     */
    value?: null | string;
    /**
     * instead of value, where several can be chosen
     */
    values?: string[] | null;
}

export interface BrowserSelectOutput {
    /**
     * a line for each element; [e12] is its ref
     */
    accessibility_tree?: string;
    /**
     * the page waits for HandleDialog
     */
    dialog?: BrowserSelectOutputDialog | null;
    /**
     * the tabs that the page opened, for SwitchTab
     */
    new_tabs?: string[] | null;
    /**
     * pass to Observe as offset for the rest of the tree
     */
    next_offset?: number;
    /**
     * what else happened, or why there is no tree
     */
    notice?:   string;
    scroll_x?: number | null;
    scroll_y?: number | null;
    /**
     * of Select: the values of the chosen options
     */
    selected?: string[] | null;
    success:   boolean;
    title:     string;
    /**
     * the fields that were cut at the budget
     */
    truncated?: string[] | null;
    url:        string;
}

export interface BrowserSelectOutputDialog {
    default_prompt?: string;
    message:         string;
    /**
     * alert, confirm or prompt
     */
    type: string;
}

export interface BrowserSetActiveProfileInput {
    /**
     * left out for none
     */
    profile_id?: string;
}

export interface BrowserSetActiveProfileOutput {
    /**
     * left out for none
     */
    profile_id?: string;
}

export interface BrowserSetPermissionsInput {
    camera?:        ApprovalsDecideInputDecision;
    clipboard?:     ApprovalsDecideInputDecision;
    location?:      ApprovalsDecideInputDecision;
    microphone?:    ApprovalsDecideInputDecision;
    notifications?: ApprovalsDecideInputDecision;
    /**
     * first deny everything
     */
    reset_to_default?: boolean;
    /**
     * your default session if left out
     */
    session_id?: string;
}

export interface BrowserSetPermissionsOutput {
    camera?:        ApprovalsDecideInputDecision;
    clipboard?:     ApprovalsDecideInputDecision;
    location?:      ApprovalsDecideInputDecision;
    microphone?:    ApprovalsDecideInputDecision;
    notifications?: ApprovalsDecideInputDecision;
}

export interface BrowserSwitchTabInput {
    /**
     * your default session if left out
     */
    session_id?: string;
    /**
     * from ListTabs; the active tab if left out
     */
    tab_id?: string;
}

export interface BrowserSwitchTabOutput {
    /**
     * a line for each element; [e12] is its ref
     */
    accessibility_tree?: string;
    /**
     * the page waits for HandleDialog
     */
    dialog?: BrowserSwitchTabOutputDialog | null;
    /**
     * pass to Observe as offset for the rest of the tree
     */
    next_offset?: number;
    /**
     * what else happened, or why there is no tree
     */
    notice?: string;
    /**
     * the fields that were cut at the budget
     */
    truncated?: string[] | null;
}

export interface BrowserSwitchTabOutputDialog {
    default_prompt?: string;
    message:         string;
    /**
     * alert, confirm or prompt
     */
    type: string;
}

export interface BrowserTypeInput {
    /**
     * keep what the field holds
     */
    append?: boolean;
    /**
     * from the snapshot, such as e12
     */
    ref?: string;
    /**
     * if the element cannot be used, keep a picture for Screenshot's last_failure
     */
    screenshot_on_failure?: boolean;
    /**
     * CSS, instead of ref
     */
    selector?: string;
    /**
     * your default session if left out
     */
    session_id?: string;
    /**
     * false leaves out the tree
     */
    snapshot?: boolean | null;
    /**
     * press Enter afterwards
     */
    submit?: boolean;
    /**
     * replaces the field's text; may be {{vault:scope/key}}
     */
    text: string;
    /**
     * at most the budget's, which is the default
     */
    timeout_ms?: number;
}

export interface BrowserTypeOutput {
    /**
     * a line for each element; [e12] is its ref
     */
    accessibility_tree?: string;
    /**
     * the page waits for HandleDialog
     */
    dialog?: BrowserTypeOutputDialog | null;
    /**
     * the tabs that the page opened, for SwitchTab
     */
    new_tabs?: string[] | null;
    /**
     * pass to Observe as offset for the rest of the tree
     */
    next_offset?: number;
    /**
     * what else happened, or why there is no tree
     */
    notice?:   string;
    scroll_x?: number | null;
    scroll_y?: number | null;
    /**
     * of Select: the values of the chosen options
     */
    selected?: string[] | null;
    success:   boolean;
    title:     string;
    /**
     * the fields that were cut at the budget
     */
    truncated?: string[] | null;
    url:        string;
}

export interface BrowserTypeOutputDialog {
    default_prompt?: string;
    message:         string;
    /**
     * alert, confirm or prompt
     */
    type: string;
}

export interface BrowserUploadFileInput {
    content_base64: string;
    /**
     * such as report.csv; its extension gives its type
     */
    file_name: string;
    /**
     * from the snapshot, such as e12
     */
    ref?: string;
    /**
     * if the element cannot be used, keep a picture for Screenshot's last_failure
     */
    screenshot_on_failure?: boolean;
    /**
     * CSS, instead of ref
     */
    selector?: string;
    /**
     * your default session if left out
     */
    session_id?: string;
    /**
     * false leaves out the tree
     */
    snapshot?: boolean | null;
    /**
     * at most the budget's, which is the default
     */
    timeout_ms?: number;
}

export interface BrowserUploadFileOutput {
    /**
     * a line for each element; [e12] is its ref
     */
    accessibility_tree?: string;
    /**
     * the page waits for HandleDialog
     */
    dialog?: BrowserUploadFileOutputDialog | null;
    /**
     * the tabs that the page opened, for SwitchTab
     */
    new_tabs?: string[] | null;
    /**
     * pass to Observe as offset for the rest of the tree
     */
    next_offset?: number;
    /**
     * what else happened, or why there is no tree
     */
    notice?:   string;
    scroll_x?: number | null;
    scroll_y?: number | null;
    /**
     * of Select: the values of the chosen options
     */
    selected?: string[] | null;
    success:   boolean;
    title:     string;
    /**
     * the fields that were cut at the budget
     */
    truncated?: string[] | null;
    url:        string;
}

export interface BrowserUploadFileOutputDialog {
    default_prompt?: string;
    message:         string;
    /**
     * alert, confirm or prompt
     */
    type: string;
}

export interface BrowserWaitForInput {
    /**
     * wait until it is no longer shown
     */
    gone?: boolean;
    /**
     * from the snapshot, such as e12
     */
    ref?: string;
    /**
     * if the element cannot be used, keep a picture for Screenshot's last_failure
     */
    screenshot_on_failure?: boolean;
    /**
     * CSS, instead of ref
     */
    selector?: string;
    /**
     * your default session if left out
     */
    session_id?: string;
    /**
     * false leaves out the tree
     */
    snapshot?: boolean | null;
    /**
     * instead of an element
     */
    text?: string;
    /**
     * at most the budget's, which is the default
     */
    timeout_ms?: number;
}

export interface BrowserWaitForOutput {
    /**
     * a line for each element; [e12] is its ref
     */
    accessibility_tree?: string;
    /**
     * the page waits for HandleDialog
     */
    dialog?: BrowserWaitForOutputDialog | null;
    /**
     * the tabs that the page opened, for SwitchTab
     */
    new_tabs?: string[] | null;
    /**
     * pass to Observe as offset for the rest of the tree
     */
    next_offset?: number;
    /**
     * what else happened, or why there is no tree
     */
    notice?:   string;
    scroll_x?: number | null;
    scroll_y?: number | null;
    /**
     * of Select: the values of the chosen options
     */
    selected?: string[] | null;
    success:   boolean;
    title:     string;
    /**
     * the fields that were cut at the budget
     */
    truncated?: string[] | null;
    url:        string;
}

export interface BrowserWaitForOutputDialog {
    default_prompt?: string;
    message:         string;
    /**
     * alert, confirm or prompt
     */
    type: string;
}

export interface CanvasCloseCanvasInput {
    /**
     * as canvas.CreateCanvas returned it
     */
    canvas_id: string;
}

export interface CanvasCloseCanvasOutput {
    canvas_id:     string;
    closed:        boolean;
    state_version: number;
}

export interface CanvasCreateCanvasInput {
    /**
     * your own page, instead of the components
     */
    bundle?: CanvasCreateCanvasInputBundle | null;
    /**
     * how long frame_url works: a day by default, a week at most
     */
    frame_ttl_seconds?: number;
    /**
     * a label to list it by; in a run, the run's session by default
     */
    session_id?: string;
    /**
     * an object. Without a bundle it is {components: [{id, type, props}]}, with these types and
     * props: text {value, tone}, markdown {value}, list {items, ordered}, table {columns,
     * rows}, chart {title, series: [{label, value}]}, form {title, submitLabel, buttons,
     * fields: [{id, label, type: text|email|number|select|checkbox, required, default,
     * options}]}
     */
    state:  unknown;
    title?: string;
}

export interface CanvasCreateCanvasInputBundle {
    /**
     * files that the page names by relative URLs
     */
    assets?: CanvasCreateCanvasInputBundleAssetsItem[] | null;
    /**
     * the page, in which yaogate.onState(fn) and yaogate.send(id, values) work
     */
    html: string;
}

export interface CanvasCreateCanvasInputBundleAssetsItem {
    /**
     * instead of text
     */
    content_base64?: string;
    /**
     * such as app.js or img/logo.png; its extension gives the type
     */
    path:  string;
    text?: string;
}

export interface CanvasCreateCanvasOutput {
    canvas_id:             string;
    closed:                boolean;
    frame_expires_unix_ms: number;
    /**
     * shows the canvas, and takes input, from anyone who has it
     */
    frame_url:     string;
    state_version: number;
}

export interface CanvasGetCanvasInput {
    /**
     * as canvas.CreateCanvas returned it
     */
    canvas_id: string;
    /**
     * how long frame_url works: a day by default, a week at most
     */
    frame_ttl_seconds?: number;
}

export interface CanvasGetCanvasOutput {
    canvas_id:             string;
    closed:                boolean;
    created_unix_ms:       number;
    frame_expires_unix_ms: number;
    /**
     * shows the canvas, and takes input, from anyone who has it
     */
    frame_url:   string;
    has_bundle:  boolean;
    session_id?: string;
    /**
     * not in lists
     */
    state?:        unknown;
    state_version: number;
    /**
     * who created it
     */
    subject:         string;
    title?:          string;
    updated_unix_ms: number;
}

export interface CanvasListCanvasesInput {
    /**
     * next_after of the previous page
     */
    after?: string;
    /**
     * most items to return: 100 by default, 1000 at most
     */
    limit?: number;
    /**
     * only canvases of this session
     */
    session_id?: string;
}

export interface CanvasListCanvasesOutput {
    /**
     * newest first
     */
    canvases: CanvasListCanvasesOutputCanvasesItem[] | null;
    /**
     * pass as after to get the next page; absent on the last one
     */
    next_after?: string;
}

export interface CanvasListCanvasesOutputCanvasesItem {
    canvas_id:             string;
    closed:                boolean;
    created_unix_ms:       number;
    frame_expires_unix_ms: number;
    /**
     * shows the canvas, and takes input, from anyone who has it
     */
    frame_url:   string;
    has_bundle:  boolean;
    session_id?: string;
    /**
     * not in lists
     */
    state?:        unknown;
    state_version: number;
    /**
     * who created it
     */
    subject:         string;
    title?:          string;
    updated_unix_ms: number;
}

export interface CanvasSubscribeCanvasUpdatesInput {
    /**
     * the last version that you have; without it, the current one comes first
     */
    after_state_version?: number | null;
    /**
     * as canvas.CreateCanvas returned it
     */
    canvas_id: string;
}

export interface CanvasSubscribeCanvasUpdatesOutput {
    canvas_id:     string;
    closed:        boolean;
    state_version: number;
}

export interface CanvasUpdateCanvasInput {
    /**
     * as canvas.CreateCanvas returned it
     */
    canvas_id: string;
    /**
     * fail with Aborted unless this is the current version
     */
    expected_state_version?: number | null;
    /**
     * a list of RFC 6902 operations, instead of state
     */
    patch?: unknown;
    /**
     * the whole new state
     */
    state?: unknown;
}

export interface CanvasUpdateCanvasOutput {
    canvas_id:     string;
    closed:        boolean;
    state_version: number;
}

export interface CanvasWaitForEventInput {
    /**
     * return the event after this one, even if a call has taken it already
     */
    after_seq?: number | null;
    /**
     * as canvas.CreateCanvas returned it
     */
    canvas_id: string;
    /**
     * 10 minutes by default, an hour at most
     */
    timeout_ms?: number;
}

export interface CanvasWaitForEventOutput {
    /**
     * which of the form's buttons was pressed
     */
    button?: string;
    /**
     * the form's id, or what a bundle passed to yaogate.send
     */
    component_id:    string;
    created_unix_ms: number;
    /**
     * submit or press
     */
    kind: string;
    seq:  number;
    /**
     * of the canvas when the event arrived
     */
    state_version: number;
    /**
     * what was submitted, by field
     */
    values?: unknown;
}

export interface ClientAskInput {
    /**
     * by names of your choice, which the results have too
     */
    requests: { [key: string]: ClientAskInputRequestsItem };
}

export interface ClientAskInputRequestsItem {
    /**
     * sampling/createMessage, elicitation/create or roots/list
     */
    method:  string;
    params?: unknown;
}

export interface ClientLogInput {
    data:    unknown;
    level:   ClientLogInputLevel;
    logger?: string;
}

export type ClientLogInputLevel = "debug" | "info" | "notice" | "warning" | "error" | "critical" | "alert" | "emergency";

export interface ClientProgressInput {
    message?: string;
    progress: number;
    total?:   number;
}

export interface ClientResourceUpdatedInput {
    server: string;
    uri:    string;
}

export interface CodeRunInput {
    /**
     * the body of an async function, in JavaScript or TypeScript
     */
    source: string;
}

export interface CodeRunOutput {
    /**
     * set if the result was too large, and is only the start of its JSON
     */
    cut?:   string;
    logs:   string[] | null;
    result: unknown;
}

export interface CodeSearchInput {
    /**
     * how many matches to return: 8 by default, at most 50
     */
    limit?: number;
    /**
     * how many to skip
     */
    offset?: number;
    /**
     * keywords, or a tool's name
     */
    query?: string;
}

export interface CodeSearchOutput {
    /**
     * the number of tools under each prefix, if there is no query or no match
     */
    groups?: { [key: string]: number };
    matches: CodeSearchOutputMatchesItem[] | null;
    note?:   string;
    total:   number;
}

export interface CodeSearchOutputMatchesItem {
    description?: string;
    name:         string;
    signature:    string;
}

export interface CryptoVerifyHmacInput {
    /**
     * one of crypto.Hash's, in any letter case; SHA256 by default
     */
    algo?: string;
    /**
     * the text that was signed
     */
    data?: string;
    /**
     * the bytes that were signed, instead of data
     */
    data_base64?: string;
    /**
     * the key's name in the vault, such as global/webhook
     */
    secret: string;
    /**
     * in hex or base64, and perhaps after a label such as sha256=
     */
    signature: string;
}

export interface CryptoVerifyHmacOutput {
    /**
     * false also for a signature that is malformed
     */
    valid: boolean;
}

export interface GatewayAbortRunInput {
    /**
     * goes into the run's error
     */
    reason?: string;
    run_id:  string;
}

export interface GatewayAbortRunOutput {
    agent_id:             string;
    created_at_unix_ms:   number;
    error?:               GatewayAbortRunOutputError | null;
    finished_at_unix_ms?: number;
    next?:                unknown;
    outputs:              string[] | null;
    run_id:               string;
    session_id:           string;
    /**
     * when its turn came
     */
    started_at_unix_ms?: number;
    state:               GatewayAbortRunOutputState;
    /**
     * who started it
     */
    subject:    string;
    tool_calls: number;
    turns:      number;
    usage:      GatewayAbortRunOutputUsage;
}

export interface GatewayAbortRunOutputError {
    /**
     * the HTTP status, such as 404
     */
    code:    number;
    message: string;
    /**
     * the gRPC code, such as NotFound
     */
    name: string;
}

/**
 * only runs in this state
 *
 * the run's
 */
export type GatewayAbortRunOutputState = "queued" | "running" | "waiting_approval" | "succeeded" | "failed" | "cancelled";

export interface GatewayAbortRunOutputUsage {
    completion_tokens: number;
    /**
     * the provider did not report all of it, as after an abort, so it is a high guess
     */
    estimated?:    boolean;
    prompt_tokens: number;
    total_tokens:  number;
    usd?:          number;
}

export interface GatewayAppendEventInput {
    /**
     * a repeat of this id in the session is ignored
     */
    event_id?: string;
    /**
     * a word of your choice, such as note
     */
    kind: string;
    /**
     * any JSON, at most 256 KiB
     */
    payload: unknown;
    /**
     * the session, by its id
     */
    session_id?: string;
    /**
     * or by the key that the caller's subject gave it
     */
    session_key?: string;
}

export interface GatewayAppendEventOutput {
    /**
     * the event was there already
     */
    duplicate: boolean;
    event_id:  string;
    hash:      string;
    seq:       number;
}

export interface GatewayBindAgentForContextInput {
    agent_id: string;
    channel?: string;
    /**
     * a subject; by default the caller's, and another only for admin
     */
    principal?:  string;
    session_id?: string;
}

export interface GatewayBindAgentForContextOutput {
    agent_id:   string;
    binding_id: string;
    channel?:   string;
    /**
     * a subject; by default the caller's, and another only for admin
     */
    principal?:  string;
    session_id?: string;
}

export interface GatewayCleanupSessionInput {
    /**
     * the session, by its id
     */
    session_id?: string;
    /**
     * or by the key that the caller's subject gave it
     */
    session_key?: string;
}

export interface GatewayCleanupSessionOutput {
    aborted_runs:         number;
    archived_at_unix_ms?: number;
    created_at_unix_ms:   number;
    /**
     * how many events its journal has
     */
    last_seq:           number;
    session_id:         string;
    session_key:        string;
    subject:            string;
    updated_at_unix_ms: number;
}

export interface GatewayCreateAgentInput {
    agent_id: string;
    /**
     * a model connector's id; else the default one
     */
    connector?: string;
    /**
     * for people; by default the id
     */
    name?: string;
    /**
     * the system prompt, in which nothing is expanded
     */
    prompt?: string;
    /**
     * patterns of the processes to offer the model, such as mcp.github.get_*
     */
    tools?: string[] | null;
}

export interface GatewayCreateAgentOutput {
    agent_id: string;
    /**
     * a model connector's id; else the default one
     */
    connector?:          string;
    created_at_unix_ms?: number;
    description?:        string;
    /**
     * assistant or created
     */
    kind: string;
    /**
     * for people; by default the id
     */
    name?: string;
    /**
     * the system prompt, in which nothing is expanded
     */
    prompt?: string;
    /**
     * its creator's, which cap it
     */
    scopes?: string[] | null;
    /**
     * who created it
     */
    subject?: string;
    /**
     * patterns of the processes to offer the model, such as mcp.github.get_*
     */
    tools?: string[] | null;
}

export interface GatewayDeleteAgentInput {
    agent_id: string;
}

export interface GatewayDeleteAgentOutput {
    deleted: boolean;
    /**
     * the default counts as one
     */
    removed_bindings: number;
}

export interface GatewayGetAgentInput {
    agent_id: string;
}

export interface GatewayGetAgentOutput {
    agent_id: string;
    /**
     * a model connector's id; else the default one
     */
    connector?:          string;
    created_at_unix_ms?: number;
    description?:        string;
    /**
     * assistant or created
     */
    kind: string;
    /**
     * for people; by default the id
     */
    name?: string;
    /**
     * the system prompt, in which nothing is expanded
     */
    prompt?: string;
    /**
     * its creator's, which cap it
     */
    scopes?: string[] | null;
    /**
     * who created it
     */
    subject?: string;
    /**
     * patterns of the processes to offer the model, such as mcp.github.get_*
     */
    tools?: string[] | null;
}

export interface GatewayGetHealthOutput {
    oldest_open_run_unix_ms?: number;
    queued_runs:              number;
    running_runs:             number;
    /**
     * ok, or stopping
     */
    status:                string;
    waiting_approval_runs: number;
}

export interface GatewayGetRunInput {
    run_id: string;
}

export interface GatewayGetRunOutput {
    agent_id:             string;
    created_at_unix_ms:   number;
    error?:               GatewayGetRunOutputError | null;
    finished_at_unix_ms?: number;
    next?:                unknown;
    outputs:              string[] | null;
    run_id:               string;
    session_id:           string;
    /**
     * when its turn came
     */
    started_at_unix_ms?: number;
    state:               GatewayAbortRunOutputState;
    /**
     * who started it
     */
    subject:    string;
    tool_calls: number;
    turns:      number;
    usage:      GatewayGetRunOutputUsage;
}

export interface GatewayGetRunOutputError {
    /**
     * the HTTP status, such as 404
     */
    code:    number;
    message: string;
    /**
     * the gRPC code, such as NotFound
     */
    name: string;
}

export interface GatewayGetRunOutputUsage {
    completion_tokens: number;
    /**
     * the provider did not report all of it, as after an abort, so it is a high guess
     */
    estimated?:    boolean;
    prompt_tokens: number;
    total_tokens:  number;
    usd?:          number;
}

export interface GatewayListAgentBindingsInput {
    /**
     * next_after of the previous page
     */
    after?:    string;
    agent_id?: string;
    channel?:  string;
    /**
     * most items to return: 100 by default, 1000 at most
     */
    limit?: number;
    /**
     * a subject; by default the caller's, and another only for admin
     */
    principal?:  string;
    session_id?: string;
}

export interface GatewayListAgentBindingsOutput {
    /**
     * newest first
     */
    bindings: GatewayListAgentBindingsOutputBindingsItem[] | null;
    /**
     * pass as after to get the next page; absent on the last one
     */
    next_after?: string;
}

export interface GatewayListAgentBindingsOutputBindingsItem {
    agent_id:   string;
    binding_id: string;
    channel?:   string;
    /**
     * a subject; by default the caller's, and another only for admin
     */
    principal?:  string;
    session_id?: string;
}

export interface GatewayListAgentsInput {
    /**
     * next_after of the previous page
     */
    after?: string;
    /**
     * most items to return: 100 by default, 1000 at most
     */
    limit?: number;
}

export interface GatewayListAgentsOutput {
    /**
     * by id, without their prompts
     */
    agents:            GatewayListAgentsOutputAgentsItem[] | null;
    default_agent_id?: string;
    /**
     * pass as after to get the next page; absent on the last one
     */
    next_after?: string;
}

export interface GatewayListAgentsOutputAgentsItem {
    agent_id: string;
    /**
     * a model connector's id; else the default one
     */
    connector?:          string;
    created_at_unix_ms?: number;
    description?:        string;
    /**
     * assistant or created
     */
    kind: string;
    /**
     * for people; by default the id
     */
    name?: string;
    /**
     * the system prompt, in which nothing is expanded
     */
    prompt?: string;
    /**
     * its creator's, which cap it
     */
    scopes?: string[] | null;
    /**
     * who created it
     */
    subject?: string;
    /**
     * patterns of the processes to offer the model, such as mcp.github.get_*
     */
    tools?: string[] | null;
}

export interface GatewayListEventsInput {
    /**
     * next_after of the previous page
     */
    after?: string;
    /**
     * only events with a higher seq
     */
    after_seq?: number;
    /**
     * only events of this kind
     */
    kind?: string;
    /**
     * most items to return: 100 by default, 1000 at most
     */
    limit?: number;
    /**
     * only this run's events
     */
    run_id?: string;
    /**
     * the session, by its id
     */
    session_id?: string;
    /**
     * or by the key that the caller's subject gave it
     */
    session_key?: string;
}

export interface GatewayListEventsOutput {
    /**
     * oldest first
     */
    events: GatewayListEventsOutputEventsItem[] | null;
    /**
     * pass as after to get the next page; absent on the last one
     */
    next_after?: string;
}

export interface GatewayListEventsOutputEventsItem {
    created_at_unix_ms: number;
    event_id:           string;
    hash:               string;
    kind:               string;
    payload:            unknown;
    run_id?:            string;
    /**
     * its place in the session, from 1
     */
    seq:        number;
    session_id: string;
    /**
     * agent, gateway, or caller for one from gateway.AppendEvent
     */
    source: string;
}

export interface GatewayListRunsInput {
    /**
     * next_after of the previous page
     */
    after?: string;
    /**
     * only this agent's runs
     */
    agent_id?: string;
    /**
     * most items to return: 100 by default, 1000 at most
     */
    limit?: number;
    /**
     * the session, by its id
     */
    session_id?: string;
    /**
     * or by the key that the caller's subject gave it
     */
    session_key?: string;
    /**
     * only runs in this state
     */
    state?: GatewayAbortRunOutputState;
}

export interface GatewayListRunsOutput {
    /**
     * pass as after to get the next page; absent on the last one
     */
    next_after?: string;
    /**
     * newest first, without their outputs
     */
    runs: GatewayListRunsOutputRunsItem[] | null;
}

export interface GatewayListRunsOutputRunsItem {
    agent_id:             string;
    created_at_unix_ms:   number;
    error?:               GatewayListRunsOutputRunsItemError | null;
    finished_at_unix_ms?: number;
    next?:                unknown;
    outputs:              string[] | null;
    run_id:               string;
    session_id:           string;
    /**
     * when its turn came
     */
    started_at_unix_ms?: number;
    state:               GatewayAbortRunOutputState;
    /**
     * who started it
     */
    subject:    string;
    tool_calls: number;
    turns:      number;
    usage:      GatewayListRunsOutputRunsItemUsage;
}

export interface GatewayListRunsOutputRunsItemError {
    /**
     * the HTTP status, such as 404
     */
    code:    number;
    message: string;
    /**
     * the gRPC code, such as NotFound
     */
    name: string;
}

export interface GatewayListRunsOutputRunsItemUsage {
    completion_tokens: number;
    /**
     * the provider did not report all of it, as after an abort, so it is a high guess
     */
    estimated?:    boolean;
    prompt_tokens: number;
    total_tokens:  number;
    usd?:          number;
}

export interface GatewayListSessionsInput {
    /**
     * next_after of the previous page
     */
    after?:            string;
    include_archived?: boolean;
    /**
     * most items to return: 100 by default, 1000 at most
     */
    limit?: number;
    /**
     * text in the key or in a message
     */
    query?: string;
}

export interface GatewayListSessionsOutput {
    /**
     * pass as after to get the next page; absent on the last one
     */
    next_after?: string;
    /**
     * newest first
     */
    sessions: GatewayListSessionsOutputSessionsItem[] | null;
}

export interface GatewayListSessionsOutputSessionsItem {
    archived_at_unix_ms?: number;
    created_at_unix_ms:   number;
    /**
     * how many events its journal has
     */
    last_seq:           number;
    session_id:         string;
    session_key:        string;
    subject:            string;
    updated_at_unix_ms: number;
}

export interface GatewayResolveAgentForContextInput {
    channel?: string;
    /**
     * a subject; by default the caller's, and another only for admin
     */
    principal?:  string;
    session_id?: string;
}

export interface GatewayResolveAgentForContextOutput {
    agent_id:    string;
    binding_id?: string;
    /**
     * session_binding, channel_binding, principal_binding, channel, default or only_assistant
     */
    source: string;
}

export interface GatewayResolveSessionInput {
    /**
     * fail with NotFound rather than create it
     */
    require_existing?: boolean;
    /**
     * archive the key's session and start an empty one
     */
    reset_session?: boolean;
    /**
     * any name; each subject has its own
     */
    session_key: string;
}

export interface GatewayResolveSessionOutput {
    archived_at_unix_ms?: number;
    created:              boolean;
    created_at_unix_ms:   number;
    /**
     * how many events its journal has
     */
    last_seq:           number;
    reset_applied:      boolean;
    session_id:         string;
    session_key:        string;
    subject:            string;
    updated_at_unix_ms: number;
}

export interface GatewayRouteMessageInput {
    /**
     * where it comes from, such as slack
     */
    channel:         string;
    conversation_id: string;
    /**
     * it needs no mention
     */
    is_direct_message?: boolean;
    /**
     * unique within the conversation
     */
    message_id: string;
    sender:     string;
    /**
     * at most 256 KiB
     */
    text: string;
    /**
     * return after this long even if the run has not ended; 0 only queues it
     */
    wait_seconds?: number | null;
}

export interface GatewayRouteMessageOutput {
    accepted:  boolean;
    agent_id?: string;
    /**
     * routed, unknown_channel, sender_not_allowed, mention_required or queue_full
     */
    decision_reason: string;
    /**
     * the agent's replies, once the run has succeeded
     */
    outputs:     string[] | null;
    run_id?:     string;
    session_id?: string;
    /**
     * the run's
     */
    state?: GatewayAbortRunOutputState;
}

export interface GatewayRunStreamInput {
    /**
     * by default the agent that is bound to the caller or the session, or else the default one
     */
    agent_id?: string;
    /**
     * OpenAI chat messages, which follow the session's history
     */
    messages?: unknown[] | null;
    /**
     * as for agent.Call, but for chat_id
     */
    options?: unknown;
    /**
     * the session, by its id
     */
    session_id?: string;
    /**
     * or by the key that the caller's subject gave it
     */
    session_key?: string;
    /**
     * one user message, instead of messages
     */
    text?: string;
}

export interface GatewayRunStreamOutput {
    agent_id:             string;
    created_at_unix_ms:   number;
    error?:               GatewayRunStreamOutputError | null;
    finished_at_unix_ms?: number;
    next?:                unknown;
    outputs:              string[] | null;
    run_id:               string;
    session_id:           string;
    /**
     * when its turn came
     */
    started_at_unix_ms?: number;
    state:               GatewayAbortRunOutputState;
    /**
     * who started it
     */
    subject:    string;
    tool_calls: number;
    turns:      number;
    usage:      GatewayRunStreamOutputUsage;
}

export interface GatewayRunStreamOutputError {
    /**
     * the HTTP status, such as 404
     */
    code:    number;
    message: string;
    /**
     * the gRPC code, such as NotFound
     */
    name: string;
}

export interface GatewayRunStreamOutputUsage {
    completion_tokens: number;
    /**
     * the provider did not report all of it, as after an abort, so it is a high guess
     */
    estimated?:    boolean;
    prompt_tokens: number;
    total_tokens:  number;
    usd?:          number;
}

export interface GatewaySendInputInput {
    run_id: string;
    /**
     * a further user message, at most 256 KiB
     */
    text: string;
}

export interface GatewaySendInputOutput {
    /**
     * of the event that holds it
     */
    seq: number;
}

export interface GatewaySetDefaultAgentInput {
    agent_id: string;
}

export interface GatewaySetDefaultAgentOutput {
    agent_id: string;
}

export interface GatewayUnbindAgentForContextInput {
    channel?: string;
    /**
     * a subject; by default the caller's, and another only for admin
     */
    principal?:  string;
    session_id?: string;
}

export interface GatewayUnbindAgentForContextOutput {
    removed: boolean;
}

export interface GatewayVerifyJournalInput {
    /**
     * the session, by its id
     */
    session_id?: string;
    /**
     * or by the key that the caller's subject gave it
     */
    session_key?: string;
}

export interface GatewayVerifyJournalOutput {
    /**
     * how many, from the first, are intact
     */
    events:        number;
    first_broken?: GatewayVerifyJournalOutputFirstBroken | null;
    /**
     * of the last intact event
     */
    hash: string;
    ok:   boolean;
}

export interface GatewayVerifyJournalOutputFirstBroken {
    /**
     * absent if the event is missing
     */
    event_id?: string;
    reason:    string;
    seq:       number;
}

export interface GatewayWatchRunInput {
    /**
     * only events with a higher seq
     */
    after_seq?: number;
    run_id:     string;
}

export interface GatewayWatchRunOutput {
    agent_id:             string;
    created_at_unix_ms:   number;
    error?:               GatewayWatchRunOutputError | null;
    finished_at_unix_ms?: number;
    next?:                unknown;
    outputs:              string[] | null;
    run_id:               string;
    session_id:           string;
    /**
     * when its turn came
     */
    started_at_unix_ms?: number;
    state:               GatewayAbortRunOutputState;
    /**
     * who started it
     */
    subject:    string;
    tool_calls: number;
    turns:      number;
    usage:      GatewayWatchRunOutputUsage;
}

export interface GatewayWatchRunOutputError {
    /**
     * the HTTP status, such as 404
     */
    code:    number;
    message: string;
    /**
     * the gRPC code, such as NotFound
     */
    name: string;
}

export interface GatewayWatchRunOutputUsage {
    completion_tokens: number;
    /**
     * the provider did not report all of it, as after an abort, so it is a high guess
     */
    estimated?:    boolean;
    prompt_tokens: number;
    total_tokens:  number;
    usd?:          number;
}

export interface HooksOutputInput {
    action: HooksOutputInputAction;
    block?: string;
    /**
     * of the message or the block
     */
    id?: string;
    /**
     * text or a Message; for merge and set, the data
     */
    message?: unknown;
    path?:    string;
}

export type HooksOutputInputAction = "send" | "open" | "append" | "replace" | "merge" | "set" | "end" | "message_id" | "block_id" | "end_block";

export interface HttpDeleteOutput {
    /**
     * the same as status
     */
    code: number;
    /**
     * the body: parsed if it is application/json, otherwise base64, and null if empty
     */
    data: unknown;
    /**
     * lists of values by name
     */
    headers: { [key: string]: string[] | null };
    /**
     * why the request failed, or the message in a JSON body
     */
    message: string;
    /**
     * the HTTP status, or 0 if the request failed
     */
    status: number;
}

export interface HttpFetchInput {
    /**
     * text to send
     */
    body?: string;
    /**
     * bytes to send instead of body
     */
    body_base64?: string;
    /**
     * values by name
     */
    headers?: { [key: string]: string };
    /**
     * GET by default
     */
    method?: string;
    /**
     * what to do with a redirect: follow it (the default), return it, or fail
     */
    redirect?: HttpFetchInputRedirect;
    /**
     * an http or https URL
     */
    url: string;
}

/**
 * what to do with a redirect: follow it (the default), return it, or fail
 */
export type HttpFetchInputRedirect = "follow" | "manual" | "error";

export interface HttpFetchOutput {
    /**
     * the body, if it is UTF-8 text
     */
    body?: string;
    /**
     * the body otherwise
     */
    body_base64?: string;
    /**
     * values by lower-case name, repeated ones joined with commas
     */
    headers: { [key: string]: string };
    /**
     * whether a redirect was followed
     */
    redirected: boolean;
    /**
     * the Set-Cookie headers, which cannot be joined
     */
    set_cookie?: string[] | null;
    /**
     * the HTTP status; 404 or 500 is a result, not an error
     */
    status: number;
    /**
     * the words after the status
     */
    status_text: string;
    /**
     * the URL that answered
     */
    url: string;
}

export interface HttpGetOutput {
    /**
     * the same as status
     */
    code: number;
    /**
     * the body: parsed if it is application/json, otherwise base64, and null if empty
     */
    data: unknown;
    /**
     * lists of values by name
     */
    headers: { [key: string]: string[] | null };
    /**
     * why the request failed, or the message in a JSON body
     */
    message: string;
    /**
     * the HTTP status, or 0 if the request failed
     */
    status: number;
}

export interface HttpPatchOutput {
    /**
     * the same as status
     */
    code: number;
    /**
     * the body: parsed if it is application/json, otherwise base64, and null if empty
     */
    data: unknown;
    /**
     * lists of values by name
     */
    headers: { [key: string]: string[] | null };
    /**
     * why the request failed, or the message in a JSON body
     */
    message: string;
    /**
     * the HTTP status, or 0 if the request failed
     */
    status: number;
}

export interface HttpPostOutput {
    /**
     * the same as status
     */
    code: number;
    /**
     * the body: parsed if it is application/json, otherwise base64, and null if empty
     */
    data: unknown;
    /**
     * lists of values by name
     */
    headers: { [key: string]: string[] | null };
    /**
     * why the request failed, or the message in a JSON body
     */
    message: string;
    /**
     * the HTTP status, or 0 if the request failed
     */
    status: number;
}

export interface HttpPutOutput {
    /**
     * the same as status
     */
    code: number;
    /**
     * the body: parsed if it is application/json, otherwise base64, and null if empty
     */
    data: unknown;
    /**
     * lists of values by name
     */
    headers: { [key: string]: string[] | null };
    /**
     * why the request failed, or the message in a JSON body
     */
    message: string;
    /**
     * the HTTP status, or 0 if the request failed
     */
    status: number;
}

export interface HttpSendOutput {
    /**
     * the same as status
     */
    code: number;
    /**
     * the body: parsed if it is application/json, otherwise base64, and null if empty
     */
    data: unknown;
    /**
     * lists of values by name
     */
    headers: { [key: string]: string[] | null };
    /**
     * why the request failed, or the message in a JSON body
     */
    message: string;
    /**
     * the HTTP status, or 0 if the request failed
     */
    status: number;
}

export interface HttpStreamOutput {
    /**
     * the same as status
     */
    code: number;
    /**
     * the body: parsed if it is application/json, otherwise base64, and null if empty
     */
    data: unknown;
    /**
     * lists of values by name
     */
    headers: { [key: string]: string[] | null };
    /**
     * why the request failed, or the message in a JSON body
     */
    message: string;
    /**
     * the HTTP status, or 0 if the request failed
     */
    status: number;
}

export interface JobsCancelInput {
    /**
     * as jobs.Start returned it
     */
    job_id: string;
}

export interface JobsCancelOutput {
    error?:            JobsCancelOutputError | null;
    finished_unix_ms?: number;
    job_id:            string;
    process:           string;
    /**
     * what the process returned; not in lists
     */
    result?:         unknown;
    started_unix_ms: number;
    state:           JobsCancelOutputState;
    /**
     * who started it
     */
    subject: string;
}

export interface JobsCancelOutputError {
    /**
     * the HTTP status, such as 404
     */
    code:    number;
    message: string;
    /**
     * the gRPC code, such as NotFound
     */
    name: string;
}

/**
 * only jobs in this state
 */
export type JobsCancelOutputState = "running" | "succeeded" | "failed" | "cancelled" | "interrupted";

export interface JobsGetInput {
    /**
     * as jobs.Start returned it
     */
    job_id: string;
}

export interface JobsGetOutput {
    error?:            JobsGetOutputError | null;
    finished_unix_ms?: number;
    job_id:            string;
    process:           string;
    /**
     * what the process returned; not in lists
     */
    result?:         unknown;
    started_unix_ms: number;
    state:           JobsCancelOutputState;
    /**
     * who started it
     */
    subject: string;
}

export interface JobsGetOutputError {
    /**
     * the HTTP status, such as 404
     */
    code:    number;
    message: string;
    /**
     * the gRPC code, such as NotFound
     */
    name: string;
}

export interface JobsListInput {
    /**
     * next_after of the previous page
     */
    after?: string;
    /**
     * most items to return: 100 by default, 1000 at most
     */
    limit?: number;
    /**
     * only jobs in this state
     */
    state?: JobsCancelOutputState;
}

export interface JobsListOutput {
    /**
     * newest first
     */
    jobs: JobsListOutputJobsItem[] | null;
    /**
     * pass as after to get the next page; absent on the last one
     */
    next_after?: string;
}

export interface JobsListOutputJobsItem {
    error?:            JobsListOutputJobsItemError | null;
    finished_unix_ms?: number;
    job_id:            string;
    process:           string;
    /**
     * what the process returned; not in lists
     */
    result?:         unknown;
    started_unix_ms: number;
    state:           JobsCancelOutputState;
    /**
     * who started it
     */
    subject: string;
}

export interface JobsListOutputJobsItemError {
    /**
     * the HTTP status, such as 404
     */
    code:    number;
    message: string;
    /**
     * the gRPC code, such as NotFound
     */
    name: string;
}

export interface JobsStartInput {
    /**
     * its arguments: a list, or one object
     */
    args?: unknown;
    /**
     * name of the process to run
     */
    process: string;
    /**
     * false runs a streaming process for its whole result, with no chunks
     */
    stream?: boolean | null;
    /**
     * shortens the deadline, which is the process's own or else an hour
     */
    timeout_seconds?: number;
}

export interface JobsStartOutput {
    error?:            JobsStartOutputError | null;
    finished_unix_ms?: number;
    job_id:            string;
    process:           string;
    /**
     * what the process returned; not in lists
     */
    result?:         unknown;
    started_unix_ms: number;
    state:           JobsCancelOutputState;
    /**
     * who started it
     */
    subject: string;
}

export interface JobsStartOutputError {
    /**
     * the HTTP status, such as 404
     */
    code:    number;
    message: string;
    /**
     * the gRPC code, such as NotFound
     */
    name: string;
}

export interface JobsWatchInput {
    /**
     * only chunks with a higher seq
     */
    after_seq?: number;
    /**
     * as jobs.Start returned it
     */
    job_id: string;
}

export interface JobsWatchOutput {
    error?:            JobsWatchOutputError | null;
    finished_unix_ms?: number;
    job_id:            string;
    process:           string;
    /**
     * what the process returned; not in lists
     */
    result?:         unknown;
    started_unix_ms: number;
    state:           JobsCancelOutputState;
    /**
     * who started it
     */
    subject: string;
}

export interface JobsWatchOutputError {
    /**
     * the HTTP status, such as 404
     */
    code:    number;
    message: string;
    /**
     * the gRPC code, such as NotFound
     */
    name: string;
}

export interface LlmUsageInput {
    /**
     * next_after of the previous page
     */
    after?:     string;
    connector?: string;
    /**
     * subject and connector by default; an empty list gives one total
     */
    group_by?: LlmUsageInputGroupByItem[] | null;
    /**
     * most items to return: 100 by default, 1000 at most
     */
    limit?: number;
    /**
     * from the start of this day, in UTC
     */
    since_unix_ms?: number;
    /**
     * only this subject and those under it
     */
    subject?:  string;
    token_id?: string;
    /**
     * to the end of this day, in UTC
     */
    until_unix_ms?: number;
}

export type LlmUsageInputGroupByItem = "day" | "subject" | "token_id" | "connector" | "model";

export interface LlmUsageOutput {
    /**
     * those that the caller's token is under, nearest first
     */
    budgets: LlmUsageOutputBudgetsItem[] | null;
    /**
     * pass as after to get the next page; absent on the last one
     */
    next_after?: string;
    usage:       LlmUsageOutputUsageItem[] | null;
}

export interface LlmUsageOutputBudgetsItem {
    limit:    LlmUsageOutputBudgetsItemLimit;
    spent:    LlmUsageOutputBudgetsItemSpent;
    token_id: string;
}

export interface LlmUsageOutputBudgetsItemLimit {
    /**
     * model tokens, input and output together
     */
    tokens?: number;
    /**
     * dollars, at the connectors' prices
     */
    usd?: number;
}

export interface LlmUsageOutputBudgetsItemSpent {
    /**
     * model tokens, input and output together
     */
    tokens?: number;
    /**
     * dollars, at the connectors' prices
     */
    usd?: number;
}

export interface LlmUsageOutputUsageItem {
    cache_read_tokens:  number;
    cache_write_tokens: number;
    connector?:         string;
    cost_usd:           number;
    day?:               string;
    /**
     * requests whose usage the provider did not report in full
     */
    estimated: number;
    failed:    number;
    /**
     * those of the cache included
     */
    input_tokens:  number;
    model?:        string;
    output_tokens: number;
    /**
     * to providers, retries included
     */
    requests:  number;
    subject?:  string;
    token_id?: string;
    /**
     * requests that are missing from cost_usd
     */
    unpriced: number;
}

export interface McpCallToolInput {
    arguments?: unknown;
    name:       string;
    /**
     * a server's id; by default all, with names such as github__search
     */
    server?: string;
}

export interface McpGetPromptInput {
    arguments?: unknown;
    name:       string;
    /**
     * a server's id; by default all, with names such as github__search
     */
    server?: string;
}

export interface McpListPromptsInput {
    /**
     * a server's id; by default all, with names such as github__search
     */
    server?: string;
}

export interface McpListResourcesInput {
    /**
     * a server's id; by default all, with names such as github__search
     */
    server?: string;
}

export interface McpListToolsInput {
    /**
     * a server's id; by default all, with names such as github__search
     */
    server?: string;
}

export interface McpReadResourceInput {
    /**
     * a server's id; by default all, with names such as github__search
     */
    server?: string;
    uri:     string;
}

export interface McpStatusInput {
    /**
     * one server's id; all by default
     */
    server?: string;
}

export interface McpStatusOutput {
    servers: McpStatusOutputServersItem[] | null;
}

export interface McpStatusOutputServersItem {
    file: string;
    id:   string;
    /**
     * kept after it has recovered
     */
    last_error?:            string;
    last_error_at_unix_ms?: number;
    /**
     * how often it has been connected again
     */
    restarts: number;
    /**
     * the revision of MCP that is spoken with it
     */
    revision?:      string;
    since_unix_ms?: number;
    /**
     * the name and version that it reports
     */
    software?: string;
    /**
     * starting, ready, down (and being tried again), disabled, or broken (its file did not load)
     */
    state: string;
    /**
     * how many the caller may call
     */
    tools:      number;
    transport?: string;
}

export interface SandboxCreateInput {
    /**
     * the most that it may have of the models
     */
    budget?: SandboxCreateInputBudget | null;
    /**
     * hosts that it may reach through the proxy, such as pypi.org or *.github.com:443
     */
    egress?: string[] | null;
    /**
     * more variables for every command
     */
    env?: { [key: string]: string };
    /**
     * longest time without a call, such as 30m; heartbeats do not count
     */
    idle_timeout?: string;
    /**
     * oneshot by default
     */
    lifecycle?: SandboxCreateInputLifecycle;
    limits?:    SandboxCreateInputLimits;
    /**
     * greatest age, such as 8h
     */
    max_lifetime?: string;
    /**
     * folders or files of the gateway's machine to show inside; admin only
     */
    mounts?: SandboxCreateInputMountsItem[] | null;
    /**
     * within the caller's own; by default grpc:mcp and grpc:llm, if the caller has them
     */
    scopes?: string[] | null;
    /**
     * longest wait for the first beat; 18 heartbeat intervals by default
     */
    startup_timeout?: string;
}

export interface SandboxCreateInputBudget {
    /**
     * model tokens, input and output together
     */
    tokens?: number;
    /**
     * dollars, at the connectors' prices
     */
    usd?: number;
}

/**
 * oneshot by default
 */
export type SandboxCreateInputLifecycle = "oneshot" | "session" | "longrunning" | "persistent";

export interface SandboxCreateInputLimits {
    /**
     * greatest size of one file; only for sandbox.Create
     */
    file_bytes?: number;
    /**
     * most memory, for all its processes together
     */
    memory_bytes?: number;
    /**
     * most processes at once
     */
    processes?: number;
}

export interface SandboxCreateInputMountsItem {
    /**
     * absolute path on the gateway's machine; it has the same path inside
     */
    path:       string;
    read_only?: boolean;
}

export interface SandboxCreateOutput {
    /**
     * what holds it to its limits: cgroup or watchdog
     */
    enforced_by: string;
    /**
     * longest time without a call, such as 30m; heartbeats do not count
     */
    idle_timeout?: string;
    /**
     * oneshot by default
     */
    lifecycle?: SandboxCreateInputLifecycle;
    limits?:    SandboxCreateOutputLimits;
    /**
     * greatest age, such as 8h
     */
    max_lifetime?: string;
    sandbox_id:    string;
    scopes:        string[] | null;
    /**
     * longest wait for the first beat; 18 heartbeat intervals by default
     */
    startup_timeout?: string;
}

export interface SandboxCreateOutputLimits {
    /**
     * greatest size of one file; only for sandbox.Create
     */
    file_bytes?: number;
    /**
     * most memory, for all its processes together
     */
    memory_bytes?: number;
    /**
     * most processes at once
     */
    processes?: number;
}

export interface SandboxExecInput {
    /**
     * its arguments, passed exactly as given
     */
    args?: string[] | null;
    /**
     * program to run: a name on PATH, or a path. No shell reads it
     */
    command: string;
    /**
     * working directory, absolute or relative to the workspace
     */
    cwd?: string;
    /**
     * variables to add to its environment
     */
    env?: { [key: string]: string };
    /**
     * keep standard input open for sandbox.SendInput; the first chunk is {exec_id}
     */
    interactive?: boolean;
    /**
     * remove the sandbox when this call ends, however it ends
     */
    remove?:    boolean;
    sandbox_id: string;
    /**
     * text for its standard input
     */
    stdin?: string;
    /**
     * 30 by default, or none if interactive
     */
    timeout_seconds?: number;
    /**
     * run it on a terminal of this size; implies interactive
     */
    tty?: SandboxExecInputTty | null;
}

export interface SandboxExecInputTty {
    cols: number;
    rows: number;
}

export interface SandboxExecOutput {
    /**
     * 128+N if signal N ended the program
     */
    exit_code: number;
    /**
     * standard error as text; empty when it was streamed
     */
    stderr: string;
    /**
     * the exact bytes, present only if they are not UTF-8
     */
    stderr_base64?: string;
    /**
     * standard output as text; empty when it was streamed
     */
    stdout: string;
    /**
     * the exact bytes, present only if they are not UTF-8
     */
    stdout_base64?: string;
    /**
     * whether output was cut to fit the message limit
     */
    truncated: boolean;
}

export interface SandboxGetInput {
    sandbox_id: string;
    /**
     * whose sandbox, if several subjects beat under this id
     */
    subject?: string;
}

export interface SandboxGetOutput {
    /**
     * known only from its beats, with no token of its own
     */
    adopted:         boolean;
    cpu_percent:     number;
    created_unix_ms: number;
    ended_unix_ms?:  number;
    /**
     * the last 30 beats, oldest first; only from sandbox.Get
     */
    history?: SandboxGetOutputHistoryItem[] | null;
    /**
     * longest time without a call, such as 30m; heartbeats do not count
     */
    idle_timeout?:      string;
    last_beat_unix_ms?: number;
    /**
     * oneshot by default
     */
    lifecycle?: SandboxCreateInputLifecycle;
    limits?:    SandboxGetOutputLimits;
    /**
     * made by sandbox.Create, and run by the gateway
     */
    local: boolean;
    /**
     * greatest age, such as 8h
     */
    max_lifetime?: string;
    mem_bytes:     number;
    /**
     * why it is not running
     */
    reason?:       string;
    running_procs: number;
    sandbox_id:    string;
    /**
     * longest wait for the first beat; 18 heartbeat intervals by default
     */
    startup_timeout?: string;
    state:            SandboxGetOutputState;
    /**
     * who it belongs to
     */
    subject:   string;
    token_id?: string;
}

export interface SandboxGetOutputHistoryItem {
    at_unix_ms:    number;
    cpu_percent:   number;
    mem_bytes:     number;
    running_procs: number;
}

export interface SandboxGetOutputLimits {
    /**
     * greatest size of one file; only for sandbox.Create
     */
    file_bytes?: number;
    /**
     * most memory, for all its processes together
     */
    memory_bytes?: number;
    /**
     * most processes at once
     */
    processes?: number;
}

/**
 * only sandboxes in this state
 */
export type SandboxGetOutputState = "running" | "stopping" | "stopped" | "lost";

export interface SandboxHeartbeatInput {
    cpu_percent?:   number;
    mem_bytes?:     number;
    running_procs?: number;
    /**
     * a sandbox's own token may leave it out
     */
    sandbox_id?: string;
}

export interface SandboxHeartbeatOutput {
    action: SandboxHeartbeatOutputAction;
}

export type SandboxHeartbeatOutputAction = "ok" | "shutdown";

export interface SandboxListFilesInput {
    /**
     * next_after of the previous page
     */
    after?: string;
    /**
     * most items to return: 100 by default, 1000 at most
     */
    limit?: number;
    /**
     * a folder; the workspace by default
     */
    path?:      string;
    sandbox_id: string;
}

export interface SandboxListFilesOutput {
    /**
     * ordered by name
     */
    files: SandboxListFilesOutputFilesItem[] | null;
    /**
     * pass as after to get the next page; absent on the last one
     */
    next_after?: string;
}

export interface SandboxListFilesOutputFilesItem {
    modified_unix_ms: number;
    name:             string;
    size:             number;
    /**
     * file, folder, link or other
     */
    type: string;
}

export interface SandboxListInput {
    /**
     * next_after of the previous page
     */
    after?: string;
    /**
     * most items to return: 100 by default, 1000 at most
     */
    limit?: number;
    /**
     * only sandboxes in this state
     */
    state?: SandboxGetOutputState;
}

export interface SandboxListOutput {
    /**
     * pass as after to get the next page; absent on the last one
     */
    next_after?: string;
    /**
     * ordered by id
     */
    sandboxes: SandboxListOutputSandboxesItem[] | null;
}

export interface SandboxListOutputSandboxesItem {
    /**
     * known only from its beats, with no token of its own
     */
    adopted:         boolean;
    cpu_percent:     number;
    created_unix_ms: number;
    ended_unix_ms?:  number;
    /**
     * the last 30 beats, oldest first; only from sandbox.Get
     */
    history?: SandboxListOutputSandboxesItemHistoryItem[] | null;
    /**
     * longest time without a call, such as 30m; heartbeats do not count
     */
    idle_timeout?:      string;
    last_beat_unix_ms?: number;
    /**
     * oneshot by default
     */
    lifecycle?: SandboxCreateInputLifecycle;
    limits?:    SandboxListOutputSandboxesItemLimits;
    /**
     * made by sandbox.Create, and run by the gateway
     */
    local: boolean;
    /**
     * greatest age, such as 8h
     */
    max_lifetime?: string;
    mem_bytes:     number;
    /**
     * why it is not running
     */
    reason?:       string;
    running_procs: number;
    sandbox_id:    string;
    /**
     * longest wait for the first beat; 18 heartbeat intervals by default
     */
    startup_timeout?: string;
    state:            SandboxGetOutputState;
    /**
     * who it belongs to
     */
    subject:   string;
    token_id?: string;
}

export interface SandboxListOutputSandboxesItemHistoryItem {
    at_unix_ms:    number;
    cpu_percent:   number;
    mem_bytes:     number;
    running_procs: number;
}

export interface SandboxListOutputSandboxesItemLimits {
    /**
     * greatest size of one file; only for sandbox.Create
     */
    file_bytes?: number;
    /**
     * most memory, for all its processes together
     */
    memory_bytes?: number;
    /**
     * most processes at once
     */
    processes?: number;
}

export interface SandboxReadFileInput {
    /**
     * most bytes to read
     */
    length?: number;
    /**
     * the byte to start at
     */
    offset?: number;
    /**
     * relative to the workspace, or starting with /workspace
     */
    path:       string;
    sandbox_id: string;
}

export interface SandboxReadFileOutput {
    /**
     * if it is UTF-8
     */
    content?: null | string;
    /**
     * if it is not
     */
    content_base64?: string;
    /**
     * pass as offset to read on; absent at the end
     */
    next_offset?: number;
    /**
     * of the whole file
     */
    size: number;
}

export interface SandboxRegisterInput {
    /**
     * the most that it may have of the models
     */
    budget?: SandboxRegisterInputBudget | null;
    /**
     * refused here, as the gateway does not control a registered sandbox's network
     */
    egress?: string[] | null;
    /**
     * more variables for the env of the answer; not stored
     */
    env?: { [key: string]: string };
    /**
     * longest time without a call, such as 30m; heartbeats do not count
     */
    idle_timeout?: string;
    /**
     * oneshot by default
     */
    lifecycle?: SandboxCreateInputLifecycle;
    limits?:    SandboxRegisterInputLimits;
    /**
     * greatest age, such as 8h
     */
    max_lifetime?: string;
    /**
     * within the caller's own; by default grpc:mcp and grpc:llm, if the caller has them
     */
    scopes?: string[] | null;
    /**
     * longest wait for the first beat; 18 heartbeat intervals by default
     */
    startup_timeout?: string;
    /**
     * time until the token needs a refresh; 2h by default
     */
    token_ttl?: string;
}

export interface SandboxRegisterInputBudget {
    /**
     * model tokens, input and output together
     */
    tokens?: number;
    /**
     * dollars, at the connectors' prices
     */
    usd?: number;
}

export interface SandboxRegisterInputLimits {
    /**
     * greatest size of one file; only for sandbox.Create
     */
    file_bytes?: number;
    /**
     * most memory, for all its processes together
     */
    memory_bytes?: number;
    /**
     * most processes at once
     */
    processes?: number;
}

export interface SandboxRegisterOutput {
    /**
     * the environment to start the sandbox with
     */
    env: { [key: string]: string };
    /**
     * longest time without a call, such as 30m; heartbeats do not count
     */
    idle_timeout?: string;
    /**
     * oneshot by default
     */
    lifecycle?: SandboxCreateInputLifecycle;
    limits?:    SandboxRegisterOutputLimits;
    /**
     * greatest age, such as 8h
     */
    max_lifetime?: string;
    refresh_token: string;
    sandbox_id:    string;
    scopes:        string[] | null;
    /**
     * longest wait for the first beat; 18 heartbeat intervals by default
     */
    startup_timeout?: string;
    /**
     * shown only this once
     */
    token: string;
}

export interface SandboxRegisterOutputLimits {
    /**
     * greatest size of one file; only for sandbox.Create
     */
    file_bytes?: number;
    /**
     * most memory, for all its processes together
     */
    memory_bytes?: number;
    /**
     * most processes at once
     */
    processes?: number;
}

export interface SandboxRemoveInput {
    sandbox_id: string;
    /**
     * whose sandbox, if several subjects beat under this id
     */
    subject?: string;
}

export interface SandboxRemoveOutput {
    removed: boolean;
}

export interface SandboxSendInputInput {
    cols?: number;
    /**
     * bytes for standard input; the call waits until the command has room for them
     */
    data_base64?: string;
    /**
     * close standard input, after the data
     */
    eof?:    boolean;
    exec_id: string;
    /**
     * with cols, the terminal's new size
     */
    rows?:      number;
    sandbox_id: string;
    /**
     * a signal to send, such as SIGINT
     */
    signal?: string;
}

export interface SandboxStopInput {
    sandbox_id: string;
    /**
     * whose sandbox, if several subjects beat under this id
     */
    subject?: string;
}

export interface SandboxStopOutput {
    /**
     * known only from its beats, with no token of its own
     */
    adopted:         boolean;
    cpu_percent:     number;
    created_unix_ms: number;
    ended_unix_ms?:  number;
    /**
     * the last 30 beats, oldest first; only from sandbox.Get
     */
    history?: SandboxStopOutputHistoryItem[] | null;
    /**
     * longest time without a call, such as 30m; heartbeats do not count
     */
    idle_timeout?:      string;
    last_beat_unix_ms?: number;
    /**
     * oneshot by default
     */
    lifecycle?: SandboxCreateInputLifecycle;
    limits?:    SandboxStopOutputLimits;
    /**
     * made by sandbox.Create, and run by the gateway
     */
    local: boolean;
    /**
     * greatest age, such as 8h
     */
    max_lifetime?: string;
    mem_bytes:     number;
    /**
     * why it is not running
     */
    reason?:       string;
    running_procs: number;
    sandbox_id:    string;
    /**
     * longest wait for the first beat; 18 heartbeat intervals by default
     */
    startup_timeout?: string;
    state:            SandboxGetOutputState;
    /**
     * who it belongs to
     */
    subject:   string;
    token_id?: string;
}

export interface SandboxStopOutputHistoryItem {
    at_unix_ms:    number;
    cpu_percent:   number;
    mem_bytes:     number;
    running_procs: number;
}

export interface SandboxStopOutputLimits {
    /**
     * greatest size of one file; only for sandbox.Create
     */
    file_bytes?: number;
    /**
     * most memory, for all its processes together
     */
    memory_bytes?: number;
    /**
     * most processes at once
     */
    processes?: number;
}

export interface SandboxWriteFileInput {
    /**
     * add to its end
     */
    append?:  boolean;
    content?: null | string;
    /**
     * instead of content
     */
    content_base64?: string;
    /**
     * let it be run
     */
    executable?: boolean;
    /**
     * relative to the workspace, or starting with /workspace
     */
    path:       string;
    sandbox_id: string;
}

export interface SandboxWriteFileOutput {
    /**
     * of the whole file
     */
    size: number;
}

export interface SchedulesListInput {
    /**
     * next_after of the previous page
     */
    after?: string;
    /**
     * most items to return: 100 by default, 1000 at most
     */
    limit?: number;
}

export interface SchedulesListOutput {
    /**
     * pass as after to get the next page; absent on the last one
     */
    next_after?: string;
    /**
     * ordered by id
     */
    schedules: SchedulesListOutputSchedulesItem[] | null;
}

export interface SchedulesListOutputSchedulesItem {
    /**
     * false after Stop, even while a run goes on
     */
    enabled: boolean;
    /**
     * the last run that has ended
     */
    last_run?: SchedulesListOutputSchedulesItemLastRun | null;
    /**
     * absent if it is stopped or no gateway is serving
     */
    next_unix_ms?: number;
    /**
     * why its file did not load
     */
    problem?:    string;
    process?:    string;
    schedule?:   string;
    schedule_id: string;
    /**
     * turns that came during a run, since the gateway started
     */
    skipped: number;
    state:   SchedulesListOutputSchedulesItemState;
}

export interface SchedulesListOutputSchedulesItemLastRun {
    error?: SchedulesListOutputSchedulesItemLastRunError | null;
    /**
     * absent if the gateway was killed
     */
    finished_unix_ms?: number;
    started_unix_ms:   number;
    state:             JobsCancelOutputState;
}

export interface SchedulesListOutputSchedulesItemLastRunError {
    /**
     * the HTTP status, such as 404
     */
    code:    number;
    message: string;
    /**
     * the gRPC code, such as NotFound
     */
    name: string;
}

export type SchedulesListOutputSchedulesItemState = "waiting" | "running" | "stopped" | "not_loaded";

export interface SchedulesNameStartOutput {
    enabled: boolean;
}

export interface SchedulesNameStopOutput {
    enabled: boolean;
}

export interface ShellRunInput {
    /**
     * its arguments, passed exactly as given
     */
    args?: string[] | null;
    /**
     * program to run: a name on PATH, or a path. No shell reads it
     */
    command: string;
    /**
     * working directory, absolute or relative to the app's folder
     */
    cwd?: string;
    /**
     * variables to add to its environment
     */
    env?: { [key: string]: string };
    /**
     * text for its standard input
     */
    stdin?: string;
    /**
     * 30 by default; above 300 means 300
     */
    timeout_seconds?: number;
}

export interface ShellRunOutput {
    /**
     * 128+N if signal N ended the program
     */
    exit_code: number;
    /**
     * standard error as text; empty when it was streamed
     */
    stderr: string;
    /**
     * the exact bytes, present only if they are not UTF-8
     */
    stderr_base64?: string;
    /**
     * standard output as text; empty when it was streamed
     */
    stdout: string;
    /**
     * the exact bytes, present only if they are not UTF-8
     */
    stdout_base64?: string;
    /**
     * whether output was cut to fit the message limit
     */
    truncated: boolean;
}

export interface SqlDatabaseExecInput {
    /**
     * the parameters' values; bytes are an object with the one key $base64
     */
    params?: unknown[] | null;
    /**
     * the statement, with $1, $2 and so on for its parameters
     */
    sql: string;
}

export interface SqlDatabaseExecOutput {
    /**
     * how many rows were inserted, updated or deleted
     */
    rows_affected: number;
}

export interface SqlDatabaseQueryInput {
    /**
     * the parameters' values; bytes are an object with the one key $base64
     */
    params?: unknown[] | null;
    /**
     * the statement, with $1, $2 and so on for its parameters
     */
    sql: string;
}

export interface SqlDatabaseQueryOutput {
    /**
     * an object for each row, with its columns in order
     */
    rows: { [key: string]: unknown }[] | null;
    /**
     * whether rows were left out, past 10,000 or the message limit
     */
    truncated: boolean;
}

export interface SqlDatabaseTransactionInput {
    /**
     * what to run, in order
     */
    statements: SqlDatabaseTransactionInputStatementsItem[] | null;
}

export interface SqlDatabaseTransactionInputStatementsItem {
    /**
     * the parameters' values; bytes are an object with the one key $base64
     */
    params?: unknown[] | null;
    /**
     * the statement, with $1, $2 and so on for its parameters
     */
    sql: string;
}

export interface SqlDatabaseTransactionOutput {
    /**
     * one for each statement
     */
    results: SqlDatabaseTransactionOutputResultsItem[] | null;
}

export interface SqlDatabaseTransactionOutputResultsItem {
    /**
     * an object for each row, with its columns in order
     */
    rows: { [key: string]: unknown }[] | null;
    /**
     * how many rows were inserted, updated or deleted
     */
    rows_affected: number;
    /**
     * whether rows were left out, past 10,000 or the message limit
     */
    truncated: boolean;
}

export interface SystemGetTrafficOutput {
    step_ms: number;
    /**
     * oldest first; the last is still being counted
     */
    steps: SystemGetTrafficOutputStepsItem[] | null;
    total: SystemGetTrafficOutputTotal;
}

export interface SystemGetTrafficOutputStepsItem {
    calls: number;
    /**
     * calls that failed or were refused
     */
    errors: number;
    /**
     * median latency to within 10%, without streams and approved calls
     */
    p50_us?:       number;
    p95_us?:       number;
    start_unix_ms: number;
}

export interface SystemGetTrafficOutputTotal {
    calls: number;
    /**
     * calls that failed or were refused
     */
    errors: number;
    /**
     * median latency to within 10%, without streams and approved calls
     */
    p50_us?: number;
    p95_us?: number;
}

export interface SystemInfoOutput {
    /**
     * what a route's guard returned as __global
     */
    global?:                unknown;
    protocol_major_version: number;
    scopes:                 string[] | null;
    session_id?:            string;
    subject:                string;
    token_id:               string;
    uptime_ms:              number;
    version:                string;
}

export interface SystemListProblemsOutput {
    problems: SystemListProblemsOutputProblemsItem[] | null;
}

export interface SystemListProblemsOutputProblemsItem {
    column?: number;
    file:    string;
    line?:   number;
    message: string;
    /**
     * error, warning or unsupported
     */
    severity: string;
}

export interface SystemListProcessesInput {
    /**
     * next_after of the previous page
     */
    after?: string;
    /**
     * most items to return: 100 by default, 1000 at most
     */
    limit?: number;
    /**
     * names to list, in which * is any run of characters
     */
    pattern?: string;
}

export interface SystemListProcessesOutput {
    /**
     * pass as after to get the next page; absent on the last one
     */
    next_after?: string;
    processes:   SystemListProcessesOutputProcessesItem[] | null;
}

export interface SystemListProcessesOutputProcessesItem {
    description: string;
    /**
     * of the first argument, or of the list of arguments if positional
     */
    input_schema?:  unknown;
    name:           string;
    output_schema?: unknown;
    positional?:    boolean;
    read_only?:     boolean;
    streams:        boolean;
    /**
     * its name as an MCP tool's process
     */
    tool?: string;
}

export interface SystemMetricsOutput {
    /**
     * in Prometheus' text format
     */
    text: string;
}

export interface TokensCreateClientInput {
    client_name?: string;
    /**
     * the most that its tokens may have
     */
    scopes: string[] | null;
    /**
     * whom its tokens stand for: client:<client_id> by default
     */
    subject?: string;
}

export interface TokensCreateClientOutput {
    client_id: string;
    /**
     * unverified, if the client registered by itself
     */
    client_name?: string;
    /**
     * shown only this once
     */
    client_secret:    string;
    created_unix_ms?: number;
    grant_types:      string[] | null;
    redirect_uris:    string[] | null;
    /**
     * the most that client credentials are granted
     */
    scopes?: string[] | null;
    /**
     * whom client credentials stand for
     */
    subject?: string;
}

export interface TokensCreateConsoleLinkOutput {
    expires_unix_ms: number;
    /**
     * works once
     */
    url: string;
}

export interface TokensCreateInput {
    /**
     * the most that it and its descendants may have of the models
     */
    budget?: TokensCreateInputBudget | null;
    /**
     * most calls at once after a pause; calls_per_minute by default
     */
    burst?: number;
    /**
     * rate limit, which calls by the token's descendants count against too; none by default
     */
    calls_per_minute?: number;
    /**
     * also issue a refresh token
     */
    refresh?: boolean;
    /**
     * such as grpc:run or process:scripts.shop.*, within the caller's own
     */
    scopes: string[] | null;
    /**
     * who the token stands for; only an admin may choose
     */
    subject?: string;
    /**
     * time until it expires: never by default, or an hour with refresh
     */
    ttl_seconds?: number;
    /**
     * the workspace to bind it to; only an admin may choose
     */
    workspace_id?: string;
}

export interface TokensCreateInputBudget {
    /**
     * model tokens, input and output together
     */
    tokens?: number;
    /**
     * dollars, at the connectors' prices
     */
    usd?: number;
}

export interface TokensCreateOutput {
    budget?: TokensCreateOutputBudget;
    /**
     * most calls at once after a pause; calls_per_minute by default
     */
    burst?: number;
    /**
     * rate limit, which calls by the token's descendants count against too; none by default
     */
    calls_per_minute?: number;
    /**
     * the OAuth client that it was issued to
     */
    client_id?:      string;
    created_unix_ms: number;
    end_reason?:     string;
    ended_unix_ms?:  number;
    /**
     * absent if it never expires
     */
    expires_unix_ms?: number;
    /**
     * the token that this one ends with
     */
    parent_id?: string;
    /**
     * whether the token can be refreshed
     */
    refresh:        boolean;
    refresh_token?: string;
    sandbox_id?:    string;
    scopes:         string[] | null;
    subject:        string;
    /**
     * shown only this once
     */
    token:         string;
    token_id:      string;
    workspace_id?: string;
}

export interface TokensCreateOutputBudget {
    /**
     * model tokens, input and output together
     */
    tokens?: number;
    /**
     * dollars, at the connectors' prices
     */
    usd?: number;
}

export interface TokensDecideConsentInput {
    allow: boolean;
    /**
     * what to grant: by default, what was asked for
     */
    scopes?: string[] | null;
    /**
     * whom the token stands for: client:<client_id> by default
     */
    subject?: string;
    /**
     * the link to /oauth/authorize that the app made, with its query
     */
    url: string;
}

export interface TokensDecideConsentOutput {
    client_id: string;
    /**
     * as the client gave it, unverified
     */
    client_name?: string;
    /**
     * where to send the browser, with the code or the denial
     */
    location: string;
    /**
     * who gets the code
     */
    redirect_uri: string;
    scopes:       string[] | null;
    /**
     * the MCP servers that the token is confined to, if any
     */
    servers?: string[] | null;
    /**
     * whom the token stands for, unless the decision names another
     */
    subject: string;
}

export interface TokensDecideDeviceInput {
    allow: boolean;
    /**
     * what to grant: by default, what was asked for
     */
    scopes?: string[] | null;
    /**
     * whom the token stands for: client:<client_id> by default
     */
    subject?: string;
    /**
     * the code that the device shows
     */
    user_code: string;
}

export interface TokensDecideDeviceOutput {
    /**
     * where the request came from, which may be a proxy
     */
    address:   string;
    client_id: string;
    /**
     * as the client gave it, unverified
     */
    client_name?:    string;
    expires_unix_ms: number;
    scopes:          string[] | null;
    /**
     * whom the token stands for, unless the decision names another
     */
    subject:   string;
    user_code: string;
}

export interface TokensDeleteClientInput {
    client_id: string;
}

export interface TokensDeleteClientOutput {
    /**
     * how many tokens this ended
     */
    revoked: number;
}

export interface TokensGetConsentInput {
    /**
     * the link to /oauth/authorize that the app made, with its query
     */
    url: string;
}

export interface TokensGetConsentOutput {
    client_id: string;
    /**
     * as the client gave it, unverified
     */
    client_name?: string;
    /**
     * who gets the code
     */
    redirect_uri: string;
    scopes:       string[] | null;
    /**
     * the MCP servers that the token is confined to, if any
     */
    servers?: string[] | null;
    /**
     * whom the token stands for, unless the decision names another
     */
    subject: string;
}

export interface TokensGetDeviceInput {
    /**
     * the code that the device shows
     */
    user_code: string;
}

export interface TokensGetDeviceOutput {
    /**
     * where the request came from, which may be a proxy
     */
    address:   string;
    client_id: string;
    /**
     * as the client gave it, unverified
     */
    client_name?:    string;
    expires_unix_ms: number;
    scopes:          string[] | null;
    /**
     * whom the token stands for, unless the decision names another
     */
    subject:   string;
    user_code: string;
}

export interface TokensListClientsInput {
    /**
     * next_after of the previous page
     */
    after?: string;
    /**
     * most items to return: 100 by default, 1000 at most
     */
    limit?: number;
}

export interface TokensListClientsOutput {
    clients: TokensListClientsOutputClientsItem[] | null;
    /**
     * pass as after to get the next page; absent on the last one
     */
    next_after?: string;
}

export interface TokensListClientsOutputClientsItem {
    client_id: string;
    /**
     * unverified, if the client registered by itself
     */
    client_name?:     string;
    created_unix_ms?: number;
    grant_types:      string[] | null;
    redirect_uris:    string[] | null;
    /**
     * the most that client credentials are granted
     */
    scopes?: string[] | null;
    /**
     * whom client credentials stand for
     */
    subject?: string;
}

export interface TokensListInput {
    /**
     * next_after of the previous page
     */
    after?: string;
    /**
     * also those that have ended and are still remembered
     */
    include_ended?: boolean;
    /**
     * most items to return: 100 by default, 1000 at most
     */
    limit?: number;
    /**
     * only this subject's tokens
     */
    subject?: string;
}

export interface TokensListOutput {
    /**
     * pass as after to get the next page; absent on the last one
     */
    next_after?: string;
    /**
     * oldest first
     */
    tokens: TokensListOutputTokensItem[] | null;
}

export interface TokensListOutputTokensItem {
    budget?: TokensListOutputTokensItemBudget;
    /**
     * most calls at once after a pause; calls_per_minute by default
     */
    burst?: number;
    /**
     * rate limit, which calls by the token's descendants count against too; none by default
     */
    calls_per_minute?: number;
    /**
     * the OAuth client that it was issued to
     */
    client_id?:      string;
    created_unix_ms: number;
    end_reason?:     string;
    ended_unix_ms?:  number;
    /**
     * absent if it never expires
     */
    expires_unix_ms?: number;
    /**
     * the token that this one ends with
     */
    parent_id?: string;
    /**
     * whether the token can be refreshed
     */
    refresh:       boolean;
    sandbox_id?:   string;
    scopes:        string[] | null;
    subject:       string;
    token_id:      string;
    workspace_id?: string;
}

export interface TokensListOutputTokensItemBudget {
    /**
     * model tokens, input and output together
     */
    tokens?: number;
    /**
     * dollars, at the connectors' prices
     */
    usd?: number;
}

export interface TokensRevokeInput {
    /**
     * from tokens.Create or tokens.List
     */
    token_id: string;
}

export interface TokensRevokeOutput {
    /**
     * how many tokens this ended, descendants included; 0 if it had already ended
     */
    revoked: number;
}

export interface UtilsAppPingOutput {
    engine: string;
    /**
     * the app's folder, for its own code and for admin; / for anyone else
     */
    root:    string;
    version: string;
}

export interface UtilsJwtMakeOutput {
    /**
     * Unix seconds
     */
    expires_at: number;
    token:      string;
}

export interface UtilsJwtVerifyOutput {
    aud?:  unknown;
    data?: unknown;
    /**
     * Unix seconds
     */
    exp:  number;
    iat?: number;
    id?:  unknown;
    iss?: string;
    jti?: string;
    nbf?: number;
    sid:  string;
    sub?: string;
}

export interface VaultDeleteSecretInput {
    /**
     * up to 128 letters, digits and . _ -
     */
    key: string;
    /**
     * global, workspace:<id>, agent:<id> or principal:<subject>
     */
    scope: string;
}

export interface VaultDeleteSecretOutput {
    /**
     * false if there was no such secret
     */
    deleted: boolean;
}

export interface VaultGetSecretInput {
    /**
     * up to 128 letters, digits and . _ -
     */
    key: string;
    /**
     * global, workspace:<id>, agent:<id> or principal:<subject>
     */
    scope: string;
    /**
     * one of the last 10; the newest by default
     */
    version?: number;
}

export interface VaultGetSecretOutput {
    /**
     * the value, if it is UTF-8 text
     */
    value?: string;
    /**
     * the value otherwise
     */
    value_base64?: string;
    version:       number;
}

export interface VaultListSecretsInput {
    /**
     * next_after of the previous page
     */
    after?: string;
    /**
     * most items to return: 100 by default, 1000 at most
     */
    limit?: number;
    /**
     * only this scope; by default, all that the caller reaches
     */
    scope?: string;
}

export interface VaultListSecretsOutput {
    /**
     * pass as after to get the next page; absent on the last one
     */
    next_after?: string;
    /**
     * the newest version of each, ordered by name
     */
    secrets: VaultListSecretsOutputSecretsItem[] | null;
}

export interface VaultListSecretsOutputSecretsItem {
    /**
     * whether the browser may type it into a field that is not for a password
     */
    any_field?: boolean;
    key:        string;
    /**
     * where a placeholder may send it
     */
    origins:         string[] | null;
    scope:           string;
    updated_unix_ms: number;
    /**
     * subjects that may use it without reaching its scope
     */
    users: string[] | null;
    /**
     * counted from 1
     */
    version: number;
}

export interface VaultPutSecretInput {
    /**
     * let browser.Type put it into fields that are not for a password; as in the last version
     * by default
     */
    any_field?: boolean | null;
    /**
     * up to 128 letters, digits and . _ -
     */
    key: string;
    /**
     * where a placeholder may send it, such as https://api.github.com; those of the last
     * version by default
     */
    origins?: string[] | null;
    /**
     * global, workspace:<id>, agent:<id> or principal:<subject>
     */
    scope: string;
    /**
     * subjects that may use it, but not read or change it; those of the last version by default
     */
    users?: string[] | null;
    /**
     * text, up to 64 KiB
     */
    value?: string;
    /**
     * bytes in base64, instead of value
     */
    value_base64?: string;
}

export interface VaultPutSecretOutput {
    /**
     * whether the browser may type it into a field that is not for a password
     */
    any_field?: boolean;
    key:        string;
    /**
     * where a placeholder may send it
     */
    origins:         string[] | null;
    scope:           string;
    updated_unix_ms: number;
    /**
     * subjects that may use it without reaching its scope
     */
    users: string[] | null;
    /**
     * counted from 1
     */
    version: number;
    /**
     * present if the value is too short to be redacted reliably
     */
    warning?: string;
}

export interface Processes {
    "agent.Call": { args: [input?: AgentCallInput]; result: AgentCallOutput };
    "agent.RunCreated": { args: [input?: AgentRunCreatedInput]; result: AgentRunCreatedOutput };
    "approvals.Decide": { args: [input: ApprovalsDecideInput]; result: ApprovalsDecideOutput };
    "approvals.ExportApprovals": { args: [input?: ApprovalsExportApprovalsInput]; result: ApprovalsExportApprovalsOutput };
    "approvals.GetApproval": { args: [input: ApprovalsGetApprovalInput]; result: ApprovalsGetApprovalOutput };
    "approvals.ListApprovals": { args: [input?: ApprovalsListApprovalsInput]; result: ApprovalsListApprovalsOutput };
    "approvals.Watch": { args: unknown[]; result: null };
    "audit.Export": { args: [input?: AuditExportInput]; result: AuditExportOutput };
    "audit.List": { args: [input?: AuditListInput]; result: AuditListOutput };
    "auth.DeleteProfile": { args: [input: AuthDeleteProfileInput]; result: AuthDeleteProfileOutput };
    "auth.GetHealth": { args: [input?: AuthGetHealthInput]; result: AuthGetHealthOutput };
    "auth.GetProfile": { args: [input: AuthGetProfileInput]; result: AuthGetProfileOutput };
    "auth.ListProfiles": { args: [input?: AuthListProfilesInput]; result: AuthListProfilesOutput };
    "auth.SetProfile": { args: [input: AuthSetProfileInput]; result: AuthSetProfileOutput };
    "browser.Click": { args: [input?: BrowserClickInput]; result: BrowserClickOutput };
    "browser.CloseSession": { args: [input?: BrowserCloseSessionInput]; result: BrowserCloseSessionOutput };
    "browser.CloseTab": { args: [input?: BrowserCloseTabInput]; result: BrowserCloseTabOutput };
    "browser.ConsoleLog": { args: [input?: BrowserConsoleLogInput]; result: BrowserConsoleLogOutput };
    "browser.CreateProfile": { args: [input: BrowserCreateProfileInput]; result: BrowserCreateProfileOutput };
    "browser.CreateSession": { args: [input?: BrowserCreateSessionInput]; result: BrowserCreateSessionOutput };
    "browser.DeleteProfile": { args: [input: BrowserDeleteProfileInput]; result: BrowserDeleteProfileOutput };
    "browser.Evaluate": { args: [input: BrowserEvaluateInput]; result: BrowserEvaluateOutput };
    "browser.ExportPdf": { args: [input?: BrowserExportPdfInput]; result: BrowserExportPdfOutput };
    "browser.GetPermissions": { args: [input?: BrowserGetPermissionsInput]; result: BrowserGetPermissionsOutput };
    "browser.GetSession": { args: [input?: BrowserGetSessionInput]; result: BrowserGetSessionOutput };
    "browser.GetTitle": { args: [input?: BrowserGetTitleInput]; result: BrowserGetTitleOutput };
    "browser.HandleDialog": { args: [input: BrowserHandleDialogInput]; result: BrowserHandleDialogOutput };
    "browser.Health": { args: unknown[]; result: BrowserHealthOutput };
    "browser.Highlight": { args: [input?: BrowserHighlightInput]; result: BrowserHighlightOutput };
    "browser.InspectSession": { args: [input?: BrowserInspectSessionInput]; result: BrowserInspectSessionOutput };
    "browser.ListDownloadArtifacts": { args: [input?: BrowserListDownloadArtifactsInput]; result: BrowserListDownloadArtifactsOutput };
    "browser.ListProfiles": { args: [input?: BrowserListProfilesInput]; result: BrowserListProfilesOutput };
    "browser.ListSessions": { args: [input?: BrowserListSessionsInput]; result: BrowserListSessionsOutput };
    "browser.ListTabs": { args: [input?: BrowserListTabsInput]; result: BrowserListTabsOutput };
    "browser.Navigate": { args: [input: BrowserNavigateInput]; result: BrowserNavigateOutput };
    "browser.NetworkLog": { args: [input?: BrowserNetworkLogInput]; result: BrowserNetworkLogOutput };
    "browser.Observe": { args: [input?: BrowserObserveInput]; result: BrowserObserveOutput };
    "browser.OpenTab": { args: [input?: BrowserOpenTabInput]; result: BrowserOpenTabOutput };
    "browser.Press": { args: [input: BrowserPressInput]; result: BrowserPressOutput };
    "browser.ReadDownloadArtifact": { args: [input: BrowserReadDownloadArtifactInput]; result: BrowserReadDownloadArtifactOutput };
    "browser.RelayAction": { args: [input: BrowserRelayActionInput]; result: BrowserRelayActionOutput };
    "browser.RenameProfile": { args: [input: BrowserRenameProfileInput]; result: BrowserRenameProfileOutput };
    "browser.ResetState": { args: [input?: BrowserResetStateInput]; result: BrowserResetStateOutput };
    "browser.Screenshot": { args: [input?: BrowserScreenshotInput]; result: BrowserScreenshotOutput };
    "browser.Scroll": { args: [input?: BrowserScrollInput]; result: BrowserScrollOutput };
    "browser.Select": { args: [input?: BrowserSelectInput]; result: BrowserSelectOutput };
    "browser.SetActiveProfile": { args: [input?: BrowserSetActiveProfileInput]; result: BrowserSetActiveProfileOutput };
    "browser.SetPermissions": { args: [input?: BrowserSetPermissionsInput]; result: BrowserSetPermissionsOutput };
    "browser.SwitchTab": { args: [input?: BrowserSwitchTabInput]; result: BrowserSwitchTabOutput };
    "browser.Type": { args: [input: BrowserTypeInput]; result: BrowserTypeOutput };
    "browser.UploadFile": { args: [input: BrowserUploadFileInput]; result: BrowserUploadFileOutput };
    "browser.WaitFor": { args: [input?: BrowserWaitForInput]; result: BrowserWaitForOutput };
    "canvas.CloseCanvas": { args: [input: CanvasCloseCanvasInput]; result: CanvasCloseCanvasOutput };
    "canvas.CreateCanvas": { args: [input: CanvasCreateCanvasInput]; result: CanvasCreateCanvasOutput };
    "canvas.GetCanvas": { args: [input: CanvasGetCanvasInput]; result: CanvasGetCanvasOutput };
    "canvas.ListCanvases": { args: [input?: CanvasListCanvasesInput]; result: CanvasListCanvasesOutput };
    "canvas.SubscribeCanvasUpdates": { args: [input: CanvasSubscribeCanvasUpdatesInput]; result: CanvasSubscribeCanvasUpdatesOutput };
    "canvas.UpdateCanvas": { args: [input: CanvasUpdateCanvasInput]; result: CanvasUpdateCanvasOutput };
    "canvas.WaitForEvent": { args: [input: CanvasWaitForEventInput]; result: CanvasWaitForEventOutput };
    "client.Ask": { args: [input: ClientAskInput]; result: unknown };
    "client.Capabilities": { args: unknown[]; result: unknown };
    "client.Log": { args: [input: ClientLogInput]; result: null };
    "client.Progress": { args: [input: ClientProgressInput]; result: null };
    "client.ResourceUpdated": { args: [input: ClientResourceUpdatedInput]; result: null };
    "code.Run": { args: [input: CodeRunInput]; result: CodeRunOutput };
    "code.Search": { args: [input?: CodeSearchInput]; result: CodeSearchOutput };
    "crypto.Hash": { args: unknown[]; result: string };
    "crypto.Hmac": { args: unknown[]; result: string };
    "crypto.HmacWith": { args: unknown[]; result: string };
    "crypto.VerifyHmac": { args: [input: CryptoVerifyHmacInput]; result: CryptoVerifyHmacOutput };
    "encoding.base64.Decode": { args: unknown[]; result: string };
    "encoding.base64.Encode": { args: unknown[]; result: string };
    "encoding.hex.Decode": { args: unknown[]; result: string };
    "encoding.hex.Encode": { args: unknown[]; result: string };
    "encoding.json.Decode": { args: unknown[]; result: unknown };
    "encoding.json.Encode": { args: unknown[]; result: string };
    "encoding.json.Parse": { args: unknown[]; result: unknown };
    "encoding.yaml.Decode": { args: unknown[]; result: unknown };
    "encoding.yaml.Encode": { args: unknown[]; result: string };
    "fs.data.AppendFile": { args: unknown[]; result: number };
    "fs.data.AppendFileBuffer": { args: unknown[]; result: number };
    "fs.data.BaseName": { args: unknown[]; result: string };
    "fs.data.Copy": { args: unknown[]; result: null };
    "fs.data.Exists": { args: unknown[]; result: boolean };
    "fs.data.ExtName": { args: unknown[]; result: string };
    "fs.data.Glob": { args: unknown[]; result: unknown };
    "fs.data.IsDir": { args: unknown[]; result: boolean };
    "fs.data.IsFile": { args: unknown[]; result: boolean };
    "fs.data.Mkdir": { args: unknown[]; result: null };
    "fs.data.MkdirAll": { args: unknown[]; result: null };
    "fs.data.Move": { args: unknown[]; result: null };
    "fs.data.ReadDir": { args: unknown[]; result: unknown };
    "fs.data.ReadFile": { args: unknown[]; result: string };
    "fs.data.ReadFileBuffer": { args: unknown[]; result: string };
    "fs.data.Remove": { args: unknown[]; result: null };
    "fs.data.RemoveAll": { args: unknown[]; result: null };
    "fs.data.Size": { args: unknown[]; result: number };
    "fs.data.WriteFile": { args: unknown[]; result: number };
    "fs.data.WriteFileBuffer": { args: unknown[]; result: number };
    "gateway.AbortRun": { args: [input: GatewayAbortRunInput]; result: GatewayAbortRunOutput };
    "gateway.AppendEvent": { args: [input: GatewayAppendEventInput]; result: GatewayAppendEventOutput };
    "gateway.BindAgentForContext": { args: [input: GatewayBindAgentForContextInput]; result: GatewayBindAgentForContextOutput };
    "gateway.CleanupSession": { args: [input?: GatewayCleanupSessionInput]; result: GatewayCleanupSessionOutput };
    "gateway.CreateAgent": { args: [input: GatewayCreateAgentInput]; result: GatewayCreateAgentOutput };
    "gateway.DeleteAgent": { args: [input: GatewayDeleteAgentInput]; result: GatewayDeleteAgentOutput };
    "gateway.GetAgent": { args: [input: GatewayGetAgentInput]; result: GatewayGetAgentOutput };
    "gateway.GetHealth": { args: unknown[]; result: GatewayGetHealthOutput };
    "gateway.GetRun": { args: [input: GatewayGetRunInput]; result: GatewayGetRunOutput };
    "gateway.ListAgentBindings": { args: [input?: GatewayListAgentBindingsInput]; result: GatewayListAgentBindingsOutput };
    "gateway.ListAgents": { args: [input?: GatewayListAgentsInput]; result: GatewayListAgentsOutput };
    "gateway.ListEvents": { args: [input?: GatewayListEventsInput]; result: GatewayListEventsOutput };
    "gateway.ListRuns": { args: [input?: GatewayListRunsInput]; result: GatewayListRunsOutput };
    "gateway.ListSessions": { args: [input?: GatewayListSessionsInput]; result: GatewayListSessionsOutput };
    "gateway.ResolveAgentForContext": { args: [input?: GatewayResolveAgentForContextInput]; result: GatewayResolveAgentForContextOutput };
    "gateway.ResolveSession": { args: [input: GatewayResolveSessionInput]; result: GatewayResolveSessionOutput };
    "gateway.RouteMessage": { args: [input: GatewayRouteMessageInput]; result: GatewayRouteMessageOutput };
    "gateway.RunStream": { args: [input?: GatewayRunStreamInput]; result: GatewayRunStreamOutput };
    "gateway.SendInput": { args: [input: GatewaySendInputInput]; result: GatewaySendInputOutput };
    "gateway.SetDefaultAgent": { args: [input: GatewaySetDefaultAgentInput]; result: GatewaySetDefaultAgentOutput };
    "gateway.UnbindAgentForContext": { args: [input?: GatewayUnbindAgentForContextInput]; result: GatewayUnbindAgentForContextOutput };
    "gateway.VerifyJournal": { args: [input?: GatewayVerifyJournalInput]; result: GatewayVerifyJournalOutput };
    "gateway.WatchRun": { args: [input: GatewayWatchRunInput]; result: GatewayWatchRunOutput };
    "hooks.Output": { args: [input: HooksOutputInput]; result: string };
    "http.Delete": { args: unknown[]; result: HttpDeleteOutput };
    "http.Fetch": { args: [input: HttpFetchInput]; result: HttpFetchOutput };
    "http.Get": { args: unknown[]; result: HttpGetOutput };
    "http.Patch": { args: unknown[]; result: HttpPatchOutput };
    "http.Post": { args: unknown[]; result: HttpPostOutput };
    "http.Put": { args: unknown[]; result: HttpPutOutput };
    "http.Send": { args: unknown[]; result: HttpSendOutput };
    "http.Stream": { args: unknown[]; result: HttpStreamOutput };
    "jobs.Cancel": { args: [input: JobsCancelInput]; result: JobsCancelOutput };
    "jobs.Get": { args: [input: JobsGetInput]; result: JobsGetOutput };
    "jobs.List": { args: [input?: JobsListInput]; result: JobsListOutput };
    "jobs.Start": { args: [input: JobsStartInput]; result: JobsStartOutput };
    "jobs.Watch": { args: [input: JobsWatchInput]; result: JobsWatchOutput };
    "json.Decode": { args: unknown[]; result: unknown };
    "json.Encode": { args: unknown[]; result: string };
    "json.Parse": { args: unknown[]; result: unknown };
    "json.Validate": { args: unknown[]; result: unknown };
    "llm.CONNECTOR.Chat": { args: unknown[]; result: unknown };
    "llm.CONNECTOR.CountTokens": { args: unknown[]; result: unknown };
    "llm.CONNECTOR.Embeddings": { args: unknown[]; result: unknown };
    "llm.CONNECTOR.Messages": { args: unknown[]; result: unknown };
    "llm.CONNECTOR.Responses": { args: unknown[]; result: unknown };
    "llm.ChatCompletions": { args: unknown[]; result: unknown };
    "llm.Usage": { args: [input?: LlmUsageInput]; result: LlmUsageOutput };
    "mcp.CallTool": { args: [input: McpCallToolInput]; result: unknown };
    "mcp.GetPrompt": { args: [input: McpGetPromptInput]; result: unknown };
    "mcp.ListPrompts": { args: [input?: McpListPromptsInput]; result: unknown };
    "mcp.ListResources": { args: [input?: McpListResourcesInput]; result: unknown };
    "mcp.ListTools": { args: [input?: McpListToolsInput]; result: unknown };
    "mcp.ReadResource": { args: [input: McpReadResourceInput]; result: unknown };
    "mcp.Status": { args: [input?: McpStatusInput]; result: McpStatusOutput };
    "sandbox.Create": { args: [input?: SandboxCreateInput]; result: SandboxCreateOutput };
    "sandbox.Exec": { args: [input: SandboxExecInput]; result: SandboxExecOutput };
    "sandbox.Get": { args: [input: SandboxGetInput]; result: SandboxGetOutput };
    "sandbox.Heartbeat": { args: [input?: SandboxHeartbeatInput]; result: SandboxHeartbeatOutput };
    "sandbox.List": { args: [input?: SandboxListInput]; result: SandboxListOutput };
    "sandbox.ListFiles": { args: [input: SandboxListFilesInput]; result: SandboxListFilesOutput };
    "sandbox.ReadFile": { args: [input: SandboxReadFileInput]; result: SandboxReadFileOutput };
    "sandbox.Register": { args: [input?: SandboxRegisterInput]; result: SandboxRegisterOutput };
    "sandbox.Remove": { args: [input: SandboxRemoveInput]; result: SandboxRemoveOutput };
    "sandbox.SendInput": { args: [input: SandboxSendInputInput]; result: null };
    "sandbox.Stop": { args: [input: SandboxStopInput]; result: SandboxStopOutput };
    "sandbox.WriteFile": { args: [input: SandboxWriteFileInput]; result: SandboxWriteFileOutput };
    "schedules.List": { args: [input?: SchedulesListInput]; result: SchedulesListOutput };
    "schedules.NAME.Start": { args: unknown[]; result: SchedulesNameStartOutput };
    "schedules.NAME.Stop": { args: unknown[]; result: SchedulesNameStopOutput };
    "session.Del": { args: unknown[]; result: null };
    "session.Dump": { args: unknown[]; result: unknown };
    "session.Get": { args: unknown[]; result: unknown };
    "session.ID": { args: unknown[]; result: string };
    "session.Set": { args: unknown[]; result: null };
    "shell.Run": { args: [input: ShellRunInput]; result: ShellRunOutput };
    "sql.DATABASE.Exec": { args: [input: SqlDatabaseExecInput]; result: SqlDatabaseExecOutput };
    "sql.DATABASE.Query": { args: [input: SqlDatabaseQueryInput]; result: SqlDatabaseQueryOutput };
    "sql.DATABASE.Transaction": { args: [input: SqlDatabaseTransactionInput]; result: SqlDatabaseTransactionOutput };
    "stores.NAME.Clear": { args: unknown[]; result: null };
    "stores.NAME.Del": { args: unknown[]; result: null };
    "stores.NAME.Get": { args: unknown[]; result: unknown };
    "stores.NAME.GetDel": { args: unknown[]; result: unknown };
    "stores.NAME.Has": { args: unknown[]; result: boolean };
    "stores.NAME.Incr": { args: unknown[]; result: number };
    "stores.NAME.Keys": { args: unknown[]; result: unknown };
    "stores.NAME.Len": { args: unknown[]; result: number };
    "stores.NAME.Set": { args: unknown[]; result: null };
    "system.GetTraffic": { args: unknown[]; result: SystemGetTrafficOutput };
    "system.Info": { args: unknown[]; result: SystemInfoOutput };
    "system.ListProblems": { args: unknown[]; result: SystemListProblemsOutput };
    "system.ListProcesses": { args: [input?: SystemListProcessesInput]; result: SystemListProcessesOutput };
    "system.Metrics": { args: unknown[]; result: SystemMetricsOutput };
    "tokens.Create": { args: [input: TokensCreateInput]; result: TokensCreateOutput };
    "tokens.CreateClient": { args: [input: TokensCreateClientInput]; result: TokensCreateClientOutput };
    "tokens.CreateConsoleLink": { args: unknown[]; result: TokensCreateConsoleLinkOutput };
    "tokens.DecideConsent": { args: [input: TokensDecideConsentInput]; result: TokensDecideConsentOutput };
    "tokens.DecideDevice": { args: [input: TokensDecideDeviceInput]; result: TokensDecideDeviceOutput };
    "tokens.DeleteClient": { args: [input: TokensDeleteClientInput]; result: TokensDeleteClientOutput };
    "tokens.GetConsent": { args: [input: TokensGetConsentInput]; result: TokensGetConsentOutput };
    "tokens.GetDevice": { args: [input: TokensGetDeviceInput]; result: TokensGetDeviceOutput };
    "tokens.List": { args: [input?: TokensListInput]; result: TokensListOutput };
    "tokens.ListClients": { args: [input?: TokensListClientsInput]; result: TokensListClientsOutput };
    "tokens.Revoke": { args: [input: TokensRevokeInput]; result: TokensRevokeOutput };
    "utils.app.Ping": { args: unknown[]; result: UtilsAppPingOutput };
    "utils.arr.Tree": { args: unknown[]; result: unknown };
    "utils.env.Get": { args: unknown[]; result: string };
    "utils.env.GetMany": { args: unknown[]; result: unknown };
    "utils.env.Set": { args: unknown[]; result: null };
    "utils.fmt.Print": { args: unknown[]; result: null };
    "utils.jwt.Make": { args: unknown[]; result: UtilsJwtMakeOutput };
    "utils.jwt.Verify": { args: unknown[]; result: UtilsJwtVerifyOutput };
    "utils.lang.Translate": { args: unknown[]; result: string };
    "utils.now.Date": { args: unknown[]; result: string };
    "utils.now.DateTime": { args: unknown[]; result: string };
    "utils.now.Time": { args: unknown[]; result: string };
    "utils.now.Timestamp": { args: unknown[]; result: number };
    "utils.now.Timestampms": { args: unknown[]; result: number };
    "utils.str.Concat": { args: unknown[]; result: string };
    "utils.str.Join": { args: unknown[]; result: string };
    "utils.str.JoinPath": { args: unknown[]; result: string };
    "utils.str.UUID": { args: unknown[]; result: string };
    "utils.throw.BadRequest": { args: unknown[]; result: null };
    "utils.throw.Exception": { args: unknown[]; result: null };
    "utils.throw.Forbidden": { args: unknown[]; result: null };
    "utils.throw.InternalError": { args: unknown[]; result: null };
    "utils.throw.NotFound": { args: unknown[]; result: null };
    "utils.throw.Unauthorized": { args: unknown[]; result: null };
    "utils.time.After": { args: unknown[]; result: null };
    "utils.time.Sleep": { args: unknown[]; result: null };
    "utils.tree.Flatten": { args: unknown[]; result: unknown };
    "vault.DeleteSecret": { args: [input: VaultDeleteSecretInput]; result: VaultDeleteSecretOutput };
    "vault.GetSecret": { args: [input: VaultGetSecretInput]; result: VaultGetSecretOutput };
    "vault.ListSecrets": { args: [input?: VaultListSecretsInput]; result: VaultListSecretsOutput };
    "vault.PutSecret": { args: [input: VaultPutSecretInput]; result: VaultPutSecretOutput };
}
