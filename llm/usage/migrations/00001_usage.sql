-- +goose Up
-- One row sums a day's requests. The day is counted from 1970, in UTC.
CREATE TABLE llm_usage (
    day         BIGINT NOT NULL,
    token_id    TEXT NOT NULL,
    subject     TEXT NOT NULL,
    connector   TEXT NOT NULL,
    model       TEXT NOT NULL,
    requests    BIGINT NOT NULL,
    failed      BIGINT NOT NULL,
    estimated   BIGINT NOT NULL,
    unpriced    BIGINT NOT NULL,
    input       BIGINT NOT NULL,
    cache_read  BIGINT NOT NULL,
    cache_write BIGINT NOT NULL,
    output      BIGINT NOT NULL,
    usd         DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (day, token_id, subject, connector, model)
);

-- What a token with a budget and its descendants have spent.
CREATE TABLE llm_spent (
    token_id TEXT PRIMARY KEY,
    tokens   BIGINT NOT NULL,
    usd      DOUBLE PRECISION NOT NULL
);
