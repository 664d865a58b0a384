package cli

import (
	"strings"
	"testing"

	"github.com/yaogate/yaogate/internal/app"
	"github.com/yaogate/yaogate/internal/statedir"
)

// This one does not use the binary, because tests listen only on loopback.
func TestAnnounceWarnsBeyondLoopback(t *testing.T) {
	t.Parallel()
	for _, tt := range []struct {
		endpoint      statedir.Endpoint
		routes, clear bool
	}{
		{statedir.Endpoint{GRPCAddr: "127.0.0.1:1", HTTPAddr: "[::1]:2"}, false, false},
		{statedir.Endpoint{GRPCAddr: "[::]:1", HTTPAddr: "127.0.0.1:2"}, true, true},
		{statedir.Endpoint{GRPCAddr: "127.0.0.1:1", HTTPAddr: "192.0.2.1:2", TLSCert: "cert.pem"}, true, false},
	} {
		var out strings.Builder
		announce(&out, &app.Config{}, tt.endpoint, []string{"GET /healthz"})
		if strings.Contains(out.String(), "/healthz") != tt.routes || strings.Contains(out.String(), "in the clear") != tt.clear {
			t.Errorf("%+v:\n%s", tt, &out)
		}
	}
}
