//go:build !windows

package cli

import (
	"errors"
	"os"
	"syscall"
)

func isClosedPipe(err error) bool { return errors.Is(err, syscall.EPIPE) }

func understandsEscapes(*os.File) bool { return true }
