package std

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/yaogate/yaogate/process"
)

const (
	maxVariables     = 1000
	maxVariableBytes = 64 << 10
	// minSecret is the length from which a secret inside a longer value is no coincidence.
	minSecret = 16
)

var gatewayToken = regexp.MustCompile(`\b` + process.TokenPrefix)

var secretVariables = []string{"YAOGATE_MASTER_KEY", "YAOGATE_DB"}

// An environment is the app's, under what Set has laid over it.
type environment struct {
	current func() map[string]string
	// inUse are the secrets of the start, which a later .env does not replace.
	inUse []string

	mu      sync.RWMutex
	overlay map[string]string
}

func newEnvironment(cfg Config) *environment {
	return &environment{current: cfg.Env, inUse: append(secretsOf(cfg.Env()), cfg.DB), overlay: map[string]string{}}
}

func secretsOf(env map[string]string) (values []string) {
	for _, name := range secretVariables {
		values = append(values, strings.TrimSpace(env[name]))
	}
	return values
}

func (e *environment) lookup(name string) string {
	if value := e.read(name); !gatewayToken.MatchString(value) {
		return value
	}
	return ""
}

// read does not filter the overlay, where a blank would confirm a guess.
func (e *environment) read(name string) string {
	e.mu.RLock()
	defer e.mu.RUnlock()
	if value, ok := e.overlay[name]; ok {
		return value
	}
	env := e.current()
	for _, secret := range append(secretsOf(env), e.inUse...) {
		if strings.TrimSpace(env[name]) == secret && secret != "" || len(secret) >= minSecret && strings.Contains(env[name], secret) {
			return ""
		}
	}
	return env[name]
}

type nameInput struct {
	Name string `json:"name"`
}

func (e *environment) get(_ context.Context, in nameInput) (string, error) {
	return e.lookup(in.Name), nil
}

type namesInput struct {
	Names []string `json:"names,omitzero" rest:""`
}

func (e *environment) getMany(_ context.Context, in namesInput) (map[string]string, error) {
	values := map[string]string{}
	for _, name := range in.Names {
		values[name] = e.lookup(name)
	}
	return values, nil
}

type setInput struct {
	nameInput
	Value string `json:"value"`
}

func (e *environment) set(_ context.Context, in setInput) (none process.Nothing, _ error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	switch _, known := e.overlay[in.Name]; {
	case in.Name == "" || strings.ContainsAny(in.Name, "=\x00"):
		return none, invalid("a variable's name cannot be empty, or hold = or NUL")
	case slices.Contains(secretVariables, in.Name):
		return none, process.Errorf(process.PermissionDenied, "%s is private to the gateway: set it where the gateway is started", in.Name)
	case len(in.Name)+len(in.Value) > maxVariableBytes, !known && len(e.overlay) == maxVariables:
		return none, process.Errorf(process.ResourceExhausted, "the limit is %d variables of %d KiB each: keep data in a store", maxVariables, maxVariableBytes>>10)
	}
	e.overlay[in.Name] = in.Value
	return none, nil
}
