package tools

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestPageText(t *testing.T) {
	full := strings.Repeat("é", MaxTextChars)
	for _, c := range []struct{ contentType, body, want string }{
		{"text/plain", "\ufeff<b>a</b>", "<b>a</b>"},
		{"text/plain", "a\xffb", "a\ufffdb"},
		{"text/plain", "BMW", "BMW"},
		{"text/plain; charset=ISO-8859-1", "caf\xe9", "café"},
		{"application/ld+json", `{"a":1}`, `{"a":1}`},
		{"", "<html><p>a", "a"},
		{"TEXT/HTML; charset", "<p>a", "a"},
		{"text/html", "<script>a</script>", "(The page has no text.)"},
		{"text/plain", full, full},
		{"text/plain", full + "é", full + "\n\n[The page was cut to its first 16000 characters.]"},
	} {
		text, err := pageText(c.contentType, []byte(c.body))
		assert.NoError(t, err, "%.40q", c.body)
		assert.Equal(t, c.want, text)
	}
}

func TestPageTextRefusesBinary(t *testing.T) {
	for contentType, body := range map[string]string{"": "%PDF-1.7", "text/plain": "a\x00", "text/html": "\x01\xff"} {
		_, err := pageText(contentType, []byte(body))
		assert.ErrorContains(t, err, "binary", "%q", body)
	}
}

func TestVisibleText(t *testing.T) {
	for page, want := range map[string]string{
		"<title>a</title><style>b</style><h1>c</h1><!-- d -->":   "a\nc",
		"<p>a<b>b</b>\n c&amp;&nbsp;d<br>e":                      "ab c& d\ne",
		"<table><tr><td>1<td>2<tr><td>3</table>":                 "1 2\n3",
		"<pre>1\n2</pre>":                                        "1\n2",
		"<script>a('<p>b')</script><template><p>c</template>d":   "d",
		"<div hidden><div>a</div>b</div>c":                       "c",
		`<i style="DISPLAY: none">a</i><input hidden>b</span>`:   "b",
		"<ul><li hidden>a<li>b</ul><p hidden>c<br>d<div>e</div>": "b\ne",
		`<script src="a"/><svg><title/><text>b</text></svg><p>c`: "c",
		strings.Repeat("<div>", 500) + "a":                       "a",
	} {
		text, err := visibleText(page)
		assert.NoError(t, err)
		assert.Equal(t, want, text, "%.60s", page)
	}
	_, err := visibleText(strings.Repeat("<div>", 10_000))
	assert.ErrorContains(t, err, "cannot be read")
}

func TestOpenTagsAreNotCopiedIntoEveryParagraph(t *testing.T) {
	page := "<p>"
	for i := range 400 {
		page += fmt.Sprintf("<b id=%d>", i)
	}
	page += strings.Repeat("<p>a", 1000)
	assert.Less(t, testing.AllocsPerRun(1, func() { _, _ = visibleText(page) }), 50_000.0)
}
