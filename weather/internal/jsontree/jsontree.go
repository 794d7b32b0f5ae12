// Package jsontree parses JSON that people have edited. Unlike encoding/json it keeps repeated
// keys and each value's position, and it names the cause of the usual slips.
package jsontree

import (
	"encoding/json"
	"fmt"
	"strings"
	"unicode/utf8"
)

// The limits bound the parser's stack and memory.
const (
	MaxDepth  = 32
	MaxValues = 2_000_000
)

// Kind is the type of a JSON value.
type Kind uint8

// The kinds of value.
const (
	Null Kind = iota
	Bool
	Number
	String
	Array
	Object
)

// Node is one value.
type Node struct {
	Key    string // its name in the object that holds it
	Text   string // a string's content, or any other scalar as written
	Items  []Node // an array's items or an object's members, in order
	Offset int32  // where the value starts, in bytes
	Kind   Kind
}

// SyntaxError says where and why a text is not JSON.
type SyntaxError struct {
	Offset int
	Cause  string
}

func (e *SyntaxError) Error() string { return e.Cause }

// Position returns the line and the column, both from 1, of a byte offset in text.
func Position(text string, offset int) (line, column int) {
	before := text[:offset]
	start := strings.LastIndexByte(before, '\n') + 1
	return 1 + strings.Count(before, "\n"), 1 + utf8.RuneCountInString(before[start:])
}

type parser struct {
	text    string
	at      int
	values  int
	pending []Node // the items of every open array and object
}

// Parse parses text. NaN and Infinity pass as numbers, so that the caller can refuse them by path.
// On an error the node holds the top-level members that were read before it.
func Parse(text string) (Node, *SyntaxError) {
	p := parser{text: text}
	root, err := p.value(0)
	if err == nil && p.skipSpace() != endOfText {
		err = p.unexpected("the end of the file")
	}
	return root, err
}

const endOfText = -1

// skipSpace returns the next byte that is not white space, without taking it.
func (p *parser) skipSpace() int {
	for ; p.at < len(p.text); p.at++ {
		if c := p.text[p.at]; c != ' ' && c != '\n' && c != '\t' && c != '\r' {
			return int(c)
		}
	}
	return endOfText
}

func (p *parser) value(depth int) (Node, *SyntaxError) {
	c := p.skipSpace()
	node := Node{Offset: int32(p.at)}
	p.values++
	if p.values > MaxValues {
		return node, p.fail("there are more than %d values, which is the limit", MaxValues)
	}
	var err *SyntaxError
	switch c {
	case '{':
		node.Kind = Object
		node.Items, err = p.items('}', depth+1)
	case '[':
		node.Kind = Array
		node.Items, err = p.items(']', depth+1)
	case '"':
		node.Kind = String
		node.Text, err = p.quoted()
	default:
		node.Kind, node.Text, err = p.bare()
	}
	return node, err
}

func (p *parser) items(closer byte, depth int) ([]Node, *SyntaxError) {
	if depth > MaxDepth {
		return nil, p.fail("brackets are nested more than %d deep, which is the limit", MaxDepth)
	}
	first := len(p.pending)
	err := p.readItems(closer, depth)
	items := append([]Node(nil), p.pending[first:]...)
	p.pending = p.pending[:first]
	return items, err
}

func (p *parser) readItems(closer byte, depth int) *SyntaxError {
	p.at++
	for p.skipSpace() != int(closer) {
		var key string
		var err *SyntaxError
		if closer == '}' {
			key, err = p.key()
			if err != nil {
				return err
			}
		}
		item, err := p.value(depth)
		item.Key = key
		p.pending = append(p.pending, item)
		if err != nil {
			return err
		}
		next := p.skipSpace()
		if next == int(closer) {
			break
		}
		if next != ',' {
			return p.unexpected(fmt.Sprintf("a comma or %c", closer))
		}
		if err := p.comma(item, closer); err != nil {
			return err
		}
	}
	p.at++
	return nil
}

// comma takes the comma after item, unless it is a trailing or a decimal one.
func (p *parser) comma(item Node, closer byte) *SyntaxError {
	at := p.at
	p.at++
	if digits := p.word(); closer == '}' && item.Kind == Number && digits != "" && isDigit(digits[0]) {
		return &SyntaxError{at, fmt.Sprintf("%.20s,%.20s has a decimal comma; write %.20[1]s.%.20[2]s", item.Text, digits)}
	}
	if p.skipSpace() == int(closer) {
		return &SyntaxError{at, fmt.Sprintf("a trailing comma stands before %c; remove it", closer)}
	}
	return nil
}

func (p *parser) key() (string, *SyntaxError) {
	if p.skipSpace() != '"' {
		return "", p.unexpected("a key in double quotes")
	}
	key, err := p.quoted()
	if err != nil {
		return "", err
	}
	if p.skipSpace() != ':' {
		return "", p.unexpected("a colon")
	}
	p.at++
	return key, nil
}

func (p *parser) quoted() (string, *SyntaxError) {
	start, escaped := p.at, false
	for p.at++; p.at < len(p.text) && p.text[p.at] != '\n'; p.at++ {
		switch p.text[p.at] {
		case '\\':
			escaped = true
			p.at++
		case '"':
			p.at++
			text := p.text[start+1 : p.at-1]
			if escaped && json.Unmarshal([]byte(p.text[start:p.at]), &text) != nil {
				return "", &SyntaxError{start, `this text has a backslash that starts no escape; write \\, or / in a path`}
			}
			return text, nil
		}
	}
	if strings.ContainsAny(p.text[start:min(p.at, len(p.text))], curlyQuotes) {
		return "", &SyntaxError{start, `this text ends in a curly quote; use straight quotes (")`}
	}
	return "", &SyntaxError{start, "this text has no closing quote on its line"}
}

// word returns the run of letters, digits and signs that comes next, without taking it.
func (p *parser) word() string {
	end := p.at
	for ; end < len(p.text); end++ {
		c := p.text[end]
		if lower := c | 0x20; !isDigit(c) && (lower < 'a' || lower > 'z') && c != '.' && c != '-' && c != '+' && c != '_' {
			break
		}
	}
	return p.text[p.at:end]
}

func (p *parser) bare() (Kind, string, *SyntaxError) {
	word, kind := p.word(), Number
	switch word {
	case "null":
		kind = Null
	case "true", "false":
		kind = Bool
	case "NaN", "Infinity", "-Infinity":
	case "":
		return Null, "", p.unexpected("a value")
	default:
		if !isNumber(word) {
			return Null, "", p.badWord(word)
		}
	}
	p.at += len(word)
	return kind, word, nil
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// isNumber follows JSON's grammar, which is stricter than strconv's.
func isNumber(word string) bool {
	return (word[0] == '-' || isDigit(word[0])) && json.Valid([]byte(word))
}
