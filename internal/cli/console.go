package cli

import (
	"fmt"

	"github.com/spf13/cobra"
)

func newConsole() *cobra.Command {
	return clientCommand(&cobra.Command{
		Use:   "console",
		Short: "Print a one-time link that signs a browser in to the console",
		Args:  cobra.NoArgs,
	}, func(cmd *cobra.Command, gw gateway, _ []string) error {
		var link struct{ URL string }
		if err := invoke(cmd.Context(), gw, "tokens.CreateConsoleLink", map[string]any{}, &link); err != nil {
			return err
		}
		cmd.PrintErrln("Open this link within 5 minutes. It works once.")
		_, err := fmt.Fprintln(cmd.OutOrStdout(), link.URL)
		return err
	})
}
