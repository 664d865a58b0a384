package std_test

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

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

func run(t *testing.T, srv *servertest.Server, token string, rows []row) {
	t.Helper()
	for _, r := range rows {
		out, err := srv.Run(t, token, r.name, r.args)
		st := status.Convert(err)
		if st.Code() != r.code || err == nil && out != r.want || err != nil && !strings.Contains(st.Message(), r.want) {
			t.Errorf("%s %.200s = %.300s, %v; want %v %.300s", r.name, r.args, out, err, r.code, r.want)
		}
	}
}

// asStranger runs rows with the least that may call them.
func asStranger(t *testing.T, rows []row) {
	t.Helper()
	srv := servertest.Start(t, servertest.Config{})
	run(t, srv, srv.Token(t, "grpc:run"), rows)
}

func quote(text string) string {
	raw, _ := json.Marshal(text)
	return string(raw)
}

func text(arg string) string { return "[" + quote(arg) + "]" }

func TestCrypto(t *testing.T) {
	t.Parallel()
	// Test case 2 of RFC 4231 and of RFC 2202.
	const message, mac = `"what do ya want for nothing?"`, `"5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843"`
	asStranger(t, []row{
		{"crypto.Hash", `["MD5","abc"]`, codes.OK, `"900150983cd24fb0d6963f7d28e17f72"`},
		{"crypto.Hash", `["SHA1","abc"]`, codes.OK, `"a9993e364706816aba3e25717850c26c9cd0d89d"`},
		{"crypto.Hash", `["SHA224","abc"]`, codes.OK, `"23097d223405d8228642a477bda255b32aadbce4bda0b3f7e36c9da7"`},
		{"crypto.Hash", `["SHA256","abc"]`, codes.OK, `"ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"`},
		{"crypto.Hash", `["SHA384","abc"]`, codes.OK, `"cb00753f45a35e8bb5a03d699ac65007272c32ab0eded1631a8b605a43ff5bed8086072ba1e7cc2358baeca134c825a7"`},
		{"crypto.Hash", `["SHA512","abc"]`, codes.OK, `"ddaf35a193617abacc417349ae20413112e6fa4e89a97ea20a9eeee64b55d39a2192992a274fc1a836ba3c23a3feebbd454d4423643ce80e2a9ac94fa54ca49f"`},
		{"crypto.Hash", `["SHA512_224","abc"]`, codes.OK, `"4634270f707b6a54daae7530460842e20e37ed265ceee9a43e8924aa"`},
		{"crypto.Hash", `["SHA512_256","abc"]`, codes.OK, `"53048e2681941ef99b2e29b76b4c7dabe4c2d0c634fc6d46e0e2f13107e7af23"`},
		{"crypto.Hash", `["SHA3_224","abc"]`, codes.OK, `"e642824c3f8cf24ad09234ee7d3c766fc9a3a5168d0c94ad73b46fdf"`},
		{"crypto.Hash", `["SHA3_256","abc"]`, codes.OK, `"3a985da74fe225b2045c172d6bd390bd855f086e3e9d525b46bfe24511431532"`},
		{"crypto.Hash", `["SHA3_384","abc"]`, codes.OK, `"ec01498288516fc926459f58e2c6ad8df9b473cb0fc08c2596da7cf0e49be4b298d88cea927ac7f539f1edf228376d25"`},
		{"crypto.Hash", `["SHA3_512","abc"]`, codes.OK, `"b751850b1a57168a5693cd924b6b096e08f621827444f70d884f5d0240d2712e10e116e9192af3c91a7ec57647e3934057340b4cf408d5a56592f8274eec53f0"`},
		{"crypto.Hash", `["MD5",123]`, codes.OK, `"202cb962ac59075b964b07152d234b70"`},
		{"crypto.Hash", `["CRC","abc"]`, codes.InvalidArgument, "SHA3_256"},
		{"crypto.Hash", `["MD5"]`, codes.InvalidArgument, "(algo, text)"},
		{"crypto.Hmac", `["SHA256",` + message + `,"Jefe"]`, codes.OK, mac},
		{"crypto.Hmac", `["SHA1",` + message + `,"Jefe"]`, codes.OK, `"effcdf6ae5eb2fa2d27416d5f184df9c259a7c79"`},
		{"crypto.Hmac", `["SHA256",` + message + `,"Jefe","base64"]`, codes.OK, `"W9zBRr9gdU5qBCQmCJV1x1oAPwidJzmDnexYuWTsOEM="`},
		{"crypto.Hmac", `["","x","k"]`, codes.InvalidArgument, "no algorithm"},
		{"crypto.Hmac", `["MD5","x","k","rot13"]`, codes.InvalidArgument, "hex or base64"},
		{"crypto.HmacWith", `[{},` + message + `,"Jefe"]`, codes.OK, mac},
		{"crypto.HmacWith", `[{"key":"hex","value":"base64","output":"base64"},"d2hhdCBkbyB5YSB3YW50IGZvciBub3RoaW5nPw==","4a656665"]`, codes.OK, `"W9zBRr9gdU5qBCQmCJV1x1oAPwidJzmDnexYuWTsOEM="`},
		{"crypto.HmacWith", `[{"algo":"MD5","key":"base64"},` + message + `,"SmVmZQ=="]`, codes.OK, `"750c783e6ab0b503eaa86e310a5db738"`},
		{"crypto.HmacWith", `[{"key":"hex"},"x","zz"]`, codes.InvalidArgument, "the key is not valid hex"},
	})
}

