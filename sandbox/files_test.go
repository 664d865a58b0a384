package sandbox_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/yaogate/yaogate/internal/servertest"
)

func TestWorkspaceFiles(t *testing.T) {
	t.Parallel()
	needJail(t)
	srv := servertest.Start(t, servertest.Config{Files: map[string]string{"outside/marker": "untouched"}})
	outside := filepath.Join(srv.Dir, "outside")
	id := callInto[registration](t, srv, "sandbox.Create", map[string]any{"limits": map[string]int{"file_bytes": 20}}).ID
	outputInside(t, srv, id, "sh", "-ec", `echo made > made; printf '\377' > binary; mkfifo pipe; ln -s made near; ln -s loop loop
		ln -s "$0" folder; ln -s "$0/marker" file; ln -s "$0/new" dangling; ln -s ../../../../outside up`, outside)

	const out = "leads out of the workspace"
	for _, tt := range []struct {
		method, fields string
		code           codes.Code
		want           string
	}{
		{"ReadFile", `"path":"made"`, codes.OK, `{"content":"made\n","size":5}`},
		{"ReadFile", `"path":"/workspace/near","offset":1,"length":2`, codes.OK, `{"content":"ad","size":5,"next_offset":3}`},
		{"ReadFile", `"path":"made","offset":9223372036854775807`, codes.OK, `{"content":"","size":5}`},
		{"ReadFile", `"path":"binary"`, codes.OK, `{"content_base64":"/w==","size":1}`},
		{"WriteFile", `"path":"a/b/run","content":"#!/bin/sh\n","executable":true`, codes.OK, `{"size":10}`},
		{"WriteFile", `"path":"a/b/run","content_base64":"ZWNobyByYW4=","append":true`, codes.OK, `{"size":18}`},
		{"WriteFile", `"path":"a/b/run","content":"123","append":true`, codes.ResourceExhausted, "file_bytes of 20"},
		{"WriteFile", `"path":"a/b/run","content":"123456789012345678901"`, codes.ResourceExhausted, "file_bytes of 20"},
		{"WriteFile", `"path":"near","content":""`, codes.OK, `{"size":0}`},
		{"ListFiles", `"limit":1,"after":"loop"`, codes.OK, `[{"name":"made","type":"file","size":0,`},
		{"ListFiles", `"path":"/workspace","after":"made"`, codes.OK, `[{"name":"near","type":"link",`},
		{"ListFiles", `"path":"a"`, codes.OK, `[{"name":"b","type":"folder",`},

		{"ReadFile", `"path":"file"`, codes.PermissionDenied, out},
		{"ReadFile", `"path":"folder/marker"`, codes.PermissionDenied, out},
		{"ReadFile", `"path":"up/marker"`, codes.PermissionDenied, out},
		{"ReadFile", `"path":"/workspace/../home"`, codes.PermissionDenied, out},
		{"ReadFile", fmt.Sprintf(`"path":"%s/marker"`, outside), codes.PermissionDenied, out},
		{"WriteFile", `"path":"file","content":"x"`, codes.PermissionDenied, out},
		{"WriteFile", `"path":"dangling","content":"x"`, codes.PermissionDenied, out},
		{"WriteFile", `"path":"up/new/x","content":"x"`, codes.PermissionDenied, out},
		{"ListFiles", `"path":"folder"`, codes.PermissionDenied, out},
		{"ListFiles", `"path":"../"`, codes.PermissionDenied, out},

		{"ReadFile", `"path":"pipe"`, codes.FailedPrecondition, "is a pipe"},
		{"WriteFile", `"path":"pipe","content":"x"`, codes.FailedPrecondition, "is a pipe"},
		{"ReadFile", `"path":"pipe/x"`, codes.FailedPrecondition, "where a folder should be"},
		{"ListFiles", `"path":"pipe"`, codes.FailedPrecondition, "where a folder should be"},
		{"ReadFile", `"path":"a"`, codes.FailedPrecondition, "is a folder"},
		{"ReadFile", `"path":"loop"`, codes.InvalidArgument, "links"},
		{"ReadFile", `"path":"none"`, codes.NotFound, "sandbox.ListFiles"},
		{"ReadFile", `"path":"a\u0000"`, codes.InvalidArgument, "NUL"},
		{"ReadFile", `"path":"` + strings.Repeat("/", 4097) + `"`, codes.InvalidArgument, "4096 bytes"},
		{"ReadFile", `"path":"made","offset":-1`, codes.InvalidArgument, "negative"},
		{"WriteFile", `"path":"binary"`, codes.InvalidArgument, "either content"},
	} {
		got, err := srv.Run(t, srv.Admin, "sandbox."+tt.method, fmt.Sprintf(`{"sandbox_id":%q,%s}`, id, tt.fields))
		if got += status.Convert(err).Message(); status.Code(err) != tt.code || !strings.Contains(got, tt.want) || strings.Contains(got, ".yaogate") {
			t.Errorf("%s %s: got %v %s, want %v %s", tt.method, tt.fields, status.Code(err), got, tt.code, tt.want)
		}
	}
	left, _ := os.ReadDir(outside)
	if marker, _ := os.ReadFile(filepath.Join(outside, "marker")); len(left) != 1 || string(marker) != "untouched" {
		t.Errorf("outside there is now %v, with the marker %q", left, marker)
	}
	// What was written from outside is the sandbox's to run and change.
	if got := outputInside(t, srv, id, "sh", "-ec", "a/b/run; echo >> a/b/run; touch a/x; rm -r a"); got != "ran\n" {
		t.Errorf("the script printed %q", got)
	}
	if _, err := srv.Run(t, srv.Token(t, "process:sandbox.*"), "sandbox.ListFiles", fmt.Sprintf(`{"sandbox_id":%q}`, id)); status.Code(err) != codes.NotFound {
		t.Errorf("another subject got %v", err)
	}
}

