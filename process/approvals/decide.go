package approvals

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/yaogate/yaogate/internal/store"
	"github.com/yaogate/yaogate/process"
)

const (
	maxTTL         = 30 * 24 * time.Hour
	maxReasonBytes = 1000
)

type verdict decision

func (verdict) Values() []string { return []string{string(allowed), string(denied)} }

type decideInput struct {
	idInput
	Decision verdict `json:"decision" audit:"note" jsonschema:"deny also withdraws an approval that was allowed and could still be used"`
	Scope    scope   `json:"decision_scope,omitzero" audit:"note" jsonschema:"once (the default) allows this very call; session and timeboxed allow its token to call the process with any arguments"`
	TTL      int64   `json:"ttl_ms,omitzero" jsonschema:"how long a timeboxed decision lasts, up to 30 days"`
	Reason   string  `json:"reason,omitzero" jsonschema:"kept in the record, and told to a caller who is denied"`
}

func (in decideInput) check() error {
	var problem string
	switch {
	case decision(in.Decision) == denied && in.Scope != "" && in.Scope != once:
		problem = "a denial is of one call: leave decision_scope out"
	case in.Scope == timeboxed && (in.TTL <= 0 || in.TTL > maxTTL.Milliseconds()):
		problem = "a timeboxed decision needs a ttl_ms from 1 ms to 30 days"
	case in.Scope != timeboxed && in.TTL != 0:
		problem = "ttl_ms goes with the decision_scope timeboxed: add that, or leave it out"
	case len(in.Reason) > maxReasonBytes || strings.ContainsRune(in.Reason, 0):
		problem = "reason must be text of at most 1000 bytes"
	default:
		return nil
	}
	return process.Errorf(process.InvalidArgument, "%s", problem)
}

func (m *Manager) decide(ctx context.Context, in decideInput) (r record, err error) {
	if err := in.check(); err != nil {
		return r, err
	}
	if r, err = m.get(ctx, in.idInput); err != nil {
		return r, err
	}
	call := process.CallFrom(ctx)
	by, asker := call.Caller.Subject, process.Identity{Subject: r.Principal}
	if !call.Caller.Scopes.Admin() && (call.Caller.Owns(r.Principal) || asker.Owns(by)) {
		return r, process.Errorf(process.PermissionDenied,
			"%s may not decide a request of %s, which is the same subject, or one above or under it: ask an admin, or an approver with another subject", by, r.Principal)
	}
	call.ApprovalID = r.ID
	in.Reason = call.Redactor().ForRecord(in.Reason)
	err = m.change(ctx, &m.decided, func(tx *store.Tx, seq int64) error {
		changed, err := m.saveDecision(tx, seq, r, in, by)
		if err != nil {
			return err
		}
		if r, _, err = m.first(ctx, within(tx), `WHERE id = $1`, r.ID); changed || err != nil {
			return err
		}
		return process.Errorf(process.FailedPrecondition, "approval %s can no longer be decided: %s", r.ID, r.fate())
	})
	return r, err
}

func (m *Manager) saveDecision(tx *store.Tx, seq int64, r record, in decideInput, by string) (changed bool, err error) {
	at := now()
	settle := func(s scope, until int64, reason, column, value string) (int64, error) {
		return tx.Exec(`UPDATE approvals SET decided_at = $1, seq = $2, decision = $3, scope = $4, decided_by = $5, reason = $6, expires_at = $7
			WHERE decision = 'pending' AND expires_at > $1 AND `+column+` = $8`, at, seq, string(in.Decision), string(s), by, reason, until, value)
	}
	if decision(in.Decision) == denied {
		n, err := settle("", at+m.limits.denial.Milliseconds(), in.Reason, "id", r.ID)
		if n == 0 && err == nil {
			n, err = tx.Exec(`UPDATE approvals SET expires_at = $1, seq = $2, withdrawn_by = $3, reason = COALESCE(NULLIF($4, ''), reason) WHERE id = $5 AND `+inForce,
				at, seq, by, in.Reason, r.ID)
		}
		return n > 0, err
	}
	s, pickup := cmp.Or(in.Scope, once), at+m.limits.pickup.Milliseconds()
	until := pickup
	switch {
	case s == timeboxed:
		until = at + in.TTL
	case s == session && r.TokenID == "":
		until = at + m.limits.tokenless.Milliseconds()
	case s == session:
		until = forever
	}
	n, err := settle(s, until, in.Reason, "id", r.ID)
	column, holder := "holder", r.holder
	if n > 0 && s == timeboxed {
		holder = anywhere(holder)
		column = fmt.Sprintf("substr(holder, 1, %d)", len(holder))
		_, err = tx.Exec(`UPDATE approvals SET holder = $1 WHERE id = $2`, holder, r.ID)
	}
	if n > 0 && s != once && err == nil {
		// Had they come a moment later, the holder's other calls would not be waiting.
		_, err = settle(once, min(pickup, until), "covered by "+r.ID, column, holder)
	}
	return n > 0, err
}

// fate says what became of an approval that is past deciding.
func (r *record) fate() string {
	switch {
	case r.Decision == denied:
		return r.DecidedBy + " denied it"
	case r.Decision == cancelled:
		return "it was cancelled, as " + r.Reason
	case r.Decision != allowed:
		return "it timed out"
	case r.WithdrawnBy != "":
		return r.WithdrawnBy + " withdrew it"
	case r.Used != 0:
		return r.DecidedBy + " allowed it, and the call has run"
	}
	return r.DecidedBy + " allowed it"
}
