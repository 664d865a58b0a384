package cluster

import (
	"context"
	"crypto/sha256"
	"crypto/tls"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"time"

	"golang.org/x/time/rate"
	"google.golang.org/grpc"
	"google.golang.org/grpc/backoff"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/keepalive"

	"github.com/yaogate/yaogate/internal/store"
)

type link struct {
	conn      *grpc.ClientConn
	complaint rate.Sometimes
}

// Fingerprint is how a replica names its certificate to the others.
func Fingerprint(der []byte) string { return fmt.Sprintf("%x", sha256.Sum256(der)) }

func (c *Cluster) reach(ctx context.Context, replica string) (*link, error) {
	c.mu.Lock()
	l := c.links[replica]
	c.mu.Unlock()
	if l != nil {
		return l, nil
	}
	peers, err := c.cfg.DB.Peers(ctx)
	i := slices.IndexFunc(peers, func(p store.Peer) bool { return p.ID == replica })
	if i < 0 {
		return nil, errors.Join(err, errors.New("it has left, or takes no calls"))
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.links[replica] == nil {
		conn, err := dial(peers[i])
		if err != nil {
			return nil, err
		}
		c.links[replica] = &link{conn: conn, complaint: rate.Sometimes{Interval: 10 * time.Second}}
	}
	return c.links[replica], nil
}

func dial(p store.Peer) (*grpc.ClientConn, error) {
	transport := insecure.NewCredentials()
	if p.Certificate != "" {
		// A certificate names the public host, not the replica's address, so it is pinned instead.
		transport = credentials.NewTLS(&tls.Config{InsecureSkipVerify: true, VerifyConnection: func(s tls.ConnectionState) error {
			if Fingerprint(s.PeerCertificates[0].Raw) != p.Certificate {
				return errors.New("its certificate is not the one that it announced")
			}
			return nil
		}})
	}
	return grpc.NewClient("passthrough:///"+p.Address, grpc.WithTransportCredentials(transport), grpc.WithNoProxy(),
		grpc.WithDefaultCallOptions(grpc.MaxCallRecvMsgSize(math.MaxInt32)),
		grpc.WithKeepaliveParams(keepalive.ClientParameters{Time: 15 * time.Second, Timeout: 15 * time.Second}),
		grpc.WithConnectParams(grpc.ConnectParams{
			MinConnectTimeout: 5 * time.Second,
			Backoff:           backoff.Config{BaseDelay: 100 * time.Millisecond, Multiplier: 2, MaxDelay: time.Second},
		}))
}

func (c *Cluster) report(replica string, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if l := c.links[replica]; l != nil {
		l.complaint.Do(func() {
			c.cfg.Log.Warn("could not forward a call: check that replica's --advertise-addr", "replica", replica, "address", l.conn.Target(), "error", err)
		})
	}
}

// hangUp ends the calls that wait for replicas which are gone.
func (c *Cluster) hangUp(replicas []string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, replica := range replicas {
		if l := c.links[replica]; l != nil {
			delete(c.links, replica)
			go func() { _ = l.conn.Close() }() // it may wait for a frozen peer
		}
	}
}

// Close ends the connections to all replicas.
func (c *Cluster) Close() error {
	c.mu.Lock()
	replicas := slices.Collect(maps.Keys(c.links))
	c.mu.Unlock()
	c.hangUp(replicas)
	return nil
}
