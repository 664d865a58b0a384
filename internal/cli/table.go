package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"
	"unicode"

	"github.com/spf13/cobra"
)

// A table shows what a paged list process returns.
type table[Item any] struct {
	process string
	// key holds the items in the result, and argKey, if any, takes the command's argument.
	key, argKey string
	header      []string
	// groups, if set, names more columns in front, as a flag has chosen them.
	groups *[]string
	row    func(Item) []string
	// input, if set, gives the process's input. With a limit in it, no more items are printed.
	input func(*cobra.Command) (map[string]any, error)
}

// listCommand completes cmd as one that prints every page of t.
func listCommand[Item any](cmd *cobra.Command, t table[Item]) *cobra.Command {
	asJSON := cmd.Flags().Bool("json", false, "print each item whole, as a line of JSON")
	return clientCommand(cmd, func(cmd *cobra.Command, gw gateway, args []string) (err error) {
		in := map[string]any{}
		if t.input != nil {
			if in, err = t.input(cmd); err != nil {
				return err
			}
		}
		if len(args) > 0 {
			in[t.argKey] = args[0]
		}
		if *asJSON {
			return eachItem(cmd.Context(), gw, t.process, t.key, in, func(item json.RawMessage) error { return printJSON(cmd, item, false) })
		}
		w := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
		if t.groups != nil {
			t.header = slices.Concat(*t.groups, t.header)
		}
		fmt.Fprintln(w, strings.ToUpper(strings.Join(t.header, "\t")))
		empty := true
		err = eachItem(cmd.Context(), gw, t.process, t.key, in, func(item Item) error {
			empty = false
			cells := t.row(item)
			for i := range cells {
				cells[i] = cell(cells[i])
			}
			_, err := fmt.Fprintln(w, strings.Join(cells, "\t"))
			return err
		})
		if err != nil {
			return err
		}
		if empty && t.argKey == "pattern" && len(args) > 0 && !strings.Contains(args[0], "*") {
			cmd.PrintErrf("Nothing has that whole name: try %s\n", quote("*"+args[0]+"*"))
		}
		return w.Flush()
	})
}

// eachItem calls a list process page by page, and visits the items under key.
func eachItem[Item any](ctx context.Context, gw gateway, name, key string, in map[string]any, visit func(Item) error) error {
	for {
		var page map[string]json.RawMessage
		if err := invoke(ctx, gw, name, in, &page); err != nil {
			return err
		}
		var items []Item
		if err := json.Unmarshal(page[key], &items); err != nil {
			return fmt.Errorf("the %s of %s: %w", key, name, err)
		}
		for _, item := range items {
			if err := visit(item); err != nil {
				return err
			}
		}
		left, limited := in["limit"].(int)
		if page["next_after"] == nil || limited && left <= len(items) {
			return nil
		}
		if limited {
			in["limit"] = left - len(items)
		}
		in["after"] = page["next_after"]
	}
}

// cell returns the first line of text, with nothing in it that a terminal would act on.
func cell(text string) string {
	line, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, line)
}
