// Finding a `predictor` program whose language server starts.

const { spawn } = require("node:child_process");
const os = require("node:os");
const path = require("node:path");
const which = require("which");

const INSTALL = 'To install it, run `pip install ".[lsp]"` in a clone of predictor.';
const PATIENCE = 30; // seconds that a program has to start in

/** The first program that can serve. If none can, the error says what to do. */
async function findProgram(chosen, args, folders, signal) {
  let firstFailure;
  for (const program of candidates(chosen, folders)) {
    const failure = await failureOf(program, args, folders[0], signal);
    if (!failure) return program;
    firstFailure ??= `${program} does not start: ${failure}`;
  }
  const missing = chosen
    ? `The setting predictor.path names ${chosen}, which is not a program.`
    : `The predictor program was not found. ${INSTALL} If you have it, set predictor.path.`;
  throw new Error(firstFailure ?? missing);
}

/** The program that the setting names, or else those in the usual places. */
function candidates(chosen, folders) {
  const scripts = process.platform === "win32" ? "Scripts" : "bin";
  const names = chosen
    ? [expanded(chosen, folders[0])]
    : [
        "predictor",
        // pipx and uv install here, and an editor started from the desktop may not have it on PATH.
        path.join(os.homedir(), ".local", "bin", "predictor"),
        ...folders.map((folder) => path.join(folder, ".venv", scripts, "predictor")),
      ];
  return new Set(names.map((name) => which.sync(name, { nothrow: true })).filter(Boolean));
}

/** A bare name is left for the PATH. A path may start from `~` or from the workspace folder. */
function expanded(name, folder = os.homedir()) {
  if (name === path.basename(name)) return name;
  return path.resolve(folder, name.replace(/^~(?=[/\\])/, os.homedir));
}

/** A setting with its variables filled in, which VS Code does only for its own settings. */
function withVariables(text, folders) {
  return text.replace(/\$\{(\w+)(?::([^}]*))?\}/g, (whole, kind, name) => {
    const values = {
      workspaceFolder: folders.find((folder) => !name || path.basename(folder) === name),
      userHome: os.homedir(),
      env: process.env[name],
    };
    return values[kind] ?? whole;
  });
}

/** The result of a promise, or an error once it is late or the signal calls it off. */
function inTime(promise, signal) {
  let timer;
  const late = new Promise((_, reject) => {
    timer = setTimeout(reject, 1000 * PATIENCE, new Error(`it gave no answer in ${PATIENCE} s`));
    signal?.addEventListener("abort", () => reject(signal.reason));
    signal?.throwIfAborted();
  });
  return Promise.race([promise, late]).finally(() => clearTimeout(timer));
}

/** Why the server fails, or nothing. With no input, a sound one loads its model and ends. */
function failureOf(program, args, cwd, signal) {
  const server = spawn(program, args, { cwd, stdio: ["ignore", "ignore", "pipe"] });
  const ended = new Promise((resolve) => {
    let said = "";
    server.stderr.on("data", (data) => (said += data));
    server.on("error", (error) => resolve(error.message));
    server.on("close", (status, killer) => {
      const lastLine = said.trim().split("\n").at(-1);
      resolve(status === 0 ? undefined : lastLine || `it ended with ${killer ?? status}`);
    });
  });
  return inTime(ended, signal).catch((error) => {
    server.kill("SIGKILL");
    server.stderr.destroy();
    return error.message;
  });
}

module.exports = { findProgram, inTime, withVariables };
