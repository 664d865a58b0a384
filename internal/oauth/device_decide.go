package oauth

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"github.com/yaogate/yaogate/process"
)

func (s *Server) registerDevice(r *process.Registry) error {
	return errors.Join(
		process.Register(r, process.Spec{
			Name: "tokens.GetDevice", ReadOnly: true,
			Doc: "Show what a device that is signing in asks for. For admins.",
		}, s.getDevice),
		process.Register(r, process.Spec{
			Name: "tokens.DecideDevice",
			Doc:  "Allow or deny a device's sign-in. For admins.",
		}, s.decideDevice),
	)
}

type getDeviceInput struct {
	UserCode string `json:"user_code" jsonschema:"the code that the device shows"`
}

type deviceInfo struct {
	plea
	UserCode string `json:"user_code"`
	Address  string `json:"address" jsonschema:"where the request came from, which may be a proxy"`
	Expires  int64  `json:"expires_unix_ms"`
}

func noDevice() error {
	return process.Errorf(process.NotFound, "no device is waiting with that code: check it, or sign in again on the device, as a code works once and for 10 minutes")
}

func (s *Server) getDevice(ctx context.Context, in getDeviceInput) (out deviceInfo, err error) {
	if err := cmp.Or(needAdmin(ctx), s.needOn()); err != nil {
		return out, err
	}
	code := readUserCode(in.UserCode)
	d, err := s.findDevice(ctx, "user_code", code)
	if err != nil || d == nil || d.state != "pending" {
		return out, cmp.Or(err, noDevice())
	}
	c, err := s.client(ctx, d.clientID)
	if err != nil {
		return out, coded(err)
	}
	return deviceInfo{c.plea(strings.Fields(d.scopes)), showUserCode(code), d.address, d.expires}, nil
}

type decideDeviceInput struct {
	getDeviceInput
	decision
}

func (s *Server) decideDevice(ctx context.Context, in decideDeviceInput) (deviceInfo, error) {
	info, err := s.getDevice(ctx, in.getDeviceInput)
	if err != nil {
		return deviceInfo{}, err
	}
	state := "denied"
	if in.Allow {
		state = "allowed"
		if err := info.amend(in.decision, nil); err != nil {
			return deviceInfo{}, err
		}
		if err := s.trust(ctx, info.ClientID); err != nil {
			return deviceInfo{}, coded(err)
		}
	}
	decided, err := s.cfg.DB.Exec(ctx, `UPDATE oauth_devices SET state = $1, subject = $2, scopes = $3 WHERE user_code = $4 AND state = 'pending'`,
		state, info.Subject, strings.Join(info.Scopes, " "), readUserCode(in.UserCode))
	if err != nil || decided == 0 {
		return deviceInfo{}, cmp.Or(err, noDevice())
	}
	return info, nil
}
