package cli

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
	"time"
	"unicode"
	"unicode/utf16"

	"github.com/spf13/cobra"
)

// approvalRow is the part of an approval's record that commands show.
type approvalRow struct {
	ID                                         string `json:"approval_id"`
	Principal, Process, Inside, Risk, Decision string
	Scope                                      string `json:"decision_scope"`
	WithdrawnBy                                string `json:"withdrawn_by"`
	Args                                       json.RawMessage
	ArgsBytes                                  int   `json:"args_bytes"`
	ArgsCut                                    bool  `json:"args_truncated"`
	Created                                    int64 `json:"created_unix_ms"`
}

func (a approvalRow) cells() []string {
	decision, call := strings.TrimSpace(a.Decision+" "+a.Scope), a.Process
	if a.WithdrawnBy != "" {
		decision = "withdrawn"
	}
	if a.Inside != "" {
		call += " (inside " + a.Inside + ")"
	}
	if a.ArgsCut {
		call += fmt.Sprintf(" (NOT ALL SHOWN of %d bytes)", a.ArgsBytes)
	}
	return []string{a.ID, time.UnixMilli(a.Created).Format(time.RFC3339), decision, a.Risk, a.Principal, spellOut(call + " " + string(a.Args))}
}

func (a approvalRow) print(cmd *cobra.Command) error {
	cells := a.cells()
	for i := range cells {
		cells[i] = cell(cells[i])
	}
	_, err := fmt.Fprintln(cmd.OutOrStdout(), strings.Join(cells, "  "))
	return err
}

// spellOut writes what a terminal would hide, reorder or act on as JSON escapes, so
// that arguments mean the same and a person sees all of them.
func spellOut(text string) string {
	var b strings.Builder
	for _, r := range text {
		if unicode.IsPrint(r) && !unicode.In(r, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point) {
			b.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&b, `\u%04x`, unit)
		}
	}
	return b.String()
}

func newApprovals() *cobra.Command {
	return group("approvals", "See and decide the calls that wait for a person",
		newApprovalsList(), newApprovalsAllow(), newApprovalsDeny(), newApprovalsWatch(),
		exportCommand(&cobra.Command{
			Use:     "export",
			Short:   "Print every approval, chained by hashes",
			Example: "  yaogate approvals export > approvals.ndjson\n  yaogate verify approvals.ndjson",
			Args:    cobra.NoArgs,
		}, "approvals.ExportApprovals", nil))
}

func newApprovalsList() *cobra.Command {
	cmd := listCommand(&cobra.Command{
		Use:       "list [pending|allow|deny|timeout|error|all]",
		Short:     "List the pending approvals, or others, with what would run",
		Example:   "  yaogate approvals list\n  yaogate approvals list --json all",
		Args:      cobra.MatchAll(cobra.MaximumNArgs(1), cobra.OnlyValidArgs),
		ValidArgs: []string{"pending", "allow", "deny", "timeout", "error", "all"},
	}, table[approvalRow]{
		process: "approvals.ListApprovals", key: "approvals", argKey: "decision",
		header: []string{"ID", "ASKED", "DECISION", "RISK", "SUBJECT", "CALL"}, row: approvalRow.cells,
	})
	list := cmd.RunE
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if decision := cmp.Or(optional(args), "pending"); decision != "all" {
			return list(cmd, []string{decision})
		}
		return list(cmd, nil)
	}
	return cmd
}

func newApprovalsAllow() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "allow ID",
		Short:   "Let a call run: once, unless a flag says more",
		Example: "  yaogate approvals allow ID\n  yaogate approvals allow --for 30m --reason 'the release' ID",
	}
	session := cmd.Flags().Bool("session", false, "let its token call the process with any arguments, until the token ends")
	ttl := addDuration(cmd, "for", "the same, but only for this long, such as 30m or 7d")
	cmd.MarkFlagsMutuallyExclusive("session", "for")
	return decideCommand(cmd, func(in map[string]any) {
		if *session {
			in["decision_scope"] = "session"
		} else if cmd.Flag("for").Changed {
			in["decision_scope"], in["ttl_ms"] = "timeboxed", ttl.Milliseconds()
		}
	})
}

func newApprovalsDeny() *cobra.Command {
	return decideCommand(&cobra.Command{
		Use:     "deny ID",
		Short:   "Refuse a call, or withdraw what was allowed",
		Example: "  yaogate approvals deny --reason 'refund it in two parts' ID",
	}, func(map[string]any) {})
}

// decideCommand completes cmd, whose name is the decision. more adds to the input.
func decideCommand(cmd *cobra.Command, more func(in map[string]any)) *cobra.Command {
	cmd.Args, cmd.ValidArgsFunction = cobra.ExactArgs(1), cobra.NoFileCompletions
	reason := cmd.Flags().String("reason", "", "why; a caller who is denied is told")
	return clientCommand(cmd, func(cmd *cobra.Command, gw gateway, args []string) error {
		in := map[string]any{"approval_id": args[0], "decision": cmd.Name(), "reason": *reason}
		more(in)
		var decided approvalRow
		if err := invoke(cmd.Context(), gw, "approvals.Decide", in, &decided); err != nil {
			return err
		}
		return decided.print(cmd)
	})
}

func newApprovalsWatch() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "watch",
		Short:   "Print the pending approvals, then each one as it is asked for or decided",
		Example: "  yaogate approvals watch",
		Args:    cobra.NoArgs,
	}
	asJSON := cmd.Flags().Bool("json", false, "print each approval whole, as a line of JSON")
	return clientCommand(cmd, func(cmd *cobra.Command, gw gateway, _ []string) error {
		cmd.PrintErrf("Watching approvals %s. Ctrl-C stops.\n", gw.where())
		_, err := gw.call(cmd.Context(), "approvals.Watch", nil, func(chunk json.RawMessage) error {
			if *asJSON {
				return printJSON(cmd, chunk, false)
			}
			var a approvalRow
			if err := json.Unmarshal(chunk, &a); err != nil {
				return err
			}
			return a.print(cmd)
		})
		if cmd.Context().Err() != nil {
			return nil
		}
		return err
	})
}
