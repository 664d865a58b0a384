package sql

import (
	"encoding/base64"
	"encoding/json"
	"math"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/yaogate/yaogate/internal/rawjson"
	"github.com/yaogate/yaogate/process"
)

const (
	maxRows = 10_000
	// maxExact is the largest whole number that JavaScript holds exactly.
	maxExact = 1<<53 - 1
)

// rows collects a statement's rows, as many as fit.
type rows struct {
	queryOutput
	// room is the bytes that are left.
	room int
	// mayStop says that the statement need not run on once the rows are cut.
	mayStop bool
	keys    [][]byte
}

// columns names the rows' keys. A repeated name gets _2, _3 and so on.
func (r *rows) columns(names []string) {
	given, used := map[string]bool{}, map[string]bool{}
	for _, name := range names {
		given[name] = true
	}
	for _, name := range names {
		key := name
		for n := 2; used[key] || key != name && given[key]; n++ {
			key = name + "_" + strconv.Itoa(n)
		}
		used[key] = true
		r.keys = append(r.keys, append(rawjson.AppendQuoted(nil, key), ':'))
	}
}

// add keeps a row if it fits. value appends one column's JSON.
func (r *rows) add(value func(row []byte, column int) []byte) {
	if r.Truncated = r.Truncated || len(r.Rows) == maxRows; r.Truncated {
		return
	}
	row := []byte{'{'}
	for i := 0; i < len(r.keys) && len(row) < r.room; i++ {
		if i > 0 {
			row = append(row, ',')
		}
		row = value(append(row, r.keys[i]...), i)
	}
	size := len(row) + len("},")
	if r.Truncated = size > r.room; !r.Truncated {
		r.room, r.Rows = r.room-size, append(r.Rows, process.Object(append(row, '}')))
	}
}

func appendBytes(dst, b []byte) []byte {
	return append(base64.StdEncoding.AppendEncode(append(dst, '"'), b), '"')
}

// appendJSON embeds text if it is JSON, and else quotes it.
func appendJSON(dst []byte, text string) []byte {
	if v := jsontext.Value(strings.ToValidUTF8(text, "\uFFFD")); v.IsValid(jsontext.AllowDuplicateNames(true)) {
		return append(dst, v...)
	}
	return rawjson.AppendQuoted(dst, text)
}

// appendDecimal gives digits as a number if JavaScript can hold it, and else as a string.
func appendDecimal(dst []byte, digits string) []byte {
	if f, ok := exactFloat(digits); ok && math.Abs(f) <= maxExact {
		return append(dst, digits...)
	}
	return rawjson.AppendQuoted(dst, digits)
}

// exactFloat reports whether a float64 prints as the same number as digits, which have no exponent.
func exactFloat(digits string) (float64, bool) {
	f, err := strconv.ParseFloat(digits, 64)
	if strings.Contains(digits, ".") {
		digits = strings.TrimSuffix(strings.TrimRight(digits, "0"), ".")
	}
	return f, err == nil && strconv.FormatFloat(f, 'f', -1, 64) == digits
}

func appendFloat(dst []byte, f float64) []byte {
	switch {
	case math.IsNaN(f):
		return append(dst, `"NaN"`...)
	case math.IsInf(f, 1):
		return append(dst, `"Infinity"`...)
	case math.IsInf(f, -1):
		return append(dst, `"-Infinity"`...)
	}
	number, _ := json.Marshal(f) // it is finite
	return append(dst, number...)
}

// paramBytes decodes {"$base64": "…"}, and returns nil for any other value.
func paramBytes(param json.RawMessage) ([]byte, error) {
	var object map[string]json.RawMessage
	if param[0] != '{' || json.Unmarshal(param, &object) != nil || len(object) != 1 || object["$base64"] == nil {
		return nil, nil
	}
	var data []byte
	if text := object["$base64"]; text[0] != '"' || json.Unmarshal(text, &data) != nil {
		return nil, invalid("the $base64 of a parameter must be a string of standard base64")
	}
	return data, nil
}
