package files_test

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/yaogate/yaogate/internal/servertest"
)

// A row's want is the whole result, or a part of the error.
type row struct {
	name, args string
	code       codes.Code
	want       string
}

// run makes the calls in order.
func run(t *testing.T, srv *servertest.Server, rows []row) {
	t.Helper()
	for _, r := range rows {
		out, err := srv.Run(t, srv.Admin, r.name, r.args)
		st := status.Convert(err)
		if st.Code() != r.code || err == nil && out != r.want || err != nil && !strings.Contains(st.Message(), r.want) {
			t.Errorf("%s %.200s = %s, %v; want %v %s", r.name, r.args, out, err, r.code, r.want)
		}
		if strings.Contains(st.Message(), t.Name()) {
			t.Errorf("%s %.200s names a path of the host: %v", r.name, r.args, err)
		}
	}
}

func check(t *testing.T, errs ...error) {
	t.Helper()
	for _, err := range errs {
		if err != nil {
			t.Fatal(err)
		}
	}
}

func TestProcesses(t *testing.T) {
	t.Parallel()
	srv := servertest.Start(t, servertest.Config{Files: map[string]string{"seeds/users.csv": "id\n1\n", "notes.txt": "app"}})
	if _, err := os.Stat(filepath.Join(srv.Dir, "data")); err == nil {
		t.Error("the data root was made before its first use")
	}
	run(t, srv, []row{
		{"fs.data.ReadDir", `["/"]`, codes.OK, `[]`},
		{"fs.data.WriteFile", `["/a/b/é.txt","héllo"]`, codes.OK, `6`},
		{"fs.system.AppendFile", `["a/b/é.txt","!"]`, codes.OK, `1`},
		{"fs.data.ReadFile", `["//a/./x/../b/é.txt"]`, codes.OK, `"héllo!"`},
		{"fs.app.ReadFile", `["/data/a/b/é.txt"]`, codes.OK, `"héllo!"`},
		{"fs.data.WriteFile", `["/a/b/é.txt","x"]`, codes.OK, `1`},
		{"fs.data.Size", `["/a/b/é.txt"]`, codes.OK, `1`},
		{"fs.data.WriteFileBuffer", `["/a/raw.bin","/wA="]`, codes.OK, `2`},
		{"fs.data.AppendFileBuffer", `["/a/raw.bin","gA=="]`, codes.OK, `1`},
		{"fs.data.ReadFileBuffer", `["/a/raw.bin"]`, codes.OK, `"/wCA"`},
		{"fs.data.AppendFile", `["/logs/empty",""]`, codes.OK, `0`},
		{"fs.data.ReadFile", `["/logs/empty"]`, codes.OK, `""`},

		{"fs.data.Exists", `["/a"]`, codes.OK, `true`},
		{"fs.data.Exists", `["/a/raw.bin/x"]`, codes.OK, `false`},
		{"fs.data.IsDir", `["/"]`, codes.OK, `true`},
		{"fs.data.IsDir", `["/a/raw.bin"]`, codes.OK, `false`},
		{"fs.data.IsFile", `["/a/raw.bin"]`, codes.OK, `true`},
		{"fs.data.IsFile", `["/a"]`, codes.OK, `false`},
		{"fs.data.BaseName", `["/a/b.tar.gz"]`, codes.OK, `"b.tar.gz"`},
		{"fs.data.ExtName", `["/a/b.tar.gz"]`, codes.OK, `"gz"`},
		{"fs.data.ExtName", `["/a.d/b"]`, codes.OK, `""`},
		{"fs.data.ReadDir", `["a/"]`, codes.OK, `["/a/b","/a/raw.bin"]`},
		{"fs.data.ReadDir", `["/a",true]`, codes.OK, `["/a/b","/a/b/é.txt","/a/raw.bin"]`},
		{"fs.data.Glob", `["/*/?/*.txt"]`, codes.OK, `["/a/b/é.txt"]`},
		{"fs.data.Glob", `["[a-k]/*"]`, codes.OK, `["/a/b","/a/raw.bin"]`},
		{"fs.data.Glob", `["/none/*"]`, codes.OK, `[]`},
		{"fs.data.Glob", `["/a/["]`, codes.InvalidArgument, "not a pattern"},

		{"fs.data.Mkdir", `["/m/n"]`, codes.NotFound, `"/m/n" does not exist`},
		{"fs.data.MkdirAll", `["/m/n"]`, codes.OK, `null`},
		{"fs.data.MkdirAll", `["/m/n"]`, codes.OK, `null`},
		{"fs.data.Mkdir", `["/m/n"]`, codes.AlreadyExists, "/m/n"},
		{"fs.data.Mkdir", `["/m/o"]`, codes.OK, `null`},
		{"fs.data.Copy", `["/a/raw.bin","/a/raw.bin"]`, codes.OK, `null`},
		{"fs.data.Copy", `["/a","/a/b/in"]`, codes.OK, `null`},
		{"fs.data.Move", `["/a/b/in","/new/place"]`, codes.OK, `null`},
		{"fs.data.ReadDir", `["/new",true]`, codes.OK, `["/new/place","/new/place/b","/new/place/b/é.txt","/new/place/raw.bin"]`},
		{"fs.data.Move", `["/new/place/raw.bin","/logs/empty"]`, codes.OK, `null`},
		{"fs.data.ReadFileBuffer", `["/logs/empty"]`, codes.OK, `"/wCA"`},
		{"fs.data.Move", `["/a","/a"]`, codes.OK, `null`},
		{"fs.data.Move", `["/a","/a/b/c"]`, codes.InvalidArgument, "inside"},
		{"fs.data.Move", `["/a","/m"]`, codes.AlreadyExists, `"/m"`},
		{"fs.data.Move", `["/none","/x/y"]`, codes.NotFound, "/none"},
		{"fs.data.Copy", `["/none","/x/y"]`, codes.NotFound, "/none"},
		{"fs.data.Copy", `["/a/raw.bin","/m"]`, codes.FailedPrecondition, `"/m" is a folder`},
		{"fs.data.Remove", `["/m"]`, codes.FailedPrecondition, "RemoveAll"},
		{"fs.data.Remove", `["/logs/empty"]`, codes.OK, `null`},
		{"fs.data.Remove", `["/logs/empty"]`, codes.OK, `null`},
		{"fs.data.Remove", `["/logs"]`, codes.OK, `null`},
		{"fs.data.RemoveAll", `["/new"]`, codes.OK, `null`},
		{"fs.data.RemoveAll", `["/new/none"]`, codes.OK, `null`},
		{"fs.data.RemoveAll", `[""]`, codes.InvalidArgument, "is the root"},
		{"fs.data.ReadDir", `["/"]`, codes.OK, `["/a","/m"]`},

		{"fs.data.ReadFile", `["/none"]`, codes.NotFound, "/none"},
		{"fs.data.Size", `["/none"]`, codes.NotFound, "/none"},
		{"fs.data.ReadDir", `["/none"]`, codes.NotFound, "/none"},
		{"fs.data.ReadFile", `["/a"]`, codes.FailedPrecondition, "is a folder"},
		{"fs.data.WriteFile", `["/a","x"]`, codes.FailedPrecondition, "is a folder"},
		{"fs.data.WriteFile", `["/a/raw.bin/x","x"]`, codes.FailedPrecondition, "a file where a folder should be"},
		{"fs.data.ReadFile", `["a\u0000b"]`, codes.InvalidArgument, "NUL"},
		{"fs.data.ReadFile", `["` + strings.Repeat("n", 300) + `"]`, codes.InvalidArgument, "too long"},
		{"fs.data.ReadFile", `["` + strings.Repeat("/", 4097) + `"]`, codes.InvalidArgument, "4096 bytes"},
		{"fs.data.MkdirAll", `["` + strings.Repeat("d/", 129) + `"]`, codes.InvalidArgument, "128 levels"},
		{"fs.data.WriteFile", `["/a"]`, codes.InvalidArgument, "(path, data, perm?)"},

		{"fs.app.ReadFile", `["notes.txt"]`, codes.OK, `"app"`},
		{"fs.seed.ReadFile", `["/users.csv"]`, codes.OK, `"id\n1\n"`},
		{"fs.seed.WriteFile", `["/users.csv",""]`, codes.PermissionDenied, "read-only"},
		{"fs.seed.RemoveAll", `["/users.csv"]`, codes.PermissionDenied, "read-only"},
	})
	if _, err := srv.Run(t, srv.Token(t, "grpc:run"), "fs.data.ReadDir", `["/"]`); status.Code(err) != codes.PermissionDenied {
		t.Errorf("grpc:run reached the files: %v", err)
	}
}

