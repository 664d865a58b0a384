package telemetry

import (
	"context"
	"maps"
	"math"
	"slices"
	"sync/atomic"

	"github.com/yaogate/yaogate/llm"
)

// maxConnectors bounds those that are told apart. Models are not, as callers name them.
const maxConnectors = 100

type modelCounts struct{ input, output, nanoUSD atomic.Int64 }

// Meter returns a ledger that counts what next is charged.
func (t *Telemetry) Meter(next llm.Ledger) llm.Ledger { return meter{next, t} }

type meter struct {
	llm.Ledger
	t *Telemetry
}

func (m meter) Begin(ctx context.Context, most llm.Charge) (func(llm.Charge), error) {
	settle, err := m.Ledger.Begin(ctx, most)
	if err != nil {
		return nil, err
	}
	return func(actual llm.Charge) {
		row := m.t.models.row(actual.Connector, other, maxConnectors)
		row.input.Add(actual.Input)
		row.output.Add(actual.Output)
		row.nanoUSD.Add(int64(math.Round(actual.USD * 1e9)))
		settle(actual)
	}, nil
}

func (t *Telemetry) reportModels(p *page) {
	rows := t.models.all()
	connectors := slices.Sorted(maps.Keys(rows))
	p.family("yaogate_model_tokens_total", "Model tokens used.")
	for _, c := range connectors {
		p.sample("", float64(rows[c].input.Load()), "connector", c, "direction", "input")
		p.sample("", float64(rows[c].output.Load()), "connector", c, "direction", "output")
	}
	p.family("yaogate_model_cost_dollars_total", "What the models that have a price have cost.")
	for _, c := range connectors {
		p.sample("", float64(rows[c].nanoUSD.Load())/1e9, "connector", c)
	}
}
