package sandbox

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"os"
	"testing"

	"github.com/yaogate/yaogate/internal/proctree"
	"github.com/yaogate/yaogate/process"
)

func TestCommandsAtOnce(t *testing.T) {
	t.Parallel()
	r := &rig{T: t, pipeline: process.NewPipeline(slog.New(slog.DiscardHandler), process.DefaultMaxBytes)}
	s := &shell{ShellConfig: ShellConfig{User: "anyone"}, env: proctree.AllowedEnv(os.Environ()), slots: newShellSlots()}
	registry := process.NewRegistry()
	r.must(s.register(registry))
	r.pipeline.Swap(registry)
	run := func(subject, args string, sink process.Sink) error {
		_, err := r.pipeline.Call(t.Context(), process.Request{Caller: process.AppCaller(subject, "test"), Name: "shell.Run", Args: []byte(args), Sink: sink})
		return err
	}
	const quick = `{"command":"true"}`
	// Taken slots stand in for all but the last of a subject's commands.
	for range maxSubjectCommands - 1 {
		r.must(s.slots.take("alice"))
		r.must(s.slots.take("bob"))
	}
	err := run("alice", `{"command":"sh","args":["-c","echo started; sleep 300"],"timeout_seconds":300}`, func(context.Context, json.RawMessage) error {
		r.fails(run("alice", quick, nil), process.ResourceExhausted, "alice has its limit of 128")
		r.fails(run("bob", `{"command":"./missing"}`, nil), process.NotFound, "missing")
		if err := errors.Join(run("bob", quick, nil), s.slots.take("bob")); err != nil {
			return err
		}
		r.fails(run("carol", quick, nil), process.ResourceExhausted, "the gateway has its limit of 256")
		return process.Errorf(process.Aborted, "enough")
	})
	r.fails(err, process.Aborted, "enough")
	r.must(run("alice", quick, nil))
}
