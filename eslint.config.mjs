import js from "@eslint/js";

export default [
  { ignores: ["**/target/"] },
  js.configs.recommended,
  {
    languageOptions: { sourceType: "module" },
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      // tsc checks names, against scripts/dagsh.d.ts.
      "no-undef": "off",
    },
  },
  {
    // These are the scripts of one page, and share its globals.
    files: ["shell/src/main/resources/dev/dagsh/shell/report/*.js"],
    languageOptions: { sourceType: "script" },
  },
];
