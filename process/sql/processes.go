package sql

import (
	"context"
	"encoding/json"
	"errors"
	"strings"

	"github.com/yaogate/yaogate/process"
)

const (
	maxStatements = 10_000
	// resultOverhead is more than a result takes besides its rows.
	resultOverhead = 80
)

type statement struct {
	SQL    string            `json:"sql" jsonschema:"the statement, with $1, $2 and so on for its parameters"`
	Params []json.RawMessage `json:"params,omitzero" jsonschema:"the parameters' values; bytes are an object with the one key $base64"`
}

type queryOutput struct {
	Rows      []process.Object `json:"rows" jsonschema:"an object for each row, with its columns in order"`
	Truncated bool             `json:"truncated" jsonschema:"whether rows were left out, past 10,000 or the message limit"`
}

type execOutput struct {
	RowsAffected int64 `json:"rows_affected" jsonschema:"how many rows were inserted, updated or deleted"`
}

type transactionInput struct {
	Statements []statement `json:"statements" jsonschema:"what to run, in order"`
}

type transactionOutput struct {
	Results []result `json:"results" jsonschema:"one for each statement"`
}

type result struct {
	queryOutput
	execOutput
}

// Processes implements app.Connector.
func (c *connector) Processes(prefix string) ([]*process.Process, error) {
	spec := func(name, doc string) process.Spec {
		return process.Spec{Name: prefix + "." + name, Doc: doc}
	}
	querySpec := spec("Query", "Run one "+c.dialect.String()+" statement and return its rows.")
	querySpec.ReadOnly = c.readOnly // elsewhere a query can write
	query, err1 := process.Typed(querySpec, c.query)
	exec, err2 := process.Typed(spec("Exec", "Run a "+c.dialect.String()+" statement, or several with no params, and count the rows changed."), c.exec)
	transaction, err3 := process.Typed(spec("Transaction", "Run a list of "+c.dialect.String()+" statements, all or none."), c.transaction)
	return []*process.Process{query, exec, transaction}, errors.Join(err1, err2, err3)
}

func (c *connector) query(ctx context.Context, s statement) (queryOutput, error) {
	out := &rows{room: c.maxBytes - resultOverhead, mayStop: true}
	if err := c.check(s, false); err != nil {
		return queryOutput{}, err
	}
	err := c.with(ctx, false, func(cn conn) error {
		_, err := cn.run(s, out)
		return err
	})
	return out.queryOutput, err
}

func (c *connector) exec(ctx context.Context, s statement) (out execOutput, err error) {
	script := len(s.Params) == 0 && !c.readOnly
	if err := c.check(s, script); err != nil {
		return out, err
	}
	err = c.with(ctx, false, func(cn conn) (err error) {
		if !script {
			out.RowsAffected, err = cn.run(s, nil)
		} else if out.RowsAffected, err = cn.script(s.SQL); err == nil && cn.inTransaction() {
			err = invalid("the SQL left a transaction open, so it was rolled back: a transaction cannot span calls; use Transaction")
		}
		return err
	})
	return out, err
}

func (c *connector) transaction(ctx context.Context, in transactionInput) (out transactionOutput, err error) {
	// What has been committed must not fail for the size of its results.
	n := len(in.Statements)
	if limit := min(maxStatements, c.maxBytes/resultOverhead-1); n > limit {
		return out, process.Errorf(process.ResourceExhausted, "%d statements are over the limit of %d: insert several rows with each, or send fewer", n, limit)
	}
	room := c.maxBytes - (n+1)*resultOverhead
	for i, s := range in.Statements {
		if err := c.check(s, false); err != nil {
			return out, inStatement(i, err)
		}
	}
	err = c.with(ctx, true, func(cn conn) error {
		for i, s := range in.Statements {
			r := &rows{room: room}
			changed, err := cn.run(s, r)
			if err != nil {
				return inStatement(i, err)
			}
			room, out.Results = r.room, append(out.Results, result{r.queryOutput, execOutput{changed}})
		}
		return nil
	})
	return out, err
}

// check refuses what no database should see. Only a script may control transactions.
func (c *connector) check(s statement, script bool) error {
	switch {
	case strings.ContainsRune(s.SQL, 0):
		return invalid("the SQL holds a NUL character: pass such values as params")
	case c.dialect.skip(s.SQL) == "":
		return invalid("the SQL holds no statement")
	case !script && c.dialect.controlsTransaction(s.SQL):
		return invalid("a statement may not begin or end a transaction here: Transaction does both for its list")
	}
	return nil
}

func inStatement(i int, err error) error {
	e := process.AsError(err)
	return process.Errorf(e.Code, "statement %d failed, so none took effect: %s", i+1, e.Message)
}

func invalid(format string, args ...any) error {
	return process.Errorf(process.InvalidArgument, format, args...)
}

func wrongCount(want, got int) error {
	return invalid("the statement takes %d params, not %d: write them as $1, $2 and so on", want, got)
}

func severalStatements() error {
	return invalid("the SQL holds several statements: use Transaction, or Exec with no params")
}
