// Package suggest words the error for a name that does not exist.
package suggest

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Nearest returns the valid name that is closest to name.
func Nearest(name string, valid []string) string {
	name = strings.ToLower(name[:min(len(name), 100)])
	nearest, least := "", 1<<30
	for _, candidate := range valid {
		distance := 2 * levenshtein.ComputeDistance(name, strings.ToLower(candidate))
		if len(name) >= 3 && strings.Contains(candidate, name) {
			distance = min(distance, 3)
		}
		if distance < least {
			nearest, least = candidate, distance
		}
	}
	return nearest
}

// Unknown says that name is no valid kind, such as "path", and what is.
func Unknown(kind, name string, valid []string) error {
	message := fmt.Sprintf("unknown %s %.80q", kind, name)
	if len(valid) > 0 {
		message += fmt.Sprintf("; did you mean %q?", Nearest(name, valid))
	}
	if len(valid) > 1 && len(valid) <= 24 {
		message += " (valid: " + strings.Join(valid, ", ") + ")"
	}
	return fmt.Errorf("%s", message)
}
