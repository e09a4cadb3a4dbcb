// Prints a VMD as mmd-parser reads it, turned into the right-handed frame of three.js.

import { readFileSync } from 'node:fs';
import mmd from 'mmd-parser';

const { file } = JSON.parse(readFileSync(process.argv[2]));
const bytes = new Uint8Array(readFileSync(file));

console.log(JSON.stringify(new mmd.Parser().parseVmd(bytes.buffer, true)));
