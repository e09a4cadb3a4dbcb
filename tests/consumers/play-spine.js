// Plays an animation in Spine's runtime. Prints the mouth's attachment at the requested times, and
// the strings of the events that fired.

import fs from 'node:fs';
import * as spine from '@esotericsoftware/spine-core';

const request = JSON.parse(fs.readFileSync(process.argv[2], 'utf8'));

// Regions with no image need no atlas.
const loader = { newRegionAttachment: (skin, name, path) => new spine.RegionAttachment(name, path) };
const data = new spine.SkeletonJson(loader).readSkeletonData(fs.readFileSync(request.file, 'utf8'));
const skeleton = new spine.Skeleton(data);
const state = new spine.AnimationState(new spine.AnimationStateData(data));
const events = [];
let now = 0;

state.addListener({ event: (_, event) => events.push(event.stringValue) });
state.setAnimation(0, 'lipsync', false);

const attachments = request.times.map((time) => {
  state.update(time - now);
  state.apply(skeleton);
  now = time;
  return skeleton.findSlot('mouth').attachment?.name ?? null;
});

console.log(JSON.stringify({ attachments, events, duration: data.findAnimation('lipsync').duration }));
