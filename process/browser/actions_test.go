package browser_test

import (
	"encoding/base64"
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"google.golang.org/grpc/codes"
)

// shows checks that the tree has each text, whatever the numbers of its refs.
func (r reply) shows(t *testing.T, texts ...string) reply {
	t.Helper()
	tree := regexp.MustCompile(`\[e\d+\]`).ReplaceAllString(r.get("accessibility_tree"), "[]")
	for _, text := range texts {
		if !strings.Contains(tree, text) {
			t.Errorf("no %s in %.3000s", text, r)
		}
	}
	return r
}

// ref returns the ref of the element with a name.
func (r reply) ref(t *testing.T, name string) string {
	t.Helper()
	found := regexp.MustCompile(regexp.QuoteMeta(`"`+name+`"`) + ` \[(e\d+)\]`).FindStringSubmatch(r.get("accessibility_tree"))
	if found == nil {
		t.Fatalf("no ref for %q in %.3000s", name, r)
	}
	return found[1]
}

func TestActionsFillInAFormWithRealInput(t *testing.T) {
	t.Parallel()
	url := site(t, map[string]any{
		"/": `<form action=/sent><label>Name <input name=name value=old onkeydown="keys.value = +keys.value + event.isTrusted"></label>
			<input name=keys type=hidden><textarea name=note aria-label=Note></textarea><input name=day type=date>
			<input name=mail type=email value=a@b><input name=gone value=old>
			<select name=size><option value=s>Small<option value=l>Large</select>
			<select name=tag multiple><option>a<option>b<option>c</select>
			<label><input name=agree type=checkbox style="position:absolute;opacity:0;width:0">Agree</label>
			<div contenteditable aria-label=Rich>was</div><p ondblclick="this.append(' twice')" oncontextmenu="this.append(' right');return false">Hit</p>
			<button>Send</button></form>`,
		"/sent": func(w http.ResponseWriter, r *http.Request) { _, _ = fmt.Fprint(w, r.URL.Query()) },
	})
	c := newSession(t, nil)
	page := c.visit(url)
	c.must("Type", args{"ref": page.ref(t, "Name"), "text": "Ada"}).shows(t, `textbox "Name" [] focused value="Ada"`)
	c.must("Press", args{"key": "Control+a"})
	c.must("Press", args{"key": "Shift+b"}).shows(t, `value="B"`)
	c.must("Type", args{"ref": page.ref(t, "Note"), "text": "two\nlines é😀 ok"})
	c.must("Type", args{"selector": "[name=day]", "text": "2030-01-31"})
	c.fails("Type", args{"selector": "[name=day]", "text": "soon"}, codes.InvalidArgument, "2030-01-31")
	c.must("Type", args{"selector": "[name=gone]", "text": ""})
	c.must("Type", args{"ref": page.ref(t, "Rich"), "text": "is"}).shows(t, "focused\n  \"is\"")
	if got := c.must("Select", args{"selector": "[name=size]", "value": "Large"}).shows(t, `option "Large" selected`).get("selected"); got != `["l"]` {
		t.Errorf("selected %s", got)
	}
	c.must("Select", args{"selector": "[name=tag]", "values": []string{"a", "c"}})
	c.must("Click", args{"ref": page.ref(t, "Agree")}).shows(t, `checkbox "Agree" [] checked`)
	c.must("Click", args{"selector": "p", "click_count": 2})
	c.must("Click", args{"selector": "p", "button": "right"}).shows(t, "Hit twice right")
	if quiet := c.must("Press", args{"selector": "[name=mail]", "key": "Home", "snapshot": false}); quiet.get("accessibility_tree") != "" || quiet.get("url") != url+"/" {
		t.Errorf("without a snapshot: %s", quiet)
	}
	c.must("Type", args{"selector": "[name=mail]", "text": ".example", "append": true, "submit": true}).shows(t,
		"agree:[on] day:[2030-01-31] gone:[] keys:[5] mail:[a@b.example] name:[B] note:[two lines é😀 ok] size:[l] tag:[a c]")
	c.fails("Click", args{"ref": page.ref(t, "Send")}, codes.NotFound, "stale")
}

