package report

import (
	"fmt"
	"html"
	"image"
	"regexp"
	"strings"

	"github.com/hajimehoshi/bitmapfont/v3"
	"golang.org/x/image/math/fixed"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/pacrl/pacrl/experiments/internal/escape"
)

// Names in plots are never shortened, since two of them could then look alike.
// The plots' font has only Latin, Greek and Cyrillic letters. An SVG leaves the
// others to its viewer, and a PNG takes them from a bitmap font.

const (
	fontSize   = vg.Length(10.5)
	lineHeight = 1.3 * fontSize

	// bitmapPixel makes a 12-pixel glyph 24 pixels wide at plotDPI, so it stays sharp.
	bitmapPixel = 2 * vg.Inch / plotDPI
)

func textStyle() text.Style {
	return text.Style{
		Color:   rgb(0x222222),
		Font:    font.Font{Typeface: "Liberation", Variant: "Sans", Size: fontSize},
		YAlign:  text.YCenter,
		Handler: text.Plain{Fonts: font.DefaultCache},
	}
}

func textWidth(line string) (width vg.Length) {
	face := font.DefaultCache.Lookup(textStyle().Font, fontSize)
	for _, letter := range line {
		width += letterWidth(face, letter)
	}
	return width
}

func letterWidth(face font.Face, letter rune) vg.Length {
	if hasGlyph(face, letter) {
		return face.Width(string(letter))
	}
	advance, _ := bitmapfont.Face.GlyphAdvance(letter)
	return vg.Length(advance.Round()) * bitmapPixel
}

func hasGlyph(face font.Face, letter rune) bool {
	index, err := face.Face.GlyphIndex(nil, letter)
	return err == nil && index != 0
}

// textLines breaks a name into lines that fit a width.
func textLines(name string, width vg.Length) []string {
	return wrapLines(name, width, textWidth)
}

func textHeight(name string, width vg.Length) vg.Length {
	return lineHeight * vg.Length(len(textLines(name, width)))
}

// drawText writes a name downwards from a top left corner, and returns its height.
func drawText(c draw.Canvas, corner vg.Point, name string, width vg.Length) vg.Length {
	lines := textLines(name, width)
	for i, line := range lines {
		c.FillText(textStyle(), vg.Point{X: corner.X, Y: corner.Y + 1 - lineHeight*(vg.Length(i)+0.5)}, line)
	}
	return lineHeight * vg.Length(len(lines))
}

// wrapLines breaks text between words, and inside those that are too long.
func wrapLines[N int | vg.Length](text string, width N, measure func(string) N) []string {
	var lines []string
	var line strings.Builder
	var used N
	breakLine := func() {
		lines, used = append(lines, line.String()), 0
		line.Reset()
	}
	for word := range strings.FieldsSeq(escape.Line(text)) {
		if used > 0 && used+measure(" "+word) > width {
			breakLine()
		} else if used > 0 {
			word = " " + word
		}
		for _, letter := range word {
			size := measure(string(letter))
			if used+size > width {
				breakLine()
			}
			line.WriteRune(letter)
			used += size
		}
	}
	return append(lines, line.String())
}

// bitmapLetters is a canvas that draws the letters which its font lacks from the bitmap font.
type bitmapLetters struct{ vg.CanvasSizer }

func (c bitmapLetters) FillString(face font.Face, at vg.Point, line string) {
	if !strings.ContainsFunc(line, func(letter rune) bool { return !hasGlyph(face, letter) }) {
		c.CanvasSizer.FillString(face, at, line)
		return
	}
	for _, letter := range line {
		if hasGlyph(face, letter) {
			c.CanvasSizer.FillString(face, at, string(letter))
		} else {
			c.Fill(bitmapPath(letter, at))
		}
		at.X += letterWidth(face, letter)
	}
}

// bitmapPath has a square for each pixel of a letter whose baseline starts at origin.
func bitmapPath(letter rune, origin vg.Point) (path vg.Path) {
	box, mask, offset, _, _ := bitmapfont.Face.Glyph(fixed.Point26_6{}, letter)
	for y := range box.Dy() {
		for x := range box.Dx() {
			at := offset.Add(image.Pt(x, y))
			if _, _, _, alpha := mask.At(at.X, at.Y).RGBA(); alpha > 0 {
				low := origin.Add(vg.Point{X: vg.Length(box.Min.X + x), Y: -vg.Length(box.Min.Y + y + 1)}.Scale(bitmapPixel))
				path = append(path, vg.Rectangle{Min: low, Max: low.Add(vg.Point{X: bitmapPixel, Y: bitmapPixel})}.Path()...)
			}
		}
	}
	return path
}

// fitText makes an SVG's text take the room that was measured for it, whichever
// font the viewer has. Few have Liberation Sans, but the others named have its widths.
func fitText(svg []byte) []byte {
	const family = "font-family:Liberation Sans"
	element := regexp.MustCompile(`<text ([^>]*)>([^<]*)</text>`)
	return element.ReplaceAllFunc(svg, func(match []byte) []byte {
		parts := element.FindSubmatch(match)
		attributes := strings.Replace(string(parts[1]), family, family+",Arial,Helvetica,sans-serif", 1)
		var width vg.Length
		for _, letter := range html.UnescapeString(string(parts[2])) {
			width += min(textWidth(string(letter)), fontSize) // a bitmap letter is a little wider than a viewer's
		}
		return fmt.Appendf(nil, `<text textLength="%.1f" lengthAdjust="spacingAndGlyphs" %s>%s</text>`, width, attributes, parts[2])
	})
}
