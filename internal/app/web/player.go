package web

import (
	"bytes"
	"html/template"
	"io/fs"
	"net/url"
	"sync"

	"github.com/squall/squall/assets"
)

// Player returns player.js. It has its own copy of the sampler, so it needs no other script.
// The caller must not change the bytes.
var Player = sync.OnceValues(func() ([]byte, error) { return bundleWith("player/index.js", ownRuntime) })

// ThreeAdapter returns squall-three.js. The caller must not change the bytes.
var ThreeAdapter = sync.OnceValues(func() ([]byte, error) { return bundle("three/index.js") })

// PlayerPage returns index.html for a world of the given name.
func PlayerPage(name string) ([]byte, error) {
	page, err := template.ParseFS(assets.Web(), "player/index.html")
	if err != nil {
		return nil, err
	}
	style, err := fs.ReadFile(assets.Web(), "player/style.css")
	if err != nil {
		return nil, err
	}
	var text bytes.Buffer
	err = page.Execute(&text, map[string]any{
		"Name": name, "Style": template.CSS(style), "Icon": template.URL("data:image/svg+xml," + url.PathEscape(assets.IconSVG)),
	})
	return text.Bytes(), err
}
