//go:build !linux

package pathguard

import "os"

func renameQuickly(from, to string) error { return os.Rename(from, to) }
