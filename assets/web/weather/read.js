// Reads a document by the parameter table. It checks each key, and the rules that sampling
// relies on; "squall check" explains more.

import { checkRegions } from "./check_regions.js";
import { fold, trim } from "./fold.js";
import { presetName } from "./names.js";
import { checkClips, checkPlays, checkValues } from "./rules.js";
import { documentRow } from "./tables.js";

/** @import { Document, Place, Problem } from "../squall.js" */
/** @import { Row } from "./tables.js" */

export class WorldError extends Error {
  /** @param {Problem[]} problems */
  constructor(problems) {
    super(problems.map((p) => (p.path ? `${p.path}: ${p.message}` : p.message)).join("\n"));
    this.name = "WorldError";
    this.problems = problems;
  }
}

/** @type {(value: unknown) => value is Record<string, unknown>} */
const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/** @type {(value: unknown) => string} */
const show = (value) => (typeof value === "number" ? String(value) : String(JSON.stringify(value)).slice(0, 64));

const rfc3339 = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)$/;

class Reader {
  /** @type {Problem[]} */
  problems = [];
  /** @type {Document["presets"]} The world's own, which are read before anything that names one. */
  presets = {};
  /** @type {Document["values"]} */
  values = {};
  /** @type {{path: string, subject: string, format: number}[]} */
  formatUses = [];

  /**
   * @param {string} path
   * @param {string} message
   * @returns {undefined}
   */
  fail(path, message) {
    if (this.problems.length < 500) this.problems.push({ path, message });
  }

  /**
   * Returns the value in canonical form, or the row's default if it is left out.
   * @param {Row} row
   * @param {unknown} value
   * @param {string} path
   * @returns {unknown}
   */
  read(row, value, path) {
    const result = this.value(row, value, path);
    if (path === "presets") this.presets = /** @type {Document["presets"]} */ (result ?? {});
    if (path === "values") this.values = /** @type {Document["values"]} */ (result ?? {});
    if (value === undefined) return result;
    if (row.format && JSON.stringify(result) !== JSON.stringify(defaultOf(row))) {
      this.formatUses.push({ path, subject: "this key", format: row.format });
    }
    const choiceFormat = row.choiceFormats?.[String(result)];
    if (choiceFormat) this.formatUses.push({ path, subject: show(result), format: choiceFormat });
    return result;
  }

  /** @type {(row: Row, value: unknown, path: string) => unknown} */
  value(row, value, path) {
    if (value === undefined || (value === null && row.optional)) {
      if (row.required) return this.fail(path, "this key is required and missing");
      if (row.absent) return undefined;
      value = row.default ?? (row.kind === "list" ? [] : {});
    }
    switch (row.kind) {
      case "number":
      case "integer":
      case "time":
        return this.number(row, value, path);
      case "bool":
        return typeof value === "boolean" ? value : this.fail(path, `found ${show(value)} where true or false should be`);
      case "vector":
      case "flags":
      case "list":
        return Object.freeze(this.list(row, value, path));
      case "object":
      case "sparse":
      case "map":
        return Object.freeze(this.object(row, value, path));
    }
    return this.text(row, value, path);
  }

  /** @type {(row: Row, value: unknown, path: string) => unknown} */
  number({ kind, min = 0, max = 0 }, value, path) {
    const time = kind === "time" && typeof value === "string" && rfc3339.exec(value.trim().toUpperCase().replace(" ", "T"));
    if (time) value = Date.parse(time[0].replace(/\.\d+/, "")) / 1000 + Number(time[1] ?? 0);
    if (typeof value !== "number") return this.fail(path, `found ${show(value)} where a ${kind === "time" ? kind : "number"} should be`);
    if (!(value >= min && value <= max)) this.fail(path, `${value} is outside ${min}${min < 0 ? " to " : "–"}${max}`);
    else if (kind === "integer" && value % 1) this.fail(path, `${value} is not a whole number`);
    return value + 0; // not −0
  }

