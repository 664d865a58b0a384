package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"os"

	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"

	"github.com/yaogate/yaogate/internal/chain"
	"github.com/yaogate/yaogate/process"
)

// exportCommand completes cmd as one that prints what a process exports through
// chain.Export. filters, which may be nil, gives the rest of its input.
func exportCommand(cmd *cobra.Command, name string, filters func(*cobra.Command) (map[string]any, error)) *cobra.Command {
	format := cmd.Flags().String("format", "ndjson", "ndjson or json")
	return clientCommand(cmd, func(cmd *cobra.Command, gw gateway, _ []string) (err error) {
		in := map[string]any{}
		if filters != nil {
			if in, err = filters(cmd); err != nil {
				return err
			}
		}
		in["format"] = *format
		arg, err := process.Marshal(in)
		if err != nil {
			return err
		}
		result, err := gw.call(cmd.Context(), name, []json.RawMessage{arg}, func(data json.RawMessage) error {
			var chunk chain.Chunk
			err := json.Unmarshal(data, &chunk)
			if err == nil {
				_, err = io.WriteString(cmd.OutOrStdout(), chunk.Text)
			}
			return err
		})
		if err != nil {
			return err
		}
		var sum chain.Summary
		if err := json.Unmarshal(result, &sum); err != nil {
			return fmt.Errorf("the result of %s: %w", name, err)
		}
		cmd.PrintErrf("Exported %s. Keep this apart from the file: --hash %s\n", english.Plural(int(sum.Count), "record", ""), cell(sum.Hash))
		return nil
	})
}

func newVerify() *cobra.Command {
	var want string
	cmd := &cobra.Command{
		Use:   "verify FILE",
		Short: "Check that an export is whole and unchanged",
		Long: `Check that an export of the audit trail or of approvals is whole and unchanged.
It needs no gateway. A FILE of - is the standard input.

Whoever can edit a file can also compute its hashes anew. To rule that out, pass
the hash that the export printed.`,
		Example: "  yaogate audit export > audit.ndjson\n  yaogate verify audit.ndjson",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			in := cmd.InOrStdin()
			if args[0] != "-" {
				f, err := os.Open(args[0])
				if err != nil {
					return err
				}
				defer f.Close()
				in = f
			}
			sum, err := chain.Verify(in)
			if err == nil && cmd.Flag("hash").Changed && sum.Hash != want {
				err = fmt.Errorf("its last hash is %s, so it is another export, or was rewritten", sum.Hash)
			}
			if err != nil {
				return fmt.Errorf("%s fails verification: %w", args[0], err)
			}
			_, err = fmt.Fprintf(cmd.OutOrStdout(), "Verified %s. The last hash is %s\n", english.Plural(int(sum.Count), "record", ""), sum.Hash)
			return err
		},
	}
	cmd.Flags().StringVar(&want, "hash", "", "the last hash that the file must have")
	return cmd
}
