package agent

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"go.yaml.in/yaml/v4"

	"github.com/yaogate/yaogate/internal/app"
	"github.com/yaogate/yaogate/process"
)

type prompt struct {
	Role    string `json:"role"`
	Content string `json:"content"`
	Name    string `json:"name,omitzero"`
}

// A folder is the behaviour of an assistant of the app.
type folder struct {
	global, own []prompt
	presets     map[string][]prompt
	noGlobal    bool
	env         app.Env
}

var (
	assetReference = regexp.MustCompile(`@assets/[\pL\pN_./-]*[\pL\pN]`)
	variable       = regexp.MustCompile(`\$(ENV|SYS|CTX)\.\w+`)
	clockFormats   = map[string]string{
		"DATE": time.DateOnly, "TIME": time.TimeOnly, "DATETIME": time.DateTime, "WEEKDAY": "Monday", "TIMEZONE": "MST",
		"YEAR": "2006", "MONTH": "01", "DAY": "02", "HOUR": "15", "MINUTE": "04", "SECOND": "05",
	}
)

// readPrompts reads a list of prompts, with the files of dir/assets inlined.
func readPrompts(l *app.Load, dir, file string) (prompts []prompt, problems []app.Problem) {
	text, err := app.ReadText(filepath.Join(l.Dir, file))
	var nodes []yaml.Node
	if err == nil {
		err = yaml.Unmarshal(text, new(yaml.Node))
	}
	if err == nil && yaml.Unmarshal(text, &nodes) != nil {
		err = errors.New(`write "- role: system", and under it "  content: your text"`)
	}
	if err != nil {
		return nil, []app.Problem{{File: file, Message: fmt.Sprintf("expected a list of prompts, each with a role and content: %v", err)}}
	}
	for _, node := range nodes {
		report := func(severity app.Severity, format string, args ...any) {
			problems = append(problems, app.Problem{File: file, Line: node.Line, Severity: severity, Message: fmt.Sprintf(format, args...)})
		}
		var p prompt
		if node.Decode(&p) != nil || p.Content == "" || !slices.Contains([]string{"system", "developer", "user", "assistant"}, p.Role) {
			report(app.Broken, "a prompt needs text as its content, and the role system, developer, user or assistant")
		}
		p.Content = assetReference.ReplaceAllStringFunc(p.Content, func(reference string) string {
			if !filepath.IsLocal(strings.TrimPrefix(reference, "@assets/")) {
				report(app.Broken, "%s leads out of assets/: move the file there", reference)
				return ""
			}
			asset := path.Join(dir, reference[1:])
			text, err := app.ReadText(filepath.Join(l.Dir, asset))
			if err != nil {
				report(app.Broken, "%s cannot be read: %v", asset, err)
			}
			return string(text)
		})
		prompts = append(prompts, p)
	}
	l.Note(file, prompts)
	return prompts, problems
}

// Prompts implements behaviour.
func (f *folder) Prompts(ctx context.Context, t *turn, created hookResult) (messages []json.RawMessage, _ error) {
	prompts, ok := f.presets[created.PromptPreset]
	if !ok {
		prompts = f.own
	}
	// The global prompts alone do not make an assistant one that asks a model.
	if len(prompts)+len(t.Assistant.Servers)+len(t.Assistant.Tools)+len(created.Servers) == 0 {
		return nil, nil
	}
	noGlobal := f.noGlobal
	if created.DisableGlobalPrompts != nil {
		noGlobal = *created.DisableGlobalPrompts
	}
	if !noGlobal {
		prompts = slices.Concat(f.global, prompts)
	}
	now := time.Now()
	for _, p := range prompts {
		// In one pass, so that nothing that a caller sent is taken for a variable.
		p.Content = variable.ReplaceAllStringFunc(p.Content, func(reference string) string {
			switch kind, name, _ := strings.Cut(reference, "."); {
			case kind == "$ENV":
				return f.env[name]
			case kind == "$CTX":
				return t.variable(process.CallerFrom(ctx), name)
			case name == "UNIX":
				return strconv.FormatInt(now.Unix(), 10)
			default:
				return now.Format(clockFormats[name])
			}
		})
		messages = append(messages, mustJSON(p))
	}
	return messages, nil
}

// variable returns $CTX.name. Metadata comes last, so that it cannot pass for USER_ID.
func (t *turn) variable(caller process.Caller, name string) string {
	o := t.Options
	if value, ok := map[string]string{
		"USER_ID": caller.Subject, "ASSISTANT_ID": t.Assistant.ID, "CHAT_ID": o.ChatID, "LOCALE": o.Locale,
		"THEME": o.Theme, "ROUTE": o.Route, "REFERER": o.Referer, "MODE": o.Mode, "CLIENT_TYPE": caller.Door,
	}[strings.ToUpper(name)]; ok {
		return value
	}
	value, ok := o.Metadata[name]
	for _, key := range slices.Sorted(maps.Keys(o.Metadata)) {
		if !ok && strings.EqualFold(key, name) {
			value, ok = o.Metadata[key], true
		}
	}
	var text string
	if json.Unmarshal(value, &text) != nil {
		return string(value)
	}
	return text
}
