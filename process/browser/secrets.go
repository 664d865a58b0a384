package browser

import (
	"context"
	"slices"
	"strings"

	"github.com/yaogate/yaogate/process"
	"github.com/yaogate/yaogate/process/browser/profile"
)

const (
	maxPlaceholders = 16
	// maxSecrets limits the values that every output of a session is searched for.
	maxSecrets = 256
)

// textToType replaces the placeholders in text, which is about to go into a field of a
// frame of origin. secret says that there were any. They, and any password, are
// redacted from now on.
func (s *session) textToType(ctx context.Context, text, origin string, password bool) (typed string, secret bool, err error) {
	var values []string
	typed = process.Placeholder.ReplaceAllStringFunc(text, func(placeholder string) (value string) {
		if err == nil && len(values) == maxPlaceholders {
			err = process.Errorf(process.InvalidArgument, "the text is over the limit of %d vault placeholders: type it in parts, with append", maxPlaceholders)
		}
		if err == nil {
			value, err = s.sv.cfg.Vault.UseInField(ctx, process.Placeholder.FindStringSubmatch(placeholder)[1], origin, password)
			values = append(values, value)
		}
		return value
	})
	switch secret = len(values) > 0; {
	case err != nil:
	case int64(len(typed)) > s.budget.MaxTypeInputBytes:
		err = exceeded("max_type_input_bytes", s.budget.MaxTypeInputBytes, "type a shorter text, counting the secrets in it")
	case secret:
		err = s.claim(ctx, profile.Placeholders)
	case password:
		values = append(values, typed)
	}
	if err == nil {
		err = s.hide(ctx, values)
	}
	if err != nil {
		return "", false, err
	}
	return typed, secret, nil
}

// claim settles the mode of the session and its profile, or refuses if either has the other.
func (s *session) claim(ctx context.Context, mode profile.Mode) error {
	p := &s.state
	if err := p.mode.Allows(mode, "session"); err != nil || p.mode == mode {
		return err
	}
	if p.profile.ID != "" {
		if err := s.sv.profiles.Claim(ctx, p.profile, mode); err != nil {
			return err
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	p.mode = mode
	return nil
}

// hide has values redacted from this session and, as a page may store what it is typed,
// from the later ones of its profile.
func (s *session) hide(ctx context.Context, values []string) error {
	p := &s.state
	items := profile.Items{}
	for _, value := range values {
		// A field of one line drops line breaks, and a page's text collapses spaces.
		value = strings.TrimSpace(value)
		for _, form := range []string{value, strings.NewReplacer("\r", "", "\n", "").Replace(value), strings.Join(strings.Fields(value), " ")} {
			if form == "" {
				continue
			}
			if !p.hidden[form] && len(p.hidden) >= maxSecrets {
				return process.Errorf(process.ResourceExhausted,
					"the session is at its limit of %d passwords and secrets: start a new one, after browser.ResetState if it has a profile", maxSecrets)
			}
			s.hideHere(form)
			items[secretKey+form] = ""
		}
	}
	if p.profile.ID == "" {
		return nil
	}
	return unlessDeleted(s.sv.profiles.Save(ctx, p.profile, nil, items))
}

func (s *session) hideHere(value string) {
	if !s.state.hidden[value] {
		s.state.hidden[value] = true
		// A snapshot joins runs of space, and markup has entities, in text and in attributes.
		markup := strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", "\u00a0", "&nbsp;").Replace(value)
		for _, form := range slices.Compact([]string{strings.Join(strings.Fields(value), " "), value, markup, strings.ReplaceAll(markup, `"`, "&quot;")}) {
			s.keepSecret(process.NewSecret(form))
		}
	}
}

// keepSecret has a secret redacted from all that the session gives out from now on.
func (s *session) keepSecret(secret *process.Secret) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.secrets = append(s.secrets, secret)
	s.redactor = process.NewRedactor(s.secrets...)
}

// redact is for text that is about to be cut or encoded, after which a secret could not be found.
func (s *session) redact(text string) string {
	s.mu.Lock()
	redactor := s.redactor
	s.mu.Unlock()
	return redactor.Text(text)
}

// redactStart is redact for text that, if short, is only the start of what the page has.
// It may then end in a part of a secret, which redaction would miss.
func (s *session) redactStart(text string, short bool) string {
	if text = s.redact(text); short {
		return text[:max(0, len(text)-int(s.budget.MaxTypeInputBytes))]
	}
	return text
}

// guardOutput has the pipeline redact the session's secrets from the call's result and error.
func (s *session) guardOutput(ctx context.Context) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.secrets) > 0 {
		process.CallFrom(ctx).UseSecrets(s.secrets...)
	}
}
