package browser

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"time"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/chromedp"

	"github.com/yaogate/yaogate/internal/proctree"
	"github.com/yaogate/yaogate/process"
)

const (
	startTimeout = time.Minute
	// stopGrace is the time between SIGTERM and SIGKILL.
	stopGrace = 3 * time.Second
)

// launcher gives Chromium its pipe, and removes its folder even if the gateway was killed.
const launcher = `trap : TERM PIPE; "$@" 3<&0 4>&0 </dev/null; code=$?; rm -rf "$TMPDIR" || { sleep 1; rm -rf "$TMPDIR"; }; exit $code`

// flags keep Chromium from doing anything by itself, or past a session's proxy.
const flags = `--headless --remote-debugging-pipe --no-startup-window --no-first-run --no-default-browser-check
	--proxy-server=http://proxy.invalid --proxy-bypass-list=<-loopback> --disable-quic
	--webrtc-ip-handling-policy=disable_non_proxied_udp --force-webrtc-ip-handling-policy=disable_non_proxied_udp
	--disable-background-networking --disable-component-update --disable-sync --disable-extensions --disable-default-apps
	--disable-component-extensions-with-background-pages --disable-client-side-phishing-detection --disable-field-trial-config
	--disable-breakpad --metrics-recording-only --password-store=basic --use-mock-keychain --disable-dev-shm-usage
	--disable-background-timer-throttling --disable-backgrounding-occluded-windows --disable-renderer-backgrounding
	--disable-back-forward-cache --disable-hang-monitor --disable-popup-blocking --disable-prompt-on-repost
	--allow-pre-commit-input --disable-gpu --mute-audio --hide-scrollbars --force-color-profile=srgb
	--disable-features=Translate,MediaRouter,DialMediaRouteProvider,OptimizationHints,HttpsUpgrades,PaintHolding,Prerender2,AutofillServerCommunication,WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,WebUIReloadButton`

// noLookups leaves every name to the proxies, which are on loopback.
const noLookups = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"

// A chromium is one run of the browser.
type chromium struct {
	*link
	// dir is removed with it.
	dir       string
	version   string
	sandboxed bool
	// stop ends it, and returns once no process or file is left.
	stop func()
	// sessions maps a cdp.BrowserContextID to its *session.
	sessions sync.Map
}

// findChromium returns the program that the operator named, or else one on PATH.
func findChromium(setting string, env map[string]string) (string, error) {
	names := []string{setting}
	if setting == "" {
		names = []string{"chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"}
	}
	for _, name := range names {
		dirs := filepath.SplitList(env["PATH"])
		if filepath.IsAbs(name) {
			dirs = []string{"/"}
		}
		for _, dir := range dirs {
			if path, err := exec.LookPath(filepath.Join(dir, name)); err == nil && filepath.IsAbs(path) {
				return path, nil
			}
		}
	}
	if setting != "" {
		return "", process.Errorf(process.FailedPrecondition, "there is no program at %s: correct the chromium setting, or install Chromium (apt install chromium)", setting)
	}
	return "", process.Errorf(process.FailedPrecondition, "Chromium is not on PATH: install it (apt install chromium), or set YAOGATE_CHROMIUM to where it is")
}

// launch starts Chromium, in its own sandbox if this machine allows one.
func (sv *Service) launch(ctx context.Context) (*chromium, error) {
	path, err := findChromium(sv.cfg.Chromium, proctree.AllowedEnv(sv.cfg.Environ))
	if err != nil {
		return nil, err
	}
	why := "the gateway runs as root"
	if os.Geteuid() != 0 {
		c, err := sv.start(ctx, path, true)
		if err == nil || !strings.Contains(strings.ToLower(err.Error()), "sandbox") && !strings.Contains(err.Error(), "namespace") {
			return c, err
		}
		why = "this machine gives it no user namespaces"
	}
	if sv.cfg.Rules().RequireSandbox {
		return nil, process.Errorf(process.FailedPrecondition, "Chromium cannot use its sandbox, as %s: change that, or turn off browser.require_sandbox", why)
	}
	sv.cfg.Log.WarnContext(ctx, "Chromium runs without its sandbox", "because", why)
	return sv.start(ctx, path, false)
}

func (sv *Service) start(ctx context.Context, path string, sandboxed bool) (*chromium, error) {
	ours, theirs, err := proctree.SocketPair() // not a debugging port, which every local user could reach
	if err != nil {
		return nil, err
	}
	dir, remove, err := makeFolder()
	if err != nil {
		return nil, errors.Join(err, ours.Close(), theirs.Close())
	}
	env := proctree.AllowedEnv(sv.cfg.Environ)
	env["TMPDIR"], env["XDG_CONFIG_HOME"], env["XDG_CACHE_HOME"] = dir, dir, dir
	argv := append([]string{"/bin/sh", "-c", launcher, "sh", path, "--user-data-dir=" + filepath.Join(dir, "data"), noLookups}, strings.Fields(flags)...)
	if !sandboxed {
		argv = append(argv, "--no-sandbox")
	}

	life, end := context.WithCancelCause(sv.life)
	crashed := func() {
		end(process.Errorf(process.Unavailable, "the browser crashed, and its sessions with it: start a new session"))
	}
	exited := make(chan struct{})
	c := &chromium{dir: dir, sandboxed: sandboxed, link: connect(life, chromedp.NewPipeConn(ours, ours), crashed)}
	c.stop = func() { crashed(); <-exited }
	var said []byte
	sv.running.Go(func() {
		defer close(exited)
		var mu sync.Mutex
		_, err := proctree.Run(life, proctree.Command{Argv: argv, Env: env, Root: "/", Stdin: theirs, Grace: stopGrace}, func(_ int, data []byte) error {
			mu.Lock()
			defer mu.Unlock()
			said = append(said, data[:min(len(data), 1000-len(said))]...)
			return nil
		})
		if err != nil && life.Err() == nil {
			said = fmt.Append(said, err)
		}
		crashed()
		_ = errors.Join(ours.Close(), theirs.Close(), remove())
	})

	timed, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	version, err := call(timed, c.link, cdpbrowser.GetVersion, cdp.Empty{})
	if err != nil {
		if c.stop(); ctx.Err() != nil { // through no fault of the program
			return nil, context.Cause(ctx)
		}
		return nil, process.Errorf(process.Unavailable, "%s did not start: check that it is Chromium, and runs as this user. It said: %s", path, strings.TrimSpace(string(said)))
	}
	c.version = version.Product
	c.watchTargets()
	return c, nil
}
