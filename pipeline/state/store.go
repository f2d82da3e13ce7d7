package state

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"github.com/gofrs/flock"

	"automode/pathguard"
)

const (
	maxSessionBytes = 16 << 20
	// lockWait is long, since a lock is held for under a millisecond and dies with its holder.
	lockWait = 5 * time.Second
)

// errNewer marks a file that must be left as it is.
var errNewer = errors.New("was written by a newer automode; upgrade this one")

// Store is the state directory.
type Store struct {
	Dir string
}

// sessionPath hashes the id, which is the host's text and no file name.
func (s Store) sessionPath(host, id string) string {
	sum := sha256.Sum256([]byte(id))
	return filepath.Join(s.Dir, "sessions", host+"-"+hex.EncodeToString(sum[:12])+".json")
}

// Load returns a conversation's state. It needs no lock, as files are replaced atomically.
func (s Store) Load(host, id string) (*Session, error) {
	session, _, err := loadSession(s.sessionPath(host, id))
	return session, err
}

// loadSession reads the file at path. In the place of a damaged one it starts afresh, wary of
// what the lost record may have held.
func loadSession(path string) (session *Session, damaged bool, err error) {
	session = &Session{}
	data, err := pathguard.ReadFile(path, maxSessionBytes)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return session, false, nil
	}
	if err == nil {
		err = json.Unmarshal(data, session)
	}
	if session.Version > sessionVersion {
		return nil, false, fmt.Errorf("%s %w", path, errNewer)
	}
	if damaged = err != nil || session.Version != sessionVersion; damaged {
		session = &Session{Risks: []Risk{{Why: "may have been written, since the record of this conversation was damaged"}}}
	}
	return session, damaged, nil
}

// Commit applies changes to the latest state of a conversation, and saves it.
func (s Store) Commit(host, id string, changes Changes) error {
	if changes.Empty() {
		return nil
	}
	path := s.sessionPath(host, id)
	return locked(filepath.Join(s.Dir, "lock"), func() error {
		session, damaged, err := loadSession(path)
		if err != nil {
			return err
		}
		if damaged {
			if err := os.Rename(path, fmt.Sprintf("%s.damaged-%d", path, time.Now().UnixNano())); err != nil {
				return err
			}
		}
		if err := changes.Apply(session); err != nil {
			return err
		}
		session.Version, session.Host, session.ID = sessionVersion, host, id
		data, err := json.Marshal(session)
		if err != nil {
			return err
		}
		return pathguard.WriteState(path, data)
	})
}

// Sessions returns every conversation that can be read.
func (s Store) Sessions() ([]*Session, error) {
	dir := filepath.Join(s.Dir, "sessions")
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var sessions []*Session
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) != ".json" {
			continue
		}
		session, _, err := loadSession(filepath.Join(dir, entry.Name()))
		if err != nil {
			return nil, err
		}
		sessions = append(sessions, session)
	}
	return sessions, nil
}

// locked runs work while holding the lock file at path.
func locked(path string, work func() error) error {
	lock := flock.New(path, flock.SetFlag(os.O_CREATE|os.O_RDWR))
	held, err := lock.TryLock()
	if !held {
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			return err
		}
		ctx, cancel := context.WithTimeout(context.Background(), lockWait)
		defer cancel()
		_, err = lock.TryLockContext(ctx, 2*time.Millisecond)
	}
	if err != nil {
		return fmt.Errorf("cannot lock %s: %w", path, err)
	}
	defer lock.Close()
	return work()
}
