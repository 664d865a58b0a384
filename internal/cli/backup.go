package cli

import (
	"fmt"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/yaogate/yaogate/internal/app"
	"github.com/yaogate/yaogate/internal/backup"
	"github.com/yaogate/yaogate/internal/statedir"
)

// stateCommand completes cmd as one that works on the state itself, with a file.
func stateCommand(cmd *cobra.Command, run func(cfg *app.Config, file string, say func(string, ...any)) error) *cobra.Command {
	addApp(cmd, "db")
	cmd.Args = cobra.ExactArgs(1)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		cfg, err := loadConfig(cmd, appDir(cmd))
		if err != nil {
			return err
		}
		return run(cfg, args[0], func(format string, a ...any) { fmt.Fprintf(cmd.OutOrStdout(), format+"\n", a...) })
	}
	return cmd
}

func databaseOf(cfg *app.Config) string {
	if cfg.DB != "" {
		return "the PostgreSQL database"
	}
	return "the SQLite database in " + shortPath(cfg.StateDir)
}

func newBackup() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "backup FILE",
		Short:   "Save the database and the master key in one file, also while serving",
		Example: "  yaogate backup ~/shop.backup\n  yaogate backup --no-key /mnt/offsite/shop.backup",
	}
	noKey := cmd.Flags().Bool("no-key", false, "leave the master key out, and keep it yourself")
	return stateCommand(cmd, func(cfg *app.Config, file string, say func(string, ...any)) error {
		m, err := backup.Create(cmd.Context(), cfg, file, !*noKey)
		if err != nil {
			return err
		}
		say("Wrote %s, with %s.", file, databaseOf(cfg))
		if m.HasKey() {
			say("It holds the master key, so whoever can read it can read every secret. --no-key leaves the key out.")
		} else {
			say("It does not hold the master key, and cannot be restored without it: keep today's key, also after a rotation.")
		}
		if backup.Inside(cfg.Dir, file) && !backup.Inside(cfg.StateDir, file) {
			say("It is in the app's folder, where callers of fs.app.* can read it: move it elsewhere.")
		}
		next := statedir.MasterKeyPath(cfg.StateDir) + ".next"
		if _, err := os.Stat(next); err == nil && *noKey && !backup.KeyInEnv(cfg) {
			say("A rotation did not finish, so today's key may be the one in %s: keep both files.", shortPath(next))
		}
		say("It does not hold the app's folder, .env or the data root (%s).", shortPath(cfg.DataDir))
		return nil
	})
}

func newRestore() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "restore FILE",
		Short:   "Check a backup, and make it the state of a stopped gateway",
		Example: "  yaogate restore ~/shop.backup\n  yaogate restore --force --keep-tokens ~/shop.backup",
	}
	force := cmd.Flags().Bool("force", false, "replace existing state, keeping a copy of it in the state folder")
	keepTokens := cmd.Flags().Bool("keep-tokens", false, "let the backup's tokens work, even those that were revoked after it")
	return stateCommand(cmd, func(cfg *app.Config, file string, say func(string, ...any)) error {
		r, err := backup.Restore(cmd.Context(), cfg, file, *force, *keepTokens)
		if err != nil {
			return err
		}
		say("Restored %s as it was at %s.", databaseOf(cfg), r.Created.Format(time.RFC3339))
		if r.Kept != "" {
			say("What it replaced is in %s: delete that once all is well.", shortPath(r.Kept))
		}
		if *keepTokens {
			say("Tokens that were revoked after that time work again: check yaogate token list.")
		} else {
			say("Every token has ended, as some may have been revoked since; the next start writes a new admin token. To keep them, restore again with --force --keep-tokens.")
		}
		say("Approvals that were still open have been closed. Secrets that were changed or deleted since are back. The data root is untouched.")
		return nil
	})
}
