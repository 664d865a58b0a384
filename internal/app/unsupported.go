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

// absentUtilities are processes of Yao, or families of them, that would otherwise
// be taken for misspellings of ours.
var absentUtilities = []string{
	"utils.pwd", "utils.map", "utils.url", "utils.flow", "utils.captcha", "utils.json", "utils.str.Hex", "utils.env.SetMany",
	"utils.arr.Pluck", "utils.arr.Split", "utils.arr.Unique", "utils.arr.Indexes", "utils.arr.Get", "utils.arr.Column",
	"utils.arr.Keep", "utils.arr.MapSet", "ssl", "yao.utils", "xiang",
}

// Absent is the Part that makes the processes of Yao's other parts answer
// Unimplemented, and reports each such part that the app has.
type Absent struct{}

// Load implements Part.
func (Absent) Load(_ context.Context, l *Load) {
	for _, name := range absentUtilities {
		l.Registry.Refuse(name, process.Errorf(process.Unimplemented,
			"%s is not supported: yaogate does not have this part of Yao. Use a script or an npm package", name))
	}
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
