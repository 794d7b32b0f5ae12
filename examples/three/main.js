import { loadPackage } from "./weather/squall.js";
import { attachWeather } from "./weather/squall-three.js";
import { camera, level, renderer, scene } from "./game.js";

const world = await loadPackage("./weather/");
export const weather = attachWeather(scene, world, { renderer, shelter: level });
weather.expose(level); // wetness, puddles and snow

renderer.setAnimationLoop(() => {
  weather.update(Date.now() / 1000, camera);
  renderer.render(scene, camera);
});
