/** How many tokens the desk's agents may use, and have used. */
import { Form } from "./Form";
import { withSheet } from "./saving";

const figure = (count: number) => count.toLocaleString("en");

function Spent({ spent, of }: { spent: number; of: number }) {
  const isSpent = spent >= of;
  return (
    <span class={isSpent ? "spent is-all" : "spent"}>
      <progress aria-hidden="true" max={of || 1} value={isSpent ? of || 1 : spent} />
      {figure(spent)} used in the last 24 hours.{isSpent && " New cases come straight to you."}
    </span>
  );
}

export const BudgetsSection = withSheet(({ sheet }) => {
  const { daily_tokens, personal_daily_tokens } = sheet.agents;
  return (
    <>
      <p>
        Tokens that the robots of the case desk may use together, in any 24 hours. A run is counted
        when it ends, so the last may go over.
      </p>
      <Form
        sheet={sheet}
        fields={[
          {
            key: "agents.daily_tokens",
            label: "Ordinary cases",
            value: figure(daily_tokens),
            kind: "count",
            hint: <Spent spent={sheet.tokens_spent} of={daily_tokens} />,
          },
          {
            key: "agents.personal_daily_tokens",
            label: "Personal cases",
            value: figure(personal_daily_tokens),
            kind: "count",
            hint: <Spent spent={sheet.personal_tokens_spent} of={personal_daily_tokens} />,
          },
        ]}
      />
    </>
  );
});
