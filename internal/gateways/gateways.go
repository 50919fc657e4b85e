// Package gateways grades the real gateways in the folder gateway/, and keeps what it finds.
// It is no part of the binary.
//
//	all, err := gateways.Read(os.DirFS("."))
//	running, err := all[0].Start(ctx, ".")
//	result, err := running.Play(ctx, all[0].Routes[0], nil)
package gateways

import (
	"errors"
	"io/fs"
	"path"
	"slices"

	"github.com/relay/relay/internal/base/yamlfile"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/study/gateway"
	"github.com/relay/relay/internal/wire/apis"
)

// A Gateway is one folder. Its yaml tags are the keys of gateway.yaml.
type Gateway struct {
	Title string `yaml:"title"`
	// Pinned is the file that pins its version, and VersionPattern finds the version there.
	Pinned         string `yaml:"pinned"`
	VersionPattern string `yaml:"version_pattern"`
	// Source matches the installed folder in which causes are cited.
	Source string `yaml:"source"`
	// Health is the path that answers once it is ready.
	Health string `yaml:"health"`
	Key    string `yaml:"key"`
	// Note says how it is set up, and which pairs of APIs are left out.
	Note   string  `yaml:"note"`
	Routes []Route `yaml:"routes"`

	Name    string  `yaml:"-"`
	Results Results `yaml:"-"`
	Causes  []Cause `yaml:"-"`
}

// A Pair is the API of a gateway's client, and that of its provider.
type Pair struct {
	Client   string `json:"client" yaml:"client" oneof:"API"`
	Provider string `json:"provider" yaml:"provider" oneof:"API"`
}

func (p Pair) String() string { return p.Client + " to " + p.Provider }

// A Route says how to ask a gateway for one pair. In a header, {stub} stands for the stub's origin.
type Route struct {
	Pair    `yaml:",inline"`
	Base    string   `yaml:"base"`
	Model   string   `yaml:"model"`
	Headers []string `yaml:"headers"`
}

// Read returns each gateway of the repository at root, with its results and their causes.
func Read(root fs.FS) (all []*Gateway, err error) {
	files, _ := fs.Glob(root, "gateway/*/gateway.yaml") // the pattern is valid
	for _, file := range files {
		g := &Gateway{Name: path.Base(path.Dir(file))}
		all, err = append(all, g), errors.Join(err, decode(root, file, g), g.readResults(root), g.readCauses(root))
	}
	return all, err
}

// File returns the name of one of the gateway's files, from the repository's root.
func (g *Gateway) File(name string) string { return path.Join("gateway", g.Name, name) }

func decode(root fs.FS, file string, into any) error {
	data, err := fs.ReadFile(root, file)
	if err != nil {
		return err
	}
	reader, node, err := yamlfile.Open(file, data)
	if err != nil {
		return err
	}
	names := yamlfile.Names{
		"API": apis.Names(apis.All), "scenario": scenario.Names(scenarios()), "mode": {"stream", "json"},
	}
	for _, code := range record.Codes() {
		names["code"] = append(names["code"], string(code))
	}
	reader.Decode(node, into, names)
	return reader.Err()
}

func scenarios() []*scenario.Scenario {
	return slices.Concat(scenario.Catalogue(), gateway.Scenarios())
}
