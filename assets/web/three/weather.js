import { BufferGeometry, Group, Mesh, Vector3, Vector4 } from "three";
import { budgets } from "../squall.js";
import { fallBlock, motionOf } from "../viewport/air.js";
import { boxesDefine, noShelter } from "../viewport/shelter.js";
import { BakedCover, SeenCover } from "./cover.js";
import { daylightUnder } from "./daylight.js";
import { Field } from "./field.js";
import { FlashLimit } from "./flashes.js";
import { Lens } from "./lens.js";
import { Level } from "./level.js";
import { Lighting } from "./lighting.js";
import { Pictures } from "./pictures.js";
import { Placed } from "./placed.js";
import { Sky } from "./sky.js";
import { SnowSheet } from "./snow.js";
import { Surfaces } from "./surfaces.js";
import { Sway } from "./sway.js";

/** @import { Camera, Scene, WebGLRenderer } from "three" */
/** @import * as Adapter from "../squall-three.js" */
/** @import { Sample } from "../squall.js" */
/** @import { Air } from "../viewport/air.js" */
/** @import { Shared } from "./drawing.js" */

const viewport = new Vector4();
const noFlash = [0, 0, 0, 0];

/**
 * The uniforms of three/air.glsl and three/ground.glsl. Exposed materials may be drawn before the first update, so theirs have values.
 * @returns {Shared["uniforms"]}
 */
function startingUniforms() {
  const unset = ["camera", "fall", "carried", "lighting", "lamps", "sceneFog", "weatherFogDensity", "squallShelterHeights"];
  return {
    ...Object.fromEntries(unset.map((name) => [name, { value: null }])),
    squallGround: { value: { wetness: 0, puddles: 0, snow: 0, rain: 0 } },
    squallShelter: { value: noShelter },
    squallClock: { value: 0 },
    squallSky: { value: [0, 0, 0] },
    squallWetnessTint: { value: [1, 1, 1] },
    squallSnowCoverTint: { value: [1, 1, 1] },
    squallFlash: { value: noFlash },
  };
}

/** @implements {Adapter.SceneWeather} */
export class SceneWeather {
  object = Object.assign(new Group(), { name: "weather" });
  /** The SquallCamera of the shaders. Its size in pixels is known only during a render. */
  #camera = { eye: [0, 0, 0], right: new Vector3(), up: new Vector3(), forward: new Vector3(), pixelSize: 0, rows: 0 };
  /** @type {Shared} */
  #shared = { object: this.object, boxes: "", uniforms: startingUniforms() };
  #pictures = new Pictures(this.#shared.uniforms);
  #sky = new Sky(this.#shared);
  #surfaces = new Surfaces(this.#shared);
  #field = new Field(this.#shared);
  #lens = new Lens(this.#shared);
  #placed = { current: new Placed(this.#shared), leaving: new Placed(this.#shared) };
  #flashLimit = new FlashLimit();
  #prefersReducedMotion = globalThis.matchMedia?.("(prefers-reduced-motion: reduce)");
  #disposal = new AbortController();
  #lighting;
  #cover;
  #snow;
  #sway;
  /** @type {Sample | undefined} */
  #sample;
  /** @type {WebGLRenderer | undefined} The one that has the pictures. */
  #renderer;

