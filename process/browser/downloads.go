package browser

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"

	"github.com/yaogate/yaogate/process"
)

const (
	// maxFiles limits a session's downloads, and its uploads.
	maxFiles = 64
	// downloadRoom is what a session's downloads may take in all, in times max_response_bytes.
	downloadRoom = 4
	maxReadBytes = 4 << 20
)

type artifactInfo struct {
	ArtifactID       string `json:"artifact_id"`
	State            string `json:"state" jsonschema:"in_progress, complete or failed"`
	SourceURL        string `json:"source_url"`
	FileName         string `json:"file_name"`
	Created          int64  `json:"created_unix_ms"`
	SizeBytes        int64  `json:"size_bytes"`
	MimeType         string `json:"mime_type,omitzero"`
	SHA256           string `json:"sha256,omitzero"`
	Quarantined      bool   `json:"quarantined"`
	QuarantineReason string `json:"quarantine_reason,omitzero"`
	Error            string `json:"error,omitzero"`
}

// An artifact is a download. It changes under netSession.mu until done is closed.
type artifact struct {
	artifactInfo
	guid  string
	began time.Time
	// path is set once all of it has come.
	path    string
	frame   cdp.FrameID
	failure error
	done    chan struct{}
	// told says that a result has mentioned it. It may change after done.
	told bool
}

type artifactList struct {
	Artifacts []artifactInfo `json:"artifacts"`
}

type readArtifactInput struct {
	ArtifactID string `json:"artifact_id"`
	Offset     int64  `json:"offset,omitzero" jsonschema:"next_offset of the previous part"`
	MaxBytes   int64  `json:"max_bytes,omitzero" jsonschema:"4 MiB by default, and at most"`
	sessionInput
}

type readArtifactOutput struct {
	artifactInfo
	ContentBase64 string `json:"content_base64"`
	NextOffset    int64  `json:"next_offset,omitzero" jsonschema:"absent on the last part"`
	Redacted      bool   `json:"redacted,omitzero" jsonschema:"a secret was taken out, so the size and hash are not the content's"`
}

func errNoDownloads() error {
	return process.Errorf(process.FailedPrecondition, "that is a download, which this session does not keep: call browser.CreateSession with allow_downloads")
}

func (s *session) watchFrames(_ *tab, l *link) {
	set := func(id cdp.FrameID, there bool) {
		s.net.mu.Lock()
		defer s.net.mu.Unlock()
		if delete(s.net.frames, id); there && !hasEnded(l) {
			s.net.frames[id] = l
		}
	}
	set(cdp.FrameID(l.info.TargetID), true)
	on(l, page.FrameAttached, func(e page.EventFrameAttached) { set(e.FrameID, true) })
	on(l, page.FrameDetached, func(e page.EventFrameDetached) {
		if e.Reason != "swap" {
			set(e.FrameID, false)
		}
	})
}

func (s *session) watchDownloads(ctx context.Context) error {
	begins, goesOn := on(s.browser.link, cdpbrowser.DownloadWillBegin, s.downloadBegins), on(s.browser.link, cdpbrowser.DownloadProgress, s.downloadGoesOn)
	s.onClose(func(context.Context) { begins(); goesOn() })
	params := cdpbrowser.SetDownloadBehaviorParams{Behavior: "deny", BrowserContextID: s.context, EventsEnabled: new(true)}
	if s.options.AllowDownloads {
		// The file is named by its id, and never by the page.
		params.Behavior, params.DownloadPath = "allowAndName", s.dir
	}
	_, err := call(ctx, s.browser.link, cdpbrowser.SetDownloadBehavior, params)
	return err
}

// cancelDownload does nothing to a download of another session.
func (s *session) cancelDownload(guid string) {
	send(s.browser.link, cdpbrowser.CancelDownload, cdpbrowser.CancelDownloadParams{GUID: guid, BrowserContextID: s.context})
}

