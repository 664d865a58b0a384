package code

import (
	"cmp"
	"encoding/json"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/yaogate/yaogate/process"
)

// What a word counts for, by where it stands.
const inName, inPrefix, inDescription, inParameter = 4, 3, 1.5, 1

// An entry is a process with the words that find it.
type entry struct {
	process *process.Process
	name    string // for a tool, the one under mcp
	weights map[string]float64
	sorted  []string // the keys of weights
	length  int      // of the name, in words
}

func newEntry(p *process.Process) *entry {
	e := &entry{process: p, name: p.Name, weights: map[string]float64{}}
	if p.Tool != nil {
		e.name = p.Tool.ProcessName()
	}
	var schema struct {
		Properties  map[string]json.RawMessage
		PrefixItems []struct{ Title string }
	}
	_ = json.Unmarshal(p.Input, &schema) // with no schema it has no parameters
	var parameters []string
	for name := range schema.Properties {
		parameters = append(parameters, name)
	}
	for _, item := range schema.PrefixItems {
		parameters = append(parameters, item.Title)
	}
	add := func(text string, weight float64) int {
		list := words(text)
		for _, word := range list {
			if e.weights[word] == 0 {
				e.sorted = append(e.sorted, word)
			}
			e.weights[word] += weight
		}
		return len(list)
	}
	dot := strings.LastIndexByte(e.name, '.') + 1
	e.length = add(e.name[dot:], inName)
	add(e.name[:dot], inPrefix)
	add(p.Doc[:min(len(p.Doc), maxDescription)], inDescription)
	add(strings.Join(parameters, " "), inParameter)
	slices.Sort(e.sorted)
	return e
}

// weight is that of term, or half that of a word that starts with it.
func (e *entry) weight(term string) float64 {
	switch i, exact := slices.BinarySearch(e.sorted, term); {
	case exact:
		return e.weights[term]
	case len(term) >= 3 && i < len(e.sorted) && strings.HasPrefix(e.sorted[i], term):
		return e.weights[e.sorted[i]] / 2
	}
	return 0
}

// rank returns the entries that have any of terms, best first. As in BM25, a rare
// term counts for more, and having many terms beats having one in many places.
func rank(entries []*entry, query string, terms []string) (found []*entry) {
	scores, weights := map[*entry]float64{}, make([]float64, len(entries))
	for _, term := range terms {
		having := 0.0
		for i, e := range entries {
			if weights[i] = e.weight(term); weights[i] > 0 {
				having++
			}
		}
		rarity := math.Log(1 + (float64(len(entries))-having+0.5)/(having+0.5))
		for i, w := range weights {
			if w > 0 {
				scores[entries[i]] += rarity * w / (w + 2)
			}
		}
	}
	for e := range scores {
		// Of two names with the same words, the one with no others is meant.
		if scores[e] /= 1 + float64(e.length)/20; e.process.Tool != nil && e.process.Tool.Method == "" {
			scores[e] *= 1.25 // the operator added it, so it goes before a built-in
		}
		if strings.EqualFold(query, e.name) || strings.EqualFold(query, e.process.Name) {
			scores[e] = math.Inf(1)
		}
		found = append(found, e)
	}
	slices.SortFunc(found, func(a, b *entry) int { return cmp.Or(cmp.Compare(scores[b], scores[a]), cmp.Compare(a.name, b.name)) })
	return found
}

// filler words say nothing of what is meant.
var filler = []string{"a", "an", "and", "for", "in", "is", "it", "of", "on", "or", "the", "to", "with"}

// words returns the distinct stems in text. getHTTPStatus gives get, http and
// status, and also itself, so that github finds GitHub.
func words(text string) (list []string) {
	add := func(word []rune) {
		if lower := strings.ToLower(string(word)); !slices.Contains(filler, lower) {
			list = append(list, stem(lower))
		}
	}
	for run := range strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) }) {
		runes, start := []rune(run), 0
		for i := 1; i < len(runes); i++ {
			endsAcronym := i+1 < len(runes) && unicode.IsLower(runes[i+1])
			if unicode.IsUpper(runes[i]) && (!unicode.IsUpper(runes[i-1]) || endsAcronym) || unspaced(runes[i]) || unspaced(runes[i-1]) {
				add(runes[start:i])
				start = i
			}
		}
		if add(runes[start:]); start > 0 {
			add(runes)
		}
	}
	slices.Sort(list)
	return slices.Compact(list)
}

// unspaced reports whether r is of a script that puts no space between words.
func unspaced(r rune) bool {
	return r > unicode.MaxLatin1 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai)
}

// stem makes the common forms of an English word equal: create, creates, creating.
func stem(word string) string {
	for _, endings := range [][]string{{"s"}, {"ing", "ed"}, {"ie", "e", "y"}} {
		for _, ending := range endings {
			if rest, ok := strings.CutSuffix(word, ending); ok && len(rest) >= 3 && !strings.HasSuffix(word, "ss") {
				word = rest
				break
			}
		}
	}
	return word
}
