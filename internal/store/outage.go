package store

import (
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"io"
	"net"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"

	"github.com/yaogate/yaogate/process"
)

// passingStates begin PostgreSQL's codes for a broken connection, a deadlock, a
// shutdown or start, too many connections, an idle transaction and a standby.
var passingStates = []string{"08", "40", "57", "53300", "25P03", "25006"}

// Passing reports whether err is about reaching PostgreSQL, not about what was asked of it.
func Passing(err error) bool {
	if e, ok := errors.AsType[*pgconn.PgError](err); ok {
		return slices.ContainsFunc(passingStates, func(state string) bool { return strings.HasPrefix(e.Code, state) })
	}
	_, network := errors.AsType[net.Error](err)
	_, connecting := errors.AsType[*pgconn.ConnectError](err)
	return network || connecting || pgconn.SafeToRetry(err) ||
		slices.ContainsFunc([]error{io.EOF, io.ErrUnexpectedEOF, driver.ErrBadConn, sql.ErrTxDone, pgconn.ErrConnClosed}, func(e error) bool { return errors.Is(err, e) })
}

// unread marks a read that may work later, so that its caller is answered Unavailable.
func unread(err error) error {
	if err == nil || !Passing(err) {
		return err
	}
	return fmt.Errorf("%w: %w", process.ErrUnread, err)
}
