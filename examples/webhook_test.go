package examples

import (
	"crypto/hmac"
	"crypto/sha256"
	"fmt"
	"net/http"
	"strings"
	"testing"
)

func TestShopTakesOnlySignedWebhooks(t *testing.T) {
	t.Parallel()
	shop := copyExample(t, "shop", "shop", unchanged)
	ada := signUp(t, shop.serve(), "Ada")
	ada.expect("POST", "/orders", `{"sku":"mug","quantity":1}`, 201, "reserved")
	const body = "{ \"order\": 1.0, \"note\": \"caf\\u00e9\" }\r\n" // no encoder would write it so
	sign := func(key string) string {
		mac := hmac.New(sha256.New, []byte(key))
		mac.Write([]byte(body))
		return fmt.Sprintf("sha256=%x", mac.Sum(nil))
	}
	post := func(body, signature string, want int) {
		t.Helper()
		req, err := http.NewRequestWithContext(t.Context(), "POST", ada.url+"/webhooks/paid", strings.NewReader(body))
		check(t, err)
		req.Header = http.Header{"X-Signature": {signature}, "Content-Type": {"application/json"}}
		res, err := http.DefaultClient.Do(req)
		check(t, err)
		if res.Body.Close(); res.StatusCode != want {
			t.Errorf("%q signed %q: got %d, want %d", body, signature, res.StatusCode, want)
		}
	}
	post(body, sign(""), 503)
	shop.sh("echo the-signing-key | yaogate vault put global/payments", 0)
	post(body, "", 401)
	post(body, sign("another key"), 401)
	post(body+" ", sign("the-signing-key"), 401)
	post("\xff", sign("the-signing-key"), 401)
	ada.expect("GET", "/orders/1", "", 200, "reserved")
	post(body, sign("the-signing-key"), 200)
	ada.expect("GET", "/orders/1/events", "", 200, "event:shipped")
	post(body, sign("the-signing-key"), 200)
}
