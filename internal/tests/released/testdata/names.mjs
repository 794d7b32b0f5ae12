// Lists the names that a package's bundles promise: every export and member that their types declare,
// and then those that are really there, in the module or on a live object.
import { readdirSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { Scene } from "three";
import ts from "typescript";

const folder = process.argv[2];
const typeFiles = readdirSync(folder).filter((name) => name.endsWith(".d.ts"));

/** @type {(name: string) => Promise<any>} */
const load = (name) => import(pathToFileURL(`${folder}/${name}`).href);

const squall = await load("squall.js");
const world = await squall.loadPackage(folder);
const room = await (await load("squall-room.js")).joinRoom(pathToFileURL(`${folder}/`));
const sampler = world.sampler();

/** @type {Record<string, object>} An object of each type that has methods. */
const objects = {
  World: squall.loadWorld({ format: 1, places: [{ id: "here" }] }),
  Package: world,
  Sampler: sampler,
  ShelterMap: sampler.shelter,
  WorldError: new squall.WorldError([]),
  DropPool: new squall.DropPool(),
  ParticlePool: new squall.ParticlePool(1),
  Room: room,
  RoomClock: room.clock,
  SceneWeather: (await load("squall-three.js")).attachWeather(new Scene(), world),
};

const options = { noLib: true, noResolve: true, types: [], module: ts.ModuleKind.NodeNext };
const program = ts.createProgram(typeFiles.map((name) => `${folder}/${name}`), options);
const checker = program.getTypeChecker();

for (const typeFile of typeFiles) {
  const bundle = typeFile.replace(".d.ts", ".js");
  const module = await load(bundle);
  for (const name of Object.keys(module)) console.log(bundle, name);

  for (const symbol of checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(`${folder}/${typeFile}`)))) {
    console.log(typeFile, symbol.name);
    listMembers(symbol.name, checker.getDeclaredTypeOfSymbol(symbol), objects[symbol.name]);
    if (symbol.flags & ts.SymbolFlags.Class) listMembers(`static ${symbol.name}`, checker.getTypeOfSymbol(symbol), module[symbol.name]);
  }

  /** @type {(owner: string, type: ts.Type, object: object | undefined) => void} */
  function listMembers(owner, type, object) {
    for (const { name } of type.getProperties().filter(({ name }) => name !== "prototype")) {
      console.log(typeFile, `${owner}.${name}`);
      if (object && name in object) console.log(bundle, `${owner}.${name}`);
    }
  }
}
room.close();
