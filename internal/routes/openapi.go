package routes

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/yaogate/yaogate/internal/web"
	"github.com/yaogate/yaogate/process"
)

type object = map[string]any

// These components are in every document.
const (
	errorSchema     = `{"type":"object","required":["code","message"],"properties":{"code":{"type":"integer"},"message":{"type":"string"}}}`
	errorResponse   = `{"description":"An error. Its code is the HTTP status.","content":{"application/json":{"schema":{"$ref":"#/components/schemas/Error"}}}}`
	securitySchemes = `{
		"token": {"type":"http","scheme":"bearer","description":"A token of the gateway."},
		"bearer-jwt": {"type":"http","scheme":"bearer","bearerFormat":"JWT"},
		"query-jwt": {"type":"apiKey","in":"query","name":"__tk"},
		"cookie-jwt": {"type":"apiKey","in":"cookie","name":"__tk"}}`
)

// A description is an OpenAPI document in the making.
type description struct {
	paths   map[string]object
	schemas object
	// templates holds the first pattern of each shape, as OpenAPI forbids two
	// paths that differ only in their parameters' names.
	templates map[string]pattern
	ids       map[string]int
}

func (rt *Router) serveOpenAPI(w http.ResponseWriter, _ *http.Request, caller process.Caller) {
	if err := caller.Ended(); err != nil {
		web.WriteError(w, err)
		return
	}
	t, registry := rt.table.Load(), rt.cfg.Pipeline.Registry()
	d := description{map[string]object{}, object{"Error": json.RawMessage(errorSchema)}, map[string]pattern{}, map[string]int{}}
	for _, p := range registry.All() {
		if caller.May(p) {
			d.addProcess(p)
		}
	}
	for _, r := range t.routes {
		if p, ok := registry.Lookup(r.process); ok && r.refusal == nil && (!r.needsToken() || r.callableBy(caller, p)) {
			d.addRoute(r, p)
		}
	}
	data, err := process.Marshal(object{
		"openapi": "3.1.0",
		"info": object{
			"title": cmp.Or(t.manifest.Name, "yaogate"), "version": cmp.Or(t.manifest.Version, rt.cfg.Version),
			"description": cmp.Or(t.manifest.Description, "The routes and processes that this token may use."),
		},
		"servers":  []object{{"url": "/"}},
		"security": []object{{"token": []string{}}},
		"paths":    d.paths,
		"components": object{
			"schemas": d.schemas, "securitySchemes": json.RawMessage(securitySchemes),
			"responses": object{"Error": json.RawMessage(errorResponse)},
		},
	})
	if err != nil {
		web.WriteError(w, err)
		return
	}
	w.Header().Set("Content-Type", jsonType)
	w.Header().Set("Cache-Control", "no-store")
	web.Write(w, http.StatusOK, data)
}

func (r *route) callableBy(c process.Caller, p *process.Process) bool {
	if r.out.streams() {
		return c.MayStream(p)
	}
	return c.MayRun(p)
}

func ref(to string) object { return object{"$ref": "#/components/" + to} }

func content(kind string, schema any) object { return object{kind: object{"schema": schema}} }

func responses(status int, body object) object {
	success := object{"description": cmp.Or(http.StatusText(status), "The result")}
	if body != nil {
		success["content"] = body
	}
	return object{strconv.Itoa(status): success, "default": ref("responses/Error")}
}

var (
	notInKey = regexp.MustCompile(`[^\w.]`)
	localRef = regexp.MustCompile(`("\$ref"\s*:\s*"#)([/"])`)
)

// schema adds a process's schema, whose references to its own parts must now
// start from the document's root.
func (d *description) schema(name string, raw json.RawMessage, otherwise object) object {
	// Some validators refuse the schema true, which says nothing anyway.
	if raw == nil || string(raw) == "true" {
		return otherwise
	}
	key := notInKey.ReplaceAllStringFunc(name, func(s string) string { return fmt.Sprintf("-%x", s) })
	if !bytes.Contains(raw, []byte(`"$id"`)) {
		raw = localRef.ReplaceAll(raw, []byte("${1}/components/schemas/"+key+"${2}"))
	}
	d.schemas[key] = raw
	return ref("schemas/" + key)
}

func (d *description) operationID(id string) string {
	id = strings.Trim(notInKey.ReplaceAllString(id, "_"), "_")
	for d.ids[id]++; d.ids[id] > 1; d.ids[id]++ {
		id += "_" + strconv.Itoa(d.ids[id])
	}
	return id
}

