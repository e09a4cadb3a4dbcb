// Plays a glTF file in three.js, and prints the mesh's weights and rotation at each time.

import { readFileSync } from 'node:fs';
import { AnimationMixer, LoopOnce } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

// The loader reports progress on an inline buffer with this, which only browsers have.
globalThis.ProgressEvent = Event;

const { file, times } = JSON.parse(readFileSync(process.argv[2]));
const gltf = await new GLTFLoader().parseAsync(new Uint8Array(readFileSync(file)).buffer, '');
const [mesh] = gltf.scene.children;
const mixer = new AnimationMixer(gltf.scene);
const action = mixer.clipAction(gltf.animations[0]).setLoop(LoopOnce);
const weights = {};
const head = [];

action.clampWhenFinished = true;
action.play();

for (const time of times) {
  mixer.setTime(time);
  for (const [name, index] of Object.entries(mesh.morphTargetDictionary))
    (weights[name] ??= []).push(mesh.morphTargetInfluences[index]);
  head.push(mesh.quaternion.toArray());
}

console.log(JSON.stringify({ weights, head }));
