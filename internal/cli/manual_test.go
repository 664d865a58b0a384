package cli

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/spf13/cobra"
)

var (
	shellBlock = regexp.MustCompile("(?ms)^```sh\n(.*?)^```")
	longFlag   = regexp.MustCompile(`--[a-z][a-z-]*`)
	quoted     = regexp.MustCompile(`'[^'\n]*'|"[^"\n]*"`)
	// typed matches a command, and its group is the words up to where the shell would end it.
	typed = regexp.MustCompile(`(?m)(?:^ *|[(|&] ?|\w=\S+ )yaogate ([^|&<>)#\n]*)`)
)

// manual returns the text of each page that a user reads, by its path.
func manual(t *testing.T) map[string]string {
	pages := map[string]string{}
	for _, pattern := range []string{"README.md", "docs/*.md", "examples/*/README.md"} {
		paths, _ := filepath.Glob(filepath.Join("../..", pattern))
		if len(paths) == 0 {
			t.Fatalf("no page matches %s", pattern)
		}
		for _, path := range paths {
			data, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			pages[path] = string(data)
		}
	}
	return pages
}

func eachCommand(cmd *cobra.Command, visit func(*cobra.Command)) {
	visit(cmd)
	for _, sub := range cmd.Commands() {
		eachCommand(sub, visit)
	}
}

// parseCommand checks what cobra would before it runs a command.
func parseCommand(words []string) error {
	root := newRoot()
	root.InitDefaultCompletionCmd()
	cmd, args, err := root.Find(words)
	if err != nil {
		return err
	}
	if err := cmd.ParseFlags(args); err != nil {
		return err
	}
	return errors.Join(cmd.ValidateRequiredFlags(), cmd.ValidateArgs(cmd.Flags().Args()))
}

func TestManualTypesCommandsThatParse(t *testing.T) {
	t.Parallel()
	found := 0
	try := func(where, script string) {
		script = quoted.ReplaceAllString(strings.ReplaceAll(script, "\\\n", ""), "x")
		for _, line := range typed.FindAllStringSubmatch(script, -1) {
			found++
			if err := parseCommand(strings.Fields(line[1])); err != nil {
				t.Errorf("%s: yaogate %s: %v", where, line[1], err)
			}
		}
	}
	for path, text := range manual(t) {
		for _, block := range shellBlock.FindAllStringSubmatch(text, -1) {
			try(path, block[1])
		}
	}
	eachCommand(newRoot(), func(cmd *cobra.Command) { try(cmd.CommandPath()+" --help", cmd.Example) })
	if found < 150 {
		t.Errorf("found only %d commands, so the pattern misses some", found)
	}
}

func TestManualNamesEveryFlag(t *testing.T) {
	t.Parallel()
	named := map[string]bool{}
	for _, text := range manual(t) {
		for _, flag := range longFlag.FindAllString(text, -1) {
			named[flag] = true
		}
	}
	eachCommand(newRoot(), func(cmd *cobra.Command) {
		for _, flag := range longFlag.FindAllString(cmd.Flags().FlagUsages(), -1) {
			if !named[flag] {
				t.Errorf("no page names %s of %s", flag, cmd.CommandPath())
			}
		}
	})
}
