// Reference writes docs/parameters.md from the parameter table. Run it with "make docs".
package main

import (
	"log"
	"os"
)

const pagePath = "docs/parameters.md"

func main() {
	if err := os.WriteFile(pagePath, page(), 0o644); err != nil {
		log.Fatal(err)
	}
}
