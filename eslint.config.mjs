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
];
