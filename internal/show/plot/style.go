package plot

// MaxCurves is the number of curves that a reader can tell apart without colour.
const MaxCurves = 12

// Style is how a curve looks. Styles from 0 to MaxCurves−1 differ in marker as well as colour.
type Style int

// The two styles without markers, which set a reader's own rates apart.
const (
	Dashed Style = -1 - iota
	Dotted
)

// colour is one hue, in SVG and in a terminal of 256 colours.
type colour struct {
	hex  string
	ansi int
}

// palette is Okabe and Ito's set for colour-blind readers, less the yellow, which fades on white.
var palette = [...]colour{
	{"#0072b2", 32}, {"#d55e00", 166}, {"#009e73", 36}, {"#cc79a7", 175}, {"#e69f00", 178}, {"#56b4e9", 74},
}

// marker is one shape: filled and hollow for a terminal, and as an SVG path about its centre.
type marker struct {
	filled, hollow rune
	path           string
}

var markers = [len(palette)]marker{
	{'●', '○', "m-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0z"},
	{'■', '□', "m-4.5-4.5h9v9h-9z"},
	{'▲', '△', "m0-6.5l6 10.5h-12z"},
	{'◆', '◇', "m0-6.5l6.5 6.5l-6.5 6.5l-6.5-6.5z"},
	{'▼', '▽', "m0 6.5l6-10.5h-12z"},
	{'★', '☆', "m0-7.5l2.1 4.6l5 .6l-3.7 3.4l1 5l-4.4-2.5l-4.4 2.5l1-5l-3.7-3.4l5-.6z"},
}

func (s Style) hasMarker() bool { return s >= 0 }

// isHollow reports whether s belongs to the second round of colours and shapes.
func (s Style) isHollow() bool { return int(s) >= len(palette) }

func (s Style) colour() colour { return palette[int(s)%len(palette)] }
func (s Style) marker() marker { return markers[int(s)%len(markers)] }

// markerPlaces returns how far along the horizontal axis, from 0 to 1, the markers lie. Each
// style has its own offset, so that curves which coincide still show all their markers.
func (s Style) markerPlaces(count int) []float64 {
	if !s.hasMarker() {
		return nil
	}
	offset := float64(int(s)%len(palette)) + 0.5
	if s.isHollow() {
		offset += 0.5
	}
	places := make([]float64, count)
	for i := range places {
		places[i] = (float64(i) + offset/float64(len(palette))) / float64(count)
	}
	return places
}
