package store

import (
	"context"
	"errors"
	"fmt"
	"os"
	"syscall"
	"time"

	"github.com/gofrs/flock"
)

// Lock is one of a folder's locks, and the way to hold it.
type Lock struct {
	file   string
	shared bool
}

const setupLockFile, workLockFile = ".setup.lock", ".lock"

// SetupLock is held by whoever checks or replaces the manifest.
func SetupLock() Lock { return Lock{setupLockFile, false} }

// WorkLock is held alone by whoever writes or moves the outputs.
func WorkLock() Lock { return Lock{workLockFile, false} }

// SharedWorkLock is the work lock as shards hold it, which only add trials.
func SharedWorkLock() Lock { return Lock{workLockFile, true} }

// Lock takes a lock, and calls waiting if it has to wait. The system frees the lock if the process is killed.
func (f Folder) Lock(ctx context.Context, l Lock, waiting func()) (unlock func(), err error) {
	lock := flock.New(f.Path(l.file), flock.SetFlag(os.O_CREATE|os.O_RDWR), flock.SetPermissions(0o666))
	try, wait := lock.TryLock, lock.TryLockContext
	if l.shared {
		try, wait = lock.TryRLock, lock.TryRLockContext
	}
	held, err := try()
	if err == nil && !held {
		waiting()
		_, err = wait(ctx, 20*time.Millisecond)
	}
	if err != nil && !hasNoLocks(err) {
		return nil, fmt.Errorf("locking %s: %w", f.Dir, err)
	}
	return func() { _ = lock.Unlock() }, nil
}

// IsLocked reports whether a process holds a lock so that it cannot be taken now.
func (f Folder) IsLocked(l Lock) (locked bool) {
	ctx, giveUp := context.WithCancel(context.Background())
	defer giveUp()
	if unlock, err := f.Lock(ctx, l, func() { locked = true; giveUp() }); err == nil {
		unlock()
	}
	return locked
}

// hasNoLocks recognises the errors of file systems without locks, on which
// work goes on unguarded. NFS without its lock daemon gives ENOLCK, and Cray's
// DVS gives Linux's internal ENOTSUPP.
func hasNoLocks(err error) bool {
	const enotsupp = syscall.Errno(524)
	return errors.Is(err, errors.ErrUnsupported) || errors.Is(err, syscall.ENOLCK) || errors.Is(err, enotsupp)
}
