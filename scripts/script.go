package scripts

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/yaogate/yaogate/internal/app"
	"github.com/yaogate/yaogate/process"
	"github.com/yaogate/yaogate/scripts/internal/bundle"
	"github.com/yaogate/yaogate/scripts/internal/link"
)

const (
	// loadTimeout bounds a script's top level at load.
	loadTimeout = 10 * time.Second
	// hookTimeout leaves a hook the time to ask other assistants.
	hookTimeout = 5 * time.Minute
)

// A script is a file that has compiled and run its top level.
type script struct {
	unit      *unit
	functions []function
	doubts    []propertyError
}

// A function is one process in two versions, since "expose" may change under it.
type function struct {
	open, guarded *process.Process
}

// described is what globals/describe.ts says of one member.
type described struct {
	Tool    json.RawMessage `json:"tool"`
	Timeout json.RawMessage `json:"timeout"`
	Streams *bool           `json:"streams"` // nil if it is not a function
	IsTrue  bool            `json:"isTrue"`
	Keys    []string        `json:"keys"`
}

var placed = regexp.MustCompile(`(?s)^(.*) \(([^()]+):(\d+):(\d+)\)$`)

// newScript runs p's top level in a worker to learn what its functions are.
func (e *Engine) newScript(ctx context.Context, src Source, p bundle.Program) (*script, error) {
	s := &script{unit: e.newUnit(src.Path, p.Code)}
	members, err := s.describe(ctx, p)
	var flags link.Flags
	for i, m := range members {
		if p.Members[i].Name == "reuse" && m.IsTrue {
			flags = link.Reuse
		}
	}
	for i, m := range members {
		if src.isTest {
			flags = link.Test
		}
		if err == nil {
			err = checkProperties(p, p.Members[i].Name, m)
		}
		if m.Streams != nil && err == nil && src.serves(p.Members[i].Name) {
			err = s.add(src, p.Members[i], m, link.Frame{Flags: flags, Arg: uint32(i)})
		}
	}
	if err == nil {
		return s, nil
	}
	s.unit.replaced.Store(true)
	return nil, err
}

// locate finds the line that an error at load is about.
func locate(dir, file string, err error) app.Problem {
	if e, ok := errors.AsType[propertyError](err); ok {
		text, _ := app.ReadText(filepath.Join(dir, file)) // with no text, the line is 1
		return app.ProblemAt(file, text, bytes.Index(text, []byte(e.property)), app.Broken, e.Error())
	}
	if p, ok := errors.AsType[app.Problem](err); ok {
		return p
	}
	problem := app.Problem{File: file, Message: err.Error()}
	if m := placed.FindStringSubmatch(problem.Message); m != nil {
		problem.Message, problem.File = m[1], m[2]
		problem.Line, _ = strconv.Atoi(m[3])
		problem.Column, _ = strconv.Atoi(m[4])
	}
	if strings.HasSuffix(problem.Message, " module is not defined") || strings.HasSuffix(problem.Message, " exports is not defined") {
		problem.Message += ": write `export function`, not CommonJS"
	}
	return problem
}

// A propertyError is about a function's .tool or .timeout.
type propertyError struct {
	property string
	cause    error
}

func (e propertyError) Error() string { return e.property + " " + e.cause.Error() }

func (s *script) describe(ctx context.Context, p bundle.Program) (members []described, err error) {
	ctx, cancel := context.WithTimeoutCause(ctx, loadTimeout, fmt.Errorf("the top level did not finish within %v", loadTimeout))
	defer cancel()
	res, err := s.unit.run(ctx, nil, link.Frame{Flags: link.Describe})
	switch {
	case err != nil:
		return nil, err
	case string(res.JSON) != "null":
		if err := json.Unmarshal(res.JSON, &members); err != nil || len(members) != len(p.Members) {
			return nil, errors.New("the script has changed built-ins so that its functions cannot be listed")
		}
		return members, nil
	}
	// The top level needs real answers to its process calls, so trust the syntax.
	members = make([]described, len(p.Members))
	for i, m := range p.Members {
		if m.Declared {
			members[i].Streams = new(false)
		}
	}
	return members, nil
}

// checkProperties refuses a function whose .tool or .timeout was not reached at
// load, and so would serve with no schema or the wrong deadline.
func checkProperties(p bundle.Program, name string, d described) error {
	for property, value := range map[string]json.RawMessage{"tool": d.Tool, "timeout": d.Timeout} {
		if value != nil || d.Streams == nil || !strings.Contains(p.Code, property) {
			continue
		}
		if regexp.MustCompile(fmt.Sprintf(`\b%s(\.%s = |, \{\s*%[2]s\b)`, regexp.QuoteMeta(name), property)).MatchString(p.Code) {
			return propertyError{name + "." + property, errors.New("was not set at load, where process calls return null: move the call into a function")}
		}
	}
	return nil
}

// add makes a process of a function. f is the frame that calls it.
func (s *script) add(src Source, member bundle.Member, d described, f link.Frame) (err error) {
	spec := process.Spec{Name: src.Prefix + "." + member.Name, Streams: *d.Streams, CaseSensitive: true}
	spec.File, spec.Exported = src.Path, member.Exported
	if src.isHooks {
		spec.Timeout = hookTimeout
	}
	if d.Timeout != nil {
		var text string
		_ = json.Unmarshal(d.Timeout, &text) // anything else fails to parse below
		if spec.Timeout, err = process.ParseDuration(text); err != nil || spec.Timeout <= 0 {
			return propertyError{member.Name + ".timeout", fmt.Errorf(`must be a duration such as "15m", not %s`, d.Timeout)}
		}
	}
	if d.Tool != nil {
		if err := applyTool(&spec, src.ID, member.Name, d.Tool); err != nil {
			return propertyError{member.Name + ".tool", err}
		}
	}
	if strings.HasPrefix(member.Name, "_") || src.isHooks {
		spec.Access = process.Private
	}
	for _, key := range d.Keys {
		if near := process.Nearest(key, []string{"tool", "timeout"}); near != "" && near != key {
			s.doubts = append(s.doubts, propertyError{member.Name + "." + key, fmt.Errorf("means nothing to the gateway: did you mean .%s?", near)})
		}
	}
	handler := func(ctx context.Context, call *process.Call) (process.Result, error) {
		f := f
		if f.Body = call.Args; src.isTest {
			return s.unit.runTest(ctx, call, f)
		}
		return s.unit.run(ctx, call, f)
	}
	var fn function
	if fn.open, err = process.New(spec, handler); err != nil {
		return propertyError{member.Name + ".tool", fmt.Errorf("is wrong: %w", err)}
	}
	if fn.guarded = fn.open; !member.Exported {
		private := *fn.open
		private.Access = process.Private
		fn.guarded = &private
	}
	s.functions = append(s.functions, fn)
	return nil
}
