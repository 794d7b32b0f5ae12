package param

import "reflect"

// A List is usually a slice. In a struct that must stay comparable it is frozen instead:
// a comparable struct whose List method returns a copy of the entries, and whose Set method replaces them.

func (p *Param) frozen() bool { return p.Kind == List && p.typ.Kind() == reflect.Struct }

// entries returns a List's value as a slice. If the list is frozen, changes need [Param.setEntries].
func (p *Param) entries(v reflect.Value) reflect.Value {
	if p.frozen() {
		return v.MethodByName("List").Call(nil)[0]
	}
	return v
}

func (p *Param) setEntries(v, entries reflect.Value) {
	if p.frozen() {
		v.Addr().MethodByName("Set").Call([]reflect.Value{entries})
		return
	}
	v.Set(entries)
}

// sliceType returns the type of a List's entries together.
func (p *Param) sliceType() reflect.Type { return p.entries(reflect.Zero(p.typ)).Type() }
