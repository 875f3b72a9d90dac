// A thin client of `predictor lsp`. The server decides what to mark and what to offer.

const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");
const { findProgram } = require("./program");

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
  return restarts.then(stop);
}

function restart() {
  restarts = restarts.then(stop).then(start).catch((error) => void explain(error));
}

async function start() {
  const folders = (vscode.workspace.workspaceFolders ?? []).map(({ uri }) => uri.fsPath);
  const args = ["lsp", ...settings().get("arguments")];
  const command = await findProgram(settings().get("path"), args, folders);
  const documentSelector = settings()
    .get("languages")
    .flatMap((language) => SCHEMES.map((scheme) => ({ language, scheme })));
  const options = { documentSelector, middleware, outputChannel: log };
  log.info(`Running ${command} ${args.join(" ")}`);
  client = new LanguageClient("predictor", "Predictor", { command, args }, options);
  await client.start();
}

async function stop() {
  const old = client;
  client = undefined;
  // A server that has crashed, or is slow to answer, must not keep the next from starting.
  await old?.dispose().catch((error) => log.warn(error.message));
}

async function explain(error) {
  log.error(error.message);
  const choice = await vscode.window.showErrorMessage(error.message, "Try Again", "Open Settings");
  if (choice === "Try Again") restart();
  else if (choice) vscode.commands.executeCommand("workbench.action.openSettings", "predictor.");
}

function settings(document) {
  return vscode.workspace.getConfiguration("predictor", document);
}

module.exports = { activate, deactivate };
