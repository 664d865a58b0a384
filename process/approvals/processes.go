package approvals

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/yaogate/yaogate/internal/app"
	"github.com/yaogate/yaogate/internal/chain"
	"github.com/yaogate/yaogate/internal/store"
	"github.com/yaogate/yaogate/process"
)

const (
	watchTimeout = 30 * 24 * time.Hour
	batchSize    = 500
)

// Register adds approvals.* to r.
func (m *Manager) Register(r *process.Registry) error {
	return errors.Join(
		process.Register(r, process.Spec{
			Name: "approvals.ListApprovals", ReadOnly: true,
			Doc: "List approvals, newest first. A token that may not decide sees only those of its own subject.",
		}, m.list),
		process.Register(r, process.Spec{
			Name: "approvals.GetApproval", ReadOnly: true,
			Doc: "Show an approval: who wants to run what, and what was decided.",
		}, m.get),
		process.Register(r, process.Spec{
			Name: "approvals.Decide",
			Doc:  "Allow or deny a call that waits for a person.",
		}, m.decide),
		process.Register(r, process.Spec{
			Name: "approvals.Watch", ReadOnly: true, Streams: true, Timeout: watchTimeout,
			Doc: "Stream the pending approvals, then each one as it is asked for or decided.",
		}, m.watch),
		process.Register(r, process.Spec{
			Name: "approvals.ExportApprovals", ReadOnly: true, Streams: true, Timeout: chain.Timeout,
			Doc: "Export approvals, oldest first, chained by hashes that `yaogate verify` checks.",
		}, m.export),
	)
}

// visible selects what the caller may see. Whoever may decide sees everyone's, as
// their own are just those that they may not decide. So does the app by itself.
func visible(ctx context.Context) store.Filter {
	call := process.CallFrom(ctx)
	decide, _ := call.Pipeline().Registry().Lookup("approvals.Decide")
	if token := (process.Caller{Identity: call.Caller.Identity}); token.TokenID == "" || token.May(decide) {
		return store.Filter{}
	}
	return store.Filter{}.Under("principal", call.Caller.Subject)
}

type filter struct {
	Decision    decision        `json:"decision,omitzero"`
	Principal   string          `json:"principal,omitzero" jsonschema:"only those of this subject"`
	SubjectType app.SubjectType `json:"subject_type,omitzero"`
	Since       int64           `json:"since_unix_ms,omitzero" jsonschema:"only those asked for at or after this time"`
	Until       int64           `json:"until_unix_ms,omitzero" jsonschema:"only those asked for before this time"`
}

func (f filter) narrow(s store.Filter) store.Filter {
	for _, c := range []struct {
		condition string
		value     any
	}{
		{"decision = ?", string(f.Decision)}, {"principal = ?", f.Principal}, {"subject_type = ?", string(f.SubjectType)},
		{"created_at >= ?", f.Since}, {"created_at < ?", f.Until},
	} {
		if c.value != "" && c.value != int64(0) {
			s = s.And(c.condition, c.value)
		}
	}
	return s
}

type idInput struct {
	ID string `json:"approval_id" audit:"note"`
}

func (m *Manager) get(ctx context.Context, in idInput) (record, error) {
	if err := m.timeOut(ctx); err != nil {
		return record{}, err
	}
	s := visible(ctx).And("id = ?", strings.ToUpper(in.ID))
	r, found, err := m.first(ctx, m.cfg.DB.Query, s.Where(), s.Args...)
	if err == nil && !found {
		err = process.Errorf(process.NotFound, "no approval %.64q: `yaogate approvals list` or approvals.ListApprovals shows them", in.ID)
	}
	return r, err
}

type listInput struct {
	filter
	process.Page
}

type listOutput struct {
	Approvals []record `json:"approvals"`
	process.NextPage
}

func (m *Manager) list(ctx context.Context, in listInput) (out listOutput, err error) {
	if err := m.timeOut(ctx); err != nil {
		return out, err
	}
	s := in.narrow(visible(ctx))
	if in.After != "" {
		s = s.And("id < ?", in.After)
	}
	var more bool
	if out.Approvals, more, err = m.read(ctx, m.cfg.DB.Query, in.Size(), s.Where()+" ORDER BY id DESC", s.Args...); more {
		out.NextAfter = out.Approvals[len(out.Approvals)-1].ID
	}
	return out, err
}

// each visits what s selects, oldest first, with no query open while visit runs.
func (m *Manager) each(ctx context.Context, s store.Filter, visit func(any) error) error {
	for after := ""; ; {
		page := s.And("id > ?", after)
		records, more, err := m.read(ctx, m.cfg.DB.Query, batchSize, page.Where()+" ORDER BY id", page.Args...)
		for i := 0; i < len(records) && err == nil; i++ {
			after, err = records[i].ID, visit(records[i])
		}
		if err != nil || !more {
			return err
		}
	}
}

type exportInput struct {
	chain.Input
	filter
}

func (m *Manager) export(ctx context.Context, in exportInput) (chain.Summary, error) {
	if err := m.timeOut(ctx); err != nil {
		return chain.Summary{}, err
	}
	return chain.Export(ctx, in.Input, func(add func(any) error) error { return m.each(ctx, in.narrow(visible(ctx)), add) })
}

// watch follows the table rather than a queue, so a slow reader costs no memory and
// misses no approval. It gets only the later state of one that changed twice.
func (m *Manager) watch(ctx context.Context, _ struct{}) (none process.Nothing, err error) {
	if !process.CallFrom(ctx).Streaming() {
		return none, process.Errorf(process.InvalidArgument, "approvals.Watch only streams: call it with Stream, or use approvals.ListApprovals")
	}
	news := visible(ctx).And("decision = ?", string(pending))
	for seen := int64(0); ; news = visible(ctx).And("seq > ?", seen) {
		asked, decided := m.asked.next(), m.decided.next()
		if err := errors.Join(m.timeOut(ctx), m.cfg.DB.Query(ctx, store.Into(&seen), `SELECT seq FROM approvals_clock`)); err != nil {
			return none, err
		}
		if err := m.each(ctx, news.And("seq <= ?", seen), func(r any) error { return process.Emit(ctx, r) }); err != nil {
			return none, err
		}
		select {
		case <-asked:
		case <-decided:
		case <-time.After(pollPeriod):
		case <-ctx.Done():
			return none, context.Cause(ctx)
		case <-m.stopping:
			return none, process.Errorf(process.Unavailable, "the gateway is stopping: watch again once it is back")
		}
	}
}
