//go:build full

package web

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/base/testenv"
)

// serve starts the built binary in an empty folder, and checks at the end that it logged and wrote nothing.
func serve(t *testing.T) (url string) {
	command := exec.Command(testenv.Relay(t), "serve", "--listen", ":0")
	var logged strings.Builder
	command.Dir, command.Stderr = t.TempDir(), &logged
	stdout, err := command.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, command.Start())
	t.Cleanup(func() {
		if runtime.GOOS == "windows" {
			_ = command.Process.Kill()
		}
		_ = command.Process.Signal(os.Interrupt)
		if err := command.Wait(); runtime.GOOS != "windows" {
			assert.NoError(t, err)
		}
		written, _ := os.ReadDir(command.Dir)
		assert.Empty(t, written)
		assert.Empty(t, logged.String())
	})
	url, err = bufio.NewReader(stdout).ReadString('\n')
	require.NoError(t, err)
	return strings.TrimSpace(url)
}

// A browser is one tab of a real Chromium. Any error on its console, such as a breach of the policy, fails the test.
type browser struct {
	ctx context.Context
	t   *testing.T
}

func newBrowser(t *testing.T) browser {
	program := ""
	for _, name := range []string{"google-chrome", "chromium-browser", "chromium"} {
		if found, err := exec.LookPath(name); err == nil {
			program = found
		}
	}
	if program == "" {
		testenv.Need(t, "chromium is not on PATH: install it, for example with apt-get install chromium")
	}
	// Root has no sandbox, and nor has anyone on Ubuntu 24.04, whose AppArmor forbids it.
	// The tests open only relay's own pages.
	options := []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(program), chromedp.Headless, chromedp.WindowSize(1360, 900), chromedp.NoSandbox,
	}
	for _, flag := range []string{
		"disable-gpu", "disable-quic", "no-first-run", "disable-background-networking", "disable-component-update",
		"disable-sync", "disable-dev-shm-usage",
	} {
		options = append(options, chromedp.Flag(flag, true))
	}
	allocator, release := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, closeTab := chromedp.NewContext(allocator)
	var listening sync.WaitGroup
	t.Cleanup(func() { _ = chromedp.Cancel(ctx); closeTab(); release(); listening.Wait() })
	require.NoError(t, chromedp.Do(ctx))
	messages := chromedp.Console(ctx)
	listening.Go(func() {
		for message, err := range messages {
			if err != nil {
				return
			}
			isRefusal := strings.Contains(message.Text, "responded with a status of 4") // the page shows those
			if message.Type == chromedp.ConsoleException || message.Type == "error" && !isRefusal {
				t.Errorf("the console says: %s", message.Text)
			}
		}
	})
	return browser{ctx, t}
}

const patience = 90 * time.Second

func (b browser) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	require.NoError(b.t, chromedp.Do(ctx, steps...))
}

func (b browser) click(selector string) { b.t.Helper(); b.do(chromedp.Click(chromedp.CSS(selector))) }

// keys focuses an element and types into it.
func (b browser) keys(selector, keys string) {
	b.t.Helper()
	b.do(chromedp.Focus(chromedp.CSS(selector)), chromedp.KeyEvent(keys))
}

func (b browser) value(expression string) string {
	b.t.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[string]("String("+expression+")"))
	require.NoError(b.t, err)
	return value
}

// sees waits until what is visible of the selector's elements holds want.
func (b browser) sees(selector, want string) {
	b.t.Helper()
	visible := fmt.Sprintf(`[...document.querySelectorAll(%q)].filter(e => e.checkVisibility()).map(e => `+
		`e.innerText).join("\n")`, selector)
	for deadline := time.Now().
		Add(patience); !strings.Contains(b.value(visible), want); time.Sleep(25 * time.Millisecond) {
		if time.Now().After(deadline) {
			b.t.Fatalf("%s never showed %q. The page says:\n%s", selector, want, b.value("document.body.innerText"))
		}
	}
}

// holds waits until an expression has the wanted value.
func (b browser) holds(expression, want string) {
	b.t.Helper()
	for deadline := time.Now().Add(patience); b.value(expression) != want; time.Sleep(25 * time.Millisecond) {
		if time.Now().After(deadline) {
			b.t.Fatalf("%s is %q, not %q", expression, b.value(expression), want)
		}
	}
}

// open goes to an address as a browser that has never been there.
func (b browser) open(address string) {
	b.t.Helper()
	b.do(chromedp.Navigate("about:blank"), chromedp.Navigate(address))
}

func (b browser) back() { b.t.Helper(); b.value("history.back()") }

func (b browser) reload() { b.t.Helper(); b.do(chromedp.Reload()) }

// save presses a view's Save, and returns the address of the file.
func (b browser) save(view string) string {
	b.t.Helper()
	folder := b.t.TempDir()
	_, err := chromedp.CallBrowser(b.ctx, cdpbrowser.SetDownloadBehavior,
		cdpbrowser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: folder})
	require.NoError(b.t, err)
	b.click("#" + view + " .save")
	saved := filepath.Join(folder, "relay-"+view+".html")
	require.Eventually(b.t, func() bool { info, err := os.Stat(saved); return err == nil && info.Size() > 0 }, patience,
		25*time.Millisecond)
	return "file://" + saved
}

// inView is an expression that says whether the top of the selector's element is on the screen.
func inView(selector string) string {
	return fmt.Sprintf(`(({top}) => top >= 0 && top < innerHeight)(document.querySelector(%q).getBoundingClientRect())`,
		selector)
}
