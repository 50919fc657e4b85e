// Package slice has what the standard package slices lacks. No function changes its argument.
package slice

import "slices"

// Keep returns the items that are wanted.
func Keep[S ~[]T, T any](items S, wanted func(T) bool) S {
	return Drop(items, func(item T) bool { return !wanted(item) })
}

// Drop returns the items but for the unwanted.
func Drop[S ~[]T, T any](items S, unwanted func(T) bool) S {
	return slices.DeleteFunc(slices.Clone(items), unwanted)
}

// Distinct returns each item once, in the order in which they first come.
func Distinct[S ~[]T, T comparable](items S) S {
	seen := map[T]bool{}
	return Drop(items, func(item T) bool {
		again := seen[item]
		seen[item] = true
		return again
	})
}

// First returns the first item, or the zero value if there is none.
func First[T any](items []T) (first T) {
	if len(items) > 0 {
		first = items[0]
	}
	return first
}
