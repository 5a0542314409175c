package parser

import "github.com/ratecheck/ratecheck/expr"

// Options say how a text is to be read. The zero value reads it as [Parse] does.
type Options struct {
	// Var is the variable, a name as [ParseName] returns it. The subscript of a lim and the index
	// of a recurrence overrule it. If it is empty, "as x → 0" names it, and otherwise it is n.
	Var string
	// LogBase is the base of a bare log; nil is e. It does not touch ln.
	LogBase *expr.Expr
	// Sequences are names that a bracket or a subscript applies, so that g(2n) is no product.
	Sequences []string
	// Varying are names beside the variable that do not stay fixed, so that η_T and N(λ) are
	// sequences in them and no constants.
	Varying []string
	Macros  *Macros
}

// A Statement is all that a text says.
type Statement struct {
	Var     string // the variable that it was read in
	Parts   []Part // none if the text is all remarks, as "a, b real" is
	Remarks []Remark
}

// A Span is a piece of the text, as it was typed.
type Span struct {
	Text   string
	Column int // counted from 1, in characters
}

// A Part is one formula, or a chain such as a ≤ b = O(c). The interval a ∈ (0, 1] is the two parts
// a > 0 and a ≤ 1. Brackets round parts are multiplied out.
type Part struct {
	Span
	Joint   Joint // to the part before
	Iff     bool  // an Implies is ⇔, and so goes both ways
	Members []Member
	Links   []Link // Links[i] stands between Members[i] and Members[i+1]

	jointColumn int
	recurring   string // the sequence that the part relates to itself
}

// Joint says what stands between two parts.
type Joint uint8

// The joints. The first part has And.
const (
	And     Joint = iota // a comma, a semicolon, a colon, "and", a new line or a wide space
	Or                   // binds more loosely than And
	Implies              // ⇒, ⇔, "so" or "then": the part follows from those before
)

// A Member is one formula of a chain. A recurrence with its starting values is one member.
type Member struct {
	Span
	// Expr is nil if the member cannot be read, which is no fault in a label such as E[Δ], or is
	// left out, as in "≈ 1/n". Err then says why. ∞ and −∞ may be a whole member.
	Expr *expr.Expr
	Err  *Error
	// Notes are this member's. A note's Other is this member under the other reading.
	Notes []Note
	// Limit is set if the member stands under lim. Expr is then what follows the lim.
	Limit *Approach
	// Binary is Expr with each bare log to base 2, if it has one and no LogBase was given.
	Binary *expr.Expr

	absent  bool
	changes bool // its text holds the variable
}

// A Link is the sign between two members.
type Link struct {
	Span
	Sign     Sign
	Negated  bool      // ≠, ∉, ≰, ↛ and whatever follows \not
	Monotone bool      // the arrow is ↑ or ↓
	Limit    *Approach // what is written on an arrow, if anything
}

// Sign is what a link says of its left and right members.
type Sign uint8

// The signs.
const (
	Equals         Sign = iota // =
	Defines                    // :=, ≜; the left member is the name
	DefinedAs                  // =:; the right member is the name
	In                         // ∈, ⊆, "is"
	Less                       // <
	LessOrEqual                // ≤
	Greater                    // >
	GreaterOrEqual             // ≥
	MuchLess                   // ≪, ≺: o
	MuchGreater                // ≫, ≻: ω
	AtMostOrder                // ≲, ⪯: O
	AtLeastOrder               // ≳, ⪰: Ω
	SameOrder                  // ≍, ∝: Θ
	Asymptotic                 // ~: the ratio tends to 1
	Approximately              // ≈, ≃, which have no exact meaning
	TendsTo                    // →
)

// An Approach says where a variable goes.
type Approach struct {
	Var   string     // "" for a bare lim
	Point *expr.Expr // OpInfinity, its negative or a formula; nil for a bare lim
	Side  int        // +1 from above (0⁺, ↓), −1 from below, 0 if not written
}

// A Remark is what stands beside the parts.
type Remark struct {
	Span
	Kind RemarkKind
	Part int // the part that it follows; −1 before the first

	Limit *Approach // of a Direction
	Names []string  // of Real, Integer, Positive, Even and Odd
	Parts []Part    // of a Proviso, and the formulas among Prose
	Iff   bool      // it says "iff", or is all that follows a ⇔

	words []string
}

// RemarkKind says what a remark is.
type RemarkKind uint8

// The kinds of remark.
const (
	Prose      RemarkKind = iota // words that are not understood, and may change the meaning
	Heading                      // "rate:" before the statement
	Citation                     // [12], or an equation's number
	Direction                    // as ε → 0
	Eventually                   // for large n
	Proviso                      // for n ≥ 2; where T = √n; if α > 1/2
	Real                         // a, b real; x ∈ ℝ
	Integer                      // k integer; n ∈ ℕ
	Positive                     // for constant c
	Even                         // for even n
	Odd                          // n odd
)
