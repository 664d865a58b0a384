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
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"
	"google.golang.org/grpc"
	"google.golang.org/grpc/backoff"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/keepalive"

	"github.com/yaogate/yaogate/internal/store"
)

// callsPerLane is under the gRPC door's limit for one connection, past which a
// call would wait, with no deadline, behind streams that may never end.
const callsPerLane = 4000

type link struct {
	peer      store.Peer
	lanes     []*lane
	complaint rate.Sometimes
}

type lane struct {
	conn  *grpc.ClientConn
	calls atomic.Int32
}

// Fingerprint is how a replica names its certificate to the others.
func Fingerprint(der []byte) string { return fmt.Sprintf("%x", sha256.Sum256(der)) }

// reach returns a lane with one more call counted on it, which the caller takes off.
func (c *Cluster) reach(ctx context.Context, replica string) (*lane, error) {
	c.mu.Lock()
	if l := c.links[replica]; l != nil {
		defer c.mu.Unlock()
		return l.take()
	}
	c.mu.Unlock()
	peers, err := c.cfg.DB.Peers(ctx)
	i := slices.IndexFunc(peers, func(p store.Peer) bool { return p.ID == replica })
	if i < 0 {
		return nil, errors.Join(err, errors.New("it has left, or takes no calls"))
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.links[replica] == nil {
		c.links[replica] = &link{peer: peers[i], complaint: rate.Sometimes{Interval: 10 * time.Second}}
	}
	return c.links[replica].take()
}

func (l *link) take() (*lane, error) {
	i := slices.IndexFunc(l.lanes, func(n *lane) bool { return n.calls.Load() < callsPerLane })
	if i < 0 {
		conn, err := dial(l.peer)
		if err != nil {
			return nil, err
		}
		i, l.lanes = len(l.lanes), append(l.lanes, &lane{conn: conn})
	}
	l.lanes[i].calls.Add(1)
	return l.lanes[i], nil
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
			c.cfg.Log.Warn("could not reach a replica: unless it is stopping or has died, check its --advertise-addr", "replica", replica, "address", l.peer.Address, "error", err)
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
			for _, n := range l.lanes {
				go func() { _ = n.conn.Close() }() // it may wait for a frozen peer
			}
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
