package doctor

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"time"

	"github.com/yaogate/yaogate/internal/app"
	"github.com/yaogate/yaogate/internal/server"
	"github.com/yaogate/yaogate/internal/statedir"
	"github.com/yaogate/yaogate/sandbox/jail"
)

const certificateNotice = 14 * 24 * time.Hour

func (d doctor) checkPorts() {
	e, _, serving := statedir.Find(d.cfg.StateDir)
	for _, port := range []struct{ name, flag, addr, served string }{
		{"gRPC port", "--grpc-addr", d.cfg.GRPCAddr, e.GRPCAddr},
		{"HTTP port", "--http-addr", d.cfg.HTTPAddr, e.HTTPAddr},
	} {
		fine := port.addr + " is free"
		if serving {
			fine = "this gateway is serving on " + port.served
		}
		if _, number, _ := net.SplitHostPort(port.addr); serving && strings.HasSuffix(port.served, ":"+number) {
			d.report(Finding{Fine, port.name, fine})
			continue
		}
		l, err := net.Listen("tcp", port.addr)
		if err != nil {
			err = fmt.Errorf("%w: free that address, or choose another with %s", err, port.flag)
		} else {
			defer l.Close() // not before the other has been tried, as they may be the same
		}
		d.report(found(port.name, fine, err, !serving))
	}
	if d.cfg.TLSCert == "" {
		return
	}
	cert, err := tls.LoadX509KeyPair(d.cfg.TLSCert, d.cfg.TLSKey)
	if err != nil {
		d.report(Finding{Fail, "TLS", err.Error() + ": correct --tls-cert and --tls-key"})
		return
	}
	text, left := "the certificate's last day is "+cert.Leaf.NotAfter.Format(time.DateOnly), time.Until(cert.Leaf.NotAfter)
	if left < certificateNotice {
		err = errors.New(text + ": renew it, and restart the gateway")
	}
	d.report(found("TLS", text, err, left <= 0))
}

// optional marks a failure of what the app shows no sign of using.
func optional(f Finding, family string) Finding {
	if f.Verdict == Warn {
		f.Text += " (only " + family + " needs it)"
	}
	return f
}

// checkChromium starts it, on an empty page.
func (d doctor) checkChromium(ctx context.Context, s *server.Server) {
	var health struct {
		Version   string
		Sandboxed bool
	}
	err := s.Ask(ctx, "browser.CreateSession", struct{}{}, &struct{}{}, nil)
	if err == nil {
		err = s.Ask(ctx, "browser.Health", struct{}{}, &health, nil)
	}
	if err == nil && !health.Sandboxed {
		d.report(Finding{Warn, "Chromium", health.Version + " starts, but without its own sandbox: run the gateway as a user other than root, with user namespaces allowed"})
		return
	}
	needed := d.cfg.Chromium != "" || d.cfg.Manifest.Browser != app.BrowserRules{}
	d.report(optional(found("Chromium", health.Version+" starts", err, needed), "browser.*"))
}

// checkBubblewrap starts an empty sandbox.
func (d doctor) checkBubblewrap(ctx context.Context) {
	box := filepath.Join(d.dir, "sandbox")
	err := os.Mkdir(box, 0o700)
	if err == nil {
		var j *jail.Jail
		if j, err = jail.Start(ctx, jail.Config{Workspace: box, Home: box}); err == nil {
			j.Kill()
		}
	}
	needed := !reflect.ValueOf(d.cfg.Manifest.Sandbox).IsZero()
	d.report(optional(found("bubblewrap", "a sandbox starts", err, needed), "sandbox.Create"))
}
