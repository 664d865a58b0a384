// Package std holds Yao's utilities: crypto.*, encoding.*, json.* and utils.*.
package std

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/yaogate/yaogate/process"
	"github.com/yaogate/yaogate/process/std/internal/parser"
)

// RunParserIfAsked turns the program into a parser, for good, if the gateway
// started it as one. main must call it before it does any work.
func RunParserIfAsked() { parser.RunIfAsked() }

// Config is what the utilities know of the gateway.
type Config struct {
	Log          *slog.Logger
	Version, Dir string
	// Env returns the app's current environment.
	Env func() map[string]string
	// DB is the database's URL, however it was set.
	DB string
	// Secret returns a secret from the vault, if the caller may use it.
	Secret func(ctx context.Context, name string) (string, error)
}

// A Library is the utilities of one gateway.
type Library struct {
	cfg Config
	env *environment
	// Outside callers cannot keep the app's own code waiting for a parser.
	appParsers, callerParsers *parser.Pool
}

// New returns a library, which must be closed.
func New(cfg Config) *Library {
	return &Library{cfg: cfg, env: newEnvironment(cfg), appParsers: parser.NewPool(), callerParsers: parser.NewPool()}
}

// Close ends the parsers.
func (l *Library) Close() error {
	l.appParsers.Close()
	l.callerParsers.Close()
	return nil
}

// Register adds the utilities to r.
func (l *Library) Register(r *process.Registry) error {
	return errors.Join(
		pure(r, "crypto.Hash", "Hash text, as hex.", hashText),
		pure(r, "crypto.Hmac", "Sign text with a key.", signText),
		pure(r, "crypto.HmacWith", "Sign a value with a key, either of which may be hex or base64.", signWith),
		process.Register(r, process.Spec{Name: "crypto.VerifyHmac", Doc: "Check a signature against a key in the vault, in constant time.", ReadOnly: true}, l.verifyHmac),

		pure(r, "encoding.base64.Encode", "Encode text as base64.", encodeBase64),
		pure(r, "encoding.base64.Decode", "Decode base64 into text.", decodeBase64),
		pure(r, "encoding.hex.Encode", "Encode text as hex.", encodeHex),
		pure(r, "encoding.hex.Decode", "Decode hex into text.", decodeHex),
		pure(r, "encoding.yaml.Encode", "Write a value as YAML.", l.encodeYAML),
		pure(r, "encoding.yaml.Decode", "Read one YAML document.", l.decodeYAML),
		l.registerJSON(r, "encoding.json."),
		l.registerJSON(r, "json."),
		pure(r, "json.Validate", "Check a value against a JSON Schema: null if it fits, else what is wrong.", l.validate),

		pure(r, "utils.str.UUID", "Make a random UUID, version 4.", newUUID),
		pure(r, "utils.str.Concat", "Put values together as text.", concat),
		pure(r, "utils.str.Join", "Put a list's values together as text, with a separator.", join),
		pure(r, "utils.str.JoinPath", "Join the parts of a path with /, and clean it.", joinPath),
		pure(r, "utils.arr.Tree", "Nest rows under their parents.", nest),
		pure(r, "utils.tree.Flatten", "Turn nested rows into a list, each parent before its children.", flatten),

		pure(r, "utils.now.Timestamp", "Give the Unix time in seconds.", now(time.Time.Unix)),
		pure(r, "utils.now.Timestampms", "Give the Unix time in milliseconds.", now(time.Time.UnixMilli)),
		pure(r, "utils.now.Date", "Give the local date, such as 2031-04-09.", now(format(time.DateOnly))),
		pure(r, "utils.now.Time", "Give the local time, such as 17:05:00.", now(format(time.TimeOnly))),
		pure(r, "utils.now.DateTime", "Give the local date and time, such as 2031-04-09 17:05:00.", now(format(time.DateTime))),
		process.Register(r, process.Spec{
			Name: "utils.time.Sleep", Doc: "Wait for a time.", Positional: true, ReadOnly: true, Timeout: maxSleep + time.Minute,
		}, sleep),

		pure(r, "utils.env.Get", "Read a variable of the app's environment, or \"\".", l.env.get),
		pure(r, "utils.env.GetMany", "Read several variables of the app's environment.", l.env.getMany),
		process.Register(r, process.Spec{Name: "utils.env.Set", Doc: "Change what utils.env.Get reads, until the gateway stops.", Positional: true}, l.env.set),
		process.Register(r, process.Spec{Name: "utils.jwt.Make", Doc: "Sign a JSON Web Token with YAO_JWT_SECRET.", Positional: true}, l.makeJWT),
		pure(r, "utils.jwt.Verify", "Check a JSON Web Token, and give its claims.", l.verifyJWT),

		pure(r, "utils.app.Ping", "Name the engine and its version.", l.ping),
		process.Register(r, process.Spec{Name: "utils.fmt.Print", Doc: "Write values to the gateway's log.", Positional: true}, l.print),
		registerThrows(r),
	)
}

// pure registers a process that changes nothing.
func pure[In, Out any](r *process.Registry, name, doc string, fn func(context.Context, In) (Out, error)) error {
	return process.Register(r, process.Spec{Name: name, Doc: doc, Positional: true, ReadOnly: true}, fn)
}

func invalid(format string, args ...any) error {
	return process.Errorf(process.InvalidArgument, format, args...)
}

// maxResult lets a process stop before it has built what the pipeline would refuse.
func maxResult(ctx context.Context) int { return process.CallFrom(ctx).Pipeline().MaxBytes() }
