package llm

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"golang.org/x/net/http/httpguts"

	"github.com/yaogate/yaogate/internal/app"
	"github.com/yaogate/yaogate/llm/dialect"
	"github.com/yaogate/yaogate/process"
)

const (
	defaultRetries = 2
	maxRetries     = 10
	minKeyBytes    = 8
)

// connectorFile is a file of connectors/ of type openai or anthropic.
type connectorFile struct {
	Type        string      `json:"type"`
	Label       string      `json:"label"`
	Name        app.Ignored `json:"name"`
	Version     app.Ignored `json:"version"`
	Lang        app.Ignored `json:"LANG"`
	AuthMode    string      `json:"auth_mode"`
	AuthProfile string      `json:"auth_profile"`
	// Models are patterns of the names that callers may choose. Without them, Options.Model is pinned.
	Models   []string         `json:"models"`
	Fallback []string         `json:"fallback"`
	Retries  *int             `json:"retries"`
	Prices   map[string]price `json:"prices"`
	Timeouts struct {
		FirstToken duration `json:"first_token"`
		Silence    duration `json:"silence"`
		Total      duration `json:"total"`
	} `json:"timeouts"`
	Options struct {
		Host         string            `json:"host"`
		Proxy        string            `json:"proxy"` // an older name for host
		Model        string            `json:"model"`
		Key          string            `json:"key"`
		Version      string            `json:"version"`
		Headers      map[string]string `json:"headers"`
		MaxTokens    app.Int           `json:"max_tokens"`
		Temperature  json.RawMessage   `json:"temperature"`
		Thinking     json.RawMessage   `json:"thinking"`
		ExtraBody    json.RawMessage   `json:"extra_body"`
		LimitField   string            `json:"limit_field"`
		Capabilities json.RawMessage   `json:"capabilities"` // Yao has many that mean nothing here
	} `json:"options"`
}

// A price is in dollars for a million tokens.
type price struct {
	Input      *float64 `json:"input"`
	Output     float64  `json:"output"`
	CacheRead  *float64 `json:"cache_read"`
	CacheWrite *float64 `json:"cache_write"`
}

func (p price) of(u dialect.Usage) float64 {
	read, write := cmp.Or(p.CacheRead, p.Input), cmp.Or(p.CacheWrite, p.Input)
	return (float64(u.Uncached())**p.Input + float64(u.CacheRead)**read + float64(u.CacheWrite)**write + float64(u.Output)*p.Output) / 1e6
}

type duration time.Duration

func (d *duration) UnmarshalText(text []byte) error {
	parsed, err := process.ParseDuration(string(text))
	if err != nil || parsed <= 0 {
		return errors.New(`it must be a duration such as "90s"`)
	}
	*d = duration(parsed)
	return nil
}

// A connector is one provider's account, and how to call it.
type connector struct {
	connectorFile
	models *Models
	id     string // as one segment; set with its processes
	base   *url.URL
	header http.Header
	// native is the chat API that the provider speaks.
	native dialect.API
	// defaults fill what a chat request leaves out.
	defaults  dialect.Object
	maxInput  int64
	maxOutput int64
	reasons   bool
	// implicit says that it comes from the environment and has no file.
	implicit bool
}

func (m *Models) parse(doc *app.Document) (app.Connector, []app.Problem) {
	doc.Expand("/options/host", "/options/proxy", "/options/model", "/options/key", "/options/version", "/options/headers")
	c := &connector{models: m}
	problems := doc.Decode(&c.connectorFile)
	if _, broken := app.First(problems, app.Broken); broken {
		return c, problems
	}
	if pointer, err := c.settle(); err != nil {
		problems = append(problems, doc.Problem(pointer, app.Broken, "%v", err))
	}
	return c, problems
}

