package llm

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"net"
	"net/http"
	"strconv"
	"strings"
	"time"

	"golang.org/x/net/http/httpguts"

	"github.com/yaogate/yaogate/internal/background"
	"github.com/yaogate/yaogate/llm/dialect"
	"github.com/yaogate/yaogate/process"
)

const (
	firstBackoff = 250 * time.Millisecond
	// A longer Retry-After is passed on to the caller, or left to a fallback.
	maxWait, maxWaitWithFallback = 30 * time.Second, 2 * time.Second
	maxErrorBytes                = 64 << 10
	// assumedOutput is held against a budget for a request that names no limit.
	assumedOutput = 16384
	// assumedRate is the tokens a second that a model is taken to have made for a caller that left.
	assumedRate = 100
)

// An exchange is a request as it goes to one provider.
type exchange struct {
	*connector
	*request
	from   dialect.API // that the provider is asked in
	model  string
	body   []byte
	stream bool
	limit  int64
}

// estimate guesses tokens from bytes of JSON, on the high side for prose.
func estimate(bytes int) int64 { return int64(bytes+2) / 3 }

// keyRefused is the Reason of an error that only the operator can mend.
const keyRefused = "provider_key_refused"

// isPassing reports whether the same request may work a moment later.
func isPassing(err error) bool {
	e := process.AsError(err)
	return e.Status == http.StatusRequestTimeout || e.Status == http.StatusTooManyRequests && e.Reason != "insufficient_quota" ||
		e.Status >= 500 && e.Status != http.StatusNotImplemented
}

// isProviderFault reports whether another provider may do better.
func isProviderFault(err error) bool {
	e := process.AsError(err)
	return isPassing(err) || e.Reason == keyRefused || e.Status == http.StatusTooManyRequests || e.Status == http.StatusNotFound ||
		e.Status == http.StatusPaymentRequired && e.Code != process.ResourceExhausted // the provider's, not a budget's
}

func (x *exchange) sendWithRetries(ctx context.Context, hasFallback bool) (json.RawMessage, error) {
	patience := maxWait
	if hasFallback {
		patience = maxWaitWithFallback
	}
	for tries := 0; ; tries++ {
		result, err := x.sendCounted(ctx)
		if err == nil || x.sent || ctx.Err() != nil || tries >= *x.Retries || !isPassing(err) {
			return result, err
		}
		backoff := min(firstBackoff<<tries, patience)
		wait := cmp.Or(process.AsError(err).RetryAfter, backoff/2+rand.N(backoff/2))
		if deadline, ok := ctx.Deadline(); wait > patience || ok && wait > time.Until(deadline) {
			return nil, err
		}
		if !background.Sleep(ctx, wait) {
			return nil, err
		}
	}
}

// sendCounted makes one attempt, and charges it. What the provider did not report
// is estimated, so that leaving early saves a caller nothing that it has had.
func (x *exchange) sendCounted(ctx context.Context) (result json.RawMessage, err error) {
	answer := dialect.NewAnswer(x.from, x.api, x.request.body)
	if x.api == dialect.CountTokens {
		result, _, err = x.send(ctx, answer) // it is free
		return result, err
	}
	most := dialect.Usage{Input: estimate(len(x.body))}
	if x.api.Streams() {
		most.Output = cmp.Or(x.limit, assumedOutput) * int64(min(max(1, dialect.Field[float64](x.request.body, "n")), 1024))
	}
	settle, err := x.models.cfg.Ledger.Begin(ctx, x.charge(most))
	if err != nil {
		return nil, err
	}
	billable, began := false, time.Now()
	defer func() {
		used := answer.Usage
		noInput, noOutput := billable && used.Input == 0, billable && !answer.HasOutput && x.api.Streams()
		if noInput {
			used.Input = most.Input
		}
		if noOutput {
			used.Output = estimate(answer.Bytes)
		}
		if noOutput && ctx.Err() != nil { // reasoning is paid for, and may not show
			used.Output = max(used.Output, min(most.Output, int64(time.Since(began).Seconds()*assumedRate)))
		}
		actual := x.charge(used)
		actual.Estimated, actual.Failed = noInput || noOutput, err != nil
		settle(actual)
		if meter, ok := ctx.Value(meterKey{}).(func(Charge)); ok {
			meter(actual)
		}
	}()
	result, billable, err = x.send(ctx, answer)
	return result, err
}

