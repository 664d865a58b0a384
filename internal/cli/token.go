package cli

import (
	"encoding/json"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"

	"github.com/yaogate/yaogate/process"
)

// tokenRow is the part of a token's record that commands show.
type tokenRow struct {
	TokenID string         `json:"token_id"`
	Token   string         `json:"token"`
	Subject string         `json:"subject"`
	Scopes  []string       `json:"scopes"`
	Expires int64          `json:"expires_unix_ms"`
	Budget  process.Budget `json:"budget"`
}

func newToken() *cobra.Command {
	return group("token", "Create, list and revoke tokens", newTokenCreate(), newTokenList(), newTokenRevoke())
}

func newTokenCreate() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "create --scope SCOPE",
		Short: "Create a token and print it, this once",
		Example: `  token=$(yaogate token create --scope grpc:run,grpc:stream)
  yaogate token create --subject ci --scope 'process:scripts.report.*' --ttl 720h`,
		Args: cobra.NoArgs,
	}
	flags := cmd.Flags()
	scopes := flags.StringSlice("scope", nil, "what it may call, such as grpc:run, grpc:mcp or process:PATTERN; repeat it or use commas")
	subject := flags.String("subject", "", "who it stands for (default: your own subject)")
	workspace := flags.String("workspace", "", "the workspace to bind it to")
	ttl := addDuration(cmd, "ttl", "time until it expires, such as 90m or 7d (default: never, or an hour with --refresh)")
	rate := flags.Int("calls-per-minute", 0, "rate limit (default: none)")
	burst := flags.Int("burst", 0, "most calls at once after a pause (default: a minute's)")
	budgetTokens := flags.Int64("budget-tokens", 0, "most model tokens that it may use, in all (default: no limit)")
	budgetUSD := flags.Float64("budget-usd", 0, "most dollars that it may spend on models, in all (default: no limit)")
	refresh := flags.Bool("refresh", false, "also create a refresh token; implies --json")
	asJSON := flags.Bool("json", false, "print the whole record")
	cobra.CheckErr(cmd.MarkFlagRequired("scope"))

	return clientCommand(cmd, func(cmd *cobra.Command, gw gateway, _ []string) error {
		// Away from zero, which means for ever.
		seconds := int64(math.Copysign(math.Ceil(ttl.Abs().Seconds()), ttl.Seconds()))
		var budget *process.Budget
		if flags.Changed("budget-tokens") || flags.Changed("budget-usd") {
			budget = &process.Budget{Tokens: *budgetTokens, USD: *budgetUSD}
		}
		var record json.RawMessage
		err := invoke(cmd.Context(), gw, "tokens.Create", map[string]any{
			"scopes": *scopes, "subject": *subject, "workspace_id": *workspace, "ttl_seconds": seconds,
			"calls_per_minute": *rate, "burst": *burst, "refresh": *refresh, "budget": budget,
		}, &record)
		if err != nil {
			return err
		}
		for _, scope := range *scopes {
			var found struct{ Processes []json.RawMessage }
			pattern, isPattern := strings.CutPrefix(scope, "process:")
			if isPattern && invoke(cmd.Context(), gw, "system.ListProcesses", map[string]any{"pattern": pattern, "limit": 1}, &found) == nil && len(found.Processes) == 0 {
				cmd.PrintErrf("The scope %s matches no process now.\n", cell(scope))
			}
		}
		if *asJSON || *refresh {
			return printJSON(cmd, record, true)
		}
		var created tokenRow
		if err := json.Unmarshal(record, &created); err != nil {
			return err
		}
		cmd.PrintErrf("Created token %s (subject %s, scopes %s). It is shown only this once.\n",
			created.TokenID, cell(created.Subject), strings.Join(created.Scopes, ","))
		_, err = fmt.Fprintln(cmd.OutOrStdout(), created.Token)
		return err
	})
}

func newTokenList() *cobra.Command {
	return listCommand(&cobra.Command{
		Use:               "list [SUBJECT]",
		Short:             "List the tokens that have not ended",
		Example:           "  yaogate token list\n  yaogate token list --json ci",
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: cobra.NoFileCompletions,
	}, table[tokenRow]{
		process: "tokens.List", key: "tokens", argKey: "subject",
		header: []string{"ID", "SUBJECT", "EXPIRES", "SCOPES", "BUDGET"},
		row: func(t tokenRow) []string {
			expires := "never"
			if t.Expires != 0 {
				expires = time.UnixMilli(t.Expires).Format(time.RFC3339)
			}
			var budget []string
			if t.Budget.USD > 0 {
				budget = append(budget, fmt.Sprint("$", t.Budget.USD))
			}
			if t.Budget.Tokens > 0 {
				budget = append(budget, fmt.Sprint(t.Budget.Tokens, " tokens"))
			}
			return []string{t.TokenID, t.Subject, expires, strings.Join(t.Scopes, ","), strings.Join(budget, ", ")}
		},
	})
}

func newTokenRevoke() *cobra.Command {
	return clientCommand(&cobra.Command{
		Use:               "revoke ID",
		Short:             "End a token, its calls in flight and the tokens that it made",
		Example:           "  yaogate token list\n  yaogate token revoke ID",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: cobra.NoFileCompletions,
	}, func(cmd *cobra.Command, gw gateway, args []string) error {
		var out struct {
			Revoked int `json:"revoked"`
		}
		if err := invoke(cmd.Context(), gw, "tokens.Revoke", map[string]any{"token_id": args[0]}, &out); err != nil {
			return err
		}
		if out.Revoked == 0 {
			fmt.Fprintln(cmd.OutOrStdout(), "That token had already ended.")
		} else {
			fmt.Fprintf(cmd.OutOrStdout(), "Revoked %s.\n", english.Plural(out.Revoked, "token", ""))
		}
		return nil
	})
}
