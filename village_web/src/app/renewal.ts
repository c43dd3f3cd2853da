/** Moving onto a new version of the page, under the mist. */
import "./mist.css";

/** What a page leaves in its history entry for the one that follows it. */
interface Handover {
  /** The build that each reload so far was for. */
  tried: string[];
  isNight: boolean;
}

/** A reload may meet a server that is away again. A proxy with a stale page must make no loop. */
const MOST_TRIES = 2;
const TRY_AGAIN_MS = 60_000;
const ROLL_IN_MS = 1_200;
const LOOK_AGAIN_MS = 1_000;
/** The mist lifts by then even if the island has not come. */
const LONGEST_MIST_MS = 8_000;

const handover: Handover | undefined = history.state?.handover;
const typedIn = new Set<HTMLInputElement>();
const mist = Object.assign(document.createElement("div"), { className: "mist" });
let isNight = () => false;
let isRenewing = false;
let lacksCode = false;

const pause = (milliseconds: number) => new Promise((resume) => setTimeout(resume, milliseconds));

/** `data-keep` marks what cannot be shown a second time, such as a new key. */
function wouldLoseSomething(): boolean {
  const isTyping = document.hasFocus() && document.activeElement?.matches(":read-write");
  const hasDraft = [...typedIn].some((field) => field.isConnected && field.value !== "");
  return isTyping || hasDraft || document.querySelector("[data-keep]") !== null;
}

async function servedBuild(): Promise<string | undefined> {
  const html = await fetch("./", { cache: "no-cache" }).then(
    (response) => response.text(),
    () => "",
  );
  return /data-build="(\w+)"/.exec(html)?.[1];
}

export async function renewIfOutdated(): Promise<void> {
  const build = await servedBuild();
  const tried = handover?.tried ?? [];
  const tries = tried.filter((each) => each === build).length;
  if (!build || isRenewing || tries >= MOST_TRIES) return;
  if (build === document.documentElement.dataset.build && !lacksCode) return;
  isRenewing = true;
  await pause(tries * TRY_AGAIN_MS);
  do {
    mist.remove();
    while (wouldLoseSomething()) await pause(LOOK_AGAIN_MS);
    showMist("rolling", isNight());
    await pause(ROLL_IN_MS);
  } while (wouldLoseSomething());
  const next: Handover = { tried: [...tried, build], isNight: isNight() };
  history.replaceState({ handover: next }, "");
  location.reload();
}

function showMist(state: "rolling" | "lying", night: boolean): void {
  Object.assign(mist.dataset, { state, time: night ? "night" : "day" });
  document.body.append(mist);
}

export function prepareRenewal(isDark: () => boolean, isShown: Promise<unknown>): void {
  isNight = isDark;
  window.addEventListener("input", ({ target }) => {
    if ((target as Element).matches(":read-write")) typedIn.add(target as HTMLInputElement);
  });
  // A part of the page could not be fetched, as when it was opened offline.
  window.addEventListener("vite:preloadError", () => {
    lacksCode = true;
  });
  if (!handover) return;
  history.replaceState(null, "");
  showMist("lying", handover.isNight);
  void Promise.race([isShown, pause(LONGEST_MIST_MS)]).then(async () => {
    mist.dataset.state = "lifting";
    await Promise.allSettled(mist.getAnimations().map(({ finished }) => finished));
    if (mist.dataset.state === "lifting") mist.remove();
  });
}
