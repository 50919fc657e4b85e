package paths

import "path/filepath"

// Locate returns a standalone path's program, or "". For a Node path, packages
// is the node_modules folder that the program uses.
func Locate(name string) (program, packages string) {
	places := lookAround()
	if program, _ = places.find(name); program == "" {
		return "", ""
	}
	home := filepath.Join(filepath.Dir(program), "relay-paths", name)
	if places.checkout != "" && filepath.Dir(program) == filepath.Join(places.checkout, "bin") {
		home = source{places.checkout, name}.folder()
	}
	return program, filepath.Join(home, "node_modules")
}