func TestActionsWaitForASinglePageApp(t *testing.T) {
	t.Parallel()
	c := newSession(t, nil)
	c.visit(site(t, map[string]any{"/items": "pears", "/": `<!doctype html><main></main><script>
		const main = document.querySelector('main'), pause = () => new Promise(r => setTimeout(r, 100))
		async function start() {
			await pause()
			main.innerHTML = '<button id=go disabled>Go</button>'
			await pause()
			go.disabled = false
			const slide = go.animate({translate: ['0', '600px']}, {duration: 300, fill: 'forwards'})
			go.onclick = async e => {
				history.pushState(0, '', '/list/' + e.isTrusted + '/' + slide.playState)
				main.innerHTML = '<progress></progress>'
				await pause()
				main.innerHTML = '<h1>Some <b>' + await (await fetch('/items')).text() + '</b></h1>' +
					'<div id=box style="height:50px;overflow:auto"><p style="height:900px">in</div><p style="height:3000px"></p><p id=end>End'
			}
		}
		</script><a onclick="start()">Start</a>`}))
	c.must("Click", args{"selector": "a"})
	if got := c.must("Click", args{"selector": "#go"}).get("url"); !strings.HasSuffix(got, "/list/true/finished") {
		t.Errorf("clicked at %s", got)
	}
	c.must("WaitFor", args{"selector": "progress", "gone": true})
	c.must("WaitFor", args{"text": "Some pears"}).shows(t, `heading "Some pears" level=1`, "scrollable []")
	c.must("WaitFor", args{"selector": "p"})
	for _, step := range []struct {
		in   args
		want string
	}{{args{"selector": "#box", "delta_y": 120}, "120"}, {args{"delta_y": 500}, "500"}, {args{"delta_y": -200}, "300"}} {
		if got := c.must("Scroll", step.in).get("scroll_y"); got != step.want {
			t.Errorf("Scroll %v: at %s, want %s", step.in, got, step.want)
		}
	}
	if got := c.must("Scroll", args{"selector": "#end"}).get("scroll_y"); len(got) != 4 {
		t.Errorf("the end is at %s", got)
	}
	before := c.must("Screenshot", nil)
	c.must("Highlight", args{"selector": "#end", "duration_ms": 60000})
	if c.must("Screenshot", nil) == before {
		t.Error("Highlight drew nothing")
	}
}

