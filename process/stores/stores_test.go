package stores_test

import (
	"database/sql"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"

	"github.com/yaogate/yaogate/grpc/pb"
	"github.com/yaogate/yaogate/internal/servertest"
	"github.com/yaogate/yaogate/internal/store/storetest"
)

const script = `
export function Call(name, ...args) { return Process(name, ...args) }
export function Open(id) { new Store(id) }
export async function Global(id) {
  const store = new Store(id), seen = []
  const see = (...values) => seen.push(...values.map((v) => (v === undefined ? "undefined" : v)))
  store.Clear()
  store.Set("null", null)
  store.Set("list", [1, { a: 2 }], 3600)
  see(store.Get("null"), store.Get("list"), store.Get("none"), store.Has("null"), store.Keys(), store.Len())
  see(store.GetDel("null"), store.GetDel("null"))
  see(store.GetSet("made", (key) => key + "!"), store.GetSet("made", () => "again"))
  see(store.GetSet("nothing", () => {}), store.Has("nothing"))
  see(await store.GetSet("later", async () => 5), store.Get("later"))
  store.Del("list")
  see(store.Incr("n"), store.Incr("n", 4), store.Keys("l"))
  return seen
}`

func start(t *testing.T, db string) *servertest.Server {
	return servertest.Start(t, servertest.Config{Settings: map[string]string{"db": db}, Files: map[string]string{
		"stores/memory.lru.yao":        `{}`,
		"stores/shop/Disk.durable.yao": "\uFEFF{\r\n// kept\r\n\"type\": \"durable\",\r\n}",
		"stores/other.xun.json":        `{"type": "xun", "connector": "default", "option": {"table": "x"}}`,
		"scripts/t.js":                 script,
	}})
}

// A step wants a whole result, or a part of an error's code and message.
type step struct{ name, args, want string }

func run(t *testing.T, srv *servertest.Server, prefix string, steps ...step) {
	t.Helper()
	for _, s := range steps {
		out, err := srv.Run(t, srv.Admin, prefix+s.name, s.args)
		s.check(t, out, err)
	}
}

func (s step) check(t *testing.T, out string, err error) {
	t.Helper()
	if st := status.Convert(err); err != nil {
		out = fmt.Sprintf("%v: %s", st.Code(), st.Message())
		if strings.Contains(s.want, ": ") && strings.HasPrefix(out, s.want) {
			return
		}
	}
	if out != s.want {
		t.Errorf("%s %.80s\n got %.300s\nwant %s", s.name, s.args, out, s.want)
	}
}

// eachStore runs test on every backend.
func eachStore(t *testing.T, test func(t *testing.T, srv *servertest.Server, id string)) {
	t.Parallel()
	t.Run("lru", func(t *testing.T) {
		t.Parallel()
		test(t, start(t, ""), "memory")
	})
	storetest.EachFlag(t, func(t *testing.T, db string) { test(t, start(t, db), "shop.disk") })
}

