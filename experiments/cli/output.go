package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/pacrl/pacrl/internal/atomicfile"
)

// checkWritable finds a bad path before the game is played, and changes nothing. An empty path is fine.
func checkWritable(path string) error {
	if path == "" {
		return nil
	}
	info, err := os.Stat(path)
	if err == nil && !info.Mode().IsRegular() && !info.IsDir() {
		return nil // opening and closing a pipe would end its reader's input
	}
	isNew := errors.Is(err, fs.ErrNotExist)
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	if err := file.Close(); err != nil || !isNew {
		return err
	}
	return os.Remove(path)
}

// writeOutput writes a file, unless the path is empty. If write fails, an older file stays as it was.
func writeOutput(cmd *cobra.Command, path string, write func(io.Writer) error) error {
	if path == "" {
		return nil
	}
	var content bytes.Buffer
	if err := write(&content); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	if err := replaceFile(path, content.Bytes()); err != nil {
		return err
	}
	cmd.PrintErrln("wrote", path)
	return nil
}

// replaceFile is [streamFile] for content that is in memory.
func replaceFile(path string, content []byte) error {
	return streamFile(path, func(w io.Writer) error {
		_, err := w.Write(content)
		return err
	})
}

// streamFile writes a file that the user named, in one step. It follows a
// link and keeps the permissions. What cannot be replaced is written in place:
// a pipe, a device, standard output, or a file in a folder that is not writable.
func streamFile(path string, write func(io.Writer) error) error {
	target := path
	if _, err := os.Lstat(path); err == nil {
		target, _ = filepath.EvalSymlinks(path)
	}
	old, err := os.Stat(path)
	exists := err == nil
	stdout, _ := os.Stdout.Stat()
	if target == "" || exists && (!old.Mode().IsRegular() || os.SameFile(old, stdout)) {
		return writeInPlace(path, write)
	}
	file, err := atomicfile.Disk{}.Create(target)
	if exists && errors.Is(err, fs.ErrPermission) {
		return writeInPlace(path, write)
	} else if err != nil {
		return err
	}
	defer file.Discard()
	if exists {
		_ = os.Chmod(file.TempPath(), old.Mode().Perm()) // some file systems have no permissions
	}
	if err := write(file); err != nil {
		return err
	}
	if err := file.Sync(); err != nil {
		return err
	}
	return file.Commit()
}

func writeInPlace(path string, write func(io.Writer) error) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o666)
	if err != nil {
		return err
	}
	return errors.Join(write(file), file.Close())
}
