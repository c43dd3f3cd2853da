import {
  CanvasTexture,
  DataTexture,
  LinearFilter,
  LinearMipmapLinearFilter,
  RedFormat,
  SRGBColorSpace,
  type Texture,
} from "three";
import type { Pictures } from "./files";

export interface Maps {
  colour: Texture;
  relief: Texture;
  /** GPU memory, mipmaps included. */
  bytes: number;
}

async function decode(picture: Blob, largest: number): Promise<CanvasRenderingContext2D> {
  const bitmap = await createImageBitmap(picture);
  const canvas = document.createElement("canvas");
  canvas.width = canvas.height = Math.min(bitmap.width, largest);
  const pen = canvas.getContext("2d", { willReadFrequently: true });
  if (!pen) throw new Error("The browser refused a canvas for the felt's textures");
  pen.imageSmoothingQuality = "high";
  pen.drawImage(bitmap, 0, 0, canvas.width, canvas.height);
  bitmap.close();
  return pen;
}

/** One byte a texel, a quarter of what a picture would take. */
export function greyTexture(pen: CanvasRenderingContext2D): DataTexture {
  const size = pen.canvas.width;
  const pixels = pen.getImageData(0, 0, size, size).data;
  const grey = new Uint8Array(size * size);
  for (let index = 0; index < grey.length; index++) grey[index] = pixels[index * 4 + 1] ?? 0;
  const texture = new DataTexture(grey, size, size, RedFormat);
  texture.magFilter = LinearFilter;
  texture.minFilter = LinearMipmapLinearFilter;
  texture.generateMipmaps = true;
  texture.needsUpdate = true;
  return texture;
}

export async function decodeMaps(pictures: Pictures, largest = Infinity): Promise<Maps> {
  const [colourPen, reliefPen] = await Promise.all([
    decode(pictures.colour, largest),
    decode(pictures.relief, largest),
  ]);
  const colour = new CanvasTexture(colourPen.canvas);
  colour.colorSpace = SRGBColorSpace;
  colour.flipY = false;
  colour.anisotropy = 4;
  const texels = 4 * colourPen.canvas.width ** 2 + reliefPen.canvas.width ** 2;
  return { colour, relief: greyTexture(reliefPen), bytes: Math.round((texels * 4) / 3) };
}

export function disposeMaps(maps: Maps): void {
  maps.colour.dispose();
  maps.relief.dispose();
}
