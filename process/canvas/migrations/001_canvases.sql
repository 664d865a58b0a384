-- +goose Up
CREATE TABLE canvases (
    id          TEXT PRIMARY KEY,
    subject     TEXT NOT NULL,   -- who created it
    owner       TEXT NOT NULL,   -- the subject, or '' for the app
    session_id  TEXT NOT NULL,
    title       TEXT NOT NULL,
    bundled     BOOLEAN NOT NULL,
    closed      BOOLEAN NOT NULL DEFAULT FALSE,
    version     BIGINT NOT NULL DEFAULT 1,
    written     BIGINT NOT NULL DEFAULT 0, -- bytes of every state after the first
    last_event  BIGINT NOT NULL DEFAULT 0,
    taken_event BIGINT NOT NULL DEFAULT 0,
    created_at  BIGINT NOT NULL,
    updated_at  BIGINT NOT NULL
);
CREATE INDEX canvases_by_owner ON canvases (owner, id);

CREATE TABLE canvas_states (
    canvas_id TEXT NOT NULL REFERENCES canvases ON DELETE CASCADE,
    version   BIGINT NOT NULL,
    written   BIGINT NOT NULL, -- the canvas's, at this version
    state     BYTEA NOT NULL,
    PRIMARY KEY (canvas_id, version)
);

CREATE TABLE canvas_files (
    canvas_id TEXT NOT NULL REFERENCES canvases ON DELETE CASCADE,
    path      TEXT NOT NULL,
    content   BYTEA,
    PRIMARY KEY (canvas_id, path)
);

CREATE TABLE canvas_events (
    canvas_id TEXT NOT NULL REFERENCES canvases ON DELETE CASCADE,
    seq       BIGINT NOT NULL,
    event     BYTEA NOT NULL,
    PRIMARY KEY (canvas_id, seq)
);

-- A row is locked while its owner's canvases are counted.
CREATE TABLE canvas_owners (owner TEXT PRIMARY KEY);
