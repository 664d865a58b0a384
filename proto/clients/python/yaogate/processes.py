# Code generated from proto/processes.json by make generate. DO NOT EDIT.

from __future__ import annotations

from typing import Any, Literal, NotRequired, TypeAlias, TypedDict


class AgentCallInput(TypedDict):
    agent_id: NotRequired[str]
    text: NotRequired[str]
    messages: NotRequired[list[Any] | None]
    options: NotRequired[Any]
    assistant_id: NotRequired[str]
    model: NotRequired[str]
    chat_id: NotRequired[str]
    locale: NotRequired[str]
    route: NotRequired[str]
    metadata: NotRequired[Any]
    skip: NotRequired[Any]
    timeout: NotRequired[float]


class AgentCallOutputResponseUsage(TypedDict):
    prompt_tokens: int
    completion_tokens: int
    total_tokens: int
    usd: NotRequired[float]
    estimated: NotRequired[bool]


class AgentCallOutputResponse(TypedDict):
    run_id: str
    session_id: str
    chat_id: str
    outputs: list[str] | None
    next: NotRequired[Any]
    usage: AgentCallOutputResponseUsage
    turns: int
    tool_calls: int


class AgentCallOutput(TypedDict):
    agent_id: str
    content: NotRequired[str]
    error: NotRequired[str]
    response: NotRequired[AgentCallOutputResponse | None]


class AgentRunCreatedInput(TypedDict):
    agent_id: NotRequired[str]
    text: NotRequired[str]
    messages: NotRequired[list[Any] | None]
    options: NotRequired[Any]


class AgentRunCreatedOutputUsage(TypedDict):
    prompt_tokens: int
    completion_tokens: int
    total_tokens: int
    usd: NotRequired[float]
    estimated: NotRequired[bool]


class AgentRunCreatedOutput(TypedDict):
    run_id: str
    session_id: str
    chat_id: str
    outputs: list[str] | None
    next: NotRequired[Any]
    usage: AgentRunCreatedOutputUsage
    turns: int
    tool_calls: int


class ApprovalsDecideInput(TypedDict):
    approval_id: str
    decision: Literal['allow', 'deny']
    decision_scope: NotRequired[Literal['once', 'session', 'timeboxed']]
    ttl_ms: NotRequired[int]
    reason: NotRequired[str]


class ApprovalsDecideOutput(TypedDict):
    approval_id: str
    principal: str
    token_id: NotRequired[str]
    door: str
    process: str
    inside: NotRequired[str]
    args: Any
    args_bytes: int
    args_truncated: NotRequired[bool]
    subject_type: Literal['tool', 'channel_send', 'secret_access', 'browser_action']
    risk: Literal['low', 'medium', 'high', 'critical']
    rule: str
    decision: Literal['pending', 'allow', 'deny', 'timeout', 'error']
    decision_scope: NotRequired[Literal['once', 'session', 'timeboxed']]
    decided_by: NotRequired[str]
    withdrawn_by: NotRequired[str]
    reason: NotRequired[str]
    created_unix_ms: int
    decided_unix_ms: NotRequired[int]
    used_unix_ms: NotRequired[int]
    expires_unix_ms: NotRequired[int]
    console_url: NotRequired[str]


class ApprovalsExportApprovalsInput(TypedDict):
    format: NotRequired[Literal['ndjson', 'json']]
    decision: NotRequired[Literal['pending', 'allow', 'deny', 'timeout', 'error']]
    principal: NotRequired[str]
    subject_type: NotRequired[Literal['tool', 'channel_send', 'secret_access', 'browser_action']]
    since_unix_ms: NotRequired[int]
    until_unix_ms: NotRequired[int]


class ApprovalsExportApprovalsOutput(TypedDict):
    count: int
    hash: str
    text: NotRequired[str]


class ApprovalsGetApprovalInput(TypedDict):
    approval_id: str


class ApprovalsGetApprovalOutput(TypedDict):
    approval_id: str
    principal: str
    token_id: NotRequired[str]
    door: str
    process: str
    inside: NotRequired[str]
    args: Any
    args_bytes: int
    args_truncated: NotRequired[bool]
    subject_type: Literal['tool', 'channel_send', 'secret_access', 'browser_action']
    risk: Literal['low', 'medium', 'high', 'critical']
    rule: str
    decision: Literal['pending', 'allow', 'deny', 'timeout', 'error']
    decision_scope: NotRequired[Literal['once', 'session', 'timeboxed']]
    decided_by: NotRequired[str]
    withdrawn_by: NotRequired[str]
    reason: NotRequired[str]
    created_unix_ms: int
    decided_unix_ms: NotRequired[int]
    used_unix_ms: NotRequired[int]
    expires_unix_ms: NotRequired[int]
    console_url: NotRequired[str]


class ApprovalsListApprovalsInput(TypedDict):
    decision: NotRequired[Literal['pending', 'allow', 'deny', 'timeout', 'error']]
    principal: NotRequired[str]
    subject_type: NotRequired[Literal['tool', 'channel_send', 'secret_access', 'browser_action']]
    since_unix_ms: NotRequired[int]
    until_unix_ms: NotRequired[int]
    limit: NotRequired[int]
    after: NotRequired[str]


class ApprovalsListApprovalsOutputApproval(TypedDict):
    approval_id: str
    principal: str
    token_id: NotRequired[str]
    door: str
    process: str
    inside: NotRequired[str]
    args: Any
    args_bytes: int
    args_truncated: NotRequired[bool]
    subject_type: Literal['tool', 'channel_send', 'secret_access', 'browser_action']
    risk: Literal['low', 'medium', 'high', 'critical']
    rule: str
    decision: Literal['pending', 'allow', 'deny', 'timeout', 'error']
    decision_scope: NotRequired[Literal['once', 'session', 'timeboxed']]
    decided_by: NotRequired[str]
    withdrawn_by: NotRequired[str]
    reason: NotRequired[str]
    created_unix_ms: int
    decided_unix_ms: NotRequired[int]
    used_unix_ms: NotRequired[int]
    expires_unix_ms: NotRequired[int]
    console_url: NotRequired[str]


class ApprovalsListApprovalsOutput(TypedDict):
    approvals: list[ApprovalsListApprovalsOutputApproval] | None
    next_after: NotRequired[str]


class ApprovalsWatchInput(TypedDict):
    pass


ApprovalsWatchOutput: TypeAlias = None


class AuditExportInput(TypedDict):
    subject: NotRequired[str]
    process: NotRequired[str]
    outcome: NotRequired[Literal['ok', 'denied', 'error']]
    since_unix_ms: NotRequired[int]
    until_unix_ms: NotRequired[int]
    format: NotRequired[Literal['ndjson', 'json']]


class AuditExportOutput(TypedDict):
    count: int
    hash: str
    text: NotRequired[str]


class AuditListInput(TypedDict):
    subject: NotRequired[str]
    process: NotRequired[str]
    outcome: NotRequired[Literal['ok', 'denied', 'error']]
    since_unix_ms: NotRequired[int]
    until_unix_ms: NotRequired[int]
    recent: NotRequired[bool]
    limit: NotRequired[int]
    after: NotRequired[str]


class AuditListOutputRecordNote(TypedDict):
    kind: str
    text: str


class AuditListOutputRecord(TypedDict):
    id: str
    time_unix_ms: int
    subject: str
    token_id: NotRequired[str]
    door: str
    process: str
    outcome: Literal['ok', 'denied', 'error']
    code: NotRequired[str]
    message: NotRequired[str]
    duration_us: int
    call_id: NotRequired[str]
    parent_id: NotRequired[str]
    parent_process: NotRequired[str]
    origin_id: NotRequired[str]
    origin_process: NotRequired[str]
    approval_id: NotRequired[str]
    app: NotRequired[bool]
    notes: NotRequired[list[AuditListOutputRecordNote] | None]
    left_out: NotRequired[int]


class AuditListOutput(TypedDict):
    records: list[AuditListOutputRecord] | None
    next_after: NotRequired[str]


class AuthDeleteProfileInput(TypedDict):
    profile_id: str
    scope: NotRequired[str]


class AuthDeleteProfileOutput(TypedDict):
    deleted: bool


class AuthGetHealthInput(TypedDict):
    scope: NotRequired[str]
    profile_id: NotRequired[str]
    limit: NotRequired[int]
    after: NotRequired[str]


class AuthGetHealthOutputProfile(TypedDict):
    profile_id: str
    scope: str
    state: Literal['ok', 'expiring', 'expired', 'missing', 'static']
    expires_unix_ms: NotRequired[int]
    refreshes: int
    refresh_failures: int
    retry_unix_ms: NotRequired[int]
    error: NotRequired[str]


class AuthGetHealthOutput(TypedDict):
    profiles: list[AuthGetHealthOutputProfile] | None
    next_after: NotRequired[str]


class AuthGetProfileInput(TypedDict):
    profile_id: str
    scope: NotRequired[str]


class AuthGetProfileOutputOauth(TypedDict):
    token_url: str
    client_id: str
    client_secret: NotRequired[str]
    refresh_token: NotRequired[str]
    access_token: NotRequired[str]
    expires_unix_ms: NotRequired[int]
    scopes: NotRequired[list[str] | None]
    params: NotRequired[dict[str, str]]
    client_auth: NotRequired[Literal['basic', 'post']]


class AuthGetProfileOutput(TypedDict):
    profile_id: str
    scope: NotRequired[str]
    api_key: NotRequired[str]
    oauth: NotRequired[AuthGetProfileOutputOauth | None]


class AuthListProfilesInput(TypedDict):
    scope: NotRequired[str]
    profile_id: NotRequired[str]
    limit: NotRequired[int]
    after: NotRequired[str]


class AuthListProfilesOutputProfileOauth(TypedDict):
    token_url: str
    client_id: str
    client_secret: NotRequired[str]
    refresh_token: NotRequired[str]
    access_token: NotRequired[str]
    expires_unix_ms: NotRequired[int]
    scopes: NotRequired[list[str] | None]
    params: NotRequired[dict[str, str]]
    client_auth: NotRequired[Literal['basic', 'post']]


class AuthListProfilesOutputProfile(TypedDict):
    profile_id: str
    scope: NotRequired[str]
    api_key: NotRequired[str]
    oauth: NotRequired[AuthListProfilesOutputProfileOauth | None]


class AuthListProfilesOutput(TypedDict):
    profiles: list[AuthListProfilesOutputProfile] | None
    next_after: NotRequired[str]


class AuthSetProfileInputOauth(TypedDict):
    token_url: str
    client_id: str
    client_secret: NotRequired[str]
    refresh_token: NotRequired[str]
    access_token: NotRequired[str]
    expires_unix_ms: NotRequired[int]
    scopes: NotRequired[list[str] | None]
    params: NotRequired[dict[str, str]]
    client_auth: NotRequired[Literal['basic', 'post']]


class AuthSetProfileInput(TypedDict):
    profile_id: str
    scope: NotRequired[str]
    api_key: NotRequired[str]
    oauth: NotRequired[AuthSetProfileInputOauth | None]


class AuthSetProfileOutputOauth(TypedDict):
    token_url: str
    client_id: str
    client_secret: NotRequired[str]
    refresh_token: NotRequired[str]
    access_token: NotRequired[str]
    expires_unix_ms: NotRequired[int]
    scopes: NotRequired[list[str] | None]
    params: NotRequired[dict[str, str]]
    client_auth: NotRequired[Literal['basic', 'post']]


class AuthSetProfileOutput(TypedDict):
    profile_id: str
    scope: NotRequired[str]
    api_key: NotRequired[str]
    oauth: NotRequired[AuthSetProfileOutputOauth | None]


class BrowserClickInput(TypedDict):
    ref: NotRequired[str]
    selector: NotRequired[str]
    screenshot_on_failure: NotRequired[bool]
    snapshot: NotRequired[bool | None]
    session_id: NotRequired[str]
    timeout_ms: NotRequired[int]
    button: NotRequired[Literal['left', 'right']]
    click_count: NotRequired[int]


