-- +goose Up
-- Bytes rather than text, as PostgreSQL's text cannot hold a NUL.
CREATE TABLE store_entries (
    space      BYTEA NOT NULL,  -- a store or a session
    key        BYTEA NOT NULL,
    value      BYTEA NOT NULL,  -- JSON
    expires_at BIGINT NOT NULL, -- Unix milliseconds
    PRIMARY KEY (space, key)
);

CREATE INDEX store_entries_expiry ON store_entries (expires_at);
