// Plays a VRM Animation on a bare avatar in three-vrm, and prints what it shows at each time.

import { readFileSync } from 'node:fs';
import {
  VRMAnimationLoaderPlugin, VRMLookAtQuaternionProxy, createVRMAnimationClip,
} from '@pixiv/three-vrm-animation';
import {
  VRMExpression, VRMExpressionManager, VRMHumanoid, VRMLookAt, VRMRequiredHumanBoneName,
} from '@pixiv/three-vrm-core';
import { AnimationMixer, Group, LoopOnce, MathUtils } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

function makeAvatar(expressionNames) {
  const scene = new Group();
  const bones = {};
  const expressionManager = new VRMExpressionManager();

  for (const name of Object.values(VRMRequiredHumanBoneName)) {
    bones[name] = { node: Object.assign(new Group(), { name }) };
    scene.add(bones[name].node);
  }
  for (const name of expressionNames) {
    const expression = new VRMExpression(name);

    expressionManager.registerExpression(expression);
    scene.add(expression);
  }

  const humanoid = new VRMHumanoid(bones);
  const lookAt = new VRMLookAt(humanoid, null);

  scene.add(humanoid.normalizedHumanBonesRoot);
  scene.add(Object.assign(new VRMLookAtQuaternionProxy(lookAt), { name: 'gaze' }));
  return { scene, humanoid, expressionManager, lookAt, meta: { metaVersion: '1' } };
}

const warnings = [];
console.warn = (message) => warnings.push(message);

const { file, times } = JSON.parse(readFileSync(process.argv[2]));
const loader = new GLTFLoader().register((parser) => new VRMAnimationLoaderPlugin(parser));
const gltf = await loader.parseAsync(new Uint8Array(readFileSync(file)).buffer, '');
const [animation] = gltf.userData.vrmAnimations;
const presets = [...animation.expressionTracks.preset.keys()];
const names = [...presets, ...animation.expressionTracks.custom.keys()];
const avatar = makeAvatar(names);
const mixer = new AnimationMixer(avatar.scene);
const action = mixer.clipAction(createVRMAnimationClip(animation, avatar)).setLoop(LoopOnce);
const weights = {};
const head = [];
const gaze = [];

action.clampWhenFinished = true;
action.play();

for (const time of times) {
  mixer.setTime(time);
  avatar.humanoid.update();
  for (const name of names)
    (weights[name] ??= []).push(avatar.expressionManager.getValue(name));
  head.push(avatar.humanoid.getRawBoneNode('head').quaternion.toArray());
  gaze.push([avatar.lookAt.yaw, avatar.lookAt.pitch].map(MathUtils.degToRad));
}

console.log(JSON.stringify({ presets, weights, head, gaze, warnings }));
