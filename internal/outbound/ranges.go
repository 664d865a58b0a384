package outbound

import "net/netip"

// special follows IANA's special-purpose address registries. The first match names an address.
var special = []struct {
	kind     string
	prefixes []netip.Prefix
}{
	{"loopback", prefixes("127.0.0.0/8", "::1/128")},
	{"private", prefixes("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "100.64.0.0/10", "fc00::/7")},
	{"link-local", prefixes("169.254.0.0/16", "fe80::/10")},
	{"multicast", prefixes("224.0.0.0/4", "ff00::/8")},
	{"reserved", prefixes(
		"0.0.0.0/8", "192.0.0.0/24", "192.88.99.0/24", "198.18.0.0/15", "240.0.0.0/4",
		"192.0.2.0/24", "198.51.100.0/24", "203.0.113.0/24", "2001:db8::/32", "3fff::/20", // documentation
		"168.63.129.16/32",       // looks public, but is the host's agent on Azure
		"2001::/23", "2002::/16", // Teredo and 6to4 among them
		"::/3", "4000::/2", "8000::/1", // all but global unicast, 2000::/3
	)},
}

var nat64 = netip.MustParsePrefix("64:ff9b::/96")

func prefixes(texts ...string) (list []netip.Prefix) {
	for _, text := range texts {
		list = append(list, netip.MustParsePrefix(text))
	}
	return list
}

// destination returns the address that a connection to addr ends at. NAT64 cannot
// be refused outright: on an IPv6-only network, every IPv4 site resolves into it.
func destination(addr netip.Addr) netip.Addr {
	addr = addr.WithZone("").Unmap() // no prefix contains an address with a zone
	if nat64.Contains(addr) {
		return netip.AddrFrom4([4]byte(addr.AsSlice()[12:]))
	}
	return addr
}

// kindOf names the special range of a destination, or returns "" for a public one.
func kindOf(addr netip.Addr) string {
	for _, row := range special {
		for _, prefix := range row.prefixes {
			if prefix.Contains(addr) {
				return row.kind
			}
		}
	}
	return ""
}
