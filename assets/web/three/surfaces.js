import { MeshStandardMaterial } from "three";
import { Key } from "../viewport/cache.js";
import { chooseFootprints, maxFootprints } from "../viewport/uniforms.js";
import { adapted } from "./glsl.js";

/** @import { Material, Mesh, Object3D } from "three" */
/** @import { Air } from "../viewport/air.js" */
/** @import { Stage } from "./drawing.js" */

const hooks = /** @type {const} */ (["onBeforeCompile", "customProgramCacheKey"]);
const noFootprint = { area: [0, 0, 0, 0], ground: [0, 0, 0, 0], top: 0 };

/** It runs once the material's own colour, finish and normal are known. On dry ground it changes nothing. */
const weathering = `{
  vec3 spot = (-vViewPosition - viewMatrix[3].xyz) * mat3(viewMatrix);
  float span = length(fwidth(spot)) * 0.3;
  float amount = saturate(10.0 * dot(squall_groundAt(spot, 1.0).xyz, vec3(1.0)));
  if (amount > 0.0) {
    squall_Surface s = squall_Surface(diffuseColor.rgb, normal * mat3(viewMatrix), totalEmissiveRadiance, roughnessFactor, metalnessFactor);
    vec3 water = squall_weather(s, spot, span);
    diffuseColor.rgb = mix(diffuseColor.rgb, s.albedo, amount);
    normal = normalize(mat3(viewMatrix) * s.normal);
    roughnessFactor = s.roughness;
    metalnessFactor = s.metallic;
    totalEmissiveRadiance = s.emissive + 0.25 * water.z * squallSky;
    #ifndef USE_ENVMAP
    // With no environment to mirror, water shows the colour of the sky.
    float glancing = pow(1.0 - saturate(dot(normal, normalize(vViewPosition))), 4.0);
    totalEmissiveRadiance += squallSky * mix(0.03, 0.9, glancing) * (0.3 * water.x + 0.7 * water.y) * saturate(s.normal.y + 0.2);
    #endif
  }
}
`;

/** Puts the editor's wetness, puddles and snow into a game's materials. */
export class Surfaces {
  /** @type {Map<Material, (PropertyDescriptor | undefined)[]>} The hooks that each had of its own. */
  #materials = new Map();
  #variant = new Key();
  #defines = ["BOXES 0"];
  #stage;

  /** @param {Stage} stage */
  constructor(stage) {
    this.#stage = stage;
    stage.uniforms.footprints = { value: [] };
  }

  /** @param {Object3D | Material} target */
  expose(target) {
    if ("isObject3D" in target) target.traverse((object) => [/** @type {Mesh} */ (object).material ?? []].flat().forEach((material) => this.expose(material)));
    else if (target instanceof MeshStandardMaterial && !this.#materials.has(target)) this.#patch(target);
  }

  /** @param {Material} material */
  #patch(material) {
    const before = material.onBeforeCompile, key = material.customProgramCacheKey, ownKey = Object.hasOwn(material, "customProgramCacheKey");
    this.#materials.set(material, hooks.map((hook) => Object.getOwnPropertyDescriptor(material, hook)));
    material.customProgramCacheKey = () => `${ownKey ? key.call(material) : before} squall ${this.#defines}`;
    material.onBeforeCompile = (shader, renderer) => {
      before.call(material, shader, renderer);
      Object.assign(shader.uniforms, this.#stage.uniforms);
      const ground = adapted("ground.glsl", ["QUALITY 2", "WET", "SNOW", "UNSHADED_ROOFS", ...this.#defines]);
      shader.fragmentShader = shader.fragmentShader
        .replace("void main() {", (main) => `uniform vec3 squallSky;\n${ground}\n${main}`)
        .replace("#include <lights_physical_fragment>", (lighting) => weathering + lighting);
    };
    material.dispose(); // three.js would keep an earlier program, with the uniforms of an earlier adapter
    material.needsUpdate = true;
  }

  /** @param {Air} air */
  update(air) {
    const { boxes, uniforms } = this.#stage, volumes = Math.min(air.weather.place.volumes.length, maxFootprints);
    if (this.#variant.changed(boxes, volumes)) {
      this.#defines = volumes ? [boxes, `FOOTPRINTS ${volumes}`] : [boxes];
      for (const material of this.#materials.keys()) material.needsUpdate = true;
    }
    const footprints = this.#materials.size ? chooseFootprints(air) : [];
    uniforms.footprints.value = Array.from({ length: maxFootprints }, (_, i) => footprints[i] ?? noFootprint);
  }

  restore() {
    for (const [material, own] of this.#materials) {
      hooks.forEach((hook, i) => (own[i] ? Object.defineProperty(material, hook, own[i]) : Reflect.deleteProperty(material, hook)));
      material.dispose(); // frees only its programs
      material.needsUpdate = true;
    }
    this.#materials.clear();
  }
}