class BrowserClickOutputDialog(TypedDict):
    type: str
    message: str
    default_prompt: NotRequired[str]


class BrowserClickOutput(TypedDict):
    success: bool
    url: str
    title: str
    accessibility_tree: NotRequired[str]
    truncated: NotRequired[list[str] | None]
    next_offset: NotRequired[int]
    dialog: NotRequired[BrowserClickOutputDialog | None]
    notice: NotRequired[str]
    new_tabs: NotRequired[list[str] | None]
    selected: NotRequired[list[str] | None]
    scroll_x: NotRequired[int | None]
    scroll_y: NotRequired[int | None]


class BrowserCloseSessionInput(TypedDict):
    session_id: NotRequired[str]


class BrowserCloseSessionOutput(TypedDict):
    closed: bool


class BrowserCloseTabInput(TypedDict):
    tab_id: NotRequired[str]
    session_id: NotRequired[str]


class BrowserCloseTabOutputTabDialog(TypedDict):
    type: str
    message: str
    default_prompt: NotRequired[str]


class BrowserCloseTabOutputTab(TypedDict):
    tab_id: str
    url: str
    title: str
    active: NotRequired[bool]
    dialog: NotRequired[BrowserCloseTabOutputTabDialog | None]


class BrowserCloseTabOutput(TypedDict):
    tabs: list[BrowserCloseTabOutputTab] | None


class BrowserConsoleLogInput(TypedDict):
    min_level: NotRequired[Literal['debug', 'info', 'warning', 'error']]
    since: NotRequired[int]
    limit: NotRequired[int]
    session_id: NotRequired[str]


class BrowserConsoleLogOutputEntry(TypedDict):
    seq: int
    time_unix_ms: int
    tab_id: NotRequired[str]
    level: Literal['debug', 'info', 'warning', 'error']
    text: str
    source: NotRequired[str]


class BrowserConsoleLogOutput(TypedDict):
    entries: list[BrowserConsoleLogOutputEntry] | None
    dropped: NotRequired[int]


class BrowserCreateProfileInput(TypedDict):
    name: str


class BrowserCreateProfileOutput(TypedDict):
    profile_id: str
    name: str
    active: bool
    mode: NotRequired[str]
    created_unix_ms: int
    updated_unix_ms: int


class BrowserCreateSessionInputBudget(TypedDict):
    max_navigation_timeout_ms: NotRequired[int]
    max_action_timeout_ms: NotRequired[int]
    max_session_lifetime_ms: NotRequired[int]
    max_screenshot_bytes: NotRequired[int]
    max_response_bytes: NotRequired[int]
    max_type_input_bytes: NotRequired[int]
    max_tabs: NotRequired[int]
    max_actions_per_session: NotRequired[int]
    max_actions_per_window: NotRequired[int]
    action_rate_window_ms: NotRequired[int]
    max_observe_snapshot_bytes: NotRequired[int]
    max_visible_text_bytes: NotRequired[int]
    max_network_log_entries: NotRequired[int]
    max_action_log_entries: NotRequired[int]
    max_network_log_bytes: NotRequired[int]


class BrowserCreateSessionInput(TypedDict):
    budget: NotRequired[BrowserCreateSessionInputBudget]
    idle_ttl_ms: NotRequired[int]
    allowed_domains: NotRequired[list[str] | None]
    allow_private_targets: NotRequired[bool]
    allow_downloads: NotRequired[bool]
    profile_id: NotRequired[str]
    default: NotRequired[bool]


class BrowserCreateSessionOutputEffectiveBudget(TypedDict):
    max_navigation_timeout_ms: NotRequired[int]
    max_action_timeout_ms: NotRequired[int]
    max_session_lifetime_ms: NotRequired[int]
    max_screenshot_bytes: NotRequired[int]
    max_response_bytes: NotRequired[int]
    max_type_input_bytes: NotRequired[int]
    max_tabs: NotRequired[int]
    max_actions_per_session: NotRequired[int]
    max_actions_per_window: NotRequired[int]
    action_rate_window_ms: NotRequired[int]
    max_observe_snapshot_bytes: NotRequired[int]
    max_visible_text_bytes: NotRequired[int]
    max_network_log_entries: NotRequired[int]
    max_action_log_entries: NotRequired[int]
    max_network_log_bytes: NotRequired[int]


class BrowserCreateSessionOutput(TypedDict):
    session_id: str
    subject: str
    default: NotRequired[bool]
    created_unix_ms: int
    used_unix_ms: int
    idle_ttl_ms: int
    allowed_domains: NotRequired[list[str] | None]
    allow_private_targets: bool
    allow_downloads: bool
    profile_id: NotRequired[str]
    tabs: int
    actions: int
    effective_budget: BrowserCreateSessionOutputEffectiveBudget


class BrowserDeleteProfileInput(TypedDict):
    profile_id: str


class BrowserDeleteProfileOutput(TypedDict):
    deleted: bool


class BrowserEvaluateInput(TypedDict):
    expression: str
    session_id: NotRequired[str]
    timeout_ms: NotRequired[int]


class BrowserEvaluateOutput(TypedDict):
    value: Any


class BrowserExportPdfInput(TypedDict):
    landscape: NotRequired[bool]
    page_ranges: NotRequired[str]
    session_id: NotRequired[str]


class BrowserExportPdfOutput(TypedDict):
    pdf_base64: str
    mime_type: str
    size_bytes: int


class BrowserGetPermissionsInput(TypedDict):
    session_id: NotRequired[str]


class BrowserGetPermissionsOutput(TypedDict):
    camera: NotRequired[Literal['allow', 'deny']]
    microphone: NotRequired[Literal['allow', 'deny']]
    location: NotRequired[Literal['allow', 'deny']]
    clipboard: NotRequired[Literal['allow', 'deny']]
    notifications: NotRequired[Literal['allow', 'deny']]


class BrowserGetSessionInput(TypedDict):
    session_id: NotRequired[str]


class BrowserGetSessionOutputEffectiveBudget(TypedDict):
    max_navigation_timeout_ms: NotRequired[int]
    max_action_timeout_ms: NotRequired[int]
    max_session_lifetime_ms: NotRequired[int]
    max_screenshot_bytes: NotRequired[int]
    max_response_bytes: NotRequired[int]
    max_type_input_bytes: NotRequired[int]
    max_tabs: NotRequired[int]
    max_actions_per_session: NotRequired[int]
    max_actions_per_window: NotRequired[int]
    action_rate_window_ms: NotRequired[int]
    max_observe_snapshot_bytes: NotRequired[int]
    max_visible_text_bytes: NotRequired[int]
    max_network_log_entries: NotRequired[int]
    max_action_log_entries: NotRequired[int]
    max_network_log_bytes: NotRequired[int]


class BrowserGetSessionOutput(TypedDict):
    session_id: str
    subject: str
    default: NotRequired[bool]
    created_unix_ms: int
    used_unix_ms: int
    idle_ttl_ms: int
    allowed_domains: NotRequired[list[str] | None]
    allow_private_targets: bool
    allow_downloads: bool
    profile_id: NotRequired[str]
    tabs: int
    actions: int
    effective_budget: BrowserGetSessionOutputEffectiveBudget


class BrowserGetTitleInput(TypedDict):
    session_id: NotRequired[str]


class BrowserGetTitleOutput(TypedDict):
    title: str


class BrowserHandleDialogInput(TypedDict):
    accept: bool
    prompt_text: NotRequired[str | None]
    session_id: NotRequired[str]


class BrowserHandleDialogOutputDialog(TypedDict):
    type: str
    message: str
    default_prompt: NotRequired[str]


class BrowserHandleDialogOutput(TypedDict):
    accessibility_tree: NotRequired[str]
    truncated: NotRequired[list[str] | None]
    next_offset: NotRequired[int]
    dialog: NotRequired[BrowserHandleDialogOutputDialog | None]
    notice: NotRequired[str]


class BrowserHealthInput(TypedDict):
    pass


class BrowserHealthOutput(TypedDict):
    status: str
    problem: NotRequired[str]
    version: NotRequired[str]
    sandboxed: NotRequired[bool | None]
    active_sessions: int


class BrowserHighlightInput(TypedDict):
    ref: NotRequired[str]
    selector: NotRequired[str]
    screenshot_on_failure: NotRequired[bool]
    snapshot: NotRequired[bool | None]
    session_id: NotRequired[str]
    timeout_ms: NotRequired[int]
    duration_ms: NotRequired[int]


class BrowserHighlightOutputDialog(TypedDict):
    type: str
    message: str
    default_prompt: NotRequired[str]


class BrowserHighlightOutput(TypedDict):
    success: bool
    url: str
    title: str
    accessibility_tree: NotRequired[str]
    truncated: NotRequired[list[str] | None]
    next_offset: NotRequired[int]
    dialog: NotRequired[BrowserHighlightOutputDialog | None]
    notice: NotRequired[str]
    new_tabs: NotRequired[list[str] | None]
    selected: NotRequired[list[str] | None]
    scroll_x: NotRequired[int | None]
    scroll_y: NotRequired[int | None]


class BrowserInspectSessionInput(TypedDict):
    session_id: NotRequired[str]


class BrowserInspectSessionOutputEffectiveBudget(TypedDict):
    max_navigation_timeout_ms: NotRequired[int]
    max_action_timeout_ms: NotRequired[int]
    max_session_lifetime_ms: NotRequired[int]
    max_screenshot_bytes: NotRequired[int]
    max_response_bytes: NotRequired[int]
    max_type_input_bytes: NotRequired[int]
    max_tabs: NotRequired[int]
    max_actions_per_session: NotRequired[int]
    max_actions_per_window: NotRequired[int]
    action_rate_window_ms: NotRequired[int]
    max_observe_snapshot_bytes: NotRequired[int]
    max_visible_text_bytes: NotRequired[int]
    max_network_log_entries: NotRequired[int]
    max_action_log_entries: NotRequired[int]
    max_network_log_bytes: NotRequired[int]


class BrowserInspectSessionOutputCooky(TypedDict):
    name: str
    domain: str
    path: str
    secure: bool
    http_only: bool
    expires_unix_ms: NotRequired[int]
    value_bytes: int


class BrowserInspectSessionOutputStorageItem(TypedDict):
    origin: str
    key: str
    value_bytes: int


class BrowserInspectSessionOutputActionLogItem(TypedDict):
    process: str
    time_unix_ms: int
    duration_ms: int
    outcome: str


class BrowserInspectSessionOutput(TypedDict):
    session_id: str
    subject: str
    default: NotRequired[bool]
    created_unix_ms: int
    used_unix_ms: int
    idle_ttl_ms: int
    allowed_domains: NotRequired[list[str] | None]
    allow_private_targets: bool
    allow_downloads: bool
    profile_id: NotRequired[str]
    tabs: int
    actions: int
    effective_budget: BrowserInspectSessionOutputEffectiveBudget
    mode: NotRequired[str]
    profile_error: NotRequired[str]
    cookies: list[BrowserInspectSessionOutputCooky] | None
    cookies_cut: NotRequired[int]
    storage: list[BrowserInspectSessionOutputStorageItem] | None
    storage_cut: NotRequired[int]
    action_log: list[BrowserInspectSessionOutputActionLogItem] | None
    action_log_cut: NotRequired[int]


class BrowserListDownloadArtifactsInput(TypedDict):
    session_id: NotRequired[str]


class BrowserListDownloadArtifactsOutputArtifact(TypedDict):
    artifact_id: str
    state: str
    source_url: str
    file_name: str
    created_unix_ms: int
    size_bytes: int
    mime_type: NotRequired[str]
    sha256: NotRequired[str]
    quarantined: bool
    quarantine_reason: NotRequired[str]
    error: NotRequired[str]


class BrowserListDownloadArtifactsOutput(TypedDict):
    artifacts: list[BrowserListDownloadArtifactsOutputArtifact] | None


