// Package local serves an app's processes as an MCP server: the process transport.
package local

import (
	"github.com/yaogate/yaogate/internal/app"
	"github.com/yaogate/yaogate/process"
)

// Load reads a server's file, which it decodes itself, and its mapping files. It
// fits app.Documents.Load, and the caller registers the processes.
func Load(l *app.Load, file app.File, doc *app.Document) ([]*process.Process, []app.Problem) {
	return nil, nil
}
