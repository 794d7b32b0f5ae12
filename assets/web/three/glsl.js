// Fits the editor's shaders to three.js.

import { CustomBlending, DoubleSide, GLSL3, OneFactor, OneMinusSrcAlphaFactor, ShaderMaterial } from "three";
import { shaderSource } from "../viewport/gpu/source.js";
import { shaders } from "../viewport/tables.js";

/** @import { IUniform } from "three" */
/** @import { Defines } from "../viewport/gpu/source.js" */

/** @typedef {Record<string, IUniform>} Uniforms */

export const maxLamps = 4;

/** The scene has its own fog, and its depth cannot be read. */
const files = {
  ...shaders,
  "fog.glsl": `#include "light.glsl"
    uniform vec3 fogRange; // near, far and density
    vec3 fogLight(vec3 direction) { return light.fogAcross; }
    float fogClarity(vec3 direction, float far) { return exp(-square(fogRange.z * far)) * ease(fogRange.y, fogRange.x, far); }`,
  "depth.glsl": "float sceneDepth(vec2 pixel) { return 1e6; }",
};

/**
 * A shader's text with its blocks as plain uniforms. Its functions, constants and types get the prefix squall_, to keep clear of three's.
 * @type {(name: string, defines: Defines) => string}
 */
export function adapted(name, defines) {
  const text = shaderSource(files, name, defines)
    .replace(/layout\(std140\) uniform (\w+) (\{[^}]*\}) (\w+);/g, "struct $1 $2;\nuniform $1 $3;")
    .replace(/layout\(std140\) uniform \w+ \{([^}]*)\};/g, "uniform $1")
    .replace(/\blamps\[\d+\]/, `lamps[${maxLamps}]`)
    .replace(/\bemitters\[\d+\]/, "emitters[EMITTERS]")
    .replaceAll("frame.viewProjection", "projectionMatrix * viewMatrix");
  /** @type {(declaration: RegExp) => string} */
  const declared = (declaration) => [...text.matchAll(declaration)].map((match) => match[1]).join("|");
  const functions = declared(/^\s*(?!else|return)\w+ (\w+)\(.*\) \{/gm), others = declared(/^(?:struct|const \w+) (\w+)/gm);
  return text.replace(new RegExp(`\\b(?:(?:${functions})(?=\\()|(?:${others})\\b)`, "g"), "squall_$&");
}

/**
 * A value for a block in which each member is zero, since three.js wants them all.
 * @type {(file: string) => Record<string, number | number[]>}
 */
export function zeroBlock(file) {
  const members = String(/uniform \w+ \{([^}]*)\}/.exec(shaders[file])?.[1]).matchAll(/(float|vec|mat)(\d?) (\w+);/g);
  return Object.fromEntries([...members].map(([, type, size, name]) => [name, size ? Array(Number(size) ** (type === "mat" ? 2 : 1)).fill(0) : 0]));
}

/** Lightning is usually beyond the far plane. */
const vertexMain = `
void main() {
  squall_main();
  #ifdef DISTANT
  gl_Position.z = clamp(gl_Position.z, -gl_Position.w, 0.99999 * gl_Position.w);
  #endif
}`;

/**
 * The renderer's tone mapping and encoding want a colour that is not premultiplied.
 * Light that only adds skips them, or a few layers of flame would be white.
 */
const fragmentMain = `
void main() {
  squall_main();
  float weight = clamp(max(max(result.r, result.g), max(result.b, result.a)), 1e-5, 1.0);
  vec3 color = result.rgb / weight;
  #ifdef TONE_MAPPING
  color = toneMapping(color);
  #endif
  result.rgb = mix(result.rgb, linearToOutputTexel(vec4(color, 1.0)).rgb * weight, min(1.0, result.a / weight));
}`;

/**
 * A premultiplied, see-through material.
 * @type {(vertex: string, fragment: string, defines: Defines, uniforms: Uniforms) => ShaderMaterial}
 */
export const airMaterial = (vertex, fragment, defines, uniforms) => new ShaderMaterial({
  vertexShader: adapted(vertex, [`LAMPS ${maxLamps}`, ...defines]) + vertexMain, fragmentShader: adapted(fragment, defines) + fragmentMain,
  uniforms, glslVersion: GLSL3, transparent: true, depthWrite: false, side: DoubleSide,
  blending: CustomBlending, blendSrc: OneFactor, blendDst: OneMinusSrcAlphaFactor,
});
