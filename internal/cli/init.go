package cli

import (
	"cmp"
	"embed"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"
)

//go:embed starter
var starter embed.FS

func newInit() *cobra.Command {
	return &cobra.Command{
		Use:               "init [DIR]",
		Short:             "Write a starter app",
		Long:              "Write a starter app into DIR, or the current folder. It never changes a file that exists.",
		Example:           "  yaogate init shop",
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completeDir,
		RunE: func(cmd *cobra.Command, args []string) error {
			dir := cmp.Or(optional(args), ".")
			// The starter's files would replace, hide or collide with these.
			for _, name := range []string{"app.yao", "app.jsonc", "app.json", "scripts/hello.ts", "scripts/hello.js", "scripts/hello_test.ts", "tsconfig.json", typesFile} {
				if _, err := os.Lstat(filepath.Join(dir, name)); err == nil {
					return fmt.Errorf("%s exists, so nothing was written: name a new folder", filepath.Join(dir, name))
				}
			}
			files, err := fs.Sub(starter, "starter")
			if err != nil {
				return err
			}
			if err := os.CopyFS(dir, files); err != nil {
				return err
			}
			if err := writeTypes(cmd, dir); err != nil {
				return err
			}
			fmt.Fprintf(cmd.OutOrStdout(), "Wrote an app whose script is %s. Try:\n  %s\n  %s\n  %s\n", filepath.Join(dir, "scripts/hello.ts"),
				commandLine("run", "--dir", dir, "scripts.hello.Greet", "Ada"), commandLine("test", dir), commandLine("serve", dir))
			return nil
		},
	}
}
