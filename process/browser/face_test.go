package browser_test

import (
	"bytes"
	"fmt"
	"image/png"
	"regexp"
	"slices"
	"strings"
	"testing"

	mcpclient "github.com/mark3labs/mcp-go/client"
	"github.com/mark3labs/mcp-go/client/transport"
	"github.com/mark3labs/mcp-go/mcp"
)

func TestAModelBrowsesWithAFewToolsAndNoSessionID(t *testing.T) {
	url := site(t, map[string]any{"/": `<title>Hello</title><button onclick="this.textContent = 'Said <hi>'">Say</button><p>Below`})
	srv := gateway(t)
	token := srv.Token(t, "admin", "process:browser.*", "process:browser.ExportPdf")
	session, err := mcpclient.NewStreamableHttpClient(srv.HTTPURL+"/mcp", transport.WithHTTPHeaders(map[string]string{"Authorization": "Bearer " + token}))
	if err != nil {
		t.Fatal(err)
	}
	defer session.Close()
	if _, err := session.Initialize(t.Context(), mcp.InitializeRequest{}); err != nil {
		t.Fatal(err)
	}
	list, err := session.ListTools(t.Context(), mcp.ListToolsRequest{})
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, tool := range list.Tools {
		names = append(names, strings.TrimPrefix(tool.Name, "browser__"))
	}
	if want := strings.Fields("Click ExportPdf HandleDialog ListTabs Navigate Observe Press Screenshot Scroll Select SwitchTab Type WaitFor"); !slices.Equal(names, want) {
		t.Errorf("got the tools %v, want %v", names, want)
	}
	use := func(name string, in args) (string, mcp.Content) {
		t.Helper()
		res, err := session.CallTool(t.Context(), mcp.CallToolRequest{Params: mcp.CallToolParams{Name: "browser__" + name, Arguments: in}})
		if err != nil || res.IsError {
			t.Fatalf("%s: %v, %+v", name, err, res)
		}
		return res.Content[0].(mcp.TextContent).Text, res.Content[len(res.Content)-1]
	}
	use("CreateSession", args{"default": true, "allow_private_targets": true})
	defer use("CloseSession", args{})
	page, _ := use("Navigate", args{"url": url})
	ref := regexp.MustCompile(`(?m)^button "Say" \[(\w+)\]`).FindStringSubmatch(page)
	if ref == nil || !strings.Contains(page, "\ntitle: Hello\n") {
		t.Fatalf("got the page\n%s", page)
	}
	if page, _ = use("Click", args{"ref": ref[1]}); !strings.Contains(page, fmt.Sprintf("\nbutton \"Said <hi>\" [%s]", ref[1])) {
		t.Errorf("after the click:\n%s", page)
	}
	text, shot := use("Screenshot", args{})
	if image, ok := shot.(mcp.ImageContent); !ok || image.MIMEType != "image/png" || len(text) > 100 {
		t.Errorf("got a %T after %.200s", shot, text)
	} else if _, err := png.Decode(bytes.NewReader(unbase64(t, image.Data))); err != nil {
		t.Error(err)
	}
	_, printed := use("ExportPdf", args{})
	if pdf, ok := printed.(mcp.EmbeddedResource); !ok || !bytes.HasPrefix(unbase64(t, pdf.Resource.(mcp.BlobResourceContents).Blob), []byte("%PDF")) {
		t.Errorf("got a %T, want a PDF", printed)
	}
}
