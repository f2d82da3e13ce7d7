package project

import (
	"context"
	"time"
)

// describeTime is how long a call waits for git describe.
const describeTime = time.Second

// NearestTag returns what git describe --abbrev=0 prints now, or "" if git does not say.
func (r *Repository) NearestTag(lightweight bool) string {
	if tag, asked := r.nearestTags[lightweight]; asked {
		return tag
	}
	args := []string{"describe", "--abbrev=0"}
	if lightweight {
		args = append(args, "--tags")
	}
	ctx, cancel := context.WithTimeout(context.Background(), describeTime)
	defer cancel()
	tag, cut, _ := r.run(ctx, args...)
	if cut {
		tag = ""
	}
	if r.nearestTags == nil {
		r.nearestTags = map[bool]string{}
	}
	r.nearestTags[lightweight] = tag
	return tag
}
