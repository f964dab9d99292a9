// Runs a test program built for wasm32-unknown-unknown. It cannot print there, so its exit code is its whole report.
import { readFile } from "node:fs/promises";

const { instance } = await WebAssembly.instantiate(await readFile(process.argv[2]));
process.exitCode = instance.exports.main(0, 0);
console.log(`WebAssembly: ${process.exitCode === 0 ? "ok" : "FAILED"}`);
