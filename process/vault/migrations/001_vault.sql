-- +goose Up
-- One row: the data keys, wrapped by the master key.
CREATE TABLE vault_keys (
    id      INTEGER PRIMARY KEY CHECK (id = 1),
    wrapped BYTEA NOT NULL
);
CREATE TABLE vault_secrets (
    name       TEXT NOT NULL,    -- <scope>/<key>
    version    BIGINT NOT NULL,
    scope      TEXT NOT NULL,
    origins    TEXT NOT NULL,    -- separated by spaces, as are users
    users      TEXT NOT NULL,
    updated_at BIGINT NOT NULL,
    data_key   BIGINT NOT NULL,
    sealed     BYTEA NOT NULL,
    PRIMARY KEY (name, version)
);
CREATE INDEX vault_secrets_by_scope ON vault_secrets (scope, name);
