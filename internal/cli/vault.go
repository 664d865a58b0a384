package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/yaogate/yaogate/internal/server"
	"github.com/yaogate/yaogate/internal/statedir"
	"github.com/yaogate/yaogate/process"
	"github.com/yaogate/yaogate/process/vault"
)

// maxTypedBytes is under the length at which any terminal cuts a line without a word.
const maxTypedBytes = 1000

type secretRow struct {
	Scope, Key, Warning string
	Version             int
	Origins, Users      []string
	Updated             int64 `json:"updated_unix_ms"`
}

func newVault() *cobra.Command {
	return group("vault", "Store, read and delete secrets", newVaultPut(), newVaultGet(), newVaultList(), newVaultDelete(), newVaultRotate())
}

// secretCommand completes cmd as one whose argument names a secret. run is given
// the name as a process takes it.
func secretCommand(cmd *cobra.Command, run func(gw gateway, name string, in map[string]any) error) *cobra.Command {
	in := map[string]any{}
	cmd.ValidArgsFunction = cobra.NoFileCompletions
	cmd.Args = func(_ *cobra.Command, args []string) (err error) {
		if len(args) != 1 {
			return errors.New("give one name, such as global/openai; a value is never an argument, where others could see it")
		}
		in["scope"], in["key"], err = vault.Split(args[0])
		return err
	}
	return clientCommand(cmd, func(_ *cobra.Command, gw gateway, args []string) error { return run(gw, args[0], in) })
}

func newVaultPut() *cobra.Command {
	var value []byte
	cmd := &cobra.Command{
		Use:   "put SCOPE/KEY",
		Short: "Store a secret, from standard input or a hidden prompt",
		Long: `Store a secret, or a new version of one, from standard input or a hidden prompt.
One line of text loses its line ending. Anything else is stored byte for byte.

--origin and --user replace the last version's list, and "" empties it.`,
		Example: `  yaogate vault put global/openai
  gh auth token | yaogate vault put global/github --origin https://api.github.com`,
		// Before connecting, so that nothing is held open while a person types.
		PreRunE: func(cmd *cobra.Command, args []string) (err error) {
			value, err = readSecret(cmd, "Value of "+args[0])
			return err
		},
	}
	lists := map[string]*[]string{
		"origin": cmd.Flags().StringSlice("origin", nil, "a scheme, host and port that a placeholder may send it to; repeat it or use commas"),
		"user":   cmd.Flags().StringSlice("user", nil, "a subject that may use it, but not read it; repeat it or use commas"),
	}
	anyField := cmd.Flags().Bool("any-field", false, "let the browser type it into fields that are not for a password; --any-field=false takes that back")
	return secretCommand(cmd, func(gw gateway, name string, in map[string]any) error {
		in["value_base64"] = value
		if cmd.Flag("any-field").Changed {
			in["any_field"] = *anyField
		}
		for flag, list := range lists {
			if cmd.Flag(flag).Changed {
				in[flag+"s"] = *list
			}
		}
		var out secretRow
		if err := invoke(cmd.Context(), gw, "vault.PutSecret", in, &out); err != nil {
			return err
		}
		if out.Warning != "" {
			cmd.PrintErrln("Warning:", cell(out.Warning))
		}
		fmt.Fprintf(cmd.OutOrStdout(), "Stored version %d of %s (origins: %s; users: %s).\n", out.Version, name, listCell(out.Origins), listCell(out.Users))
		return nil
	})
}

func listCell(items []string) string {
	if len(items) == 0 {
		return "none"
	}
	return cell(strings.Join(items, ","))
}

func readSecret(cmd *cobra.Command, prompt string) (value []byte, err error) {
	fd := int(os.Stdin.Fd())
	limit, advice := vault.MaxValueBytes, "keep larger data in a file"
	read := func() ([]byte, error) { return io.ReadAll(io.LimitReader(os.Stdin, 2*vault.MaxValueBytes)) }
	if state, err := term.GetState(fd); err == nil {
		cmd.PrintErr(prompt, " (not shown): ")
		defer cmd.PrintErrln()
		defer func() { _ = term.Restore(fd, state) }() // for Ctrl-C, which leaves the read unfinished
		limit, advice, read = maxTypedBytes, "pipe it in instead", func() ([]byte, error) { return term.ReadPassword(fd) }
	}
	done := make(chan error, 1)
	var input []byte
	go func() {
		var err error
		input, err = read()
		done <- err
	}()
	select {
	case <-cmd.Context().Done():
		return nil, errors.New("interrupted, and nothing has changed")
	case err := <-done:
		if err != nil && !errors.Is(err, io.EOF) {
			return nil, err
		}
	}
	switch value = trimLine(input); {
	case len(value) == 0:
		return nil, errors.New("the input is empty, and nothing has changed: pipe the value in, or type it at the prompt")
	case len(value) > limit:
		return nil, fmt.Errorf("the input is over the limit of %d bytes: %s", limit, advice)
	}
	return value, nil
}

