package browser

import (
	"context"
	"encoding/base64"
	"os"
	"path/filepath"
	"strings"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/page"

	"github.com/yaogate/yaogate/process"
)

const maxFileNameBytes = 255

type uploadInput struct {
	FileName      string `json:"file_name" jsonschema:"such as report.csv; its extension gives its type"`
	ContentBase64 string `json:"content_base64"`
	actionInput
}

func uploadFile(ctx context.Context, d *deed, in uploadInput) error {
	s, name := d.s, in.FileName
	content, err := base64.StdEncoding.DecodeString(in.ContentBase64)
	switch {
	case err != nil:
		return process.Errorf(process.InvalidArgument, "content_base64 is not base64: encode the file's bytes, with padding")
	case name == "" || name == "." || name == ".." || len(name) > maxFileNameBytes || strings.ContainsAny(name, "/\\\x00"):
		return process.Errorf(process.InvalidArgument, "file_name must be a name of at most %d bytes with no folder, such as report.csv", maxFileNameBytes)
	case s.net.uploads >= maxFiles:
		return process.Errorf(process.ResourceExhausted, "a session uploads at most %d files: start a new one", maxFiles)
	case s.net.uploaded+int64(len(content)) > s.budget.MaxResponseBytes:
		return exceeded("max_response_bytes", s.budget.MaxResponseBytes, "its uploads may take that in all, so send less or start a new session")
	}
	l, node, err := findNode(ctx, d.tab, in.elementInput)
	if err != nil {
		return err
	}
	field := node.BackendNodeID
	if !isFileInput(node) {
		if field, err = openChooser(ctx, d, l, in.actionInput); err != nil {
			return err
		}
	}
	// Chromium reads the file when the page does, so it stays until the session ends.
	dir, err := os.MkdirTemp(s.dir, "upload")
	if err != nil {
		return err
	}
	s.net.uploads++
	s.net.uploaded += int64(len(content))
	path := filepath.Join(dir, name)
	if err := os.WriteFile(path, content, 0o600); err != nil {
		return err
	}
	d.begun = true
	_, err = call(ctx, l, dom.SetFileInputFiles, dom.SetFileInputFilesParams{Files: []string{path}, BackendNodeID: field})
	return err
}

// findNode waits until in names one element, which may be hidden, and returns the link that reaches it.
func findNode(ctx context.Context, t *tab, in elementInput) (*link, *cdp.Node, error) {
	q, err := in.required()
	if err != nil {
		return nil, nil, err
	}
	e, err := t.inPage().Find(ctx, q)
	if err != nil {
		return nil, nil, in.explain(err)
	}
	node, err := e.Node(ctx)
	return e.Link().(*link), node, err
}

// isFileInput is false for a disabled one, which a click then explains.
func isFileInput(node *cdp.Node) (is bool) {
	for i := 0; i+1 < len(node.Attributes); i += 2 {
		switch node.Attributes[i] {
		case "type":
			is = node.LocalName == "input" && strings.EqualFold(node.Attributes[i+1], "file")
		case "disabled":
			return false
		}
	}
	return is
}

// openChooser clicks an element, and returns the file input that this opens.
func openChooser(ctx context.Context, d *deed, l *link, in actionInput) (cdp.BackendNodeID, error) {
	opened := make(chan cdp.BackendNodeID, 1)
	defer on(l, page.FileChooserOpened, func(e page.EventFileChooserOpened) {
		select {
		case opened <- e.BackendNodeID:
		default:
		}
	})()
	send(l, page.SetInterceptFileChooserDialog, page.SetInterceptFileChooserDialogParams{Enabled: true})
	defer send(l, page.SetInterceptFileChooserDialog, page.SetInterceptFileChooserDialogParams{})
	err := click(ctx, d, clickInput{actionInput: in})
	if d.begun = false; err != nil {
		return 0, err
	}
	select {
	case field := <-opened:
		return field, nil
	case <-ctx.Done():
		return 0, process.Errorf(process.FailedPrecondition, "the element was clicked, and asked for no file: name an <input type=file>, or what opens one")
	}
}
