import { shaders } from "../tables.js";
import { shaderSource } from "./source.js";

/** @import { Block } from "./block.js" */
/** @import { Defines } from "./source.js" */

/** @typedef {Record<string, number | number[]>} Uniforms */

const preamble = "#version 300 es\nprecision highp float;\nprecision highp int;\nprecision highp sampler2D;\n";

/** A linked pair of shaders. */
export class Program {
  /** @type {string[]} By texture unit. */
  samplers = [];
  /** @type {Block[]} */
  blocks = [];
  /** @type {Map<string, WebGLUniformLocation>} */
  #locations = new Map();
  #gl;

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {[vertex: string, fragment: string]} files
   * @param {Defines} defines
   * @param {(name: string) => Block} blockOf
   */
  constructor(gl, files, defines, blockOf) {
    this.#gl = gl;
    const id = link(gl, files, defines);
    this.id = id;
    gl.useProgram(id);
    for (let i = gl.getProgramParameter(id, gl.ACTIVE_UNIFORM_BLOCKS) - 1; i >= 0; i--) {
      const block = blockOf(String(gl.getActiveUniformBlockName(id, i)));
      block.join(id, i);
      this.blocks.push(block);
    }
    /** @type {number[]} */
    const samplerTypes = [gl.SAMPLER_2D, gl.SAMPLER_2D_SHADOW, gl.UNSIGNED_INT_SAMPLER_2D];
    for (let i = gl.getProgramParameter(id, gl.ACTIVE_UNIFORMS) - 1; i >= 0; i--) {
      const { name, type } = /** @type {WebGLActiveInfo} */ (gl.getActiveUniform(id, i));
      const location = gl.getUniformLocation(id, name);
      if (samplerTypes.includes(type)) {
        gl.uniform1i(location, this.samplers.length);
        this.samplers.push(name);
      } else if (location) {
        this.#locations.set(name, location);
      }
    }
  }

  /**
   * Sets those of the float, vector and mat4 uniforms that the program has.
   * @param {Uniforms} uniforms
   */
  set(uniforms) {
    const gl = this.#gl;
    for (const [name, value] of Object.entries(uniforms)) {
      const location = this.#locations.get(name);
      if (!location) continue;
      if (typeof value === "number") gl.uniform1f(location, value);
      else if (value.length === 1) gl.uniform1fv(location, value);
      else if (value.length === 2) gl.uniform2fv(location, value);
      else if (value.length === 3) gl.uniform3fv(location, value);
      else if (value.length === 4) gl.uniform4fv(location, value);
      else gl.uniformMatrix4fv(location, false, value);
    }
  }
}

/** @type {(gl: WebGL2RenderingContext, files: string[], defines: Defines) => WebGLProgram} */
function link(gl, files, defines) {
  const id = gl.createProgram();
  const stages = [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER].map((stage, i) => {
    const shader = /** @type {WebGLShader} */ (gl.createShader(stage));
    gl.shaderSource(shader, preamble + shaderSource(shaders, files[i], defines));
    gl.compileShader(shader);
    gl.attachShader(id, shader);
    return shader;
  });
  gl.linkProgram(id);
  if (!gl.getProgramParameter(id, gl.LINK_STATUS)) {
    const log = stages.map((shader) => gl.getShaderInfoLog(shader)).join("") + gl.getProgramInfoLog(id);
    throw new Error(`the graphics driver refused the shaders ${files.join(" and ")} (${defines.filter(Boolean)}): ${log}`);
  }
  for (const shader of stages) gl.deleteShader(shader);
  return id;
}
