// Binds the weather map.
#include "frame.glsl"
#include "weather/map.gdshaderinc"
uniform float mapNodes;

SquallMap sceneMap() { return SquallMap(frame.mapArea.xy, frame.mapArea.z, mapNodes); }
