package browser

import (
	"context"
	"slices"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"

	"github.com/yaogate/yaogate/process"
)

type permission string

func (permission) Values() []string { return []string{"allow", "deny"} }

type permissions struct {
	Camera        permission `json:"camera,omitzero"`
	Microphone    permission `json:"microphone,omitzero"`
	Location      permission `json:"location,omitzero"`
	Clipboard     permission `json:"clipboard,omitzero"`
	Notifications permission `json:"notifications,omitzero"`
}

type permissionsInput struct {
	permissions
	Reset bool `json:"reset_to_default,omitzero" jsonschema:"first deny everything"`
	sessionInput
}

func denyAll() permissions { return permissions{"deny", "deny", "deny", "deny", "deny"} }

func getPermissions(_ context.Context, s *session, _ sessionInput) (permissions, error) {
	return s.net.permissions, nil
}

func setPermissions(ctx context.Context, s *session, in permissionsInput) (permissions, error) {
	// These are the machine's, and all sessions share the clipboard.
	if slices.Contains([]permission{in.Camera, in.Microphone, in.Location, in.Clipboard}, "allow") && !isOperator(process.CallerFrom(ctx)) {
		return permissions{}, process.Errorf(process.PermissionDenied, "only admin and the app's own code may allow the camera, microphone, location or clipboard: ask the operator")
	}
	if in.Reset {
		s.applyPermissions(denyAll())
	}
	s.applyPermissions(in.permissions)
	// Commands run in order, so they have been applied once this one is answered.
	_, err := call(ctx, s.browser.link, cdpbrowser.GetVersion, cdp.Empty{})
	return s.net.permissions, err
}

// applyPermissions sets those that are not empty, for every origin.
func (s *session) applyPermissions(p permissions) {
	set := func(name string, now *permission, to permission) {
		if to == "" {
			return
		}
		*now = to
		setting := cdpbrowser.PermissionSettingDenied
		if to == "allow" {
			setting = cdpbrowser.PermissionSettingGranted
		}
		send(s.browser.link, cdpbrowser.SetPermission, cdpbrowser.SetPermissionParams{
			Permission: &cdpbrowser.PermissionDescriptor{Name: name}, Setting: setting, BrowserContextID: s.context,
		})
	}
	now := &s.net.permissions
	set("camera", &now.Camera, p.Camera)
	set("microphone", &now.Microphone, p.Microphone)
	set("geolocation", &now.Location, p.Location)
	set("clipboard-read", &now.Clipboard, p.Clipboard)
	set("notifications", &now.Notifications, p.Notifications)
}