// trimLine removes what echo and editors put around one line of text.
func trimLine(input []byte) []byte {
	line, rest, ended := bytes.Cut(input, []byte("\n"))
	if len(rest) > 0 || !utf8.Valid(line) {
		return input
	}
	if ended {
		line = bytes.TrimSuffix(line, []byte("\r"))
	}
	return bytes.TrimPrefix(line, []byte("\uFEFF"))
}

func newVaultGet() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "get SCOPE/KEY",
		Short:   "Print a secret's value",
		Example: "  yaogate vault get global/openai\n  yaogate vault get global/tls --version 2 > key.pem",
	}
	version := cmd.Flags().Int32("version", 0, "one of the last 10 versions (default: the newest)")
	return secretCommand(cmd, func(gw gateway, _ string, in map[string]any) error {
		in["version"] = *version
		var out struct {
			Value string
			Bytes []byte `json:"value_base64"`
		}
		if err := invoke(cmd.Context(), gw, "vault.GetSecret", in, &out); err != nil {
			return err
		}
		value := out.Value + string(out.Bytes)
		if term.IsTerminal(int(os.Stdout.Fd())) {
			if lines := strings.Fields(value); out.Bytes != nil || cell(strings.Join(lines, " ")) != strings.Join(lines, " ") {
				return errors.New("the value is not plain text: redirect it to a file")
			}
			value = strings.TrimSuffix(value, "\n") + "\n"
		}
		_, err := io.WriteString(cmd.OutOrStdout(), value)
		return err
	})
}

func newVaultList() *cobra.Command {
	return listCommand(&cobra.Command{
		Use:               "list [SCOPE]",
		Short:             "List secrets, without their values",
		Example:           "  yaogate vault list\n  yaogate vault list --json workspace:shop",
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: cobra.NoFileCompletions,
	}, table[secretRow]{
		process: "vault.ListSecrets", key: "secrets", argKey: "scope",
		header: []string{"NAME", "VERSION", "UPDATED", "ORIGINS", "USERS"},
		row: func(s secretRow) []string {
			return []string{s.Scope + "/" + s.Key, fmt.Sprint(s.Version), time.UnixMilli(s.Updated).Format(time.RFC3339), listCell(s.Origins), listCell(s.Users)}
		},
	})
}

func newVaultDelete() *cobra.Command {
	cmd := &cobra.Command{Use: "delete SCOPE/KEY", Short: "Delete a secret with all its versions", Example: "  yaogate vault delete global/openai"}
	return secretCommand(cmd, func(gw gateway, name string, in map[string]any) error {
		var out struct{ Deleted bool }
		if err := invoke(cmd.Context(), gw, "vault.DeleteSecret", in, &out); err != nil {
			return err
		}
		if !out.Deleted {
			return process.Errorf(process.NotFound, "there is no secret %s: `yaogate vault list` shows the names", name)
		}
		fmt.Fprintf(cmd.OutOrStdout(), "Deleted %s.\n", name)
		return nil
	})
}

func newVaultRotate() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "rotate-key",
		Short: "Replace the master key of a gateway that is stopped",
		Long: `Replace the master key of a gateway that is stopped. A key in master.key is
replaced in that file. If YAOGATE_MASTER_KEY holds the key, leave the old one there
and give the new one on standard input or at the prompt.

If it is interrupted, run it again in the same way.`,
		Example: `  yaogate vault rotate-key
  openssl rand -base64 32 > new.key
  YAOGATE_MASTER_KEY=$(cat old.key) yaogate vault rotate-key < new.key`,
		Args: cobra.NoArgs,
	}
	addApp(cmd, "db")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if os.Getenv("YAO_GRPC_ADDR") != "" {
			return errors.New("a key is rotated in the gateway's own state, not over the network: run this on its machine, without YAO_GRPC_ADDR")
		}
		cfg, err := loadConfig(cmd, appDir(cmd))
		if err != nil {
			return err
		}
		keyFile := shortPath(statedir.MasterKeyPath(cfg.StateDir))
		// Whoever gives a key file would keep it as their copy of the key.
		if in, err := os.Stdin.Stat(); err == nil && in.Mode().IsRegular() && in.Size() > 0 && cfg.Manifest.Env[vault.KeyVariable] == "" {
			return fmt.Errorf("the key is in %s, where a new one is generated: give no input, or set %s to the old key", keyFile, vault.KeyVariable)
		}
		next := "The new one is in " + keyFile
		err = server.RotateKey(cmd.Context(), cfg, func() (string, error) {
			next = "Set " + vault.KeyVariable + " to the new one before the next start"
			if _, err := os.Stat(keyFile); err == nil {
				next += ", and delete " + keyFile + ", which is now out of date"
			}
			key, err := readSecret(cmd, "New master key, from `openssl rand -base64 32`")
			return string(key), err
		})
		if err == nil {
			fmt.Fprintf(cmd.OutOrStdout(), "Rotated the master key. %s. Copies of the database made before now need the old one.\n", next)
		}
		return err
	}
	return cmd
}
