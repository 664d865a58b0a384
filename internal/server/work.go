package server

import (
	"context"
	"errors"
	"time"

	"github.com/yaogate/yaogate/internal/background"
	"github.com/yaogate/yaogate/process/flows"
	"github.com/yaogate/yaogate/process/jobs"
	"github.com/yaogate/yaogate/process/schedules"
)

// workGrace is how long background work may go on after a stop. It is well inside
// drainTimeout, so that those who watch a job hear how it ended.
const workGrace = 10 * time.Second

func (s *Server) openWork(ctx context.Context) error {
	group := background.NewGroup()
	timers := jobs.NewTimers(group, s.log)
	manager, err := jobs.Open(ctx, jobs.Config{DB: s.db, Group: group, Log: s.log, Serving: s.serving})
	if err != nil {
		return err
	}
	scheduler, err := schedules.Open(ctx, schedules.Config{DB: s.db, Pipeline: s.pipeline, Group: group, Log: s.log, Serving: s.serving})
	if err != nil {
		return err
	}
	stop := func() {
		patience, cancel := context.WithTimeout(context.Background(), workGrace)
		defer cancel()
		timers.Stop(0)
		group.Drain(patience)
	}
	s.onLoad(&flows.Loader{}, scheduler)
	s.onServe(manager.Sweep)
	s.onServe(func(ctx context.Context) { scheduler.Run(ctx); stop() })
	s.onClose(func() error {
		if !s.serving {
			// Nobody else would finish this command's jobs. A signal ends ctx.
			if n := manager.Running(); n > 0 {
				s.log.Info("waiting for jobs to end, as no server is running; Ctrl-C interrupts them", "count", n)
			}
			timers.Stop(workGrace)
			group.Drain(ctx)
		}
		stop()
		return nil
	})
	return errors.Join(manager.Register(s.builtins), timers.Register(s.builtins), scheduler.Register(s.builtins))
}
