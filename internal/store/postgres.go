package store

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
)

const connectTimeout = 10 * time.Second

// PostgresConfig reads a postgres:// URL. No error holds a password.
func PostgresConfig(url string) (*pgx.ConnConfig, error) {
	// The parser's own error quotes the URL.
	cfg, err := pgx.ParseConfig(url)
	if err != nil || StrayAt(url) {
		return nil, errors.New("the PostgreSQL URL is not valid: write postgres://user:password@host:5432/name, " +
			"percent-encode any @ / ? # or % in the password, and check its options and the files that they name")
	}
	if cfg.ConnectTimeout == 0 {
		cfg.ConnectTimeout = connectTimeout
	}
	// A restore looks for this name, to see whether a gateway is using the schema.
	if params := cfg.RuntimeParams; params["application_name"] == "" {
		params["application_name"] = strings.TrimSpace("yaogate " + params["search_path"])
	}
	return cfg, nil
}

func openPostgres(ctx context.Context, url string) (*DB, error) {
	cfg, err := PostgresConfig(url)
	if err != nil {
		return nil, err
	}
	pool := stdlib.OpenDB(*cfg)
	pool.SetMaxOpenConns(maxConns)
	pool.SetMaxIdleConns(maxConns)
	if err := pool.PingContext(ctx); err != nil {
		return nil, errors.Join(fmt.Errorf("open the PostgreSQL database: %w", err), pool.Close())
	}
	lock := func(ctx context.Context) (func(), error) { return lockSchema(ctx, cfg) }
	return &DB{writer: pool, reader: pool, dialect: goose.DialectPostgres, lock: lock, postgres: cfg}, nil
}

// StrayAt finds a password with a raw delimiter in it. Part of it would be taken
// for the host or the database's name, which connection errors quote.
func StrayAt(url string) bool {
	_, rest, _ := strings.Cut(url, "://")
	return strings.ContainsAny(rest[:max(0, strings.LastIndexByte(rest, '@'))], "@/?#")
}

// lockSchema holds its lock on a connection outside the pool, so that those who
// wait for it cannot starve the one who has it.
func lockSchema(ctx context.Context, cfg *pgx.ConnConfig) (unlock func(), err error) {
	conn, err := pgx.ConnectConfig(ctx, cfg)
	if err != nil {
		return nil, err
	}
	unlock = func() { _ = conn.Close(context.WithoutCancel(ctx)) }
	// A transaction's lock, unlike a session's, also holds behind a pooler.
	_, err = conn.Exec(ctx, `BEGIN; SELECT pg_advisory_xact_lock(hashtext(concat('yaogate.', current_schema())))`)
	if err != nil {
		unlock()
		return nil, err
	}
	return unlock, nil
}
