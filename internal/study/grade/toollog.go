package grade

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sync"

	"github.com/relay/relay/internal/base/limit"
	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/base/safe"
	"github.com/relay/relay/internal/base/textfile"
	"github.com/relay/relay/internal/eventlog"
	"github.com/relay/relay/internal/record"
)

// toolLogVariable names the file to which an agent may append a line for each tool run.
const toolLogVariable = "RELAY_TOOL_LOG"

// A toolLog is the part of that file which one start of the agent writes.
// Its size when a request arrives says after which reply each line was written.
type toolLog struct {
	name string
	file *os.File
	// own is true for a file that relay made, and removes.
	own bool

	mu sync.Mutex
	// marks holds the file's size at the start, and at each request.
	marks []int64
}

// CheckToolLog refuses a file that is there and is no tool log, since relay and the agent append to it.
func CheckToolLog(name string) error {
	if info, err := os.Stat(name); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	file, err := os.Open(name)
	if err != nil {
		return fmt.Errorf("cannot open the tool log: %w", err)
	}
	defer func() { _ = file.Close() }()
	start, _ := io.ReadAll(io.LimitReader(file, limit.ToolLog)) // what cannot be read is no tool log
	var first struct{ Name, Arguments json.RawMessage }
	if err := json.NewDecoder(bytes.NewReader(textfile.Decode(start))).Decode(&first); errors.Is(err, io.EOF) ||
		first.Name != nil && first.Arguments != nil {
		return nil
	}
	return fmt.Errorf("%s is not a tool log, and --tool-log would add to it: name another file, or delete it", name)
}

// openToolLog opens the named file, or a new one if name is empty.
func openToolLog(name string) (l *toolLog, err error) {
	l = &toolLog{own: name == ""}
	if l.own {
		l.file, err = os.CreateTemp("", "relay-tools-*.jsonl")
	} else {
		l.file, err = os.OpenFile(name, os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o666)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot open the tool log: %w", err)
	}
	// An agent that overwrites the file loses lines, and this empty line with them.
	_, err = l.file.WriteString("\n")
	l.name, _ = filepath.Abs(l.file.Name()) // the agent may change its folder
	l.mark()
	if err != nil {
		l.close()
	}
	return l, err
}

func (l *toolLog) mark() {
	l.mu.Lock()
	defer l.mu.Unlock()
	size, _ := l.file.Seek(0, io.SeekEnd) // read finds a file that has gone wrong
	l.marks = append(l.marks, size)
}

func (l *toolLog) close() {
	_ = l.file.Close()
	if l.own {
		_ = os.Remove(l.name)
	}
}

var errOverwritten = errors.New("the agent overwrites the file; append to it")

// read returns the runs that were logged. Each one's Turn is the number of requests before it,
// with those of earlier starts.
func (l *toolLog) read(earlier int) (runs []eventlog.ToolRun, err error) {
	l.mark()
	start := l.marks[0] - 1
	data, err := io.ReadAll(io.NewSectionReader(l.file, start, limit.ToolLog+1))
	switch {
	case err != nil:
		return nil, err
	case len(data) > limit.ToolLog:
		return nil, errors.New("one start wrote more than " + limit.Size(limit.ToolLog))
	case !bytes.HasPrefix(data, []byte("\n")):
		return nil, errOverwritten
	}
	for requests := range len(l.marks) - 1 {
		from, to := l.marks[requests]-start, l.marks[requests+1]-start
		if from < 0 || from > to || to > int64(len(data)) {
			return nil, errOverwritten
		}
		written := textfile.Decode(data[from:to])
		for lines := json.NewDecoder(bytes.NewReader(written)); ; {
			var line json.RawMessage
			if err := lines.Decode(&line); errors.Is(err, io.EOF) {
				break
			} else if err != nil {
				return nil, fmt.Errorf("it holds something that is not JSON in UTF-8 (%w): %q",
					err, safe.Brief(string(written[lines.InputOffset():]), 100))
			}
			ran, err := loggedRun(line)
			if err != nil {
				return nil, fmt.Errorf("%w: %s", err, safe.Clip(string(line), 100))
			}
			ran.Turn = earlier + requests
			runs = append(runs, eventlog.ToolRun{ToolCall: ran})
		}
	}
	return runs, nil
}

func loggedRun(line json.RawMessage) (record.ToolCall, error) {
	var fields struct {
		Name                     string
		Arguments, Result, Error json.RawMessage
	}
	err := json.Unmarshal(line, &fields)
	ran := record.ToolCall{
		Name: fields.Name, Arguments: json.RawMessage(textOf(fields.Arguments)), Result: textOf(fields.Result),
		Error: textOf(fields.Error),
	}
	switch {
	case err != nil || ran.Name == "":
		return ran, errors.New(`a line has no "name"`)
	case !rawjson.IsObject(string(ran.Arguments)):
		return ran, errors.New(`a line has no object as its "arguments"`)
	case fields.Result == nil && fields.Error == nil:
		return ran, errors.New(`a line has neither "result" nor "error"`)
	}
	return ran, nil
}

// textOf returns what a JSON string holds, nothing for null, and any other value as it is written.
func textOf(value json.RawMessage) (text string) {
	if json.Unmarshal(value, &text) != nil {
		return string(value)
	}
	return text
}
