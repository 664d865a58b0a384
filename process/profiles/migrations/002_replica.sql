-- +goose Up
-- Who has the lease, or had it last.
ALTER TABLE auth_profiles ADD COLUMN replica TEXT NOT NULL DEFAULT '';
