package publish

import (
	"fmt"

	"github.com/squall/squall/weather/recording"
)

// creditRecordings passes on the credit of each provider whose weather is in the package.
func (b *builder) creditRecordings() error {
	seen := map[string]bool{}
	for _, place := range b.World.Document().Places {
		playback := place.Weather.Recording
		if playback == nil || playback.File == "" || seen[playback.File] {
			continue
		}
		seen[playback.File] = true
		data, err := b.ReadAsset(playback.File)
		if err != nil {
			return err
		}
		r, err := recording.Parse(data)
		if err != nil {
			return fmt.Errorf("%s: %w", playback.File, err)
		}
		if c := r.Credit; c != nil {
			b.credit(playback.File, c.String())
		}
	}
	return nil
}
