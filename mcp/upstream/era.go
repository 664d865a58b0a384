package upstream

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	wire "github.com/mark3labs/mcp-go/mcp"

	"github.com/yaogate/yaogate/internal/background"
	"github.com/yaogate/yaogate/internal/rawjson"
	"github.com/yaogate/yaogate/mcp"
	"github.com/yaogate/yaogate/process"
)

const (
	discover   = "server/discover"
	initialize = "initialize"
	listen     = "subscriptions/listen"
	callTool   = "tools/call"
	listTools  = "tools/list"
	cancelled  = "notifications/cancelled"

	// probeTimeout is how long a server may be silent before it is taken for an older one.
	probeTimeout = 3 * time.Second
	// maxRounds limits how often a newer server may ask for input during one call.
	maxRounds = 32
)

func isModern(version string) bool { return version == wire.ProtocolVersion20260728 }

func clientInfo(version string) json.RawMessage {
	return rawjson.Object{}.With("name", rawjson.Quote("yaogate")).With("version", rawjson.Quote(version)).Encode()
}

// withMeta adds what r's revision wants, and nothing that an older server could reject.
func withMeta(params rawjson.Object, r *request, id json.RawMessage, ourVersion string, trace process.Trace) rawjson.Object {
	var meta, capabilities rawjson.Object
	trace.Inject(func(name, value string) { meta = meta.With(name, rawjson.Quote(value)) })
	if r.peer != nil {
		meta = meta.With("progressToken", id)
	}
	if isModern(r.version) {
		if r.peer != nil {
			meta = meta.With(wire.MetaKeyLogLevel, rawjson.Quote("debug")) // the client's own level filters them
			capabilities = slices.DeleteFunc(rawjson.Parse(r.peer.Capabilities()), func(m rawjson.Member) bool {
				return m.Name != "sampling" && m.Name != "elicitation"
			})
		}
		meta = meta.With(wire.MetaKeyProtocolVersion, rawjson.Quote(r.version)).
			With(wire.MetaKeyClientInfo, clientInfo(ourVersion)).With(wire.MetaKeyClientCapabilities, capabilities.Encode())
	}
	if meta == nil {
		return params
	}
	return slices.Clone(params).With("_meta", meta.Encode())
}

// handshake finds a revision that the server speaks, trying the newer era first if probe is set.
func (c *conn) handshake(ctx context.Context, probe bool) error {
	if probe {
		brief, cancel := context.WithTimeout(ctx, probeTimeout)
		defer cancel()
		if c.discover(brief) == nil {
			return nil
		}
		if c.life.Err() != nil {
			return context.Cause(c.life)
		}
	}
	err := c.initialize(ctx)
	// A server of the newer era alone may have been too slow for the probe.
	if _, refused := errors.AsType[*rpcError](err); refused && c.discover(ctx) == nil {
		return nil
	}
	return err
}

func (c *conn) discover(ctx context.Context) error {
	const version = wire.ProtocolVersion20260728
	result, err := c.request(ctx, &request{method: discover, version: version}, nil)
	if err != nil {
		return err
	}
	var versions []string
	if json.Unmarshal(rawjson.Find(result, "supportedVersions"), &versions) != nil || !slices.Contains(versions, version) {
		return errors.New("it does not list " + version)
	}
	c.greeted(version, result, rawjson.Find(result, "_meta", wire.MetaKeyServerInfo))
	return nil
}

func (c *conn) initialize(ctx context.Context) error {
	// No roots: callers share the session, and a file server takes roots for its allowed folders.
	result, err := c.request(ctx, &request{method: initialize}, rawjson.Object{}.
		With("protocolVersion", rawjson.Quote(wire.LATEST_LEGACY_PROTOCOL_VERSION)).
		With("capabilities", json.RawMessage(`{"sampling":{},"elicitation":{}}`)).
		With("clientInfo", clientInfo(c.server.Version)))
	if err != nil {
		return err
	}
	version := rawjson.Text(rawjson.Find(result, "protocolVersion"))
	if !wire.IsValidProtocolVersion(version) {
		return fmt.Errorf("it speaks the revision %q of MCP, which yaogate does not", version)
	}
	c.greeted(version, result, rawjson.Find(result, "serverInfo"))
	if err := c.post(ctx, encode(nil, "notifications/initialized", "params", json.RawMessage("{}"))); err != nil {
		return err
	}
	if c.capabilities.Get("logging") != nil {
		brief, cancel := context.WithTimeout(ctx, probeTimeout)
		defer cancel()
		_, _ = c.ask(brief, "logging/setLevel", rawjson.Object{}.With("level", rawjson.Quote("debug"))) // it is only a wish
	}
	return nil
}

