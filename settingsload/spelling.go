package settingsload

import (
	"math"
	"strings"

	"github.com/xrash/smetrics"
)

// nearest returns the known name most like name, and whether name looks like a slip for it.
func nearest(name string, known []string) (guess string, near bool) {
	name = strings.ToLower(cut(name, 64))
	least := math.MaxInt
	for _, candidate := range known {
		// A changed letter costs as much as one dropped and one added, like two that are swapped.
		distance := smetrics.WagnerFischer(name, strings.ToLower(candidate), 1, 1, 2)
		if candidate != "" && distance < least {
			guess, least = candidate, distance
		}
	}
	return guess, least <= 2
}
