// Checks the pages under a folder: ESLint, TypeScript's checkJs, and that Safari 15 has all that they use.
// The scripts in unchecked.txt are older than the linter and the type check, and get only the last.

import { readFileSync, readdirSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { ESLint } from "eslint";
import ts from "typescript";
import { tooNewInPage, tooNewInScript, tooNewInStyle } from "./safari.js";

const HERE = path.dirname(fileURLToPath(import.meta.url));
const root = path.resolve(process.argv[2] ?? path.join(HERE, "../.."));
const read = (file) => readFileSync(file, "utf8");
const unchecked = read(path.join(HERE, "unchecked.txt")).split("\n").map((name) => path.join(root, name));
const under = (folder, options) => readdirSync(folder, options).map((name) => path.join(folder, name));

const files = under(root)
  .filter((folder) => ["voice_game", "docs"].includes(path.basename(folder)))
  .flatMap((folder) => under(folder, { recursive: true }));
const ofKind = (extension) => files.filter((file) => file.endsWith(extension));
const checked = ofKind(".js").filter((file) => !unchecked.includes(file));

let faults = 0;
function report(file, line, message) {
  faults += 1;
  console.log(`${path.relative(root, file)}:${line}: ${message}`);
}

const eslint = new ESLint({ cwd: root, overrideConfigFile: path.join(HERE, "eslint.config.js") });
const ownScripts = under(HERE).filter((file) => file.endsWith(".js") && file.startsWith(root + path.sep));
for (const file of [...checked, ...ownScripts]) {
  const [{ messages }] = await eslint.lintFiles(file);
  for (const { line, message, ruleId } of messages) report(file, line, `${message} (${ruleId})`);
}

const { options } = ts.parseJsonConfigFileContent(JSON.parse(read(path.join(HERE, "tsconfig.json"))), ts.sys, HERE);
const program = ts.createProgram(ofKind(".js"), options);
for (const file of ofKind(".js")) {
  const source = program.getSourceFile(file);
  const lineAt = (position) => source.getLineAndCharacterOfPosition(position).line + 1;
  if (checked.includes(file)) {
    for (const { start, messageText, code } of program.getSemanticDiagnostics(source)) {
      report(file, lineAt(start), `${ts.flattenDiagnosticMessageText(messageText, " ")} (TS${code})`);
    }
  }
}

for (const [extension, tooNewIn] of [
  [".js", (file) => tooNewInScript(program.getSourceFile(file), program.getTypeChecker())],
  [".css", (file) => tooNewInStyle(read(file))],
  [".html", (file) => tooNewInPage(read(file))],
]) {
  for (const file of ofKind(extension)) {
    for (const { line, name } of tooNewIn(file)) report(file, line, `Safari 15 lacks ${name}`);
  }
}

process.exitCode = faults ? 1 : 0;
