// What shading needs to know of a material beyond its surface.
struct Kind {
	bool drains; // no puddle can stand on it
	bool leaf;   // light passes through it
	bool unlit;
	bool submerged; // it lies under open water, so nothing settles on it
};
