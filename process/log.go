package process

import (
	"context"
	"log/slog"
	"strings"
)

// RedactLog returns a logger that removes our tokens from every line, and from
// those logged with a call's context the secrets that it has used. Those also get the
// call's id, and that of its trace.
func RedactLog(log *slog.Logger) *slog.Logger { return slog.New(redactingHandler{log.Handler()}) }

type redactingHandler struct{ slog.Handler }

func (h redactingHandler) Handle(ctx context.Context, in slog.Record) error {
	call := CallFrom(ctx)
	r := call.Redactor()
	out := slog.NewRecord(in.Time, in.Level, r.ForRecord(in.Message), in.PC)
	for attr := range in.Attrs {
		out.AddAttrs(r.attr(attr))
	}
	if call != nil {
		out.AddAttrs(slog.String("call_id", call.ID()))
	}
	if fields := strings.Split(TraceFrom(ctx).Parent, "-"); len(fields) > 1 {
		out.AddAttrs(slog.String("trace_id", fields[1]))
	}
	return h.Handler.Handle(ctx, out)
}

func (r *Redactor) attr(a slog.Attr) slog.Attr {
	text := a.Value.Resolve().String()
	if clean := r.ForRecord(text); clean != text {
		return slog.String(a.Key, clean)
	}
	return a
}

func (h redactingHandler) WithAttrs(attrs []slog.Attr) slog.Handler {
	clean := make([]slog.Attr, len(attrs))
	for i, a := range attrs {
		clean[i] = (*Redactor)(nil).attr(a)
	}
	return redactingHandler{h.Handler.WithAttrs(clean)}
}

func (h redactingHandler) WithGroup(name string) slog.Handler {
	return redactingHandler{h.Handler.WithGroup(name)}
}
