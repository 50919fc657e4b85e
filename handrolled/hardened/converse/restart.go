package converse

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

const stateFile = "conversation.json"

// load replaces the conversation with the one that is saved in dir, if there is any.
func (c *conversation) load(dir string) error {
	if dir == "" {
		return nil
	}
	data, err := os.ReadFile(filepath.Join(dir, stateFile))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	*c = conversation{}
	return json.Unmarshal(data, c)
}

// save writes the conversation to dir, if that is set, and adds a failure to *runErr.
func (c *conversation) save(dir string, runErr *error) {
	if dir == "" {
		return
	}
	if err := c.write(filepath.Join(dir, stateFile)); err != nil {
		*runErr = errors.Join(*runErr, fmt.Errorf("saving the conversation: %w", err))
	}
}

// write renames a whole file into place, so that a process which dies leaves no half of one.
func (c *conversation) write(name string) error {
	data, err := json.Marshal(c)
	if err != nil {
		return err
	}
	if err := os.WriteFile(name+".new", data, 0o600); err != nil {
		return err
	}
	return os.Rename(name+".new", name)
}