func (c *conn) greeted(version string, result, info json.RawMessage) {
	c.mu.Lock() // an abandoned probe may still be on its way
	defer c.mu.Unlock()
	c.version, c.capabilities = version, rawjson.Parse(rawjson.Find(result, "capabilities"))
	_ = json.Unmarshal(info, &c.info) // it is only shown
}

// ask makes a request of the gateway's own.
func (c *conn) ask(ctx context.Context, method string, params rawjson.Object) (json.RawMessage, error) {
	return c.request(ctx, &request{method: method, version: c.version}, params)
}

// call makes a request for ctx's call, if it has one. Its result is the same in both eras.
func (c *conn) call(ctx context.Context, method string, params rawjson.Object, tool *wire.Tool) (json.RawMessage, error) {
	call, peer := process.CallFrom(ctx), mcp.PeerFrom(ctx)
	for round, next := 0, params; ; round++ {
		raw, err := c.request(ctx, &request{method: method, version: c.version, tool: tool, call: call, peer: peer}, next)
		switch {
		case round > 0 && ranNothing(err):
			return nil, errors.New(err.Error()) // the earlier rounds did run
		case err != nil:
			return nil, err
		case raw[0] != '{':
			return nil, errors.New("its result is not a JSON object")
		case !isModern(c.version):
			return raw, nil
		}
		result := rawjson.Parse(raw)
		if rawjson.Text(result.Get("resultType")) != "input_required" {
			return withoutEra(result).Encode(), nil
		}
		if round == maxRounds {
			return nil, fmt.Errorf("it asked for input more than %d times in one call", maxRounds)
		}
		responses, err := gatherInput(ctx, peer, rawjson.Parse(result.Get("inputRequests")))
		if err != nil {
			return nil, err
		}
		if next = slices.Clone(params); responses != nil {
			next = next.With("inputResponses", responses.Encode())
		} else {
			background.Sleep(ctx, firstBackoff) // it is busy, and says to come back
		}
		if state := result.Get("requestState"); state != nil {
			next = next.With("requestState", state)
		}
	}
}

func withoutEra(result rawjson.Object) rawjson.Object {
	if meta := rawjson.Parse(result.Get("_meta")).Without(wire.MetaKeyServerInfo); len(meta) > 0 {
		result = result.With("_meta", meta.Encode())
	} else {
		result = result.Without("_meta")
	}
	return result.Without("resultType", "ttlMs", "cacheScope")
}

func gatherInput(ctx context.Context, peer mcp.Peer, requests rawjson.Object) (responses rawjson.Object, err error) {
	for _, r := range requests {
		method, response := rawjson.Text(rawjson.Find(r.Value, "method")), json.RawMessage(`{"roots":[]}`)
		switch {
		case method == mcp.ListRoots:
		case peer == nil || method != mcp.Sample && method != mcp.Elicit:
			return nil, process.Errorf(process.FailedPrecondition, "the server needs an answer to %s: call it from an MCP client that can give one", method)
		default:
			if response, err = peer.Request(ctx, method, rawjson.Parse(rawjson.Find(r.Value, "params")).Encode()); err != nil {
				return nil, err
			}
		}
		responses = responses.With(r.Name, response)
	}
	return responses, nil
}

// hear keeps open whatever the server needs for its notifications, until ctx ends.
func (c *conn) hear(ctx context.Context, uris map[string]bool) {
	web, overHTTP := c.transport.(*streamable)
	filter := wire.SubscriptionFilter{
		ToolsListChanged: c.announces("tools"), PromptsListChanged: c.announces("prompts"), ResourcesListChanged: c.announces("resources"),
		ResourceSubscriptions: slices.Sorted(maps.Keys(uris)),
	}
	for pause, again := firstBackoff, false; ctx.Err() == nil; pause, again = min(2*pause, maxBackoff), true {
		began := time.Now()
		switch {
		case isModern(c.version) && !filter.IsEmpty():
			notifications, _ := json.Marshal(filter) // booleans and strings
			_, err := c.ask(ctx, listen, rawjson.Object{}.With("notifications", notifications))
			if _, refused := errors.AsType[*rpcError](err); refused {
				return
			}
		case isModern(c.version), !overHTTP, !web.hear(ctx, again):
			return
		}
		if time.Since(began) > maxBackoff {
			pause = firstBackoff
		}
		background.Sleep(ctx, pause)
	}
}

func (c *conn) announces(list string) bool {
	return string(rawjson.Find(c.capabilities.Get(list), "listChanged")) == "true"
}
