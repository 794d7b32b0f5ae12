//go:build soak

package web

import "testing"

func TestSoakJavaScriptAgreesWithGo(t *testing.T) { checkAgreement(t, 1000, 2000) }
