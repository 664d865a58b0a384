package browser

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/yaogate/yaogate/internal/rawjson"
	"github.com/yaogate/yaogate/process"
)

// forModels makes the browser's processes tools that are cheap to list and to read.
func forModels(r *process.Registry) {
	core := []string{"Navigate", "Observe", "Click", "Type", "Press", "Select", "Scroll", "WaitFor", "Screenshot", "HandleDialog", "ListTabs", "SwitchTab"}
	for _, p := range r.Clone().All() { // All is computed once, and r is not complete
		if name, ours := strings.CutPrefix(p.Name, "browser."); ours {
			p.Unlisted, p.Show = !slices.Contains(core, name), show
		}
	}
}

type content struct {
	Type     string            `json:"type"`
	Text     string            `json:"text,omitzero"`
	Data     string            `json:"data,omitzero"`
	MimeType string            `json:"mimeType,omitzero"`
	Resource map[string]string `json:"resource,omitzero"`
}

// show gives a result as "key: value" lines, so that a snapshot is not escaped
// twice, and a screenshot or PDF as content of its own. It leaves out empty text.
func show(result json.RawMessage) json.RawMessage {
	var lines []string
	var file content
	for name, value := range rawjson.Each(result) {
		switch key, text := rawjson.Text(name), rawjson.Plain(value); {
		case key == "image_base64":
			file.Type, file.Data = "image", text
		case key == "pdf_base64":
			file.Type, file.Resource = "resource", map[string]string{"uri": "browser:page.pdf", "mimeType": "application/pdf", "blob": text}
		case key == "mime_type" && file.Type == "image":
			file.MimeType = text
			lines = append(lines, key+": "+text)
		case strings.Contains(text, "\n"):
			lines = append(lines, key+":\n"+strings.TrimSuffix(text, "\n"))
		case text != "":
			lines = append(lines, key+": "+text)
		}
	}
	if lines == nil {
		lines = []string{string(result)}
	}
	parts := []content{{Type: "text", Text: strings.Join(lines, "\n")}}
	if file.Type != "" {
		parts = append(parts, file)
	}
	shown, _ := process.Marshal(map[string]any{"content": parts}) // only strings
	return shown
}
