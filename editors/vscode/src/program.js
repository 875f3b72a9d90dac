// Finding a `predictor` program whose language server starts.

const { spawn } = require("node:child_process");
const os = require("node:os");
const path = require("node:path");
const which = require("which");

const INSTALL = 'To install it, run `pip install ".[lsp]"` in a clone of predictor.';

/** The first program that can serve. If none can, the error says what to do. */
async function findProgram(chosen, args, folders) {
  let firstFailure;
  for (const program of candidates(chosen, folders)) {
    const failure = await failureOf(program, args, folders[0]);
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

/** Why the server fails, or nothing. With no input, a sound one loads its model and ends. */
function failureOf(program, args, cwd) {
  return new Promise((resolve) => {
    const server = spawn(program, args, { cwd, stdio: ["ignore", "ignore", "pipe"] });
    let said = "";
    server.stderr.on("data", (data) => (said += data));
    server.on("error", (error) => resolve(error.message));
    server.on("close", (status, signal) => {
      const lastLine = said.trim().split("\n").at(-1);
      resolve(status === 0 ? undefined : lastLine || `it ended with ${signal ?? status}`);
    });
  });
}

module.exports = { findProgram };
