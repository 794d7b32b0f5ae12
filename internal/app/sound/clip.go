package sound

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/jfreymuth/oggvorbis"

	"github.com/squall/squall/weather"
)

// The limits on an author's loop.
const (
	maxClipBytes   = 128 << 20
	maxClipSeconds = 300
	minClipSeconds = 0.1
	minClipRate    = 4000
	maxClipRate    = 192000
	maxChannels    = 8
)

// Clip is an author's recording, ready to loop. It is immutable.
type Clip struct {
	frames []Frame
	rate   int
}

// Loops are the author's own sounds for a place. Where one is nil, that sound is synthesised.
type Loops struct{ Rain, Wind *Clip }

// LoadLoops decodes the loops that a place names. One that fails is left nil, and named in the error.
func LoadLoops(names weather.Sound, readAsset func(path string) ([]byte, error)) (Loops, error) {
	rain, rainErr := loadClip(names.Rain, readAsset)
	wind, windErr := loadClip(names.Wind, readAsset)
	return Loops{rain, wind}, errors.Join(rainErr, windErr)
}

func loadClip(path string, readAsset func(string) ([]byte, error)) (*Clip, error) {
	if path == "" {
		return nil, nil
	}
	data, err := readAsset(path)
	if err != nil {
		return nil, err
	}
	clip, err := Decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return clip, nil
}

// IsAudio reports whether data starts like a sound file, whether or not Decode reads its format.
func IsAudio(data []byte) bool { return audioFormat(data) != "" }

func audioFormat(data []byte) string {
	has := func(offset int, mark string) bool {
		return len(data) >= offset && bytes.HasPrefix(data[offset:], []byte(mark))
	}
	switch {
	case has(0, "RIFF") && has(8, "WAVE"):
		return "WAV"
	case has(0, "OggS") && has(28, "OpusHead"):
		return "Opus"
	case has(0, "OggS"):
		return "Ogg"
	case has(0, "fLaC"):
		return "FLAC"
	case has(0, "FORM") && has(8, "AIF"):
		return "AIFF"
	case has(0, "ID3"), has(0, "\xff\xfb"), has(0, "\xff\xf3"):
		return "MP3"
	case has(4, "ftypM4A"):
		return "AAC"
	}
	return ""
}

const convertHint = "convert it with: ffmpeg -i FILE loop.wav"

// Decode reads a WAV or Ogg Vorbis file. Of more than two channels it keeps the first two.
func Decode(data []byte) (*Clip, error) {
	if len(data) > maxClipBytes {
		return nil, fmt.Errorf("the sound is larger than %d MiB; shorten it or save it as Ogg Vorbis", maxClipBytes>>20)
	}
	var clip *Clip
	var err error
	switch format := audioFormat(data); format {
	case "WAV":
		clip, err = decodeWAV(data)
	case "Ogg":
		clip, err = decodeVorbis(data)
	case "":
		err = errors.New("this is not a WAV or Ogg Vorbis sound")
	default:
		err = fmt.Errorf("the sound is %s, and Squall reads WAV and Ogg Vorbis; %s", format, convertHint)
	}
	if err != nil {
		return nil, err
	}
	if float64(len(clip.frames)) < minClipSeconds*float64(clip.rate) {
		return nil, fmt.Errorf("the sound is shorter than %g s, too short to loop", minClipSeconds)
	}
	clip.frames = joinEnds(clip.frames, clip.rate/40)
	return clip, nil
}

func checkLayout(channels, rate int) error {
	if channels < 1 || channels > maxChannels {
		return fmt.Errorf("the sound has %d channels, outside 1–%d; save it as mono or stereo", channels, maxChannels)
	}
	if rate < minClipRate || rate > maxClipRate {
		return fmt.Errorf("the sound's sample rate, %d Hz, is outside %d–%d; save it at 44100", rate, minClipRate, maxClipRate)
	}
	return nil
}

var errTooLong = fmt.Errorf("the sound is longer than %d minutes; shorten it", maxClipSeconds/60)