func TestWorkspaceInPages(t *testing.T) {
	t.Parallel()
	needJail(t)
	srv := servertest.Start(t, servertest.Config{Settings: map[string]string{"max-message": "1MiB"}})
	id := callInto[registration](t, srv, "sandbox.Create", map[string]any{}).ID

	rng := rand.New(rand.NewPCG(1, 2))
	var want, got []byte
	for _, pieces := range [][]string{{"é", "界"}, {"\x00", "\"", "<", "\u2028"}, {"\xff", "a"}} {
		var part []byte
		for len(part) < 600<<10 {
			part = append(part, pieces[rng.IntN(len(pieces))]...)
		}
		callInto[any](t, srv, "sandbox.WriteFile", map[string]any{"sandbox_id": id, "path": "large", "content_base64": part, "append": true})
		want = append(want, part...)
	}
	for offset := 0; offset > 0 || got == nil; {
		page := callInto[struct {
			Content string
			Bytes   []byte `json:"content_base64"`
			Next    int    `json:"next_offset"`
		}](t, srv, "sandbox.ReadFile", map[string]any{"sandbox_id": id, "path": "large", "offset": offset})
		got, offset = slices.Concat(got, []byte(page.Content), page.Bytes), page.Next
	}
	if !bytes.Equal(got, want) {
		t.Errorf("read %d bytes that differ from the %d written", len(got), len(want))
	}

	outputInside(t, srv, id, "sh", "-ec", `mkdir many; cd many; touch $(seq 1999) "$(printf '\377')"`)
	var names []string
	for after := ""; after != "" || names == nil; {
		page := callInto[struct {
			Files []struct{ Name string }
			Next  string `json:"next_after"`
		}](t, srv, "sandbox.ListFiles", map[string]any{"sandbox_id": id, "path": "many", "after": after, "limit": 700})
		for _, f := range page.Files {
			names = append(names, f.Name)
		}
		after = page.Next
	}
	if !slices.IsSorted(names) || len(names) != 2000 || len(slices.Compact(names)) != 2000 {
		t.Errorf("listed %d names, or not in order", len(names))
	}
}
