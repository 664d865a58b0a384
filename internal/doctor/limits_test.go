package doctor

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/yaogate/yaogate/internal/app"
)

type silent struct{}

func (silent) RoundTrip(r *http.Request) (*http.Response, error) {
	<-r.Context().Done()
	return nil, r.Context().Err()
}

func TestASilentUpstream(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		began := time.Now()
		if _, err := reach(t.Context(), silent{}, "http://127.0.0.1/v1"); err == nil || time.Since(began) != 10*time.Second {
			t.Errorf("got %v after %v", err, time.Since(began))
		}
	})
}

func TestACertificatesLastDays(t *testing.T) {
	const notice = 14 * 24 * time.Hour
	for left, want := range map[time.Duration]Verdict{notice + time.Hour: Fine, notice - time.Minute: Warn, -time.Minute: Fail} {
		public, private, _ := ed25519.GenerateKey(nil)
		template := &x509.Certificate{NotAfter: time.Now().Add(left)}
		cert, _ := x509.CreateCertificate(rand.Reader, template, template, public, private)
		key, _ := x509.MarshalPKCS8PrivateKey(private)
		path := filepath.Join(t.TempDir(), "tls.pem")
		text := append(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: cert}), pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})...)
		if err := os.WriteFile(path, text, 0o600); err != nil {
			t.Fatal(err)
		}
		var last Finding
		cfg := &app.Config{StateDir: t.TempDir(), GRPCAddr: "127.0.0.1:0", HTTPAddr: "127.0.0.1:0", TLSCert: path, TLSKey: path}
		if (doctor{cfg: cfg, report: func(f Finding) { last = f }}).checkPorts(); last.Verdict != want || !strings.Contains(last.Text, "last day") {
			t.Errorf("with %v left: %+v", left, last)
		}
	}
}
