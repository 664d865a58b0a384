package process

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"net/url"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

const key = `sk-Zq/9+é "x"<7>?~~~k`

func redactorOf(values ...string) (r *Redactor) {
	for _, v := range values {
		r = r.with([]*Secret{NewSecret(v)})
	}
	return r
}

func TestRedactForms(t *testing.T) {
	r := redactorOf(key + "\n")
	quoted, _ := json.Marshal(key)
	for _, text := range []string{
		key, string(quoted[1 : len(quoted)-1]), `sk-Zq\/9+\u00e9 \"x\"<7>?~~~k`, url.QueryEscape(key), url.PathEscape(key),
		"sk-Zq%2f9%2b%c3%a9%20%22x%22%3c7%3e%3f~~~k",
	} {
		if got := r.Text("a " + text + " b"); got != "a [redacted] b" {
			t.Errorf("%s became %s", text, got)
		}
	}
	for _, before := range []string{"", "u", "u:", "us:"} {
		for _, encoding := range []*base64.Encoding{base64.StdEncoding, base64.RawURLEncoding} {
			if got := r.Text("Basic " + encoding.EncodeToString([]byte(before+key+"."))); !strings.Contains(got, Redacted) || len(got) > 28 {
				t.Errorf("after %q: %s", before, got)
			}
		}
		body, err := base64.StdEncoding.DecodeString(r.Text(base64.StdEncoding.EncodeToString([]byte(before + key + "\xff"))))
		if string(body) != before+Redacted+"\xff" {
			t.Errorf("a base64 body became %q, %v", body, err)
		}
	}
}

func TestRedactJSON(t *testing.T) {
	r := redactorOf("id", "12345678", "long-secret")
	got := r.JSON([]byte(`{"id": "my id, valid", "long-secret":["\u006cong-secret", 12345678, 9007199254740993, "\u00e9"]}`))
	if want := `{"id": "my [redacted], valid", "[redacted]":["[redacted]", "[redacted]", 9007199254740993, "\u00e9"]}`; string(got) != want {
		t.Errorf("got %s", got)
	}
	if got := (*Redactor)(nil).JSONForRecord([]byte(`["ygt_r_abcDEF123-_x y"]`)); string(got) != `["[redacted] y"]` {
		t.Errorf("got %s", got)
	}
}

// However a text is cut into chunks, all that is sent of a secret is its first few
// bytes, and no other text is lost.
func FuzzRedactStream(f *testing.F) {
	for seed := range uint64(300) {
		f.Add(seed)
	}
	const secret = "ababXYZ12345"
	r := redactorOf(secret)
	f.Fuzz(func(t *testing.T, seed uint64) {
		random := rand.New(rand.NewPCG(seed, 0))
		var text, got [2]string
		for i := range 12 {
			text[i%2] += []string{secret, "abab", "ababXY", "a", " é "}[random.IntN(5)]
		}
		h, sent, received := &heldChunks{}, 0, 0
		receive := func(chunks []json.RawMessage) {
			for _, raw := range chunks {
				var chunk map[string]string
				if err := json.Unmarshal(raw, &chunk); err != nil {
					t.Fatal(err)
				}
				got[0], got[1], received = got[0]+chunk["0"], got[1]+chunk["1"], received+1
			}
		}
		for rest := [2][]rune{[]rune(text[0]), []rune(text[1])}; len(rest[0])+len(rest[1]) > 0; sent++ {
			i := random.IntN(2)
			n := min(len(rest[i]), random.IntN(1+int(seed%20))+int(1-min(1, seed%20)))
			raw, _ := json.Marshal(map[int]string{i: string(rest[i][:n])})
			rest[i] = rest[i][n:]
			receive(h.add(r, raw))
		}
		receive(h.flush())
		for i := range text {
			parts, clean := strings.Split(got[i], Redacted), strings.Split(text[i], secret)
			if received != sent || len(parts) != len(clean) {
				t.Fatalf("%q became %q, in %d of %d chunks", text[i], got[i], received, sent)
			}
			for j, part := range parts {
				if leak, ok := strings.CutPrefix(part, clean[j]); !ok || len(leak) >= minOpening || !strings.HasPrefix(secret, leak) {
					t.Fatalf("%q became %q", text[i], got[i])
				}
			}
		}
	})
}

type stages struct {
	approve func(*Call) error
	record  func(*Call, *Error) error
}

func (s stages) Approve(_ context.Context, c *Call) error          { return s.approve(c) }
func (s stages) Record(_ context.Context, c *Call, e *Error) error { return s.record(c, e) }

func pipelineOf(t *testing.T, log *slog.Logger, handlers map[string]Handler) *Pipeline {
	r := NewRegistry()
	for name, h := range handlers {
		p, _ := New(Spec{Name: name, Reveals: name == "get"}, h)
		if err := r.Add(p); err != nil {
			t.Fatal(err)
		}
	}
	pl := NewPipeline(log, 1<<16)
	pl.Swap(r)
	return pl
}

