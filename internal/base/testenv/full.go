//go:build full

package testenv

// Full is true in the tier that has every test.
const Full = true
