package code

import (
	"fmt"
	"slices"
	"sync"
)

const (
	maxLogs = 32 << 10
	// lineCost is counted for each line besides its text, which bounds their number.
	lineCost = 16
)

// A console keeps the newest lines, as those say how far a run came.
type console struct {
	mu           sync.Mutex
	lines        []string
	bytes, total int
}

func (c *console) add(line string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.lines, c.bytes, c.total = append(c.lines, line), c.bytes+len(line)+lineCost, c.total+1
	for c.bytes > maxLogs && len(c.lines) > 1 {
		c.lines, c.bytes = c.lines[1:], c.bytes-len(c.lines[0])-lineCost
	}
}

// newest returns the last lines that fit in limit bytes, after a count of the rest.
func (c *console) newest(limit int) (lines []string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	room := limit
	for _, line := range slices.Backward(c.lines) {
		line = shorten(line, limit*3/4)
		if room -= len(line) + lineCost; room < 0 {
			break
		}
		lines = append(lines, line)
	}
	if cut := c.total - len(lines); cut > 0 {
		lines = append(lines, fmt.Sprintf("… (earlier lines cut: %d)", cut))
	}
	slices.Reverse(lines)
	return lines
}
