package main

import (
	"encoding/json"
	"strings"
)

func encode(value any) []byte {
	data, _ := json.Marshal(value) // only maps, lists and strings are given
	return data
}

// find returns what is at a path of keys in a JSON text, or nil. A list stands for its first item.
func find(text string, path ...string) (value any) {
	_ = json.Unmarshal([]byte(text), &value) // what is not JSON has nothing
	for _, key := range path {
		if list, _ := value.([]any); len(list) > 0 {
			value = list[0]
		}
		fields, _ := value.(object)
		value = fields[key]
	}
	return value
}

// field is find for a string.
func field(text string, path ...string) string {
	s, _ := find(text, path...).(string)
	return s
}

// joined joins one field of each text.
func joined(texts []string, path ...string) string {
	var all strings.Builder
	for _, text := range texts {
		all.WriteString(field(text, path...))
	}
	return all.String()
}

// events returns the data of each server-sent event.
func events(stream string) (data []string) {
	for line := range strings.Lines(stream) {
		if rest, ok := strings.CutPrefix(line, "data: "); ok {
			data = append(data, strings.TrimSpace(rest))
		}
	}
	return data
}
