package store

import (
	"context"
	"net"
	"os"

	"github.com/jackc/pgx/v5"
)

// Hold makes this replica the holder of something that lives in one replica's memory,
// unless another is, and returns that other or "". A holding ends with its replica.
func (db *DB) Hold(ctx context.Context, kind, id string) (other string, err error) {
	if !db.Shared() {
		return "", nil
	}
	err = db.Tx(ctx, func(tx *Tx) error {
		// The update changes nothing, but has the row returned whoever made it.
		return tx.Query(Into(&other), `INSERT INTO holdings VALUES ($1, $2, $3)
			ON CONFLICT (kind, id) DO UPDATE SET kind = $1 RETURNING COALESCE(NULLIF(replica, $3), '')`, kind, Text(id), db.Replica())
	})
	return other, err
}

// Holder returns the other replica that holds something, or "".
func (db *DB) Holder(ctx context.Context, kind, id string) (other string, err error) {
	if !db.Shared() {
		return "", nil
	}
	err = db.Query(ctx, Into(&other),
		`SELECT replica FROM holdings WHERE kind = $1 AND id = $2 AND replica <> $3`, kind, Text(id), db.Replica())
	return other, err
}

// Release ends this replica's holding, if it has one.
func (db *DB) Release(ctx context.Context, kind, id string) error {
	if !db.Shared() {
		return nil
	}
	_, err := db.Exec(ctx, `DELETE FROM holdings WHERE kind = $1 AND id = $2 AND replica = $3`, kind, Text(id), db.Replica())
	return err
}

// A Peer is a replica that takes calls.
type Peer struct {
	ID, Address string
	// Certificate is the SHA-256 of its TLS certificate, in hex, or "".
	Certificate string
}

// Advertise tells the other replicas how to reach this one.
func (db *DB) Advertise(ctx context.Context, address, certificate string) error {
	if !db.Shared() {
		return nil
	}
	_, err := db.Exec(ctx, `UPDATE replicas SET address = $2, certificate = $3 WHERE id = $1`, db.Replica(), address, certificate)
	return err
}

// Peers returns the other replicas that take calls.
func (db *DB) Peers(ctx context.Context) (peers []Peer, err error) {
	if !db.Shared() {
		return nil, nil
	}
	err = db.Query(ctx, func(row Row) error {
		var p Peer
		err := row.Scan(&p.ID, &p.Address, &p.Certificate)
		peers = append(peers, p)
		return err
	}, `SELECT id, address, certificate FROM replicas WHERE id <> $1 AND address <> '' ORDER BY id`, db.Replica())
	return peers, err
}

// LocalHost returns the address from which this replica reaches PostgreSQL, at which
// the others most likely reach it. Over a Unix socket, that is the machine's name.
func (db *DB) LocalHost(ctx context.Context) string {
	if conn, err := pgx.ConnectConfig(ctx, db.postgres); err == nil {
		defer func() { _ = conn.Close(ctx) }()
		if addr, ok := conn.PgConn().Conn().LocalAddr().(*net.TCPAddr); ok && !addr.IP.IsLoopback() {
			return addr.IP.String()
		}
	}
	name, _ := os.Hostname()
	return name
}