class BrowserListProfilesInput(TypedDict):
    limit: NotRequired[int]
    after: NotRequired[str]


class BrowserListProfilesOutputProfile(TypedDict):
    profile_id: str
    name: str
    active: bool
    mode: NotRequired[str]
    created_unix_ms: int
    updated_unix_ms: int


class BrowserListProfilesOutput(TypedDict):
    profiles: list[BrowserListProfilesOutputProfile] | None
    next_after: NotRequired[str]


class BrowserListSessionsInput(TypedDict):
    limit: NotRequired[int]
    after: NotRequired[str]


class BrowserListSessionsOutputSessionEffectiveBudget(TypedDict):
    max_navigation_timeout_ms: NotRequired[int]
    max_action_timeout_ms: NotRequired[int]
    max_session_lifetime_ms: NotRequired[int]
    max_screenshot_bytes: NotRequired[int]
    max_response_bytes: NotRequired[int]
    max_type_input_bytes: NotRequired[int]
    max_tabs: NotRequired[int]
    max_actions_per_session: NotRequired[int]
    max_actions_per_window: NotRequired[int]
    action_rate_window_ms: NotRequired[int]
    max_observe_snapshot_bytes: NotRequired[int]
    max_visible_text_bytes: NotRequired[int]
    max_network_log_entries: NotRequired[int]
    max_action_log_entries: NotRequired[int]
    max_network_log_bytes: NotRequired[int]


class BrowserListSessionsOutputSession(TypedDict):
    session_id: str
    subject: str
    default: NotRequired[bool]
    created_unix_ms: int
    used_unix_ms: int
    idle_ttl_ms: int
    allowed_domains: NotRequired[list[str] | None]
    allow_private_targets: bool
    allow_downloads: bool
    profile_id: NotRequired[str]
    tabs: int
    actions: int
    effective_budget: BrowserListSessionsOutputSessionEffectiveBudget


class BrowserListSessionsOutput(TypedDict):
    sessions: list[BrowserListSessionsOutputSession] | None
    next_after: NotRequired[str]


class BrowserListTabsInput(TypedDict):
    session_id: NotRequired[str]


class BrowserListTabsOutputTabDialog(TypedDict):
    type: str
    message: str
    default_prompt: NotRequired[str]


class BrowserListTabsOutputTab(TypedDict):
    tab_id: str
    url: str
    title: str
    active: NotRequired[bool]
    dialog: NotRequired[BrowserListTabsOutputTabDialog | None]


class BrowserListTabsOutput(TypedDict):
    tabs: list[BrowserListTabsOutputTab] | None


class BrowserNavigateInput(TypedDict):
    url: str
    snapshot: NotRequired[bool | None]
    session_id: NotRequired[str]
    timeout_ms: NotRequired[int]


class BrowserNavigateOutputDownload(TypedDict):
    artifact_id: str
    state: str
    source_url: str
    file_name: str
    created_unix_ms: int
    size_bytes: int
    mime_type: NotRequired[str]
    sha256: NotRequired[str]
    quarantined: bool
    quarantine_reason: NotRequired[str]
    error: NotRequired[str]


class BrowserNavigateOutputDialog(TypedDict):
    type: str
    message: str
    default_prompt: NotRequired[str]


class BrowserNavigateOutput(TypedDict):
    final_url: str
    status_code: int
    title: str
    download: NotRequired[BrowserNavigateOutputDownload | None]
    accessibility_tree: NotRequired[str]
    truncated: NotRequired[list[str] | None]
    next_offset: NotRequired[int]
    dialog: NotRequired[BrowserNavigateOutputDialog | None]
    notice: NotRequired[str]


class BrowserNetworkLogInput(TypedDict):
    since: NotRequired[int]
    limit: NotRequired[int]
    session_id: NotRequired[str]


class BrowserNetworkLogOutputEntry(TypedDict):
    seq: int
    time_unix_ms: int
    tab_id: NotRequired[str]
    method: str
    url: str
    type: str
    status_code: NotRequired[int]
    bytes: NotRequired[int]
    duration_ms: NotRequired[int]
    error: NotRequired[str]


class BrowserNetworkLogOutputRefusedItem(TypedDict):
    address: str
    reason: str


class BrowserNetworkLogOutput(TypedDict):
    entries: list[BrowserNetworkLogOutputEntry] | None
    dropped: NotRequired[int]
    refused: NotRequired[list[BrowserNetworkLogOutputRefusedItem] | None]


class BrowserObserveInput(TypedDict):
    ref: NotRequired[str]
    selector: NotRequired[str]
    offset: NotRequired[int]
    max_bytes: NotRequired[int]
    include_visible_text: NotRequired[bool | None]
    include_dom: NotRequired[bool]
    session_id: NotRequired[str]
    timeout_ms: NotRequired[int]


class BrowserObserveOutputDialog(TypedDict):
    type: str
    message: str
    default_prompt: NotRequired[str]


class BrowserObserveOutput(TypedDict):
    url: str
    title: str
    accessibility_tree: NotRequired[str]
    truncated: NotRequired[list[str] | None]
    next_offset: NotRequired[int]
    dialog: NotRequired[BrowserObserveOutputDialog | None]
    notice: NotRequired[str]
    visible_text: NotRequired[str]
    dom: NotRequired[str]


class BrowserOpenTabInput(TypedDict):
    url: NotRequired[str]
    snapshot: NotRequired[bool | None]
    session_id: NotRequired[str]
    timeout_ms: NotRequired[int]


class BrowserOpenTabOutputDownload(TypedDict):
    artifact_id: str
    state: str
    source_url: str
    file_name: str
    created_unix_ms: int
    size_bytes: int
    mime_type: NotRequired[str]
    sha256: NotRequired[str]
    quarantined: bool
    quarantine_reason: NotRequired[str]
    error: NotRequired[str]


class BrowserOpenTabOutputDialog(TypedDict):
    type: str
    message: str
    default_prompt: NotRequired[str]


class BrowserOpenTabOutput(TypedDict):
    tab_id: str
    final_url: str
    status_code: int
    title: str
    download: NotRequired[BrowserOpenTabOutputDownload | None]
    accessibility_tree: NotRequired[str]
    truncated: NotRequired[list[str] | None]
    next_offset: NotRequired[int]
    dialog: NotRequired[BrowserOpenTabOutputDialog | None]
    notice: NotRequired[str]


class BrowserPressInput(TypedDict):
    key: str
    ref: NotRequired[str]
    selector: NotRequired[str]
    screenshot_on_failure: NotRequired[bool]
    snapshot: NotRequired[bool | None]
    session_id: NotRequired[str]
    timeout_ms: NotRequired[int]


class BrowserPressOutputDialog(TypedDict):
    type: str
    message: str
    default_prompt: NotRequired[str]


class BrowserPressOutput(TypedDict):
    success: bool
    url: str
    title: str
    accessibility_tree: NotRequired[str]
    truncated: NotRequired[list[str] | None]
    next_offset: NotRequired[int]
    dialog: NotRequired[BrowserPressOutputDialog | None]
    notice: NotRequired[str]
    new_tabs: NotRequired[list[str] | None]
    selected: NotRequired[list[str] | None]
    scroll_x: NotRequired[int | None]
    scroll_y: NotRequired[int | None]


class BrowserReadDownloadArtifactInput(TypedDict):
    artifact_id: str
    offset: NotRequired[int]
    max_bytes: NotRequired[int]
    session_id: NotRequired[str]


class BrowserReadDownloadArtifactOutput(TypedDict):
    artifact_id: str
    state: str
    source_url: str
    file_name: str
    created_unix_ms: int
    size_bytes: int
    mime_type: NotRequired[str]
    sha256: NotRequired[str]
    quarantined: bool
    quarantine_reason: NotRequired[str]
    error: NotRequired[str]
    content_base64: str
    next_offset: NotRequired[int]
    redacted: NotRequired[bool]


class BrowserRelayActionInput(TypedDict):
    action: Literal['open_tab', 'capture_selection', 'send_page_snapshot']
    url: NotRequired[str]
    ref: NotRequired[str]
    selector: NotRequired[str]
    session_id: NotRequired[str]


class BrowserRelayActionOutputDialog(TypedDict):
    type: str
    message: str
    default_prompt: NotRequired[str]


class BrowserRelayActionOutput(TypedDict):
    tab_id: str
    url: str
    title: str
    accessibility_tree: NotRequired[str]
    truncated: NotRequired[list[str] | None]
    next_offset: NotRequired[int]
    dialog: NotRequired[BrowserRelayActionOutputDialog | None]
    notice: NotRequired[str]
    visible_text: NotRequired[str]
    dom: NotRequired[str]
    selected_text: NotRequired[str]


class BrowserRenameProfileInput(TypedDict):
    profile_id: str
    name: str


class BrowserRenameProfileOutput(TypedDict):
    profile_id: str
    name: str


class BrowserResetStateInput(TypedDict):
    session_id: NotRequired[str]


class BrowserResetStateOutput(TypedDict):
    tab_id: str
    cookies_cleared: int


class BrowserScreenshotInput(TypedDict):
    full_page: NotRequired[bool]
    format: NotRequired[Literal['png', 'jpeg']]
    last_failure: NotRequired[bool]
    session_id: NotRequired[str]


class BrowserScreenshotOutput(TypedDict):
    image_base64: str
    mime_type: str
    truncated: NotRequired[bool]


class BrowserScrollInput(TypedDict):
    delta_x: NotRequired[int]
    delta_y: NotRequired[int]
    ref: NotRequired[str]
    selector: NotRequired[str]
    screenshot_on_failure: NotRequired[bool]
    snapshot: NotRequired[bool | None]
    session_id: NotRequired[str]
    timeout_ms: NotRequired[int]


class BrowserScrollOutputDialog(TypedDict):
    type: str
    message: str
    default_prompt: NotRequired[str]


class BrowserScrollOutput(TypedDict):
    success: bool
    url: str
    title: str
    accessibility_tree: NotRequired[str]
    truncated: NotRequired[list[str] | None]
    next_offset: NotRequired[int]
    dialog: NotRequired[BrowserScrollOutputDialog | None]
    notice: NotRequired[str]
    new_tabs: NotRequired[list[str] | None]
    selected: NotRequired[list[str] | None]
    scroll_x: NotRequired[int | None]
    scroll_y: NotRequired[int | None]


class BrowserSelectInput(TypedDict):
    value: NotRequired[str | None]
    values: NotRequired[list[str] | None]
    ref: NotRequired[str]
    selector: NotRequired[str]
    screenshot_on_failure: NotRequired[bool]
    snapshot: NotRequired[bool | None]
    session_id: NotRequired[str]
    timeout_ms: NotRequired[int]


class BrowserSelectOutputDialog(TypedDict):
    type: str
    message: str
    default_prompt: NotRequired[str]


class BrowserSelectOutput(TypedDict):
    success: bool
    url: str
    title: str
    accessibility_tree: NotRequired[str]
    truncated: NotRequired[list[str] | None]
    next_offset: NotRequired[int]
    dialog: NotRequired[BrowserSelectOutputDialog | None]
    notice: NotRequired[str]
    new_tabs: NotRequired[list[str] | None]
    selected: NotRequired[list[str] | None]
    scroll_x: NotRequired[int | None]
    scroll_y: NotRequired[int | None]


class BrowserSetActiveProfileInput(TypedDict):
    profile_id: NotRequired[str]


class BrowserSetActiveProfileOutput(TypedDict):
    profile_id: NotRequired[str]


class BrowserSetPermissionsInput(TypedDict):
    camera: NotRequired[Literal['allow', 'deny']]
    microphone: NotRequired[Literal['allow', 'deny']]
    location: NotRequired[Literal['allow', 'deny']]
    clipboard: NotRequired[Literal['allow', 'deny']]
    notifications: NotRequired[Literal['allow', 'deny']]
    reset_to_default: NotRequired[bool]
    session_id: NotRequired[str]


