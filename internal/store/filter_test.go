package store_test

import (
	"fmt"
	"testing"

	"github.com/yaogate/yaogate/internal/store"
)

func TestFiltersNumberTheirArgumentsAndShareNothing(t *testing.T) {
	t.Parallel()
	base := store.Where(`a = 0`).And(`b IN (?, ?) AND c = ?`, 1, 2).And(`d = ?`, "x\x00")
	one, other := base.And(`e = ?`, 4), base.Under("s", "ada")
	const shared = " WHERE a = 0 AND b IN ($1, $2) AND c = $2 AND d = $3"
	for want, f := range map[string]store.Filter{
		"[]":                                  {},
		shared + " AND e = $4[1 2 x\uFFFD 4]": one,
		shared + " AND (s = $4 OR substr(s, 1, length($4) + 1) = $4 || '/')[1 2 x\uFFFD ada]": other,
	} {
		if got := f.Where() + fmt.Sprint(f.Args); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
