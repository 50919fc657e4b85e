package diff

import (
	"github.com/relay/relay/internal/record"
)

// A Version is a part of a path that is not the same in both results.
type Version struct {
	Path string `json:"path"`
	// Part is "framework", "runtime" or an API's adapter, and for a graded agent "command" or "mode".
	Part   string `json:"part"`
	Before string `json:"before"`
	After  string `json:"after"`
}

// versions lists the parts that both results name, and name differently.
func versions(before, after *stored) []Version {
	moved := []Version{}
	add := func(path, part, was, now string) {
		if was != now && was != "" && now != "" {
			moved = append(moved, Version{path, part, was, now})
		}
	}
	if after.command() == ofGrade {
		add(after.Agent, "command", before.Agent, after.Agent)
		add(after.Agent, "mode", record.ModeName(before.Cells[0].Stream), record.ModeName(after.Cells[0].Stream))
	}
	for _, now := range after.Paths {
		was, found := named(before.Paths, now.Name)
		if !found {
			continue
		}
		add(now.Name, "framework", was.Tested(), now.Tested())
		for _, api := range now.APIs {
			if was.Speaks(api) {
				add(now.Name, api+" adapter", was.AdapterOn(api), now.AdapterOn(api))
			}
		}
		add(now.Name, "runtime", was.Runtime, now.Runtime)
	}
	return moved
}
