// Plays a motion in the Cubism framework that pixi-live2d-display embeds, on a model that only
// holds values. Prints each parameter at the requested times, and the events that fired.

import fs from 'node:fs';
import vm from 'node:vm';

const request = JSON.parse(fs.readFileSync(process.argv[2], 'utf8'));

// The package expects a browser and a renderer, and uses neither to play a motion.
class Unused {}
globalThis.window = globalThis.self = globalThis;
globalThis.Live2DCubismCore = {};
globalThis.PIXI = {
  utils: { EventEmitter: Unused }, Container: Unused, Point: Unused, Matrix: Unused,
  Transform: Unused,
};
vm.runInThisContext(fs.readFileSync('node_modules/pixi-live2d-display/dist/cubism4.js', 'utf8'));

const json = JSON.parse(fs.readFileSync(request.file, 'utf8'));
const ids = json.Curves.map((curve) => curve.Id);
const current = ids.map(() => 0);
const model = {
  getParameterIndex: (id) => ids.indexOf(id),
  getParameterValueByIndex: (index) => current[index],
  setParameterValueByIndex: (index, value) => { current[index] = value; },
};

const motion = PIXI.live2d.CubismMotion.create(json);
const queue = new PIXI.live2d.CubismMotionQueueManager();
const values = Object.fromEntries(ids.map((id) => [id, []]));
const events = [];

motion.setEffectIds([], []);
queue.setEventCallback((_, name) => events.push(name));
queue.startMotion(motion, false, 0);
queue.doUpdateMotion(model, 0);

for (const time of request.times) {
  queue.doUpdateMotion(model, time);
  ids.forEach((id, index) => values[id].push(current[index]));
}

console.log(JSON.stringify({ values, events }));
