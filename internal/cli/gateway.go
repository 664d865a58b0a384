package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/yaogate/yaogate/internal/app"
	"github.com/yaogate/yaogate/internal/statedir"
	"github.com/yaogate/yaogate/process"
)

// A gateway runs processes for a client command, in a server or in this program.
type gateway interface {
	// call streams if onChunk is not nil. A deadline on ctx replaces the default one.
	call(ctx context.Context, name string, args []json.RawMessage, onChunk func(json.RawMessage) error) (json.RawMessage, error)
	// where ends a sentence about a call.
	where() string
	Close() error
}

// clientCommand completes cmd as one that calls processes.
func clientCommand(cmd *cobra.Command, run func(*cobra.Command, gateway, []string) error) *cobra.Command {
	return connectedCommand(cmd, openLocal, run)
}

// An opener provides a gateway when none is serving the app.
type opener func(cmd *cobra.Command, cfg *app.Config, token string) (gateway, error)

func connectedCommand(cmd *cobra.Command, noServer opener, run func(*cobra.Command, gateway, []string) error) *cobra.Command {
	addApp(cmd, "db", "shell-user")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		gw, err := connect(cmd, noServer)
		if err != nil {
			return err
		}
		defer gw.Close()
		return run(cmd, gw, args)
	}
	return cmd
}

// connect reaches the server that YAO_GRPC_ADDR names, else that of yaogate login,
// else the one that serves the app, else calls noServer. The admin token is used only
// when YAO_TOKEN is unset, and goes only to the server whose state folder holds it.
func connect(cmd *cobra.Command, noServer opener) (gateway, error) {
	token, set := os.LookupEnv("YAO_TOKEN")
	if set && token == "" {
		// It is what a failed $(yaogate token create) leaves, and must not mean admin.
		return nil, process.Errorf(process.Unauthenticated, "YAO_TOKEN is empty: put a token in it, or unset it")
	}
	if addr := os.Getenv("YAO_GRPC_ADDR"); addr != "" {
		if token == "" {
			return nil, process.Errorf(process.Unauthenticated, "YAO_GRPC_ADDR is set without YAO_TOKEN: set both, or neither to use the app's own gateway")
		}
		return dialFromEnv(addr)
	}
	if file, l, err := storedLogin(cmd); err != nil {
		return nil, err
	} else if l != nil {
		return dialLogin(file, l)
	}

	dir := appDir(cmd)
	cfg, err := loadConfig(cmd, dir)
	state := guessState(cmd, dir)
	if err == nil {
		state = cfg.StateDir
	}
	for retried := false; ; retried = true {
		if endpoint, admin, running := statedir.Find(state); running {
			if cmd.Flag("shell-user").Changed {
				cmd.PrintErrln("A gateway is serving, and keeps its own --shell-user.")
			}
			return dialEndpoint(endpoint, cmp.Or(token, admin))
		}
		if err != nil {
			return nil, err
		}
		// A server that was starting may have taken the folder just now.
		if gw, err := noServer(cmd, cfg, token); retried || !errors.Is(err, statedir.ErrServing) {
			return gw, err
		}
	}
}

// invoke calls a built-in process, and decodes its result into out.
func invoke(ctx context.Context, gw gateway, name string, in map[string]any, out any) error {
	arg, err := process.Marshal(in)
	if err != nil {
		return process.Errorf(process.InvalidArgument, "the arguments of %s: %v", name, err)
	}
	result, err := gw.call(ctx, name, []json.RawMessage{arg}, nil)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(result, out); err != nil {
		return fmt.Errorf("the result of %s: %w", name, err)
	}
	return nil
}
