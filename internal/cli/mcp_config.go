package cli

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

// A launch is how a client starts the bridge.
type launch struct {
	Type    string            `json:"type,omitzero"`
	Command string            `json:"command"`
	Args    []string          `json:"args"`
	Env     map[string]string `json:"env,omitzero"`
}

// tokenPlaceholder stands for a token, as a snippet never holds one.
const tokenPlaceholder = "PASTE_A_TOKEN_HERE"

type mcpClient struct {
	name, where string
	snippet     func(name string, l launch) string
}

var mcpClients = []mcpClient{
	{"claude-desktop", "Claude Desktop: add to claude_desktop_config.json (Settings > Developer > Edit Config), then restart it", jsonSnippet("mcpServers", "")},
	{"claude-code", "Claude Code: run this", func(name string, l launch) string {
		words := []string{"claude", "mcp", "add", name}
		if l.Env != nil {
			words = append(words, "--env", "YAO_TOKEN="+tokenPlaceholder)
		}
		words = slices.Concat(words, []string{"--", l.Command}, l.Args)
		for i, word := range words {
			words[i] = quote(word)
		}
		return strings.Join(words, " ")
	}},
	{"cursor", "Cursor: add to ~/.cursor/mcp.json, or to a project's .cursor/mcp.json", jsonSnippet("mcpServers", "")},
	{"vscode", "VS Code: add to .vscode/mcp.json", jsonSnippet("servers", "stdio")},
	{"codex", "Codex: add to ~/.codex/config.toml", func(name string, l launch) string {
		// JSON's strings and lists are TOML's too.
		text := fmt.Sprintf("[mcp_servers.%s]\ncommand = %s\nargs = %s", name, jsonText(l.Command, ""), jsonText(l.Args, ""))
		if l.Env != nil {
			text += fmt.Sprintf("\nenv = { YAO_TOKEN = %q }", tokenPlaceholder)
		}
		return text
	}},
}

func jsonSnippet(key, kind string) func(string, launch) string {
	return func(name string, l launch) string {
		l.Type = kind
		return jsonText(map[string]map[string]launch{key: {name: l}}, "  ")
	}
}

func jsonText(v any, indent string) string {
	var text strings.Builder
	enc := json.NewEncoder(&text)
	enc.SetEscapeHTML(false)
	enc.SetIndent("", indent)
	_ = enc.Encode(v) // it holds only strings
	return strings.TrimSpace(text.String())
}

func newMCPConfig() *cobra.Command {
	var names []string
	for _, c := range mcpClients {
		names = append(names, c.name)
	}
	cmd := &cobra.Command{
		Use:       "config [" + strings.Join(names, "|") + "]",
		Short:     "Print the snippet that connects a desktop client",
		Example:   "  yaogate mcp config\n  yaogate mcp config cursor --mode code",
		Args:      cobra.MatchAll(cobra.MaximumNArgs(1), cobra.OnlyValidArgs),
		ValidArgs: names,
		RunE: func(cmd *cobra.Command, args []string) error {
			if sandboxURL(cmd) != "" {
				return printSandboxConfig(cmd, optional(args))
			}
			l, err := bridgeLaunch(cmd)
			if err != nil {
				return err
			}
			for _, c := range mcpClients {
				if len(args) == 0 {
					fmt.Fprintf(cmd.OutOrStdout(), "# %s\n%s\n\n", c.where, c.snippet("yaogate", l))
				} else if args[0] == c.name {
					cmd.PrintErrln(c.where + ":")
					fmt.Fprintln(cmd.OutOrStdout(), c.snippet("yaogate", l))
				}
			}
			if l.Env != nil {
				cmd.PrintErrf("Replace %s with a token from: yaogate token create --scope grpc:mcp\n", tokenPlaceholder)
			}
			return nil
		},
	}
	addMCPTarget(cmd)
	return cmd
}

// printSandboxConfig needs no bridge and no placeholder: the endpoint is at hand, and the token is in YAO_TOKEN.
func printSandboxConfig(cmd *cobra.Command, client string) error {
	t, err := readMCPTarget(cmd)
	if err != nil {
		return err
	}
	url := t.origin + t.path
	claude := "claude mcp add --scope user --transport http yaogate " + quote(url) + ` --header "Authorization: Bearer $YAO_TOKEN"`
	// Without a provider of its own, Codex asks for a login.
	codex := fmt.Sprintf(`model_provider = "yaogate"

[model_providers.yaogate]
name = "yaogate"
base_url = %s
env_key = "YAO_TOKEN"

[mcp_servers.yaogate]
url = %s
bearer_token_env_var = "YAO_TOKEN"`, jsonText(t.origin+"/v1", ""), jsonText(url, ""))
	text, known := map[string]string{
		"claude-code": claude,
		"codex":       codex,
		"":            "# Claude Code: run this\n" + claude + "\n\n# Codex: save as ~/.codex/config.toml\n" + codex,
	}[client]
	if !known {
		return fmt.Errorf("%s does not run in a sandbox: choose claude-code or codex, or point another client at $YAO_MCP_URL with $YAO_TOKEN", client)
	}
	_, err = fmt.Fprintln(cmd.OutOrStdout(), text)
	return err
}

// bridgeLaunch has absolute paths, since a desktop client has neither our folder nor our PATH.
func bridgeLaunch(cmd *cobra.Command) (l launch, err error) {
	t, err := readMCPTarget(cmd)
	if err != nil {
		return l, err
	}
	// The name that we were run by outlasts an upgrade that moves a link's target.
	if l.Command, err = exec.LookPath(os.Args[0]); err == nil {
		l.Command, err = filepath.Abs(l.Command)
	} else {
		l.Command, err = os.Executable()
	}
	l.Args = []string{"mcp", "stdio", "--dir", t.dir}
	if resolved, _ := filepath.EvalSymlinks(t.dir); t.origin != "" {
		l.Args, l.Env = []string{"mcp", "stdio", "--url", t.origin}, map[string]string{"YAO_TOKEN": tokenPlaceholder}
	} else if t.state != filepath.Join(resolved, ".yaogate") {
		l.Args = append(l.Args, "--state", t.state)
	}
	for _, name := range []string{"server", "mode"} {
		if value := cmd.Flag(name).Value.String(); value != "" {
			l.Args = append(l.Args, "--"+name, value)
		}
	}
	return l, err
}
