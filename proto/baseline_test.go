// Package proto checks that the contract keeps what its baseline promised.
package proto

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
)

type object = map[string]any

func as[T any](v any) T { t, _ := v.(T); return t }

func load(t *testing.T, path string) (catalog object) {
	data, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(data, &catalog)
	}
	if err != nil {
		t.Fatal(err)
	}
	return catalog
}

// breaks lists what a program written against was cannot rely on in now.
func breaks(was, now object) (found []string) {
	schema := func(catalog object, ref any) any {
		return as[object](catalog["$defs"])[strings.TrimPrefix(as[string](as[object](ref)["$ref"]), "#/$defs/")]
	}
	for name, entry := range as[object](was["processes"]) {
		a, b := as[object](entry), as[object](as[object](now["processes"])[name])
		if b == nil || a["positional"] != b["positional"] || a["streams"] == true && b["streams"] != true {
			found = append(found, name+" is gone, or is called in another way")
			continue
		}
		found = append(found, compare(name+" input", schema(was, a["input"]), schema(now, b["input"]), true)...)
		found = append(found, compare(name+" output", schema(was, a["output"]), schema(now, b["output"]), false)...)
	}
	slices.Sort(found)
	return found
}

// list returns nil for what is absent, which allows everything.
func list(v any) []any {
	if name, one := v.(string); one {
		return []any{name}
	}
	return as[[]any](v)
}

func within(some, all []any) bool {
	return !slices.ContainsFunc(some, func(v any) bool {
		return !slices.Contains(all, v) && (v != "integer" || !slices.Contains(all, any("number")))
	})
}

// compare lets an input accept more and an output promise more. An output's enum may grow.
func compare(at string, was, now any, input bool) (found []string) {
	a, b := as[object](was), as[object](now)
	writer, reader := b, a
	if input {
		writer, reader = a, b
	}
	fail := func(what string) { found = append(found, at+": "+what) }
	if given, taken := list(writer["type"]), list(reader["type"]); taken != nil && (given == nil || !within(given, taken)) {
		fail(fmt.Sprintf("the type %v is now %v", a["type"], b["type"]))
	}
	if !within(list(reader["required"]), list(writer["required"])) {
		fail(fmt.Sprintf("the required keys %v are now %v", a["required"], b["required"]))
	}
	if b["enum"] != nil && (!within(list(a["enum"]), list(b["enum"])) || input && a["enum"] == nil) {
		fail("a value is gone from the enum")
	}
	if input && now == false && was != false {
		fail("is no longer accepted")
	}
	for key, limit := range b {
		before, had := a[key].(float64)
		switch after := as[float64](limit); {
		case !input:
		case strings.HasPrefix(key, "min") && (!had || after > before), strings.HasPrefix(key, "max") && (!had || after < before),
			slices.Contains([]string{"pattern", "const", "anyOf", "oneOf", "allOf", "not"}, key) && !reflect.DeepEqual(a[key], limit):
			fail(key + " is stricter")
		}
	}
	for key, inner := range as[object](a["properties"]) {
		if kept, ok := as[object](b["properties"])[key]; ok {
			found = append(found, compare(at+"."+key, inner, kept, input)...)
		} else {
			fail(key + " is gone")
		}
	}
	for i, inner := range list(a["prefixItems"]) {
		if kept := list(b["prefixItems"]); i < len(kept) {
			found = append(found, compare(fmt.Sprintf("%s[%d]", at, i), inner, kept[i], input)...)
		} else {
			fail(fmt.Sprintf("item %d is gone", i))
		}
	}
	for _, key := range []string{"items", "additionalProperties"} {
		if a[key] != false && (a[key] != nil || b[key] != nil) {
			found = append(found, compare(at+"."+key, a[key], b[key], input)...)
		}
	}
	return found
}

func TestProcessesKeepTheirBaseline(t *testing.T) {
	for _, broken := range breaks(load(t, "baseline/processes.json"), load(t, "processes.json")) {
		t.Error(broken)
	}
}

func TestBreaksAreFound(t *testing.T) {
	was := load(t, "baseline/processes.json")
	for _, tt := range []struct{ path, change, want string }{
		{"processes", `{"vault.PutSecret":null}`, "vault.PutSecret is gone"},
		{"processes/shell.Run", `{"streams":null}`, "another way"},
		{"$defs/VaultPutSecretInput/properties", `{"value":null}`, "value is gone"},
		{"$defs/VaultPutSecretInput/properties", `{"value":{"type":"integer"}}`, "input.value: the type"},
		{"$defs/VaultPutSecretInput/properties/value", `{"maxLength":9}`, "maxLength is stricter"},
		{"$defs/VaultPutSecretInput/properties/users/items", `{"enum":["ada"]}`, "input.users.items: a value is gone"},
		{"$defs/VaultPutSecretInput", `{"required":["scope","key","value"]}`, "required keys"},
		{"$defs/VaultPutSecretOutput", `{"required":null}`, "required keys"},
		{"$defs/VaultPutSecretOutput/properties/version", `{"type":["integer","null"]}`, "output.version: the type"},
		{"$defs/SandboxHeartbeatOutput/properties/action", `{"enum":["ok"]}`, "a value is gone"},
		{"$defs/StoresNameSetInput", `{"prefixItems":[]}`, "item 0 is gone"},

		{"$defs/VaultPutSecretInput/properties", `{"note":{"type":"string"}}`, ""},
		{"$defs/VaultPutSecretInput/properties/value", `{"type":["string","null"],"description":"other words"}`, ""},
		{"$defs/VaultPutSecretInput", `{"required":null}`, ""},
		{"$defs/SandboxHeartbeatOutput/properties/action", `{"enum":["ok","shutdown","pause"]}`, ""},
	} {
		now := load(t, "baseline/processes.json")
		at := now
		for key := range strings.SplitSeq(tt.path, "/") {
			at = as[object](at[key])
		}
		if err := json.Unmarshal([]byte(tt.change), &at); err != nil {
			t.Fatal(err)
		}
		maps.DeleteFunc(at, func(_ string, v any) bool { return v == nil })
		if got := strings.Join(breaks(was, now), "\n"); !strings.Contains(got, tt.want) || (got == "") != (tt.want == "") {
			t.Errorf("%s in %s: got %q, want %q", tt.change, tt.path, got, tt.want)
		}
	}
}
