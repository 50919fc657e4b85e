package recording

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/relay/relay/internal/base/atomicfile"
	"github.com/relay/relay/internal/base/limit"
)

// syncEvery bounds what a crash of the machine may lose. What has been written outlives a kill of relay.
const syncEvery = time.Second

// A Writer adds exchanges to a recording, each at the cost of its own bytes. The file is whole after each.
type Writer struct {
	Name string
	// earlier is what the file held when it was opened.
	earlier *Recording
	unlock  func()

	mu   sync.Mutex
	file *os.File
	// end is where the list ends in the file, and unsaved holds what is still to follow there.
	end     int64
	unsaved []byte
	// added counts the exchanges, and saved those in the file.
	added, saved     int
	lastArrival      int
	outOfOrder, full bool
	syncing          *time.Timer
}

// Add saves an exchange, with any that could not be saved before, and returns how many the file holds.
func (w *Writer) Add(arrival int, e Exchange) (saved int, err error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	arrival += len(w.earlier.Exchanges)
	more := e.appendTo(w.unsaved, w.added == 0, arrival)
	if w.full = w.full || w.added == MaxExchanges || int(w.end)+len(more)+len(fileEnd) > limit.Recording; w.full {
		return w.saved, fmt.Errorf("cannot write %s: %w", w.Name, errFull)
	}
	w.unsaved, w.added = more, w.added+1
	w.outOfOrder, w.lastArrival = w.outOfOrder || arrival < w.lastArrival, arrival
	if info, err := os.Stat(w.Name); err == nil && !info.Mode().IsRegular() {
		return w.saved, nil // nothing can be written over in a pipe, so it gets all at the end
	}
	err = w.save()
	return w.saved, err
}

func (w *Writer) save() (err error) {
	if w.isInPlace() {
		err = w.extend()
	} else {
		err = w.replace()
	}
	if err == nil {
		w.end, w.unsaved, w.saved = w.end+int64(len(w.unsaved)), w.unsaved[:0], w.added
	}
	return err
}

// isInPlace reports whether the open file still has its name. Someone may have moved or deleted it.
func (w *Writer) isInPlace() bool {
	named, err := os.Stat(w.Name)
	if w.file == nil || err != nil {
		return false
	}
	open, err := w.file.Stat()
	return err == nil && os.SameFile(named, open) && open.Size() == w.end+int64(len(fileEnd))
}

func (w *Writer) extend() error {
	if _, err := w.file.WriteAt(append(w.unsaved, fileEnd...), w.end); err != nil {
		_, _ = w.file.WriteAt([]byte(fileEnd), w.end) // these bytes have their room already
		_ = w.file.Truncate(w.end + int64(len(fileEnd)))
		return fmt.Errorf("cannot write %s: %w", w.Name, errors.Unwrap(err))
	}
	if w.syncing == nil {
		file := w.file
		w.syncing = time.AfterFunc(syncEvery, func() {
			w.mu.Lock()
			w.syncing = nil
			w.mu.Unlock()
			_ = file.Sync() // Close says if it fails
		})
	}
	return nil
}

// replace writes the whole file anew, and opens it for what follows.
func (w *Writer) replace() error {
	var held bytes.Buffer
	if w.file != nil {
		if _, err := held.ReadFrom(io.NewSectionReader(w.file, 0, w.end)); err != nil || int64(held.Len()) < w.end {
			return fmt.Errorf("cannot write %s: another program has changed it", w.Name)
		}
	}
	data := slices.Concat(held.Bytes(), w.unsaved, []byte(fileEnd))
	if info, err := os.Stat(w.Name); err == nil && !info.Mode().IsRegular() {
		return atomicfile.Write(w.Name, data)
	}
	if _, err := readToKeep(w.Name); err != nil {
		return err // another file has taken the name
	}
	// Windows replaces no file that is open. What it held is kept until the new one is.
	_ = w.file.Close()
	w.file, w.end, w.unsaved = nil, 0, data[:len(data)-len(fileEnd)]
	err := atomicfile.Write(w.Name, data)
	if err == nil {
		w.file, err = os.OpenFile(w.Name, os.O_RDWR, 0)
	}
	return err
}

// Close says whether the file lacks any of the traffic. It leaves the exchanges in the order of their arrival.
// A nil Writer has nothing to close.
func (w *Writer) Close() (err error) {
	if w == nil {
		return nil
	}
	defer w.unlock()
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.saved < w.added {
		err = w.save()
	}
	if w.syncing != nil {
		w.syncing.Stop()
	}
	if w.file != nil {
		err = errors.Join(err, w.file.Sync(), w.file.Close())
		if err == nil && w.outOfOrder {
			err = sortFile(w.Name)
		}
	}
	if err == nil && w.full {
		err = errFull
	}
	if err != nil {
		return fmt.Errorf("only %d exchanges were saved: %w", w.saved, err)
	}
	return nil
}

func sortFile(name string) error {
	sorted, err := readToKeep(name)
	if err != nil {
		return err
	}
	return sorted.Save(name)
}
