let timer = 0;

/**
 * Show one passing line at the foot of the page. Screen readers read it out.
 * @param {string} text
 */
export function toast(text) {
  const line = document.getElementById("toast");
  line.textContent = text;
  clearTimeout(timer);
  timer = setTimeout(() => line.replaceChildren(), 5000);
}
