package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"os"
	"regexp"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/oauth2"

	"github.com/yaogate/yaogate/process"
)

const maxLoginReply = 1 << 20

// doorPath is how the addresses end that people have at hand for a gateway.
var doorPath = regexp.MustCompile(`/(console|mcp)(/.*)?$`)

func newLogin() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "login --server URL",
		Short: "Sign in to a gateway, so that other commands call it",
		Example: `  yaogate login --server https://gate.example.com
  yaogate login --server http://127.0.0.1:5099 --scope grpc:run,grpc:llm`,
		Args: cobra.NoArgs,
	}
	flags := cmd.Flags()
	server := flags.String("server", "", "the gateway's HTTP address")
	scopes := flags.StringSlice("scope", []string{"grpc:run", "grpc:stream", "grpc:mcp", "grpc:llm", "grpc:agent"}, "what to ask for")
	addr := flags.String("grpc-addr", "", "its gRPC address (default: the one that it announces)")
	secure := flags.Bool("grpc-tls", false, "whether gRPC uses TLS (default: if it says so, or the URL is https)")
	cobra.CheckErr(cmd.MarkFlagRequired("server"))
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		// The gateway would ignore a mistyped scope.
		if _, err := process.ParseScopes(*scopes...); err != nil {
			return err
		}
		file, err := findLoginFile()
		if err != nil {
			return err
		}
		l, err := discoverLogin(cmd, *server)
		if err != nil {
			return err
		}
		if l.GRPCAddr = cmp.Or(*addr, l.GRPCAddr); flags.Changed("grpc-tls") {
			l.TLS = *secure
		}
		if l.GRPCAddr == "" {
			return errors.New("the gateway announces no gRPC address: give one with --grpc-addr")
		}
		if err := l.authorize(cmd, *scopes); err != nil {
			return err
		}
		return keepLogin(cmd, file, l)
	}
	return cmd
}

// discoverLogin finds a gateway's addresses, and registers with it.
func discoverLogin(cmd *cobra.Command, server string) (*login, error) {
	base, err := url.Parse(server)
	if err != nil || base.Host == "" || base.Scheme != "http" && base.Scheme != "https" {
		return nil, fmt.Errorf("--server must be a URL such as https://gate.example.com, not %q", server)
	}
	base = &url.URL{Scheme: base.Scheme, User: base.User, Host: base.Host, Path: strings.TrimRight(doorPath.ReplaceAllString(base.Path, ""), "/")}
	if host := base.Hostname(); base.Scheme == "http" && host != "localhost" && !net.ParseIP(host).IsLoopback() {
		cmd.PrintErrln("This URL is not https, so your token will cross the network unencrypted.")
	}
	var found struct {
		OpenAPI, GRPC string
		TLS           bool `json:"grpc_tls"`
	}
	if err := askLogin(cmd.Context(), http.MethodGet, base.String()+"/.well-known/yao", "", "", &found); err != nil {
		return nil, fmt.Errorf("%w: check that this is the gateway's HTTP address, and that its operator has turned OAuth on", err)
	}
	l := &login{Server: base.String(), GRPCAddr: found.GRPC, TLS: found.TLS || base.Scheme == "https"}
	l.OAuth = l.Server + strings.TrimRight("/"+strings.Trim(found.OpenAPI, "/"), "/") + "/oauth"
	host, _ := os.Hostname() // it only helps whoever approves
	body, _ := json.Marshal(map[string]any{
		"client_name": "yaogate on " + host, "token_endpoint_auth_method": "none",
		"grant_types": []string{"urn:ietf:params:oauth:grant-type:device_code", "refresh_token"},
	})
	var registered struct {
		ID string `json:"client_id"`
	}
	err = askLogin(cmd.Context(), http.MethodPost, l.OAuth+"/register", "application/json", string(body), &registered)
	l.ClientID = registered.ID
	return l, err
}