class BrowserSetPermissionsOutput(TypedDict):
    camera: NotRequired[Literal['allow', 'deny']]
    microphone: NotRequired[Literal['allow', 'deny']]
    location: NotRequired[Literal['allow', 'deny']]
    clipboard: NotRequired[Literal['allow', 'deny']]
    notifications: NotRequired[Literal['allow', 'deny']]


class BrowserSwitchTabInput(TypedDict):
    tab_id: NotRequired[str]
    session_id: NotRequired[str]


class BrowserSwitchTabOutputDialog(TypedDict):
    type: str
    message: str
    default_prompt: NotRequired[str]


class BrowserSwitchTabOutput(TypedDict):
    accessibility_tree: NotRequired[str]
    truncated: NotRequired[list[str] | None]
    next_offset: NotRequired[int]
    dialog: NotRequired[BrowserSwitchTabOutputDialog | None]
    notice: NotRequired[str]


class BrowserTypeInput(TypedDict):
    text: str
    ref: NotRequired[str]
    selector: NotRequired[str]
    screenshot_on_failure: NotRequired[bool]
    snapshot: NotRequired[bool | None]
    session_id: NotRequired[str]
    timeout_ms: NotRequired[int]
    append: NotRequired[bool]
    submit: NotRequired[bool]


class BrowserTypeOutputDialog(TypedDict):
    type: str
    message: str
    default_prompt: NotRequired[str]


class BrowserTypeOutput(TypedDict):
    success: bool
    url: str
    title: str
    accessibility_tree: NotRequired[str]
    truncated: NotRequired[list[str] | None]
    next_offset: NotRequired[int]
    dialog: NotRequired[BrowserTypeOutputDialog | None]
    notice: NotRequired[str]
    new_tabs: NotRequired[list[str] | None]
    selected: NotRequired[list[str] | None]
    scroll_x: NotRequired[int | None]
    scroll_y: NotRequired[int | None]


class BrowserUploadFileInput(TypedDict):
    file_name: str
    content_base64: str
    ref: NotRequired[str]
    selector: NotRequired[str]
    screenshot_on_failure: NotRequired[bool]
    snapshot: NotRequired[bool | None]
    session_id: NotRequired[str]
    timeout_ms: NotRequired[int]


class BrowserUploadFileOutputDialog(TypedDict):
    type: str
    message: str
    default_prompt: NotRequired[str]


class BrowserUploadFileOutput(TypedDict):
    success: bool
    url: str
    title: str
    accessibility_tree: NotRequired[str]
    truncated: NotRequired[list[str] | None]
    next_offset: NotRequired[int]
    dialog: NotRequired[BrowserUploadFileOutputDialog | None]
    notice: NotRequired[str]
    new_tabs: NotRequired[list[str] | None]
    selected: NotRequired[list[str] | None]
    scroll_x: NotRequired[int | None]
    scroll_y: NotRequired[int | None]


class BrowserWaitForInput(TypedDict):
    text: NotRequired[str]
    gone: NotRequired[bool]
    ref: NotRequired[str]
    selector: NotRequired[str]
    screenshot_on_failure: NotRequired[bool]
    snapshot: NotRequired[bool | None]
    session_id: NotRequired[str]
    timeout_ms: NotRequired[int]


class BrowserWaitForOutputDialog(TypedDict):
    type: str
    message: str
    default_prompt: NotRequired[str]


class BrowserWaitForOutput(TypedDict):
    success: bool
    url: str
    title: str
    accessibility_tree: NotRequired[str]
    truncated: NotRequired[list[str] | None]
    next_offset: NotRequired[int]
    dialog: NotRequired[BrowserWaitForOutputDialog | None]
    notice: NotRequired[str]
    new_tabs: NotRequired[list[str] | None]
    selected: NotRequired[list[str] | None]
    scroll_x: NotRequired[int | None]
    scroll_y: NotRequired[int | None]


class CanvasCloseCanvasInput(TypedDict):
    canvas_id: str


class CanvasCloseCanvasOutput(TypedDict):
    canvas_id: str
    state_version: int
    closed: bool


class CanvasCreateCanvasInputBundleAsset(TypedDict):
    path: str
    text: NotRequired[str]
    content_base64: NotRequired[str]


class CanvasCreateCanvasInputBundle(TypedDict):
    html: str
    assets: NotRequired[list[CanvasCreateCanvasInputBundleAsset] | None]


class CanvasCreateCanvasInput(TypedDict):
    state: Any
    title: NotRequired[str]
    bundle: NotRequired[CanvasCreateCanvasInputBundle | None]
    session_id: NotRequired[str]
    frame_ttl_seconds: NotRequired[float]


class CanvasCreateCanvasOutput(TypedDict):
    canvas_id: str
    state_version: int
    closed: bool
    frame_url: str
    frame_expires_unix_ms: int


class CanvasGetCanvasInput(TypedDict):
    canvas_id: str
    frame_ttl_seconds: NotRequired[float]


class CanvasGetCanvasOutput(TypedDict):
    canvas_id: str
    title: NotRequired[str]
    subject: str
    session_id: NotRequired[str]
    state_version: int
    closed: bool
    has_bundle: bool
    created_unix_ms: int
    updated_unix_ms: int
    frame_url: str
    frame_expires_unix_ms: int
    state: NotRequired[Any]


class CanvasListCanvasesInput(TypedDict):
    session_id: NotRequired[str]
    limit: NotRequired[int]
    after: NotRequired[str]


class CanvasListCanvasesOutputCanvase(TypedDict):
    canvas_id: str
    title: NotRequired[str]
    subject: str
    session_id: NotRequired[str]
    state_version: int
    closed: bool
    has_bundle: bool
    created_unix_ms: int
    updated_unix_ms: int
    frame_url: str
    frame_expires_unix_ms: int
    state: NotRequired[Any]


class CanvasListCanvasesOutput(TypedDict):
    canvases: list[CanvasListCanvasesOutputCanvase] | None
    next_after: NotRequired[str]


class CanvasSubscribeCanvasUpdatesInput(TypedDict):
    canvas_id: str
    after_state_version: NotRequired[int | None]


class CanvasSubscribeCanvasUpdatesOutput(TypedDict):
    canvas_id: str
    state_version: int
    closed: bool


class CanvasUpdateCanvasInput(TypedDict):
    canvas_id: str
    state: NotRequired[Any]
    patch: NotRequired[Any]
    expected_state_version: NotRequired[int | None]


class CanvasUpdateCanvasOutput(TypedDict):
    canvas_id: str
    state_version: int
    closed: bool


class CanvasWaitForEventInput(TypedDict):
    canvas_id: str
    after_seq: NotRequired[int | None]
    timeout_ms: NotRequired[int]


class CanvasWaitForEventOutput(TypedDict):
    seq: int
    kind: str
    component_id: str
    button: NotRequired[str]
    values: NotRequired[Any]
    state_version: int
    created_unix_ms: int


class ClientAskInputRequests(TypedDict):
    method: str
    params: NotRequired[Any]


class ClientAskInput(TypedDict):
    requests: dict[str, ClientAskInputRequests]


class ClientAskOutput(TypedDict):
    pass


class ClientCapabilitiesInput(TypedDict):
    pass


class ClientCapabilitiesOutput(TypedDict):
    pass


class ClientLogInput(TypedDict):
    level: Literal['debug', 'info', 'notice', 'warning', 'error', 'critical', 'alert', 'emergency']
    data: Any
    logger: NotRequired[str]


ClientLogOutput: TypeAlias = None


class ClientProgressInput(TypedDict):
    progress: float
    total: NotRequired[float]
    message: NotRequired[str]


ClientProgressOutput: TypeAlias = None


class ClientResourceUpdatedInput(TypedDict):
    server: str
    uri: str


ClientResourceUpdatedOutput: TypeAlias = None


class CodeRunInput(TypedDict):
    source: str


class CodeRunOutput(TypedDict):
    result: Any
    logs: list[str] | None
    cut: NotRequired[str]


class CodeSearchInput(TypedDict):
    query: NotRequired[str]
    limit: NotRequired[int]
    offset: NotRequired[int]


class CodeSearchOutputMatch(TypedDict):
    name: str
    description: NotRequired[str]
    signature: str


class CodeSearchOutput(TypedDict):
    matches: list[CodeSearchOutputMatch] | None
    total: int
    groups: NotRequired[dict[str, int]]
    note: NotRequired[str]


CryptoHashInput: TypeAlias = list[Any]


CryptoHashOutput: TypeAlias = str


CryptoHmacInput: TypeAlias = list[Any]


CryptoHmacOutput: TypeAlias = str


CryptoHmacWithInput: TypeAlias = list[Any]


CryptoHmacWithOutput: TypeAlias = str


class CryptoVerifyHmacInput(TypedDict):
    secret: str
    data: NotRequired[str]
    data_base64: NotRequired[str]
    signature: str
    algo: NotRequired[str]


class CryptoVerifyHmacOutput(TypedDict):
    valid: bool


EncodingBase64DecodeInput: TypeAlias = list[Any]


EncodingBase64DecodeOutput: TypeAlias = str


EncodingBase64EncodeInput: TypeAlias = list[Any]


EncodingBase64EncodeOutput: TypeAlias = str


EncodingHexDecodeInput: TypeAlias = list[Any]


EncodingHexDecodeOutput: TypeAlias = str


EncodingHexEncodeInput: TypeAlias = list[Any]


EncodingHexEncodeOutput: TypeAlias = str


EncodingJsonDecodeInput: TypeAlias = list[Any]


EncodingJsonDecodeOutput: TypeAlias = Any


EncodingJsonEncodeInput: TypeAlias = list[Any]


EncodingJsonEncodeOutput: TypeAlias = str


EncodingJsonParseInput: TypeAlias = list[Any]


EncodingJsonParseOutput: TypeAlias = Any


EncodingYamlDecodeInput: TypeAlias = list[Any]


EncodingYamlDecodeOutput: TypeAlias = Any


EncodingYamlEncodeInput: TypeAlias = list[Any]


EncodingYamlEncodeOutput: TypeAlias = str


FsDataAppendFileBufferInput: TypeAlias = list[Any]


FsDataAppendFileBufferOutput: TypeAlias = int


FsDataAppendFileInput: TypeAlias = list[Any]


FsDataAppendFileOutput: TypeAlias = int


FsDataBaseNameInput: TypeAlias = list[Any]


FsDataBaseNameOutput: TypeAlias = str


FsDataCopyInput: TypeAlias = list[Any]


FsDataCopyOutput: TypeAlias = None


FsDataExistsInput: TypeAlias = list[Any]


FsDataExistsOutput: TypeAlias = bool


FsDataExtNameInput: TypeAlias = list[Any]


FsDataExtNameOutput: TypeAlias = str


FsDataGlobInput: TypeAlias = list[Any]


FsDataGlobOutput: TypeAlias = list[str] | None


FsDataIsDirInput: TypeAlias = list[Any]


FsDataIsDirOutput: TypeAlias = bool


FsDataIsFileInput: TypeAlias = list[Any]


FsDataIsFileOutput: TypeAlias = bool


FsDataMkdirAllInput: TypeAlias = list[Any]


FsDataMkdirAllOutput: TypeAlias = None


FsDataMkdirInput: TypeAlias = list[Any]


FsDataMkdirOutput: TypeAlias = None


FsDataMoveInput: TypeAlias = list[Any]


FsDataMoveOutput: TypeAlias = None


FsDataReadDirInput: TypeAlias = list[Any]


FsDataReadDirOutput: TypeAlias = list[str] | None


FsDataReadFileBufferInput: TypeAlias = list[Any]


FsDataReadFileBufferOutput: TypeAlias = str


FsDataReadFileInput: TypeAlias = list[Any]


FsDataReadFileOutput: TypeAlias = str


FsDataRemoveAllInput: TypeAlias = list[Any]


