// Sends this browser's value for the first shuffle with the form that seats it. A slow phone would reach the table too late.

import { valueFor } from "../table/link/offers.js";

document.addEventListener("submit", ({ target }) => {
  const { commitment, shuffle_value: value } = target.elements;
  if (commitment && value) value.value = valueFor(commitment.value);
});
