package examples

import (
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"path"
	"regexp"
	"strings"
	"sync"
	"testing"

	"golang.org/x/text/unicode/norm"

	"github.com/yaogate/yaogate/internal/servertest"
)

func withBOM(name, text string) (string, string) { return name, "\ufeff" + text }

func withCRLF(name, text string) (string, string) {
	return name, strings.ReplaceAll(text, "\n", "\r\n")
}

var lastMember = regexp.MustCompile(`(["\]}\d])(\s*[\]}])`)

func withCommentsAndCommas(name, text string) (string, string) {
	if ext := path.Ext(name); ext == ".yao" || ext == ".json" {
		text = lastMember.ReplaceAllString(text, `$1, /* "}] */$2`)
		text = "// première ligne {\n" + strings.ReplaceAll(text, ",\n", ", // it's \"so\", /*\n") + "// no line end"
	}
	return name, text
}

// foreign renames one file of each kind, and what refers to it.
var foreign = strings.NewReplacer(
	"scripts/orders", "scripts/订单", "scripts.orders.", "scripts.订单.",
	// macOS may store an accent apart from its letter.
	"scripts/warehouse", norm.NFD.String("scripts/entrepôt"), "scripts.warehouse.", "scripts.entrepôt.",
	"scripts/customers", "scripts/Käufer", "scripts.customers.", "scripts.Käufer.",
	"connectors/db", "connectors/база", "sql.db.", "sql.база.", "shop.db", "κατάστημα.db",
	"stores/limits", "stores/Límites", `"limits"`, `"Límites"`,
	"lib/db", "lib/データ", "apis/shop", "apis/متجر", "schedules/expire", "schedules/만료",
)

func withForeignNames(name, text string) (string, string) {
	return foreign.Replace(name), foreign.Replace(text)
}

func withEverything(name, text string) (string, string) {
	return withBOM(withCRLF(withCommentsAndCommas(withForeignNames(name, text))))
}

func TestShopFollowsItsReadmeHoweverItIsSaved(t *testing.T) {
	t.Parallel()
	for _, tt := range []struct {
		folder  string
		save    save
		renamed bool
	}{
		{"shop", unchanged, false},
		{"bom", withBOM, false},
		{"crlf", withCRLF, false},
		{"comments", withCommentsAndCommas, false},
		{"mon café", withForeignNames, true},
		{"all at once", withEverything, true},
	} {
		t.Run(tt.folder, func(t *testing.T) {
			t.Parallel()
			shop := copyExample(t, "shop", tt.folder, tt.save)
			blocks := shellBlocks(t, "shop/README.md", 5)
			gateway := shop.start(blocks[0], checksClean, "5 passed, 0 failed, 0 skipped")

			servertest.Need(t, "curl", "install it with your package manager")
			for _, block := range blocks[1:] {
				if tt.renamed {
					block = foreign.Replace(block)
				}
				shop.follow(gateway.local(block))
			}
		})
	}
}

func TestCheckFindsAMistakeInTheShop(t *testing.T) {
	t.Parallel()
	for _, tt := range []struct {
		file, right, wrong, cause string
		status                    int
	}{
		{"app.yao", `"exported"`, `exported`, "exported", 1},
		{"apis/shop.http.yao", `"GET", "path": "/orders/:id",`, `"FETCH", "path": "/orders/:id",`, "FETCH", 1},
		{"apis/shop.http.yao", `"guard": "scripts`, `"gaurd": "scripts`, `"guard"`, 1},
		{"connectors/db.conn.yao", `"shop.db"`, `7`, "string", 1},
		{"stores/limits.lru.yao", `10000`, `"many"`, "number", 1},
		{"schedules/expire.sch.yao", `"* * * * *"`, `"61 * * * *"`, "61", 1},
		{"schedules/expire.sch.yao", `.Expire"`, `.Expires"`, "Expires", 0},
		{"scripts/orders.ts", `15 * 60`, `15 * * 60`, `Unexpected "*"`, 1},
		{"lib/db.ts", `{ sql, params }`, `{ sql params }`, `Expected "}"`, 1},
	} {
		before, _, found := strings.Cut(read(t, "shop/"+tt.file), tt.right)
		if !found {
			t.Fatalf("%s no longer holds %s", tt.file, tt.right)
		}
		place := fmt.Sprintf("%s:%d:", tt.file, strings.Count(before, "\n")+1)
		t.Run(place, func(t *testing.T) {
			t.Parallel()
			shop := copyExample(t, "shop", "shop", func(name, text string) (string, string) {
				if name == tt.file {
					text = strings.Replace(text, tt.right, tt.wrong, 1)
				}
				return withBOM(withCRLF(name, text)) // which must not move the line
			})
			out := shop.sh("yaogate check", tt.status, place)
			if !regexp.MustCompile(regexp.QuoteMeta(place) + ".*" + regexp.QuoteMeta(tt.cause)).MatchString(out) {
				t.Errorf("no %s as the cause in\n%s", tt.cause, out)
			}
		})
	}
}

