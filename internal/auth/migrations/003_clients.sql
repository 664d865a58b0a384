-- +goose Up
-- Both are empty unless the token was issued to an OAuth client.
ALTER TABLE tokens ADD COLUMN client_id TEXT NOT NULL DEFAULT '';
ALTER TABLE tokens ADD COLUMN stem_hash TEXT NOT NULL DEFAULT '';