func TestMethods(t *testing.T) {
	eachStore(t, func(t *testing.T, srv *servertest.Server, id string) {
		const value = `{"z":1,"a":12345678901234567890123,"s":"\u0000\ud800"}`
		longest := strings.Repeat("k", 2048)
		srv.MustRun(t, "stores.other.Set", `["a", "not ours"]`)
		run(t, srv, "stores."+id+".",
			step{"Get", `["a"]`, `null`},
			step{"Get", `["a", 7]`, `7`},
			step{"Keys", ``, `[]`},
			step{"Set", `["a", ` + value + `]`, `null`},
			step{"Get", `["a"]`, value},
			step{"Set", `["a", null]`, `null`},
			step{"Has", `["a"]`, `true`},
			step{"Get", `["a", 7]`, `null`},
			step{"Has", `["A"]`, `false`},
			step{"Set", `["", 0]`, `null`},
			step{"Set", `[12, 1]`, `null`},
			step{"Set", `["a\u0000b", 2]`, `null`},
			step{"Set", `["a%'\\x é", 3]`, `null`},
			step{"Set", `["\ud800", 4]`, `null`},
			step{"Get", `["\ud800"]`, `4`},
			step{"Get", `[""]`, `0`},
			step{"Keys", ``, `["","12","a","a\u0000b","a%'\\x é","�"]`},
			step{"Keys", `["a%"]`, `["a%'\\x é"]`},
			step{"Len", ``, `6`},
			step{"GetDel", `["a\u0000b"]`, `2`},
			step{"GetDel", `["a\u0000b"]`, `null`},
			step{"Del", `["a"]`, `null`},
			step{"Del", `["a"]`, `null`},
			step{"Len", ``, `4`},
			step{"Clear", ``, `null`},
			step{"Len", ``, `0`},

			step{"Incr", `["n"]`, `1`},
			step{"Incr", `["n", 0]`, `1`},
			step{"Incr", `["n", "-3"]`, `-2`},
			step{"Incr", `["n", 0.5]`, `InvalidArgument: invalid arguments`},
			step{"Incr", `["n", 9007199254740993]`, `9007199254740991`},
			step{"Incr", `["n"]`, `InvalidArgument: adding 1`},
			step{"Incr", `["n", 9223372036854775807]`, `InvalidArgument: adding`},
			step{"Get", `["n"]`, `9007199254740991`},
			step{"Set", `["n", "text"]`, `null`},
			step{"Incr", `["n"]`, `FailedPrecondition: the value of "n" is not a whole number`},
			step{"Get", `["n"]`, `"text"`},

			step{"Set", `["` + longest + `", 1]`, `null`},
			step{"Set", `["` + longest + `k", 1]`, `InvalidArgument: the key has 2049 bytes`},
			step{"Incr", `["` + longest + `k"]`, `InvalidArgument: the key has 2049 bytes`},
			step{"Incr", `["` + strings.Repeat(longest, 500) + `"]`, `InvalidArgument: the key has`}, // more than an index takes, even compressed
			step{"Set", `["a", 1, -1]`, `InvalidArgument: the ttl is in seconds`},
			step{"Set", `["a", 1, 3153600001]`, `InvalidArgument: the ttl is in seconds`},
			step{"Set", `["a", 1, 1e300]`, `InvalidArgument: the ttl is in seconds`},
			step{"Set", `["a"]`, `InvalidArgument: invalid arguments`},
			step{"Len", ``, `2`},
		)
		run(t, srv, "",
			step{"stores.other.Get", `["a"]`, `"not ours"`},
			step{"scripts.t.Global", `["` + id + `"]`,
				`[null,[1,{"a":2}],"undefined",true,["list","null"],2,null,"undefined","made!","made!","undefined",false,5,5,1,5,["later"]]`},
			step{"scripts.t.Open", `["nope"]`, `NotFound: no store named nope`},
		)
	})
}

func TestValueLimit(t *testing.T) {
	t.Parallel()
	run(t, start(t, ""), "stores.other.", step{"Set", `["big", "` + strings.Repeat("v", 16<<20-1) + `"]`, `ResourceExhausted: the value has 16777217 bytes`})
}

func TestExpiry(t *testing.T) {
	eachStore(t, func(t *testing.T, srv *servertest.Server, id string) {
		p := "stores." + id + "."
		run(t, srv, p,
			step{"Set", `["renewed", 1, 0.01]`, `null`},
			step{"Set", `["renewed", 2]`, `null`},
			step{"Incr", `["long", 1, 3600]`, `1`},
			step{"Incr", `["long", 1, 0.001]`, `2`},
			step{"Incr", `["counter", 5, 0.01]`, `5`},
			step{"Set", `["taken", 1, 0.01]`, `null`},
			step{"Set", `["brief", 1, 0.01]`, `null`},
		)
		servertest.Eventually(t, "the entry expires", func() bool { return srv.MustRun(t, p+"Has", `["brief"]`) == "false" })
		run(t, srv, p,
			step{"Get", `["brief"]`, `null`},
			step{"GetDel", `["taken"]`, `null`},
			step{"Incr", `["counter"]`, `1`},
			step{"Keys", ``, `["counter","long","renewed"]`},
			step{"Len", ``, `3`},
		)
		// A window ends although the calls keep coming.
		srv.MustRun(t, p+"Incr", `["rate", 1, 0.1]`)
		servertest.Eventually(t, "the window starts again", func() bool { return srv.MustRun(t, p+"Incr", `["rate", 1, 3600]`) == "1" })
	})
}

