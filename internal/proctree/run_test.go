package proctree

import (
	"testing"
	"unicode/utf8"
)

func TestWholeRunes(t *testing.T) {
	t.Parallel()
	text := []byte("aé€😀😀€éa")
	for n := range len(text) {
		want := n
		for !utf8.RuneStart(text[want]) {
			want--
		}
		if got := WholeRunes(text[:n]); got != want {
			t.Errorf("WholeRunes(%q) = %d, want %d", text[:n], got, want)
		}
	}
}
