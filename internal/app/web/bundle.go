// Package web bundles the JavaScript in assets/web. It does so in this process, so that building
// Squall needs no Node and no generated file is kept in the repository.
package web

import (
	"fmt"
	"io/fs"
	"path"
	"strings"
	"sync"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/squall/squall/assets"
)

// runtimeFile is the sampler's name in a package, and the name by which other modules import it.
const runtimeFile = "squall.js"

// generated supplies the modules that have only a declaration in assets/web.
var generated = map[string]func() (string, error){
	"weather/tables.js":  tablesModule,
	"viewport/tables.js": viewportModule,
}

// Runtime returns squall.js. The caller must not change the bytes.
var Runtime = sync.OnceValues(func() ([]byte, error) { return bundle("weather/index.js") })

// RoomClient returns squall-room.js. The caller must not change the bytes.
var RoomClient = sync.OnceValues(func() ([]byte, error) { return bundle("room/index.js") })

// bundle returns one ES module of entry and what it imports, apart from squall.js and npm packages.
func bundle(entry string) ([]byte, error) { return bundleWith(entry, sharedRuntime) }

// The ways for a bundle to meet an import of squall.js.
var (
	sharedRuntime = api.OnResolveResult{Path: "./" + runtimeFile, External: true}
	ownRuntime    = api.OnResolveResult{Path: "weather/index.js", Namespace: "web"}
)

func bundleWith(entry string, runtime api.OnResolveResult) ([]byte, error) {
	result := api.Build(api.BuildOptions{
		EntryPoints: []string{"./" + entry},
		Bundle:      true,
		Format:      api.FormatESModule,
		Target:      api.ES2022,
		Charset:     api.CharsetUTF8,
		Banner:      map[string]string{"js": "// Part of Squall, under the MIT licence."},
		LineLimit:   500,

		MinifyWhitespace:  true,
		MinifyIdentifiers: true,
		MinifySyntax:      true,

		Plugins: []api.Plugin{{Name: "embedded", Setup: func(build api.PluginBuild) {
			build.OnResolve(api.OnResolveOptions{Filter: ".*"}, func(args api.OnResolveArgs) (api.OnResolveResult, error) {
				return resolve(args, runtime), nil
			})
			build.OnLoad(api.OnLoadOptions{Filter: ".*"}, load)
		}}},
	})
	if problems := append(result.Errors, result.Warnings...); len(problems) > 0 {
		return nil, fmt.Errorf("bundling %s: %s", entry, strings.Join(api.FormatMessages(problems, api.FormatMessagesOptions{}), ""))
	}
	return result.OutputFiles[0].Contents, nil
}

func resolve(args api.OnResolveArgs, runtime api.OnResolveResult) api.OnResolveResult {
	switch file := path.Join(path.Dir(args.Importer), args.Path); {
	case !strings.HasPrefix(args.Path, "."):
		return api.OnResolveResult{Path: args.Path, External: true}
	case file == runtimeFile:
		return runtime
	default:
		return api.OnResolveResult{Path: file, Namespace: "web"}
	}
}

func load(args api.OnLoadArgs) (api.OnLoadResult, error) {
	if generate := generated[args.Path]; generate != nil {
		source, err := generate()
		return api.OnLoadResult{Contents: &source}, err
	}
	source, err := fs.ReadFile(assets.Web(), args.Path)
	return api.OnLoadResult{Contents: new(string(source))}, err
}
