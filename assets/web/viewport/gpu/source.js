/** @typedef {(string | false | undefined)[]} Defines Such as "WET" and "LAMPS 4". What is not text is skipped. */

/**
 * The text of a shader file, with each `#include "name"` replaced, once for each file. A name is relative to the file that includes it.
 * @type {(files: Record<string, string>, name: string, defines: Defines) => string}
 */
export function shaderSource(files, name, defines) {
  const seen = new Set();
  /** @type {(file: string) => string} */
  const expand = (file) => {
    if (seen.has(file)) return "";
    seen.add(file);
    return files[file].replace(/^#include "(.*)"/gm, (_, included) => expand(resolve(file, included)));
  };
  return defines.map((define) => (define ? `#define ${define}\n` : "")).join("") + expand(name);
}

/** @type {(file: string, included: string) => string} */
function resolve(file, included) {
  return new URL(included, `file:///${file}`).pathname.slice(1);
}
