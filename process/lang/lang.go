// Package lang translates texts with the app's language pack, for the global $L.
package lang

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/yaogate/yaogate/internal/app"
	"github.com/yaogate/yaogate/process"
)

// A Pack is the app.Part for langs/<YAO_LANG>/global.yml, a map of texts.
type Pack struct{ good map[string]string }

type translateInput struct {
	Text string `json:"text" jsonschema:"with or without :: in front"`
}

// Load implements app.Part.
func (p *Pack) Load(_ context.Context, l *app.Load) {
	want, found := cmp.Or(l.Manifest.Env["YAO_LANG"], "en-us")+".global", false
	for _, file := range l.Files("langs", ".yml", ".yaml") {
		if !strings.EqualFold(file.ID, want) {
			continue
		}
		found = true
		var texts map[string]string
		text, err := app.ReadText(filepath.Join(l.Dir, file.Path))
		if err = errors.Join(err, yaml.Unmarshal(text, &texts)); err != nil {
			l.Report(app.Problem{File: file.Path, Message: strings.Join(strings.Fields(err.Error()), " ")})
		} else {
			p.good = texts
		}
	}
	if !found {
		p.good = nil
	}
	texts := p.good
	l.Note(texts)
	spec := process.Spec{Name: "utils.lang.Translate", Doc: "Translate a text with the app's language pack.", Positional: true, ReadOnly: true}
	err := process.Register(l.Registry, spec, func(_ context.Context, in translateInput) (string, error) {
		text := strings.TrimPrefix(in.Text, "::")
		return cmp.Or(texts[text], text), nil
	})
	if err != nil {
		l.Report(app.Problem{File: "langs/", Message: err.Error()})
	}
}
