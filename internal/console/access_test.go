package console_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/yaogate/yaogate/internal/chain"
	"github.com/yaogate/yaogate/internal/console/consoletest"
	"github.com/yaogate/yaogate/internal/servertest"
)

// clickInRow presses a button of the table row that shows text.
func clickInRow(page *consoletest.Page, text, label string) {
	page.Wait(fmt.Sprintf(`[...document.querySelectorAll("tr button:enabled")]
		.find((b) => b.textContent === %q && b.closest("tr").innerText.includes(%q) && (b.click(), true))`, label, text))
}

// The steps build on each other, as the audit page shows what the others did.
func TestAccessPages(t *testing.T) {
	t.Parallel()
	srv := servertest.Start(t, servertest.Config{})
	page := consoletest.Open(t, srv, "/console/tokens")
	for _, step := range []func(*testing.T, *servertest.Server, *consoletest.Page){manageTokens, manageSecrets, manageCredentials, searchAudit} {
		step(t, srv, page)
	}
}

func manageTokens(t *testing.T, srv *servertest.Server, page *consoletest.Page) {
	page.See("this console")
	page.Click("New token")
	page.Fill("[name=subject]", "deploy")
	page.Fill("[name=scopes]", "grpc:nothing")
	page.Fill("[name=rate]", "600")
	page.Click("Create")
	page.Wait(`document.querySelector("dialog .error")?.innerText.includes("grpc:nothing")`)
	page.Shots("token-form")
	page.Fill("[name=scopes]", "grpc:run, process:browser.*")
	page.Click("Create")
	page.See("shown only this once", "600 calls/min", "in 30 d")
	token := page.Eval(`document.querySelector("[name=token]").value`)
	page.Click("Done")
	page.Wait(`!document.querySelector("dialog")`)
	page.Shots("tokens")

	clickInRow(page, "deploy", "Revoke")
	page.Click("Cancel")
	if info, err := srv.Run(t, token, "system.Info", "[]"); err != nil || !strings.Contains(info, `"process:browser.*"`) {
		t.Fatalf("the new token: %s, %v", info, err)
	}
	clickInRow(page, "deploy", "Revoke")
	page.Click("Revoke")
	page.Wait(`!document.body.innerText.includes("deploy")`)
	if _, err := srv.Run(t, token, "system.Info", "[]"); err == nil {
		t.Error("the revoked token still works")
	}
	page.Click("Show ended")
	page.See("deploy", "revoked")
}

func manageSecrets(t *testing.T, srv *servertest.Server, page *consoletest.Page) {
	page.Click("Secrets")
	page.See("No secrets yet")
	page.Click("New secret")
	page.Fill("[name=key]", "github")
	page.Fill("[name=value]", "first-fake-value")
	page.Fill("[name=origins]", "https://api.example.com")
	page.Shots("secret-form")
	page.Click("Save")
	page.See("https://api.example.com")

	page.Click("New secret")
	page.Fill("dialog[open] [name=key]", "github")
	page.Fill("dialog[open] [name=value]", "unwanted")
	page.Click("Save")
	page.See("global/github exists already")
	page.Eval(`document.querySelector("dialog[open]").close()`)
	page.Wait(`!document.querySelector("dialog")`)

	clickInRow(page, "global/github", "Replace")
	page.Fill("dialog[open] [name=value]", "second-fake-value\nof two lines")
	page.Click("Save")
	page.Wait(`!document.querySelector("dialog")`)
	page.See("https://api.example.com")
	page.Shots("secrets")
	if strings.Contains(page.Eval("document.body.outerHTML"), "fake-value") ||
		strings.Contains(srv.MustRun(t, "audit.List", `{"process":"vault.GetSecret"}`), "vault.GetSecret") {
		t.Error("the page has read or kept a value")
	}
	if got := srv.MustRun(t, "vault.GetSecret", `{"scope":"global","key":"github"}`); !strings.Contains(got, `"second-fake-value\nof two lines"`) {
		t.Errorf("the vault has %s", got)
	}

	srv.MustRun(t, "vault.PutSecret", `{"scope":"global","key":"openai","value":"third-fake-value"}`)
	for _, name := range []string{"github", "openai"} {
		srv.MustRun(t, "auth.SetProfile", fmt.Sprintf(`{"profile_id":%q,"api_key":"global/%s"}`, name, name))
	}
	clickInRow(page, "global/github", "Delete")
	page.Click("Delete")
	page.See("global/openai")
}

func manageCredentials(t *testing.T, srv *servertest.Server, page *consoletest.Page) {
	page.Click("Credentials")
	page.See("missing", "API key")
	page.Shots("credentials")
	clickInRow(page, "missing", "Delete")
	page.Click("Delete")
	page.Wait(`document.querySelectorAll("tbody tr").length === 1`)
	if list := srv.MustRun(t, "auth.ListProfiles", "{}"); strings.Contains(list, "github") || !strings.Contains(list, "openai") {
		t.Errorf("the profiles are %s", list)
	}
}

func searchAudit(t *testing.T, srv *servertest.Server, page *consoletest.Page) {
	if _, err := srv.Run(t, srv.Admin, "tokens.Create", `{"scopes":["<img src=x>"]}`); err == nil {
		t.Fatal("markup is a scope")
	}
	page.Click("Audit")
	page.See("auth.DeleteProfile")
	page.Shots("audit")
	clickInRow(page, "InvalidArgument", "Details")
	page.See("<img src=x>")
	page.Shots("audit-record")
	page.Click("×")

	for range 51 {
		srv.MustRun(t, "auth.GetProfile", `{"profile_id":"openai"}`)
	}
	page.Fill("[name=process]", "auth.GetProfile")
	page.Fill("[name=outcome]", "ok")
	page.Fill("[name=hours]", "1")
	page.Click("Search")
	page.Click("Next")
	page.Wait(`document.querySelectorAll("tbody tr").length === 1`)
	page.Click("Previous")
	page.Wait(`document.querySelectorAll("tbody tr").length === 50`)

	// The policy keeps a script from fetching the file back, so it is caught as it is made.
	page.Eval(`((make) => URL.createObjectURL = (blob) => make(window.exported = blob))(URL.createObjectURL)`)
	page.Click("Export")
	page.See("Records: 51.")
	summary, err := chain.Verify(strings.NewReader(page.Eval("exported.text()")))
	if err != nil {
		t.Fatal(err)
	}
	page.See("--hash " + summary.Hash)
}