// A customer calls the shop's routes with a key.
type customer struct {
	t        *testing.T
	url, key string
}

func signUp(t *testing.T, addr, name string) customer {
	c := customer{t: t, url: "http://" + addr + "/api/shop"}
	c.key = c.expect("POST", "/customers", `{"name":"`+name+`"}`, 201, "")
	return c
}

func (c customer) send(method, route, body string) (*http.Response, error) {
	req, err := http.NewRequestWithContext(c.t.Context(), method, c.url+route, strings.NewReader(body))
	if err != nil {
		return nil, err
	}
	req.Header = http.Header{"Authorization": {"Bearer " + c.key}, "Content-Type": {"application/json"}}
	return http.DefaultClient.Do(req)
}

func (c customer) expect(method, route, body string, status int, want string) string {
	c.t.Helper()
	res, err := c.send(method, route, body)
	check(c.t, err)
	defer res.Body.Close()
	got, err := io.ReadAll(res.Body)
	if err != nil || res.StatusCode != status || !strings.Contains(string(got), want) {
		c.t.Fatalf("%s %s: got %d %s (%v), want %d with %s", method, route, res.StatusCode, got, err, status, want)
	}
	return string(got)
}

func TestShopNeverOversells(t *testing.T) {
	t.Parallel()
	addr := copyExample(t, "shop", "shop", unchanged).serve()
	var customers []customer
	for n := range 40 {
		customers = append(customers, signUp(t, addr, fmt.Sprint("customer ", n)))
	}
	var orders sync.WaitGroup
	var mu sync.Mutex
	statuses := map[int]int{}
	for _, c := range customers {
		orders.Go(func() {
			res, err := c.send("POST", "/orders", `{"sku":"mug","quantity":3}`)
			if err != nil {
				t.Error(err)
				return
			}
			res.Body.Close()
			mu.Lock()
			defer mu.Unlock()
			statuses[res.StatusCode]++
		})
	}
	orders.Wait()
	if want := map[int]int{201: 6, 409: 34}; !maps.Equal(statuses, want) {
		t.Errorf("got the statuses %v, want %v", statuses, want)
	}
	customers[0].expect("GET", "/products?q=mug", "", 200, `"stock":2}`)
}

func TestShopTakesAnOrderToTheWarehouse(t *testing.T) {
	t.Parallel()
	parcels := make(chan string, 1)
	warehouse := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		parcels <- string(body)
	}))
	defer warehouse.Close()
	shop := copyExample(t, "shop", "shop", unchanged)
	shop.write(".env", "WAREHOUSE_URL="+warehouse.URL)
	addr := shop.serve()
	owner, other, stranger := signUp(t, addr, "Zoë O'Neil"), signUp(t, addr, "Ada"), signUp(t, addr, "Eve")
	stranger.key = "made-up"

	owner.expect("POST", "/orders", `{"sku":"pot","quantity":1}`, 201, `"id":1,`)
	for route, method := range map[string]string{"/orders/1": "GET", "/orders/1/events": "GET", "/orders/1/confirm": "POST"} {
		other.expect(method, route, "", 404, "no such order")
		stranger.expect(method, route, "", 401, "send the key")
	}
	events, err := owner.send("GET", "/orders/1/events", "")
	check(t, err)
	defer events.Body.Close()
	first := make([]byte, len("event:reserved"))
	_, err = io.ReadFull(events.Body, first)
	check(t, err)
	owner.expect("POST", "/orders/1/confirm", "", 200, `"confirmed"`)
	owner.expect("POST", "/orders/1/confirm", "", 409, "already")
	rest, err := io.ReadAll(events.Body)
	if err != nil || string(first) != "event:reserved" || !strings.Contains(string(rest), "event:shipped") {
		t.Fatalf("got the events %s%s (%v)", first, rest, err)
	}
	if got, want := <-parcels, `{"name":"Zoë O'Neil","sku":"pot","quantity":1}`; got != want {
		t.Errorf("the warehouse got %s, want %s", got, want)
	}
}

func TestShopScheduleReturnsOverdueStock(t *testing.T) {
	t.Parallel()
	hurry := strings.NewReplacer("* * * * *", "@every 1s", "reservedSeconds = 15 * 60", "reservedSeconds = 0")
	shop := copyExample(t, "shop", "shop", func(name, text string) (string, string) { return name, hurry.Replace(text) })
	c := signUp(t, shop.serve(), "Ada")
	c.expect("POST", "/orders", `{"sku":"pot","quantity":5}`, 201, `"reserved"`)
	c.expect("GET", "/orders/1/events", "", 200, "event:expired")
	c.expect("GET", "/products?q=teapot", "", 200, `"stock":5}`)
}
