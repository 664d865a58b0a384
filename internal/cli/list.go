package cli

import (
	"context"
	"os"
	"regexp"
	"time"

	"github.com/spf13/cobra"

	"github.com/yaogate/yaogate/internal/app"
)

type processRow struct {
	Name        string `json:"name"`
	Description string `json:"description"`
	Streams     bool   `json:"streams"`
}

var sentenceEnd = regexp.MustCompile(`\.\s+\p{Lu}`)

func newList() *cobra.Command {
	return listCommand(&cobra.Command{
		Use:   "list [PATTERN]",
		Short: "List the processes that you may call",
		Long:  "List the processes that you may call. In PATTERN, * is any run of characters.",
		Example: `  yaogate list
  yaogate list 'scripts.*'
  yaogate list --json tokens.Create`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completeProcess,
	}, table[processRow]{
		process: "system.ListProcesses", key: "processes", argKey: "pattern",
		header: []string{"NAME", "STREAMS", "DESCRIPTION"},
		row: func(p processRow) []string {
			// A tool's description is written for a model, and may fill a screen.
			summary := p.Description
			if end := sentenceEnd.FindStringIndex(summary); end != nil {
				summary = summary[:end[0]+1]
			}
			if p.Streams {
				return []string{p.Name, "yes", summary}
			}
			return []string{p.Name, "", summary}
		},
	})
}

// completeProcess offers the names of processes as a command's first argument.
func completeProcess(cmd *cobra.Command, args []string, prefix string) (names []string, _ cobra.ShellCompDirective) {
	if len(args) > 0 {
		return nil, cobra.ShellCompDirectiveDefault
	}
	ctx, cancel := context.WithTimeout(cmd.Context(), 10*time.Second)
	defer cancel()
	cmd.SetContext(ctx)
	// Pressing Tab must not leave a state folder behind.
	scratch, err := os.MkdirTemp("", "yaogate")
	if err != nil {
		return nil, cobra.ShellCompDirectiveError
	}
	defer os.RemoveAll(scratch)
	gw, err := connect(cmd, func(cmd *cobra.Command, cfg *app.Config, token string) (gateway, error) {
		if _, err := os.Stat(cfg.StateDir); err != nil {
			cfg.StateDir, cfg.DB = scratch, ""
		}
		return openLocal(cmd, cfg, token)
	})
	if err != nil {
		return nil, cobra.ShellCompDirectiveError
	}
	defer gw.Close()
	err = eachItem(ctx, gw, "system.ListProcesses", "processes", map[string]any{"pattern": prefix + "*"}, func(p processRow) error {
		names = append(names, cobra.CompletionWithDesc(p.Name, cell(p.Description)))
		return nil
	})
	if err != nil {
		return nil, cobra.ShellCompDirectiveError
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}
