-- +goose Up
-- A job's arguments are never stored.
CREATE TABLE jobs (
    id          TEXT PRIMARY KEY,
    subject     TEXT NOT NULL,   -- who started it
    owner       TEXT NOT NULL,   -- the subject, or '' for the app
    process     TEXT NOT NULL,
    state       TEXT NOT NULL,
    replica     TEXT NOT NULL,   -- that runs or ran it
    started_at  BIGINT NOT NULL,
    finished_at BIGINT NOT NULL DEFAULT 0,
    size        BIGINT NOT NULL DEFAULT 0, -- of result and chunks
    -- JSON, once it has ended. These come last so that SQLite reads the rest without them.
    failure     BYTEA,
    result      BYTEA,
    chunks      BYTEA
);
CREATE INDEX jobs_by_owner ON jobs (owner, id);
CREATE INDEX jobs_running ON jobs (replica) WHERE state = 'running';
