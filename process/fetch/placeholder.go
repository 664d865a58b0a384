package fetch

import (
	"context"
	"net/http"
	"regexp"

	"golang.org/x/net/http/httpguts"

	"github.com/yaogate/yaogate/process"
)

const maxPlaceholders = 16

// bare allows for a scheme, such as Bearer.
var bare = regexp.MustCompile(`^([A-Za-z]{1,10} )?` + process.Placeholder.String() + `$`)

// A Vault hands out a secret for one origin.
type Vault interface {
	// UseAt fails with PermissionDenied if the secret may not go there.
	UseAt(ctx context.Context, name, origin string) (string, error)
}

// fill replaces the placeholders in header, which is one hop's copy of r's. Where
// a secret may not go, a first request is refused and a redirect loses the header.
func (c *client) fill(ctx context.Context, r *request, header http.Header) error {
	count := 0
	for name, values := range header {
		var err error
		for i := range values {
			values[i] = process.Placeholder.ReplaceAllStringFunc(values[i], func(text string) (value string) {
				if count++; count > maxPlaceholders {
					err = process.Errorf(process.InvalidArgument, "the headers are over the limit of %d vault placeholders: keep the whole of a header in one secret", maxPlaceholders)
				}
				if err == nil {
					value, err = c.secretFor(ctx, process.Placeholder.FindStringSubmatch(text)[1], r)
				}
				return value
			})
		}
		if r.hops > 0 && process.CodeOf(err) == process.PermissionDenied {
			// For good, or that server could redirect back and choose what is asked with the secret.
			delete(r.header, name)
			delete(header, name)
		} else if err != nil {
			return err
		}
	}
	return nil
}

func (c *client) secretFor(ctx context.Context, name string, r *request) (string, error) {
	value, err := c.vault.UseAt(ctx, name, origin(r.url))
	if err == nil && !httpguts.ValidHeaderFieldValue(value) {
		return "", process.Errorf(process.FailedPrecondition, "the secret %s holds a line break or another control character, which no header can: put it again without", name)
	}
	return value, err
}

// onlyPlaceholder reports whether a header holds no credential besides one from the vault.
func onlyPlaceholder(values []string) bool { return len(values) == 1 && bare.MatchString(values[0]) }
