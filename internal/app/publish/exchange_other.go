//go:build !linux && !darwin

package publish

import "errors"

func exchangeAtOnce(_, _ string) error { return errors.ErrUnsupported }
