package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/yaogate/yaogate/bench/internal/provider"
)

// A chat is a request to /v1/chat/completions, with its right answer.
type chat struct {
	body   []byte
	stream bool
	want   string
}

// newChat makes a conversation with about a kilobyte for each earlier turn.
func newChat(ticket string, turns int, stream bool) chat {
	question := strings.Repeat(`I ordered the \"Lovelace\" lamp on Monday, and have heard nothing since.\n`, 7)
	answer := strings.Repeat(`I am sorry about the wait. Let me look for that order in our records.\n`, 6)
	turn := `{"role":"user","content":"` + question + `"},{"role":"assistant","content":"` + answer + `"},`
	options := ""
	if stream {
		options = `,"stream":true,"stream_options":{"include_usage":true}`
	}
	body := fmt.Appendf(nil, `{"model":%q,"messages":[%s{"role":"user","content":"%s%s."}],"max_tokens":256%s}`,
		provider.Model, strings.Repeat(turn, turns), provider.TicketMark, ticket, options)
	return chat{body, stream, strings.Join(provider.ReplyTo(ticket), "")}
}

// post returns the body of a successful answer.
func post(ctx context.Context, client *http.Client, s *server, path string, body []byte) (io.ReadCloser, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, "http://"+s.addr+path, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	req.Header = http.Header{"Authorization": {"Bearer " + s.token}, "Content-Type": {"application/json"}}
	res, err := client.Do(req)
	if err != nil {
		return nil, err
	}
	if res.StatusCode != http.StatusOK {
		defer res.Body.Close()
		text, _ := io.ReadAll(res.Body) // as much as came
		return nil, fmt.Errorf("%s: %.300s", res.Status, text)
	}
	return res.Body, nil
}

// send fails unless the text and the usage are right. It calls firstToken when text first comes.
func (c chat) send(ctx context.Context, client *http.Client, s *server, firstToken func()) error {
	body, err := post(ctx, client, s, "/v1/chat/completions", c.body)
	if err != nil {
		return err
	}
	defer body.Close()
	text, tokens := "", 0
	lines := bufio.NewScanner(body)
	for lines.Scan() {
		data, isEvent := bytes.CutPrefix(lines.Bytes(), []byte("data: "))
		if isEvent != c.stream || string(data) == "[DONE]" {
			continue
		}
		var part struct {
			Choices []struct{ Message, Delta struct{ Content string } }
			Usage   struct {
				Total int `json:"total_tokens"`
			}
		}
		if err := json.Unmarshal(data, &part); err != nil {
			return fmt.Errorf("%w in %.300s", err, data)
		}
		for _, choice := range part.Choices {
			more := choice.Message.Content + choice.Delta.Content
			if text == "" && more != "" {
				firstToken()
			}
			text += more
		}
		tokens = max(tokens, part.Usage.Total)
	}
	if lines.Err() == nil && (text != c.want || tokens != provider.PromptTokens+provider.ReplyWords) {
		return fmt.Errorf("wrong answer: got %q and %d tokens, want %q and %d", text, tokens, c.want, provider.PromptTokens+provider.ReplyWords)
	}
	return lines.Err()
}