  /** @type {(row: Row, value: unknown, path: string) => unknown} */
  text({ kind, choices = [], optional, open }, value, path) {
    if (typeof value !== "string") return this.fail(path, `found ${show(value)} where text should be`);
    const text = trim(value);
    if (!text) return optional ? "" : this.fail(path, "is empty; give it a value");
    if (kind === "choice") {
      const allowed = open ? [...choices, ...Object.keys(this.values)] : choices;
      return allowed.find((c) => fold(c) === fold(text)) ?? this.fail(path, `${show(text)} is unknown; allowed: ${allowed.join(", ")}`);
    }
    if (kind === "preset") return presetName(this.presets, text) ?? this.fail(path, `${show(fold(text))} is not a preset`);
    if (kind === "path") return text.split(/[\\/]/).filter((part, i) => part !== "." && (part || !i)).join("/");
    return text;
  }

  /** @type {(row: Row, value: unknown, path: string) => unknown} */
  list(row, value, path) {
    const { kind, choices = [] } = row;
    if (typeof value === "string" && kind !== "vector") value = value.split(",").filter(trim);
    if (!Array.isArray(value)) return this.fail(path, `found ${show(value)} where a list should be`);
    /** @type {Row} */
    const item = row.item ?? (kind === "vector" ? { ...row, kind: "number", format: undefined } : { key: "", kind: "choice", choices: [...choices, "all", "none"] });
    const size = /** @type {number[]} */ (row.default)?.length;
    const [least, most] = kind === "vector" ? [size, size] : [row.min ?? 0, row.max ?? Infinity];
    if ((value.length < least && (value.length || !row.optional)) || value.length > most) {
      return this.fail(path, `has ${value.length} entries and needs ${least === most ? least : `${least}–${most}`}`);
    }
    const items = value.map((entry, i) => this.read(item, entry, `${path}[${i}]`));
    return kind === "flags" ? choices.filter((name) => items.includes(name) || items.includes("all")) : items;
  }

  /** @type {(row: Row, value: unknown, path: string) => unknown} */
  object({ kind, fields = [], item, shorthand, keepCase, max = Infinity }, value, path) {
    if (shorthand && typeof value === "string") value = { [shorthand]: value };
    if (!isObject(value)) return this.fail(path, `found ${show(value)} where an object should be`);
    const below = (/** @type {string} */ key) => (path ? `${path}.${key}` : key);
    if (keepCase && Object.keys(value).length > max) return this.fail(path, `has ${Object.keys(value).length} entries, and the limit is ${max}`);
    const mapKey = keepCase ? trim : fold;
    const given = new Map();
    for (const [spelling, member] of Object.entries(value)) {
      const key = item ? mapKey(spelling) : (fields.find((f) => f.key === spelling) ?? fields.find((f) => fold(f.key) === fold(spelling)))?.key;
      if (key === undefined) this.fail(below(spelling), `unknown key; allowed: ${fields.map((f) => f.key).join(", ")}`);
      else if (given.has(key)) this.fail(below(key), "the key is repeated; keep one of them");
      else given.set(key, member);
    }
    const rows = item ? [...given.keys()].map((key) => ({ ...item, key })) : fields.filter((f) => kind !== "sparse" || given.has(f.key));
    const members = rows.map((row) => [row.key, this.read(row, given.get(row.key), below(row.key))]);
    return Object.fromEntries(members.filter(([, member]) => member !== undefined));
  }

  /**
   * Refuses the keys and choices that a format does not hold.
   * @param {number} declared
   */
  checkFormat(declared) {
    for (const { path, subject, format } of this.formatUses) {
      if (format <= declared) continue;
      this.fail(path, `${subject} needs format ${format}, and the document has format ${declared}; set "format" to ${format}, or remove it`);
    }
  }

  /** The lowest format that holds what has been read. */
  lowestFormat() {
    return this.formatUses.reduce((lowest, use) => Math.max(lowest, use.format), 1);
  }

