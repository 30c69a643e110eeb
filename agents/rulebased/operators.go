package rulebased

import (
	"errors"
	"fmt"
	"math"

	"github.com/expr-lang/expr/ast"

	"github.com/pacrl/pacrl/internal/suggest"
)

// operator joins two values of one kind.
type operator struct {
	takes, gives kind
	join         func(a, b formula) formula
}

func arithmetic(apply func(a, b float64) float64) operator {
	return operator{number, number, func(a, b formula) formula {
		return func(s *situation) float64 { return apply(a(s), b(s)) }
	}}
}

func comparison(holds func(a, b float64) bool) operator {
	return operator{number, boolean, func(a, b formula) formula {
		return func(s *situation) float64 { return oneIf(holds(a(s), b(s))) }
	}}
}

var (
	and = operator{boolean, boolean, func(a, b formula) formula {
		return func(s *situation) float64 { return oneIf(a(s) != 0 && b(s) != 0) }
	}}
	or = operator{boolean, boolean, func(a, b formula) formula {
		return func(s *situation) float64 { return oneIf(a(s) != 0 || b(s) != 0) }
	}}
	// There is no power operator, because math.Pow gives different bits on different processors.
	operators = map[string]operator{
		"+":  arithmetic(func(a, b float64) float64 { return a + b }),
		"-":  arithmetic(func(a, b float64) float64 { return a - b }),
		"*":  arithmetic(func(a, b float64) float64 { return float64(a * b) }),
		"/":  arithmetic(func(a, b float64) float64 { return a / b }),
		"%":  arithmetic(math.Mod),
		"<":  comparison(func(a, b float64) bool { return a < b }),
		"<=": comparison(func(a, b float64) bool { return a <= b }),
		">":  comparison(func(a, b float64) bool { return a > b }),
		">=": comparison(func(a, b float64) bool { return a >= b }),

		"and": and, "&&": and, "or": or, "||": or,
	}
	extremes = map[string]operator{"min": arithmetic(math.Min), "max": arithmetic(math.Max)}
)

func (c *compiler) unary(n *ast.UnaryNode) (term, error) {
	takes := number
	if n.Operator == "not" || n.Operator == "!" {
		takes = boolean
	}
	values, err := c.operands(n.Operator, takes, n.Node)
	if err != nil {
		return term{}, err
	}
	switch value := values[0]; {
	case takes == boolean:
		return negation(value), nil
	case n.Operator == "-":
		return term{kind: number, value: func(s *situation) float64 { return 0 - value(s) }}, nil
	default:
		return term{kind: number, value: value}, nil
	}
}

func negation(value formula) term {
	return term{kind: boolean, value: func(s *situation) float64 { return 1 - value(s) }}
}

func (c *compiler) binary(n *ast.BinaryNode) (term, error) {
	switch n.Operator {
	case "==":
		return c.among(n.Operator, n.Left, n.Right)
	case "!=":
		equal, err := c.among(n.Operator, n.Left, n.Right)
		return negation(equal.value), err
	case "in":
		list, ok := n.Right.(*ast.ArrayNode)
		if !ok {
			return term{}, errors.New("`in` needs a list, as in `move in [north, south]`")
		}
		return c.among(n.Operator, n.Left, list.Nodes...)
	}
	op, ok := operators[n.Operator]
	if !ok {
		return term{}, fmt.Errorf("rules have no operator `%s`", n.Operator)
	}
	values, err := c.operands(n.Operator, op.takes, n.Left, n.Right)
	if err != nil {
		return term{}, err
	}
	return term{kind: op.gives, value: op.join(values[0], values[1])}, nil
}

// among tests whether a value equals any of some others.
func (c *compiler) among(operator string, node ast.Node, others ...ast.Node) (term, error) {
	subject, err := c.term(node)
	if err != nil {
		return term{}, err
	}
	candidates, err := c.operands(operator, subject.kind, others...)
	return term{kind: boolean, value: func(s *situation) float64 {
		value := subject.value(s)
		for _, candidate := range candidates {
			if candidate(s) == value {
				return 1
			}
		}
		return 0
	}}, err
}

func (c *compiler) conditional(n *ast.ConditionalNode) (term, error) {
	condition, err := c.operands("if", boolean, n.Cond)
	if err != nil {
		return term{}, err
	}
	then, err := c.term(n.Exp1)
	if err != nil {
		return term{}, err
	}
	otherwise, err := c.operands("else", then.kind, n.Exp2)
	return term{kind: then.kind, value: func(s *situation) float64 {
		if condition[0](s) != 0 {
			return then.value(s)
		}
		return otherwise[0](s)
	}}, err
}

func (c *compiler) call(name string, arguments []ast.Node) (term, error) {
	extreme, isExtreme := extremes[name]
	switch {
	case !isExtreme && name != "abs":
		return term{}, suggest.Unknown("function", name, []string{"abs", "min", "max"})
	case isExtreme && len(arguments) < 2:
		return term{}, fmt.Errorf("`%s` needs two numbers or more", name)
	case !isExtreme && len(arguments) != 1:
		return term{}, errors.New("`abs` needs one number")
	}
	values, err := c.operands(name, number, arguments...)
	if err != nil {
		return term{}, err
	}
	value := values[0]
	if !isExtreme {
		return term{kind: number, value: func(s *situation) float64 { return math.Abs(value(s)) }}, nil
	}
	for _, other := range values[1:] {
		value = extreme.join(value, other)
	}
	return term{kind: number, value: value}, nil
}

func oneIf(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}
