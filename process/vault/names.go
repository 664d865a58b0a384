package vault

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	whatwg "github.com/nlnwa/whatwg-url/url"

	"github.com/yaogate/yaogate/process"
)

const (
	maxOriginBytes = 300
	// maxListed limits a secret's origins, and its users.
	maxListed   = 100
	maxKeyBytes = 128
	maxIDChars  = 512
)

// Lengths are checked apart, since a long repeat takes milliseconds to compile at every start.
var (
	keyPattern = regexp.MustCompile(`^[\w.-]+$`)
	idPattern  = regexp.MustCompile(`^[\pL\pM\pN._@:+|/-]+$`)
)

// validID reports whether id can be a subject, or the id of a workspace or an agent.
func validID(id string) bool {
	return utf8.RuneCountInString(id) <= maxIDChars && idPattern.MatchString(id)
}

// Split parts a secret's name. A subject may hold slashes, and a key may not.
// No error quotes the name, which may be a value typed in the wrong place.
func Split(name string) (scope, key string, err error) {
	i := strings.LastIndexByte(name, '/')
	if i < 0 {
		return "", "", invalid("a secret's name is <scope>/<key>, such as global/openai")
	}
	return name[:i], name[i+1:], checkName(name[:i], name[i+1:])
}

func checkName(scope, key string) error {
	if len(key) > maxKeyBytes || !keyPattern.MatchString(key) {
		return invalid("a secret's key must be 1 to 128 ASCII letters, digits and . _ -")
	}
	return checkScope(scope)
}

func checkScope(scope string) error {
	kind, id, _ := strings.Cut(scope, ":")
	owned := slices.Contains([]string{"workspace", "agent", "principal"}, kind) && validID(id)
	if scope != "global" && !owned {
		return invalid("a secret's scope must be global, workspace:<id>, agent:<id> or principal:<subject>")
	}
	return nil
}

// reaches reports whether c may read and change the secrets of a scope. The app
// gets no further into principals and workspaces than its caller, so that a script
// cannot be talked into lending one user's secret to another.
func reaches(c process.Caller, scope string) bool {
	switch kind, owner, _ := strings.Cut(scope, ":"); {
	case c.Scopes.Admin():
		return true
	case kind == "principal":
		return owner == c.Subject
	case kind == "workspace":
		return owner == c.WorkspaceID
	case kind == "agent" && owner == c.Agent:
		return true
	}
	return c.App
}

// parseOrigin spells an origin as browsers and http.* do.
func parseOrigin(text string) (string, error) {
	if len(text) <= maxOriginBytes && !strings.Contains(text, "*") {
		if u, err := whatwg.Parse(text); err == nil && (u.Scheme() == "http" || u.Scheme() == "https") {
			if origin := u.Scheme() + "://" + u.Host(); u.Href(false) == origin+"/" {
				return origin, nil
			}
		}
	}
	return "", invalid("an origin is http:// or https://, a host and an optional port, such as https://api.github.com: it has no path, password or wildcard")
}

func parseUser(text string) (string, error) {
	if !validID(text) {
		return "", invalid("each of users must be a token's whole subject, such as team/alice")
	}
	return text, nil
}

// parseList rewrites list as a sorted set. Nil, which means not given, stays nil.
func parseList(list *[]string, parse func(string) (string, error)) (err error) {
	if len(*list) > maxListed {
		return invalid("a secret has at most %d origins and %[1]d users", maxListed)
	}
	for i, text := range *list {
		if (*list)[i], err = parse(text); err != nil {
			return err
		}
	}
	slices.Sort(*list)
	*list = slices.Compact(*list)
	return nil
}

func invalid(format string, args ...any) error {
	return process.Errorf(process.InvalidArgument, format, args...)
}
