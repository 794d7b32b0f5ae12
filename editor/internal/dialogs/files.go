package dialogs

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/squall/squall/editor/internal/ui"
)

// A File says which file to ask for. Fyne's own save dialog is not used, because it empties the
// chosen file before the program sees it.
type File struct {
	Title, Verb string
	// Folder is where to start; "" is the home folder.
	Folder string
	// Extensions, such as ".squall", are the files listed. None lists every file.
	Extensions []string
	// Name, if given, asks where to write, and is the name offered. The first extension is added
	// to a name that lacks one of them, and replacing a file is confirmed.
	Name string
	// NoReplace refuses a name that is taken.
	NoReplace bool
}

type filePicker struct {
	File
	window  fyne.Window
	chosen  func(path string)
	dialog  *Dialog
	entries []os.DirEntry
	folder  *ui.TextField
	list    *widget.List
	name    *nameEntry
	problem *ui.Note
}

// Pick asks for a file. A whole path may be typed in place of a name. It touches nothing on disk.
func Pick(window fyne.Window, file File, chosen func(path string)) {
	p := &filePicker{File: file, window: window, chosen: chosen, problem: ui.NewNote("", theme.ColorNameError)}
	p.folder = ui.NewTextField(func(text string) error {
		p.enter(Resolve(p.Folder, text))
		return nil
	})
	p.name = newNameEntry(func() { p.dialog.Close() })
	p.name.PlaceHolder = "Name or path"
	p.name.OnSubmitted = func(string) { p.submit() }
	p.name.SetText(SafeName(file.Name))
	p.list = widget.NewList(func() int { return len(p.entries) },
		func() fyne.CanvasObject {
			return ui.Inset(ui.Gap, 0, ui.Strip(widget.NewIcon(nil), ui.NewLabel("")))
		}, p.showRow)
	p.list.HideSeparators = true
	p.list.OnSelected = p.selected

	home, _ := os.UserHomeDir() // without one, the working folder will do
	p.enter(home)
	if file.Folder != "" {
		p.enter(file.Folder)
	}
	p.problem.SetText("")
	top := container.NewBorder(nil, nil, ui.Strip(
		ui.NewTool(ui.IconUp, "Parent folder", func() { p.enter(filepath.Dir(p.Folder)) }),
		ui.NewTool(ui.IconHome, "Home folder", func() { p.enter(home) }),
	), nil, p.folder)
	p.dialog = Show(window, file.Title, container.NewBorder(top, ui.Rows(p.problem, p.name), nil, nil, ui.Bar(p.list)),
		fyne.NewSize(620, 460), Cancel, Answer{Label: file.Verb, Run: p.submit, Stay: true})
	window.Canvas().Focus(p.name)
	p.name.TypedShortcut(&fyne.ShortcutSelectAll{})
}

// SafeName keeps an author's text from being read as a path.
func SafeName(text string) string { return strings.Map(safeInName, text) }

func safeInName(r rune) rune {
	if r < ' ' || strings.ContainsRune(`/\:*?"<>|`, r) {
		return '-'
	}
	return r
}

func (p *filePicker) wanted(name string) bool {
	return len(p.Extensions) == 0 || slices.Contains(p.Extensions, strings.ToLower(filepath.Ext(name)))
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func (p *filePicker) isFolder(entry os.DirEntry) bool {
	return entry.IsDir() || entry.Type()&os.ModeSymlink != 0 && isFolder(filepath.Join(p.Folder, entry.Name()))
}

func (p *filePicker) enter(folder string) {
	folder, _ = filepath.Abs(folder) // a failure shows as ReadDir's
	entries, err := os.ReadDir(folder)
	if err != nil {
		p.problem.SetText(Sentence(err.Error()))
		return
	}
	p.Folder = folder
	p.entries = slices.DeleteFunc(entries, func(e os.DirEntry) bool {
		return strings.HasPrefix(e.Name(), ".") || !p.isFolder(e) && !p.wanted(e.Name())
	})
	rank := func(entry os.DirEntry) int { // folders come first
		if p.isFolder(entry) {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(p.entries, func(a, b os.DirEntry) int {
		return cmp.Or(rank(a)-rank(b), strings.Compare(strings.ToLower(a.Name()), strings.ToLower(b.Name())))
	})
	p.problem.SetText("")
	p.folder.SetText(folder)
	p.list.UnselectAll()
	p.list.ScrollToOffset(0) // ScrollToTop crashes on a list that has not been shown
	p.list.Refresh()
}

func (p *filePicker) showRow(index int, row fyne.CanvasObject) {
	strip := row.(*fyne.Container).Objects[0].(*fyne.Container)
	icon := ui.IconFile
	if p.isFolder(p.entries[index]) {
		icon = ui.IconOpen
	}
	strip.Objects[0].(*widget.Icon).SetResource(icon)
	strip.Objects[1].(*ui.Label).SetText(p.entries[index].Name())
	strip.Layout.Layout(strip.Objects, strip.Size())
}

func (p *filePicker) selected(index int) {
	if entry := p.entries[index]; p.isFolder(entry) {
		p.enter(filepath.Join(p.Folder, entry.Name()))
	} else {
		p.name.SetText(entry.Name())
	}
	p.window.Canvas().Focus(p.name)
}

// Resolve reads a path as it is pasted from a shell or a file manager. A relative one starts in folder.
func Resolve(folder, text string) string {
	text = strings.Trim(strings.TrimSpace(text), `"`)
	if home, err := os.UserHomeDir(); err == nil && (text == "~" || strings.HasPrefix(text, "~/")) {
		text = home + text[1:]
	}
	if filepath.IsAbs(text) {
		return filepath.Clean(text)
	}
	return filepath.Join(folder, text)
}

func (p *filePicker) submit() {
	path := Resolve(p.Folder, p.name.Text)
	writing := p.Name != ""
	if isFolder(path) {
		p.name.SetText("")
		p.enter(path)
		return
	}
	if writing && !p.wanted(path) {
		path += p.Extensions[0]
	}
	finish := func() {
		p.dialog.Close()
		p.chosen(path)
	}
	_, err := os.Stat(path)
	exists := err == nil
	switch {
	case !writing && !exists:
		p.problem.SetText(fmt.Sprintf("There is no file %s.", path))
	case writing && !isFolder(filepath.Dir(path)):
		p.problem.SetText(fmt.Sprintf("There is no folder %s.", filepath.Dir(path)))
	case writing && exists && p.NoReplace:
		p.problem.SetText(fmt.Sprintf("%s already exists. Choose another name.", filepath.Base(path)))
	case writing && exists:
		Ask(p.window, "Replace the file?", path+" already exists.", Cancel, Answer{Label: "Replace", Run: finish})
	default:
		finish()
	}
}
