package cli_test

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/yaogate/yaogate/internal/servertest"
	"github.com/yaogate/yaogate/internal/store"
	"github.com/yaogate/yaogate/internal/store/storetest"
)

func (term terminal) putSecret(key, value string) {
	term.t.Helper()
	term.yaogate("run", "vault.PutSecret", fmt.Sprintf(`::{"scope":"global","key":%q,"value":%q}`, key, value)).ends(0)
}

func (term terminal) getSecret(key string) *job {
	return term.yaogate("run", "vault.GetSecret", fmt.Sprintf(`::{"scope":"global","key":%q}`, key))
}

func eachDatabase(t *testing.T, test func(t *testing.T, db string)) {
	t.Parallel()
	storetest.EachFlag(t, func(t *testing.T, db string) {
		if db != "" {
			servertest.Need(t, "pg_dump", "install postgresql-client")
		}
		test(t, db)
	})
}

func TestBackupUnderWrites(t *testing.T) {
	eachDatabase(t, func(t *testing.T, db string) {
		srv := servertest.Start(t, servertest.Config{Settings: map[string]string{"db": db}})
		term := newTerminal(t, nil).with("YAOGATE_DB="+db, "YAO_ROOT="+srv.Dir)
		token := srv.Token(t, "grpc:run")
		var acknowledged atomic.Int64
		var stop atomic.Bool
		var writer sync.WaitGroup
		defer func() { stop.Store(true); writer.Wait() }()
		writer.Go(func() {
			for n := int64(1); !stop.Load(); n++ {
				if _, err := srv.Run(t, srv.Admin, "vault.PutSecret", fmt.Sprintf(`{"scope":"global","key":"n","value":"value-%d"}`, n)); err != nil {
					t.Error(err)
					return
				}
				acknowledged.Store(n)
			}
		})
		servertest.Eventually(t, "writes are under way", func() bool { return acknowledged.Load() > 0 || t.Failed() })
		before := acknowledged.Load()
		term.yaogate("backup", "b").ends(0, "holds the master key", "data root")
		stop.Store(true)
		writer.Wait()
		if info, err := os.Stat(filepath.Join(term.dir, "b")); err != nil || info.Mode().Perm() != 0o600 {
			t.Errorf("the archive: %v, %v", info, err)
		}
		srv.MustRun(t, "vault.PutSecret", `{"scope":"global","key":"later","value":"after the backup"}`)
		term.yaogate("restore", "--force", "b").ends(1, "serving")
		if db != "" {
			term.yaogate("restore", "--force", "--state", "elsewhere", "b").ends(1, "is connected")
		}
		srv.Stop()

		// PostgreSQL takes a moment to see that the connections have closed.
		servertest.Eventually(t, "the restore asks for --force", func() bool {
			j := term.yaogate("restore", "b")
			j.ends(1)
			return strings.Contains(j.stderr.String(), "add --force")
		})
		restore := term.yaogate("restore", "--force", "b")
		restore.ends(0, "Every token has ended")
		if kept, _ := filepath.Glob(filepath.Join(srv.Dir, ".yaogate/replaced-*/*")); len(kept) < 2 {
			t.Errorf("it kept only %v", kept)
		}
		srv.Restart(t)
		var got struct {
			Version int64
			Value   string
		}
		err := json.Unmarshal([]byte(srv.MustRun(t, "vault.GetSecret", `{"scope":"global","key":"n"}`)), &got)
		if err != nil || got.Version < before || got.Value != fmt.Sprint("value-", got.Version) {
			t.Errorf("got %+v, %v; %d writes were acknowledged before the backup", got, err, before)
		}
		term.getSecret("later").ends(1, "NotFound")
		term.with("YAO_TOKEN="+token).yaogate("run", "system.Info").ends(1, "restored from a backup")
	})
}

