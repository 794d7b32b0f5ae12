package climatemodel

import (
	"math"
	"slices"
	"testing"

	"github.com/squall/squall/weather/calendar"
	"github.com/squall/squall/weather/climate"
)

// hourly is a step that visits every time of day.
const hourly = 4001

func TestMonthlyFiguresComeTrue(t *testing.T) {
	for i, base := range climate.Bases()[1:] {
		checkFigures(t, settings(func(s *climate.Settings) { s.Seed, s.Base = uint32(i), base }), hourly)
	}
	checkFigures(t, settings(func(s *climate.Settings) {
		s.Latitude = -20
		s.Monthly.Temperature = []float64{30, -10, 25, 25, 0, 5, 10, 40, 10, 5, 0, -30}
		s.Monthly.Wet = []float64{0, .6, .05, 0, 0, .6, .8, .3, .01, .2, .2, .4}
		s.Monthly.Fog = slices.Repeat([]float64{0}, climate.Months)
	}), hourly)
}

func TestSnowKeepsToItsSeason(t *testing.T) {
	for seed, latitude := range []float64{52, -34, 40} {
		checkSeasons(t, settings(func(s *climate.Settings) { s.Seed, s.Latitude = uint32(seed), latitude }), hourly)
	}
	checkSeasons(t, settings(func(s *climate.Settings) { s.Calendar.Mode = calendar.Game }), hourly)
}

func TestSydneysWinterIsInJuly(t *testing.T) {
	got := takeSurvey(New(settings(func(s *climate.Settings) { s.Latitude, s.Longitude = -33.9, 151.2 })), 10, hourly).temperature
	if coldest := slices.Index(got[:], slices.Min(got[:])) + 1; coldest != 7 {
		t.Errorf("the coldest month is %d: %.1f", coldest, got)
	}
}

func TestPolesAndEquator(t *testing.T) {
	for latitude, want := range map[float64][2]float64{90: {-40, 15}, -90: {-40, 15}, 0: {15, 40}} {
		got := takeSurvey(New(settings(func(s *climate.Settings) { s.Latitude = latitude })), 2, hourly)
		if !(got.coldest > want[0] && got.warmest < want[1] && got.wetShare() > 0.1 && got.wetShare() < 0.2) {
			t.Errorf("latitude %v runs from %.1f to %.1f °C and is wet for %.2f of the time", latitude, got.coldest, got.warmest, got.wetShare())
		}
	}
}

func TestChangeIsGradual(t *testing.T) {
	checkGradual(t, New(climate.Defaults()), 1)
	checkGradual(t, New(settings(func(s *climate.Settings) { s.Calendar.Mode = calendar.Game })), 0.5)
}

func TestWetterPlaceIsWetWheneverDrierOneIs(t *testing.T) {
	checkWetter(t, New(climate.Defaults()), 1, hourly)
}

func TestSpellsLastAboutAnHourAtTheDefaultPace(t *testing.T) {
	for _, pace := range []float64{1, 4} {
		got := takeSurvey(New(settings(func(s *climate.Settings) { s.Pace = pace })), 0.5/pace, 60/pace)
		if minutes := got.spell * pace / 60; minutes < 45 || minutes > 85 {
			t.Errorf("at pace %v a wet spell lasts %.0f minutes", pace, got.spell/60)
		}
		t.Logf("pace %v: %.0f minutes; %.3f", pace, got.spell/60, got.share)
	}
}

func TestSpellsHangTogether(t *testing.T) {
	m := New(climate.Defaults())
	var storms, morningFog, afternoonFog, fogWind, fogs float64
	for at := float64(start); at < start+3*year; at += hourly {
		mix := m.Mix(at)
		if mix[climate.Storm] > 0 {
			storms++
			if temperature := m.Temperature(at); temperature < ThunderAbove-1 {
				t.Fatalf("thunder at %.1f °C", temperature)
			}
		}
		fog := mix[climate.Mist] + mix[climate.Fog] + mix[climate.FogHeavy]
		scale, _ := m.Wind(at)
		fogs, fogWind = fogs+fog, fogWind+fog*scale
		if hour := m.calendar.At(at).Hour; hour > 4 && hour < 8 {
			morningFog += fog
		} else if hour > 13 && hour < 17 {
			afternoonFog += fog
		}
	}
	if storms == 0 || morningFog <= 5*afternoonFog || fogWind/fogs > 0.7 {
		t.Errorf("%v storms; fog %.0f in the morning and %.0f in the afternoon, in %.2f of the usual wind", storms, morningFog, afternoonFog, fogWind/fogs)
	}
}

func TestMixIsWholeAtTheExtremes(t *testing.T) {
	for _, share := range []float64{0, 1e-9, 0.5, 1} {
		column := slices.Repeat([]float64{share}, climate.Months)
		column[3] = 0.2
		m := New(settings(func(s *climate.Settings) {
			s.Pace = 60
			s.Monthly = climate.Monthly{Wet: column, Cloud: column, Fog: column, Thunder: column, Dust: column}
		}))
		for _, steps := range []float64{-climate.MaxSteps, 0.3, climate.MaxSteps} {
			place := m.Adjusted(climate.Adjust{Rain: steps, Fog: steps, Temperature: steps})
			for at := -1e12; at <= 1e12; at += 1e9 / 3 {
				mix, sum := place.Mix(at), 0.0
				for _, weight := range mix {
					sum += math.Abs(weight)
				}
				if !(math.Abs(sum-1) < 1e-12) {
					t.Fatalf("share %v, %v steps, at %.0f: %v", share, steps, at, mix)
				}
			}
		}
	}
}

func BenchmarkMix(b *testing.B) {
	m, at := New(climate.Defaults()), float64(start)
	b.ReportAllocs()
	for b.Loop() {
		m.Mix(at)
		at += 15
	}
}
