package publish

import (
	"io/fs"

	"github.com/squall/squall/assets"
	"github.com/squall/squall/internal/app/web"
)

func init() {
	register(Part{
		Name: "runtime", Title: "JavaScript runtime", position: 40, build: buildRuntime,
		Summary: "The whole sampler, the room client and the three.js adapter, with their types.",
	})
}

func buildRuntime(b *builder) error {
	bundles := map[string]func() ([]byte, error){
		"squall":       web.Runtime,
		"squall-room":  web.RoomClient,
		"squall-three": web.ThreeAdapter,
	}
	for name, bundle := range bundles {
		module, err := bundle()
		if err != nil {
			return err
		}
		types, err := fs.ReadFile(assets.Web(), name+".d.ts")
		if err != nil {
			return err
		}
		b.add(name+".js", module)
		b.add(name+".d.ts", types)
	}
	// Without this, Node would read squall.js as CommonJS inside a CommonJS game.
	return b.addJSON("package.json", map[string]any{
		"type": "module", "private": true,
		"peerDependencies":     map[string]any{"three": ">=0.187"},
		"peerDependenciesMeta": map[string]any{"three": map[string]any{"optional": true}},
	})
}
