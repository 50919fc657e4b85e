// Package page renders results as self-contained HTML. relay serve shows these
// same documents, so a served page and a saved one cannot differ.
//
//	file := page.Document("Cost", body)
//	err := atomicfile.Write("cost.html", file)
package page

import (
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html/template"

	"github.com/relay/relay/internal/base/safe"
)

//go:embed style.css
var stylesheet string

// Document wraps body in a page that loads nothing, with the shared stylesheet, light and dark.
//
// Its content security policy refuses scripts, <style> elements and style attributes in body.
// Colour SVG with attributes, as in fill="var(--accent)". The variables are:
//
//	--bg --panel --sunken        the page, a card on it, a well within a card
//	--text --muted --line        text, secondary text, rules and grid lines
//	--accent                     links and the main series of a chart
//	--good --warn --bad          verdicts; each has a background, such as --bad-soft
//	--model --tools --loop       the three parts of a run's time
//	--sans --mono                fonts
//
// Headings, tables, code and SVG text are styled as they are. The classes are card (a padded
// panel), scroll (scrolls a wide table), muted (secondary text) and num (a right-aligned figure).
func Document(title string, body template.HTML) []byte {
	return Scripted(title, "<main>"+body+"</main>", "", "")
}

// Scripted is Document with a script, and with more directives for its policy. Body must hold the <main>.
func Scripted(title string, body template.HTML, script, directives string) []byte {
	policy := fmt.Sprintf("default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:; style-src %s",
		digest(stylesheet))
	if script != "" {
		policy += "; script-src " + digest(script)
		script = `<script type="module">` + script + "</script>\n"
	}
	if directives != "" {
		policy += "; " + directives
	}
	return fmt.Appendf(nil, shell, policy, template.HTMLEscapeString(safe.Line(title)), stylesheet, body, script)
}

const shell = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="%s">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="generator" content="relay">
<link rel="icon"
 href="data:image/svg+xml,%%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 16 16'%%3E%%3Cpath` +
	` fill='%%234263eb' d='M1 2h14v5H1zM1 9h8v5H1z'/%%3E%%3C/svg%%3E">
<title>%s</title>
<style>%s</style>
</head>
<body>
%s
%s</body>
</html>
`

func digest(inline string) string {
	sum := sha256.Sum256([]byte(inline))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}
