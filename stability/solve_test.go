package stability_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/testcases"
	"github.com/ratecheck/ratecheck/stability"
)

// assertSchedule wants the same left sides and classes, with bounds of the same order.
func assertSchedule(t *testing.T, rate, options, want string) {
	t.Helper()
	report := solve(t, rate, options)
	got := report.Format((*expr.Expr).String)
	if !strings.Contains(want, "=") {
		assert.Equal(t, want, got, report.Reason)
		assert.NotEmpty(t, report.Reason)
		return
	}
	limits := strings.Split(want, " and ")
	require.Len(t, report.Limits, len(limits), "%s: %s", got, report.Reason)
	for i, limit := range limits {
		left, right, _ := strings.Cut(limit, " = ")
		class := parse(t, right)
		assert.Equal(t, parse(t, left).String(), report.Limits[i].Left.String(), got)
		assert.Equal(t, class.Op(), report.Limits[i].Right.Op(), got)
		ratio := expr.Div(class.Arg(0), report.Limits[i].Right.Arg(0))
		answer, err := asymptotic.Compare(t.Context(), ratio, expr.Int(1), asymptotic.Options{Var: report.Var})
		require.NoError(t, err)
		for _, c := range answer.Cases {
			assert.Equal(t, asymptotic.Theta, c.Result.Relation, got)
		}
	}
}

