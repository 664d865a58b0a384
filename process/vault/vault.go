// Package vault keeps secrets encrypted in the database, and decides who may use
// them and where they may be sent.
package vault

import (
	"cmp"
	"context"
	"embed"
	"slices"
	"strings"

	"github.com/yaogate/yaogate/internal/store"
	"github.com/yaogate/yaogate/process"
)

//go:embed migrations
var migrations embed.FS

// Config is what a Vault needs.
type Config struct {
	DB *store.DB
	// MasterKey is the value of KeyVariable. If it is empty, KeyFile holds the key.
	MasterKey, KeyFile string
	// Changed, if set, is told the name of each secret that has been put or deleted,
	// on any replica. It must be quick.
	Changed func(name string)
}

// A Vault holds only its keys in memory, so gateways that share a database agree.
type Vault struct {
	cfg  Config
	ring ring
	// wrapped is ring as the database had it.
	wrapped []byte
}

// Open unlocks the vault, and makes one if the database has none. With a wrong or
// missing master key it fails and changes nothing.
func Open(ctx context.Context, cfg Config) (*Vault, error) {
	v := &Vault{cfg: cfg}
	err := v.readKeys(ctx)
	if err == nil && v.wrapped == nil {
		err = v.create(ctx)
	}
	if err != nil {
		return nil, err
	}
	cfg.DB.Follow(topicChanged, func(_ context.Context, names []string) error {
		for _, name := range names {
			v.changed(name)
		}
		return nil
	})
	return v, v.unlock()
}

// Use returns a secret to the handler whose context is ctx, if its caller reaches
// the secret or is among its users. The value is redacted from then on, and the
// use is recorded. Before sending it anywhere, call UseAt instead.
func (v *Vault) Use(ctx context.Context, name string) (string, error) {
	return v.UseAs(ctx, process.CallerFrom(ctx), name, "")
}

// UseAt is Use for a secret that is about to be sent to origin, a scheme, host and
// port. Nobody may send one beyond its origins, not even an admin or the app.
func (v *Vault) UseAt(ctx context.Context, name, origin string) (string, error) {
	if origin == "" {
		return "", invalid("a secret cannot be sent to a destination that has no origin")
	}
	return v.UseAs(ctx, process.CallerFrom(ctx), name, origin)
}

// UseAs is UseAt, or with no origin Use, on the authority of c. ctx need not be a call's.
func (v *Vault) UseAs(ctx context.Context, c process.Caller, name, origin string) (string, error) {
	s, err := v.usable(ctx, c, name)
	if err != nil {
		return "", err
	}
	if origin == "" {
		return s.use(ctx, name), nil
	}
	return s.useAt(ctx, origin)
}

// UseInField is UseAt for a secret that is about to be typed into a page of origin.
// Any field but one for a password shows its value, so the secret must allow that.
func (v *Vault) UseInField(ctx context.Context, name, origin string, password bool) (string, error) {
	s, err := v.usable(ctx, process.CallerFrom(ctx), name)
	if err != nil {
		return "", err
	}
	if !password && !s.AnyField {
		return "", process.Errorf(process.PermissionDenied,
			"the secret %s goes only into a password field: if it should go into others, put it again with any_field (`yaogate vault put %[1]s --any-field`)", name)
	}
	return s.useAt(ctx, origin)
}

func (s secret) useAt(ctx context.Context, origin string) (string, error) {
	name := s.name()
	origin, err := parseOrigin(origin)
	if err != nil {
		return "", err
	}
	if !slices.Contains(s.Origins, origin) {
		return "", process.Errorf(process.PermissionDenied,
			"the secret %s may not be sent to %s: if it should be, put it again with that among its origins (`yaogate vault put %[1]s --origin %[2]s`); it now has %s",
			name, origin, cmp.Or(strings.Join(s.Origins, ", "), "none"))
	}
	return s.use(ctx, name+" at "+origin), nil
}

// usable tells a caller who is refused nothing, not even whether the secret exists.
func (v *Vault) usable(ctx context.Context, caller process.Caller, name string) (secret, error) {
	scope, _, err := Split(name)
	if err != nil {
		return secret{}, err
	}
	s, err := v.get(ctx, name, 0)
	if reaches(caller, scope) || err == nil && slices.Contains(s.Users, caller.Subject) {
		return s, err
	}
	return secret{}, process.Errorf(process.PermissionDenied,
		"%s may not use the secret %s: its owner can put it again with that subject among its users (`yaogate vault put %[2]s --user %[1]s`)", caller.Subject, name)
}

func (s secret) use(ctx context.Context, note string) string {
	s.conceal(ctx)
	process.CallFrom(ctx).Note("secret", note)
	return s.value
}

// conceal has the value redacted from the call that ctx belongs to, if any.
func (s secret) conceal(ctx context.Context) {
	process.CallFrom(ctx).UseSecrets(process.NewSecret(s.value))
}

// Read returns a secret with no check of who asks. Within a call, the value is
// redacted from then on. A secret that does not exist is NotFound.
func (v *Vault) Read(ctx context.Context, name string) (string, error) {
	if _, _, err := Split(name); err != nil {
		return "", err
	}
	s, err := v.get(ctx, name, 0)
	if err == nil {
		s.conceal(ctx)
	}
	return s.value, err
}

// Write stores a new version, which keeps the origins and users, with no check of who asks.
func (v *Vault) Write(ctx context.Context, name, value string) error {
	scope, key, err := Split(name)
	if err == nil {
		_, err = v.put(ctx, secret{metadata{Scope: scope, Key: key}, value}, nil)
	}
	return err
}

// Reaches reports whether c reaches the scope of a secret, or refuses its name.
func (*Vault) Reaches(c process.Caller, name string) (bool, error) {
	scope, _, err := Split(name)
	return err == nil && reaches(c, scope), err
}
