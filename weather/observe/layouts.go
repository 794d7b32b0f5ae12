package observe

import (
	"math"
	"slices"

	"github.com/squall/squall/weather/recording"
)

// The tables of well-known sources. Columns that have their usual names, with their units, need no entry.

var (
	noaaCredit      = &recording.Credit{Text: "Data from NOAA's National Centers for Environmental Information", URL: "https://www.ncei.noaa.gov/"}
	iowaCredit      = &recording.Credit{Text: "Data from the Iowa Environmental Mesonet", URL: "https://mesonet.agron.iastate.edu/"}
	meteostatCredit = &recording.Credit{Text: "Data from Meteostat", URL: "https://meteostat.net/"}
	dwdCredit       = &recording.Credit{Text: "Data from Deutscher Wetterdienst", URL: "https://www.dwd.de/"}
	knmiCredit      = &recording.Credit{Text: "Data from KNMI", URL: "https://www.knmi.nl/"}
	nasaCredit      = &recording.Credit{Text: "Data from NASA's POWER project", URL: "https://power.larc.nasa.gov/"}
	canadaCredit    = &recording.Credit{Text: "Data from Environment and Climate Change Canada", URL: "https://climate.weather.gc.ca/"}
	crossingCredit  = &recording.Credit{Text: "Weather data from Visual Crossing", URL: "https://www.visualcrossing.com/"}
)

var none = math.NaN()

var (
	obscuredSky = marks{9: 8, -1: 8}                               // in oktas
	noDirection = marks{0: none, 990: none}                        // calm, and variable
	knmiTrace   = marks{-1: 0.5}                                   // under 0.05 mm
	dwdForms    = marks{1: 63, 4: 0, 6: 63, 7: 73, 8: 69, 9: none} // as the synop codes for rain, snow and both
)

// knmiVisibility gives the kilometres for each code: steps of 100 m, then of 1 km, then of 5 km.
func knmiVisibility() marks {
	codes := marks{}
	for code := 0.0; code < 90; code++ {
		switch {
		case code < 50:
			codes[code] = code/10 + 0.05
		case code < 80:
			codes[code] = max(code-50, 5)
		default:
			codes[code] = 30 + (code-80)*5
		}
	}
	return codes
}

const nasaSigns = "t2m t2mmax t2mmin prectotcorr prectot ws10m ws2m ws50m cloudamt"

var nasaColumns = []known{
	{"mo", "month", nil}, {"dy", "day", nil}, {"hr", "hour", nil},
	{"t2m", "temperature:C", nil}, {"t2mmax", "high:C", nil}, {"t2mmin", "low:C", nil},
	{"ws10m", "wind-speed:m/s", nil}, {"ws2m", "wind-speed:m/s", nil}, {"ws50m", "wind-speed:m/s", nil},
	{"wd10m", "wind-from:deg", nil}, {"wd2m", "wind-from:deg", nil}, {"wd50m", "wind-from:deg", nil},
	{"cloudamt", "cloud:%", nil},
}

var ghcnColumns = []known{
	{"awdr", "wind-from:deg", nil}, {"wdf2", "wind-from:deg", nil}, {"wdf5", "wind-from:deg", nil},
	{"acmh", "cloud:%", nil}, {"acsh", "cloud:%", nil}, {"wt03", "thunder", nil},
}

// A day's "windspeed" is its highest.
var crossingColumns = []known{{"snow", ignore, nil}, {"cloudcover", "cloud:%", nil}, {"winddir", "wind-from:deg", nil}, {"windspeedmean", "wind-speed", nil}}

// ghcnElementLayout is for the table that [reader.ghcnElements] makes. That form is always in the archive's own units.
var ghcnElementLayout = &layout{
	source: "NOAA GHCN", credit: noaaCredit, period: secondsInADay, missing: -9999,
	columns: slices.Concat(ghcnColumns, []known{
		{"tavg", "temperature:0.1C", nil}, {"tmax", "high:0.1C", nil}, {"tmin", "low:0.1C", nil},
		{"awnd", "wind-speed:0.1m/s", nil}, {"prcp", "precipitation:0.1mm", nil}, {"snow", "snowfall:mm", nil},
	}),
}

