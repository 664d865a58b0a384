package app

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/yaogate/yaogate/process"
)

// A Connector is a file of connectors/ that has been parsed. It holds nothing
// open until one of its processes is called.
type Connector interface {
	// Processes are named prefix, a dot and a method.
	Processes(prefix string) ([]*process.Process, error)
	// Close releases what it holds, once its calls in flight have ended.
	Close()
}

// A ConnectorType is one value of a connector's "type".
type ConnectorType struct {
	// Family is the first segment of its processes' names.
	Family string
	Parse  func(*Document) (Connector, []Problem)
}

// Connectors is the Part that loads connectors/, which several families share.
type Connectors struct {
	types  map[string]ConnectorType
	docs   Documents[*connector]
	live   map[string]Item[*connector] // by id
	loaded map[File]Connector
}

type connector struct {
	Connector
	prefix    string
	processes []*process.Process
}

// Add makes a type known, before the first load.
func (c *Connectors) Add(name string, t ConnectorType) {
	if c.types == nil {
		c.types = map[string]ConnectorType{}
	}
	c.types[name] = t
}

// Load implements Part.
func (c *Connectors) Load(_ context.Context, l *Load) {
	live := map[string]Item[*connector]{}
	c.loaded = map[File]Connector{}
	for _, item := range c.docs.Load(l, "connectors", "conn", c.parse) {
		if item.Refusal != nil {
			for _, t := range c.types {
				l.Registry.Refuse(t.Family+"."+process.Segment(item.ID), item.Refusal)
			}
			continue
		}
		if old := c.live[item.ID]; old.Version == item.Version {
			item.Value = old.Value
		}
		live[item.ID] = item
		if err := item.Value.build(); err != nil {
			l.Report(Problem{File: item.Path, Message: item.refs.redact(err.Error())})
		} else if item.Register(l, item.Value.processes...) {
			c.loaded[item.File] = item.Value.Connector
		}
	}
	l.AfterSwap(func() { c.replace(live) })
}

// Loaded returns the connectors of the load in progress, for a Part that comes later in it.
func (c *Connectors) Loaded() map[File]Connector { return c.loaded }

func (c *connector) build() (err error) {
	if c.processes == nil {
		c.processes, err = c.Processes(c.prefix)
	}
	return err
}

func (c *Connectors) parse(file File, doc *Document) (*connector, []Problem) {
	var head struct {
		Type string `json:"type"`
	}
	if p, broken := First(doc.Decode(&head), Broken); broken {
		return nil, []Problem{p}
	}
	names := slices.Sorted(maps.Keys(c.types))
	known, near := strings.Join(names, ", "), process.Nearest(head.Type, names)
	t, ok := c.types[head.Type]
	switch {
	case head.Type == "":
		return nil, []Problem{doc.Problem("/type", Broken, `a connector needs a "type": one of %s`, known)}
	case !ok && near != "":
		return nil, []Problem{doc.Problem("/type", Broken, "there is no connector type %q: did you mean %q?", head.Type, near)}
	case !ok:
		return nil, []Problem{doc.Problem("/type", Unsupported, "connectors of type %q are not supported: yaogate has %s", head.Type, known)}
	}
	parsed, problems := t.Parse(doc)
	return &connector{Connector: parsed, prefix: t.Family + "." + process.Segment(file.ID)}, problems
}

func (c *Connectors) replace(live map[string]Item[*connector]) {
	for id, old := range c.live {
		if live[id].Value != old.Value {
			old.Value.Close()
		}
	}
	c.live = live
}

// Close closes every connector.
func (c *Connectors) Close() error {
	c.replace(nil)
	return nil
}
