package relaytest

import (
	"strings"
	"time"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/spec"
)

// An Option changes what Run and Check play or accept.
type Option func(*config)

type config struct {
	refs, known []string
	like        string
	failOn      record.Verdict
	timeout     time.Duration
	converse    Conversation
	pausing     Pausing
	service     Service
	supported   []spec.Feature
}

// Scenarios plays these instead of all that the agent's API has.
// Each is a name from `relay scenarios`, or a scenario file.
func Scenarios(refs ...string) Option { return func(c *config) { c.refs = append(c.refs, refs...) } }

// Like plays the standard scenarios, the faults, and what a provider such as "ollama" has been seen to do. It repeats.
func Like(provider string) Option {
	return func(c *config) { c.like = strings.Trim(c.like+","+provider, ",") }
}

// KnownFailures names scenarios that are expected to fail. They still run, and fail the test once they pass.
func KnownFailures(names ...string) Option {
	return func(c *config) { c.known = append(c.known, names...) }
}

// FailOnLoud also fails a scenario in which the agent stops with an error where a good loop carries on.
func FailOnLoud() Option { return func(c *config) { c.failOn = record.Loud } }

// FollowUps plays the scenarios with several prompts, and those that cancel one. Without it they are skipped.
func FollowUps(converse Conversation) Option { return func(c *config) { c.converse = converse } }

// Approvals plays the scenarios in which a tool needs a person's approval. Without it they are skipped.
func Approvals(pausing Pausing) Option { return func(c *config) { c.pausing = pausing } }

// TwoUsers plays the scenarios in which two users ask at once. Without it they are skipped.
func TwoUsers(service Service) Option { return func(c *config) { c.service = service } }

// Supports says that every function you gave honours more of the job, and plays the scenarios that need that:
// [Job.StateDir] for [spec.Restart], and [Job.Agents] for [spec.Handoff], [spec.AgentTool] and [spec.NestedApproval].
// With [spec.AtLeastOnce], a tool that runs again after a pause is not silent.
func Supports(features ...spec.Feature) Option {
	return func(c *config) { c.supported = append(c.supported, features...) }
}

// Timeout sets when each prompt's context ends. The default is 20 seconds.
func Timeout(limit time.Duration) Option { return func(c *config) { c.timeout = limit } }
