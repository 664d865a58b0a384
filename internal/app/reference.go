package app

import "github.com/yaogate/yaogate/process"

// ExpectProcess warns at a JSON pointer into doc if, once every part has loaded,
// the app has no process of that name.
func (l *Load) ExpectProcess(doc *Document, pointer, name string) {
	l.AfterSwap(func() {
		if _, err := l.Registry.Resolve(process.AppCaller("app", "load"), name); err != nil && !l.Registry.Expects(name) {
			l.Report(doc.Problem(pointer, Warning, "%v", err))
		}
	})
}
