package gateway

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"io"
	"net"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5/pgconn"

	"github.com/yaogate/yaogate/process"
)

// passingStates begin PostgreSQL's codes for a broken connection, a deadlock, a
// shutdown or start, too many connections, an idle transaction and a standby.
var passingStates = []string{"08", "40", "57", "53300", "25P03", "25006"}

// passing reports whether err is about reaching PostgreSQL, not about what was asked of it.
func passing(err error) bool {
	if e, ok := errors.AsType[*pgconn.PgError](err); ok {
		return slices.ContainsFunc(passingStates, func(state string) bool { return strings.HasPrefix(e.Code, state) })
	}
	_, network := errors.AsType[net.Error](err)
	_, connecting := errors.AsType[*pgconn.ConnectError](err)
	return network || connecting || pgconn.SafeToRetry(err) ||
		slices.ContainsFunc([]error{io.EOF, io.ErrUnexpectedEOF, driver.ErrBadConn, sql.ErrTxDone, pgconn.ErrConnClosed}, func(e error) bool { return errors.Is(err, e) })
}

// pause waits before another try, and reports whether ctx still wants one.
func pause(ctx context.Context) bool {
	select {
	case <-time.After(pollPeriod):
	case <-ctx.Done():
	}
	return ctx.Err() == nil
}

// patiently repeats a read while the database is out of reach.
func (g *Gateway) patiently(ctx context.Context, read func() error) error {
	for {
		switch err := read(); {
		case err == nil || !passing(err):
			return err
		case !pause(ctx):
			return context.Cause(ctx)
		case g.stopping.Err() != nil:
			return process.Errorf(process.Unavailable, "the gateway is stopping, and cannot reach its database: try again")
		}
	}
}
