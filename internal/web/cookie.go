package web

import (
	"crypto/rand"
	"crypto/subtle"
	"encoding/base64"
	"net/http"
	"time"

	"github.com/yaogate/yaogate/process"
)

// The console's token is kept in two parts, and neither is of use alone. No script
// can read the cookie, but a browser sends it to every port of the host; the key
// stays with the origin, whose scripts send it as a header.
const (
	cookieName = "yaogate_console"
	keyHeader  = "X-Yaogate-Console"
)

// SetCookie gives a browser one part of token, and returns the other.
func SetCookie(w http.ResponseWriter, r *http.Request, token string, ttl time.Duration) (key string) {
	pad, masked := make([]byte, len(token)), []byte(token)
	rand.Read(pad)
	subtle.XORBytes(masked, masked, pad)
	http.SetCookie(w, &http.Cookie{
		Name: cookieName, Value: base64.RawURLEncoding.EncodeToString(masked), Path: "/v1/run/", MaxAge: int(ttl.Seconds()),
		HttpOnly: true, SameSite: http.SameSiteStrictMode, Secure: r.TLS != nil || r.Header.Get("X-Forwarded-Proto") == "https",
	})
	return base64.RawURLEncoding.EncodeToString(pad)
}

// FromConsole refuses a request that a page of another origin may have made.
func FromConsole(r *http.Request) error {
	if r.Header.Get(keyHeader) == "" || new(http.CrossOriginProtection).Check(r) != nil {
		return process.Errorf(process.PermissionDenied, "only the console's own pages may use its sign-in: send a token as Authorization: Bearer")
	}
	return nil
}

// orCookie is Authenticate for the one route at which the console's cookie counts.
func orCookie(id process.Identifier, next func(http.ResponseWriter, *http.Request, process.Caller)) http.HandlerFunc {
	plain, console := Authenticate(id, "http", next), Authenticate(id, process.ConsoleDoor, next)
	return func(w http.ResponseWriter, r *http.Request) {
		key := r.Header.Get(keyHeader)
		if key == "" {
			plain.ServeHTTP(w, r)
			return
		}
		if err := FromConsole(r); err != nil {
			BoundUpload(w, r)
			WriteError(w, err)
			return
		}
		r = r.Clone(r.Context())
		r.Header.Del("Authorization") // a proxy's password, which the browser adds
		pad, _ := base64.RawURLEncoding.DecodeString(key)
		if cookie, err := r.Cookie(cookieName); err == nil {
			if token, _ := base64.RawURLEncoding.DecodeString(cookie.Value); len(token) == len(pad) {
				subtle.XORBytes(token, token, pad)
				r.Header.Set("Authorization", "Bearer "+string(token))
			}
		}
		console.ServeHTTP(w, r)
	}
}
