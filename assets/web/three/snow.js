import { BufferGeometry, FloatType, InstancedBufferAttribute, Mesh, MeshStandardMaterial, NearestFilter, Vector3 } from "three";
import { airValues } from "../viewport/air.js";
import { Key } from "../viewport/cache.js";
import { shaderSource } from "../viewport/gpu/source.js";
import { coverNumbers, nearBoxes } from "../viewport/shelter.js";
import { passes, shaders } from "../viewport/tables.js";
import { add, rounded, scaled } from "../viewport/vector.js";
import { DepthsFromAbove, headroom, mapStep } from "./above.js";
import { TablePass, withStandIns } from "./tablepass.js";

/** @import { WebGLRenderer } from "three" */
/** @import { Vec3 } from "../squall.js" */
/** @import { Air } from "../viewport/air.js" */
/** @import { Footprint } from "../viewport/uniforms.js" */
/** @import { Values } from "../viewport/values.js" */
/** @import { Shared } from "./drawing.js" */
/** @import { Uniforms } from "./glsl.js" */
/** @import { Level, Part } from "./level.js" */
/** @import { Surfaces } from "./surfaces.js" */

const files = withStandIns({ "frame.glsl": "snowframe.glsl", "ground.glsl": "snowground.glsl" });
const storage = { type: FloatType, minFilter: NearestFilter, magFilter: NearestFilter };
const [{ vertices = 0, uniforms: placing = {} }] = passes.flatMap((pass) => pass.draws).filter((draw) => draw.vertex === "snowsheet.vert");
/** A game's camera has no target, so one is guessed from its height and the sine of its pitch, which counts as at least this. */
const leastPitch = 0.4;

/** Snow with thickness: the viewport's sheet, as a standard material, so that the game lights it as it does the ground. */
export class SnowSheet {
  #mesh = new Mesh(new BufferGeometry(), new MeshStandardMaterial({ name: "snow", userData: { role: "open" } }));
  #ground = new DepthsFromAbove();
  #bare = new DepthsFromAbove();
  #inputs = new Key();
  #environment = new Key();
  /** @type {Uniforms} */
  #uniforms;
  /** @type {Uniforms} Those of three/snowsheet.glsl. */
  #placing;
  #passes;
  #level;
  #surfaces;
  /** @type {{air: Air, forward: Vec3, footprints: Footprint[]} | undefined} The last update's, while it has snow. */
  #now;
  #drawn = false;

