package scripts

import (
	"context"

	"github.com/yaogate/yaogate/process"
	"github.com/yaogate/yaogate/scripts/internal/link"
)

// TestFamily is the first segment of a test's process name. Its result is null,
// or why it was skipped. Tests must run one at a time, as mocks replace
// processes for everyone.
const TestFamily = "tests"

// unmockedKey marks a context under a mock's own process call.
type unmockedKey struct{}

// runTest restores whatever the test has mocked.
func (u *unit) runTest(ctx context.Context, call *process.Call, f link.Frame) (process.Result, error) {
	pl := call.Pipeline()
	before := pl.Registry()
	defer func() { pl.Swap(before.Clone()) }()
	return u.run(ctx, call, f)
}

// mock sends the calls to the process that s names back to the test that s came from.
func (w *worker) mock(test *attempt, s *link.Served) error {
	if !test.isTest {
		return process.Errorf(process.PermissionDenied, "only a test may mock a process")
	}
	pl := test.call.Pipeline()
	p, err := pl.Registry().Resolve(test.call.Caller.AsApp("script"), s.Name)
	if code := process.CodeOf(err); code == process.Unimplemented || code == process.FailedPrecondition {
		// What is unsupported or broken here may be mocked all the same.
		refusal := err
		p, err = process.New(process.Spec{Name: s.Name}, func(context.Context, *process.Call) (process.Result, error) {
			return process.Result{}, refusal
		})
	}
	if err != nil {
		return err
	}
	r := pl.Registry().Clone()
	r.Replace(p.Wrap(func(ctx context.Context, call *process.Call, original process.Handler) (process.Result, error) {
		if ctx.Value(unmockedKey{}) != nil {
			return original(ctx, call)
		}
		return w.link.Call(ctx, link.Frame{Flags: link.Mock, Ref: s.Ref, Name: s.Name, Body: call.Args}, link.Options{})
	}))
	pl.Swap(r)
	return nil
}
