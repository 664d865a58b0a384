package audit

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/oklog/ulid/v2"

	"github.com/yaogate/yaogate/internal/chain"
	"github.com/yaogate/yaogate/process"
)

const (
	exportName = "audit.Export"
	exportRows = 500
)

// Register adds the audit family to r.
func (t *Trail) Register(r *process.Registry) error {
	return errors.Join(
		process.Register(r, process.Spec{
			Name: "audit.List", ReadOnly: true,
			Doc: "List the audit records of the caller's subject, or everyone's for an admin.",
		}, t.list),
		process.Register(r, process.Spec{
			Name: exportName, ReadOnly: true, Streams: true, Timeout: chain.Timeout,
			Doc: "Export audit records, oldest first, chained by hashes. The text of the chunks, joined, is a file that `yaogate verify` checks.",
		}, t.export),
	)
}

type listInput struct {
	filter
	Recent bool `json:"recent,omitzero" jsonschema:"list the last 1024 calls of any kind, which this gateway keeps in memory, instead of those on disk"`
	process.Page
}

type listOutput struct {
	Records []record `json:"records" jsonschema:"newest first"`
	process.NextPage
}

func (t *Trail) list(ctx context.Context, in listInput) (out listOutput, err error) {
	if err := in.narrow(process.CallerFrom(ctx)); err != nil {
		return out, err
	}
	if _, err := ulid.ParseStrict(in.After); in.After != "" && err != nil {
		return out, process.ErrAfter
	}
	if in.Recent {
		for r := range t.ring.newestFirst {
			if (in.After == "" || r.ID < in.After) && in.matches(r) {
				out.Records = append(out.Records, r)
			}
		}
	} else if out.Records, err = t.stored(ctx, in); err != nil {
		return out, err
	}
	out.Records, out.NextPage = process.Cut(in.Page, out.Records, func(r record) string { return r.ID })
	return out, nil
}

func (t *Trail) stored(ctx context.Context, in listInput) ([]record, error) {
	_ = t.queue.flush() // what is on a full disk can still be read
	query, args := in.query(in.After, true, in.Size()+1)
	rows, err := t.read(ctx, query, args)
	records := make([]record, len(rows))
	for i := 0; i < len(rows) && err == nil; i++ {
		err = json.Unmarshal(rows[i].record, &records[i])
	}
	return records, err
}

type exportInput struct {
	filter
	chain.Input
}

func (t *Trail) export(ctx context.Context, in exportInput) (chain.Summary, error) {
	if err := in.narrow(process.CallerFrom(ctx)); err != nil {
		return chain.Summary{}, err
	}
	// It must end, however fast new records come.
	end := time.Now().UnixMilli() + 1
	in.Until = min(cmp.Or(in.Until, end), end)
	_ = t.queue.flush() // as in stored
	return chain.Export(ctx, in.Input, func(add func(any) error) error {
		for after := ""; ; {
			query, args := in.query(after, false, exportRows)
			rows, err := t.read(ctx, query, args)
			for i := 0; i < len(rows) && err == nil; i++ {
				after, err = rows[i].id, add(rows[i].record)
			}
			if err != nil || len(rows) < exportRows {
				return err
			}
		}
	})
}
