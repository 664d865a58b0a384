package statetest

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"
	"testing"

	"google.golang.org/grpc/status"

	"github.com/yaogate/yaogate/grpc/pb"
	"github.com/yaogate/yaogate/internal/servertest"
)

// A probe is a call and its answer. Each fixture has its own, which run in order.
type probe struct {
	// Call is a process, "Stream" and a process, or an HTTP method and a path.
	Call string `json:"call"`
	Args string `json:"args,omitzero"`
	// Token is the one in admin.token by default.
	Token string `json:"token,omitzero"`
	// Want is the answer, but for any keys that later versions add to its objects.
	Want json.RawMessage `json:"want"`
	// Lasting says that it holds years later too.
	Lasting bool `json:"lasting,omitzero"`
	// NotRestored says that a restore loses or ends it on purpose.
	NotRestored bool `json:"not_restored,omitzero"`
	// Needs is a program that the call takes.
	Needs string `json:"needs,omitzero"`
}

// ask makes the call. A failure is {"failed": code}, and a stream a list of its chunks and result.
func (p probe) ask(t *testing.T, srv *servertest.Server) json.RawMessage {
	t.Helper()
	token := cmp.Or(p.Token, srv.Admin)
	var answer json.RawMessage
	var err error
	switch verb, target, _ := strings.Cut(p.Call, " "); verb {
	case http.MethodGet, http.MethodPost:
		answer, err = request(t, srv, token, verb, target, p.Args)
	case "Stream":
		answer, err = stream(t, srv, token, target, p.Args)
	default:
		var out string
		out, err = srv.Run(t, token, p.Call, p.Args)
		answer = json.RawMessage(out)
	}
	if err != nil {
		return encode(t, map[string]string{"failed": status.Code(err).String(), "message": status.Convert(err).Message()})
	}
	return answer
}

func (p probe) check(t *testing.T, srv *servertest.Server) {
	t.Helper()
	got := p.ask(t, srv)
	if diff := difference("", decode(t, got), decode(t, p.Want)); diff != "" {
		t.Errorf("%s %s: %s\n%.600s", p.Call, p.Args, diff, got)
	}
}

func stream(t *testing.T, srv *servertest.Server, token, name, args string) (json.RawMessage, error) {
	s, err := srv.Client.Stream(servertest.Auth(t.Context(), token), &pb.RunRequest{Process: name, Args: []byte(args)})
	chunks := []json.RawMessage{}
	for err == nil {
		var chunk *pb.Chunk
		if chunk, err = s.Recv(); len(chunk.GetData()) > 0 {
			chunks = append(chunks, chunk.GetData())
		}
	}
	if !errors.Is(err, io.EOF) {
		return nil, err
	}
	return encode(t, chunks), nil
}

// request answers with a JSON body as it is, and with any other as {"status", "text"}.
// It goes by the API RPC, as the HTTP port would need a timer to shut down once it was used.
func request(t *testing.T, srv *servertest.Server, token, method, path, body string) (json.RawMessage, error) {
	headers := map[string]string{"Content-Type": "application/x-www-form-urlencoded", "X-Yaogate-Console": "1"}
	if strings.HasPrefix(body, "{") {
		headers["Content-Type"] = "application/json"
	}
	res, err := srv.Client.API(servertest.Auth(t.Context(), token), &pb.APIRequest{Method: method, Path: path, Headers: headers, Body: []byte(body)})
	if err != nil || json.Valid(res.GetBody()) {
		return res.GetBody(), err
	}
	return encode(t, map[string]any{"status": res.GetStatus(), "text": string(res.GetBody())}), nil
}

// present, as a wanted value, stands for one that is new at each call.
const present = "(present)"

// difference says where got first lacks or differs from something in want.
func difference(path string, got, want any) string {
	switch want := want.(type) {
	case map[string]any:
		object, ok := got.(map[string]any)
		if !ok {
			break
		}
		for key, value := range want {
			if diff := difference(path+"."+key, object[key], value); diff != "" {
				return diff
			}
		}
		return ""
	case []any:
		list, ok := got.([]any)
		if !ok || len(list) != len(want) {
			break
		}
		for i, value := range want {
			if diff := difference(path+"."+strconv.Itoa(i), list[i], value); diff != "" {
				return diff
			}
		}
		return ""
	default:
		if got == want || want == present && got != nil && got != "" {
			return ""
		}
	}
	return fmt.Sprintf("%s is %.200s, want %.200s", cmp.Or(path, "the answer"), fmt.Sprint(got), fmt.Sprint(want))
}

// decode keeps numbers as they were written.
func decode(t *testing.T, text []byte) (value any) {
	t.Helper()
	dec := json.NewDecoder(bytes.NewReader(text))
	dec.UseNumber()
	must(t, dec.Decode(&value))
	return value
}

func encode(t *testing.T, value any) json.RawMessage {
	t.Helper()
	var text bytes.Buffer
	enc := json.NewEncoder(&text)
	enc.SetEscapeHTML(false)
	must(t, enc.Encode(value))
	return bytes.TrimSpace(text.Bytes())
}
