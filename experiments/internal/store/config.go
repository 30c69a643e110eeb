package store

import (
	"bytes"
	"encoding/json"
	"os"

	"go.yaml.in/yaml/v4"
)

// HasConfig reports whether the folder has a config.yaml with anything in it.
func (f Folder) HasConfig() bool {
	info, err := os.Stat(f.Path(ConfigFile))
	return err == nil && info.Size() > 0
}

// WriteConfig replaces config.yaml, and waits until it is on the disk.
func (f Folder) WriteConfig(text []byte) error { return f.Disk.WriteBytes(f.Path(ConfigFile), text) }

// ConfigDiffers reports whether the folder has a config.yaml that says something other than a manifest.
func (f Folder) ConfigDiffers(m Manifest) bool {
	return f.HasConfig() && !bytes.Equal(f.configJSON(), asJSON(m.Config))
}

func (f Folder) configJSON() json.RawMessage {
	text, _ := ReadLimited(f.Path(ConfigFile), maxManifestBytes)
	return asJSON(text)
}

// asJSON spells YAML in one way. It returns nil for text that is not YAML.
func asJSON(text []byte) json.RawMessage {
	var plain any
	if yaml.Unmarshal(text, &plain) != nil {
		return nil
	}
	text, _ = json.Marshal(plain)
	return text
}

// RecoverManifest returns what config.yaml tells of a manifest that is damaged
// or gone: its name and its config, or neither. It reports false if the folder
// was never a results folder, and so any manifest.json there is someone else's.
func (f Folder) RecoverManifest() (m Manifest, ok bool) {
	var named struct{ Name string }
	if m.Config = f.configJSON(); json.Unmarshal(m.Config, &named) == nil {
		m.Name = named.Name
	}
	wasSetUp, wasPlayed := f.Has(setupLockFile), m.Name != "" && f.Has(trialsFolder)
	if f.Has(ManifestFile) {
		return m, wasSetUp || wasPlayed // a copy may lack the lock
	}
	return m, wasSetUp && wasPlayed
}