func (x *exchange) charge(u dialect.Usage) Charge {
	c := Charge{Connector: x.id, Model: x.model, Usage: u}
	if p, ok := x.priceOf(x.model); ok {
		c.USD, c.Priced = p.of(u), true
	}
	return c
}

// send makes one request. billable says that the provider may have worked on it.
func (x *exchange) send(ctx context.Context, answer *dialect.Answer) (result json.RawMessage, billable bool, err error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	var watch *watchdog
	if x.stream { // a whole answer has no first token, only the total deadline
		watch = newWatchdog(x.connector, cancel)
		defer watch.pause()
	}
	res, err := x.post(ctx)
	if err != nil {
		return nil, ctx.Err() != nil, x.explain(ctx, err)
	}
	defer res.Body.Close()
	limit := x.call.Pipeline().MaxBytes()
	switch {
	case res.StatusCode != http.StatusOK:
		return nil, false, x.explain(ctx, x.refusal(res))
	case !x.stream:
		var body []byte
		if body, err = readAll(res, limit); err == nil {
			result, err = answer.Whole(body)
		}
	case strings.Contains(res.Header.Get("Content-Type"), "json"), strings.Contains(res.Header.Get("Content-Type"), "html"):
		body, _ := readAll(res, limit) // as much as came
		if _, err = answer.Whole(body); err == nil {
			err = process.Errorf(process.Unimplemented, "the provider does not stream this model's answers: ask without stream")
		}
	default:
		result, err = x.relay(ctx, res.Body, limit, answer, watch)
	}
	if err != nil {
		// An error in place of the answer costs nothing.
		return nil, answer.Bytes > 0 || answer.HasInput || ctx.Err() != nil || errors.Is(err, bufio.ErrTooLong), x.explain(ctx, err)
	}
	return result, true, nil
}

// post sends the request, and once more with a fresh credential if a profile's was refused.
func (x *exchange) post(ctx context.Context) (*http.Response, error) {
	cfg := x.models.cfg
	for again := x.AuthProfile != ""; ; again = false {
		secret := x.Options.Key
		if x.AuthProfile != "" {
			var err error
			if secret, err = cfg.Profiles.Credential(ctx, x.AuthProfile); err != nil {
				return nil, err
			}
		}
		res, err := cfg.Transport.RoundTrip(x.newRequest(ctx, secret))
		if err != nil || res.StatusCode != http.StatusUnauthorized || !again || !cfg.Profiles.Rejected(ctx, x.AuthProfile, secret) {
			return res, err
		}
		res.Body.Close()
	}
}

// newRequest carries nothing of the caller's but the body, the beta headers and the trace.
func (x *exchange) newRequest(ctx context.Context, secret string) *http.Request {
	header := http.Header{"Content-Type": {"application/json"}, "User-Agent": {x.models.cfg.UserAgent}}
	process.TraceFrom(ctx).Inject(header.Set)
	maps.Copy(header, x.header)
	if name := x.Type + "-beta"; x.from == x.api {
		if value := x.headers.Text(name); value != "" && httpguts.ValidHeaderFieldValue(value) {
			header.Set(name, strings.TrimPrefix(header.Get(name)+","+value, ","))
		}
	}
	if secret != "" && x.AuthMode == "bearer" {
		header.Set("Authorization", "Bearer "+secret)
	} else if secret != "" {
		header.Set(x.AuthMode, secret)
	}
	u := *x.base
	u.Path += x.from.Path()
	req := &http.Request{Method: http.MethodPost, URL: &u, Header: header, ContentLength: int64(len(x.body))}
	req.GetBody = func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(x.body)), nil }
	req.Body, _ = req.GetBody()
	return req.WithContext(ctx)
}

