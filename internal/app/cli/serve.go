package cli

import (
	"context"
	"fmt"
	"net"
	"os/signal"
	"strconv"
	"syscall"

	"github.com/ratecheck/ratecheck/internal/app/flags"
	"github.com/ratecheck/ratecheck/internal/app/web"
)

const (
	loopback    = "127.0.0.1"
	defaultPort = "8080"
)

func serveCommand() command {
	return command{
		name:    "serve",
		summary: "Explore, take a quiz and check keys in a browser",
		details: `Serves one page, which needs no network, until Ctrl-C. Only this computer can
reach it, unless --addr names another host. Port 0 picks a free port.`,
		examples: []string{`serve`, `serve --addr 9000`, `serve --addr 0.0.0.0:8080`},
		flags: flags.List{
			{Name: "addr", Value: "[HOST:]PORT", Help: "where to listen (" + loopback + ":" + defaultPort + ", or a free port)"},
		},
		run:              runServe,
		runsUntilStopped: true,
	}
}

func runServe(ctx context.Context, in *invocation) error {
	if len(in.args) > 0 {
		return in.usageError("serve takes no argument, but got %q", in.args[0])
	}
	listener, err := listen(in.value("addr"))
	if err != nil {
		return err
	}
	if !in.atPrompt {
		var stop func()
		ctx, stop = signal.NotifyContext(ctx, syscall.SIGTERM)
		defer stop()
	}
	address := *listener.Addr().(*net.TCPAddr)
	if !address.IP.IsLoopback() {
		in.complain("Warning: other computers can reach this server.\n")
	}
	if address.IP.IsUnspecified() {
		address.IP = net.ParseIP(loopback)
	}
	in.print(fmt.Sprintf("The explorer is at http://%s/ (Ctrl-C stops it)\n", &address))
	_ = in.stdout.Flush() // finish reports the error
	return web.Serve(ctx, listener)
}

// listen stays on loopback unless the address names a host.
func listen(address string) (net.Listener, error) {
	if address == "" {
		if listener, err := listen(defaultPort); err == nil {
			return listener, nil
		}
		return listen("0")
	}
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		port = address
	}
	if _, err := strconv.ParseUint(port, 10, 16); err != nil {
		return nil, fmt.Errorf("--addr: %q has no port from 0 to 65535; write it as %s:%s", address, loopback, defaultPort)
	}
	if host == "" {
		host = loopback
	}
	listener, err := net.Listen("tcp", net.JoinHostPort(host, port))
	if err != nil {
		return nil, fmt.Errorf("--addr: %w", err)
	}
	return listener, nil
}
