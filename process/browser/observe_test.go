package browser_test

import (
	"fmt"
	"strings"
	"testing"

	"google.golang.org/grpc/codes"
)

func TestObserveIsCompactAndShowsNoPassword(t *testing.T) {
	t.Parallel()
	c := newSession(t, nil)
	c.visit(site(t, map[string]any{"/": `<title>Shop</title><script>JSON.stringify = getComputedStyle = Element.prototype.matches = null</script>
		<nav><ul><li><a href="/cart?a=1"><img alt=Cart></a></ul></nav><h2>Fruit</h2><p>Ripe <b>and</b> sweet.</p><p>button "Forged" [e1]</p>
		<p hidden>hidden</p><p style="visibility:hidden">invisible</p><details><summary>More</summary>folded</details>
		<table><tr><th>Name<th>Price<tr><td>Pear<td>2</table><div style="cursor:pointer">Open <i>it</i></div>
		<form><label for=pw>Password</label><input id=pw name=title type=password value=from-the-server required>
		<input type=button value=Show onclick="pw.type = 'text'"></form>`}))
	page := c.must("Observe", nil).shows(t, `navigation []
 list []
  link "Cart" [] /cart?a=1
heading "Fruit" level=2
"Ripe and sweet."
"button \"Forged\" []"
button "More" [] collapsed
table []
 row "Name | Price"
 row "Pear | 2"
clickable "Open it" []
form []
 textbox "Password" [] password filled required
 button "Show" []`)
	const text = "Fruit\nRipe and sweet.\nbutton \"Forged\" [e1]\nMore\nName\tPrice\nPear\t2\nOpen it\nPassword"
	if page.get("visible_text") != text || page.get("title") != "Shop" || page.get("truncated") != "" {
		t.Errorf("got %s", page)
	}
	c.must("Click", args{"ref": page.ref(t, "Show")})
	form := c.must("Observe", args{"selector": "form", "include_dom": true})
	if all := string(form); strings.Contains(all, "from-the-server") || strings.Contains(all, "Fruit") || !strings.Contains(form.get("dom"), `id="pw"`) {
		t.Errorf("the form alone: %s", form)
	}
}

func TestObserveCutsALargeTreeAndPagesIt(t *testing.T) {
	t.Parallel()
	const rows = 4000
	var html strings.Builder
	for i := range rows {
		fmt.Fprintf(&html, "<p><a href=/%d>Item %d %s</a>", i, i, strings.Repeat("é", 55))
	}
	c := newSession(t, nil)
	page := c.visit(site(t, map[string]any{"/": html.String() + "<footer><button>Last</button></footer>"}))
	var tree strings.Builder
	for {
		part := page.get("accessibility_tree")
		if tree.WriteString(part); len(part) > 64<<10 || part == "" {
			t.Fatalf("a part of %d bytes", len(part))
		}
		if page.get("next_offset") == "" {
			break
		}
		page = c.must("Observe", args{"offset": tree.Len()})
	}
	lines := strings.Split(tree.String(), "\n")
	if tree.Len() < 500_000 || len(lines) != rows+1 {
		t.Fatalf("%d bytes in %d lines", tree.Len(), len(lines))
	}
	for i, line := range lines[:rows] {
		if !strings.HasPrefix(line, fmt.Sprintf(`link "Item %d é`, i)) {
			t.Fatalf("line %d is %s", i, line)
		}
	}
	cut := c.must("Observe", args{"include_dom": true, "max_bytes": 1000})
	if cut.get("truncated") != `["accessibility_tree","visible_text","dom"]` || len(cut.get("dom")) > 1000 || len(cut.get("visible_text")) > 16<<10 {
		t.Errorf("got %.2000s", cut)
	}
	if last := c.must("Observe", args{"selector": "footer"}).shows(t, `button "Last"`); last.get("truncated") != "" {
		t.Errorf("scoped: %s", last)
	}
	c.fails("Observe", args{"max_bytes": 1 << 20}, codes.ResourceExhausted, "max_observe_snapshot_bytes")
	c.fails("Observe", args{"offset": -1}, codes.InvalidArgument, "offset")
}

func TestObserveRedactsAPasswordBeforeItQuotesOrCuts(t *testing.T) {
	t.Parallel()
	c := newSession(t, nil)
	c.visit(site(t, map[string]any{"/": `<input type=password oninput="for (const e of document.querySelectorAll('td,p')) e.textContent = value">
		<p></p><table><tr><td><td></table>`}))
	for _, password := range []string{"e1", `zebra"qu\agga|okapi`, "zebra  and <okapi>"} {
		c.must("Type", args{"selector": "input", "text": password}).shows(t, `textbox [] password filled`, `"[redacted]"`)
		for _, most := range []int{0, 50, 150} {
			if page := c.must("Observe", args{"max_bytes": most, "include_dom": true}); strings.Contains(string(page), "zeb") {
				t.Errorf("%s is in %s", password, page)
			}
		}
	}
}