  /** @param {Document} doc */
  checkAcrossKeys(doc) {
    checkValues(doc, this.fail.bind(this));
    const ids = new Set();
    doc.places.forEach((place, i) => {
      if (ids.has(fold(place.id))) this.fail(`places[${i}].id`, `${show(place.id)} is already the id of another place`);
      ids.add(fold(place.id));
      checkClips(place, `places[${i}]`, this.fail.bind(this));
      checkRegions(place, (key, message) => this.fail(`places[${i}].${key}`, message));
      place.volumes.forEach(({ profile, cycle }, j) => {
        const path = `places[${i}].volumes[${j}].cycle`;
        if (!cycle !== (profile === "precipitation.1")) this.fail(path, `is ${cycle ? "refused" : "required"} with profile "${profile}"`);
        else if (cycle && cycle.clearSeconds + cycle.wetSeconds + 2 * cycle.transitionSeconds > 86400) this.fail(path, "the whole period is over 24 hours");
      });
    });
  }
}

/**
 * Parses JSON from a file's text or bytes. A value that is already parsed passes through.
 * @param {unknown} file
 * @param {string} path
 * @returns {unknown}
 */
export function parseJSON(file, path) {
  if (file instanceof ArrayBuffer || ArrayBuffer.isView(file)) file = new TextDecoder().decode(/** @type {ArrayBuffer} */ (file));
  try {
    return typeof file === "string" ? JSON.parse(file.replace(/^\ufeff/, "")) : file;
  } catch (error) {
    throw new WorldError([{ path, message: `not JSON (${error}); "squall check" gives the line and the cause` }]);
  }
}

/**
 * Returns a frozen copy of a document, with every default filled in, in the lowest format that holds it.
 * @param {unknown} document
 * @returns {Document}
 */
export function readDocument(document) {
  const value = parseJSON(document, "");
  if (isObject(value) && Number(value.format) > newestFormat) {
    throw new WorldError([{ path: "format", message: `${value.format} is newer than this squall.js, which reads format ${newestFormat}; use the one in the package` }]);
  }
  const reader = new Reader();
  const doc = /** @type {Document} */ (reader.read(documentRow, value, ""));
  if (!reader.problems.length) {
    reader.checkFormat(doc.format);
    reader.checkAcrossKeys(doc);
  }
  if (reader.problems.length) throw new WorldError(reader.problems);
  return Object.freeze({ ...doc, format: reader.lowestFormat() });
}

/**
 * Returns a frozen copy of a document's place with more cues or plays. It reads only what is new.
 * @param {Document["presets"]} presets
 * @param {Place} place
 * @param {string} path
 * @param {"cues" | "plays"} key
 * @param {unknown[]} added
 * @returns {Place}
 */
export function readMore(presets, place, path, key, added) {
  const list = topRow("places").item?.fields?.find((row) => row.key === key);
  const { item, max } = /** @type {Required<Row>} */ (list);
  const reader = new Reader();
  reader.presets = presets;
  const items = added.map((entry, i) => reader.read(item, entry, `${path}.${key}[${place[key].length + i}]`));
  const longer = Object.freeze({ ...place, [key]: Object.freeze([...place[key], ...items]) });
  if (longer[key].length > max) reader.fail(`${path}.${key}`, `has ${longer[key].length} entries, and the limit is ${max}`);
  if (!reader.problems.length) checkPlays(longer, path, reader.fail.bind(reader));
  if (reader.problems.length) throw new WorldError(reader.problems);
  return longer;
}

/** @type {(key: string) => Row} */
export const topRow = (key) => /** @type {Row} */ (documentRow.fields?.find((row) => row.key === key));

/** The highest format that this runtime reads. */
export const newestFormat = topRow("format").max ?? 1;

/**
 * Returns the value of a key that is left out.
 * @type {(row: Row) => unknown}
 */
const defaultOf = (row) => new Reader().value(row, undefined, "");

/**
 * Returns every default of an object.
 * @type {(row: Row) => unknown}
 */
export const defaultsOf = (row) => new Reader().read({ ...row, kind: "object" }, {}, "");
