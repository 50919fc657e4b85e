// Package textfile turns a file's bytes into text.
package textfile

import (
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode drops a byte order mark, and converts the UTF-16 that one announces, which PowerShell's > writes.
// Bytes without a mark stay as they are.
func Decode(data []byte) []byte {
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), data) // what is damaged becomes U+FFFD
	return text
}

// Reader is [Decode] for a file that is read as a stream.
func Reader(file io.Reader) io.Reader {
	return transform.NewReader(file, unicode.BOMOverride(transform.Nop))
}