func decodeVorbis(data []byte) (clip *Clip, err error) {
	damaged := func(cause any) error {
		return fmt.Errorf("the Ogg file is damaged or is not Vorbis (%v); save it again, or %s", cause, convertHint)
	}
	defer func() {
		// The decoder indexes its tables with numbers from the file.
		if r := recover(); r != nil {
			clip, err = nil, damaged(r)
		}
	}()
	reader, err := oggvorbis.NewReader(bytes.NewReader(data))
	if err != nil {
		return nil, damaged(err)
	}
	channels := reader.Channels()
	clip = &Clip{rate: reader.SampleRate()}
	if err := checkLayout(channels, clip.rate); err != nil {
		return nil, err
	}
	right := min(1, channels-1)
	if channels == 3 || channels > 4 {
		right = 2 // Vorbis puts a centre channel second
	}
	limit := maxClipSeconds * clip.rate
	samples := make([]float32, 4096*channels)
	for reader.Length() <= int64(limit) && len(clip.frames) <= limit {
		n, err := reader.Read(samples)
		for i := 0; i+channels <= n; i += channels {
			frame := Frame{boundSample(float64(samples[i])), boundSample(float64(samples[i+right]))}
			clip.frames = append(clip.frames, frame)
		}
		if errors.Is(err, io.EOF) {
			return clip, nil
		}
		if err != nil {
			return nil, damaged(err)
		}
	}
	return nil, errTooLong
}

// boundSample bounds a floating-point sample, since one NaN would silence the filters for good.
func boundSample(sample float64) float32 {
	if math.IsNaN(sample) {
		return 0
	}
	return float32(max(-4, min(sample, 4)))
}

// joinEnds fades the last overlap frames into the first, in place, and drops them: what is left repeats without a click.
func joinEnds(frames []Frame, overlap int) []Frame {
	length := len(frames) - overlap
	for i, tail := range frames[length:] {
		in, out := math.Sincos(float64(i) / float64(overlap) * math.Pi / 2)
		for c := range tail {
			frames[i][c] = frames[i][c]*float32(in) + tail[c]*float32(out)
		}
	}
	return frames[:length]
}

// clipVoice plays a Clip round and round at the mix's sample rate.
type clipVoice struct {
	clip     *Clip
	position float64
	fade     float64
	share    float64 // how far clips have taken over from the synthesised sound
	gain     ramp
}

// jumpToTarget skips the fade to a clip, which may be nil.
func (v *clipVoice) jumpToTarget(clip *Clip) {
	*v = clipVoice{clip: clip}
	if clip != nil {
		v.fade, v.share = 1, 1
	}
}

// add mixes in one block. When the wanted clip changes, the old one fades out first.
func (v *clipVoice) add(out *block, wanted *Clip, gain float64) {
	if wanted != v.clip && v.fade == 0 {
		*v = clipVoice{clip: wanted, share: v.share}
	}
	v.fade = fadeStep(v.fade, wanted != nil && wanted == v.clip)
	v.share = fadeStep(v.share, wanted != nil)
	v.gain.set(gain * v.fade)
	if v.clip == nil || v.gain.silent() {
		return
	}
	frames, n := v.clip.frames, len(v.clip.frames)
	for i := range out {
		at := int(v.position)
		t := v.position - float64(at)
		for c := range 2 {
			p0 := float64(frames[(at+n-1)%n][c])
			p1 := float64(frames[at][c])
			p2 := float64(frames[(at+1)%n][c])
			p3 := float64(frames[(at+2)%n][c])
			out[i][c] += catmullRom(p0, p1, p2, p3, t) * v.gain.at(i)
		}
		v.position += float64(v.clip.rate) / SampleRate
		if v.position >= float64(n) {
			v.position -= float64(n)
		}
	}
}

// catmullRom interpolates from p1 at t = 0 to p2 at t = 1.
func catmullRom(p0, p1, p2, p3, t float64) float64 {
	return p1 + t/2*(p2-p0+t*(2*p0-5*p1+4*p2-p3+t*(3*(p1-p2)+p3-p0)))
}

// fadeStep moves a gain one block's way in or out, over a tenth of a second.
func fadeStep(gain float64, in bool) float64 {
	const step = blockSeconds / 0.1
	if in {
		return clamp(gain + step)
	}
	return clamp(gain - step)
}
