import { defineConfig } from "vite";

export default defineConfig({
  base: "./", // Every URL is relative, so that any sub-path works.
  build: {
    assetsInlineLimit: 0, // The content security policy allows no data: URLs.
    chunkSizeWarningLimit: 900,
  },
});
