package gate

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/relay/relay/internal/base/atomicfile"
	"github.com/relay/relay/internal/base/limit"
	"github.com/relay/relay/internal/base/suggest"
	"github.com/relay/relay/internal/base/textfile"
	"github.com/relay/relay/internal/base/yamlfile"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
)

const (
	format  = 3
	largest = 1 << 20
	header  = "# What an agent is known to fail and to pass. " +
		"`relay grade --baseline FILE --update` rewrites this file, and keeps comments."
)

// A Baseline is what an earlier run found. A nil Baseline knows no failures.
type Baseline struct {
	Format int `yaml:"format"`
	// API is the one that the agent spoke. Empty means the default.
	API string `yaml:"api" oneof:"API"`
	// ProviderAPI is set for a gateway, as in [record.Cell].
	ProviderAPI string `yaml:"provider_api,omitempty" oneof:"API"`
	// Failures and Passes go by [record.Cell.Name].
	Failures map[string]record.Verdict `yaml:"failures" oneof:"verdict"`
	// Passes names the scenarios that passed. Format 1 has none.
	Passes []string `yaml:"passes"`
	// Others is a list that earlier releases wrote, and that means nothing now.
	Others []string `yaml:"others,omitempty"`

	// file is the one that it was read from. It is empty for a baseline that is yet to be written, which fits any API.
	file     string
	comments comments
}

// ReadBaseline loads a baseline. If it is about to be updated, a missing or empty file is an empty baseline.
func ReadBaseline(file string, updating bool) (*Baseline, error) {
	b := &Baseline{Format: format, Failures: map[string]record.Verdict{}, comments: comments{first: []string{header}}}
	data, err := limit.ReadFile(file, "a baseline", largest)
	switch missing := errors.Is(err, fs.ErrNotExist); {
	case updating && (missing || err == nil && len(bytes.TrimSpace(textfile.Decode(data))) == 0):
		return b, nil
	case missing:
		return nil, fmt.Errorf("there is no baseline %s: add --update to write it", file)
	case err != nil:
		return nil, err
	}
	r, root, err := yamlfile.Open(file, data)
	if err != nil {
		return nil, err
	}
	r.Format(root, format)
	r.Decode(root, b, yamlfile.Names{"API": apis.Names(apis.All), "verdict": {"loud", "silent", "hang", "crash"}})
	if r.Err() == nil {
		b.file, b.comments = file, readComments(string(textfile.Decode(data)), root)
	}
	return b, r.Err()
}

// Check refuses a baseline of other APIs, in which the same names stand for other bytes and other code.
// ProviderAPI is empty for an agent.
func (b *Baseline) Check(api wire.API, providerAPI string) error {
	if b == nil || b.file == "" {
		return nil
	}
	own, err := apis.Named(b.API)
	switch fix := "keep a file for each, or delete " + b.file; {
	case err != nil || own == api && b.ProviderAPI == providerAPI:
		return err
	case b.ProviderAPI == "" && providerAPI == "":
		return fmt.Errorf("the baseline is of the %s API, and the agent speaks the %s API: %s",
			own.Info().Title, api.Info().Title, fix)
	default:
		return fmt.Errorf("the baseline is of %s, and this is %s: %s",
			subject(own, b.ProviderAPI), subject(api, providerAPI), fix)
	}
}

func subject(api wire.API, providerAPI string) string {
	if providerAPI == "" {
		return "an agent"
	}
	return "a gateway from " + api.Info().Name + " to " + providerAPI
}

// Update writes the baseline with the verdicts of one or more cells of one API.
// Scenarios that were not graded keep their entries, and every comment stays with its entry.
func (b *Baseline) Update(file string, cells []record.Cell) error {
	api, err := apis.Named(cells[0].API)
	if err == nil {
		err = b.Check(api, cells[0].ProviderAPI)
	}
	if err != nil {
		return err
	}
	next := Baseline{
		Format: format, API: api.Info().Name, ProviderAPI: cells[0].ProviderAPI,
		Failures: maps.Clone(b.Failures), Passes: slices.Clone(b.Passes),
	}
	for _, c := range cells {
		next.Passes = slices.DeleteFunc(next.Passes, func(name string) bool { return name == c.Name() })
		if c.Verdict == record.Pass && c.Class != scenario.Advisory {
			next.Passes = append(next.Passes, c.Name())
		}
		if c.Verdict.Failed() && c.Class != scenario.Advisory {
			next.Failures[c.Name()] = c.Verdict
		} else if c.Verdict != record.Skip || c.Class == scenario.Advisory {
			delete(next.Failures, c.Name())
		}
	}
	slices.Sort(next.Passes)
	out := new(bytes.Buffer)
	encoder := yaml.NewEncoder(out)
	encoder.SetIndent(2)
	if err := errors.Join(encoder.Encode(next), encoder.Close()); err != nil {
		return err
	}
	text, err := b.comments.addTo(out.String())
	if err != nil {
		return err
	}
	return atomicfile.Write(file, []byte(text))
}

// Warnings names each listed failure that is none of the scenarios, and a format that cannot keep watch over passes.
func (b *Baseline) Warnings(scenarios []*scenario.Scenario) (warnings []string) {
	if b == nil {
		return nil
	}
	if b.Format == 1 {
		warnings = append(warnings, "the baseline has format 1, which does not say what passed, "+
			"so a pass may turn into a skip unnoticed; --update rewrites it")
	}
	names := scenario.Names(scenarios)
	for _, name := range slices.Sorted(maps.Keys(b.Failures)) {
		if played, _, _ := strings.Cut(name, " ("); !slices.Contains(names, name) && !slices.Contains(names, played) {
			warnings = append(warnings,
				fmt.Sprintf("the baseline lists %.80q, which is neither built in nor a file of this run; "+
					"the nearest name is %q", name, suggest.Nearest(name, names)))
		}
	}
	return warnings
}
