package sandbox

import (
	"bytes"
	"math/rand/v2"
	"testing"
	"unicode/utf8"

	"github.com/yaogate/yaogate/process"
)

func randomOutput(rng *rand.Rand, pieces []string) []byte {
	var data []byte
	for range rng.IntN(400) {
		data = append(data, pieces[rng.IntN(len(pieces))]...)
	}
	return data
}

func TestShellResultFitsTheLimit(t *testing.T) {
	t.Parallel()
	rng := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"a", "\n", `"`, `\`, "\x00", "\b", "<", "\x7f", "é", "\u2028", "\uFFFD", "😀", "\xff", "\xe2\x82"}
	for range 3000 {
		limit := 200 + rng.IntN(2000)
		c := newShellCollector(&process.Call{}, limit)
		var wrote [2][]byte
		for i := range wrote {
			from := rng.IntN(len(pieces))
			wrote[i] = randomOutput(rng, pieces[from:from+1+rng.IntN(len(pieces)-from)])
			if err := c.add(t.Context(), i+1, wrote[i]); err != nil {
				t.Fatal(err)
			}
		}
		out := c.result(255)
		if data, err := process.Marshal(out); err != nil || len(data) > limit {
			t.Fatalf("%d bytes under a limit of %d (%v): %s", len(data), limit, err, data)
		}
		kept := [2][]byte{out.StdoutBytes, out.StderrBytes}
		cut := false
		for i, text := range []string{out.Stdout, out.Stderr} {
			if kept[i] == nil {
				kept[i] = []byte(text)
			}
			if !bytes.HasPrefix(wrote[i], kept[i]) || utf8.Valid(wrote[i]) && !utf8.Valid(kept[i]) {
				t.Fatalf("kept %q of %q", kept[i], wrote[i])
			}
			cut = cut || len(kept[i]) < len(wrote[i])
		}
		if cut != out.Truncated {
			t.Fatalf("truncated is %v for %q of %q", out.Truncated, kept, wrote)
		}
	}
}

func TestShellTimeoutIsClamped(t *testing.T) {
	t.Parallel()
	for asked, want := range map[float64]string{0: "30s", 0.5: "500ms", 300: "5m0s", 9999: "5m0s", 1e300: "5m0s"} {
		if got := (shellInput{TimeoutSeconds: asked}).timeout().String(); got != want {
			t.Errorf("timeout_seconds %v gives %s, want %s", asked, got, want)
		}
	}
}
