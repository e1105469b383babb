import { defineConfig, type Plugin } from "vite";
import { policy } from "./build/policy.ts";

const content = policy({ scripts: "'self'", styles: "'self'", files: "'self'" });

const strictPolicy: Plugin = {
  name: "strict-policy",
  apply: "build",
  transformIndexHtml: () => [
    { tag: "meta", attrs: { "http-equiv": "Content-Security-Policy", content } },
  ],
};

export default defineConfig({
  base: "./",
  plugins: [strictPolicy],
  build: { assetsInlineLimit: 0 },
  server: { host: "127.0.0.1", fs: { allow: [".", "../examples", "../weights"] } },
  preview: { host: "127.0.0.1" },
});
