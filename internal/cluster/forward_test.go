package cluster_test

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/yaogate/yaogate/internal/servertest"
)

func TestACallIsForwardedOverTLSAndRecordedOnce(t *testing.T) {
	servertest.Need(t, "bwrap", "install bubblewrap")
	public, private, _ := ed25519.GenerateKey(nil)
	template := &x509.Certificate{IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}, NotAfter: time.Now().Add(time.Hour)}
	cert, _ := x509.CreateCertificate(rand.Reader, template, template, public, private)
	key, _ := x509.MarshalPKCS8PrivateKey(private)
	both := filepath.Join(t.TempDir(), "tls.pem")
	text := append(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: cert}), pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})...)
	if err := os.WriteFile(both, text, 0o600); err != nil {
		t.Fatal(err)
	}
	all := servertest.Replicas(t, 2, servertest.Config{Settings: map[string]string{"tls-cert": both, "tls-key": both}})
	holder, door := all[0], all[1]
	var made struct {
		ID string `json:"sandbox_id"`
	}
	_ = json.Unmarshal([]byte(holder.MustRun(t, "sandbox.Create", `{}`)), &made)
	for _, tt := range []struct {
		token, fields string
		code          codes.Code
		want          string
	}{
		{door.Admin, `"command":"pwd"`, codes.OK, "/workspace"},
		{door.Admin, `"command":"sleep","args":["600"],"timeout_seconds":0.05`, codes.DeadlineExceeded, "timeout_seconds"},
		{door.Admin, `"command":""`, codes.InvalidArgument, "empty"},
		{door.Token(t, "process:sandbox.*"), `"command":"pwd"`, codes.NotFound, "no sandbox"},
	} {
		got, err := door.Run(t, tt.token, "sandbox.Exec", `{"sandbox_id":"`+made.ID+`",`+tt.fields+`}`)
		if st := status.Convert(err); st.Code() != tt.code || !strings.Contains(got+st.Message(), tt.want) {
			t.Errorf("%s: got %s %v, want %v containing %q", tt.fields, got, err, tt.code, tt.want)
		}
	}
	for srv, want := range map[*servertest.Server]int{door: 4, holder: 0} {
		if got := srv.MustRun(t, "audit.List", `{"recent":true}`); strings.Count(got, `"process":"sandbox.Exec"`) != want {
			t.Errorf("want %d records of the calls: %s", want, got)
		}
	}
	if _, err := door.Run(t, door.Admin, "sandbox news", `{}`); status.Code(err) != codes.NotFound {
		t.Errorf("a caller ran an errand: %v", err)
	}
}
