package recording

import (
	"errors"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"strings"

	"github.com/relay/relay/internal/base/limit"
	"github.com/relay/relay/internal/base/textfile"
	"github.com/relay/relay/internal/provider/account"
)

// A File is one of a folder's, with what it holds or else the error of reading it.
type File struct {
	Name      string
	Recording *Recording
	Err       error
}

// IsOther reports whether the file is not about a model's traffic, and so is not damaged either.
func (f File) IsOther() bool {
	return errors.Is(f.Err, errUnknown) || errors.Is(f.Err, errNoModel) || errors.Is(f.Err, account.ErrNoCalls) ||
		errors.Is(f.Err, errEmpty)
}

// IsFolder reports whether a name is that of a folder.
func IsFolder(name string) bool {
	info, err := os.Stat(name)
	return name != "-" && err == nil && info.IsDir()
}

// ReadFolder reads the files in a folder and below it, one at a time. It passes over hidden ones.
// WireMock keeps each exchange in a file of its own, so the mappings in one folder make one File with its name.
func ReadFolder(root string) iter.Seq[File] {
	return func(yield func(File) bool) { readFolder(root, yield) }
}

func readFolder(folder string, yield func(File) bool) (goOn bool) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return yield(File{Name: folder, Err: err})
	}
	mappings := (&Recording{folder: folder}).capture(wireMockKind)
	for _, entry := range entries {
		name := filepath.Join(folder, entry.Name())
		goOn := true
		switch info, err := os.Stat(name); {
		case strings.HasPrefix(entry.Name(), "."), entry.Name() == bodiesFolder:
		case entry.IsDir():
			goOn = readFolder(name, yield)
		case err != nil:
			goOn = yield(File{Name: name, Err: err})
		case !info.Mode().IsRegular(): // a pipe may never end, and a link to a folder may lead in a circle
			goOn = yield(File{Name: name, Err: fmt.Errorf("it is no plain file, and so %w", errUnknown)})
		default:
			if file := readInFolder(name, mappings); file != nil {
				goOn = yield(*file)
			}
		}
		if !goOn {
			return false
		}
	}
	if len(mappings.Exchanges)+len(mappings.others) == 0 {
		return true
	}
	return yield(fileOf(folder, mappings.Recording, mappings.endMappings()))
}

// readInFolder reads one file. It returns nil for one that it has added to the mappings.
func readInFolder(name string, mappings *capture) *File {
	file, err := limit.Open(name, "a recording", limit.Recording)
	if err != nil {
		return &File{Name: name, Err: err}
	}
	defer func() { _ = file.Close() }()
	content, head := withHead(file)
	if !isMapping(head) {
		r := &Recording{folder: mappings.folder}
		return new(fileOf(name, r, r.read(content, Options{})))
	} else if err := mappings.addMappings(textfile.Reader(content)); err != nil {
		return &File{Name: name, Err: err}
	}
	return nil
}

func fileOf(name string, r *Recording, err error) File {
	if err != nil {
		return File{Name: name, Err: err}
	}
	return File{Name: name, Recording: r}
}
