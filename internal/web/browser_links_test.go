//go:build full

package web

import (
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
)

const (
	runLink  = "#run?task=text-before-call&a=handrolled&b=eino-react&stream=1"
	cellLink = "#matrix?path=eino-react&scenario=text-before-call"

	rowNames  = `[...document.querySelectorAll("#grid .row-name")].map(e => e.textContent)`
	firstTime = `document.querySelector(".legend")?.innerText`
	cellOpen  = `document.querySelector("dialog").open`
)

func followRunLink(t *testing.T, b browser) {
	b.sees("[data-path=eino-react]", "silent")
	took, link := b.value(firstTime), b.value("location.hash")
	assert.Contains(t, link, runLink+"&result=")
	b.reload()
	b.sees("[data-path=eino-react]", "silent")
	assert.Equal(t, took, b.value(firstTime), "it is the same run")

	b.keys("#path-b", "hardened")
	b.sees("#run .state", "The form has changed")
	b.click("#run-both")
	b.sees("[data-path=hardened]", "pass")
	b.click(`nav [href="#cost"]`)
	b.back()
	b.sees("[data-path=hardened]", "pass")
	b.back()
	b.sees("[data-path=eino-react]", "silent")
	assert.Equal(t, "eino-react,true,"+link, b.value(
		`[document.querySelector("#path-b").value, document.querySelector("#run .state").hidden, location.hash]`))

	b.open(b.save("run") + link)
	b.sees(":target", "lost-call")
}

func followLiveLink(t *testing.T, b browser) {
	var requests atomic.Int64
	live := newMock(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		scripted.ServeHTTP(w, r)
	}))
	useProvider(b, live.URL+"?sig=a-secret-1")
	b.keys("#api-key", "a-secret-2")
	b.keys("#headers", "X-Team: a-secret-3")
	b.keys("#model", "m")
	b.click("#run-a")
	b.sees("[data-path=handrolled]", "pass")
	link, asked := b.value("location.href"), requests.Load()
	assert.NotContains(t, link+b.value("JSON.stringify(history.state)"), "a-secret")

	b.value(`location.hash = "` +
		strings.Replace(b.value("location.hash"), url.QueryEscape("/v1"), url.QueryEscape("/v2"), 1) + `"`)
	b.holds(`document.querySelector("#api-key").value`, "")

	form, _, _ := strings.Cut(link, "&result=")
	b.open(form)
	b.sees("#run [role=status]", "it has not run")
	assert.Equal(t, live.URL+",m", b.value(`["#base-url", "#model"].map(id => document.querySelector(id).value)`))
	assert.Equal(t, asked, requests.Load())
}

func followCellLink(t *testing.T, b browser) {
	b.sees("dialog .notice", "lost-call")
	b.reload()
	b.sees("dialog h1", "eino-react, text-before-call silent")
	assert.Contains(t, copied(b, 1), "/"+cellLink+"&on=chat&stream=1")
	assert.Contains(t, copied(b, 2), "relay matrix --path eino-react --scenario text-before-call --stream=true")
	assert.Regexp(t, `(?s)## Finding: lost-call\n.*## Link.*/#matrix\?path=eino-react.*the same verdict.*data: \[DONE]`,
		copied(b, 3))
	b.do(chromedp.KeyEvent(kb.Escape))
	b.holds(cellOpen+" + location.hash", "false#matrix")

	b.click(`#grid button`)
	b.holds(cellOpen, "true")
	b.back()
	b.holds(cellOpen, "false")
	b.click(`nav [href="#run"]`) // a dialog that was left open would swallow this
	b.sees("#run h1", "What does your agent loop")

	b.open(b.value("location.origin") + "/#matrix?path=nobody&scenario=one-call")
	b.sees("#link-problem", "no cell for “one-call” on “nobody”")
}

func narrowMatrix(t *testing.T, b browser) {
	b.sees("#matrix h1", "The published results")
	b.sees("#ranking .api + tr", "hardened")
	for words, row := range map[string]string{
		"rate limit": "retry-429", "timeout": "stall-mid-reply", "Ollama": "index-always-zero",
		"lost-call": "text-before-call",
	} {
		b.value(`document.querySelector("#grid-search").select()`)
		b.keys("#grid-search", words)
		assert.Contains(t, b.value(rowNames), row)
		assert.NotContains(t, b.value(rowNames), "empty-answer")
	}
	b.back()
	b.holds("location.hash", "#matrix")

	b.click(`#ranking a[href*="paths=strands&"]`)
	b.sees("#causes .cause", "A streamed call wipes out")
	b.keys("#grid-show", "Silent")
	const onlySilent = `[...document.querySelectorAll("#grid .scenario")].every(row => ` +
		`row.querySelector('.silent[aria-label^="strands,"]'))`
	check := func() {
		b.holds(rowNames+`.includes("parallel-calls-plain")`, "true")
		assert.Equal(t, "true,#matrix?paths=strands&api=all&show=silent", b.value("["+onlySilent+", location.hash]"))
	}
	check()
	b.reload()
	check()
	b.click("#causes .tag")
	b.sees("dialog h1", "strands, ")
	b.back()
	check()

	b.keys("#grid-like", "Like ollama")
	b.sees("#like-note", "were seen on ollama")
	b.click("#grid-reset")
	b.do(chromedp.EmulateViewport(390, 800))
	b.keys(`#grid [tabindex="0"]`, strings.Repeat(kb.ArrowRight, 20)+strings.Repeat(kb.ArrowDown, 30)+
		strings.Repeat(kb.ArrowLeft, 12)+strings.Repeat(kb.ArrowUp, 25))
	assert.Equal(t, "true,true",
		b.value(`(({x, y}) => [document.elementFromPoint(x + 2, y + 2) === document.activeElement,
		document.documentElement.scrollWidth <= 390])(document.activeElement.getBoundingClientRect())`),
		"the focused cell is in sight")
	b.do(chromedp.ResetViewport())
}

func openCells(t *testing.T, b browser) {
	b.keys("#grid-search", "text-before-call")
	b.holds(rowNames+"[0]", "text-before-call")
	b.keys(`#grid [aria-label^="eino-react, text-before-call, chat, JSON"]`, kb.ArrowRight+kb.Enter)
	b.sees("dialog", "eino-react, text-before-call")
	b.sees("dialog .notice", "lost-call")
	b.keys(".wire + .wire summary", kb.Enter)
	b.sees(".wire pre", "data: [DONE]")
	b.do(chromedp.KeyEvent(kb.Escape))
	b.holds(cellOpen, "false")
	b.do(chromedp.KeyEvent(kb.ArrowLeft + kb.Enter))
	b.sees("dialog .badge", "pass")
	assert.Contains(t, b.value("location.hash"), "stream=0")
}
