package app

import (
	"context"
	"os"
	"path/filepath"

	"github.com/yaogate/yaogate/process"
)

// absent are the parts of Yao that yaogate does not have.
var absent = []struct{ folder, family, what string }{
	{"models", "models", "ORM"},
	{"", "schemas", "ORM"},
	{"tables", "yao", "widgets"},
	{"forms", "", "widgets"},
	{"lists", "", "widgets"},
	{"charts", "", "widgets"},
	{"dashboards", "", "widgets"},
	{"logins", "", "widgets"},
	{"widgets", "widgets", "widgets"},
	{"suis", "sui", "pages"},
	{"kb", "kb", "knowledge base"},
	{"openapi", "", "OpenAPI server"},
	{"plugins", "plugins", "plugins"},
	{"tasks", "tasks", "task queues"},
	{"pipes", "pipes", "pipes"},
	{"aigcs", "aigcs", "AIGC files"},
	{"imports", "imports", "importers"},
	{"sockets", "", "sockets"},
	{"websockets", "", "WebSocket clients"},
}

// Absent is the Part that makes the processes of Yao's other parts answer
// Unimplemented, and reports each such part that the app has.
type Absent struct{}

// Load implements Part.
func (Absent) Load(_ context.Context, l *Load) {
	for _, part := range absent {
		message := "yaogate does not have Yao's " + part.what
		if part.family != "" {
			l.Registry.Refuse(part.family, process.Errorf(process.Unimplemented, "%s.* is not supported: %s", part.family, message))
		}
		if info, err := os.Stat(filepath.Join(l.Dir, part.folder)); part.folder != "" && err == nil && info.IsDir() {
			l.Report(Problem{File: part.folder + "/", Severity: Unsupported, Message: message})
		}
	}
}
