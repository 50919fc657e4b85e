package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

var versions = map[string]version{
	"v1.2.3":                  {"1.2.3", "1.2.3"},
	"1.2.3":                   {"1.2.3", "1.2.3"},
	"v1.2.3-dirty":            {"1.2.4.dev0+dirty", "1.2.4-dev.0.dirty"},
	"v1.2.9-14-g7f1a663":      {"1.2.10.dev14+g7f1a663", "1.2.10-dev.14.g7f1a663"},
	"v1.2.3-4-g7f1a663-dirty": {"1.2.4.dev4+g7f1a663.dirty", "1.2.4-dev.4.g7f1a663.dirty"},
	"v2.0.0-rc.1":             {"2.0.0rc1", "2.0.0-rc.1"},
	"v2.0.0-Beta2":            {"2.0.0b2", "2.0.0-beta.2"},
	"v2.0.0-rc.1-3-g7f1a663":  {"2.0.0rc2.dev3+g7f1a663", "2.0.0-rc.1.dev.3.g7f1a663"},
	"7f1a663":                 {"0.0.0.dev0+g7f1a663", "0.0.0-dev.0.g7f1a663"},
	"0123456-dirty":           {"0.0.0.dev0+g0123456.dirty", "0.0.0-dev.0.g0123456.dirty"},
	"devel":                   {"0.0.0.dev0+devel", "0.0.0-dev.0.devel"},
	"team/nightly-2-g7f1a663": {"0.0.0.dev2+teamnightly.g7f1a663", "0.0.0-dev.2.teamnightly.g7f1a663"},
	"2027.01.04":              {"0.0.0.dev0+v20270104", "0.0.0-dev.0.v20270104"},
	"":                        {"0.0.0.dev0+v", "0.0.0-dev.0.v"},
}

func TestVersionOf(t *testing.T) {
	for description, want := range versions {
		assert.Equal(t, want, versionOf(description), description)
	}
}
