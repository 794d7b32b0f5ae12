package gltf_test

import (
	"context"
	"crypto/rand"
	"errors"
	"image"
	"io"
	"testing"

	"github.com/squall/squall/viewport/scene/gltf"
)

func TestCancelDoesNotWaitForADecoder(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	// This decoder stands for a huge texture: it does not finish until the test has.
	decode := func(io.Reader) (image.Image, error) {
		cancel()
		<-t.Context().Done()
		return nil, io.ErrUnexpectedEOF
	}
	size := func(io.Reader) (image.Config, error) { return image.Config{Width: 1, Height: 1}, nil }
	magic := rand.Text() // Formats stay registered, so each run needs its own.
	image.RegisterFormat("png", magic, decode, size)

	file := square(texturedWith(embedded([]byte(magic))))
	_, err := gltf.Open(ctx, "level.gltf", func(string) ([]byte, error) { return file, nil }, gltf.Options{})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled load gave %v", err)
	}
}

func TestCancelStopsEncoding(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := gltf.EncodeContext(ctx, read(t, square()).Scene); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled encoding gave %v", err)
	}
}
