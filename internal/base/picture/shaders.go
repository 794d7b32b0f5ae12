package picture

import (
	"fmt"
	"io/fs"
	"regexp"
	"strconv"

	"github.com/squall/squall/assets"
)

// The lengths of the arrays in uniform blocks.
var (
	MaxFootprints   = int(arrayLength("ground.glsl", "footprints"))
	MaxShelterBoxes = int(arrayLength("shelter.glsl", "boxes"))
	MaxStorms       = int(arrayLength("storms.glsl", "storms"))
)

// shaderFormulas are the figures that a shader declares and a host must know too.
var shaderFormulas = map[string]Formula{
	"maxFootprints":   constant(float64(MaxFootprints)),
	"maxShelterBoxes": constant(float64(MaxShelterBoxes)),
	"maxStorms":       constant(float64(MaxStorms)),
	"maxLamps":        constant(arrayLength("lamps.glsl", "lamps")),
	"carriedSteps":    constant(shaderConstant("weather/field.gdshaderinc", "SQUALL_CARRIED_STEPS")),
	"stepsPerSecond":  constant(shaderConstant("weather/field.gdshaderinc", "SQUALL_CARRIED_RATE")),
	"veilSides":       constant(shaderConstant("weather/veil.gdshaderinc", "SQUALL_VEIL_SIDES")),
	"veilRings":       constant(shaderConstant("weather/veil.gdshaderinc", "SQUALL_VEIL_RINGS")),
	"billowLayers":    constant(shaderConstant("weather/drift.gdshaderinc", "SQUALL_BILLOW_LAYERS")),
	"spriteVariants":  constant(shaderNumber("weather/sprites.gdshaderinc", `CELLS = vec2\(([\d.]+),`)),
}

// arrayLength returns the length that a shader declares for an array.
func arrayLength(file, name string) float64 {
	return shaderNumber(file, `\w `+name+`\[(\d+)\];`)
}

// shaderConstant returns the value of a shader's constant.
func shaderConstant(file, name string) float64 {
	return shaderNumber(file, `const \w+ `+name+` = ([\d.]+);`)
}

// shaderNumber returns what a pattern's group matches in a shader. The shaders are part of the
// program, so it panics if that is not a number.
func shaderNumber(file, pattern string) float64 {
	text, _ := fs.ReadFile(assets.Shaders(), file) // A missing file matches nothing.
	if match := regexp.MustCompile(pattern).FindSubmatch(text); match != nil {
		if number, err := strconv.ParseFloat(string(match[1]), 64); err == nil {
			return number
		}
	}
	panic(fmt.Sprintf("the shader %s has no number that matches %s", file, pattern))
}
