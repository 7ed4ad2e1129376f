import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import tseslint from "typescript-eslint";

const CLOUD_TYPE =
  /^(pulumi:providers:)?(aws|eks|gcp|google|azure|azurerm|digitalocean|linode|scaleway)(-native)?(:|(?<=:.*)$)|karpenter\.sh/;

export default defineConfig(
  { ignores: ["dist", "reports", ".stryker-tmp"] },
  js.configs.recommended,
  tseslint.configs.strict,
  {
    files: ["**/*.cjs"],
    languageOptions: { sourceType: "commonjs", globals: { process: "readonly", __dirname: "readonly" } },
    rules: { "@typescript-eslint/no-require-imports": "off" },
  },
  {
    files: [
      "index.ts",
      "{core,clouds,state,policies,hosts,cli,testing}/**",
      "tools/**/*.ts",
      "bench/**/*.ts",
    ],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "@typescript-eslint/no-floating-promises": "error",
      // A truthiness test on a size is the very fault that this pack catches.
      "@typescript-eslint/strict-boolean-expressions": [
        "error",
        { allowNumber: false, allowNullableBoolean: true, allowNullableString: true },
      ],
    },
  },
  {
    files: ["index.ts", "{core,state,policies,hosts,cli,testing}/**", "clouds/edits/**"],
    rules: {
      "no-restricted-syntax": [
        "error",
        ...["Literal[value", "TemplateElement[value.raw"].map((text) => ({
          selector: `${text}=${CLOUD_TYPE}]`,
          message: "Only a cloud's own files name its types.",
        })),
      ],
    },
  },
);
