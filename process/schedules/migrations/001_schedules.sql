-- +goose Up
CREATE TABLE schedule_runs (
    schedule   TEXT PRIMARY KEY,               -- its id, in lower case
    stopped    BOOLEAN NOT NULL DEFAULT FALSE,
    turn_at    BIGINT NOT NULL DEFAULT 0,      -- of its last turn or Start, or 0
    skipped    BIGINT NOT NULL DEFAULT 0,
    started_at BIGINT NOT NULL DEFAULT 0,      -- of the run in progress, or 0
    replica    TEXT NOT NULL DEFAULT '',       -- that has that run
    last_run   TEXT NOT NULL DEFAULT 'null'    -- a JSON object, or null
);