func TestGlobal(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	srv := servertest.Start(t, servertest.Config{Env: []string{"YAO_DATA_ROOT=" + data}, Files: map[string]string{"scripts/f.js": `
function failure(fn) { try { fn() } catch (e) { return e.code } }
function All() {
  const fs = new FS()
  fs.MkdirAll("/a/b"); fs.Mkdir("/a/c", 0o700)
  const counts = [
    fs.WriteFile("/a/t.txt", "é"), fs.AppendFile("/a/t.txt", "!"),
    fs.WriteFileBuffer("/a/b/x", new Uint8Array([255])), fs.AppendFileBuffer("/a/b/x", new Uint8Array([0, 1])), fs.AppendFile("/a/b/x", new Uint8Array([2])),
    fs.WriteFileBase64("/y", "/w=="), fs.AppendFileBase64("/y", "AA"),
  ]
  fs.Copy("/a/t.txt", "/u.txt"); fs.Move("/u.txt", "/v.txt"); fs.Remove("/a/c")
  const out = [
    counts, new FS("data").ReadFile("/v.txt"), [...fs.ReadFileBuffer("/a/b/x")], fs.ReadFileBase64("/y"), fs.Size("/y"),
    fs.Exists("/u.txt"), fs.IsDir("/a"), fs.IsFile("/a"), fs.ReadDir("/a", true), fs.Glob("/*.txt"), fs.BaseName("/a/t.txt"), fs.ExtName("/a/t.txt"),
  ]
  fs.RemoveAll("/a")
  return [...out, fs.ReadDir("/"), new FS("app").IsFile("/scripts/f.js")]
}
function Binary() {
  const fs = new FS(), bytes = Uint8Array.of(1, 2, 3)
  fs.WriteFile("/z", bytes.buffer); fs.AppendFile("/z", new DataView(bytes.buffer, 1)); fs.AppendFile("/z", bytes.buffer)
  return [...fs.ReadFileBuffer("/z")]
}
function Failures() {
  const seed = new FS("seed")
  return [
    failure(() => new FS("dsl")), failure(() => new FS().ReadFile("/none")), failure(() => new FS("app").ReadFile("/.yaogate/admin.token")),
    failure(() => seed.WriteFile("/x", "")), failure(() => seed.ReadFile("/x")), seed.Exists("/x"), seed.Glob("*"),
  ]
}`}})
	run(t, srv, []row{
		{"scripts.f.All", ``, codes.OK, `[[2,1,1,2,1,1,1],"é!",[255,0,1,2],"/wA=",2,false,true,false,["/a/b","/a/b/x","/a/t.txt"],["/v.txt"],"t.txt","txt",["/v.txt","/y"],true]`},
		{"scripts.f.Binary", ``, codes.OK, `[1,2,3,2,3,1,2,3]`},
		{"scripts.f.Failures", ``, codes.OK, `[404,404,403,403,404,false,[]]`},
	})
	if got, err := os.ReadFile(filepath.Join(data, "v.txt")); string(got) != "é!" {
		t.Errorf("the data root has %q, %v", got, err)
	}
}

