package recording

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

// lock keeps other writers from a recording until unlock is called or relay ends, however it ends.
// The lock is a file of its own, since the recording is sometimes replaced whole.
func lock(name string) (unlock func(), err error) {
	target := name
	if resolved, err := filepath.EvalSymlinks(name); err == nil {
		target = resolved
	}
	held := flock.New(filepath.Join(filepath.Dir(target), "."+filepath.Base(target)+".lock"))
	for {
		if locked, err := held.TryLock(); err != nil {
			return nil, fmt.Errorf("cannot write %s: %w", name, err)
		} else if !locked {
			return nil, fmt.Errorf("another relay is recording to %s: stop it, or name another file", name)
		}
		// The last holder may have removed the file after this one opened it.
		open, _ := held.Stat()
		if named, err := os.Stat(held.Path()); err == nil && os.SameFile(open, named) {
			return func() { _ = os.Remove(held.Path()); _ = held.Unlock() }, nil
		}
		_ = held.Unlock()
	}
}
