// Flattens models with the compiler in npm's `minizinc` package, which is built for a web worker.
//
//   node flatten.js LIBRARY [FLAG...] MODEL.mzn...
//
// Each MODEL.mzn gives a MODEL.fzn. One run takes many models, since the compiler is slow to start.

import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { runInThisContext } from "node:vm";

const require = createRequire(import.meta.url);

/** Plays the browser's part. Gives a function that sends the worker a message and has its reply. */
function startWorker(script) {
  let listener, reply;
  Object.assign(globalThis, {
    require,
    __dirname: dirname(script),
    addEventListener: (_, given) => (listener = given),
    postMessage: (message) => message.type === "exit" && (reply = message),
  });
  runInThisContext(readFileSync(script, "utf8"));
  return async (data) => {
    await listener({ data });
    return reply;
  };
}

const ask = startWorker(require.resolve("minizinc/minizinc-worker.js"));
await ask({
  wasmURL: require.resolve("minizinc/minizinc.wasm"),
  dataURL: require.resolve("minizinc/minizinc.data"),
});

const [library, ...rest] = process.argv.slice(2);
const isModel = (argument) => argument.endsWith(".mzn");
const flags = rest.filter((argument) => !isModel(argument));

// The compiler sees only the files that it is sent, and knows only its built-in solvers. So our
// library goes under the id of one of those.
const solver = { id: "org.minizinc.chuffed", name: "Backtrack", version: "0", mznlib: "lib" };
const files = { "backtrack.msc": JSON.stringify(solver) };
for (const name of readdirSync(library)) files[`lib/${name}`] = readFileSync(join(library, name));

let failed = false;
for (const model of rest.filter(isModel)) {
  const { code, stderr, outputFiles } = await ask({
    files: { ...files, [model]: readFileSync(model) },
    args: ["--solver", "backtrack.msc", "--compile", "--fzn", "flat.fzn", ...flags, model],
    outputFiles: ["flat.fzn"],
  });
  process.stderr.write(stderr ?? "");
  if (code === 0) writeFileSync(model.replace(/mzn$/, "fzn"), outputFiles["flat.fzn"]);
  else failed = true;
}
process.exitCode = failed ? 1 : 0;
