package scene

// A Role says whether a part is drawn, whether it shelters, and what weather does on it.
type Role int

// The roles.
const (
	Solid   Role = iota // drawn, and shelters
	Hidden              // neither drawn nor sheltering
	Open                // drawn, but the weather passes through
	Cover               // shelters, but is not drawn
	Water               // drawn, and shelters what is beneath; it ripples, and has no puddles or snow
	Foliage             // drawn, and shelters; it sways
)

var roleNames = []string{Solid: "solid", Hidden: "hidden", Open: "open", Cover: "cover", Water: "water", Foliage: "foliage"}

// String returns the role as a world document spells it.
func (r Role) String() string { return roleNames[r] }

func (r Role) drawn() bool { return r != Hidden && r != Cover }

func (m *Material) shelters() bool { return !m.NoShelter && m.Role != Hidden && m.Role != Open }

// A Guess is what import took a part for. Its zero value is no guess.
type Guess uint8

// The guesses. Stored scenes hold these numbers.
const (
	GuessInvisible   Guess = iota + 1 // the file marks the node as not visible
	GuessSky                          // a dome or a box round the level
	GuessCollider                     // named or marked as a collision shape
	GuessTransparent                  // its material is wholly transparent
	GuessWater
	GuessFoliage
)

var guesses = []struct {
	name string
	role Role
}{
	{"", Solid},
	GuessInvisible:   {"invisible", Hidden},
	GuessSky:         {"sky", Hidden},
	GuessCollider:    {"collider", Hidden},
	GuessTransparent: {"transparent", Hidden},
	GuessWater:       {"water", Water},
	GuessFoliage:     {"foliage", Foliage},
}

// Role returns the role that a part has unless its author chooses another.
func (g Guess) Role() Role { return guesses[g].role }

// String returns one word, such as "sky" or "collider", or "" for no guess.
func (g Guess) String() string { return guesses[g].name }
