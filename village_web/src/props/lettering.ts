/** The RECEIVED stamp's mark: red ink on a slip of paper, so that it reads against anything. */
import { CanvasTexture, SRGBColorSpace } from "three";

const [WIDTH, HEIGHT] = [384, 128];
const [INK, PAPER] = ["#d3201a", "#fdf5e2"];
const FONT = '900 68px Rockwell, "Roboto Slab", Georgia, serif';

export const STAMP_SHAPE = HEIGHT / WIDTH;

export function createLettering(canvas: HTMLCanvasElement): CanvasTexture {
  Object.assign(canvas, { width: WIDTH, height: HEIGHT });
  // Kept in main memory, where a lost GPU does not wipe it.
  const pen = canvas.getContext("2d", { willReadFrequently: true });
  if (pen) stamp(pen);
  return Object.assign(new CanvasTexture(canvas), { colorSpace: SRGBColorSpace });
}

function stamp(pen: CanvasRenderingContext2D): void {
  const frames = [
    { inset: 4, color: PAPER },
    { inset: 11, color: INK },
    { inset: 20, color: PAPER },
  ];
  for (const { inset, color } of frames) {
    pen.fillStyle = color;
    pen.beginPath();
    pen.roundRect(inset, inset, WIDTH - inset * 2, HEIGHT - inset * 2, 26 - inset);
    pen.fill();
  }
  Object.assign(pen, { font: FONT, fillStyle: INK, textAlign: "center" });
  const rise = pen.measureText("R").actualBoundingBoxAscent;
  pen.fillText("RECEIVED", WIDTH / 2, (HEIGHT + rise) / 2, WIDTH - 64);
}
