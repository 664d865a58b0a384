package gateway

import (
	"errors"
	"time"

	"github.com/yaogate/yaogate/process"
)

const (
	watchTimeout  = 24 * time.Hour
	verifyTimeout = 10 * time.Minute
)

// Register adds the processes for runs, sessions and events to r.
func (g *Gateway) Register(r *process.Registry) error {
	return errors.Join(
		g.registerRouting(r),
		process.Register(r, process.Spec{
			Name: "gateway.RunStream", Streams: true, Timeout: watchTimeout,
			Doc: "Run an agent in a session, stream the run's events, and return the run. It goes on if the caller leaves, and after a restart.",
		}, g.runStream),
		process.Register(r, process.Spec{
			Name: "gateway.WatchRun", ReadOnly: true, Streams: true, Timeout: watchTimeout,
			Doc: "Replay a run's events, follow it, and return it once it has ended.",
		}, g.watchRun),
		process.Register(r, process.Spec{
			Name: "gateway.SendInput",
			Doc:  "Give an open run a further user message, which the model sees at its next step.",
		}, g.sendInput),
		process.Register(r, process.Spec{
			Name: "gateway.AbortRun",
			Doc:  "Stop a run with its model request and its tools, and return it once it has ended.",
		}, g.abortRun),
		process.Register(r, process.Spec{
			Name: "gateway.GetRun", ReadOnly: true,
			Doc: "Report a run's state and timings, and its outputs, usage and error once it has ended.",
		}, g.getRun),
		process.Register(r, process.Spec{
			Name: "gateway.ListRuns", ReadOnly: true,
			Doc: "List the runs in the sessions of the caller's subject and of those below it.",
		}, g.listRuns),
		process.Register(r, process.Spec{
			Name: "gateway.GetHealth", ReadOnly: true,
			Doc: "Count the open runs that the caller may see, by state.",
		}, g.getHealth),
		process.Register(r, process.Spec{
			Name: "gateway.ResolveSession",
			Doc:  "Return the caller's session of a key, and create it if there is none.",
		}, g.resolveSession),
		process.Register(r, process.Spec{
			Name: "gateway.ListSessions", ReadOnly: true,
			Doc: "List or search the sessions of the caller's subject and of those below it.",
		}, g.listSessions),
		process.Register(r, process.Spec{
			Name: "gateway.CleanupSession",
			Doc:  "Archive a session: abort its open runs, keep its journal readable, and free its key.",
		}, g.cleanupSession),
		process.Register(r, process.Spec{
			Name: "gateway.AppendEvent",
			Doc:  "Add an event of your own to a session's journal. No model sees it.",
		}, g.appendEvent),
		process.Register(r, process.Spec{
			Name: "gateway.ListEvents", ReadOnly: true,
			Doc: "List the events of a session's journal.",
		}, g.listEvents),
		process.Register(r, process.Spec{
			Name: "gateway.VerifyJournal", ReadOnly: true, Timeout: verifyTimeout,
			Doc: "Check a session's hash chain, and name the first event at which it breaks.",
		}, g.verify),
	)
}
