package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"time"

	"golang.org/x/sync/errgroup"
	"google.golang.org/grpc/metadata"

	"github.com/yaogate/yaogate/grpc/client"
	"github.com/yaogate/yaogate/grpc/pb"
)

const (
	registeredSandboxes = 10_000
	commandsPerRound    = 40
)

// A sandboxRig is a gateway with an empty app, called as admin.
type sandboxRig struct {
	*bench
	ours   *server
	client *client.Client
}

// withSandboxes hands use a new rig.
func withSandboxes(ctx context.Context, b *bench, use func(*sandboxRig) error) error {
	app, err := os.MkdirTemp("", "yaogate-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(app)
	me, err := user.Current()
	if err != nil {
		return err
	}
	// No sandbox is lost while another workload has its turn.
	settings := "YAO_HEARTBEAT_INTERVAL=1h\nYAOGATE_SHELL_USER=" + me.Username
	if err := os.WriteFile(filepath.Join(app, ".env"), []byte(settings), 0o600); err != nil {
		return err
	}
	r := &sandboxRig{bench: b}
	if r.ours, err = serve(ctx, "yaogate", b.binary, app); err != nil {
		return err
	}
	defer r.ours.stop()
	if r.client, err = client.New(r.ours.addr, client.WithToken(r.ours.token)); err != nil {
		return err
	}
	defer r.client.Close()
	return use(r)
}

// runSandboxes measures what isolation adds to a command, and a heartbeat among many.
func runSandboxes(ctx context.Context, b *bench) error {
	return withSandboxes(ctx, b, func(r *sandboxRig) (err error) {
		if r.only.MatchString("command") {
			err = r.commands(ctx, commandsPerRound)
		}
		if err == nil && r.only.MatchString("heartbeat") {
			err = r.heartbeats(ctx, registeredSandboxes)
		}
		return err
	})
}

type sandboxAnswer struct {
	ID       string `json:"sandbox_id"`
	Token    string `json:"token"`
	ExitCode int    `json:"exit_code"`
}

func (r *sandboxRig) call(ctx context.Context, name string, in map[string]any) (out sandboxAnswer, err error) {
	result, err := r.client.Run(ctx, name, in)
	if err == nil {
		err = json.Unmarshal(result, &out)
	}
	if err == nil && out.ExitCode != 0 {
		err = fmt.Errorf("wrong answer: %.300s", result)
	}
	return out, err
}

// commands times the four ways to run true, one at a time and in turn.
func (r *sandboxRig) commands(ctx context.Context, count int) error {
	var box sandboxAnswer
	inBox := func() error {
		_, err := r.call(ctx, "sandbox.Exec", map[string]any{"sandbox_id": box.ID, "command": "true"})
		return err
	}
	ways := []func() error{
		func() (err error) {
			if box, err = r.call(ctx, "sandbox.Create", map[string]any{}); err != nil {
				return err
			}
			return inBox()
		},
		func() error {
			return exec.CommandContext(ctx, "bwrap", "--unshare-all", "--ro-bind", "/", "/", "true").Run()
		},
		inBox,
		func() error {
			_, err := r.call(ctx, "shell.Run", map[string]any{"command": "true"})
			return err
		},
	}
	var millis [4][]float64
	for round := range r.rounds + 1 {
		var times [4][]float64
		for range count {
			for i, way := range ways {
				began := time.Now()
				if err := way(); err != nil {
					return err
				}
				times[i] = append(times[i], time.Since(began).Seconds()*1e3)
			}
			if _, err := r.call(ctx, "sandbox.Remove", map[string]any{"sandbox_id": box.ID}); err != nil {
				return err
			}
		}
		for i := 0; round > 0 && i < len(ways); i++ {
			millis[i] = append(millis[i], median(times[i]))
		}
	}
	r.add(figure{"Create, and a first command", "ms", millis[0], "bare `bwrap`", millis[1], 4})
	r.add(figure{"A further command", "ms", millis[2], "`shell.Run`", millis[3], 2})
	return nil
}

// heartbeats has each caller go round its share of the sandboxes, each with its own token.
func (r *sandboxRig) heartbeats(ctx context.Context, sandboxes int) error {
	if sandboxes < r.callers {
		return errors.New("there are more callers than sandboxes")
	}
	type beat struct {
		request *pb.HeartbeatRequest
		md      metadata.MD
	}
	shares := make([][]beat, r.callers)
	var group errgroup.Group
	for caller := range shares {
		group.Go(func() error {
			for i := caller; i < sandboxes; i += r.callers {
				box, err := r.call(ctx, "sandbox.Register", map[string]any{})
				if err != nil {
					return err
				}
				shares[caller] = append(shares[caller], beat{
					&pb.HeartbeatRequest{SandboxId: box.ID, CpuPercent: 12, MemBytes: 1 << 20, RunningProcs: 3},
					metadata.Pairs("authorization", "Bearer "+box.Token),
				})
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	floor, err := startFloor(ctx)
	if err != nil {
		return err
	}
	defer floor.stop()

	var trials []*trial
	for _, s := range []*server{r.ours, floor} {
		if err := s.connect(); err != nil {
			return err
		}
		sent := make([]int, r.callers)
		trials = append(trials, &trial{workload: "heartbeat", server: s, call: func(ctx context.Context, caller int) error {
			next := shares[caller][sent[caller]%len(shares[caller])]
			sent[caller]++
			res, err := s.client.Heartbeat(metadata.NewOutgoingContext(ctx, next.md), next.request)
			if err == nil && res.Action != "ok" {
				return fmt.Errorf("wrong answer: %s", res.Action)
			}
			return err
		}})
	}
	return r.compareAll(ctx, []comparison{{count("A heartbeat among %s", sandboxes), trials[0], trials[1], 1.5}})
}
