package browser

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/yaogate/yaogate/internal/outbound"
)

// Chromium trusts no test certificate, so this client stands in for it.
func TestCutClosesTunnels(t *testing.T) {
	far := httptest.NewServer(http.NotFoundHandler())
	defer far.Close()
	g, err := openGate(t.Context(), outbound.New(func() []string { return nil }, nil), nil, true, 10)
	if err != nil {
		t.Fatal(err)
	}
	conn, err := new(net.Dialer).DialContext(t.Context(), "tcp", g.address)
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	_ = conn.SetDeadline(time.Now().Add(30 * time.Second))
	fmt.Fprintf(conn, "CONNECT %s HTTP/1.1\r\nHost: x\r\n\r\n", far.Listener.Addr())
	if line, err := bufio.NewReader(conn).ReadString('\n'); line != "HTTP/1.1 200 OK\r\n" {
		t.Fatal(line, err)
	}
	g.cut(addressOf(far.URL + "/large"))
	if _, err := io.ReadAll(conn); err != nil || len(g.refused()) != 1 {
		t.Errorf("got %v and %v, want the tunnel's end and a refusal", err, g.refused())
	}
}
