package inpage

import (
	"context"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp/kb"

	"github.com/yaogate/yaogate/process"
)

// A Chord is a key with the modifiers that are held for it.
type Chord struct {
	key  *kb.Key
	held kb.Modifier
}

// ParseChord reads a key as in Enter, a or Control+Shift+ArrowLeft. Errors do not repeat it,
// since it may be a password that was meant for Type.
func ParseChord(text string) (Chord, error) {
	var c Chord
	for {
		name, rest, _ := strings.Cut(text, "+")
		modifier := modifierNamed(name)
		if modifier == 0 || rest == "" {
			break
		}
		c.held, text = c.held|modifier, rest
	}
	if r, size := utf8.DecodeRuneInString(text); size == len(text) && r != utf8.RuneError && unicode.IsPrint(r) {
		if c.held == kb.ModifierShift {
			r = unicode.ToUpper(r)
		} else if c.held != 0 {
			r = unicode.ToLower(r)
		}
		c.key = keyOf(r)
	} else if c.key = keyNamed(text); c.key == nil {
		return c, process.Errorf(process.InvalidArgument,
			"key is not one key: give a character, or a name such as Enter, Tab, Escape or ArrowDown, after any of Control+, Shift+, Alt+ and Meta+; for text use browser.Type")
	}
	if c.key.Code == "KeyV" && c.held&(kb.ModifierCtrl|kb.ModifierMeta) != 0 || c.key.Key == "Insert" && c.held&kb.ModifierShift != 0 || c.key.Key == "Paste" {
		return c, process.Errorf(process.InvalidArgument, "pasting is refused, as all sessions share one clipboard: use browser.Type")
	}
	return c, nil
}

func modifierNamed(name string) kb.Modifier {
	switch strings.ToLower(name) {
	case "control", "ctrl":
		return kb.ModifierCtrl
	case "shift":
		return kb.ModifierShift
	case "alt":
		return kb.ModifierAlt
	case "meta", "cmd":
		return kb.ModifierMeta
	}
	return 0
}

// keyOf returns the key that types r. Beyond ASCII, kb gives runes to keys that type nothing.
func keyOf(r rune) *kb.Key {
	if r < utf8.RuneSelf {
		return kb.Keys[r]
	}
	return &kb.Key{Key: string(r), Text: string(r), Print: true}
}

func keyNamed(name string) *kb.Key {
	switch name = strings.ToLower(name); name {
	case "space":
		return keyOf(' ')
	case "esc":
		name = "escape"
	case "return":
		name = "enter"
	}
	for _, key := range kb.Keys {
		if len(key.Key) > 1 && strings.ToLower(key.Key) == name {
			return key
		}
	}
	return nil
}

// KeepOutOfPasswords refuses a c that would type a character into a password field.
// A password that arrives key by key is never known whole, so it could not be redacted.
func (p *Page) KeepOutOfPasswords(ctx context.Context, c Chord) error {
	if !c.types() || c.key.Text < " " {
		return nil
	}
	var found bool
	err := p.search(ctx, func(ctx context.Context, f *frame) error {
		if found {
			return nil
		}
		if err := f.openClosedRoots(ctx); err != nil {
			return err
		}
		return f.call(ctx, &found, "inPassword")
	}, func() bool { return found })
	if found {
		return process.Errorf(process.FailedPrecondition, "the focus is in a password field: use browser.Type, which keeps the password out of results")
	}
	return err
}

func (c Chord) types() bool { return c.key.Print && c.held&^kb.ModifierShift == 0 }

// Press presses and releases c wherever the focus is.
func (p *Page) Press(ctx context.Context, c Chord) error {
	event := input.DispatchKeyEventParams{
		Type: kb.KeyRawDown, Modifiers: c.held.Int64(), Key: c.key.Key, Code: c.key.Code, WindowsVirtualKeyCode: c.key.Windows,
	}
	if c.key.Shift {
		event.Modifiers |= kb.ModifierShift.Int64()
	}
	if c.types() {
		event.Type, event.Text = kb.KeyDown, c.key.Text
	}
	if _, err := send(ctx, p.Link, input.DispatchKeyEvent, event); err != nil {
		return err
	}
	event.Type, event.Text = kb.KeyUp, ""
	_, err := send(ctx, p.Link, input.DispatchKeyEvent, event)
	return err
}

// Enter returns the key that sends a form.
func Enter() Chord { return Chord{key: keyOf('\r')} }
