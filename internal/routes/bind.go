package routes

import (
	"encoding/json"

	"github.com/yaogate/yaogate/process"
)

var (
	wholeSources = []string{":payload", ":body", ":fullpath", ":query", ":form", ":headers", ":context"}
	fieldSources = []string{"$param", "$query", "$form", "$header", "$payload", "$session", "$file"}
)

// A binding is one entry of a route's "in".
type binding struct {
	// source is "" for a literal.
	source, name string
	literal      json.RawMessage
}

func (x *exchange) arguments() (json.RawMessage, error) {
	args := make([]json.RawMessage, len(x.route.in))
	for i, b := range x.route.in {
		value, err := x.bind(b)
		if err != nil {
			return nil, err
		}
		var isRaw bool
		if args[i], isRaw = value.(json.RawMessage); !isRaw {
			if args[i], err = process.Marshal(value); err != nil {
				return nil, err
			}
		}
	}
	return process.JoinArgs(args...), nil
}

func (x *exchange) bind(b binding) (any, error) {
	switch b.source {
	case "$param":
		return x.params[b.name], nil
	case "$query":
		return x.r.URL.Query().Get(b.name), nil
	case ":query":
		return x.r.URL.Query(), nil
	case "$header":
		return x.header.Get(b.name), nil
	case ":headers":
		return x.header, nil
	case ":fullpath":
		return x.route.fullPath, nil
	case ":context":
		return map[string]any{
			"method": x.r.Method, "path": x.r.URL.Path, "params": x.params,
			"query": x.r.URL.Query(), "headers": x.header, "remote_addr": x.r.RemoteAddr,
		}, nil
	case "$session":
		if x.caller.SessionID == "" {
			return "", nil
		}
		return x.call("session.Get", b.name)
	case ":body":
		data, err := x.readText()
		return string(data), err
	case ":payload":
		return x.payload()
	case "$payload":
		return x.payloadField(b.name)
	case ":form":
		return x.form()
	case "$form":
		form, err := x.form()
		return form.Get(b.name), err
	case "$file":
		return x.upload(b.name)
	}
	return b.literal, nil
}
