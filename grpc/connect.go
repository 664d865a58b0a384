package grpc

import (
	"compress/gzip"
	"errors"
	"io"
	"math"
	"net/http"
	"strings"

	"connectrpc.com/connect"
	"connectrpc.com/vanguard"
	"google.golang.org/protobuf/proto"

	"github.com/yaogate/yaogate/grpc/pb"
	"github.com/yaogate/yaogate/internal/web"
	"github.com/yaogate/yaogate/process"
)

const servicePath = "/yao.Yao/"

// Connect serves yao.Yao over Connect and gRPC-Web, and leaves other paths to next.
// It goes in front of the router and not in it, so that the API RPC cannot call
// itself. Its calls end with the HTTP server, not with Shutdown.
func (s *Server) Connect(next http.Handler) http.Handler {
	// Twice the limit leaves room for JSON's base64.
	limit := min(2*int64(s.cfg.maxRequest()), math.MaxInt32)
	transcoder, err := vanguard.NewTranscoder(
		[]*vanguard.Service{vanguard.NewService(pb.Yao_ServiceDesc.ServiceName, s.exchanges(),
			vanguard.WithTargetProtocols(vanguard.ProtocolGRPC), vanguard.WithTargetCodecs(vanguard.CodecProto),
			vanguard.WithNoTargetCompression(), vanguard.WithMaxMessageBufferBytes(uint32(limit)))},
		vanguard.WithCodec(newJSONCodec),
		vanguard.WithCompression(vanguard.CompressionGzip,
			func() connect.Compressor { return gzip.NewWriter(io.Discard) },
			func() connect.Decompressor { return &gunzip{limit: limit} }),
		vanguard.WithUnknownHandler(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			web.WriteError(w, process.Errorf(process.NotFound,
				"no RPC at %.200q for this content type: POST application/json to one in yao.proto, such as /yao.Yao/Run", r.URL.Path))
		})))
	if err != nil {
		panic(err) // the options are constants
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !strings.HasPrefix(r.URL.Path, servicePath) {
			next.ServeHTTP(w, r)
			return
		}
		web.BoundUpload(w, r)
		// Any origin will do, as only a token that the page itself holds counts here.
		h := w.Header()
		h.Set("Access-Control-Allow-Origin", "*")
		h.Set("Access-Control-Expose-Headers", "*")
		switch r.Method {
		case http.MethodOptions:
			h.Set("Access-Control-Allow-Methods", "POST")
			h.Set("Access-Control-Allow-Headers", "Authorization, *") // the wildcard leaves that one out
			h.Set("Access-Control-Max-Age", "600")
			w.WriteHeader(http.StatusNoContent)
		case http.MethodPost:
			h.Set("Cache-Control", "no-store")
			h.Set("X-Accel-Buffering", "no") // nginx would hold chunks back
			if r.Header.Get("Connect-Protocol-Version") == "" {
				r.Header.Set("Connect-Protocol-Version", "1") // optional in Connect, but not to vanguard
			}
			transcoder.ServeHTTP(promptHeader{w}, r)
		default:
			web.OnlyAllow("POST, OPTIONS")(w, r)
		}
	})
}

// promptHeader sends a renewed pair or a notice at once. Vanguard would hold it
// until a stream's first chunk.
type promptHeader struct{ http.ResponseWriter }

func (w promptHeader) Unwrap() http.ResponseWriter { return w.ResponseWriter }

func (w promptHeader) WriteHeader(status int) {
	w.ResponseWriter.WriteHeader(status)
	if h := w.Header(); h.Get("X-Access-Token") != "" || h.Get("X-Notice-Bin") != "" {
		_ = http.NewResponseController(w).Flush() // fails only if the client has left
	}
}

// jsonCodec blames the client for bad JSON, which vanguard would report as a 502.
type jsonCodec struct{ vanguard.Codec }

func newJSONCodec(types vanguard.TypeResolver) vanguard.Codec {
	codec := vanguard.NewJSONCodec(types)
	codec.MarshalOptions.EmitUnpopulated = false
	return jsonCodec{codec}
}

func (c jsonCodec) Unmarshal(data []byte, msg proto.Message) error {
	if err := c.Codec.Unmarshal(data, msg); err != nil {
		return toConnect(process.Errorf(process.InvalidArgument,
			"the request is not a %s in JSON (%.200s): see yao.proto, and write bytes as base64", proto.MessageName(msg), err))
	}
	return nil
}

// gunzip stops at a limit, which vanguard's own does not.
type gunzip struct {
	gzip.Reader
	limit, read int64
}

func (g *gunzip) Reset(r io.Reader) error {
	g.read = 0
	return badGzip(g.Reader.Reset(r))
}

func (g *gunzip) Read(p []byte) (int, error) {
	n, err := g.Reader.Read(p)
	if g.read += int64(n); g.read > g.limit {
		return 0, toConnect(tooLarge(g.limit))
	}
	return n, badGzip(err)
}

func badGzip(err error) error {
	if err == nil || err == io.EOF { //nolint:errorlint // a reader returns it bare
		return err
	}
	return toConnect(process.Errorf(process.InvalidArgument, "the request is not valid gzip (%v): send it uncompressed", err))
}

func tooLarge(limit int64) error {
	return process.Errorf(process.ResourceExhausted, "the request is over the limit of %d bytes: send less, or raise --max-message", limit)
}

func toConnect(err error) error {
	e := process.AsError(err)
	return connect.NewError(connect.Code(e.Code), errors.New(e.Message))
}
