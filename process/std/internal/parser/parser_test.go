package parser

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"reflect"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/yaogate/yaogate/process"
)

func TestMain(m *testing.M) {
	RunIfAsked()
	os.Exit(m.Run())
}

func TestIdleChildIsKeptOrReplaced(t *testing.T) {
	t.Parallel()
	p := NewPool()
	defer p.Close()
	use := func() *child {
		if out, err := p.Run(t.Context(), Repair, 100, []byte("[1")); string(out) != "[1]" || len(p.idle) != 1 {
			t.Fatalf("got %s, %v, with %d idle", out, err, len(p.idle))
		}
		return p.idle[0]
	}
	first := use()
	if use() != first {
		t.Error("a second child was started")
	}
	if err := first.cmd.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	second := use()
	if p.Close(); second.cmd.ProcessState == nil {
		t.Error("a child outlived its pool")
	}
}

func TestAnIdlePoolShrinksToOneChild(t *testing.T) {
	t.Parallel()
	p := NewPool()
	defer p.Close()
	var children [poolSize]*child
	for i := range children {
		var err error
		if children[i], err = start(); err != nil {
			t.Fatal(err)
		}
	}
	for _, c := range children {
		p.put(c)
	}
	// Its output ends when it does.
	if err := children[0].out.Decode(&reply{}); err == nil {
		t.Fatal("the spare child answered")
	}
	if c, fresh, err := p.take(); err != nil || fresh || c != children[poolSize-1] {
		t.Errorf("the last child was not kept: %v", err)
	} else {
		c.end()
	}
}

func FuzzYAMLRoundTrip(f *testing.F) {
	for _, seed := range []string{"", "<<", "~", "no", "0x1f", "1e3", " a\nb", "a\n\n", "a \r\nb", "- a: #", "\uFEFF\u0085\u2028\x00", "é😀", "---", "2031-04-09"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, s string) {
		if !utf8.ValidString(s) {
			return
		}
		var want, got any = map[string]any{s: []any{s, map[string]any{"k": s}}}, nil
		value, _ := json.Marshal(want)
		quoted, err := encodeYAML(value)
		var text string
		if err != nil || json.Unmarshal(quoted, &text) != nil {
			t.Fatalf("encode %s: %v", value, err)
		}
		back, err := decodeYAML([]byte(text), 1<<30)
		if err != nil || json.Unmarshal(back, &got) != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s became %q, then %s, %v", value, text, back, err)
		}
	})
}

func FuzzDecodeYAML(f *testing.F) {
	for _, seed := range []string{"a: &a {b: [1, 0o7, .5]}\nc: {<<: *a}", "? a\n: !!float 1", "&a [*a]", "- |\n  a\n- !!null", "--- a\n..."} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		if out, err := decodeYAML(text, 1<<16); err == nil && !json.Valid(out) || process.CodeOf(err) == process.Internal {
			t.Errorf("%q gave %s, %v", text, out, err)
		}
	})
}

func TestAThirdJobWaits(t *testing.T) {
	t.Parallel()
	p := NewPool()
	defer p.Close()
	p.places <- struct{}{}
	if _, err := p.Run(t.Context(), Repair, 100, []byte("[1")); err != nil {
		t.Fatal(err)
	}
	p.places <- struct{}{}
	ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
	defer cancel()
	if _, err := p.Run(ctx, Repair, 100, []byte("[1")); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
}
