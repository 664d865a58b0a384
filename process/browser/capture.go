package browser

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/domsnapshot"
	"github.com/chromedp/cdproto/io"
	"github.com/chromedp/cdproto/page"

	"github.com/yaogate/yaogate/process"
)

const (
	// A whole page is cut at this size, since Chromium holds all of its pixels at once.
	maxImageWidth, maxImageHeight = 4096, 8192
	// maxPDFBytes fits in a message as base64.
	maxPDFBytes = 16 << 20
)

type imageFormat string

func (imageFormat) Values() []string { return []string{"png", "jpeg"} }

type screenshotInput struct {
	FullPage    bool        `json:"full_page,omitzero" jsonschema:"the whole page, not only the window"`
	Format      imageFormat `json:"format,omitzero" jsonschema:"png by default, or jpeg if that is too large"`
	LastFailure bool        `json:"last_failure,omitzero" jsonschema:"instead, the picture that screenshot_on_failure kept"`
	sessionInput
}

type picture struct {
	ImageBase64 []byte `json:"image_base64"`
	MimeType    string `json:"mime_type"`
	Truncated   bool   `json:"truncated,omitzero" jsonschema:"the page is larger than 4096 by 8192 pixels"`
}

type pdfInput struct {
	Landscape  bool   `json:"landscape,omitzero"`
	PageRanges string `json:"page_ranges,omitzero" jsonschema:"such as 1-5, 8; all by default"`
	sessionInput
}

type pdfOutput struct {
	PDFBase64 []byte `json:"pdf_base64"`
	MimeType  string `json:"mime_type"`
	SizeBytes int    `json:"size_bytes"`
}

func (sv *Service) registerCapture(r *process.Registry) error {
	return errors.Join(
		handleTab(sv, r, reading, process.Spec{Name: "browser.Screenshot", Doc: "Take a picture of the active tab.", ReadOnly: true},
			takeScreenshot),
		handleTab(sv, r, reading, process.Spec{Name: "browser.ExportPdf", Doc: "Print the active tab to a PDF.", ReadOnly: true}, exportPDF),
	)
}

func takeScreenshot(ctx context.Context, t *tab, in screenshotInput) (picture, error) {
	switch {
	case !in.LastFailure:
		return t.screenshot(ctx, in)
	case in.FullPage || in.Format != "":
		return picture{}, process.Errorf(process.InvalidArgument, "the picture of last_failure is already taken: leave out full_page and format")
	case t.s.failure == nil:
		return picture{}, process.Errorf(process.NotFound, "the session has no picture of a failure: pass screenshot_on_failure to the action")
	}
	return *t.s.failure, nil
}

func (t *tab) screenshot(ctx context.Context, in screenshotInput) (out picture, _ error) {
	if err := t.showsNoSecret(ctx); err != nil {
		return out, err
	}
	params := page.CaptureScreenshotParams{Format: page.CaptureScreenshotFormat(cmp.Or(in.Format, "png"))}
	if in.FullPage {
		metrics, err := call(ctx, t.link, page.GetLayoutMetrics, cdp.Empty{})
		if err != nil {
			return out, err
		}
		size := metrics.CSSContentSize
		params.Clip = &page.Viewport{Width: min(size.Width, maxImageWidth), Height: min(size.Height, maxImageHeight), Scale: 1}
		params.CaptureBeyondViewport, out.Truncated = new(true), size.Width > maxImageWidth || size.Height > maxImageHeight
	}
	send(t.link, page.BringToFront, cdp.Empty{}) // a tab behind another draws nothing
	for limit := t.s.budget.MaxScreenshotBytes; ; params.Format = "jpeg" {
		shot, err := call(ctx, t.link, page.CaptureScreenshot, params)
		switch {
		case err != nil:
			return out, err
		case int64(len(shot.Data)) <= limit:
			out.ImageBase64, out.MimeType = shot.Data, "image/"+string(params.Format)
			return out, t.showsNoSecret(ctx)
		case in.Format != "" || params.Format == "jpeg":
			return out, exceeded("max_screenshot_bytes", limit, "leave out full_page and format, or use browser.Observe")
		}
	}
}

