package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"math"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/yaogate/yaogate/internal/app"
	"github.com/yaogate/yaogate/internal/server"
	"github.com/yaogate/yaogate/internal/statedir"
	"github.com/yaogate/yaogate/process"
)

// Below these, the sandbox's own processes leave no room for a command.
const (
	leastMemory    = 32 << 20
	leastProcesses = 4
)

func newSandbox() *cobra.Command {
	return group("sandbox", "Run programs in isolation", newSandboxRun(), newSandboxExec(), newSandboxList(),
		newSandboxEnd("stop", "sandbox.Stop", "End sandboxes' tokens and programs"),
		newSandboxEnd("rm", "sandbox.Remove", "Stop sandboxes and delete their workspaces"))
}

func newSandboxRun() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "run [flags] [--] COMMAND [ARG...]",
		Short: "Run a program in a new sandbox",
		Long: `Run a program in a new sandbox, which has the gateway's tools and models but no
keys and no network. Input, output, signals and the exit status pass through.
The sandbox and its workspace end with the program, unless you pass --keep.`,
		Example: `  yaogate sandbox run -- bash
  yaogate sandbox run --budget-usd 2 --egress pypi.org --mount ~/src/shop -- python3 agent.py`,
		Args: cobra.MinimumNArgs(1),
	}
	flags := cmd.Flags()
	scopes := flags.StringSlice("scope", nil, "what it may call; repeat it or use commas (default: grpc:mcp and grpc:llm)")
	egress := flags.StringSlice("egress", nil, "a host that it may reach through the proxy; repeat it or use commas")
	mounts := flags.StringArray("mount", nil, "show `PATH[:ro|:rw]` inside, at the same path; repeat it; admin only")
	budgetUSD := flags.Float64("budget-usd", 0, "most dollars that it may spend on models (default: no limit)")
	budgetTokens := flags.Int64("budget-tokens", 0, "most model tokens that it may use (default: no limit)")
	memory := flags.String("memory", "", "most memory, such as 4GiB (default: the gateway's)")
	processes := flags.Int64("processes", 0, "most processes (default: the gateway's)")
	lifetime := flags.String("max-lifetime", "", "end it after this long, such as 90m (default: 8h, or none with --keep)")
	keep := flags.Bool("keep", false, "keep it for sandbox exec, until it has been idle for 30 minutes")

	return programCommand(cmd, func(cmd *cobra.Command, gw gateway, argv []string, p program) error {
		if flags.Changed("processes") && *processes < leastProcesses {
			return fmt.Errorf("--processes is %d: write at least %d, as the sandbox's own count too", *processes, leastProcesses)
		}
		asked := sandboxLimits{Processes: *processes}
		if *memory != "" {
			size, err := humanize.ParseBytes(*memory)
			if err != nil || size < leastMemory || size > math.MaxInt64 {
				return fmt.Errorf("--memory is %q: write a size of at least %s, such as 512MiB or 4GiB", *memory, humanize.IBytes(leastMemory))
			}
			asked.Memory = size
		}
		shown, start, err := parseMounts(*mounts)
		if err != nil {
			return err
		}
		// The idle timeout is for a kill of this program before the command has started.
		in := map[string]any{"egress": *egress, "mounts": shown, "env": p.env, "limits": asked, "max_lifetime": *lifetime, "idle_timeout": "15m"}
		if *keep {
			in["lifecycle"], in["idle_timeout"] = "session", ""
		}
		if flags.Changed("scope") {
			in["scopes"] = *scopes
		}
		if flags.Changed("budget-usd") || flags.Changed("budget-tokens") {
			in["budget"] = process.Budget{USD: *budgetUSD, Tokens: *budgetTokens}
		}
		var created createdSandbox
		if err := invoke(cmd.Context(), gw, "sandbox.Create", in, &created); err != nil {
			return err
		}
		const lowered = "%s is lowered to %v, the most that the gateway allows: raise sandbox.max_limits in app.yao for more\n"
		if created.Limits.Memory < asked.Memory {
			cmd.PrintErrf(lowered, "--memory", humanize.IBytes(created.Limits.Memory))
		}
		if created.Limits.Processes < asked.Processes {
			cmd.PrintErrf(lowered, "--processes", created.Limits.Processes)
		}
		p.sandbox, p.env, p.remove = created.SandboxID, nil, !*keep
		if !filepath.IsAbs(p.cwd) {
			p.cwd = filepath.Join(start, p.cwd)
		}
		if *keep {
			cmd.PrintErrln("Created sandbox", p.sandbox)
		} else {
			defer discard(cmd.Context(), gw, p.sandbox)
		}
		return created.explain(p.run(cmd, gw, argv))
	})
}

