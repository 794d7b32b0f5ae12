package project

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/squall/squall/internal/base/human"
	"github.com/squall/squall/store"
	"github.com/squall/squall/weather"
	"github.com/squall/squall/weather/pack"
	"github.com/squall/squall/weather/param"
)

func init() {
	is := func(kind weather.FileKind) func([]byte) bool {
		// Looking for a brace first saves decoding the whole of a long table.
		return func(data []byte) bool { return bytes.IndexByte(data, '{') >= 0 && weather.KindOf(data) == kind }
	}
	registerImporter(importer{20, "a world document", is(weather.WorldFile), readWorld})
	registerImporter(importer{21, "a volume", is(weather.VolumeFile), readVolume})
}

// WorldDetail is the Detail of the import of a whole world, from a document, a package or a project.
type WorldDetail struct {
	World *weather.World
	// Unsaved says that it comes from a project, and includes steps that are not saved there.
	Unsaved bool
}

func readWorld(ctx context.Context, path string, data []byte, options ImportOptions) (*Import, error) {
	world, err := loadDocument(data)
	if err != nil {
		return nil, err
	}
	return adoptWorld(ctx, path, world, assetsBeside(path), options)
}

// isPackage reports whether path is a folder or a zip with a manifest in it.
func isPackage(path string) bool {
	if _, err := os.Stat(filepath.Join(path, pack.ManifestFile)); err == nil {
		return true
	}
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() { // A pipe can be read only once.
		return false
	}
	archive, err := zip.OpenReader(path)
	if err != nil {
		return false
	}
	defer func() { _ = archive.Close() }()
	return slices.ContainsFunc(archive.File, func(f *zip.File) bool { return f.FileInfo().Name() == pack.ManifestFile })
}

func readPackage(ctx context.Context, path string, options ImportOptions) (*Import, error) {
	source, err := openPackageSource(path)
	if err != nil {
		return nil, err
	}
	return adoptWorld(ctx, path, source.World, source.Assets, options)
}

// isProject reports whether path is a file that starts as a project does.
func isProject(path string) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() { // A pipe can be read only once.
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	head, err := io.ReadAll(io.LimitReader(file, store.SniffSize))
	return err == nil && store.Recognise(head)
}

// readProject takes the world that a project opens with, since the editor never asks anyone to save.
func readProject(ctx context.Context, path string, options ImportOptions) (*Import, error) {
	source, err := openProjectSource(path)
	if err != nil {
		return nil, err
	}
	defer source.Close()
	latest := source.Project.Snapshot()
	imported, err := adoptWorld(ctx, path, latest.World, latest.Assets, options)
	if err != nil {
		return nil, err
	}
	imported.Detail = WorldDetail{World: latest.World, Unsaved: latest.Unsaved}
	return imported, nil
}

// adoptWorld returns the import of a world, with the files that it names.
func adoptWorld(ctx context.Context, path string, world *weather.World, assets Assets, options ImportOptions) (*Import, error) {
	imported := &Import{
		Label:      importLabel(path),
		Summary:    "a world with " + human.Count(len(world.Places()), "place"),
		Detail:     WorldDetail{World: world},
		wholeWorld: true,
	}
	absent := map[string]error{}
	names := world.Assets()
	adopted := world.Document()
	for i, name := range names {
		asset, err := assets.Read(name)
		switch {
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case errors.Is(err, fs.ErrNotExist) && isLog(world, name): // The project has its own, or will fetch one.
		case errors.Is(err, fs.ErrNotExist):
			// A document that was exported alone and then edited still fits its project.
			absent[name] = err
			imported.Warnings = append(imported.Warnings, fmt.Sprintf("%s is not beside %s, so the project's own copy is kept", name, path))
		case err != nil:
			return nil, err
		case slices.ContainsFunc(adopted.Places, func(p weather.Place) bool { return p.Scene.File == name }):
			if err := imported.adoptScene(ctx, &adopted, name, assets); err != nil {
				return nil, err
			}
		default:
			imported.assets = append(imported.assets, Asset{name, asset})
		}
		options.Progress(float64(i+1) / float64(len(names)))
	}
	for _, problem := range checkFiles(world, assets.Read, false) { // Its scenes have just been read.
		if !errors.Is(problem, fs.ErrNotExist) {
			return nil, problem
		}
	}
	world, err := weather.New(adopted) // its scenes may have new names
	if err != nil {
		return nil, err
	}
	imported.apply = func(document *weather.Document, _ *weather.Place) error {
		*document = world.Document()
		return nil
	}
	imported.absent = absent
	return imported, nil
}

func readVolume(_ context.Context, path string, data []byte, _ ImportOptions) (*Import, error) {
	volume, err := weather.ParseVolume(data)
	if err != nil {
		return nil, err
	}
	apply := func(_ *weather.Document, place *weather.Place) error {
		sameID := func(v weather.Volume) bool { return v.ID != "" && param.Fold(v.ID) == param.Fold(volume.ID) }
		i := slices.IndexFunc(place.Volumes, sameID)
		if i < 0 {
			place.Volumes = append(place.Volumes, volume)
		} else {
			place.Volumes[i] = volume
		}
		return nil
	}
	return &Import{Label: importLabel(path), Summary: fmt.Sprintf("a volume of %s", volume.Kind), apply: apply}, nil
}
