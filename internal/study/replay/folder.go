package replay

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/provider/recording"
)

// A File is one of a folder's. It has a Kind if it was read, and else an Error.
type File struct {
	Name  string   `json:"name"`
	Kind  string   `json:"kind,omitempty"`
	Notes []string `json:"notes,omitempty"`
	Error string   `json:"error,omitempty"`
	// Damaged is true if it seems to be about a model's traffic, and could not be read.
	Damaged bool `json:"damaged,omitempty"`
}

// JudgeFolder judges the client of each file in a folder, and plays nothing. It holds one file at a time.
func JudgeFolder(name string) (*Result, error) {
	all := emptyResult("folder")
	var unchecked []string
	for file := range recording.ReadFolder(name) {
		if file.Err != nil {
			all.Files = append(all.Files, File{Name: file.Name, Error: file.Err.Error(), Damaged: !file.IsOther()})
			continue
		}
		one := judged(file.Recording, false)
		all.Files = append(all.Files, File{Name: file.Name, Kind: one.Kind, Notes: one.Notes})
		for i := range one.Recorded {
			one.Recorded[i].File, one.Conversations[i].File = file.Name, file.Name
		}
		all.Recorded = append(all.Recorded, one.Recorded...)
		all.Conversations = append(all.Conversations, one.Conversations...)
		unchecked = slice.Distinct(append(unchecked, one.Unchecked))
		all.addDialects(one.Dialects)
		all.HasBytes = all.HasBytes || one.HasBytes
	}
	if len(all.Recorded) == 0 {
		first := cmp.Or(slice.First(all.Damaged()).Name, slice.First(all.Files).Name)
		if at := slices.IndexFunc(all.Files, func(f File) bool { return f.Name == first }); at >= 0 {
			return nil, fmt.Errorf("cannot replay any file in %s. Of %s: %s", name, first, all.Files[at].Error)
		}
		return nil, fmt.Errorf("the folder %s holds no files", name)
	}
	all.Summary, all.Unchecked = overviewOf(all.Recorded), strings.Join(unchecked, "\n")
	return all, nil
}

// Damaged returns the files that could not be judged, though they seem to be about a model's traffic.
func (r *Result) Damaged() []File { return slice.Keep(r.Files, func(f File) bool { return f.Damaged }) }

func (r *Result) addDialects(more []Dialect) {
	for _, dialect := range more {
		if at := slices.IndexFunc(r.Dialects, func(d Dialect) bool { return d.Name == dialect.Name }); at >= 0 {
			r.Dialects[at].Replies += dialect.Replies
		} else {
			r.Dialects = append(r.Dialects, dialect)
		}
	}
}
