package param

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/squall/squall/internal/base/textfile"
	"github.com/squall/squall/weather/internal/jsontree"
)

// MaxBytes is the size limit of a document.
const MaxBytes = 64 << 20

// Decode reads the JSON in data into value, a pointer to what p describes. Keys that are left
// out take their defaults. It reports what has the wrong shape, and leaves ranges to [Param.Check].
// If data is not JSON at all, or not of p's kind, read is false and value is untouched.
func (p *Param) Decode(data []byte, value any) (problems Problems, read bool) {
	if len(data) > MaxBytes {
		return Problems{{Message: fmt.Sprintf("the file is larger than %d MiB, the limit for a document", MaxBytes>>20)}}, false
	}
	d := decoder{text: textfile.Decode(data)}
	root, err := jsontree.Parse(d.text)
	if err != nil {
		line, column := jsontree.Position(d.text, err.Offset)
		return Problems{{Message: err.Cause, Line: line, Column: column}}, false
	}
	if p.Kind == Object && root.Kind != jsontree.Object {
		d.mismatch(&root, p)
		return d.problems, false
	}
	v := reflect.ValueOf(value).Elem()
	p.reset(v)
	d.decode(p, &root, v)
	return d.problems, true
}

type decoder struct {
	text     string
	at       path
	problems Problems
}

func (d *decoder) failf(node *jsontree.Node, format string, args ...any) {
	if d.problems.Full() {
		return
	}
	next := len(d.problems)
	d.problems.Addf(d.at.String(), format, args...)
	if next < len(d.problems) {
		d.problems[next].Line, d.problems[next].Column = jsontree.Position(d.text, int(node.Offset))
	}
}

// decode stores node in v, which holds its default.
func (d *decoder) decode(p *Param, node *jsontree.Node, v reflect.Value) {
	switch {
	case node.Kind == jsontree.Null && p.Optional:
		// The default stands.
	case node.Kind == jsontree.Number && p.Kind.numeric():
		d.number(p, node, v)
	case node.Kind == jsontree.Bool && p.Kind == Bool:
		v.SetBool(node.Text == "true")
	case node.Kind == jsontree.String:
		d.string(p, node, v)
	case node.Kind == jsontree.Array && (p.Kind == Color || p.Kind == Vector):
		d.vector(p, node, v)
	case node.Kind == jsontree.Array && p.Kind == Flags:
		d.flags(p, node, v)
	case node.Kind == jsontree.Array && p.Kind == List:
		d.list(p, node, v)
	case node.Kind == jsontree.Object && p.Kind == Object:
		d.object(p, node, v)
	case node.Kind == jsontree.Object && p.Kind == Map:
		d.named(p, node, v)
	default:
		d.mismatch(node, p)
	}
}

func (d *decoder) number(p *Param, node *jsontree.Node, v reflect.Value) {
	x, _ := strconv.ParseFloat(node.Text, 64) // an overflow gives an infinity, which is refused next
	switch {
	case math.IsNaN(x) || math.IsInf(x, 0):
		d.failf(node, "%.40s is not a finite number; allowed: %s", node.Text, p.Range())
	case v.Kind() == reflect.Pointer:
		p.set(v, x)
	case v.CanFloat():
		v.SetFloat(x)
	case x != math.Trunc(x):
		d.failf(node, "%.40s is not a whole number; allowed: %s", node.Text, p.Range())
	case reflect.ValueOf(x).Convert(v.Type()).Convert(floatType).Float() != x || x > math.MaxUint32:
		d.failf(node, "%.40s is outside %s", node.Text, p.Range())
	default:
		p.set(v, x)
	}
}

