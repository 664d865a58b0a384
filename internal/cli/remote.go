package cli

import (
	"bytes"
	"context"
	"crypto/tls"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"os"
	"strings"

	"google.golang.org/grpc"
	"google.golang.org/grpc/status"

	"github.com/yaogate/yaogate/grpc/client"
	"github.com/yaogate/yaogate/internal/statedir"
	"github.com/yaogate/yaogate/process"
)

// remote is a gateway that is serving.
type remote struct {
	*client.Client
	addr string
}

func dialFromEnv(addr string) (gateway, error) {
	// A refresh token works once, and a command has nowhere to keep the new pair.
	c, err := client.FromEnv(client.WithRefreshToken(""), client.WithDialOptions(grpc.WithStatsHandler(&notices{})))
	return remote{c, addr}, err
}

func dialEndpoint(e statedir.Endpoint, token string) (gateway, error) {
	opts := []client.Option{client.WithToken(token), client.WithDialOptions(grpc.WithNoProxy(), grpc.WithStatsHandler(&notices{}))}
	if e.TLSCert != "" {
		config, err := trustOnly(e.TLSCert)
		if err != nil {
			return nil, err
		}
		opts = append(opts, client.WithTLS(config))
	}
	c, err := client.New(e.GRPCAddr, opts...)
	return remote{c, e.GRPCAddr}, err
}

// trustOnly accepts the first certificate in a file and no other. The usual checks
// would fail, as it names the server's public host and we dial its listening address.
func trustOnly(certFile string) (*tls.Config, error) {
	text, err := os.ReadFile(certFile)
	if err != nil {
		return nil, fmt.Errorf("read the gateway's certificate: %w", err)
	}
	block, rest := pem.Decode(text)
	for block != nil && block.Type != "CERTIFICATE" {
		block, rest = pem.Decode(rest)
	}
	return &tls.Config{
		InsecureSkipVerify: true,
		VerifyConnection: func(state tls.ConnectionState) error {
			if block == nil || !bytes.Equal(state.PeerCertificates[0].Raw, block.Bytes) {
				return fmt.Errorf("the gateway's certificate is not the one in %s: restart the gateway if that was renewed", certFile)
			}
			return nil
		},
	}, nil
}

func (r remote) where() string { return "at " + r.addr }

func (r remote) call(ctx context.Context, name string, args []json.RawMessage, onChunk func(json.RawMessage) error) (result json.RawMessage, err error) {
	values := make([]any, len(args))
	for i, arg := range args {
		values[i] = arg
	}
	if onChunk != nil {
		result, err = r.Stream(ctx, name, onChunk, values...)
	} else {
		result, err = r.Run(ctx, name, values...)
	}
	switch st, coded := status.FromError(err); {
	case err == nil || !coded:
		return result, err
	case st.Code() == process.Unavailable && strings.HasPrefix(st.Message(), "connection error"):
		return nil, process.Errorf(st.Code(), "cannot reach the gateway at %s: check that it is serving, and YAO_GRPC_ADDR and YAO_GRPC_TLS if you use them (%s)", r.addr, st.Message())
	default:
		return nil, process.Errorf(st.Code(), "%s", st.Message())
	}
}
