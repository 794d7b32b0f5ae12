// Answers writes the cases of the first 300 seeds, one a line, as this build works them out.
package main

import (
	"encoding/json"
	"log"
	"os"

	"github.com/squall/squall/internal/app/vectors"
)

func main() {
	for seed := range uint64(300) {
		c, err := vectors.Random(seed, 8, 24)
		if err == nil {
			err = json.NewEncoder(os.Stdout).Encode(c)
		}
		if err != nil {
			log.Fatal(err)
		}
	}
}
