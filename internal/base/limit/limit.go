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
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	tooLarge := fmt.Errorf("%s is larger than %s, the limit for %s", name, Size(most), what)
	if info, err := file.Stat(); err == nil && info.Size() > int64(most) {
		return nil, tooLarge
	}
	data, err := io.ReadAll(io.LimitReader(file, int64(most)+1))
	if len(data) > most {
		return nil, tooLarge
	}
	return data, err
}
