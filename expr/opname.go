package expr

import "strconv"

// opNames has the one name of each kind of node. The parser reads a function by it too.
var opNames = [...]string{
	OpNumber: "number", OpSymbol: "symbol", OpSequence: "sequence", OpE: "e", OpPi: "pi", OpEulerGamma: "euler_gamma",
	OpInfinity: "inf", OpAdd: "+", OpSub: "-", OpMul: "*", OpDiv: "/", OpPow: "^", OpNeg: "negation",

	OpSqrt: "sqrt", OpExp: "exp", OpLog: "log", OpLogStar: "logstar", OpLambertW: "lambertw", OpLambertWLower: "lambertw_lower",
	OpAbs: "abs", OpMin: "min", OpMax: "max", OpFloor: "floor", OpCeil: "ceil",
	OpFactorial: "factorial", OpDoubleFactorial: "factorial2", OpGamma: "gamma", OpBinomial: "binomial",
	OpHarmonic: "harmonic", OpZeta: "zeta",
	OpSin: "sin", OpCos: "cos", OpTan: "tan", OpAtan: "atan", OpSinh: "sinh", OpCosh: "cosh", OpTanh: "tanh",

	OpSum: "sum", OpProd: "prod", OpRecurrence: "recurrence",

	OpBigO: "O", OpLittleO: "o", OpTheta: "Theta", OpBigOmega: "Omega", OpLittleOmega: "omega",
	OpOtilde: "Otilde", OpThetaTilde: "Thetatilde", OpOmegaTilde: "Omegatilde",
}

// String returns the name of the kind. For a function or a class it is that of explicit ASCII.
func (op Op) String() string {
	if int(op) >= len(opNames) {
		return "Op(" + strconv.Itoa(int(op)) + ")"
	}
	return opNames[op]
}

// asCall returns the name and the arguments with which a function is written as a call.
func (e *Expr) asCall() (name string, args []*Expr) {
	switch {
	case e.op == OpLambertWLower:
		return OpLambertW.String(), []*Expr{e.args[0], Int(-1)}
	case e.op == OpLogStar && e.args[1].op == OpE:
		return e.op.String(), e.args[:1]
	}
	return e.op.String(), e.args
}

// functionLetter returns the name of the letter that stands for a function in print, if one does.
func (op Op) functionLetter() (string, bool) {
	switch op {
	case OpGamma:
		return "Gamma", true
	case OpOtilde:
		return "O_tilde", true
	case OpThetaTilde:
		return "Theta_tilde", true
	case OpOmegaTilde:
		return "Omega_tilde", true
	}
	return op.String(), op == OpZeta || op.IsClass()
}

// isLogOrTrig reports whether people write the function as in log n and sin² n.
func (op Op) isLogOrTrig() bool {
	switch op {
	case OpLog, OpSin, OpCos, OpTan, OpAtan, OpSinh, OpCosh, OpTanh:
		return true
	}
	return false
}

func (op Op) isArithmetic() bool {
	switch op {
	case OpAdd, OpSub, OpMul, OpDiv, OpPow, OpNeg:
		return true
	}
	return false
}

func (op Op) isFactorial() bool { return op == OpFactorial || op == OpDoubleFactorial }

// isLarge reports whether op is written as a large sign with limits: Σ or ∏.
func (op Op) isLarge() bool { return op == OpSum || op == OpProd }
