-- +goose Up
-- Times are Unix milliseconds, and 0 is never.
CREATE TABLE tokens (
    id               TEXT PRIMARY KEY,
    parent_id        TEXT NOT NULL,
    subject          TEXT NOT NULL,
    scopes           TEXT NOT NULL, -- a JSON array
    workspace_id     TEXT NOT NULL,
    sandbox_id       TEXT NOT NULL,
    calls_per_minute BIGINT NOT NULL,
    burst            BIGINT NOT NULL,
    ttl_ms           BIGINT NOT NULL,
    created_at       BIGINT NOT NULL,
    ended_at         BIGINT NOT NULL DEFAULT 0,
    end_reason       TEXT NOT NULL DEFAULT ''
);

CREATE TABLE token_pairs (
    token_id     TEXT NOT NULL REFERENCES tokens (id) ON DELETE CASCADE,
    generation   BIGINT NOT NULL,
    access_hash  TEXT NOT NULL,
    refresh_hash TEXT NOT NULL, -- empty if the token cannot be refreshed
    salt         TEXT NOT NULL,
    expires_at   BIGINT NOT NULL,
    replaced_at  BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (token_id, generation)
);
