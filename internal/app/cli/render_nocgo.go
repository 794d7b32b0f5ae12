//go:build !cgo

package cli

import "errors"

func init() {
	register[renderCmd](looking, 30, "render", "Draw a picture (not in this build).", `cmd:"" passthrough:""`)
}

type renderCmd struct {
	Arguments []string `arg:"" optional:""`
}

func (*renderCmd) Run(*Env) error {
	return errors.New(`this build cannot draw, because it was made without cgo; build one with "make build"`)
}
