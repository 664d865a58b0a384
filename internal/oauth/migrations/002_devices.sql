-- +goose Up
CREATE TABLE oauth_devices (
    hash       TEXT PRIMARY KEY, -- of the device code
    user_code  TEXT NOT NULL UNIQUE,
    client_id  TEXT NOT NULL REFERENCES oauth_clients (id) ON DELETE CASCADE,
    address    TEXT NOT NULL, -- where the request came from
    scopes     TEXT NOT NULL, -- asked for, and then granted; spaces between them
    expires_at BIGINT NOT NULL,
    polled_at  BIGINT NOT NULL DEFAULT 0,
    state      TEXT NOT NULL DEFAULT 'pending', -- or allowed, or denied
    subject    TEXT NOT NULL DEFAULT ''
);