// refused tries every way to use path, which must exist or be a secret's place.
func refused(t *testing.T, srv *servertest.Server, system, path string) {
	t.Helper()
	prefix, quoted := "fs."+system+".", fmt.Sprintf("%q", path)
	srv.MustRun(t, prefix+"WriteFile", `["/plain","x"]`)
	rows := []row{{prefix + "Exists", "[" + quoted + "]", codes.OK, "false"}}
	for _, call := range []string{
		`ReadFile [P]`, `ReadFileBuffer [P]`, `Size [P]`, `ReadDir [P]`, `WriteFile [P,"x"]`, `AppendFile [P,"x"]`, `Mkdir [P]`, `MkdirAll [P]`,
		`Copy [P,"/out"]`, `Copy ["/plain",P]`, `Move ["/plain",P]`,
	} {
		name, args, _ := strings.Cut(call, " ")
		rows = append(rows, row{prefix + name, strings.Replace(args, "P", quoted, 1), codes.PermissionDenied, ""})
	}
	run(t, srv, rows)
}

func TestConfinement(t *testing.T) {
	t.Parallel()
	srv := servertest.Start(t, servertest.Config{Files: map[string]string{"data/in/f.txt": "inside", "private.txt": "outside"}})
	at := func(name string) string { return filepath.Join(srv.Dir, "data", name) }
	check(t,
		os.Symlink("../private.txt", at("up")), os.Symlink(srv.Dir, at("abs")), os.Symlink("../../new.txt", at("in/dangling")),
		os.Symlink("in", at("alias")), os.Symlink("f.txt", at("in/same")), os.Symlink("loop", at("loop")), os.Symlink(".", at("in/self")),
		syscall.Mkfifo(at("in/pipe"), 0o600),
	)
	for _, path := range []string{"../private.txt", "/../private.txt", "in/../../new.txt", "up", "abs/private.txt", "alias/dangling"} {
		refused(t, srv, "data", path)
	}
	run(t, srv, []row{
		{"fs.data.Glob", `["../*"]`, codes.PermissionDenied, "out of the root"},
		{"fs.data.Glob", `["*/*.txt"]`, codes.OK, `["/alias/f.txt","/in/f.txt"]`},
		{"fs.data.RemoveAll", `["abs/private.txt"]`, codes.PermissionDenied, "out of the root"},
		{"fs.data.ReadFile", `["loop"]`, codes.InvalidArgument, "symbolic links"},
		{"fs.data.ReadFile", `["in/` + strings.Repeat("self/", 40) + `f.txt"]`, codes.OK, `"inside"`},
		{"fs.data.ReadFile", `["in/` + strings.Repeat("self/", 41) + `f.txt"]`, codes.InvalidArgument, "symbolic links"},
		{"fs.data.WriteFile", `["alias/self/same","through"]`, codes.OK, `7`},
		{"fs.data.ReadFile", `["in/f.txt"]`, codes.OK, `"through"`},
		{"fs.data.ReadDir", `["alias",true]`, codes.OK, `["/alias/dangling","/alias/f.txt","/alias/pipe","/alias/same","/alias/self"]`},

		{"fs.data.ReadFile", `["in/pipe"]`, codes.FailedPrecondition, "a pipe"},
		{"fs.data.WriteFile", `["in/pipe","x"]`, codes.FailedPrecondition, "a pipe"},
		{"fs.data.AppendFile", `["in/pipe","x"]`, codes.FailedPrecondition, "a pipe"},
		{"fs.data.Copy", `["in/pipe","x"]`, codes.FailedPrecondition, "a pipe"},
		{"fs.data.ReadDir", `["in/pipe"]`, codes.FailedPrecondition, "where a folder should be"},
		{"fs.data.Copy", `["in","copy"]`, codes.OK, `null`},
		{"fs.data.ReadDir", `["copy",true]`, codes.OK, `["/copy/f.txt","/copy/same"]`},

		// A link in the place of seeds/ would be a root of the caller's choosing.
		{"fs.app.Move", `["data/up","seeds"]`, codes.FailedPrecondition, "symbolic link"},
		{"fs.app.Move", `["data/in","seeds"]`, codes.FailedPrecondition, "symbolic link"},
		{"fs.data.RemoveAll", `["up"]`, codes.OK, `null`},
		{"fs.data.RemoveAll", `["in"]`, codes.OK, `null`},
		{"fs.app.ReadFile", `["private.txt"]`, codes.OK, `"outside"`},
		{"fs.app.Exists", `["new.txt"]`, codes.OK, `false`},
	})
	check(t, syscall.Mkfifo(filepath.Join(srv.Dir, "seeds"), 0o600))
	run(t, srv, []row{{"fs.seed.ReadDir", `["/"]`, codes.FailedPrecondition, "where a folder should be"}})
}