FsDataRemoveAllOutput: TypeAlias = None


FsDataRemoveInput: TypeAlias = list[Any]


FsDataRemoveOutput: TypeAlias = None


FsDataSizeInput: TypeAlias = list[Any]


FsDataSizeOutput: TypeAlias = int


FsDataWriteFileBufferInput: TypeAlias = list[Any]


FsDataWriteFileBufferOutput: TypeAlias = int


FsDataWriteFileInput: TypeAlias = list[Any]


FsDataWriteFileOutput: TypeAlias = int


class GatewayAbortRunInput(TypedDict):
    run_id: str
    reason: NotRequired[str]


class GatewayAbortRunOutputUsage(TypedDict):
    prompt_tokens: int
    completion_tokens: int
    total_tokens: int
    usd: NotRequired[float]
    estimated: NotRequired[bool]


class GatewayAbortRunOutputError(TypedDict):
    code: int
    name: str
    message: str


class GatewayAbortRunOutput(TypedDict):
    run_id: str
    session_id: str
    agent_id: str
    subject: str
    state: Literal['queued', 'running', 'waiting_approval', 'succeeded', 'failed', 'cancelled']
    created_at_unix_ms: int
    started_at_unix_ms: NotRequired[int]
    finished_at_unix_ms: NotRequired[int]
    outputs: list[str] | None
    next: NotRequired[Any]
    usage: GatewayAbortRunOutputUsage
    turns: int
    tool_calls: int
    error: NotRequired[GatewayAbortRunOutputError | None]


class GatewayAppendEventInput(TypedDict):
    session_id: NotRequired[str]
    session_key: NotRequired[str]
    kind: str
    payload: Any
    event_id: NotRequired[str]


class GatewayAppendEventOutput(TypedDict):
    event_id: str
    seq: int
    hash: str
    duplicate: bool


class GatewayBindAgentForContextInput(TypedDict):
    principal: NotRequired[str]
    channel: NotRequired[str]
    session_id: NotRequired[str]
    agent_id: str


class GatewayBindAgentForContextOutput(TypedDict):
    binding_id: str
    principal: NotRequired[str]
    channel: NotRequired[str]
    session_id: NotRequired[str]
    agent_id: str


class GatewayCleanupSessionInput(TypedDict):
    session_id: NotRequired[str]
    session_key: NotRequired[str]


class GatewayCleanupSessionOutput(TypedDict):
    session_id: str
    session_key: str
    subject: str
    created_at_unix_ms: int
    updated_at_unix_ms: int
    archived_at_unix_ms: NotRequired[int]
    last_seq: int
    aborted_runs: int


class GatewayCreateAgentInput(TypedDict):
    agent_id: str
    name: NotRequired[str]
    connector: NotRequired[str]
    prompt: NotRequired[str]
    tools: NotRequired[list[str] | None]


class GatewayCreateAgentOutput(TypedDict):
    agent_id: str
    name: NotRequired[str]
    connector: NotRequired[str]
    prompt: NotRequired[str]
    tools: NotRequired[list[str] | None]
    kind: str
    description: NotRequired[str]
    subject: NotRequired[str]
    scopes: NotRequired[list[str] | None]
    created_at_unix_ms: NotRequired[int]


class GatewayDeleteAgentInput(TypedDict):
    agent_id: str


class GatewayDeleteAgentOutput(TypedDict):
    deleted: bool
    removed_bindings: int


class GatewayGetAgentInput(TypedDict):
    agent_id: str


class GatewayGetAgentOutput(TypedDict):
    agent_id: str
    name: NotRequired[str]
    connector: NotRequired[str]
    prompt: NotRequired[str]
    tools: NotRequired[list[str] | None]
    kind: str
    description: NotRequired[str]
    subject: NotRequired[str]
    scopes: NotRequired[list[str] | None]
    created_at_unix_ms: NotRequired[int]


class GatewayGetHealthInput(TypedDict):
    pass


class GatewayGetHealthOutput(TypedDict):
    status: str
    queued_runs: int
    running_runs: int
    waiting_approval_runs: int
    oldest_open_run_unix_ms: NotRequired[int]


class GatewayGetRunInput(TypedDict):
    run_id: str


class GatewayGetRunOutputUsage(TypedDict):
    prompt_tokens: int
    completion_tokens: int
    total_tokens: int
    usd: NotRequired[float]
    estimated: NotRequired[bool]


class GatewayGetRunOutputError(TypedDict):
    code: int
    name: str
    message: str


class GatewayGetRunOutput(TypedDict):
    run_id: str
    session_id: str
    agent_id: str
    subject: str
    state: Literal['queued', 'running', 'waiting_approval', 'succeeded', 'failed', 'cancelled']
    created_at_unix_ms: int
    started_at_unix_ms: NotRequired[int]
    finished_at_unix_ms: NotRequired[int]
    outputs: list[str] | None
    next: NotRequired[Any]
    usage: GatewayGetRunOutputUsage
    turns: int
    tool_calls: int
    error: NotRequired[GatewayGetRunOutputError | None]


class GatewayListAgentBindingsInput(TypedDict):
    principal: NotRequired[str]
    channel: NotRequired[str]
    session_id: NotRequired[str]
    agent_id: NotRequired[str]
    limit: NotRequired[int]
    after: NotRequired[str]


class GatewayListAgentBindingsOutputBinding(TypedDict):
    binding_id: str
    principal: NotRequired[str]
    channel: NotRequired[str]
    session_id: NotRequired[str]
    agent_id: str


class GatewayListAgentBindingsOutput(TypedDict):
    bindings: list[GatewayListAgentBindingsOutputBinding] | None
    next_after: NotRequired[str]


class GatewayListAgentsInput(TypedDict):
    limit: NotRequired[int]
    after: NotRequired[str]


class GatewayListAgentsOutputAgent(TypedDict):
    agent_id: str
    name: NotRequired[str]
    connector: NotRequired[str]
    prompt: NotRequired[str]
    tools: NotRequired[list[str] | None]
    kind: str
    description: NotRequired[str]
    subject: NotRequired[str]
    scopes: NotRequired[list[str] | None]
    created_at_unix_ms: NotRequired[int]


class GatewayListAgentsOutput(TypedDict):
    agents: list[GatewayListAgentsOutputAgent] | None
    default_agent_id: NotRequired[str]
    next_after: NotRequired[str]


class GatewayListEventsInput(TypedDict):
    session_id: NotRequired[str]
    session_key: NotRequired[str]
    run_id: NotRequired[str]
    kind: NotRequired[str]
    after_seq: NotRequired[int]
    limit: NotRequired[int]
    after: NotRequired[str]


class GatewayListEventsOutputEvent(TypedDict):
    event_id: str
    session_id: str
    run_id: NotRequired[str]
    seq: int
    source: str
    kind: str
    payload: Any
    hash: str
    created_at_unix_ms: int


class GatewayListEventsOutput(TypedDict):
    events: list[GatewayListEventsOutputEvent] | None
    next_after: NotRequired[str]


class GatewayListRunsInput(TypedDict):
    session_id: NotRequired[str]
    session_key: NotRequired[str]
    agent_id: NotRequired[str]
    state: NotRequired[Literal['queued', 'running', 'waiting_approval', 'succeeded', 'failed', 'cancelled']]
    limit: NotRequired[int]
    after: NotRequired[str]


class GatewayListRunsOutputRunUsage(TypedDict):
    prompt_tokens: int
    completion_tokens: int
    total_tokens: int
    usd: NotRequired[float]
    estimated: NotRequired[bool]


class GatewayListRunsOutputRunError(TypedDict):
    code: int
    name: str
    message: str


class GatewayListRunsOutputRun(TypedDict):
    run_id: str
    session_id: str
    agent_id: str
    subject: str
    state: Literal['queued', 'running', 'waiting_approval', 'succeeded', 'failed', 'cancelled']
    created_at_unix_ms: int
    started_at_unix_ms: NotRequired[int]
    finished_at_unix_ms: NotRequired[int]
    outputs: list[str] | None
    next: NotRequired[Any]
    usage: GatewayListRunsOutputRunUsage
    turns: int
    tool_calls: int
    error: NotRequired[GatewayListRunsOutputRunError | None]


class GatewayListRunsOutput(TypedDict):
    runs: list[GatewayListRunsOutputRun] | None
    next_after: NotRequired[str]


class GatewayListSessionsInput(TypedDict):
    query: NotRequired[str]
    include_archived: NotRequired[bool]
    limit: NotRequired[int]
    after: NotRequired[str]


class GatewayListSessionsOutputSession(TypedDict):
    session_id: str
    session_key: str
    subject: str
    created_at_unix_ms: int
    updated_at_unix_ms: int
    archived_at_unix_ms: NotRequired[int]
    last_seq: int


class GatewayListSessionsOutput(TypedDict):
    sessions: list[GatewayListSessionsOutputSession] | None
    next_after: NotRequired[str]


class GatewayResolveAgentForContextInput(TypedDict):
    principal: NotRequired[str]
    channel: NotRequired[str]
    session_id: NotRequired[str]


class GatewayResolveAgentForContextOutput(TypedDict):
    agent_id: str
    source: str
    binding_id: NotRequired[str]


class GatewayResolveSessionInput(TypedDict):
    session_key: str
    require_existing: NotRequired[bool]
    reset_session: NotRequired[bool]


class GatewayResolveSessionOutput(TypedDict):
    session_id: str
    session_key: str
    subject: str
    created_at_unix_ms: int
    updated_at_unix_ms: int
    archived_at_unix_ms: NotRequired[int]
    last_seq: int
    created: bool
    reset_applied: bool


class GatewayRouteMessageInput(TypedDict):
    channel: str
    conversation_id: str
    sender: str
    message_id: str
    is_direct_message: NotRequired[bool]
    text: str
    wait_seconds: NotRequired[float | None]


class GatewayRouteMessageOutput(TypedDict):
    accepted: bool
    decision_reason: str
    session_id: NotRequired[str]
    run_id: NotRequired[str]
    agent_id: NotRequired[str]
    state: NotRequired[Literal['queued', 'running', 'waiting_approval', 'succeeded', 'failed', 'cancelled']]
    outputs: list[str] | None


class GatewayRunStreamInput(TypedDict):
    session_id: NotRequired[str]
    session_key: NotRequired[str]
    agent_id: NotRequired[str]
    text: NotRequired[str]
    messages: NotRequired[list[Any] | None]
    options: NotRequired[Any]


class GatewayRunStreamOutputUsage(TypedDict):
    prompt_tokens: int
    completion_tokens: int
    total_tokens: int
    usd: NotRequired[float]
    estimated: NotRequired[bool]


class GatewayRunStreamOutputError(TypedDict):
    code: int
    name: str
    message: str


class GatewayRunStreamOutput(TypedDict):
    run_id: str
    session_id: str
    agent_id: str
    subject: str
    state: Literal['queued', 'running', 'waiting_approval', 'succeeded', 'failed', 'cancelled']
    created_at_unix_ms: int
    started_at_unix_ms: NotRequired[int]
    finished_at_unix_ms: NotRequired[int]
    outputs: list[str] | None
    next: NotRequired[Any]
    usage: GatewayRunStreamOutputUsage
    turns: int
    tool_calls: int
    error: NotRequired[GatewayRunStreamOutputError | None]


class GatewaySendInputInput(TypedDict):
    run_id: str
    text: str


class GatewaySendInputOutput(TypedDict):
    seq: int


class GatewaySetDefaultAgentInput(TypedDict):
    agent_id: str


class GatewaySetDefaultAgentOutput(TypedDict):
    agent_id: str


class GatewayUnbindAgentForContextInput(TypedDict):
    principal: NotRequired[str]
    channel: NotRequired[str]
    session_id: NotRequired[str]


class GatewayUnbindAgentForContextOutput(TypedDict):
    removed: bool


class GatewayVerifyJournalInput(TypedDict):
    session_id: NotRequired[str]
    session_key: NotRequired[str]


