package console_test

import (
	"net/http"
	"strings"
	"testing"

	"golang.org/x/oauth2"

	"github.com/yaogate/yaogate/internal/console/consoletest"
	"github.com/yaogate/yaogate/internal/servertest"
)

func TestSignADeviceIn(t *testing.T) {
	t.Parallel()
	srv := servertest.Start(t, servertest.Config{Settings: map[string]string{"oauth": "on"}})
	req, _ := http.NewRequestWithContext(t.Context(), http.MethodPost, srv.HTTPURL+"/oauth/register", strings.NewReader(`{"client_id": "laptop",
		"client_name": "<b>laptop</b>", "grant_types": ["urn:ietf:params:oauth:grant-type:device_code"], "token_endpoint_auth_method": "none"}`))
	res, err := http.DefaultClient.Do(req)
	if err != nil {
		t.Fatal(err)
	}
	defer res.Body.Close()
	client := oauth2.Config{ClientID: "laptop", Scopes: []string{"grpc:run", "grpc:llm", "grpc:shell"}, Endpoint: oauth2.Endpoint{
		DeviceAuthURL: srv.HTTPURL + "/oauth/device_authorization", TokenURL: srv.HTTPURL + "/oauth/token", AuthStyle: oauth2.AuthStyleInParams,
	}}
	begin := func() *oauth2.DeviceAuthResponse {
		device, err := client.DeviceAuth(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		device.Interval = 1 // it is decided before the first poll
		return device
	}

	wanted, unwanted := begin(), begin()
	page := consoletest.Open(t, srv, "/console/auth/device?user_code="+wanted.UserCode)
	page.See(wanted.UserCode, "<b>laptop</b>", "grpc:shell")
	page.Shots("device")
	page.Fill("[name=subject]", "ada")
	page.Click("Allow")
	page.See("The device is signed in")
	token, err := client.DeviceAccessToken(t.Context(), wanted)
	if err != nil {
		t.Fatal(err)
	}
	if info, err := srv.Run(t, token.AccessToken, "system.Info", ""); !strings.Contains(info, `"ada"`) || token.Extra("scope") != "grpc:run grpc:llm" {
		t.Errorf("the device has %v, and is %s %v", token.Extra("scope"), info, err)
	}

	page.Go(wanted.VerificationURIComplete)
	page.See("no device is waiting")
	page.Shots("device-code")
	page.Fill("[name=user_code]", strings.ToLower(unwanted.UserCode))
	page.Click("Continue")
	page.Click("Deny")
	page.See("The sign-in was denied")
	if _, err := client.DeviceAccessToken(t.Context(), unwanted); err == nil || !strings.Contains(err.Error(), "access_denied") {
		t.Errorf("the denied device got %v", err)
	}
}
