package cli_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestAuditLists(t *testing.T) {
	bothWays(t, func(t *testing.T, term terminal) {
		token := strings.TrimSpace(term.yaogate("token", "create", "--subject", "ada", "--scope", "grpc:llm").ends(0))
		term.with("YAO_TOKEN="+token).yaogate("run", "scripts.demo.Echo").ends(1)
		term.with("YAO_TOKEN=ygt_nosuchtokenatall").yaogate("run", "scripts.demo.Echo").ends(1)
		term.with("YAO_TOKEN="+token).yaogate("audit").ends(1, "process:audit.List")
		term.yaogate("audit").ends(0, "tokens.Create", "subject=ada", "scripts.demo.Echo", "Unauthenticated: invalid token")
		for flags, want := range map[string]int{
			"--since 1h": 4, "--limit 3": 3, "--subject ada --outcome denied": 2, "--process tokens.*": 1,
			"--until 7d": 0, "--since 2020-01-01 --until 2020-01-02T00:00:00Z": 0,
		} {
			if out := term.yaogate(strings.Fields("audit list --json " + flags)...).ends(0); strings.Count(out, "\n") != want {
				t.Errorf("%s: want %d records in\n%s", flags, want, out)
			}
		}
		term.yaogate("audit", "--since", "lately").ends(1, "90m or 7d")
		term.yaogate("audit", "lsit").ends(2, "lsit")
	})
}

func TestABadAuditSettingStopsTheStart(t *testing.T) {
	t.Parallel()
	serve := []string{"serve", "--grpc-addr", "127.0.0.1:0", "--http-addr", "127.0.0.1:0"}
	newTerminal(t, map[string]string{"app.yao": `{"audit": "everything"}`}).yaogate(serve...).ends(1, "app.yao:1", `"all"`)
	newDemo(t).with("YAOGATE_AUDIT_DAYS=-1").yaogate(serve...).ends(1, "YAOGATE_AUDIT_DAYS")
}

func TestAChangedExportFailsVerification(t *testing.T) {
	bothWays(t, func(t *testing.T, term terminal) {
		for _, subject := range []string{"ada", "bob"} {
			term.yaogate("token", "create", "--subject", subject, "--scope", "grpc:run").ends(0)
		}
		for _, format := range []string{"ndjson", "json"} {
			export := term.yaogate("audit", "export", "--process", "tokens.*", "--format", format)
			text := export.ends(0, "Exported 2 records")
			hash := regexp.MustCompile(`[0-9a-f]{64}`).FindString(export.stderr.String())
			term.write("export", text)
			term.yaogate("verify", "export", "--hash", hash).ends(0, "Verified 2 records")
			term.yaogate("verify", "export", "--hash", "").ends(1, "another export")
			term.yaogate("audit", "--process", "audit.Export").ends(0, "hash="+hash)

			lines := strings.SplitAfter(text, "\n")
			at := slices.IndexFunc(lines, func(line string) bool { return strings.Contains(line, `"ada"`) })
			for changed, want := range map[string]string{
				strings.Replace(text, `"ada"`, `"eve"`, 1):                             "entry 2: its hash does not match",
				strings.Replace(text, lines[at]+lines[at+1], lines[at+1]+lines[at], 1): "entry 2: its hash does not match",
				strings.Replace(text, lines[at+1], "", 1):                              "entry 3: its hash does not match",
				strings.Join(lines[:at+2], ""):                                         "cut short",
			} {
				term.write("export", changed)
				term.yaogate("verify", "export").ends(1, want)
			}
		}
	})
}
