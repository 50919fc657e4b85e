package phrases

import (
	"regexp"
	"slices"
	"strings"
)

// bugClasses are Python's errors for a name, key or element that is not there.
// TypeError and AssertionError are not among them: libraries raise those on purpose too.
var bugClasses = []string{"AttributeError", "IndexError", "KeyError", "NameError", "UnboundLocalError"}

// bugWords are the runtimes' own fixed texts for a bug. They survive a framework's wrapping.
var bugWords = regexp.MustCompile(strings.Join([]string{
	// Go
	`nil pointer|index out of range`,
	// JavaScript
	`Cannot read propert|is not a function|is not iterable|is not defined`,
	// Python
	`object has no attribute|object is not (subscriptable|callable)|object does not support item|has no len\(\)`,
	`indices must be integers|unsupported operand type|can only concatenate|not supported between instances`,
	`cannot unpack non-iterable|cannot access local variable|, not '?NoneType|NoneType found`,
	// The class stands in for the message of an assertion that has none.
	`(^|: )AssertionError($|: )`,
}, "|"))

// IsBug reports whether the language raised an error, and not code that meant to report a problem.
func IsBug(class, text string) bool {
	return slices.Contains(bugClasses, class) || bugWords.MatchString(text)
}
