// Fails if the Mini App uses anything that iOS 14 or Chrome 80 lacks, by MDN's tables.
// Its one argument is a folder in which the packages below are installed.

import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";

const require = createRequire(join(resolve(process.argv[2]), "any.js"));
const [acorn, postcss, mdn] = ["acorn", "postcss", "@mdn/browser-compat-data"].map(require);

const FOLDER = "bot/miniapp/static";
const OLDEST = { safari_ios: 14, chrome_android: 80 };
// Preact asks before it uses the first, and a phone does no worse without the others.
const ALLOWED = new Set(["moveBefore", "color-scheme", "cursor"]);

function isThere({ __compat: facts }) {
  return Object.entries(OLDEST).every(([browser, oldest]) =>
    [facts?.support[browser] ?? []]
      .flat()
      .some(
        ({ version_added: since, flags, prefix, alternative_name }) =>
          !(flags || prefix || alternative_name) &&
          Number.parseFloat(String(since).replace("≤", "")) <= oldest,
      ),
  );
}

/** The names that no interface had by then, and that some browser has now. */
function newNames(...families) {
  const [old, recent] = [new Set(), new Set()];
  for (const [name, members] of families.flatMap(Object.entries)) {
    for (const [member, facts] of [[name, members], ...Object.entries(members)]) {
      (isThere(facts) ? old : recent).add(member.replace("_static", ""));
    }
  }
  return new Set([...recent].filter((name) => !old.has(name) && !ALLOWED.has(name)));
}

const tooNew = newNames(mdn.api, mdn.javascript.builtins);

function* inScript(source, name) {
  const tokens = [];
  const syntax = name === "too-old.js" ? { ecmaVersion: 5 } : { ecmaVersion: 2020, sourceType: "module" };
  acorn.parse(source, { ...syntax, onToken: tokens });
  const code = tokens.map((token) => source.slice(token.start, token.end));
  for (const [index, word] of code.entries()) {
    const called = code[index + 1] === "(" && [".", "?.", "new"].includes(code[index - 1]);
    if (called && tooNew.has(word)) yield word;
  }
  if (/\(\?<[=!]/.test(source)) yield "a lookbehind";
}

function inStyles(source) {
  const found = [];
  postcss.parse(source).walkRules((rule) => {
    for (const [, name] of rule.selector.matchAll(/::?([a-z-]+)/g)) {
      if (!isThere(mdn.css.selectors[name] ?? {})) found.push(`:${name}`);
    }
    const own = Object.fromEntries(rule.nodes.map(({ prop, value }) => [prop, value]));
    for (const [property, value] of Object.entries(own)) {
      const facts = mdn.css.properties[property];
      if (!facts || ALLOWED.has(property) || `-webkit-${property}` in own) continue;
      if (!isThere(facts)) found.push(property);
      else if (facts[value] && !isThere(facts[value])) found.push(`${property}: ${value}`);
      if (property.endsWith("gap") && /flex/.test(own.display)) found.push(`a gap in ${rule.selector}`);
    }
  });
  return found;
}

for (const name of readdirSync(FOLDER, { recursive: true }).filter((each) => /\.(m?js|css)$/.test(each))) {
  const source = readFileSync(join(FOLDER, name), "utf8");
  for (const what of new Set(name.endsWith(".css") ? inStyles(source) : inScript(source, name))) {
    console.error(`${FOLDER}/${name}: ${what} is too new`);
    process.exitCode = 1;
  }
}
