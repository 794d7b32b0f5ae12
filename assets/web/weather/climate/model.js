import { Calendar } from "../calendar/calendar.js";
import { hash } from "../maths.js";
import { startingPoints } from "../tables.js";
import { Curve, daily, midway, nearerZero } from "./curve.js";
import { rank, waveAt } from "./noise.js";

/** @import { Climate } from "../../squall.js" */

/** @param {Climate} settings */
function startingPoint({ base, latitude }) {
  const tropic = 23.5;
  const polarCircle = 66.5;
  if (base !== "auto") return base;
  if (Math.abs(latitude) < tropic) return "tropical";
  return Math.abs(latitude) > polarCircle ? "polar" : "temperate";
}

/** @type {(settings: Climate, key: keyof Climate["monthly"]) => number[]} */
function figures(settings, key) {
  if (settings.monthly[key].length) return settings.monthly[key];
  const north = startingPoints[startingPoint(settings)][key];
  const january = settings.latitude < 0 ? 6 : 0;
  return [...north.slice(january), ...north.slice(0, january)];
}

/** The part of a climate that all places share. */
export class ClimateModel {
  /** @param {Climate} settings */
  constructor(settings) {
    this.settings = settings;
    this.calendar = new Calendar(settings.latitude, settings.longitude, settings.calendar);
    const temperatures = figures(settings, "temperature");
    const curve = (/** @type {keyof Climate["monthly"]} */ key) => new Curve(figures(settings, key), nearerZero);
    this.temperature = new Curve(temperatures, midway);
    this.dailyRange = curve("dailyRange");
    this.wet = curve("wet");
    this.cloud = curve("cloud");
    this.fog = curve("fog");
    this.thunder = curve("thunder");
    this.dust = curve("dust");
    this.wind = curve("wind");
    this.swing = Math.min(2 + 0.25 * (Math.max(...temperatures) - Math.min(...temperatures)), 7);

    const day = Math.max(this.calendar.daySeconds, 1500);
    let stream = 0;
    const every = (/** @type {number} */ seconds) => ({ seed: hash(settings.seed, ++stream), rate: settings.pace / seconds });
    this.pressure = [2.63 * day, 14900, 3310, 1070].map(every);
    this.breeze = [1.87 * day, 25300, 9700, 2930].map(every);
    this.airMass = every(3.29 * day);
    this.passingAir = every(31700);
    this.veer = every(20300);
  }

  /**
   * The temperature before a place's adjustment.
   * @type {(t: number, delay: number, pressure: number) => number}
   */
  warmth(t, delay, pressure) {
    const month = this.calendar.month(t);
    const hour = this.dailyRange.at(month) * (0.25 + 0.5 * pressure) * daily(this.calendar.hour(t), 5, 15);
    return this.temperature.at(month) + hour + this.swing * (0.75 * waveAt(this.airMass, t - delay) + 0.25 * waveAt(this.passingAir, t - delay));
  }

  /** @type {(t: number, delay: number) => number} */
  windScale(t, delay) {
    return this.wind.at(this.calendar.month(t)) * (0.4 + 1.2 * rank(this.breeze, t - delay));
  }

  /** @type {(t: number, delay: number) => number} */
  windVeer(t, delay) {
    return 70 * waveAt(this.veer, t - delay);
  }
}
