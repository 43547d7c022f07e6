package config

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// maxText is the limit on a text setting, in bytes.
const maxText = 1000

// store checks a value and puts it in the row's field.
func (row setting) store(value any) error {
	x, isNumber := number(value)
	inRange := isNumber && x >= row.lowest && x <= row.limit // and so not NaN
	var ok bool
	switch field := row.field.(type) {
	case *float64:
		*field, ok = x, inRange
	case *int:
		*field, ok = int(x), inRange && x == math.Trunc(x)
	case *bool:
		word := strings.ToLower(strings.TrimSpace(fmt.Sprint(value)))
		*field = word == "true" || isNumber && x == 1
		ok = *field || word == "false" || isNumber && x == 0
	case list:
		text, isText := value.(string)
		ok = isText && len(text) <= maxText && field.parse(text)
	case *string:
		*field, ok = value.(string)
		ok = ok && len(*field) <= maxText
		if words := choices[row.name]; words != nil {
			*field = strings.ToLower(strings.TrimSpace(*field))
			ok = slices.Contains(words, *field)
		}
	}
	if !ok {
		return fmt.Errorf("%s must be %s, not %s", row.name, row.takes(), show(value))
	}
	return nil
}

// value returns what the row's field holds, as a float64, int, bool or string.
func (row setting) value() any {
	if field, isList := row.field.(list); isList {
		return field.String()
	}
	return reflect.ValueOf(row.field).Elem().Interface()
}

// takes says in words which values the row accepts.
func (row setting) takes() string {
	if words := choices[row.name]; words != nil {
		return strings.Join(words, " or ")
	}
	span := strings.TrimSpace(fmt.Sprintf("from %.12g to %.12g %s", row.lowest, row.limit, row.unit))
	switch field := row.field.(type) {
	case list:
		return field.takes()
	case *float64:
		return "a number " + span
	case *int:
		return "a whole number " + span
	case *bool:
		return "1, 0, true or false"
	default:
		return fmt.Sprintf("text of at most %d bytes", maxText)
	}
}

// number reads any of Go's numbers, or one written as text.
func number(value any) (float64, bool) {
	switch v := reflect.ValueOf(value); {
	case v.CanFloat():
		return v.Float(), true
	case v.CanInt():
		return float64(v.Int()), true
	case v.CanUint():
		return float64(v.Uint()), true
	case v.Kind() == reflect.String:
		x, err := strconv.ParseFloat(strings.TrimSpace(v.String()), 64)
		return x, err == nil
	default:
		return 0, false
	}
}

// show words a refused value, briefly and on one line.
func show(value any) string {
	switch v := reflect.ValueOf(value); v.Kind() {
	case reflect.Invalid:
		return "null"
	case reflect.String:
		return fmt.Sprintf("%.40q", value)
	case reflect.Slice:
		return "a list"
	case reflect.Map:
		return "a table"
	default:
		return fmt.Sprint(value)
	}
}
