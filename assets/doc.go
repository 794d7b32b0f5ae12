// Package assets embeds what the program carries: shaders, the icon, templates and the web runtime.
package assets
