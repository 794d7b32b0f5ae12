package picture

import (
	"encoding/json"
	"fmt"
	"go/ast"
	"go/parser"
	"strconv"
	"strings"
	"sync"
)

// A Formula is arithmetic that both hosts work out, written as a Go expression: "rain > 0 && sun.y > 0".
//
// It computes as GLSL does. Every value is a list of numbers, operations work on each component, a
// single number stands for as many as are needed, and "sun.xz" picks components. True is 1 and false
// is 0. The operations are listed in operations.go.
//
// Formulas are part of the program, so a malformed one panics, as does a name with no value.
type Formula string

// A term is a parsed formula: a float64, a value's name, or a []any of an operation's name and its terms.
// JavaScript is handed the same tree.
type term = any

var parsed sync.Map // from Formula to term

func (f Formula) term() term {
	if t, ok := parsed.Load(f); ok {
		return t
	}
	expression, err := parser.ParseExpr(string(f))
	if err != nil {
		panic(fmt.Sprintf("the formula %q is malformed: %v", f, err))
	}
	t := termOf(expression)
	parsed.Store(f, t)
	return t
}

// MarshalJSON writes the parsed formula.
func (f Formula) MarshalJSON() ([]byte, error) { return json.Marshal(f.term()) }

func termOf(expression ast.Expr) term {
	switch e := expression.(type) {
	case *ast.BasicLit:
		if number, err := strconv.ParseFloat(e.Value, 64); err == nil {
			return number
		}
	case *ast.Ident:
		return e.Name
	case *ast.ParenExpr:
		return termOf(e.X)
	case *ast.UnaryExpr:
		return operationTerm("unary"+e.Op.String(), e.X)
	case *ast.BinaryExpr:
		return operationTerm(e.Op.String(), e.X, e.Y)
	case *ast.CallExpr:
		return operationTerm(fmt.Sprint(e.Fun), e.Args...)
	case *ast.SelectorExpr:
		return selectorTerm(termOf(e.X), e.Sel.Name)
	}
	panic(fmt.Sprintf("a formula cannot hold this %T", expression))
}

func operationTerm(name string, operands ...ast.Expr) term {
	if operations[name] == nil {
		panic(fmt.Sprintf("formulas have no operation %q", name))
	}
	t := []any{name}
	for _, operand := range operands {
		t = append(t, termOf(operand))
	}
	return t
}

// selectorTerm reads "look.exposure" as one name, and "sun.xz" as components.
func selectorTerm(owner term, selector string) term {
	if name, ok := owner.(string); ok && name+"." == lookPrefix {
		return lookPrefix + selector
	}
	t := []any{"components", owner}
	for _, letter := range selector {
		t = append(t, float64(strings.IndexRune("xyzw", letter)))
	}
	return t
}

// constant is the formula of a number.
func constant(number float64) Formula { return Formula(fmt.Sprint(number)) }
