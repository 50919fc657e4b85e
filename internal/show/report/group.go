package report

// groupBy gathers the items that share a key, in the order in which the keys first appear.
func groupBy[T any](items []T, keyOf func(T) string) (groups [][]T) {
	index := map[string]int{}
	for _, item := range items {
		key := keyOf(item)
		at, found := index[key]
		if !found {
			at, index[key], groups = len(groups), len(groups), append(groups, nil)
		}
		groups[at] = append(groups[at], item)
	}
	return groups
}
