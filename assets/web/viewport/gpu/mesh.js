/** A vertex array with its buffers. */
export class Mesh {
  /** @type {Map<number, WebGLBuffer>} */
  #buffers = new Map();
  #gl;
  #id;

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.#gl = gl;
    this.#id = gl.createVertexArray();
  }

  /**
   * Replaces the records that feed the attributes from a location on. Bytes are read as 0 to 1.
   * @param {number} location
   * @param {Float32Array | Uint8Array} records
   * @param {number[]} sizes How many components each attribute takes from a record.
   * @param {{perInstance?: boolean, stride?: number}} layout The stride is in components.
   */
  setVertices(location, records, sizes, { perInstance = false, stride = sizes.reduce((a, b) => a + b) } = {}) {
    const gl = this.#gl;
    const width = records.BYTES_PER_ELEMENT;
    const isBytes = records instanceof Uint8Array;
    this.#upload(gl.ARRAY_BUFFER, location, records);
    let offset = 0;
    for (const size of sizes) {
      gl.enableVertexAttribArray(location);
      gl.vertexAttribPointer(location, size, isBytes ? gl.UNSIGNED_BYTE : gl.FLOAT, isBytes, stride * width, offset * width);
      gl.vertexAttribDivisor(location, Number(perInstance));
      location++;
      offset += size;
    }
  }

  /** @param {Uint32Array} indices */
  setIndices(indices) {
    this.#upload(this.#gl.ELEMENT_ARRAY_BUFFER, -1, indices);
  }

  /** @type {(kind: number, slot: number, data: ArrayBufferView) => void} */
  #upload(kind, slot, data) {
    const gl = this.#gl;
    const known = this.#buffers.get(slot);
    const buffer = known ?? gl.createBuffer();
    this.#buffers.set(slot, buffer);
    this.bind();
    gl.bindBuffer(kind, buffer);
    gl.bufferData(kind, data, known ? gl.STREAM_DRAW : gl.STATIC_DRAW);
  }

  bind() {
    this.#gl.bindVertexArray(this.#id);
  }

  /**
   * Draws some of the mesh's indices.
   * @type {(first: number, count: number) => void}
   */
  drawTriangles(first, count) {
    const gl = this.#gl;
    this.bind();
    gl.drawElements(gl.TRIANGLES, count, gl.UNSIGNED_INT, first * Uint32Array.BYTES_PER_ELEMENT);
  }

  /**
   * Draws the mesh's first indices so many times.
   * @type {(count: number, instances: number) => void}
   */
  drawInstances(count, instances) {
    const gl = this.#gl;
    this.bind();
    gl.drawElementsInstanced(gl.TRIANGLES, count, gl.UNSIGNED_INT, 0, instances);
  }

  /**
   * Draws instances of a strip of four vertices.
   * @param {number} instances
   */
  drawQuads(instances) {
    this.bind();
    this.#gl.drawArraysInstanced(this.#gl.TRIANGLE_STRIP, 0, 4, instances);
  }

  free() {
    for (const buffer of this.#buffers.values()) this.#gl.deleteBuffer(buffer);
    this.#gl.deleteVertexArray(this.#id);
  }
}
