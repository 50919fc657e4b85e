package tools

import (
	"bytes"
	"fmt"
	"mime"
	"net/http"
	"strings"
	"unicode/utf8"
)

// pageText turns a body into valid UTF-8 that is short enough for a model.
func pageText(contentType string, body []byte) (string, error) {
	sniffed, _, _ := strings.Cut(http.DetectContentType(body), ";")
	// A malformed header gives no type, which is handled like a missing one.
	kind, parameters, _ := mime.ParseMediaType(contentType)
	if kind == "" || kind == "application/octet-stream" {
		kind = sniffed
	}
	if !isTextType(kind) {
		return "", fmt.Errorf("the content is binary (%.60s), not text", kind)
	}
	if bytes.IndexByte(body, 0) >= 0 || !isTextType(sniffed) && !utf8.Valid(body) {
		return "", fmt.Errorf("the content is binary, although it is served as %.60s", kind)
	}
	text := decode(body, parameters["charset"])
	if kind == "text/html" || kind == "application/xhtml+xml" {
		var err error
		if text, err = visibleText(text); err != nil {
			return "", err
		}
	}
	if strings.TrimSpace(text) == "" {
		return "(The page has no text.)", nil
	}
	if utf8.RuneCountInString(text) > MaxTextChars {
		return fmt.Sprintf("%.*s\n\n[The page was cut to its first %[1]d characters.]", MaxTextChars, text), nil
	}
	return text, nil
}

func isTextType(kind string) bool {
	family, subtype, _ := strings.Cut(kind, "/")
	// The suffix names the syntax, as in application/ld+json.
	switch subtype[strings.LastIndexByte(subtype, '+')+1:] {
	case "json", "x-ndjson", "xml", "javascript", "x-javascript", "yaml", "x-yaml", "toml":
		return true
	}
	return family == "text"
}

// decode reads UTF-8 and Latin-1. Of other charsets, only the ASCII survives.
func decode(body []byte, charset string) string {
	if !utf8.Valid(body) && strings.EqualFold(charset, "iso-8859-1") {
		runes := make([]rune, len(body))
		for i, b := range body {
			runes[i] = rune(b)
		}
		return string(runes)
	}
	return strings.ToValidUTF8(strings.TrimPrefix(string(body), "\ufeff"), "\ufffd")
}
