//go:build full

package web

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gotest.tools/v3/icmd"

	"github.com/relay/relay/internal/base/testenv"
	"github.com/relay/relay/internal/path/paths"
)

func TestInChromium(t *testing.T) {
	url := serve(t) // it ends after the browser, which may still be asking it
	tab := newBrowser(t)
	visit := func(name, address string, steps func(*testing.T, browser)) {
		t.Run(name, func(t *testing.T) {
			b := browser{tab.ctx, t}
			b.open(address)
			steps(t, b)
		})
	}
	visit("run both by keyboard, then read the wire and the source", url, runBoth)
	visit("Strands loses a call, and the saved page says so too", url, seeLostCall)
	visit("change provider and read its error", url, readProviderError)
	visit("choose an API", url, chooseAPI)
	visit("watch steps and cancel", url, watchAndCancel)
	visit("keep edits across providers, and the newest list of models", url, keepEdits)
	visit("a link to a run, with reload and Back", url+"/"+runLink, followRunLink)
	visit("a link never runs on a live provider, and holds no key", url, followLiveLink)
	visit("a link to a cell, with reload and Back", url+"/"+cellLink, followCellLink)
	visit("narrow the published matrix", url+"/#matrix", narrowMatrix)
	visit("play the matrix again", url+"/#matrix?paths=eino-react&api=chat&like=groq", playMatrix)
	visit("the matrix as a file", "about:blank", func(t *testing.T, b browser) {
		folder := t.TempDir()
		file, own := filepath.Join(folder, "matrix.html"), filepath.Join(folder, "own.yaml")
		require.NoError(t, os.WriteFile(own, fmt.Appendf(nil, "script: one-call\nabout: %q", markup), 0o600))
		icmd.RunCommand(testenv.Relay(t), "matrix", "--path=handrolled,eino-react", "--scenario", own,
			"--scenario=text-before-call", "--html", file).Assert(t, icmd.Success)
		b.open("file://" + file + "#matrix?path=handrolled&scenario=own")
		b.sees("dialog", markup)
		assert.Equal(t, "0", b.value("document.images.length"))
		b.open("file://" + file + cellLink)
		b.sees("dialog .notice", "lost-call")
		b.click("#close-report")
		openCells(t, b)
	})
	visit("leave a live run, and find it again", url, leaveALiveRun)
	visit("reload during a matrix, and cancel it", url+"/#matrix?paths=hardened&api=all", reloadAndCancelAMatrix)
	visit("links to results that have expired", url+"/"+cellLink+"&result=gone", followExpiredLinks)
	visit("a provider brings its API, and a chosen API stays", url+"/#matrix", chooseProviderAndAPI)
	visit("the keyboard reaches every cell", url+"/#matrix", useOnlyTheKeyboard)
	visit("settings are exact, in the link, and held against the wire", url, readSettingsBack)
	visit("a bad value in a link gets a message", url, followBadLinks)
	visit("a phone shows whole words", url, readOnAPhone)
	visit("cost, with reload and Back", url, measureCost)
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
	assert.Equal(t, "true", b.value("document.documentElement.scrollWidth <= 375"),
		"a phone needs no sideways scrolling")
	assert.Equal(t, "true", b.value(`document.querySelector(".is-model pre").clientWidth > 320`),
		"an open wire has the whole width")
	b.value("scrollTo(0, 0)")
	b.click("#run-a")
	b.holds(inView("#run .toolbar"), "true")
	b.holds(`[...document.querySelectorAll(".board [data-path]")].map(e => e.dataset.path)`, "handrolled")
	b.sees("#run [role=status]", "Done")
	b.do(chromedp.ResetViewport())

	b.click("#run-b")
	b.holds(`[...document.querySelectorAll(".board [data-path]")].map(e => e.dataset.path)`, "eino")
	b.sees(".task", "each path ran alone")
}

func seeLostCall(t *testing.T, b browser) {
	registry := paths.Open(paths.Options{})
	defer registry.Close()
	testenv.Need(t, registry.Missing("strands"))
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

	b.open(b.save("run"))
	check()
}

func chooseAPI(t *testing.T, b browser) {
	b.keys("#path-b", "openai-go")
	b.keys("#api", "Messages")
	b.sees("#path-b", "openai-go (no Messages)")
	assert.Equal(t, "true",
		b.value(`[...document.querySelectorAll("#task option")].find(o => o.value === "index-always-zero").hidden`))
	b.click("#run-both")
	b.sees("[data-path=handrolled]", "pass")
	b.sees("#run .result", "openai-go does not speak the Messages API")

	b.keys("#api", "Gemini")
	b.sees("#path-a", "handrolled (no Gemini)")
	b.click("#run-both")
	b.sees("[data-path=hardened]", "pass")
	assert.Equal(t, "openai-go", b.value(`document.querySelector("#path-b").value`), "the user's choice stays")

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
	assert.Equal(t, "relay,0,0",
		b.value(`[document.title, document.images.length, localStorage.length + sessionStorage.length]`))
	assert.NotContains(t, b.value("document.documentElement.outerHTML"), "-secret")
	assert.Equal(t, []string{"typed-secret", "typed-secret"}, provider.takeKeys())

	b.click("#settings summary")
	b.keys("#extra", "oops")
	b.click("#run-both")
	b.sees("#run .problem", "“Extra fields”")
	b.sees("#run .state", "earlier result")
	b.holds(inView("#run .problem"), "true")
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
	saved := b.save("run")

	b.click("#run-a")
	receive(t, held, "the provider held the request of the second run")
	b.sees(".live .is-tool", "78666")
	b.reload()
	b.sees(".live .is-tool", "78666")
	b.click("#run .cancel")
	receive(t, left, "the second run left the provider")

	b.open(saved)
	b.sees(".state", "This run was cancelled")
	b.sees(".is-tool", "78666")
}

func keepEdits(t *testing.T, b browser) {
	b.click("#settings summary")
	b.keys("#max-tokens", kb.End+"7")
	for _, name := range []string{"gemini", "stub"} {
		b.click("[name=provider][value=" + name + "]")
		assert.Equal(t, "10247", b.value(`document.querySelector("#max-tokens").value`))
	}

	asked, left := make(chan struct{}, 1), make(chan struct{}, 1)
	slow := newMock(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !strings.Contains(r.URL.Path, "/other") {
			asked <- struct{}{}
			<-r.Context().Done()
			left <- struct{}{}
		}
		scripted.ServeHTTP(w, r)
	}))
	useProvider(b, slow.URL)
	b.click("#list-models")
	receive(t, asked, "the first list was asked for")
	b.keys("#base-url", kb.End+"/other")
	receive(t, left, "the list of the older address was given up")
	b.click("#list-models")
	b.sees("#models-note", "Models found: 1")
}
