package browser

import (
	"slices"

	"github.com/yaogate/yaogate/process"
)

// A ring keeps the latest entries of a log. They are numbered from 1.
type ring[E any] struct {
	entries []E
	last    int64
}

func (r *ring[E]) add(entry E, keep int64) {
	r.last++
	r.entries = keepLast(r.entries, entry, int(keep))
}

// lost counts the entries that are no longer kept.
func (r *ring[E]) lost() int64 { return r.last - int64(len(r.entries)) }

// keepLast appends item, and drops the oldest beyond n.
func keepLast[E any](list []E, item E, n int) []E { return append(list[max(0, len(list)+1-n):], item) }

// newest returns what show makes of the latest entries that fit, and how many were left out for room.
func newest[E, Out any](r *ring[E], in logInput, room int64, show func(E) (Out, bool)) (shown []Out, dropped int64) {
	lost := r.lost()
	dropped = max(0, lost-max(0, in.Since))
	for _, entry := range slices.Backward(r.entries[min(max(in.Since, lost), r.last)-lost:]) {
		out, wanted := show(entry)
		if !wanted {
			continue
		}
		text, _ := process.Marshal(out) // it has only strings and numbers
		if room -= int64(len(text)) + 1; room < 0 || in.Limit > 0 && len(shown) >= in.Limit {
			dropped++
			continue
		}
		shown = append(shown, out)
	}
	slices.Reverse(shown)
	return shown, dropped
}

type logInput struct {
	Since int64 `json:"since,omitzero" jsonschema:"only entries after this seq"`
	Limit int   `json:"limit,omitzero" jsonschema:"most entries to return, the newest"`
	sessionInput
}
