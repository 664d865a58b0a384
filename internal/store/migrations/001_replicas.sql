-- +goose Up
-- These tables describe programs that are running, so no row needs to outlive them.
-- Times are Unix milliseconds, by the database's clock.
CREATE TABLE replicas (
    id          TEXT PRIMARY KEY, -- new at each start
    address     TEXT NOT NULL DEFAULT '', -- of its gRPC port; empty while it serves none
    certificate TEXT NOT NULL DEFAULT '', -- its SHA-256; empty without TLS
    lease_until BIGINT NOT NULL
);

CREATE TABLE holdings (
    kind    TEXT NOT NULL,
    id      TEXT NOT NULL,
    replica TEXT NOT NULL REFERENCES replicas (id) ON DELETE CASCADE,
    PRIMARY KEY (kind, id)
);
CREATE INDEX holdings_by_replica ON holdings (replica);

CREATE TABLE changes (
    xid     BIGINT NOT NULL, -- the transaction that made it
    replica TEXT NOT NULL,
    topic   TEXT NOT NULL,
    subject TEXT NOT NULL,
    made_at BIGINT NOT NULL
);
CREATE INDEX changes_by_xid ON changes (xid);
CREATE INDEX changes_by_time ON changes (made_at);
