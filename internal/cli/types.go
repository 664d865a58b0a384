package cli

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/yaogate/yaogate/internal/app"
	"github.com/yaogate/yaogate/internal/server"
	"github.com/yaogate/yaogate/internal/typings"
)

const typesFile = "yaogate.d.ts"

func newTypes() *cobra.Command {
	return &cobra.Command{
		Use:   "types [DIR]",
		Short: "Write " + typesFile + ", for editors and tsc",
		Long: `Write ` + typesFile + ` in the app's folder. It declares the script globals and every
process, so that Process("…") completes and type-checks. Run it again when the
app has new processes.`,
		Example:           "  yaogate types && npx tsc --noEmit",
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completeDir,
		RunE: func(cmd *cobra.Command, args []string) error {
			dir := app.NearestRoot(optional(args))
			if err := writeTypes(cmd, dir); err != nil {
				return err
			}
			fmt.Fprintln(cmd.OutOrStdout(), "Wrote", filepath.Join(dir, typesFile))
			return nil
		},
	}
}

func writeTypes(cmd *cobra.Command, dir string) error {
	return inspect(cmd, dir, func(srv *server.Server) error {
		for _, p := range srv.Problems() {
			if p.Severity == app.Broken {
				printProblem(cmd, dir, p) // its processes are missing from the file
			}
		}
		return os.WriteFile(filepath.Join(dir, typesFile), typings.Declarations(srv.Pipeline().Registry().All()), 0o644)
	})
}
