-- +goose Up
-- Whether a registered sandbox has ended, when and why, is in its token's record.
-- An adopted one has no token, and has a row only once it is stopped.
CREATE TABLE sandboxes (
    subject    TEXT NOT NULL,
    id         TEXT NOT NULL,
    token_id   TEXT NOT NULL,
    policy     TEXT NOT NULL, -- a JSON object
    created_at BIGINT NOT NULL,
    stopped_at BIGINT NOT NULL,
    removed    BOOLEAN NOT NULL,
    is_local   BOOLEAN NOT NULL DEFAULT FALSE,
    replica    TEXT NOT NULL DEFAULT '', -- which runs a local one, until it is gone
    PRIMARY KEY (subject, id)
);