func TestText(t *testing.T) {
	t.Parallel()
	asStranger(t, []row{
		{"encoding.base64.Encode", `["é?>"]`, codes.OK, `"w6k/Pg=="`},
		{"encoding.base64.Decode", `["w6k/\r\nPg==\n"]`, codes.OK, `"é?>"`},
		{"encoding.base64.Decode", `["w6k_Pg"]`, codes.OK, `"é?>"`},
		{"encoding.base64.Decode", `["!"]`, codes.InvalidArgument, "not valid base64"},
		{"encoding.hex.Encode", `["é"]`, codes.OK, `"c3a9"`},
		{"encoding.hex.Decode", `["C3a9"]`, codes.OK, `"é"`},
		{"encoding.hex.Decode", `["c"]`, codes.InvalidArgument, "not valid hex"},
		{"encoding.hex.Decode", `["ff"]`, codes.InvalidArgument, "not UTF-8"},

		{"utils.str.Concat", `["a",9007199254740993,true,null,{"b": [1]}]`, codes.OK, `"a9007199254740993true{\"b\":[1]}"`},
		{"utils.str.Concat", `["a"]`, codes.InvalidArgument, "argument 2"},
		{"utils.str.Concat", `[` + strings.Repeat("0,", 100_000) + `0]`, codes.InvalidArgument, "limit of 100000"},
		{"utils.str.Join", `[["a", 1.5, "é"],", "]`, codes.OK, `"a, 1.5, é"`},
		{"utils.str.Join", `[[],"-"]`, codes.OK, `""`},
		{"utils.str.Join", `["a","-"]`, codes.InvalidArgument, "must be a list"},
		{"utils.str.Join", `[[` + strings.Repeat("0,", 100_000) + `0],"` + strings.Repeat("x", 1<<20) + `"]`, codes.ResourceExhausted, "over the limit"},
		{"utils.str.Join", `[[` + strings.Repeat("0,", 1_000_000) + `0],""]`, codes.ResourceExhausted, "1000000 items"},
		{"utils.str.JoinPath", `["/a/","b/../c",7]`, codes.OK, `"/a/c/7"`},

		{"utils.throw.BadRequest", `["no"]`, codes.InvalidArgument, "no"},
		{"utils.throw.Unauthorized", ``, codes.Unauthenticated, "Unauthorized"},
		{"utils.throw.Forbidden", `["100%d"]`, codes.PermissionDenied, "100%d"},
		{"utils.throw.NotFound", `["gone"]`, codes.NotFound, "gone"},
		{"utils.throw.InternalError", `["broke"]`, codes.Internal, "broke"},
		{"utils.throw.Exception", `["taken",409]`, codes.AlreadyExists, "taken"},
		{"utils.throw.Exception", `["odd",200]`, codes.Internal, "odd"},

		{"utils.env.Get", `["PATH"]`, codes.PermissionDenied, ""},
		{"utils.jwt.Make", `[1,{}]`, codes.PermissionDenied, ""},
		{"utils.time.Sleep", `[1]`, codes.PermissionDenied, ""},
		{"utils.fmt.Print", `[1]`, codes.PermissionDenied, ""},
	})
}

