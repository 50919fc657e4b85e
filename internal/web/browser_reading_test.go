//go:build full

package web

import (
	"fmt"
	"net/url"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
)

// follow goes to an address as a link in the same tab does.
func (b browser) follow(hash string) { b.t.Helper(); b.value(fmt.Sprintf("location.hash = %q", hash)) }

// copied presses the nth button of the open cell, and returns what that copies.
func copied(b browser, n int) string {
	b.value(`(window.copied = "", navigator.clipboard.writeText = async (text) => { window.copied = text })`)
	b.click(fmt.Sprintf("#report > .filter :nth-child(%d)", n))
	b.sees("dialog .copied", "Copied.")
	return b.value("window.copied")
}

func chooseProviderAndAPI(t *testing.T, b browser) {
	const rankedOn = `[...document.querySelectorAll("#ranking .api")].map(e => e.innerText.trim())`
	b.keys("#grid-like", "Like anthropic")
	b.holds(rankedOn, "messages")
	b.sees("#matrix .plan", "on messages, like anthropic")
	speaking := b.value(`document.querySelectorAll("#ranking .made").length`)
	b.sees("#api-note", "On messages: "+speaking+" of the")

	b.keys("#grid-api", "responses")
	b.keys("#grid-show", "Silent")
	b.sees("#like-note", "Its usual API is messages")
	b.click("#grid button.silent")
	link := copied(b, 1)
	assert.Contains(t, link, "api=responses&like=anthropic&show=silent")
	b.open(link)
	b.sees("dialog h1", "silent")
	b.holds(rankedOn, "responses")
}

func useOnlyTheKeyboard(t *testing.T, b browser) {
	const focused = "document.activeElement.ariaLabel"
	b.sees("#grid", "scenario")
	b.keys("#matrix .primary", kb.Tab+kb.Enter)
	assert.Contains(t, b.value(focused), ", chat, JSON")
	b.do(chromedp.KeyEvent("/" + kb.Backspace + "retries")) // unlike a keyboard, it types a key that was prevented
	found := b.value(rowNames)
	b.do(chromedp.KeyEvent(strings.Repeat(kb.Backspace, 3) + "y" + kb.Enter))
	assert.Equal(t, found, b.value(rowNames))
	assert.Contains(t, found, "retry-429")

	// Of the scenarios that one API has, each stands in other columns than its neighbours.
	b.follow("#matrix?paths=hardened&api=all&q=thinking")
	b.holds(`document.querySelector("#grid-search").value`, "thinking")
	assert.Equal(t, "true", b.value(`((cells) => {
		const reached = new Set([cells[0]])
		for (const cell of reached) for (const key of ["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight"]) {
			cell.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}))
			if (document.activeElement.dataset.cell) reached.add(document.activeElement)
		}
		return reached.size === cells.length && new Set(cells.map(e => e.parentElement.cellIndex)).size > 2
	})([...document.querySelectorAll("#grid button")])`))

	b.follow("#matrix?paths=hardened&path=hardened&scenario=retry-429")
	b.sees("dialog h1", "pass, recovered")
	b.do(chromedp.KeyEvent(kb.Escape))
	b.holds(focused, "hardened, retry-429, chat, JSON: pass, recovered")
	b.do(chromedp.KeyEvent(kb.End))
	b.holds(focused, "hardened, retry-429, chat, streamed: pass, recovered")
}

func readSettingsBack(t *testing.T, b browser) {
	const huge = "9007199254740993"
	b.follow("#run?task=length-mid-arguments&a=hardened&b=openai-go&api=responses&temperature=0.5&seed=" + huge +
		"&extra=" + url.QueryEscape(`{"n": `+huge+`}`))
	b.sees(".unsent", "No path sent seed as given")
	b.sees(".is-unrun", "counts as no fault")
	b.sees("#run .result", "openai.NewClient on Responses")
	b.click(".is-model summary")
	b.sees(".is-model pre", `"n": `+huge)
	b.sees(".command", "--seed="+huge)
	assert.Equal(t, "0", b.value(`document.querySelectorAll(".is-hole").length`))
	b.click("td:last-child .figures a")
	b.holds("document.activeElement.parentElement.dataset.file.split(' ')[0]", "openai-go")
	link, took := b.value(`document.querySelector(".own-link").href`), b.value(firstTime)
	assert.Equal(t, b.value("location.href"), link)
	b.open(link)
	b.holds(firstTime, took)
	assert.Equal(t, "0.5", b.value(`document.querySelector("#temperature").value`))

	b.keys("#task", "fetch")
	b.keys("#url", "http://me:a-secret@127.0.0.1/page?id=7&api_key=a-secret")
	assert.Contains(t, b.value("location.hash"), "url="+url.QueryEscape("http://127.0.0.1/page?id=7&api_key="))
	assert.NotContains(t, b.value("location.hash"), "a-secret")
}

func followBadLinks(_ *testing.T, b browser) {
	for address, want := range map[string]string{
		"#run?task=parallel&timeout=1e30":                 "at most a year",
		"#run?task=parallel&temperature=hot":              "“Temperature” under Shared settings must be a number",
		"#run?task=parallel&seed=9223372036854775808":     "“Seed” under Shared settings must be at most",
		"#run?task=parallel&stream=yes":                   "stream cannot be “yes”",
		"#run?task=parallel&a=handrolled&b=eino&only=c":   "only cannot be “c”",
		"#run?task=sse-comments&stream=0":                 "only in the other mode",
		"#run?task=parallel&tmeout=1":                     "“tmeout”, which is none of",
		"#run?task=parallel&model=m":                      "“model”, for which",
		"#cost?api=mesages":                               "api cannot be “mesages”",
		"#matrix?path=eino&scenario=one-call&stream=both": "stream cannot be “both”",
		"#costs": "no view “costs”",
	} {
		b.follow(address)
		b.sees("[role=alert]", want)
	}
}

// chopped lists the words that are split over lines or cut short, but for those in a wire or a source file.
const chopped = `((found, texts) => {
	while (texts.nextNode()) {
		const text = texts.currentNode, holder = text.parentElement
		if (!holder.checkVisibility() || holder.closest("svg, select")) continue
		if (getComputedStyle(holder.parentElement).textOverflow === "ellipsis") found.push(text.data)
		for (const word of text.data.matchAll(/[a-z]{2,}/gi)) {
			const range = new Range()
			range.setStart(text, word.index)
			range.setEnd(text, word.index + word[0].length)
			if (new Set([...range.getClientRects()].map(box => box.top)).size > 1) found.push(word[0])
		}
	}
	return document.documentElement.scrollWidth > 375 ? "the page is too wide" : found
})([], document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT))`

func readOnAPhone(t *testing.T, b browser) {
	b.do(chromedp.EmulateViewport(375, 800))
	defer b.do(chromedp.ResetViewport())
	for _, view := range []struct{ address, selector, text string }{
		{"#run?task=http-401&a=handrolled&b=eino", ".is-error", "APIError"},
		{"#matrix?like=groq", "#like-note", "groq"},
		{"#matrix?paths=eino-react&path=eino-react&scenario=text-before-call", "dialog", "keep no wire"},
		{"#cost", "#cost h1", "published"},
	} {
		b.follow(view.address)
		b.sees(view.selector, view.text)
		assert.Empty(t, b.value(chopped), view.address)
	}
}