func (d *description) addProcess(p *process.Process) {
	result := content(jsonType, d.schema(p.Name+".output", p.Output, object{}))
	if p.Streams {
		result[web.EventStream] = object{"schema": object{"type": "string"}}
	}
	family, _, _ := strings.Cut(p.Name, ".")
	d.paths["/v1/run/"+url.PathEscape(p.Name)] = object{"post": object{
		"operationId": d.operationID(p.Name), "summary": cmp.Or(p.Doc, p.Name), "tags": []string{family},
		"requestBody": object{"content": content(jsonType, d.schema(p.Name+".input", p.Input, object{"type": "array", "items": object{}}))},
		"responses":   responses(http.StatusOK, result),
	}}
}

func (d *description) addRoute(r *route, p *process.Process) {
	blank := r.pattern.format(func(s segment) string { return [...]string{s.text, "{}", "{}"}[s.kind] })
	if _, ok := d.templates[blank]; !ok {
		d.templates[blank] = r.pattern
	}
	named := d.templates[blank]
	path := named.format(func(s segment) string {
		if s.kind == literal {
			return url.PathEscape(s.text)
		}
		return "{" + s.text + "}"
	})
	if d.paths[path] == nil {
		d.paths[path] = object{}
	}
	for _, method := range methods {
		key := strings.ToLower(method)
		if r.method != method && r.method != anyMethod || d.paths[path][key] != nil {
			continue
		}
		op := object{
			"operationId": d.operationID(key + strings.NewReplacer("{", "", "}", "").Replace(path)),
			"summary":     cmp.Or(r.label, method+" "+r.fullPath), "tags": []string{r.file.name},
			"parameters": parameters(r, named), "responses": responses(r.out.status(), d.result(r, p)),
		}
		if r.description != "" {
			op["description"] = r.description
		}
		if !r.needsToken() {
			op["security"] = security(r.guards)
		}
		if body := d.requestBody(r, p); body != nil && method != "GET" && method != "HEAD" {
			op["requestBody"] = object{"content": body}
		}
		d.paths[path][key] = op
	}
}

// security cannot say what a process guard wants.
func security(guards []string) []object {
	all := object{}
	for _, guard := range guards {
		if canRefuse(guard) && !isProcess(guard) {
			all[guard] = []string{}
		}
	}
	return []object{all}
}

func parameters(r *route, named pattern) (list []object) {
	text := object{"type": "string"}
	for _, s := range named {
		if s.kind != literal {
			list = append(list, object{"name": s.text, "in": "path", "required": true, "schema": text})
		}
	}
	for i, b := range r.in {
		repeated := slices.ContainsFunc(r.in[:i], func(a binding) bool { return a.source == b.source && a.name == b.name })
		if (b.source == "$query" || b.source == "$header") && !repeated {
			list = append(list, object{"name": b.name, "in": b.source[1:], "schema": text})
		}
	}
	return list
}

func (d *description) requestBody(r *route, p *process.Process) object {
	sources, payload, form := map[string]bool{}, object{}, object{}
	for _, b := range r.in {
		switch sources[b.source] = true; b.source {
		case "$payload":
			payload[b.name] = object{}
		case "$form":
			form[b.name] = object{"type": "string"}
		case "$file":
			form[b.name] = object{"type": "string", "format": "binary"}
		}
	}
	switch fields := (object{"type": "object", "properties": form}); {
	case sources["$file"]:
		return content(multipartForm, fields)
	case sources["$form"], sources[":form"]:
		return content(encodedForm, fields)
	case sources[":payload"] && r.in[0].source == ":payload" && !p.Positional:
		return content(jsonType, d.schema(p.Name+".input", p.Input, object{"type": "object"}))
	case sources["$payload"], sources[":payload"]:
		return content(jsonType, object{"type": "object", "properties": payload})
	case sources[":body"]:
		return content("*/*", object{"type": "string"})
	}
	return nil
}

func (d *description) result(r *route, p *process.Process) object {
	switch kind := cmp.Or(mediaType(r.out.Type), jsonType); {
	case r.out.Redirect != nil, r.out.Status == http.StatusNoContent:
		return nil
	case isJSONType(kind) && !r.out.hasBody():
		return content(kind, d.schema(p.Name+".output", p.Output, object{}))
	default:
		return content(kind, object{})
	}
}
