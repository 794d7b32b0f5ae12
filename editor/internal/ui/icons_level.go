package ui

// The icons of a level's parts and views.
const (
	IconNode     Icon = `<path d="M8 2.8 L13.5 13 H2.5 Z"/>`
	IconGroup    Icon = `<path d="M2.5 12.5 V3.5 H6.5 L8 5 H13.5 V12.5 Z"/>`
	IconMaterial Icon = `<circle cx="8" cy="8" r="5.5"/><path d="M5 7.5 A3 3 0 0 1 7.5 5"/>`
	IconWater    Icon = `<path d="M8 2 L11.6 7.6 A4.2 4.2 0 1 1 4.4 7.6 Z"/>`
	IconFoliage  Icon = `<path d="M4 12 Q2 3.5 13.5 2.5 Q13 14 4 12 M2.5 13.5 L9 7"/>`
	IconCamera   Icon = `<path d="M1.5 4.5 H10.5 V11.5 H1.5 Z M10.5 7 L14.5 5 V11 L10.5 9"/>`
)
