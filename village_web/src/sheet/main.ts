import type { Look } from "../wire.gen";
import { audit } from "./audit";
import "./sheet.css";
import { LOOKS, SHEETS, type Sheet } from "./sheets";
import { type Shot, Studio } from "./studio";

const BACKDROP = "#a9bdb4";
/** Pictures are taken this much larger and shrunk, as a high-density screen would show them. */
const OVERSAMPLING = 1.5;

const studio = new Studio();

function newCanvas(width: number, height: number): CanvasRenderingContext2D {
  const pen = Object.assign(document.createElement("canvas"), { width, height }).getContext("2d");
  if (!pen) throw new Error("The browser refused a canvas");
  pen.imageSmoothingQuality = "high";
  return pen;
}

async function paste({ columns, width, height, shots }: Sheet): Promise<HTMLCanvasElement> {
  const rows = Math.ceil(shots.length / columns);
  const pen = newCanvas(Math.min(columns, shots.length) * width, rows * height);
  document.querySelector("main")?.replaceChildren(pen.canvas);
  pen.fillStyle = BACKDROP;
  pen.fillRect(0, 0, pen.canvas.width, pen.canvas.height);
  pen.fillStyle = "#2c2a28";
  pen.font = "15px system-ui, sans-serif";
  const [wide, tall] = [Math.round(width * OVERSAMPLING), Math.round(height * OVERSAMPLING)];
  for (const [index, shot] of shots.entries()) {
    const [x, y] = [(index % columns) * width, Math.floor(index / columns) * height];
    pen.drawImage(await studio.photograph(shot, wide, tall), x, y, width, height);
    pen.fillText(shot.label ?? "", x + 8, y + 18);
  }
  return pen.canvas;
}

function draw(name: string, wanted: string | null): Promise<HTMLCanvasElement> {
  const sheet = SHEETS[name];
  if (!sheet) throw new Error(`No sheet "${name}": choose from ${Object.keys(SHEETS).join(", ")}`);
  const looks = wanted ? (wanted.split(",") as Look[]) : LOOKS;
  return paste(sheet(looks));
}

async function photograph(shot: Shot, width: number, height: number): Promise<string> {
  return (await studio.photograph(shot, width, height)).toDataURL();
}

/** What `python -m blender` and the tests call. */
const sheet = {
  names: Object.keys(SHEETS),
  looks: LOOKS,
  draw: async (name: string, looks: string | null) => (await draw(name, looks)).toDataURL(),
  photograph,
  portrait: (look: Look, size: number) =>
    photograph({ look, turn: 14, framing: "face" }, size, size),
  audit: (looks: Look[] = LOOKS) => audit(studio, looks),
};
Object.assign(window, { sheet });

for (const name of sheet.names) {
  const link = Object.assign(document.createElement("a"), { href: `?sheet=${name}` });
  link.textContent = name;
  document.querySelector("nav")?.append(link);
}
const query = new URLSearchParams(location.search);
if (!query.has("driven")) void draw(query.get("sheet") ?? "cast", query.get("looks"));
