package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"

	"github.com/yaogate/yaogate/internal/app"
	"github.com/yaogate/yaogate/internal/doctor"
)

func newDoctor() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "doctor [DIR]",
		Short: "Check all that serving an app depends on, and say how to fix it",
		Long: `Check the app, its state folder, master key, database and ports, Chromium,
bubblewrap, and whether its MCP servers and model providers can be reached.
Run it as the gateway's user, with the flags and variables that serve gets.
It changes no state, and fails only for what the app needs.`,
		Example:           "  yaogate doctor shop",
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completeDir,
		RunE: func(cmd *cobra.Command, args []string) error {
			count := map[doctor.Verdict]int{}
			report := func(f doctor.Finding) {
				count[f.Verdict]++
				fmt.Fprintf(cmd.OutOrStdout(), "%-4s  %-12s  %s\n", f.Verdict, cell(f.What), strings.Join(strings.Fields(f.Text), " "))
			}
			cfg, err := loadConfig(cmd, app.NearestRoot(optional(args)))
			if err != nil {
				report(doctor.Finding{Verdict: doctor.Fail, What: "settings", Text: err.Error()})
				return errors.New("the other checks need the settings: fix that first")
			}
			if err := doctor.Run(cmd.Context(), cfg, report); err != nil {
				return err
			}
			summary := english.Plural(count[doctor.Fail], "failure", "") + ", " + english.Plural(count[doctor.Warn], "warning", "")
			if count[doctor.Fail] > 0 {
				return errors.New(summary)
			}
			fmt.Fprintln(cmd.OutOrStdout(), "ok:", summary)
			return nil
		},
	}
	addSettings(cmd)
	return cmd
}
