package cli

import (
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// progress shows a bar for a long job, if standard error is a terminal. Call report with the
// share done, from 0 to 1, and finish to take the bar away.
func (e *Env) progress(job string) (report func(done float64), finish func()) {
	if file, ok := e.Stderr.(*os.File); !ok || !term.IsTerminal(int(file.Fd())) {
		return func(float64) {}, func() {}
	}
	const steps = 1000
	bar := progressbar.NewOptions(steps,
		progressbar.OptionSetWriter(e.Stderr),
		progressbar.OptionSetDescription(job),
		progressbar.OptionThrottle(50*time.Millisecond),
		progressbar.OptionClearOnFinish(),
	)
	// A bar that cannot be drawn is no reason to stop the job.
	report = func(done float64) { _ = bar.Set(int(done * steps)) }
	finish = func() { _ = bar.Finish() }
	return report, finish
}
