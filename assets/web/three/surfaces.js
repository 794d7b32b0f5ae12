import { DoubleSide, MeshStandardMaterial } from "three";
import { airValues, carryingWind } from "../viewport/air.js";
import { Key } from "../viewport/cache.js";
import { shaderSource } from "../viewport/gpu/source.js";
import { materialDefines, shaders } from "../viewport/tables.js";
import { chooseFootprints, maxFootprints } from "../viewport/uniforms.js";
import { Values } from "../viewport/values.js";

/** @import { Material, Mesh, Object3D } from "three" */
/** @import { Air } from "../viewport/air.js" */
/** @import { Footprint } from "../viewport/uniforms.js" */
/** @import { Shared } from "./drawing.js" */

const hooks = /** @type {const} */ (["onBeforeCompile", "customProgramCacheKey"]);
/** A published level's roles are in its materials' extras, which GLTFLoader keeps as userData. These hold no puddles. */
const drainingRoles = ["open", "foliage"];
const noFootprint = { area: [0, 0, 0, 0], ground: [0, 0, 0, 0], top: 0 };

/** The uniforms of three/material.glsl and three/sway.glsl. No others go into a game's material, where they could replace its own. */
const groundUniforms = [
  "squallGround", "squallShelter", "squallShelterHeights", "squallNoise", "squallClock", "squallSky", "squallFootprints",
  "squallWetnessTint", "squallSnowCoverTint", "squallFlash", "squallBasins", "squallWind", "squallToKey",
  "squallCloudLayer", "squallCloudShade", "squallCloudShadows", "squallGusts", "squallSway", "squallBareHeights",
];

/** It runs once the material's own colour, finish and normal are known. */
const weathering = `
#ifdef SQUALL_GROUND
#ifdef USE_AOMAP
float squallOcclusion = texture2D(aoMap, vAoMapUv).r;
#else
float squallOcclusion = 1.0;
#endif
float squallCracksShown = squall_weatherMaterial(diffuseColor.rgb, normal, totalEmissiveRadiance, roughnessFactor, metalnessFactor, squallOcclusion, nonPerturbedNormal, -vViewPosition);
#define aoMapIntensity (aoMapIntensity * squallCracksShown)
#else
squall_weatherWater(normal, totalEmissiveRadiance, roughnessFactor, -vViewPosition);
#endif`;

/** Only the picture of a plant moves. Shadows are looked up where it stood when they were cast. */
const swaying = `
mvPosition.xyz += squall_swayInView(mvPosition.xyz);
gl_Position = projectionMatrix * mvPosition;`;

const [thinFoliage] = materialDefines.filter(({ name }) => name === "THIN");

/** @param {Material} material */
function isThin({ alphaTest, transparent, side }) {
  return new Values({ foliage: true, masked: alphaTest > 0, blended: transparent, doubleSided: side === DoubleSide }).holds(thinFoliage.when);
}

/** Puts the editor's wetness, puddles, snow, waves, swaying and cloud shadows into a game's materials. */
export class Surfaces {
  /** @type {Footprint[]} The volumes' marks at the last update. */
  footprints = [];
  hasFoliage = false;
  /** @type {Map<Material, (PropertyDescriptor | undefined)[]>} The hooks that each had of its own. */
  #materials = new Map();
  #variant = new Key();
  #defines = ["SQUALL_FOOTPRINTS 0"];
  #shared;

  /** @param {Shared} shared */
  constructor(shared) {
    this.#shared = shared;
    shared.uniforms.squallFootprints = { value: [] };
    shared.uniforms.squallWind = { value: [0, 1, 0] };
    shared.uniforms.squallGusts = { value: [0, 0] };
    shared.uniforms.squallToKey = { value: [0, 1, 0] };
  }

  /** @param {Object3D | Material} target */
  expose(target) {
    if ("isObject3D" in target) {
      target.traverse((object) => {
        const materials = [/** @type {Mesh} */ (object).material ?? []].flat();
        for (const material of materials) this.expose(material);
      });
    } else if (target instanceof MeshStandardMaterial && !this.#materials.has(target)) {
      this.#patch(target);
    }
  }

  get exposesAny() {
    return this.#materials.size > 0;
  }

  /** @param {Material} material */
  exposes(material) {
    return this.#materials.has(material);
  }

  /** @param {Material} material */
  #patch(material) {
    const { onBeforeCompile, customProgramCacheKey } = material;
    this.#materials.set(material, hooks.map((hook) => Object.getOwnPropertyDescriptor(material, hook)));
    const { role } = material.userData;
    const sways = role === "foliage";
    const own = [role !== "water" && "SQUALL_GROUND", drainingRoles.includes(role) && "SQUALL_DRAINS", sways && isThin(material) && "SQUALL_THIN"];
    this.hasFoliage ||= sways;
    // The default key is the text of onBeforeCompile, which is about to be the same for every material. So the game's own is added.
    material.customProgramCacheKey = () => `${customProgramCacheKey.call(material)} ${onBeforeCompile} squall ${this.#defines} ${own}`;
    material.onBeforeCompile = (shader, renderer) => {
      onBeforeCompile.call(material, shader, renderer);
      for (const name of groundUniforms) shader.uniforms[name] = this.#shared.uniforms[name];
      const ground = shaderSource(shaders, "three/material.glsl", [...this.#defines, ...own]);
      shader.fragmentShader = shader.fragmentShader
        .replace("void main() {", (main) => `\n${ground}\n${main}`)
        .replace("#include <lights_physical_fragment>", (lighting) => `${weathering}\n${lighting}`);
      if (!sways) return;
      shader.vertexShader = shader.vertexShader
        .replace("void main() {", (main) => `\n${shaderSource(shaders, "three/sway.glsl", own)}\n${main}`)
        .replace("#include <project_vertex>", (projection) => `${projection}\n${swaying}`);
    };
    recompile(material);
  }

  /** @type {(air: Air, cloudShadows: boolean) => void} */
  update(air, cloudShadows) {
    const { boxes, uniforms } = this.#shared;
    const volumes = Math.min(air.weather.place.volumes.length, maxFootprints);
    if (this.#variant.changed(boxes, volumes, cloudShadows)) {
      this.#defines = [boxes, `SQUALL_FOOTPRINTS ${volumes}`, ...(cloudShadows ? ["SQUALL_CLOUD_SHADOWS"] : [])];
      for (const material of this.#materials.keys()) material.needsUpdate = true;
    }
    const values = airValues(air);
    uniforms.squallWind.value = [...values.eval("downwind"), values.number("snowLifted")];
    uniforms.squallGusts.value = carryingWind(air);
    uniforms.squallToKey.value = uniforms.lighting.value.toKey;
    this.footprints = this.exposesAny ? chooseFootprints(air) : [];
    uniforms.squallFootprints.value = Array.from({ length: maxFootprints }, (_, i) => this.footprints[i] ?? noFootprint);
  }

  restore() {
    for (const [material, ownHooks] of this.#materials) {
      for (const [i, hook] of hooks.entries()) {
        const own = ownHooks[i];
        if (own) Object.defineProperty(material, hook, own);
        else Reflect.deleteProperty(material, hook);
      }
      recompile(material);
    }
    this.#materials.clear();
  }
}

/**
 * Frees a material's programs, or three.js would keep an earlier one, with the uniforms of an earlier adapter.
 * @param {Material} material
 */
function recompile(material) {
  material.dispose();
  material.needsUpdate = true;
}
