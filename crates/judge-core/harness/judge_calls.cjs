// Loads a student's file, runs the code on stdin, and writes the value of its last expression to a file.
"use strict";

const fs = require("fs");
const path = require("path");
const url = require("url");
const vm = require("vm");

const REPORT = path.resolve("judge-report");
const SETUP = "judge_setup.js";
// It comes first in the student's file, so it sees all of that file's names even if a later statement throws.
const DOOR = "globalThis.judgeEvaluate = (judgeCode) => eval(judgeCode);";
const exit = process.exit.bind(process);

/**
 * @param {unknown} value
 * @returns {string}
 */
function show(value) {
  /** @param {[unknown, unknown][]} entries */
  const pairs = (entries) => `{${entries.map(([key, item]) => `${show(key)}: ${show(item)}`).join(", ")}}`;
  if (typeof value === "string") return JSON.stringify(value);
  if (value instanceof Map) return pairs([...value]);
  if (value instanceof Set) return `{${[...value].map(show).join(", ")}}`;
  if (Array.isArray(value) || ArrayBuffer.isView(value)) {
    return `[${Array.from(/** @type {ArrayLike<unknown>} */ (value), show).join(", ")}]`;
  }
  if (value instanceof Date) return show(value.toISOString());
  if (typeof value === "object" && value !== null) return pairs(Object.entries(value));
  return String(value);
}

/**
 * A script's own `main` may throw or exit. What it has defined by then stays.
 * @param {string} file
 */
async function load(file) {
  const source = DOOR + fs.readFileSync(file, "utf8").replace(/^#!/, "//");
  const parameters = ["exports", "require", "module", "__filename", "__dirname"];
  let script;
  try {
    script = vm.compileFunction(source, parameters, { filename: file });
  } catch {
    // The build has checked its syntax, so it is an ES module.
    const copy = path.join(path.dirname(file), "judge_module.mjs");
    fs.writeFileSync(copy, source);
    await import(url.pathToFileURL(copy).href).catch(console.error);
    return;
  }
  const own = { exports: {} };
  try {
    script(own.exports, require("module").createRequire(file), own, file, path.dirname(file));
  } catch (error) {
    console.error(error);
  }
  for (const [name, value] of Object.entries(own.exports ?? {})) Reflect.set(globalThis, name, value);
}

/**
 * @param {string} report
 * @param {number} code
 */
function finish(report, code) {
  fs.writeFileSync(REPORT, report);
  process.removeAllListeners("exit");
  exit(code);
}

async function main() {
  const code = fs.readFileSync(0, "utf8");
  fs.closeSync(0);
  fs.openSync("/dev/null", "r");
  process.exit = () => {
    throw new Error("process.exit() was called");
  };
  process.on("uncaughtException", console.error);
  try {
    if (fs.existsSync(SETUP)) vm.runInThisContext(fs.readFileSync(SETUP, "utf8"), { filename: SETUP });
    await load(path.resolve(process.argv.splice(2, 1)[0]));
    finish(`gave\n${show(await Reflect.get(globalThis, "judgeEvaluate")(code))}`, 0);
  } catch (error) {
    console.error(error);
    finish(`raised\n${error}`, 1);
  }
}

main();
