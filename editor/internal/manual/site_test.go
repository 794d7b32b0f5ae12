package manual

import (
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"

	"github.com/squall/squall/docs"
)

func get(address string) *httptest.ResponseRecorder {
	answer := httptest.NewRecorder()
	site{docs.Files()}.ServeHTTP(answer, httptest.NewRequest(http.MethodGet, "/"+address, nil))
	return answer
}

func TestEveryLinkAndImageOfTheManualIsInTheProgram(t *testing.T) {
	local := regexp.MustCompile(`(?:href|src)="([^":#]+)[#"]`)
	seen := map[string]bool{"": true}
	for queue := []string{""}; len(queue) > 0; queue = queue[1:] {
		answer := get(queue[0])
		if answer.Code != http.StatusOK {
			t.Errorf("%s gives status %d", queue[0], answer.Code)
		}
		if !strings.HasPrefix(answer.Header().Get("Content-Type"), "text/html") {
			continue
		}
		for _, link := range local.FindAllStringSubmatch(answer.Body.String(), -1) {
			if !seen[link[1]] {
				seen[link[1]] = true
				queue = append(queue, link[1])
			}
		}
	}
	if !seen["rooms.md"] || !seen["images/editor.png"] {
		t.Errorf("the walk reached only %v", seen)
	}
}

func TestAPageHasItsTablesAndAnchors(t *testing.T) {
	page := get("editor.md").Body.String()
	for _, want := range []string{"<title>The editor", "<table>", `<h2 id="the-outliner">`} {
		if !strings.Contains(page, want) {
			t.Errorf("the page lacks %s", want)
		}
	}
	if code := get("absent.md").Code; code != http.StatusNotFound {
		t.Errorf("a page that is not there gives status %d", code)
	}
}
