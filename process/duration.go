package process

import (
	"strconv"
	"strings"
	"time"
)

// ParseDuration reads a duration as people write one: what time.ParseDuration
// takes, or whole days, as in 7d.
func ParseDuration(text string) (time.Duration, error) {
	if days, ok := strings.CutSuffix(text, "d"); ok {
		if n, err := strconv.ParseUint(days, 10, 16); err == nil {
			return time.Duration(n) * 24 * time.Hour, nil
		}
	}
	return time.ParseDuration(text)
}
