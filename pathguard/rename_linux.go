package pathguard

import (
	"os"

	"golang.org/x/sys/unix"
)

// renameQuickly swaps the two files if it can, since ext4 starts a write to disk at each rename over a file.
func renameQuickly(from, to string) error {
	if unix.Renameat2(unix.AT_FDCWD, from, unix.AT_FDCWD, to, unix.RENAME_EXCHANGE) != nil {
		return os.Rename(from, to)
	}
	return os.Remove(from)
}
