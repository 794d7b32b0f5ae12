import { Block } from "./block.js";
import { Program } from "./program.js";

/** @import { Uniforms } from "./program.js" */
/** @import { Defines } from "./source.js" */
/** @import { Texture } from "./texture.js" */

/** Owns the programs and uniform blocks of one context. */
export class Device {
  /** @type {Map<string, Texture | undefined>} By sampler. */
  #textures = new Map();
  /** @type {Map<string, number>} */
  #versions = new Map();
  /** @type {Map<string, Program>} */
  #programs = new Map();
  /** @type {Map<string, Block>} */
  #blocks = new Map();

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    if (!gl.getExtension("EXT_color_buffer_float")) throw new Error("this device's WebGL2 cannot draw in floating point (EXT_color_buffer_float)");
    this.gl = gl;
    gl.frontFace(gl.CW); // pictures are drawn top row first, which mirrors them
    gl.blendFuncSeparate(gl.ONE, gl.ONE_MINUS_SRC_ALPHA, gl.ZERO, gl.ONE);
  }

  /**
   * Makes a program current. It is compiled at first use, once for each list of defines.
   * @type {(vertex: string, fragment: string, defines?: Defines, uniforms?: Uniforms) => void}
   */
  use(vertex, fragment, defines = [], uniforms = {}) {
    const { gl } = this;
    const key = [vertex, fragment, ...defines.filter(Boolean)].join();
    let program = this.#programs.get(key);
    if (!program) {
      program = new Program(gl, [vertex, fragment], defines, (name) => this.#block(name));
      this.#programs.set(key, program);
    }
    gl.useProgram(program.id);
    for (const block of program.blocks) block.flush();
    program.samplers.forEach((name, unit) => {
      gl.activeTexture(gl.TEXTURE0 + unit);
      gl.bindTexture(gl.TEXTURE_2D, this.#textures.get(name)?.id ?? null);
    });
    program.set(uniforms);
  }

  /**
   * Draws triangles, for shaders that need only gl_VertexID.
   * @param {number} count
   */
  drawVertices(count) {
    this.gl.bindVertexArray(null);
    this.gl.drawArrays(this.gl.TRIANGLES, 0, count);
  }

  /**
   * Gives a texture to every program used from now on that has a sampler of this name.
   * Call it again whenever the texture's contents have changed.
   * @type {(sampler: string, texture: Texture | undefined) => void}
   */
  share(sampler, texture) {
    this.#textures.set(sampler, texture);
    this.#versions.set(sampler, this.version(sampler) + 1);
  }

  /**
   * Frees a sampler's texture, and shares another in its place.
   * @type {(sampler: string, texture: Texture) => void}
   */
  replace(sampler, texture) {
    this.#textures.get(sampler)?.free();
    this.share(sampler, texture);
  }

  /**
   * Counts the times that a sampler has been given a texture.
   * @type {(sampler: string) => number}
   */
  version(sampler) {
    return this.#versions.get(sampler) ?? 0;
  }

  /** @type {(name: string, members: object) => void} */
  setBlock(name, members) {
    this.#block(name).pending = members;
  }

  /**
   * Makes the texels of the bound RGBA32F target, which is one row, the contents of a block.
   * @type {(name: string, texels: number) => void}
   */
  copyToBlock(name, texels) {
    const { gl } = this;
    const { buffer, binding } = this.#block(name);
    gl.bindBuffer(gl.PIXEL_PACK_BUFFER, buffer);
    gl.bufferData(gl.PIXEL_PACK_BUFFER, 16 * texels, gl.DYNAMIC_COPY);
    gl.readPixels(0, 0, texels, 1, gl.RGBA, gl.FLOAT, 0);
    gl.bindBuffer(gl.PIXEL_PACK_BUFFER, null);
    gl.bindBufferBase(gl.UNIFORM_BUFFER, binding, buffer);
  }

  /** @param {string} name */
  #block(name) {
    let block = this.#blocks.get(name);
    if (!block) {
      block = new Block(this.gl, name, this.#blocks.size);
      this.#blocks.set(name, block);
    }
    return block;
  }
}
