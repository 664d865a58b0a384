package canvas

import (
	"cmp"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/yaogate/yaogate/process"
)

const (
	defaultTTL = 24 * time.Hour
	maxTTL     = 7 * 24 * time.Hour
)

// A Ticket lets whoever holds its signed form use one canvas until it expires.
type Ticket struct {
	// Use is View or Files.
	Use     string
	ID      string
	Expires time.Time
}

// The uses of a ticket. A bundle can read its own URL, so that one opens only its files.
const (
	View  = "view"
	Files = "files"
)

// Sign returns t as a segment of a URL.
func (m *Manager) Sign(t Ticket) string {
	text := fmt.Sprint(t.ID, ".", t.Expires.UnixMilli())
	mac := hmac.New(sha256.New, m.cfg.Key)
	mac.Write([]byte(t.Use + " " + text))
	return text + "." + base64.RawURLEncoding.EncodeToString(mac.Sum(nil))
}

// Verify undoes Sign.
func (m *Manager) Verify(use, signed string) (Ticket, error) {
	id, rest, _ := strings.Cut(signed, ".")
	expires, _, _ := strings.Cut(rest, ".")
	ms, _ := strconv.ParseInt(expires, 10, 64) // what is no number fails the comparison
	t := Ticket{use, id, time.UnixMilli(ms)}
	if !hmac.Equal([]byte(signed), []byte(m.Sign(t))) || time.Now().After(t.Expires) {
		return Ticket{}, process.Errorf(process.PermissionDenied, "this link has expired or is incomplete: ask for a new one, which canvas.GetCanvas gives")
	}
	return t, nil
}

type lifetime struct {
	TTL float64 `json:"frame_ttl_seconds,omitzero" jsonschema:"how long frame_url works: a day by default, a week at most"`
}

func (l lifetime) check() error {
	if l.TTL < 0 || l.TTL > maxTTL.Seconds() {
		return invalid("frame_ttl_seconds must be between 0 and %.0f", maxTTL.Seconds())
	}
	return nil
}

type frame struct {
	URL     string `json:"frame_url" jsonschema:"shows the canvas, and takes input, from anyone who has it"`
	Expires int64  `json:"frame_expires_unix_ms"`
}

func (m *Manager) frame(id string, l lifetime) frame {
	t := Ticket{View, id, time.Now().Add(cmp.Or(time.Duration(l.TTL*float64(time.Second)), defaultTTL))}
	return frame{m.cfg.Site() + "/canvas/view/" + m.Sign(t), t.Expires.UnixMilli()}
}
