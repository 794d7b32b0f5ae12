/**
 * Trims what Go counts as space, which is not quite what String.trim does.
 * @type {(text: string) => string}
 */
export const trim = (text) => text.replace(/^\p{White_Space}+|(?<!\p{White_Space})\p{White_Space}+$/gu, "");

/**
 * Gives the one spelling of a name that ignores letter case and surrounding spaces. As in Go, each
 * character is lowered by itself. toLowerCase alone makes two characters of İ, and a final ς of Σ.
 * @type {(name: string) => string}
 */
export const fold = (name) => trim(name).replaceAll("İ", "i").replaceAll("Σ", "σ").toLowerCase();
