package replay

import (
	"cmp"
	"compress/gzip"
	"embed"
	"encoding/base64"
	"encoding/json"
	"errors"
	"html/template"
	"io"
	"strings"
)

//go:embed page
var pageFiles embed.FS

// WriteHTML writes one page that needs no network and no other file. It has
// the true board beside Pac-Man's view, the agent's values and beliefs, and a
// list of the deaths. Against a team it offers the ghosts' views too. In a large maze it follows Pac-Man.
func (g *Game) WriteHTML(w io.Writer) error {
	var packed strings.Builder
	encoder := base64.NewEncoder(base64.URLEncoding, &packed)
	zipper := gzip.NewWriter(encoder)
	if err := errors.Join(json.NewEncoder(zipper).Encode(g.pageData()), zipper.Close(), encoder.Close()); err != nil {
		return err
	}
	page, err := template.ParseFS(pageFiles, "page/page.html")
	if err != nil {
		return err
	}
	style, styleErr := pageFiles.ReadFile("page/page.css")
	board, boardErr := pageFiles.ReadFile("page/board.js")
	player, playerErr := pageFiles.ReadFile("page/player.js")
	if err := errors.Join(styleErr, boardErr, playerErr); err != nil {
		return err
	}
	return page.Execute(w, map[string]any{
		"Title": cmp.Or(g.Title, "Replay"), "Setting": g.setting(), "Result": g.result(), "Notes": g.notes, "Report": g.Report,
		"Style": template.CSS(style), "Script": template.JS(board) + template.JS(player), "Game": packed.String(),
	})
}