// authorize runs the device flow.
func (l *login) authorize(cmd *cobra.Command, scopes []string) error {
	ctx, config := context.WithValue(cmd.Context(), oauth2.HTTPClient, loginClient()), l.config(scopes...)
	device, err := config.DeviceAuth(ctx)
	if err != nil {
		return explainOAuth(err)
	}
	cmd.PrintErrf("Open this page, or send it to an admin of the gateway:\n\n  %s\n\nCheck that it shows the code %s. Waiting...\n",
		cell(cmp.Or(device.VerificationURIComplete, device.VerificationURI)), cell(device.UserCode))
	// The code outlasts a restart of the gateway, so a lost connection does not end the wait.
	for lost := true; lost; _, lost = errors.AsType[*url.Error](err) {
		l.Token, err = config.DeviceAccessToken(ctx, device)
	}
	switch {
	case errors.Is(err, context.Canceled):
		return errors.New("the sign-in was interrupted")
	case errors.Is(err, context.DeadlineExceeded):
		return errors.New("the sign-in was not approved in time: run yaogate login again")
	}
	return explainOAuth(err)
}

// keepLogin saves l, and revokes the login that it replaces.
func keepLogin(cmd *cobra.Command, file loginFile, l *login) error {
	unlock, err := file.lock()
	if err != nil {
		return err
	}
	defer unlock()
	old, _ := file.read() // a damaged one is replaced all the same
	if err := file.write(l); err != nil {
		return err
	}
	if old != nil {
		if err := old.revoke(cmd.Context()); err != nil {
			cmd.PrintErrln("yaogate:", err)
		}
	}
	cmd.PrintErrf("Signed in to %s with %s. Commands call it until yaogate logout.\n", l.Server, cell(fmt.Sprint(l.Token.Extra("scope"))))
	return nil
}

func newLogout() *cobra.Command {
	return &cobra.Command{
		Use:   "logout",
		Short: "Revoke and forget the token of yaogate login",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			file, err := findLoginFile()
			if err != nil {
				return err
			}
			unlock, err := file.lock()
			if err != nil {
				return err
			}
			defer unlock()
			l, err := file.read()
			if l == nil && err == nil {
				cmd.PrintErrln("You are not signed in.")
				return nil
			}
			if err := os.Remove(string(file)); err != nil {
				return err
			}
			if cmd.PrintErrln("Signed out."); l == nil {
				return nil
			}
			return l.revoke(cmd.Context())
		},
	}
}

func (l *login) revoke(ctx context.Context) error {
	form := url.Values{"token": {cmp.Or(l.Token.RefreshToken, l.Token.AccessToken)}, "client_id": {l.ClientID}}
	if err := askLogin(ctx, http.MethodPost, l.OAuth+"/revoke", "application/x-www-form-urlencoded", form.Encode(), nil); err != nil {
		return fmt.Errorf("the token for %s is forgotten but not revoked, so have an admin run yaogate token revoke: %w", l.Server, err)
	}
	return nil
}

// askLogin makes a request, and decodes its answer into out unless that is nil.
func askLogin(ctx context.Context, method, target, contentType, body string, out any) error {
	req, err := http.NewRequestWithContext(ctx, method, target, strings.NewReader(body))
	if err != nil {
		return err
	}
	if contentType != "" {
		req.Header.Set("Content-Type", contentType)
	}
	res, err := loginClient().Do(req)
	if err != nil {
		return err
	}
	defer res.Body.Close()
	reply := json.NewDecoder(io.LimitReader(res.Body, maxLoginReply))
	if res.StatusCode >= http.StatusMultipleChoices {
		var refusal struct {
			Why string `json:"error_description"`
		}
		_ = reply.Decode(&refusal) // the status is enough
		return fmt.Errorf("%s answered %d %s", target, res.StatusCode, cell(cmp.Or(refusal.Why, http.StatusText(res.StatusCode))))
	}
	if out != nil && reply.Decode(out) != nil {
		return fmt.Errorf("%s did not answer as a gateway does", target)
	}
	return nil
}

func explainOAuth(err error) error {
	if refusal, ok := errors.AsType[*oauth2.RetrieveError](err); ok && refusal.ErrorCode != "" {
		return errors.New(cell(refusal.ErrorCode + ": " + refusal.ErrorDescription))
	}
	return err
}
