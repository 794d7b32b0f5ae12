package ui

import "fyne.io/fyne/v2"

// An Option is one value of a [Choice].
type Option struct{ Value, Label string }

// A Choice is a dropdown for one of several values.
type Choice struct {
	*Button
	options func() []Option
	value   string
}

// NewChoice returns a dropdown. Its text changes only with SetValue. Put its Button in the window.
func NewChoice(options func() []Option, chosen func(value string)) *Choice {
	c := &Choice{options: options}
	c.Button = NewMenuButton("", func() (items []*fyne.MenuItem) {
		for _, o := range options() {
			items = append(items, &fyne.MenuItem{
				Label:   o.Label,
				Checked: o.Value == c.value && !c.mixed,
				Action:  func() { chosen(o.Value) },
			})
		}
		return items
	})
	return c
}

// SetValue shows a value.
func (c *Choice) SetValue(value string) {
	c.value = value
	for _, o := range c.options() {
		if o.Value == value {
			value = o.Label
			break
		}
	}
	c.SetText(value)
}