func exportPDF(ctx context.Context, t *tab, in pdfInput) (out pdfOutput, _ error) {
	if err := t.showsNoSecret(ctx); err != nil {
		return out, err
	}
	printed, err := call(ctx, t.link, page.PrintToPDF, page.PrintToPDFParams{
		Landscape: &in.Landscape, PageRanges: in.PageRanges, PrintBackground: new(true), PreferCSSPageSize: new(true), TransferMode: "ReturnAsStream",
	})
	if err != nil && strings.Contains(err.Error(), "Page range") {
		return out, process.Errorf(process.InvalidArgument, "page_ranges must name pages that the document has, such as 1-5, 8")
	}
	if err != nil {
		return out, err
	}
	defer send(t.link, io.Close, io.CloseParams{Handle: printed.Stream})
	for part := (io.ReadResult{}); !part.EOF; {
		if part, err = call(ctx, t.link, io.Read, io.ReadParams{Handle: printed.Stream, Size: 1 << 20}); err != nil {
			return out, err
		}
		switch out.PDFBase64 = append(out.PDFBase64, part.Data...); {
		case int64(len(out.PDFBase64)) > t.s.budget.MaxResponseBytes:
			return out, exceeded("max_response_bytes", t.s.budget.MaxResponseBytes, "print fewer pages with page_ranges")
		case len(out.PDFBase64) > maxPDFBytes:
			return out, process.Errorf(process.ResourceExhausted, "a PDF is at most %d MiB: print fewer pages with page_ranges", maxPDFBytes>>20)
		}
	}
	out.MimeType, out.SizeBytes = "application/pdf", len(out.PDFBase64)
	return out, t.showsNoSecret(ctx)
}

// showsNoSecret stands in for redaction, which cannot read pixels. Hidden text counts, as printing may show it.
func (t *tab) showsNoSecret(ctx context.Context) error {
	t.s.mu.Lock()
	none := len(t.s.secrets) == 0
	t.s.mu.Unlock()
	if none {
		return nil
	}
	for _, l := range slices.DeleteFunc(t.links(), hasEnded) {
		dom, err := call(ctx, l, domsnapshot.CaptureSnapshot, domsnapshot.CaptureSnapshotParams{ComputedStyles: []string{}})
		if err != nil {
			return err
		}
		if text := showable(dom); t.s.redact(text) != text {
			return process.Errorf(process.FailedPrecondition,
				"the page holds a secret that was typed, which a picture cannot redact: read it with browser.Observe, or go to another page")
		}
	}
	return nil
}

// showable returns the text and field values of documents, but for masked ones.
func showable(dom domsnapshot.CaptureSnapshotResult) string {
	var all strings.Builder
	text := func(i domsnapshot.StringIndex) string {
		if i < 0 {
			return ""
		}
		return dom.Strings[i]
	}
	for _, doc := range dom.Documents {
		for _, i := range doc.Layout.Text { // joined as it is drawn
			all.WriteString(text(i))
		}
		for _, i := range slices.Concat(doc.Nodes.NodeValue, doc.Nodes.TextValue.Value) {
			all.WriteString("\n" + text(i))
		}
		for i, node := range doc.Nodes.InputValue.Index {
			masked := false
			for pair := range slices.Chunk(doc.Nodes.Attributes[node], 2) {
				name, value := text(domsnapshot.StringIndex(pair[0])), text(domsnapshot.StringIndex(pair[1]))
				masked = masked || name == "type" && strings.EqualFold(value, "password")
			}
			if !masked {
				all.WriteString("\n" + text(doc.Nodes.InputValue.Value[i]))
			}
		}
	}
	return all.String()
}
