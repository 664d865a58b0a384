package canvas

import (
	"bytes"
	"cmp"
	_ "embed"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"regexp"
	"sync"
	"unicode/utf8"

	jsonpatch "github.com/evanphx/json-patch/v5"
	jsonv2 "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/yaogate/yaogate/process"
)

//go:embed components.json
var componentsJSON []byte

var componentsSchema = sync.OnceValues(func() (*process.Schema, error) { return process.CompileSchema(componentsJSON) })

// checkObject returns a JSON object without white space, or says what is wrong with it.
func checkObject(what string, raw []byte, maxBytes int) (json.RawMessage, error) {
	var out bytes.Buffer
	if json.Compact(&out, raw) != nil || out.Bytes()[0] != '{' {
		return nil, invalid("%s must be a JSON object", what)
	} else if out.Len() > maxBytes {
		return nil, process.Errorf(process.ResourceExhausted, "%s has %d bytes, over the limit of %d KiB: send less", what, out.Len(), maxBytes>>10)
	}
	for d := jsontext.NewDecoder(bytes.NewReader(out.Bytes())); ; {
		switch _, err := d.ReadToken(); {
		case errors.Is(err, io.EOF):
			return out.Bytes(), nil
		case err != nil:
			return nil, invalid("%s: %.300v", what, err)
		case d.StackDepth() > maxStateDepth:
			return nil, invalid("%s is nested more than %d deep", what, maxStateDepth)
		}
	}
}

// checkState returns a state as it is stored. The frame is no call, so the
// secrets have to go now.
func checkState(r *process.Redactor, raw json.RawMessage, bundled bool) (json.RawMessage, error) {
	state, err := checkObject("state", r.JSONForRecord(raw), maxStateBytes)
	if err != nil || bundled {
		return state, err
	}
	schema, err := componentsSchema()
	if err != nil {
		return nil, err
	}
	if err := schema.Check(state); err != nil {
		return nil, invalid("state: %s", err.Error())
	}
	_, err = formsOf(state)
	return state, err
}

// formsOf returns the forms of a state that fits the schema, by their ids.
func formsOf(state json.RawMessage) (map[string]form, error) {
	var parsed struct {
		Components []struct {
			ID    string         `json:"id"`
			Type  string         `json:"type"`
			Props jsontext.Value `json:"props"`
		} `json:"components"`
	}
	if err := jsonv2.Unmarshal(state, &parsed); err != nil {
		return nil, err
	}
	forms, seen := map[string]form{}, map[string]bool{}
	for _, c := range parsed.Components {
		if seen[c.ID] {
			return nil, invalid("two components have the id %q: give each its own", c.ID)
		}
		if seen[c.ID] = true; c.Type != "form" {
			continue
		}
		var f form
		if err := jsonv2.Unmarshal(c.Props, &f); err != nil {
			return nil, invalid("form %q: %.300v", c.ID, err)
		}
		names := map[string]bool{}
		for i, field := range f.Fields {
			name := cmp.Or(field.ID, field.Name)
			if names[name] {
				return nil, invalid("form %q has two fields with the id %q: give each its own", c.ID, name)
			}
			names[name], f.Fields[i].ID = true, name
		}
		forms[c.ID] = f
	}
	return forms, nil
}

// applyPatch applies all of an RFC 6902 patch, or none.
func applyPatch(state, raw json.RawMessage) (out json.RawMessage, err error) {
	// The library dereferences nil on some operations that involve null.
	defer func() {
		if recover() != nil {
			out, err = nil, invalid("the patch does not apply: send the whole state instead")
		}
	}()
	if len(raw) > 2*maxStateBytes {
		return nil, process.Errorf(process.ResourceExhausted, "the patch is over the limit of %d KiB: send the whole state instead", 2*maxStateBytes>>10)
	}
	patch, err := jsonpatch.DecodePatch(raw)
	if err != nil || len(patch) > maxOperations {
		return nil, invalid(`patch must be a list of at most %d RFC 6902 operations, such as {"op": "replace", "path": "/components/0/props/value", "value": "Done"}`, maxOperations)
	}
	out, err = patch.ApplyWithOptions(state, &jsonpatch.ApplyOptions{AccumulatedCopySizeLimit: maxStateBytes})
	if errors.Is(err, jsonpatch.ErrTestFailed) {
		return nil, process.Errorf(process.Aborted, "%.300v: read the state again with canvas.GetCanvas", err)
	} else if err != nil {
		return nil, invalid("the patch does not apply, so nothing changed: %.300v", err)
	}
	return out, nil
}

type bundle struct {
	HTML   string  `json:"html" jsonschema:"the page, in which yaogate.onState(fn) and yaogate.send(id, values) work"`
	Assets []asset `json:"assets,omitzero" jsonschema:"files that the page names by relative URLs"`
}

type asset struct {
	Path   string `json:"path" jsonschema:"such as app.js or img/logo.png; its extension gives the type"`
	Text   string `json:"text,omitzero"`
	Base64 []byte `json:"content_base64,omitzero" jsonschema:"instead of text"`
}

// Index is the path of a bundle's page.
const Index = "index.html"

var assetPath = regexp.MustCompile(`^[\w./@-]+$`)

func (b *bundle) files(r *process.Redactor) (map[string][]byte, error) {
	if b == nil {
		return nil, nil
	} else if len(b.Assets) > maxBundleFiles {
		return nil, process.Errorf(process.ResourceExhausted, "the bundle has more than %d assets: join some", maxBundleFiles)
	}
	files, size := map[string][]byte{}, 0
	for _, a := range append([]asset{{Path: Index, Text: b.HTML}}, b.Assets...) {
		content := append([]byte(a.Text), a.Base64...)
		size += len(content)
		switch _, taken := files[a.Path]; {
		case taken || a.Path == "." || !fs.ValidPath(a.Path) || len(a.Path) > 200 || !assetPath.MatchString(a.Path):
			return nil, invalid("asset %.200q needs a relative path of its own, of letters, digits and ./@_-, such as img/logo.png", a.Path)
		case a.Text != "" && len(a.Base64) > 0:
			return nil, invalid("asset %q has both text and content_base64: give one", a.Path)
		case size > maxBundleBytes:
			return nil, process.Errorf(process.ResourceExhausted, "the bundle is over the limit of %d KiB: make it smaller", maxBundleBytes>>10)
		case utf8.Valid(content):
			content = []byte(r.ForRecord(string(content)))
		}
		files[a.Path] = content
	}
	return files, nil
}