type sandboxLimits struct {
	Memory    uint64 `json:"memory_bytes,omitzero"`
	Processes int64  `json:"processes,omitzero"`
}

// createdSandbox has the limits in force, which may be lower than those asked for.
type createdSandbox struct {
	SandboxID string        `json:"sandbox_id"`
	Lifetime  string        `json:"max_lifetime"`
	Limits    sandboxLimits `json:"limits"`
}

// explain words an ending by a limit in terms of the flag that sets it.
func (s createdSandbox) explain(err error) error {
	if err == nil {
		return nil
	}
	for reason, advice := range map[string]string{
		"its limit on memory_bytes": fmt.Sprintf("went over its limit of %s of memory: raise --memory", humanize.IBytes(s.Limits.Memory)),
		"its limit on processes":    fmt.Sprintf("went over its limit of %d processes: raise --processes", s.Limits.Processes),
		"outlived its max_lifetime": fmt.Sprintf("reached its lifetime of %s: raise --max-lifetime", s.Lifetime),
	} {
		if strings.Contains(err.Error(), reason) {
			return process.Errorf(process.CodeOf(err), "sandbox %s %s", s.SandboxID, advice)
		}
	}
	return err
}

// discard covers a command that was refused before it began, and waits for the
// removal of one that was cut short. Mostly the sandbox is gone already.
func discard(ctx context.Context, gw gateway, id string) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 5*time.Second)
	defer cancel()
	_ = invoke(ctx, gw, "sandbox.Remove", map[string]any{"sandbox_id": id}, new(json.RawMessage))
}

type mount struct {
	Path     string `json:"path"`
	ReadOnly bool   `json:"read_only"`
}

// parseMounts also returns the first folder among them, where the command starts.
func parseMounts(words []string) (mounts []mount, start string, err error) {
	for _, word := range words {
		path, readOnly := strings.CutSuffix(word, ":ro")
		if !readOnly {
			path = strings.TrimSuffix(path, ":rw")
		}
		if path == "" { // an unset variable must not mean the current folder
			return nil, "", fmt.Errorf("--mount %q names no path: write PATH or PATH:ro", word)
		}
		if path, err = filepath.Abs(path); err != nil {
			return nil, "", err
		}
		if info, err := os.Stat(path); start == "" && err == nil && info.IsDir() {
			start = path
		}
		mounts = append(mounts, mount{path, readOnly})
	}
	return mounts, start, nil
}

func newSandboxExec() *cobra.Command {
	return programCommand(&cobra.Command{
		Use:     "exec [flags] ID [--] COMMAND [ARG...]",
		Short:   "Run a program in a sandbox that exists",
		Example: "  yaogate sandbox run --keep -- touch notes.txt\n  yaogate sandbox exec ID -- ls",
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) < 2 || len(args) == 2 && args[1] == "--" {
				return errors.New("name a sandbox and a command")
			}
			if args[1] != "--" && strings.HasPrefix(args[1], "-") {
				return fmt.Errorf("%s is not a command: flags go before the sandbox's id", args[1])
			}
			return nil
		},
	}, func(cmd *cobra.Command, gw gateway, args []string, p program) error {
		if p.sandbox, args = args[0], args[1:]; args[0] == "--" {
			args = args[1:]
		}
		return p.run(cmd, gw, args)
	})
}

