package convert

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/squall/squall/viewport/scene/gltf"
)

// The files that glTF Transform is given. Their names are fixed, because Windows runs it through a shell.
const (
	inputFile  = "input.gltf"
	binaryFile = "input.bin"
	absentFile = "absent.png" // is empty, and stands for each texture that cannot be used
)

func (j *job) runTransform(ctx context.Context, data []byte) (Result, error) {
	var result Result
	if err := j.writeInput(data, &result); err != nil {
		return Result{}, err
	}
	verb := "copy" // which decodes Draco, as every command does
	if j.format == KTX2 {
		verb = "ktxdecompress"
	}
	err := j.run(ctx, verb, inputFile, outputFile)
	if err != nil {
		return Result{}, err
	}
	result.GLB, err = j.readOutput()
	return result, err
}

// writeInput writes the scene for the tool, with each of its files named by the path that Squall's
// own reader would use. So the same spellings work, and nothing is read from where that reader would not go.
func (j *job) writeInput(data []byte, result *Result) error {
	needs, err := gltf.ReadNeeds(j.path, data, j.AllowOutside)
	if err != nil {
		return err
	}
	result.Files = needs.Paths()
	var document map[string]json.RawMessage
	if err := json.Unmarshal(needs.JSON, &document); err != nil {
		return err
	}
	buffer := func(uri string) (string, error) {
		if uri == "" {
			return binaryFile, nil
		}
		file := needs.Files[uri]
		if file.Err != nil {
			return "", fmt.Errorf("the buffer %.300q cannot be read: %w", uri, file.Err)
		}
		return url.PathEscape(file.Path), nil
	}
	image := func(uri string) (string, error) {
		file := needs.Files[uri]
		switch {
		case file.Err == nil:
			return url.PathEscape(file.Path), nil
		case errors.Is(file.Err, gltf.ErrOutside):
			result.Outside = append(result.Outside, uri)
		default:
			result.Warnings = append(result.Warnings, fmt.Sprintf("the texture %.300q is left out: %v", uri, file.Err))
		}
		return absentFile, nil
	}
	if err := errors.Join(replaceURIs(document, "buffers", buffer), replaceURIs(document, "images", image)); err != nil {
		return err
	}
	text, err := json.Marshal(document)
	if err != nil {
		return err
	}
	write := func(name string, data []byte) error { return os.WriteFile(filepath.Join(j.folder, name), data, 0o600) }
	return errors.Join(write(inputFile, text), write(binaryFile, needs.Binary), write(absentFile, nil))
}

// replaceURIs replaces the URI of each entry in a list, unless its data is embedded. An entry
// with no URI is asked about as "", and stays as it is if the answer is the same.
func replaceURIs(document map[string]json.RawMessage, list string, replace func(uri string) (string, error)) error {
	if document[list] == nil {
		return nil
	}
	var entries []map[string]any
	err := json.Unmarshal(document[list], &entries)
	if err != nil {
		return fmt.Errorf("%s: %w", list, err)
	}
	for _, entry := range entries {
		uri, _ := entry["uri"].(string)
		if entry == nil || strings.HasPrefix(uri, "data:") {
			continue
		}
		replaced, err := replace(uri)
		if err != nil {
			return err
		}
		if replaced != uri {
			entry["uri"] = replaced
		}
	}
	document[list], err = json.Marshal(entries)
	return err
}
