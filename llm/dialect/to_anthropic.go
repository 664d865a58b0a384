package dialect

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// thinkingBudgets are tokens by reasoning effort, for models that take no effort.
var thinkingBudgets = map[string]int{"minimal": 1024, "low": 1024, "medium": 4096, "high": 16384, "xhigh": 32768, "max": 32768}

// ChatAsMessages translates a request. Options that Anthropic lacks and that only
// tune sampling, such as seed, are dropped; content that it lacks is refused.
// thinks is the type of the connector's default thinking: if that is adaptive, a
// reasoning effort is sent as one, and not as a budget.
func ChatAsMessages(in Object, thinks string) (Object, error) {
	if err := checkSize(in); err != nil {
		return nil, err
	}
	if Field[int](in, "n") > 1 {
		return nil, invalid("an anthropic connector gives one choice: leave n out")
	}
	out := in.Only("model", "max_tokens", "top_p", "top_k", "thinking", "cache_control")
	if limit := in.Get("max_completion_tokens"); limit != nil {
		out.Set("max_tokens", limit)
	}
	if in.Get("temperature") != nil {
		out.Set("temperature", min(1, Field[float64](in, "temperature"))) // OpenAI's goes to 2
	}
	if stop := in.Get("stop"); stop != nil && stop[0] == '"' {
		out.Set("stop_sequences", []string{in.Text("stop")})
	} else if stop != nil {
		out.Set("stop_sequences", stop)
	}
	if user := in.Text("user"); user != "" {
		out.Set("metadata", Pairs("user_id", user))
	}
	system, messages, err := messagesForAnthropic(in)
	if err != nil {
		return nil, err
	}
	var config Object
	switch format := Field[Object](in, "response_format"); format.Text("type") {
	case "json_schema":
		config.Set("format", Pairs("type", "json_schema", "schema", Field[Object](format, "json_schema").Get("schema")))
	case "json_object":
		system = append(system, Pairs("type", "text", "text", "Answer with one JSON object and nothing else."))
	}
	if effort := in.Text("reasoning_effort"); effort == "none" && thinks != "" {
		out.Fill(Pairs("thinking", Pairs("type", "disabled")))
	} else if effort != "" && thinks == "adaptive" {
		config.Set("effort", strings.Replace(effort, "minimal", "low", 1))
	} else if budget := thinkingBudgets[effort]; budget > 0 {
		out.Fill(Pairs("thinking", Pairs("type", "enabled", "budget_tokens", budget)))
	}
	if config != nil {
		out.Set("output_config", config)
	}
	if system != nil {
		out.Set("system", system)
	}
	out.Set("messages", messages)
	return out, toolsForAnthropic(in, &out)
}

func toolsForAnthropic(in Object, out *Object) error {
	tools, err := objects(in, "tools")
	if err != nil || len(tools) == 0 {
		return err
	}
	for i, tool := range tools {
		function := Field[Object](tool, "function")
		if function == nil {
			return invalid("an anthropic connector takes only tools of type function, not %.40q", tool.Text("type"))
		}
		schema := Field[Object](function, "parameters")
		schema.Fill(Pairs("type", "object"))
		tools[i] = slices.Concat(function.Only("name", "description", "strict"), Pairs("input_schema", schema), tool.Only("cache_control"))
	}
	out.Set("tools", tools)
	choice := Pairs("type", cmp.Or(map[string]string{"required": "any", "none": "none"}[in.Text("tool_choice")], "auto"))
	if name := Field[Object](Field[Object](in, "tool_choice"), "function").Text("name"); name != "" {
		choice = Pairs("type", "tool", "name", name)
	}
	if string(in.Get("parallel_tool_calls")) == "false" && choice.Text("type") != "none" {
		choice.Set("disable_parallel_tool_use", true)
	}
	if len(choice) > 1 || choice.Text("type") != "auto" {
		out.Set("tool_choice", choice)
	}
	return nil
}

type turn struct {
	Role    string   `json:"role"`
	Content []Object `json:"content"`
}

// messagesForAnthropic joins neighbours of one role, so that the results of
// parallel tool calls make one user message.
func messagesForAnthropic(in Object) (system []Object, turns []turn, err error) {
	messages, err := objects(in, "messages")
	if err != nil {
		return nil, nil, err
	}
	for _, m := range messages {
		role := m.Text("role")
		blocks, err := blocksOf(m)
		if err != nil {
			return nil, nil, err
		}
		switch role {
		case "system", "developer", "user":
		case "assistant":
			if blocks, err = withCallsAndThinking(blocks, m); err != nil {
				return nil, nil, err
			}
		case "tool":
			result := Pairs("type", "tool_result", "tool_use_id", safeID(m.Text("tool_call_id")))
			if len(blocks) > 0 {
				result.Set("content", blocks)
			}
			role, blocks = "user", []Object{result}
		default:
			return nil, nil, invalid("a message has the role %.40q: use system, user, assistant or tool", role)
		}
		if len(blocks) > 0 {
			blocks[len(blocks)-1].Fill(m.Only("cache_control"))
		}
		switch last := len(turns) - 1; {
		case role == "system" || role == "developer":
			system = append(system, blocks...)
		case last >= 0 && turns[last].Role == role:
			turns[last].Content = append(turns[last].Content, blocks...)
		case len(blocks) > 0:
			turns = append(turns, turn{role, blocks})
		}
	}
	return system, turns, nil
}

func blocksOf(message Object) (blocks []Object, err error) {
	content, err := parts(message, "content")
	for _, part := range content {
		var block Object
		switch kind := part.Text("type"); kind {
		case "text", "refusal":
			if strings.TrimSpace(part.Text(kind)) == "" {
				continue // Anthropic refuses a blank one
			}
			block = Pairs("type", "text", "text", part.Get(kind))
		case "image_url":
			block = Pairs("type", "image", "source", sourceOf(cmp.Or(Field[Object](part, kind).Text("url"), part.Text(kind))))
		case "file":
			block = Pairs("type", "document", "source", sourceOf(Field[Object](part, kind).Text("file_data")))
		default:
			return nil, invalid("an anthropic connector cannot take content of type %.40q", kind)
		}
		blocks = append(blocks, append(block, part.Only("cache_control")...))
	}
	return blocks, err
}

func sourceOf(url string) Object {
	if head, data, ok := strings.Cut(url, ";base64,"); ok && strings.HasPrefix(head, "data:") {
		return Pairs("type", "base64", "media_type", head[len("data:"):], "data", data)
	}
	return Pairs("type", "url", "url", url)
}

func withCallsAndThinking(blocks []Object, message Object) ([]Object, error) {
	calls, err := objects(message, "tool_calls")
	if err != nil {
		return nil, err
	}
	for _, o := range calls {
		call := callOf(o)
		input, ok := call.input()
		if !ok {
			return nil, invalid("the arguments of the tool call %.60q are not a JSON object", call.id)
		}
		call.id, call.extra = safeID(call.id), call.extra.Without("extra_content") // which is Gemini's
		blocks = append(blocks, call.forAnthropic(input))
	}
	thinking, err := objects(message, "thinking_blocks")
	var all []Object
	for _, block := range thinking {
		before := min(max(Field[int](block, "index"), len(all))-len(all), len(blocks))
		all, blocks = append(append(all, blocks[:before]...), block.Without("index")), blocks[before:]
	}
	return append(all, blocks...), err
}

var unsafeInID = regexp.MustCompile(`[^\w-]`)

// safeID makes another provider's id acceptable, for a conversation that has moved.
func safeID(id string) string { return unsafeInID.ReplaceAllString(id, "_") }
