-- +goose Up
-- The most that each request in flight may use, on each budget above it. Empty on SQLite.
CREATE TABLE llm_holds (
    id       TEXT NOT NULL,
    token_id TEXT NOT NULL,
    replica  TEXT NOT NULL,
    tokens   BIGINT NOT NULL,
    usd      DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (id, token_id)
);
CREATE INDEX llm_holds_by_token ON llm_holds (token_id);
