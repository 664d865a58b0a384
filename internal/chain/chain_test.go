package chain_test

import (
	"context"
	"encoding/json"
	"log/slog"
	"slices"
	"strings"
	"testing"

	"github.com/yaogate/yaogate/internal/chain"
	"github.com/yaogate/yaogate/process"
)

// export runs a process that exports records, under a message limit of 64 KiB.
func export(t testing.TB, format string, stream bool, records ...any) (text string, sum chain.Summary, err error) {
	t.Helper()
	r := process.NewRegistry()
	if err := process.Register(r, process.Spec{Name: "test.Export", Streams: true}, func(ctx context.Context, in chain.Input) (chain.Summary, error) {
		return chain.Export(ctx, in, func(add func(any) error) error {
			for _, record := range records {
				if err := add(record); err != nil {
					return err
				}
			}
			return nil
		})
	}); err != nil {
		t.Fatal(err)
	}
	pl := process.NewPipeline(slog.New(slog.DiscardHandler), 64<<10)
	pl.Swap(r)
	req := process.Request{Caller: process.AppCaller("app", "test"), Name: "test.Export", Args: []byte(`{ "format": "` + format + `" }`)}
	if stream {
		req.Sink = func(_ context.Context, data json.RawMessage) error {
			var chunk chain.Chunk
			err := json.Unmarshal(data, &chunk)
			text += chunk.Text
			return err
		}
	}
	res, err := pl.Call(t.Context(), req)
	if err == nil {
		err = json.Unmarshal(res.JSON, &sum)
	}
	return text + sum.Text, sum, err
}

func TestExportsVerify(t *testing.T) {
	t.Parallel()
	odd := []any{"a\nb", json.RawMessage("{\"a\": 1,\n \"a\": 12345678901234567890123, \"b\": \"\xff\\u003c\"}"), nil}
	long := []any{strings.Repeat(`"é漢\`, 50_000), 2}
	for _, format := range (chain.Format("")).Values() {
		for _, tt := range []struct {
			stream  bool
			records []any
		}{{true, nil}, {false, nil}, {true, odd}, {false, odd}, {true, long}} {
			text, sum, err := export(t, format, tt.stream, tt.records...)
			if err != nil {
				t.Fatal(err)
			}
			if format == "json" && !json.Valid([]byte(text)) {
				t.Errorf("not JSON: %.300s", text)
			}
			for _, saved := range []string{text, "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n")} {
				if got, err := chain.Verify(strings.NewReader(saved)); err != nil || got.Hash != sum.Hash || got.Count != int64(len(tt.records)) {
					t.Errorf("%s of %d records: got %+v, %v", format, len(tt.records), got, err)
				}
			}
		}
	}
	if _, _, err := export(t, "json", false, long...); process.CodeOf(err) != process.ResourceExhausted {
		t.Errorf("a long export in one result: %v", err)
	}
}

func TestEveryChangeFails(t *testing.T) {
	t.Parallel()
	for _, format := range (chain.Format("")).Values() {
		text, _, err := export(t, format, true, map[string]int{"n": 1}, "two", 3)
		if err != nil {
			t.Fatal(err)
		}
		text = strings.TrimSpace(text)
		changed := []string{text + "\n" + text, text + "x"}
		for i := range len(text) {
			changed = append(changed, text[:i], text[:i]+string(text[i]^1)+text[i+1:])
		}
		lines := strings.Split(text, "\n")
		for i := range lines {
			swapped, next := slices.Clone(lines), (i+1)%len(lines)
			swapped[i], swapped[next] = lines[next], lines[i]
			for _, other := range [][]string{swapped, slices.Delete(slices.Clone(lines), i, i+1), slices.Insert(slices.Clone(lines), i, lines[i])} {
				changed = append(changed, strings.Join(other, "\n"))
			}
		}
		for _, other := range changed {
			if _, err := chain.Verify(strings.NewReader(other)); err == nil {
				t.Errorf("verified:\n%s", other)
			}
		}
	}
}

func FuzzVerify(f *testing.F) {
	var hashes []string
	for _, format := range (chain.Format("")).Values() {
		text, sum, _ := export(f, format, true, "only")
		hashes = append(hashes, sum.Hash)
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if sum, err := chain.Verify(strings.NewReader(text)); err == nil && (sum.Count != 1 || !strings.Contains(text, `"only"`)) {
			t.Errorf("verified %+v, where the seeds end in %v", sum, hashes)
		}
	})
}
