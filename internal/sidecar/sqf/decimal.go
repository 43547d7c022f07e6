package sqf

// exactDigits always fit the 53 bits of a float64.
const exactDigits = 15

var tens = [exactDigits]float64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14}

// decimal reads a number such as -12.5 from the start of text, and returns it
// and its length, or a length of 0 if there is none or it has over 15 digits.
// The caller must look at what follows, which may be an exponent. The value is
// that of strconv.ParseFloat, being one division of exact numbers, but -0 is 0.
func decimal(text []byte) (x float64, n int) {
	negative := len(text) > 0 && text[0] == '-'
	if negative {
		n++
	}
	var all int64
	start := n
	for ; n < len(text) && text[n]-'0' <= 9; n++ {
		all = all*10 + int64(text[n]-'0')
	}
	whole, places := n-start, 0
	if n+1 < len(text) && text[n] == '.' && text[n+1]-'0' <= 9 {
		for n++; n < len(text) && text[n]-'0' <= 9; n, places = n+1, places+1 {
			all = all*10 + int64(text[n]-'0')
		}
	}
	if whole == 0 || whole+places > exactDigits || whole > 1 && text[start] == '0' {
		return 0, 0
	}
	if negative {
		all = -all
	}
	return float64(all) / tens[places], n
}
