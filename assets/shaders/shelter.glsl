// Shelter from what falls.

// 1 where rain and snow reach a surface, and 0 under cover.
float openness(vec3 position, vec3 normal) { return 1.0; }
