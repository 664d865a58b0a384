package dialect

import jsonv2 "github.com/go-json-experiment/json"

// Usage counts a request's tokens. Input includes those read from and written to
// the cache, and Output those spent on reasoning.
type Usage struct {
	Input, CacheRead, CacheWrite int64
	Output, Reasoning            int64
}

// A Meter gathers the usage that a provider reports, in any dialect. Counts are
// cumulative, so the last value of each field wins.
type Meter struct {
	Usage
	// HasInput and HasOutput say that the provider has given that count.
	HasInput, HasOutput bool
	// uncached is Anthropic's input_tokens, which leaves the cache out.
	uncached int64
}

type reportedUsage struct {
	Prompt        *int64  `json:"prompt_tokens"`
	Completion    *int64  `json:"completion_tokens"`
	Total         *int64  `json:"total_tokens"`
	Input         *int64  `json:"input_tokens"`
	Output        *int64  `json:"output_tokens"`
	CacheRead     *int64  `json:"cache_read_input_tokens"`
	CacheWrite    *int64  `json:"cache_creation_input_tokens"`
	PromptDetails details `json:"prompt_tokens_details"`
	InputDetails  details `json:"input_tokens_details"`
	OfCompletion  details `json:"completion_tokens_details"`
	OfOutput      details `json:"output_tokens_details"`
}

type details struct {
	Cached    *int64 `json:"cached_tokens"`
	Written   *int64 `json:"cache_write_tokens"`
	Reasoning *int64 `json:"reasoning_tokens"`
	Thinking  *int64 `json:"thinking_tokens"`
}

// Read takes a "usage" object of an API.
func (m *Meter) Read(api API, raw []byte) {
	var u reportedUsage
	if len(raw) == 0 || jsonv2.Unmarshal(raw, &u, lenient) != nil {
		return
	}
	take := func(to *int64, from ...*int64) (found bool) {
		for _, n := range from {
			if n != nil {
				*to, found = min(max(0, *n), 1<<40), true
			}
		}
		return found
	}
	m.HasOutput = take(&m.Output, u.Output, u.Completion) || m.HasOutput
	take(&m.Reasoning, u.OfCompletion.Reasoning, u.OfOutput.Reasoning, u.OfOutput.Thinking)
	take(&m.CacheRead, u.CacheRead, u.PromptDetails.Cached, u.InputDetails.Cached)
	take(&m.CacheWrite, u.CacheWrite, u.PromptDetails.Written, u.InputDetails.Written)
	if api != Messages {
		m.HasInput = take(&m.Input, u.Input, u.Prompt) || m.HasInput
		// Gemini and xAI count reasoning in the total alone.
		if total := int64(0); m.HasInput && m.HasOutput && take(&total, u.Total) {
			m.Output = max(m.Output, total-m.Input)
		}
		return
	}
	m.HasInput = take(&m.uncached, u.Input) || m.HasInput
	m.Input = m.uncached + m.CacheRead + m.CacheWrite
}

// Uncached returns the input that had nothing to do with the cache.
func (u Usage) Uncached() int64 { return max(0, u.Input-u.CacheRead-u.CacheWrite) }

func (u Usage) forOpenAI() Object {
	o := Pairs("prompt_tokens", u.Input, "completion_tokens", u.Output, "total_tokens", u.Input+u.Output,
		"prompt_tokens_details", Pairs("cached_tokens", u.CacheRead, "cache_write_tokens", u.CacheWrite))
	if u.Reasoning > 0 {
		o.Set("completion_tokens_details", Pairs("reasoning_tokens", u.Reasoning))
	}
	return o
}

func (u Usage) forAnthropic() Object {
	return Pairs("input_tokens", u.Uncached(), "output_tokens", u.Output,
		"cache_read_input_tokens", u.CacheRead, "cache_creation_input_tokens", u.CacheWrite)
}