// schedules holds a rate, its options and its condition on each line.
const schedules = `
T/n | | T = o(n^(1/2))
T^2/n | | T = o(n^(1/4))
sqrt(T)/n | | T = o(n)
T^(2/3)/n | | T = o(n^(3/4))
T/n^2 | | T = o(n^(3/2))
T/(n-1) | | T = o(n^(1/2))
(T-1)/n | | T = o(n^(1/2))
T*(T+1)/(2*n) | | T = o(n^(1/4))
T/n - 1/n | | T = o(n^(1/2))
T*log(n)/n | | T = o(n^(1/2)/log(n))
T/(sqrt(n)*log(n)) | | T = o(log(n))
T*exp(-n) | | T = o(exp(n)/n^(1/2))
T*(2+sin(n))/n | | T = o(n^(1/2))
T*(2+sin(T))/n | | T = o(n^(1/2))
T(n)/n | | T = o(n^(1/2))
T_n/n | | T = o(n^(1/2))
T/m | | T = o(m^(1/2))
sqrt(T/n) | | never
T/n^(1/3) | | never
T/n + 1/sqrt(n) | | never
T/n + 1/n^(2/3) | | T = o(n^(1/2))
T/n + sqrt(T)/sqrt(n) | | never
T/n + sqrt(T)/n^(3/4) | | T = o(n^(1/2))
T/n + T^3/n^(3/2) | | T = o(n^(1/3))
(T + sqrt(T))/n | | T = o(n^(1/2))
T/n + log(T+1)/n^(2/3) | | T = o(n^(1/2))
T/n^2 + exp(T)/n | | exp(T) = o(n^(1/2))
sqrt(T^2/n^2 + T/n^2) | | T = o(n^(1/2))
(T/n + 1/n)^2 | | T = o(n^(3/4))
max(T/n, T^2/n^3) | | T = o(n^(1/2))
min(T/n, 1) | | T = o(n^(1/2))
min(T/n, 1/n) | | always
min(T/n, sqrt(T)/n) | | T = o(n)
T/(n+T) | | T = o(n^(1/2))
1 - exp(-T/n) | | T = o(n^(1/2))
1 - (1-1/n)^T | | T = o(n^(1/2))
1 - 2^(-T/n) | | T = o(n^(1/2))
log(1+T/n) | | T = o(n^(1/2))
log(1+T/n) | --bound expected | T = o(n)
log(1+T/n) | --bound fv18 | T = o(n)
log(1+T/sqrt(n)) | | never
log(1+T/n)^2 + T/n^2 | | T = o(n^(3/4))
log(1+T/n) - T/n + T^2/n^2 | | undecided
log(1+T/n)/n | | undecided
log(1+1/(lambda*n)) | | lambda = omega(n^(-1/2))
exp(T/n) - 1 | | T = o(n^(1/2))
(exp(T/n) - 1)/n | | undecided
(1+1/n)^T - 1 | | T = o(n^(1/2))
sqrt(1+T/n) - 1 | | T = o(n^(1/2))
T*log(1+n/T)/n | | T = o(n^(1/2)/log(n))
d*log(n/d)/n | | d = o(n^(1/2)/log(n))
d*log(e*n/d)/n | --bound expected | d = o(n)
sqrt(d*log(n/d)/n) | --bound expected | d = o(n)
sqrt(d*log(2*n/d))/n | | d = o(n)
T*log(n/T)/sqrt(n) | | undecided
min(T, n)/n | | T = o(n^(1/2))
T/(n*(T+1)) | | always
T/(sqrt(n)*(T+1)) | | never
1/(n*T) | | always
1/T | | T = omega(n^(1/2))
1/sqrt(T) | | T = omega(n)
1/sqrt(n*T) | | T = omega(1)
1/(n+T) | | always
1/(sqrt(n)+T) | | T = omega(n^(1/2))
log(T+1)/T | | T = omega(n^(1/2)*log(n))
1/log(T+1) | | log(T) = omega(n^(1/2))
T/n^2 + 1/T | | T = omega(n^(1/2)) and T = o(n^(3/2))
eta*T/n + 1/(eta*T) | --for T | never
eta*T/n + 1/(eta*T) | --for T --bound expected | T = omega(1) and T = o(n)
eta*T/n + 1/(eta*T) | --for T --bound bkz20 | T = omega(log(n)) and T = o(n/log(n))
eta*sqrt(T) + eta*T/n | --for T --set eta=1/n | T = o(n)
T*log(T)/n | | T = o(n^(1/2)/log(n))
T*log(T+1)^2/n | | T = o(n^(1/2)/log(n)^2)
T/(n*log(T+1)) | | T = o(n^(1/2)*log(n))
sqrt(T*log(T+1))/n | | T = o(n/log(n))
T^2*log(T+1)/n | | T = o(n^(1/4)/log(n)^(1/2))
T*log(log(T+2))/n | | T = o(n^(1/2)/log(log(n)))
T*log(T+1)*exp(-n) | | T = o(exp(n)/n^(3/2))
T*log(T+1)/(sqrt(n)*log(n)) | | T = o(log(n)/log(log(n)))
T*log(n*T)/n | | T = o(n^(1/2)/log(n))
log(T)/n | | log(T) = o(n^(1/2))
(1+log(T))/n | | log(T) = o(n^(1/2))
log(T+1)^2/n | | log(T) = o(n^(1/4))
sqrt(log(T+1))/n | | log(T) = o(n)
log(T/delta)/n | --for T | log(T) = o(n^(1/2))
log(n+T)/n | | log(T) = o(n^(1/2))
log(log(T+2))/n | | log(log(T)) = o(n^(1/2))
log(T+1)/sqrt(n) | | never
log(T)/sqrt(n) | | log(T) = o(1)
harmonic(T)/n | | log(T) = o(n^(1/2))
exp(T)/n | | exp(T) = o(n^(1/2))
2^T/n | | 2^T = o(n^(1/2))
q^T/n | --for T | q^T = o(n^(1/2))
q^T/n | --for T --assume 'q < 1' | always
(1+eta)^T/n | --for T | (1+eta)^T = o(n^(1/2))
factorial(T)/n | | factorial(T) = o(n^(1/2))
exp(T-n) | | exp(T) = o(exp(n)/n^(1/2))
exp(-T) | | exp(-T) = o(n^(-1/2))
(1-0.9^T)/n | | always
T^a/n | --for T | T = o(n^(1/(2*a)))
T/n^a | --for T | T = o(n^(a-1/2))
T^a/n^b | --for T | T = o(n^((b-1/2)/a))
T*log(T+1)/n^a | --for T | T = o(n^(a-1/2)/log(n))
T^a*log(T+1)^b/n | --for T | T = o(n^(1/(2*a))/log(n)^(b/a))
T^(1-a)/n | --for T --assume 'a < 1' | T = o(n^(1/(2-2*a)))
sum(t, t, 1, T)/n | | T = o(n^(1/4))
sum(1/(t+1), t, 0, T-1)/n | | log(T) = o(n^(1/2))
sum(t^(-3/4), t, 1, T)/n | | T = o(n^2)
sum(log(t)/t, t, 1, T)/n | | log(T) = o(n^(1/4))
sum(1/(t*log(t)), t, 2, T)/n | | log(log(T)) = o(n^(1/2))
sum(1/(sqrt(t)*log(t+1)), t, 1, T)/n | | T = o(n*log(n)^2)
sum(0.9^t, t, 1, T)/n | | always
sum(1/t^2, t, 1, T)/sqrt(n) | | never
sum(1/sqrt(t), t, 1, K)/n | | K = o(n)
sum(1/t + 1/n, t, 1, T)/n | | T = o(n^(3/2))
sum(t^-p, t, 1, T)/n | --for T --assume 'p < 1' | T = o(n^(1/(2-2*p)))
sum(t^-p, t, 1, T)/n | --for T --assume 'p > 1' | always
sum(t^-p, t, 1, T)/n | --for T | undecided
sum(1/sqrt(t), t, 1, n*K)/n | --for K | K = o(1)
 | --algorithm gd --set eta_t=1/sqrt(n) | T = o(n)
 | --algorithm gd --set eta_t=c/sqrt(T) | T = o(n)
 | --algorithm gd --set eta_t=1/sqrt(n*t) | T = o(n^2)
 | --algorithm gd --set eta_t=1/T | always
 | --algorithm gd --set eta=0.1 --set T=100 --for T | T = o(n^(1/2))
 | --algorithm gd --set T=n --for eta | eta_t = o(n^(-1/2))
 | --algorithm sgd --set eta_t=eta --set T=n --for eta | eta = o(n^(-1/2))
 | --algorithm sgd --set eta_t=c/t --set T=n --for c | c = o(n^(1/2)/log(n))
 | --algorithm sgd-nonconvex --bound expected | T = o(n^((beta*c+1)/(beta*c)))
 | --algorithm erm --for mu | mu = omega(n^(-1/2))
 | --algorithm erm --for L | L = o(n^(1/4))
 | --algorithm mean-absolute --for B | B = o(n^(1/2))
 | --algorithm mean-squared --for B | B = o(n^(1/4))
 | --algorithm gd-drift --for eta | eta = o(n)
1/(lambda^2*n) | | lambda = omega(n^(-1/4))
1/(lambda*sqrt(n)) | | lambda = omega(1)
1/sqrt(lambda*n) | | lambda = omega(1)
1/(lambda*n + 1) | | lambda = omega(n^(-1/2))
(1 + 1/lambda)/n | | lambda = omega(n^(-1/2))
1/(n*log(1+lambda)) | | lambda = omega(n^(-1/2))
1/(n*(1+lambda)) | | always
lambda + 1/(lambda*n) | | never
lambda + 1/(lambda*n) | --bound expected | lambda = omega(1/n) and lambda = o(1)
(lambda + 1/lambda)/n | | lambda = omega(n^(-1/2)) and lambda = o(n^(1/2))
log(2+1/lambda)/(lambda*n) | | lambda = omega(log(n)/n^(1/2))
ceil(1/eta)/n | | eta = omega(n^(-1/2))
eta/sqrt(n) | | eta = o(1)
eta | --for eta | eta = o(n^(-1/2))
eta/(1+eta) | --for eta | eta = o(n^(-1/2))
(1+eta)/sqrt(n) | | never
d/n | | d = o(n^(1/2))
sqrt(d)/n | | d = o(n)
sqrt(d/n) | --bound expected | d = o(n)
d*log(d)/n | | d = o(n^(1/2)/log(n))
log(d)/n | | log(d) = o(n^(1/2))
log(1+d)/n | | log(1+d) = o(n^(1/2))
(d + log(1/delta))/n | --for d | d = o(n^(1/2))
sqrt(k)/n | | k = o(n)
k^2*log(n)/n | | k = o(n^(1/4)/log(n)^(1/2))
T/n | --bound leave-one-out | T = o(n^(1/2))
T/n | --bound expected | T = o(n)
T/n | --bound fv18 | T = o(n)
T/n | --bound fv19 | T = o(n/log(n)^2)
T/n | --bound n^(1/3)*beta | T = o(n^(2/3))
T/n | --delta 1/n | T = o(n^(1/2)/log(n)^(1/2))
T/n | -M sqrt(n) | never
T/n^2 | -M T | T = o(n^(1/2))
1/n | --for M | M = o(n^(1/2))
1/n | --for delta | log(1/delta) = o(n)
T/n + o(1/sqrt(n)) | | T = o(n^(1/2))
T/n + (1+(-1)^n)/n | | T = o(n^(1/2))
log(1/lambda)/n | | log(1/lambda) = o(n^(1/2))
sum(eta_t/n, t, 1, T) | | undecided
O(T/n) | | T = o(n^(1/2))
Theta(sqrt(T)/n) | | T = o(n)
o(T/n) | | undecided
1/O(n/T) | | undecided
(1+1/n)^T/n | | undecided
abs(T-n)/n^2 | | undecided
lambda/(1+lambda^2) | --for lambda | undecided
1/(n*abs(log(lambda))) | | undecided
abs(sin(pi*x))/sqrt(n) | | undecided
(T-1)/sqrt(n) | | undecided
T*(1+(-1)^n)/n | | undecided
min(T, n^2/T)/n | | undecided
log(T+1)*exp(-T) + 1/(T*sqrt(n)) | | log(T+1)*exp(-T) = o(n^(-1/2))
sum(1/t^2, t, 1, T/n) | --for T | undecided
sum(1, t, 1, T/n) | --for T | undecided
sum(1, t, 1, T/n)/n | --for T | T = o(n^(3/2))
sum(1/sqrt(t), t, 1, n*T)/n | | never
sum(1/sqrt(t) - 1/(2*t), t, 1, T)/n | | T = o(n)
min(T/n, n^((-1)^n)) | | undecided
min(T/n, 2+(-1)^n) | | T = o(n^(1/2))
-exp(-T/n) + 1 | | T = o(n^(1/2))
(-1)*(exp(-T/n) - 1) | | T = o(n^(1/2))
-(1 - exp(T/n))/2 | | T = o(n^(1/2))
c - c/exp(T/n) | --for T | T = o(n^(1/2))
-1 + exp(T/n) | | T = o(n^(1/2))
1/n + exp(T/n) - 1 | | T = o(n^(1/2))
sqrt((n+T)/n) - 1 | | T = o(n^(1/2))
sqrt(n+T) - sqrt(n) | | never
log(n+T) - log(n) | | T = o(n^(1/2))
log((T+n)/n) | | T = o(n^(1/2))
-log(n)/2 + log(T+n)/2 | | T = o(n^(1/2))
T*log(d)/n | --for T | T = o(n^(1/2))
T*sqrt(log(H/delta))/n | --for T | T = o(n^(1/2))
(d/n)*(1 + d/(epsilon^2*n)) | --for d,epsilon | d = o(n^(1/2)) and d/epsilon = o(n^(3/4))
T*log(d)/n | --for T,d | T*log(d) = o(n^(1/2))
eta*T/n + 1/(eta*T) | --for T,eta | never
eta + eta*T/n + 1/(eta*T) | --for T,eta --bound expected | eta = o(1) and T*eta = omega(1) and T*eta = o(n)
d/n + sqrt(d*k)/n + k/n | --for d,k | d = o(n^(1/2)) and k = o(n^(1/2))
T*d/n + d/n | --for T,d | T*d = o(n^(1/2))
sqrt(s*log(d)/n + s/n) | --for s,d --bound none --assume 'd >= 2' | s*log(d) = o(n)
1/(n*T*(1+d)) | --for T,d | always
(T - d)/n | --for T,d | undecided
`

