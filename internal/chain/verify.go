package chain

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/go-json-experiment/json/jsontext"
)

const maxEntryBytes = 256 << 20

// Verify reads an export in either format, an entry at a time, and says where it
// is not as it was written. White space between JSON tokens does not count.
func Verify(r io.Reader) (Summary, error) { return verify(r, maxEntryBytes) }

func verify(r io.Reader, limit int64) (Summary, error) {
	buffered := bufio.NewReader(r)
	if mark, _ := buffered.Peek(3); string(mark) == "\uFEFF" {
		_, _ = buffered.Discard(3) // they have been read
	}
	limited := &io.LimitedReader{R: buffered, N: limit}
	dec := jsontext.NewDecoder(limited, jsontext.AllowDuplicateNames(true))
	inArray := dec.PeekKind() == '['
	if inArray {
		_, _ = dec.ReadToken() // likewise
	}
	var sum Summary
	for n, ended := 1, false; !ended; n++ {
		closed := dec.PeekKind() == ']'
		entry, err := dec.ReadValue()
		switch {
		case err != nil && limited.N == 0:
			return sum, fmt.Errorf("entry %d is over the limit of %d bytes", n, limit)
		case closed || errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF):
			return sum, fmt.Errorf("it is cut short: it ends after %d records, with no trailer", sum.Count)
		case err == nil:
			limited.N = limit - int64(len(dec.UnreadBuffer())) // what was read ahead is the next entry's
			ended, err = sum.follow(entry.Clone())
		}
		if err != nil {
			return sum, fmt.Errorf("entry %d: %w", n, err)
		}
	}
	if inArray {
		if token, err := dec.ReadToken(); err != nil || token.Kind() != ']' {
			return sum, errors.New("the array does not end at the trailer")
		}
	}
	if _, err := dec.ReadToken(); !errors.Is(err, io.EOF) || limited.N == 0 {
		return sum, errors.New("something follows the trailer")
	}
	return sum, nil
}

// follow takes the next entry into sum, and reports whether it was the trailer.
func (sum *Summary) follow(entry jsontext.Value) (ended bool, err error) {
	if err := entry.Compact(); err != nil {
		return false, err
	}
	first, rest, _ := bytes.Cut(entry, []byte(","))
	if !bytes.HasPrefix(first, []byte(`{"hash":`)) {
		return false, errors.New("it is not an entry of a yaogate export")
	}
	atStart := sum.Hash == ""
	if sum.Hash = link(sum.Hash, rest); string(first) != `{"hash":"`+sum.Hash+`"` {
		return false, errors.New("its hash does not match: it was changed or moved, or what came before it was removed")
	}
	if !atStart && bytes.HasPrefix(rest, []byte(`"record":`)) {
		sum.Count++
		return false, nil
	}
	var frame struct {
		Header  *header
		Trailer *trailer
	}
	switch err := json.Unmarshal(entry, &frame); {
	case err != nil:
		return false, err
	case atStart && (frame.Header == nil || frame.Header.Version != version):
		return false, fmt.Errorf("it is not a header of version %d: a newer yaogate may read it", version)
	case !atStart && (frame.Trailer == nil || frame.Trailer.Count != sum.Count):
		return false, fmt.Errorf("it is neither a record nor a trailer that counts %d", sum.Count)
	}
	return !atStart, nil
}