// programCommand completes cmd as one that runs a program in a sandbox.
func programCommand(cmd *cobra.Command, run func(*cobra.Command, gateway, []string, program) error) *cobra.Command {
	flags := cmd.Flags()
	flags.SetInterspersed(false)
	env := flags.StringArrayP("env", "e", nil, "set `NAME[=VALUE]`, by default to its value here; repeat it")
	cwd := flags.String("cwd", "", "the folder to start in (default: the workspace, or for run the first mounted folder)")
	tty := flags.BoolP("tty", "t", false, "give it a terminal (default: if input and output are one)")
	return connectedCommand(cmd, standIn, func(cmd *cobra.Command, gw gateway, args []string) error {
		p := program{env: map[string]string{}, cwd: *cwd, tty: *tty}
		if !flags.Changed("tty") {
			p.tty = atTerminal()
		}
		for _, word := range *env {
			name, value, given := strings.Cut(word, "=")
			if !given {
				if value, given = os.LookupEnv(name); !given {
					return fmt.Errorf("--env %s: it is not set here, so write %[1]s=VALUE", name)
				}
			}
			p.env[name] = value
		}
		return run(cmd, gw, args, p)
	})
}

// served is a gateway that this program serves, so that other commands can reach it too.
type served struct {
	gateway
	stop func()
}

func (s served) Close() error {
	defer s.stop()
	return s.gateway.Close()
}

func standIn(cmd *cobra.Command, cfg *app.Config, token string) (gateway, error) {
	announceNewState(cmd, cfg)
	stop, err := server.StandIn(cmd.Context(), cfg, newLogger(cmd, slog.LevelWarn))
	if err != nil {
		return nil, err
	}
	endpoint, admin, _ := statedir.Find(cfg.StateDir)
	gw, err := dialEndpoint(endpoint, cmp.Or(token, admin))
	if err != nil {
		stop()
		return nil, err
	}
	return served{gw, stop}, nil
}

// sandboxRow is the part of a sandbox's record that commands show.
type sandboxRow struct {
	SandboxID string  `json:"sandbox_id"`
	Subject   string  `json:"subject"`
	State     string  `json:"state"`
	Reason    string  `json:"reason"`
	Lifecycle string  `json:"lifecycle"`
	Created   int64   `json:"created_unix_ms"`
	CPU       float64 `json:"cpu_percent"`
	Memory    uint64  `json:"mem_bytes"`
	Processes int64   `json:"running_procs"`
}

func newSandboxList() *cobra.Command {
	return listCommand(&cobra.Command{
		Use:       "list [STATE]",
		Aliases:   []string{"ls"},
		Short:     "List sandboxes, with the figures of their last beat",
		Example:   "  yaogate sandbox list\n  yaogate sandbox list --json running",
		Args:      cobra.MaximumNArgs(1),
		ValidArgs: []string{"running", "stopping", "stopped", "lost"},
	}, table[sandboxRow]{
		process: "sandbox.List", key: "sandboxes", argKey: "state",
		header: []string{"ID", "SUBJECT", "STATE", "LIFECYCLE", "CREATED", "CPU", "MEMORY", "PROCESSES", "REASON"},
		row: func(s sandboxRow) []string {
			return []string{
				s.SandboxID, s.Subject, s.State, s.Lifecycle, humanize.Time(time.UnixMilli(s.Created)),
				fmt.Sprintf("%.0f%%", s.CPU), humanize.IBytes(s.Memory), fmt.Sprint(s.Processes), s.Reason,
			}
		},
	})
}

// newSandboxEnd goes on past an id that fails, and prints those that it has ended.
func newSandboxEnd(use, name, short string) *cobra.Command {
	cmd := &cobra.Command{
		Use:               use + " ID...",
		Short:             short,
		Example:           "  yaogate sandbox list\n  yaogate sandbox " + use + " ID",
		Args:              cobra.MinimumNArgs(1),
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	subject := cmd.Flags().String("subject", "", "whose sandbox, if several subjects beat under that id")
	return clientCommand(cmd, func(cmd *cobra.Command, gw gateway, ids []string) (failed error) {
		for _, id := range ids {
			err := invoke(cmd.Context(), gw, name, map[string]any{"sandbox_id": id, "subject": *subject}, new(json.RawMessage))
			if failed = errors.Join(failed, err); err == nil {
				fmt.Fprintln(cmd.OutOrStdout(), id)
			}
		}
		return failed
	})
}
