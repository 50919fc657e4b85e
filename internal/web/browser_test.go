package web

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gotest.tools/v3/icmd"

	"github.com/relay/relay/internal/base/relaybin"
	"github.com/relay/relay/internal/path/paths"
)

func TestInChromium(t *testing.T) {
	tab, url := newBrowser(t), serve(t)
	visit := func(name, address string, steps func(*testing.T, browser)) {
		t.Run(name, func(t *testing.T) {
			b := browser{tab.ctx, t}
			b.do(chromedp.Navigate("about:blank"), chromedp.Navigate(address))
			steps(t, b)
		})
	}
	visit("run both by keyboard, then read the wire and the source", url, runBoth)
	visit("Strands loses a call, and the saved page says so too", url, seeLostCall)
	visit("change provider and read its error", url, readProviderError)
	visit("choose an API", url, chooseAPI)
	visit("watch steps and cancel", url, watchAndCancel)
	visit("the matrix", url+"/#matrix", func(t *testing.T, b browser) {
		b.keys("#matrix [name=like]", "Like groq")
		b.keys("#matrix [name=path]", "handrolled and eino-react")
		b.click("#matrix .primary")
		b.sees("#matrix h1", "like groq")
		openCells(t, b)
	})
	visit("the matrix as a file", "about:blank", func(t *testing.T, b browser) {
		file := filepath.Join(t.TempDir(), "matrix.html")
		icmd.RunCommand(relaybin.Path(t), "matrix", "--path=handrolled,eino-react", "--scenario=one-call", "--scenario=text-before-call", "--html", file).Assert(t, icmd.Success)
		b.do(chromedp.Navigate("file://" + file))
		openCells(t, b)
	})
	visit("cost", url, func(_ *testing.T, b browser) {
		b.keys(`nav [href="#cost"]`, kb.Enter)
		b.keys("#cost [name=path]", "handrolled and hardened")
		b.keys("#cost [name=api]", "Responses")
		b.click("#cost .primary")
		b.sees("#cost .result table", "hardened")
		b.sees("#cost .result", "(responses)")
		b.sees("#cost .save", "Save")
	})
}

func runBoth(t *testing.T, b browser) {
	b.keys("#stream", kb.Tab+kb.Tab+kb.Enter)
	b.sees("[data-path=handrolled]", "pass")
	b.sees("[data-path=eino]", "pass")
	b.sees(".is-answer", "78666")
	assert.Equal(t, "0", b.value(`document.querySelectorAll(".first, .is-hole").length`))
	b.keys(".is-model summary", kb.Enter)
	b.sees(".is-model pre", `"role": "system"`)
	b.keys(`[data-file="handrolled/loop.go"] summary`, kb.Enter)
	b.sees(".code .agent .keyword", "func")

	b.do(chromedp.EmulateViewport(375, 800))
	assert.Equal(t, "true", b.value("document.documentElement.scrollWidth <= 375"), "a phone needs no sideways scrolling")
	b.do(chromedp.ResetViewport())

	b.click("#run-b")
	b.sees(".task", "each path ran alone")
	assert.Equal(t, "eino", b.value(`[...document.querySelectorAll(".board [data-path]")].map(e => e.dataset.path)`))
}

func seeLostCall(t *testing.T, b browser) {
	registry := paths.Open(paths.Options{})
	defer registry.Close()
	relaybin.NeedPath(t, registry.Missing("strands"))
	check := func() {
		b.sees("[data-path=strands]", "silent")
		b.sees(".first", "first difference")
		b.sees(".first td:last-child .is-hole", "Never ran")
		b.sees(".finding", `lost: calculator {"expression":"1873 * 42"}`)
		b.click(`[data-file="strands/agent.mjs"] summary`)
		b.sees(".code .agent", "new Agent(")
	}
	b.keys("#path-b", "strands")
	b.click("#run-both")
	check()

	folder := t.TempDir()
	_, err := chromedp.CallBrowser(b.ctx, cdpbrowser.SetDownloadBehavior, cdpbrowser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: folder})
	require.NoError(t, err)
	b.click("#run .save")
	saved := filepath.Join(folder, "relay-run.html")
	require.Eventually(t, func() bool { info, err := os.Stat(saved); return err == nil && info.Size() > 0 }, patience, 25*time.Millisecond)
	b.do(chromedp.Navigate("file://" + saved))
	check()
}

