package publish

import (
	"sync"

	"github.com/squall/squall/internal/app/vectors"
)

func init() {
	register(Part{
		Name: "vectors", Title: "Reference vectors", position: 90, build: buildVectors,
		Summary: "Test worlds and their answers, to check a port to another engine with.",
	})
}

var referenceVectors = sync.OnceValues(vectors.Reference)

func buildVectors(b *builder) error {
	data, err := referenceVectors()
	if err != nil {
		return err
	}
	b.add("vectors.jsonl", data)
	return nil
}
