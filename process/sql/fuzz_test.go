package sql

import (
	"encoding/json"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/jackc/pgx/v5/pgtype"
)

func TestFirstWord(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ sql, postgres, sqlite string }{
		{"\uFEFF ;;\f-- a\n/* b */commit;", "COMMIT", "COMMIT"},
		{"/* /* */ end */ select", "SELECT", "END"},
		{"-- a\rend\nselect", "END", "SELECT"},
		{"/*/ end", "", ""},
		{"(select 1)", "", ""},
	} {
		postgres, _ := postgresDialect.word(c.sql)
		sqlite, _ := sqliteDialect.word(c.sql)
		if postgres != c.postgres || sqlite != c.sqlite {
			t.Errorf("%q starts with %q and %q", c.sql, postgres, sqlite)
		}
	}
}

func FuzzSkip(f *testing.F) {
	f.Add("; -- a\n/* b /* c */ */ END")
	f.Fuzz(func(t *testing.T, sql string) {
		for _, d := range []dialect{postgresDialect, sqliteDialect} {
			// The SQLite side turns what is left into an offset.
			if rest := d.skip(sql); !strings.HasSuffix(sql, rest) || d.skip(rest) != rest {
				t.Errorf("%v left %q", d, rest)
			}
		}
	})
}

func FuzzArray(f *testing.F) {
	f.Add(`a"\{,}`, "NULL")
	f.Fuzz(func(t *testing.T, a, b string) {
		texts := pgType{pgtype.TextOID, true}
		texts.appendValue(nil, []byte(a)) // must end, whatever a server sends
		if !utf8.ValidString(a) || !utf8.ValidString(b) {
			return
		}
		sent, _ := json.Marshal([]*string{&a, nil, &b})
		literal, err := texts.param(sent)
		var back []*string
		if err != nil || json.Unmarshal(texts.appendValue(nil, literal), &back) != nil || len(back) != 3 || *back[0] != a || back[1] != nil || *back[2] != b {
			t.Errorf("%s became %s, %v", sent, literal, err)
		}
	})
}
