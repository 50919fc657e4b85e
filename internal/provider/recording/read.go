package recording

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/relay/relay/internal/base/limit"
	"github.com/relay/relay/internal/base/textfile"
	"github.com/relay/relay/internal/provider/account"
	"github.com/relay/relay/internal/wire"
)

// Options say what a raw body cannot say of itself.
type Options struct {
	// Status is the reply's HTTP status, or 0 for that of its headers, or else 200.
	Status int
	// Verbatim takes a raw body as it is, and undoes nothing that saving or pasting may have done.
	Verbatim bool
	// API is that of an error or a request, or the one in which a trace is played. A reply shows its own.
	API wire.API
}

// ReadFile reads the named file, or stdin for "-".
func ReadFile(name string, options Options) (*Recording, error) {
	if name == "-" {
		tooLarge := fmt.Errorf("it is larger than %s, the limit for a recording", limit.Size(limit.Recording))
		return (&Recording{}).readFrom("the input", limit.Reader(os.Stdin, limit.Recording, tooLarge), options)
	}
	if info, err := os.Stat(name); errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("there is no file %s", name)
	} else if err == nil && info.IsDir() {
		return nil, fmt.Errorf("%s is a folder: name one recording, reply body or cassette", name)
	}
	file, err := limit.Open(name, "a recording", limit.Recording)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return (&Recording{folder: filepath.Dir(name)}).readFrom(name, file, options)
}

// Read tells by the content what sort of file data is. What it returns holds at least one exchange.
func Read(name string, data []byte, options Options) (*Recording, error) {
	return (&Recording{}).readFrom(name, bytes.NewReader(data), options)
}

func (r *Recording) readFrom(name string, file io.Reader, options Options) (*Recording, error) {
	if err := r.read(file, options); err != nil {
		return nil, fmt.Errorf("cannot replay %s: %w", name, err)
	}
	return r, nil
}

// headSize is how much of a file is searched for the sign of a format that can be read as a stream.
const headSize = 64 << 10

// withHead returns what a file holds, which may be compressed, and the start of that as text.
func withHead(file io.Reader) (content io.Reader, head []byte) {
	buffered := bufio.NewReaderSize(gunzip(file), headSize)
	head, _ = buffered.Peek(headSize) // an error comes again as the rest is read
	return buffered, textfile.Decode(head)
}

func (r *Recording) read(file io.Reader, options Options) error {
	if options.Status != 0 {
		if err := checkStatus(options.Status); err != nil {
			return fmt.Errorf("--status: %w", err)
		}
	}
	if !options.Verbatim {
		defer r.frameArrays()
	}
	content, head := withHead(file)
	if readStream := r.streamReaderOf(head, options); readStream != nil {
		return readStream(textfile.Reader(content))
	}
	data, err := io.ReadAll(content)
	if err != nil {
		return err
	}
	return r.readWhole(data, options)
}

// streamReaderOf returns the reader of a file that starts with the given text, if that takes a stream, or nil.
func (r *Recording) streamReaderOf(start []byte, options Options) (read func(io.Reader) error) {
	switch {
	case bytes.HasPrefix(start, []byte(httprrStart)):
		read = r.readHTTPRR
	case isOwn(start):
		read = r.readOwn
	case startsWith(start, "log"):
		read = r.readHAR
	case isNock(start):
		read = r.readNock
	case isMapping(start):
		read = r.readMappings
	default:
		format := account.FormatOf(start)
		if format == nil {
			return nil
		}
		api := options.API
		read = func(file io.Reader) error { return r.readAccount(format, file, api) }
		options.API = nil
	}
	if err := options.fitFile(); err != nil {
		return func(io.Reader) error { return err }
	}
	return read
}

// fitFile refuses the options that a file with requests has no use for.
func (o Options) fitFile() error {
	if o.Status != 0 {
		return errors.New("it holds the status of each reply; --status is for a raw body")
	} else if o.API != nil {
		return errors.New("it holds the API of each reply; --api is for a raw body")
	}
	return nil
}

func (r *Recording) readWhole(data []byte, options Options) error {
	decoded := textfile.Decode(data)
	text := decoded
	if !options.Verbatim {
		text = r.unfence(decoded)
	}
	readStream, readFile := r.streamReaderOf(text, options), r.readerOf(text)
	switch {
	case readStream != nil:
		return readStream(bytes.NewReader(text))
	case readFile != nil && options.fitFile() != nil:
		return options.fitFile()
	case readFile != nil:
		return readFile(text)
	case options.Verbatim:
		return r.readBody(data, options)
	}
	switch request := pastedRequest(text); {
	case request != nil:
		return r.readRequest(request, options)
	case bytes.HasPrefix(data, []byte("\uFEFF")):
		r.notef("dropped the byte order mark at the start of the file; if the server sent it, use --verbatim")
	case !bytes.Equal(decoded, data):
		r.notef("read the file as UTF-16, and played it as UTF-8")
	}
	return r.readBody(r.withoutLogger(text), options)
}