func TestRestoreOnAnotherMachine(t *testing.T) {
	eachDatabase(t, func(t *testing.T, db string) {
		first := newTerminal(t, nil).with("YAOGATE_DB=" + db)
		first.yaogate("backup", "b").ends(1, "to back up")
		first.putSecret("a", "first value")
		token := strings.TrimSpace(first.yaogate("token", "create", "--scope", "grpc:run").ends(0))
		exec := func(dir, statement string) error {
			target := db
			if db == "" {
				target = filepath.Join(dir, ".yaogate/yaogate.db")
			}
			opened, err := store.Open(t.Context(), strings.Replace(target, "search_path", "application_name=test&search_path", 1))
			if err != nil {
				t.Fatal(err)
			}
			defer opened.Close()
			_, err = opened.Exec(t.Context(), statement)
			return err
		}
		mustExec := func(dir, statement string) {
			t.Helper()
			if err := exec(dir, statement); err != nil {
				t.Fatal(err)
			}
		}
		mustExec(first.dir, `CREATE TABLE future (n BIGINT)`)
		keyless, newer := filepath.Join(first.dir, "keyless"), filepath.Join(first.dir, "newer")
		first.yaogate("backup", "--no-key", keyless).ends(0, "does not hold the master key")
		mustExec(first.dir, `INSERT INTO vault_migrations (version_id, is_applied) VALUES (999, true)`)
		first.yaogate("backup", newer).ends(0)
		mustExec(first.dir, `DROP TABLE future`)
		mustExec(first.dir, `CREATE TABLE afterwards (id TEXT REFERENCES tokens (id))`)

		second := newTerminal(t, nil).with("YAOGATE_DB=" + db)
		second.yaogate("restore", "--force", newer).ends(1, "newer yaogate")
		second.yaogate("restore", "--force", keyless).ends(1, "holds no master key")
		if db != "" {
			second.with("PATH=").yaogate("backup", "b").ends(1, "pg_dump is not on PATH")
			second.with("YAOGATE_DB=").yaogate("restore", keyless).ends(1, "backup of PostgreSQL")
		}
		second.with("YAOGATE_MASTER_KEY="+strings.Repeat("A", 43)).yaogate("restore", "--force", keyless).ends(1, "is wrong")
		second = second.with("YAOGATE_MASTER_KEY=" + strings.TrimSpace(first.read(".yaogate/master.key")))
		second.yaogate("restore", "--force", "--keep-tokens", keyless).ends(0, "work again")
		second.getSecret("a").ends(0, "first value")
		second.with("YAO_TOKEN="+token).yaogate("run", "system.Info").ends(0)
		mustExec(second.dir, `DELETE FROM future`)
		if exec(second.dir, `DELETE FROM afterwards`) == nil {
			t.Error("a table that was made after the backup is still there")
		}
	})
}

func TestRestoreDoesNotReviveAnApproval(t *testing.T) {
	eachDatabase(t, func(t *testing.T, db string) {
		term := newDemo(t).with("YAOGATE_DB=" + db)
		term.write("app.yao", `{"approvals":[{"process":"scripts.demo.Echo"}]}`)
		call := func() *job { return term.yaogate("run", "scripts.demo.Echo", "pay") }
		waits := func() {
			j := call()
			j.await("approvals allow")
			j.signal(syscall.SIGKILL)
			<-j.ended
		}
		waits()
		list := term.yaogate("run", "approvals.ListApprovals")
		list.ends(0)
		term.yaogate("run", "approvals.Decide", fmt.Sprintf(`::{"approval_id":%q,"decision":"allow"}`, list.find(`"approval_id": ?"(\w+)"`))).ends(0)
		term.yaogate("backup", "b").ends(0)
		call().ends(0, "pay")
		term.yaogate("restore", "--force", "--keep-tokens", "b").ends(0)
		waits()
	})
}

// rezip returns an archive with its files and its manifest changed by edit.
func rezip(t *testing.T, archive string, edit func(files map[string]string, manifest, sums map[string]any)) string {
	const manifestFile = "yaogate-backup.json"
	r, err := zip.NewReader(strings.NewReader(archive), int64(len(archive)))
	if err != nil {
		t.Fatal(err)
	}
	files, manifest := map[string]string{}, map[string]any{}
	for _, f := range r.File {
		in, _ := f.Open()
		data, _ := io.ReadAll(in)
		files[f.Name] = string(data)
	}
	if err := json.Unmarshal([]byte(files[manifestFile]), &manifest); err != nil {
		t.Fatal(err)
	}
	edit(files, manifest, manifest["sha256"].(map[string]any))
	text, _ := json.Marshal(manifest)
	files[manifestFile] = string(text)
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for name, data := range files {
		f, _ := w.Create(name)
		_, _ = io.WriteString(f, data)
	}
	w.Close()
	return out.String()
}

