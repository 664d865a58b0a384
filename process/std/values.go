package std

import (
	"bytes"
	"encoding/json"

	"github.com/yaogate/yaogate/internal/rawjson"
	"github.com/yaogate/yaogate/process"
)

const maxItems = 1_000_000

var errTooMany = process.Errorf(process.ResourceExhausted, "the list is over the limit of %d items: send a part at a time", maxItems)

// A list keeps one item over the limit at most, as each costs far more than its text.
type list []json.RawMessage

func (l *list) UnmarshalJSON(raw []byte) error {
	if raw[0] != '[' && string(raw) != "null" {
		return invalid("not a list")
	}
	for _, item := range rawjson.Each(bytes.Clone(raw)) {
		if *l = append(*l, item); len(*l) > maxItems {
			break
		}
	}
	return nil
}

// textOf gives a string as it is, nothing for null, and any other value as JSON.
func textOf(raw json.RawMessage) string {
	switch {
	case len(raw) == 0 || raw[0] == 'n':
		return ""
	case raw[0] == '{' || raw[0] == '[':
		raw, _ = process.Marshal(raw) // it is valid
	}
	return rawjson.Plain(raw)
}