func readAll(res *http.Response, limit int) ([]byte, error) {
	buf := bytes.NewBuffer(make([]byte, 0, min(max(res.ContentLength, 0), int64(limit))+bytes.MinRead))
	if _, err := buf.ReadFrom(io.LimitReader(res.Body, int64(limit)+1)); err != nil || buf.Len() <= limit {
		return buf.Bytes(), err
	}
	return buf.Bytes(), bufio.ErrTooLong
}

// relay sends a stream on as it comes.
func (x *exchange) relay(ctx context.Context, body io.Reader, limit int, answer *dialect.Answer, watch *watchdog) (json.RawMessage, error) {
	emit := func(chunks []json.RawMessage) (err error) {
		for i := 0; err == nil && i < len(chunks); i++ {
			err = x.emit(ctx, chunks[i])
		}
		return err
	}
	events := dialect.NewEventReader(body, limit)
	for done := false; !done; watch.resume() {
		event, err := events.Next()
		if errors.Is(err, io.EOF) {
			break
		}
		watch.pause() // a slow caller is not a silent provider
		var chunks []json.RawMessage
		if err == nil {
			chunks, done, err = answer.Event(event)
		}
		if err == nil && answer.Bytes > limit {
			err = bufio.ErrTooLong
		}
		if err := cmp.Or(err, emit(chunks)); err != nil {
			return nil, err
		}
	}
	watch.pause()
	chunks, result, err := answer.End()
	if err = cmp.Or(err, emit(chunks)); err == nil {
		watch.drain(body)
	}
	return result, err
}

// refusal reads a provider's error response.
func (x *exchange) refusal(res *http.Response) error {
	body, _ := readAll(res, maxErrorBytes) // as much as came
	// Redacted before a long message is cut, which could be in the middle of a key.
	e := dialect.ProviderError(res.StatusCode, []byte(x.call.Redactor().Text(string(body))))
	e.Message = fmt.Sprintf("the provider answered %d: %s", res.StatusCode, e.Message)
	// The caller's own token is fine, and must not be told otherwise.
	if res.StatusCode == http.StatusUnauthorized || res.StatusCode == http.StatusForbidden {
		e = process.Errorf(process.FailedPrecondition, "%s (check the connector's key)", e.Message)
		e.Reason = keyRefused
	}
	if ms, err := strconv.ParseFloat(res.Header.Get("Retry-After-Ms"), 64); err == nil && ms > 0 {
		e.RetryAfter = time.Duration(min(ms, 1e9) * float64(time.Millisecond))
	} else if s, err := strconv.ParseFloat(res.Header.Get("Retry-After"), 64); err == nil && s > 0 {
		e.RetryAfter = time.Duration(min(s, 1e6) * float64(time.Second))
	} else if at, err := http.ParseTime(res.Header.Get("Retry-After")); err == nil {
		e.RetryAfter = max(0, time.Until(at))
	}
	return e
}

// explain gives an error its code and the connector's name. It never holds the URL.
func (x *exchange) explain(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		err = process.AsError(context.Cause(ctx))
	}
	if op, ok := errors.AsType[*net.OpError](err); ok {
		err = op.Err
	}
	coded, ok := errors.AsType[*process.Error](err)
	switch {
	case errors.Is(err, bufio.ErrTooLong):
		coded = process.StatusError(http.StatusRequestEntityTooLarge, "the answer is over the message limit: ask for less, or raise --max-message")
	case !ok:
		coded = process.StatusError(http.StatusBadGateway, "the connection to the provider failed: "+err.Error())
	}
	e := *coded
	e.Message, e.Reason = x.id+": "+e.Message, x.call.Redactor().Text(e.Reason)
	return &e
}
