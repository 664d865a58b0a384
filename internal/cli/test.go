package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/yaogate/yaogate/internal/app"
	"github.com/yaogate/yaogate/internal/server"
	"github.com/yaogate/yaogate/process"
	"github.com/yaogate/yaogate/scripts"
)

func newTest() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "test [DIR]",
		Short: "Run an app's tests",
		Long: `Run each function named Test… in the *_test.ts and *_test.js files under scripts/,
services/ and assistants' src/, one at a time, on a throw-away state folder and data
root. A failed test, a broken file, or no test at all makes it fail.`,
		Example:           "  yaogate test shop\n  yaogate test --run 'Order|Refund'",
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completeDir,
	}
	only := cmd.Flags().String("run", "", "run only the tests whose names match this regular expression")
	addSettings(cmd, "shell-user")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		wanted, err := regexp.Compile(*only)
		if err != nil {
			return fmt.Errorf("--run: %w", err)
		}
		dir := app.NearestRoot(optional(args))
		cfg, err := loadConfig(cmd, dir)
		if err != nil {
			return err
		}
		cfg.Development = true
		srv, err := server.OpenTests(cmd.Context(), cfg, newLogger(cmd, slog.LevelInfo))
		if err != nil {
			return err
		}
		return errors.Join(runTests(cmd, srv, dir, wanted), srv.Close())
	}
	return cmd
}

func runTests(cmd *cobra.Command, srv *server.Server, dir string, wanted *regexp.Regexp) error {
	var passed, failed, skipped int
	out, pl := cmd.OutOrStdout(), srv.Pipeline()
	for _, p := range srv.Problems() {
		if p.Severity == app.Broken {
			failed++
			printProblem(cmd, dir, p)
		}
	}
	caller := process.Caller{Identity: srv.Admin(), Door: "test", App: true}
	for _, p := range pl.Registry().All() {
		name := p.Name[strings.LastIndexByte(p.Name, '.')+1:]
		if !strings.HasPrefix(p.Name, scripts.TestFamily+".") || !wanted.MatchString(name) {
			continue
		}
		began := time.Now()
		caller.SessionID = p.Name // so that each test has a session, and its own
		res, err := pl.Call(cmd.Context(), process.Request{Caller: caller, Name: p.Name})
		label := fmt.Sprintf("%s %s (%v)", filepath.Join(dir, p.File), name, time.Since(began).Round(time.Millisecond))
		var reason *string
		switch {
		case cmd.Context().Err() != nil:
			return errors.New("interrupted")
		case err != nil:
			failed++
			fmt.Fprintf(out, "FAIL  %s\n      %v\n", label, err)
		case json.Unmarshal(res.JSON, &reason) == nil && reason != nil:
			skipped++
			fmt.Fprintf(out, "skip  %s %s\n", label, *reason)
		default:
			passed++
			fmt.Fprintf(out, "ok    %s\n", label)
		}
	}
	fmt.Fprintf(out, "%d passed, %d failed, %d skipped\n", passed, failed, skipped)
	switch {
	case failed > 0:
		return errors.New("the tests failed")
	case passed+skipped == 0:
		return errors.New("no test ran: write a function named Test… in a file such as scripts/cart_test.ts, or widen --run")
	}
	return nil
}
