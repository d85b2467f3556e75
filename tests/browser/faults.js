// What a reader would mind in the open page, once it has the given theme.
async (theme) => {
  await window.MathJax?.startup?.promise;
  document.documentElement.dataset.theme = theme;
  const article = document.querySelector("article"), faults = [];
  for (const folded of article.querySelectorAll("details")) folded.open = true;

  for (const image of article.querySelectorAll("img")) {
    const name = image.src.slice(-40);
    if (!image.naturalWidth) faults.push(`image: ${name}`);
    if (image.alt.split(" ").length < 4) faults.push(`alt: ${name}`);
    if (image.naturalWidth && image.closest(".cell_output")) {
      // A figure's dark lettering needs a light ground in both themes.
      const style = getComputedStyle(image);
      const bare = style.backgroundColor === "rgba(0, 0, 0, 0)";
      if (theme === "dark" && bare) faults.push(`transparent: ${name}`);
    }
  }

  const rgb = (colour) => colour.match(/[\d.]+/g).map(Number);
  const brightness = (colour) => rgb(colour).slice(0, 3).reduce((a, b) => a + b) / 765;
  for (const text of article.querySelectorAll(".cell_output :is(p, td, text)")) {
    let ground = text;
    const paint = () => getComputedStyle(ground).backgroundColor;
    while (ground.parentElement && rgb(paint())[3] < 0.5) ground = ground.parentElement;
    const ink = getComputedStyle(text)[text instanceof SVGElement ? "fill" : "color"];
    if (Math.abs(brightness(ink) - brightness(paint())) < 0.3) faults.push(`faint: ${ink} on ${paint()}`);
  }

  for (const formula of article.querySelectorAll(".math")) {
    const drawn = formula.querySelector("mjx-container") && !formula.querySelector("mjx-merror");
    if (!drawn) faults.push(`raw: ${formula.textContent}`);
  }
  const prose = article.cloneNode(true);
  const code = "pre, code, script, .math, .cell_output, .sig-param, .field-list strong:first-child";  // **kwargs
  for (const part of prose.querySelectorAll(code)) part.remove();
  const markup = /\$[^$\s\d][^$\n]*\$|\\[a-z]+\{|\{glue|:::|\*\*\w/g;
  for (const [raw] of prose.textContent.matchAll(markup)) faults.push(`raw: ${raw}`);

  // The theme lets some of its frames scroll or clip, so the window's width alone would not tell.
  for (let frame = article; frame; frame = frame.parentElement) {
    const extra = frame.scrollWidth - frame.clientWidth;
    if (extra > 1) faults.push(`sideways: ${extra}px in ${frame.className || frame.tagName} at ${innerWidth}`);
  }
  return [...new Set(faults)];
}