func TestSecrets(t *testing.T) {
	t.Parallel()
	srv := servertest.Start(t, servertest.Config{
		Files: map[string]string{
			"app.yao": `{"server": {"state": "var/run/state"}}`, "var/ok.txt": "", "conf/prod.txt": "A=1", ".env.local": "B=2", "sub/deep/.ENV": "C=3",
		},
	})
	at := func(name string) string { return filepath.Join(srv.Dir, name) }
	check(t,
		os.Symlink("conf", at("current")), os.Symlink("current/prod.txt", at(".env")), os.Symlink(".env.local", at("to-env")),
		os.Symlink("var/run/state", at("to-state")), os.Link(at("var/run/state/admin.token"), at("hard-token")), os.Link(at("conf/prod.txt"), at("hard-env")),
	)
	for _, path := range []string{
		".env", "/.ENV", ".env.local", ".Env.new", "var/.env", "sub/deep/.ENV", ".e\u200cnv", "conf/prod.txt", "current/prod.txt", "to-env", "hard-env",
		"var/run/state", "var/run/state/admin.token", "var/run/state/new", "to-state/admin.token", "hard-token", ".yaogate/admin.token",
	} {
		refused(t, srv, "app", path)
	}
	for _, path := range []string{".env", "conf", "current", "conf/prod.txt", "var", "var/run", "var/run/state", "to-state/lock", "sub"} {
		run(t, srv, []row{
			{"fs.app.Move", `["` + path + `","moved"]`, codes.PermissionDenied, "private"},
			{"fs.app.Remove", `["` + path + `"]`, codes.PermissionDenied, "private"},
			{"fs.app.RemoveAll", `["` + path + `"]`, codes.PermissionDenied, "private"},
		})
	}
	const visible = `["/app.yao","/conf","/current","/plain","/sub","/sub/deep","/to-env","/to-state","/var","/var/ok.txt","/var/run"]`
	run(t, srv, []row{
		{"fs.app.ReadDir", `["/",true]`, codes.OK, visible},
		{"fs.app.Glob", `[".*"]`, codes.OK, `[]`},
		{"fs.app.Glob", `["*/*"]`, codes.OK, `["/sub/deep","/var/ok.txt","/var/run"]`},
		{"fs.app.Glob", `["var/run/state/*"]`, codes.OK, `[]`},
		{"fs.app.Copy", `["/","data"]`, codes.OK, `null`},
	})
	var copied []string
	check(t, filepath.WalkDir(at("data"), func(path string, d fs.DirEntry, err error) error {
		if err == nil && !d.IsDir() {
			copied = append(copied, d.Name())
		}
		return err
	}))
	if got := strings.Join(copied, " "); got != "app.yao plain ok.txt" {
		t.Errorf("copied %s", got)
	}

	// While .env leads nowhere, nothing may be put where it leads.
	check(t, os.Remove(at("conf/prod.txt")))
	refused(t, srv, "app", "conf/PROD.txt")
	check(t, os.Remove(at("conf")))
	refused(t, srv, "app", "conf")
}

