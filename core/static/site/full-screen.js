// Full screen, where there is one. Safari before 16.4 has it under a prefix, and an iPhone not at all.

/* eslint-disable compat/compat, no-restricted-properties -- each is tried before it is used */
const isPossible = document.fullscreenEnabled || document.webkitFullscreenEnabled;

export function fillScreen(element) {
  return (element.requestFullscreen ?? element.webkitRequestFullscreen).call(element);
}

// The stylesheet shows a data-full-screen button only with this.
document.documentElement.toggleAttribute("data-has-full-screen", Boolean(isPossible));
