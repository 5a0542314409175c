package roster

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ratecheck/ratecheck/internal/course/records"
)

// identity is a way to say who a student is. The later ones tell students apart better.
type identity uint8

const (
	noIdentity identity = iota
	byName
	byNumber
	byEmail
)

// identifier is a column that says who a student is.
type identifier struct {
	field   int
	heading string
	kind    identity
}

func identityOf(heading string) identity {
	heading, _, _ = strings.Cut(heading, " (")
	key := records.HeadingKey(heading)
	for _, lead := range []string{"whatis", "please", "enter", "your"} {
		key = strings.TrimPrefix(key, lead)
	}
	switch key {
	case "student", "students", "name", "studentname", "fullname", "studentsfullname", "firstname", "lastname", "surname", "familyname", "givenname",
		"candidate", "firstandlastname", "vorname", "nachname", "nom", "nomdefamille", "prénom", "nombre", "apellidos", "apellido",
		"nome", "cognome", "sobrenome", "voornaam", "achternaam", "imię", "nazwisko", "имя", "фамилия":
		return byName
	case "id", "studentid", "studentnumber", "studentno", "studentidnumber", "idnumber", "sisid", "sisuserid", "sisloginid", "userid", "username", "login",
		"matriculationnumber", "matrikel", "matrikelnummer", "matrikelnr", "idnummer", "anmeldename":
		return byNumber
	case "email", "emailaddress", "mail", "emailadresse", "adressedecourriel", "direccióndecorreo":
		return byEmail
	}
	return noIdentity
}

func isEmail(text string) bool {
	user, host, found := strings.Cut(text, "@")
	return found && user != "" && strings.Contains(host, ".") && !strings.ContainsAny(text, " ()")
}

func (c candidate) identityAt(field int) identity {
	if c.holds(field, isEmail) {
		return byEmail
	}
	return identityOf(c.headings[field])
}

// isShared reports whether a column under an unknown heading gives two students one address, as that of their tutor does.
func (c candidate) isShared(field int) bool {
	if identityOf(c.headings[field]) != noIdentity {
		return false
	}
	owners := map[string]string{}
	for _, r := range c.under {
		address, owner := r.Cell(field).Text, ""
		for other, heading := range c.headings {
			if identityOf(heading) != noIdentity && !c.isCounter(other) {
				owner += strings.ToLower(r.Cell(other).Text) + "\n"
			}
		}
		if first, seen := owners[address]; seen && first != owner && isEmail(address) {
			return true
		}
		owners[address] = owner
	}
	return false
}

// isCounter recognises the ID of Microsoft Forms, which numbers the responses before their start and end.
func (c candidate) isCounter(field int) bool {
	return field == 0 && records.HeadingKey(c.headings[field]) == "id" && c.holds(1, isTime) && c.holds(2, isTime)
}

// readOthers sorts the columns that hold no answers into those that name the student and the rest.
func (h *Header) readOthers(c candidate, e export) {
	var others []int
	for field, heading := range c.headings {
		kind, counter := c.identities[field], c.isCounter(field)
		switch {
		case slices.Contains(e.known, field), slices.ContainsFunc(h.answers, func(a column) bool { return a.field == field }):
		case kind == byEmail && c.isShared(field):
			h.ignored = append(h.ignored, heading)
		case kind != noIdentity && !counter:
			h.identity = append(h.identity, identifier{field, heading, kind})
		case isBookkeeping(heading), counter, c.holds(field, isTime):
			h.ignored = append(h.ignored, heading)
		case heading != "" || field == 0:
			others = append(others, field)
		}
	}
	// Under unknown headings the name is in the first column or, from Moodle, in the first two.
	// What is left of another export, such as a section, names nobody.
	unnamed := 0
	switch named := slices.ContainsFunc(h.identity, func(id identifier) bool { return id.kind == byName }); {
	case e.slots && !named && len(others) > 1 && others[1] == 1:
		unnamed = 2
	case len(h.identity) == 0 && (!e.ordered || len(e.known) == 0 && slices.Contains(others, 0)):
		unnamed = 1
	}
	for i, field := range others {
		if i < unnamed {
			h.identity = slices.Insert(h.identity, i, identifier{field, cmp.Or(c.headings[field], "student"), byName})
		} else {
			h.ignored = append(h.ignored, c.headings[field])
		}
	}
	h.ignored = slices.DeleteFunc(h.ignored, func(heading string) bool { return heading == "" })
}

// said joins what the columns of some kinds say of the student.
func (s Student) said(kinds ...identity) string {
	var parts []string
	for _, id := range s.identity {
		text := s.Cell(id.field).Text
		if !records.IsPlaceholder(text) && slices.Contains(kinds, id.kind) && (id.kind != byEmail || strings.Contains(text, "@")) {
			parts = append(parts, text)
		}
	}
	return strings.Join(parts, " ")
}

// Name returns the student's e-mail address, or else the id and name, or else the place in the file.
func (s Student) Name() string {
	return cmp.Or(s.said(byEmail), s.said(byNumber, byName), "("+s.Where()+")")
}

// Who returns the same for two records exactly if they are of one student.
func (s Student) Who() string {
	return strings.ToLower(cmp.Or(s.said(byEmail), s.said(byNumber), s.Name()))
}

// Identity returns the student's cell under one of the roster's Identifiers.
func (s Student) Identity(heading string) string {
	var parts []string
	for _, id := range s.identity {
		if id.heading == heading {
			parts = append(parts, s.Cell(id.field).Text)
		}
	}
	return strings.Join(parts, " ")
}