func eachSchedule(t *testing.T, test func(t *testing.T, rate, options, condition string)) {
	t.Helper()
	for line := range strings.SplitSeq(strings.Trim(schedules, "\n"), "\n") {
		cells := strings.Split(line, "|")
		rate, options := strings.TrimSpace(cells[0]), strings.TrimSpace(cells[1])
		t.Run(rate+" "+options, func(t *testing.T) { test(t, rate, options, strings.TrimSpace(cells[2])) })
	}
}

func TestSchedules(t *testing.T) { eachSchedule(t, assertSchedule) }

func TestScheduleExamplesHaveTheirVerdicts(t *testing.T) {
	eachSchedule(t, func(t *testing.T, rate, options, _ string) {
		report := solve(t, rate, options)
		if report.Kind == stability.Limited && !strings.Contains(report.Unknown, ",") && !strings.ContainsAny(strings.ReplaceAll(rate, "beta", ""), "^") {
			assert.NotNil(t, report.Works)
			assert.NotNil(t, report.Fails)
		}
		for example, want := range map[*expr.Expr]stability.Verdict{report.Works: stability.Yes, report.Fails: stability.No} {
			if example != nil && !strings.Contains(rate, "O(") && !strings.Contains(fmt.Sprint(report.Assumptions), "> 1") {
				assert.Equal(t, want, check(t, rate, fmt.Sprintf("%s --set '%s=%s'", options, report.Unknown, example)).Verdict, example)
			}
		}
	})
}

