package store

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// EventsFolder has a folder for each training, with the event file that
// TensorBoard follows. That file goes by the agent's name, so the trial keeps a
// copy under its key, which outlives a change of config and travels in a merge.
const EventsFolder = "tensorboard"

const eventsFile = ".events"

func shownEvents(name, key string) string {
	return filepath.Join(EventsFolder, name, "events.out.tfevents."+key+".pacrl")
}

// EventFolders returns the folders in [EventsFolder] that pacrl made. Any others are the user's.
func (f Folder) EventFolders() (names []string) {
	files, _ := fs.Glob(os.DirFS(f.Dir), filepath.ToSlash(shownEvents("*", "*")))
	for _, file := range files {
		names = append(names, filepath.Dir(file))
	}
	return slices.Compact(names)
}

// Events returns the trial's copy of its event file, or nothing.
func (f Folder) Events(id ID) []byte {
	data, _ := os.ReadFile(f.Path(id.file(eventsFile)))
	return data
}

// SaveEvents replaces the trial's copy of its event file.
func (w *TrialWriter) SaveEvents(data []byte) error {
	return w.stream(eventsFile, func(file io.Writer) error {
		_, err := file.Write(data)
		return err
	})
}

// EventFile is an event file that grows while TensorBoard reads it.
type EventFile struct{ file *os.File }

// CreateEvents empties the trial's event file in the folder of that name. It
// stays the same file, because TensorBoard may have it open.
func (f Folder) CreateEvents(id ID, name string) (EventFile, error) {
	path := f.Path(shownEvents(name, id.Key))
	if err := f.Disk.MkdirAll(filepath.Dir(path)); err != nil {
		return EventFile{}, DiskError{err}
	}
	f.hideOtherEvents(id, name)
	file, err := os.Create(path)
	return EventFile{file}, diskError(err)
}

// Append hands records to the system at once, so that a reader sees them.
func (e EventFile) Append(records []byte) error {
	_, err := e.file.Write(records)
	return diskError(err)
}

// Close closes the file.
func (e EventFile) Close() error { return diskError(e.file.Close()) }

// ShowEvents gives the folder of that name the trial's events, unless it has them.
func (f Folder) ShowEvents(id ID, name string) error {
	stored, shown := f.Path(id.file(eventsFile)), shownEvents(name, id.Key)
	if size(stored) <= size(f.Path(shown)) {
		return nil
	}
	f.hideOtherEvents(id, name)
	return f.Copy(stored, shown)
}

// hideOtherEvents removes the file of a trial that had the name before, as when a sweep gets another winner.
func (f Folder) hideOtherEvents(id ID, name string) {
	others, _ := fs.Glob(os.DirFS(f.Dir), filepath.ToSlash(shownEvents(name, "*")))
	for _, other := range others {
		if filepath.FromSlash(other) != shownEvents(name, id.Key) {
			_ = f.Disk.Remove(f.Path(other))
		}
	}
}

func size(path string) int64 {
	info, err := os.Stat(path)
	if err != nil {
		return 0
	}
	return info.Size()
}
