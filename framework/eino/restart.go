package eino

import (
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// A folder is a checkpoint store with a file for each id.
type folder string

func (f folder) Get(_ context.Context, id string) ([]byte, bool, error) {
	data, err := os.ReadFile(filepath.Join(string(f), id))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, false, nil
	}
	return data, err == nil, err
}

func (f folder) Set(_ context.Context, id string, data []byte) error {
	return os.WriteFile(filepath.Join(string(f), id), data, 0o600)
}

// A checkpoint holds one run. The conversation around it is the caller's to save.
const messagesFile = "messages.json"

func (m *memory) load(ctx context.Context, dir string) error {
	if dir == "" {
		return nil
	}
	data, found, err := folder(dir).Get(ctx, messagesFile)
	if !found {
		return err
	}
	return json.Unmarshal(data, m)
}

// save adds its failure to *runErr.
func (m *memory) save(ctx context.Context, dir string, runErr *error) {
	if dir == "" {
		return
	}
	data, err := json.Marshal(m)
	if err == nil {
		err = folder(dir).Set(ctx, messagesFile, data)
	}
	if err != nil {
		*runErr = errors.Join(*runErr, err)
	}
}
