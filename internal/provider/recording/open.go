package recording

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/limit"
	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/base/textfile"
)

// Open returns the one Writer of a recording, which need not exist yet. It refuses any other sort of file.
// Provider is as in [Recording]. The Writer must be closed.
func Open(name, provider string) (*Writer, error) {
	w := &Writer{Name: name, earlier: &Recording{}, unlock: func() {}}
	if info, err := os.Stat(name); err != nil || info.Mode().IsRegular() {
		if w.unlock, err = lock(name); err != nil {
			return nil, err
		}
		if w.earlier, err = readToKeep(name); err != nil {
			w.unlock()
			return nil, err
		}
	}
	w.unsaved = (&Recording{
		Provider: withProvider(w.earlier.Provider, provider), ownFields: w.earlier.ownFields,
	}).encode()
	for i, e := range w.earlier.Exchanges {
		w.unsaved = e.appendTo(w.unsaved, i == 0, i+1)
	}
	w.added, w.saved = len(w.earlier.Exchanges), len(w.earlier.Exchanges)
	return w, nil
}

// withProvider adds a provider to those that a file names.
func withProvider(named, provider string) string {
	const separator = " and "
	if named == "" || provider == "" || slices.Contains(strings.Split(named, separator), provider) {
		return cmp.Or(named, provider)
	}
	return named + separator + provider
}

// HoldsProxied reports whether the file had traffic of someone's own client, which no command can make again.
func (w *Writer) HoldsProxied() bool {
	return slices.ContainsFunc(w.earlier.Exchanges, func(e Exchange) bool { return e.Run == "" })
}

// HoldsAny reports whether the file had any traffic when it was opened.
func (w *Writer) HoldsAny() bool { return len(w.earlier.Exchanges) > 0 }

// readToKeep reads one of relay's own recordings with all that it holds. A missing or empty file holds nothing.
func readToKeep(name string) (*Recording, error) {
	r := &Recording{keepsOwnFields: true}
	data, err := limit.ReadFile(name, "a recording", limit.Recording)
	data = textfile.Decode(data)
	switch {
	case errors.Is(err, fs.ErrNotExist), err == nil && len(bytes.TrimSpace(data)) == 0:
		return r, nil
	case err != nil:
		return nil, err
	case !isOwn(data):
		return nil, fmt.Errorf("%s is not a recording that relay wrote, and would be overwritten: "+
			"name another file, or delete it", name)
	}
	if err := r.readOwn(bytes.NewReader(data)); err != nil {
		return nil, fmt.Errorf("cannot record to %s: %w. Name another file", name, err)
	}
	return r, nil
}

// otherFields returns the members of a JSON object that are not among the known, each followed by a comma.
func otherFields(object []byte, known ...string) (members string) {
	var fields map[string]json.RawMessage
	_ = json.Unmarshal(object, &fields) // it has been read before
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		if value := new(bytes.Buffer); !slices.Contains(known, name) && json.Compact(value, fields[name]) == nil {
			members += fmt.Sprintf("%s:%s,", rawjson.Encoder{}.String(nil, name), value)
		}
	}
	return members
}