class GatewayVerifyJournalOutputFirstBroken(TypedDict):
    seq: int
    event_id: NotRequired[str]
    reason: str


class GatewayVerifyJournalOutput(TypedDict):
    ok: bool
    events: int
    hash: str
    first_broken: NotRequired[GatewayVerifyJournalOutputFirstBroken | None]


class GatewayWatchRunInput(TypedDict):
    run_id: str
    after_seq: NotRequired[int]


class GatewayWatchRunOutputUsage(TypedDict):
    prompt_tokens: int
    completion_tokens: int
    total_tokens: int
    usd: NotRequired[float]
    estimated: NotRequired[bool]


class GatewayWatchRunOutputError(TypedDict):
    code: int
    name: str
    message: str


class GatewayWatchRunOutput(TypedDict):
    run_id: str
    session_id: str
    agent_id: str
    subject: str
    state: Literal['queued', 'running', 'waiting_approval', 'succeeded', 'failed', 'cancelled']
    created_at_unix_ms: int
    started_at_unix_ms: NotRequired[int]
    finished_at_unix_ms: NotRequired[int]
    outputs: list[str] | None
    next: NotRequired[Any]
    usage: GatewayWatchRunOutputUsage
    turns: int
    tool_calls: int
    error: NotRequired[GatewayWatchRunOutputError | None]


class HooksOutputInput(TypedDict):
    action: Literal['send', 'open', 'append', 'replace', 'merge', 'set', 'end', 'message_id', 'block_id', 'end_block']
    id: NotRequired[str]
    message: NotRequired[Any]
    path: NotRequired[str]
    block: NotRequired[str]


HooksOutputOutput: TypeAlias = str


HttpDeleteInput: TypeAlias = list[Any]


class HttpDeleteOutput(TypedDict):
    status: int
    code: int
    data: Any
    headers: dict[str, list[str] | None]
    message: str


class HttpFetchInput(TypedDict):
    url: str
    method: NotRequired[str]
    headers: NotRequired[dict[str, str]]
    body: NotRequired[str]
    body_base64: NotRequired[str]
    redirect: NotRequired[Literal['follow', 'manual', 'error']]


class HttpFetchOutput(TypedDict):
    status: int
    status_text: str
    url: str
    redirected: bool
    headers: dict[str, str]
    set_cookie: NotRequired[list[str] | None]
    body: NotRequired[str]
    body_base64: NotRequired[str]


HttpGetInput: TypeAlias = list[Any]


class HttpGetOutput(TypedDict):
    status: int
    code: int
    data: Any
    headers: dict[str, list[str] | None]
    message: str


HttpPatchInput: TypeAlias = list[Any]


class HttpPatchOutput(TypedDict):
    status: int
    code: int
    data: Any
    headers: dict[str, list[str] | None]
    message: str


HttpPostInput: TypeAlias = list[Any]


class HttpPostOutput(TypedDict):
    status: int
    code: int
    data: Any
    headers: dict[str, list[str] | None]
    message: str


HttpPutInput: TypeAlias = list[Any]


class HttpPutOutput(TypedDict):
    status: int
    code: int
    data: Any
    headers: dict[str, list[str] | None]
    message: str


HttpSendInput: TypeAlias = list[Any]


class HttpSendOutput(TypedDict):
    status: int
    code: int
    data: Any
    headers: dict[str, list[str] | None]
    message: str


HttpStreamInput: TypeAlias = list[Any]


class HttpStreamOutput(TypedDict):
    status: int
    code: int
    data: Any
    headers: dict[str, list[str] | None]
    message: str


class JobsCancelInput(TypedDict):
    job_id: str


class JobsCancelOutputError(TypedDict):
    code: int
    name: str
    message: str


class JobsCancelOutput(TypedDict):
    job_id: str
    process: str
    subject: str
    state: Literal['running', 'succeeded', 'failed', 'cancelled', 'interrupted']
    started_unix_ms: int
    finished_unix_ms: NotRequired[int]
    result: NotRequired[Any]
    error: NotRequired[JobsCancelOutputError | None]


class JobsGetInput(TypedDict):
    job_id: str


class JobsGetOutputError(TypedDict):
    code: int
    name: str
    message: str


class JobsGetOutput(TypedDict):
    job_id: str
    process: str
    subject: str
    state: Literal['running', 'succeeded', 'failed', 'cancelled', 'interrupted']
    started_unix_ms: int
    finished_unix_ms: NotRequired[int]
    result: NotRequired[Any]
    error: NotRequired[JobsGetOutputError | None]


class JobsListInput(TypedDict):
    state: NotRequired[Literal['running', 'succeeded', 'failed', 'cancelled', 'interrupted']]
    limit: NotRequired[int]
    after: NotRequired[str]


class JobsListOutputJobError(TypedDict):
    code: int
    name: str
    message: str


class JobsListOutputJob(TypedDict):
    job_id: str
    process: str
    subject: str
    state: Literal['running', 'succeeded', 'failed', 'cancelled', 'interrupted']
    started_unix_ms: int
    finished_unix_ms: NotRequired[int]
    result: NotRequired[Any]
    error: NotRequired[JobsListOutputJobError | None]


class JobsListOutput(TypedDict):
    jobs: list[JobsListOutputJob] | None
    next_after: NotRequired[str]


class JobsStartInput(TypedDict):
    process: str
    args: NotRequired[Any]
    timeout_seconds: NotRequired[float]
    stream: NotRequired[bool | None]


class JobsStartOutputError(TypedDict):
    code: int
    name: str
    message: str


class JobsStartOutput(TypedDict):
    job_id: str
    process: str
    subject: str
    state: Literal['running', 'succeeded', 'failed', 'cancelled', 'interrupted']
    started_unix_ms: int
    finished_unix_ms: NotRequired[int]
    result: NotRequired[Any]
    error: NotRequired[JobsStartOutputError | None]


class JobsWatchInput(TypedDict):
    job_id: str
    after_seq: NotRequired[int]


class JobsWatchOutputError(TypedDict):
    code: int
    name: str
    message: str


class JobsWatchOutput(TypedDict):
    job_id: str
    process: str
    subject: str
    state: Literal['running', 'succeeded', 'failed', 'cancelled', 'interrupted']
    started_unix_ms: int
    finished_unix_ms: NotRequired[int]
    result: NotRequired[Any]
    error: NotRequired[JobsWatchOutputError | None]


JsonDecodeInput: TypeAlias = list[Any]


JsonDecodeOutput: TypeAlias = Any


JsonEncodeInput: TypeAlias = list[Any]


JsonEncodeOutput: TypeAlias = str


JsonParseInput: TypeAlias = list[Any]


JsonParseOutput: TypeAlias = Any


JsonValidateInput: TypeAlias = list[Any]


JsonValidateOutput: TypeAlias = str | None


LlmChatCompletionsInput: TypeAlias = list[Any]


LlmChatCompletionsOutput: TypeAlias = Any


LlmConnectorChatInput: TypeAlias = list[Any]


LlmConnectorCountTokensInput: TypeAlias = list[Any]


LlmConnectorEmbeddingsInput: TypeAlias = list[Any]


LlmConnectorMessagesInput: TypeAlias = list[Any]


LlmConnectorResponsesInput: TypeAlias = list[Any]


class LlmUsageInput(TypedDict):
    group_by: NotRequired[list[Literal['day', 'subject', 'token_id', 'connector', 'model']] | None]
    subject: NotRequired[str]
    token_id: NotRequired[str]
    connector: NotRequired[str]
    since_unix_ms: NotRequired[int]
    until_unix_ms: NotRequired[int]
    limit: NotRequired[int]
    after: NotRequired[str]


class LlmUsageOutputUsageItem(TypedDict):
    day: NotRequired[str]
    subject: NotRequired[str]
    token_id: NotRequired[str]
    connector: NotRequired[str]
    model: NotRequired[str]
    requests: int
    failed: int
    estimated: int
    unpriced: int
    input_tokens: int
    cache_read_tokens: int
    cache_write_tokens: int
    output_tokens: int
    cost_usd: float


class LlmUsageOutputBudgetLimit(TypedDict):
    tokens: NotRequired[int]
    usd: NotRequired[float]


class LlmUsageOutputBudgetSpent(TypedDict):
    tokens: NotRequired[int]
    usd: NotRequired[float]


class LlmUsageOutputBudget(TypedDict):
    token_id: str
    limit: LlmUsageOutputBudgetLimit
    spent: LlmUsageOutputBudgetSpent


class LlmUsageOutput(TypedDict):
    usage: list[LlmUsageOutputUsageItem] | None
    budgets: list[LlmUsageOutputBudget] | None
    next_after: NotRequired[str]


class McpCallToolInput(TypedDict):
    server: NotRequired[str]
    name: str
    arguments: NotRequired[Any]


class McpCallToolOutput(TypedDict):
    pass


class McpGetPromptInput(TypedDict):
    server: NotRequired[str]
    name: str
    arguments: NotRequired[Any]


class McpGetPromptOutput(TypedDict):
    pass


class McpListPromptsInput(TypedDict):
    server: NotRequired[str]


class McpListPromptsOutput(TypedDict):
    pass


class McpListResourcesInput(TypedDict):
    server: NotRequired[str]


class McpListResourcesOutput(TypedDict):
    pass


class McpListToolsInput(TypedDict):
    server: NotRequired[str]


class McpListToolsOutput(TypedDict):
    pass


class McpReadResourceInput(TypedDict):
    server: NotRequired[str]
    uri: str


class McpReadResourceOutput(TypedDict):
    pass


class McpStatusInput(TypedDict):
    server: NotRequired[str]


class McpStatusOutputServer(TypedDict):
    id: str
    file: str
    transport: NotRequired[str]
    tools: int
    state: str
    since_unix_ms: NotRequired[int]
    revision: NotRequired[str]
    software: NotRequired[str]
    restarts: int
    last_error: NotRequired[str]
    last_error_at_unix_ms: NotRequired[int]


class McpStatusOutput(TypedDict):
    servers: list[McpStatusOutputServer] | None


class SandboxCreateInputLimits(TypedDict):
    memory_bytes: NotRequired[int]
    processes: NotRequired[int]
    file_bytes: NotRequired[int]


class SandboxCreateInputBudget(TypedDict):
    tokens: NotRequired[int]
    usd: NotRequired[float]


class SandboxCreateInputMount(TypedDict):
    path: str
    read_only: NotRequired[bool]


class SandboxCreateInput(TypedDict):
    scopes: NotRequired[list[str] | None]
    lifecycle: NotRequired[Literal['oneshot', 'session', 'longrunning', 'persistent']]
    idle_timeout: NotRequired[str]
    max_lifetime: NotRequired[str]
    startup_timeout: NotRequired[str]
    limits: NotRequired[SandboxCreateInputLimits]
    budget: NotRequired[SandboxCreateInputBudget | None]
    egress: NotRequired[list[str] | None]
    env: NotRequired[dict[str, str]]
    mounts: NotRequired[list[SandboxCreateInputMount] | None]


class SandboxCreateOutputLimits(TypedDict):
    memory_bytes: NotRequired[int]
    processes: NotRequired[int]
    file_bytes: NotRequired[int]


class SandboxCreateOutput(TypedDict):
    sandbox_id: str
    scopes: list[str] | None
    enforced_by: str
    lifecycle: NotRequired[Literal['oneshot', 'session', 'longrunning', 'persistent']]
    idle_timeout: NotRequired[str]
    max_lifetime: NotRequired[str]
    startup_timeout: NotRequired[str]
    limits: NotRequired[SandboxCreateOutputLimits]


class SandboxExecInputTty(TypedDict):
    rows: int
    cols: int


class SandboxExecInput(TypedDict):
    sandbox_id: str
    command: str
    args: NotRequired[list[str] | None]
    env: NotRequired[dict[str, str]]
    stdin: NotRequired[str]
    cwd: NotRequired[str]
    timeout_seconds: NotRequired[float]
    interactive: NotRequired[bool]
    tty: NotRequired[SandboxExecInputTty | None]
    remove: NotRequired[bool]


