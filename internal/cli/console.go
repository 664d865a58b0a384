package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/yaogate/yaogate/internal/app"
	"github.com/yaogate/yaogate/process"
)

func newConsole() *cobra.Command {
	return connectedCommand(&cobra.Command{
		Use:   "console",
		Short: "Print a one-time link that signs a browser in to the console",
		Args:  cobra.NoArgs,
	}, needServer, func(cmd *cobra.Command, gw gateway, _ []string) error {
		var link struct{ URL string }
		if err := invoke(cmd.Context(), gw, "tokens.CreateConsoleLink", map[string]any{}, &link); err != nil {
			return err
		}
		cmd.PrintErrln("Open this link within 5 minutes. It works once.")
		_, err := fmt.Fprintln(cmd.OutOrStdout(), link.URL)
		return err
	})
}

// needServer loads no app and makes no state, since only a server has a console.
func needServer(_ *cobra.Command, cfg *app.Config, _ string) (gateway, error) {
	return nil, process.Errorf(process.FailedPrecondition, "no gateway is serving %s: start one with yaogate serve, or name another app with --dir", cfg.Dir)
}
