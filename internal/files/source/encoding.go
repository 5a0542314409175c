//go:build !js

package source

import (
	"cmp"
	"fmt"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
)

func encodingNamed(name string) (encoding.Encoding, error) {
	found, err := htmlindex.Get(cmp.Or(name, "utf-8"))
	if err != nil {
		return nil, fmt.Errorf("%q is no known encoding: try windows-1252, macintosh, iso-8859-2 or utf-16le", name)
	}
	return found, nil
}
