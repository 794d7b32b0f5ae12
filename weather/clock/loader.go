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
	"github.com/squall/squall/weather/pack"
	"github.com/squall/squall/weather/shelter"
)

// downloadTime is how long a message's files are awaited before they are asked for again.
const downloadTime = 2 * time.Minute

// A loader makes the world of each message, and downloads only the files that the last one did not use.
type loader struct {
	base string
	kept map[string][]byte // by hash
}

func (l *loader) load(ctx context.Context, message news) (*weather.World, error) {
	ctx, cancel := context.WithTimeout(ctx, downloadTime)
	defer cancel()
	earlier, used := l.kept, map[string][]byte{}
	l.kept = used
	byHash := func(hash string) (data []byte, err error) {
		if text, ok := message.pushed[hash]; ok {
			data = []byte(text)
		} else if data = earlier[hash]; data == nil {
			data, err = l.download(ctx, hash)
		}
		used[hash] = data
		return data, err
	}
	world, byPath, err := loadRelease(message.Release, byHash)
	if err != nil {
		return nil, fmt.Errorf("release %.12s: %w", message.Release, err)
	}
	return message.Direct(world, byPath, byHash)
}

func loadRelease(id string, byHash func(string) ([]byte, error)) (world *weather.World, byPath func(string) ([]byte, error), err error) {
	manifest, err := parse(byHash, id, pack.ParseManifest)
	if err != nil {
		return nil, nil, err
	}
	hashes := map[string]string{}
	for _, file := range manifest.Files {
		hashes[file.Path] = file.SHA256
	}
	byPath = func(path string) ([]byte, error) {
		if hashes[path] == "" {
			return nil, fmt.Errorf("%s: %w", path, fs.ErrNotExist)
		}
		return byHash(hashes[path])
	}
	document, err := parse(byPath, pack.WorldFile, func(data []byte) (weather.Document, error) { return weather.Parse(data) })
	if err != nil {
		return nil, nil, err
	}
	options := []weather.Option{weather.WithAssets(byPath)}
	for _, place := range document.Places {
		path := pack.ShelterFile(place.Scene)
		if hashes[path] == "" {
			continue
		}
		baked, err := parse(byPath, path, shelter.Decode)
		if err != nil {
			return nil, nil, err
		}
		delete(hashes, path) // places share maps
		options = append(options, weather.WithShelter(place.Scene, baked))
	}
	world, err = weather.New(document, options...)
	return world, byPath, err
}

func parse[T any](read func(string) ([]byte, error), name string, decode func([]byte) (T, error)) (value T, err error) {
	data, err := read(name)
	if err != nil {
		return value, err
	}
	return decode(data)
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
