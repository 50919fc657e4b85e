package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"os/signal"
	"regexp"
	"slices"
	"syscall"

	"github.com/relay/relay/internal/base/atomicfile"
	"github.com/relay/relay/internal/gateways"
	"github.com/relay/relay/internal/show/publish"
	"github.com/relay/relay/internal/study/matrix"
	"github.com/relay/relay/internal/wire/apis"
)

func readRecord(root fs.FS) (*matrix.Result, error) {
	data, err := fs.ReadFile(root, publish.ResultsFile)
	if err != nil {
		return nil, err
	}
	return matrix.Restore(data)
}

var oldNode = regexp.MustCompile(`^node v(1\d|2[01])\.`)

// replaceRecord stores the JSON of a matrix, if that is whole.
func replaceRecord(file string) error {
	data, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	var played matrix.Result
	if err := json.Unmarshal(data, &played); err != nil {
		return fmt.Errorf("%s is not the JSON of relay matrix: %w", file, err)
	}
	if len(played.Missing) > 0 {
		return fmt.Errorf("the record needs every path: %s", played.Missing[0].Fix)
	}
	if !slices.Equal(played.APIs, apis.Names(apis.All)) || len(played.Modes) < 2 {
		return fmt.Errorf("the record needs every API and mode, and %s lacks some", file)
	}
	for i, info := range played.Paths {
		if oldNode.MatchString(info.Runtime) {
			return fmt.Errorf("%s ran on %s: the record needs Node 22 or later", info.Name, info.Runtime)
		}
		if info.Framework == "" && !info.Standalone {
			played.Paths[i].Version = "devel" // no commit can name itself
		}
	}
	folder, err := os.Getwd()
	if err != nil {
		return err
	}
	return atomicfile.Write(publish.ResultsFile, bytes.ReplaceAll(played.Store(), []byte(folder), []byte("{relay}")))
}

// recordGateways plays those that are named, or all.
func recordGateways(names []string) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	all, err := gateways.Read(os.DirFS("."))
	for _, g := range all {
		if err == nil && (len(names) == 0 || slices.Contains(names, g.Name)) {
			err = g.Record(ctx, ".", func(pair gateways.Pair) { fmt.Printf("played %s, %s\n", g.Title, pair) })
		}
	}
	return err
}
