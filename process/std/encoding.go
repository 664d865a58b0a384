package std

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/yaogate/yaogate/internal/rawjson"
	"github.com/yaogate/yaogate/process"
	"github.com/yaogate/yaogate/process/std/internal/parser"
)

type textInput struct {
	Text string `json:"text"`
}

func (in textInput) withoutBOM() []byte { return []byte(strings.TrimPrefix(in.Text, "\uFEFF")) }

type valueInput struct {
	Value json.RawMessage `json:"value"`
}

func encodeBase64(_ context.Context, in textInput) (string, error) {
	return notation("base64").encode([]byte(in.Text))
}

func encodeHex(_ context.Context, in textInput) (string, error) {
	return notation("hex").encode([]byte(in.Text))
}

func decodeBase64(_ context.Context, in textInput) (string, error) { return decodeText("base64", in) }
func decodeHex(_ context.Context, in textInput) (string, error)    { return decodeText("hex", in) }

func decodeText(n notation, in textInput) (string, error) {
	raw, err := n.decode("text", in.Text)
	if err == nil && !utf8.Valid(raw) {
		return "", invalid("this %s stands for bytes that are not UTF-8 text: keep them encoded, as crypto.HmacWith and FS.WriteFileBase64 take them", n)
	}
	return string(raw), err
}

func (l *Library) parse(ctx context.Context, job parser.Job, args ...[]byte) (json.RawMessage, error) {
	pool := l.callerParsers
	if process.CallerFrom(ctx).App {
		pool = l.appParsers
	}
	return pool.Run(ctx, job, maxResult(ctx), args...)
}

func (l *Library) encodeYAML(ctx context.Context, in valueInput) (text string, err error) {
	raw, err := l.parse(ctx, parser.EncodeYAML, in.Value)
	return rawjson.Text(raw), err
}

func (l *Library) decodeYAML(ctx context.Context, in textInput) (json.RawMessage, error) {
	return l.parse(ctx, parser.DecodeYAML, in.withoutBOM())
}

type validateInput struct {
	valueInput
	Schema json.RawMessage `json:"schema" jsonschema:"a JSON Schema, or its text"`
}

func (l *Library) validate(ctx context.Context, in validateInput) (*string, error) {
	raw, err := l.parse(ctx, parser.Validate, in.Value, in.Schema)
	if err != nil || string(raw) == "null" {
		return nil, err
	}
	return new(rawjson.Text(raw)), nil
}

func (l *Library) registerJSON(r *process.Registry, prefix string) error {
	return errors.Join(
		pure(r, prefix+"Encode", "Write a value as JSON text.", encodeJSON),
		pure(r, prefix+"Decode", "Read JSON text.", decodeJSON),
		pure(r, prefix+"Parse", "Read JSON text, repairing it if it is broken.", l.parseJSON),
	)
}

func encodeJSON(_ context.Context, in valueInput) (string, error) {
	text, err := process.Marshal(in.Value)
	return string(text), err
}

func decodeJSON(_ context.Context, in textInput) (json.RawMessage, error) {
	return checkJSON(in.withoutBOM())
}

func (l *Library) parseJSON(ctx context.Context, in textInput) (json.RawMessage, error) {
	value, err := checkJSON(in.withoutBOM())
	if err == nil || errors.Is(err, errTooDeep) {
		return value, err
	}
	if value, err = l.parse(ctx, parser.Repair, in.withoutBOM()); err != nil {
		return nil, err
	}
	return checkJSON(value)
}

var errTooDeep = invalid("the value is nested deeper than the limit of %d levels", process.MaxDepth)

// checkJSON returns text if it is one value that may be a result.
func checkJSON(text []byte) (json.RawMessage, error) {
	dec := rawjson.NewDecoder(text)
	for {
		_, err := dec.ReadToken()
		if e, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
			return nil, invalid("the text is not valid JSON: %v at byte %d", e.Err, e.ByteOffset)
		}
		switch {
		case errors.Is(err, io.EOF):
			return nil, invalid("the text is not valid JSON: it is empty")
		case err != nil:
			return nil, invalid("the text is not valid JSON: %v", err)
		case dec.StackDepth() > process.MaxDepth:
			return nil, errTooDeep
		case dec.StackDepth() > 0:
		case len(bytes.Trim(text[dec.InputOffset():], " \t\r\n")) > 0:
			return nil, invalid("the text is not valid JSON: more follows the value at byte %d", dec.InputOffset())
		default:
			return text, nil
		}
	}
}