var layouts = []*layout{
	{source: "NOAA LCD", signs: []string{"reporttype", "hourlydrybulbtemperature"}, columns: lcdMeanings},
	{
		source: "Iowa Mesonet", credit: iowaCredit, signs: []string{"valid validutc", "tmpf tmpc sknt sped p01i p01m vsby skyc1 wxcodes"},
		airport: true,
		columns: []known{
			{"tmpf", "temperature:F", nil}, {"tmpc", "temperature:C", nil},
			{"sknt", "wind-speed:kn", nil}, {"sped", "wind-speed:mph", nil}, {"drct", "wind-from:deg", noDirection},
			{"p01i", "precipitation:in", nil}, {"p01m", "precipitation:mm", nil}, {"vsby", "visibility:mi", nil},
			{"skyc1", "cloud-layer", nil}, {"skyc2", "cloud-layer", nil}, {"skyc3", "cloud-layer", nil}, {"skyc4", "cloud-layer", nil},
			{"wxcodes", "description", nil},
		},
	},
	{
		source: "Iowa Mesonet", credit: iowaCredit, signs: []string{"station", "day", "maxtempf mintempf avgwindspeedkts"}, period: secondsInADay,
		columns: []known{{"avgwinddrct", "wind-from:deg", nil}, {"snowin", "snowfall:in", nil}},
	},
	{
		source: "Meteostat", credit: meteostatCredit, signs: []string{"prcp coco", "wpgt tsun coco rhum", "temp tavg tmin wspd"},
		metric: "C,km/h,mm", usuallyMetric: true,
		columns: []known{{"snow", ignore, nil}, {"coco", "code:meteostat", marks{0: none}}, {"cldc", "cloud:oktas", obscuredSky}, {"wdir", "wind-from:deg", nil}},
	},
	{
		// It comes before GHCN, with which it shares several headings.
		source: "NOAA GSOD", credit: noaaCredit, signs: []string{"date", "frshtt wdsp mxspd sndp"}, period: secondsInADay,
		columns: []known{
			{"temp", "temperature:F", marks{9999.9: none}}, {"max", "high:F", marks{9999.9: none}}, {"min", "low:F", marks{9999.9: none}},
			{"wdsp", "wind-speed:kn", marks{999.9: none}}, {"prcp", "precipitation:in", marks{99.99: none}}, {"visib", "visibility:mi", marks{999.9: none}},
		},
	},
	{
		source: "NOAA GHCN", credit: noaaCredit, signs: []string{"station", "date", "prcp tmax tmin tavg awnd", "name snwd awnd tobs wdf2 wt01 prcpattributes tmaxattributes"},
		period: secondsInADay, missing: -9999, mayBeTenths: true,
		columns: slices.Concat(ghcnColumns, []known{{"awnd", "wind-speed", nil}, {"snow", "snowfall", nil}}),
	},
	{
		source: "DWD", credit: dwdCredit, signs: []string{"messdatum", "tmk txk tnk rsk rs fm nm"}, period: secondsInADay, missing: -999, unrated: true,
		columns: []known{
			{"stationsid", "station", nil}, {"messdatum", "date", nil},
			{"tmk", "temperature:C", nil}, {"txk", "high:C", nil}, {"tnk", "low:C", nil}, {"fm", "wind-speed:m/s", nil},
			{"rsk", "precipitation:mm", nil}, {"rs", "precipitation:mm", nil}, {"rskf", "code:synop", dwdForms}, {"rsf", "code:synop", dwdForms},
			{"nm", "cloud:oktas", nil},
		},
	},
	{
		source: "DWD", credit: dwdCredit, signs: []string{"messdatum", "tt10 ff10 dd10 rws10"}, period: 600, missing: -999, hourAheadBefore: 2000,
		columns: []known{
			{"stationsid", "station", nil}, {"messdatum", "time:UTC", nil}, {"tt10", "temperature:C", nil},
			{"ff10", "wind-speed:m/s", nil}, {"dd10", "wind-from:deg", noDirection}, {"rws10", "precipitation:mm", nil},
		},
	},
	{
		source: "DWD", credit: dwdCredit, signs: []string{"messdatum"}, missing: -999, unrated: true,
		columns: []known{
			{"stationsid", "station", nil}, {"messdatum", "time:UTC", nil},
			{"tttu", "temperature:C", nil}, {"tt", "temperature:C", nil}, {"ttstd", "temperature:C", nil},
			{"f", "wind-speed:m/s", nil}, {"ff", "wind-speed:m/s", nil}, {"d", "wind-from:deg", noDirection}, {"dd", "wind-from:deg", noDirection},
			{"r1", "precipitation:mm/h", nil}, {"ww", "code:synop", marks{-1: none, 509: none, 510: none, 511: none}}, {"wrtr", "code:synop", dwdForms},
			{"vn", "cloud:oktas", obscuredSky}, {"vvv", "visibility:m", nil},
		},
	},
	{
		source: "KNMI", credit: knmiCredit, signs: []string{"yyyymmdd", "hh h", "stn dd fh ff"}, period: 3600, unrated: true,
		columns: []known{
			{"stn", "station", nil}, {"yyyymmdd", "date:UTC", nil}, {"hh", "hour", nil}, {"h", "hour", nil},
			{"t", "temperature:0.1C", nil}, {"fh", "wind-speed:0.1m/s", nil}, {"ff", "wind-speed:0.1m/s", nil}, {"dd", "wind-from:deg", noDirection},
			{"rh", "precipitation:0.1mm", knmiTrace}, {"n", "cloud:oktas", obscuredSky}, {"vv", "visibility:km", knmiVisibility()},
			{"s", "code:synop", marks{1: 73}}, {"o", "thunder", nil},
		},
	},
	{
		source: "KNMI", credit: knmiCredit, signs: []string{"yyyymmdd", "stn ddvec fg tg"}, period: secondsInADay,
		columns: []known{
			{"stn", "station", nil}, {"yyyymmdd", "date:UTC", nil},
			{"tg", "temperature:0.1C", nil}, {"tx", "high:0.1C", nil}, {"tn", "low:0.1C", nil},
			{"fg", "wind-speed:0.1m/s", nil}, {"ddvec", "wind-from:deg", noDirection},
			{"rh", "precipitation:0.1mm", knmiTrace}, {"ng", "cloud:oktas", obscuredSky},
		},
	},
	{
		// Its hourly precipitation has been in mm/hour and in mm/day, so only the notes above the table can say.
		source: "NASA POWER", credit: nasaCredit, signs: []string{"year", "hr", nasaSigns}, missing: -999, preamble: notesPreamble,
		columns: slices.Concat(nasaColumns, []known{{"prectotcorr", "precipitation", nil}, {"prectot", "precipitation", nil}}),
	},
	{
		source: "NASA POWER", credit: nasaCredit, signs: []string{"year", "dy doy", nasaSigns}, missing: -999, preamble: notesPreamble, period: secondsInADay,
		columns: slices.Concat(nasaColumns, []known{{"prectotcorr", "precipitation:mm", nil}, {"prectot", "precipitation:mm", nil}}),
	},
	{
		source: "PVGIS", credit: &recording.Credit{Text: "Data from PVGIS, © European Union", URL: "https://re.jrc.ec.europa.eu/"},
		signs: []string{"time timeutc", "t2m", "gh gi gbi gbn hsun irh"}, typicalYear: true, preamble: notesPreamble,
		columns: []known{
			{"time", "time:UTC", nil}, {"t2m", "temperature:C", nil}, {"ws10m", "wind-speed:m/s", nil}, {"wd10m", "wind-from:deg", nil},
		},
	},
	{
		source: "TMY3", signs: []string{"totcldtenths lprecipdepthmm opqcldtenths"}, missing: -9900, preamble: tmy3Preamble,
		standardTime: true, typicalYear: true, hoursEndAt24: true,
		columns: []known{
			{"totcldtenths", "cloud:tenths", nil}, {"hvism", "visibility:m", marks{7777: none}}, {"preswthmetarcode", "code:synop", nil},
			{"lprecipdepthmm", "precipitation:mm", nil}, {"lprecipquantityhr", "hours-covered", marks{99: none}}, {"wdirdegrees", "wind-from:deg", noDirection},
		},
	},
	{
		source: "Environment Canada", credit: canadaCredit, signs: []string{"winddir10sdeg tempflag"}, preamble: notesPreamble,
		standardTime: true, plainIsLight: true, skyEveryThirdHour: true,
		columns: []known{{"winddir10sdeg", "wind-from:10°", noDirection}, {"precipamountmm", "precipitation:mm/h", nil}},
	},
	{source: "Environment Canada", credit: canadaCredit, signs: []string{"snowongrndcm dirofmaxgust10sdeg totalprecipflag"}, period: secondsInADay, preamble: notesPreamble},
	{
		source: "Visual Crossing", credit: crossingCredit, signs: []string{"datetime", "tempmax tempmin", "precipprob precipcover preciptype feelslikemax"},
		metric: "C,km/h,mm,km", unrated: true, period: secondsInADay, columns: crossingColumns,
	},
	{
		source: "Visual Crossing", credit: crossingCredit, signs: []string{"datetime", "precipprob preciptype severerisk"},
		metric: "C,km/h,mm,km", unrated: true, columns: crossingColumns,
	},
	{
		source: "Weather Underground", signs: []string{"events", "tempavgf tempavgc meantemperaturef meantemperaturec"}, period: secondsInADay, unrated: true,
		columns: []known{{"events", "description", nil}, {"cloudcover", "cloud:oktas", nil}, {"winddirdegreesbr", "wind-from:deg", marks{-1: none}}},
	},
	{
		source: "Weather Underground", signs: []string{"dateutc dateutcbr", "winddirdegrees", "events"}, missing: -9999, airport: true,
		columns: []known{
			{"dateutc", "time:UTC", nil}, {"dateutcbr", "time:UTC", nil}, {"visibilitymph", "visibility:mi", nil}, {"winddirdegrees", "wind-from:deg", noDirection},
		},
	},
	{
		source: "Weather Underground", signs: []string{"winddirectiondegrees", "hourlyprecipin hourlyprecipmm"}, missing: -999,
		columns: []known{
			{"dateutc", "time:UTC", nil}, {"dateutcbr", "time:UTC", nil}, {"winddirectiondegrees", "wind-from:deg", nil},
			{"hourlyprecipin", "precipitation:in/h", marks{-99.99: none}}, {"hourlyprecipmm", "precipitation:mm/h", nil}, {"clouds", "cloud-layer", nil},
		},
	},
	{
		source: "Weather Underground", signs: []string{"temperatureavgf temperatureavgc", "humidityhigh"}, period: secondsInADay,
		columns: []known{{"precipitationsuminbr", "precipitation:in", nil}, {"precipitationsumcmbr", "precipitation:cm", nil}},
	},
	{
		source: "Weather Underground", signs: []string{"dewpoint", "wind", "windspeed", "windgust", "precip", "condition"}, airport: true,
		columns: []known{{"wind", "wind-from:deg", nil}},
	},
	{
		source: "Weather Underground", signs: []string{"wind", "speed", "preciprate precipaccum"},
		columns: []known{{"wind", "wind-from:deg", nil}, {"speed", "wind-speed", nil}},
	},
}
