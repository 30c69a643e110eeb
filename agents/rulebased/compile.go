package rulebased

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser"

	"github.com/pacrl/pacrl/internal/suggest"
)

const (
	maxExpressionBytes = 4096
	// maxTerms bounds the work of a turn. A definition counts in full at each use.
	maxTerms = 100_000
)

// kind is the type of a value, in the words of an error.
type kind string

const (
	number    kind = "a number"
	boolean   kind = "true or false"
	direction kind = "a direction"
)

// formula works out a value. True is 1, false is 0, and a direction is its [mazes.Move].
type formula func(*situation) float64

// term is a fact, a constant, or an expression made of them.
type term struct {
	kind  kind
	value formula
	// size is the number of terms in a whole expression.
	size int
}

func constant(k kind, value float64) term {
	return term{kind: k, value: func(*situation) float64 { return value }}
}

// compiler turns expressions into Go functions. Package expr parses them, but
// does not run them: a ghost's policy must neither fail nor allocate, and a
// fact that takes a search is worked out only if a rule gets as far as asking.
type compiler struct {
	player role
	known  map[string]term
	reads  map[string]bool
	terms  int
}

func newCompiler(player role) compiler {
	return compiler{player: player, known: player.facts(), reads: map[string]bool{}}
}

var plainName = regexp.MustCompile(`^[\pL_][\pL\d_]*$`)

func (c *compiler) define(name string, t term) error {
	if _, taken := c.known[name]; taken {
		return errors.New("is already the name of a fact")
	}
	if tree, err := parser.Parse(name); err != nil || !plainName.MatchString(name) || dottedName(tree.Node) != name {
		return errors.New("a name is made of letters, digits and _, and is not a word of the language")
	}
	c.known[name] = t
	return nil
}

func (c *compiler) compile(expression string) (term, error) {
	if len(expression) > maxExpressionBytes {
		return term{}, fmt.Errorf("is longer than %d characters: name parts of it under `define`", maxExpressionBytes)
	}
	tree, err := parser.Parse(expression)
	if fault, ok := errors.AsType[*file.Error](err); ok {
		return term{}, syntaxError(expression, fault)
	} else if err != nil {
		return term{}, err
	}
	before := c.terms
	t, err := c.term(tree.Node)
	t.size = c.terms - before
	return t, err
}

func syntaxError(expression string, fault *file.Error) error {
	switch rest := strings.TrimSpace(string([]rune(expression)[min(max(fault.From, 0), len([]rune(expression))):])); {
	case strings.Contains(fault.Message, "EOF"):
		return fmt.Errorf("%.60q ends too soon", strings.TrimSpace(expression))
	case strings.HasPrefix(rest, "="):
		return fmt.Errorf("cannot read it from %.30q on: write == to compare", rest)
	default:
		return fmt.Errorf("cannot read it from %.30q on: %s", rest, fault.Message)
	}
}

func (c *compiler) term(node ast.Node) (term, error) {
	name := dottedName(node)
	if c.terms += max(1, c.known[name].size); c.terms > maxTerms {
		return term{}, fmt.Errorf("the file has more than %d terms, counting each use of a definition in full", maxTerms)
	}
	if name != "" {
		return c.lookUp(name)
	}
	switch n := node.(type) {
	case *ast.IntegerNode:
		return constant(number, float64(n.Value)), nil
	case *ast.FloatNode:
		return constant(number, n.Value), nil
	case *ast.BoolNode:
		return constant(boolean, oneIf(n.Value)), nil
	case *ast.StringNode:
		if move, ok := directions[n.Value]; ok {
			return constant(direction, float64(move)), nil
		}
	case *ast.UnaryNode:
		return c.unary(n)
	case *ast.BinaryNode:
		return c.binary(n)
	case *ast.ConditionalNode:
		return c.conditional(n)
	case *ast.BuiltinNode:
		return c.call(n.Name, n.Arguments)
	case *ast.CallNode:
		return c.call(n.Callee.String(), n.Arguments)
	}
	return term{}, fmt.Errorf("%.60s is not a fact, a number or a direction", node)
}

// operands compiles nodes that must all be of one kind.
func (c *compiler) operands(operator string, want kind, nodes ...ast.Node) ([]formula, error) {
	values := make([]formula, len(nodes))
	for i, node := range nodes {
		t, err := c.term(node)
		if err != nil {
			return nil, err
		}
		if values[i] = t.value; t.kind != want {
			return nil, fmt.Errorf("`%s` needs %s, but %.60s is %s", operator, want, node, t.kind)
		}
	}
	return values, nil
}

// dottedName returns a name such as move.x, or "" if the node is anything else.
func dottedName(node ast.Node) string {
	switch n := node.(type) {
	case *ast.IdentifierNode:
		return n.Value
	case *ast.MemberNode:
		if property, ok := n.Property.(*ast.StringNode); ok {
			if owner := dottedName(n.Node); owner != "" {
				return owner + "." + property.Value
			}
		}
	}
	return ""
}

// unknownName is the error for a misspelt fact.
type unknownName struct{ name, advice string }

func (e unknownName) Error() string { return fmt.Sprintf("unknown fact %q: %s", e.name, e.advice) }

func (c *compiler) lookUp(name string) (term, error) {
	if t, ok := c.known[name]; ok {
		c.reads[name] = true
		return t, nil
	}
	for _, other := range []role{pacmanRole(), ghostRole()} {
		if _, ok := other.facts()[name]; ok {
			return term{}, unknownName{name, fmt.Sprintf("only %s knows it, and these rules are for %s", other.title, c.player.title)}
		}
	}
	if meant, ok := suggest.Meant(name, slices.Sorted(maps.Keys(c.known))); ok {
		return term{}, unknownName{name, fmt.Sprintf("did you mean %q?", meant)}
	}
	return term{}, unknownName{name, "docs/rulebased.md lists the facts, and a definition must stand above its use"}
}
