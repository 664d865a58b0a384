// Package sql runs statements on the app's postgres and sqlite3 connectors.
package sql

import (
	"cmp"
	"context"
	"strings"
	"sync"

	"github.com/yaogate/yaogate/internal/app"
)

const maxConns = 8

// Config is what connectors need to know of the gateway.
type Config struct {
	// DataDir is where a relative SQLite path starts.
	DataDir string
	// StateDir and Private are what no SQLite path may reach.
	StateDir string
	Private  []string
	// MaxBytes is the message limit.
	MaxBytes int
}

// AddTypes makes the types postgres and sqlite3 known.
func AddTypes(connectors *app.Connectors, cfg Config) {
	for name, d := range map[string]dialect{"postgres": postgresDialect, "sqlite3": sqliteDialect} {
		connectors.Add(name, app.ConnectorType{Family: "sql", Parse: func(doc *app.Document) (app.Connector, []app.Problem) {
			return parse(cfg, d, doc)
		}})
	}
}

// A database is a pool of connections. It opens them as they are needed, also
// after close. Its errors are coded, as are those of its connections.
type database interface {
	connect(ctx context.Context) (conn, error)
	// close is called while no connection is in use.
	close()
}

// A conn serves one call, under the context that connect was given.
type conn interface {
	begin() error
	commit() error
	// run runs one statement and counts the rows that it changed. out may be nil.
	run(s statement, out *rows) (int64, error)
	// script runs any number of statements. They are all or none, unless they
	// begin and end transactions of their own.
	script(sql string) (int64, error)
	inTransaction() bool
	// release undoes what was not committed, and leaves no trace for the next call.
	release()
}

// A connector is a database that is closed when it is both replaced and idle.
type connector struct {
	db       database
	dialect  dialect
	readOnly bool
	maxBytes int

	mu      sync.Mutex
	calls   int
	retired bool
}

type connectorFile struct {
	Type     string `json:"type"`
	DSN      string `json:"dsn"`
	ReadOnly bool   `json:"read_only"`
	Options  struct {
		DSN      string `json:"dsn"`
		File     string `json:"file"`
		ReadOnly bool   `json:"read_only"`

		Hosts   app.Ignored `json:"hosts"`
		DB      app.Ignored `json:"db"`
		Prefix  app.Ignored `json:"prefix"`
		Timeout app.Ignored `json:"timeout"`
	} `json:"options"`

	Name        app.Ignored `json:"name"`
	Label       app.Ignored `json:"label"`
	Description app.Ignored `json:"description"`
	Version     app.Ignored `json:"version"`
	Lang        app.Ignored `json:"lang"`
}

func parse(cfg Config, d dialect, doc *app.Document) (app.Connector, []app.Problem) {
	var f connectorFile
	if d == postgresDialect {
		doc.StandIn = "postgres://vault.invalid"
	}
	doc.Expand("/dsn", "/options/dsn", "/options/file")
	problems := doc.Decode(&f)
	for i, p := range problems {
		if strings.Contains(p.Message, `"read_only"`) {
			problems[i].Severity = app.Broken // a misspelling must not leave the database writable
		}
	}
	if _, broken := app.First(problems, app.Broken); broken {
		return nil, problems
	}
	dsn, at := cmp.Or(f.DSN, f.Options.DSN, f.Options.File), "/dsn"
	if f.DSN == "" && f.Options.DSN != "" {
		at = "/options/dsn"
	} else if f.DSN == "" && f.Options.File != "" {
		at = "/options/file"
	}
	switch {
	case dsn == "" && f.Options.Hosts != nil:
		return nil, []app.Problem{doc.Problem("/options/hosts", app.Unsupported, `a list of hosts is not supported: give a "dsn" such as %s`, exampleURL)}
	case dsn == "":
		return nil, append(problems, doc.Problem(at, app.Broken, `the "dsn" is empty: give one, or set the variable that it names`))
	}
	c := &connector{dialect: d, readOnly: f.ReadOnly || f.Options.ReadOnly, maxBytes: cfg.MaxBytes}
	var err error
	if d == postgresDialect {
		c.db, err = newPostgres(cfg, dsn, c.readOnly)
	} else {
		c.db, err = newSQLite(cfg, dsn, c.readOnly)
	}
	if err != nil {
		return nil, append(problems, doc.Problem(at, app.Broken, "%v", err))
	}
	return c, problems
}

// Close implements app.Connector.
func (c *connector) Close() { c.change(func() { c.retired = true }) }

func (c *connector) change(fn func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if fn(); c.retired && c.calls == 0 {
		c.db.close()
	}
}

// with runs fn on a connection, and in a transaction if asked. A read-only
// connector always has one, since on PostgreSQL that is what keeps it so.
func (c *connector) with(ctx context.Context, transaction bool, fn func(conn) error) error {
	c.change(func() { c.calls++ })
	defer c.change(func() { c.calls-- })
	cn, err := c.db.connect(ctx)
	if err != nil {
		return err
	}
	defer cn.release()
	if !transaction && !c.readOnly {
		return fn(cn)
	}
	if err := cn.begin(); err != nil {
		return err
	}
	if err := fn(cn); err != nil {
		return err
	}
	return cn.commit()
}
