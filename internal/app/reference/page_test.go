package main

import (
	"bytes"
	"os"
	"testing"
)

func TestThePageIsCurrent(t *testing.T) {
	written, err := os.ReadFile("../../../" + pagePath)
	if err != nil || !bytes.Equal(written, page()) {
		t.Errorf("%s is out of date; run \"go run ./internal/app/reference\" (%v)", pagePath, err)
	}
}
