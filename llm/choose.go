package llm

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/yaogate/yaogate/llm/dialect"
	"github.com/yaogate/yaogate/process"
)

func (c *connector) accepts(model string) bool {
	return slices.ContainsFunc(c.Models, func(pattern string) bool { return process.Match(pattern, model) })
}

// choose returns the provider's name for the model that a caller asked for.
func (c *connector) choose(asked string) (string, error) {
	named := asked == "" || key(asked) == key(c.id)
	switch own := c.Options.Model; {
	case len(asked) > process.MaxNameBytes:
		return "", process.Errorf(process.InvalidArgument, "the model's name is over the limit of %d bytes", process.MaxNameBytes)
	case own != "" && (named || asked == own):
		return own, nil
	case !named && c.accepts(asked):
		return asked, nil
	case own != "" && len(c.Models) == 0:
		return own, nil
	case named:
		return "", process.Errorf(process.InvalidArgument, "the connector %s has no model of its own: name one, as in %[1]s/<model>", c.id)
	}
	return "", noSuchModel("the connector %s does not offer the model %q: it takes %s", c.id, asked, strings.Join(c.Models, ", "))
}

// standIn returns the model to use as a fallback for first. The caller's choice counts
// only if first's connector allowed it, as the caller may have no right to this one.
func (c *connector) standIn(first *exchange) (string, error) {
	own, chosen := c.Options.Model, first.request.body.Text("model") == first.model
	embeds := first.api == dialect.Embeddings
	switch {
	case own == first.model, c.accepts(first.model) && (chosen || embeds || own == ""):
		return first.model, nil
	case embeds:
		return "", noSuchModel("%s does not offer %q, and another model's vectors would not match", c.id, first.model)
	}
	return c.choose(cmp.Or(own, first.model))
}

// checkOneModel refuses the ways in which providers let a request bring in a model
// besides its own, which neither the connector's models nor its prices would govern.
func (c *connector) checkOneModel(request dialect.Object) error {
	if slices.Contains(c.Models, "*") && len(c.Prices) == 0 {
		return nil
	}
	type tool struct {
		Model *json.RawMessage `json:"model"`
	}
	if request.Get("models") != nil || request.Get("fallbacks") != nil ||
		slices.ContainsFunc(dialect.Field[[]tool](request, "tools"), func(t tool) bool { return t.Model != nil }) {
		return process.Errorf(process.InvalidArgument, "the connector %s lets no request name another model: leave out models, fallbacks and a tool's model", c.id)
	}
	return nil
}
