package schedules

import (
	"context"
	"encoding/json"
	"errors"
	"strings"
	"time"
	_ "time/tzdata" // CRON_TZ must work in an image that has no zone files

	"github.com/robfig/cron/v3"

	"github.com/yaogate/yaogate/internal/app"
	"github.com/yaogate/yaogate/process"
)

// A definition is what a schedule's file says. It never changes.
type definition struct {
	Name     app.Ignored       `json:"name"`
	Schedule string            `json:"schedule"`
	Process  string            `json:"process"`
	Args     []json.RawMessage `json:"args"`
	Task     string            `json:"task"`

	doc   *app.Document
	times cron.Schedule
}

// Load implements app.Part.
func (s *Scheduler) Load(_ context.Context, l *app.Load) {
	items := s.files.Load(l, "schedules", "sch", parse)
	for _, item := range items {
		if item.Refusal != nil {
			l.Registry.Refuse("schedules."+item.ID, item.Refusal)
			continue
		}
		if err := s.registerSwitches(l.Registry, item.ID); err != nil {
			l.Report(app.Problem{File: item.Path, Message: err.Error()})
		}
		l.ExpectProcess(item.Value.doc, "/process", item.Value.Process)
	}
	l.AfterSwap(func() { s.install(items) })
}

func parse(_ app.File, doc *app.Document) (*definition, []app.Problem) {
	doc.Expand("/args")
	def := &definition{doc: doc}
	problems := doc.Decode(def)
	if _, broken := app.First(problems, app.Broken); broken {
		return nil, problems
	}
	if def.Task != "" {
		return nil, []app.Problem{doc.Problem("/task", app.Unsupported, "yaogate does not have Yao's task queues: name a process instead")}
	}
	if def.Process == "" {
		problems = append(problems, doc.Problem("/process", app.Broken, "process is missing: name the one to run"))
	}
	var err error
	if def.times, err = parseTimes(def.Schedule); err != nil {
		problems = append(problems, doc.Problem("/schedule", app.Broken,
			`schedule %q is not valid (%v): write minute, hour, day, month and weekday, as in "30 2 * * *", or "@every 10m"`, def.Schedule, err))
	}
	return def, problems
}

func parseTimes(text string) (cron.Schedule, error) {
	fields := strings.Fields(text)
	switch {
	case len(fields) == 0:
		return nil, errors.New("it is missing")
	case len(fields) == 1 && strings.Contains(text, "TZ="): // the parser would panic
		return nil, errors.New("it has only a time zone")
	}
	times, err := cron.ParseStandard(strings.Join(fields, " "))
	if err != nil {
		return nil, err
	}
	if _, isEvery := times.(cron.ConstantDelaySchedule); isEvery {
		// The parser would make a second of it, and so fire far more often than "0s" meant.
		if period, _ := time.ParseDuration(fields[len(fields)-1]); period < time.Second {
			return nil, errors.New("the shortest period is 1s")
		}
	}
	if times.Next(time.Now()).IsZero() {
		return nil, errors.New("that time never comes")
	}
	return times, nil
}

// install replaces the schedules. One that stays is due at the same time, unless its
// times have changed.
func (s *Scheduler) install(items []app.Item[*definition]) {
	s.mu.Lock()
	defer s.mu.Unlock()
	entries := make(map[string]*entry, len(items))
	for _, item := range items {
		key := process.Fold(item.ID)
		e, old := &entry{Item: item}, s.entries[key]
		if old != nil && old.Value != nil && e.Value != nil && old.Value.Schedule == e.Value.Schedule {
			e.next = old.next
		}
		entries[key] = e
	}
	s.entries = entries
	s.replan()
}
