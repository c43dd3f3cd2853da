// Prints the Khronos validator's errors for each file, as JSON.
const { readFileSync } = require("node:fs");
const { validateBytes } = require("../../village_web/node_modules/gltf-validator");

async function main(paths) {
  const errors = {};
  for (const path of paths) {
    const { issues } = await validateBytes(new Uint8Array(readFileSync(path)), { maxIssues: 0 });
    errors[path] = issues.messages.filter((message) => message.severity === 0).slice(0, 5);
  }
  console.log(JSON.stringify(errors));
}

main(process.argv.slice(2));
