package publishing

import (
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/squall/squall/internal/app/publish"
)

func TestServesOnlyThePackageShownUnderItsOwnPath(t *testing.T) {
	server, err := startPreviewServer()
	if err != nil {
		t.Fatal(err)
	}
	defer server.Close()
	server.Show([]publish.File{{Path: "old.json"}})
	address := server.Show([]publish.File{{Path: indexPage, Data: []byte("page")}, {Path: "a b/x.js", Data: []byte("code")}})
	if address.Hostname() != "127.0.0.1" {
		t.Errorf("it listens on %s", address.Host)
	}
	root := "http://" + address.Host + "/"
	for url, want := range map[string]string{
		address.String(): "200 text/html page", address.String() + "a%20b/x.js": "200 text/javascript code",
		address.String() + "old.json": "404", root: "404", root + indexPage: "404",
	} {
		response, err := http.Get(url)
		if err != nil {
			t.Fatal(err)
		}
		body, _ := io.ReadAll(response.Body)
		_ = response.Body.Close()
		kind, _, _ := strings.Cut(response.Header.Get("Content-Type"), ";")
		if got := response.Status[:4] + kind + " " + string(body); !strings.HasPrefix(got, want) {
			t.Errorf("%s gave %q, want %q", url, got, want)
		}
	}
}
