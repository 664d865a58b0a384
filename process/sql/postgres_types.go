package sql

import (
	"encoding/hex"
	"encoding/json"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5/pgtype"

	"github.com/yaogate/yaogate/internal/rawjson"
	"github.com/yaogate/yaogate/process"
)

// A pgType is a base type, or an array of one. A domain counts as its base.
type pgType struct {
	oid   uint32
	array bool
}

func (db *postgresDB) knownType(oid uint32) (pgType, bool) {
	if t, ok := db.types.Load(oid); ok {
		return t.(pgType), true
	}
	return pgType{oid: oid}, false
}

// typeOf asks the database once for each type, so that arrays of its own types work too.
func (c *postgresConn) typeOf(oid uint32) (t pgType, err error) {
	t, known := c.db.knownType(oid)
	if known {
		return t, nil
	}
	res := c.conn.ExecParams(c.ctx, `SELECT typbasetype, typelem FROM pg_catalog.pg_type
		WHERE oid = $1 AND (typbasetype <> 0 OR typoutput = 'pg_catalog.array_out'::pg_catalog.regproc AND typdelim = ',')`,
		[][]byte{strconv.AppendUint(nil, uint64(oid), 10)}, nil, nil, nil).Read()
	if res.Err != nil {
		return t, postgresError(res.Err)
	}
	for _, row := range res.Rows {
		base, _ := strconv.ParseUint(string(row[0]), 10, 32)
		element, _ := strconv.ParseUint(string(row[1]), 10, 32)
		if base != 0 {
			t, err = c.typeOf(uint32(base))
		} else if t, err = c.typeOf(uint32(element)); t.array {
			t.oid = pgtype.TextOID // an array of a domain over an array
		}
		t.array = t.array || base == 0
	}
	if err == nil {
		c.db.types.Store(oid, t)
	}
	return t, err
}

// param gives a value in PostgreSQL's text format, or nil for NULL.
func (t pgType) param(value json.RawMessage) ([]byte, error) {
	data, err := paramBytes(value)
	switch {
	case err != nil, value[0] == 'n':
		return nil, err
	case t.array && value[0] == '[':
		return t.arrayParam(value, 1)
	case (data != nil) != (t.oid == pgtype.ByteaOID):
		return nil, invalid(`a bytea parameter, and no other, is written {"$base64": "…"}: cast with ::bytea if the type is open`)
	case data != nil:
		return hex.AppendEncode([]byte(`\x`), data), nil
	}
	return []byte(rawjson.Plain(value)), nil
}

func (t pgType) arrayParam(list json.RawMessage, depth int) ([]byte, error) {
	const maxDimensions = 6 // PostgreSQL's
	if depth > maxDimensions {
		return nil, invalid("an array may have %d dimensions at most", maxDimensions)
	}
	out := []byte{'{'}
	isJSON := t.oid == pgtype.JSONOID || t.oid == pgtype.JSONBOID
	for i, item := range process.SplitArgs(list) {
		if i > 0 {
			out = append(out, ',')
		}
		if item[0] == '[' && !isJSON {
			inner, err := t.arrayParam(item, depth+1)
			if err != nil {
				return nil, err
			}
			out = append(out, inner...)
			continue
		}
		text, err := pgType{oid: t.oid}.param(item)
		switch {
		case err != nil:
			return nil, err
		case text == nil:
			out = append(out, "NULL"...)
		default:
			out = append(out, `"`+strings.ReplaceAll(strings.ReplaceAll(string(text), `\`, `\\`), `"`, `\"`)+`"`...)
		}
	}
	return append(out, '}'), nil
}

// appendValue turns PostgreSQL's text into JSON. What it does not know stays that text.
func (t pgType) appendValue(dst, value []byte) []byte {
	text := string(value)
	switch {
	case value == nil:
		return append(dst, "null"...)
	case t.array:
		return pgType{oid: t.oid}.appendArray(dst, text)
	}
	switch t.oid {
	case pgtype.BoolOID:
		return strconv.AppendBool(dst, text == "t")
	case pgtype.Int2OID, pgtype.Int4OID, pgtype.Int8OID, pgtype.OIDOID, pgtype.NumericOID:
		return appendDecimal(dst, text)
	case pgtype.Float4OID, pgtype.Float8OID:
		if f, err := strconv.ParseFloat(text, 64); err == nil {
			return appendFloat(dst, f)
		}
	case pgtype.JSONOID, pgtype.JSONBOID:
		return appendJSON(dst, text)
	case pgtype.ByteaOID:
		if digits, ok := strings.CutPrefix(text, `\x`); ok {
			data, _ := hex.DecodeString(digits) // it is the server's own
			return appendBytes(dst, data)
		}
	case pgtype.TimestampOID:
		text = strings.Replace(text, " ", "T", 1)
	case pgtype.TimestamptzOID:
		for _, zone := range []string{"-07", "-07:00", "-07:00:00"} {
			if at, err := time.Parse(time.DateTime+zone, text); err == nil {
				return rawjson.AppendQuoted(dst, at.UTC().Format(time.RFC3339Nano))
			}
		}
	}
	return rawjson.AppendQuoted(dst, text)
}

// appendArray rewrites text such as {{1,NULL},{"a b",c}}, whose elements have the type t.
func (t pgType) appendArray(dst []byte, text string) []byte {
	text = text[max(0, strings.IndexByte(text, '{')):] // the bounds come first, unless they start at 1
	for text != "" {
		if i := strings.IndexByte("{},", text[0]); i >= 0 {
			dst, text = append(dst, "[],"[i]), text[1:]
			continue
		}
		var element []byte
		element, text = cutElement(text)
		dst = t.appendValue(dst, element)
	}
	return dst
}

// cutElement returns the array element that text starts with, nil for NULL, and the rest.
func cutElement(text string) (element []byte, rest string) {
	if text[0] != '"' {
		end := strings.IndexAny(text, ",}")
		if end < 0 {
			end = len(text)
		}
		if text[:end] == "NULL" {
			return nil, text[end:]
		}
		return []byte(text[:end]), text[end:]
	}
	element = []byte{}
	for i := 1; i < len(text); i++ {
		if text[i] == '"' {
			return element, text[i+1:]
		}
		if text[i] == '\\' && i+1 < len(text) {
			i++
		}
		element = append(element, text[i])
	}
	return element, ""
}
