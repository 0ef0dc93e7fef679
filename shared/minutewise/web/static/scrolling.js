// Back and a reload return to how far the view was scrolled, although its content comes later than the address.

const SETTLE_MILLISECONDS = 200;

history.scrollRestoration = "manual";

/** Call `note` when scrolling has paused, and before a click can leave the view. */
export function onScrolled(signal, note) {
  let [timer, noted] = [null, scrollY];
  const flush = () => {
    if (scrollY !== noted) note();
    noted = scrollY;
  };
  const onScroll = () => {
    clearTimeout(timer);
    timer = setTimeout(flush, SETTLE_MILLISECONDS);
  };
  addEventListener("scroll", onScroll, { signal });
  addEventListener("click", flush, { signal, capture: true });
  signal.addEventListener("abort", () => clearTimeout(timer));
}

export function keepScroll(signal) {
  const wanted = history.state?.scrolled ?? 0;
  const growth = new ResizeObserver(() => {
    scrollTo(0, wanted);
    if (scrollY >= wanted - 1) growth.disconnect();
  });
  scrollTo(0, 0);
  if (wanted) growth.observe(document.body);
  for (const type of ["wheel", "pointerdown", "keydown"]) addEventListener(type, () => growth.disconnect(), { signal });
  signal.addEventListener("abort", () => growth.disconnect());
  onScrolled(signal, () => history.replaceState({ scrolled: scrollY }, ""));
}
