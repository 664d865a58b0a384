package app

import (
	"bytes"
	"errors"
	"io/fs"
	"maps"
	"path/filepath"
	"strings"

	"github.com/joho/godotenv"
)

// Env is the app's environment: the real one, over what .env sets.
type Env map[string]string

func parseEnviron(environ []string) Env {
	env := Env{}
	for _, pair := range environ {
		if name, value, ok := strings.Cut(pair, "="); ok {
			env[name] = value
		}
	}
	return env
}

// over returns base with e's values in place of its own.
func (e Env) over(base Env) Env {
	merged := Env{}
	maps.Copy(merged, base)
	maps.Copy(merged, e)
	return merged
}

func readDotenv(dir string) (Env, error) {
	return ReadEnvFile(".env", filepath.Join(dir, ".env"))
}

// ReadEnvFile reads the NAME=value lines at path, of which a missing file has none.
// Any error is a Problem of file.
func ReadEnvFile(file, path string) (Env, error) {
	text, err := ReadText(path)
	if errors.Is(err, fs.ErrNotExist) {
		return Env{}, nil
	}
	if err != nil {
		return nil, Problem{File: file, Message: err.Error()}
	}
	if env, ok := parseDotenv(text); ok {
		return env, nil
	}
	// The parser's own message has no line and may quote secrets. The fault is
	// on the line after the longest run of lines that does parse.
	good := len(text)
	for good > 0 {
		good = bytes.LastIndexByte(text[:good-1], '\n') + 1
		if _, ok := parseDotenv(text[:good]); ok {
			break
		}
	}
	return nil, ProblemAt(file, text, good, Broken, "expected NAME=value, with any quote closed")
}

func parseDotenv(text []byte) (Env, bool) {
	env, err := godotenv.UnmarshalBytes(text)
	_, nameless := env[""] // what the parser makes of a last line with no =
	return env, err == nil && !nameless
}
