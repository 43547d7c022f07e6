package interp

import (
	"errors"
	"math"
)

const degree = math.Pi / 180

var errZeroDivisor = errors.New("zero divisor")

func finite(n Number) bool { return math.Abs(float64(n)) <= math.MaxFloat32 }

func addMaths(t *Table) {
	Nular(t, "pi", func(*Script) (Value, error) { return Number(math.Pi), nil })
	Unary(t, "finite", func(_ *Script, n Number) (Value, error) { return Bool(finite(n)), nil })
	Unary(t, "random", func(s *Script, n Number) (Value, error) { return n * Number(s.Machine.random.Float32()), nil })
	for name, f := range map[string]func(float64) float64{
		"abs": math.Abs, "floor": math.Floor, "ceil": math.Ceil, "sqrt": math.Sqrt,
		"exp": math.Exp, "ln": math.Log, "log": math.Log10,
		"+":     func(x float64) float64 { return x },
		"-":     func(x float64) float64 { return -x },
		"round": func(x float64) float64 { return math.Floor(x + 0.5) },
		"rad":   func(x float64) float64 { return x * degree },
		"deg":   func(x float64) float64 { return x / degree },
		"sin":   func(x float64) float64 { return math.Sin(radians(x)) },
		"cos":   func(x float64) float64 { return math.Cos(radians(x)) },
		"tan":   func(x float64) float64 { return math.Tan(radians(x)) },
		"asin":  func(x float64) float64 { return math.Asin(x) / degree },
		"acos":  func(x float64) float64 { return math.Acos(x) / degree },
		"atan":  func(x float64) float64 { return math.Atan(x) / degree },
	} {
		Unary(t, name, func(_ *Script, n Number) (Value, error) { return box(Number(f(float64(n)))), nil })
	}
	Binary(t, "+", func(_ *Script, a, b Number) (Value, error) { return box(a + b), nil })
	Binary(t, "-", func(_ *Script, a, b Number) (Value, error) { return box(a - b), nil })
	Binary(t, "*", func(_ *Script, a, b Number) (Value, error) { return box(a * b), nil })
	Binary(t, "min", func(_ *Script, a, b Number) (Value, error) { return box(min(a, b)), nil })
	Binary(t, "max", func(_ *Script, a, b Number) (Value, error) { return box(max(a, b)), nil })
	Binary(t, "^", func(_ *Script, a, b Number) (Value, error) { return box(Number(math.Pow(float64(a), float64(b)))), nil })
	Binary(t, "atan2", func(_ *Script, a, b Number) (Value, error) {
		return box(Number(math.Atan2(float64(a), float64(b)) / degree)), nil
	})
	Binary(t, "/", func(_ *Script, a, b Number) (Value, error) {
		if b == 0 {
			return nil, errZeroDivisor
		}
		return box(a / b), nil
	})
	for _, name := range []string{"%", "mod"} {
		Binary(t, name, func(_ *Script, a, b Number) (Value, error) {
			if b == 0 {
				return nil, errZeroDivisor
			}
			return box(Number(math.Mod(float64(a), float64(b)))), nil
		})
	}
}

// radians has the game's precision, in which cos 90 is -4.37114e-008.
func radians(degrees float64) float64 { return float64(float32(degrees * degree)) }
