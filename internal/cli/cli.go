// Package cli is the yaogate command line.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/yaogate/yaogate/internal/server"
	"github.com/yaogate/yaogate/process"
)

// An exitStatus is that of a program which a command ran, to pass on in silence.
type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprint("exit status ", int(s)) }

// Main runs the command in os.Args and returns the exit status: 1 when it
// failed, and 2 when it was mistyped.
func Main() int {
	root, typedWell := newRoot(), false
	// Cobra would check for required flags only after this hook.
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error {
		err := cmd.ValidateRequiredFlags()
		typedWell = err == nil
		return err
	}
	cmd, err := root.ExecuteContextC(untilSignal())
	if err == nil {
		return 0
	}
	if status, ok := errors.AsType[exitStatus](err); ok {
		return int(status)
	}
	if coded, ok := errors.AsType[*process.Error](err); ok {
		err = fmt.Errorf("%v: %w", coded.Code, err)
	}
	fmt.Fprintln(os.Stderr, "yaogate:", err)
	if !typedWell {
		fmt.Fprintf(os.Stderr, "Usage: %s\nSee %s --help.\n", cmd.UseLine(), cmd.CommandPath())
		return 2
	}
	return 1
}

func newRoot() *cobra.Command {
	root := &cobra.Command{
		Use:   "yaogate",
		Short: "Call scripts, commands and tools by name, over gRPC, MCP and HTTP",
		Example: `  yaogate init shop && cd shop
  yaogate run scripts.hello.Greet Ada
  yaogate serve`,
		Version:       server.Version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.AddCommand(
		newInit(), newCheck(), newTest(), newTypes(), newDoctor(), newServe(), newVersion(),
		newRun(), newList(), newChat(), newMCP(), newSandbox(), newHeartbeat(),
		newToken(), newLogin(), newLogout(), newConsole(), newVault(), newApprovals(), newAudit(), newVerify(), newUsage(),
		newBackup(), newRestore(), newMigrate())
	return root
}

// group returns a command that only holds others, and refuses an unknown one.
func group(use, short string, commands ...*cobra.Command) *cobra.Command {
	cmd := &cobra.Command{
		Use:   use,
		Short: short,
		Args:  cobra.NoArgs,
		RunE:  func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(commands...)
	return cmd
}

func newVersion() *cobra.Command {
	return &cobra.Command{
		Use:   "version",
		Short: "Print the version",
		Args:  cobra.NoArgs,
		Run: func(cmd *cobra.Command, _ []string) {
			fmt.Fprintf(cmd.OutOrStdout(), "yaogate %s (%s, %s/%s)\n", server.Version(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
		},
	}
}

// untilSignal returns a context that SIGINT or SIGTERM ends. A second signal exits.
func untilSignal() context.Context {
	ctx, cancel := context.WithCancel(context.Background())
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	go func() {
		<-signals
		cancel()
		os.Exit(128 + int((<-signals).(syscall.Signal)))
	}()
	return ctx
}
