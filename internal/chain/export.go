// Package chain writes and verifies exports whose entries are chained by hashes.
//
// An export is a header, records and a trailer: one entry on each line (ndjson),
// or an array of them (json). An entry is {"hash":"HEX","header":...}, with record
// or trailer in place of header. Its hash is the SHA-256 of the previous entry's
// HEX, if any, and of its own compact text after the first comma.
package chain

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"time"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/yaogate/yaogate/process"
)

const (
	version       = 1
	maxChunkBytes = 32 << 10
	// Timeout is the deadline of a process that exports.
	Timeout = time.Hour
)

// Format is how entries are laid out. The zero value is ndjson.
type Format string

// Values lists the formats.
func (Format) Values() []string { return []string{"ndjson", "json"} }

// Input is embedded in the input of a process that exports.
type Input struct {
	Format Format `json:"format,omitzero" jsonschema:"ndjson (the default) has an entry on each line, and json an array of them"`
}

// Summary is the output of a process that exports.
type Summary struct {
	Count int64  `json:"count" audit:"note" jsonschema:"how many records the export has"`
	Hash  string `json:"hash" audit:"note" jsonschema:"the last hash of the chain: keep it apart from the file, to show later that the file is this one"`
	Text  string `json:"text,omitzero" jsonschema:"the whole export, unless it was streamed, when it is the text of the chunks joined"`
}

// A Chunk is the next part of an export's text.
type Chunk struct {
	Text string `json:"text"`
}

type header struct {
	Version int    `json:"version"`
	Process string `json:"process"`
	Created int64  `json:"created_unix_ms"`
	// Input has the filters, so that a part cannot pass for the whole.
	Input   jsontext.Value `json:"input"`
	Subject string         `json:"subject"`
}

type trailer struct {
	Count int64 `json:"count"`
}

// Export is the body of a process that exports; ctx is its handler's. records
// calls add with each record, in order. add waits for a slow reader, so it must
// not be called while a query or a transaction is open.
func Export(ctx context.Context, in Input, records func(add func(record any) error) error) (Summary, error) {
	w := writer{call: process.CallFrom(ctx), between: "\n"}
	start, end := "", "\n"
	if in.Format == "json" {
		start, w.between, end = "[\n", ",\n", "\n]\n"
	}
	w.text.WriteString(start)
	input := w.call.Redactor().JSONForRecord(w.call.Args)
	if err := w.entry("header", header{version, w.call.Process.Name, time.Now().UnixMilli(), jsontext.Value(input), w.call.Caller.Subject}); err != nil {
		return Summary{}, err
	}
	var count int64
	err := records(func(record any) error {
		count++
		if err := w.entry("record", record); err != nil {
			return err
		}
		return w.send(ctx, maxChunkBytes)
	})
	if err == nil {
		err = w.entry("trailer", trailer{count})
	}
	if err == nil {
		w.text.WriteString(end)
		err = w.send(ctx, 1)
	}
	return Summary{count, w.hash, w.text.String()}, err
}

type writer struct {
	call          *process.Call
	between, hash string
	text          bytes.Buffer // not yet sent
}

func (w *writer) entry(kind string, value any) error {
	data, err := process.Marshal(value)
	if err != nil {
		return err
	}
	// It must be hashed as it will arrive.
	data = bytes.ToValidUTF8(w.call.Redactor().JSON(data), []byte("\uFFFD"))
	rest := fmt.Appendf(nil, `"%s":%s}`, kind, data)
	if w.hash != "" {
		w.text.WriteString(w.between)
	}
	w.hash = link(w.hash, rest)
	fmt.Fprintf(&w.text, `{"hash":"%s",%s`, w.hash, rest)
	return nil
}

// send emits chunks while at least least bytes are waiting.
func (w *writer) send(ctx context.Context, least int) error {
	limit := w.call.Pipeline().MaxBytes()
	if !w.call.Streaming() {
		if w.text.Len() > limit/2 {
			return process.Errorf(process.ResourceExhausted, "the export is over the limit of %d bytes for one result: stream it, or narrow it with filters", limit/2)
		}
		return nil
	}
	for w.text.Len() >= least {
		n := min(w.text.Len(), maxChunkBytes, limit/4) // quoting makes it longer
		for n < w.text.Len() && !utf8.RuneStart(w.text.Bytes()[n]) {
			n++
		}
		if err := process.Emit(ctx, Chunk{string(w.text.Next(n))}); err != nil {
			return err
		}
	}
	return nil
}

func link(previous string, rest []byte) string {
	sum := sha256.Sum256(append([]byte(previous), rest...))
	return hex.EncodeToString(sum[:])
}
