-- +goose Up
ALTER TABLE vault_secrets ADD COLUMN any_field BOOLEAN NOT NULL DEFAULT FALSE;
