package usage

import (
	"context"
	"crypto/rand"
	"errors"
	"slices"
	"strings"

	"github.com/yaogate/yaogate/internal/background"
	"github.com/yaogate/yaogate/internal/store"
	"github.com/yaogate/yaogate/llm"
	"github.com/yaogate/yaogate/process"
)

var errHeld = errors.New("requests in flight may use what is left")

// turnOf returns what lets one request at a time ask the database about a budget. The rest
// would get the same answer, and take every connection while they waited for its row.
func (l *Ledger) turnOf(tokenID string) chan struct{} {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.turns[tokenID] == nil {
		l.turns[tokenID] = make(chan struct{}, 1)
	}
	return l.turns[tokenID]
}

// holdShared is hold for replicas, whose accounts are in the database. A hold
// stays there until the transaction that adds what the request has spent.
func (l *Ledger) holdShared(ctx context.Context, payers []*process.Identity, most llm.Charge) (release func(llm.Charge), err error) {
	id := rand.Text()
	release = func(llm.Charge) {
		l.unsaved.released = append(l.unsaved.released, id)
		background.Wake(l.urgent)
	}
	// All lock in one order, as does a flush.
	payers = slices.SortedFunc(slices.Values(payers), func(a, b *process.Identity) int { return strings.Compare(a.TokenID, b.TokenID) })
	var refused error
	if err = l.flush(ctx); err == nil {
		err = l.db.Tx(ctx, func(tx *store.Tx) error {
			for _, payer := range payers {
				a, err := lockAccount(tx, payer.TokenID)
				switch {
				case err != nil:
					return err
				case reached(payer.Budget, a.spent):
					refused = usedUp(payer, a.spent)
					return refused
				case reached(payer.Budget, a.spent, a.held):
					refused = errHeld
				}
				_, err = tx.Exec(`INSERT INTO llm_holds VALUES ($1, $2, $3, $4, $5)`, id, payer.TokenID, l.db.Replica(), most.Input+most.Output, most.USD)
				if err != nil {
					return err
				}
			}
			return refused
		})
	}
	if err == nil || refused != nil {
		return release, refused
	}
	l.log.Error("could not check a budget", "error", err)
	l.mu.Lock()
	defer l.mu.Unlock()
	release(llm.Charge{}) // the commit may have happened
	return nil, process.Errorf(process.Unavailable, "could not check the budget, as the database failed: try again, or see the gateway's log")
}

func lockAccount(tx *store.Tx, tokenID string) (a account, err error) {
	err = tx.Query(store.Into(&a.spent.Tokens, &a.spent.USD),
		`INSERT INTO llm_spent VALUES ($1, 0, 0) ON CONFLICT (token_id) DO UPDATE SET token_id = $1 RETURNING tokens, usd`, tokenID)
	if err == nil {
		err = tx.Query(store.Into(&a.held.Tokens, &a.held.USD),
			`SELECT COALESCE(SUM(tokens), 0)::bigint, COALESCE(SUM(usd), 0) FROM llm_holds WHERE token_id = $1`, tokenID)
	}
	return a, err
}

// dropOrphans frees what was held by replicas that are gone.
func (l *Ledger) dropOrphans(ctx context.Context) error {
	_, err := l.db.Exec(ctx, `DELETE FROM llm_holds WHERE replica NOT IN (SELECT id FROM replicas)`)
	return err
}
