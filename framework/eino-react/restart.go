package einoreact

import (
	"bytes"
	"encoding/gob"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// Eino's example of a memory for this agent stores the messages with gob.
const messagesFile = "messages.gob"

func (m *memory) load() error {
	if m.job.StateDir == "" {
		return nil
	}
	data, err := os.ReadFile(filepath.Join(m.job.StateDir, messagesFile))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	return gob.NewDecoder(bytes.NewReader(data)).Decode(&m.kept)
}

// save adds its failure to *runErr.
func (m *memory) save(runErr *error) {
	if m.job.StateDir == "" {
		return
	}
	var data bytes.Buffer
	err := gob.NewEncoder(&data).Encode(m.kept)
	if err == nil {
		err = os.WriteFile(filepath.Join(m.job.StateDir, messagesFile), data.Bytes(), 0o600)
	}
	if err != nil {
		*runErr = errors.Join(*runErr, err)
	}
}