func TestAtomic(t *testing.T) {
	eachStore(t, func(t *testing.T, srv *servertest.Server, id string) {
		together := func(method, args string) []string {
			results := make([]string, 40)
			var wg sync.WaitGroup
			for i := range results {
				wg.Go(func() {
					var err error
					if results[i], err = srv.Run(t, srv.Admin, "stores."+id+"."+method, args); err != nil {
						t.Error(err)
					}
				})
			}
			wg.Wait()
			return results
		}
		counts := together("Incr", `["n"]`)
		for n := 1; n <= len(counts); n++ {
			if !slices.Contains(counts, strconv.Itoa(n)) {
				t.Fatalf("no call counted %d: %v", n, counts)
			}
		}
		if got := slices.DeleteFunc(together("GetDel", `["n"]`), func(v string) bool { return v == "null" }); !slices.Equal(got, []string{"40"}) {
			t.Errorf("GetDel gave out %v", got)
		}
	})
}

func TestRestart(t *testing.T) {
	t.Parallel()
	storetest.EachFlag(t, func(t *testing.T, db string) {
		srv := start(t, db)
		run(t, srv, "",
			step{"stores.memory.Set", `["a", 1]`, `null`},
			step{"stores.other.Set", `["a", 1]`, `null`},
			step{"session.Set", `["a", 1, null, "sid"]`, `null`},
			step{"stores.other.Set", `["brief", 1, 0.001]`, `null`},
		)
		servertest.Eventually(t, "the entry expires", func() bool { return srv.MustRun(t, "stores.other.Len", "") == "1" })
		srv.Restart(t)
		run(t, srv, "", step{"stores.memory.Get", `["a"]`, `null`}, step{"stores.other.Get", `["a"]`, `1`}, step{"session.Get", `["a", "sid"]`, `1`})

		driver := "pgx"
		if db == "" {
			driver, db = "sqlite", filepath.Join(srv.Dir, ".yaogate", "yaogate.db?_busy_timeout=20000")
		}
		direct, err := sql.Open(driver, db)
		if err != nil {
			t.Fatal(err)
		}
		defer direct.Close()
		servertest.Eventually(t, "only the expired entry is swept", func() bool {
			var n int
			return direct.QueryRow(`SELECT count(*) FROM store_entries`).Scan(&n) == nil && n == 2
		})
		var expires int64
		err = direct.QueryRow(`SELECT min(expires_at) FROM store_entries`).Scan(&expires)
		if left := time.Until(time.UnixMilli(expires)); left < 23*time.Hour || left > 24*time.Hour {
			t.Errorf("the session's value lasts for %v, %v", left, err)
		}
	})
}