func chooseAPI(t *testing.T, b browser) {
	b.keys("#path-b", "openai-go")
	b.keys("#api", "Messages")
	b.sees("#path-b", "openai-go (no Messages)")
	assert.Equal(t, "true", b.value(`[...document.querySelectorAll("#task option")].find(o => o.value === "index-always-zero").hidden`))
	b.click("#run-both")
	b.sees("[data-path=handrolled]", "pass")
	b.sees("#run .result", "openai-go does not speak the Messages API")

	// A preset only fills the form. Nothing here runs on one.
	const offered = `[...document.querySelectorAll("#api :enabled")].map(o => o.value + (o.selected ? "!" : ""))`
	b.click("[name=provider][value=openai]")
	assert.Equal(t, "chat!,responses", b.value(offered))
	b.keys("#headers", "X-Team: for-openai")
	b.click("[name=provider][value=anthropic]")
	assert.Equal(t, "chat,messages!", b.value(offered))
	assert.Empty(t, b.value(`document.querySelector("#headers").value`), "a header stays with its provider")
}

func useProvider(b browser, url string) {
	b.click("[name=provider][value=custom]")
	b.keys("#base-url", url)
}

func readProviderError(t *testing.T, b browser) {
	// A preset only fills the form. Nothing here runs on one.
	b.click("[name=provider][value=gemini]")
	assert.Equal(t, "8192", b.value(`document.querySelector("#max-tokens").value`))
	b.keys("#api-key", "for-gemini")

	provider := newMock(t, echoingKey)
	useProvider(b, provider.URL)
	assert.Equal(t, "1024", b.value(`document.querySelector("#max-tokens").value`))
	b.keys("#api-key", "typed-secret")
	b.keys("#headers", "X-Team: header-secret")
	b.keys("#model", "m"+kb.Enter)
	b.sees(".hint", "Check “API key”")
	b.sees("td:nth-child(2) .is-error", `{"error":{`)
	b.sees("td:nth-child(3) .is-error", "openai.APIError")
	b.sees("td:nth-child(3) .is-error", markup+" Bearer [key hidden] [key hidden]")
	assert.Equal(t, "relay,0,0", b.value(`[document.title, document.images.length, localStorage.length + sessionStorage.length]`))
	assert.NotContains(t, b.value("document.documentElement.outerHTML"), "-secret")
	assert.Equal(t, []string{"typed-secret", "typed-secret"}, provider.takeKeys())

	b.click("#settings summary")
	b.keys("#extra", "oops")
	b.click("#run-both")
	b.sees("#run .problem", "“Extra fields”")
}

func watchAndCancel(t *testing.T, b browser) {
	held, left := make(chan struct{}, 1), make(chan struct{}, 1)
	useProvider(b, newMock(t, stalling(held, left)).URL)
	b.click("#list-models")
	b.sees("#models-note", "Models found: 1")
	b.click("#run-a")
	b.sees(".live .is-tool", "78666")
	receive(t, held, "the provider held the second request")
	b.click("#run .cancel")
	receive(t, left, "the run left the provider")
	b.sees("#run [role=status]", "Cancelled")
}

func openCells(t *testing.T, b browser) {
	b.keys("#grid-search", "text-before-call")
	assert.Equal(t, "1", b.value(`document.querySelectorAll("#grid .scenario:not([hidden])").length`))
	b.keys(`#grid [tabindex="0"]`, kb.ArrowRight+kb.ArrowRight+kb.ArrowRight+kb.Enter)
	b.sees("dialog", "eino-react, text-before-call")
	b.sees("dialog .notice", "lost-call")
	b.keys(".wire + .wire summary", kb.Enter)
	b.sees(".wire pre", "data: [DONE]")
	b.do(chromedp.KeyEvent(kb.Escape), chromedp.KeyEvent(kb.ArrowLeft+kb.Enter))
	b.sees("dialog .badge", "pass")
}
