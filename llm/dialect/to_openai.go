package dialect

import (
	"cmp"
	"slices"
	"strings"
)

// MessagesAsChat translates a request. Thinking is passed on as an effort only if
// reasons is set, since OpenAI's other models refuse one.
func MessagesAsChat(in Object, reasons bool) (Object, error) {
	if err := checkSize(in); err != nil {
		return nil, err
	}
	out := in.Only("model", "temperature", "top_p")
	if limit := in.Get("max_tokens"); limit != nil {
		out.Set("max_completion_tokens", limit)
	}
	if stop := Field[[]string](in, "stop_sequences"); len(stop) > 0 {
		out.Set("stop", stop)
	}
	config := Field[Object](in, "output_config")
	if schema := Field[Object](config, "format").Get("schema"); schema != nil {
		out.Set("response_format", Pairs("type", "json_schema", "json_schema", Pairs("name", "output", "schema", schema)))
	}
	if effort := effortOf(Field[Object](in, "thinking"), config.Text("effort")); effort != "" && reasons {
		out.Set("reasoning_effort", effort)
	}
	messages, err := objects(in, "messages")
	if err != nil {
		return nil, err
	}
	if system := in.Get("system"); system != nil {
		messages = slices.Insert(messages, 0, Pairs("role", "system", "content", system))
	}
	var translated []Object
	for _, m := range messages {
		more, err := messagesForOpenAI(m)
		if err != nil {
			return nil, err
		}
		translated = append(translated, more...)
	}
	out.Set("messages", translated)
	return out, toolsForOpenAI(in, &out)
}

func effortOf(thinking Object, effort string) string {
	switch budget := Field[int](thinking, "budget_tokens"); {
	case effort == "max", effort == "xhigh", effort == "" && budget > thinkingBudgets["medium"]*2:
		return "high"
	case effort != "":
		return effort
	case budget >= thinkingBudgets["medium"], thinking.Text("type") == "adaptive":
		return "medium"
	case budget > 0:
		return "low"
	}
	return ""
}

func toolsForOpenAI(in Object, out *Object) error {
	tools, err := objects(in, "tools")
	if err != nil || len(tools) == 0 {
		return err
	}
	for i, tool := range tools {
		if tool.Get("input_schema") == nil {
			return invalid("an openai connector cannot run Anthropic's own tool %.60q: give tools with an input_schema", cmp.Or(tool.Text("type"), tool.Text("name")))
		}
		tools[i] = Pairs("type", "function", "function", append(tool.Only("name", "description", "strict"), Pairs("parameters", tool.Get("input_schema"))...))
	}
	out.Set("tools", tools)
	choice := Field[Object](in, "tool_choice")
	switch kind := choice.Text("type"); kind {
	case "auto", "none":
		out.Set("tool_choice", kind)
	case "any":
		out.Set("tool_choice", "required")
	case "tool":
		out.Set("tool_choice", Pairs("type", "function", "function", choice.Only("name")))
	}
	if Field[bool](choice, "disable_parallel_tool_use") {
		out.Set("parallel_tool_calls", false)
	}
	return nil
}

// messagesForOpenAI translates one message. Each tool result becomes a message of
// its own, and since those hold only text, their images go in the one after them.
func messagesForOpenAI(m Object) (out []Object, err error) {
	blocks, err := parts(m, "content")
	if err != nil {
		return nil, err
	}
	var content, calls []Object
	var reasoning []string
	for _, block := range blocks {
		switch kind := block.Text("type"); {
		case isThinking(block):
			// A signed one is Anthropic's, and means nothing to another model.
			if block.Text("signature") == "" && block.Text("thinking") != "" {
				reasoning = append(reasoning, block.Text("thinking"))
			}
		case kind == "tool_use":
			call := toolUseOf(block)
			calls = append(calls, call.forOpenAI(cmp.Or(string(call.arguments), "{}")))
		case kind == "tool_result":
			text, media, err := toolResultOf(block)
			if err != nil {
				return nil, err
			}
			out, content = append(out, Pairs("role", "tool", "tool_call_id", block.Get("tool_use_id"), "content", text)), append(content, media...)
		default:
			part, err := partOf(block)
			if err != nil {
				return nil, err
			}
			content = append(content, part)
		}
	}
	if len(content) == 0 && len(out) > 0 {
		return out, nil
	}
	message := Pairs("role", m.Get("role"), "content", content)
	// Many compatible servers take only a string, wherever it will do.
	if text, media := split(content); len(media) == 0 {
		message.Set("content", text)
	}
	if reasoning != nil {
		message.Set("reasoning_content", strings.Join(reasoning, "\n\n"))
	}
	if calls != nil {
		if message.Set("tool_calls", calls); len(content) == 0 {
			message.Set("content", nil)
		}
	}
	return append(out, message), nil
}

func toolResultOf(block Object) (text string, media []Object, err error) {
	content, err := parts(block, "content")
	for i := 0; err == nil && i < len(content); i++ {
		content[i], err = partOf(content[i])
	}
	if text, media = split(content); Field[bool](block, "is_error") {
		text = "Error: " + text
	}
	return text, media, err
}

func split(content []Object) (text string, media []Object) {
	var texts []string
	for _, part := range content {
		if part.Text("type") == "text" {
			texts = append(texts, part.Text("text"))
		} else {
			media = append(media, part)
		}
	}
	return strings.Join(texts, "\n\n"), media
}

func partOf(block Object) (Object, error) {
	source := Field[Object](block, "source")
	url := source.Text("url")
	if source.Text("type") == "base64" {
		url = "data:" + source.Text("media_type") + ";base64," + source.Text("data")
	}
	switch kind := block.Text("type"); {
	case kind == "text":
		return block.Only("type", "text"), nil
	case kind == "image" && url != "":
		return Pairs("type", "image_url", "image_url", Pairs("url", url)), nil
	case kind == "document" && source.Text("type") == "text":
		return Pairs("type", "text", "text", source.Get("data")), nil
	case kind == "document" && source.Text("type") == "base64":
		return Pairs("type", "file", "file", Pairs("filename", cmp.Or(block.Text("title"), "document.pdf"), "file_data", url)), nil
	}
	return nil, invalid("an openai connector cannot take this content of type %.40q", block.Text("type"))
}
