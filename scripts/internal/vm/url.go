package vm

import (
	"github.com/dop251/goja"
	"github.com/nlnwa/whatwg-url/url"
)

// urlParts are the properties of a URL that can be set by themselves.
var urlParts = []struct {
	name string
	get  func(*url.Url) string
	set  func(*url.Url, string)
}{
	{"protocol", (*url.Url).Protocol, (*url.Url).SetProtocol},
	{"username", (*url.Url).Username, (*url.Url).SetUsername},
	{"password", (*url.Url).Password, (*url.Url).SetPassword},
	{"host", (*url.Url).Host, (*url.Url).SetHost},
	{"hostname", (*url.Url).Hostname, (*url.Url).SetHostname},
	{"port", (*url.Url).Port, (*url.Url).SetPort},
	{"pathname", (*url.Url).Pathname, (*url.Url).SetPathname},
	{"search", (*url.Url).Search, (*url.Url).SetSearch},
	{"hash", (*url.Url).Hash, (*url.Url).SetHash},
}

// parseURL is __parseURL(text, base?).
func (c *call) parseURL(in goja.FunctionCall) goja.Value {
	parse := url.Parse
	if text := in.Argument(1); !goja.IsUndefined(text) {
		base, err := url.Parse(text.String())
		if err != nil {
			return goja.Null()
		}
		parse = base.Parse
	}
	u, err := parse(in.Argument(0).String())
	if err != nil {
		return goja.Null()
	}
	return c.partsOf(u)
}

// setURL is __setURL(href, part, value).
func (c *call) setURL(in goja.FunctionCall) goja.Value {
	u, err := url.Parse(in.Argument(0).String())
	if err != nil {
		return goja.Null()
	}
	for _, part := range urlParts {
		if part.name == in.Argument(1).String() {
			part.set(u, in.Argument(2).String())
		}
	}
	return c.partsOf(u)
}

func (c *call) partsOf(u *url.Url) goja.Value {
	parts := c.vm.CreateObject(nil)
	must(nil, parts.Set("href", u.Href(false)))
	for _, part := range urlParts {
		must(nil, parts.Set(part.name, part.get(u)))
	}
	return parts
}
