import { packModels } from "../../packModels.ts";

// Builds the contact-sheet page alone, for `python -m blender sheets`.
export default {
  base: "./",
  logLevel: "warn",
  plugins: [packModels],
  publicDir: false,
  build: {
    emptyOutDir: true,
    chunkSizeWarningLimit: 1000,
    rolldownOptions: { input: "sheet.html" },
  },
};
