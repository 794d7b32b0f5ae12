/** @import { Size } from "../camera.js" */
/** @import { Format, State } from "../tables.js" */

/**
 * How a texture is read. With no keys it is nearest and clamped.
 * @typedef {{linear?: boolean, mipmaps?: boolean, compare?: boolean, wrapS?: number, wrapT?: number}} Sampling
 */

/** @type {(gl: WebGL2RenderingContext, format: Format) => number} */
function internalFormat(gl, format) {
  if (format === "light") return gl.RGBA16F;
  if (format === "display") return gl.RGBA8;
  return gl[format];
}

export class Texture {
  #gl;

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {Size} size
   * @param {Format} format
   * @param {Sampling} sampling
   * @param {ImageBitmap | Float32Array} [texels] A picture for a format of four bytes, or numbers for a format of floats.
   */
  constructor(gl, size, format, sampling = {}, texels = undefined) {
    this.#gl = gl;
    this.size = size;
    this.format = format;
    this.mipmaps = Boolean(sampling.mipmaps);
    this.id = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, this.id);
    const levels = sampling.mipmaps ? 1 + Math.floor(Math.log2(Math.max(...size))) : 1;
    gl.texStorage2D(gl.TEXTURE_2D, levels, internalFormat(gl, format), ...size);
    if (texels instanceof Float32Array) gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, ...size, format === "R32F" ? gl.RED : gl.RGBA, gl.FLOAT, texels);
    else if (texels) gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, gl.RGBA, gl.UNSIGNED_BYTE, texels);
    if (texels && sampling.mipmaps) this.makeMipmaps();
    const filter = sampling.linear ? gl.LINEAR : gl.NEAREST;
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, filter);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, sampling.mipmaps ? gl.LINEAR_MIPMAP_LINEAR : filter);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, sampling.wrapS ?? gl.CLAMP_TO_EDGE);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, sampling.wrapT ?? gl.CLAMP_TO_EDGE);
    if (sampling.compare) gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE);
  }

  makeMipmaps() {
    this.#gl.bindTexture(this.#gl.TEXTURE_2D, this.id);
    this.#gl.generateMipmap(this.#gl.TEXTURE_2D);
  }

  free() {
    this.#gl.deleteTexture(this.id);
  }
}

/** A framebuffer over a texture of colour or of depth. */
export class Target {
  #gl;

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {Size} size
   * @param {Format} format
   * @param {Sampling} [sampling]
   * @param {Texture} [depth] One that a target of colour borrows, and does not free.
   */
  constructor(gl, size, format, sampling, depth) {
    this.#gl = gl;
    this.size = size;
    this.texture = new Texture(gl, size, format, sampling);
    this.id = gl.createFramebuffer();
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.id);
    const attachment = format === "DEPTH_COMPONENT32F" ? gl.DEPTH_ATTACHMENT : gl.COLOR_ATTACHMENT0;
    gl.framebufferTexture2D(gl.FRAMEBUFFER, attachment, gl.TEXTURE_2D, this.texture.id, 0);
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

  /** Empties a target that has been begun, and its depth if the state writes depth. */
  clear() {
    const gl = this.#gl;
    gl.clear(gl.DEPTH_BUFFER_BIT);
    if (this.texture.format === "RGBA32UI") gl.clearBufferuiv(gl.COLOR, 0, [0, 0, 0, 0]);
    else gl.clear(gl.COLOR_BUFFER_BIT);
  }

  /** Brings the mipmaps, if there are any, up to date with what has been drawn. */
  end() {
    if (this.texture.mipmaps) this.texture.makeMipmaps();
  }

  /** Copies the colour to the canvas, turning it the right way up. */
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
  enable(gl, gl.DEPTH_TEST, state.depth !== undefined);
  if (state.depth) gl.depthFunc(gl[state.depth]);
  gl.depthMask(Boolean(state.depthWrite));
  enable(gl, gl.BLEND, state.blend);
  enable(gl, gl.CULL_FACE, state.cull);
}

/** @type {(gl: WebGL2RenderingContext, capability: number, on?: boolean) => void} */
function enable(gl, capability, on) {
  if (on) gl.enable(capability);
  else gl.disable(capability);
}
