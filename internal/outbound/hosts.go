package outbound

import (
	"errors"
	"fmt"
	"net/netip"
	"slices"
	"strings"
)

const (
	maxHosts     = 256
	maxHostBytes = 300
)

// Hosts is a list of where a proxy may connect. The zero value allows nothing.
// It judges a host as it was written, so a name that is not listed is never looked up.
type Hosts []hostRule

type hostRule struct {
	Rule
	// below stands for every name under Rule's, or for every host if that has none.
	below bool
}

// ParseHosts reads entries as ParseRule does, and also *.example.com and *.
func ParseHosts(entries []string) (hosts Hosts, err error) {
	if len(entries) > maxHosts {
		return nil, fmt.Errorf("list at most %d hosts: *.example.com covers many", maxHosts)
	}
	for _, entry := range entries {
		h, err := parseHost(entry)
		if err != nil {
			return nil, fmt.Errorf("%.100q: %w", entry, err)
		}
		hosts = append(hosts, h)
	}
	return hosts, nil
}

func parseHost(entry string) (h hostRule, err error) {
	if len(entry) > maxHostBytes {
		return h, fmt.Errorf("write at most %d bytes", maxHostBytes)
	}
	if entry == "*" || strings.HasPrefix(entry, "*:") {
		h.Rule, err = ParseRule("any" + entry[1:])
		h.name, h.below = "", true
		return h, err
	}
	entry, h.below = strings.CutPrefix(entry, "*.")
	if h.Rule, err = ParseRule(entry); err == nil && h.below && h.name == "" {
		err = errors.New("put *. only before a name: for addresses, write a range such as 10.1.0.0/16")
	}
	return h, err
}

// Allows reports whether host, a name or an address, is listed for port.
func (hosts Hosts) Allows(host string, port uint16) bool {
	one := hostRule{Rule: Rule{port: port}}
	if addr, err := netip.ParseAddr(host); err == nil {
		addr = destination(addr)
		one.prefix = netip.PrefixFrom(addr, addr.BitLen())
	} else if one.name = canonical(host); len(host) > maxHostBytes || !hostName.MatchString(one.name) {
		return false
	}
	return hosts.Covers(Hosts{one})
}

// Covers reports whether hosts allows all that other does.
func (hosts Hosts) Covers(other Hosts) bool {
	for _, o := range other {
		if !slices.ContainsFunc(hosts, func(h hostRule) bool { return h.covers(o) }) {
			return false
		}
	}
	return true
}

func (h hostRule) covers(o hostRule) bool {
	switch {
	case h.port != 0 && h.port != o.port:
		return false
	case h.below:
		return h.name == "" || strings.HasSuffix(o.name, "."+h.name) || o.below && o.name == h.name
	case h.name != "":
		return !o.below && o.name == h.name
	}
	return h.prefix.Contains(o.prefix.Addr()) && h.prefix.Bits() <= o.prefix.Bits()
}