class SandboxExecOutput(TypedDict):
    stdout: str
    stderr: str
    stdout_base64: NotRequired[str]
    stderr_base64: NotRequired[str]
    exit_code: int
    truncated: bool


class SandboxGetInput(TypedDict):
    sandbox_id: str
    subject: NotRequired[str]


class SandboxGetOutputLimits(TypedDict):
    memory_bytes: NotRequired[int]
    processes: NotRequired[int]
    file_bytes: NotRequired[int]


class SandboxGetOutputHistoryItem(TypedDict):
    at_unix_ms: int
    cpu_percent: float
    mem_bytes: int
    running_procs: int


class SandboxGetOutput(TypedDict):
    sandbox_id: str
    subject: str
    state: Literal['running', 'stopping', 'stopped', 'lost']
    reason: NotRequired[str]
    adopted: bool
    local: bool
    token_id: NotRequired[str]
    lifecycle: NotRequired[Literal['oneshot', 'session', 'longrunning', 'persistent']]
    idle_timeout: NotRequired[str]
    max_lifetime: NotRequired[str]
    startup_timeout: NotRequired[str]
    limits: NotRequired[SandboxGetOutputLimits]
    cpu_percent: float
    mem_bytes: int
    running_procs: int
    created_unix_ms: int
    last_beat_unix_ms: NotRequired[int]
    ended_unix_ms: NotRequired[int]
    history: NotRequired[list[SandboxGetOutputHistoryItem] | None]


class SandboxHeartbeatInput(TypedDict):
    sandbox_id: NotRequired[str]
    cpu_percent: NotRequired[float]
    mem_bytes: NotRequired[int]
    running_procs: NotRequired[int]


class SandboxHeartbeatOutput(TypedDict):
    action: Literal['ok', 'shutdown']


class SandboxListFilesInput(TypedDict):
    sandbox_id: str
    path: NotRequired[str]
    limit: NotRequired[int]
    after: NotRequired[str]


class SandboxListFilesOutputFile(TypedDict):
    name: str
    type: str
    size: int
    modified_unix_ms: int


class SandboxListFilesOutput(TypedDict):
    files: list[SandboxListFilesOutputFile] | None
    next_after: NotRequired[str]


class SandboxListInput(TypedDict):
    state: NotRequired[Literal['running', 'stopping', 'stopped', 'lost']]
    limit: NotRequired[int]
    after: NotRequired[str]


class SandboxListOutputSandboxLimits(TypedDict):
    memory_bytes: NotRequired[int]
    processes: NotRequired[int]
    file_bytes: NotRequired[int]


class SandboxListOutputSandboxHistoryItem(TypedDict):
    at_unix_ms: int
    cpu_percent: float
    mem_bytes: int
    running_procs: int


class SandboxListOutputSandbox(TypedDict):
    sandbox_id: str
    subject: str
    state: Literal['running', 'stopping', 'stopped', 'lost']
    reason: NotRequired[str]
    adopted: bool
    local: bool
    token_id: NotRequired[str]
    lifecycle: NotRequired[Literal['oneshot', 'session', 'longrunning', 'persistent']]
    idle_timeout: NotRequired[str]
    max_lifetime: NotRequired[str]
    startup_timeout: NotRequired[str]
    limits: NotRequired[SandboxListOutputSandboxLimits]
    cpu_percent: float
    mem_bytes: int
    running_procs: int
    created_unix_ms: int
    last_beat_unix_ms: NotRequired[int]
    ended_unix_ms: NotRequired[int]
    history: NotRequired[list[SandboxListOutputSandboxHistoryItem] | None]


class SandboxListOutput(TypedDict):
    sandboxes: list[SandboxListOutputSandbox] | None
    next_after: NotRequired[str]


class SandboxReadFileInput(TypedDict):
    sandbox_id: str
    path: str
    offset: NotRequired[int]
    length: NotRequired[int]


class SandboxReadFileOutput(TypedDict):
    content: NotRequired[str | None]
    content_base64: NotRequired[str]
    size: int
    next_offset: NotRequired[int]


class SandboxRegisterInputLimits(TypedDict):
    memory_bytes: NotRequired[int]
    processes: NotRequired[int]
    file_bytes: NotRequired[int]


class SandboxRegisterInputBudget(TypedDict):
    tokens: NotRequired[int]
    usd: NotRequired[float]


class SandboxRegisterInput(TypedDict):
    scopes: NotRequired[list[str] | None]
    lifecycle: NotRequired[Literal['oneshot', 'session', 'longrunning', 'persistent']]
    idle_timeout: NotRequired[str]
    max_lifetime: NotRequired[str]
    startup_timeout: NotRequired[str]
    limits: NotRequired[SandboxRegisterInputLimits]
    budget: NotRequired[SandboxRegisterInputBudget | None]
    token_ttl: NotRequired[str]
    egress: NotRequired[list[str] | None]
    env: NotRequired[dict[str, str]]


class SandboxRegisterOutputLimits(TypedDict):
    memory_bytes: NotRequired[int]
    processes: NotRequired[int]
    file_bytes: NotRequired[int]


class SandboxRegisterOutput(TypedDict):
    sandbox_id: str
    token: str
    refresh_token: str
    scopes: list[str] | None
    env: dict[str, str]
    lifecycle: NotRequired[Literal['oneshot', 'session', 'longrunning', 'persistent']]
    idle_timeout: NotRequired[str]
    max_lifetime: NotRequired[str]
    startup_timeout: NotRequired[str]
    limits: NotRequired[SandboxRegisterOutputLimits]


class SandboxRemoveInput(TypedDict):
    sandbox_id: str
    subject: NotRequired[str]


class SandboxRemoveOutput(TypedDict):
    removed: bool


class SandboxSendInputInput(TypedDict):
    sandbox_id: str
    exec_id: str
    data_base64: NotRequired[str]
    eof: NotRequired[bool]
    rows: NotRequired[int]
    cols: NotRequired[int]
    signal: NotRequired[str]


SandboxSendInputOutput: TypeAlias = None


class SandboxStopInput(TypedDict):
    sandbox_id: str
    subject: NotRequired[str]


class SandboxStopOutputLimits(TypedDict):
    memory_bytes: NotRequired[int]
    processes: NotRequired[int]
    file_bytes: NotRequired[int]


class SandboxStopOutputHistoryItem(TypedDict):
    at_unix_ms: int
    cpu_percent: float
    mem_bytes: int
    running_procs: int


class SandboxStopOutput(TypedDict):
    sandbox_id: str
    subject: str
    state: Literal['running', 'stopping', 'stopped', 'lost']
    reason: NotRequired[str]
    adopted: bool
    local: bool
    token_id: NotRequired[str]
    lifecycle: NotRequired[Literal['oneshot', 'session', 'longrunning', 'persistent']]
    idle_timeout: NotRequired[str]
    max_lifetime: NotRequired[str]
    startup_timeout: NotRequired[str]
    limits: NotRequired[SandboxStopOutputLimits]
    cpu_percent: float
    mem_bytes: int
    running_procs: int
    created_unix_ms: int
    last_beat_unix_ms: NotRequired[int]
    ended_unix_ms: NotRequired[int]
    history: NotRequired[list[SandboxStopOutputHistoryItem] | None]


class SandboxWriteFileInput(TypedDict):
    sandbox_id: str
    path: str
    content: NotRequired[str | None]
    content_base64: NotRequired[str]
    append: NotRequired[bool]
    executable: NotRequired[bool]


class SandboxWriteFileOutput(TypedDict):
    size: int


class SchedulesListInput(TypedDict):
    limit: NotRequired[int]
    after: NotRequired[str]


class SchedulesListOutputScheduleLastRunError(TypedDict):
    code: int
    name: str
    message: str


class SchedulesListOutputScheduleLastRun(TypedDict):
    state: Literal['running', 'succeeded', 'failed', 'cancelled', 'interrupted']
    started_unix_ms: int
    finished_unix_ms: NotRequired[int]
    error: NotRequired[SchedulesListOutputScheduleLastRunError | None]


class SchedulesListOutputSchedule(TypedDict):
    schedule_id: str
    state: Literal['waiting', 'running', 'stopped', 'not_loaded']
    enabled: bool
    schedule: NotRequired[str]
    process: NotRequired[str]
    problem: NotRequired[str]
    next_unix_ms: NotRequired[int]
    skipped: int
    last_run: NotRequired[SchedulesListOutputScheduleLastRun | None]


class SchedulesListOutput(TypedDict):
    schedules: list[SchedulesListOutputSchedule] | None
    next_after: NotRequired[str]


SchedulesNameStartInput: TypeAlias = list[Any]


class SchedulesNameStartOutput(TypedDict):
    enabled: bool


SchedulesNameStopInput: TypeAlias = list[Any]


class SchedulesNameStopOutput(TypedDict):
    enabled: bool


SessionDelInput: TypeAlias = list[Any]


SessionDelOutput: TypeAlias = None


SessionDumpInput: TypeAlias = list[Any]


class SessionDumpOutput(TypedDict):
    pass


SessionGetInput: TypeAlias = list[Any]


SessionGetOutput: TypeAlias = Any


SessionIdInput: TypeAlias = list[Any]


SessionIdOutput: TypeAlias = str


SessionSetInput: TypeAlias = list[Any]


SessionSetOutput: TypeAlias = None


class ShellRunInput(TypedDict):
    command: str
    args: NotRequired[list[str] | None]
    env: NotRequired[dict[str, str]]
    stdin: NotRequired[str]
    cwd: NotRequired[str]
    timeout_seconds: NotRequired[float]


class ShellRunOutput(TypedDict):
    stdout: str
    stderr: str
    stdout_base64: NotRequired[str]
    stderr_base64: NotRequired[str]
    exit_code: int
    truncated: bool


class SqlDatabaseExecInput(TypedDict):
    sql: str
    params: NotRequired[list[Any] | None]


class SqlDatabaseExecOutput(TypedDict):
    rows_affected: int


class SqlDatabaseQueryInput(TypedDict):
    sql: str
    params: NotRequired[list[Any] | None]


class SqlDatabaseQueryOutput(TypedDict):
    rows: list[dict[str, Any]] | None
    truncated: bool


class SqlDatabaseTransactionInputStatement(TypedDict):
    sql: str
    params: NotRequired[list[Any] | None]


class SqlDatabaseTransactionInput(TypedDict):
    statements: list[SqlDatabaseTransactionInputStatement] | None


class SqlDatabaseTransactionOutputResult(TypedDict):
    rows: list[dict[str, Any]] | None
    truncated: bool
    rows_affected: int


class SqlDatabaseTransactionOutput(TypedDict):
    results: list[SqlDatabaseTransactionOutputResult] | None


StoresNameClearInput: TypeAlias = list[Any]


StoresNameClearOutput: TypeAlias = None


StoresNameDelInput: TypeAlias = list[Any]


StoresNameDelOutput: TypeAlias = None


StoresNameGetDelInput: TypeAlias = list[Any]


StoresNameGetDelOutput: TypeAlias = Any


StoresNameGetInput: TypeAlias = list[Any]


StoresNameGetOutput: TypeAlias = Any


StoresNameHasInput: TypeAlias = list[Any]


StoresNameHasOutput: TypeAlias = bool


StoresNameIncrInput: TypeAlias = list[Any]


StoresNameIncrOutput: TypeAlias = int


StoresNameKeysInput: TypeAlias = list[Any]


StoresNameKeysOutput: TypeAlias = list[str] | None


StoresNameLenInput: TypeAlias = list[Any]


StoresNameLenOutput: TypeAlias = int


StoresNameSetInput: TypeAlias = list[Any]


StoresNameSetOutput: TypeAlias = None


class SystemGetTrafficInput(TypedDict):
    pass


