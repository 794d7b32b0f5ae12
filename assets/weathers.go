package assets

import "embed"

//go:embed weathers/*.json
var weatherFiles embed.FS

// A Weather is a ready-made weather of the editor's library. It is no built-in preset: a world gets a copy.
type Weather struct {
	Summary string
	// World is a world document with the one preset, and a place that shows it at its best from its one view.
	World []byte
}

// Weathers lists the ready-made weathers.
func Weathers() []Weather {
	read := func(name string) []byte {
		data, _ := weatherFiles.ReadFile("weathers/" + name + ".json") // a test loads each
		return data
	}
	return []Weather{
		{"Hailstones that bounce and rattle, under a dark sky.", read("hail")},
		{"Snow driven flat by a gale, with little to be seen.", read("blizzard")},
		{"Grey flakes that settle like snow, under a red sun.", read("ash-fall")},
		{"Heavy green rain, which leaves green puddles.", read("toxic-rain")},
		{"Bright rain in sunshine, with a rainbow opposite a low sun.", read("sun-shower")},
		{"A clear, still sky with an aurora, which shows after dark.", read("aurora-night")},
	}
}
