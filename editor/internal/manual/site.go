package manual

import (
	"bytes"
	_ "embed"
	"html/template"
	"io/fs"
	"net/http"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
)

//go:embed page.html
var pageSource string

var (
	pageTemplate = template.Must(template.New("page").Parse(pageSource))
	markdown     = goldmark.New(goldmark.WithExtensions(extension.Table), goldmark.WithParserOptions(parser.WithAutoHeadingID()))
	// sourceLink is a link into the source tree, which an installed program does not have.
	sourceLink = regexp.MustCompile(`\[([^]]*)\]\(\.\./[^)]*\)`)
)

// A site serves each Markdown page as HTML under its own name, so that links between pages need no change.
type site struct{ files fs.FS }

type entry struct{ File, Title string }

func (s site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	name := strings.TrimPrefix(r.URL.Path, "/")
	if name == "" {
		name = "editor.md"
	}
	if path.Ext(name) != ".md" {
		http.ServeFileFS(w, r, s.files, name)
		return
	}
	page, err := s.render(name)
	if err != nil {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	_, _ = w.Write(page) // the reader has gone
}

func (s site) render(name string) ([]byte, error) {
	source, err := fs.ReadFile(s.files, name)
	if err != nil {
		return nil, err
	}
	var body, page bytes.Buffer
	if err := markdown.Convert(sourceLink.ReplaceAll(source, []byte("$1")), &body); err != nil {
		return nil, err
	}
	err = pageTemplate.Execute(&page, struct {
		entry
		Contents []entry
		Body     template.HTML
	}{entry{name, titleOf(source)}, s.contents(), template.HTML(body.String())})
	return page.Bytes(), err
}

// contents lists the pages, with the two that a newcomer needs first.
func (s site) contents() (pages []entry) {
	names, _ := fs.Glob(s.files, "*.md") // the pattern is valid
	first := []string{"tutorial.md", "editor.md"}
	rest := slices.DeleteFunc(names, func(name string) bool { return slices.Contains(first, name) })
	for _, name := range slices.Concat(first, rest) {
		if source, err := fs.ReadFile(s.files, name); err == nil {
			pages = append(pages, entry{name, titleOf(source)})
		}
	}
	return pages
}

var heading = regexp.MustCompile(`(?m)^# .*$`)

func titleOf(source []byte) string {
	return strings.TrimPrefix(string(heading.Find(source)), "# ")
}
