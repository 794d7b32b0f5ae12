import { InstancedBufferGeometry, InstancedInterleavedBuffer, InterleavedBufferAttribute } from "three";

const quadIndices = [0, 1, 2, 2, 1, 3];
export const quadVertices = quadIndices.length;

/**
 * A quad for each record, with its corners numbered as in a strip.
 * @param {Float32Array} records
 * @param {number} stride
 * @param {Record<string, number>} sizes How many numbers each attribute takes from a record, in order.
 */
export function quads(records, stride, sizes) {
  const geometry = new InstancedBufferGeometry().setIndex(quadIndices);
  const buffer = new InstancedInterleavedBuffer(records, stride);
  geometry.instanceCount = records.length / stride;
  let offset = 0;
  for (const [name, size] of Object.entries(sizes)) {
    geometry.setAttribute(name, new InterleavedBufferAttribute(buffer, size, offset));
    offset += size;
  }
  return { geometry, buffer };
}
