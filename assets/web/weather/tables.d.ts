// The bundler supplies tables.js from the Go packages, so that their tables and exported figures are not written twice.

import type { Climate, Conditions, Quality } from "../squall.js";

/** A row of the parameter table. */
export interface Row {
  key: string;
  kind: "number" | "integer" | "time" | "bool" | "text" | "choice" | "flags" | "path" | "preset" | "vector" | "object" | "sparse" | "list" | "map";
  min?: number;
  max?: number;
  default?: unknown;
  choices?: string[];
  fields?: Row[];
  item?: Row;
  shorthand?: string;
  required?: boolean;
  /** May be null or empty. */
  optional?: boolean;
  /** An object that stays out of the document unless it is given. */
  absent?: boolean;
  /** A choice that may also hold a name which the document declares. */
  open?: boolean;
  /** A map whose names are not folded. */
  keepCase?: boolean;
  /** The format that added the key, if it was not the first. */
  format?: number;
  /** The format of each choice that was added later. */
  choiceFormats?: Record<string, number>;
}

export const documentRow: Row;
/** Each built-in preset, by what it changes. */
export const builtIns: Record<string, Partial<Conditions>>;
/** The conditions that emitters and thresholds follow, besides a world's values. */
export const followable: string[];
export const startingPoints: Record<string, Climate["monthly"]>;
export const budgets: Record<Quality, { volume: number; frame: number; particles: number }>;
/** A volume's drops, and the gusts, repeat exactly after this. */
export const repeatSeconds: number;
/** How long a drop takes to cross each kind of volume. */
export const fallSeconds: Record<"rain" | "snow", number>;
/** How far above the ground a bolt leaves the cloud, in metres. */
export const boltHeight: number;
/** A shelter map's height where there is no surface at all. */
export const noSurface: number;
/** The wind in m/s, and the thunder's distance in metres, for which a package's sound layers are made; and the speed of a gale. */
export const soundLayers: { wind: number; distance: number; gale: number };