// respell commutes, negates and regroups e at random, and keeps its value.
func respell(random *rand.Rand, e *expr.Expr) *expr.Expr {
	return e.Replace(func(node *expr.Expr) *expr.Expr {
		op := node.Op()
		if op != expr.OpAdd && op != expr.OpSub && op != expr.OpMul && op != expr.OpDiv {
			return nil
		}
		x, y := respell(random, node.Arg(0)), respell(random, node.Arg(1))
		return map[expr.Op][]*expr.Expr{
			expr.OpAdd: {expr.Add(y, x), expr.Sub(x, expr.Neg(y))},
			expr.OpSub: {expr.Add(expr.Neg(y), x), expr.Neg(expr.Sub(y, x))},
			expr.OpMul: {expr.Mul(y, x), expr.Mul(expr.Neg(x), expr.Neg(y))},
			expr.OpDiv: {expr.Mul(expr.Div(expr.Int(1), y), x), expr.Mul(x, expr.Pow(y, expr.Int(-1)))},
		}[op][random.IntN(2)]
	})
}

func TestSpellingDoesNotDecideASchedule(t *testing.T) {
	for _, row := range testcases.Read(t, "schedules-spelling.tsv") {
		assertSchedule(t, row["input"], row["options"], row["condition"])
	}
	random := rand.New(rand.NewPCG(11, 4))
	eachSchedule(t, func(t *testing.T, rate, options, condition string) {
		if rate == "" || condition == "undecided" {
			return
		}
		first, text := solve(t, rate, options), respell(random, parse(t, rate)).String()
		second := solve(t, text, options)
		require.Equal(t, first.Kind, second.Kind, "%s: %s", text, second.Reason)
		if answer := second.Format((*expr.Expr).String); !strings.Contains(first.Unknown, ",") {
			same, err := checker(t, options).Matches(t.Context(), first, answer)
			require.NoError(t, err, answer)
			assert.Equal(t, asymptotic.True, same, "%s gives %s", text, answer)
		}
	})
}

