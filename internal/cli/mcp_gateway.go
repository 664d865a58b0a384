package cli

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"github.com/yaogate/yaogate/internal/server"
	"github.com/yaogate/yaogate/internal/statedir"
	"github.com/yaogate/yaogate/mcp/bridge"
	"github.com/yaogate/yaogate/process"
)

const (
	// restartGrace is how long a gateway that has gone may take to come back,
	// before the bridge serves the app itself.
	restartGrace = 3 * time.Second
	// ownToken expires in case the bridge is killed before it can revoke it.
	ownToken = `{"subject":"desktop","scopes":["grpc:mcp"],"ttl_seconds":604800}`
)

// An mcpGateway is the far end of yaogate mcp stdio.
type mcpGateway struct {
	mcpTarget
	cmd   *cobra.Command
	given string // YAO_TOKEN

	mu       sync.Mutex
	endpoint statedir.Endpoint // the last that was found
	client   *http.Client
	own      tokenRow
	stop     func() // ends the gateway that this program serves
}

func newMCPGateway(cmd *cobra.Command, t mcpTarget) (*mcpGateway, error) {
	token, set := os.LookupEnv("YAO_TOKEN")
	switch {
	case token == "" && (set || t.origin != ""):
		return nil, process.Errorf(process.Unauthenticated, "YAO_TOKEN is empty: put a token in it, from yaogate token create --scope grpc:mcp")
	case t.origin == "" && os.Getenv("YAO_GRPC_ADDR") != "":
		return nil, errors.New("YAO_GRPC_ADDR names a gateway's gRPC port, and MCP needs its HTTP one: pass --url, or unset it to use the app's own gateway")
	}
	return &mcpGateway{mcpTarget: t, cmd: cmd, given: token, client: &http.Client{CheckRedirect: noRedirect}, stop: func() {}}, nil
}

// A site is a gateway's HTTP port, with a token for it.
type site struct {
	client        *http.Client
	origin, token string
}

func (s site) do(ctx context.Context, method, path string, header http.Header, body []byte) (*http.Response, error) {
	req, err := http.NewRequestWithContext(ctx, method, s.origin+path, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	req.Header = header
	req.Header.Set("Authorization", "Bearer "+s.token)
	res, err := s.client.Do(req)
	if op, ok := errors.AsType[*net.OpError](err); ok && op.Op == "dial" {
		return nil, fmt.Errorf("%w at %s: check that it is serving (%w)", bridge.ErrAway, s.origin, op.Err)
	}
	return res, err
}

// manageToken calls a process of the tokens family.
func (s site) manageToken(ctx context.Context, name, args string) (row tokenRow, err error) {
	res, err := s.do(ctx, http.MethodPost, "/v1/run/"+name, http.Header{"Content-Type": {"application/json"}}, []byte(args))
	if err != nil {
		return row, err
	}
	defer res.Body.Close()
	if res.StatusCode != http.StatusOK {
		return row, fmt.Errorf("%s answered %s: put a token in YAO_TOKEN instead", name, res.Status)
	}
	err = json.NewDecoder(res.Body).Decode(&row)
	return row, err
}

// find looks in the state folder each time, so that no token goes to a port that
// the gateway has left. The site has the admin token. The caller holds g.mu.
func (g *mcpGateway) find() (site, error) {
	e, admin, running := statedir.Find(g.state)
	if !running {
		return site{}, fmt.Errorf("%w of %s: start it with yaogate serve", bridge.ErrAway, g.dir)
	}
	scheme, transport := "http://", &http.Transport{MaxIdleConnsPerHost: 16, IdleConnTimeout: time.Minute}
	if e.TLSCert != "" {
		scheme = "https://"
	}
	if e != g.endpoint || e.TLSCert != "" { // the certificate may have been renewed
		if e.TLSCert != "" {
			var err error
			if transport.TLSClientConfig, err = trustOnly(e.TLSCert); err != nil {
				return site{}, err
			}
		}
		g.client.CloseIdleConnections()
		g.endpoint, g.client = e, &http.Client{Transport: transport, CheckRedirect: noRedirect}
	}
	return site{g.client, scheme + e.HTTPAddr, admin}, nil
}

// locate returns where to call, and as whom. It is never as admin, whose code in
// code mode could run commands and read secrets. refused is a token to replace.
func (g *mcpGateway) locate(ctx context.Context, refused string) (s site, err error) {
	if g.origin != "" {
		return site{g.client, g.origin, g.given}, nil
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	if s, err = g.find(); err != nil || g.given != "" {
		return site{s.client, s.origin, g.given}, err
	}
	if g.own.Token == "" || g.own.Token == refused {
		g.own, err = s.manageToken(ctx, "tokens.Create", ownToken)
	}
	return site{s.client, s.origin, g.own.Token}, err
}

func (g *mcpGateway) Do(ctx context.Context, method string, header http.Header, body []byte) (*http.Response, error) {
	for refused := ""; ; {
		s, err := g.locate(ctx, refused)
		if err != nil {
			return nil, err
		}
		res, err := s.do(ctx, method, g.path, header.Clone(), body)
		// A 401 may also end a call that has begun, so only a stream is tried again at once.
		if err != nil || res.StatusCode != http.StatusUnauthorized || g.given != "" || refused != "" {
			return res, err
		}
		if refused = s.token; method != http.MethodGet {
			_, _ = g.locate(ctx, refused) // the next request reports a failure
			return res, nil
		}
		res.Body.Close()
	}
}

// Missed serves the app in this program, unless its gateway may only be restarting.
func (g *mcpGateway) Missed(waited time.Duration) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.origin != "" || g.endpoint != (statedir.Endpoint{}) && waited < restartGrace {
		return nil
	}
	if _, _, running := statedir.Find(g.state); running {
		return nil
	}
	g.stop()
	cfg, err := loadConfig(g.cmd, g.dir)
	if err != nil {
		return err
	}
	stop, err := server.StandIn(g.cmd.Context(), cfg, newLogger(g.cmd, slog.LevelInfo))
	if err == nil {
		g.stop = stop
	} else if !errors.Is(err, statedir.ErrServing) { // another client's bridge was quicker
		return err
	}
	return nil
}

// Close revokes the bridge's own token, and stops the gateway that it serves.
func (g *mcpGateway) Close() {
	g.mu.Lock()
	defer g.mu.Unlock()
	defer g.stop()
	if g.own.TokenID == "" {
		return
	}
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Second)
	defer cancel()
	if s, err := g.find(); err == nil {
		_, _ = s.manageToken(ctx, "tokens.Revoke", fmt.Sprintf(`{"token_id":%q}`, g.own.TokenID)) // it expires anyway
	}
}
