package servertest

import (
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"
)

// Need returns the path of a program. Without it the test is skipped, or fails in CI.
func Need(t testing.TB, program, installHint string) string {
	t.Helper()
	path, err := exec.LookPath(program)
	switch {
	case err == nil:
	case os.Getenv("CI") == "true":
		t.Fatalf("%s is missing: %s", program, installHint)
	default:
		t.Skipf("%s is missing: %s", program, installHint)
	}
	return path
}

// built lets go run say where it keeps the binary, so that all packages' tests
// share one from the build cache and leave nothing behind.
var built = sync.OnceValues(func() (string, error) {
	run := func(args ...string) *exec.Cmd {
		cmd := exec.Command("go", append([]string{"run"}, args...)...)
		cmd.Env = append(os.Environ(), "CGO_ENABLED=0") // as it ships
		return cmd
	}
	const main = "github.com/yaogate/yaogate"
	if out, err := run(main, "version").CombinedOutput(); err != nil {
		return string(out), err
	}
	out, err := run("-exec", "echo", main).Output()
	return strings.TrimSpace(string(out)), err
})

// Binary returns the path of the real binary.
func Binary(t testing.TB) string {
	t.Helper()
	path, err := built()
	if err != nil {
		t.Fatalf("build yaogate: %v\n%s", err, path)
	}
	return path
}
