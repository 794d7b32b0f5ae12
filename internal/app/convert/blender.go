package convert

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/squall/squall/viewport/scene/gltf"
)

//go:embed blender.py
var blenderScript []byte

// The files that Squall and its script pass in the job's folder.
const (
	scriptFile  = "squall_export.py"
	requestFile = "request.json"
	reportFile  = "report.json"
)

type blenderRequest struct {
	Path         string `json:"path"`
	Format       string `json:"format"`
	Scene        string `json:"scene"`
	AllowOutside bool   `json:"allowOutside"`
}

type blenderReport struct {
	Error string `json:"error"`
	// OutsideLibrary is a linked .blend file that the level may not use.
	OutsideLibrary string   `json:"outsideLibrary"`
	Warnings       []string `json:"warnings"`
	Outside        []string `json:"outside"`
	Files          []string `json:"files"`
	Scenes         []string `json:"scenes"`
	Chosen         int      `json:"chosen"`
}

func (j *job) runBlender(ctx context.Context) (Result, error) {
	names := map[Format]string{Blend: "blend", FBX: "fbx", OBJ: "obj"}
	request, err := json.Marshal(blenderRequest{Path: j.path, Format: names[j.format], Scene: j.Scene, AllowOutside: j.AllowOutside})
	if err != nil {
		return Result{}, err
	}
	script := filepath.Join(j.folder, scriptFile)
	if err := errors.Join(os.WriteFile(script, blenderScript, 0o600), os.WriteFile(filepath.Join(j.folder, requestFile), request, 0o600)); err != nil {
		return Result{}, err
	}
	// The factory settings leave out the user's add-ons, and any preference that trusts the file's scripts.
	err = j.run(ctx, "--background", "--factory-startup", "--disable-autoexec", "-noaudio", "--python-exit-code", "1", "--python", script)
	if err != nil {
		return Result{}, err
	}
	report, err := j.readReport()
	if err != nil {
		return Result{}, err
	}
	glb, err := j.readOutput()
	if err != nil {
		return Result{}, err
	}
	return Result{GLB: glb, Warnings: report.Warnings, Outside: report.Outside, Files: report.Files, Scenes: report.Scenes, Chosen: report.Chosen}, nil
}

// readReport returns what the script found, or the reason why it refused the level.
func (j *job) readReport() (report blenderReport, err error) {
	text, err := os.ReadFile(filepath.Join(j.folder, reportFile))
	if err != nil || json.Unmarshal(text, &report) != nil {
		return report, j.noOutputError()
	}
	if report.OutsideLibrary != "" {
		return report, fmt.Errorf("the linked file %q cannot be used: %w", report.OutsideLibrary, gltf.ErrOutside)
	}
	if report.Error != "" {
		return report, errors.New(report.Error)
	}
	return report, nil
}