func TestTrees(t *testing.T) {
	t.Parallel()
	const tree = `[{"id":2,"parent":0,"children":[{"n":9007199254740993,"id":3,"parent":"2","children":[]},{"id":1,"parent":2,"children":[]}]},{"id":4,"parent":9,"children":[]},{"children":[]}]`
	var chain, wide []string
	for i := range 500 {
		chain = append(chain, fmt.Sprintf(`{"id":%d,"parent":%d}`, i+1, i))
		wide = append(wide, "{}")
	}
	long := strings.Repeat("x", 1<<20)
	asStranger(t, []row{
		{"utils.arr.Tree", `[[{"n":9007199254740993, "id":3,"parent":"2"}, {"id":2,"children":7,"parent":0},{"id":1,"parent":2},{"id":4,"parent":9},{}]]`, codes.OK, tree},
		{"utils.arr.Tree", `[[{"k":"-","up":"-"},{"k":0,"up":null},{"k":"b","up":0}],{"primary":"k","parent":"up","children":"sub","empty":"-"}]`, codes.OK,
			`[{"k":"-","up":"-","sub":[]},{"k":0,"up":null,"sub":[{"k":"b","up":0,"sub":[]}]}]`},
		{"utils.arr.Tree", `[[]]`, codes.OK, `[]`},
		{"utils.arr.Tree", `[[{"id":1,"parent":1}]]`, codes.InvalidArgument, "cycle"},
		{"utils.arr.Tree", `[[{"id":3},{"id":1,"parent":2},{"id":2,"parent":1}]]`, codes.InvalidArgument, "row 2 form a cycle"},
		{"utils.arr.Tree", `[[{"id":1},{"id":"1"}]]`, codes.InvalidArgument, "rows 1 and 2"},
		{"utils.arr.Tree", `[[{},7]]`, codes.InvalidArgument, "row 2 is not an object"},
		{"utils.arr.Tree", `[[` + strings.Join(chain, ",") + `]]`, codes.InvalidArgument, "nested deeper"},
		{"utils.arr.Tree", `[[` + strings.Join(wide, ",") + `],{"children":"` + long + `"}]`, codes.ResourceExhausted, "the result is over"},

		{"utils.tree.Flatten", `[` + tree + `]`, codes.OK,
			`[{"id":2,"parent":null},{"n":9007199254740993,"id":3,"parent":2},{"id":1,"parent":2},{"id":4,"parent":null},{"parent":null}]`},
		{"utils.tree.Flatten", `[[{"sub": [ {"k":"b","sub":null} ],"k":"a"}],{"primary":"k","parent":"up","children":"sub"}]`, codes.OK, `[{"k":"a","up":null},{"k":"b","up":"a"}]`},
		{"utils.tree.Flatten", `[[{"children":{}}]]`, codes.InvalidArgument, "not a list"},
		{"utils.tree.Flatten", `[[{"id":"` + long + `","children":[` + strings.Join(wide, ",") + `]}]]`, codes.ResourceExhausted, "the result is over"},
	})
}

