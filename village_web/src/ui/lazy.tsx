/** A card whose code is fetched only when it is first opened. */
import { signal } from "@preact/signals";
import type { ComponentType } from "preact";
import { useEffect } from "preact/hooks";
import { Problem } from "./desk/Problem";
import { Card } from "./parts";

export function lazyCard<Props extends object>(
  title: string,
  load: () => Promise<ComponentType<Props>>,
) {
  const loaded = signal<ComponentType<Props> | "failed" | null>(null);
  return (props: Props) => {
    useEffect(() => {
      load().then(
        (card) => (loaded.value = card),
        () => (loaded.value = "failed"),
      );
    }, []);
    const Loaded = loaded.value;
    if (Loaded !== "failed") return Loaded && <Loaded {...props} />;
    return (
      <Card title={title}>
        <Problem says="This could not be fetched. Reload the page once the Village is in reach." />
      </Card>
    );
  };
}
