-- +goose Up
-- Times are Unix milliseconds, and 0 is never.
CREATE TABLE oauth_clients (
    id          TEXT PRIMARY KEY,
    definition  TEXT NOT NULL, -- JSON
    secret_hash TEXT NOT NULL, -- empty for a public client
    created_at  BIGINT NOT NULL,
    trusted_at  BIGINT NOT NULL -- when an admin made it, or it last signed in
);

CREATE TABLE oauth_codes (
    hash       TEXT PRIMARY KEY,
    client_id  TEXT NOT NULL REFERENCES oauth_clients (id) ON DELETE CASCADE,
    terms      TEXT NOT NULL, -- JSON
    expires_at BIGINT NOT NULL,
    uses       BIGINT NOT NULL DEFAULT 0,
    token_id   TEXT NOT NULL DEFAULT ''
);