// downloadBegins hears of every session's downloads.
func (s *session) downloadBegins(e cdpbrowser.EventDownloadWillBegin) {
	n := &s.net
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.frames[e.FrameID] != nil && len(n.artifacts) >= maxFiles {
		if i := slices.IndexFunc(n.artifacts, func(a *artifact) bool { return a.failure != nil }); i >= 0 {
			n.artifacts = slices.Delete(n.artifacts, i, i+1)
		}
	}
	close(n.begun)
	n.begun = make(chan struct{})
	if n.frames[e.FrameID] == nil || len(n.artifacts) >= maxFiles {
		s.cancelDownload(e.GUID)
		return
	}
	now := time.Now()
	a := &artifact{guid: e.GUID, began: now, frame: e.FrameID, done: make(chan struct{}), artifactInfo: artifactInfo{
		ArtifactID: "dl_" + e.GUID, State: "in_progress", SourceURL: s.label(e.URL), FileName: s.label(e.SuggestedFilename), Created: now.UnixMilli(),
	}}
	if n.artifacts = append(n.artifacts, a); !s.options.AllowDownloads {
		a.fail(errNoDownloads())
	}
}

func (a *artifact) fail(err error) {
	a.State, a.SizeBytes, a.failure, a.Error = "failed", 0, err, process.AsError(err).Message
	close(a.done)
}

func (s *session) downloadGoesOn(e cdpbrowser.EventDownloadProgress) {
	n := &s.net
	n.mu.Lock()
	defer n.mu.Unlock()
	i := slices.IndexFunc(n.artifacts, func(a *artifact) bool { return a.guid == e.GUID })
	if i < 0 || n.artifacts[i].failure != nil {
		if e.State == cdpbrowser.DownloadProgressStateCompleted { // before it could be cancelled
			_ = os.Remove(filepath.Join(s.dir, e.GUID))
		}
		return
	}
	a, limit, total := n.artifacts[i], s.budget.MaxResponseBytes, int64(0)
	if a.path != "" { // Chromium may say so twice
		return
	}
	a.SizeBytes = int64(max(e.ReceivedBytes, e.TotalBytes))
	for _, other := range n.artifacts {
		total += other.SizeBytes
	}
	switch {
	case a.SizeBytes > limit:
		a.fail(exceeded("max_response_bytes", limit, "this download is larger, so it was not kept"))
	case total > downloadRoom*limit:
		a.fail(exceeded("max_response_bytes", limit, fmt.Sprint("its downloads may take ", downloadRoom, " times that, so start a new session")))
	case e.State == cdpbrowser.DownloadProgressStateCanceled:
		a.fail(process.Errorf(process.Unavailable, "the download broke off, or is over max_response_bytes (%d): see browser.NetworkLog, or try again", limit))
	case e.State == cdpbrowser.DownloadProgressStateCompleted:
		a.path = filepath.Join(s.dir, e.GUID)
		go s.examine(a)
	}
	if a.failure != nil {
		s.cancelDownload(e.GUID)
		_ = os.Remove(filepath.Join(s.dir, e.GUID))
	}
}

// examine completes a download, and keeps it only if it may be read.
func (s *session) examine(a *artifact) {
	content, err := os.ReadFile(a.path)
	sum := sha256.Sum256(content)
	s.net.mu.Lock()
	defer s.net.mu.Unlock()
	if err != nil {
		a.fail(process.Errorf(process.Unavailable, "the download could not be stored: check the gateway's temporary folder, and try again"))
		return
	}
	a.State, a.SizeBytes, a.SHA256 = "complete", int64(len(content)), fmt.Sprintf("%x", sum)
	a.MimeType, a.QuarantineReason = downloadType(a.FileName, content)
	if a.Quarantined = a.QuarantineReason != ""; a.Quarantined {
		_ = os.Remove(a.path) // or else it goes with the session
	}
	close(a.done)
}

