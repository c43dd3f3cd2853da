import { gzipSync } from "node:zlib";
import type { Plugin } from "vite";

/** Few servers compress a model, so the build does. `.gz` would have some unpack it on the way. */
export const packModels: Plugin = {
  name: "pack-models",
  outputOptions: (options) => ({
    ...options,
    assetFileNames: ({ names }) =>
      `assets/[name]-[hash][extname]${names[0]?.endsWith(".glb") ? ".bin" : ""}`,
  }),
  generateBundle(_, bundle) {
    for (const file of Object.values(bundle)) {
      if (file.type === "asset" && file.fileName.endsWith(".glb.bin")) {
        file.source = gzipSync(file.source);
      }
    }
  },
};
