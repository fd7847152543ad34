// Tells a browser that is too old so, and marks the page of one that is not with data-scripted.
// It must run in any browser, so it is a classic script in ES5, which `make lint` checks.
(function () {
  var script = document.currentScript;
  // Between them, these two came with the very versions that .browserslistrc names.
  var isNewEnough = window.CSS && CSS.supports("selector(:has(a))") && CSS.supports("height", "1dvh");
  if (isNewEnough) {
    document.documentElement.setAttribute("data-scripted", "");
  } else if (script) {
    var notice = document.createElement("p");
    notice.className = "browser-notice no-print";
    notice.textContent = script.getAttribute("data-too-old");
    script.parentNode.insertBefore(notice, script);
  }
})();
