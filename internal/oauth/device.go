package oauth

import (
	"context"
	"crypto/rand"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/yaogate/yaogate/internal/auth"
	"github.com/yaogate/yaogate/internal/store"
	"github.com/yaogate/yaogate/process"
)

const (
	grantDevice    = "urn:ietf:params:oauth:grant-type:device_code"
	deviceLife     = 10 * time.Minute
	deviceInterval = 2 * time.Second
	// maxDevices bounds the sign-ins that wait. The oldest give way.
	maxDevices = 1000
	// userCodeLetters spell no words, and look like no digits (RFC 8628, 6.1).
	userCodeLetters = "BCDFGHJKLMNPQRSTVWXZ"
	userCodeLength  = 8
	devicePage      = "/console/device"
)

// A device is one sign-in by the flow of RFC 8628.
type device struct {
	hash, clientID, address, scopes, state, subject string
	expires, polled                                 int64
}

func (s *Server) mountDevice(mux *http.ServeMux) {
	mux.Handle("/.well-known/yao", s.endpoint(http.MethodGet, s.yaoMetadata))
	mux.Handle("/oauth/device_authorization", s.endpoint(http.MethodPost, withForm(s.startDevice)))
	// Yao's login builds this link by itself.
	mux.HandleFunc("GET /console/auth/device", func(w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, deviceLink(r.URL.Query().Get("user_code")), http.StatusFound)
	})
}

func deviceLink(userCode string) string {
	return devicePage + "?user_code=" + url.QueryEscape(userCode)
}

// yaoMetadata names the gRPC port on the host by which the client knows the gateway.
func (s *Server) yaoMetadata(r *http.Request) (any, error) {
	issuer, err := url.Parse(s.issuer(r))
	if err != nil {
		return nil, refuse("invalid_request", "the Host header is not a host")
	}
	addr, secure := s.cfg.GRPC()
	host, port, _ := net.SplitHostPort(addr)
	if ip := net.ParseIP(host); ip == nil || ip.IsUnspecified() || s.cfg.Issuer != "on" {
		host = issuer.Hostname()
	}
	return map[string]any{"openapi": "", "dashboard": "/console", "grpc": net.JoinHostPort(host, port), "grpc_tls": secure || issuer.Scheme == "https"}, nil
}

func newUserCode() string {
	var code []byte
	for b := make([]byte, 1); len(code) < userCodeLength; {
		_, _ = rand.Read(b) // never fails
		if i := int(b[0] % 32); i < len(userCodeLetters) {
			code = append(code, userCodeLetters[i])
		}
	}
	return string(code)
}

// readUserCode forgives letter case, dashes and spaces.
func readUserCode(typed string) string {
	return strings.Map(func(r rune) rune {
		if r < 'A' || r > 'Z' {
			return -1
		}
		return r
	}, strings.ToUpper(typed))
}

func showUserCode(code string) string { return code[:userCodeLength/2] + "-" + code[userCodeLength/2:] }

func (s *Server) startDevice(r *http.Request) (any, error) {
	c, err := s.authenticate(r, grantDevice)
	if err != nil {
		return nil, err
	}
	to, err := readAudience(s.issuer(r), r.PostForm["resource"])
	if err != nil {
		return nil, err
	}
	scopes, err := askedScopes(r.PostForm.Get("scope"), to)
	if err != nil {
		return nil, err
	}
	secret, code, now := randomSecret("d"), "", time.Now()
	address, _, _ := net.SplitHostPort(r.RemoteAddr)
	err = s.cfg.DB.Tx(r.Context(), func(tx *store.Tx) (err error) {
		for added := int64(0); added == 0 && err == nil; { // again if the code is taken
			code = newUserCode()
			added, err = tx.Exec(`INSERT INTO oauth_devices (hash, user_code, client_id, address, scopes, expires_at) VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT DO NOTHING`,
				digest(secret), code, c.ID, address, strings.Join(scopes.Names(), " "), now.Add(deviceLife).UnixMilli())
		}
		if err == nil {
			_, err = tx.Exec(`DELETE FROM oauth_devices WHERE expires_at < $1 OR state = 'pending' AND hash NOT IN (
				SELECT hash FROM oauth_devices ORDER BY expires_at DESC LIMIT $2)`, now.UnixMilli(), maxDevices)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return map[string]any{
		"device_code": secret, "user_code": showUserCode(code), "expires_in": deviceLife.Seconds(), "interval": deviceInterval.Seconds(),
		"verification_uri": s.issuer(r) + devicePage, "verification_uri_complete": s.issuer(r) + deviceLink(showUserCode(code)),
	}, nil
}

// findDevice returns nil if no sign-in that has yet to expire matches.
func (s *Server) findDevice(ctx context.Context, column, value string) (d *device, err error) {
	err = s.cfg.DB.Query(ctx, func(row store.Row) error {
		d = &device{}
		return row.Scan(&d.hash, &d.clientID, &d.address, &d.scopes, &d.state, &d.subject, &d.expires, &d.polled)
	}, `SELECT hash, client_id, address, scopes, state, subject, expires_at, polled_at FROM oauth_devices WHERE `+column+` = $1 AND expires_at > $2`,
		value, time.Now().UnixMilli())
	return d, err
}

func (s *Server) deviceGrant(r *http.Request, c *client, to audience) (none auth.Issued, err error) {
	ctx, now := r.Context(), time.Now().UnixMilli()
	gone := refuse("expired_token", "the device code has expired, was used, or is not this client's: sign in again")
	d, err := s.findDevice(ctx, "hash", digest(r.PostForm.Get("device_code")))
	switch {
	case err != nil:
		return none, err
	case d == nil || d.clientID != c.ID:
		return none, gone
	case d.state == "denied":
		return none, refuse("access_denied", "an admin denied the sign-in")
	case d.state == "pending" && now-d.polled < deviceInterval.Milliseconds()/2: // half, as requests bunch up on the way
		return none, refuse("slow_down", "ask at most every %v", deviceInterval)
	case d.state == "pending":
		if _, err := s.cfg.DB.Exec(ctx, `UPDATE oauth_devices SET polled_at = $1 WHERE hash = $2`, now, d.hash); err != nil {
			return none, err
		}
		return none, refuse("authorization_pending", "no admin has decided yet: ask again")
	}
	scopes, err := process.ParseScopes(strings.Fields(d.scopes)...)
	if err == nil {
		scopes, err = to.confine(scopes)
	}
	if err != nil {
		return none, err
	}
	// Whichever request deletes the row gets the one token.
	switch claimed, err := s.cfg.DB.Exec(ctx, `DELETE FROM oauth_devices WHERE hash = $1`, d.hash); {
	case err != nil:
		return none, err
	case claimed == 0:
		return none, gone
	}
	return s.issue(ctx, c, d.subject, scopes)
}
