// Reads a document by the parameter table. It checks each key, and the rules that sampling
// relies on; "squall check" explains more.

import { checkRegions } from "./check_regions.js";
import { fold, trim } from "./fold.js";
import { presetName } from "./names.js";
import { checkClips, checkPlays, checkValues } from "./rules.js";
import { documentRow } from "./tables.js";
import { periodOf } from "./volume.js";

/** @import { Document, Place, Problem, Volume } from "../squall.js" */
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

const maxProblems = 500;

/**
 * Returns the Unix seconds of an RFC 3339 time, or undefined for any other text.
 * @param {string} text
 */
function parseTime(text) {
  const match = rfc3339.exec(text.trim().toUpperCase().replace(" ", "T"));
  if (!match) return undefined;
  // Date.parse keeps only milliseconds, so the fraction is added apart.
  const [whole, fraction = ""] = match;
  return Date.parse(whole.replace(fraction, "")) / 1000 + Number(fraction);
}

/**
 * Writes a path with forward slashes, and without empty or "." parts. A leading slash stays.
 * @param {string} path
 */
function cleanPath(path) {
  const parts = path.split(/[\\/]/);
  return parts.filter((part, i) => part !== "." && (part !== "" || i === 0)).join("/");
}

/**
 * Returns the row for each entry of a vector, a set of flags or a list.
 * @type {(row: Row) => Row}
 */
function itemOf(row) {
  if (row.item) return row.item;
  if (row.kind === "vector") return { ...row, kind: "number", format: undefined };
  return { key: "", kind: "choice", choices: [...(row.choices ?? []), "all", "none"] };
}

/** @type {(row: Row) => [least: number, most: number]} */
function lengthsOf(row) {
  if (row.kind !== "vector") return [row.min ?? 0, row.max ?? Infinity];
  const { length } = /** @type {number[]} */ (row.default);
  return [length, length];
}

/**
 * Returns the key that a spelling stands for in a map or an object, or undefined if the object has none.
 * @type {(row: Row, spelling: string) => string | undefined}
 */
function keyOf({ fields = [], item, keepCase }, spelling) {
  if (item) return keepCase ? trim(spelling) : fold(spelling);
  const field = fields.find(({ key }) => key === spelling) ?? fields.find(({ key }) => fold(key) === fold(spelling));
  return field?.key;
}

/**
 * Returns the rows to read. A map and a sparse object have only the keys that are given.
 * @type {(row: Row, given: Map<string, unknown>) => Row[]}
 */
function membersOf({ kind, fields = [], item }, given) {
  if (item) return [...given.keys()].map((key) => ({ ...item, key }));
  return kind === "sparse" ? fields.filter(({ key }) => given.has(key)) : fields;
}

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
    if (this.problems.length < maxProblems) this.problems.push({ path, message });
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
    if (kind === "time" && typeof value === "string") value = parseTime(value) ?? value;
    if (typeof value !== "number") return this.fail(path, `found ${show(value)} where a ${kind === "time" ? kind : "number"} should be`);
    if (!(value >= min && value <= max)) this.fail(path, `${value} is outside ${min}${min < 0 ? " to " : "–"}${max}`);
    else if (kind === "integer" && value % 1) this.fail(path, `${value} is not a whole number`);
    return value + 0; // adding 0 turns −0 into 0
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
    if (kind === "path") return cleanPath(text);
    return text;
  }

  /** @type {(row: Row, value: unknown, path: string) => unknown} */
  list(row, value, path) {
    const { kind, choices = [] } = row;
    if (typeof value === "string" && kind !== "vector") value = value.split(",").filter(trim);
    if (!Array.isArray(value)) return this.fail(path, `found ${show(value)} where a list should be`);
    const [least, most] = lengthsOf(row);
    const leftEmpty = row.optional && value.length === 0;
    if (!leftEmpty && (value.length < least || value.length > most)) {
      return this.fail(path, `has ${value.length} entries and needs ${least === most ? least : `${least}–${most}`}`);
    }
    const item = itemOf(row);
    const items = value.map((entry, i) => this.read(item, entry, `${path}[${i}]`));
    return kind === "flags" ? choices.filter((name) => items.includes(name) || items.includes("all")) : items;
  }

  /** @type {(row: Row, value: unknown, path: string) => unknown} */
  object(row, value, path) {
    const { fields = [], shorthand, keepCase, max = Infinity } = row;
    if (shorthand && typeof value === "string") value = { [shorthand]: value };
    if (!isObject(value)) return this.fail(path, `found ${show(value)} where an object should be`);
    const below = (/** @type {string} */ key) => (path ? `${path}.${key}` : key);
    const entries = Object.entries(value);
    if (keepCase && entries.length > max) return this.fail(path, `has ${entries.length} entries, and the limit is ${max}`);
    /** @type {Map<string, unknown>} */
    const given = new Map();
    for (const [spelling, member] of entries) {
      const key = keyOf(row, spelling);
      if (key === undefined) this.fail(below(spelling), `unknown key; allowed: ${fields.map((f) => f.key).join(", ")}`);
      else if (given.has(key)) this.fail(below(key), "the key is repeated; keep one of them");
      else given.set(key, member);
    }
    const members = membersOf(row, given).map((field) => [field.key, this.read(field, given.get(field.key), below(field.key))]);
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
      place.volumes.forEach((volume, j) => this.checkCycle(volume, `places[${i}].volumes[${j}].cycle`));
    });
  }

  /** @type {(volume: Volume, path: string) => void} */
  checkCycle({ profile, cycle }, path) {
    const steady = profile === "precipitation.1";
    if (steady && cycle) this.fail(path, `is refused with profile "${profile}"`);
    else if (!steady && !cycle) this.fail(path, `is required with profile "${profile}"`);
    else if (cycle && periodOf(cycle) > 24 * 3600) this.fail(path, "the whole period is over 24 hours");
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