func TestSecretsStayUnderTheCallThatUsedThem(t *testing.T) {
	var logged strings.Builder
	log := RedactLog(slog.New(slog.NewTextHandler(&logged, nil)))
	pl := pipelineOf(t, log, map[string]Handler{
		"get": func(_ context.Context, c *Call) (Result, error) {
			c.UseSecrets(NewSecret("hunter22"))
			return Result{JSON: []byte(`"hunter22"`)}, nil
		},
		"echo": func(ctx context.Context, c *Call) (Result, error) {
			log.InfoContext(ctx, string(c.Args), "error", errors.New("ygt_abcdefghijk"))
			return Result{JSON: c.Args}, nil
		},
		"outer": func(ctx context.Context, c *Call) (Result, error) {
			got, _ := c.Pipeline().Call(ctx, Request{Caller: c.Caller, Name: "get"})
			back, _ := c.Pipeline().Call(ctx, Request{Caller: c.Caller, Name: "echo", Args: JoinArgs(got.JSON)})
			if string(back.JSON) != `["hunter22"]` {
				t.Errorf("the handler could not use its secret: %s", back.JSON)
			}
			_, _ = Emit(ctx, "a hunt"), Emit(ctx, "er22 or a hunt")
			if len(c.Args) > 2 {
				return Result{}, Errorf(NotFound, "no %s", got.JSON)
			}
			return back, nil
		},
	})
	for args, want := range map[string]string{"[]": `["[redacted]"]`, "[1]": `no "[redacted]"`} {
		var chunks string
		res, err := pl.Call(t.Context(), Request{Caller: callerWith(t, "admin"), Name: "outer", Args: []byte(args),
			Sink: func(_ context.Context, chunk json.RawMessage) error { chunks += string(chunk); return nil }})
		if string(res.JSON) != want && (err == nil || err.Error() != want) || chunks != `"a [redacted]"" or a hunt"` {
			t.Errorf("got %s, %v after %s", res.JSON, err, chunks)
		}
	}
	if text := logged.String(); strings.Contains(text, "hunter") || strings.Contains(text, "ygt_") || !strings.Contains(text, Redacted) {
		t.Errorf("logged %s", text)
	}
}

func TestWaitingForAPersonStopsTheClock(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		pl := pipelineOf(t, slog.New(slog.DiscardHandler), map[string]Handler{
			"gated": func(context.Context, *Call) (Result, error) { return Result{}, nil },
			"outer": func(ctx context.Context, c *Call) (Result, error) {
				time.Sleep(10 * time.Second)
				_, _ = c.Pipeline().Call(ctx, Request{Caller: c.Caller, Name: "gated"})
				<-ctx.Done()
				return Result{}, ctx.Err()
			},
		})
		pl.Approver = stages{approve: func(c *Call) error {
			if c.Process.Name == "gated" {
				defer c.PauseDeadlines()()
				time.Sleep(time.Hour)
			}
			return nil
		}}
		began := time.Now()
		_, err := pl.Call(t.Context(), Request{Caller: callerWith(t, "admin"), Name: "outer"})
		if took := time.Since(began); CodeOf(err) != DeadlineExceeded || took != time.Hour+30*time.Second {
			t.Errorf("%v after %v", err, took)
		}
	})
}

func TestNoRecordNoResult(t *testing.T) {
	pl := testPipeline(t)
	pl.Recorder = stages{record: func(*Call, *Error) error { return errors.New("disk full") }}
	if res, err := pl.Call(t.Context(), Request{Caller: callerWith(t, "admin"), Name: "scripts.a.Echo"}); CodeOf(err) != Unavailable || res.JSON != nil {
		t.Errorf("got %s, %v", res.JSON, err)
	}
}

func TestAClippedErrorKeepsNoPartOfASecret(t *testing.T) {
	secret := "QQQQ" + strings.Repeat("Zé", 20) + "WWWW"
	var message string
	pl := pipelineOf(t, slog.New(slog.DiscardHandler), map[string]Handler{"fail": func(_ context.Context, c *Call) (Result, error) {
		c.UseSecrets(NewSecret(secret))
		return Result{}, Errorf(NotFound, "%s", message)
	}})
	for shift := range len(secret) {
		message = strings.Repeat(".", maxMessage*3/4-shift) + secret + strings.Repeat(".", maxMessage) + secret + strings.Repeat(".", maxMessage/4-shift)
		_, err := pl.Call(t.Context(), Request{Caller: callerWith(t, "admin"), Name: "fail"})
		if got := strings.ReplaceAll(err.Error(), ".", ""); strings.Contains(got, "QQQQ") || strings.Contains(got, "WWWW") || strings.Contains(got, "Z") {
			t.Fatalf("at %d: %s", shift, got)
		}
	}
}

// However JSON spells a secret, the quick look must not pass over it.
func TestNoSpellingPassesTheQuickLook(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for _, secret := range []string{key, "sk-plain_0123", "a/b/c/d", "éééé", `"\\"\\"\\`} {
		r := redactorOf(secret)
		for range 100 {
			var text strings.Builder
			for _, c := range secret {
				quoted, _ := json.Marshal(string(c))
				usual := string(quoted[1 : len(quoted)-1])
				text.WriteString([]string{fmt.Sprintf(`\u%04X`, c), strings.ReplaceAll(usual, "/", `\/`), usual}[min(random.IntN(12), 2)])
			}
			raw, h := []byte(`{"a":"\\`+text.String()+`."}`), &heldChunks{}
			if got, want := fmt.Sprintf("%s %s", r.JSON(raw), h.add(r, raw)), `{"a":"\\[redacted]."} [{"a":"\\[redacted]."}]`; got != want {
				t.Fatalf("%s became %s", raw, got)
			}
		}
	}
}

func TestWhatHoldsNoSecretIsNotParsed(t *testing.T) {
	r, h := redactorOf("sk-proj-0123456789abcdef"), &heldChunks{}
	raw := []byte(`{"id":"chat-1","choices":[{"index":0,"delta":{"content":"\u003cb\u003e \"Hi\"\n"}}]}`)
	if n := testing.AllocsPerRun(10, func() { r.JSON(raw) }); n > 0 {
		t.Errorf("a result took %v allocations", n)
	}
	if n := testing.AllocsPerRun(10, func() { h.add(r, raw) }); n > 6 {
		t.Errorf("a chunk took %v allocations", n)
	}
}