  /**
   * @param {Shared} shared
   * @param {Level} level
   * @param {Surfaces} surfaces
   */
  constructor(shared, level, surfaces) {
    this.#level = level;
    this.#surfaces = surfaces;
    const { noiseMap, squallShelter, squallShelterHeights, squallFootprints } = shared.uniforms;
    this.#uniforms = {
      noiseMap, squallShelter, squallShelterHeights, squallFootprints,
      frame: { value: { downwind: [0, 1] } },
      solidFromAbove: { value: this.#ground.texture },
      waterFromAbove: { value: this.#bare.texture },
    };
    this.#passes = ["snowBed", "snowTops", "snowFacings"].map((into) => new TablePass("snow sheet", this.#uniforms, files, { into, storage }));
    this.#placing = {
      squallSnowTops: this.#uniforms.snowTops,
      squallSnowFacings: this.#uniforms.snowFacings,
      squallSheetGrid: { value: [0, 0, 1, 2] },
      squallSheetShown: { value: [0, 0, 0] },
    };

    const mesh = this.#mesh;
    Object.assign(mesh, { name: "snow", frustumCulled: false, visible: false, matrixAutoUpdate: false, matrixWorldAutoUpdate: false, raycast() {} });
    // Nothing reads this, but three.js shades flat without it. With no positions, a game's own passes draw nothing of the sheet.
    mesh.geometry.setAttribute("normal", new InstancedBufferAttribute(new Float32Array([0, 1, 0]), 3));
    mesh.material.defines = { ...mesh.material.defines, SQUALL_SHEET: "" };
    mesh.material.onBeforeCompile = (shader) => {
      Object.assign(shader.uniforms, this.#placing);
      shader.vertexShader = shader.vertexShader
        .replace("void main() {", (main) => `\n${shaderSource(shaders, "three/snowsheet.glsl", [])}\n${main}`)
        .replace("#include <beginnormal_vertex>", "vec3 objectNormal;\nvec3 transformed = squall_placeSheet(objectNormal);")
        .replace("#include <begin_vertex>", "");
    };
    shared.object.add(mesh);
  }

  /** @type {(air: Air, forward: Vec3, wanted: boolean) => void} */
  update(air, forward, wanted) {
    const { footprints, exposesAny } = this.#surfaces;
    const snowy = wanted && exposesAny && (air.ground.snow > 0 || footprints.length > 0);
    // Whether it is too far to see is known only once the ground has been found.
    this.#mesh.visible = snowy && sheetValues(air, forward, footprints, 0).holds("snowSheet");
    this.#now = this.#mesh.visible ? { air, forward, footprints } : undefined;
    this.#drawn = false;
    if (this.#now) this.#surfaces.expose(this.#mesh.material);
  }

  /**
   * Works out the nodes, if what they follow from has changed. shelterVersion counts the changes of the shelter's heights.
   * @type {(renderer: WebGLRenderer, shelterVersion: number) => void}
   */
  prepare(renderer, shelterVersion) {
    if (!this.#now || this.#drawn) return;
    this.#drawn = true;
    this.#mesh.geometry.setDrawRange(0, 0);
    const { air, forward, footprints } = this.#now;
    const { ground, bare } = this.#level.survey();
    if (!ground.length || !renderer.extensions.has("EXT_color_buffer_float")) return;
    const eye = new Vector3(...air.eye);
    const height = ground.reduce((least, { bounds }) => Math.min(least, bounds.distanceToPoint(eye)), headroom);
    const values = sheetValues(air, forward, footprints, height / Math.max(-forward[1], leastPitch));
    if (!values.holds("snowSheet")) return;

    const square = { centre: values.eval("sheetOrigin"), side: values.number("sheetSide"), nodes: values.number("sheetNodes") };
    this.#ground.draw(renderer, ground, square);
    this.#bare.draw(renderer, bare, square);
    const downwind = values.eval("downwind");
    this.#uniforms.frame.value = { downwind };
    const reads = [this.#ground.version, this.#bare.version, shelterVersion, ...downwind, ...coverNumbers({ ...air, footprints })];
    let stale = this.#inputs.changed(...reads);
    // Each pass reads the one before.
    for (const pass of this.#passes) {
      if (stale) pass.forget();
      stale = pass.run(renderer, values, []);
    }
    this.#place(values);
    this.#lightAs(ground);
  }

  /** @param {Values} values */
  #place(values) {
    const [x, , z] = values.eval("eye");
    this.#mesh.matrixWorld.makeTranslation(x, 0, z);
    this.#mesh.geometry.setDrawRange(0, values.number(vertices));
    this.#placing.squallSheetGrid.value = [...values.eval(placing.firstNode), values.number("sheetCell"), values.number("sheetNodes")];
    this.#placing.squallSheetShown.value = values.eval(placing.shown);
  }

  /**
   * Takes shadows, fog and an environment as the widest part of the ground does.
   * @param {Part[]} ground
   */
  #lightAs(ground) {
    /** @type {(part: Part) => number} */
    const area = ({ bounds: { min, max } }) => (max.x - min.x) * (max.z - min.z);
    const { mesh, chosen } = ground.reduce((widest, part) => (area(part) > area(widest) ? part : widest));
    const { envMap, envMapIntensity, envMapRotation, fog, toneMapped, dithering } = /** @type {MeshStandardMaterial} */ ([mesh.material].flat()[chosen.indexOf(true)]);
    const { material } = this.#mesh;
    Object.assign(material, { envMap, envMapIntensity, envMapRotation, fog, toneMapped, dithering });
    if (this.#environment.changed(envMap, fog, toneMapped, dithering)) material.needsUpdate = true;
    this.#mesh.receiveShadow = mesh.receiveShadow;
  }

  /** Call it once the level has changed, or the textures have been lost. */
  forget() {
    this.#drawn = false;
    this.#ground.forget();
    this.#bare.forget();
  }

  dispose() {
    for (const part of [this.#ground, this.#bare, ...this.#passes]) part.dispose();
  }
}

/**
 * The picture's formulas, for a camera that looks at ground so many metres away.
 * @type {(air: Air, forward: Vec3, footprints: Footprint[], distance: number) => Values}
 */
function sheetValues(air, forward, footprints, distance) {
  const { eye, ground, weather } = air;
  const values = airValues(air);
  const middle = rounded(eye[1], mapStep);
  values.set({ eye, forward, distance, target: add(eye, scaled(forward, distance)) });
  values.set({ sheetRange: 2 * headroom, boundsMin: [0, middle, 0], boundsMax: [0, middle, 0] });
  values.set({ snowDepth: ground.snowDepth, snowpack: weather.place.ground.snowpack });
  values.set({ deepest: [0, 0, Math.max(ground.snow, ...footprints.map((footprint) => footprint.ground[2]))] });
  values.set({ footprintCount: footprints.length, boxCount: nearBoxes(air).length, varies: false, water: true });
  return values;
}
