-- +goose Up
CREATE TABLE browser_profiles (
    id         TEXT PRIMARY KEY,
    subject    TEXT NOT NULL,
    name       TEXT NOT NULL,
    mode       TEXT NOT NULL,    -- '', 'evaluate' or 'placeholders'
    created_at BIGINT NOT NULL,
    updated_at BIGINT NOT NULL,
    sealed     BYTEA NOT NULL,
    UNIQUE (subject, name)
);
CREATE TABLE browser_active_profiles (
    subject TEXT PRIMARY KEY,
    id      TEXT NOT NULL
);
