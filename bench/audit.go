package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/oklog/ulid/v2"

	"github.com/yaogate/yaogate/bench/internal/child"
	"github.com/yaogate/yaogate/grpc/client"
	"github.com/yaogate/yaogate/internal/chain"
	"github.com/yaogate/yaogate/internal/store"
)

// constantMemory allows for the collector, whose peak differs from run to run.
const constantMemory = 1.25

// A reading goes through a whole trail, and returns how many records it saw.
type reading struct {
	name string
	read func(context.Context, *client.Client) (int, error)
}

// runAudit measures how reading the audit trail grows with its length.
func runAudit(ctx context.Context, b *bench) error {
	sizes := []int{b.records / 10, b.records}
	var apps []string
	for _, size := range sizes {
		app, err := os.MkdirTemp("", "yaogate-bench")
		if err != nil {
			return err
		}
		defer os.RemoveAll(app)
		if err := fillTrail(ctx, b.binary, app, size); err != nil {
			return err
		}
		apps = append(apps, app)
	}
	for _, r := range []reading{{"list", listTrail}, {"export", exportTrail}} {
		var peaks [2][]float64
		for round := range b.rounds {
			for _, i := range inTurn(round, len(sizes)) {
				peak, err := r.measure(ctx, b.binary, apps[i], sizes[i])
				if err != nil {
					return fmt.Errorf("%s of %d records: %w", r.name, sizes[i], err)
				}
				peaks[i] = append(peaks[i], peak)
			}
		}
		b.add(figure{count("Peak memory to "+r.name+" %s records", sizes[1]), "MiB", peaks[1], count("%s", sizes[0]), peaks[0], constantMemory})
	}
	return nil
}

// fillTrail has the binary write one record, and copies it under new ids.
func fillTrail(ctx context.Context, binary, app string, size int) error {
	create := child.Command(ctx, nil, binary, "token", "create", "--dir", app, "--scope", "grpc:run")
	create.Stderr = nil
	if _, err := create.Output(); err != nil {
		return fmt.Errorf("create a token: %w", err)
	}
	db, err := store.Open(ctx, filepath.Join(app, ".yaogate", "yaogate.db"))
	if err != nil {
		return err
	}
	// An id is the time in 10 characters, then 16 that tell it from others.
	prefix := ulid.MustNewDefault(time.Now().Add(-time.Hour)).String()[:10]
	for from := 1; from < size && err == nil; from += 20_000 {
		_, err = db.Exec(ctx, `WITH RECURSIVE numbers(n) AS (SELECT $1 UNION ALL SELECT n + 1 FROM numbers WHERE n + 1 < $2),
			ids(copy) AS (SELECT printf('%s%016d', $3, n) FROM numbers),
			model AS MATERIALIZED (SELECT * FROM audit ORDER BY id DESC LIMIT 1)
			INSERT INTO audit SELECT copy, subject, owner, process, family, outcome, CAST(replace(record, id, copy) AS BLOB) FROM ids, model`,
			from, min(from+20_000, size), prefix)
	}
	return errors.Join(err, db.Close())
}

// measure takes a new server through r, and returns the most memory that it held.
func (r reading) measure(ctx context.Context, binary, app string, size int) (peakMiB float64, err error) {
	s, err := start(ctx, "yaogate", nil, binary, "serve", app, "--grpc-addr", "127.0.0.1:0", "--http-addr", "127.0.0.1:0")
	if err != nil {
		return 0, err
	}
	defer s.stop()
	token, err := os.ReadFile(filepath.Join(app, ".yaogate", "admin.token"))
	if err != nil {
		return 0, err
	}
	c, err := client.New(s.addr, client.WithToken(strings.TrimSpace(string(token))))
	if err != nil {
		return 0, err
	}
	defer c.Close()
	got, err := r.read(ctx, c)
	if err != nil || got != size {
		return 0, errors.Join(err, fmt.Errorf("wrong answer: got %d records", got))
	}
	return child.TreePeakMiB(s.pid)
}

// copied leaves out the records that the exports themselves add.
const copied = "tokens.Create"

func listTrail(ctx context.Context, c *client.Client) (count int, err error) {
	for after, last := "", "~"; ; {
		var page struct {
			Records []struct{ ID string }
			Next    string `json:"next_after"`
		}
		data, err := c.Run(ctx, "audit.List", map[string]any{"process": copied, "limit": 1000, "after": after})
		if err == nil {
			err = json.Unmarshal(data, &page)
		}
		for _, r := range page.Records {
			if r.ID >= last {
				return count, fmt.Errorf("record %s follows %s", r.ID, last)
			}
			last, count = r.ID, count+1
		}
		if after = page.Next; err != nil || after == "" {
			return count, err
		}
	}
}

func exportTrail(ctx context.Context, c *client.Client) (int, error) {
	file, writer := io.Pipe()
	defer file.Close()
	go func() {
		_, err := c.Stream(ctx, "audit.Export", func(data json.RawMessage) error {
			var chunk chain.Chunk
			err := json.Unmarshal(data, &chunk)
			if err == nil {
				_, err = io.WriteString(writer, chunk.Text)
			}
			return err
		}, map[string]any{"process": copied})
		writer.CloseWithError(err)
	}()
	sum, err := chain.Verify(file)
	return int(sum.Count), err
}
