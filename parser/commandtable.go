package parser

// simpleCommand returns the token that a command stands for, if that is all it does.
func simpleCommand(name string) (kind, string) {
	switch name {
	case "frac", "dfrac", "tfrac", "cfrac", "nicefrac", "sfrac":
		return stackToken, "frac"
	case "binom", "dbinom", "tbinom":
		return stackToken, "binom"
	case "surd":
		return rootToken, "sqrt"
	case "cbrt", "fourthroot":
		return rootToken, name
	case "cdot", "times", "ast", "cdotp", "bullet":
		return operatorToken, "*"
	case "div", "slash":
		return operatorToken, "/"
	case "over":
		return operatorToken, "over"
	case "choose":
		return operatorToken, `\choose`
	case "vee", "lor":
		return operatorToken, "∨"
	case "wedge", "land":
		return operatorToken, "∧"
	case "dots", "ldots", "cdots", "dotsc", "dotsb", "dotsm":
		return operatorToken, "..."
	case "infty":
		return infinityToken, ""
	case "implies", "Rightarrow", "Longrightarrow", "iff", "Leftrightarrow", "Longleftrightarrow", "therefore":
		return stopToken, "⇒"
	case "colon":
		return stopToken, ":"
	case "forall":
		return proseToken, "for"
	}
	return bracketCommand(name)
}

func bracketCommand(name string) (kind, string) {
	side := openToken
	if name[0] == 'r' {
		side = closeToken
	}
	switch name {
	case "vert", "mid":
		return barToken, "|"
	case "Vert", "parallel":
		return barToken, "‖"
	case "lvert", "rvert":
		return side, "|"
	case "lVert", "rVert":
		return side, "‖"
	}
	for _, pair := range &bracketPairs {
		if pair.command == name[1:] && name[0] == 'l' {
			return openToken, pair.open
		} else if pair.command == name[1:] && name[0] == 'r' {
			return closeToken, pair.close
		}
	}
	return noToken, ""
}
