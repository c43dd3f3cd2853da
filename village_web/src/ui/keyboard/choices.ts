/** What this browser's user has chosen about keys and announcements. */
import { signal } from "@preact/signals";

function remembered<Choice extends string>(name: string, choices: [Choice, ...Choice[]]) {
  const key = `village.${name}`;
  const chosen = signal<Choice>(choices[0]);
  try {
    chosen.value = choices.find((each) => each === localStorage.getItem(key)) ?? choices[0];
  } catch {
    return chosen; // A browser that blocks storage forgets the choice with the page.
  }
  chosen.subscribe((choice) =>
    choice === choices[0] ? localStorage.removeItem(key) : localStorage.setItem(key, choice),
  );
  return chosen;
}

export const announcing = remembered("announcing", ["trouble", "work", "nothing"]);

/** Speech input sets off keys that are one character, so those can be turned off. */
export const characterKeys = remembered("character-keys", ["on", "off"]);
