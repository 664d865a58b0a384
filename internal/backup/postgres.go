package backup

import (
	"bytes"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/url"
	"os"
	"os/exec"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"

	"github.com/yaogate/yaogate/internal/store"
)

// postgres is the schema that holds a gateway's tables.
type postgres struct {
	*sql.DB
	layout
	// gateway is the name that gateways on this schema connect under.
	gateway string
	// url is for PostgreSQL's own programs, and has no password.
	url, password string
}

// libpqOptions are those that PostgreSQL's programs share with our driver. They refuse others.
var libpqOptions = strings.Fields(`host port user dbname service passfile connect_timeout target_session_attrs channel_binding
	sslmode sslcert sslkey sslrootcert sslsni sslnegotiation`)

// openPostgres is connectPostgres for those who run PostgreSQL's programs.
func openPostgres(ctx context.Context, target string) (*postgres, error) {
	cfg, err := store.PostgresConfig(target)
	if err != nil {
		return nil, err
	}
	u, err := url.Parse(target)
	if err != nil { // it quotes the URL
		return nil, errors.New("the PostgreSQL URL cannot be passed on to pg_dump or pg_restore: name a single host in it")
	}
	options := u.Query()
	maps.DeleteFunc(options, func(name string, _ []string) bool { return !slices.Contains(libpqOptions, name) })
	u.User, u.RawQuery = url.User(cfg.User), strings.ReplaceAll(options.Encode(), "+", "%20")

	pg, err := connectPostgres(ctx, target)
	if err == nil {
		pg.gateway, pg.url, pg.password = cfg.RuntimeParams["application_name"], u.String(), cfg.Password
	}
	return pg, err
}

// toolConfig connects under a name that is not taken for a gateway's.
func toolConfig(target string) (*pgx.ConnConfig, error) {
	cfg, err := store.PostgresConfig(target)
	if err == nil {
		cfg.RuntimeParams["application_name"] = "yaogate-backup"
	}
	return cfg, err
}

func connectPostgres(ctx context.Context, target string) (*postgres, error) {
	cfg, err := toolConfig(target)
	if err != nil {
		return nil, err
	}
	pg := &postgres{DB: stdlib.OpenDB(*cfg)}
	pg.layout, err = readLayout(ctx, pg.DB, `
		SELECT relname::text, EXISTS (SELECT 1 FROM pg_attribute WHERE attrelid = c.oid AND attname = 'version_id')
		FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
		WHERE nspname = current_schema() AND relkind IN ('r', 'p') ORDER BY 1`)
	if err == nil {
		err = pg.QueryRowContext(ctx, `SELECT COALESCE(current_schema(), '')`).Scan(&pg.Schema)
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("read the PostgreSQL database: %w", err), pg.Close())
	}
	return pg, nil
}

// usable returns what would keep a gateway from using the schema.
func (pg *postgres) usable(ctx context.Context) error {
	if pg.Schema == "" {
		return errors.New("the PostgreSQL URL leads to no schema that this user may use: run CREATE SCHEMA for the one in its search_path")
	}
	var recent, mayCreate, standby bool
	err := pg.QueryRowContext(ctx, `SELECT current_setting('server_version_num')::int >= 130000,
		has_schema_privilege(current_schema(), 'CREATE'), pg_is_in_recovery()`).Scan(&recent, &mayCreate, &standby)
	switch {
	case err != nil:
		return err
	case !recent:
		return errors.New("this PostgreSQL is too old: use version 13 or later")
	case standby:
		return errors.New("this PostgreSQL is a standby: name the primary")
	case !mayCreate:
		return fmt.Errorf("this user may not create tables: run GRANT CREATE ON SCHEMA %s TO the user", quote(pg.Schema))
	}
	return nil
}

// dump writes one snapshot of the schema's tables.
func (pg *postgres) dump(ctx context.Context, to string) error {
	if len(pg.Tables) == 0 {
		return errors.New("the PostgreSQL database has no tables to back up: check --db")
	}
	return create(to, func(w io.Writer) error {
		return pg.run(ctx, w, "pg_dump", "--format=custom", "--compress=0", "--table="+quote(pg.Schema)+".*")
	})
}

// accepts refuses what load could not do.
func (pg *postgres) accepts(ctx context.Context, m *Manifest, dump string) error {
	if m.Schema != pg.Schema {
		return fmt.Errorf("the backup is of the PostgreSQL schema %q, and --db leads to %q: create that schema, and name it as search_path in the URL", m.Schema, pg.Schema)
	}
	var inUse bool
	err := pg.QueryRowContext(ctx, `SELECT EXISTS (SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND application_name = $1::name)`,
		pg.gateway).Scan(&inUse)
	if err != nil {
		return err
	}
	if inUse {
		return errors.New("a gateway is connected to this PostgreSQL database: stop every gateway that uses it")
	}
	return pg.run(ctx, nil, "pg_restore", "--list", dump)
}

// load replaces the dump's tables, all or none.
func (pg *postgres) load(ctx context.Context, dump string) error {
	return pg.run(ctx, nil, "pg_restore", "--single-transaction", "--clean", "--if-exists", "--no-owner", "--no-acl", "--no-tablespaces", dump)
}

func (pg *postgres) run(ctx context.Context, stdout io.Writer, program string, args ...string) error {
	cmd := exec.CommandContext(ctx, program, append([]string{"--no-password", "--dbname=" + pg.url}, args...)...)
	var stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr, cmd.Env = stdout, &stderr, append(os.Environ(), "PGPASSWORD="+pg.password)
	switch err := cmd.Run(); {
	case errors.Is(err, exec.ErrNotFound):
		return fmt.Errorf("%s is not on PATH: install PostgreSQL's client programs (postgresql-client), in the server's version", program)
	case err != nil:
		return fmt.Errorf("%s failed (%w): %s", program, err, bytes.TrimSpace(stderr.Bytes()))
	}
	return nil
}
