package scan

// The words by which prose keeps a false formula from being a false claim.

// Each of these is the start of a word.
const (
	// denials count anywhere in the formula's paragraph, or in its heading.
	denials = faults + " false untrue incorrect contradict counterexample counter-example disprov refut absurd impossib tempting tempted naively violat non-example invalid " +
		"meaningless myth deduct rubric nonsens student regulariz regularis ramanujan cesàro adic falsch widerleg widerspruch faux fausse fals errat assurd " +
		"contradic contradiç неверн противореч ✗ ✘ ❌"
	// faults announce a wrong argument, which may follow in the next paragraph.
	faults = "wrong mistak erroneous fallac flaw bogus spurious pitfall misconception fehler erreur"
	// turns lead from a definition to another function of the same name.
	turns = "memoi average expected amorti best improv optimi save replac modif instead however whereas faster better another variant"
	// changes do so within the sentence of the claim.
	changes = "new drop reduc otherwise base small general recall"
	// looseness lets an equation hold only nearly, or for the value that is sought.
	looseness = "about approx essential leading lower-order asymptotical stirling setting equat smallest largest least such solv crossover"
	// smallness lets a quantity that grows count as O(1).
	smallness = "constant fixed bounded word model"
)

// These are whole words.
const (
	// suppositions reach to the end of their sentence.
	suppositions = "if iff whether unless when whenever until suppose supposing assume assuming assumption hypothesis pretend imagine were otherwise " +
		"would we'd could might provided conjecture guess guessed formally soon " +
		"angenommen wenn falls sei ob si supposons soit supongamos suponga suponha se supponiamo если пусть предположим допустим"
	// hedges reach to a "so" that draws a conclusion.
	hedges = negations + " " + demands + " nor neither fail fails want wants wish hope try trying attempt check test decide determine find solve " +
		"either or seems appears think believe say says claims claimed instead rather avoid " +
		"argue argues argued tells told thinks believes asks feel feels ideally bad choose pick negate notation statement " +
		"assert asserts map maps sends replace replaces"
	// loosenings count anywhere in the sentence.
	loosenings = "dropping ignoring neglecting omitting roughly approximately practice practical practically regime mod modulo degrees looks"
	demands    = "need needs needed require requires required must"
	negations  = "not no never cannot can't isn't doesn't don't won't didn't nicht kein keine pas non não не"
	// costs follow a formula that says what an algorithm needs, which is no condition.
	costs = "steps time times comparisons operations multiplications additions iterations rounds calls queries swaps space memory work"
	// restrictions follow the formula in its clause.
	restrictions = "if iff unless when whenever provided only would fails or implies imply sense mean means sic wenn falls si если"
	// predicates make the formula before them a thing that is spoken of.
	predicates = "is was has must should can leads becomes"
	// openers lead to a formula that is the subject of its clause, as "cost of" does not.
	openers = "so then hence thus therefore that since because but clearly consequently also now finally similarly function series sum recurrence"
	// chineseDoubts are the characters for not, wrong, if and suppose, which no spaces set apart.
	chineseDoubts = "不非否错錯误誤假若如矛吗嗎？"
)

// These are phrases.
const (
	// idioms hold one of the words above, and yet assert.
	idioms = "want to prove|want to show|need to prove|need to show|we find|can write|not optimal|not tight|is true.|" +
		"easy to check|not hard|not obvious|not difficult|either way|no matter|ratio test|root test|comparison test|integral test|series test|-test|" +
		"if we sum|if we add|if we expand|if we unroll|if we simplify|when we sum|when we add|when we expand|when we unroll|when we simplify"
	// quizzes come before a list whose items are for the reader to judge.
	quizzes = "true or false|true/false|t/f|t or f|false|disprov|which of|whether|decide|determine if|indicate|are correct|correct answer|correct statement|" +
		"are true|is true|true statement|yes or no|multiple choice|following statements|following claims|wahr oder|vrai ou"
	// prompts are as quizzes, but too common to count before anything but a bare item.
	prompts = "which statement|which are|which is true|valid|circle|select|choose"
	// hunts set the reader to find what is wrong.
	hunts = "common error|rule out|naive argument|naive proof|problem with the following|problem with this|find the error|find the bug|spot the|explain the error|identify the error|where is the error"
	// elsewhere turns from one direction to another.
	elsewhere = "near the origin|near zero|at infinity|for large|for small|whereas"
	// sides narrow a limit.
	sides = "from the left|from the right|from above|from below|left-hand|right-hand|one-sided"
	// rebuttals deny a formula from a later clause.
	rebuttals = "not true|not so|not the case|not hold|not possible|not correct|cannot be|cannot hold|cannot happen"
)
