package cli

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"net/url"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/yaogate/yaogate/mcp/bridge"
)

func newMCP() *cobra.Command {
	return group("mcp", "Work with MCP servers and clients", newMCPStatus(), newMCPStdio(), newMCPConfig())
}

func newMCPStdio() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "stdio",
		Short: "Serve the gateway's MCP endpoint on standard input and output",
		Long: `Serve the gateway's MCP endpoint to the client that runs this command.

It calls with YAO_TOKEN, else with a token of its own that has the scope grpc:mcp.
If no gateway serves the app, it serves it until the client leaves or yaogate serve starts.`,
		Example: "  yaogate mcp stdio --dir ~/shop --mode code\n  YAO_TOKEN=... yaogate mcp stdio --url https://gate.example.com",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			target, err := readMCPTarget(cmd)
			if err != nil {
				return err
			}
			// A client that has gone must not end us before we have tidied up.
			signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
			gw, err := newMCPGateway(cmd, target)
			if err != nil {
				return err
			}
			defer gw.Close()
			return bridge.Run(cmd.Context(), cmd.InOrStdin(), cmd.OutOrStdout(), gw, newLogger(cmd, slog.LevelInfo))
		},
	}
	addMCPTarget(cmd)
	return cmd
}

// An mcpTarget is the endpoint that a command's flags name.
type mcpTarget struct {
	// origin is the gateway's URL. Without one, dir and state lead to it.
	origin, dir, state string
	path               string
}

func addMCPTarget(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.String("url", "", "the URL of a gateway elsewhere, to call with YAO_TOKEN")
	flags.String("server", "", "offer only this MCP server, under its tools' own names")
	flags.String("mode", "", `"code" offers only code.Search and code.Run, which reach all the tools`)
	addApp(cmd)
}

// sandboxURL is the gateway's endpoint inside a sandbox, unless a flag names another.
func sandboxURL(cmd *cobra.Command) string {
	if flags := cmd.Flags(); flags.Changed("url") || flags.Changed("dir") || flags.Changed("state") {
		return ""
	}
	return os.Getenv("YAO_MCP_URL")
}

func readMCPTarget(cmd *cobra.Command) (t mcpTarget, err error) {
	flag := func(name string) string { return cmd.Flag(name).Value.String() }
	switch id, mode := flag("server"), flag("mode"); {
	case mode != "" && mode != "code":
		return t, fmt.Errorf("there is no mode %q: use --mode code, or leave it out", mode)
	case mode != "" && id != "":
		return t, errors.New("code mode reaches all that its token may call: leave out --server, and use a token with the scope process:code.*,process:mcp.SERVER.*")
	case mode != "":
		t.path = "/mcp?mode=code"
	case id != "":
		t.path = "/mcp/" + url.PathEscape(id)
	default:
		t.path = "/mcp"
	}
	if given := cmp.Or(flag("url"), sandboxURL(cmd)); given != "" {
		u, err := url.Parse(given)
		if err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" || u.RawQuery != "" || u.User != nil {
			return t, errors.New("--url must be like https://gate.example.com or http://127.0.0.1:5099, with no query and no password")
		}
		t.origin = strings.TrimSuffix(strings.TrimSuffix(given, "/"), "/mcp")
		return t, nil
	}
	if t.dir, err = filepath.Abs(appDir(cmd)); err != nil {
		return t, err
	}
	cfg, err := loadConfig(cmd, t.dir)
	if err == nil {
		t.state = cfg.StateDir
		return t, nil
	}
	t.state, _ = filepath.Abs(guessState(cmd, t.dir)) // it worked above
	if _, missing := os.Stat(t.state); missing != nil {
		return t, err
	}
	return t, nil
}
