package cli

import (
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/oauth2"
	"google.golang.org/grpc"
	"google.golang.org/grpc/status"

	"github.com/yaogate/yaogate/grpc/client"
	"github.com/yaogate/yaogate/internal/statedir"
	"github.com/yaogate/yaogate/process"
)

const loginTimeout = 15 * time.Second

// A login is what yaogate login keeps.
type login struct {
	Server   string        `json:"server"`
	OAuth    string        `json:"oauth"`
	ClientID string        `json:"client_id"`
	GRPCAddr string        `json:"grpc"`
	TLS      bool          `json:"grpc_tls"`
	Token    *oauth2.Token `json:"token"`
}

func (l *login) config(scopes ...string) *oauth2.Config {
	return &oauth2.Config{ClientID: l.ClientID, Scopes: scopes, Endpoint: oauth2.Endpoint{
		DeviceAuthURL: l.OAuth + "/device_authorization", TokenURL: l.OAuth + "/token", AuthStyle: oauth2.AuthStyleInParams,
	}}
}

func loginClient() *http.Client {
	return &http.Client{Timeout: loginTimeout, CheckRedirect: noRedirect}
}

// noRedirect follows none, as one could take a token elsewhere, or turn a POST into a GET.
func noRedirect(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }

// A loginFile is the path of the user's login.
type loginFile string

func findLoginFile() (loginFile, error) {
	dir, err := os.UserConfigDir()
	return loginFile(filepath.Join(dir, "yaogate", "login.json")), err
}

// read returns nil if nobody is signed in.
func (f loginFile) read() (l *login, err error) {
	text, err := os.ReadFile(string(f))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err == nil && (json.Unmarshal(text, &l) != nil || l == nil || l.Token == nil) {
		return nil, fmt.Errorf("%s is damaged: run yaogate login or yaogate logout", f)
	}
	return l, err
}

// lock keeps commands that run side by side from losing each other's pair.
func (f loginFile) lock() (unlock func(), err error) {
	dir := filepath.Dir(string(f))
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	held, err := os.Open(dir)
	if err != nil {
		return nil, err
	}
	if err := syscall.Flock(int(held.Fd()), syscall.LOCK_EX); err != nil {
		return nil, errors.Join(err, held.Close())
	}
	return func() { _ = held.Close() }, nil
}

// write replaces the file whole. The caller holds the lock.
func (f loginFile) write(l *login) error {
	text, err := json.Marshal(l)
	if err != nil {
		return err
	}
	return statedir.WritePrivate(string(f), append(text, '\n'))
}

// storedLogin returns the login that a command is to use: none if it names an app or a token.
func storedLogin(cmd *cobra.Command) (loginFile, *login, error) {
	file, err := findLoginFile()
	named := cmd.Flags().Changed("dir") || cmd.Flags().Changed("state") || cmd.Flags().Changed("db") ||
		os.Getenv("YAO_ROOT")+os.Getenv("YAOGATE_STATE")+os.Getenv("YAO_TOKEN") != ""
	if err != nil || named {
		return "", nil, nil //nolint:nilerr // with no home there is no login
	}
	l, err := file.read()
	return file, l, err
}

func dialLogin(file loginFile, l *login) (gateway, error) {
	opts := []client.Option{client.WithDialOptions(grpc.WithPerRPCCredentials(loginToken{file, l.Server}), grpc.WithStatsHandler(&notices{}))}
	if l.TLS {
		opts = append(opts, client.WithTLS(&tls.Config{}))
	}
	c, err := client.New(l.GRPCAddr, opts...)
	return signedIn{remote{c, l.GRPCAddr}}, err
}

// signedIn is a gateway that is called with the stored pair.
type signedIn struct{ remote }

func (s signedIn) call(ctx context.Context, name string, args []json.RawMessage, onChunk func(json.RawMessage) error) (json.RawMessage, error) {
	result, err := s.remote.call(ctx, name, args, onChunk)
	if code := process.CodeOf(err); code == process.Unauthenticated || code == process.PermissionDenied && strings.Contains(err.Error(), "needs the scope") ||
		code == process.Unavailable && strings.HasPrefix(err.Error(), "cannot reach") {
		err = process.Errorf(code, "%v\nThis call used your login: yaogate login gets a new one, and yaogate logout or --dir goes back to a local app", err)
	}
	return result, err
}

// loginToken reads the file for each call, since another command may have refreshed the pair.
type loginToken struct {
	file   loginFile
	server string
}

func (loginToken) RequireTransportSecurity() bool { return false }

func (t loginToken) GetRequestMetadata(ctx context.Context, _ ...string) (map[string]string, error) {
	token, err := t.current(ctx)
	if err != nil {
		return nil, status.Error(process.Unauthenticated, err.Error())
	}
	return map[string]string{"authorization": "Bearer " + token}, nil
}

func (t loginToken) current(ctx context.Context) (string, error) {
	unlock, err := t.file.lock()
	if err != nil {
		return "", err
	}
	defer unlock()
	l, err := t.file.read()
	switch {
	case err != nil:
		return "", err
	case l == nil || l.Server != t.server:
		return "", fmt.Errorf("you are no longer signed in to %s", t.server)
	case l.Token.Valid():
		return l.Token.AccessToken, nil
	}
	// Once the old pair is spent the new one must be saved, even after Ctrl-C.
	ctx = context.WithValue(context.WithoutCancel(ctx), oauth2.HTTPClient, loginClient())
	if l.Token, err = l.config().TokenSource(ctx, l.Token).Token(); err != nil {
		return "", fmt.Errorf("refresh the login to %s: %w", l.Server, explainOAuth(err))
	}
	return l.Token.AccessToken, t.file.write(l)
}
