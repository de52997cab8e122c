/** Refuses a file that is too large before any of it is sent. */

/** @type {NodeListOf<HTMLInputElement>} */
const inputs = document.querySelectorAll("input[type=file][data-max-bytes]");
for (const input of inputs) {
  input.addEventListener("change", () => {
    const { maxBytes, tooLarge = "" } = input.dataset;
    const isTooLarge = (input.files?.[0]?.size ?? 0) > Number(maxBytes);
    input.setCustomValidity(isTooLarge ? tooLarge : "");
    if (isTooLarge) input.reportValidity();
  });
}