func TestRestoreRefusesBadArchives(t *testing.T) {
	t.Parallel()
	term := newTerminal(t, map[string]string{"app.yao": "{}", "data/keep": ""})
	term.putSecret("a", "old value")
	term.yaogate("backup", "app.yao").ends(1, "not an earlier backup")
	term.yaogate("backup", "data/b").ends(1, "data root")
	term.yaogate("backup", "b").ends(0, "fs.app.*")
	term.yaogate("backup", "b").ends(0)
	term.putSecret("a", "new value")
	good := term.read("b")
	flipped := []byte(good)
	flipped[500] ^= 1
	with := func(name, data string) string {
		return rezip(t, good, func(files map[string]string, _, sums map[string]any) {
			files[name], sums[name] = data, fmt.Sprintf("%x", sha256.Sum256([]byte(data)))
		})
	}
	for _, tt := range [][2]string{
		{"", "damaged"},
		{good[:len(good)/2], "damaged"},
		{string(flipped), "damaged"},
		{rezip(t, good, func(files map[string]string, _, _ map[string]any) { files["master.key"] += " " }), "checksum"},
		{rezip(t, good, func(_ map[string]string, manifest, _ map[string]any) { manifest["format"] = 2 }), "newer yaogate"},
		{rezip(t, good, func(_ map[string]string, manifest, _ map[string]any) { manifest["pad"] = strings.Repeat("p", 1<<20) }), "damaged"},
		{with("../../escaped", "x"), "unknown file"},
		{with(filepath.Join(term.dir, "escaped"), "x"), "unknown file"},
		{with("yaogate.db", "not a database"), "nothing was changed"},
	} {
		term.write("bad", tt[0])
		term.yaogate("restore", "--force", "bad").ends(1, tt[1])
	}
	if left, _ := filepath.Glob(filepath.Join(term.dir, ".yaogate*/re*")); term.has("escaped") || len(left) > 0 {
		t.Errorf("files were written: %v", left)
	}
	term.getSecret("a").ends(0, "new value")
}

func TestRestoreAfterACrash(t *testing.T) {
	t.Parallel()
	term := newTerminal(t, nil)
	term.putSecret("a", "old value")
	term.yaogate("backup", "b").ends(0)
	// A killed gateway leaves its last writes in the log, which must go with its database.
	served := term.serve()
	term.putSecret("a", "new value")
	served.signal(syscall.SIGKILL)
	<-served.ended
	// This is what a restore leaves that is killed among its renames.
	term.write(".yaogate/restore.incomplete", "")
	term.write(".yaogate/restore.tmp/yaogate.db", "half")
	term.getSecret("a").ends(1, "did not finish")
	term.yaogate("backup", "b").ends(1, "did not finish")
	restore := term.yaogate("restore", "b")
	restore.ends(0)
	term.getSecret("a").ends(0, "old value")
	term.with("YAOGATE_STATE="+restore.find(`replaced is in (\S+):`)).getSecret("a").ends(0, "new value")
}

func TestBackupAfterACrashedRotation(t *testing.T) {
	t.Parallel()
	term := newTerminal(t, nil)
	term.putSecret("a", "first value")
	old := term.read(".yaogate/master.key")
	term.yaogate("vault", "rotate-key").ends(0)
	term.write(".yaogate/master.key.next", term.read(".yaogate/master.key"))
	term.write(".yaogate/master.key", old)

	term.yaogate("backup", "--no-key", "bare").ends(0, "master.key.next")
	term.yaogate("backup", "b").ends(0)
	term.write(".yaogate/moved", "") // as migrate leaves it
	restore := term.yaogate("restore", "--force", "bare")
	restore.ends(0)
	term.getSecret("a").ends(0, "first value")
	kept := restore.find(`replaced is in (\S+):`)
	if err := os.Remove(filepath.Join(term.dir, kept, "moved")); err != nil {
		t.Fatal(err)
	}
	term.with("YAOGATE_STATE="+kept).getSecret("a").ends(0, "first value")
	elsewhere := term.with("YAOGATE_STATE=" + filepath.Join(term.dir, "elsewhere"))
	elsewhere.yaogate("restore", "b").ends(0)
	elsewhere.getSecret("a").ends(0, "first value")
	elsewhere.yaogate("audit", "--process", "vault.RotateKey").ends(0, "vault.RotateKey", "ok")
}
