import { MathUtils, RepeatWrapping, type Texture } from "three";
import { greyTexture } from "./maps";

const SIZE = 512;
const STRANDS = 15000;

export const FIBRE_BYTES = Math.round((SIZE * SIZE * 4) / 3);

let tile: Texture | undefined;

function drawFibres(): Texture {
  const canvas = document.createElement("canvas");
  canvas.width = canvas.height = SIZE;
  const pen = canvas.getContext("2d", { willReadFrequently: true });
  if (!pen) throw new Error("The browser refused a canvas for the felt's fibres");
  pen.fillStyle = "#808080";
  pen.fillRect(0, 0, SIZE, SIZE);
  const random = () => MathUtils.seededRandom();
  MathUtils.seededRandom(7);
  for (let strand = 0; strand < STRANDS; strand++) {
    const [x, y] = [random() * SIZE, random() * SIZE];
    const [reach, bend, heading] = [6 + random() * 20, random() - 0.5, random() * 2 * Math.PI];
    const [dx, dy] = [Math.cos(heading) * reach, Math.sin(heading) * reach];
    pen.strokeStyle = strand % 2 ? "#ffffff38" : "#00000038";
    pen.lineWidth = 0.7 + random() * 1.1;
    pen.beginPath();
    for (const left of copies(x, reach)) {
      for (const top of copies(y, reach)) {
        pen.moveTo(left, top);
        const [viaX, viaY] = [dx / 2 - dy * bend * 0.8, dy / 2 + dx * bend * 0.8];
        pen.quadraticCurveTo(left + viaX, top + viaY, left + dx, top + dy);
      }
    }
    pen.stroke();
  }
  const texture = greyTexture(pen);
  texture.wrapS = texture.wrapT = RepeatWrapping;
  return texture;
}

/** A strand near an edge is drawn again past the opposite one, so that the tile repeats. */
function copies(at: number, reach: number): number[] {
  if (at < reach) return [at, at + SIZE];
  return at > SIZE - reach ? [at, at - SIZE] : [at];
}

/** One tile of matted wool, shared by the whole cast. It costs no download. */
export function fibres(): Texture {
  tile ??= drawFibres();
  return tile;
}
