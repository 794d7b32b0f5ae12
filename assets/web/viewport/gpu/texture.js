/** @import { Size } from "../camera.js" */

/** @typedef {"R8" | "RGBA8" | "SRGB8_ALPHA8" | "R32F" | "RGBA16F" | "RGBA32F" | "RGBA32UI" | "DEPTH_COMPONENT32F"} Format */

/**
 * How a texture is read. With no keys it is nearest and clamped.
 * @typedef {{linear?: boolean, mipmaps?: boolean, compare?: boolean, wrapS?: number, wrapT?: number}} Sampling
 */

/**
 * The fixed-function state of a draw. With no keys it overwrites every pixel. Blending is premultiplied.
 * @typedef {{depth?: "LESS" | "LEQUAL" | "GREATER", depthWrite?: boolean, blend?: boolean, cull?: boolean}} State
 */

const repeat = 0x2901;
export const smooth = { linear: true };
export const tiled = { linear: true, wrapS: repeat, wrapT: repeat };

export class Texture {
  #gl;

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {Size} size
   * @param {Format} format
   * @param {Sampling} sampling
   * @param {ImageBitmap | Float32Array} [texels] A picture for a format of four bytes, or numbers for R32F.
   */
  constructor(gl, size, format, sampling = {}, texels = undefined) {
    this.#gl = gl;
    this.size = size;
    this.id = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, this.id);
    gl.texStorage2D(gl.TEXTURE_2D, sampling.mipmaps ? 32 - Math.clz32(Math.max(...size)) : 1, gl[format], ...size);
    if (texels instanceof Float32Array) gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, ...size, gl.RED, gl.FLOAT, texels);
    else if (texels) gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, gl.RGBA, gl.UNSIGNED_BYTE, texels);
    if (texels && sampling.mipmaps) this.remip();
    const filter = sampling.linear ? gl.LINEAR : gl.NEAREST;
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, filter);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, sampling.mipmaps ? gl.LINEAR_MIPMAP_LINEAR : filter);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, sampling.wrapS ?? gl.CLAMP_TO_EDGE);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, sampling.wrapT ?? gl.CLAMP_TO_EDGE);
    if (sampling.compare) gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE);
  }

  remip() {
    this.#gl.bindTexture(this.#gl.TEXTURE_2D, this.id);
    this.#gl.generateMipmap(this.#gl.TEXTURE_2D);
  }

  free() {
    this.#gl.deleteTexture(this.id);
  }
}

/** A framebuffer over a texture, which may be one of depth, and perhaps a second that is. */
export class Target {
  #gl;

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {Size} size
   * @param {Format} format
   * @param {Sampling} [sampling]
   * @param {Texture} [depth] It stays its maker's to free.
   */
  constructor(gl, size, format, sampling, depth) {
    this.#gl = gl;
    this.size = size;
    this.texture = new Texture(gl, size, format, sampling);
    this.id = gl.createFramebuffer();
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.id);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, format === "DEPTH_COMPONENT32F" ? gl.DEPTH_ATTACHMENT : gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, this.texture.id, 0);
    if (depth) gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.TEXTURE_2D, depth.id, 0);
    if (gl.checkFramebufferStatus(gl.FRAMEBUFFER) !== gl.FRAMEBUFFER_COMPLETE) {
      throw new Error(`the graphics driver cannot draw a ${size.join("×")} picture in ${format}`);
    }
  }

  /**
   * Directs drawing to the whole target.
   * @param {State} state
   */
  begin(state = {}) {
    this.#gl.bindFramebuffer(this.#gl.FRAMEBUFFER, this.id);
    this.#gl.viewport(0, 0, ...this.size);
    apply(this.#gl, state);
  }

  clearDepth() {
    this.begin({ depthWrite: true });
    this.#gl.clear(this.#gl.DEPTH_BUFFER_BIT);
  }

  /** Stretches the colour over the canvas, turning it the right way up. */
  show() {
    const gl = this.#gl;
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, this.id);
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, null);
    gl.blitFramebuffer(0, 0, ...this.size, 0, gl.drawingBufferHeight, gl.drawingBufferWidth, 0, gl.COLOR_BUFFER_BIT, gl.LINEAR);
  }

  free() {
    this.#gl.deleteFramebuffer(this.id);
    this.texture.free();
  }
}

/** @type {(gl: WebGL2RenderingContext, state: State) => void} */
export function apply(gl, state) {
  gl[state.depth ? "enable" : "disable"](gl.DEPTH_TEST);
  if (state.depth) gl.depthFunc(gl[state.depth]);
  gl.depthMask(Boolean(state.depthWrite));
  gl[state.blend ? "enable" : "disable"](gl.BLEND);
  gl[state.cull ? "enable" : "disable"](gl.CULL_FACE);
}