// A condition is necessary and sufficient: a sequence meets it exactly when its own verdict is yes.
func TestRandomSchedulesAgreeWithTheirMembers(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 2))
	pick := func(items ...string) string { return items[random.IntN(len(items))] }
	piece := func() string {
		return pick("X", "X^2", "sqrt(X)", "1/X", "X*log(X+1)", "X/log(X+2)", "log(X+1)", "X/(X+1)", "1/sqrt(X+1)", "(X+1/X)",
			"log(X+1)*exp(-X)", "log(X+1)/X", "X*exp(-X)", "1/log(X+1)") + "*" +
			pick("1/n", "1/n^2", "1/sqrt(n)", "log(n)/n", "n^(-3/4)", "1/(sqrt(n)*log(n))", "n^(-1/4)", "1", "1/(sqrt(n)*log(log(n)))")
	}
	solved := 0
	const rates = 150
	for range rates {
		unknown := pick("T", "x")
		shape := pick("%s", "%s + %s", "%s + %s", "min(%s, %s)", "max(%s, %s)", "sqrt(%s + %s)^2", "1/(1/(%s) + 1/(%s))",
			"log(1 + %s) + %s", "exp(%s) - 1")
		rate := strings.ReplaceAll(fmt.Sprintf(shape, []any{piece(), piece()}[:strings.Count(shape, "%s")]...), "X", unknown)
		options := "--for " + unknown + " --bound " + pick("stability", "stability", "expected", "bkz20", "fv18")
		report := solve(t, rate, options)
		if report.Kind == stability.Unsolved {
			continue
		}
		solved++
		for _, member := range members(t, report) {
			want := stability.No
			if meets(t, report, map[string]*expr.Expr{unknown: member}) {
				want = stability.Yes
			}
			got := check(t, rate, fmt.Sprintf("%s --set '%s=%s'", options, unknown, member)).Verdict
			assert.Equal(t, want, got, "%s %s gives %s, and %s = %s", rate, options, report.Format((*expr.Expr).String), unknown, member)
		}
	}
	assert.Greater(t, solved, rates*9/10)
}

