package outbound

import (
	"net"
	"strings"
	"testing"

	"github.com/yaogate/yaogate/process"
)

// The addresses in these tables are only classified, never dialled.

func TestRanges(t *testing.T) {
	t.Parallel()
	for kind, addrs := range map[string]string{
		"":           "1.1.1.1 9.255.255.255 11.0.0.0 100.63.255.255 100.128.0.0 172.15.255.255 172.32.0.0 223.255.255.255 2606:4700::1 2001:4860::1 ::ffff:1.1.1.1 64:ff9b::101:101",
		"loopback":   "127.0.0.1 127.255.0.9 ::1 ::1%lo ::ffff:127.0.0.1 64:ff9b::7f00:1",
		"private":    "10.0.0.1 172.16.0.0 172.31.255.255 192.168.1.1 100.64.0.0 100.127.255.255 fc00::1 fdff::1 ::ffff:10.0.0.1 64:ff9b::a00:1",
		"link-local": "169.254.0.1 fe80::1 fe80::1%eth0 64:ff9b::a9fe:1",
		"multicast":  "224.0.0.1 239.255.255.255 ff02::1",
		"reserved":   "0.0.0.0 0.1.2.3 192.0.0.1 192.0.2.1 198.19.0.1 240.0.0.1 255.255.255.255 :: ::127.0.0.1 ::ffff:0:7f00:1 64:ff9b:1::1 100::1 2001::1 2001:db8::1 2002:7f00:1::1 5f00::1 fec0::1",
	} {
		for addr := range strings.FieldsSeq(addrs) {
			err := newPolicy(nil).check("host", net.JoinHostPort(addr, "80"))
			if (err == nil) != (kind == "") || err != nil && !strings.Contains(err.Error(), "host is a "+kind) {
				t.Errorf("%s: got %v, want the kind %q", addr, err, kind)
			}
		}
	}
}

func TestRules(t *testing.T) {
	t.Parallel()
	for _, tt := range []struct {
		entry, host, resolved string
		want                  bool
	}{
		{"10.1.0.0/16", "a", "10.1.255.1:1", true},
		{"10.1.0.0/16", "a", "[64:ff9b::a01:1]:1", true},
		{"10.1.0.0/16", "a", "10.2.0.1:1", false},
		{"10.1.0.0/16:443", "a", "10.1.0.1:443", true},
		{"10.1.0.0/16:443", "a", "10.1.0.1:80", false},
		{"10.0.0.1", "a", "10.0.0.1:1", true},
		{"10.0.0.1", "", "10.0.0.2:1", false},
		{"DB.internal:5432", "db.Internal.", "10.0.0.1:5432", true},
		{"db.internal:5432", "db.internal", "10.0.0.1:22", false},
		{"db.internal", "a.db.internal", "10.0.0.1:22", false},
		{"::1", "a", "[::1]:1", true},
		{"[::1]", "a", "[::1]:1", true},
		{"[::1]:80", "a", "[::1]:81", false},
		{"[fd00::/8]:80", "a", "[fd00::1]:80", true},
		{"::/0", "a", "[::ffff:10.0.0.1]:80", false},
		{"0.0.0.0/0", "", ":80", false},
	} {
		if _, err := ParseRule(tt.entry); err != nil {
			t.Errorf("%s: %v", tt.entry, err)
		}
		if err := newPolicy([]string{tt.entry}).check(tt.host, tt.resolved); (err == nil) != tt.want {
			t.Errorf("%s for %s at %s: got %v", tt.entry, tt.host, tt.resolved, err)
		}
	}
}

func TestBadRules(t *testing.T) {
	t.Parallel()
	for advice, entries := range map[string][]string{
		"host name":             {"", ":80", "*", "*.internal", "a b", "a/b", "10.1", "10.0.0.256", "010.0.0.1", "10.0.0.0/33", "fe80::1%eth0"},
		"port must":             {"a:", "a:0", "a:65536", "a:http"},
		"not a URL":             {"http://a"},
		"10.0.0.0/8 for the ra": {"10.1.2.3/8"},
		"as IPv4, 10.0.0.1":     {"::ffff:10.0.0.1"},
	} {
		for _, entry := range entries {
			if _, err := ParseRule(entry); err == nil || !strings.Contains(err.Error(), advice) {
				t.Errorf("%q: got %v, want %q", entry, err, advice)
			}
		}
	}
}

func FuzzParseRule(f *testing.F) {
	for _, entry := range []string{"10.1.0.0/16:80", "db.internal", "[::1]:80"} {
		f.Add(entry)
	}
	f.Fuzz(func(t *testing.T, entry string) {
		if r, err := ParseRule(entry); err == nil && (r.name != "") == r.prefix.IsValid() {
			t.Errorf("%q gave %+v, want a name or a range", entry, r)
		}
	})
}

func TestDialContext(t *testing.T) {
	t.Parallel()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	address := listener.Addr().String()
	var allow []string
	g := New(func() []string { return allow }, nil)
	if _, err := g.DialContext(t.Context(), "tcp", address); process.CodeOf(err) != process.PermissionDenied {
		t.Errorf("unlisted: got %v", err)
	}
	allow = []string{address}
	conn, err := g.DialContext(t.Context(), "tcp", address)
	if err != nil {
		t.Fatalf("listed: %v", err)
	}
	conn.Close()
}
