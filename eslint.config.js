import js from "@eslint/js";
import globals from "globals";

const MARKUP_SINKS = ["innerHTML", "outerHTML", "insertAdjacentHTML", "write"];

export default [
  { ignores: ["target"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.browser }, rules: { eqeqeq: "error" } },
  {
    files: ["crates/spellwright/page/**"],
    rules: {
      "no-restricted-properties": [
        "error",
        ...MARKUP_SINKS.map((property) => ({ property, message: "A mod's text is never markup." })),
      ],
    },
  },
  { files: ["crates/spellwright/tests/**"], languageOptions: { globals: globals.node } },
];