func TestRootsAroundTheState(t *testing.T) {
	t.Parallel()
	srv := servertest.Start(t, servertest.Config{Env: []string{"YAOGATE_STATE=data/state"}})
	refused(t, srv, "data", "state/admin.token")
	run(t, srv, []row{{"fs.data.ReadDir", `["/",true]`, codes.OK, `["/plain"]`}})
	check(t, os.Symlink("data/state", filepath.Join(srv.Dir, "seeds")))
	run(t, srv, []row{{"fs.seed.ReadFile", `["admin.token"]`, codes.FailedPrecondition, "state folder"}})

	srv = servertest.Start(t, servertest.Config{Env: []string{"YAO_DATA_ROOT=.yaogate/files"}})
	run(t, srv, []row{{"fs.data.WriteFile", `["x",""]`, codes.FailedPrecondition, "--data-root"}})
}

func TestModesAndLimits(t *testing.T) {
	t.Parallel()
	srv := servertest.Start(t, servertest.Config{
		Settings: map[string]string{"max-message": "4KiB"}, Files: map[string]string{"data/big": strings.Repeat("x", 4097), "data/huge": "", "data/tool": ""},
	})
	at := func(name string) string { return filepath.Join(srv.Dir, "data", name) }
	check(t, os.Truncate(at("huge"), 4<<30+1), os.Chmod(at("tool"), fs.ModeSetuid|0o777))
	special := uint32(fs.ModeSetuid|fs.ModeSetgid|fs.ModeSticky) | 0o7700
	run(t, srv, []row{
		{"fs.data.ReadFile", `["big"]`, codes.ResourceExhausted, "--max-message"},
		{"fs.data.AppendFile", `["huge","x"]`, codes.ResourceExhausted, "4 GiB"},
		{"fs.data.Copy", `["huge","twice"]`, codes.ResourceExhausted, "4 GiB"},
		{"fs.data.WriteFile", fmt.Sprintf(`["written","",%d]`, special), codes.OK, "0"},
		{"fs.data.AppendFile", fmt.Sprintf(`["appended","",%d]`, special), codes.OK, "0"},
		{"fs.data.Mkdir", fmt.Sprintf(`["folder",%d]`, special), codes.OK, "null"},
		{"fs.data.WriteFile", `["tool","x"]`, codes.OK, "1"},
	})
	for name, want := range map[string]fs.FileMode{"written": 0o700, "appended": 0o700, "folder": fs.ModeDir | 0o700, "tool": 0o777} {
		info, err := os.Stat(at(name))
		if check(t, err); info.Mode() != want {
			t.Errorf("%s has the mode %v, want %v", name, info.Mode(), want)
		}
	}
}

func TestListingLimit(t *testing.T) {
	t.Parallel()
	srv := servertest.Start(t, servertest.Config{Files: map[string]string{"data/f": ""}})
	for i := range 317 {
		check(t, os.Symlink(".", filepath.Join(srv.Dir, "data", fmt.Sprint(i))))
	}
	run(t, srv, []row{{"fs.data.Glob", `["*/*"]`, codes.ResourceExhausted, "100000 entries"}})
}

func TestReadersSeeWholeFiles(t *testing.T) {
	t.Parallel()
	srv := servertest.Start(t, servertest.Config{})
	var wg sync.WaitGroup
	for i := range 4 {
		wg.Go(func() {
			for range 20 {
				_, err := srv.Run(t, srv.Admin, "fs.data.WriteFile", fmt.Sprintf(`["f","[%s0]"]`, strings.Repeat("0,", 5000*i)))
				out, _ := srv.Run(t, srv.Admin, "fs.data.ReadFile", `["f"]`)
				if err != nil || !json.Valid([]byte(strings.Trim(out, `"`))) {
					t.Errorf("read %d bytes of a torn file; %v", len(out), err)
				}
			}
		})
	}
	wg.Wait()
}
