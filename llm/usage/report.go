package usage

import (
	"cmp"
	"context"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/yaogate/yaogate/internal/store"
	"github.com/yaogate/yaogate/process"
)

type dimension string

func (dimension) Values() []string {
	return []string{"day", "subject", "token_id", "connector", "model"}
}

type reportInput struct {
	GroupBy   []dimension `json:"group_by,omitzero" jsonschema:"subject and connector by default; an empty list gives one total"`
	Subject   string      `json:"subject,omitzero" jsonschema:"only this subject and those under it"`
	TokenID   string      `json:"token_id,omitzero"`
	Connector string      `json:"connector,omitzero"`
	Since     int64       `json:"since_unix_ms,omitzero" jsonschema:"from the start of this day, in UTC"`
	Until     int64       `json:"until_unix_ms,omitzero" jsonschema:"to the end of this day, in UTC"`
	process.Page
}

type reportOutput struct {
	Usage   []group  `json:"usage"`
	Budgets []budget `json:"budgets" jsonschema:"those that the caller's token is under, nearest first"`
	process.NextPage
}

type group struct {
	Day       string `json:"day,omitzero"`
	Subject   string `json:"subject,omitzero"`
	TokenID   string `json:"token_id,omitzero"`
	Connector string `json:"connector,omitzero"`
	Model     string `json:"model,omitzero"`
	totals
	key []string
}

type budget struct {
	TokenID string         `json:"token_id"`
	Limit   process.Budget `json:"limit"`
	Spent   process.Budget `json:"spent"`
}

// Register adds llm.Usage to r.
func (l *Ledger) Register(r *process.Registry) error {
	return process.Register(r, process.Spec{
		Name: "llm.Usage", ReadOnly: true,
		Doc: "Sum up the model usage and cost of the caller's subject and those under it, or everyone's for an admin.",
	}, l.report)
}

func (l *Ledger) report(ctx context.Context, in reportInput) (out reportOutput, err error) {
	if err := l.flush(ctx); err != nil {
		return out, err
	}
	if in.GroupBy == nil {
		in.GroupBy = []dimension{"subject", "connector"}
	}
	// Column names come from the enum, never from the caller.
	columns := slices.DeleteFunc(dimension("").Values(), func(name string) bool { return !slices.Contains(in.GroupBy, dimension(name)) })
	who := process.CallerFrom(ctx)
	query, args, err := in.query(who, columns)
	if err != nil {
		return out, err
	}
	err = l.db.Query(ctx, func(row store.Row) error {
		g, err := scanGroup(row, columns)
		out.Usage = append(out.Usage, g)
		return err
	}, query, args...)
	out.Usage, out.NextPage = process.Cut(in.Page, out.Usage, func(g group) string {
		key, _ := json.Marshal(g.key) // strings always encode
		return base64.RawURLEncoding.EncodeToString(key)
	})
	for id := who.Identity; id != nil && err == nil; id = id.Parent {
		if b := (budget{TokenID: id.TokenID, Limit: id.Budget}); b.Limit != (process.Budget{}) {
			err = l.db.Query(ctx, store.Into(&b.Spent.Tokens, &b.Spent.USD),
				`SELECT tokens, usd FROM llm_spent WHERE token_id = $1`, id.TokenID)
			out.Budgets = append(out.Budgets, b)
		}
	}
	return out, err
}

func (in reportInput) query(who process.Caller, columns []string) (query string, args []any, err error) {
	f := store.Where(`day >= ? AND day <= ?`, in.Since/dayMS, cmp.Or(in.Until, math.MaxInt64)/dayMS).OwnedBy(who, "subject").
		And(`? IN ('', token_id) AND ? IN ('', connector)`, in.TokenID, process.Segment(in.Connector))
	if in.Subject != "" {
		f = f.Under("subject", in.Subject)
	}
	keys := strings.Replace(strings.Join(columns, ", "), "day", "CAST(day AS TEXT)", 1)
	if in.After != "" {
		var after []string
		raw, _ := base64.RawURLEncoding.DecodeString(in.After) // what is left of it fails below
		if json.Unmarshal(raw, &after) != nil || len(after) != len(columns) || len(after) == 0 {
			return "", nil, process.Errorf(process.InvalidArgument, "after must be the next_after of a page with the same group_by")
		}
		for _, key := range after {
			args = append(args, key)
		}
		f = f.And("("+keys+") > (?"+strings.Repeat(", ?", len(args)-1)+")", args...)
	}
	selected := []string{"COALESCE(SUM(usd), 0)"}
	for column := range strings.FieldsSeq("requests failed estimated unpriced input cache_read cache_write output") {
		selected = append(selected, "CAST(COALESCE(SUM("+column+"), 0) AS BIGINT)")
	}
	query = " FROM llm_usage" + f.Where()
	if keys != "" {
		selected, query = append(selected, keys), query+" GROUP BY "+keys+" ORDER BY "+keys
	}
	return fmt.Sprint("SELECT ", strings.Join(selected, ", "), query, " LIMIT ", in.Size()+1), f.Args, nil
}

func scanGroup(row store.Row, columns []string) (g group, err error) {
	g.key = make([]string, len(columns))
	into := []any{&g.USD, &g.Requests, &g.Failed, &g.Estimated, &g.Unpriced, &g.Input, &g.CacheRead, &g.CacheWrite, &g.Output}
	for i := range g.key {
		into = append(into, &g.key[i])
	}
	err = row.Scan(into...)
	fields := map[string]*string{"day": &g.Day, "subject": &g.Subject, "token_id": &g.TokenID, "connector": &g.Connector, "model": &g.Model}
	for i, column := range columns {
		*fields[column] = g.key[i]
	}
	if day, err := strconv.ParseInt(g.Day, 10, 64); err == nil {
		g.Day = time.UnixMilli(day * dayMS).UTC().Format(time.DateOnly)
	}
	g.USD = math.Round(g.USD*1e9) / 1e9
	return g, err
}