// members returns sequences on both sides of each limit's edge, and some far from it.
func members(t *testing.T, report *stability.SolveReport) []*expr.Expr {
	t.Helper()
	all := []*expr.Expr{expr.Int(1), expr.Int(2), expr.Int(7), parse(t, "log(log(log(n)))"), parse(t, "log(log(n))"), parse(t, "1/log(log(n))"), parse(t, "log(n)"), parse(t, "n^5"), parse(t, "1/n^5"), parse(t, "exp(n^(1/3))")}
	margin := parse(t, "log(log(n))")
	for _, limit := range report.Limits {
		edge := limit.Right.Arg(0)
		all = append(all, edge, expr.Mul(edge, margin), expr.Div(edge, margin))
	}
	var valid []*expr.Expr
	for _, member := range all {
		if report.Unknown != "T" || !vanishes(t, member) {
			valid = append(valid, member)
		}
	}
	return valid
}

func meets(t *testing.T, report *stability.SolveReport, values map[string]*expr.Expr) bool {
	t.Helper()
	for _, limit := range report.Limits {
		left, right := limit.Left.Substitute(values), limit.Right.Arg(0)
		if limit.Right.Op() == expr.OpLittleOmega {
			left, right = right, expr.Add(expr.New(expr.OpAbs, left), parse(t, "exp(-n)"))
		}
		if !vanishes(t, expr.Div(left, right)) {
			return false
		}
	}
	return report.Kind != stability.Never
}

func vanishes(t *testing.T, e *expr.Expr) bool {
	t.Helper()
	answer, err := asymptotic.Vanishes(t.Context(), e, nil, asymptotic.Options{})
	require.NoError(t, err, e)
	require.NotEqual(t, asymptotic.Unknown, answer.Cases[0].Result.Truth, e)
	return answer.Cases[0].Result.Truth == asymptotic.True
}

