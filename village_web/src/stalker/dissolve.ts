/** The last picture of one shot, fading away over the first of the next. */

const MILLISECONDS = 600;
/** It is gone too soon for anyone to miss the detail. */
const MOST_PIXELS_ACROSS = 1280;

/** Call straight after drawing: by the next task, WebGL has let go of the picture. */
export function dissolveFrom(picture: HTMLCanvasElement): void {
  const scale = Math.min(1, MOST_PIXELS_ACROSS / picture.width);
  const still = Object.assign(document.createElement("canvas"), {
    className: "dissolving",
    width: picture.width * scale,
    height: picture.height * scale,
  });
  still.getContext("2d")?.drawImage(picture, 0, 0, still.width, still.height);
  picture.after(still);
  still.animate({ opacity: [1, 0] }, MILLISECONDS).onfinish = () => still.remove();
}
