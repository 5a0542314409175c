package source

import (
	"fmt"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

// encodingNamed knows no names in a browser, which decodes text itself: the tables would add an
// eighth to the download.
func encodingNamed(name string) (encoding.Encoding, error) {
	if name != "" {
		return nil, fmt.Errorf("the page cannot read the encoding %q: save the file as UTF-8", name)
	}
	return unicode.UTF8, nil
}
