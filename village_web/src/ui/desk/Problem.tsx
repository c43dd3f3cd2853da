/** Why something could not be read or done, if anything. */
export const Problem = ({ says }: { says: string | null }) =>
  says ? (
    <p class="problem" role="alert">
      {says}
    </p>
  ) : null;
