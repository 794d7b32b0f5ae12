package ui

// The icons of directing.
const (
	IconClip Icon = `<path d="M2 6.5 H14 V13.5 H2 Z M2 6.5 L1.6 4.2 L13.4 2 L13.8 4.2 Z"/>`
	IconBolt Icon = `<path d="M9.5 1.5 L3.5 9 H7.5 L6.5 14.5 L12.5 7 H8.5 Z"/>`
	IconLoop Icon = `<path d="M2.5 8 V7 A2.5 2.5 0 0 1 5 4.5 H13 M11 2.5 L13 4.5 L11 6.5 M13.5 8 V9 A2.5 2.5 0 0 1 11 11.5 H3 M5 9.5 L3 11.5 L5 13.5"/>`
)
