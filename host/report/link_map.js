// The heat map: an arrow for each link, from the node that it leaves. A third dimension is drawn as planes.
{
  const ports = [["x+", 0], ["x-", 180], ["y+", 90], ["y-", 270], ["z+", 315], ["z-", 135]];
  const pitch = 60;

  const draw = (parent, tag, attributes, textContent = "") => {
    const shape = Object.assign(document.createElementNS("http://www.w3.org/2000/svg", tag), { textContent });
    for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, value);
    return parent.appendChild(shape);
  };

  const drawMap = (stage, sides, mesh, values, unit) => {
    const [wide, tall, planes] = sides;
    const most = values.reduce((a, b) => Math.max(a, b), 0);
    const legend = heatLegend(stage, most, unit);
    if (planes > 1) legend.append(". Oblique arrows lead up to the next plane, and down to the one before.");

    const across = Math.min(planes, Math.max(1, Math.floor(34 / (wide + 1))));
    const gap = planes > 1 ? 0.7 : 0;
    const width = (across * (wide + gap) - gap) * pitch;
    const height = Math.ceil(planes / across) * (tall + gap) * pitch;
    const svg = draw(stage, "svg", { viewBox: `0 0 ${width} ${height}`, width, role: "img", "font-size": 11 });
    svg.style.maxWidth = "100%";
    for (let node = 0; node < wide * tall * planes; ++node) {
      const [x, y, z] = [node % wide, Math.floor(node / wide) % tall, Math.floor(node / (wide * tall))];
      const left = ((z % across) * (wide + gap) + x + 0.5) * pitch;
      const top = (Math.floor(z / across) * (tall + gap) + gap + y + 0.5) * pitch;
      const group = draw(svg, "g", { transform: `translate(${left} ${top})` });
      if (planes > 1 && x === 0 && y === 0) draw(group, "text", { x: -28, y: -38, "font-size": 18 }, `z = ${z}`);
      ports.forEach(([name, angle], port) => {
        if (sides[port >> 1] === 1) return;
        if (mesh && [x, y, z][port >> 1] === (port % 2 ? 0 : sides[port >> 1] - 1)) return;
        const value = values[node * ports.length + port];
        const arrow = draw(group, "path", {
          d: port < 4 ? "M12 -7H23L29.5 0L23 7H12Z" : "M19 -6H30L36 0L30 6H19Z",
          transform: `rotate(${angle})`,
          fill: heat(most > 0 ? value / most : 0),
        });
        draw(arrow, "title", {}, `node ${node} ${name}: ${value.toPrecision(3)} ${unit}`);
      });
      draw(group, "text", { y: 4, "text-anchor": "middle", fill: "#555d6b" }, node);
    }
  };

  figures.links = (element, { sides, mesh, cycles, flits, stalls }) => {
    const measures = [[flits, "flits per cycle"], [stalls, "stalls per cycle"]];
    const controls = add(element, "div");
    const stage = add(element, "div");
    menu(controls, "Colour", measures.map(([, unit]) => unit), 0, (index) => {
      const [counts, unit] = measures[index];
      stage.replaceChildren();
      drawMap(stage, sides, mesh, counts.map((count) => count / Math.max(cycles, 1)), unit);
    });
  };
}
