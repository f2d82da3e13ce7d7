package settingsload

import (
	"math"
	"reflect"
	"strconv"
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
		if distance < least {
			guess, least = candidate, distance
		}
	}
	return guess, least <= 2
}

// rightPlace finds the key of our files that name would be, were it in another section.
func rightPlace(name string) string {
	name = name[strings.LastIndexByte(name, '.')+1:]
	file := reflect.TypeFor[File]()
	sections := keysOf(file)
	if guess, near := nearest(name, sections); near {
		return guess
	}
	for i, section := range sections {
		if keys := file.Field(i).Type; keys.Kind() == reflect.Struct {
			if guess, near := nearest(name, keysOf(keys)); near {
				return section + "." + guess
			}
		}
	}
	return ""
}

// quote shows a piece of a file in a message.
func quote(text string) string { return strconv.Quote(cut(text, 80)) }

func cut(text string, characters int) string {
	for at := range text {
		if characters--; characters < 0 {
			return text[:at]
		}
	}
	return text
}
