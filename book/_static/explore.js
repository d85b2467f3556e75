// Draws each <div class="explore"> from the numbers that stylo_utils/book/explore.py put in it.
(() => {
  const SIZE = 360, LEFT = 48, RIGHT = 348, TOP = 12, BOTTOM = 312;
  const percent = (share) => `${Math.round(100 * share)}%`;
  const mean = (values) => values.reduce((a, b) => a + b) / values.length;

  function add(parent, tag, attributes = {}, text = "") {
    const drawn = tag === "svg" || parent instanceof SVGElement;
    const node = drawn
      ? document.createElementNS("http://www.w3.org/2000/svg", tag)
      : document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
    node.textContent = text;
    return parent.appendChild(node);
  }

  function menu(panel, name, options) {
    const select = add(add(panel, "label", {}, name), "select");
    for (const option of options) add(select, "option", {}, option);
    return select;
  }

  // Returns a function that reads the slider's position and shows its value.
  function slider(panel, name, values, start) {
    const label = add(panel, "label", {}, `${name}: `);
    const shown = add(label, "b");
    const value = Math.max(0, values.indexOf(start));
    const input = add(label, "input", { type: "range", max: values.length - 1, value });
    return () => {
      shown.textContent = values[input.value];
      input.setAttribute("aria-valuetext", shown.textContent);
      return Number(input.value);
    };
  }

  // Draws the unit square, and returns a function from a point in it to a place in the picture.
  function axes(svg, across, up) {
    const place = ([x, y]) => [LEFT + x * (RIGHT - LEFT), BOTTOM - y * (BOTTOM - TOP)];
    for (const tick of [0, 0.2, 0.4, 0.6, 0.8, 1]) {
      const [x, y] = place([tick, tick]);
      add(svg, "path", { class: "grid", d: `M${x},${TOP}V${BOTTOM}M${LEFT},${y}H${RIGHT}` });
      add(svg, "text", { x, y: BOTTOM + 14 }, tick);
      add(svg, "text", { x: LEFT - 16, y }, tick);
    }
    add(svg, "text", { x: (LEFT + RIGHT) / 2, y: SIZE - 14 }, across);
    add(svg, "text", { transform: `translate(8,${(TOP + BOTTOM) / 2}) rotate(-90)` }, up);
    return place;
  }

  // Each figure adds its controls, and returns a function that draws it and describes the result.
  const figures = {
    settings({ sizes, nus, rates }, panel, svg) {
      const author = menu(panel, "Author", Object.keys(rates));
      author.value = "blair-l"; // whom the chapters follow
      const nu = slider(panel, "ν", nus, 0.4);
      const size = slider(panel, "% of nodes : % of links", sizes, "2.5:1");
      return () => {
        const place = axes(svg, "sensitivity (own messages accepted)", "specificity (others' rejected)");
        const i = nu(), kept = sizes[size()], path = rates[author.value][kept];
        add(svg, "polyline", { class: "guide", points: [place([0, 1]), place([1, 0])] });
        add(svg, "polyline", { class: "trail", points: path.map(place) });
        for (const name of Object.keys(rates)) {
          const [cx, cy] = place(rates[name][kept][i]);
          const dot = add(svg, "circle", { class: "other", cx, cy, r: 4.5, "data-choice": name });
          add(dot, "title", {}, name);
        }
        const [cx, cy] = place(path[i]);
        add(svg, "circle", { class: "chosen", cx, cy, r: 7 });
        const all = [0, 1].map((k) => percent(mean(Object.values(rates).map((r) => r[kept][i][k]))));
        return `The model of ${author.value} accepts ${percent(path[i][0])} of their messages and
          rejects ${percent(path[i][1])} of other people's. The means over all authors are
          ${all[0]} and ${all[1]}.`;
      };
    },

    graph({ graphs }, panel, svg) {
      const author = menu(panel, "Author", Object.keys(graphs));
      const word = menu(panel, "Links from", []);
      const amounts = [5, 10, 20, 40, 80], amount = slider(panel, "Most links shown", amounts, 20);
      return () => {
        const { words, counts, links } = graphs[author.value], wanted = word.value;
        word.replaceChildren(...["any word", ...words].map((w) => new Option(w, w, false, w === wanted)));
        const from = words.indexOf(word.value), centre = SIZE / 2;
        const place = (i, radius) => [Math.sin, (a) => -Math.cos(a)].map(
          (f) => centre + radius * f((2 * Math.PI * i) / words.length));
        const shown = links
          .flatMap((row, i) => row.map((n, j) => ({ i, j, n })))
          .filter(({ i, j, n }) => n && i !== j && (from < 0 || i === from))
          .sort((a, b) => b.n - a.n)
          .slice(0, amounts[amount()]);
        const tip = add(svg, "marker", {
          id: "tip", viewBox: "0 0 2 2", refX: 1, refY: 1, orient: "auto",
          markerUnits: "userSpaceOnUse", markerWidth: 10, markerHeight: 10,
        });
        add(tip, "path", { class: "chosen", d: "M0,0L2,1L0,2z" });
        for (const { i, j, n } of shown) {
          const link = add(svg, "path", {
            class: "link", d: `M${place(i, 134)}Q${centre},${centre} ${place(j, 128)}`,
            "stroke-width": 0.5 + (4 * n) / shown[0].n, "marker-end": "url(#tip)",
          });
          add(link, "title", {}, `${words[i]} → ${words[j]}: ${n}`);
        }
        words.forEach((text, i) => {
          const [x, y] = place(i, 156), node = add(svg, "g", { "data-choice": text });
          const r = 8 + 14 * Math.sqrt(counts[i] / counts[0]);
          add(node, "circle", { class: i === from ? "node picked" : "node", cx: x, cy: y, r });
          add(node, "text", { x, y }, text);
          add(node, "title", {}, `${text}: ${counts[i]}`);
        });
        const heaviest = shown.slice(0, 3).map(({ i, j, n }) => `${words[i]} → ${words[j]} (${n})`);
        return `The heaviest links shown for ${author.value}: ${heaviest.join(", ") || "none"}.`;
      };
    },

    plane({ shares, spam, points }, panel, svg) {
      const share = slider(panel, "Terms in each library", shares.map(percent), "30%");
      const bars = Array.from({ length: 61 }, (_, i) => (i - 40) / 50);
      const bar = slider(panel, "Spam if non-self minus self is above", bars, 0);
      return () => {
        const place = axes(svg, "self concentration", "non-self concentration");
        const limit = bars[bar()], wrong = [0, 0], all = [0, 0];
        points[share()].forEach(([self, nonSelf], i) => {
          const [x, y] = place([self, nonSelf]), mistaken = nonSelf - self > limit !== !!spam[i];
          all[spam[i]] += 1;
          wrong[spam[i]] += mistaken;
          const look = { class: `${spam[i] ? "spam" : "ham"} ${mistaken ? "mistaken" : ""}` };
          if (spam[i]) add(svg, "path", { ...look, d: `M${x},${y - 4}l3.5,6h-7z` });
          else add(svg, "circle", { ...look, cx: x, cy: y, r: 2.6 });
        });
        const ends = [Math.max(0, -limit), Math.min(1, 1 - limit)];
        add(svg, "polyline", { class: "guide", points: ends.map((x) => place([x, x + limit])) });
        return `This rule loses ${wrong[0]} of ${all[0]} real messages and lets through
          ${wrong[1]} of ${all[1]} spams.`;
      };
    },
  };

  function start(box) {
    box.replaceChildren();
    const panel = add(box, "div", { class: "controls" });
    const svg = add(box, "svg", { viewBox: `0 0 ${SIZE} ${SIZE}`, role: "img" });
    const figure = figures[box.dataset.kind](JSON.parse(box.dataset.numbers), panel, svg);
    const caption = add(panel, "p", { role: "status" });
    const draw = () => {
      svg.replaceChildren();
      caption.textContent = figure();
      svg.setAttribute("aria-label", caption.textContent);
    };
    panel.addEventListener("input", draw);
    svg.addEventListener("click", ({ target }) => {
      const choice = target.closest("[data-choice]")?.dataset.choice;
      if (choice === undefined) return;
      [...panel.querySelectorAll("select")].at(-1).value = choice;
      draw();
    });
    draw();
  }

  document.addEventListener("DOMContentLoaded", () => document.querySelectorAll(".explore").forEach(start));
})();
