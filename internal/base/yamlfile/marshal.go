package yamlfile

import (
	"bytes"
	"cmp"
	"errors"

	"go.yaml.in/yaml/v3"
)

// Marshal writes a struct so that every text reads back as it was.
// It starts from flow style, since the library's block texts lose or misplace white space.
func Marshal(value any) ([]byte, error) {
	var wrapped yaml.Node
	if err := wrapped.Encode(struct {
		Value any `yaml:"value,flow"`
	}{value}); err != nil {
		return nil, err
	}
	root := wrapped.Content[1]
	var out bytes.Buffer
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	err := errors.Join(layOut(root), encoder.Encode(root), encoder.Close())
	return out.Bytes(), err
}

// layOut gives a line to each item of a list or mapping, unless they are all short scalars.
func layOut(n *yaml.Node) (err error) {
	const longestInFlow = 60
	if n.Tag == "!!binary" {
		return errors.New("a text is not UTF-8")
	}
	length := 0
	for _, item := range n.Content {
		if length += len(item.Value); length > longestInFlow || item.Kind != yaml.ScalarNode {
			n.Style = 0
		}
		err = cmp.Or(err, layOut(item))
	}
	return err
}
