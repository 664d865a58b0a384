package cli

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// commandLine writes a yaogate command that can be pasted into a shell in the
// current folder.
func commandLine(args ...string) string {
	words := []string{quote(os.Args[0])}
	// In a checkout, go run starts a binary in the build cache, which nobody wants to type.
	if _, err := os.Stat("proto/yao.proto"); err == nil && strings.Contains(os.Args[0], "/go-build") {
		words[0] = "go run ."
	}
	for _, arg := range args {
		words = append(words, quote(arg))
	}
	return strings.Join(words, " ")
}

var plainWord = regexp.MustCompile(`^[\w./:@+-]+$`)

func quote(word string) string {
	if plainWord.MatchString(word) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

// shortPath returns path from the current folder if it lies within it.
func shortPath(path string) string {
	cwd, _ := os.Getwd() // without it, Rel fails and the path stays whole
	if rel, err := filepath.Rel(cwd, path); err == nil && filepath.IsLocal(rel) && rel[0] != '-' {
		return rel
	}
	return path
}
