// Builds the studio alone, as one script, for the tests that measure the sound.
export default {
  logLevel: "warn",
  publicDir: false,
  build: {
    emptyOutDir: true,
    lib: {
      entry: "src/sound/studio.ts",
      name: "studio",
      formats: ["iife"],
      fileName: () => "studio.js",
    },
  },
};
