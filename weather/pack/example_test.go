package pack_test

import (
	"embed"
	"fmt"
	"io/fs"
	"log"

	"github.com/squall/squall/weather/pack"
)

func ExampleOpen() {
	p, err := pack.Open("testdata/harbour") // or a .zip
	if err != nil {
		log.Fatal(err)
	}
	sample, err := p.World().Sample("quay", 19)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(p.Manifest().Name, "is in", sample.State)
	// Output: Harbour is in mist
}

//go:embed testdata/harbour
var embedded embed.FS

// A game can carry its weather inside its own binary.
func ExampleLoad() {
	folder, err := fs.Sub(embedded, "testdata/harbour")
	if err != nil {
		log.Fatal(err)
	}
	p, err := pack.Load(folder)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(p.World().Places())
	// Output: [quay]
}
