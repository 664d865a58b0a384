package sql

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgproto3"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/yaogate/yaogate/internal/store"
	"github.com/yaogate/yaogate/process"
)

const (
	exampleURL     = "postgres://user:password@host:5432/name"
	connectTimeout = 10 * time.Second
	// cleanupTimeout is for what a connection needs after its call.
	cleanupTimeout = 5 * time.Second
)

type postgresDB struct {
	config   *pgxpool.Config
	readOnly bool
	types    sync.Map // of pgType, by OID

	mu   sync.Mutex
	pool *pgxpool.Pool
}

func newPostgres(cfg Config, dsn string, readOnly bool) (database, error) {
	config, err := pgxpool.ParseConfig(dsn)
	if err != nil || store.StrayAt(dsn) { // the parser's own error quotes the dsn
		return nil, fmt.Errorf("the dsn is not valid: write %s, percent-encode any @ / ? # or %% in the password, and check its options", exampleURL)
	}
	if !strings.Contains(dsn, "pool_max_conns") {
		config.MaxConns = maxConns
	}
	config.PingTimeout = cleanupTimeout
	config.AfterRelease = func(c *pgx.Conn) bool {
		ctx, cancel := context.WithTimeout(context.Background(), cleanupTimeout)
		defer cancel()
		return c.PgConn().Exec(ctx, "DISCARD ALL").Close() == nil
	}
	c := config.ConnConfig
	if c.ConnectTimeout == 0 {
		c.ConnectTimeout = connectTimeout
	}
	c.RuntimeParams["client_encoding"], c.RuntimeParams["DateStyle"] = "UTF8", "ISO"
	// Bytes arrive as hex, so a row that fits the message limit may be longer here.
	c.MaxProtocolMessageBodyLen = max(2*cfg.MaxBytes, minValueLimit)
	c.OnNotification = func(*pgconn.PgConn, *pgconn.Notification) {} // pgx would keep them all
	return &postgresDB{config: config, readOnly: readOnly}, nil
}

func (db *postgresDB) connect(ctx context.Context) (conn, error) {
	pool, err := db.open()
	if err != nil {
		return nil, err
	}
	held, err := pool.Acquire(ctx)
	if err != nil {
		return nil, process.Errorf(process.Unavailable, "check the connector's dsn, and that PostgreSQL is running: %s", strings.Join(strings.Fields(err.Error()), " "))
	}
	return &postgresConn{db, ctx, held, held.Conn().PgConn()}, nil
}

func (db *postgresDB) open() (_ *pgxpool.Pool, err error) {
	db.mu.Lock()
	defer db.mu.Unlock()
	if db.pool == nil {
		db.pool, err = pgxpool.NewWithConfig(context.Background(), db.config.Copy())
	}
	return db.pool, err
}

// close does not wait, so that a server that has gone silent holds up no reload.
func (db *postgresDB) close() {
	db.mu.Lock()
	defer db.mu.Unlock()
	if db.pool != nil {
		go db.pool.Close()
		db.pool = nil
	}
}

func postgresError(err error) error {
	if _, coded := errors.AsType[*process.Error](err); coded || err == nil {
		return err
	}
	if e, ok := errors.AsType[*pgproto3.ExceededMaxBodyLenErr](err); ok {
		return process.Errorf(process.ResourceExhausted, "a row has %d bytes, over the limit of %d: select less", e.ActualBodyLen, e.MaxExpectedBodyLen)
	}
	e, ok := errors.AsType[*pgconn.PgError](err)
	switch {
	case !ok:
		return process.Errorf(process.Unavailable, "lost the connection to PostgreSQL, so check whether the statement took effect: %v", err)
	case e.Code == "42601" && e.Routine == "exec_parse_message":
		return severalStatements()
	}
	parts := []string{e.Message}
	for _, more := range []string{e.Detail, e.Hint} {
		if more != "" {
			parts = append(parts, strings.TrimSuffix(more, "."))
		}
	}
	return process.Errorf(stateCode(e.Code), "PostgreSQL: %s (SQLSTATE %s)", strings.Join(parts, ": "), e.Code)
}

func stateCode(state string) process.Code {
	switch state {
	case "23505", "23P01": // unique, exclusion
		return process.AlreadyExists
	case "25006", "42501": // read-only, privilege
		return process.PermissionDenied
	case "55P03": // lock not available
		return process.Aborted
	case "57014": // statement_timeout
		return process.DeadlineExceeded
	case "08P01": // a wrong count of parameters
		return process.InvalidArgument
	}
	switch state[:min(2, len(state))] {
	case "0A", "21", "22", "3F", "42":
		return process.InvalidArgument
	case "23": // any other constraint
		return process.FailedPrecondition
	case "40":
		return process.Aborted
	case "53", "54":
		return process.ResourceExhausted
	case "08", "57", "58":
		return process.Unavailable
	case "XX":
		return process.Internal
	}
	return process.FailedPrecondition
}
