// Package junit writes test results as the XML that CI systems read.
package junit

import (
	"encoding/xml"
	"math"
)

// A testCase is one test. With neither Failure nor Skipped, it passed.
type testCase struct {
	Name    string   `xml:"name,attr"`
	Class   string   `xml:"classname,attr"`
	Seconds float64  `xml:"time,attr"`
	Failure *problem `xml:"failure"`
	Skipped *problem `xml:"skipped"`
}

// A problem says why a case did not pass.
type problem struct {
	Message string `xml:"message,attr"`
	Type    string `xml:"type,attr,omitempty"`
	Text    string `xml:",chardata"`
}

type suite struct {
	Name     string     `xml:"name,attr"`
	Tests    int        `xml:"tests,attr"`
	Failures int        `xml:"failures,attr"`
	Errors   int        `xml:"errors,attr"`
	Skipped  int        `xml:"skipped,attr"`
	Seconds  float64    `xml:"time,attr"`
	Cases    []testCase `xml:"testcase"`
}

// encode returns a document with one suite. Characters that XML forbids become U+FFFD.
func encode(name string, cases []testCase) []byte {
	s := suite{Name: name, Tests: len(cases)}
	for _, c := range cases {
		if c.Failure != nil {
			s.Failures++
		} else if c.Skipped != nil {
			s.Skipped++
		}
		c.Seconds = math.Round(c.Seconds*1000) / 1000
		s.Cases, s.Seconds = append(s.Cases, c), math.Round((s.Seconds+c.Seconds)*1000)/1000
	}
	body, _ := xml.MarshalIndent(struct { // these types always encode
		XMLName xml.Name `xml:"testsuites"`
		Suite   suite    `xml:"testsuite"`
	}{Suite: s}, "", "  ")
	return []byte(xml.Header + string(body) + "\n")
}
