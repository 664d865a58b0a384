package cli

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"github.com/yaogate/yaogate/process"
)

func newChat() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "chat {CONNECTOR | --agent ID} [MESSAGE...]",
		Short: "Talk to a model or an agent",
		Long: `Talk to a model, named as for /v1/chat/completions, or to an agent. With a MESSAGE it
answers that and ends. Otherwise each line of standard input is a turn of one conversation.
An agent's tool calls are shown, and the next line answers one that needs approval.`,
		Example:           "  yaogate chat fast\n  yaogate chat openai/gpt-4o-mini 'Name three primes.'\n  yaogate chat --agent support --session ada",
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	system := cmd.Flags().String("system", "", "a system prompt, for a model")
	agentID := cmd.Flags().String("agent", "", "the assistant or created agent to talk to")
	session := cmd.Flags().String("session", "", "the key of the agent's session to start or continue (default: a new one)")
	cmd.Args = func(_ *cobra.Command, args []string) error {
		switch {
		case *agentID != "" && *system != "":
			return errors.New("--system is for a model: an agent has its own prompts")
		case *agentID == "" && *session != "":
			return errors.New("--session needs --agent")
		case *agentID == "" && len(args) == 0:
			return errors.New("name a connector, or an agent with --agent")
		}
		return nil
	}
	return clientCommand(cmd, func(cmd *cobra.Command, gw gateway, args []string) error {
		input, interactive := newChatInput(cmd.InOrStdin(), cmd.ErrOrStderr())
		chat := &agentChat{cmd, gw, strings.TrimPrefix(*agentID, "agent/"), cmp.Or(*session, "chat-"+strings.ToLower(rand.Text())), input}
		// With no gateway serving, nothing resumes an earlier run, and the turn's error says so.
		if _, alone := gw.(local); *session != "" && !alone {
			if err := chat.catchUp(cmd.Context(), interactive); err != nil {
				return err
			}
		}
		turn := chat.turn
		if *agentID == "" {
			c := &conversation{gw: gw, model: args[0], out: cmd.OutOrStdout()}
			if *system != "" {
				c.messages = append(c.messages, chatMessage("system", *system))
			}
			turn, args = c.turn, args[1:]
		}
		if len(args) > 0 {
			return turn(cmd.Context(), strings.Join(args, " "))
		}
		return converse(cmd, input, interactive, turn)
	})
}

type conversation struct {
	gw       gateway
	model    string
	out      io.Writer
	messages []json.RawMessage
}

func chatMessage(role, text string) json.RawMessage {
	message, _ := process.Marshal(map[string]string{"role": role, "content": text}) // strings always encode
	return message
}

func converse(cmd *cobra.Command, input chatInput, interactive bool, turn func(context.Context, string) error) error {
	for cmd.Context().Err() == nil {
		line, err := input.turn(cmd.Context())
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return err
		}
		if strings.TrimSpace(line) == "" {
			continue
		}
		// A person can try again; a script must hear of the failure.
		if err := turn(cmd.Context(), line); err != nil && !interactive {
			return err
		} else if err != nil {
			cmd.PrintErrln(err)
		}
	}
	return nil
}

// turn prints an answer as it comes. A turn that fails is forgotten.
func (c *conversation) turn(ctx context.Context, text string) error {
	messages := append(slices.Clip(c.messages), chatMessage("user", text))
	model, _ := process.Marshal(c.model)
	type choices struct {
		Choices []struct {
			Delta   struct{ Content string }
			Message json.RawMessage
		}
		Error struct {
			Message string
			Code    any
		}
	}
	printed := false
	result, err := c.gw.call(ctx, "llm.ChatCompletions", []json.RawMessage{model, process.JoinArgs(messages...)}, func(raw json.RawMessage) (err error) {
		var chunk choices
		if json.Unmarshal(raw, &chunk) == nil && len(chunk.Choices) > 0 && chunk.Choices[0].Delta.Content != "" {
			printed = true
			_, err = io.WriteString(c.out, printable(chunk.Choices[0].Delta.Content))
		}
		return err
	})
	if printed {
		fmt.Fprintln(c.out)
	}
	var whole choices
	if err == nil {
		err = json.Unmarshal(result, &whole)
	}
	if err == nil && len(whole.Choices) == 0 {
		err = errors.New(printable(whole.Error.Message))
		if id := strings.TrimPrefix(c.model, "agent/"); whole.Error.Code == "model_not_found" && !strings.Contains(id, "/") {
			err = fmt.Errorf("%w\nIf it is an agent, use --agent %s", err, quote(id))
		}
	}
	if err == nil {
		c.messages = slices.Concat(messages, []json.RawMessage{whole.Choices[0].Message})
	}
	return err
}

// printable drops what a terminal would act on, but keeps lines and tabs.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return -1
		}
		return r
	}, text)
}
