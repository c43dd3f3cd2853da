/** The demo that this village offers. */
import { addressWithDemo } from "../../options";
import { Command } from "../parts";
import { Form } from "./Form";
import { withSheet } from "./saving";

const inWords = (moment: string) =>
  moment.charAt(0).toUpperCase() + moment.slice(1).replace(/[-_]/g, " ");

export const DemoSection = withSheet(({ sheet }) => {
  const { seed, time, moment } = sheet.demo;
  return (
    <>
      <p>
        A made-up server, for showing the island to a guest. It holds nothing of yours. A change
        shows once nobody is watching it and it is opened again.
      </p>
      <Form
        sheet={sheet}
        fields={[
          {
            key: "demo.moment",
            label: "What happens",
            value: moment,
            choices: [
              ["", "Everything, in turn"],
              ...sheet.moments.map((each): [string, string] => [each, inWords(each)]),
            ],
          },
          {
            key: "demo.time",
            label: "Time of day",
            value: time,
            kind: "time",
            offer: { label: "Clear", value: () => "" },
            hint: "With none, the real time.",
            isHalf: true,
          },
          {
            key: "demo.seed",
            label: "Seed",
            value: seed,
            kind: "count",
            hint: "Another number, another day.",
            isHalf: true,
          },
        ]}
      />
      <a class="button plain" href={addressWithDemo(true)}>
        Watch the demo
      </a>
      <h3>For any file server</h3>
      <Command text="village demo --export village-demo" />
    </>
  );
});
