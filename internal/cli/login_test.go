package cli_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/yaogate/yaogate/internal/servertest"
)

func TestLogin(t *testing.T) {
	t.Parallel()
	srv := servertest.Start(t, servertest.Config{Settings: map[string]string{"oauth": "on"}})
	term := newDemo(t)
	term = term.with("XDG_CONFIG_HOME="+term.dir, "HOME="+term.dir)
	decide := func(term terminal, path, decision string) *job {
		j := term.yaogate("login", "--server", srv.HTTPURL+path)
		j.await("Waiting")
		code := regexp.MustCompile(`user_code=(\S+)`).FindStringSubmatch(j.stderr.String())[1]
		srv.MustRun(t, "tokens.DecideDevice", `{"user_code":"`+code+`",`+decision+`}`)
		return j
	}
	denied := decide(newTerminal(t, nil), "/", `"allow":false`)
	interrupted := term.yaogate("login", "--server", srv.HTTPURL+"/mcp")
	interrupted.await("Waiting")
	interrupted.signal(syscall.SIGINT)
	interrupted.ends(1, "the sign-in was interrupted")
	decide(term, "/console/tokens?ended", `"allow":true,"subject":"ada"`).ends(0, "Signed in", "grpc:run")
	denied.ends(1, "access_denied")

	const file = "yaogate/login.json"
	if info, err := os.Stat(filepath.Join(term.dir, file)); err != nil || info.Mode().Perm() != 0o600 {
		t.Fatalf("the login file: %v, %v", info, err)
	}
	term.yaogate("run", "system.Info").ends(0, `"ada"`, "at "+srv.GRPCAddr)
	term.yaogate("run", "--dir", ".", "system.Info").ends(0, `"admin"`)
	term.yaogate("console").ends(1, "PermissionDenied", "used your login", "--dir")

	stored := func() string {
		var l struct {
			Token struct {
				Access string `json:"access_token"`
			}
		}
		if err := json.Unmarshal([]byte(term.read(file)), &l); err != nil {
			t.Fatal(err)
		}
		return l.Token.Access
	}
	first := stored()
	term.write(file, strings.Replace(term.read(file), `"expiry":"2`, `"expiry":"1`, 1))
	for _, j := range []*job{term.yaogate("run", "system.Info"), term.yaogate("run", "system.Info")} {
		j.ends(0, `"ada"`)
	}
	last, kept := stored(), term.read(file)
	if last == first {
		t.Error("the expired pair was not replaced")
	}

	term.yaogate("logout").ends(0, "Signed out")
	if _, err := srv.Run(t, last, "system.Info", ""); err == nil || term.has(file) {
		t.Errorf("the login outlived logout: %v", err)
	}
	term.write(file, kept)
	term.yaogate("run", "system.Info").ends(1, "Unauthenticated", "yaogate login")
	term.write(file, "{")
	term.yaogate("run", "system.Info").ends(1, "damaged")
	term.yaogate("logout").ends(0, "Signed out")
}

func TestLoginWithOAuthOff(t *testing.T) {
	t.Parallel()
	term := newTerminal(t, nil)
	term.yaogate("login", "--server", servertest.Start(t, servertest.Config{}).HTTPURL).ends(1, "404", "turned OAuth on")
	term.yaogate("login", "--server", "gate").ends(1, "must be a URL")
	term.yaogate("login", "--server", "gate", "--scope", "grpc:runn").ends(1, `unknown scope "grpc:runn"`)
	term.yaogate("logout").ends(0, "not signed in")
}
