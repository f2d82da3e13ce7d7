//go:build !unix

package pathguard

import "io/fs"

// hasOtherNames cannot tell here: Windows gives the count only for a file that is open.
func hasOtherNames(fs.FileInfo) bool { return false }