func TestClockAndApp(t *testing.T) {
	t.Parallel()
	srv := servertest.Start(t, servertest.Config{Files: map[string]string{"scripts/s.js": `
function Nap() { Process("utils.time.Sleep", 3600000) }
Nap.timeout = "50ms"`}})
	before := time.Now()
	got := map[string]string{}
	for _, name := range []string{"Timestamp", "Timestampms", "Date", "Time", "DateTime"} {
		got[name] = strings.Trim(srv.MustRun(t, "utils.now."+name, ""), `"`)
	}
	after := time.Now()
	if ms, _ := strconv.ParseInt(got["Timestampms"], 10, 64); ms < before.UnixMilli() || ms > after.UnixMilli() {
		t.Errorf("Timestampms = %d at %v", ms, before)
	}
	for at := before.Truncate(time.Second); !at.After(after); at = at.Add(time.Second) {
		for name, want := range map[string]string{
			"Timestamp": fmt.Sprint(at.Unix()), "Date": at.Format("2006-01-02"), "Time": at.Format("15:04:05"), "DateTime": at.Format("2006-01-02 15:04:05"),
		} {
			if got[name] == want {
				delete(got, name)
			}
		}
	}
	if len(got) != 1 {
		t.Errorf("not the time at %v: %v", before, got)
	}

	before = time.Now()
	run(t, srv, srv.Admin, []row{{"utils.time.Sleep", `["30"]`, codes.OK, `null`}})
	if slept := time.Since(before); slept < 30*time.Millisecond {
		t.Errorf("slept %v", slept)
	}
	run(t, srv, srv.Admin, []row{
		{"utils.time.Sleep", `[-1e300]`, codes.OK, `null`},
		{"utils.time.Sleep", `[86400001]`, codes.InvalidArgument, "24h"},
		{"utils.time.Sleep", `[1e300]`, codes.InvalidArgument, "24h"},
		{"scripts.s.Nap", ``, codes.DeadlineExceeded, "50ms"},
		{"utils.fmt.Print", text(strings.Repeat("x", 16<<10) + "y"), codes.OK, `null`},
		{"utils.fmt.Print", `["two\nlines",{"a":1},null]`, codes.OK, `null`},
	})
	for _, want := range []string{`text="two\nlines {\"a\":1} null"`, `"` + strings.Repeat("x", 16<<10) + ` … (cut)"`} {
		if !strings.Contains(srv.Log(), want) {
			t.Errorf("the log lacks %.100s", want)
		}
	}

	id := srv.MustRun(t, "utils.str.UUID", "")
	if !regexp.MustCompile(`^"[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}"$`).MatchString(id) || id == srv.MustRun(t, "utils.str.UUID", "") {
		t.Errorf("UUID = %s", id)
	}
	if out := srv.MustRun(t, "utils.app.Ping", ""); !strings.Contains(out, t.Name()) {
		t.Errorf("Ping = %s, without the app's folder", out)
	}
	run(t, srv, srv.Token(t, "grpc:run"), []row{{"utils.app.Ping", ``, codes.OK, `{"engine":"yaogate","version":"dev","root":"/"}`}})
}

func TestEnv(t *testing.T) {
	t.Parallel()
	const key, db = "MDEyMzQ1Njc4OTAxMjM0NTY3ODkwMTIzNDU2Nzg5MDE=", "postgres://u:password@db.invalid/x"
	srv := servertest.Start(t, servertest.Config{
		Env: []string{"BOTH=real"}, Settings: map[string]string{"db": ""},
		Files: map[string]string{".env": "A=1\nBOTH=file\nYAOGATE_MASTER_KEY=" + key + "\nYAOGATE_DB=" + db + "\nSAME=" + db + "\nLONGER=${YAOGATE_DB}?a=b\n"},
	})
	run(t, srv, srv.Admin, []row{
		{"utils.env.Get", `["A"]`, codes.OK, `"1"`},
		{"utils.env.GetMany", `["BOTH","LONGER","NONE","SAME","YAOGATE_DB","YAOGATE_MASTER_KEY"]`, codes.OK,
			`{"BOTH":"real","LONGER":"","NONE":"","SAME":"","YAOGATE_DB":"","YAOGATE_MASTER_KEY":""}`},
		{"utils.env.Set", `["BOTH",7]`, codes.OK, `null`},
		{"utils.env.Set", `["YAOGATE_DB","x"]`, codes.PermissionDenied, "private"},
		{"utils.env.Set", `["A=B","x"]`, codes.InvalidArgument, "name"},
		{"utils.env.Set", `["A","` + strings.Repeat("x", 64<<10) + `"]`, codes.ResourceExhausted, "64 KiB"},
		{"utils.env.Set", `["YAO_JWT_SECRET","x"]`, codes.OK, `null`},
		{"utils.jwt.Make", `[1,{}]`, codes.FailedPrecondition, "set YAO_JWT_SECRET"},
		{"utils.jwt.Verify", `["x"]`, codes.FailedPrecondition, "set YAO_JWT_SECRET"},
	})
	srv.Write(t, ".env", "A=2\nOLD="+key)
	servertest.Eventually(t, ".env reloads", func() bool { return srv.MustRun(t, "utils.env.Get", `["A"]`) == `"2"` })
	for i := range 998 {
		srv.MustRun(t, "utils.env.Set", fmt.Sprintf(`["V%d",""]`, i))
	}
	run(t, srv, srv.Admin, []row{
		{"utils.env.GetMany", `["BOTH","OLD"]`, codes.OK, `{"BOTH":"7","OLD":""}`},
		{"utils.env.Set", `["MORE",""]`, codes.ResourceExhausted, "1000 variables"},
		{"utils.env.Set", `["V0","again"]`, codes.OK, `null`},
	})
}

