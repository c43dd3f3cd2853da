/** The lettering on the railway's sign. */
import { CanvasTexture, SRGBColorSpace } from "three";
import type { Wording } from "./walk";

const [WIDTH, HEIGHT] = [512, 256];
const MARGIN = 26;
const SERIF = '"Iowan Old Style", "Palatino Linotype", Palatino, Georgia, serif';
const SANS = 'ui-rounded, "Segoe UI", system-ui, sans-serif';
const [GREEN, GOLD, PAPER, RED] = ["#1f4a3c", "#f1c566", "#fdf5e2", "#d9261a"];

export class Board {
  readonly texture: CanvasTexture;
  private pen: CanvasRenderingContext2D | null;
  private written = "";

  constructor(canvas: HTMLCanvasElement) {
    Object.assign(canvas, { width: WIDTH, height: HEIGHT });
    // Kept in main memory, where a lost GPU does not wipe it.
    this.pen = canvas.getContext("2d", { willReadFrequently: true });
    this.texture = new CanvasTexture(canvas);
    this.texture.colorSpace = SRGBColorSpace;
    this.texture.anisotropy = 4;
  }

  write(wording: Wording): void {
    const { pen } = this;
    const wanted = JSON.stringify(wording);
    if (!pen || wanted === this.written) return;
    this.written = wanted;
    const { title, headline, detail, alarm } = wording;

    pen.fillStyle = GREEN;
    pen.fillRect(0, 0, WIDTH, HEIGHT);
    pen.strokeStyle = alarm ? RED : GOLD;
    pen.lineWidth = alarm ? 20 : 5;
    pen.strokeRect(10, 10, WIDTH - 20, HEIGHT - 20);
    this.line(title, `700 34px ${SANS}`, GOLD, 42);
    if (alarm) {
      pen.fillStyle = RED;
      pen.fillRect(0, 182, WIDTH, HEIGHT);
      this.line(headline, `800 ${title ? 92 : 56}px ${SANS}`, PAPER, title ? 104 : 80);
      this.line(detail, `700 32px ${SANS}`, GOLD, 160);
      this.line(alarm, `800 58px ${SANS}`, "#fff", 220);
    } else {
      this.line(headline, title ? `800 140px ${SANS}` : `700 68px ${SERIF}`, PAPER, 128);
      this.line(detail, `700 38px ${SANS}`, GOLD, 212);
    }
    this.texture.needsUpdate = true;
  }

  private line(text: string, font: string, fillStyle: string, y: number): void {
    if (!this.pen) return;
    Object.assign(this.pen, { font, fillStyle, textAlign: "center", textBaseline: "middle" });
    this.pen.fillText(text, WIDTH / 2, y, WIDTH - MARGIN * 2);
  }
}
