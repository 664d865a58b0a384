package app_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/yaogate/yaogate/internal/app"
)

func TestChannelAllows(t *testing.T) {
	listed := app.Channel{AllowedSenders: []string{"U1", "*@example.com", "ab*ba"}}
	for sender, want := range map[string]bool{
		"U1": true, "u1": false, "U12": false, "a@example.com": true, "a@example.com.test": false, "abba": true, "aba": false,
	} {
		if listed.Allows(sender) != want {
			t.Errorf("%s: want %v", sender, want)
		}
	}
	if !(app.Channel{}).Allows("x") || (app.Channel{AllowedSenders: []string{}}).Allows("x") {
		t.Error("no list must admit everyone, and an empty one nobody")
	}
}

func TestChannelAddressed(t *testing.T) {
	c := app.Channel{RequireMention: []string{"@Bot", "助手"}}
	for text, want := range map[string]bool{
		"@bot": true, "hi @BOT, help": true, "@bots and @bot": true, "请助手帮忙": true,
		"": false, "bot": false, "@bottle": false, "me@bot": false, "@bot_2": false,
	} {
		if c.Addressed(text) != want {
			t.Errorf("%q: want %v", text, want)
		}
	}
}

func TestABrokenChannelRuleStopsTheStart(t *testing.T) {
	for text, want := range map[string]string{
		`"chanels": {}`:  `only under "channels"`,
		`"channels": []`: "must be",
		`"channels": {"a": {"allowed_sender": ["x"]}}`:          `did you mean "allowed_senders"`,
		`"channels": {"a/b": {"allowed_senders": ["$ENV.NO"]}}`: "$ENV.NO is not set",
		`"channels": {"a": {"allowed_senders": ["*a*"]}}`:       "one *",
		`"channels": {"a": {"require_mention": [""]}}`:          "must list the words",
		`"channels": {"a": {"queue_depth": 0}}`:                 "from 1 to",
		`"channels": {"a": {"queue_depth": 101}}`:               "from 1 to 100",
		`"channels": {"a*": {}}`:                                "not a pattern",
	} {
		dir := t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, "app.yao"), []byte("{\n"+text+"}"), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := app.ReadManifest(dir, nil); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "app.yao:2") {
			t.Errorf("%s: got %v, want %s on line 2", text, err, want)
		}
	}
}
