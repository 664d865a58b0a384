package system_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/yaogate/yaogate/internal/servertest"
	"github.com/yaogate/yaogate/process"
)

type processPage struct {
	Processes []struct {
		Name   string
		Input  struct{ Properties map[string]any } `json:"input_schema"`
		Output struct{ Properties map[string]any } `json:"output_schema"`
	}
	Next string `json:"next_after"`
}

func TestEveryListPagesAlike(t *testing.T) {
	t.Parallel()
	var script strings.Builder
	for i := range 1001 {
		fmt.Fprintf(&script, "function F%04d() {}\n", i)
	}
	srv := servertest.Start(t, servertest.Config{Files: map[string]string{"scripts/many.js": script.String()}})
	list := func(args string) (page processPage) {
		t.Helper()
		if err := json.Unmarshal([]byte(srv.MustRun(t, "system.ListProcesses", args)), &page); err != nil {
			t.Fatal(err)
		}
		return page
	}
	for limit, want := range map[int]int{-1: 100, 0: 100, 1: 1, 1000: 1000, 1001: 1000} {
		page := list(fmt.Sprintf(`{"pattern":"scripts.*","limit":%d}`, limit))
		if len(page.Processes) != want || page.Next != page.Processes[want-1].Name {
			t.Errorf("the limit %d gave %d items and the cursor %q, want %d", limit, len(page.Processes), page.Next, want)
		}
	}
	if last := list(`{"pattern":"scripts.*","after":"scripts.many.F0999","limit":1}`); len(last.Processes) != 1 || last.Next != "" {
		t.Errorf("a last page that is full: %+v", last)
	}
	if _, err := srv.Run(t, srv.Admin, "system.ListProcesses", `{"pattern":"`+strings.Repeat("*", process.MaxNameBytes+1)+`"}`); status.Code(err) != codes.InvalidArgument {
		t.Errorf("a pattern that is too long: %v", err)
	}

	whole := []string{"browser.ListTabs", "browser.ListDownloadArtifacts", "system.ListProblems", "mcp.ListTools", "mcp.ListPrompts", "mcp.ListResources"}
	lists := slices.Concat(list(`{"pattern":"*.List*","limit":1000}`).Processes, list(`{"pattern":"auth.GetHealth"}`).Processes, list(`{"pattern":"llm.Usage"}`).Processes)
	if len(lists) < 27 {
		t.Fatalf("found only %d lists", len(lists))
	}
	for _, p := range lists {
		paged := p.Input.Properties["limit"] != nil && p.Input.Properties["after"] != nil && p.Output.Properties["next_after"] != nil
		if paged == slices.Contains(whole, p.Name) {
			t.Errorf("%s: paged is %v, against what docs/api.md says", p.Name, paged)
		}
		if !paged {
			continue
		}
		args := `{"after":"\u0000"}`
		if p.Name == "sandbox.ListFiles" {
			args = `{"after":"\u0000","sandbox_id":"any"}`
		}
		if _, err := srv.Run(t, srv.Admin, p.Name, args); status.Code(err) != codes.InvalidArgument || !strings.Contains(err.Error(), "next_after") {
			t.Errorf("%s with a bad cursor: %v", p.Name, err)
		}
	}
}
