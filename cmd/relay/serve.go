package main

import (
	"errors"
	"net"
	"os"
	"strings"

	"github.com/relay/relay/internal/web"
)

type serveCommand struct {
	Listen    string   `placeholder:"ADDR" help:"The loopback address to listen on (default: port 8321, or any free one if that is taken)."`
	API       string   `name:"api" placeholder:"API" help:"The API of a request that names none: ${apis} (default: the preset's, or ${default_api})."`
	AllowHost []string `placeholder:"HOST" help:"Let live_fetch reach this private host, or HOST:PORT."`

	providerFlags `embed:""`
	settingFlags  `embed:""`
}

func (*serveCommand) Help() string {
	return `The first line on stdout is the URL. The provider and settings given here are the defaults; each request
may bring its own.

Examples:

  relay serve
  relay serve --listen :9000 --provider ollama --model qwen3`
}

func (s *serveCommand) Run(c *console) error {
	own, err := setupFrom(s.providerFlags, s.settingFlags)
	if err != nil {
		return err
	}
	if own.Endpoint != nil {
		defer own.Endpoint.Close()
	}
	spoken, err := s.selectAPIs(strings.Fields(s.API))
	if err != nil {
		return err
	} else if len(spoken) > 1 {
		return errors.New("--api takes one API here: each request may choose another")
	}
	own.API, own.Tools.Allow = spoken[0], s.AllowHost
	self, _ := os.Executable() // without it, linked paths run in this process
	server, err := web.New(web.Options{Own: own, Adjust: s.apply, Self: self})
	if err != nil {
		return err
	}
	defer server.Close()
	listener, err := s.listen()
	if err != nil {
		return err
	}
	return serveUntilInterrupted(c, listener, "", server)
}

func (s *serveCommand) listen() (net.Listener, error) {
	if s.Listen != "" {
		return listenOnLoopback(s.Listen)
	}
	if listener, err := listenOnLoopback(":8321"); err == nil {
		return listener, nil
	}
	return listenOnLoopback(":0")
}
