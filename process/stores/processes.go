package stores

import (
	"context"
	"encoding/json"
	"errors"
	"math"
	"strconv"

	"github.com/yaogate/yaogate/process"
)

// maxCount is the largest whole number that JavaScript holds exactly.
const maxCount = 1<<53 - 1

type keyInput struct {
	Key string `json:"key" jsonschema:"any text"`
}

type getInput struct {
	Key      string          `json:"key" jsonschema:"any text"`
	Fallback json.RawMessage `json:"fallback,omitzero" jsonschema:"what a miss returns instead of null"`
}

type setInput struct {
	Key   string          `json:"key" jsonschema:"any text"`
	Value json.RawMessage `json:"value" jsonschema:"any JSON value"`
	TTL   float64         `json:"ttl,omitzero" jsonschema:"seconds until it expires; by default it never does"`
}

type incrInput struct {
	Key string  `json:"key" jsonschema:"any text"`
	By  *int64  `json:"by,omitzero" jsonschema:"what to add, 1 by default"`
	TTL float64 `json:"ttl,omitzero" jsonschema:"seconds until it expires, counted from the call that creates it"`
}

type keysInput struct {
	Prefix string `json:"prefix,omitzero" jsonschema:"list only the keys that start with this"`
}

// A batch builds positional processes under one prefix.
type batch struct {
	prefix string
	list   []*process.Process
	err    error
}

const reads, writes = true, false

func add[In, Out any](b *batch, name string, readOnly bool, doc string, fn func(context.Context, In) (Out, error)) {
	p, err := process.Typed(process.Spec{Name: b.prefix + "." + name, Doc: doc, ReadOnly: readOnly, Positional: true}, fn)
	b.list, b.err = append(b.list, p), errors.Join(b.err, err)
}

func processes(id string, store backend) ([]*process.Process, error) {
	b := &batch{prefix: "stores." + id}
	add(b, "Get", reads, "Return a key's value, or null.", orFallback(store.get))
	add(b, "GetDel", writes, "Remove a key and return its value, or null. Only one caller gets it.", orFallback(store.take))
	add(b, "Set", writes, "Store a value under a key.", func(ctx context.Context, in setInput) (process.Nothing, error) {
		return put(ctx, store, in.Key, in.Value, in.TTL)
	})
	add(b, "Has", reads, "Tell whether a key has a value.", func(ctx context.Context, in keyInput) (bool, error) {
		return store.has(ctx, in.Key)
	})
	add(b, "Del", writes, "Remove a key, if it is there.", func(ctx context.Context, in keyInput) (process.Nothing, error) {
		_, err := store.take(ctx, in.Key)
		return process.Nothing{}, err
	})
	add(b, "Incr", writes, "Add to a counter atomically and return it. A new one starts from 0.", func(ctx context.Context, in incrInput) (int64, error) {
		return incr(ctx, store, in)
	})
	add(b, "Keys", reads, "List the keys, sorted.", func(ctx context.Context, in keysInput) ([]string, error) {
		return listKeys(ctx, store, in.Prefix)
	})
	add(b, "Len", reads, "Count the keys.", func(ctx context.Context, _ struct{}) (int, error) {
		return store.count(ctx)
	})
	add(b, "Clear", writes, "Remove every key.", func(ctx context.Context, _ struct{}) (process.Nothing, error) {
		return process.Nothing{}, store.clear(ctx)
	})
	return b.list, b.err
}

func orFallback(find func(context.Context, string) (json.RawMessage, error)) func(context.Context, getInput) (process.Result, error) {
	return func(ctx context.Context, in getInput) (process.Result, error) {
		value, err := find(ctx, in.Key)
		if value == nil {
			value = in.Fallback
		}
		return process.Result{JSON: value}, err
	}
}

func incr(ctx context.Context, store backend, in incrInput) (sum int64, err error) {
	by := int64(1)
	if in.By != nil {
		by = *in.By
	}
	err = store.update(ctx, in.Key, func(e entry) (_ entry, err error) {
		if e.value == nil {
			if e, err = newEntry(in.Key, json.RawMessage("0"), in.TTL); err != nil {
				return e, err
			}
		}
		old, err := strconv.ParseInt(string(e.value), 10, 64)
		if err != nil {
			return e, process.Errorf(process.FailedPrecondition, "the value of %q is not a whole number: Set it to one, or Del it", in.Key)
		}
		// The first test rules out an overflow of the sum.
		if sum = old + by; math.Abs(float64(by)) > 2*maxCount || sum < -maxCount || sum > maxCount {
			return e, process.Errorf(process.InvalidArgument, "adding %d to %d would pass a counter's limit of ±%d", by, old, maxCount)
		}
		return entry{strconv.AppendInt(nil, sum, 10), e.expires}, nil
	})
	return sum, err
}

func listKeys(ctx context.Context, store backend, prefix string) (keys []string, err error) {
	size, limit := 0, maxMessage(ctx)
	err = store.keys(ctx, prefix, func(key string) error {
		if size += len(key) + len(`"",`); size > limit {
			return process.Errorf(process.ResourceExhausted, "the keys are over the message limit of %d bytes: list fewer, with a prefix", limit)
		}
		keys = append(keys, key)
		return nil
	})
	return keys, err
}
