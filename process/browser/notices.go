package browser

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"
)

// maxToldDownloads limits the downloads that one notice describes.
const maxToldDownloads = 3

// notice adds to what the caller is told besides success.
func (d *deed) notice(text string) {
	if text != "" {
		d.notices = append(d.notices, text)
	}
}

// noticeTraffic tells of a page that was refused since the action started, and of new downloads.
func (d *deed) noticeTraffic(ctx context.Context, started time.Time) {
	last := d.documentSince(started)
	if last.failure != nil {
		d.notice("the page did not load: " + last.failure.Message)
	}
	// Chromium gives up the navigation first, and tells of the download afterwards.
	abandoned := last.Error == "net::ERR_ABORTED" && last.Status == http.StatusOK
	ctx, cancel := context.WithTimeout(ctx, loadPatience)
	defer cancel()
	for {
		news, begun := d.s.untoldDownloads()
		if d.notice(news); news != "" || !abandoned && !d.downloadLink {
			return
		}
		select {
		case <-begun:
		case <-ctx.Done():
			if d.downloadLink {
				d.notice("no download has begun yet: see browser.ListDownloadArtifacts and browser.NetworkLog")
			}
			return
		}
	}
}

// untoldDownloads describes each download once. begun is closed when another begins.
func (s *session) untoldDownloads() (news string, begun <-chan struct{}) {
	s.net.mu.Lock()
	defer s.net.mu.Unlock()
	var all []string
	for _, a := range s.net.artifacts {
		switch {
		case a.told:
		case a.failure != nil:
			all = append(all, fmt.Sprintf(`"%s" was dropped: %s`, a.FileName, a.Error))
		default:
			all = append(all, fmt.Sprintf(`the download of "%s" began: browser.ReadDownloadArtifact reads it as %s`, a.FileName, a.ArtifactID))
		}
		a.told = true
	}
	if len(all) > maxToldDownloads {
		all = slices.Replace(all, maxToldDownloads, len(all), "browser.ListDownloadArtifacts has more")
	}
	return strings.Join(all, "; "), s.net.begun
}
