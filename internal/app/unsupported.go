package app

import (
	"fmt"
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

// RefuseUnsupported makes the processes of Yao's other parts answer Unimplemented,
// and returns a problem for each such part that the app in dir has.
func RefuseUnsupported(dir string, r *process.Registry) (problems []Problem) {
	for _, part := range absent {
		message := fmt.Sprintf("yaogate does not have Yao's %s", part.what)
		if part.family != "" {
			r.Refuse(part.family, process.Errorf(process.Unimplemented, "%s.* is not supported: %s", part.family, message))
		}
		if info, err := os.Stat(filepath.Join(dir, part.folder)); part.folder != "" && err == nil && info.IsDir() {
			problems = append(problems, Problem{File: part.folder + "/", Severity: Unsupported, Message: message})
		}
	}
	return problems
}
