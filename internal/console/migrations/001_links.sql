-- +goose Up
CREATE TABLE console_links (
    code_hash  BYTEA PRIMARY KEY,
    token_id   TEXT NOT NULL, -- who asked for the link
    expires_at BIGINT NOT NULL
);
