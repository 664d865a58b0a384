package cli

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"github.com/yaogate/yaogate/process"
)

func newRun() *cobra.Command {
	var silent, stream bool
	var timeout time.Duration
	cmd := clientCommand(&cobra.Command{
		Use:   "run [flags] NAME [ARG...]",
		Short: "Call a process and print its result",
		Long: `Call a process and print its result as JSON.

Each argument is a string, even 7. One that starts with :: is JSON, and \:: stands
for a plain ::. Flags go before the name: all that follows it is for the process.`,
		Example: `  yaogate run scripts.hello.Greet Ada
  yaogate run -s scripts.cart.Total '::{"items":[{"price":3}]}'
  yaogate run --stream scripts.hello.Count ::3`,
		Args:              cobra.MinimumNArgs(1),
		ValidArgsFunction: completeProcess,
	}, func(cmd *cobra.Command, gw gateway, words []string) error {
		args, err := parseArgs(words[1:])
		if err != nil {
			return err
		}
		show := func(value json.RawMessage) error { return printJSON(cmd, value, !silent && !stream) }
		var onChunk func(json.RawMessage) error
		if stream {
			onChunk = show
		}
		ctx, began := cmd.Context(), time.Now()
		if timeout != 0 {
			var cancel context.CancelFunc
			ctx, cancel = context.WithTimeout(ctx, timeout)
			defer cancel()
		}
		result, err := gw.call(ctx, words[0], args, onChunk)
		took := time.Since(began)
		switch {
		case timeout != 0 && took >= timeout && process.CodeOf(err) == process.DeadlineExceeded:
			return process.Errorf(process.DeadlineExceeded, "%s did not finish within the --timeout of %v", words[0], timeout)
		case err != nil:
			return withHint(err, argumentHint(cmd, words[1:]))
		case !stream || string(result) != "null":
			err = show(result)
		}
		if !silent {
			if hint := argumentHint(cmd, words[1:]); hint != "" {
				cmd.PrintErrln(hint)
			}
			cmd.PrintErrf("%s took %v %s\n", words[0], took.Round(10*time.Microsecond), gw.where())
		}
		return err
	})
	cmd.Flags().SetInterspersed(false)
	cmd.Flags().BoolVarP(&silent, "silent", "s", false, "print only the result, on one line")
	cmd.Flags().BoolVar(&stream, "stream", false, "print each chunk on a line as it comes, then the result unless it is null")
	cmd.Flags().DurationVar(&timeout, "timeout", 0, "give up after this long, such as 90s (default: the process's own deadline)")
	return cmd
}

// parseArgs turns the words of a command line into JSON values. JSON among them
// stays as it was typed.
func parseArgs(words []string) ([]json.RawMessage, error) {
	values := make([]json.RawMessage, len(words))
	for i, word := range words {
		if !utf8.ValidString(word) {
			return nil, process.Errorf(process.InvalidArgument, "argument %d is not valid UTF-8: send binary data as base64", i+1)
		}
		if text, isJSON := strings.CutPrefix(word, "::"); isJSON {
			if err := json.Unmarshal([]byte(text), new(json.RawMessage)); err != nil {
				return nil, process.Errorf(process.InvalidArgument,
					`argument %d is not valid JSON (%v): quote it for the shell, as in '::{"n":3}', or start it with \:: if it is text`, i+1, err)
			}
			values[i] = []byte(text)
			continue
		}
		if strings.HasPrefix(word, `\::`) {
			word = word[1:]
		}
		var err error
		if values[i], err = process.Marshal(word); err != nil {
			return nil, err
		}
	}
	return values, nil
}

// argumentHint points out an argument that was probably meant as something else.
func argumentHint(cmd *cobra.Command, words []string) string {
	for _, word := range words {
		name, isFlag := strings.CutPrefix(word, "--")
		name, _, _ = strings.Cut(name, "=")
		switch {
		case word == "-s" || isFlag && cmd.Flag(name) != nil:
			return word + " was passed to the process: flags go before its name"
		case strings.IndexAny(word, "{[") == 0 && json.Valid([]byte(word)):
			return "An argument was passed as text: start it with :: to pass it as JSON"
		}
	}
	return ""
}

func withHint(err error, hint string) error {
	if hint == "" {
		return err
	}
	return fmt.Errorf("%w\n%s", err, hint)
}

// printJSON changes only the white space of value, so key order and big numbers survive.
func printJSON(cmd *cobra.Command, value json.RawMessage, indent bool) error {
	var buf bytes.Buffer
	var err error
	if indent {
		err = json.Indent(&buf, value, "", "  ")
	} else {
		err = json.Compact(&buf, value)
	}
	if err != nil {
		return fmt.Errorf("the gateway's answer is not JSON: %w", err)
	}
	_, err = fmt.Fprintf(cmd.OutOrStdout(), "%s\n", buf.Bytes())
	return err
}