func TestSolveKeepsToWhatIsAssumedOfTheUnknown(t *testing.T) {
	assertSchedule(t, "T/n", "--assume T<5", "always")
	assertSchedule(t, "1/T", "--assume T<5", "never")
	assertSchedule(t, "T/n", "--assume T>=n", "never")
	assertSchedule(t, "T/n^2 + 1/T", "--assume 2T<=n", "T = omega(n^(1/2))")
	assertSchedule(t, "eta/n", "--for eta --assume eta*L<=1", "always")
	assert.Contains(t, solve(t, "T/n", "--assume T+log(T)<5").Warnings[0], "no bound on T alone")
}

// The same holds of a condition on two unknowns.
func TestRandomJointConditionsAgreeWithTheirMembers(t *testing.T) {
	random := rand.New(rand.NewPCG(15, 5))
	pick := func(items ...string) string { return items[random.IntN(len(items))] }
	term := func() string {
		return pick("T", "T^2", "1/T", "1", "log(T+1)", "sqrt(T)") + "*" + pick("x", "1/x", "1", "x^2", "1/(1+x)") + "*" + pick("1/n", "1/n^2", "1/sqrt(n)", "log(n)/n", "1")
	}
	for range 40 {
		rate := fmt.Sprintf(pick("T*x/n^3 + %s + %s", "sqrt(T/(x*n^4) + %s) + %s", "max(T*x/n^3, %s, %s)"), term(), term())
		report := solve(t, rate, "--for T,x")
		require.NotEqual(t, stability.Unsolved, report.Kind, "%s: %s", rate, report.Reason)
		for range 10 {
			values := map[string]*expr.Expr{
				"T": parse(t, pick("1", "3", "log(log(n))", "n^(1/4)", "sqrt(n)", "n", "n^2")),
				"x": parse(t, pick("1", "1/log(n)", "n^(-1/4)", "1/sqrt(n)", "1/n", "n^(1/4)", "n")),
			}
			got := check(t, rate, fmt.Sprintf("--set 'T=%s' --set 'x=%s'", values["T"], values["x"])).Verdict
			assert.Equal(t, meets(t, report, values), got == stability.Yes, "%s gives %s, at %v", rate, report.Format((*expr.Expr).String), values)
		}
	}
}

func TestAConditionHasAValueWhereTheRateHas(t *testing.T) {
	assertSchedule(t, "(log(x)^2)^(1/4)*2^x/n", "--for x", "sqrt(abs(log(x)))*2^x = o(n^(1/2))")
	assertSchedule(t, "((b+x)^2)^(1/4)*2^x/n", "--for x --assume 'b real'", "sqrt(abs(b+x))*2^x = o(n^(1/2))")
	assertSchedule(t, "((x-2)^2)^(1/4)*2^x/n", "--for x", "2^x*((x-2)^2)^(1/4) = o(n^(1/2))")
	assertSchedule(t, "sqrt(log(x)*(x-1))/n", "--for x", "sqrt(abs(log(x)))*sqrt(abs(x-1)) = o(n^(1/2))")
	// Only T = 1 meets log T = o(1/n), and there the rate is 0/0.
	assertSchedule(t, "n*log(T)^2/log(T)", "", "undecided")
	assert.Contains(t, solve(t, "log(T)/log(T)", "").Reason, "log T/log T")
}

func TestSolveSaysWhatItTakesForGranted(t *testing.T) {
	assert.Contains(t, solve(t, "T log d/n", "--for T").Assumptions, "d > 1, so that its logarithm is not 0")
	assert.Contains(t, solve(t, "d log(n/d)/n", "").Reason, "n/d ≥ 2")
	assert.Empty(t, solve(t, "d log(1+n/d)/n", "").Reason)
}

func TestSolveListsTheCasesWhenParametersDecide(t *testing.T) {
	reason := solve(t, "sum(t^-p, t, 1, T)/n", "--for T").Reason
	assert.Contains(t, reason, "always if p > 1")
	assert.Contains(t, reason, "if p = 1")
}

func TestUnknownStepSizesGiveALimitOnTheirSum(t *testing.T) {
	assert.Equal(t, "sum(eta_t, t, 1, T) = o(sqrt(n))", solve(t, "", "--algorithm gd").Format((*expr.Expr).String))
}

