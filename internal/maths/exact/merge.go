package exact

// MergePowers multiplies two products of powers, each sorted by the id of its bases. For a base that
// both have, add returns the joint power, and false if that is the power 0.
func MergePowers[S ~[]P, P any](a, b S, id func(P) int, add func(p, q P) (P, bool)) S {
	if len(a) == 0 {
		return b
	}
	if len(b) == 0 {
		return a
	}
	result := make(S, 0, len(a)+len(b))
	for len(a) > 0 && len(b) > 0 {
		switch first, second := id(a[0]), id(b[0]); {
		case first < second:
			result, a = append(result, a[0]), a[1:]
		case first > second:
			result, b = append(result, b[0]), b[1:]
		default:
			if joint, left := add(a[0], b[0]); left {
				result = append(result, joint)
			}
			a, b = a[1:], b[1:]
		}
	}
	return append(append(result, a...), b...)
}
