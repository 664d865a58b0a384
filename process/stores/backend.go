package stores

import (
	"context"
	"encoding/json"
	"math"
	"time"

	"github.com/yaogate/yaogate/process"
)

const (
	maxKeyBytes   = 2048 // PostgreSQL's index takes 2,704 with the space
	maxValueBytes = 16 << 20
	maxTTL        = 100 * 365 * 24 * time.Hour
	never         = math.MaxInt64
)

// A backend holds one store's entries. To all of its methods, an entry that has
// expired is not there. A miss is a nil value.
type backend interface {
	get(ctx context.Context, key string) (json.RawMessage, error)
	has(ctx context.Context, key string) (bool, error)
	set(ctx context.Context, key string, e entry) error
	// take removes an entry, and gives its value to one caller only.
	take(ctx context.Context, key string) (json.RawMessage, error)
	// update replaces an entry with what change makes of it, atomically.
	update(ctx context.Context, key string, change func(old entry) (entry, error)) error
	// keys visits the keys that start with prefix, in the order of their bytes.
	keys(ctx context.Context, prefix string, visit func(key string) error) error
	count(ctx context.Context) (int, error)
	clear(ctx context.Context) error
}

type entry struct {
	value   json.RawMessage
	expires int64 // Unix milliseconds
}

func now() int64 { return time.Now().UnixMilli() }

func checkKey(key string) error {
	if len(key) > maxKeyBytes {
		return process.Errorf(process.InvalidArgument, "the key has %d bytes, over the limit of %d: use a hash of it", len(key), maxKeyBytes)
	}
	return nil
}

// newEntry checks what a caller wants to store. A ttl of 0 seconds is for ever.
func newEntry(key string, value json.RawMessage, ttl float64) (entry, error) {
	switch err := checkKey(key); {
	case err != nil:
		return entry{}, err
	case len(value) > maxValueBytes:
		return entry{}, process.Errorf(process.ResourceExhausted, "the value has %d bytes, over the limit of %d: keep it in a file", len(value), maxValueBytes)
	case ttl < 0 || ttl > maxTTL.Seconds():
		return entry{}, process.Errorf(process.InvalidArgument, "the ttl is in seconds, from 0 to %d (100 years), not %v", int64(maxTTL.Seconds()), ttl)
	case ttl == 0:
		return entry{value, never}, nil
	}
	return entry{value, now() + int64(math.Ceil(ttl*1000))}, nil
}

func put(ctx context.Context, b backend, key string, value json.RawMessage, ttl float64) (process.Nothing, error) {
	e, err := newEntry(key, value, ttl)
	if err == nil {
		err = b.set(ctx, key, e)
	}
	return process.Nothing{}, err
}

func maxMessage(ctx context.Context) int { return process.CallFrom(ctx).Pipeline().MaxBytes() }
