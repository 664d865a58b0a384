package process

import "strings"

// Only ASCII letters fold, so no look-alike letter can reach another name.
func lower(c byte) byte {
	if 'A' <= c && c <= 'Z' {
		return c + 'a' - 'A'
	}
	return c
}

// Fold returns name in the form under which names collide.
func Fold(name string) string {
	b := []byte(name)
	for i, c := range b {
		b[i] = lower(c)
	}
	return string(b)
}

// family is the first segment of a name or pattern.
func family(name string) string {
	first, _, _ := strings.Cut(name, ".")
	return first
}

// lastSegment is the index at which a name's last segment starts.
func lastSegment(name string) int { return strings.LastIndexByte(name, '.') + 1 }

// Match reports whether a filter's pattern matches name, whatever the letter case.
func Match(pattern, name string) bool { return glob(pattern, name, len(name)) }

// glob matches name against a pattern in which * is any run of characters.
// Letter case counts from name[exact] on.
func glob(pattern, name string, exact int) bool {
	p, n, star, retry := 0, 0, -1, 0
	for n < len(name) {
		switch {
		case p < len(pattern) && pattern[p] == '*':
			star, retry = p, n
			p++
		case p < len(pattern) && (pattern[p] == name[n] || n < exact && lower(pattern[p]) == lower(name[n])):
			p++
			n++
		case star >= 0:
			retry++
			p, n = star+1, retry
		default:
			return false
		}
	}
	return strings.Trim(pattern[p:], "*") == ""
}

// Nearest returns the candidate that word is most likely a misspelling of, or "".
func Nearest(word string, candidates []string) string {
	word = Fold(word)
	best, limit := "", min(max(2, len(word)/3), 6)
	for _, c := range candidates {
		if len(c)-len(word) > limit || len(word)-len(c) > limit {
			continue
		}
		if d := distance(word, Fold(c)); d <= limit {
			best, limit = c, d-1
		}
	}
	return best
}

// distance is Levenshtein's, in bytes.
func distance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0] = i + 1
		for j := range len(b) {
			cost := diagonal
			if a[i] != b[j] {
				cost++
			}
			diagonal, row[j+1] = row[j+1], min(cost, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