func (d *decoder) string(p *Param, node *jsontree.Node, v reflect.Value) {
	switch {
	case p.Kind == Time:
		d.time(node, v)
	case p.Kind == Flags, p.Kind == List && p.Item.typ.Kind() == reflect.String:
		d.decode(p, splitCommas(node), v)
	case p.Kind == Object && p.Shorthand != "":
		member := *node
		member.Key = p.Shorthand
		d.object(p, &jsontree.Node{Offset: node.Offset, Items: []jsontree.Node{member}}, v)
	case v.Kind() == reflect.String:
		v.SetString(strings.Clone(node.Text)) // or it would keep the whole file alive
	default:
		d.mismatch(node, p)
	}
}

func splitCommas(node *jsontree.Node) *jsontree.Node {
	list := jsontree.Node{Kind: jsontree.Array, Offset: node.Offset}
	for word := range strings.SplitSeq(node.Text, ",") {
		word = strings.TrimSpace(word)
		if word != "" && len(list.Items) < jsontree.MaxValues {
			list.Items = append(list.Items, jsontree.Node{Kind: jsontree.String, Text: word, Offset: node.Offset})
		}
	}
	return &list
}

func (d *decoder) time(node *jsontree.Node, v reflect.Value) {
	text := strings.Replace(strings.ToUpper(strings.TrimSpace(node.Text)), " ", "T", 1)
	if t, err := time.Parse(time.RFC3339Nano, text); err == nil {
		v.SetFloat(float64(t.Unix()) + float64(t.Nanosecond())/1e9)
	} else if _, err := time.Parse(time.RFC3339Nano, text+"Z"); err == nil {
		d.failf(node, "%s has no time zone; end it with Z for UTC, or with an offset such as +01:00", quote(node.Text))
	} else {
		d.failf(node, `%s is not a time; write Unix seconds without quotes, or RFC 3339 such as "2027-01-15T08:00:00Z"`, quote(node.Text))
	}
}

func (d *decoder) vector(p *Param, node *jsontree.Node, v reflect.Value) {
	if n := len(node.Items); n != v.Len() {
		hint := ""
		if n > v.Len() {
			hint = "; if it has a decimal comma, use a point"
		}
		d.failf(node, "has %d values and needs %d%s", n, v.Len(), hint)
		return
	}
	component := Param{Kind: Number, Min: p.Min, Max: p.Max}
	for i := range node.Items {
		d.at.pushIndex(i)
		d.decode(&component, &node.Items[i], v.Index(i))
		d.at.pop()
	}
}

func (d *decoder) flags(p *Param, node *jsontree.Node, v reflect.Value) {
	var bits uint64
	for i := range node.Items {
		item := &node.Items[i]
		switch bit := indexFold(p.Choices, item.Text); {
		case bit >= 0:
			bits |= 1 << bit
		case Fold(item.Text) == "all":
			bits = 1<<len(p.Choices) - 1
		case Fold(item.Text) != "none" && !d.problems.Full():
			d.at.pushIndex(i)
			d.failf(item, "%s is unknown; %s", describe(item), allowed(item.Text, p.Choices))
			d.at.pop()
		}
	}
	v.SetUint(bits)
}

func (d *decoder) list(p *Param, node *jsontree.Node, v reflect.Value) {
	n := len(node.Items)
	if float64(n) > p.Max {
		d.failf(node, tooMany, n, formatNumber(p.Max))
		return
	}
	if n == 0 {
		v.SetZero()
		return
	}
	entries := reflect.MakeSlice(p.sliceType(), n, n)
	for i := range n {
		d.at.pushIndex(i)
		p.Item.reset(entries.Index(i))
		d.decode(p.Item, &node.Items[i], entries.Index(i))
		d.at.pop()
	}
	p.setEntries(v, entries)
}

const (
	tooMany  = "has %d entries, and the limit is %s"
	repeated = "the key is repeated; keep one of them"
)

