export const BELL =
  "M12 3v2.500M4.500 17.500c1.700-1.600 2-3.700 2-6.500a5.500 5.500 0 0 1 11 0c0 2.800.3 4.900 2 6.500zM10.500 21h3";

/** Less's bell, which means that the owner is wanted. */
export const Bell = () => (
  <svg class="bell" viewBox="0 0 24 24" aria-hidden="true">
    <path d={BELL} />
  </svg>
);
