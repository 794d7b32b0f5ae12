// Binds the clouds' two layers of noise.
#include "weather/clouds.gdshaderinc"
uniform sampler2D noiseMap;
uniform vec2 shift;
uniform float blend;

SquallCloudLayers cloudLayers() { return SquallCloudLayers(shift, blend); }
