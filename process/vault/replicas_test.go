package vault_test

import (
	"bytes"
	"encoding/base64"
	"log/slog"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/yaogate/yaogate/internal/servertest"
	"github.com/yaogate/yaogate/internal/store"
	"github.com/yaogate/yaogate/internal/store/storetest"
	"github.com/yaogate/yaogate/process/vault"
)

func TestSecretsAcrossReplicas(t *testing.T) {
	t.Parallel()
	all := servertest.Replicas(t, 2, servertest.Config{Files: map[string]string{"connectors/shop.conn.yao": `{"type": "sqlite3", "dsn": "$VAULT.global/db"}`}})
	var writers errgroup.Group
	for i := range 10 {
		writers.Go(func() error {
			_, err := all[i%2].Run(t, all[0].Admin, "vault.PutSecret", `{"scope":"global","key":"k","value":"some-value"}`)
			return err
		})
	}
	if err, got := writers.Wait(), all[1].MustRun(t, "vault.ListSecrets", ""); err != nil || !strings.Contains(got, `"version":10`) {
		t.Errorf("got %s, %v", got, err)
	}
	works := func() bool {
		_, err := all[1].Run(t, all[1].Admin, "sql.shop.Query", `{"sql":"SELECT 1"}`)
		return err == nil
	}
	all[0].MustRun(t, "vault.PutSecret", `{"scope":"global","key":"db","value":"secret.db"}`)
	servertest.Eventually(t, "the other replica has the secret", works)
	all[0].MustRun(t, "vault.DeleteSecret", `{"scope":"global","key":"db"}`)
	servertest.Eventually(t, "the other replica has lost the secret", func() bool { return !works() })
}

func TestReplicasNeedOneKey(t *testing.T) {
	t.Parallel()
	target, ctx := storetest.Postgres(t), t.Context()
	key := func(b byte) string { return base64.StdEncoding.EncodeToString(bytes.Repeat([]byte{b}, 32)) }
	refused := func(err error, want string) {
		t.Helper()
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	var cfgs [2]vault.Config
	var vaults [2]*vault.Vault
	var starting errgroup.Group
	for i := range cfgs {
		cfgs[i] = vault.Config{DB: storetest.Open(t, target), MasterKey: key(1), KeyFile: filepath.Join(t.TempDir(), "master.key")}
		starting.Go(func() (err error) {
			if err = cfgs[i].DB.Join(ctx, store.Membership{Lease: time.Hour, Log: slog.New(slog.DiscardHandler)}); err == nil {
				vaults[i], err = vault.Open(ctx, cfgs[i])
			}
			return err
		})
	}
	if err := starting.Wait(); err != nil || !bytes.Equal(vaults[0].Key("x"), vaults[1].Key("x")) {
		t.Fatalf("they do not agree on their keys: %v", err)
	}
	for _, master := range []string{key(2), ""} {
		other := cfgs[1]
		other.MasterKey = master
		_, err := vault.Open(ctx, other)
		refused(err, "every replica needs the same YAOGATE_MASTER_KEY")
	}

	refused(vault.Rotate(ctx, cfgs[0], key(2)), "stop them all")
	if _, err := cfgs[0].DB.Exec(ctx, `UPDATE replicas SET lease_until = 0 WHERE id = $1`, cfgs[1].DB.Replica()); err != nil {
		t.Fatal(err)
	}
	if err := vault.Rotate(ctx, cfgs[0], key(2)); err != nil {
		t.Errorf("after the other's lease: %v", err)
	}
	refused(vaults[1].Write(ctx, "global/k", "some-value"), store.ErrFenced.Error())
}
