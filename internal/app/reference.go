package app

import (
	"fmt"

	"github.com/yaogate/yaogate/process"
)

const minJWTSecret = 32

// ExpectProcess warns at a JSON pointer into doc if, once every part has loaded,
// the app has no process of that name.
func (l *Load) ExpectProcess(doc *Document, pointer, name string) {
	l.AfterSwap(func() {
		if _, err := l.Registry.Resolve(process.AppCaller("app", "load"), name); err != nil && !l.Registry.Expects(name) {
			l.Report(doc.Problem(pointer, Warning, "%v", err))
		}
	})
}

// CheckManifest reports what is doubtful in app.yao and the environment.
func (l *Load) CheckManifest() {
	m := l.Manifest
	l.Report(m.Warnings...)
	if m.AfterLoad != "" {
		l.ExpectProcess(m.doc, "/afterLoad", m.AfterLoad)
	}
	l.expectChannelAgents()
	if secret := m.Env["YAO_JWT_SECRET"]; secret != "" && len(secret) < minJWTSecret {
		p := Problem{File: "environment", Severity: Warning}
		if m.dotenv["YAO_JWT_SECRET"] == secret {
			p.File = ".env"
		}
		p.Message = fmt.Sprintf("YAO_JWT_SECRET is short enough to be guessed from a token: use %d or more random characters", minJWTSecret)
		l.Report(p)
	}
}
