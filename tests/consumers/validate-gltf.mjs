// Prints the errors and warnings of Khronos's validator.

import { readFileSync } from 'node:fs';
import validator from 'gltf-validator';

const { file } = JSON.parse(readFileSync(process.argv[2]));
const { issues } = await validator.validateBytes(new Uint8Array(readFileSync(file)));
const WARNING = 1;

console.log(JSON.stringify(issues.messages.filter((message) => message.severity <= WARNING)));
