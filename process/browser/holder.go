package browser

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/yaogate/yaogate/process"
)

// A replica holds a session by its id, and all of an owner's default sessions by
// the owner's key, for as long as it can say why they ended.
const (
	heldSession = "browser session"
	heldDefault = "browser default"
)

func (o owner) key() string { return fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%#v", o))) }

// locate is find, or else says which replica to ask.
func (sv *Service) locate(ctx context.Context, id string) (s *session, elsewhere bool, err error) {
	caller := process.CallerFrom(ctx)
	if s, err = sv.find(caller, id); err == nil || !sv.cfg.DB.Shared() {
		return s, false, err
	}
	kind := heldSession
	if id == "" {
		kind, id = heldDefault, ownerOf(caller).key()
	}
	switch other, failed := sv.cfg.DB.Holder(ctx, kind, id); {
	case failed != nil:
		return nil, false, process.Errorf(process.Unavailable, "could not look for the browser session, as the database failed: try again")
	case other != "":
		return nil, true, process.Elsewhere(other)
	}
	return nil, false, err
}

// enter admits s, unless it is to be the default of an owner whose defaults another replica holds.
func (sv *Service) enter(ctx context.Context, s *session, onDemand bool) (*session, error) {
	if !s.options.Default || !sv.cfg.DB.Shared() {
		return sv.admit(s, onDemand)
	}
	sv.holding.Lock()
	defer sv.holding.Unlock()
	other, err := sv.cfg.DB.Hold(ctx, heldDefault, s.owner.key())
	if err != nil {
		return nil, err
	} else if other != "" {
		return nil, process.Elsewhere(other)
	}
	admitted, err := sv.admit(s, onDemand)
	if err != nil {
		sv.releaseDefault(ctx, s.owner)
	}
	return admitted, err
}

// letGo ends the holdings of a session that is forgotten. One that stays only costs a forwarded call.
func (sv *Service) letGo(s endedSession) {
	if !sv.cfg.DB.Shared() {
		return
	}
	ctx, cancel := context.WithTimeout(sv.life, closeTimeout)
	defer cancel()
	_ = sv.cfg.DB.Release(ctx, heldSession, s.id)
	sv.holding.Lock()
	defer sv.holding.Unlock()
	sv.releaseDefault(ctx, s.owner)
}

// releaseDefault needs sv.holding.
func (sv *Service) releaseDefault(ctx context.Context, o owner) {
	sv.mu.Lock()
	needed := slices.ContainsFunc(sv.ended, func(s endedSession) bool { return s.owner == o })
	for _, s := range sv.sessions {
		needed = needed || s.owner == o
	}
	sv.mu.Unlock()
	if !needed {
		_ = sv.cfg.DB.Release(ctx, heldDefault, o.key())
	}
}
