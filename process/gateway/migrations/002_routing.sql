-- +goose Up
CREATE TABLE gateway_agents (
    id         TEXT PRIMARY KEY, -- in lower case, here and in bindings
    subject    TEXT NOT NULL,    -- who created it
    created_at BIGINT NOT NULL,
    name       TEXT NOT NULL,
    connector  TEXT NOT NULL,
    tools      TEXT NOT NULL,    -- JSON
    scopes     TEXT NOT NULL,    -- JSON: those of the creator's token
    prompt     TEXT NOT NULL
);
CREATE INDEX gateway_agents_by_subject ON gateway_agents (subject);

-- '' stands for any. The row in which all three are '' names the default agent.
CREATE TABLE gateway_bindings (
    principal  TEXT NOT NULL,
    channel    TEXT NOT NULL,
    session_id TEXT NOT NULL,
    id         TEXT NOT NULL,
    agent_id   TEXT NOT NULL,
    PRIMARY KEY (principal, channel, session_id)
);
CREATE INDEX gateway_bindings_by_agent ON gateway_bindings (agent_id);

CREATE TABLE gateway_messages (
    digest TEXT PRIMARY KEY, -- of the subject, channel, conversation and message id
    run_id TEXT NOT NULL REFERENCES gateway_runs (id) ON DELETE CASCADE
);
CREATE INDEX gateway_messages_by_run ON gateway_messages (run_id);
