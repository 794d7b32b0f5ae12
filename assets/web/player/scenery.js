import { loadAtlas } from "../viewport/particles.js";
import { readGLB } from "../viewport/scene/glb.js";
import { emptyScene, enlarged, withFloor } from "../viewport/scene/scene.js";
import { sceneFile } from "../weather/shelter.js";

/** @import { Package } from "../squall.js" */
/** @import { Atlas } from "../viewport/particles.js" */
/** @import { Scene } from "../viewport/scene/scene.js" */

/**
 * A place's files, ready to draw. The key tells one scene from another.
 * @typedef {{place: string, key: string, scene: Scene, atlas?: Atlas}} Scenery
 */

/** @type {(world: Package, path: string) => string | undefined} */
export const hashOf = (world, path) => world.manifest.files.find((file) => file.path === path)?.sha256;

/**
 * Loads a place's files, and reuses the last scene if it is the same. A package without the sample village shows bare ground instead.
 * @type {(world: Package, place: string, last?: Scenery) => Promise<Scenery>}
 */
export async function loadScenery(world, place, last) {
  const settings = world.sampler(place).place.scene;
  const file = sceneFile(settings);
  const hash = hashOf(world, file);
  const key = [hash, settings.scale, settings.floor].join();
  const loadScene = async () => {
    let scene = emptyScene;
    if (hash) {
      const bytes = await world.read(file);
      scene = enlarged(await readGLB(bytes), settings.scale);
    }
    return settings.floor ? withFloor(scene) : scene;
  };
  const [scene, atlas] = await Promise.all([key === last?.key ? last.scene : loadScene(), loadAtlas(world, place)]);
  return { place, key, scene, atlas };
}