func TestJWT(t *testing.T) {
	t.Parallel()
	srv := servertest.Start(t, servertest.Config{Env: []string{"YAO_JWT_SECRET=a-secret-for-tests"}})
	mint := func(args string) (token string, expires int64) {
		var out struct {
			Token     string
			ExpiresAt int64 `json:"expires_at"`
		}
		if err := json.Unmarshal([]byte(srv.MustRun(t, "utils.jwt.Make", args)), &out); err != nil {
			t.Fatal(err)
		}
		return text(out.Token), out.ExpiresAt
	}
	full, expires := mint(`["7",{"z":1,"a":9007199254740993},{"timeout":600,"sid":"s1","subject":"me","issuer":"shop","audience":"web"}]`)
	expired, _ := mint(`[1,{},{"timeout":-1}]`)
	run(t, srv, srv.Admin, []row{
		{"utils.jwt.Verify", full, codes.OK,
			fmt.Sprintf(`{"aud":["web"],"data":{"z":1,"a":9007199254740993},"exp":%d,"iat":%d,"id":7,"iss":"shop","sid":"s1","sub":"me"}`, expires, expires-600)},
		{"utils.jwt.Verify", expired, codes.Unauthenticated, "expired"},
		// Signed by another implementation: with HS256, another key, HS512 and nothing.
		{"utils.jwt.Verify", `["eyJhbGciOiAiSFMyNTYiLCAidHlwIjogIkpXVCJ9.eyJpZCI6OTAwNzE5OTI1NDc0MDk5Mywic2lkIjoicyIsImRhdGEiOnsieiI6MSwiYSI6Mn0sInJvbGUiOiJ4IiwiZXhwIjo0MTAyNDQ0ODAwfQ.Bops9sUSAVJHRB3BCtrOPD94-IIx4UVV6FOIgT3kLlg"]`, codes.OK,
			`{"id":9007199254740993,"sid":"s","data":{"z":1,"a":2},"role":"x","exp":4102444800}`},
		{"utils.jwt.Verify", `["eyJhbGciOiAiSFMyNTYiLCAidHlwIjogIkpXVCJ9.e30.sT-NB7Mv3k1xyuWAQX8B7K1C58sFn-Uw5Je8sWgSzhQ"]`, codes.Unauthenticated, "not valid"},
		{"utils.jwt.Verify", `["eyJhbGciOiAiSFM1MTIiLCAidHlwIjogIkpXVCJ9.e30.aSclxu7fhZ6KJ4ghdZYU6FVnz17kmBiIb53ojCp_-pVTC4y10dcFGo99-CRe4JN_j8X-pX7xp4LCdsW2DGCzkg"]`, codes.Unauthenticated, "not valid"},
		{"utils.jwt.Verify", `["eyJhbGciOiAibm9uZSIsICJ0eXAiOiAiSldUIn0.e30."]`, codes.Unauthenticated, "not valid"},
		{"utils.jwt.Verify", `[""]`, codes.Unauthenticated, "not valid"},
		{"utils.jwt.Make", `[1,{},{"audience":7}]`, codes.InvalidArgument, "audience"},
		{"utils.jwt.Make", `[1,{},{"timeout":3153600001}]`, codes.InvalidArgument, "100 years"},
		{"utils.jwt.Make", `[1,{},{"timeout":1e30}]`, codes.InvalidArgument, "seconds"},
		{"utils.jwt.Make", `[1,"` + strings.Repeat("x", 64<<10) + `"]`, codes.ResourceExhausted, "64 KiB"},
	})
	var sids [2]string
	for i := range sids {
		token, _ := mint(`["ann",null]`)
		var claims struct {
			ID, SID  string
			Exp, Iat int64
		}
		if err := json.Unmarshal([]byte(srv.MustRun(t, "utils.jwt.Verify", token)), &claims); err != nil || claims.ID != "ann" || claims.Exp-claims.Iat != 3600 {
			t.Errorf("the default claims are %+v, %v", claims, err)
		}
		sids[i] = claims.SID
	}
	if sids[0] == sids[1] {
		t.Errorf("two tokens share the session %q", sids[0])
	}
}
