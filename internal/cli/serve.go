package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/netip"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/yaogate/yaogate/internal/app"
	"github.com/yaogate/yaogate/internal/gctune"
	"github.com/yaogate/yaogate/internal/server"
	"github.com/yaogate/yaogate/internal/statedir"
)

// gcHeadroom is how much garbage a server gathers between collections.
const gcHeadroom = 32 << 20

func newServe() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "serve [DIR]",
		Aliases: []string{"start"},
		Short:   "Serve an app over gRPC, MCP and HTTP",
		Long: `Serve the app in DIR, else YAO_ROOT, else the current folder, and reload it as
its files change. Ctrl-C or SIGTERM lets calls in flight finish; a second one exits.

A flag beats the variables in [ ], which beat .env, which beats app.yao.`,
		Example: `  yaogate serve shop
  yaogate serve --grpc-addr :9099 --tls-cert cert.pem --tls-key key.pem`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completeDir,
		RunE:              serve,
	}
	addSettings(cmd)
	return cmd
}

func serve(cmd *cobra.Command, args []string) error {
	cfg, err := loadConfig(cmd, optional(args))
	if err != nil { // of the settings, only these two sources can still be read
		format := os.Getenv("YAOGATE_LOG_FORMAT")
		if flag := cmd.Flag("log-format"); flag.Changed {
			format = flag.Value.String()
		}
		cfg = &app.Config{LogJSON: format == "json"}
	}
	log := newLogger(cmd, cfg.LogLevel)
	if cfg.LogJSON {
		log = slog.New(slog.NewJSONHandler(cmd.ErrOrStderr(), &slog.HandlerOptions{Level: cfg.LogLevel}))
	}
	if err == nil {
		err = keepServing(cmd, cfg, log)
	}
	if err == nil || !cfg.LogJSON {
		return err
	}
	log.Error("could not serve", "error", err)
	return exitStatus(1)
}

// keepServing serves until the command is stopped, and starts afresh whenever it is fenced.
func keepServing(cmd *cobra.Command, cfg *app.Config, log *slog.Logger) error {
	gctune.Start(gcHeadroom, nil)
	srv, err := server.Open(cmd.Context(), cfg, log)
	for err == nil {
		again := *cfg
		if err = serveOn(cmd, cfg, &again, srv, log); !errors.Is(err, server.ErrFenced) || cmd.Context().Err() != nil {
			return err
		}
		log.Warn("the other replicas took this one for dead, so it starts afresh")
		cfg = &again
		// The database may be what failed, so it is waited for.
		for srv, err = server.Open(cmd.Context(), cfg, log); err != nil && cmd.Context().Err() == nil; srv, err = server.Open(cmd.Context(), cfg, log) {
			log.Warn("could not start afresh", "error", err)
			time.Sleep(time.Second)
		}
	}
	return err
}

// serveOn serves until the command is stopped, and closes srv. It notes the ports
// in again, so that a fresh start keeps one that was 0.
func serveOn(cmd *cobra.Command, cfg, again *app.Config, srv *server.Server, log *slog.Logger) (err error) {
	defer func() { err = errors.Join(err, srv.Close()) }()
	endpoint, err := srv.Listen()
	if errors.Is(err, syscall.EADDRINUSE) {
		return fmt.Errorf("%w\nStop the program that has this port, or choose others, as in --grpc-addr 127.0.0.1:0 --http-addr 127.0.0.1:0 (0 is any free port)", err)
	}
	if err != nil {
		return err
	}
	again.GRPCAddr, again.HTTPAddr = endpoint.GRPCAddr, endpoint.HTTPAddr
	if cfg.LogJSON { // a collector takes both outputs, and wants nothing else in them
		log.Info("serving", "version", server.Version(), "dir", cfg.Dir, "grpc_addr", endpoint.GRPCAddr, "http_addr", endpoint.HTTPAddr, "tls", endpoint.TLSCert != "")
		defer context.AfterFunc(cmd.Context(), func() { log.Info("stopping when the calls in flight have finished") })()
		return srv.Serve(cmd.Context())
	}
	announce(cmd.OutOrStdout(), cfg, endpoint, srv.PublicRoutes())
	defer context.AfterFunc(cmd.Context(), func() {
		cmd.PrintErrln("Stopping when the calls in flight have finished. A second signal stops at once.")
	})()
	return srv.Serve(cmd.Context())
}

// announce says where the gateway is and how to call it.
func announce(w io.Writer, cfg *app.Config, e statedir.Endpoint, public []string) {
	url, secure := "http://"+e.HTTPAddr, ""
	if e.TLSCert != "" {
		url, secure = "https://"+e.HTTPAddr, " (TLS)"
	}
	fmt.Fprintf(w, "yaogate %s is serving %s\n\n", server.Version(), cfg.Dir)
	fmt.Fprintf(w, "  gRPC         %s%s\n", e.GRPCAddr, secure)
	fmt.Fprintf(w, "  HTTP         %s\n", url)
	fmt.Fprintf(w, "  MCP          %s/mcp\n", url)
	fmt.Fprintf(w, "  Console      %s/console (sign in with yaogate console)\n", url)
	fmt.Fprintf(w, "  Admin token  in %s\n\n", shortPath(statedir.AdminTokenPath(cfg.StateDir)))

	if !isLoopback(e.GRPCAddr) || !isLoopback(e.HTTPAddr) {
		fmt.Fprintln(w, "Other machines can reach this gateway. These routes need no token:")
		for _, route := range public {
			fmt.Fprintln(w, " ", route)
		}
		if e.TLSCert == "" {
			fmt.Fprintln(w, "Tokens cross the network in the clear without --tls-cert and --tls-key.")
		}
		fmt.Fprintln(w)
	}

	var find []string
	if dir := shortPath(cfg.Dir); dir != "." || app.Root("") != "." {
		find = append(find, "--dir", dir)
	}
	if cfg.StateDir != filepath.Join(cfg.Dir, ".yaogate") {
		find = append(find, "--state", shortPath(cfg.StateDir))
	}
	// A script could need arguments or have effects, so suggest none.
	fmt.Fprintf(w, "Try, in another terminal in this folder:\n  %s\n  %s system.Info\n\n",
		commandLine(append([]string{"list"}, find...)...), commandLine(append([]string{"run"}, find...)...))
}

func isLoopback(addr string) bool {
	parsed, err := netip.ParseAddrPort(addr)
	return err == nil && parsed.Addr().IsLoopback()
}
