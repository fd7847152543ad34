// Nobody can scroll a projector, so lists that are too long turn their own pages.

const PAGE_MS = 9000;

setInterval(() => {
  for (const list of document.querySelectorAll(".projection > section > .scroll")) {
    const atEnd = list.scrollTop + list.clientHeight >= list.scrollHeight - 2;
    list.scrollTo({ top: atEnd ? 0 : list.scrollTop + list.clientHeight * 0.85, behavior: "smooth" });
  }
}, PAGE_MS);
