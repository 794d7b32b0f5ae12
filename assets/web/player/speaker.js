import { dot, length, sub } from "../viewport/vector.js";
import { lerp } from "../weather/maths.js";
import { thunderAt } from "../weather/strike.js";
import { hashOf } from "./stage.js";

/** @import { Package, Sampler } from "../squall.js" */
/** @import { Frame } from "../viewport/shot.js" */

const layers = { rain: "layers/rain.wav", wind: "layers/wind.wav", thunder: "layers/thunder.wav" };
/** What the layers were made at: a wind in m/s, and a distance in metres. */
const layerWind = 10, layerDistance = 700;
/** In seconds: the delay of the farthest thunder that can be heard, and the longest step that is not a jump. */
const longestDelay = 40, longestStep = 1;

/** @param {number} speed */
const windLoudness = (speed) => 1 - 1 / (1 + (speed / 14) ** 1.5);

/** @type {(weather: Sampler, layer: keyof layers) => string} */
const fileOf = ({ place }, layer) => (layer !== "thunder" && place.sound[layer]) || layers[layer];

/** @type {(world: Package, weather: Sampler) => boolean} */
export const canSound = (world, weather) =>
  weather.place.weather.drive.includes("sound") && /** @type {const} */ (["rain", "wind"]).some((layer) => hashOf(world, fileOf(weather, layer)));

/** Plays the package's loops, muffled under cover, and thunder when it arrives. Make one in answer to a click. */
export class Speaker {
  #audio = new AudioContext();
  #walls = new BiquadFilterNode(this.#audio, { type: "lowpass" });
  #volume = new GainNode(this.#audio, { gain: 0 });
  /** @type {Map<string, {hash?: string, buffer?: AudioBuffer, gain: GainNode, source?: AudioBufferSourceNode}>} */
  #voices = new Map();
  #heard = Infinity;
  #fail;

  /** @param {(error: unknown) => void} fail */
  constructor(fail) {
    this.#fail = fail;
    this.#volume.connect(this.#walls).connect(new DynamicsCompressorNode(this.#audio, { threshold: -6, knee: 6 })).connect(this.#audio.destination);
  }

  /** @type {(world: Package, frame: Frame) => void} */
  hear(world, frame) {
    const { weather, time, sample: { look, openness = 1 } } = frame;
    const volume = canSound(world, weather) ? look.soundVolume : 0;
    this.#glide(this.#volume.gain, volume * lerp(0.7, 1, openness));
    this.#glide(this.#walls.frequency, 850 * 20 ** openness);
    this.#glide(this.#voice(world, weather, "rain").gain.gain, volume && look.rainVolume / volume);
    this.#glide(this.#voice(world, weather, "wind").gain.gain, windLoudness(Math.hypot(...weather.wind(time))) / (weather.place.sound.wind ? 1 : windLoudness(layerWind)));
    const { buffer } = this.#voice(world, weather, "thunder");
    if (buffer && frame.speed > 0 && time - this.#heard <= longestStep) this.#thunder(buffer, frame);
    this.#heard = time;
  }

  /** @param {boolean} paused */
  pause(paused) {
    if (paused) this.#audio.suspend();
    else this.#audio.resume();
  }

  close() {
    this.#audio.close();
  }

  /** @type {(level: AudioParam, to: number) => void} */
  #glide(level, to) {
    level.setTargetAtTime(to, this.#audio.currentTime, 0.1);
  }

  /**
   * A voice is silent until its file has loaded. All but thunder then loop.
   * @param {Package} world
   * @param {Sampler} weather
   * @param {keyof layers} layer
   */
  #voice(world, weather, layer) {
    const file = fileOf(weather, layer), hash = hashOf(world, file), last = this.#voices.get(layer);
    if (last && last.hash === hash) return last;
    last?.source?.stop();
    /** @type {NonNullable<typeof last>} */
    const voice = { hash, gain: new GainNode(this.#audio, { gain: 0 }) };
    this.#voices.set(layer, voice);
    if (!hash) return voice;
    world.read(file).then((bytes) => this.#audio.decodeAudioData(bytes.slice().buffer)).then((buffer) => {
      voice.buffer = buffer;
      if (layer === "thunder" || this.#voices.get(layer) !== voice || this.#audio.state === "closed") return;
      voice.source = new AudioBufferSourceNode(this.#audio, { buffer, loop: true });
      voice.source.connect(voice.gain).connect(this.#volume);
      voice.source.start();
    }, (cause) => this.#fail(new Error(`${file} cannot be played (${cause.message})`)));
    return voice;
  }

  /**
   * Starts each peal that has arrived since the last frame. Nothing waits in a queue, so no jump can leave thunder behind.
   * @type {(buffer: AudioBuffer, frame: Frame) => void}
   */
  #thunder(buffer, { weather, time, camera }) {
    for (const strike of weather.strikes(time - longestDelay, time)) {
      const arrival = thunderAt(strike, camera.eye), away = sub(strike.position, camera.eye);
      if (arrival <= this.#heard || arrival > time) continue;
      const nearness = Math.min(1.2, (2 * layerDistance) / (layerDistance + length(away) / strike.strength));
      const peal = new AudioBufferSourceNode(this.#audio, { buffer, playbackRate: 0.8 + (0.3 * strike.seed) / 2 ** 32 });
      peal.connect(new BiquadFilterNode(this.#audio, { type: "lowpass", frequency: 200 + 5000 * nearness ** 3 }))
        .connect(new GainNode(this.#audio, { gain: Math.sqrt(nearness) }))
        .connect(new StereoPannerNode(this.#audio, { pan: (0.6 * dot(away, camera.right)) / length(away) }))
        .connect(this.#volume);
      peal.start();
    }
  }
}
