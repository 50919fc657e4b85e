// Command relay runs one tool-calling agent by hand and on real frameworks, and judges each from the wire.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"

	"github.com/relay/relay/internal/base/safe"
	"github.com/relay/relay/internal/base/secret"
	"github.com/relay/relay/internal/base/version"
	"github.com/relay/relay/internal/path/host"
	"github.com/relay/relay/internal/show/doc"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
)

type commands struct {
	Version kong.VersionFlag `help:"Print the version."`

	Run       runCommand       `cmd:"" help:"Run tasks on paths, side by side."`
	Serve     serveCommand     `cmd:"" help:"Serve the web page and the HTTP API."`
	Matrix    matrixCommand    `cmd:"" help:"Play every scenario to every path."`
	Grade     gradeCommand     `cmd:"" help:"Play the scenarios to your own agent, in any language."`
	Diff      diffCommand      `cmd:"" help:"Show what changed between two results of matrix or grade."`
	Judge     judgeCommand     `cmd:"" help:"Judge stored logs again, and run nothing."`
	Replay    replayCommand    `cmd:"" help:"Judge the client in recorded traffic, and play it to every path."`
	Hunt      huntCommand      `cmd:"" help:"Search for new failures, and shrink them."`
	Bench     benchCommand     `cmd:"" help:"Measure what each path costs."`
	Verify    verifyCommand    `cmd:"" help:"Run every task through the HTTP API, check each run and keep the evidence."`
	Stub      stubCommand      `cmd:"" help:"Serve the scripted provider to any client."`
	MCP       mcpCommand       `cmd:"" name:"mcp" help:"Offer the tools of grade --mcp on stdio."`
	Paths     pathsCommand     `cmd:"" help:"List the paths, or build the standalone ones."`
	Scenarios scenariosCommand `cmd:"" help:"List the scenarios and their evidence."`
	Models    modelsCommand    `cmd:"" help:"List a live provider's models."`
	Loc       locCommand       `cmd:"" help:"Count the lines of each path, or of any Go, JS, TS or Python file."`
	Worker    workerCommand    `cmd:"" hidden:""`
}

// helpVariables fill in the ${…} of the help texts.
var helpVariables = kong.Vars{
	"version": "relay " + version.Relay(), "completion_field": wire.MaxCompletionTokens,
	"default_extra": wire.ReasoningEffort, "apis": strings.Join(apis.Names(apis.All), ", "),
	"default_api": apis.Default.Info().Name,
}

// A console is what every command runs with.
type console struct {
	// ctx ends on Ctrl-C.
	ctx            context.Context
	stdout, stderr io.Writer
}

// A gateFailure ends a command with status 1. Any other error is bad usage or set-up: status 2.
type gateFailure struct{ error }

// An unsaved is a result that could not be written. It is the one error that Ctrl-C does not hide.
type unsaved struct{ error }

// saving marks the errors of a command's saves. It is nil if there are none.
func saving(errs ...error) error {
	if err := errors.Join(errs...); err != nil {
		return unsaved{err}
	}
	return nil
}

const interrupted = 130

func main() {
	host.WatchDefaultTransport()
	// A closed pipe must not end relay before it has ended its children.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	context.AfterFunc(ctx, stop) // so that a second Ctrl-C ends relay at once
	os.Exit(execute(&console{ctx, outlastingReader(os.Stdout), os.Stderr}, os.Args[1:]))
}

func execute(c *console, args []string) (status int) {
	parser := kong.Must(&commands{},
		kong.Name("relay"),
		kong.Description("One tool-calling agent, built by hand and on real frameworks, judged from the wire.\n\n"+
			"Start with: relay run"),
		helpVariables,
		kong.Writers(c.stdout, c.stderr),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, WrapUpperBound: 100}),
	)
	if len(args) == 0 || args[0] == "help" {
		args = append(args[min(len(args), 1):], "--help")
	}
	parsed, err := parser.Parse(args)
	if err != nil {
		err = fmt.Errorf("%w (see relay --help)", err)
	} else {
		err = parsed.Run(c)
	}
	//nolint:errorlint // kong's own wrapper
	if joined, ok := err.(interface{ Unwrap() []error }); ok && len(joined.Unwrap()) == 1 {
		err = joined.Unwrap()[0]
	}
	switch _, failed := errors.AsType[gateFailure](err); {
	case err == nil:
		return 0
	case c.ctx.Err() != nil:
		if lost, ok := errors.AsType[unsaved](err); ok {
			c.notef("relay: %v", lost)
		}
		c.notef("relay: interrupted")
		return interrupted
	case failed:
		status = 1
	default:
		status = 2
	}
	c.notef("relay: %v", err)
	return status
}

// notef tells the user something on stderr.
func (c *console) notef(format string, args ...any) {
	_, _ = fmt.Fprintln(c.stderr, safe.Terminal(withoutSecrets(fmt.Sprintf(format, args...))))
}

// withoutSecrets hides what a user's own file or argument holds of the environment's credentials,
// and the passwords in its URLs.
func withoutSecrets[T any](value T) T { return secret.HideIn(secret.Inherited(), value) }

// emit writes a result to stdout: as JSON if that was asked for,
// and else as the report that shown makes for the terminal's width.
func (c *console) emit(asJSON bool, result any, shown func(width int) doc.Doc) error {
	if asJSON {
		return safe.JSON(c.stdout, result)
	}
	t := doc.NewTerminal(c.stdout)
	return t.Write(shown(t.Width))
}
