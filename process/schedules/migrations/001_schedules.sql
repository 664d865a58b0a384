-- +goose Up
CREATE TABLE schedule_runs (
    schedule   TEXT PRIMARY KEY, -- its id, in lower case
    started_at BIGINT NOT NULL,  -- of the run in progress, or 0
    last_run   TEXT NOT NULL     -- a JSON object, or null
);
