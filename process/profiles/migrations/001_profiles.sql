-- +goose Up
-- Times are Unix milliseconds, and 0 is never. Tokens are in the vault.
CREATE TABLE auth_profiles (
    name        TEXT PRIMARY KEY, -- <scope>/<profile_id>
    scope       TEXT NOT NULL,
    definition  TEXT NOT NULL,    -- JSON, as it was set
    setter      TEXT NOT NULL,    -- JSON: the subject, workspace and scopes that set it
    revision    TEXT NOT NULL,    -- changes with the definition and with each refresh
    expires_at  BIGINT NOT NULL,  -- of the access token
    refresh_at  BIGINT,           -- when it is due; NULL for an API key
    retry_at    BIGINT NOT NULL DEFAULT 0,
    rejected_at BIGINT NOT NULL DEFAULT 0,
    lease_until BIGINT NOT NULL DEFAULT 0, -- a gateway is refreshing it until then
    refreshes   BIGINT NOT NULL DEFAULT 0,
    failures    BIGINT NOT NULL DEFAULT 0,
    streak      BIGINT NOT NULL DEFAULT 0, -- of failures
    last_error  TEXT NOT NULL DEFAULT ''
);
CREATE INDEX auth_profiles_by_scope ON auth_profiles (scope);
CREATE INDEX auth_profiles_due ON auth_profiles (refresh_at);
