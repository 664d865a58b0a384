package dialect

import (
	"bytes"
	"slices"
)

// minThinking is the least budget that Anthropic takes.
const minThinking = 1024

// Reconcile drops or lowers the options of a Messages request that Anthropic refuses
// together, which a translation, a default or a cap may have brought together.
func Reconcile(request Object) Object {
	if request.Get("temperature") != nil {
		request = request.Without("top_p")
	}
	thinking := Field[Object](request, "thinking")
	if kind := thinking.Text("type"); kind != "enabled" && kind != "adaptive" {
		return request
	}
	limit, budget := Field[int](request, "max_tokens"), Field[int](thinking, "budget_tokens")
	choice := Field[Object](request, "tool_choice").Text("type")
	if choice == "any" || choice == "tool" || budget > 0 && limit <= minThinking {
		return request.Without("thinking")
	}
	request = request.Without("temperature", "top_p", "top_k")
	if budget > 0 && budget >= limit { // which covers the answer too
		thinking.Set("budget_tokens", max(limit/2, minThinking))
		request.Set("thinking", thinking)
	}
	return request
}

// DropUnsigned removes from a Messages request the thinking that an openai
// connector gave in an earlier turn, and that Anthropic would refuse.
func DropUnsigned(request *Object) {
	raw := request.Get("messages")
	if !bytes.Contains(raw, []byte(`"signature":""`)) && !bytes.Contains(raw, []byte(`"signature": ""`)) || checkSize(*request) != nil {
		return
	}
	messages := Field[[]Object](*request, "messages")
	for i := range messages {
		if blocks := Field[[]Object](messages[i], "content"); blocks != nil {
			messages[i].Set("content", slices.DeleteFunc(blocks, func(b Object) bool { return b.Text("type") == "thinking" && b.Text("signature") == "" }))
		}
	}
	if messages != nil {
		request.Set("messages", messages)
	}
}
