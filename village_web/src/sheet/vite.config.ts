// Builds the contact-sheet page alone, for `python -m blender sheets`.
export default {
  base: "./",
  logLevel: "warn",
  publicDir: false,
  build: {
    emptyOutDir: true,
    chunkSizeWarningLimit: 1000,
    rolldownOptions: { input: "sheet.html" },
  },
};
