package state

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"testing"
	"time"
)

// A file of each released format must keep opening whole.
func TestVersion1Opens(t *testing.T) {
	session, damaged, err := loadSession("testdata/session-v1.json")
	if err != nil || damaged {
		t.Fatal(damaged, err)
	}
	fields := reflect.ValueOf(*session)
	for i := range fields.NumField() {
		if fields.Field(i).IsZero() {
			t.Errorf("%s was not read", fields.Type().Field(i).Name)
		}
	}
	reader := Log{Path: "testdata/log-v1.jsonl"}.Reader()
	var records []Record
	if err := reader.Read(func(r Record) { records = append(records, r) }); err != nil || len(records) != 1 || records[0].Tokens != 2100 {
		t.Errorf("log: %v, %+v", err, records)
	}
}

func TestStaleClaimSavesNothing(t *testing.T) {
	store := Store{Dir: t.TempDir()}
	var changes Changes
	changes.Add(func(s *Session) { s.Counters.Total++ })
	changes.Claim(func(*Session) bool { return false })
	if err := store.Commit("host", "../../id", changes); !errors.Is(err, ErrStale) {
		t.Fatalf("got %v", err)
	}
	if session, _ := store.Load("host", "../../id"); !session.IsNew() {
		t.Errorf("saved %+v", session)
	}
}

func TestGrantExpires(t *testing.T) {
	session, now := &Session{}, time.Now()
	session.Grant(Denial{Fingerprint: "f"}, now)
	session.Grant(Denial{Fingerprint: "f"}, now)
	if len(session.Grants) != 1 || session.FindGrant("f", now) != 0 || session.FindGrant("f", now.Add(GrantLife)) != -1 {
		t.Errorf("grants: %+v", session.Grants)
	}
}

func TestLedgerNeverForgetsAMove(t *testing.T) {
	ledger := Ledger{}.With(File{Path: "/p/dir/moved", Origin: Moved}, File{Path: "/p/dir/moved", Origin: Created}).Without("/p")
	for i := range 2 * maxFiles {
		ledger = ledger.With(File{Path: "/p/" + strconv.Itoa(i), Origin: Created})
	}
	if len(ledger) != maxFiles || !ledger.HoldsMoved("/p/dir") {
		t.Errorf("%d entries, starting with %+v", len(ledger), ledger[0])
	}
}

func TestLogIsCappedAndCanBeFollowed(t *testing.T) {
	log := Log{Path: filepath.Join(t.TempDir(), "new", "log.jsonl"), MaxBytes: 4000}
	reader := log.Reader()
	var written, read []string
	for i := range 200 {
		written = append(written, strconv.Itoa(i))
		if err := log.Append(Record{Call: written[i]}); err != nil {
			t.Fatal(err)
		}
		if err := reader.Read(func(r Record) { read = append(read, r.Call) }); err != nil {
			t.Fatal(err)
		}
	}
	if !slices.Equal(read, written) {
		t.Errorf("followed %v", read)
	}
	if older, err := os.Stat(log.olderPath()); err != nil || older.Size() > log.MaxBytes*6/10 {
		t.Errorf("older file: %v, %v", older, err)
	}
}
