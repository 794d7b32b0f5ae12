package project

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/squall/squall/internal/app/convert"
	"github.com/squall/squall/viewport/scene/gltf"
)

// ReadLevel is [gltf.Read] for a level of any format, and also says where it came from. If the level
// has to be converted and options.Convert is not set, the error is [convert.Offer]'s.
func ReadLevel(ctx context.Context, path string, data []byte, options ImportOptions, reading gltf.Options) (gltf.Result, SceneOrigin, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return gltf.Result{}, SceneOrigin{}, err
	}
	origin := SceneOrigin{Path: absolute, Name: reading.Scene, AllowOutside: reading.AllowOutside}
	format := convert.ForBlender(path, data)
	var files []string
	if format == "" {
		needs, _ := gltf.ReadNeeds(path, data, reading.AllowOutside) // Reading the scene explains a broken file.
		format = convert.ForTransform(needs)
		files = needs.Paths()
	}
	if format == "" {
		// The files are stamped first, so that one which is saved during the reading counts as changed.
		if err := origin.stamp(ctx, data, files); err != nil {
			return gltf.Result{}, SceneOrigin{}, err
		}
		read, err := gltf.Read(ctx, path, data, reading)
		origin.Outside = origin.outsideAmong(read.Files)
		return read, origin, err
	}
	if !options.Convert {
		return gltf.Result{}, SceneOrigin{}, inFile(path, convert.Offer(format, options.Tools))
	}
	read, files, err := readConverted(ctx, format, path, data, options, reading)
	if err != nil {
		return gltf.Result{}, SceneOrigin{}, err
	}
	origin.Converted = true
	origin.Outside = origin.outsideAmong(files)
	if err := origin.stamp(ctx, data, files); err != nil {
		return gltf.Result{}, SceneOrigin{}, err
	}
	return read, origin, nil
}

// readConverted returns the level, and the other files that it was made from.
func readConverted(ctx context.Context, format convert.Format, path string, data []byte, options ImportOptions, reading gltf.Options) (gltf.Result, []string, error) {
	const convertingShare = 0.8
	report := reading.Progress
	if report == nil {
		report = func(float64) {}
	}
	converted, err := convert.Run(ctx, format, path, data, convert.Options{
		Tools:        options.Tools,
		Scene:        reading.Scene,
		AllowOutside: reading.AllowOutside,
		TimeLimit:    options.TimeLimit,
		Progress:     func(done float64) { report(convertingShare * done) },
	})
	if errors.Is(err, context.Canceled) {
		return gltf.Result{}, nil, err
	}
	if err != nil {
		return gltf.Result{}, nil, fmt.Errorf("%s: %w", path, err)
	}
	reading.Progress = func(done float64) { report(convertingShare + (1-convertingShare)*done) }
	if converted.Scenes != nil {
		reading.Scene = "" // The tool has chosen.
	}
	read, err := gltf.Read(ctx, path, converted.GLB, reading)
	if err != nil {
		return gltf.Result{}, nil, err
	}
	read.Warnings = slices.Concat(converted.Warnings, read.Warnings)
	read.Outside = slices.Concat(converted.Outside, read.Outside)
	if converted.Scenes != nil {
		read.Scenes, read.Chosen = converted.Scenes, converted.Chosen
	}
	return read, converted.Files, nil
}
