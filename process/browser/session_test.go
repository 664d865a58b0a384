package browser

import (
	"context"
	"encoding/base64"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/target"

	"github.com/yaogate/yaogate/internal/app"
	"github.com/yaogate/yaogate/internal/store/storetest"
	"github.com/yaogate/yaogate/process"
	"github.com/yaogate/yaogate/process/browser/profile"
)

// bareSession has the default budget, one frame, and a browser that hears nothing.
func bareSession(t *testing.T) *session {
	root := (&conn{links: map[target.SessionID]*link{}}).link(t.Context(), "", nil)
	s := &session{
		life: t.Context(), budget: app.BrowserRules{}.WithDefaults().Budget, dir: t.TempDir(),
		options: createInput{AllowDownloads: true}, browser: &chromium{link: root},
	}
	s.net.frames, s.net.begun = map[cdp.FrameID]*link{"frame": root}, make(chan struct{})
	s.state.hidden, s.state.local.origins = map[string]bool{}, map[string]map[string]string{}
	return s
}

func exhausted(t *testing.T, err error, want string) {
	t.Helper()
	if process.CodeOf(err) != process.ResourceExhausted || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want ResourceExhausted with %q", err, want)
	}
}

func TestLimitsOnFiles(t *testing.T) {
	t.Parallel()
	s := bareSession(t)
	for i := range 65 {
		s.downloadBegins(cdpbrowser.EventDownloadWillBegin{FrameID: "frame", GUID: fmt.Sprint(i)})
	}
	_, err := s.downloadOf(t.Context(), "frame", time.Now().Add(time.Hour))
	if exhausted(t, err, "64 downloads"); len(s.net.artifacts) != 64 {
		t.Fatalf("it keeps %d downloads", len(s.net.artifacts))
	}
	if news, _ := s.untoldDownloads(); strings.Count(news, "began") != 3 || !strings.HasSuffix(news, "has more") {
		t.Errorf("the notice is %s", news)
	}

	for i, size := range []float64{32<<20 + 1, 32 << 20, 32 << 20, 32 << 20, 32 << 20, 1} {
		s.downloadGoesOn(cdpbrowser.EventDownloadProgress{GUID: fmt.Sprint(i), ReceivedBytes: size})
	}
	exhausted(t, s.net.artifacts[0].failure, "this download is larger")
	if exhausted(t, s.net.artifacts[5].failure, "4 times"); s.net.artifacts[4].failure != nil {
		t.Errorf("at the limit: %v", s.net.artifacts[4].failure)
	}

	large := s.net.artifacts[6]
	large.FileName, large.path = "large.txt", filepath.Join(s.dir, "large")
	if err := os.WriteFile(large.path, make([]byte, 4<<20+1), 0o600); err != nil {
		t.Fatal(err)
	}
	s.examine(large)
	part, err := readArtifact(t.Context(), s, readArtifactInput{ArtifactID: large.ArtifactID, MaxBytes: 4<<20 + 1})
	if part.NextOffset != 4<<20 || len(part.ContentBase64) != base64.StdEncoding.EncodedLen(4<<20) {
		t.Errorf("the first part ends at %d, %v", part.NextOffset, err)
	}

	s.net.uploads = 64
	exhausted(t, uploadFile(t.Context(), &deed{tab: &tab{s: s}}, uploadInput{FileName: "a.txt"}), "64 files")
}

func TestLimitsOnWhatASessionKeeps(t *testing.T) {
	t.Parallel()
	s, g := bareSession(t), &gate{}
	if at, past := s.label(strings.Repeat("a", 2048)), s.label(strings.Repeat("a", 2049)); past != at+"…" {
		t.Errorf("labels of %d and %d bytes", len(at), len(past))
	}
	for i := range 33 {
		g.refuse(fmt.Sprint(i), process.Errorf(process.PermissionDenied, "no"))
	}
	if kept := g.refused(); len(kept) != 32 || kept[0].Address != "1" {
		t.Errorf("the refusals are %v", kept)
	}
	if first, cut := firstBy(make([]string, 257), func(string) (string, string) { return "", "" }); len(first) != 256 || cut != 1 {
		t.Errorf("%d are listed and %d cut", len(first), cut)
	}
	for _, over := range []int{0, 1} {
		s.state.local.set("o", "k", new(strings.Repeat("a", profile.MaxBytes-len("ok")+over)))
		if s.state.local.full != (over == 1) {
			t.Errorf("local storage that is %d over: full is %v", over, s.state.local.full)
		}
	}
	for i := range 255 {
		s.state.hidden[fmt.Sprint(i)] = true
	}
	if err := s.hide(t.Context(), []string{"the last"}); err != nil {
		t.Fatal(err)
	}
	exhausted(t, s.hide(t.Context(), []string{"one more"}), "256 passwords")
}

func TestLimitsOnSessions(t *testing.T) {
	t.Parallel()
	sv := &Service{sessions: map[string]*session{}, cfg: Config{DB: storetest.Open(t, filepath.Join(t.TempDir(), "db")), Rules: func() app.BrowserRules { return app.BrowserRules{} }}}
	admit := func(subject string, n int) error {
		_, err := sv.admit(&session{id: fmt.Sprint(subject, n), owner: owner{subject: subject}}, false)
		return err
	}
	for n := range 64 {
		if err := admit([]string{"ada", "bob"}[n%2], n); err != nil {
			t.Fatal(err)
		}
	}
	exhausted(t, admit("ada", 64), "max_sessions_per_subject is 32")
	exhausted(t, admit("eve", 0), "max_sessions, 64")

	for n := range 257 {
		sv.forget(&session{id: fmt.Sprint(n), owner: owner{subject: "ada"}}, context.Canceled)
	}
	for id, want := range map[string]process.Code{"0": process.NotFound, "1": process.Canceled} {
		if _, err := sv.find(process.AppCaller("ada", "test"), id); process.CodeOf(err) != want {
			t.Errorf("the ended session %s gave %v, want %v", id, err, want)
		}
	}
}
