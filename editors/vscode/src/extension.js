// A thin client of `predictor lsp`. The server decides what to mark and what to offer.

const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");
const { findProgram, inTime, withVariables } = require("./program");

// What a person can edit: files, new buffers, notebook cells and the commit message box.
const SCHEMES = ["file", "untitled", "vscode-notebook-cell", "vscode-scm"];
// The languages in which package.json stops Enter from taking an item of the menu. It does
// so by a setting, and by a key binding for the commit message box, which ignores that setting.
const PROSE = ["plaintext", "markdown", "restructuredtext", "latex", "git-commit", "scminput"];
const RESTARTING = ["predictor.path", "predictor.arguments", "predictor.languages"];

const middleware = {
  // In code the menu belongs to the language, and Enter would take a word that we put there.
  provideCompletionItem: (document, position, context, token, next) =>
    PROSE.includes(document.languageId) ? next(document, position, context, token) : undefined,
  provideInlineCompletionItems: (document, position, context, token, next) =>
    settings(document).get("ghostText") ? next(document, position, context, token) : undefined,
};

let client, log;
let restarts = Promise.resolve(); // one at a time, as two clients would claim the same commands
let attempt; // calls off the latest start, so that a program that hangs holds up no other
let errorInView; // the latest error message, until it is answered or closed

function activate(context) {
  log = vscode.window.createOutputChannel("Predictor", { log: true });
  context.subscriptions.push(
    log,
    vscode.commands.registerCommand("predictor.restart", restart),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (RESTARTING.some((name) => change.affectsConfiguration(name))) restart();
    }),
  );
  restart();
}

function deactivate() {
  attempt?.abort();
  return restarts.then(stop);
}

function restart() {
  attempt?.abort();
  const { signal } = (attempt = new AbortController());
  restarts = restarts
    .then(stop)
    .then(() => start(signal))
    .catch((error) => void (signal.aborted || explain(error)));
}

async function start(signal) {
  const folders = (vscode.workspace.workspaceFolders ?? []).map(({ uri }) => uri.fsPath);
  const filledIn = (text) => withVariables(text, folders);
  const args = ["lsp", ...settings().get("arguments").map(filledIn)];
  const command = await findProgram(filledIn(settings().get("path")), args, folders, signal);
  const documentSelector = settings()
    .get("languages")
    .flatMap((language) => SCHEMES.map((scheme) => ({ language, scheme })));
  const options = { documentSelector, middleware, outputChannel: log };
  log.info(`Running ${command} ${args.join(" ")}`);
  client = new LanguageClient("predictor", "Predictor", { command, args }, options);
  await inTime(client.start(), signal).catch(async (error) => {
    await stop();
    throw new Error(`${command} does not start: ${error.message}`);
  });
  // An extension cannot take back one message. This moves those in view to the bell's list.
  if (errorInView) vscode.commands.executeCommand("notifications.hideToasts");
  errorInView = undefined;
}

async function stop() {
  const old = client;
  client = undefined;
  // A server that has crashed, or is slow to answer, must not keep the next from starting.
  await old?.dispose().catch((error) => log.warn(error.message));
}

async function explain(error) {
  log.error(error.message);
  errorInView = error;
  const choice = await vscode.window.showErrorMessage(error.message, "Try Again", "Open Settings");
  if (errorInView === error) errorInView = undefined;
  if (choice === "Try Again") restart();
  else if (choice) vscode.commands.executeCommand("workbench.action.openSettings", "predictor.");
}

function settings(document) {
  return vscode.workspace.getConfiguration("predictor", document);
}

module.exports = { activate, deactivate };
