package publish

import (
	"io/fs"

	"github.com/squall/squall/assets"
	"github.com/squall/squall/internal/web"
)

func init() {
	register(Part{
		Name: "runtime", Title: "JavaScript runtime", position: 40, build: buildRuntime,
		Summary: "squall.js with its types: the whole sampler, for browsers and Node.",
	})
}

func buildRuntime(b *builder) error {
	runtime, err := web.Runtime()
	if err != nil {
		return err
	}
	types, err := fs.ReadFile(assets.Web(), "squall.d.ts")
	if err != nil {
		return err
	}
	b.add("squall.js", runtime)
	b.add("squall.d.ts", types)
	// Without this, Node would take squall.js for CommonJS inside a game that is.
	return b.addJSON("package.json", map[string]any{"type": "module", "private": true})
}