func TestSolveForAnExponentTellsTheConditionOnAConstant(t *testing.T) {
	assert.Contains(t, solve(t, "n^-α", "").Reason, "exactly when α > 1/2")
}

func TestSolveRefusesAnUnclearUnknown(t *testing.T) {
	for _, c := range [][3]string{
		{"1/n", "T", "no T"}, {"1/(λn)", "T", "it holds λ"}, {"1/n", "", "no name"}, {"a/(b*n)", "", "which of a and b"},
		{"T/n", "n", "samples"}, {"T/n", "T,d", "no d"}, {"T η_T/n", "T", "changes with T"}, {"T/k", "T", "--var"}, {"-T/n", "T", "negative"},
	} {
		_, err := checker(t, "").Solve(t.Context(), c[0], c[1])
		require.ErrorAs(t, err, new(*stability.InputError), c)
		assert.ErrorContains(t, err, c[2])
	}
}

func TestMatches(t *testing.T) {
	const yes, no, unclear = asymptotic.True, asymptotic.False, asymptotic.Unknown
	for rate, answers := range map[string]map[string]asymptotic.Truth{
		"2L²ηT/n": {
			"T = o(n^0.5)": yes, `$T \in o\left(\sqrt n\right)$`: yes, "T ≪ √n": yes, "T/√n → 0": yes, "ηT = o(√n)": yes, "T² = o(n)": yes,
			"o(√n)": yes, "√n >> T": yes, "T(n) = o(3√n + 1)": yes, "√n/T → ∞": yes, "√n = ω(T)": yes,
			"T = O(√n)": no, "T = Θ(√n)": no, "T = o(n)": no, "T = o(√n/log n)": no, "T = ω(√n)": no, "always": no, "never": no,
			"1 ≪ T ≪ √n": no, "T = o(n^1/2)": unclear,
		},
		"log(T)/n":                         {"log T = o(√n)": yes, "log(T)^2 = o(n)": yes, "T = o(e^√n)": no, "T = o(√n)": no},
		"1/(λn)":                           {"λ = ω(1/√n)": yes, "λ√n → ∞": yes, "1/λ = o(√n)": yes, "λ = Ω(1/√n)": no, "λ = o(1/√n)": no},
		"T/√n":                             {"never": yes, "T = o(1)": yes, "always": no, "T = O(1)": no},
		"T/n^2 + 1/T":                      {"√n ≪ T ≪ n^1.5": yes, "T = ω(√n) and T = o(n√n)": yes, "T = ω(√n)": no},
		"sum(eta_t, t, 1, T)/n":            {"sum(eta_t, t, 1, T) = o(√n)": yes, "sum(eta_t, t, 1, T) = o(n)": no, "T = o(√n)": unclear},
		"log(T+1)*exp(-T) + 1/(T*sqrt(n))": {"T → ∞": no, "T = ω(1)": no},
		"T^a/n":                            {"T^a = o(√n)": yes, "T = o(√n)": no},
	} {
		report := solve(t, rate, "")
		for answer, want := range answers {
			got, err := checker(t, "").Matches(t.Context(), report, answer)
			require.NoError(t, err, answer)
			assert.Equal(t, want, got, "%s: %s", rate, answer)
		}
	}
	for _, answer := range []string{"T = √n", "T < √n", "K = o(√n)", "T = o(√x)", "n = o(n^2)", ""} {
		_, err := checker(t, "").Matches(t.Context(), solve(t, "T/n", ""), answer)
		assert.ErrorAs(t, err, new(*stability.InputError), answer)
	}
}

// The gap vanishes at d = n − 1 too.
func TestSolveListsWhatItTakesForGranted(t *testing.T) {
	report, err := checker(t, "--bound none").Solve(t.Context(), "sqrt(d*log(n/d)/n)", "d")
	require.NoError(t, err)
	assert.Contains(t, report.Assumptions, "n/d ≥ 2, where each term is positive")
}
