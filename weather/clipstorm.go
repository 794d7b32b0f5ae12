package weather

import (
	"fmt"
	"slices"

	"github.com/squall/squall/weather/param"
)

// clipStormRow is a storm's row, with an epoch that counts from a clip's start.
func clipStormRow() *param.Param {
	row := stormRow.Copy()
	epoch := row.Find("epochSeconds")
	*epoch = *clipTimeRow("When it sets out.")
	epoch.Key = "epochSeconds"
	row.Find("repeatSeconds").Help = "In a clip this is 0: a storm comes once for each play."
	return row
}

func (c *Clip) checkStorms(path string, problems *Problems) {
	checkUnique(c.Storms, func() string { return path + ".storms" }, func(s *Storm) string { return s.ID }, problems)
	for i := range min(len(c.Storms), maxStorms) {
		storm := c.Storms[i]
		if storm.RepeatSeconds > 0 {
			problems.Addf(fmt.Sprintf("%s.storms[%d].repeatSeconds", path, i),
				"%s is in the clip %.64q, so it comes once; remove this, and add another storm or play the clip again", named("storm", storm.ID, i), c.ID)
		}
		storm.RepeatSeconds = 0
		storm.check(path+".storms", i, problems)
	}
}

// allStorms returns the place's own storms, and then those of its plays, in the world's time.
func (p *Place) allStorms() []Storm {
	storms := slices.Clip(p.Storms)
	for _, shown := range p.performances() {
		for _, storm := range shown.clip.Storms {
			left := shown.end - shown.start - storm.EpochSeconds
			storm.EpochSeconds += shown.start
			if left > 0 {
				storms = append(storms, storm.fadingAfter(left))
			}
		}
	}
	return storms
}

// fadingAfter returns the same storm, but dying away after some seconds if it has not begun to by then.
func (s Storm) fadingAfter(seconds float64) Storm {
	fade := min(s.FadeSeconds, s.Duration/2)
	duration := max(seconds, fade) + fade
	if duration >= s.Duration {
		return s
	}
	metres := 0.0
	for i, to := range s.Path[1:] {
		metres += length(minus(to, s.Path[i]))
	}
	s.Path = pathUpTo(s.Path, metres*duration/s.Duration)
	s.Duration, s.FadeSeconds = duration, fade
	return s
}

// pathUpTo returns the first metres of a path.
func pathUpTo(path []Vec2, metres float64) []Vec2 {
	for i, to := range path[1:] {
		stretch := length(minus(to, path[i]))
		if stretch > metres {
			return append(slices.Clone(path[:i+1]), lerpVec2(path[i], to, metres/stretch))
		}
		metres -= stretch
	}
	return path
}
