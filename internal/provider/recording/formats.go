package recording

import "regexp"

var cassetteKey = regexp.MustCompile(`(?m)^["']?(http_)?interactions["']?:`)

// readerOf returns the reader of a file that holds requests as well as replies, and is read whole, or nil.
func (r *Recording) readerOf(text []byte) func([]byte) error {
	switch {
	case startsHTTPMock.Match(text[:min(len(text), 4<<10)]):
		return r.readHTTPMock
	case yamlMapping.Match(text[:min(len(text), 4<<10)]):
		return r.readYAMLMappings
	// The key stands near the top, and a search of all of a huge file would be slow.
	case startsWith(text, "interactions"), startsWith(text, "http_interactions"),
		cassetteKey.Match(text[:min(len(text), 64<<10)]):
		return r.readCassette
	}
	return nil
}
