package sound

import (
	"math"
	"os"
	"slices"
	"strings"
	"testing"
)

// toneWAV is a quarter of a second of 440 Hz at half of full scale, as testdata/tone.ogg is.
// A chunk of odd length comes before the samples, as tags often do.
func toneWAV(tag, channels, rate, bits int) []byte {
	var samples []byte
	for i := range rate / 4 {
		x := 0.5 * math.Sin(2*math.Pi*440*float64(i)/float64(rate))
		sample := le.AppendUint64(nil, uint64(int64(x*(1<<63))))[8-bits/8:]
		switch {
		case tag == wavFloat && bits == 32:
			sample = le.AppendUint32(nil, math.Float32bits(float32(x)))
		case tag == wavFloat:
			sample = le.AppendUint64(nil, math.Float64bits(x))
		case bits == 8:
			sample[0] += 128
		}
		samples = append(samples, slices.Repeat(sample, channels)...)
	}
	format := make([]byte, 40)
	le.PutUint16(format, uint16(tag))
	le.PutUint16(format[2:], uint16(channels))
	le.PutUint32(format[4:], uint32(rate))
	le.PutUint16(format[14:], uint16(bits))
	if bits == 24 {
		le.PutUint16(format, wavExtensible)
		le.PutUint16(format[24:], uint16(tag))
	}
	chunk := func(name string, data []byte) []byte {
		return slices.Concat([]byte(name), le.AppendUint32(nil, uint32(len(data))), data, make([]byte, len(data)%2))
	}
	return chunk("RIFF", slices.Concat([]byte("WAVE"), chunk("fmt ", format), chunk("LIST", []byte("odd")), chunk("data", samples)))
}

func toneOgg(t testing.TB) []byte {
	t.Helper()
	data, err := os.ReadFile("testdata/tone.ogg")
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func playClip(t *testing.T, data []byte, seconds float64) []Frame {
	t.Helper()
	clip, err := Decode(data)
	if err != nil {
		t.Fatal(err)
	}
	return steady(levels{rain: 1, volume: 1, openness: 1, loops: Loops{Rain: clip}}).take(seconds)
}

func TestEveryFormatLoopsAtItsOwnPitchAndLevel(t *testing.T) {
	for name, data := range map[string][]byte{
		"8-bit":    toneWAV(wavInteger, 1, 8000, 8),
		"16-bit":   toneWAV(wavInteger, 2, 44100, 16),
		"24-bit":   toneWAV(wavInteger, 6, 96000, 24),
		"32-bit":   toneWAV(wavInteger, 1, 22050, 32),
		"float":    toneWAV(wavFloat, 2, 48000, 32),
		"double":   toneWAV(wavFloat, 1, 48000, 64),
		"Vorbis":   toneOgg(t),
		"exported": EncodeWAV(playClip(t, toneOgg(t), 2)[at(0.3):]),
	} {
		frames := playClip(t, data, 1.2)[at(0.2):]
		hertz := 0
		for i := range frames[1:] {
			if frames[i][1] < 0 && frames[i+1][1] >= 0 {
				hertz++
			}
		}
		if level := loudness(frames) * math.Sqrt2; hertz < 437 || hertz > 443 || math.Abs(level-0.5) > 0.04 {
			t.Errorf("%s plays %d Hz at %g", name, hertz, level)
		}
	}
}

func TestOtherFilesAreExplained(t *testing.T) {
	sound := toneWAV(wavInteger, 1, 8000, 16)
	for want, data := range map[string][]byte{
		"not a WAV or Ogg": []byte("rain"),
		"is MP3":           []byte("ID3\x04"),
		"is FLAC":          []byte("fLaC"),
		"is Opus":          []byte("OggS" + strings.Repeat(" ", 24) + "OpusHead"),
		"compressed":       toneWAV(2, 1, 8000, 8),
		"0 channels":       toneWAV(wavInteger, 0, 8000, 8),
		"1000 Hz":          toneWAV(wavInteger, 1, 1000, 8),
		"cut short":        sound[:len(sound)/2],
		"no samples":       sound[:12],
		"Ogg file is":      toneOgg(t)[:len(toneOgg(t))-100],
		"too short":        EncodeWAV(make([]Frame, 10)),
	} {
		if _, err := Decode(data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(toneWAV(wavFloat, 1, minClipRate, 32))
	f.Add(toneOgg(f))
	f.Fuzz(func(t *testing.T, data []byte) {
		if _, err := Decode(data); err == nil {
			if got := peak(playClip(t, data, 0.3)); !(got < ceiling+1e-6) {
				t.Errorf("the peak is %g", got)
			}
		}
	})
}
