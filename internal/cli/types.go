package cli

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/tailscale/hujson"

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
			if !setsLib(dir) {
				fmt.Fprintln(cmd.OutOrStdout(), `It needs "lib": ["ES2023"], without "DOM", in the "compilerOptions" of tsconfig.json.`)
			}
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

// setsLib reports whether the app's tsconfig.json has the library that the typings
// build on, and not the browser's, whose globals clash with ours.
func setsLib(dir string) bool {
	var config struct{ CompilerOptions struct{ Lib []string } }
	text, _ := app.ReadText(filepath.Join(dir, "tsconfig.json")) // no text is no JSON
	if text, err := hujson.Standardize(append(text, '\n')); err != nil || json.Unmarshal(text, &config) != nil {
		return false
	}
	libs := strings.Fields(strings.ToLower(strings.Join(config.CompilerOptions.Lib, " ")))
	return !slices.Contains(libs, "dom") && slices.ContainsFunc(libs, func(lib string) bool {
		return strings.HasPrefix(lib, "es") && len(lib) == len("es2023") && lib >= "es2023" // esnext too
	})
}
