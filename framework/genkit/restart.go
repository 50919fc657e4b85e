package main

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

const messagesFile = "messages.json"

func (m *memory) load(dir string) error {
	if dir == "" {
		return nil
	}
	data, err := os.ReadFile(filepath.Join(dir, messagesFile))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	return json.Unmarshal(data, &m.messages)
}

func (m *memory) save(dir string) error {
	if dir == "" {
		return nil
	}
	data, err := json.Marshal(m.messages)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, messagesFile), data, 0o600)
}