class SystemGetTrafficOutputStep(TypedDict):
    start_unix_ms: int
    calls: int
    errors: int
    p50_us: NotRequired[int]
    p95_us: NotRequired[int]


class SystemGetTrafficOutputTotal(TypedDict):
    calls: int
    errors: int
    p50_us: NotRequired[int]
    p95_us: NotRequired[int]


class SystemGetTrafficOutput(TypedDict):
    step_ms: int
    steps: list[SystemGetTrafficOutputStep] | None
    total: SystemGetTrafficOutputTotal


class SystemInfoInput(TypedDict):
    pass


SystemInfoOutput = TypedDict(
    'SystemInfoOutput',
    {
        'version': str,
        'protocol_major_version': int,
        'uptime_ms': int,
        'subject': str,
        'scopes': list[str] | None,
        'token_id': str,
        'session_id': NotRequired[str],
        'global': NotRequired[Any],
    },
)


class SystemListProblemsInput(TypedDict):
    pass


class SystemListProblemsOutputProblem(TypedDict):
    file: str
    line: NotRequired[int]
    column: NotRequired[int]
    severity: str
    message: str


class SystemListProblemsOutput(TypedDict):
    problems: list[SystemListProblemsOutputProblem] | None


class SystemListProcessesInput(TypedDict):
    pattern: NotRequired[str]
    limit: NotRequired[int]
    after: NotRequired[str]


class SystemListProcessesOutputProcess(TypedDict):
    name: str
    description: str
    input_schema: NotRequired[Any]
    output_schema: NotRequired[Any]
    positional: NotRequired[bool]
    streams: bool
    read_only: NotRequired[bool]
    tool: NotRequired[str]


class SystemListProcessesOutput(TypedDict):
    processes: list[SystemListProcessesOutputProcess] | None
    next_after: NotRequired[str]


class SystemMetricsInput(TypedDict):
    pass


class SystemMetricsOutput(TypedDict):
    text: str


class TokensCreateClientInput(TypedDict):
    client_name: NotRequired[str]
    subject: NotRequired[str]
    scopes: list[str] | None


class TokensCreateClientOutput(TypedDict):
    client_id: str
    client_name: NotRequired[str]
    grant_types: list[str] | None
    redirect_uris: list[str] | None
    subject: NotRequired[str]
    scopes: NotRequired[list[str] | None]
    created_unix_ms: NotRequired[int]
    client_secret: str


class TokensCreateConsoleLinkInput(TypedDict):
    pass


class TokensCreateConsoleLinkOutput(TypedDict):
    url: str
    expires_unix_ms: int


class TokensCreateInputBudget(TypedDict):
    tokens: NotRequired[int]
    usd: NotRequired[float]


class TokensCreateInput(TypedDict):
    subject: NotRequired[str]
    scopes: list[str] | None
    ttl_seconds: NotRequired[int]
    refresh: NotRequired[bool]
    workspace_id: NotRequired[str]
    budget: NotRequired[TokensCreateInputBudget | None]
    calls_per_minute: NotRequired[int]
    burst: NotRequired[int]


class TokensCreateOutputBudget(TypedDict):
    tokens: NotRequired[int]
    usd: NotRequired[float]


class TokensCreateOutput(TypedDict):
    token: str
    refresh_token: NotRequired[str]
    token_id: str
    parent_id: NotRequired[str]
    subject: str
    scopes: list[str] | None
    workspace_id: NotRequired[str]
    sandbox_id: NotRequired[str]
    client_id: NotRequired[str]
    calls_per_minute: NotRequired[int]
    burst: NotRequired[int]
    budget: NotRequired[TokensCreateOutputBudget]
    refresh: bool
    created_unix_ms: int
    expires_unix_ms: NotRequired[int]
    ended_unix_ms: NotRequired[int]
    end_reason: NotRequired[str]


class TokensDecideConsentInput(TypedDict):
    url: str
    allow: bool
    subject: NotRequired[str]
    scopes: NotRequired[list[str] | None]


class TokensDecideConsentOutput(TypedDict):
    client_id: str
    client_name: NotRequired[str]
    subject: str
    scopes: list[str] | None
    redirect_uri: str
    servers: NotRequired[list[str] | None]
    location: str


class TokensDecideDeviceInput(TypedDict):
    user_code: str
    allow: bool
    subject: NotRequired[str]
    scopes: NotRequired[list[str] | None]


class TokensDecideDeviceOutput(TypedDict):
    client_id: str
    client_name: NotRequired[str]
    subject: str
    scopes: list[str] | None
    user_code: str
    address: str
    expires_unix_ms: int


class TokensDeleteClientInput(TypedDict):
    client_id: str


class TokensDeleteClientOutput(TypedDict):
    revoked: int


class TokensGetConsentInput(TypedDict):
    url: str


class TokensGetConsentOutput(TypedDict):
    client_id: str
    client_name: NotRequired[str]
    subject: str
    scopes: list[str] | None
    redirect_uri: str
    servers: NotRequired[list[str] | None]


class TokensGetDeviceInput(TypedDict):
    user_code: str


class TokensGetDeviceOutput(TypedDict):
    client_id: str
    client_name: NotRequired[str]
    subject: str
    scopes: list[str] | None
    user_code: str
    address: str
    expires_unix_ms: int


class TokensListClientsInput(TypedDict):
    limit: NotRequired[int]
    after: NotRequired[str]


class TokensListClientsOutputClient(TypedDict):
    client_id: str
    client_name: NotRequired[str]
    grant_types: list[str] | None
    redirect_uris: list[str] | None
    subject: NotRequired[str]
    scopes: NotRequired[list[str] | None]
    created_unix_ms: NotRequired[int]


class TokensListClientsOutput(TypedDict):
    clients: list[TokensListClientsOutputClient] | None
    next_after: NotRequired[str]


class TokensListInput(TypedDict):
    subject: NotRequired[str]
    include_ended: NotRequired[bool]
    limit: NotRequired[int]
    after: NotRequired[str]


class TokensListOutputTokenBudget(TypedDict):
    tokens: NotRequired[int]
    usd: NotRequired[float]


class TokensListOutputToken(TypedDict):
    token_id: str
    parent_id: NotRequired[str]
    subject: str
    scopes: list[str] | None
    workspace_id: NotRequired[str]
    sandbox_id: NotRequired[str]
    client_id: NotRequired[str]
    calls_per_minute: NotRequired[int]
    burst: NotRequired[int]
    budget: NotRequired[TokensListOutputTokenBudget]
    refresh: bool
    created_unix_ms: int
    expires_unix_ms: NotRequired[int]
    ended_unix_ms: NotRequired[int]
    end_reason: NotRequired[str]


class TokensListOutput(TypedDict):
    tokens: list[TokensListOutputToken] | None
    next_after: NotRequired[str]


class TokensRevokeInput(TypedDict):
    token_id: str


class TokensRevokeOutput(TypedDict):
    revoked: int


UtilsAppPingInput: TypeAlias = list[Any]


class UtilsAppPingOutput(TypedDict):
    engine: str
    version: str
    root: str


UtilsArrTreeInput: TypeAlias = list[Any]


UtilsArrTreeOutput: TypeAlias = Any


UtilsEnvGetInput: TypeAlias = list[Any]


UtilsEnvGetManyInput: TypeAlias = list[str]


UtilsEnvGetManyOutput: TypeAlias = dict[str, str]


UtilsEnvGetOutput: TypeAlias = str


UtilsEnvSetInput: TypeAlias = list[Any]


UtilsEnvSetOutput: TypeAlias = None


UtilsFmtPrintInput: TypeAlias = list[Any]


UtilsFmtPrintOutput: TypeAlias = None


UtilsJwtMakeInput: TypeAlias = list[Any]


class UtilsJwtMakeOutput(TypedDict):
    token: str
    expires_at: int


UtilsJwtVerifyInput: TypeAlias = list[Any]


class UtilsJwtVerifyOutput(TypedDict):
    id: NotRequired[Any]
    sid: str
    data: NotRequired[Any]
    sub: NotRequired[str]
    iss: NotRequired[str]
    aud: NotRequired[Any]
    exp: float
    nbf: NotRequired[float]
    iat: NotRequired[float]
    jti: NotRequired[str]


UtilsLangTranslateInput: TypeAlias = list[Any]


UtilsLangTranslateOutput: TypeAlias = str


UtilsNowDateInput: TypeAlias = list[Any]


UtilsNowDateOutput: TypeAlias = str


UtilsNowDateTimeInput: TypeAlias = list[Any]


UtilsNowDateTimeOutput: TypeAlias = str


UtilsNowTimeInput: TypeAlias = list[Any]


UtilsNowTimeOutput: TypeAlias = str


UtilsNowTimestampInput: TypeAlias = list[Any]


UtilsNowTimestampOutput: TypeAlias = int


UtilsNowTimestampmsInput: TypeAlias = list[Any]


UtilsNowTimestampmsOutput: TypeAlias = int


UtilsStrConcatInput: TypeAlias = list[Any]


UtilsStrConcatOutput: TypeAlias = str


UtilsStrJoinInput: TypeAlias = list[Any]


UtilsStrJoinOutput: TypeAlias = str


UtilsStrJoinPathInput: TypeAlias = list[Any]


UtilsStrJoinPathOutput: TypeAlias = str


UtilsStrUuidInput: TypeAlias = list[Any]


UtilsStrUuidOutput: TypeAlias = str


UtilsThrowBadRequestInput: TypeAlias = list[Any]


UtilsThrowBadRequestOutput: TypeAlias = None


UtilsThrowExceptionInput: TypeAlias = list[Any]


UtilsThrowExceptionOutput: TypeAlias = None


UtilsThrowForbiddenInput: TypeAlias = list[Any]


UtilsThrowForbiddenOutput: TypeAlias = None


UtilsThrowInternalErrorInput: TypeAlias = list[Any]


UtilsThrowInternalErrorOutput: TypeAlias = None


UtilsThrowNotFoundInput: TypeAlias = list[Any]


UtilsThrowNotFoundOutput: TypeAlias = None


UtilsThrowUnauthorizedInput: TypeAlias = list[Any]


UtilsThrowUnauthorizedOutput: TypeAlias = None


UtilsTimeAfterInput: TypeAlias = list[float | str | Any]


UtilsTimeAfterOutput: TypeAlias = None


UtilsTimeSleepInput: TypeAlias = list[Any]


UtilsTimeSleepOutput: TypeAlias = None


UtilsTreeFlattenInput: TypeAlias = list[Any]


UtilsTreeFlattenOutput: TypeAlias = Any


class VaultDeleteSecretInput(TypedDict):
    scope: str
    key: str


class VaultDeleteSecretOutput(TypedDict):
    deleted: bool


class VaultGetSecretInput(TypedDict):
    scope: str
    key: str
    version: NotRequired[int]


class VaultGetSecretOutput(TypedDict):
    version: int
    value: NotRequired[str]
    value_base64: NotRequired[str]


class VaultListSecretsInput(TypedDict):
    scope: NotRequired[str]
    limit: NotRequired[int]
    after: NotRequired[str]


class VaultListSecretsOutputSecret(TypedDict):
    scope: str
    key: str
    version: int
    origins: list[str] | None
    users: list[str] | None
    any_field: NotRequired[bool]
    updated_unix_ms: int


class VaultListSecretsOutput(TypedDict):
    secrets: list[VaultListSecretsOutputSecret] | None
    next_after: NotRequired[str]


class VaultPutSecretInput(TypedDict):
    scope: str
    key: str
    value: NotRequired[str]
    value_base64: NotRequired[str]
    origins: NotRequired[list[str] | None]
    users: NotRequired[list[str] | None]
    any_field: NotRequired[bool | None]


class VaultPutSecretOutput(TypedDict):
    scope: str
    key: str
    version: int
    origins: list[str] | None
    users: list[str] | None
    any_field: NotRequired[bool]
    updated_unix_ms: int
    warning: NotRequired[str]
