package cli

import (
	"errors"
	"fmt"
	"path/filepath"

	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"

	"github.com/yaogate/yaogate/internal/app"
	"github.com/yaogate/yaogate/internal/server"
)

func newCheck() *cobra.Command {
	return &cobra.Command{
		Use:   "check [DIR]",
		Short: "Load an app and report what is wrong in it",
		Long: `Load an app as serve would, and print each problem with its file, line and cause.
It opens no port and touches no state. Errors make it fail; warnings and
unsupported parts do not.`,
		Example:           "  yaogate check shop",
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completeDir,
		RunE: func(cmd *cobra.Command, args []string) error {
			dir := app.NearestRoot(optional(args))
			var problems []app.Problem
			err := inspect(cmd, dir, func(srv *server.Server) error {
				if problems = srv.Problems(); !srv.HasApp() {
					problems = append(problems, app.Problem{Severity: app.Warning, Message: "this folder has no app: make one with `yaogate init`"})
				}
				return nil
			})
			if fatal, ok := errors.AsType[app.Problem](err); ok {
				problems = append(problems, fatal)
			} else if err != nil {
				return err
			}
			count := map[app.Severity]int{}
			for _, p := range problems {
				count[p.Severity]++
				printProblem(cmd, dir, p)
			}
			summary := fmt.Sprintf("%s, %s, %d unsupported", english.Plural(count[app.Broken], "error", ""),
				english.Plural(count[app.Warning], "warning", ""), count[app.Unsupported])
			if count[app.Broken] > 0 {
				return errors.New(summary)
			}
			fmt.Fprintln(cmd.OutOrStdout(), "ok:", summary)
			return nil
		},
	}
}

// inspect loads the app in dir without running it.
func inspect(cmd *cobra.Command, dir string, use func(*server.Server) error) error {
	cfg, err := loadConfig(cmd, dir)
	if err != nil {
		return err
	}
	srv, err := server.Inspect(cmd.Context(), cfg)
	if err != nil {
		return err
	}
	return errors.Join(use(srv), srv.Close())
}

// printProblem uses a compiler's form, which editors can follow from the current folder.
func printProblem(cmd *cobra.Command, dir string, p app.Problem) {
	p.File, p.Message = filepath.Join(dir, p.File), p.Severity.String()+": "+p.Message
	fmt.Fprintln(cmd.OutOrStdout(), p)
}
