package clock

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"time"

	"github.com/squall/squall/internal/base/wire"
	"github.com/squall/squall/weather"
	"github.com/squall/squall/weather/internal/scenefile"
	"github.com/squall/squall/weather/pack"
)

// downloadTime is how long a message's files are awaited before they are asked for again.
const downloadTime = 2 * time.Minute

// A loader makes the world of each message, and downloads only the files that the last one did not use.
type loader struct {
	base string
	kept map[string][]byte // by hash

	// The maps and the world of the last release are kept, so that a cue does not have them read again.
	release string
	maps    scenefile.Maps
	world   *weather.World
}

func (l *loader) load(ctx context.Context, message update) (*weather.World, error) {
	ctx, cancel := context.WithTimeout(ctx, downloadTime)
	defer cancel()
	earlier, used := l.kept, map[string][]byte{}
	l.kept = used
	byHash := func(hash string) (data []byte, err error) {
		text, pushed := message.pushed[hash]
		switch {
		case pushed:
			data = []byte(text)
		case earlier[hash] != nil:
			data = earlier[hash]
		default:
			data, err = l.download(ctx, hash)
		}
		used[hash] = data
		return data, err
	}
	if message.Release != l.release {
		l.release = message.Release
		l.maps = scenefile.Maps{}
		l.world = nil
	}
	if l.world != nil && len(message.Live) == 0 {
		l.kept = earlier
		return message.Direct(l.world, nil, nil)
	}
	world, byPath, err := l.loadRelease(byHash)
	if err != nil {
		return nil, fmt.Errorf("release %.12s: %w", message.Release, err)
	}
	l.world = world
	return message.Direct(world, byPath, byHash)
}

// A readFunc returns a file, by its path in a release or by its hash.
type readFunc = func(string) ([]byte, error)

// loadRelease returns the release's world, and a way to read its files. Its id is the hash of its manifest.
func (l *loader) loadRelease(byHash readFunc) (*weather.World, readFunc, error) {
	data, err := byHash(l.release)
	if err != nil {
		return nil, nil, err
	}
	manifest, err := pack.ParseManifest(data)
	if err != nil {
		return nil, nil, err
	}
	hashes := map[string]string{}
	for _, file := range manifest.Files {
		hashes[file.Path] = file.SHA256
	}
	listed := func(path string) bool { return hashes[path] != "" }
	for path := range l.maps {
		if _, err := byHash(hashes[path]); err != nil { // It counts as used, so that the next release finds it kept.
			return nil, nil, err
		}
	}
	byPath := func(path string) ([]byte, error) {
		if !listed(path) {
			return nil, fmt.Errorf("%s: %w", path, fs.ErrNotExist)
		}
		return byHash(hashes[path])
	}
	world, err := l.loadWorld(listed, byPath)
	return world, byPath, err
}

func (l *loader) loadWorld(listed func(path string) bool, byPath readFunc) (*weather.World, error) {
	data, err := byPath(pack.WorldFile)
	if err != nil {
		return nil, err
	}
	document, err := weather.Parse(data)
	if err != nil {
		return nil, err
	}
	options, err := l.maps.Options(document.Places, listed, byPath)
	if err != nil {
		return nil, err
	}
	return weather.New(document, append(options, weather.WithAssets(byPath))...)
}

func (l *loader) download(ctx context.Context, hash string) ([]byte, error) {
	body, err := wire.Get(ctx, l.base+wire.FilesPath+url.PathEscape(hash))
	if err != nil {
		return nil, err
	}
	defer func() { _ = body.Close() }()
	data, err := io.ReadAll(io.LimitReader(body, wire.MaxFile))
	if err != nil {
		return nil, err
	}
	if wire.Hash(data) != hash {
		return nil, fmt.Errorf("the file %.12s was damaged on its way", hash)
	}
	return data, nil
}
