// Package app reads an app's folder: its settings, its environment, and the
// files that other packages turn into processes.
package app

import (
	"bytes"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/yaogate/yaogate/process"
)

// Severity says what a problem means for the app.
type Severity uint8

const (
	// Broken files do not serve, except in their last good version.
	Broken Severity = iota
	// Warning files serve, though probably not as meant.
	Warning
	// Unsupported files use a part of Yao that yaogate does not have.
	Unsupported
)

func (s Severity) String() string { return [...]string{"error", "warning", "unsupported"}[s] }

// A Problem is something wrong in an app's file.
type Problem struct {
	File         string // relative to the app, with slashes
	Line, Column int    // counted from 1; 0 when unknown
	Severity     Severity
	Message      string
}

func (p Problem) String() string {
	switch {
	case p.Line == 0:
		return fmt.Sprintf("%s: %s", p.File, p.Message)
	case p.Column == 0:
		return fmt.Sprintf("%s:%d: %s", p.File, p.Line, p.Message)
	}
	return fmt.Sprintf("%s:%d:%d: %s", p.File, p.Line, p.Column, p.Message)
}

func (p Problem) Error() string { return p.String() }

// Refusal is what a call to the part with this problem is answered.
func (p Problem) Refusal() *process.Error {
	if p.Severity == Unsupported {
		return process.Errorf(process.Unimplemented, "%s", p)
	}
	return process.Errorf(process.FailedPrecondition, "fix this file, which did not load: %s", p)
}

// First returns the first problem of a severity.
func First(problems []Problem, severity Severity) (Problem, bool) {
	i := slices.IndexFunc(problems, func(p Problem) bool { return p.Severity == severity })
	if i < 0 {
		return Problem{}, false
	}
	return problems[i], true
}

// ProblemAt returns a problem placed at a byte offset of a file's text.
func ProblemAt(file string, text []byte, offset int, severity Severity, message string) Problem {
	before := text[:max(0, min(offset, len(text)))]
	return Problem{
		File:     file,
		Line:     bytes.Count(before, []byte("\n")) + 1,
		Column:   utf8.RuneCount(before[bytes.LastIndexByte(before, '\n')+1:]) + 1,
		Severity: severity,
		Message:  message,
	}
}
