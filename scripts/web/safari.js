// Finds what Safari 15.0 on an iPad lacks, by MDN's compatibility data. Each find is a line and a name.

import { createRequire } from "node:module";
import * as csstree from "css-tree";
import { Linter } from "eslint";
import ts from "typescript";

const { api, css, html, javascript } = createRequire(import.meta.url)("@mdn/browser-compat-data");
const OLDEST = 15;

/** A feature that the data doesn't know is not lacking. */
function lacks(feature, prefix) {
  const supports = feature?.__compat && [feature.__compat.support.safari_ios].flat();
  const has = ({ version_added: added, version_removed: removed, flags, alternative_name: alias, prefix: needed }) =>
    parseFloat(String(added).replace("≤", "")) <= OLDEST && !(removed <= OLDEST) && !flags && !alias && needed === prefix;
  return Boolean(supports) && !supports.some(has);
}

// Scripts

const INTERFACES = { ...api, ...javascript.builtins };
const memberOf = (owner, name) => owner?.[name] ?? owner?.[`${name}_static`];

const SYNTAX = {
  StaticBlock: "static blocks",
  "Literal[regex.pattern=/\\(\\?<[=!]/]": "lookbehind",
  "Literal[regex.flags=/v/]": "the v flag",
  // Safari has it, but fails when two modules import the one that waits.
  "AwaitExpression:not(:function AwaitExpression)": "a safe top-level await",
};

function tooNewSyntax(text) {
  const selectors = Object.entries(SYNTAX).map(([selector, message]) => ({ selector, message }));
  const config = { languageOptions: { ecmaVersion: 2022 }, rules: { "no-restricted-syntax": ["error", ...selectors] } };
  return new Linter().verify(text, config).map(({ line, message }) => ({ line, name: message }));
}

function ancestry(type) {
  const name = type.symbol?.name.replace(/^Readonly|Constructor$/, "");
  return [name, ...((type.target ?? type).getBaseTypes?.() ?? []).flatMap(ancestry)];
}

/** Where the owner's type is unknown, a method is lacking if Safari 15 has none of that name, or arrays lack it. */
function lacksMember(access, checker) {
  const name = access.name.text;
  const type = checker.getApparentType(checker.getTypeAtLocation(access.expression).getNonNullableType());
  if (!type.getProperty(name)) {
    const namesakes = Object.values(INTERFACES).flatMap((owner) => (Object.hasOwn(owner, name) ? [owner[name]] : []));
    const called = ts.isCallExpression(access.parent) && access.parent.expression === access;
    const builtIn = ["Array", "String", "Set", "Element", "HTMLElement", "HTMLDialogElement"].some((one) => Object.hasOwn(INTERFACES[one], name));
    return called && builtIn && (lacks(INTERFACES.Array[name]) || namesakes.every((one) => lacks(one)));
  }
  const owners = [access.expression.getText(), ...(type.types ?? [type]).flatMap(ancestry)];
  if (owners.slice(1).some((owner) => lacks(api[owner]))) return false; // whatever gave this object is judged instead
  if (owners.includes("Window") && lacksGlobal(name)) return true;
  return lacks(owners.map((owner) => memberOf(INTERFACES[owner], name)).find(Boolean));
}

const lacksGlobal = (name) => lacks(INTERFACES[name] ?? api.Window[name]);

/** `a.b?.c` and `a.b?.()` ask first whether `a.b` is there. */
const isGuarded = (node) => node.parent.questionDotToken && node.parent.expression === node;

export function tooNewInScript(source, checker) {
  const found = tooNewSyntax(source.text);
  const isGlobal = (node) =>
    node.parent.name !== node && checker.getSymbolAtLocation(node)?.declarations?.[0]?.getSourceFile().isDeclarationFile;

  function visit(node) {
    const add = (name) => found.push({ line: source.getLineAndCharacterOfPosition(node.getStart()).line + 1, name });
    if (ts.isPropertyAccessExpression(node) && !isGuarded(node) && lacksMember(node, checker)) add(node.name.text);
    if (ts.isIdentifier(node) && lacksGlobal(node.text) && isGlobal(node)) add(node.text);
    if (ts.isCallExpression(node) && /^(html|element|document\.createElement)$/.test(node.expression.getText())) {
      if (lacks(html.elements[node.arguments[0]?.text])) add(`<${node.arguments[0].text}>`);
    }
    ts.forEachChild(node, visit);
  }

  visit(source);
  return found;
}

// Styles

const UNITS = [
  [/^[dls]v(h|w|i|b|min|max)$/, css.types.length.viewport_percentage_units_dynamic],
  [/^cq/, css.types.length.container_query_length_units],
];
const FUNCTIONS = { ...css.types.color, ...css.types.gradient, ...css.types.image, ...css.types["easing-function"], ...css.types };
// The data has no entry for these values.
const KEYWORDS = ["safe", "unsafe", "revert-layer"];

/** Mouse pointers and a printer's paper are left out: an iPad ignores those hints, and loses nothing. */
export function tooNewInStyle(text) {
  const found = [];
  const options = { positions: true, parseCustomProperty: true };
  csstree.walk(csstree.parse(text, options), function (node) {
    if (this.declaration?.property === "cursor" || this.atrule?.name === "page" || node.name === "page") return;
    const add = (name) => found.push({ line: node.loc.start.line, name });
    const property = css.properties[this.declaration?.property];
    const beside = (name) => this.block?.children.some((other) => other.property === name);
    switch (node.type) {
      case "Declaration": {
        const prefixed = beside(`-webkit-${node.property}`) && !lacks(property, "-webkit-");
        if (lacks(css.properties[node.property]) && !prefixed) add(node.property);
        break;
      }
      case "Identifier":
        if (KEYWORDS.includes(node.name) || (!lacks(property) && lacks(property?.[node.name]))) add(node.name);
        break;
      case "Function":
        if (lacks(FUNCTIONS[node.name])) add(`${node.name}()`);
        break;
      case "Dimension":
        if (lacks(UNITS.find(([pattern]) => pattern.test(node.unit))?.[1] ?? css.types.length[node.unit])) add(node.unit);
        break;
      case "PseudoClassSelector":
      case "PseudoElementSelector":
        if (lacks(css.selectors[node.name])) add(`:${node.name}`);
        break;
      case "Atrule":
        if (lacks(css["at-rules"][node.name])) add(`@${node.name}`);
        break;
      case "Feature":
        if (lacks(css["at-rules"].media[node.name])) add(node.name);
        break;
      case "FeatureRange":
        add("ranges in media queries");
        break;
      case "NestingSelector":
      case "Raw": // a nested rule with no & can't be parsed
        add("nested rules");
        break;
    }
  });
  return found;
}

// Pages

export function tooNewInPage(text) {
  return [...text.matchAll(/<(\w+)([^>]*)>/g)].flatMap(({ 1: tag, 2: rest, index }) => {
    const attributes = rest.replaceAll(/"[^"]*"/g, "").match(/[\w-]+/g) ?? [];
    const tooNew = (name) => lacks(html.elements[tag]?.[name] ?? html.global_attributes[name]);
    const names = lacks(html.elements[tag]) ? [`<${tag}>`] : attributes.filter(tooNew);
    return names.map((name) => ({ line: text.slice(0, index).split("\n").length, name }));
  });
}
