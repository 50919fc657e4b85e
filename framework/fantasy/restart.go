package main

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

const messagesFile = "messages.json"

func (m *memory) load() error {
	if m.dir == "" {
		return nil
	}
	data, err := os.ReadFile(filepath.Join(m.dir, messagesFile))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	m.messages = nil
	return json.Unmarshal(data, &m.messages)
}

func (m *memory) save() error {
	if m.dir == "" {
		return nil
	}
	data, err := json.Marshal(m.messages)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(m.dir, messagesFile), data, 0o600)
}