func TestActionsSayWhyTheyFail(t *testing.T) {
	t.Parallel()
	url := site(t, map[string]any{"/": `<style>@keyframes go {to {translate: 900px}}</style>
		<button class=twin>A</button><button class=twin>B</button><button id=off disabled>Off</button><button id=unseen hidden>Unseen</button>
		<button onclick="this.remove()">Once</button><input readonly><select><option>Only</select>
		<p><button id=restless style="animation: go 20s linear infinite">Restless</button>
		<p style="position:relative"><button id=under>Under</button><span id=veil style="position:absolute;inset:0"></span>`})
	c := newSession(t, args{"budget": args{"max_type_input_bytes": 8}})
	once := c.visit(url).ref(t, "Once")
	c.must("Click", args{"ref": once})
	for _, tt := range []struct {
		name string
		in   args
		code codes.Code
		text string
	}{
		{"Click", args{"ref": once}, codes.NotFound, "stale"},
		{"Click", args{"selector": ".twin"}, codes.InvalidArgument, "ambiguous, with 2 matches (<button.twin> [e"},
		{"Click", args{"selector": "a[["}, codes.InvalidArgument, "not valid CSS"},
		{"Click", args{}, codes.InvalidArgument, "name the element"},
		{"Click", args{"ref": "#a"}, codes.InvalidArgument, "CSS goes in selector"},
		{"Click", args{"ref": once, "selector": "a"}, codes.InvalidArgument, "not both"},
		{"Click", args{"ref": once, "click_count": 9}, codes.InvalidArgument, "click_count"},
		{"Type", args{"selector": "#under", "text": "a"}, codes.InvalidArgument, "takes no text"},
		{"Type", args{"selector": "input", "text": "123456789"}, codes.ResourceExhausted, "max_type_input_bytes"},
		{"Select", args{"selector": "#under", "value": "a"}, codes.InvalidArgument, "not a <select>"},
		{"Select", args{"selector": "select"}, codes.InvalidArgument, "either value"},
		{"Press", args{"key": "hello"}, codes.InvalidArgument, "browser.Type"},
		{"Press", args{"key": "ctrl+V"}, codes.InvalidArgument, "clipboard"},
		{"Scroll", args{}, codes.InvalidArgument, "delta_y"},
		{"WaitFor", args{}, codes.InvalidArgument, "one of text"},
		{"Highlight", args{"ref": once, "duration_ms": -1}, codes.InvalidArgument, "duration_ms"},
	} {
		c.fails(tt.name, tt.in, tt.code, tt.text)
	}
	// These wait out their timeout. A loaded machine may need a longer one to get as far as the reason.
	waited := func(name string, in args, want string) (got string) {
		t.Helper()
		for ms := 150; ms < 20000; ms *= 2 {
			in["timeout_ms"] = ms
			out, err := c.try(name, in)
			if got = string(out); strings.Contains(fmt.Sprint(out, err), want) {
				return got
			}
			got = fmt.Sprint(out, err)
		}
		t.Fatalf("%s %v: got %.500s, want %s", name, in, got, want)
		return ""
	}
	waited("Click", args{"selector": "#none"}, `NotFound desc = selector "#none" was not found`)
	waited("Click", args{"selector": "#off"}, "is disabled")
	waited("Click", args{"selector": "#unseen"}, "is not visible")
	waited("Click", args{"selector": "#restless"}, "keeps moving")
	waited("Type", args{"selector": "input", "text": "a"}, "read-only")
	waited("Select", args{"selector": "select", "value": "Other"}, `choose among ["Only"]`)
	waited("WaitFor", args{"text": "Unseen"}, "did not appear")
	waited("WaitFor", args{"text": "Under", "gone": true}, "still shown")
	c.fails("Screenshot", args{"last_failure": true}, codes.NotFound, "screenshot_on_failure")
	waited("Click", args{"selector": "#under"}, "covered by <span#veil>")
	c.fails("Click", args{"ref": once, "screenshot_on_failure": true}, codes.NotFound, "last_failure")
	c.visit(site(t, map[string]any{"/": "Elsewhere"}))
	failure := c.must("Screenshot", args{"last_failure": true})
	image, _ := base64.StdEncoding.DecodeString(failure.get("image_base64"))
	if http.DetectContentType(image) != "image/png" || failure == c.must("Screenshot", nil) {
		t.Errorf("the picture of the failure: %.500s", failure)
	}
}

func TestPressTypesNoPassword(t *testing.T) {
	t.Parallel()
	pages := map[string]any{"/in": `<input id=far type=password>Far`}
	url := site(t, pages)
	pages["/"] = `<input id=near type=password><input id=plain><iframe src="` + crossSite(url) + `/in"></iframe>`
	c := newSession(t, nil)
	c.visit(url)
	for _, field := range []string{"#near", "#far"} {
		c.fails("Press", args{"selector": field, "key": "a"}, codes.FailedPrecondition, "browser.Type")
		c.fails("Press", args{"key": "Shift+a"}, codes.FailedPrecondition, "browser.Type")
		c.must("Press", args{"key": "Enter"})
	}
	c.must("Press", args{"selector": "#plain", "key": "a"}).shows(t, `value="a"`)
}