func TestLRU(t *testing.T) {
	t.Parallel()
	srv := servertest.Start(t, servertest.Config{Env: []string{"SIZE=2"}, Settings: map[string]string{"max-message": "2KiB"}, Files: map[string]string{
		"stores/few.lru.yao":   `{"type": "lru", "option": {"size": "$ENV.SIZE", "prefix": "p:"}}`,
		"stores/small.lru.yao": `{"option": {"max_bytes": 20}}`,
	}})
	long := strings.Repeat("k", 1500)
	run(t, srv, "stores.",
		step{"few.Set", `["a` + long + `", 1]`, `null`},
		step{"few.Set", `["b` + long + `", 1]`, `null`},
		step{"few.Keys", ``, `ResourceExhausted: the keys are over the message limit`},
		step{"few.Set", `["a", 1]`, `null`},
		step{"few.Set", `["b", 2]`, `null`},
		step{"few.Get", `["a"]`, `1`},
		step{"few.Set", `["c", 3]`, `null`},
		step{"few.Keys", ``, `["a","c"]`},
		step{"small.Set", `["a", 123456789]`, `null`},
		step{"small.Set", `["b", 123456789]`, `null`},
		step{"small.Set", `["b", 987654321]`, `null`},
		step{"small.Len", ``, `2`},
		step{"small.Set", `["c", 1]`, `null`},
		step{"small.Set", `["c", 12345678901234567890]`, `ResourceExhausted: the entry has 21 bytes`},
		step{"small.Keys", ``, `["b","c"]`},
	)

	run(t, srv, "session.",
		step{"Set", `["a", "` + long + `", null, "sid"]`, `null`},
		step{"Set", `["b", "` + long + `", null, "sid"]`, `null`},
		step{"Dump", `["sid"]`, `ResourceExhausted: the session is over the message limit`},
	)

	srv.Write(t, "stores/few.lru.yao", `{"option": {"size": 2}} // says the same`)
	srv.Write(t, "stores/small.lru.yao", `{"option": {"max_bytes": 30}}`)
	servertest.Eventually(t, "the changed store is empty", func() bool { return srv.MustRun(t, "stores.small.Len", "") == "0" })
	srv.Write(t, "stores/few.lru.yao", `{"type": "lur"}`)
	servertest.Eventually(t, "the fault is logged", func() bool { return strings.Contains(srv.Log(), "lur") })
	run(t, srv, "stores.", step{"few.Keys", ``, `["a","c"]`})
}

func TestFilesThatDoNotLoad(t *testing.T) {
	t.Parallel()
	srv := servertest.Start(t, servertest.Config{Files: map[string]string{
		"stores/a.redis.yao": "{\n\"connector\": \"redis\"}",
		"stores/b.mongo.yao": `{}`,
		"stores/c.lru.yao":   "{\n\n\"type\": \"disk\"}",
		"stores/d.lru.yao":   `{"option": {"size": "many"}}`,
		"stores/e.lru.yao":   `{"option": {"size": -1}}`,
		"scripts/t.js":       script,
	}})
	const broken = "FailedPrecondition: fix this file, which did not load: "
	run(t, srv, "",
		step{"stores.a.Get", `["k"]`, `Unimplemented: stores/a.redis.yao:2:14: a store on a connector is not supported`},
		step{"stores.b.Get", `["k"]`, `Unimplemented: stores/b.mongo.yao:1:1: stores of type "mongo"`},
		step{"stores.c.Get", `["k"]`, broken + `stores/c.lru.yao:3:9: no store has the "type" "disk"`},
		step{"stores.d.Get", `["k"]`, broken + `stores/d.lru.yao:1:21: option/size`},
		step{"stores.e.Get", `["k"]`, broken + `stores/e.lru.yao:1:12: size and max_bytes must be positive`},
		step{"scripts.t.Open", `["a"]`, `Unimplemented: stores/a.redis.yao`},
	)
}

