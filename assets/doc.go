// Package assets embeds what the program carries: shaders, the icon, templates, ready-made weathers and the web runtime.
package assets
