package cli

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/yaogate/yaogate/process"
)

type auditRow struct {
	Time                                           int64  `json:"time_unix_ms"`
	Duration                                       int64  `json:"duration_us"`
	Parent                                         string `json:"parent_process"`
	Origin                                         string `json:"origin_process"`
	Approval                                       string `json:"approval_id"`
	LeftOut                                        int64  `json:"left_out"`
	Notes                                          []process.Note
	Subject, Door, Process, Outcome, Code, Message string
}

func newAudit() *cobra.Command {
	cmd := newAuditList("audit", "List or export the audit trail")
	cmd.AddCommand(newAuditList("list", "List audit records, newest first"), exportCommand(withAuditFilters(&cobra.Command{
		Use:     "export",
		Short:   "Print audit records, oldest first, chained by hashes",
		Example: "  yaogate audit export --since 30d > audit.ndjson\n  yaogate verify audit.ndjson",
	}), "audit.Export", auditFilters))
	return cmd
}

func newAuditList(use, short string) *cobra.Command {
	cmd := withAuditFilters(&cobra.Command{
		Use:     use,
		Short:   short,
		Example: "  yaogate audit --outcome denied --since 1h\n  yaogate audit list --process 'vault.*' --json\n  yaogate audit --recent",
	})
	limit := cmd.Flags().Int("limit", 50, "most records to print")
	recent := cmd.Flags().Bool("recent", false, "list the server's latest calls of any kind, which it keeps in memory")
	return listCommand(cmd, table[auditRow]{
		process: "audit.List", key: "records",
		header: []string{"TIME", "SUBJECT", "DOOR", "PROCESS", "OUTCOME", "TOOK", "DETAILS"},
		row: func(r auditRow) []string {
			return []string{
				time.UnixMilli(r.Time).Format(time.RFC3339), cmp.Or(r.Subject, "-"), cmp.Or(r.Door, "-"), cmp.Or(r.Process, "-"),
				r.Outcome, (time.Duration(r.Duration) * time.Microsecond).String(), r.details(),
			}
		},
		input: func(cmd *cobra.Command) (map[string]any, error) {
			in, err := auditFilters(cmd)
			if err != nil || *limit < 1 {
				return nil, cmp.Or[error](err, process.Errorf(process.InvalidArgument, "--limit must be at least 1: `yaogate audit export` prints every record"))
			}
			in["limit"], in["recent"] = *limit, *recent
			return in, nil
		},
	})
}

func (r auditRow) details() string {
	var parts []string
	for _, n := range append([]process.Note{{Kind: "under", Text: cmp.Or(r.Parent, r.Origin)}, {Kind: "approval", Text: r.Approval}}, r.Notes...) {
		if n.Text != "" {
			// A line break in one part must not hide the others.
			parts = append(parts, n.Kind+"="+strings.ReplaceAll(n.Text, "\n", " "))
		}
	}
	if r.LeftOut > 0 {
		parts = append(parts, fmt.Sprint("left_out=", r.LeftOut))
	}
	if r.Code != "" {
		parts = append(parts, r.Code+":")
	}
	return strings.Join(append(parts, r.Message), " ")
}

func withAuditFilters(cmd *cobra.Command) *cobra.Command {
	cmd.Args, cmd.ValidArgsFunction = cobra.NoArgs, cobra.NoFileCompletions
	flags := cmd.Flags()
	flags.String("subject", "", "only this subject and those beneath it")
	flags.String("process", "", "only processes that match this pattern, such as 'vault.*'")
	flags.String("outcome", "", "only ok, denied or error")
	flags.String("since", "", "from this time on: 90m or 7d ago, a date, or an RFC 3339 time")
	flags.String("until", "", "before this time, written like --since")
	return cmd
}

func auditFilters(cmd *cobra.Command) (map[string]any, error) {
	in := map[string]any{}
	for _, name := range []string{"subject", "process", "outcome", "since", "until"} {
		switch text := cmd.Flag(name).Value.String(); {
		case text == "":
		case name == "since", name == "until":
			at, ok := parseMoment(text)
			if !ok {
				return nil, process.Errorf(process.InvalidArgument, "--%s is %q: write 90m or 7d for so long ago, a date such as 2026-01-31, or 2026-01-31T09:00:00Z", name, text)
			}
			in[name+"_unix_ms"] = max(at.UnixMilli(), 1)
		default:
			in[name] = text
		}
	}
	return in, nil
}

// parseMoment takes a date to be in the local time zone.
func parseMoment(text string) (time.Time, bool) {
	if ago, err := process.ParseDuration(text); err == nil {
		return time.Now().Add(-ago), ago >= 0
	}
	if at, err := time.ParseInLocation(time.DateOnly, text, time.Local); err == nil {
		return at, true
	}
	at, err := time.Parse(time.RFC3339, text)
	return at, err == nil
}
