package process

// ConsoleDoor is the door of the calls that the console's pages make.
const ConsoleDoor = "console"

// Glance reports whether c is the console reading something, which an open page
// does every few seconds. Such calls would drown the others in a view of traffic.
func (c *Call) Glance() bool {
	return c.Caller.Door == ConsoleDoor && c.Process != nil && c.Process.ReadOnly && c.Process.Tool == nil
}
