package cli

import (
	"os"
	"strings"
)

// No test may find a model server that happens to run on this machine.
func init() { localServers = strings.Fields(os.Getenv("TEST_LOCAL_SERVERS")) }
