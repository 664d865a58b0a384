package server_test

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"hash/fnv"
	"io"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/yaogate/yaogate/grpc/pb"
	"github.com/yaogate/yaogate/internal/servertest"
	"github.com/yaogate/yaogate/internal/store/storetest"
)

var (
	seed     = flag.Uint64("seed", 1, "chooses the malformed values")
	perField = flag.Int("per-field", 2, "how many malformed values to draw for each field")
)

var (
	// waits are the processes that may rightly go on until their caller leaves.
	waits = regexp.MustCompile(`\.(Watch|Subscribe|WaitFor|Sleep$|Highlight$)`)
	// faults are the codes that blame the gateway. Unavailable is what a failed write to the database gets.
	faults = []codes.Code{codes.Internal, codes.Unknown, codes.DataLoss, codes.Unavailable}
	// meant are the faults that a caller can ask for, or that a page cut short gives.
	meant = regexp.MustCompile(`^(utils\.throw\.(InternalError|Exception) Internal|code\.Run Internal ReferenceError|browser\.\w+ Unavailable)`)
	// stored are those that give their input to the gateway's database.
	stored = regexp.MustCompile(`^(agent|approvals|audit|auth|canvas|gateway|jobs|llm|sandbox|schedules|session|stores|tokens|vault)\.|^browser\..*Profile|^sql\.pg\.`)
)

// A listing is a process as system.ListProcesses describes it.
type listing struct {
	Name                string
	Input               *schema `json:"input_schema"`
	Positional, Streams bool
}

func TestEveryProcessSurvivesMalformedInput(t *testing.T) {
	t.Parallel()
	t.Run("SQLite", func(t *testing.T) {
		t.Parallel()
		startWorld(t, "").survive(t, func(string) bool { return true })
	})
	t.Run("PostgreSQL", func(t *testing.T) {
		t.Parallel()
		startWorld(t, storetest.Postgres(t)).survive(t, stored.MatchString)
	})
}

func (w *world) survive(t *testing.T, wanted func(name string) bool) {
	var list struct {
		Processes []listing
		NextAfter string `json:"next_after"`
	}
	if err := json.Unmarshal([]byte(w.MustRun(t, "system.ListProcesses", `{"limit": 1000}`)), &list); err != nil || list.NextAfter != "" {
		t.Fatalf("the list is not whole: %v", err)
	}
	for _, p := range list.Processes {
		if wanted(p.Name) {
			t.Run(p.Name, func(t *testing.T) { w.try(t, p) })
		}
	}
	w.leave(t)
	servertest.Eventually(t, "no call is left but this one", func() bool {
		return strings.Contains(w.MustRun(t, "system.Metrics", ""), `_calls_in_flight 1\n`)
	})
	if line := regexp.MustCompile(`.*(level=ERROR|panic).*`).FindString(w.Log()); line != "" {
		t.Errorf("the gateway logged %.1000s", line)
	}
}

// try makes one good call, which shows that the others are near enough to reach the handler, and many bad ones.
func (w *world) try(t *testing.T, p listing) {
	w.enter(t, p.Name)
	name := fnv.New64()
	name.Write([]byte(p.Name))
	known, always := hintsFor(t, p.Name)
	g := &generator{rand: rand.New(rand.NewPCG(*seed, name.Sum64())), site: w.site, known: known}
	n := *perField
	if w.family == "browser" { // its calls cost a hundred times as much
		n /= 4
	}
	var good any
	var bad []any
	switch {
	case p.Input == nil:
		good, bad = g.positionalCalls(n, &schema{Items: &schema{}}, always)
	case p.Positional:
		good, bad = g.positionalCalls(n, p.Input, always)
	default:
		good, bad = g.objectCalls(n, p.Input, always)
	}
	if args, err := w.call(t, p, good); status.Code(err) == codes.InvalidArgument && p.Name != "utils.throw.BadRequest" {
		t.Errorf("%.300s: %v\nIt should be a good call: say what its fields need in malformed_world_test.go", args, err)
	}
	for _, value := range bad {
		_, _ = w.call(t, p, value) // it has judged the error
	}
}

// call fails the test unless p gives a result or a coded error.
func (w *world) call(t *testing.T, p listing, value any) (args string, err error) {
	args, patience := w.fill(t, text(value)), time.Minute
	if waits.MatchString(p.Name) {
		patience = 25 * time.Millisecond
	}
	ctx, cancel := context.WithCancel(servertest.Auth(t.Context(), w.token))
	defer cancel()
	defer time.AfterFunc(patience, cancel).Stop() // unlike a deadline, the handler cannot see it coming
	answers, err := w.send(ctx, p, args)
	switch st := status.Convert(err); {
	case ctx.Err() != nil && !waits.MatchString(p.Name):
		t.Fatalf("%.300s: it hangs", args)
	case slices.Contains(faults, st.Code()) && !meant.MatchString(p.Name+" "+st.Code().String()+" "+st.Message()):
		t.Errorf("%.300s: %.300v", args, err)
	case err == nil:
		w.usedUp(t, p.Name, args)
	}
	for _, answer := range answers {
		if len(answer) > 0 && !json.Valid(answer) {
			t.Errorf("%.300s: the answer is not JSON: %.300s", args, answer)
		}
	}
	return args, err
}

func (w *world) send(ctx context.Context, p listing, args string) (answers [][]byte, err error) {
	req := &pb.RunRequest{Process: p.Name, Args: []byte(args)}
	if !p.Streams {
		res, err := w.Client.Run(ctx, req)
		return [][]byte{res.GetData()}, err
	}
	s, err := w.Client.Stream(ctx, req)
	for err == nil {
		var chunk *pb.Chunk
		chunk, err = s.Recv()
		answers = append(answers, chunk.GetData())
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return answers, err
}
