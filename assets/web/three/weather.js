import { BufferGeometry, Group, Mesh, Vector3, Vector4 } from "three";
import { budgets } from "../squall.js";
import { fallBlock, motionOf } from "../viewport/air.js";
import { boxesDefine, noShelter } from "../viewport/shelter.js";
import { BakedCover, SeenCover } from "./cover.js";
import { Field } from "./field.js";
import { FlashLimit } from "./flashes.js";
import { zeroBlock } from "./glsl.js";
import { Lighting } from "./lighting.js";
import { Pictures } from "./pictures.js";
import { Placed } from "./placed.js";
import { Surfaces } from "./surfaces.js";

/** @import { Camera, Scene, WebGLRenderer } from "three" */
/** @import * as Adapter from "../squall-three.js" */
/** @import { Sample } from "../squall.js" */
/** @import { Air } from "../viewport/air.js" */
/** @import { Stage } from "./drawing.js" */

const viewport = new Vector4();

/** @implements {Adapter.SceneWeather} */
export class SceneWeather {
  object = Object.assign(new Group(), { name: "weather" });
  #frame = zeroBlock("frame.glsl");
  #light = zeroBlock("light.glsl");
  /** @type {Stage} */
  #stage = {
    object: this.object, boxes: "",
    uniforms: {
      frame: { value: this.#frame }, light: { value: this.#light },
      ...Object.fromEntries(["fall", "lamps", "fogRange", "shelterHeights"].map((name) => [name, { value: null }])),
      // Exposed materials may be drawn before the first update.
      shelter: { value: noShelter }, squallSky: { value: [0, 0, 0] },
    },
  };
  #pictures = new Pictures(this.#stage.uniforms);
  #surfaces = new Surfaces(this.#stage);
  #field = new Field(this.#stage);
  #placed = { current: new Placed(this.#stage), leaving: new Placed(this.#stage) };
  #flashLimit = new FlashLimit();
  #prefersCalm = globalThis.matchMedia?.("(prefers-reduced-motion: reduce)");
  #disposal = new AbortController();
  #lighting;
  #cover;
  /** @type {Sample | undefined} */
  #sample;
  /** @type {WebGLRenderer | undefined} The one that has the pictures. */
  #renderer;

  /**
   * @param {Scene} scene
   * @param {Adapter.SceneWeather["source"]} source
   * @param {Adapter.WeatherOptions} options
   */
  constructor(scene, source, { place, quality = "high", speed = 1, flashes = true, reducedMotion, renderer, shelter } = {}) {
    this.source = source;
    this.place = place;
    this.quality = quality;
    this.speed = speed;
    this.flashes = flashes;
    this.reducedMotion = reducedMotion;
    this.#lighting = new Lighting(scene, renderer);
    this.#cover = shelter ? new SeenCover(this.#stage.uniforms, shelter) : new BakedCover(this.#stage.uniforms, shelter !== false);
    // This draws nothing. It comes first in each render, to do what needs the renderer.
    const herald = Object.assign(new Mesh(new BufferGeometry()), { frustumCulled: false, renderOrder: -Infinity, raycast() {} });
    herald.onBeforeRender = (rendering, _, camera) => this.#prepare(rendering, camera);
    scene.add(this.object.add(herald));
  }

  /** @type {Adapter.SceneWeather["update"]} */
  update(time, camera) {
    if (this.#disposal.signal.aborted) throw new Error("this weather has been disposed of; attach it again");
    if (!Number.isFinite(time)) throw new RangeError(`the time ${time} is not a number; give UTC seconds, such as Date.now() / 1000`);
    if (!Object.hasOwn(budgets, this.quality)) throw new RangeError(`"${this.quality}" is not a quality; choose one of ${Object.keys(budgets).join(", ")}`);
    const { source, place, quality, speed, flashes } = this, room = "clock" in source ? source : undefined, world = "clock" in source ? source.world : source;
    const weather = world.sampler(place), { id } = weather.place, eye = camera.getWorldPosition(new Vector3()).toArray();
    const sample = (this.#sample = room ? room.sample(id, time, { point: eye }, this.#sample) : weather.at(time, { point: eye }, this.#sample));
    const leaving = room?.previous?.places.includes(id) ? room.previous.sampler(id) : undefined;
    /** @type {Air} */
    const air = {
      weather, time, eye, quality, speed, flashes, look: sample.look, sky: weather.sky(time), presence: (leaving && room?.fade(time)) ?? 1,
      reducedMotion: this.reducedMotion ?? Boolean(this.#prefersCalm?.matches),
    };
    const lightning = this.#flashLimit.lightning(air);
    this.#lighting.drive(weather.place, sample.conditions, lightning?.flash ?? 0);
    this.#setUniforms(air, sample, camera);
    this.#pictures.follow(world, id);
    this.#cover.update(air);
    this.#surfaces.update(air);
    this.#field.update(air, lightning);
    this.#placed.current.update(air, this.#pictures.atlas);
    this.#placed.leaving.update(leaving && { ...air, weather: leaving, presence: 1 - air.presence }, this.#pictures.atlas);
    return sample;
  }

  /** @type {(air: Air, sample: Sample, camera: Camera) => void} */
  #setUniforms(air, { look: { rain, snow, dust, fogDensity }, ground }, camera) {
    const { uniforms } = this.#stage, { toKey, light, lamps, fogRange } = this.#lighting.measure(air.eye);
    const [right, up, back] = [0, 1, 2].map((column) => new Vector3().setFromMatrixColumn(camera.matrixWorld, column).normalize());
    Object.assign(this.#frame, {
      eye: air.eye, right, up, forward: back.negate(), key: toKey, motion: motionOf(air), rain, snow, dust, fogDensity, exposure: 1,
      ground: [ground.wetness, ground.puddles, ground.snow], fogBase: air.eye[1],
    });
    Object.assign(this.#light, light);
    uniforms.fall.value = fallBlock(air);
    uniforms.lamps.value = lamps;
    uniforms.fogRange.value = fogRange;
    uniforms.squallSky.value = light.fogAcross;
    this.#stage.boxes = boxesDefine(air);
  }

  /** @type {(renderer: WebGLRenderer, camera: Camera) => void} */
  #prepare(renderer, camera) {
    const { width, height } = renderer.getCurrentViewport(viewport);
    Object.assign(this.#frame, { resolution: [width, height], pixelSize: 2 / (camera.projectionMatrix.elements[5] * height) });
    if (this.#renderer !== renderer) {
      this.#renderer = renderer;
      this.#pictures.draw(renderer);
      this.refreshShelter();
      renderer.domElement.addEventListener("webglcontextrestored", () => (this.#renderer = undefined), { once: true, signal: this.#disposal.signal });
    }
    if (this.#cover instanceof SeenCover) this.#cover.draw(renderer, this.object);
  }

  /** @type {Adapter.SceneWeather["expose"]} */
  expose(target) {
    this.#surfaces.expose(target);
  }

  refreshShelter() {
    if (this.#cover instanceof SeenCover) this.#cover.refresh();
  }

  dispose() {
    this.#disposal.abort();
    this.#lighting.restore();
    this.#surfaces.restore();
    this.#pictures.dispose();
    this.#cover.dispose();
    this.object.removeFromParent();
    for (const mesh of this.object.children) {
      if (!(mesh instanceof Mesh)) continue;
      mesh.geometry.dispose();
      mesh.material.dispose();
    }
  }
}
