package app

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/yaogate/yaogate/internal/outbound"
	"github.com/yaogate/yaogate/process"
)

// A Manifest is what app.yao and .env say. It is read again on every reload.
type Manifest struct {
	Name        string `json:"name"`
	Version     string `json:"version"`
	Description string `json:"description"`
	// Expose is "exported" to keep outside callers to exported functions.
	Expose string `json:"expose"`
	// Audit is "all" to write every call to the audit trail.
	Audit string `json:"audit"`
	// AfterLoad names a process to run after each load.
	AfterLoad string `json:"afterLoad"`
	// Outbound is what requests made for a caller may reach.
	Outbound struct {
		// Allow lists private hosts, addresses or ranges, each with an optional port.
		Allow []string `json:"allow"`
	} `json:"outbound"`
	// Sandbox bounds the sandboxes that the gateway runs.
	Sandbox SandboxRules `json:"sandbox"`
	// Browser bounds the browser and its sessions.
	Browser BrowserRules `json:"browser"`
	// Approvals are the rules for calls that wait for a person.
	Approvals []ApprovalRule `json:"approvals"`
	// Channels are the rules for routed messages, by channel.
	Channels map[string]Channel `json:"channels"`
	// OIDC is the outside issuer whose tokens are accepted, if any.
	OIDC *OIDC `json:"oidc"`
	// Server holds the settings that Settings lists, by Key.
	Server serverKeys `json:"server"`
	yaoOnly

	Env      Env       `json:"-"`
	Warnings []Problem `json:"-"`
	dotenv   Env
	doc      *Document
}

// yaoOnly are the keys of Yao's user interface and ORM.
type yaoOnly struct {
	Xgen         Ignored `json:"xgen"`
	Short        Ignored `json:"short"`
	Logo         Ignored `json:"logo"`
	Favicon      Ignored `json:"favicon"`
	Theme        Ignored `json:"theme"`
	Lang         Ignored `json:"lang"`
	Menu         Ignored `json:"menu"`
	AdminRoot    Ignored `json:"adminRoot"`
	Optional     Ignored `json:"optional"`
	Public       Ignored `json:"public"`
	Storage      Ignored `json:"storage"`
	Developer    Ignored `json:"developer"`
	Setup        Ignored `json:"setup"`
	AfterMigrate Ignored `json:"afterMigrate"`
}

// serverKeys maps a setting's key to its value, a string or a number.
type serverKeys map[string]json.RawMessage

func (s serverKeys) get(key string) string {
	var text string
	if json.Unmarshal(s[key], &text) != nil {
		return string(s[key])
	}
	return text
}

var manifestFiles = []string{"app.yao", "app.jsonc", "app.json"}

var envReference = regexp.MustCompile(`\$ENV\.\w+`)

// ReadManifest reads dir's .env and app.yao, either of which may be absent. They
// hold security settings, so a broken one is an error, of type Problem.
func ReadManifest(dir string, environ []string) (*Manifest, error) {
	dotenv, err := readDotenv(dir)
	if err != nil {
		return nil, err
	}
	m := &Manifest{dotenv: dotenv, Env: parseEnviron(environ).over(dotenv)}
	for _, file := range manifestFiles {
		text, err := ReadText(filepath.Join(dir, file))
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err != nil {
			return nil, Problem{File: file, Message: err.Error()}
		}
		if m.doc, err = parseDocument(file, envReference.ReplaceAllFunc(text, m.expand)); err != nil {
			return nil, err
		}
		m.Warnings = append(m.doc.Decode(m), m.check()...)
		if p, ok := First(m.Warnings, Broken); ok {
			return nil, p
		}
		break
	}
	return m, nil
}

// expand gives a variable's value, escaped so that it stays inside its string.
func (m *Manifest) expand(reference []byte) []byte {
	value, ok := m.Env[strings.TrimPrefix(string(reference), "$ENV.")]
	if !ok {
		return reference
	}
	quoted, _ := json.Marshal(value) // a string always encodes
	return quoted[1 : len(quoted)-1]
}

// Exists reports whether the app has an app.yao.
func (m *Manifest) Exists() bool { return m.doc != nil }

// Revision changes whenever what app.yao or .env says does.
func (m *Manifest) Revision() string {
	if m.doc == nil {
		return fmt.Sprint(m.dotenv)
	}
	return fmt.Sprint(m.dotenv, string(m.doc.text))
}

// Problem returns a problem placed at a JSON pointer into app.yao, which must exist.
func (m *Manifest) Problem(pointer string, severity Severity, format string, args ...any) Problem {
	return m.doc.Problem(pointer, severity, format, args...)
}

func (m *Manifest) check() (problems []Problem) {
	if m.Expose != "" && m.Expose != "all" && m.Expose != "exported" {
		problems = append(problems, m.doc.Problem("/expose", Broken, `expose must be "exported" or "all", not %q`, m.Expose))
	}
	if m.Audit != "" && m.Audit != "all" && m.Audit != "default" {
		problems = append(problems, m.doc.Problem("/audit", Broken, `audit must be "all" or "default", not %q`, m.Audit))
	}
	for i, entry := range m.Outbound.Allow {
		if _, err := outbound.ParseRule(entry); err != nil {
			problems = append(problems, m.doc.Problem(fmt.Sprint("/outbound/allow/", i), Broken, "outbound.allow cannot hold %q: %v", entry, err))
		}
	}
	return slices.Concat(m.checkNoVault(), problems, m.checkApprovals(), m.checkChannels(), m.checkOIDC(), m.checkSandbox(), m.checkBrowser(), m.checkServerKeys())
}

// checkRuleKeys refuses the unknown keys that would elsewhere be warnings, since a slip
// in rules would let through what they were meant to stop: those under key, whose value
// is rules, and if there is a stem, those at the top that resemble key or hold the stem.
func (m *Manifest) checkRuleKeys(key, stem string, rules any) (problems []Problem) {
	members, _ := m.doc.Members("")
	for _, member := range members {
		switch {
		case member.Key == key:
			for _, p := range m.doc.unknownKeys(&member.root, reflect.TypeOf(rules)) {
				p.Severity = Broken
				problems = append(problems, p)
			}
		case stem != "" && (process.Nearest(member.Key, []string{key}) != "" || strings.Contains(process.Fold(member.Key), stem)):
			problems = append(problems, ProblemAt(m.doc.File, m.doc.text, member.keyOffset, Broken,
				fmt.Sprintf("unknown key %q: rules apply only under %q, so rename or remove it", member.Key, key)))
		}
	}
	return problems
}
