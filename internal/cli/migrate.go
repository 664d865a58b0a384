package cli

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"

	"github.com/yaogate/yaogate/internal/app"
	"github.com/yaogate/yaogate/internal/backup"
	"github.com/yaogate/yaogate/internal/statedir"
)

func newMigrate() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "migrate --to URL",
		Short: "Move a stopped gateway's SQLite state into an empty PostgreSQL schema",
		Long: `Copy every table in one transaction, read each back, and then open a gateway on
the copy. The SQLite state stays as it is. PGPASSWORD can hold the password.`,
		Example: "  yaogate migrate --to postgres://yaogate@db.internal:5432/yaogate",
		// Cobra's own check would quote the argument, with its password.
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) > 0 {
				return errors.New("migrate takes no argument: give the URL with --to, and the app's folder with --dir")
			}
			return nil
		},
	}
	to := cmd.Flags().String("to", "", "postgres:// URL of the empty schema")
	cobra.CheckErr(cmd.MarkFlagRequired("to"))
	addApp(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		cfg, err := loadConfig(cmd, appDir(cmd))
		switch {
		case err != nil:
			return err
		case !strings.HasPrefix(*to, "postgres://") && !strings.HasPrefix(*to, "postgresql://"):
			return errors.New("--to must be a URL such as postgres://user:password@host:5432/name")
		case cfg.DB != "" && cfg.DB != *to:
			return errors.New("this gateway is set to use another PostgreSQL, so its SQLite state may be stale: unset YAOGATE_DB or server.db to move it all the same")
		}
		m, err := backup.Migrate(cmd.Context(), cfg, *to)
		if err != nil {
			return err
		}
		reportMigration(cmd, cfg, m)
		if len(m.Broken) > 0 {
			return fmt.Errorf("the state was moved, but %s already broken in SQLite, as that of the session %s: gateway.VerifyJournal says where",
				english.Plural(len(m.Broken), "journal was", "journals were"), cell(m.Broken[0]))
		}
		return nil
	}
	return cmd
}

func reportMigration(cmd *cobra.Command, cfg *app.Config, m backup.Migrated) {
	say := func(format string, a ...any) { fmt.Fprintf(cmd.OutOrStdout(), format+"\n", a...) }
	var rows int64
	for _, n := range m.Rows {
		rows += n
	}
	say("Copied %d rows of %d tables to PostgreSQL, and read the same back.", rows, len(m.Rows))
	say("Opened the vault there, and verified %s and %s.", english.Plural(int(m.AuditRecords), "audit record", ""),
		english.Plural(int(m.Journals)-len(m.Broken), "journal", ""))
	say("\nNext:\n  Serve with that URL in YAOGATE_DB or --db. Tokens go on working.")
	key := statedir.MasterKeyPath(cfg.StateDir)
	if _, err := os.Stat(key + ".next"); backup.KeyInEnv(cfg) {
		say("  Give every replica the same YAOGATE_MASTER_KEY: the key is not in the database.")
	} else {
		say("  Give every replica the text of %s as YAOGATE_MASTER_KEY: the key is not in the database.", shortPath(key))
		if err == nil {
			say("  A rotation did not finish, so serve once from this state folder before you read that file.")
		}
	}
	say("  These stay on this disk: the app, .env, the data root (%s), and admin.token and sandboxes' workspaces in %s.", shortPath(cfg.DataDir), shortPath(cfg.StateDir))
	say("  Start the replica that keeps that folder first, or the others take its local sandboxes for lost.")
	say("  yaogate.db is unchanged, but no longer served. Delete it once all is well.")
}
