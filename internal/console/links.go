package console

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"embed"
	"encoding/json"
	"net/http"
	"time"

	"github.com/yaogate/yaogate/internal/store"
	"github.com/yaogate/yaogate/internal/web"
	"github.com/yaogate/yaogate/process"
)

const (
	linkTTL      = 5 * time.Minute
	signInTTL    = 12 * time.Hour
	maxBodyBytes = 1024
)

//go:embed migrations
var migrations embed.FS

// Links issues the one-time links that sign a browser in, and redeems them.
type Links struct {
	DB       *store.DB
	Pipeline *process.Pipeline
	// Holder returns who holds a token, or nil.
	Holder func(tokenID string) *process.Identity
	// Site returns the URL of the HTTP door, or "" if nothing serves it.
	Site func() string
}

// Open prepares the table, and adds tokens.CreateConsoleLink to r. It is in that
// family since a link leads to a token, so whatever guards those guards it.
func (l *Links) Open(ctx context.Context, r *process.Registry) error {
	if err := l.DB.Migrate(ctx, "console", migrations); err != nil {
		return err
	}
	return process.Register(r, process.Spec{
		Name: "tokens.CreateConsoleLink",
		Doc:  "Create a link that signs one browser in to the console, with a child of the caller's token that lasts 12 hours.",
	}, l.create)
}

type linkOutput struct {
	URL     string `json:"url" jsonschema:"works once"`
	Expires int64  `json:"expires_unix_ms"`
}

func digest(code string) []byte {
	sum := sha256.Sum256([]byte(code))
	return sum[:]
}

func (l *Links) create(ctx context.Context, _ struct{}) (linkOutput, error) {
	site, caller := l.Site(), process.CallerFrom(ctx)
	if site == "" {
		return linkOutput{}, process.Errorf(process.FailedPrecondition, "no gateway is serving this app: start one with yaogate serve")
	}
	if p, ok := l.Pipeline.Registry().Lookup("tokens.Create"); !ok || !caller.MayRun(p) {
		return linkOutput{}, process.Errorf(process.PermissionDenied, "signing in creates a token: use one that may also call tokens.Create")
	}
	// The code is in the fragment, which reaches no log and no link preview.
	code, now := rand.Text(), time.Now()
	out := linkOutput{URL: site + "/console/#code=" + code, Expires: now.Add(linkTTL).UnixMilli()}
	return out, l.DB.Tx(ctx, func(tx *store.Tx) error {
		_, err := tx.Exec(`DELETE FROM console_links WHERE expires_at < $1`, now.UnixMilli())
		if err == nil {
			_, err = tx.Exec(`INSERT INTO console_links VALUES ($1, $2, $3)`, digest(code), caller.TokenID, out.Expires)
		}
		return err
	})
}

func (l *Links) signIn(w http.ResponseWriter, r *http.Request) {
	web.BoundUpload(w, r)
	token, err := l.redeem(w, r)
	if err != nil {
		web.WriteError(w, err)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	web.Write(w, http.StatusOK, []byte(`{"key":"`+web.SetCookie(w, r, token, signInTTL)+`"}`))
}

// redeem uses up the request's code, and returns a new token.
func (l *Links) redeem(w http.ResponseWriter, r *http.Request) (string, error) {
	if err := web.FromConsole(r); err != nil {
		return "", err
	}
	body, err := web.ReadBody(w, r, maxBodyBytes)
	var in struct{ Code string }
	if err != nil || json.Unmarshal(body, &in) != nil {
		return "", process.Errorf(process.InvalidArgument, "that is no sign-in link: run yaogate console for one")
	}
	holder, err := l.take(r.Context(), digest(in.Code))
	if err != nil {
		return "", err
	}
	args, _ := process.Marshal(map[string]any{"scopes": holder.Scopes.Names(), "ttl_seconds": signInTTL.Seconds()}) // always encodes
	caller := process.Caller{Identity: holder, Door: process.ConsoleDoor}
	res, err := l.Pipeline.Call(r.Context(), process.Request{Caller: caller, Name: "tokens.Create", Args: args})
	var out struct{ Token string }
	if err == nil {
		err = json.Unmarshal(res.JSON, &out)
	}
	return out.Token, err
}

// take reads before it deletes, so that a stranger's guess costs no write.
func (l *Links) take(ctx context.Context, hash []byte) (*process.Identity, error) {
	var tokenID string
	var taken int64
	err := l.DB.Query(ctx, store.Into(&tokenID),
		`SELECT token_id FROM console_links WHERE code_hash = $1 AND expires_at >= $2`, hash, time.Now().UnixMilli())
	if err == nil && tokenID != "" {
		taken, err = l.DB.Exec(ctx, `DELETE FROM console_links WHERE code_hash = $1`, hash)
	}
	if err != nil {
		return nil, err
	}
	if holder := l.Holder(tokenID); taken == 1 && holder != nil && holder.Ended() == nil {
		return holder, nil
	}
	return nil, process.Errorf(process.PermissionDenied, "this link has been used, has expired or is mistyped: run yaogate console for a new one")
}
