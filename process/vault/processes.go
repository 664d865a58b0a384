package vault

import (
	"cmp"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/yaogate/yaogate/process"
)

// Register adds the vault.* processes to r.
func (v *Vault) Register(r *process.Registry) error {
	return errors.Join(
		process.Register(r, process.Spec{
			Name: "vault.PutSecret", Doc: "Store a secret, or a new version of one.", SecretKeys: []string{"value", "value_base64"},
		}, v.putSecret),
		process.Register(r, process.Spec{Name: "vault.GetSecret", Doc: "Return a secret's value.", ReadOnly: true, Reveals: true}, v.getSecret),
		process.Register(r, process.Spec{Name: "vault.ListSecrets", Doc: "List secrets, without their values.", ReadOnly: true}, v.listSecrets),
		process.Register(r, process.Spec{Name: "vault.DeleteSecret", Doc: "Delete a secret with all its versions."}, v.deleteSecret),
	)
}

type nameInput struct {
	Scope string `json:"scope" jsonschema:"global, workspace:<id>, agent:<id> or principal:<subject>"`
	Key   string `json:"key" jsonschema:"up to 128 letters, digits and . _ -"`
}

// reach returns the secret's name, if the caller reaches its scope.
func (in nameInput) reach(ctx context.Context) (string, error) {
	if err := checkName(in.Scope, in.Key); err != nil {
		return "", err
	}
	name := in.Scope + "/" + in.Key
	process.CallFrom(ctx).Note("secret", name)
	return name, authorize(process.CallerFrom(ctx), in.Scope)
}

func authorize(c process.Caller, scope string) error {
	if reaches(c, scope) {
		return nil
	}
	own := "principal:" + c.Subject
	if c.WorkspaceID != "" {
		own += " or workspace:" + c.WorkspaceID
	}
	return process.Errorf(process.PermissionDenied, "%s does not reach the vault's scope %s: use %s, or an admin token", c.Subject, scope, own)
}

type putInput struct {
	nameInput
	Value       string   `json:"value,omitzero" jsonschema:"text, up to 64 KiB"`
	ValueBase64 string   `json:"value_base64,omitzero" jsonschema:"bytes in base64, instead of value"`
	Origins     []string `json:"origins,omitzero" jsonschema:"where a placeholder may send it, such as https://api.github.com; those of the last version by default"`
	Users       []string `json:"users,omitzero" jsonschema:"subjects that may use it, but not read or change it; those of the last version by default"`
	AnyField    *bool    `json:"any_field,omitzero" jsonschema:"let browser.Type put it into fields that are not for a password; as in the last version by default"`
}

type putOutput struct {
	metadata
	Warning string `json:"warning,omitzero" jsonschema:"present if the value is too short to be redacted reliably"`
}

// putSecret takes origins and users only together with a value, so that the right
// to put is no way to send or lend a value that someone else put.
func (v *Vault) putSecret(ctx context.Context, in putInput) (out putOutput, err error) {
	if _, err := in.reach(ctx); err != nil {
		return out, err
	}
	raw, err := base64.StdEncoding.DecodeString(in.ValueBase64)
	if err != nil || (in.Value == "") == (in.ValueBase64 == "") {
		return out, invalid("give either a value that is not empty, or value_base64 in standard base64")
	}
	if err := cmp.Or(parseList(&in.Origins, parseOrigin), parseList(&in.Users, parseUser)); err != nil {
		return out, err
	}
	s := secret{metadata{Scope: in.Scope, Key: in.Key, Origins: in.Origins, Users: in.Users}, in.Value + string(raw)}
	if len(strings.TrimSpace(s.value)) < process.MinSecretBytes {
		out.Warning = fmt.Sprintf("a secret under %d bytes is redacted only where it stands as a whole word, and in no encoding: use a longer one", process.MinSecretBytes)
	}
	out.metadata, err = v.put(ctx, s, in.AnyField)
	return out, err
}

type getInput struct {
	nameInput
	Version int32 `json:"version,omitzero" jsonschema:"one of the last 10; the newest by default"`
}

type getOutput struct {
	Version     int64  `json:"version"`
	Value       string `json:"value,omitzero" jsonschema:"the value, if it is UTF-8 text"`
	ValueBase64 []byte `json:"value_base64,omitzero" jsonschema:"the value otherwise"`
}

func (v *Vault) getSecret(ctx context.Context, in getInput) (getOutput, error) {
	name, err := in.reach(ctx)
	if err != nil {
		return getOutput{}, err
	}
	s, err := v.get(ctx, name, int64(in.Version))
	if err != nil {
		return getOutput{}, err
	}
	if s.conceal(ctx); !utf8.ValidString(s.value) {
		return getOutput{Version: s.Version, ValueBase64: []byte(s.value)}, nil
	}
	return getOutput{Version: s.Version, Value: s.value}, nil
}

type listInput struct {
	Scope string `json:"scope,omitzero" jsonschema:"only this scope; by default, all that the caller reaches"`
	process.Page
}

type listOutput struct {
	Secrets []metadata `json:"secrets" jsonschema:"the newest version of each, ordered by name"`
	process.NextPage
}

func (v *Vault) listSecrets(ctx context.Context, in listInput) (out listOutput, err error) {
	caller := process.CallerFrom(ctx)
	if in.Scope != "" {
		if err := cmp.Or(checkScope(in.Scope), authorize(caller, in.Scope)); err != nil {
			return out, err
		}
	}
	if _, _, err := Split(in.After); err != nil && in.After != "" {
		return out, process.ErrAfter
	}
	found, err := v.list(ctx, caller, in.Scope, in.Page)
	out.Secrets, out.NextPage = process.Cut(in.Page, found, metadata.name)
	return out, err
}

type deleteOutput struct {
	Deleted bool `json:"deleted" jsonschema:"false if there was no such secret"`
}

func (v *Vault) deleteSecret(ctx context.Context, in nameInput) (out deleteOutput, err error) {
	name, err := in.reach(ctx)
	if err == nil {
		out.Deleted, err = v.Delete(ctx, name)
	}
	return out, err
}
