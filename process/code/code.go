// Package code is code mode: a model searches for the processes that it needs,
// then chains them in one script, instead of being shown every tool.
package code

import (
	"errors"
	"strings"
	"time"

	"github.com/yaogate/yaogate/process"
	"github.com/yaogate/yaogate/scripts"
)

const searchDoc = `Find the tools that you can call from code.Run. There are many more than are listed, so search before you say that something cannot be done. ` +
	`Give a few keywords for one task, such as "create issue". Returns the best matches, each with its exact name and TypeScript signature. ` +
	`With no query, it also shows which groups of tools there are.`

const runDoc = "Run JavaScript or TypeScript that calls the tools found with code.Search. The source is the body of an async function: use `await`, and `return` the answer. " +
	"`Process(name, input)` calls a tool and gives its value; `Process.async(name, input)` gives a promise, for Promise.all. " +
	"The value is the tool's structured content, else its text (parsed, if that is a JSON object or array), else its list of content blocks. " +
	"A tool that fails throws. Chain calls and filter in one run: only what you return (up to 64 KiB) or console.log comes back. " +
	"There is no import and no Node API, nothing is kept between runs, and a run has 2 minutes. A call may wait for a person's approval. " +
	"Calls made before a failure are not undone. Example: " +
	"`const { orders } = Process('mcp.shop.list_orders', { status: 'open' }); return orders.map(o => o.id)`"

// Register adds code.Search and code.Run to r.
func Register(r *process.Registry, engine *scripts.Engine) error {
	return errors.Join(
		process.Register(r, process.Spec{Name: "code.Search", Doc: searchDoc, ReadOnly: true}, new(searcher).search),
		process.Register(r, process.Spec{Name: "code.Run", Doc: runDoc, Timeout: 2 * time.Minute}, (&runner{engine, newSlots()}).run),
	)
}

// shorten cuts text to about limit bytes, and says so.
func shorten(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:limit], "") + " … (cut)"
}