func (d *decoder) object(p *Param, node *jsontree.Node, v reflect.Value) {
	if v.Kind() == reflect.Pointer {
		v.Set(reflect.New(v.Type().Elem()))
		v = v.Elem()
		p.reset(v)
	} else if p.sparse() {
		v.Set(reflect.MakeMap(v.Type()))
	}
	seen := make([]bool, len(p.Fields))
	for i := 0; i < len(node.Items) && !d.problems.Full(); i++ {
		member := &node.Items[i]
		at := i // exports list keys in the table's order
		if at >= len(p.Fields) || p.Fields[at].Key != member.Key {
			at = p.fieldIndex(member.Key)
		}
		if at < 0 {
			d.at.push(member.Key)
			d.failf(member, "unknown key; %s", allowed(member.Key, p.keys()))
			d.at.pop()
			continue
		}
		d.at.push(p.Fields[at].Key)
		if seen[at] {
			d.failf(member, repeated)
		}
		seen[at] = true
		d.member(p.Fields[at], member, v)
		d.at.pop()
	}
	for i, row := range p.Fields {
		if row.Required && !seen[i] {
			d.at.push(row.Key)
			d.failf(node, "this key is required and missing; give %s", row.wanted())
			d.at.pop()
		}
	}
}

// fieldIndex returns the index of the row with a key in any letter case, or -1.
func (p *Param) fieldIndex(key string) int {
	key = Fold(key)
	// The table's keys are ASCII, so comparing lengths first changes no answer.
	return slices.IndexFunc(p.Fields, func(row *Param) bool { return len(row.Key) == len(key) && strings.EqualFold(row.Key, key) })
}

func (d *decoder) member(row *Param, node *jsontree.Node, owner reflect.Value) {
	if owner.Kind() == reflect.Struct {
		d.decode(row, node, owner.Field(row.index))
		return
	}
	value := reflect.New(row.typ).Elem()
	row.reset(value)
	d.decode(row, node, value)
	setEntry(owner, row.Key, value)
}

func (d *decoder) named(p *Param, node *jsontree.Node, v reflect.Value) {
	if float64(len(node.Items)) > p.Max {
		d.failf(node, tooMany, len(node.Items), formatNumber(p.Max))
		return
	}
	for i := range node.Items {
		member := &node.Items[i]
		name := strings.Clone(p.mapKey(member.Key))
		d.at.push(name)
		if entry(v, name).IsValid() {
			d.failf(member, repeated)
		}
		item := reflect.New(p.Item.typ).Elem()
		p.Item.reset(item)
		d.decode(p.Item, member, item)
		setEntry(v, name, item)
		d.at.pop()
	}
}

func (d *decoder) mismatch(node *jsontree.Node, p *Param) {
	hint := ""
	unquoted, err := jsontree.Parse(strings.Replace(node.Text, ",", ".", 1))
	isNumber := p.Kind.numeric() && unquoted.Kind == jsontree.Number
	isBool := p.Kind == Bool && unquoted.Kind == jsontree.Bool
	if node.Kind == jsontree.String && err == nil && (isNumber || isBool) {
		hint = "; remove the quotes"
		if strings.Contains(node.Text, ",") {
			hint += ", and write the decimal comma as a point"
		}
	}
	d.failf(node, "found %s where %s should be%s", describe(node), p.wanted(), hint)
}

func describe(node *jsontree.Node) string {
	switch node.Kind {
	case jsontree.String:
		return quote(node.Text)
	case jsontree.Array:
		return "a list"
	case jsontree.Object:
		return "an object"
	}
	return fmt.Sprintf("%.40s", node.Text)
}

func (p *Param) wanted() string {
	switch p.Kind {
	case Number:
		return "a number (" + p.Range() + ")"
	case Integer:
		return "a whole number (" + p.Range() + ")"
	case Time:
		return "a time (Unix seconds or RFC 3339)"
	case Bool:
		return "true or false"
	case Choice:
		return "one of " + strings.Join(p.Choices, ", ")
	case Flags:
		return "a list of any of " + strings.Join(p.Choices, ", ")
	case Color:
		return "a list of red, green and blue"
	case Vector:
		return "a list of " + strings.Join(p.Choices, ", ")
	case List:
		return "a list in [ ]"
	case Object, Map:
		return "an object in { }"
	}
	return "text in quotes"
}
