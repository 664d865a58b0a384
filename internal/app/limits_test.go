package app

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestLimitsOfSettings(t *testing.T) {
	for _, tt := range []struct{ flag, at, past string }{
		{"lease", "1s", "999ms"}, {"lease", "2m", "2m1ms"},
		{"max-message", "1024", "1023"}, {"max-message", "1GiB", "1073741825"},
		{"max-calls", "2", "1"}, {"max-calls", "10000000", "10000001"},
		{"drain-delay", "0s", "-1ms"}, {"drain-delay", "10m", "10m1ms"},
		{"worker-memory", "256MiB", "268435455"}, {"worker-memory", "1TiB", "1099511627777"},
		{"heartbeat-interval", "1ms", "999us"},
		{"audit-days", "0", "-1"}, {"session-days", "36500", "36501"},
	} {
		_, at := LoadConfig(t.TempDir(), strs{tt.flag: tt.at}, nil)
		_, past := LoadConfig(t.TempDir(), strs{tt.flag: tt.past}, nil)
		if at != nil || !strings.HasPrefix(fmt.Sprint(past), "--"+tt.flag) {
			t.Errorf("--%s: %s gave %v, and %s gave %v", tt.flag, tt.at, at, tt.past, past)
		}
	}
}

func TestLimitsOfTheManifest(t *testing.T) {
	number := func(format string) func(int) string { return func(n int) string { return fmt.Sprintf(format, n) } }
	repeated := func(format, item string) func(int) string {
		return func(n int) string { return fmt.Sprintf(format, strings.Repeat(item, n)) }
	}
	for _, tt := range []struct {
		limit int
		text  func(n int) string
		want  string
	}{
		{1000, repeated(`{"approvals":[%s]}`, `{"process":"a"},`), "limit of 1000"},
		{512, repeated(`{"approvals":[{"process":"%s"}]}`, "a"), "one process name"},
		{168 * 3600, number(`{"approvals":[{"process":"a","timeout":"%ds"}]}`), "at most 168h"},
		{100, number(`{"channels":{"a":{"queue_depth":%d}}}`), "from 1 to 100"},
		{120_000, number(`{"browser":{"budget":{"max_action_timeout_ms":%d}}}`), "from 1 to 120000"},
		{1 << 40, number(`{"browser":{"budget":{"max_tabs":%d}}}`), "from 1 to 1099511627776"},
		{1 << 40, number(`{"browser":{"idle_ttl_ms":%d}}`), "from 1 to 1099511627776"},
		{256 - len("https://"), repeated(`{"oidc":{"issuer":"https://%s","audience":"a","scopes":["admin"]}}`, "a"), "at most 256 bytes"},
	} {
		_, at := ReadManifest(folder(t, strs{"app.yao": tt.text(tt.limit)}), nil)
		_, past := ReadManifest(folder(t, strs{"app.yao": tt.text(tt.limit + 1)}), nil)
		if at != nil || !strings.Contains(fmt.Sprint(past), tt.want) {
			t.Errorf("%s: at the limit %v, and past it %v", tt.text(1), at, past)
		}
	}
}

func TestLimitOfAFile(t *testing.T) {
	path := filepath.Join(folder(t, strs{"a": ""}), "a")
	if err := os.Truncate(path, 32<<20+1); err != nil {
		t.Fatal(err)
	}
	if _, err := ReadText(path); !strings.Contains(fmt.Sprint(err), "limit of 32 MiB") {
		t.Errorf("got %v", err)
	}
}

func TestAShortJWTSecretIsWarnedOf(t *testing.T) {
	for length, want := range map[int]int{32: 0, 31: 1} {
		l := &Load{Manifest: &Manifest{Env: Env{"YAO_JWT_SECRET": strings.Repeat("s", length)}}}
		if l.CheckManifest(); len(l.Problems) != want {
			t.Errorf("%d characters: %v", length, l.Problems)
		}
	}
}
