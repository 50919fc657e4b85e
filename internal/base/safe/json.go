package safe

import (
	"bytes"
	"encoding/json"
	"io"

	"github.com/relay/relay/internal/base/rawjson"
)

// deepestIndented is the depth past which JSON stays on one line, since indenting it takes quadratic space.
const deepestIndented = 64

// JSON writes value indented. It also escapes the control characters that encoding/json lets through,
// and what a CI service would obey.
func JSON(w io.Writer, value any) error {
	var compact, indented bytes.Buffer
	encoder := json.NewEncoder(&compact)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return err
	}
	text := compact.String()
	if rawjson.Depth(text) <= deepestIndented && json.Indent(&indented, compact.Bytes(), "", "  ") == nil {
		text = indented.String()
	}
	// What these escape can stand only inside a string, and the escapes are JSON's too.
	_, err := io.WriteString(w, Terminal(text))
	return err
}
