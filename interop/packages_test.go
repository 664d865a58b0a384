package interop

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/yaogate/yaogate/internal/servertest"
)

var packageScripts = map[string]string{
	"scripts/lodash.ts": `
import _ from "lodash"
import chunk from "lodash/chunk"
export const reuse = true
export function Totals(rows) { return _(rows).groupBy("kind").mapValues((g) => _.sumBy(g, "n")).value() }
export function Chunk(list) { return chunk(list, 2) }
export function Words(text) { return [_.kebabCase(text), _.deburr(text)] }
export function Template(name) { return _.template("Hello, <%- name %>")({ name }) }
export function Clone() {
  const original = { at: new Date(0), tags: new Set(["a"]), byId: new Map([[1, [2]]]) }
  const copy = _.cloneDeep(original)
  return [copy.byId !== original.byId, _.isEqual(copy, original)]
}
export function Debounce() {
  return new Promise((resolve) => { const later = _.debounce(resolve, 5); later(1); later(2) })
}`,
	"scripts/classic.js": `
const _ = require("lodash")
function Unique(list) { return _.uniq(list) }`,
	"scripts/dayjs.ts": `
import dayjs from "dayjs"
import utc from "dayjs/plugin/utc"
import relativeTime from "dayjs/plugin/relativeTime"
import customParseFormat from "dayjs/plugin/customParseFormat"
import "dayjs/locale/fr"
for (const plugin of [utc, relativeTime, customParseFormat]) dayjs.extend(plugin)
export function NextMonth(day) { return dayjs.utc(day).add(1, "month") }
export function French(day) { return dayjs(day, "DD/MM/YYYY", true).locale("fr").format("dddd D MMMM YYYY") }
export function Ago(a, b) { return dayjs(a).from(b) }`,
	"scripts/zod.ts": `
import { z } from "zod"
export const reuse = true
const Order = z.object({
  email: z.email(), site: z.url().optional(), quantity: z.coerce.number().int().min(1).default(1),
})
export function Parse(input) { return Order.parse(input) }
export function Issues(input) { return Order.safeParse(input).error.issues.map((i) => i.path + " " + i.code) }
export function Later(text) { return z.string().refine(async (s) => s !== "").transform((s) => s.length).parseAsync(text) }
export function Greet({ name }) { return "Hello, " + name }
Greet.tool = { description: "Greet.", input: z.toJSONSchema(z.object({ name: z.string().min(1) })) }`,
}

func TestNpmPackagesWorkInScripts(t *testing.T) {
	t.Parallel()
	srv := servertest.Start(t, servertest.Config{})
	srv.Stop()
	for _, name := range []string{"lodash", "dayjs", "zod"} {
		if err := os.CopyFS(filepath.Join(srv.Dir, "node_modules", name), os.DirFS(needPackage(t, name))); err != nil {
			t.Fatal(err)
		}
	}
	for path, source := range packageScripts {
		srv.Write(t, path, source)
	}
	srv.Restart(t)

	for _, tt := range []struct{ function, args, want, wantErr string }{
		{"lodash.Totals", `[[{"kind":"a","n":1},{"kind":"b","n":2},{"kind":"a","n":3}]]`, `{"a":4,"b":2}`, ""},
		{"lodash.Chunk", `[[1,2,3]]`, `[[1,2],[3]]`, ""},
		{"lodash.Words", `["Crème brûléeTart"]`, `["creme-brulee-tart","Creme bruleeTart"]`, ""},
		{"lodash.Template", `["<Ada>"]`, `"Hello, &lt;Ada&gt;"`, ""},
		{"lodash.Clone", ``, `[true,true]`, ""},
		{"lodash.Debounce", ``, `2`, ""},
		{"classic.Unique", `[[1,2,1]]`, `[1,2]`, ""},
		{"dayjs.NextMonth", `["2028-01-31"]`, `"2028-02-29T00:00:00.000Z"`, ""},
		{"dayjs.French", `["01/08/2030"]`, `"jeudi 1 août 2030"`, ""},
		{"dayjs.Ago", `["2030-01-01","2030-01-04"]`, `"3 days ago"`, ""},
		{"zod.Parse", `{"email":"a@example.com","site":"https://example.com/a","quantity":"3","extra":1}`,
			`{"email":"a@example.com","site":"https://example.com/a","quantity":3}`, ""},
		{"zod.Issues", `{"email":"a","site":"b","quantity":0}`, `["email invalid_format","site invalid_format","quantity too_small"]`, ""},
		{"zod.Parse", `{"email":"a"}`, ``, "Invalid email address"},
		{"zod.Later", `["four"]`, `4`, ""},
		{"zod.Greet", `{"name":"Ada"}`, `"Hello, Ada"`, ""},
		{"zod.Greet", `{"name":""}`, ``, "InvalidArgument"},
	} {
		got, err := srv.Run(t, srv.Admin, "scripts."+tt.function, tt.args)
		if got != tt.want || (err == nil) != (tt.wantErr == "") || err != nil && !strings.Contains(err.Error(), tt.wantErr) {
			t.Errorf("%s(%s): got %s and %v, want %s%s", tt.function, tt.args, got, err, tt.want, tt.wantErr)
		}
	}
}
