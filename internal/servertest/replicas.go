package servertest

import (
	"crypto/rand"
	"encoding/base64"
	"maps"
	"testing"

	"github.com/yaogate/yaogate/internal/store/storetest"
)

// Replicas runs n gateways with the same app on one PostgreSQL schema, until the test ends.
func Replicas(t *testing.T, n int, cfg Config) []*Server {
	t.Helper()
	settings := map[string]string{"db": storetest.Postgres(t)}
	maps.Copy(settings, cfg.Settings)
	key := make([]byte, 32)
	rand.Read(key)
	cfg.Settings, cfg.Env = settings, append([]string{"YAOGATE_MASTER_KEY=" + base64.StdEncoding.EncodeToString(key)}, cfg.Env...)
	replicas := make([]*Server, n)
	for i := range replicas {
		replicas[i] = Start(t, cfg)
	}
	return replicas
}
