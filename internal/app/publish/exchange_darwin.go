package publish

import "golang.org/x/sys/unix"

func exchangeAtOnce(a, b string) error { return unix.RenamexNp(a, b, unix.RENAME_SWAP) }
