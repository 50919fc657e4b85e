package hunt

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/atomicfile"
	"github.com/relay/relay/internal/base/limit"
	"github.com/relay/relay/internal/base/secret"
	"github.com/relay/relay/internal/path/selection"
	"github.com/relay/relay/internal/scenario"
)

// CheckFolder says now whether Save is likely to fail. It creates nothing.
func CheckFolder(folder string) error {
	if folder == "" {
		return errors.New("--out is empty: give it a folder's name")
	}
	return atomicfile.CheckFolder(folder, "--out")
}

// Save writes each find as a scenario file in folder, which it creates if there is one.
func (r *Result) Save(folder string) error {
	if len(r.Finds) == 0 {
		return nil
	}
	if strings.HasPrefix(folder, "-") {
		folder, _ = filepath.Abs(folder) // or a command would take the file for a flag
	}
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return fmt.Errorf("cannot keep the finds: %w", err)
	}
	var errs []error
	for i := range r.Finds {
		errs = append(errs, r.Finds[i].save(folder))
	}
	return errors.Join(errs...)
}

func (f *Find) save(folder string) error {
	data, err := scenario.Marshal(f.Scenario)
	if err != nil {
		return err
	}
	stem := strings.Join(slices.Concat([]string{f.Path}, f.Scenario.APIs, []string{string(f.Code)}), "-")
	digest := sha256.Sum256(data)
	if f.File, err = writeBeside(filepath.Join(folder, fmt.Sprintf("%s-%x", stem, digest[:3])), data); err != nil {
		return err
	}
	cell := selection.Cell{Command: "run", Subject: f.File, Path: f.Path, API: f.API, Stream: f.Stream}
	f.Again = cell.Again(secret.Set{})
	return nil
}

// writeBeside writes stem.yaml, or stem-2.yaml and so on if that name holds something else.
func writeBeside(stem string, data []byte) (string, error) {
	for name, n := stem+".yaml", 2; ; name, n = fmt.Sprintf("%s-%d.yaml", stem, n), n+1 {
		info, err := os.Lstat(name)
		if errors.Is(err, fs.ErrNotExist) {
			if err = atomicfile.Write(name, data); err == nil {
				return name, nil
			}
		}
		if err != nil {
			return "", err
		}
		if info.Mode().IsRegular() {
			if held, _ := limit.ReadFile(name, "a scenario file", limit.ScenarioFile); bytes.Equal(held, data) {
				return name, nil
			}
		}
	}
}
