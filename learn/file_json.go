package learn

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/pacrl/pacrl/internal/textfile"
)

// jsonFile is the JSON encoding of a [File]: the header's keys, then the knowledge.
type jsonFile struct {
	Header
	Knowledge json.RawMessage `json:"knowledge"`
}

// writeJSON writes the file as JSON, which its knowledge must be too.
func (f File) writeJSON(w io.Writer) error {
	if f.Format == 1 || !json.Valid(f.Knowledge) {
		return json.NewEncoder(w).Encode(jsonFile{f.Header, f.Knowledge})
	}
	// The encoder would hold copies of the knowledge, which may fill much of the memory.
	header, err := json.Marshal(f.Header)
	if err != nil {
		return err
	}
	for _, part := range [][]byte{bytes.TrimSuffix(header, []byte("}")), []byte(`,"knowledge":`), f.Knowledge, []byte("}\n")} {
		if _, err := w.Write(part); err != nil {
			return err
		}
	}
	return nil
}

func readJSON(r io.Reader) (File, error) {
	var saved jsonFile
	switch err := json.NewDecoder(textfile.NewReader(r)).Decode(&saved); {
	case saved.Format != 0 && saved.check() != nil: // a later format may not even decode
		return File{}, saved.check()
	case errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF):
		return File{}, errors.New("not a trained agent: the file is empty or cut short")
	case err != nil:
		return File{}, fmt.Errorf("not a trained agent: %w", err)
	case saved.Format == 0 || saved.Agent == "" || saved.Knowledge == nil:
		return File{}, fmt.Errorf("not a trained agent: it needs the keys %q, %q and %q", "format", "agent", "knowledge")
	}
	return File{saved.Header, saved.Knowledge}, nil
}
