import { fold } from "../fold.js";
import { Calendar, leapYear, monthStarts } from "./calendar.js";

/**
 * A year of 0 stands for every year, and a month of 0 for a day of a season.
 * @typedef {{year: number, month: number, season: number, day: number}} Day
 */

const seasons = ["spring", "summer", "autumn", "winter"];
/** Has every yearly date. */
const aLeapYear = 2000;

/** @type {(calendar: Calendar, text: string) => Day} */
function parseDate(calendar, text) {
  const [, year = 0, month = 0, season = "", day = 0] = /^(?:(?:(\d{4})-)?(\d\d?)-|([a-z]+)[- ])(\d{1,4})$/.exec(fold(text)) ?? [];
  const date = { year: +year, month: +month, season: seasons.indexOf(season), day: +day };
  const starts = date.year ? monthStarts(date.year) : leapYear;
  const length = date.season < 0 ? starts[date.month] - starts[date.month - 1] : calendar.seasonDays;
  if (!(date.day >= 1 && date.day <= length)) throw new Error(`"${text}" is not a date of this calendar`);
  return date;
}

/**
 * Returns a date's first day in a year, or the day after its last. They are equal for 29 February in a common year.
 * @type {(c: Calendar, d: Day, year: number, after: 0 | 1) => number}
 */
function edgeOf(c, d, year, after) {
  const first = c.firstDay(year);
  if (!d.month) return first + d.season * c.seasonDays + d.day - 1 + after;
  if (!c.seasonDays) {
    const starts = monthStarts(year);
    return first + Math.min(starts[d.month - 1] + d.day - 1 + after, starts[d.month]);
  }
  // A month is a third of a season, and the date is the game day or days that share time with it.
  const length = leapYear[d.month] - leapYear[d.month - 1];
  const days = ((((d.month + 11 - c.springMonth) % 12) * length + d.day - 1 + after) * c.seasonDays) / (3 * length);
  return first + (after ? Math.ceil(days) : Math.floor(days));
}

/** A run of whole days, once or in every year. */
export class Span {
  // The instants of the occurrence that `find` last found.
  begin = 0;
  end = 0;

  /**
   * @param {Calendar} calendar
   * @param {string} from
   * @param {string} to
   */
  constructor(calendar, from, to) {
    this.from = parseDate(calendar, from);
    this.to = parseDate(calendar, to);
    this.yearly = !this.from.year;
    // A span with years is in real days, whatever the calendar.
    const c = (this.calendar = !this.yearly && calendar.seasonDays ? new Calendar(0, 0) : calendar);
    this.wraps = this.yearly && edgeOf(c, this.to, aLeapYear, 1) <= edgeOf(c, this.from, aLeapYear, 0) ? 1 : 0;
    this.#place(aLeapYear);
    if (this.yearly !== !this.to.year || (!this.yearly && this.end <= this.begin)) throw new Error(`${from} to ${to} is not a span of dates`);
  }

  /** @param {number} year */
  #place(year) {
    const c = this.calendar;
    this.begin = c.midnight(edgeOf(c, this.from, this.from.year || year, 0));
    this.end = c.midnight(edgeOf(c, this.to, this.to.year || year + this.wraps, 1));
  }

  /**
   * Finds the first occurrence that touches the instants from one to another, and says whether there is one.
   * @type {(from: number, to: number) => boolean}
   */
  find(from, to) {
    if (!this.yearly) return this.end > from && this.begin <= to;
    for (let year = this.calendar.yearOf(Math.floor(this.calendar.days(from))) - this.wraps; ; year++) {
      this.#place(year);
      if (this.begin > to || (this.end > from && this.end > this.begin)) return this.begin <= to;
    }
  }
}
