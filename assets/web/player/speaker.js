import { backOff } from "../room/backoff.js";
import { windScale } from "../viewport/air.js";
import { dot, length, sub } from "../viewport/vector.js";
import { lerp } from "../weather/maths.js";
import { thunderAt } from "../weather/strike.js";
import { soundLayers } from "../weather/tables.js";
import { hashOf } from "./scenery.js";

/** @import { Package, Sampler } from "../squall.js" */
/** @import { Frame } from "../viewport/shot.js" */

const layers = { rain: "layers/rain.wav", hail: "layers/hail.wav", wind: "layers/wind.wav", thunder: "layers/thunder.wav" };
/** The seconds that the farthest audible thunder takes to arrive. */
const longestDelay = 40;
/** More seconds than this between frames is a jump, which plays no thunder. */
const longestStep = 1;

/** @param {number} speed */
const windLoudness = (speed) => 1 - 1 / (1 + (speed / soundLayers.gale) ** 1.5);

/** @type {(weather: Sampler, layer: keyof layers) => string} */
const fileOf = ({ place }, layer) => ((layer === "rain" || layer === "wind") && place.sound[layer]) || layers[layer];

/** @type {(world: Package, weather: Sampler) => boolean} */
export function canSound(world, weather) {
  if (!weather.place.weather.drive.includes("sound")) return false;
  return Boolean(hashOf(world, fileOf(weather, "rain")) || hashOf(world, fileOf(weather, "wind")));
}

/** @typedef {{hash?: string, buffer?: AudioBuffer, gain: GainNode, source?: AudioBufferSourceNode, problem?: Error}} Voice */

/** Plays the package's loops, muffled under cover, and thunder when it arrives. Make one in answer to a click. */
export class Speaker {
  #audio = new AudioContext();
  #muffler = new BiquadFilterNode(this.#audio, { type: "lowpass" });
  #volume = new GainNode(this.#audio, { gain: 0 });
  /** @type {Map<string, Voice>} */
  #voices = new Map();
  #lastTime = Infinity;
  #fail;

  /** @param {(error: unknown) => void} fail */
  constructor(fail) {
    this.#fail = fail;
    const compressor = new DynamicsCompressorNode(this.#audio, { threshold: -6, knee: 6 });
    this.#volume.connect(this.#muffler).connect(compressor).connect(this.#audio.destination);
  }

  /** Why a file has not arrived, while it is being tried again. */
  get problem() {
    return [...this.#voices.values()].find((voice) => voice.problem)?.problem;
  }

  /** @type {(world: Package, frame: Frame, playing: boolean) => void} */
  hear(world, frame, playing) {
    const { weather, time, sample: { look, openness = 1 } } = frame;
    const volume = canSound(world, weather) ? look.soundVolume : 0;
    this.#ramp(this.#volume.gain, playing ? volume * lerp(0.7, 1, openness) : 0);
    this.#ramp(this.#muffler.frequency, 850 * 20 ** openness);
    const rain = volume === 0 ? 0 : look.rainVolume / volume;
    this.#fall(this.#voice(world, weather, "rain"), rain, weather.place.sound.rain ? 1 : look.dropSize);
    this.#fall(this.#voice(world, weather, "hail"), look.hail, look.dropSize);
    const wind = windLoudness(Math.hypot(...weather.wind(time)) * windScale({ weather, time, look }));
    const windInFile = weather.place.sound.wind ? 1 : windLoudness(soundLayers.wind);
    this.#ramp(this.#voice(world, weather, "wind").gain.gain, wind / windInFile);
    const { buffer } = this.#voice(world, weather, "thunder");
    if (buffer && frame.speed === 1 && time - this.#lastTime <= longestStep) this.#thunder(buffer, frame);
    this.#lastTime = time;
  }

  /** @param {boolean} paused */
  pause(paused) {
    if (paused) this.#audio.suspend();
    else this.#audio.resume();
  }

  close() {
    this.#audio.close();
  }

  /**
   * Sets the level of a loop of rain or hail. Larger drops sound lower.
   * @type {(voice: Voice, level: number, dropSize: number) => void}
   */
  #fall({ gain, source }, level, dropSize) {
    this.#ramp(gain.gain, level);
    if (source) this.#ramp(source.playbackRate, 1 / Math.sqrt(dropSize));
  }

  /** @type {(level: AudioParam, to: number) => void} */
  #ramp(level, to) {
    level.setTargetAtTime(to, this.#audio.currentTime, 0.1);
  }

  /**
   * A voice is silent until its file has loaded. All but thunder then loop.
   * @param {Package} world
   * @param {Sampler} weather
   * @param {keyof layers} layer
   */
  #voice(world, weather, layer) {
    const file = fileOf(weather, layer);
    const hash = hashOf(world, file);
    const last = this.#voices.get(layer);
    if (last && last.hash === hash) return last;
    last?.source?.stop();
    /** @type {Voice} */
    const voice = { hash, gain: new GainNode(this.#audio, { gain: 0 }) };
    this.#voices.set(layer, voice);
    if (hash) this.#load(voice, layer, world, file);
    return voice;
  }

  /** @type {(voice: Voice, layer: keyof layers, world: Package, file: string) => Promise<void>} */
  async #load(voice, layer, world, file) {
    const isWanted = () => this.#voices.get(layer) === voice && this.#audio.state !== "closed";
    for (let failures = 0; !voice.buffer && isWanted(); failures++) {
      try {
        const bytes = await world.read(file);
        voice.buffer = await this.#audio.decodeAudioData(bytes.slice().buffer); // Decoding empties the buffer, so it gets a copy.
        voice.problem = undefined;
      } catch (cause) {
        const error = /** @type {Error & {busy?: boolean}} */ (cause);
        voice.problem = error.busy ? error : undefined; // Only a stall or a busy room is worth another try.
        if (!error.busy) return this.#fail(new Error(`${file} cannot be played (${error.message})`));
        await backOff(failures);
      }
    }
    if (layer === "thunder" || !isWanted()) return;
    voice.source = new AudioBufferSourceNode(this.#audio, { buffer: voice.buffer, loop: true });
    voice.source.connect(voice.gain).connect(this.#volume);
    voice.source.start();
  }

  /**
   * Starts each peal that has arrived since the last frame. None is scheduled ahead, so none plays after a jump in time.
   * @type {(buffer: AudioBuffer, frame: Frame) => void}
   */
  #thunder(buffer, { weather, time, camera }) {
    for (const strike of weather.strikes(time - longestDelay, time)) {
      const arrival = thunderAt(strike, camera.eye);
      if (arrival <= this.#lastTime || arrival > time) continue;
      const away = sub(strike.position, camera.eye);
      const nearness = Math.min(1.2, (2 * soundLayers.distance) / (soundLayers.distance + length(away) / strike.strength));
      const peal = new AudioBufferSourceNode(this.#audio, { buffer, playbackRate: 0.8 + (0.3 * strike.seed) / 2 ** 32 });
      peal.connect(new BiquadFilterNode(this.#audio, { type: "lowpass", frequency: 200 + 5000 * nearness ** 3 }))
        .connect(new GainNode(this.#audio, { gain: Math.sqrt(nearness) }))
        .connect(new StereoPannerNode(this.#audio, { pan: (0.6 * dot(away, camera.right)) / length(away) }))
        .connect(this.#volume);
      peal.start();
    }
  }
}
