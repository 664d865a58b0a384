// Package usage counts what callers have had of the models, and holds tokens to
// their budgets.
package usage

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math"
	"net/http"
	"strconv"
	"sync"
	"time"

	"github.com/yaogate/yaogate/internal/store"
	"github.com/yaogate/yaogate/llm"
	"github.com/yaogate/yaogate/process"
)

// heldPoll is how often a request that waits looks whether those on other replicas have ended.
const heldPoll = 250 * time.Millisecond

// A Ledger implements llm.Ledger. It writes in groups, and decides in memory unless it has replicas.
type Ledger struct {
	db   *store.DB
	log  *slog.Logger
	stop func()
	// writing orders flushes, so that a reader who flushes sees all that came before.
	writing sync.Mutex
	// urgent asks for a flush that others may be waiting for.
	urgent chan struct{}

	mu       sync.Mutex
	accounts map[string]*account      // by token id
	turns    map[string]chan struct{} // by token id
	unsaved  batch
	// settled is closed, and replaced, when a request under a budget ends.
	settled chan struct{}
}

// An account is the state of one token's budget.
type account struct {
	spent, held process.Budget
	inFlight    int
}

func add(to *process.Budget, c llm.Charge, sign int64) {
	to.Tokens += sign * (c.Input + c.Output)
	to.USD += float64(sign) * c.USD
}

// reached reports whether used leaves nothing of budget.
func reached(budget process.Budget, used ...process.Budget) bool {
	var sum process.Budget
	for _, u := range used {
		sum.Tokens, sum.USD = sum.Tokens+u.Tokens, sum.USD+u.USD
	}
	// Sums of prices are a hair off in binary.
	return budget.Tokens > 0 && sum.Tokens >= budget.Tokens || budget.USD > 0 && sum.USD >= budget.USD*(1-1e-9)
}

// Begin admits a request while every budget above its caller has something left,
// counting the most that requests in flight may use. If only those stand in the
// way it waits for them, so a budget is overshot by one request at most.
func (l *Ledger) Begin(ctx context.Context, most llm.Charge) (settle func(llm.Charge), err error) {
	who := process.CallerFrom(ctx).Identity
	var payers []*process.Identity
	for id := who; id != nil; id = id.Parent {
		if id.Budget.USD > 0 && !most.Priced {
			return nil, refusal(process.FailedPrecondition, "model_not_priced",
				"this token has a budget in dollars, and the connector %s states no price for %s: choose another model, or add it to the connector's prices", most.Connector, most.Model)
		}
		if id.Budget != (process.Budget{}) {
			payers = append(payers, id)
		}
	}
	var release func(llm.Charge)
	if len(payers) > 0 {
		if release, err = l.await(ctx, payers, most); err != nil {
			return nil, err
		}
	}
	return func(actual llm.Charge) {
		l.mu.Lock()
		defer l.mu.Unlock()
		if l.unsaved.count(who, payers, actual, time.Now()); release != nil {
			release(actual)
			close(l.settled)
			l.settled = make(chan struct{})
		}
	}, nil
}

// await holds most on the payers' accounts as soon as it can. release needs l.mu.
func (l *Ledger) await(ctx context.Context, payers []*process.Identity, most llm.Charge) (release func(actual llm.Charge), err error) {
	hold, poll := l.hold, (<-chan time.Time)(nil)
	if l.db.Shared() {
		turn := l.turnOf(payers[0].TokenID)
		select {
		case turn <- struct{}{}:
			defer func() { <-turn }()
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		}
		hold, poll = l.holdShared, time.Tick(heldPoll)
	}
	for {
		l.mu.Lock()
		settled := l.settled
		l.mu.Unlock()
		if release, err = hold(ctx, payers, most); !errors.Is(err, errHeld) {
			return release, err
		}
		select {
		case <-settled:
		case <-poll:
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		}
	}
}

// hold fails with errHeld if only requests in flight stand in the way.
func (l *Ledger) hold(_ context.Context, payers []*process.Identity, most llm.Charge) (release func(llm.Charge), err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	var accounts []*account
	for _, id := range payers {
		a := l.accounts[id.TokenID]
		if a == nil {
			a = &account{}
			l.accounts[id.TokenID] = a
		}
		if reached(id.Budget, a.spent) {
			return nil, usedUp(id, a.spent)
		}
		if reached(id.Budget, a.spent, a.held) {
			err = errHeld
		}
		accounts = append(accounts, a)
	}
	if err != nil {
		return nil, err
	}
	for _, a := range accounts {
		add(&a.held, most, 1)
		a.inFlight++
	}
	return func(actual llm.Charge) {
		for _, a := range accounts {
			add(&a.spent, actual, 1)
			if add(&a.held, most, -1); a.inFlight == 1 {
				a.held = process.Budget{} // leaves no rounding behind
			}
			a.inFlight--
		}
	}, nil
}

func usedUp(id *process.Identity, spent process.Budget) error {
	e := refusal(process.ResourceExhausted, "insufficient_quota",
		"the budget of the token %s is used up (%s of %s): ask for a new token", id.TokenID, describe(spent, id.Budget), describe(id.Budget, id.Budget))
	e.Status = http.StatusPaymentRequired // which no client retries
	return e
}

func refusal(code process.Code, reason, format string, args ...any) *process.Error {
	e := process.Errorf(code, format, args...)
	e.Reason = reason
	return e
}

// describe writes an amount in the units that a budget has.
func describe(amount, budget process.Budget) string {
	switch {
	case budget.USD == 0:
		return fmt.Sprintf("%d model tokens", amount.Tokens)
	case budget.Tokens == 0:
		return dollars(amount.USD)
	}
	return fmt.Sprintf("%d model tokens and %s", amount.Tokens, dollars(amount.USD))
}

// dollars has no exponent, and is rounded to hide the error of a sum.
func dollars(usd float64) string {
	return "$" + strconv.FormatFloat(math.Round(usd*1e9)/1e9, 'f', -1, 64)
}

// TokenEnded is the hook for a token's end, after which its account is of no use.
func (l *Ledger) TokenEnded(id *process.Identity) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if id.Budget != (process.Budget{}) {
		delete(l.accounts, id.TokenID)
		delete(l.turns, id.TokenID)
		l.unsaved.ended = append(l.unsaved.ended, id.TokenID)
	}
}
