package cli

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"unicode"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/yaogate/yaogate/process"
)

func newChat() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "chat CONNECTOR [MESSAGE...]",
		Short: "Talk to a model",
		Long: `Talk to a model, named as for /v1/chat/completions. With a MESSAGE it answers that
and ends. Otherwise each line of standard input is a turn of one conversation.`,
		Example:           "  yaogate chat fast\n  yaogate chat openai/gpt-4o-mini 'Name three primes.'",
		Args:              cobra.MinimumNArgs(1),
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	system := cmd.Flags().String("system", "", "a system prompt")
	return clientCommand(cmd, func(cmd *cobra.Command, gw gateway, args []string) error {
		c := conversation{gw: gw, model: args[0], out: cmd.OutOrStdout()}
		if *system != "" {
			c.messages = append(c.messages, chatMessage("system", *system))
		}
		if len(args) > 1 {
			return c.turn(cmd.Context(), strings.Join(args[1:], " "))
		}
		return c.converse(cmd)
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

func (c *conversation) converse(cmd *cobra.Command) error {
	input, lines := bufio.NewScanner(cmd.InOrStdin()), make(chan string)
	input.Buffer(nil, process.DefaultMaxBytes)
	go func() { // apart, so that Ctrl-C ends a wait for input
		defer close(lines)
		for input.Scan() {
			lines <- input.Text()
		}
	}()
	for interactive := term.IsTerminal(int(os.Stdin.Fd())); ; {
		if interactive {
			cmd.PrintErr("> ")
		}
		select {
		case <-cmd.Context().Done():
			return nil
		case line, more := <-lines:
			if !more {
				return input.Err()
			}
			// A person can try again; a script must hear of the failure.
			if err := c.turn(cmd.Context(), line); err != nil && !interactive {
				return err
			} else if err != nil {
				cmd.PrintErrln(err)
			}
		}
	}
}

// turn prints an answer as it comes. A turn that fails is forgotten.
func (c *conversation) turn(ctx context.Context, text string) error {
	if strings.TrimSpace(text) == "" {
		return nil
	}
	messages := append(slices.Clip(c.messages), chatMessage("user", text))
	model, _ := process.Marshal(c.model)
	type choices struct {
		Choices []struct {
			Delta   struct{ Content string }
			Message json.RawMessage
		}
		Error struct{ Message string }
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
