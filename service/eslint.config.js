// Holds the scripts to the `browserslist` of package.json, by MDN's compatibility data. Biome
// checks everything else.

import { createRequire } from "node:module";
import tscompat from "@koddsson/eslint-plugin-tscompat";
import parser from "@typescript-eslint/parser";
import compat from "eslint-plugin-compat";

const require = createRequire(import.meta.url);
const { browserslist } = require("./package.json");
const { api } = require("@mdn/browser-compat-data");

const floors = browserslist.map((query) => query.replace("ios_saf", "safari_ios").split(" >= "));

function isTooNew({ __compat: { support } }) {
  return floors.some(([browser, floor]) => {
    const since = [support[browser]].flat()[0].version_added;
    return !since || Number(since.replace("≤", "")) > Number(floor);
  });
}

// Both plugins miss the static members of web APIs, such as `AbortSignal.timeout`.
const newStaticMembers = Object.entries(api).flatMap(([object, members]) =>
  Object.keys(members)
    .filter((name) => name.endsWith("_static") && isTooNew(members[name]))
    .map((name) => ({ object, property: name.replace("_static", ""), message: "It is too new." })),
);

export default [
  {
    languageOptions: { parser, parserOptions: { project: true } },
    plugins: { compat, tscompat },
    rules: {
      "compat/compat": "error", // globals and regular expressions
      "tscompat/tscompat": ["error", { browserslist }], // members, by their object's type
      "no-restricted-properties": ["error", ...newStaticMembers],
      "no-restricted-syntax": ["error", "StaticBlock", "ImportAttribute"],
    },
  },
];
