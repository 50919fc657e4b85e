// Package limit states how much relay accepts of each thing that comes from outside.
package limit

import (
	"fmt"
	"io"
	"os"
)

// Sizes are in bytes.
const (
	Request      = 32 << 20 // one request of a path or agent
	Reply        = 64 << 20 // one reply of a provider, after decompression
	Traffic      = 64 << 20 // the requests and replies of one run together, and apart from them its tools' results
	Scripted     = 16 << 20 // a reply or result of a scenario, with its placeholders filled in
	Chunks       = 200_000  // of one scripted reply
	Depth        = 1000     // levels of JSON in a reply, or in a call's arguments
	Event        = 16 << 20 // one event of a stream
	CallsPerTurn = 1024
	WorkerLine   = 128 << 20
	ScenarioFile = 1 << 20
	ProjectFile  = 1 << 20
	SourceFile   = 16 << 20
	Recording    = 128 << 20
	Result       = 256 << 20 // the JSON of matrix or grade
	AgentOutput  = 8 << 20   // each of stdout and stderr
	ToolLog      = 32 << 20  // what one start of an agent appends
)

// Size writes a limit as people read it.
func Size(bytes int) string {
	if bytes >= 1<<20 {
		return fmt.Sprintf("%d MiB", bytes>>20)
	}
	return fmt.Sprintf("%d KiB", bytes>>10)
}

// ReadFile reads a file of at most most bytes. What names its kind, such as "a recording".
func ReadFile(name, what string, most int) ([]byte, error) {
	file, err := Open(name, what, most)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	data, err := io.ReadAll(file)
	if err != nil {
		return nil, err
	}
	return data, nil
}

// Open is [ReadFile] for a file that is read as a stream.
func Open(name, what string, most int) (io.ReadCloser, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	tooLarge := fmt.Errorf("%s is larger than %s, the limit for %s", name, Size(most), what)
	if info, err := file.Stat(); err == nil && info.Size() > int64(most) {
		_ = file.Close()
		return nil, tooLarge
	}
	return struct {
		io.Reader
		io.Closer
	}{Reader(file, most, tooLarge), file}, nil
}

// Reader returns a reader that fails with tooLarge once it has read more than most bytes.
func Reader(from io.Reader, most int, tooLarge error) io.Reader {
	return &bounded{io.LimitedReader{R: from, N: int64(most) + 1}, tooLarge}
}

type bounded struct {
	from     io.LimitedReader
	tooLarge error
}

func (b *bounded) Read(into []byte) (int, error) {
	n, err := b.from.Read(into)
	if b.from.N == 0 {
		err = b.tooLarge
	}
	return n, err
}
