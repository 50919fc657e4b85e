package recording

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/relay/relay/internal/base/limit"
	"github.com/relay/relay/internal/base/textfile"
	"github.com/relay/relay/internal/wire"
)

// Options say what a raw body cannot say of itself.
type Options struct {
	// Status is the reply's HTTP status, or 0 for that of its headers, or else 200.
	Status int
	// Verbatim takes a raw body as it is, and undoes nothing that saving or pasting may have done.
	Verbatim bool
	// API is the one that an error came from, or nil for the default. A reply shows its own.
	API wire.API
}

// ReadFile reads the named file, or stdin for "-".
func ReadFile(name string, options Options) (*Recording, error) {
	if name == "-" {
		data, err := io.ReadAll(io.LimitReader(os.Stdin, limit.Recording+1))
		if err != nil {
			return nil, err
		} else if len(data) > limit.Recording {
			return nil, fmt.Errorf("the input is larger than %s, the limit for a recording",
				limit.Size(limit.Recording))
		}
		return Read("the input", data, options)
	}
	if info, err := os.Stat(name); errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("there is no file %s", name)
	} else if err == nil && info.IsDir() {
		return nil, fmt.Errorf("%s is a folder: name one recording, reply body or cassette", name)
	}
	data, err := limit.ReadFile(name, "a recording", limit.Recording)
	if err != nil {
		return nil, err
	}
	return Read(name, data, options)
}

// Read tells by the content what sort of file data is. What it returns holds at least one exchange.
func Read(name string, data []byte, options Options) (*Recording, error) {
	r := &Recording{}
	if err := r.read(data, options); err != nil {
		return nil, fmt.Errorf("cannot replay %s: %w", name, err)
	}
	if !options.Verbatim {
		r.frameArrays()
	}
	return r, nil
}

func (r *Recording) read(data []byte, options Options) error {
	if options.Status != 0 {
		if err := checkStatus(options.Status); err != nil {
			return fmt.Errorf("--status: %w", err)
		}
	}
	data, err := decompress(data, "", limit.Recording)
	if err != nil {
		return err
	}
	decoded := textfile.Decode(data)
	text := decoded
	if !options.Verbatim {
		text = r.unfence(decoded)
	}
	readFile := r.readerOf(text)
	switch {
	case readFile != nil && options.Status != 0:
		return errors.New("it holds the status of each reply; --status is for a raw body")
	case readFile != nil && options.API != nil:
		return errors.New("it holds the API of each reply; --api is for a raw body")
	case readFile != nil:
		return readFile(text)
	case options.Verbatim:
		return r.readBody(data, options)
	case bytes.HasPrefix(data, []byte("\uFEFF")):
		r.notef("dropped the byte order mark at the start of the file; if the server sent it, use --verbatim")
	case !bytes.Equal(decoded, data):
		r.notef("read the file as UTF-16, and played it as UTF-8")
	}
	return r.readBody(text, options)
}
