"""Cuts the page's maths font from Latin Modern Math. Needs fonttools and brotli.

    python subset_font.py latinmodern-math.otf static/maths-font.woff2
"""

import sys

from fontTools import subset
from fontTools.ttLib import TTFont

# ASCII, Greek, the italics that MathML uses for names, accents, and the signs that formulas hold.
CHARACTERS = (
    "20-7E,AF,B1,B7,D7,D5,2C6,2DC,2D9,302-304,307,391-3A9,3B1-3C9,3D1,3D5,3F5,2016,2032,203E,210E,2113,"
    "2192,220F,2211,2212,2217,221A,221E,2260,2264,2265,2308-230B,1D434-1D467,1D6E2-1D71B"
)
FAMILY, FULL_NAME, POSTSCRIPT_NAME, TYPOGRAPHIC_FAMILY = 1, 4, 6, 16


def main(source: str, target: str) -> None:
    font = TTFont(source, recalcTimestamp=False)
    cutter = subset.Subsetter(subset.Options(layout_features=[], hinting=False, desubroutinize=True))
    cutter.populate(unicodes=subset.parse_unicodes(CHARACTERS))
    cutter.subset(font)
    # The licence asks that a derived font have another name.
    font["CFF "].cff.fontNames = ["RatecheckMath"]
    for record in font["name"].names:
        if record.nameID in (FAMILY, FULL_NAME, TYPOGRAPHIC_FAMILY):
            record.string = "Ratecheck Math"
        elif record.nameID == POSTSCRIPT_NAME:
            record.string = "RatecheckMath"
    font.flavor = "woff2"
    font.save(target)


if __name__ == "__main__":
    main(*sys.argv[1:])
