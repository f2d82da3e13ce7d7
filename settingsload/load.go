package settingsload

import "errors"

// Offer is what one file of a repository would add if it were trusted.
type Offer struct{}

// Load reads and merges the settings.
func Load(Request) (*Settings, error) { return &Settings{}, nil }

// SaveClassifier returns the text of our settings file before and after c's keys are set.
func SaveClassifier(string, Classifier) (before, after []byte, err error) {
	return nil, nil, errors.ErrUnsupported
}