// awaitDownload returns the download that a frame began. One that outlasts the call is still in progress.
func (s *session) awaitDownload(ctx context.Context, frame cdp.FrameID, since time.Time) (artifactInfo, error) {
	if !s.options.AllowDownloads {
		ctx, cancel := context.WithTimeout(ctx, loadPatience)
		defer cancel()
		_, _ = s.downloadOf(ctx, frame, since) // so that no later action tells of it again
		return artifactInfo{}, errNoDownloads()
	}
	return s.downloadOf(ctx, frame, since)
}

func (s *session) downloadOf(ctx context.Context, frame cdp.FrameID, since time.Time) (artifactInfo, error) {
	for n := &s.net; ; {
		n.mu.Lock()
		artifacts, begun := slices.Clone(n.artifacts), n.begun
		full := len(artifacts) >= maxFiles && !slices.ContainsFunc(artifacts, func(a *artifact) bool { return a.failure != nil })
		n.mu.Unlock()
		if i := slices.IndexFunc(artifacts, func(a *artifact) bool { return a.frame == frame && !a.began.Before(since) }); i >= 0 {
			return s.awaitArtifact(ctx, artifacts[i])
		}
		if full {
			return artifactInfo{}, process.Errorf(process.ResourceExhausted, "a session keeps at most %d downloads: start a new one", maxFiles)
		}
		select {
		case <-begun:
		case <-ctx.Done():
			return artifactInfo{}, context.Cause(ctx)
		}
	}
}

// awaitArtifact returns a as it is once it has ended, or ctx has.
func (s *session) awaitArtifact(ctx context.Context, a *artifact) (artifactInfo, error) {
	select {
	case <-a.done:
	case <-ctx.Done():
	}
	s.net.mu.Lock()
	defer s.net.mu.Unlock()
	a.told = true
	return a.artifactInfo, a.failure
}

func listArtifacts(_ context.Context, s *session, _ sessionInput) (out artifactList, _ error) {
	s.net.mu.Lock()
	defer s.net.mu.Unlock()
	for _, a := range s.net.artifacts {
		out.Artifacts = append(out.Artifacts, a.artifactInfo)
	}
	return out, nil
}

func readArtifact(ctx context.Context, s *session, in readArtifactInput) (out readArtifactOutput, err error) {
	if in.Offset < 0 || in.MaxBytes < 0 {
		return out, process.Errorf(process.InvalidArgument, "offset and max_bytes must not be negative")
	}
	s.net.mu.Lock()
	artifacts := slices.Clone(s.net.artifacts)
	s.net.mu.Unlock()
	i := slices.IndexFunc(artifacts, func(a *artifact) bool { return a.ArtifactID == in.ArtifactID })
	if i < 0 {
		return out, process.Errorf(process.NotFound, "no download %.64q in this session: see browser.ListDownloadArtifacts", in.ArtifactID)
	}
	ctx, cancel := context.WithTimeout(ctx, millis(s.budget.MaxNavigationTimeoutMS))
	defer cancel()
	switch out.artifactInfo, err = s.awaitArtifact(ctx, artifacts[i]); {
	case err != nil:
		return out, err
	case out.SHA256 == "":
		return out, process.Errorf(process.DeadlineExceeded, "the download is still in progress: try again")
	case out.Quarantined:
		return out, process.Errorf(process.PermissionDenied, "%s is quarantined, as %s: only its size and hash are kept", out.FileName, out.QuarantineReason)
	}
	stored, err := os.ReadFile(artifacts[i].path)
	if err != nil {
		return out, err
	}
	// All of it, as a secret may lie across two parts.
	content := s.redact(string(stored))
	out.Redacted = content != string(stored)
	content = content[min(in.Offset, int64(len(content))):]
	if size := min(cmp.Or(in.MaxBytes, maxReadBytes), maxReadBytes); int64(len(content)) > size {
		content, out.NextOffset = content[:size], in.Offset+size
	}
	out.ContentBase64 = base64.StdEncoding.EncodeToString([]byte(content))
	return out, nil
}
