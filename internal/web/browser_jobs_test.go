//go:build full

package web

import (
	"net/http"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
)

// holdJobs keeps the news of every job from the page until release is called, however soon one ends.
func holdJobs(b browser) (release func()) {
	b.value(`((plain, held) => { window.fetch = async (address, options) => {
		if (address.startsWith("/job?")) await held
		return plain(address, options)
	} })(fetch, new Promise(go => { window.release = go }))`)
	return func() { b.value("release()") }
}

func leaveALiveRun(t *testing.T, b browser) {
	asked, answer := make(chan struct{}, 2), make(chan struct{})
	useProvider(b, newMock(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		asked <- struct{}{}
		select {
		case <-answer:
			scripted.ServeHTTP(w, r)
		case <-t.Context().Done():
		}
	})).URL)
	b.keys("#model", "m")
	b.click("#run-a")
	receive(t, asked, "the run reached the provider")
	b.sees("#run .live", "no verdict yet")
	b.click(`nav [href="#cost"]`)
	b.reload()
	b.sees("#jobs summary", "1 running")
	close(answer)
	b.holds(`document.querySelector("#jobs summary").textContent`, "Jobs")

	b.back()
	b.sees("[data-path=handrolled]", "pass")
	link := b.value("location.href")
	b.click(`nav [href="#cost"]`)
	b.reload()
	b.click(`nav [href="#run"]`)
	b.holds("location.href", link)

	b.open(b.value("location.origin"))
	b.click("#jobs summary")
	b.click("#jobs a")
	b.sees("[data-path=handrolled]", "pass")
	assert.Equal(t, link, b.value("location.href"))
}

func reloadAndCancelAMatrix(t *testing.T, b browser) {
	b.click("#matrix .primary")
	b.sees("#matrix .state", "A new run is under way")
	b.reload()
	b.sees("#matrix .state", "A new run is under way")
	b.click("#matrix .cancel")
	b.sees("#matrix .state", "The new run was cancelled")
	b.reload()
	b.sees("#matrix .state", "The new run was cancelled")
	assert.Equal(t, "The published results", b.value(`document.querySelector("#matrix h1").textContent`))
}

func playMatrix(t *testing.T, b browser) {
	const ranks = `[...document.querySelectorAll("#ranking :is(.badge, .defects, .count)")].map(e => e.textContent)`
	b.sees("#matrix h1", "The published results")
	b.sees("#matrix .plan", "plays eino-react on chat, like groq")
	published, release := b.value(ranks), holdJobs(b)
	b.value(`((button) => { button.click(); button.click() })(document.querySelector("#matrix .primary"))`)
	b.holds(`location.hash.includes("job=")`, "true")
	b.keys("#grid-search", "text-before")
	b.click(`#grid [aria-label^="eino-react, text-before-call, chat, streamed"]`)
	b.sees("dialog", "The published results")
	release()
	b.sees("dialog .wire", "Request 1")
	b.sees("dialog", "The matrix, of")
	assert.Equal(t, "true", b.value(`document.querySelector("#matrix .problem").hidden`),
		"a double click starts one run")
	b.do(chromedp.KeyEvent(kb.Escape))
	b.holds(cellOpen+` + /result=/.test(location.hash) + document.querySelector("#grid-search").value`, "1text-before")
	assert.Equal(t, published, b.value(ranks))

	b.keys("#grid-show", "Silent")
	b.reload()
	b.sees("#matrix h1", "The matrix, like groq")
	assert.Contains(t, b.value("location.hash"), "api=chat")
	shown, saved, played := b.value(rowNames), b.save("matrix"), b.value("location.hash")

	// A result that lacks what is chosen does not take the place of one that has it.
	other := "#matrix?paths=eino&job=" + b.value(`new URLSearchParams(location.hash.slice(8)).get("result")`)
	b.follow(other)
	b.sees("#matrix .state", "lacks what is chosen here")
	b.click("#matrix .state a")
	b.sees("#matrix h1", "The matrix, like groq")
	openCells(t, b)

	b.open(b.value("location.origin") + "/" + played)
	b.click("#matrix .published")
	b.sees("#matrix h1", "The published results")
	b.back()
	b.sees("#matrix h1", "The matrix, like groq")
	b.open(saved)
	b.holds(rowNames, shown)
	b.open(saved + cellLink)
	b.sees("dialog .wire", "Request 1")
	assert.Contains(t, copied(b, 3), "```text\nrelay-matrix.html#matrix?")
}

func followExpiredLinks(t *testing.T, b browser) {
	b.sees("#matrix .problem", "That result has expired")
	assert.Equal(t, "null", b.value(`document.querySelector("relay-matrix")`))
	b.click("#matrix .published")
	b.sees("dialog h1", "eino-react, text-before-call")

	b.follow("#cost?result=gone")
	b.sees("#cost .problem", "That result has expired")
	assert.Empty(t, b.value(`document.querySelector("#cost .result").innerText`))

	b.follow(runLink + "&result=gone")
	b.sees("[data-path=eino-react]", "silent")
	b.sees("#run .problem", "expired, so this is a new run")
}

func measureCost(t *testing.T, b browser) {
	b.keys(`nav [href="#cost"]`, kb.Enter)
	b.sees("#cost .result", "pydantic-ai")
	for _, path := range []string{"handrolled", "eino", "ai-sdk"} {
		b.click("#cost [value=" + path + "]")
	}
	const firstTable = `document.querySelector("#cost tbody")`
	b.holds(firstTable+`.rows.length`, "3")
	assert.Regexp(t, `^handrolled(,[\d.]+ \S+){4}`, b.value(firstTable+`.rows[0].cells[0].innerText + "," + `+
		`[...`+firstTable+`.rows[0].querySelectorAll(".pass")].map(e => e.innerText)`))

	b.click("#cost [value=eino]")
	b.click("#cost [value=ai-sdk]")
	b.keys("#cost [name=api]", "Responses")
	b.sees("#cost .result", "No figures are published for responses")
	b.click("#cost .primary")
	b.holds(`location.hash.includes("job=")`, "true")
	b.reload()
	b.sees("#cost .result", "(responses)")
	b.sees("#cost .result table", "handrolled ‡")
	assert.NotContains(t, b.value(`document.querySelector("#cost .result").innerText`), "?")
	b.do(chromedp.EmulateViewport(390, 800))
	assert.Equal(t, "true",
		b.value(
			`[...document.querySelectorAll("#cost svg text")]
		.filter(e => e.checkVisibility() && e.getBoundingClientRect().width)
		.every(e => e.getBoundingClientRect().height >= 11)`), "a chart's text can be read on a phone")
	b.do(chromedp.ResetViewport())
	b.click("#cost [value=hardened]")
	b.sees("#cost h1", "The published costs")
	b.back()
	b.sees("#cost .result", "(responses)")
}
