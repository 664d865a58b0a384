package outbound

import (
	"errors"
	"fmt"
	"net"
	"net/netip"
	"regexp"
	"strconv"
	"strings"
)

// A Rule is one exception to the guard: a host name or a range, on one port or all.
type Rule struct {
	name   string
	prefix netip.Prefix
	port   uint16
}

// hostName wants a letter to start the last label, so that a mistyped address is no name.
var hostName = regexp.MustCompile(`^([a-z0-9_-]+\.)*[a-z_][a-z0-9_-]*$`)

// ParseRule reads an entry such as 10.1.0.0/16, db.internal:5432 or [::1]:8080.
func ParseRule(entry string) (r Rule, err error) {
	host, port, err := net.SplitHostPort(entry)
	switch {
	case strings.Contains(entry, "://"):
		return Rule{}, errors.New("write only the host and port, not a URL")
	case err == nil:
		n, err := strconv.ParseUint(port, 10, 16)
		if err != nil || n == 0 {
			return Rule{}, errors.New("the port must be a number from 1 to 65535")
		}
		r.port = uint16(n)
	case strings.HasPrefix(entry, "[") && strings.HasSuffix(entry, "]"):
		host = entry[1 : len(entry)-1]
	default:
		host = entry
	}
	if addr, err := netip.ParseAddr(host); err == nil && addr.Zone() == "" {
		r.prefix = netip.PrefixFrom(addr, addr.BitLen())
	} else if r.prefix, err = netip.ParsePrefix(host); err != nil {
		if r.name = canonical(host); !hostName.MatchString(r.name) {
			return Rule{}, errors.New("write a host name, an address or a range, with an optional port, such as db.internal:5432, 10.1.0.0/16 or [::1]:8080")
		}
		return r, nil
	}
	switch addr := r.prefix.Addr(); {
	case r.prefix != r.prefix.Masked():
		return Rule{}, fmt.Errorf("write %s for the range, or %s for the one address", r.prefix.Masked(), addr)
	case destination(addr) != addr:
		return Rule{}, fmt.Errorf("write it as IPv4, %s", destination(addr))
	}
	return r, nil
}

func canonical(name string) string { return strings.TrimSuffix(strings.ToLower(name), ".") }

func (r Rule) allows(host string, addr netip.Addr, port uint16) bool {
	return (r.port == 0 || r.port == port) && (r.prefix.Contains(addr) || r.name != "" && r.name == canonical(host))
}
