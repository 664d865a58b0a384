package config

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/yaogate/yaogate/internal/app"
	"github.com/yaogate/yaogate/process"
)

// read returns a line for each server and each problem.
func read(t testing.TB, r *Reader, files map[string]string) string {
	dir := t.TempDir()
	for path, text := range files {
		if err := os.MkdirAll(filepath.Dir(filepath.Join(dir, path)), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(dir, path), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	manifest, err := app.ReadManifest(dir, []string{"HOME=/home/a", "WHO=ada", "EMPTY=", "MY_TOKEN=token-value", "API_KEY=typed-in", "TRICK=${WHO}"})
	if err != nil {
		t.Fatal(err)
	}
	l := &app.Load{Dir: dir, Manifest: manifest, Registry: process.NewRegistry(), Vault: app.Vault{Read: func(name string) (string, error) {
		if name != "global/gh" {
			return "", process.Errorf(process.NotFound, "no secret %s", name)
		}
		return "vault-value", nil
	}}}
	script, _ := process.New(process.Spec{Name: "scripts.shop.cart.Total", Tool: &process.Tool{Server: "shop.cart", Name: "Total"}}, nil)
	if err := l.Registry.Add(script); err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	for _, s := range r.Read(l) {
		fmt.Fprintf(&out, "%s disabled:%t refused:%t %+v\n", s.ID, s.Disabled, s.Refusal != nil, s.Upstream)
	}
	for _, p := range l.Problems {
		fmt.Fprintln(&out, p.Severity, p)
	}
	return strings.ReplaceAll(out.String(), dir, "APP")
}

// want checks that got has each part, and none of those that start with !.
func want(t *testing.T, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if text, not := strings.CutPrefix(part, "!"); strings.Contains(got, text) == not {
			t.Errorf("want %s in:\n%s", part, got)
		}
	}
}

func TestEntries(t *testing.T) {
	t.Parallel()
	for keys, parts := range map[string][]string{
		`"command":"npx","args":["-y",1],"env":{"A":true,"B":null},"autoApprove":[]`: {"Transport:stdio Argv:[npx -y 1] Env:map[A:true B:] Dir:APP ", "Timeout:5m0s", "!mcp.json:"},
		`"command":"~/x","cwd":"${workspaceFolder}${/}s","args":["${userHome}"]`:     {"Argv:[/home/a/x /home/a]", "Dir:APP/s "},
		`"command":"x","args":["${WHO}","${env:WHO}","a$ENV.WHO-b","${EMPTY:-d}","${NO:-}","${WHO:-d}","$${WHO}","${1}","$WHO","${TRICK}"]`: {
			"[x ada ada aada-b d  ada ${WHO} ${1} $WHO ${WHO}]", "Secrets:[]", "!mcp.json:"},
		`"command":"x","args":["$VAULT.global/gh","a=$VAULT.global/gh.","${vault:global/gh}","{{vault:global/gh}}"]`: {
			"[x vault-value a=vault-value. vault-value vault-value]", "Secrets:[vault-value]"},
		`"command":"x","args":["${input:api-key}","${input:region}"]`: {"[x typed-in north]", "Secrets:[typed-in]"},
		`"command":"x","args":["--api-key","flag-value","--token=equals-value","postgres://u:pass-word@h/d","Authorization: Bearer in-header","--root","/some/folder"]`: {
			"Secrets:[equals-value flag-value in-header pass-word]"},
		`"command":"x","env":{"GITHUB_PAT":"pat-value","KEY_PATH":"/some/file","USE_AUTH":"true","X":"${MY_TOKEN}"}`: {"Secrets:[pat-value token-value]"},
		`"type":"streamable-http","url":"https://h/m?api_key=in-query&v=1","headers":{"authorization":"Bearer ${MY_TOKEN}"}`: {
			"Transport:http ", "Headers:map[Authorization:Bearer token-value]", "Secrets:[in-query token-value]"},
		`"serverUrl":"http://h","timeout":60`:                         {"Transport:http or sse", "Timeout:1m0s"},
		`"type":"sse","url":"http://h","timeout":600000`:              {"Transport:sse", "Timeout:10m0s"},
		`"command":"x","timeout":3600`:                                {"Timeout:1h0m0s"},
		`"command":"x","timeout":3601`:                                {"Timeout:3.601s"},
		`"command":"x","timeout":"24h"`:                               {"Timeout:24h0m0s"},
		`"command":"x","timeout":"24h1s"`:                             {"of at most 24h"},
		`"command":"x","env":{"KEY":"1234567","TOKEN":"12345678"}`:    {"Secrets:[12345678]"},
		`"command":"${NO}","disabled":true`:                           {"m disabled:true refused:false", "!mcp.json:"},
		`"command":"x","args":["${env:NO}"],"envv":{}`:                {"m disabled:false refused:false", "warning mcp.json:2:28: m: the variable NO", `did you mean "env"`},
		`"url":"http://localhost:5099/mcp"`:                           {"m disabled:true", "this gateway itself"},
		`"url":"http://localhost:5099/mcp/one"`:                       {"m disabled:false"},
		`"command":"/bin/yaogate","args":["mcp","stdio"]`:             {"m disabled:true"},
		`"command":"yaogate","args":["mcp","stdio","--dir","/other"]`: {"m disabled:false"},

		`"command":"${NO}"`:                          {"error mcp.json:2:16: m: the variable NO is not set"},
		`"command":"x","args":["${input:other}"]`:    {"set OTHER in .env"},
		`"command":"x","args":["${command:pick}"]`:   {"is not known here"},
		`"command":"x","args":["$VAULT.global/no"]`:  {"error", "no secret global/no"},
		`"command":"x","args":"-y"`:                  {"error mcp.json:2:27: args must be"},
		`"command":"x","command":"y"`:                {"error mcp.json:2:20: "},
		`"command":"x","envFile":"none"`:             {"envFile none does not exist"},
		`"command":"x","auth_profile":"p"`:           {"needs an http or sse server"},
		`"command":"x","timeout":"soon"`:             {"must be a duration"},
		`"command":"x","rename":{"a":"c","b":"c"}`:   {"a name of its own"},
		`"url":"ftp://u:pass-word@h"`:                {"url must be like", "!pass-word"},
		`"url":"http://h","headers":{"A":"b\nc: d"}`: {"such as a line break"},
		`"type":"ws","url":"ws://h"`:                 {`not "ws"`},
		``:                                           {"m disabled:false refused:true", "give a command or a url"},
	} {
		file := "\uFEFF{\"servers\": { // mine\r\n\"m\":{" + keys + "},\r\n" + `"ok":{"command":"y"},}, "inputs":[{"id":"api-key","password":true},{"id":"region","default":"north"}]}`
		want(t, read(t, &Reader{HTTPAddr: "127.0.0.1:5099"}, map[string]string{"mcp.json": file}), append(parts, "ok disabled:false refused:false")...)
	}
}

func TestYaoFiles(t *testing.T) {
	t.Parallel()
	want(t, read(t, &Reader{}, map[string]string{
		"mcps/a/b.mcp.yao": `{"name":"B","label":"B","transport":"stdio","command":"$ENV.WHO","arguments":["-v"]}`,
		"mcps/web.mcp.yao": `{"transport":"sse","url":"http://h","authorization_token":"Bearer $ENV.MY_TOKEN","timeout":"45s"}`,
	}), "a.b disabled:false refused:false {Transport:stdio Argv:[ada -v]", "Authorization:Bearer token-value", "Timeout:45s", "!.yao:")
}

func TestCollisions(t *testing.T) {
	t.Parallel()
	want(t, read(t, &Reader{}, map[string]string{
		"mcps/a/b.mcp.yao": `{"command":"first"}`,
		"mcp.json":         `{"theme":"dark","mcpServers":{"A_b":{"command":"second"},"Shop_Cart":{"command":"second"},"c":{"command":"first"},"c":{"command":"second"},"*":{"command":"second"}}}`,
	}), "A_b collides with one in mcps/a/b.mcp.yao", "Shop_Cart collides with the tools of the script shop.cart", "c collides with one in mcp.json", "no * or", "!second", "!theme")
	want(t, read(t, &Reader{}, map[string]string{"mcp.json": `{"a":{"command":"x"}}`}), `under "mcpServers" or "servers"`)
}

func TestServersAreLimited(t *testing.T) {
	t.Parallel()
	id, entries := strings.Repeat("x", 128), ""
	for i := range 256 {
		entries += fmt.Sprintf(`"s%d":{"command":"x"},`, i)
	}
	want(t, read(t, &Reader{}, map[string]string{"mcp.json": `{"servers":{"` + id + `":{"command":"x"},"` + id + `y":{"command":"x"},` + entries + `}}`}),
		id+" disabled:false", "!y disabled", "1 to 128 bytes", "s254 disabled:false", "s255 is over the limit of 256")
}

func TestABrokenEntryKeepsItsLastGoodVersion(t *testing.T) {
	t.Parallel()
	r := &Reader{}
	read(t, r, map[string]string{"mcp.json": `{"mcp":{"servers":{"a":{"command":"old"},"b":{"command":"old"}}}}`})
	want(t, read(t, r, map[string]string{"mcp.json": `{"mcpServers":{"a":{"command":7},"b":{"command":"new"}}}`}), "Argv:[old]", "Argv:[new]", "error")
	want(t, read(t, r, map[string]string{"mcp.json": `{`}), "Argv:[old]", "Argv:[new]", "error")
	want(t, read(t, r, nil), "!Argv")
}

func FuzzList(f *testing.F) {
	f.Add(`{"mcpServers":{"a":{"command":"${WHO:-x}","env":{"a/~b":"$VAULT.global/gh ${"}},"b":{"url":"http://h","headers":{"":1}},"c":null}}`)
	f.Fuzz(func(t *testing.T, text string) {
		r := &Reader{}
		read(t, r, map[string]string{"mcp.json": text})
		for _, s := range r.good {
			if !s.Disabled && (s.Timeout <= 0 || s.URL == "" && (len(s.Argv) == 0 || s.Argv[0] == "")) {
				t.Errorf("%+v cannot be reached", s)
			}
		}
	})
}
