package gateway

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"hash/crc32"
	"strings"
	"sync"
	"time"

	"github.com/yaogate/yaogate/agent"
	"github.com/yaogate/yaogate/internal/app"
	"github.com/yaogate/yaogate/internal/store"
	"github.com/yaogate/yaogate/process"
)

var errDelivered = errors.New("the message already has a run")

// registerRouting adds the processes for messages, created agents and bindings to r.
func (g *Gateway) registerRouting(r *process.Registry) error {
	return errors.Join(
		process.Register(r, process.Spec{
			Name: "gateway.RouteMessage", Timeout: watchTimeout,
			Doc: "Have an agent answer a message from a channel, under that channel's rules. A repeated message_id gets the first one's run.",
		}, g.routeMessage),
		g.registerAgents(r), g.registerBindings(r),
	)
}

// A delivery is a message without its text. Hooks and prompts get it as metadata.
type delivery struct {
	Channel        string `json:"channel" jsonschema:"where it comes from, such as slack" audit:"note"`
	ConversationID string `json:"conversation_id"`
	Sender         string `json:"sender" audit:"note"`
	MessageID      string `json:"message_id" jsonschema:"unique within the conversation"`
	Direct         bool   `json:"is_direct_message,omitzero" jsonschema:"it needs no mention"`
}

type routeInput struct {
	delivery
	Text string   `json:"text" jsonschema:"at most 256 KiB"`
	Wait *float64 `json:"wait_seconds,omitzero" jsonschema:"return after this long even if the run has not ended; 0 only queues it"`
}

func (in routeInput) check() error {
	switch {
	case strings.TrimSpace(in.Text) == "" || len(in.Text) > maxPayloadBytes:
		return process.Errorf(process.InvalidArgument, "text must be 1 to %d bytes, and not only spaces", maxPayloadBytes)
	case in.Wait != nil && (*in.Wait < 0 || *in.Wait > watchTimeout.Seconds()):
		return process.Errorf(process.InvalidArgument, "wait_seconds must be from 0 to %v: leave it out to wait for the answer", watchTimeout.Seconds())
	}
	return cmp.Or(checkName("channel", in.Channel), checkName("conversation_id", in.ConversationID),
		checkName("sender", in.Sender), checkName("message_id", in.MessageID))
}

type routeOutput struct {
	Accepted  bool     `json:"accepted"`
	Reason    string   `json:"decision_reason" jsonschema:"routed, unknown_channel, sender_not_allowed, mention_required or queue_full"`
	SessionID string   `json:"session_id,omitzero"`
	RunID     string   `json:"run_id,omitzero" audit:"note"`
	AgentID   string   `json:"agent_id,omitzero"`
	State     runState `json:"state,omitzero" jsonschema:"the run's"`
	Outputs   []string `json:"outputs" jsonschema:"the agent's replies, once the run has succeeded"`
}

func (g *Gateway) routeMessage(ctx context.Context, in routeInput) (routeOutput, error) {
	if err := in.check(); err != nil {
		return routeOutput{}, err
	}
	runID, refusal, err := g.accept(ctx, in)
	if err != nil || refusal != "" {
		return routeOutput{Reason: refusal}, err
	}
	patience := ctx
	if in.Wait != nil {
		var cancel context.CancelFunc
		patience, cancel = context.WithTimeout(ctx, time.Duration(*in.Wait*float64(time.Second)))
		defer cancel()
	}
	info, err := g.wait(patience, runID)
	if err != nil && patience.Err() != nil {
		info, err = g.getRun(ctx, runRef{runID})
	}
	return routeOutput{true, "routed", info.SessionID, runID, info.AgentID, info.State, info.Outputs}, cmp.Or(err, info.err())
}

// accept returns the message's one run, or why it gets none. A refusal is not
// stored, so strangers fill no disk, and a full queue can be tried again.
func (g *Gateway) accept(ctx context.Context, in routeInput) (runID, refusal string, err error) {
	conversation := fmt.Sprintf("%q", []string{process.CallerFrom(ctx).Subject, in.Channel, in.ConversationID})
	digest := digestOf(conversation + in.MessageID)
	// The table decides which delivery is first. This keeps the order of arrival,
	// and keeps repeats from holding places in the queue until they are found out.
	lock := &g.arrivals[crc32.ChecksumIEEE([]byte(conversation))%uint32(len(g.arrivals))]
	lock.Lock()
	defer lock.Unlock()
	if runID, err = g.runOf(ctx, digest); err != nil || runID != "" {
		return runID, "", err
	}
	rules, known := g.cfg.Channel(in.Channel)
	switch {
	case !known:
		return "", "unknown_channel", nil
	case !rules.Allows(in.Sender):
		return "", "sender_not_allowed", nil
	case !in.Direct && !rules.Addressed(in.Text):
		return "", "mention_required", nil
	}
	runID, err = g.submitMessage(ctx, in, rules, digest)
	if errors.Is(err, errDelivered) {
		runID, err = g.runOf(ctx, digest)
	} else if err != nil && process.AsError(err).Reason == reasonQueueFull {
		return "", reasonQueueFull, nil
	}
	return runID, "", err
}

// arrivals are locks that conversations share by their hash.
type arrivals [1024]sync.Mutex

func (g *Gateway) submitMessage(ctx context.Context, in routeInput, rules app.Channel, digest string) (string, error) {
	s, _, err := g.ensureSession(ctx, in.sessionKey(rules.SessionPerSender))
	if err != nil {
		return "", err
	}
	chosen, err := g.resolveAgent(ctx, place{Channel: in.Channel, SessionID: s.ID})
	if err != nil {
		return "", err
	}
	options, err := process.Marshal(map[string]delivery{"metadata": in.delivery})
	if err != nil {
		return "", err
	}
	return g.submit(ctx, submission{
		session: s, agentID: chosen.AgentID, input: agent.Input{Text: in.Text, Options: options}, maxOpen: rules.Depth(),
		claim: func(tx *store.Tx, runID string) error {
			n, err := tx.Exec(`INSERT INTO gateway_messages (digest, run_id) VALUES ($1, $2) ON CONFLICT DO NOTHING`, digest, runID)
			if err == nil && n == 0 {
				return errDelivered
			}
			return err
		},
	})
}

func (g *Gateway) runOf(ctx context.Context, digest string) (runID string, err error) {
	err = g.cfg.DB.Query(ctx, store.Into(&runID), `SELECT run_id FROM gateway_messages WHERE digest = $1`, digest)
	return runID, err
}

// sessionKey escapes its parts, so that no id can spell another conversation's key.
func (d delivery) sessionKey(perSender bool) string {
	escape := strings.NewReplacer("%", "%25", ":", "%3A").Replace
	key := "channel:" + escape(d.Channel) + ":" + escape(d.ConversationID)
	if perSender {
		key += ":" + escape(d.Sender)
	}
	if len(key) > maxNameBytes {
		return "channel:" + digestOf(key)
	}
	return key
}

func digestOf(text string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(text))) }
