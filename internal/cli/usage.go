package cli

import (
	"cmp"
	"fmt"
	"time"

	"github.com/spf13/cobra"
)

func newUsage() *cobra.Command {
	cmd := &cobra.Command{
		Use:               "usage [SUBJECT]",
		Short:             "Show model usage and cost",
		Example:           "  yaogate usage\n  yaogate usage --by day,model --days 7 alice",
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	by := cmd.Flags().StringSlice("by", []string{"subject", "connector"}, "what to group by: day, subject, token_id, connector, model")
	days := cmd.Flags().Uint16("days", 0, "only this many days up to today, in UTC (default: all)")
	t := table[map[string]any]{process: "llm.Usage", key: "usage", argKey: "subject"}
	t.header = []string{"REQUESTS", "FAILED", "INPUT", "CACHED", "OUTPUT", "COST"}
	t.groups = by
	t.input = func(*cobra.Command) (map[string]any, error) {
		in := map[string]any{"group_by": *by}
		if *days > 0 {
			in["since_unix_ms"] = time.Now().AddDate(0, 0, 1-int(*days)).UnixMilli()
		}
		return in, nil
	}
	t.row = func(g map[string]any) (cells []string) {
		for _, name := range *by {
			text, _ := g[name].(string)
			cells = append(cells, cmp.Or(text, "-"))
		}
		for _, name := range []string{"requests", "failed", "input_tokens", "cache_read_tokens", "output_tokens"} {
			cells = append(cells, fmt.Sprintf("%.0f", g[name]))
		}
		cost := fmt.Sprintf("$%.4f", g["cost_usd"])
		if g["unpriced"] != 0.0 {
			cost += fmt.Sprintf(" and %.0f unpriced", g["unpriced"])
		}
		return append(cells, cost)
	}
	return listCommand(cmd, t)
}
