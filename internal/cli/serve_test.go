package cli_test

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"net"
	"strings"
	"syscall"
	"testing"
	"time"
)

func TestServeSuggestsCommandsThatWork(t *testing.T) {
	t.Parallel()
	term := newTerminal(t, map[string]string{"Ada's app/scripts/demo.ts": demoScript})
	srv := term.serve("Ada's app", "--state", "my state")
	term.exec("sh", "-c", srv.find(`(?m)^  (.* list .*)$`)).ends(0, "scripts.demo.Echo")
	term.exec("sh", "-c", srv.find(`(?m)^  (.* run .*)$`)).ends(0, "at "+srv.grpcAddr())

	admin := strings.TrimSpace(term.read(srv.find(`Admin token +in (.*)`)))
	srv.signal(syscall.SIGTERM)
	if all := srv.ends(0) + srv.stderr.String(); strings.Contains(all, admin) || strings.Contains(all, "need no token") {
		t.Errorf("it printed the token, or took loopback for a network:\n%s", all)
	}
}

func TestServeDrainsUntilASecondSignal(t *testing.T) {
	t.Parallel()
	term := newDemo(t)
	srv := term.serve()
	nap := term.yaogate("run", "--stream", "scripts.demo.Nap", "::1500")
	nap.await("asleep")
	srv.signal(syscall.SIGINT)
	nap.ends(0, "awake")
	srv.ends(0)

	srv = term.serve()
	nap = term.yaogate("run", "--stream", "scripts.demo.Nap", "::600000")
	nap.await("asleep")
	srv.signal(syscall.SIGTERM)
	srv.await("A second signal")
	srv.signal(syscall.SIGTERM)
	srv.ends(128 + int(syscall.SIGTERM))
	nap.ends(1, "Unavailable")
}

func TestServeExplainsWhyItCannotStart(t *testing.T) {
	t.Parallel()
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer taken.Close()
	term, addr := newDemo(t), taken.Addr().String()
	term.yaogate("start", "--grpc-addr", "127.0.0.1:0", "--http-addr", addr).ends(1, addr, "--http-addr")
	term.yaogate("serve", "nowhere").ends(1, "nowhere is not a folder")
	term.yaogate("serve", "--max-message", "lots").ends(1, `--max-message: "lots" is not a size`)

	for want, j := range map[string]*job{
		"--http-addr":     term.yaogate("serve", "--log-format", "json", "--grpc-addr", "127.0.0.1:0", "--http-addr", addr),
		"is not a size":   term.yaogate("serve", "--log-format", "json", "--max-message", "lots"),
		"is not a folder": term.with("YAOGATE_LOG_FORMAT=json").yaogate("serve", "nowhere"),
	} {
		var line struct{ Level, Error string }
		if all := j.ends(1) + j.stderr.String(); json.Unmarshal([]byte(all), &line) != nil || line.Level != "ERROR" || !strings.Contains(line.Error, want) {
			t.Errorf("got %s, want one line of JSON with %s", all, want)
		}
	}
}

func TestClientsTrustTheServersOwnCertificateAlone(t *testing.T) {
	t.Parallel()
	term := newDemo(t)
	writeCertificate(term)
	srv := term.serve("--tls-cert", "cert.pem", "--tls-key", "key.pem")
	srv.find(`MCP +(https://)`)
	term.yaogate("run", "scripts.demo.Echo").ends(0, "at "+srv.grpcAddr())
	writeCertificate(term)
	term.yaogate("run", "scripts.demo.Echo").ends(1, "certificate is not the one in")
}

// writeCertificate makes a self-signed certificate for a host that we do not dial.
func writeCertificate(term terminal) {
	public, private, _ := ed25519.GenerateKey(nil)
	template := &x509.Certificate{DNSNames: []string{"gateway.example"}, NotAfter: time.Now().Add(time.Hour)}
	cert, err := x509.CreateCertificate(rand.Reader, template, template, public, private)
	if err != nil {
		term.t.Fatal(err)
	}
	key, err := x509.MarshalPKCS8PrivateKey(private)
	if err != nil {
		term.t.Fatal(err)
	}
	term.write("cert.pem", string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: cert})))
	term.write("key.pem", string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})))
}
