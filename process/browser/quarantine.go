package browser

import (
	"bytes"
	"cmp"
	"net/http"
	"path"
	"strings"
)

// downloadType returns the media type that a file's name stands for, and why it
// is quarantined, if it is. It is a list of what is known to be inert, as new
// kinds of program keep appearing.
func downloadType(name string, content []byte) (mimeType, quarantine string) {
	const office = "application/vnd.openxmlformats-officedocument."
	ext := strings.ToLower(path.Ext(name))
	mimeType = map[string]string{
		".txt": "text/plain", ".log": "text/plain", ".md": "text/markdown", ".csv": "text/csv", ".tsv": "text/tab-separated-values",
		".json": "application/json", ".jsonl": "application/jsonl", ".xml": "application/xml", ".ics": "text/calendar",
		".pdf": "application/pdf", ".png": "image/png", ".jpg": "image/jpeg", ".jpeg": "image/jpeg", ".gif": "image/gif", ".webp": "image/webp",
		".mp3": "audio/mpeg", ".wav": "audio/wav", ".mp4": "video/mp4", ".webm": "video/webm", ".zip": "application/zip", ".gz": "application/gzip",
		".docx": office + "wordprocessingml.document", ".xlsx": office + "spreadsheetml.sheet", ".pptx": office + "presentationml.presentation",
	}[ext]
	switch {
	case isProgram(content):
		return "application/octet-stream", "its content is a program"
	case mimeType == "":
		return http.DetectContentType(content), "its type, " + cmp.Or(ext, "with no extension") + ", is not known to be inert"
	}
	return mimeType, ""
}

// isProgram knows scripts, and the executables of Linux, macOS and Windows.
func isProgram(content []byte) bool {
	for _, magic := range []string{"#!/", "#! /", "\x7fELF", "\xcf\xfa\xed\xfe", "\xce\xfa\xed\xfe", "\xca\xfe\xba\xbe"} {
		if bytes.HasPrefix(content, []byte(magic)) {
			return true
		}
	}
	// A text may start with these two letters, but holds no NUL.
	return bytes.HasPrefix(content, []byte("MZ")) && bytes.IndexByte(content, 0) >= 0
}
