-- +goose Up
CREATE TABLE audit (
    id      TEXT PRIMARY KEY, -- a ULID, so also the index by time
    subject TEXT NOT NULL,
    owner   TEXT NOT NULL,    -- the subject up to its first slash
    process TEXT NOT NULL,    -- in lower case
    family  TEXT NOT NULL,    -- the process up to its first dot
    outcome TEXT NOT NULL,
    record  BYTEA NOT NULL    -- JSON
);
CREATE INDEX audit_by_owner ON audit (owner, id);
CREATE INDEX audit_by_family ON audit (family, id);
CREATE INDEX audit_by_outcome ON audit (outcome, id);
