import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { defineConfig, type Plugin } from "vite";
import { packModels } from "./packModels.ts";

/** Names the build in the page, and writes the service worker with its list of the shell's files. */
const shell: Plugin = {
  name: "shell",
  enforce: "post",
  generateBundle(_, bundle) {
    const page = bundle["index.html"];
    if (page?.type !== "asset") throw new Error("The build has no page");
    const [html, names] = [String(page.source), Object.keys(bundle).sort()];
    const build = createHash("sha256").update(`${html} ${names}`).digest("hex").slice(0, 12);
    page.source = html.replace('data-build=""', `data-build="${build}"`);
    // Pip is on the card that says that the Village is out of reach.
    const files = names.filter((name) => html.includes(name) || /\/pip-.+\.webp$/.test(name));
    const constants = `const BUILD = "${build}";\nconst FILES = ${JSON.stringify(files)};\n`;
    const source = constants + readFileSync("src/app/worker.js", "utf8");
    this.emitFile({ type: "asset", fileName: "worker.js", source });
  },
};

export default defineConfig({
  base: "./", // Every URL is relative, so that any sub-path works.
  plugins: [packModels, shell],
  build: {
    assetsInlineLimit: 0, // The content security policy allows no data: URLs.
    chunkSizeWarningLimit: 900,
  },
});
