package recording

import (
	"cmp"
	"encoding/base64"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/relay/relay/internal/base/limit"
	"github.com/relay/relay/internal/base/yamlfile"
)

// maxCassette is below the limit for other recordings, because parsed YAML takes many times its size.
const maxCassette = 16 << 20

// readCassette reads a go-vcr, Ruby VCR or vcrpy file. The three differ only in where they keep things.
func (r *Recording) readCassette(data []byte) error {
	if len(data) > maxCassette {
		return fmt.Errorf("it is larger than %s, the limit for a cassette", limit.Size(maxCassette))
	}
	_, root, err := yamlfile.Open("the cassette", data)
	if err != nil {
		return err
	}
	interactions := cmp.Or(at(root, "interactions"), at(root, "http_interactions"))
	if interactions == nil || interactions.Kind != yaml.SequenceNode || len(interactions.Content) == 0 {
		return errors.New("the cassette holds no interactions")
	}
	kind := "vcrpy cassette"
	if at(root, "http_interactions") != nil {
		kind = "Ruby VCR cassette"
	} else if at(interactions.Content[0], "request", "url") != nil {
		kind = "go-vcr cassette"
	}
	c := r.capture(kind)
	for i, interaction := range interactions.Content {
		request, response := at(interaction, "request"), at(interaction, "response")
		status, _ := strconv.Atoi(
			valueOf(cmp.Or(at(response, "code"), at(response, "status", "code"), at(response, "status_code"))))
		err := c.add(captured{
			method: valueOf(at(request, "method")), address: valueOf(cmp.Or(at(request, "url"), at(request, "uri"))),
			status: status, header: func(name string) string { return headerOf(request, name) },
			request: func() (payload, error) { return cassettePayload(request) },
			reply: func() (payload, error) {
				if at(response, "parsed_body") != nil {
					c.noteParsed()
				}
				return cassettePayload(response)
			},
		})
		if err != nil {
			return fmt.Errorf("interaction %d, on line %d: %w", i+1, interaction.Line, err)
		}
	}
	return c.end()
}

func cassettePayload(n *yaml.Node) (m payload, err error) {
	m.contentType = headerOf(n, "Content-Type")
	if parsed := at(n, "parsed_body"); parsed != nil {
		m.body = yamlfile.JSON(parsed)
		return m, nil
	}
	encoded := at(n, "body", "base64_string")
	node := cmp.Or(encoded, at(n, "body", "string"), at(n, "body"), at(n, "content"))
	m.body, m.encoding = []byte(valueOf(node)), headerOf(n, "Content-Encoding")
	if encoded != nil || node != nil && strings.HasSuffix(node.Tag, "binary") {
		m.body, err = fromBase64(node.Value)
	}
	return m, err
}

// at follows keys down from n, whatever their case. It returns nil for what is absent or null.
func at(n *yaml.Node, keys ...string) *yaml.Node {
	if n == nil || n.ShortTag() == "!!null" {
		return nil
	} else if len(keys) == 0 {
		return n
	}
	for i := 0; n.Kind == yaml.MappingNode && i+1 < len(n.Content); i += 2 {
		if strings.EqualFold(n.Content[i].Value, keys[0]) {
			return at(n.Content[i+1], keys[1:]...)
		}
	}
	return nil
}

func valueOf(n *yaml.Node) string {
	if n == nil {
		return ""
	}
	return n.Value
}

func headerOf(message *yaml.Node, name string) string {
	values := at(message, "headers", name)
	if values != nil && len(values.Content) > 0 {
		values = values.Content[0]
	}
	if values != nil && strings.HasSuffix(values.Tag, "binary") {
		decoded, _ := base64.StdEncoding.DecodeString(values.Value) // a damaged label is no label
		return string(decoded)
	}
	return valueOf(values)
}
