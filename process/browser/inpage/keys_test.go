package inpage

import (
	"testing"

	"github.com/chromedp/chromedp/kb"
)

func TestParseChord(t *testing.T) {
	for _, tt := range []struct {
		text, key string
		held      kb.Modifier
	}{
		{"Enter", "Enter", 0}, {"esc", "Escape", 0}, {"Space", " ", 0}, {"é", "é", 0}, {"+", "+", 0},
		{"Control++", "+", kb.ModifierCtrl}, {"Control+A", "a", kb.ModifierCtrl}, {"Shift+a", "A", kb.ModifierShift},
		{"ctrl+shift+arrowleft", "ArrowLeft", kb.ModifierCtrl | kb.ModifierShift},
	} {
		if c, err := ParseChord(tt.text); err != nil || c.key.Key != tt.key || c.held != tt.held {
			t.Errorf("%s: got %+v, %v", tt.text, c, err)
		}
	}
	for _, text := range []string{"", "Control+", "a+b", "word", "\x00", "Meta+v", "Control+Shift+V", "Shift+Insert"} {
		if _, err := ParseChord(text); err == nil {
			t.Errorf("%q was accepted", text)
		}
	}
}

func FuzzParseChord(f *testing.F) {
	for _, seed := range []string{"Control+Shift+Tab", "Alt++", "Shift+ſ", "\xff"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if c, err := ParseChord(text); err == nil && c.key.Key == "" {
			t.Errorf("%q gave no key", text)
		}
	})
}
