import { Values } from "../values.js";

/** @type {(contents: object, path: string[]) => number | number[] | undefined} */
function memberOf(contents, path) {
  if (contents instanceof Values) return contents.lookup(path[0]);
  return path.reduce((/** @type {any} */ owner, key) => owner?.[key], contents);
}

/** A uniform block, filled by its members' names, so that its layout is written only in the shaders. */
export class Block {
  /** @type {object | undefined} */
  pending;
  /** @type {{path: string[], at: number, isArray: boolean}[]} */
  #members = [];
  #numbers = new Float32Array(0);
  #gl;

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {string} name
   * @param {number} binding
   */
  constructor(gl, name, binding) {
    this.#gl = gl;
    this.name = name;
    this.binding = binding;
    this.buffer = gl.createBuffer();
  }

  /**
   * Joins a program to the block, and learns the layout from the first.
   * @type {(program: WebGLProgram, index: number) => void}
   */
  join(program, index) {
    const gl = this.#gl;
    gl.uniformBlockBinding(program, index, this.binding);
    if (this.#numbers.length) return;
    const bytes = gl.getActiveUniformBlockParameter(program, index, gl.UNIFORM_BLOCK_DATA_SIZE);
    this.#numbers = new Float32Array(4 * Math.ceil(bytes / 16));
    const indices = [...gl.getActiveUniformBlockParameter(program, index, gl.UNIFORM_BLOCK_ACTIVE_UNIFORM_INDICES)];
    const offsets = gl.getActiveUniforms(program, indices, gl.UNIFORM_OFFSET);
    this.#members = indices.map((uniform, i) => {
      const { name } = /** @type {WebGLActiveInfo} */ (gl.getActiveUniform(program, uniform));
      const path = name.replace(/\[0\]$/, "").split(/[.[\]]+/).filter((key) => key !== this.name);
      return { path, at: offsets[i] / 4, isArray: name.includes("[") };
    }).filter(({ path }) => path.at(-1) !== "unused");
  }

  /** Uploads the pending value, if there is one. The entries that an array lacks are zero. */
  flush() {
    if (!this.pending) return;
    this.#numbers.fill(0);
    for (const { path, at, isArray } of this.#members) {
      const value = memberOf(this.pending, path);
      if (typeof value === "object") this.#numbers.set(value, at);
      else if (value !== undefined) this.#numbers[at] = value;
      else if (!isArray) throw new Error(`nothing sets the uniform ${this.name}.${path.join(".")}`);
    }
    this.pending = undefined;
    this.#gl.bindBufferBase(this.#gl.UNIFORM_BUFFER, this.binding, this.buffer);
    this.#gl.bufferData(this.#gl.UNIFORM_BUFFER, this.#numbers, this.#gl.DYNAMIC_DRAW);
  }
}
