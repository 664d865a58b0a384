package schedules

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/yaogate/yaogate/process"
)

// Register adds schedules.List to r. Load adds each schedule's own processes.
func (s *Scheduler) Register(r *process.Registry) error {
	return process.Register(r, process.Spec{
		Name: "schedules.List", ReadOnly: true,
		Doc: "List the app's schedules, each with its state, its next time and how its last run ended.",
	}, s.list)
}

type state string

func (state) Values() []string { return []string{"waiting", "running", "stopped", "not_loaded"} }

type info struct {
	ID       string   `json:"schedule_id"`
	State    state    `json:"state"`
	Enabled  bool     `json:"enabled" jsonschema:"false after Stop, even while a run goes on"`
	Schedule string   `json:"schedule,omitzero"`
	Process  string   `json:"process,omitzero"`
	Problem  string   `json:"problem,omitzero" jsonschema:"why its file did not load"`
	Next     int64    `json:"next_unix_ms,omitzero" jsonschema:"absent if it is stopped or no gateway is serving"`
	Skipped  int      `json:"skipped" jsonschema:"turns that came during a run, since the gateway started"`
	Last     *outcome `json:"last_run,omitzero" jsonschema:"the last run that has ended"`
}

type listOutput struct {
	Schedules []info `json:"schedules" jsonschema:"ordered by id"`
	process.NextPage
}

func (s *Scheduler) list(ctx context.Context, page process.Page) (out listOutput, err error) {
	records, err := s.records(ctx, `TRUE`)
	all := slices.DeleteFunc(s.snapshot(records), func(i info) bool { return i.ID <= page.After })
	slices.SortFunc(all, func(a, b info) int { return strings.Compare(a.ID, b.ID) })
	out.Schedules, out.NextPage = process.Cut(page, all, func(i info) string { return i.ID })
	return out, err
}

func (s *Scheduler) snapshot(records map[string]record) (all []info) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for key, e := range s.entries {
		r := records[key]
		if e.Refusal != nil {
			all = append(all, info{ID: e.ID, State: "not_loaded", Problem: e.Refusal.Message, Last: r.last})
			continue
		}
		i := info{ID: e.ID, State: "waiting", Enabled: !r.stopped, Schedule: e.Value.Schedule, Process: e.Value.Process, Skipped: r.skipped, Last: r.last}
		if s.running[key] || r.started != 0 && (s.cfg.DB.Shared() || s.claiming[key]) {
			i.State = "running"
		} else if r.stopped {
			i.State = "stopped"
		}
		if !e.next.IsZero() && !r.stopped {
			i.Next = max(e.next.UnixMilli(), r.after(e.Value).UnixMilli())
		}
		all = append(all, i)
	}
	return all
}

type switchOutput struct {
	Enabled bool `json:"enabled"`
}

func (s *Scheduler) registerSwitches(r *process.Registry, id string) error {
	add := func(verb, doc string, enabled bool) error {
		return process.Register(r, process.Spec{Name: "schedules." + id + "." + verb, Doc: doc, Positional: true},
			func(ctx context.Context, _ struct{}) (switchOutput, error) {
				return switchOutput{enabled}, s.enable(ctx, id, enabled)
			})
	}
	return cmp.Or(
		add("Start", "Let this schedule fire again, from its next time on.", true),
		add("Stop", "Keep this schedule from firing until Start or a restart. A run in progress goes on.", false),
	)
}

func (s *Scheduler) enable(ctx context.Context, id string, enabled bool) error {
	// A person would take success to mean that it holds; a script must just go on.
	if !s.cfg.Serving && !process.CallerFrom(ctx).App {
		return process.Errorf(process.FailedPrecondition, "schedules fire only while a gateway serves, and each start enables them all: run yaogate serve first")
	}
	if !s.cfg.Serving {
		return nil
	}
	return s.saveStopped(ctx, process.Fold(id), !enabled)
}