func TestActionsReachIntoFramesAndShadowRoots(t *testing.T) {
	t.Parallel()
	const button = `<button onclick="this.textContent += ' ' + event.isTrusted">%s</button>`
	pages := map[string]any{"/deep": fmt.Sprintf(button, "Deep"), "/same": fmt.Sprintf(button, "Same")}
	url := site(t, pages)
	pages["/cross"] = fmt.Sprintf(button+`<input id=far><iframe src="%s/deep"></iframe>`, "Cross", url)
	pages["/"] = fmt.Sprintf(`<iframe src=/same></iframe><div><template shadowrootmode=open>`+button+`</template></div>
		<div><template shadowrootmode=closed><button id=shut onclick="this.append(' ' + event.isTrusted)"><slot></slot></button></template>Closed</div>
		<p style="height:2000px"></p><iframe style="border:20px solid;padding:30px;height:300px" src="%s/cross"></iframe>`, "Open", crossSite(url))
	c := newSession(t, nil)
	c.visit(url)
	page := c.must("WaitFor", args{"text": "Deep"}).shows(t, "iframe []\n button \"Same\"", " iframe []\n  button \"Deep\"")
	for _, name := range []string{"Same", "Open", "Closed", "Cross", "Deep"} {
		c.must("Click", args{"ref": page.ref(t, name)}).shows(t, `button "`+name+` true"`)
	}
	c.must("Click", args{"selector": "#shut"}).shows(t, "Closed true true")
	c.must("Type", args{"selector": "#far", "text": "over there"}).shows(t, `value="over there"`)
	if text := c.must("Observe", nil).get("visible_text"); !strings.Contains(text, "Closed") || !strings.Contains(text, "Deep") {
		t.Errorf("visible text: %q", text)
	}
}

func TestNoPageHangsAnAction(t *testing.T) {
	t.Parallel()
	pages := map[string]any{
		"/popup": `<button onclick="window.close()">Close</button>`,
		"/calm":  `<script>document.write("Calm")</script>`,
		"/busy":  `<script>setTimeout(() => { for (;;); }, 50)</script>`,
		"/never": func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() },
		"/": `<button id=ask onclick="this.textContent = confirm('Sure?')">Ask</button><button id=pop onclick="window.open('/popup')">Pop</button>
			<button id=spin onclick="setInterval(() => { for (;;); }); for (;;);">Spin</button><a href=/never>Never</a>`,
	}
	url := site(t, pages)
	pages["/framed"] = `<h1>Outside</h1><iframe src="` + crossSite(url) + `/busy"></iframe>`
	c := newSession(t, nil)
	c.visit(url)
	if got := c.must("Click", args{"selector": "#ask"}); got.get("dialog.message") != "Sure?" || c.must("Observe", nil).get("dialog.type") != "confirm" {
		t.Errorf("a click that asks: %s", got)
	}
	c.fails("Press", args{"key": "a"}, codes.FailedPrecondition, "HandleDialog")
	c.must("HandleDialog", args{"accept": true}).shows(t, `button "true"`)
	c.must("SwitchTab", args{"tab_id": c.must("Click", args{"selector": "#pop"}).get("new_tabs.0")})
	c.must("Click", args{"selector": "button"})
	c.must("WaitFor", args{"text": "Spin"})
	c.must("Click", args{"selector": "a", "timeout_ms": 2000, "snapshot": false})
	c.visit(url)

	c.fails("Click", args{"selector": "#spin", "timeout_ms": 2000}, codes.DeadlineExceeded, "timeout_ms")
	c.fails("Observe", args{"timeout_ms": 200}, codes.DeadlineExceeded, "timeout_ms")
	c.visit(url+"/calm").shows(t, "Calm")

	c.must("Navigate", args{"url": url + "/framed", "snapshot": false})
	for try := 0; ; try++ {
		page, _ := c.try("Observe", args{"timeout_ms": 2000})
		if strings.Contains(string(page), "the frame does not answer") {
			page.shows(t, "Outside")
			break
		}
		if try == 100 {
			t.Fatalf("a page with a spinning frame: %s", page)
		}
	}
}
