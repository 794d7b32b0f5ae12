package metar

import "strings"

// codes gives the words for each pair of letters in a present-weather group.
var codes = map[string]string{
	"MI": "shallow", "PR": "partial", "BC": "patches of", "DR": "drifting", "BL": "blowing", "FZ": "freezing",
	"SH": "showers", "TS": "thunderstorm",
	"DZ": "drizzle", "RA": "rain", "SN": "snow", "SG": "snow grains", "IC": "ice crystals", "PL": "ice pellets",
	"GR": "hail", "GS": "snow pellets", "UP": "precipitation",
	"BR": "mist", "FG": "fog", "FU": "smoke", "VA": "volcanic ash", "DU": "dust", "SA": "sand", "HZ": "haze",
	"PO": "dust whirls", "SQ": "squalls", "FC": "tornado", "SS": "sandstorm", "DS": "duststorm",
}

// intensities gives the words for the sign before a group.
var intensities = map[byte]string{'-': "light ", '+': "heavy "}

// IsWeather reports whether a group is a present-weather group.
func IsWeather(group string) bool {
	group = strings.TrimPrefix(strings.TrimLeft(group, "+-"), "VC")
	for i := 0; i+2 <= len(group); i += 2 {
		if codes[group[i:i+2]] == "" {
			return false
		}
	}
	return group != "" && len(group)%2 == 0
}

// Words describes present-weather groups in English. Of what is only in the vicinity it keeps the thunder,
// since lightning is seen from afar.
func Words(groups []string) string {
	var clauses []string
	adjective := ""
	for _, group := range groups {
		if !IsWeather(group) {
			continue
		}
		strength := intensities[group[0]]
		group = strings.TrimLeft(group, "+-")
		if strings.HasPrefix(group, "VC") {
			if strings.Contains(group, "TS") {
				clauses = append(clauses, "distant thunder")
			}
			continue
		}
		var things []string
		showers := false
		for i := 0; i < len(group); i += 2 {
			switch code := group[i : i+2]; code {
			case "TS":
				clauses = append(clauses, codes[code])
			case "SH":
				showers = true
			case "MI", "PR", "BC", "DR", "BL", "FZ": // NOAA's tables write these as groups of their own
				adjective = codes[code] + " "
			default:
				things = append(things, strength+adjective+codes[code])
				adjective = ""
			}
		}
		clause := strings.Join(things, " and ")
		if showers {
			clause = strings.TrimSpace(clause + " showers")
		}
		if clause != "" {
			clauses = append(clauses, clause)
		}
	}
	return strings.Join(clauses, ", ")
}
