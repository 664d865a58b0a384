package mcp

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/yaogate/yaogate/process"
)

func toolOf(server, name string) *process.Tool {
	return &process.Tool{Server: server, Name: name}
}

// Clients save these names in their allow-lists, so they must never change.
func TestNamesAreFixed(t *testing.T) {
	t.Parallel()
	for _, tt := range []struct{ server, name, want string }{
		{"shop.cart", "Total", "shop_cart__Total"},
		{"a", "b__c", "a__b__c"},
		{"a__b", "c", "a__b__c_jeba16ki"},
		{"files", "fs.read:text", "files__fs_read_text_ucrgdo8m"},
		{strings.Repeat("deep.", 12) + "end", "Total", "deep_deep_deep_deep_deep_deep_de__Total_qb04tn3s"},
		{"shop.cart", strings.Repeat("Long", 15), "shop_cart__LongLongLongLongLongLongLong_ehcv83a7"},
	} {
		if got := toolNames([]*process.Tool{toolOf(tt.server, tt.name)}, true)[0]; got != tt.want {
			t.Errorf("%s %s is named %s, want %s", tt.server, tt.name, got, tt.want)
		}
	}
}

func TestNamesAreSafeDistinctAndStable(t *testing.T) {
	t.Parallel()
	rng := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"a", "b", "B", "_", "__", ".", ":", "-", "é", "$", strings.Repeat("x", 22)}
	word := func() (s string) {
		for range 1 + rng.IntN(4) {
			s += pieces[rng.IntN(len(pieces))]
		}
		return s
	}
	var tools []*process.Tool
	for registry := process.NewRegistry(); len(tools) < 5000; {
		tool := &process.Tool{Server: word(), Name: word()}
		p, err := process.New(process.Spec{Name: tool.ProcessName(), Tool: tool, CaseSensitive: true}, nil)
		if err != nil {
			t.Fatal(err)
		}
		if registry.Add(p) == nil {
			tools = append(tools, tool)
		}
	}
	safe := regexp.MustCompile(`^[A-Za-z0-9_-]{1,48}$`)
	seen := map[string]bool{}
	for i, name := range toolNames(tools, true) {
		alone := toolNames(tools[i:i+1], true)[0]
		if !safe.MatchString(name) || seen[name] || name != alone {
			t.Fatalf("%+v is named %q (%q when alone, taken: %v)", tools[i], name, alone, seen[name])
		}
		seen[name] = true
	}
}

func TestToolNamedLikeAHashKeepsItsName(t *testing.T) {
	t.Parallel()
	dotted := toolOf("s", "a.b")
	hashed := toolNames([]*process.Tool{dotted}, false)[0]
	got := toolNames([]*process.Tool{dotted, toolOf("s", hashed)}, false)
	if got[1] != hashed || slices.Contains([]string{"", hashed}, got[0]) {
		t.Errorf("got %q, want another name and then %q", got, hashed)
	}
}

func TestANameOver48CharactersIsCut(t *testing.T) {
	t.Parallel()
	long := strings.Repeat("x", 48)
	if got := toolNames([]*process.Tool{{Name: long}, {Name: long + "y"}}, false); got[0] != long || len(got[1]) != 48 {
		t.Errorf("got %q", got)
	}
}
