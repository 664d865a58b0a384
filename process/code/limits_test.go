package code_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
)

func TestLimits(t *testing.T) {
	files := map[string]string{"scripts/big.js": fmt.Sprintf(`function A() {} function B() {} function C() {}
		A.tool = B.tool = C.tool = { description: %q, input: { properties: { %s: { type: "string" } } } }`,
		strings.Repeat("d", 2<<10+1), strings.Repeat("p", 12<<10))}
	for i := range 201 {
		files[fmt.Sprintf("scripts/g/s%03d.js", i)] = "function F() {}"
	}
	srv := start(t, files)
	token := srv.Token(t, "process:code.*", "process:mcp.big.*", "process:scripts.g.*")
	source := func(js string) string { return `{"source":` + quoted(js) + `}` }
	query := func(n int) string { return `{"query":"` + strings.Repeat("q", n) + `"}` }
	for _, tt := range [][3]string{
		{"Search", query(1000), `"total":0`},
		{"Search", query(1001), `InvalidArgument`},
		{"Search", `{"query":"scripts.g"}`, `pass offset 8\.`},
		{"Search", `{"query":"scripts.g","limit":51}`, `pass offset 50\.`},
		{"Search", `{"query":"big"}`, `d … \(cut\)","signature":"[^"]*.* … \(cut\)"}\],"total":3,.*pass offset 2\.`},
		{"Search", `{}`, `"\(others\)":\d`},
		{"Run", source(`return "x".repeat(65534)`), `x","logs":\[\]}$`},
		{"Run", source(`return "x".repeat(65535)`), `"cut":"the result is 65537 bytes`},
		{"Run", source(`for (let i = 0; i < 32; i++) console.log("x".repeat(1008))`), `"logs":\["x`},
		{"Run", source(`for (let i = 0; i < 33; i++) console.log("x".repeat(1008))`), `"logs":\["… \(earlier lines cut: 1\)`},
		{"Run", source(`console.log("x".repeat(16383) + "yz")`), `xy[^z]`},
		{"Run", source(`for (let i = 0; i < 520; i++) console.log(String(i).padEnd(8192, "x"))`), `"511x+","warn: [^"]*the rest is dropped"\]}$`},
		{"Run", source(`for (let i = 0; i < 10; i++) console.log("x".repeat(84)); null.x`), `earlier lines cut: 1\)`},
	} {
		out, err := srv.Run(t, token, "code."+tt[0], tt[1])
		if err != nil {
			out = err.Error()
		}
		if !regexp.MustCompile(tt[2]).MatchString(out) {
			t.Errorf("%.100s: got %s, want %s", tt[1], regexp.MustCompile(`(\w{9})\w+`).ReplaceAllString(out, "$1"), tt[2])
		}
	}
}