  /**
   * @param {Scene} scene
   * @param {Adapter.SceneWeather["source"]} source
   * @param {Adapter.WeatherOptions} options
   */
  constructor(scene, source, { place, quality = "high", speed = 1, flashes = true, lensDrops = false, thickSnow = true, reducedMotion, sky = false, cloudShadows, renderer, shelter } = {}) {
    this.source = source;
    this.place = place;
    this.quality = quality;
    this.speed = speed;
    this.flashes = flashes;
    this.lensDrops = lensDrops;
    this.thickSnow = thickSnow;
    this.reducedMotion = reducedMotion;
    this.sky = sky;
    this.cloudShadows = cloudShadows;
    this.#lighting = new Lighting(scene, renderer);
    this.#cover = shelter ? new SeenCover(this.#shared.uniforms, shelter) : new BakedCover(this.#shared.uniforms, shelter !== false);
    const level = new Level(scene, shelter || undefined, this.#surfaces, this.object);
    this.#snow = new SnowSheet(this.#shared, level, this.#surfaces);
    this.#sway = new Sway(this.#shared.uniforms, level);
    // This draws nothing. It comes first in each render, to do what needs the renderer.
    const firstDraw = Object.assign(new Mesh(new BufferGeometry()), { frustumCulled: false, renderOrder: -Infinity, raycast() {} });
    firstDraw.onBeforeRender = (rendering, _, camera) => this.#prepare(rendering, camera);
    scene.add(this.object.add(firstDraw));
  }

  /** @type {Adapter.SceneWeather["update"]} */
  update(time, camera) {
    if (this.#disposal.signal.aborted) throw new Error("this weather has been disposed of; attach it again");
    if (!Number.isFinite(time)) throw new RangeError(`the time ${time} is not a number; give UTC seconds, such as Date.now() / 1000`);
    if (!Object.hasOwn(budgets, this.quality)) throw new RangeError(`"${this.quality}" is not a quality; choose one of ${Object.keys(budgets).join(", ")}`);
    const { source, place, quality, speed, flashes } = this;
    const room = "clock" in source ? source : undefined;
    const world = "clock" in source ? source.world : source;
    const weather = world.sampler(place);
    const { id } = weather.place;
    const eye = camera.getWorldPosition(new Vector3()).toArray();
    const sample = room ? room.sample(id, time, { point: eye }, this.#sample) : weather.at(time, { point: eye }, this.#sample);
    this.#sample = sample;
    // While a room changes over, the last release's volumes and emitters fade out.
    const leaving = room?.previous?.places.includes(id) ? room.previous.sampler(id) : undefined;
    /** @type {Air} */
    const air = {
      weather, time, eye, quality, speed, flashes, look: sample.look, ground: sample.ground, sky: weather.sky(time), presence: (leaving && room?.fade(time)) ?? 1,
      reducedMotion: this.reducedMotion ?? Boolean(this.#prefersReducedMotion?.matches),
    };
    const lightning = this.#flashLimit.lightning(air);
    const { sky, cloudShadows = sky } = this;
    const daylight = sky ? daylightUnder(air.sky, sample.look.cloudCover) : undefined;
    this.#lighting.drive(weather.place, sample.conditions, lightning?.flash ?? 0, daylight);
    this.#setUniforms(air, sample, camera);
    this.#shared.uniforms.squallFlash.value = lightning ? [...lightning.strike.position, lightning.flash] : noFlash;
    const { lighting, squallFlash } = this.#shared.uniforms;
    this.#sky.update(air, { sky, cloudShadows, toKey: lighting.value.toKey, horizon: this.#lighting.fogColor, flash: squallFlash.value, ground: sample.ground });
    this.#pictures.follow(world, id);
    this.#cover.update(air);
    this.#surfaces.update(air, cloudShadows);
    this.#snow.update(air, this.#camera.forward.toArray(), this.thickSnow);
    this.#sway.update(air, this.#surfaces.hasFoliage);
    this.#field.update(air, lightning);
    this.#lens.update(air, this.lensDrops);
    this.#placed.current.update(air, this.#pictures.atlas);
    this.#placed.leaving.update(leaving && { ...air, weather: leaving, presence: 1 - air.presence }, this.#pictures.atlas);
    return sample;
  }

  /** @type {(air: Air, sample: Sample, camera: Camera) => void} */
  #setUniforms(air, { look, ground }, camera) {
    const { right, up, forward } = this.#camera;
    camera.matrixWorld.extractBasis(right, up, forward);
    right.normalize();
    up.normalize();
    forward.normalize().negate(); // a camera looks along its -Z
    this.#camera.eye = air.eye;

    const clock = motionOf(air);
    const fall = { ...fallBlock(air), clock, rain: look.rain, rainTint: look.rainTint, snowTint: look.snowTint, dropSize: look.dropSize };
    const measured = this.#lighting.measure(air.eye);
    const values = {
      ...measured,
      camera: this.#camera,
      fall,
      carried: fall.carried,
      weatherFogDensity: look.fogDensity,
      squallGround: { wetness: ground.wetness, puddles: ground.puddles, snow: ground.snow, rain: look.rain },
      squallClock: clock,
      squallSky: measured.sceneFog.color,
      squallWetnessTint: look.wetnessTint,
      squallSnowCoverTint: look.snowCoverTint,
    };
    for (const [name, value] of Object.entries(values)) this.#shared.uniforms[name].value = value;
    this.#shared.boxes = `SQUALL_${boxesDefine(air)}`;
  }

  /** @type {(renderer: WebGLRenderer, camera: Camera) => void} */
  #prepare(renderer, camera) {
    const { height } = renderer.getCurrentViewport(viewport);
    const focalLength = camera.projectionMatrix.elements[5]; // in half heights of the picture
    this.#camera.rows = height;
    this.#camera.pixelSize = 2 / (focalLength * height);
    if (this.#renderer !== renderer) {
      this.#renderer = renderer;
      this.#pictures.draw(renderer);
      this.#sky.forget();
      this.refreshShelter();
      const forget = () => {
        this.#renderer = undefined;
      };
      renderer.domElement.addEventListener("webglcontextrestored", forget, { once: true, signal: this.#disposal.signal });
    }
    this.#cover.draw(renderer, this.object);
    this.#snow.prepare(renderer, this.#cover.version);
    this.#sway.prepare(renderer);
    this.#sky.prepare(renderer, camera);
  }

  /** @type {Adapter.SceneWeather["expose"]} */
  expose(target) {
    this.#surfaces.expose(target);
    this.#sway.forget();
  }

  refreshShelter() {
    this.#cover.refresh();
    this.#snow.forget();
    this.#sway.forget();
  }

  dispose() {
    this.#disposal.abort();
    this.#lighting.restore();
    this.#surfaces.restore();
    this.#pictures.dispose();
    this.#sky.dispose();
    this.#cover.dispose();
    this.#snow.dispose();
    this.#sway.dispose();
    this.#lens.dispose();
    this.object.removeFromParent();
    for (const mesh of this.object.children) {
      if (!(mesh instanceof Mesh)) continue;
      mesh.geometry.dispose();
      mesh.material.dispose();
    }
  }
}
