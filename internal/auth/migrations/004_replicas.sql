-- +goose Up
-- Replicas take turns by locking this one row, so versions commit in order.
CREATE TABLE token_version (version BIGINT NOT NULL);
INSERT INTO token_version VALUES (0);

-- The version that last changed the token or its pairs. It stays 0 on SQLite.
ALTER TABLE tokens ADD COLUMN version BIGINT NOT NULL DEFAULT 0;
CREATE INDEX tokens_by_version ON tokens (version);
