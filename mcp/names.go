package mcp

import (
	"crypto/sha256"
	"encoding/base32"
	"fmt"
	"strings"

	"github.com/yaogate/yaogate/process"
)

const (
	// maxName leaves a client room for its own prefix within the 64 characters
	// that model providers accept.
	maxName    = 48
	separator  = "__"
	hashLength = 8
	// minServerPart is how much of a server's name outlasts a long tool name.
	minServerPart = 12
)

// toolNames gives each tool a distinct name that every model provider accepts.
// A name depends on its tool alone, unless another tool is named like its hash.
func toolNames(tools []*process.Tool, qualified bool) []string {
	names := make([]string, len(tools))
	taken := make(map[string]bool, len(tools))
	for i, t := range tools {
		if name, ok := plainName(t, qualified); ok && !taken[name] {
			names[i], taken[name] = name, true
		}
	}
	for i, t := range tools {
		for attempt := 0; names[i] == ""; attempt++ {
			if name := hashedName(t, qualified, attempt); !taken[name] {
				names[i], taken[name] = name, true
			}
		}
	}
	return names
}

func plainName(t *process.Tool, qualified bool) (name string, ok bool) {
	name = t.Name
	if qualified {
		server := process.Segment(t.Server)
		name = server + separator + name
		// Only the first separator may end the server, or a__b__c could be two tools.
		if strings.Index(name, separator) != len(server) {
			return "", false
		}
	}
	return name, name != "" && len(name) <= maxName && name == sanitize(name)
}

func hashedName(t *process.Tool, qualified bool, attempt int) string {
	const room = maxName - 1 - hashLength
	name := sanitize(t.Name)
	if qualified {
		server := sanitize(t.Server)
		keep := max(minServerPart, room-len(separator)-len(name))
		name = server[:min(len(server), keep)] + separator + name
	}
	sum := sha256.Sum256(fmt.Appendf(nil, "%q %q %d", t.Server, t.Name, attempt))
	hash := strings.ToLower(base32.HexEncoding.EncodeToString(sum[:])[:hashLength])
	return name[:min(len(name), room)] + "_" + hash
}

func sanitize(name string) string {
	return strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' || r == '-' {
			return r
		}
		return '_'
	}, name)
}
