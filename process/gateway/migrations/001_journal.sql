-- +goose Up
CREATE TABLE gateway_sessions (
    id          TEXT PRIMARY KEY,
    subject     TEXT NOT NULL,
    session_key TEXT NOT NULL,
    created_at  BIGINT NOT NULL,
    updated_at  BIGINT NOT NULL,
    archived_at BIGINT NOT NULL DEFAULT 0,
    -- The end of the chain, by which missing last events are noticed.
    last_seq    BIGINT NOT NULL DEFAULT 0,
    last_hash   TEXT NOT NULL DEFAULT ''
);
CREATE UNIQUE INDEX gateway_sessions_by_key ON gateway_sessions (subject, session_key) WHERE archived_at = 0;

CREATE TABLE gateway_runs (
    id          TEXT PRIMARY KEY,
    session_id  TEXT NOT NULL REFERENCES gateway_sessions (id) ON DELETE CASCADE,
    owner       TEXT NOT NULL, -- the session's subject
    subject     TEXT NOT NULL, -- who started it
    agent_id    TEXT NOT NULL,
    state       TEXT NOT NULL,
    place       BIGINT NOT NULL, -- the seq of its first event, by which runs take turns
    replica     TEXT NOT NULL, -- which carries it out; '' once that has handed it over
    aborted     TEXT NOT NULL DEFAULT '', -- why, for its replica to act on
    created_at  BIGINT NOT NULL,
    started_at  BIGINT NOT NULL DEFAULT 0,
    finished_at BIGINT NOT NULL DEFAULT 0,
    ending      BYTEA, -- its outcome and error, as JSON
    resumption  BYTEA  -- the call to make again, until it has ended
);
CREATE INDEX gateway_runs_by_session ON gateway_runs (session_id, id);
CREATE INDEX gateway_runs_open ON gateway_runs (session_id) WHERE finished_at = 0;

-- Each replica's last commit to the journal, by which it tells whether one whose answer was lost happened.
CREATE TABLE gateway_commits (
    replica TEXT PRIMARY KEY,
    number  BIGINT NOT NULL
);

CREATE TABLE gateway_events (
    session_id TEXT NOT NULL REFERENCES gateway_sessions (id) ON DELETE CASCADE,
    seq        BIGINT NOT NULL,
    id         TEXT NOT NULL,
    run_id     TEXT NOT NULL, -- '' for a caller's own
    source     TEXT NOT NULL,
    kind       TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    hash       TEXT NOT NULL,
    payload    TEXT NOT NULL,
    PRIMARY KEY (session_id, seq)
);
CREATE UNIQUE INDEX gateway_events_by_id ON gateway_events (session_id, id) WHERE source = 'caller';
CREATE INDEX gateway_events_by_run ON gateway_events (run_id, seq);
CREATE INDEX gateway_events_history ON gateway_events (session_id, seq) WHERE source = 'agent' AND kind IN ('message', 'tool_result');
