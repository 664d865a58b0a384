package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/spf13/cobra"
	"google.golang.org/grpc/status"

	"github.com/yaogate/yaogate/grpc/client"
	"github.com/yaogate/yaogate/internal/background"
	"github.com/yaogate/yaogate/internal/proctree/supervisor"
	"github.com/yaogate/yaogate/process"
	"github.com/yaogate/yaogate/sandbox/limits"
	"github.com/yaogate/yaogate/sandbox/pulse"
)

func newHeartbeat() *cobra.Command {
	var grace time.Duration
	cmd := &cobra.Command{
		Use:   "heartbeat [-- COMMAND [ARG...]]",
		Short: "Send the heartbeats of a container or VM, until the gateway says to shut down",
		Long: `Send the heartbeats of a container or VM that was started with the env of sandbox.Register.

With a command, run it, stop it when the gateway says to shut down, and exit with its status.`,
		Example: "  yaogate heartbeat -- python3 agent.py",
		RunE: func(cmd *cobra.Command, argv []string) error {
			p, err := pulse.FromEnv()
			if err != nil {
				return err
			}
			p.Meter.Cgroup = limits.ContainerCgroup()
			if err := firstBeat(cmd, p); err != nil {
				if err = explainSilence(cmd, err); err == nil && len(argv) > 0 {
					return errors.New("the command was not started")
				}
				return err
			}
			if len(argv) == 0 {
				return explainSilence(cmd, p.Run(cmd.Context()))
			}
			return beatAround(cmd, p, argv, grace)
		},
	}
	cmd.Flags().SetInterspersed(false)
	cmd.Flags().DurationVar(&grace, "grace", 10*time.Second, "time between the command's SIGTERM and its SIGKILL")
	return cmd
}

// firstBeat waits for the gateway, so that a container that is started again
// after its sandbox has ended runs nothing.
func firstBeat(cmd *cobra.Command, p pulse.Pulse) error {
	notice := time.AfterFunc(2*time.Second, func() {
		fmt.Fprintln(cmd.ErrOrStderr(), "yaogate: waiting for the gateway to answer: is YAO_GRPC_ADDR its gRPC address?")
	})
	defer notice.Stop()
	for {
		if heard, err := p.Client.Beat(cmd.Context(), client.Usage{}); heard {
			return err
		}
		if !background.Sleep(cmd.Context(), time.Second) {
			return cmd.Context().Err()
		}
	}
}

func beatAround(cmd *cobra.Command, p pulse.Pulse, argv []string, grace time.Duration) error {
	p.Meter.Tree = os.Getpid()
	// A refresh token works once, so a command that used it would silence the beats.
	os.Unsetenv("YAO_REFRESH_TOKEN")
	// The beats go on while the command deals with a signal.
	ctx, stop := context.WithCancel(context.WithoutCancel(cmd.Context()))
	refusal := make(chan error, 1)
	go func() {
		refusal <- explainSilence(cmd, p.Run(ctx))
		stop()
	}()
	code, err := supervisor.Attach(ctx, argv, grace)
	stop()
	if err := errors.Join(err, <-refusal); err != nil || code == 0 {
		return err
	}
	return exitStatus(code)
}

// explainSilence says why the beats ended, and returns an error if that was a refusal.
func explainSilence(cmd *cobra.Command, err error) error {
	switch st := status.Convert(err); {
	case errors.Is(err, client.ErrShutdown):
		fmt.Fprintln(cmd.ErrOrStderr(), "yaogate:", err)
	case !errors.Is(err, context.Canceled):
		return process.Errorf(st.Code(), "%s", st.Message())
	}
	return nil
}
