package audit

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/yaogate/yaogate/internal/store"
	"github.com/yaogate/yaogate/process"
)

type filter struct {
	Subject string  `json:"subject,omitzero" jsonschema:"only this subject and those beneath it, such as its sandboxes"`
	Process string  `json:"process,omitzero" jsonschema:"only processes whose own name matches this pattern, such as vault.*; letter case does not count"`
	Outcome outcome `json:"outcome,omitzero"`
	Since   int64   `json:"since_unix_ms,omitzero" jsonschema:"only calls that ended at this time or later"`
	Until   int64   `json:"until_unix_ms,omitzero" jsonschema:"only calls that ended before this time"`
}

// narrow checks f, and keeps it to what caller may see.
func (f *filter) narrow(caller process.Caller) error {
	switch {
	case max(len(f.Subject), len(f.Process)) > process.MaxNameBytes:
		return process.Errorf(process.InvalidArgument, "subject and process have a limit of %d bytes each", process.MaxNameBytes)
	case f.Since < 0 || f.Until < 0 || f.Until != 0 && f.Until < f.Since:
		return process.Errorf(process.InvalidArgument, "since_unix_ms and until_unix_ms must be times after 1970, in that order")
	case caller.Scopes.Admin():
		return nil
	}
	if f.Subject = cmp.Or(f.Subject, caller.Subject); !caller.Owns(f.Subject) {
		return process.Errorf(process.PermissionDenied, "only an admin sees the calls of other subjects: leave subject out to see those of %s", caller.Subject)
	}
	return nil
}

func (f filter) matches(r record) bool {
	return (f.Subject == "" || (&process.Identity{Subject: f.Subject}).Owns(r.Subject)) &&
		(f.Process == "" || process.Match(f.Process, r.Process)) &&
		(f.Outcome == "" || f.Outcome == r.Outcome) &&
		r.Time >= f.Since && (f.Until == 0 || r.Time < f.Until)
}

// query is matches in SQL, for the page that follows the id after, if any.
func (f filter) query(after string, newestFirst bool, limit int) (query string, args []any) {
	// One bound on each side, as SQLite would seek by just one of several.
	from, to, order := idAt(f.Since), idAt(cmp.Or(f.Until, 1<<62)), "ASC"
	if newestFirst {
		to, order = min(to, cmp.Or(after, to)), "DESC"
	} else {
		from = max(from, after)
	}
	s := store.Where(`id > ? AND id < ?`, from, to)
	if f.Subject != "" {
		s = s.And(`owner = ?`, head(f.Subject, "/")).Under("subject", f.Subject)
	}
	if pattern := process.Fold(f.Process); pattern != "" {
		if family := head(pattern, "."); !strings.Contains(family, "*") {
			s = s.And(`family = ?`, family)
		}
		s = s.And(`process LIKE ? ESCAPE '!'`, strings.NewReplacer("!", "!!", "%", "!%", "_", "!_", "*", "%").Replace(pattern))
	}
	if f.Outcome != "" {
		s = s.And(`outcome = ?`, string(f.Outcome))
	}
	return fmt.Sprintf("SELECT id, record FROM audit%s ORDER BY id %s LIMIT %d", s.Where(), order, limit), s.Args
}
