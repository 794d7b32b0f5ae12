// The bundler supplies tables.js from the Go packages and assets/shaders, so that nothing is written twice.

import type { Quality } from "../squall.js";

/** What a quality pays for. */
export interface Detail {
  percent: number;
  shadowSide: number;
  cloudShrink: number;
  lamps: number;
  glowBlurs: number;
  reflectionShrink: number;
  ssao: boolean;
}

export const details: Record<Quality, Detail>;
/** The editor's shader files by name, without their comments. */
export const shaders: Record<string, string>;
/** The rows of sprites.frag, and the billboards of particle.vert. */
export const textureNames: string[];
export const billboardNames: string[];
/** The floor of a scene that is no more than a point at the origin. */
export const floor: { positions: number[][]; indices: number[]; baseColor: number[]; roughness: number };
