package tools

import (
	"io"
	"net/http"
)

const (
	// SampleSum is the sum of the numbers on the sample page.
	SampleSum = "54"
	// SampleWord is in any fair summary of the sample page, once that is in lower case.
	SampleWord = "lighthouse"
)

// The text has no other digits and no number words, so that only one sum is right.
const sampleHTML = `<!doctype html>
<html lang="en">
<title>The old lighthouse</title>
<p>The old lighthouse guides ships safely into the harbour.</p>
<p>The lighthouse has 12 windows, 7 lamps, 30 steps and 5 doors.</p>
</html>
`

// SamplePage serves the page that the tasks fetch by default, at every path.
func SamplePage() http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		_, _ = io.WriteString(w, sampleHTML)
	})
}
