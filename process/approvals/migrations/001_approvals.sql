-- +goose Up
CREATE TABLE approvals (
    id           TEXT PRIMARY KEY,
    seq          BIGINT NOT NULL,           -- of its last change that watchers hear of
    digest       TEXT NOT NULL,             -- keyed, of who calls what with which arguments
    holder       TEXT NOT NULL,             -- keyed, of whom and what a grant would cover
    token_id     TEXT NOT NULL,
    principal    TEXT NOT NULL,
    process      TEXT NOT NULL,
    door         TEXT NOT NULL,
    inside       TEXT NOT NULL,             -- the process that it is nested in, or ''
    replica      TEXT NOT NULL,             -- where it was asked for, which is where a nested call waits
    rule         TEXT NOT NULL,
    risk         TEXT NOT NULL,
    subject_type TEXT NOT NULL,
    decision     TEXT NOT NULL DEFAULT 'pending',
    scope        TEXT NOT NULL DEFAULT '',
    decided_by   TEXT NOT NULL DEFAULT '',
    withdrawn_by TEXT NOT NULL DEFAULT '',
    reason       TEXT NOT NULL DEFAULT '',
    created_at   BIGINT NOT NULL,
    decided_at   BIGINT NOT NULL DEFAULT 0,
    used_at      BIGINT NOT NULL DEFAULT 0,
    expires_at   BIGINT NOT NULL,           -- from then on it bears on no call
    args_bytes   BIGINT NOT NULL,
    args_cut     BOOLEAN NOT NULL,
    -- Last, so that SQLite reads the rest without it.
    args         BYTEA NOT NULL
);
CREATE INDEX approvals_by_seq ON approvals (seq);
CREATE INDEX approvals_by_digest ON approvals (digest, expires_at);
CREATE INDEX approvals_by_holder ON approvals (holder, expires_at);
CREATE INDEX approvals_by_token ON approvals (token_id, expires_at);
CREATE INDEX approvals_by_decision ON approvals (decision, expires_at);

-- One row. Each change updates it first, so that the changes of all gateways on
-- the database take turns, and commit in the order of seq.
CREATE TABLE approvals_clock (seq BIGINT NOT NULL);
INSERT INTO approvals_clock (seq) VALUES (0);
