package cli

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/yaogate/yaogate/internal/app"
	"github.com/yaogate/yaogate/process"
)

// addSettings gives cmd a flag for each named setting, or for all if none is named.
func addSettings(cmd *cobra.Command, names ...string) {
	for _, s := range app.Settings() {
		if len(names) == 0 || slices.Contains(names, s.Flag) {
			cmd.Flags().String(s.Flag, s.Default, s.Doc+" ["+strings.Join(s.Env, ", ")+"]")
		}
	}
}

// addApp gives cmd the flags that lead to an app and its state, and those of more settings.
func addApp(cmd *cobra.Command, more ...string) {
	cmd.Flags().String("dir", "", "the app's folder (default: the current one) [YAO_ROOT]")
	cobra.CheckErr(cmd.MarkFlagDirname("dir"))
	addSettings(cmd, append(more, "state")...)
}

// appDir returns the folder of the app that a command with addApp's flags is about.
func appDir(cmd *cobra.Command) string { return app.NearestRoot(cmd.Flag("dir").Value.String()) }

// guessState returns the state folder of an app whose settings do not load. A server
// goes on serving while app.yao is broken, so it is looked for all the same.
func guessState(cmd *cobra.Command, dir string) string {
	return cmp.Or(cmd.Flag("state").Value.String(), os.Getenv("YAOGATE_STATE"), filepath.Join(dir, ".yaogate"))
}

// loadConfig settles an app's settings, with the flags that cmd was given on top.
func loadConfig(cmd *cobra.Command, dirArg string) (*app.Config, error) {
	given := map[string]string{}
	for _, s := range app.Settings() {
		if flag := cmd.Flag(s.Flag); flag != nil && flag.Changed {
			given[s.Flag] = flag.Value.String()
		}
	}
	return app.LoadConfig(app.Root(dirArg), given, os.Environ())
}

// optional returns the argument of a command that takes at most one.
func optional(args []string) string {
	if len(args) == 0 {
		return ""
	}
	return args[0]
}

func completeDir(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
	if len(args) > 0 {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	return nil, cobra.ShellCompDirectiveFilterDirs
}

// durationFlag is a flag that also takes days.
type durationFlag time.Duration

func addDuration(cmd *cobra.Command, name, usage string) *time.Duration {
	d := new(time.Duration)
	cmd.Flags().Var((*durationFlag)(d), name, usage)
	return d
}

func (d *durationFlag) Set(text string) error {
	parsed, err := process.ParseDuration(text)
	*d = durationFlag(parsed)
	return err
}

func (d *durationFlag) String() string { return time.Duration(*d).String() }
func (*durationFlag) Type() string     { return "duration" }
