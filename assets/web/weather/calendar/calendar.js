/** @import { Climate } from "../../squall.js" */

// The days of the year before each month, and the year's length last.
const commonYear = [0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365];
export const leapYear = commonYear.map((days, month) => (month > 1 ? days + 1 : days));

/** @type {(year: number) => number[]} */
export const monthStarts = (year) => (year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0) ? leapYear : commonYear);

/** Counts days and years, by the real calendar or by a game's own. */
export class Calendar {
  /**
   * @param {number} latitude Says which months are a game's spring.
   * @param {number} longitude Says when a real day begins.
   * @param {Climate["calendar"]} [settings]
   */
  constructor(latitude, longitude, settings) {
    const game = settings?.mode === "game";
    this.origin = game ? settings.epochSeconds : -(longitude * 240);
    this.daySeconds = game ? settings.daySeconds : 86400;
    /** 0 in the real calendar. */
    this.seasonDays = game ? settings.seasonDays : 0;
    this.springMonth = latitude < 0 ? 8 : 2;
  }

  /** @param {number} t */
  days(t) {
    return (t - this.origin) / this.daySeconds;
  }

  /** @param {number} t */
  hour(t) {
    return (this.days(t) - Math.floor(this.days(t))) * 24;
  }

  /**
   * Runs from 0, as January begins, to 12. A game's season is three months.
   * @param {number} t
   */
  month(t) {
    const whole = Math.floor(this.days(t));
    const part = this.days(t) - whole;
    const year = this.yearOf(whole);
    const day = whole - this.firstDay(year);
    if (this.seasonDays) return (this.springMonth + ((day + part) * 3) / this.seasonDays) % 12;
    const starts = monthStarts(year);
    let month = Math.floor(day / 31);
    if (day >= starts[month + 1]) month++;
    return month + (day - starts[month] + part) / (starts[month + 1] - starts[month]);
  }

  /** @param {number} day */
  midnight(day) {
    return this.origin + day * this.daySeconds;
  }

  /** @param {number} year */
  firstDay(year) {
    const y = year - 1;
    if (this.seasonDays) return y * 4 * this.seasonDays;
    const leapDaysBefore1970 = 477;
    return 365 * (year - 1970) + Math.floor(y / 4) - Math.floor(y / 100) + Math.floor(y / 400) - leapDaysBefore1970;
  }

  /** @param {number} day */
  yearOf(day) {
    if (this.seasonDays) return Math.floor(day / (4 * this.seasonDays)) + 1;
    // New Year is never two days from where the mean year puts it, so this is right or one too high.
    const year = 1970 + Math.floor((day + 2) / 365.2425);
    return this.firstDay(year) > day ? year - 1 : year;
  }
}
