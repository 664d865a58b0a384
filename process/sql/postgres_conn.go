package sql

import (
	"cmp"
	"context"
	"strings"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgproto3"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/yaogate/yaogate/process"
)

type postgresConn struct {
	db   *postgresDB
	ctx  context.Context
	held *pgxpool.Conn
	conn *pgconn.PgConn
}

func (c *postgresConn) begin() error {
	sql := "BEGIN"
	if c.db.readOnly {
		sql = "BEGIN READ ONLY; SELECT 1" // after a query, SET cannot change the mode
	}
	_, err := c.script(sql)
	return err
}

// commit never does so on a read-only connector: up to PostgreSQL 15, RESET can change the mode.
func (c *postgresConn) commit() error {
	if !c.db.readOnly {
		_, err := c.script("COMMIT")
		return err
	}
	results, err := c.conn.Exec(c.ctx, "SHOW transaction_read_only; ROLLBACK").ReadAll()
	if err == nil && string(results[0].Rows[0][0]) != "on" {
		return process.Errorf(process.PermissionDenied, "the connector is read_only, and a statement cannot change that: it was rolled back")
	}
	return postgresError(err)
}

func (c *postgresConn) inTransaction() bool { return c.conn.TxStatus() != 'I' }

// release leaves the session's state to the pool, which also drops a connection that is still in a transaction.
func (c *postgresConn) release() {
	if !c.conn.IsClosed() && c.inTransaction() {
		ctx, cancel := context.WithTimeout(context.Background(), cleanupTimeout)
		defer cancel()
		_ = c.conn.Exec(ctx, "ROLLBACK").Close()
	}
	c.held.Release()
}

func (c *postgresConn) script(sql string) (int64, error) {
	return c.exchange(nil, &pgproto3.Query{String: strings.TrimPrefix(sql, "\uFEFF")})
}

func (c *postgresConn) run(s statement, out *rows) (int64, error) {
	sql := postgresDialect.skip(s.SQL)
	described, err := c.conn.Prepare(c.ctx, "", sql, nil)
	if err != nil {
		return 0, postgresError(err)
	}
	if len(described.ParamOIDs) != len(s.Params) {
		return 0, wrongCount(len(described.ParamOIDs), len(s.Params))
	}
	bind, execute := &pgproto3.Bind{Parameters: make([][]byte, len(s.Params))}, &pgproto3.Execute{}
	for i, oid := range described.ParamOIDs {
		t, err := c.typeOf(oid)
		if err == nil {
			bind.Parameters[i], err = t.param(s.Params[i])
		}
		if err != nil {
			return 0, err
		}
	}
	for _, field := range described.Fields {
		if _, err := c.typeOf(field.DataTypeOID); err != nil {
			return 0, err
		}
	}
	if out != nil && out.mayStop {
		execute.MaxRows = maxRows + 1 // a statement that writes still runs to its end
	}
	// The statement is parsed again, as a pooler may have changed the session since.
	return c.exchange(out, &pgproto3.Parse{Query: sql, ParameterOIDs: described.ParamOIDs}, bind, &pgproto3.Describe{ObjectType: 'P'}, execute, &pgproto3.Sync{})
}

// exchange sends messages and reads their answers, in text format. It speaks the
// protocol itself, because pgconn can neither cap the rows nor refuse a COPY.
func (c *postgresConn) exchange(out *rows, messages ...pgproto3.FrontendMessage) (changed int64, err error) {
	if c.ctx.Err() != nil {
		return 0, c.ctx.Err()
	}
	stop := context.AfterFunc(c.ctx, func() { _ = c.conn.Conn().SetDeadline(time.Now()) })
	ready := false
	defer func() {
		if !stop() || !ready {
			c.abandon()
		}
		err = postgresError(err)
	}()
	for _, m := range messages {
		c.conn.Frontend().Send(m)
	}
	if err := c.conn.Frontend().Flush(); err != nil {
		return 0, err
	}
	var types []pgType
	for !ready {
		message, readErr := c.conn.ReceiveMessage(context.Background())
		switch m := message.(type) {
		case nil:
			return 0, cmp.Or(err, readErr)
		case *pgproto3.RowDescription:
			if out != nil {
				var names []string
				for _, field := range m.Fields {
					t, _ := c.db.knownType(field.DataTypeOID)
					names, types = append(names, string(field.Name)), append(types, t)
				}
				out.columns(names)
			}
		case *pgproto3.DataRow:
			if out != nil {
				out.add(func(row []byte, i int) []byte { return types[i].appendValue(row, m.Values[i]) })
			}
		case *pgproto3.CommandComplete:
			if tag := pgconn.NewCommandTag(string(m.CommandTag)); tag.Insert() || tag.Update() || tag.Delete() || strings.HasPrefix(tag.String(), "MERGE") {
				changed += tag.RowsAffected()
			}
		case *pgproto3.CopyInResponse, *pgproto3.CopyOutResponse:
			return 0, invalid("COPY cannot use STDIN or STDOUT here: use INSERT or SELECT")
		case *pgproto3.ErrorResponse:
			err = pgconn.ErrorResponseToPgError(m)
		case *pgproto3.ReadyForQuery:
			ready = true
		}
	}
	return changed, err
}

// abandon stops the statement, which closing its connection alone would not do.
func (c *postgresConn) abandon() {
	if c.conn.IsClosed() {
		return
	}
	ctx, cancel := context.WithTimeout(context.Background(), cleanupTimeout)
	defer cancel()
	_ = c.conn.CancelRequest(ctx)
	_ = c.conn.Close(ctx)
}
