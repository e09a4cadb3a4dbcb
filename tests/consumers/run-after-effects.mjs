// Runs scripts, one after another, in a small stand-in for an After Effects project, and prints
// what its compositions show. The stand-in has only what a script may use, and throws at the rest.

import { parse } from "acorn";
import fs from "node:fs";
import path from "node:path";
import vm from "node:vm";

const request = JSON.parse(fs.readFileSync(process.argv[2], "utf8"));
const items = [];
const alerts = [];
const questions = [];
let undoDepth = 0;

function check(condition, message) {
  if (!condition) throw new Error(message);
}

// Paths are URIs, as in ExtendScript.
class Entry {
  constructor(uri) { this.fsName = path.resolve(decodeURIComponent(uri)); }
  get absoluteURI() { return encodeURI(this.fsName); }
  get exists() { return fs.existsSync(this.fsName); }
  get parent() { return new Entry(encodeURI(path.dirname(this.fsName))); }
}

class TimeRemap {
  constructor(end) { this.keys = [{ time: 0, value: 0 }, { time: end, value: end }]; }
  get numKeys() { return this.keys.length; }
  setInterpolationTypeAtKey(index, type) { this.keys[index - 1].type = type; }

  removeKey(index) {
    check(this.keys.splice(index - 1, 1).length && this.keys.length, "no such key, or the last");
  }

  setValuesAtTimes(times, values) {
    const keys = new Map(this.keys.map((key) => [key.time, key]));

    check(times.length === values.length, "times and values differ in number");
    for (let i = 0; i < times.length; i++) keys.set(times[i], { time: times[i], value: values[i] });
    this.keys = [...keys.values()].sort((a, b) => a.time - b.time);
  }
}

class Layer {
  constructor(source, duration) {
    Object.assign(this, { source, name: source.name, enabled: true, startTime: 0, inPoint: 0 });
    Object.assign(this, { outPoint: source.duration ?? duration, remap: null, position: null });
    this.scale = [100, 100];
    Object.seal(this);
  }

  set timeRemapEnabled(on) { this.remap = on ? new TimeRemap(this.source.duration) : null; }

  property(name) {
    return {
      "ADBE Time Remapping": this.remap,
      "ADBE Transform Group": this,
      "ADBE Position": { setValue: (value) => { this.position = value; } },
      "ADBE Scale": { setValue: (value) => { this.scale = value; } },
    }[name];
  }
}

class CompItem {
  constructor(name, width, height, aspect, duration, rate) {
    check([width, height].every((side) => Number.isInteger(side) && side >= 4 && side <= 30000)
      && duration > 0 && duration <= 10800 && rate >= 1 && rate <= 99, "out of range");

    // After Effects keeps a rate to three decimals, so its 29.97 is not 30000/1001.
    this.frameDuration = 1 / Number(rate.toFixed(3));
    this.duration = Math.round(duration * rate) * this.frameDuration;
    Object.assign(this, { name, width, height, comment: "", stack: [], isOpen: false });

    const add = (source) => this.stack[this.stack.push(new Layer(source, this.duration)) - 1];
    this.layers = { add, addText: (text) => add({ name: text }) };
    items.push(Object.seal(this));
  }

  openInViewer() { this.isOpen = true; }

  // A bare composition shows its frame's number.
  showAt(time) {
    const shown = this.stack.filter((layer) => layer.inPoint <= time && time < layer.outPoint);
    return this.stack.length ? shown.map((layer) => layer.name).join("+")
                             : Math.floor(time / this.frameDuration);
  }
}

const project = {
  get numItems() { return items.length; },
  item: (index) => items[index - 1],
  items: { addComp: (...args) => new CompItem(...args) },
  importFile({ file }) {
    check(file.exists, "no such file");
    return items[items.push({ name: path.basename(file.fsName), hasVideo: false }) - 1];
  },
};

// [frame, drawing] wherever the picture changes.
function play(comp, layer) {
  const { keys } = layer.remap;
  const changes = [];

  for (let frame = 0, key = 0; frame < Math.round(comp.duration / comp.frameDuration); frame++) {
    const time = frame * comp.frameDuration;

    while (keys[key + 1]?.time <= time) key++;
    if (frame > 0 && changes.at(-1)[2] === key && time < layer.outPoint) continue;
    changes.push([frame, time < layer.outPoint ? layer.source.showAt(keys[key].value) : null, key]);
  }
  return changes.map((change) => change.slice(0, 2));
}

for (const [name, frames, rate] of request.compositions ?? []) {
  new CompItem(name, 100, 100, 1, frames / rate, rate);
}

for (const script of request.scripts) {
  const text = fs.readFileSync(script, "latin1");
  const context = vm.createContext({
    $: { fileName: encodeURI(script) },
    app: { project, beginUndoGroup: () => undoDepth++, endUndoGroup: () => undoDepth-- },
    alert: (message) => alerts.push(message),
    CompItem,
    File: Entry,
    Folder: {
      selectDialog(question) {
        questions.push(question);
        return request.answer ? new Entry(encodeURI(request.answer)) : null;
      },
    },
    ImportOptions: class { constructor(file) { this.file = file; } },
    KeyframeInterpolationType: { HOLD: "hold" },
  });

  // ExtendScript has ES3's syntax, and none of the library that came later.
  parse(text, { ecmaVersion: 3, allowReserved: "never" });
  vm.runInContext(`
    for (const name of ["indexOf", "forEach", "map", "filter", "some", "every", "reduce"])
      delete Array.prototype[name];
    delete String.prototype.trim, delete Object.keys, delete this.JSON;`, context);
  vm.runInContext(text, context);
  check(undoDepth === 0, "an undo group was left open");
}

console.log(JSON.stringify({
  alerts,
  questions,
  items: items.map((item) => item.name),
  lines: items.filter((item) => item.isOpen).map((comp) => ({
    name: comp.name,
    size: [comp.width, comp.height],
    layers: comp.stack.map((layer) => [layer.name, layer.position, layer.scale]),
    sounds: comp.stack.filter((layer) => !layer.position).map((layer) => [layer.name, layer.startTime]),
    mouths: comp.stack.filter((layer) => layer.remap).map((layer) => ({
      name: layer.name,
      position: layer.position,
      types: layer.remap.keys.map((key) => key.type),
      shown: play(comp, layer),
    })),
  })),
}));
