package server

import (
	"sync"

	"github.com/yaogate/yaogate/internal/app"
	"github.com/yaogate/yaogate/process"
)

// A liveRegistry serves the last load's processes, with those that come and go
// between loads. It has a lock of its own, since afterLoad may wait for them.
type liveRegistry struct {
	pipeline *process.Pipeline

	mu     sync.Mutex
	loaded *process.Registry
	adders []func(*process.Registry)
}

// reset makes load serve, and returns the registry that does.
func (l *liveRegistry) reset(load *app.Load) *process.Registry {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.loaded, l.adders = load.Registry, load.Live
	return l.swap()
}

// refresh follows a change in what the load's Live functions add.
func (l *liveRegistry) refresh() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.swap()
}

func (l *liveRegistry) swap() *process.Registry {
	r := l.loaded.Clone()
	for _, add := range l.adders {
		add(r)
	}
	l.pipeline.Swap(r)
	return r
}
