package jobs

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/oklog/ulid/v2"

	"github.com/yaogate/yaogate/internal/background"
	"github.com/yaogate/yaogate/internal/store"
	"github.com/yaogate/yaogate/process"
)

const watchTimeout = 24 * time.Hour

// Register adds the jobs family to r.
func (m *Manager) Register(r *process.Registry) error {
	return errors.Join(
		process.Register(r, process.Spec{
			Name: "jobs.Start",
			Doc:  "Run a process in the background, with the caller's own rights, and keep its outcome.",
		}, m.start),
		process.Register(r, process.Spec{
			Name: "jobs.Get", ReadOnly: true,
			Doc: "Report a job's state, and its result or error once it has ended.",
		}, m.get),
		process.Register(r, process.Spec{
			Name: "jobs.List", ReadOnly: true,
			Doc: "List the jobs of the caller's subject and of those below it.",
		}, m.list),
		process.Register(r, process.Spec{
			Name: "jobs.Watch", ReadOnly: true, Streams: true, Timeout: watchTimeout,
			Doc: "Stream a job's recent and further chunks as {seq, data}, and return the job once it has ended.",
		}, m.watch),
		process.Register(r, process.Spec{
			Name: "jobs.Cancel",
			Doc:  "Stop a job, and return it once it has ended.",
		}, m.cancel),
	)
}

type info struct {
	ID       string              `json:"job_id"`
	Process  string              `json:"process"`
	Subject  string              `json:"subject" jsonschema:"who started it"`
	State    background.State    `json:"state"`
	Started  int64               `json:"started_unix_ms"`
	Finished int64               `json:"finished_unix_ms,omitzero"`
	Result   json.RawMessage     `json:"result,omitzero" jsonschema:"what the process returned; not in lists"`
	Error    *background.Failure `json:"error,omitzero"`
}

type startInput struct {
	Process string          `json:"process" jsonschema:"name of the process to run"`
	Args    json.RawMessage `json:"args,omitzero" jsonschema:"its arguments: a list, or one object"`
	Timeout float64         `json:"timeout_seconds,omitzero" jsonschema:"shortens the deadline, which is the process's own or else an hour"`
	Stream  *bool           `json:"stream,omitzero" jsonschema:"false runs a streaming process for its whole result, with no chunks"`
}

func (m *Manager) start(ctx context.Context, in startInput) (info, error) {
	if in.Timeout < 0 {
		return info{}, process.Errorf(process.InvalidArgument, "timeout_seconds is negative: leave it out for the default")
	}
	caller := process.CallerFrom(ctx)
	caller.Door = "job"
	call, err := process.CallFrom(ctx).Pipeline().Detach(ctx, caller, in.Process, in.Args)
	if err != nil {
		return info{}, err
	}
	timeout := call.Process().Timeout
	if timeout == 0 {
		timeout = defaultTimeout
	}
	if in.Timeout > timeout.Seconds() {
		return info{}, process.Errorf(process.InvalidArgument,
			"timeout_seconds is over the %v that %s may take: only the process's own timeout can allow more", timeout, call.Process().Name)
	}
	if in.Timeout > 0 {
		timeout = max(time.Duration(in.Timeout*float64(time.Second)), 1)
	}
	return m.launch(caller, call, timeout, in.Stream == nil || *in.Stream)
}

type reference struct {
	ID string `json:"job_id" jsonschema:"as jobs.Start returned it"`
}

func (m *Manager) get(ctx context.Context, ref reference) (info, error) {
	found, err := m.query(ctx, process.CallerFrom(ctx), "result", 1, store.Where(`id = ?`, ref.ID))
	if err != nil {
		return info{}, err
	} else if len(found) == 0 {
		return info{}, process.Errorf(process.NotFound, "no job %.64q: jobs.List shows yours that are still kept", ref.ID)
	}
	return found[0], nil
}

// ended is get for a job that this gateway does not run, or no longer does.
// While another replica does, the call goes there.
func (m *Manager) ended(ctx context.Context, ref reference) (info, error) {
	j, err := m.get(ctx, ref)
	if err != nil || j.State != background.Running {
		return j, err
	}
	if replica, err := m.runner(ctx, j.ID); err != nil {
		return info{}, err
	} else if replica != "" {
		return info{}, process.Elsewhere(replica)
	}
	if m.cfg.Serving && m.cfg.DB.Shared() { // its replica may have gone just now
		if err := m.interruptOrphans(ctx); err != nil {
			return info{}, err
		}
	}
	if j, err = m.get(ctx, ref); err == nil && j.State == background.Running {
		return info{}, process.Errorf(process.FailedPrecondition,
			"job %s was started by another yaogate program: if that was killed, the next yaogate serve marks the job interrupted", j.ID)
	}
	return j, err
}

type listInput struct {
	State background.State `json:"state,omitzero" jsonschema:"only jobs in this state"`
	process.Page
}

type listOutput struct {
	Jobs []info `json:"jobs" jsonschema:"newest first"`
	process.NextPage
}

func (m *Manager) list(ctx context.Context, in listInput) (out listOutput, err error) {
	if _, err := ulid.ParseStrict(in.After); in.After != "" && err != nil {
		return out, process.ErrAfter
	}
	found, err := m.query(ctx, process.CallerFrom(ctx), "NULL", in.Size()+1,
		store.Where(`(? = '' OR id < ?)`, in.After).And(`? IN ('', state)`, string(in.State)))
	out.Jobs, out.NextPage = process.Cut(in.Page, found, func(j info) string { return j.ID })
	return out, err
}

func (m *Manager) cancel(ctx context.Context, ref reference) (info, error) {
	caller := process.CallerFrom(ctx)
	if j := m.find(caller, ref.ID); j != nil {
		j.cancel(process.Errorf(process.Canceled, "%s cancelled the job", caller.Subject))
		select {
		case <-j.done:
		case <-ctx.Done():
			return info{}, ctx.Err()
		}
	}
	return m.ended(ctx, ref)
}

type watchInput struct {
	reference
	After uint32 `json:"after_seq,omitzero" jsonschema:"only chunks with a higher seq"`
}

func (m *Manager) watch(ctx context.Context, in watchInput) (info, error) {
	seq := int(in.After)
	send := func(chunks []chunk) error {
		for _, c := range chunks {
			if c.Seq > seq {
				if err := process.Emit(ctx, c); err != nil {
					return err
				}
				seq = c.Seq
			}
		}
		return nil
	}
	for j := m.find(process.CallerFrom(ctx), in.ID); j != nil; {
		chunks, grown := j.tail.after(seq)
		if err := send(chunks); err != nil {
			return info{}, err
		}
		select {
		case <-grown:
		case <-j.done:
			j = nil // the table has the rest
		case <-ctx.Done():
			return info{}, ctx.Err()
		}
	}
	end, err := m.ended(ctx, in.reference)
	if err != nil {
		return info{}, err
	}
	chunks, err := m.storedChunks(ctx, in.ID)
	if err != nil {
		return info{}, err
	}
	return end, send(chunks)
}