// settle checks the file and applies its defaults. It returns where a fault is.
func (c *connector) settle() (pointer string, err error) {
	o := &c.Options
	c.native, c.header, o.Key = dialect.Chat, http.Header{}, strings.TrimSpace(o.Key)
	host, mode := "https://api.openai.com", "bearer"
	if c.Type == "anthropic" {
		c.native, host, mode = dialect.Messages, "https://api.anthropic.com", "x-api-key"
		c.header.Set("Anthropic-Version", cmp.Or(o.Version, "2023-06-01"))
	}
	c.AuthMode, c.Retries = cmp.Or(c.AuthMode, mode), cmp.Or(c.Retries, new(defaultRetries))
	t := &c.Timeouts
	t.FirstToken, t.Silence, t.Total = cmp.Or(t.FirstToken, duration(2*time.Minute)), cmp.Or(t.Silence, duration(2*time.Minute)), cmp.Or(t.Total, duration(20*time.Minute))
	if c.base, err = baseURL(cmp.Or(o.Host, o.Proxy, host)); err != nil {
		return "/options/host", err
	}
	for name, value := range o.Headers {
		if c.header.Set(name, value); !httpguts.ValidHeaderFieldName(name) || !httpguts.ValidHeaderFieldValue(value) {
			return "/options/headers", errors.New("a header's name or value has a character that HTTP does not allow")
		}
	}
	for pattern, p := range c.Prices {
		if p.Input == nil || min(*p.Input, p.Output, *cmp.Or(p.CacheRead, p.Input), *cmp.Or(p.CacheWrite, p.Input)) < 0 {
			return "/prices", errors.New("the price of " + pattern + " needs an input price, and none below 0")
		}
	}
	if o.ExtraBody != nil && c.defaults.UnmarshalJSON(o.ExtraBody) != nil {
		return "/options/extra_body", errors.New("extra_body must be an object")
	}
	c.defaults.Fill(dialect.Pairs("temperature", o.Temperature, "thinking", o.Thinking).Only("temperature", "thinking"))
	capabilities, _ := dialect.ParseObject(o.Capabilities)
	c.maxInput = dialect.Field[int64](capabilities, "max_input_tokens")
	c.maxOutput, c.reasons = dialect.Field[int64](capabilities, "max_output_tokens"), dialect.Field[bool](capabilities, "reasoning")
	switch {
	case !slices.Contains([]string{"bearer", "api-key", "x-api-key"}, c.AuthMode):
		return "/auth_mode", errors.New("auth_mode must be bearer, api-key or x-api-key")
	case !httpguts.ValidHeaderFieldValue(o.Key):
		return "/options/key", errors.New("the key holds a line break or another control character")
	case strings.HasPrefix(o.Key, "${"):
		return "/options/key", errors.New("a variable is written $ENV.NAME here")
	case o.Model == "" && len(c.Models) == 0:
		return "/options/model", errors.New(`a connector needs options.model, or "models" for callers to choose from; is its variable set?`)
	case *c.Retries < 0 || *c.Retries > maxRetries:
		return "/retries", fmt.Errorf("retries must be from 0 to %d", maxRetries)
	case o.LimitField != "" && o.LimitField != "max_tokens" && o.LimitField != "max_completion_tokens":
		return "/options/limit_field", errors.New("limit_field must be max_tokens or max_completion_tokens")
	}
	return "", nil
}

// baseURL adds /v1 to a host unless it ends in that or in a slash. A query is kept.
func baseURL(host string) (*url.URL, error) {
	u, err := url.Parse(strings.TrimSpace(host))
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Host == "" || u.User != nil {
		return nil, errors.New("the host must be a URL that starts with http:// or https:// and holds no password")
	}
	// People paste a whole endpoint.
	for _, api := range []dialect.API{dialect.Chat, dialect.Messages} {
		if base, ok := strings.CutSuffix(u.Path, api.Path()); ok {
			u.Path = base + "/"
		}
	}
	if !strings.HasSuffix(u.Path, "/") && !strings.HasSuffix(u.Path, "/v1") {
		u.Path += "/v1"
	}
	u.Path, u.RawPath = strings.TrimSuffix(u.Path, "/"), ""
	return u, nil
}

// secrets are redacted from the connector's calls, wherever they came from.
func (c *connector) secrets() (secrets []*process.Secret) {
	values := []string{c.Options.Key}
	for _, named := range []map[string][]string{c.header, c.base.Query()} {
		for name, v := range named {
			if process.IsCredential(name) {
				values = append(values, v...)
			}
		}
	}
	for _, value := range values {
		// A local server takes any key, and its "ollama" or "EMPTY" is also a word in answers.
		if len(value) >= minKeyBytes {
			secrets = append(secrets, process.NewSecret(strings.TrimPrefix(value, "Bearer ")))
		}
	}
	return secrets
}

// priceOf returns the price under the longest pattern that matches model.
func (c *connector) priceOf(model string) (p price, found bool) {
	best := ""
	for pattern, candidate := range c.Prices {
		if pattern == model {
			return candidate, true
		}
		if process.Match(pattern, model) && (!found || cmp.Or(cmp.Compare(len(pattern), len(best)), cmp.Compare(best, pattern)) > 0) {
			p, best, found = candidate, pattern, true
		}
	}
	return p, found
}

// Close implements app.Connector. Connections belong to the shared transport.
func (*connector) Close() {}
