package app

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yaogate/yaogate/process"
)

const (
	defaultQueueDepth = 16
	maxQueueDepth     = 100
)

// A Channel holds the rules for the messages that gateway.RouteMessage takes from one source.
type Channel struct {
	// Agent answers where no binding names another.
	Agent string `json:"agent"`
	// AllowedSenders admits everyone if it is nil, and nobody if it is empty.
	AllowedSenders []string `json:"allowed_senders"`
	// RequireMention lists words, one of which a message must hold unless it is direct.
	RequireMention   []string `json:"require_mention"`
	SessionPerSender bool     `json:"session_per_sender"`
	QueueDepth       *int     `json:"queue_depth"`
}

// Channel returns a channel's rules. An app that lists channels takes no others,
// so that a misspelt name does not get round them.
func (m *Manifest) Channel(name string) (c Channel, ok bool) {
	if c, ok = m.Channels[name]; !ok {
		c, ok = m.Channels["*"]
	}
	return c, ok || m.Channels == nil
}

// Depth returns how many messages of one session may be unanswered.
func (c Channel) Depth() int { return *cmp.Or(c.QueueDepth, new(defaultQueueDepth)) }

// Allows reports whether sender may write. Letter case counts, as it does in many services' ids.
func (c Channel) Allows(sender string) bool {
	return c.AllowedSenders == nil || slices.ContainsFunc(c.AllowedSenders, func(pattern string) bool {
		start, end, wild := strings.Cut(pattern, "*")
		rest, ok := strings.CutPrefix(sender, start)
		return ok && (rest == "" && !wild || wild && strings.HasSuffix(rest, end))
	})
}

// Addressed reports whether text has a mention as a whole word, or needs none.
func (c Channel) Addressed(text string) bool {
	if c.RequireMention == nil {
		return true
	}
	inWord := func(r rune, _ int) bool {
		return r == '_' || unicode.IsDigit(r) || unicode.IsUpper(r) || unicode.IsLower(r)
	}
	text = strings.ToLower(text)
	return slices.ContainsFunc(c.RequireMention, func(mention string) bool {
		mention = strings.ToLower(mention)
		for at := 0; ; at++ {
			i := strings.Index(text[at:], mention)
			if at += i; i < 0 {
				return false
			}
			if !inWord(utf8.DecodeLastRuneInString(text[:at])) && !inWord(utf8.DecodeRuneInString(text[at+len(mention):])) {
				return true
			}
		}
	})
}

func channelPointer(name string) string {
	return "/channels/" + strings.NewReplacer("~", "~0", "/", "~1").Replace(name)
}

// expectChannelAgents warns of a channel whose assistant the app does not have.
func (l *Load) expectChannelAgents() {
	m := l.Manifest
	for _, name := range slices.Sorted(maps.Keys(m.Channels)) {
		if id := m.Channels[name].Agent; id != "" {
			l.ExpectProcess(m.doc, channelPointer(name)+"/agent", "agent."+process.Segment(id)+".Run")
		}
	}
}

func (m *Manifest) checkChannels() []Problem {
	problems := m.checkRuleKeys("channels", "channel", m.Channels)
	for _, name := range slices.Sorted(maps.Keys(m.Channels)) {
		c, at := m.Channels[name], channelPointer(name)
		broken := func(key, format string, args ...any) {
			problems = append(problems, m.doc.Problem(at+key, Broken, format, args...))
		}
		if name != "*" && strings.Contains(name, "*") {
			broken("", `%q is not a pattern: name one channel, or use "*" for all others`, name)
		}
		for i, sender := range c.AllowedSenders {
			if key := fmt.Sprint("/allowed_senders/", i); sender == "" || strings.Count(sender, "*") > 1 {
				broken(key, "a sender must be an id, in which one * may stand for any run of characters; it is %q", sender)
			} else if reference := envReference.FindString(sender); reference != "" {
				broken(key, "%s is not set", reference)
			}
		}
		if c.RequireMention != nil && (len(c.RequireMention) == 0 || slices.Contains(c.RequireMention, "")) {
			broken("/require_mention", `require_mention must list the words that address the agent, such as ["@helper"]`)
		}
		if c.Depth() < 1 || c.Depth() > maxQueueDepth {
			broken("/queue_depth", "queue_depth must be from 1 to %d, not %d", maxQueueDepth, c.Depth())
		}
	}
	return problems
}