func TestSessions(t *testing.T) {
	t.Parallel()
	storetest.EachFlag(t, func(t *testing.T, db string) {
		srv := servertest.Start(t, servertest.Config{Settings: map[string]string{"db": db}, Files: map[string]string{
			"app.yao":      `{"afterLoad": "scripts.t.Login"}`,
			"scripts/t.js": script + `; export function Login() { Process("session.Set", "user", "root", null, "login") }`,
		}})
		ann, bob := srv.Token(t, "grpc:run", "process:session.*"), srv.Token(t, "grpc:run", "process:session.*")
		for _, s := range []struct {
			token, sid string
			step
		}{
			{ann, "", step{"session.ID", ``, `""`}},
			{ann, "", step{"session.Get", `["k"]`, `null`}},
			{ann, "", step{"session.Dump", ``, `{}`}},
			{ann, "", step{"session.Set", `["k", 1]`, `FailedPrecondition: there is no session to write to`}},
			{ann, "", step{"session.Del", `["k"]`, `FailedPrecondition: there is no session to write to`}},

			{ann, "s1", step{"session.ID", ``, `"s1"`}},
			{ann, "s1", step{"session.Set", `["k", {"z":1,"a":9007199254740993}]`, `null`}},
			{ann, "s1", step{"scripts.t.Call", `["session.Set", "b", 2, 60]`, `null`}},
			{ann, "s1", step{"session.Dump", ``, `{"b":2,"k":{"z":1,"a":9007199254740993}}`}},
			{ann, "s1", step{"session.Del", `["k"]`, `null`}},
			{ann, "s1", step{"scripts.t.Call", `["session.Dump", "s1"]`, `{"b":2}`}},
			{ann, "s2", step{"session.Get", `["b"]`, `null`}},
			{ann, "s2", step{"session.Get", `["b", "s1"]`, `2`}},

			// Knowing an id does not reach another subject's session.
			{bob, "s1", step{"session.Get", `["b"]`, `null`}},
			{bob, "", step{"session.Get", `["b", "s1"]`, `null`}},
			{bob, "", step{"scripts.t.Call", `["session.Get", "b", "s1"]`, `null`}},
			// Nor the app's, unless the app's code names it by itself.
			{bob, "login", step{"session.Get", `["user"]`, `null`}},
			{bob, "", step{"session.Get", `["user", "login"]`, `null`}},
			{bob, "login", step{"scripts.t.Call", `["session.Get", "user", "login"]`, `null`}},
			{bob, "", step{"scripts.t.Call", `["session.Get", "user", "login"]`, `"root"`}},
		} {
			ctx := metadata.AppendToOutgoingContext(servertest.Auth(t.Context(), s.token), "x-session-id", s.sid)
			res, err := srv.Client.Run(ctx, &pb.RunRequest{Process: s.name, Args: []byte(s.args)})
			s.check(t, string(res.GetData()), err)
		}

		srv.MustRun(t, "session.Set", `["k", 1, 0.01, "brief\u0000"]`)
		servertest.Eventually(t, "the value expires", func() bool { return srv.MustRun(t, "session.Dump", `["brief\u0000"]`) == "{}" })
		if _, err := srv.Run(t, srv.Token(t, "grpc:run"), "session.Get", `["k"]`); status.Code(err) != codes.PermissionDenied {
			t.Errorf("a token without the scope got %v", err)
		}
	})
}

func TestReplicas(t *testing.T) {
	t.Parallel()
	all := servertest.Replicas(t, 2, servertest.Config{Files: map[string]string{"stores/memory.lru.yao": `{}`, "stores/disk.durable.yao": `{}`}})
	run(t, all[0], "", step{"stores.disk.Set", `["prize",1]`, "null"}, step{"stores.memory.Set", `["k",1]`, "null"}, step{"session.Set", `["k",7,60,"sid"]`, "null"})
	var calls sync.WaitGroup
	var winners atomic.Int32
	for i := range 20 {
		calls.Go(func() {
			srv := all[i%2]
			if out, _ := srv.Run(t, srv.Admin, "stores.disk.GetDel", `["prize"]`); out == "1" {
				winners.Add(1)
			}
			if _, err := srv.Run(t, srv.Admin, "stores.disk.Incr", `["n"]`); err != nil {
				t.Error(err)
			}
		})
	}
	if calls.Wait(); winners.Load() != 1 {
		t.Errorf("%d took the value, want 1", winners.Load())
	}
	run(t, all[1], "", step{"stores.disk.Get", `["n"]`, "20"}, step{"stores.memory.Has", `["k"]`, "false"}, step{"session.Get", `["k","sid"]`, "7"})
}
