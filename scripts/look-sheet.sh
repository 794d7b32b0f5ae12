#!/bin/sh
# Draws docs/images/look.jpg: the village with the keys of the look at two values. Run it with `make docs`.
set -eu
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
count=100

# pair KEY LOW HIGH HOUR [MORE KEYS OF THE LOOK]
pair() {
	for value in "$2" "$3"; do
		count=$((count + 1))
		printf '{"format": 1, "places": [{"id": "a", "daylight": {"hour": %s}, "look": {"%s": %s%s}}]}' \
			"$4" "$1" "$value" "${5:+, $5}" >"$work/world.json"
		./squall render "$work/world.json" --at 1800000000 --size 640x360 -o "$work/$count.png"
		mogrify -label "$1 $value" "$work/$count.png"
	done
}

wet='"wetness": 1, "puddles": 1'
pair sunIntensity 0.5 6 14
pair sunColor '[1,0.6,0.3]' '[0.6,0.8,1]' 14
pair ambientIntensity 0.2 2.5 14
pair shadowStrength 0.3 1 16
pair shadowSoftness 0 12 16
pair fogDensity 0 0.04 14
pair fogColor '[0.8,0.6,0.4]' '[0.4,0.6,0.5]' 14 '"fogDensity": 0.03'
pair fogHeight 2 100 14 '"fogDensity": 0.04'
pair fogVolumetric 0 2 23 '"fogDensity": 0.02'
pair skyHaze 0 1 14
pair cloudCover 0 0.8 14
pair rain 0.2 1 14 '"cloudCover": 1'
pair snow 0.2 1 14 '"cloudCover": 1'
pair dust 0.2 1 14
pair wetness 0 1 14
pair puddles 0.3 1 14 '"wetness": 1'
pair snowCover 0.3 1 14
pair saturation 0.3 1.5 14
pair contrast 0.7 1.4 14
pair exposure -1 1 14
pair reflectionScale 0 2 14 "$wet"
pair reflectionSaturation 0 2 14 "$wet"
pair windSpeed 0 12 14 '"rain": 1, "cloudCover": 1'
pair windFrom 90 270 14 '"rain": 1, "cloudCover": 1, "windSpeed": 8'

montage "$work"/1*.png -tile 6x -geometry 256x144+2+2 -pointsize 13 -background '#202226' -fill white -quality 82 docs/images/look.jpg
